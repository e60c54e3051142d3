// A box to try a call. Nothing runs.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { categoryBadge, wordBadge, words } from "../lib/format.js";
import { parseObject } from "../lib/json.js";
import { block, reasons } from "../lib/text.js";
import { choice, field, form, input, panel } from "../lib/widgets.js";

const FLAGS = { tainted: "The turn has read something", no_approver: "Nobody can answer", direct: "From a button" };
const READ = "The conversation has read";
const LABELS = { untrusted: "Untrusted text", private: "Private data" };

export function tryPanel(tools, agent) {
  const tool = input({ required: true, list: "tool-names" });
  const roles = input({ placeholder: "associate, manager" });
  const values = h("textarea.mono", { rows: 3, spellcheck: "false", placeholder: '{"query": "DROP TABLE orders"}' });
  // As in a real call, unless its sender can see that the turn has read nothing.
  const flags = { tainted: true };
  const read = {};
  const verdict = h(".stack.verdict", { "aria-live": "polite" });

  async function submit() {
    fill(verdict);
    const call = { tool: tool.value.trim(), arguments: parseObject(values.value.trim() || "{}", "Arguments") };
    const flow = Object.keys(LABELS).filter((label) => read[label]);
    const it = await post("/v1/decide?as_call=true", {
      ...call,
      agent: agent || undefined,
      roles: words(roles.value),
      flow,
      ...flags,
    });
    fill(
      verdict,
      h(".row", wordBadge(it.decision), categoryBadge(it.category), !it.listed && "The tool is not offered."),
      it.part?.text && block(it.part.text),
      reasons(it.because),
    );
  }

  const boxes = (labels, state) =>
    Object.entries(labels).map(([name, label]) =>
      choice("checkbox", label, { checked: state[name], onchange: (event) => (state[name] = event.target.checked) }),
    );
  return panel(
    "Try a call",
    "What the saved policy would decide, and why. Nothing runs, and grants and budgets are left out of account.",
    form(
      submit,
      h(".fields", field("Tool", tool), field("Caller’s roles", roles)),
      h(
        "datalist",
        { id: "tool-names" },
        tools.map((it) => h("option", { value: it.name })),
      ),
      field("Arguments", values),
      h(".row.flags", { role: "group", "aria-label": READ }, h("span.muted", READ), boxes(LABELS, read)),
      h(".row.flags", boxes(FLAGS, flags), h("button.button.push", "Try it")),
    ),
    verdict,
  );
}
