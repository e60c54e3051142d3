// Where a person writes, attaches files, presses the agent's buttons, and stops a turn.

import { fill, h } from "../lib/dom.js";
import { badge } from "../lib/format.js";
import { parseNamed } from "../lib/json.js";
import { button, dialog, field, form, input } from "../lib/widgets.js";

function attachment(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, media_type: file.type || "text/plain", data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** A tool without parameters is called at once; any other asks for them first. */
function directButton(tool, send) {
  const { properties = {}, required = [] } = tool.input_schema ?? {};
  const call = (values) => send({ type: "user.direct_call", name: tool.name, arguments: values });
  function press() {
    const boxes = Object.entries(properties).map(([name, schema]) => ({
      name,
      schema,
      box: input({ required: required.includes(name) }),
    }));
    if (!boxes.length) return call({});
    const value = ({ name, schema, box }) => [name, schema.type === "string" ? box.value : parseNamed(box.value, name)];
    const submit = () => call(Object.fromEntries(boxes.filter(({ box }) => box.value).map(value)));
    const fields = boxes.map(({ name, schema, box }) =>
      field([name, schema.type !== "string" && h("span.place", ` ${schema.type ?? "JSON"}`)], box, schema.description),
    );
    dialog({ title: tool.name, verb: "Call", submit }, tool.description && h("p.muted", tool.description), fields);
  }
  return button(tool.name, press, "small", { title: tool.description });
}

export function composer({ agent, tools, send }) {
  const text = h("textarea", { rows: 2, "aria-label": "Message", placeholder: `Message ${agent}` });
  const attached = h(".row");
  const listFiles = () =>
    fill(
      attached,
      [...files.files].map((file) => badge(file.name)),
    );
  const files = h("input", { type: "file", multiple: true, hidden: true, onchange: listFiles });
  const status = h("small.muted.push", { role: "status" });
  const go = h("button.button.primary", "Send");
  const stop = button("Stop", () => send({ type: "user.interrupt" }));

  async function submit() {
    if (go.disabled || !(text.value.trim() || files.files.length)) return;
    const content = text.value;
    await send({ type: "user.message", content, attachments: await Promise.all([...files.files].map(attachment)) });
    if (text.value === content) text.value = "";
    files.value = "";
    listFiles();
  }

  const actions = h(
    ".row",
    button("Attach", () => files.click(), "quiet.small"),
    files,
    attached,
    status,
    stop,
    go,
  );
  const element = form(
    submit,
    tools.length > 0 &&
      h(
        ".row",
        tools.map((tool) => directButton(tool, send)),
      ),
    text,
    actions,
  );
  element.classList.add("composer");
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  });

  function setStatus(now) {
    [go.disabled, stop.hidden] = [now !== "idle", now === "idle"];
    fill(status, { running: `${agent} is working…`, requires_action: "Waiting for an answer above" }[now]);
  }
  return { element, setStatus };
}
