// Where a person writes, attaches files, presses the agent's buttons, and stops a turn.

import { fill, h } from "../lib/dom.js";
import { Refusal } from "../lib/errors.js";
import { button, form } from "../lib/widgets.js";
import { directButton } from "./direct.js";
import { attachment, draftOf } from "./draft.js";

/** @typedef {import("./draft.js").Attachment} Attachment */

/** @param {{id: string, agent: string, tools: any[], send: (event: object) => Promise<unknown>}} conversation */
export function composer({ id, agent, tools, send }) {
  const draft = draftOf(id);
  const text = h("textarea", { rows: 2, "aria-label": "Message", placeholder: `Message ${agent}`, value: draft.text });
  const attached = h(".row.attached");
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: attach });
  const status = h("small.muted.push", { role: "status" });
  const go = h("button.button.primary", "Send");
  const stop = button("Stop", () => send({ type: "user.interrupt" }));

  /** @param {Attachment[]} files */
  function keep(files) {
    draft.files = files;
    /** @param {Attachment} file */
    const chip = (file) => {
      const drop = () => {
        keep(draft.files.filter((it) => it !== file));
        text.focus();
      };
      const isLost = file.data === undefined;
      const remove = button("×", drop, "quiet.small", { "aria-label": `Remove ${file.name}` });
      return h("span.badge", { class: isLost ? "warn" : "plain" }, file.name, isLost && ": attach it again", remove);
    };
    fill(attached, files.map(chip));
  }

  async function attach() {
    const chosen = [...(picker.files ?? [])];
    picker.value = "";
    for (const file of chosen) {
      const added = await attachment(file);
      // A file that comes again takes its own place, but another of the same name does not.
      const isSame = (/** @type {Attachment} */ it) => it.name === added.name && (it.data ?? added.data) === added.data;
      keep([...draft.files.filter((it) => !isSame(it)), added]);
    }
  }

  async function submit() {
    const content = text.value;
    const { files } = draft;
    if (go.disabled || !(content.trim() || files.length)) return;
    const lost = files.find((it) => it.data === undefined);
    if (lost) throw new Error(`${lost.name} was too large to keep over a reload. Attach it again, or remove it.`);
    const attachments = files.map(({ name, media_type, data }) => ({ name, media_type, data }));
    await send({ type: "user.message", content, attachments }).catch((error) => {
      const [largest] = files.toSorted((one, other) => other.size - one.size);
      if (error instanceof Refusal && error.status === 413 && largest)
        error.message += ` The largest file is ${largest.name}.`;
      throw error;
    });
    if (text.value.startsWith(content)) text.value = text.value.slice(content.length);
    draft.text = text.value;
    keep(draft.files.filter((it) => !files.includes(it)));
  }

  const buttons = tools.map((tool) => directButton(tool, send));
  const pick = button("Attach", () => picker.click(), "quiet.small");
  const element = form(
    submit,
    buttons.length > 0 && h(".row", buttons),
    text,
    attached,
    h(".row", pick, picker, status, stop, go),
  );
  element.classList.add("composer");
  text.addEventListener("input", () => (draft.text = text.value));
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) element.requestSubmit();
  });
  keep(draft.files);

  /** @param {string} now */
  function setStatus(now) {
    go.disabled = now !== "idle";
    stop.hidden = now === "idle";
    fill(status, { running: `${agent} is working…`, requires_action: "Waiting for an answer above" }[now]);
  }
  return { element, setStatus };
}
