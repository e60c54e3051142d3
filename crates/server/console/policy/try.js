// A box to try a call. Nothing runs.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { categoryBadge, wordBadge, words } from "../lib/format.js";
import { parseObject } from "../lib/json.js";
import { block, reasons } from "../lib/text.js";
import { choice, field, form, input, panel } from "../lib/widgets.js";

const FLAGS = { tainted: "The turn has read something", no_approver: "Nobody can answer", direct: "From a button" };

export function tryPanel(tools, agent) {
  const tool = input({ required: true, list: "tool-names" });
  const roles = input({ placeholder: "associate, manager" });
  const values = h("textarea.mono", { rows: 3, spellcheck: "false", placeholder: '{"query": "DROP TABLE orders"}' });
  const flags = {};
  const verdict = h(".stack.verdict", { "aria-live": "polite" });

  async function submit() {
    fill(verdict);
    const call = { tool: tool.value.trim(), arguments: parseObject(values.value.trim() || "{}", "Arguments") };
    const it = await post("/v1/decide", { ...call, agent: agent || undefined, roles: words(roles.value), ...flags });
    fill(
      verdict,
      h(".row", wordBadge(it.decision), categoryBadge(it.category), !it.listed && "The tool is not offered."),
      it.part?.text && block(it.part.text),
      reasons(it.because),
    );
  }

  const flag = ([name, label]) =>
    choice("checkbox", label, { onchange: (event) => (flags[name] = event.target.checked) });
  return panel(
    "Try a call",
    "What the saved policy would decide, and why. Nothing runs.",
    form(
      submit,
      h(".fields", field("Tool", tool), field("Caller’s roles", roles)),
      h(
        "datalist",
        { id: "tool-names" },
        tools.map((it) => h("option", { value: it.name })),
      ),
      field("Arguments", values),
      h(".row.flags", Object.entries(FLAGS).map(flag), h("button.button.push", "Try it")),
    ),
    verdict,
  );
}
