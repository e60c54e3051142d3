// The rows, the lists and the rules of the workspace or of one agent.

import { h } from "../lib/dom.js";
import { approvers, badge, wordBadge } from "../lib/format.js";
import { button, panel, table } from "../lib/widgets.js";
import { edit, mayEdit, policy, rowsOf, setRow } from "./draft.js";
import { ANSWERS, threeWay } from "./switch.js";

/** @type {[key: string, label: string, about: string][]} */
const ROWS = [
  ["destructive", "Removes or overwrites", "Such as DROP TABLE, rm or a forced push."],
  ["open_world", "Reaches outside", "Talks to systems beyond this workspace, reads too."],
  ["undeclared", "Other writes, and tools that do not say", "Most tools of other people’s servers land here."],
  ["unknown", "Cannot be judged", "SQL or shell whose effect its text does not tell."],
  ["default", "Every call, at least", "The least that any call gets, reads too."],
  ["leaking", "Could leak", "Reaches outside, once the conversation has read both private and untrusted data."],
  ["after_untrusted", "Acts after untrusted text", "Is not a read, once the conversation has read untrusted data."],
];

/** What a row comes to where this layer does not set it, and why. */
function inheritance(key, agent) {
  const workspace = rowsOf(policy.draft);
  if (agent && workspace[key]) return [workspace[key], "Inherited from the workspace"];
  const rows = { ...workspace, ...rowsOf(policy.draft, agent) };
  const strictest = (...keys) => ANSWERS.findLast((answer) => keys.some((it) => rows[it] === answer)) ?? "allow";
  const writes = strictest("undeclared");
  const outside = strictest("undeclared", "open_world");
  if (key === "unknown")
    return [strictest("destructive", "open_world", "undeclared"), "Not set: the strictest row above"];
  if (key === "destructive" && outside !== writes) return [writes, `Not set: ${outside} if it reaches outside`];
  if (key === "destructive" && writes !== "allow") return [writes, "Not set: follows other writes"];
  if (key === "open_world" && writes !== "allow") return [writes, "Not set: reads run, the rest follows other writes"];
  return ["allow", "Not set: built in"];
}

/** The agents that a workspace's row does not reach. */
function overriders(key) {
  const own = Object.keys(policy.draft.agents ?? {}).filter((agent) => rowsOf(policy.draft, agent)[key]);
  const each = own.map((agent) => `${agent} (${rowsOf(policy.draft, agent)[key]})`);
  return own.length > 0 && h("small.muted", `Not for agents that set their own: ${each.join(", ")}`);
}

export function rowsPanel(agent) {
  const own = rowsOf(policy.draft, agent);
  const row = ([key, label, about]) => {
    const [inherited, why] = inheritance(key, agent);
    return h(
      "li",
      h("", h("strong", label), " ", h("span.place", key), h("p.muted", about), !agent && overriders(key)),
      h(
        ".row.end",
        !own[key] && h("small.muted", why),
        threeWay({
          label,
          value: own[key],
          inherited,
          disabled: !mayEdit(agent),
          set: (answer) => setRow(agent, key, answer),
        }),
      ),
    );
  };
  const about = agent
    ? `Each row overrides the workspace’s for ${agent}. A dashed outline marks what is inherited.`
    : "For every agent that does not set its own. A dashed outline marks what is inherited.";
  return panel("By what a call does", about, h("ul.rows", ROWS.map(row)));
}

function budget({ count, total, of, by, per }) {
  const limits = [count !== undefined && `${count} calls`, total && `${total} of ${of}`].filter(Boolean);
  return `At most ${limits.join(" and ")} in ${per}${by ? `, for each ${by}` : ""}`;
}

function conditions(rule) {
  return [
    ["tool", "command", "when"].map(
      (key) => rule[key] && h("", h("span.muted", key, " "), h("code", [rule[key]].flat().join(", "))),
    ),
    rule.approvers && h("p.muted", `Needs ${approvers(rule.approvers)}`),
    rule.despite?.length > 0 && h("p.muted", `Despite ${rule.despite.join(" and ")}`),
    rule.max && h("p.muted", budget(rule.max)),
  ];
}

function statements(agent, isOwn) {
  const layer = (document) => (agent ? document.agents[agent] : document) ?? {};
  const rows = rowsOf(policy.draft, agent);
  const action = (name, drop) =>
    isOwn ? mayEdit(agent) && button("Remove", drop, "small", { "aria-label": `Remove ${name}` }) : badge("Inherited");
  const rules = (layer(policy.draft).rules ?? []).map((rule, at) => [
    h("strong", rule.name ?? `Rule ${at + 1}`),
    conditions(rule),
    wordBadge(rule.then),
    action(rule.name ?? `rule ${at + 1}`, () => edit((draft) => layer(draft).rules.splice(at, 1))),
  ]);
  const list = (key, answer) =>
    (rows[key] ?? []).map((pattern) => [
      key === "deny" ? "Deny list" : "Approval list",
      conditions({ tool: pattern }),
      wordBadge(answer),
      action(pattern, () =>
        setRow(
          agent,
          key,
          rows[key].filter((it) => it !== pattern),
        ),
      ),
    ]);
  const answers = Object.keys(rows).filter((key) => key.startsWith("tool:"));
  const single = answers.map((key) => [
    "For one tool",
    conditions({ tool: key.slice(5) }),
    wordBadge(rows[key]),
    action(key, () => setRow(agent, key)),
  ]);
  return [...rules, ...list("require_approval", "ask"), ...list("deny", "deny"), ...single];
}

export function rulesPanel(agent) {
  const all = [...statements(agent, true), ...(agent ? statements(null, false) : [])];
  const none = h(
    "p.muted",
    "None yet. A rule can look at a call’s arguments: approve small refunds, say, and ask two managers about large ones.",
  );
  const about = [
    "Where several apply, the strictest wins. They are written under ",
    h("a", { href: "/policy/source" }, "Source"),
    ".",
  ];
  return panel("Rules and exceptions", about, all.length ? table(["Name", "Applies to", "Then", ""], all) : none);
}
