// Approve, and stop asking for a while. The scope is spelled out before it is saved.

import { fill, h } from "../lib/dom.js";
import { caller, categoryBadge } from "../lib/format.js";
import { choice, dialog, field, input, select } from "../lib/widgets.js";

const DURATIONS = [
  ["15m", "15 minutes"],
  ["1h", "1 hour"],
  ["8h", "8 hours"],
  ["1d", "1 day"],
  ["7d", "7 days"],
  ["30d", "30 days"],
];
const SCOPES = {
  exact: "Exactly these arguments",
  arguments: "Some arguments must be the same",
  command: "Commands that fit a pattern",
  tool: "Any arguments",
};

export function grantDialog(call, send) {
  const names = Object.keys(call.arguments);
  const fixed = new Set(names);
  const duration = select(DURATIONS, { value: "1h" });
  const pattern = input({ placeholder: "git push*" });
  const toggle = (name) => (event) => (event.target.checked ? fixed.add(name) : fixed.delete(name));
  const details = {
    arguments: h(
      ".nested",
      names.map((name) => choice("checkbox", h("code", name), { checked: true, oninput: toggle(name) })),
    ),
    command: h(".nested", field("Pattern", pattern, "* stands for any run of characters.")),
  };
  const summary = h(".notice.plain.scope", { "aria-live": "polite" });
  let scope = "exact";

  const scopes = () => ({
    exact: [{}, "with exactly these arguments"],
    arguments: [
      { arguments: [...fixed] },
      `with the same ${[...fixed].join(" and ") || "…"}, whatever the other arguments`,
    ],
    command: [{ command: pattern.value }, `with commands that fit ${pattern.value || "…"}`],
    tool: [{ whole_tool: true }, "with any arguments"],
  });

  function describe() {
    for (const [name, element] of Object.entries(details)) element.hidden = name !== scope;
    const time = duration.selectedOptions[0].text;
    fill(
      summary,
      h(
        "p",
        "For ",
        h("strong", time),
        ", ",
        h("strong", caller(call)),
        " may call ",
        h("code", call.tool),
        ` ${scopes()[scope][1]}`,
        call.door === "hook" && call.folder && `, in ${call.folder}`,
        call.card.preview && ", while the preview is the same",
        ", unasked.",
      ),
      h(
        "p",
        "Only calls in the category ",
        categoryBadge(call.category),
        " are covered, if they ask for no new reason and, for SQL, have the same verbs. You can revoke it under Grants.",
      ),
    );
  }

  const option = (name) => [
    choice("radio", SCOPES[name], { name: "scope", checked: name === scope, oninput: () => (scope = name) }),
    details[name],
  ];
  const offered = call.card.grant_scopes.filter((name) => name in SCOPES && (name !== "arguments" || names.length > 1));
  const submit = () => {
    if (scope === "command" && !pattern.value.trim()) throw new Error("Give a pattern, such as git push*.");
    return send({ decision: "approve", grant: { for: duration.value, ...scopes()[scope][0] } });
  };
  describe();
  dialog(
    { title: "Approve, and stop asking for a while", verb: "Approve and grant", submit },
    h(
      ".stack",
      { oninput: describe },
      h("fieldset", h("legend.label", "Covers"), offered.map(option)),
      field("For", duration),
    ),
    summary,
  );
}
