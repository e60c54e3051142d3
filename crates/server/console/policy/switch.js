import { h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { button } from "../lib/widgets.js";

export const ANSWERS = ["allow", "ask", "deny"];

/** Allow, ask or deny. With no `value` of its own, it outlines the `inherited` one. */
export function threeWay({ label, value, inherited, disabled, set }) {
  const option = (answer) =>
    h(
      "label",
      { class: answer },
      h("input", {
        type: "radio",
        name: label,
        checked: answer === value,
        disabled,
        onchange: () => set(answer),
        "data-key": `${label} ${answer}`,
      }),
      sentence(answer),
    );
  const options = ANSWERS.map(option);
  if (!value) options[ANSWERS.indexOf(inherited)]?.classList.add("inherited");
  const clear = () => {
    // The button goes away, and focus must not go with it.
    options[0].querySelector("input")?.focus();
    set(undefined);
  };
  return h(
    ".setting",
    value && !disabled && button("Clear", clear, "quiet.small", { "aria-label": `Clear ${label}` }),
    h(".switch", { role: "radiogroup", "aria-label": label }, options),
  );
}
