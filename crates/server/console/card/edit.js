// Edit, then approve.

import { fill, h, visible } from "../lib/dom.js";
import { keepsNumbers, OLD_BROWSER, parseNamed, parseObject, pretty, same } from "../lib/json.js";
import { compare, difference } from "../lib/text.js";
import { button, dialog, field, toast } from "../lib/widgets.js";

const area = (value, most) =>
  h("textarea.mono", {
    value,
    spellcheck: "false",
    rows: Math.min(most, value.split("\n").length + (value.length > 70)),
  });

/** A script's lines are compared one by one. */
const byLine = (values) => pretty(values).replace(/\\./g, (escaped) => (escaped === "\\n" ? "\\n\n" : escaped));

/** A box for each argument. Text that a box would hide or alter is edited as JSON. */
function byArgument(values) {
  const boxes = Object.entries(values).map(([name, value]) => {
    const isText = typeof value === "string" && visible(value) === value;
    return { name, isText, box: area(isText ? value : pretty(value), 10) };
  });
  return {
    content: boxes.map(({ name, isText, box }) => field([name, !isText && h("span.place", " JSON")], box)),
    read: () =>
      Object.fromEntries(
        boxes.map(({ name, isText, box }) => [name, isText ? box.value : parseNamed(box.value, name)]),
      ),
  };
}

function asWhole(values) {
  const box = area(pretty(values), 18);
  return { content: field("Arguments as JSON", box), read: () => parseObject(box.value, "Arguments") };
}

export function editDialog(call, send) {
  if (!keepsNumbers) return toast(OLD_BROWSER, "bad");
  let editor = (Object.keys(call.arguments).length ? byArgument : asWhole)(call.arguments);
  const change = h("");
  const showChange = () => {
    try {
      const edited = editor.read();
      fill(
        change,
        !same(edited, call.arguments) && [
          h("h3", "Your change"),
          difference(compare(byLine(call.arguments), byLine(edited))),
        ],
      );
    } catch (error) {
      fill(change, h("p.muted", error.message));
    }
  };
  const boxes = h(".stack", { oninput: showChange }, editor.content);
  const widen = button(
    "Add or remove arguments",
    () => {
      editor = asWhole(editor.read());
      fill(boxes, editor.content).querySelector("textarea")?.focus();
      widen.remove();
    },
    "small",
  );
  const submit = () => {
    const edited = editor.read();
    return send({ decision: "approve", ...(!same(edited, call.arguments) && { arguments: edited }) });
  };
  dialog(
    { title: `Edit the call of ${call.tool}`, verb: "Approve as edited", submit, wide: true },
    h(
      "p.muted",
      "The policy judges the edited call again, and the agent is told what ran. Secrets are not masked here.",
    ),
    boxes,
    h("", widen),
    change,
  );
}
