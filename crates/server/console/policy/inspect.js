// Drafts a server's entry from its tool list, with a person settling each guess. No tool is called.

import { coalesce, get, path, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, count } from "../lib/format.js";
import { pretty } from "../lib/json.js";
import { block } from "../lib/text.js";
import { button, choice, copy, field, panel, select, table } from "../lib/widgets.js";
import { mayEdit, policy, within } from "./draft.js";
import { save } from "./review.js";

const GATES = { read_only: "Runs: it only reads", confirm_when_args: "Asks if it has arguments", confirm: "Asks", hide: "Hidden" };
const FORMS = [["map", "Admit them, and ask unless they say that they read"], ["list", "Leave them out"]];
const WARNINGS = { "tool.secretArgs": "Takes a secret", "tool.suspiciousText": "Suspicious text" };

const isGuess = (tool) => tool.proposal === "read_only?" && !tool.inspector_decides;

export default async function inspect({ parts: [, server] }) {
  const url = path`/v1/servers/${server}/inspect`;
  const { tools, areas } = await get(url);
  const answers = { form: Array.isArray(policy.saved.servers?.[server]?.tools) ? "list" : "map", tools: Object.create(null), allow: [] };
  const shown = h("");
  let entry;
  const redraft = coalesce(async () => {
    ({ entry } = await post(url, answers));
    fill(shown, block(pretty(entry)));
  });

  function row(tool) {
    const proposed = tool.inspector_decides && tool.proposal !== "hide" ? `Judged by its ${tool.door.kind}` : isGuess(tool) ? "Not settled: asks" : `Proposed: ${GATES[tool.proposal]}`;
    const onchange = ({ target }) => {
      if (target.value) answers.tools[tool.name] = target.value;
      else delete answers.tools[tool.name];
      redraft();
    };
    return [
      [h("code", tool.name), h(".row", tool.door && badge(`${tool.door.kind} in ${tool.door.argument}`), tool.warnings.map((code) => badge(WARNINGS[code] ?? code, "bad")))],
      h("span.muted", tool.why),
      select([["", proposed], ...Object.entries(GATES)], { onchange, "aria-label": `Answer for ${tool.name}` }),
    ];
  }

  function area({ pattern, count: size }) {
    const onchange = ({ target }) => {
      answers.allow = target.checked ? [...answers.allow, pattern] : answers.allow.filter((it) => it !== pattern);
      redraft();
    };
    return choice("checkbox", [h("code", pattern), ` (${size})`], { onchange });
  }

  async function store() {
    await redraft();
    await save({ change: (document) => Object.assign(within(document, "servers", server), entry) });
  }

  const form = select(FORMS, { value: answers.form, onchange: () => {
    answers.form = form.value;
    redraft();
  } });
  const group = (title, about, some) => some.length > 0 && panel(title, about, table(["Tool", "Why", "Answer"], some.map(row)));
  const guesses = tools.filter(isGuess);
  const inFile = ["On the server, ", h("code", `askfirst inspect ${server} --write`), " puts an entry in the file and keeps its comments."];
  await redraft();
  return [
    group(`${count(guesses.length, "guess", "guesses")} to settle on ${server}`, "These seem only to read, but nothing vouches for it. Until you say so, they ask.", guesses),
    group(`Proposed for ${server}`, "From names, descriptions and schemas. What the entry already says of a tool stands, unless you answer for it.", tools.filter((tool) => !isGuess(tool))),
    areas.length > 0 && panel("Areas", "Tick those that agents need, and only they are admitted. With none ticked, all are.", h(".row.flags", areas.map(area))),
    panel("The entry", policy.isFile && inFile, h(".stack", field("Tools that the server adds later", form), shown, h(".row.end", button("Copy", () => copy(pretty(entry))), mayEdit() && button("Review and save the entry", store, "primary")))),
  ];
}
