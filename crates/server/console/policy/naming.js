// Naming or denying one tool in its server's entry, in whichever form that has.

import { entriesOf, fits, within } from "./draft.js";

/** The lists of the map form that come before each of the two in which a tool is named. */
const OUTRANKING = { read_only: ["hidden", "confirm", "confirm_when_args"], confirm: ["hidden"] };

const added = (list, name) => [...new Set([...(list ?? []), name])];

function unname(entry, tool) {
  if (Array.isArray(entry.tools)) entry.tools = entry.tools.filter((it) => it.name !== tool);
}

export function deny(document, { server, tool }) {
  for (const entry of entriesOf(document, server)) {
    unname(entry, tool);
    entry.deny = added(entry.deny, tool);
  }
}

function nameInList(entry, tool, gate) {
  const own = entry.tools.find((it) => it.name === tool);
  // A named entry wins over a pattern, so it takes along what the pattern said.
  const { match, confirm, ...said } = own ?? entry.tools.find((it) => it.match && fits(it.match, tool)) ?? {};
  const hasCard = typeof confirm === "object";
  if (hasCard && gate === "read_only") throw new Error(`The entry gives \`${tool}\` a card or approvers, so it asks.`);
  unname(entry, tool);
  entry.tools.push({ name: tool, ...said, [gate]: hasCard ? confirm : true });
}

function nameInMap(lists, tool, gate) {
  const first = OUTRANKING[gate].find((key) => lists[key]?.some((pattern) => fits(pattern, tool)));
  if (first)
    throw new Error(`The entry has \`${tool}\` under \`${first}\`, which comes first. Inspect can change that.`);
  for (const key of lists.allow ? [gate, "allow"] : [gate]) lists[key] = added(lists[key], tool);
}

/** An exact name hides every pattern, so it takes along what else was declared, such as `outside` or `returns`. */
function declareRead(behaviour, tool) {
  const key = Object.hasOwn(behaviour, tool) ? tool : Object.keys(behaviour).find((pattern) => fits(pattern, tool));
  const declared = key !== undefined && typeof behaviour[key] === "object" ? behaviour[key] : {};
  behaviour[tool] = { ...declared, does: "read" };
}

/** `gate` is `read_only` or `confirm`. It throws where the entry would overrule that. */
export function name(document, { server, tool }, gate) {
  for (const entry of entriesOf(document, server)) {
    if (entry.deny?.some((pattern) => fits(pattern, tool))) throw new Error(`The entry denies \`${tool}\`.`);
    if (Array.isArray(entry.tools)) nameInList(entry, tool, gate);
    else if (entry.tools) nameInMap(entry.tools, tool, gate);
    else if (gate === "read_only") declareRead(within(entry, "behaviour"), tool);
    else {
      const rows = within(document, "tool_policy_defaults");
      rows.require_approval = added(rows.require_approval, `${server}/${tool}`);
    }
  }
}
