// One call's card with its answers. It is the same in the inbox and in a conversation.

import { coalesce, get, path, post } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { hold, holdDuring } from "../lib/guard.js";
import { same } from "../lib/json.js";
import { every, on, onCall } from "../lib/live.js";
import { may } from "../lib/me.js";
import { button, choice, copy, dialog, field, notice, select, toast } from "../lib/widgets.js";
import { body, hasSecrets, header, runs } from "./body.js";
import { editDialog } from "./edit.js";
import { grantDialog } from "./grant.js";
import { report } from "./outcome.js";

/** For this long after a card changes, a key or a click was meant for what it said before. */
const TIME_TO_NOTICE = 1500;
/** What can change on a card. */
const MOVING = ["revision", "status", "votes", "runs", "you", "earlier"];

/** When cards may have moved, as when one above them has gone. @param {Element} place */
export function holdCards(place) {
  for (const footer of place.querySelectorAll(".card footer")) hold(footer);
}

/**
 * Follows the call until `signal` fires. `press(key)` does what that key's button does.
 * @param {import("../lib/types.js").Call} first
 * @param {{signal: AbortSignal, onAnswered?: (call: typeof first) => unknown, inConversation?: boolean}} options
 */
export function card(first, { signal, onAnswered, inConversation }) {
  const reading = h("");
  const footer = h("footer", { role: "group", "aria-label": "Answers" });
  const element = h("article.card", { "aria-label": "Call", tabindex: -1 }, reading, footer);
  let call = first;
  let [revealed, waived, changed, sending] = [false, false, false, false];

  /** @param {typeof first} next @param {boolean} [isOwn] */
  function update(next, isOwn) {
    if (next.revision < call.revision || MOVING.every((key) => same(next[key], call[key]))) return;
    if (next.revision !== call.revision || next.earlier?.id !== call.earlier?.id) {
      changed = !isOwn;
      waived = false;
      hold(footer, TIME_TO_NOTICE);
    }
    call = next;
    draw();
  }

  /** The ballot names the revision that was on show when the person began to answer. */
  const sender =
    ({ id, revision }) =>
    async (ballot) => {
      const whole = { revision, ...(waived && { waive_preview: true }), ...ballot };
      sending = true;
      const answered = await holdDuring(footer, () => post(path`/v1/calls/${id}/decision`, whole)).finally(
        () => (sending = false),
      );
      report(answered);
      update(answered, true);
      onAnswered?.(answered);
    };

  function approve() {
    if (!call.preview_error || waived) return sender(call)({ decision: "approve" });
    toast("The preview failed. Tick the box to approve without it.", "bad");
    footer.querySelector("input")?.focus();
  }

  function reject() {
    const [send, reason] = [sender(call), h("textarea", { rows: 3, maxlength: 2500 })];
    const submit = () => send({ decision: "reject", reason: reason.value });
    dialog(
      { title: "Reject this call", verb: "Reject", kind: "danger", submit },
      field("Reason", reason, "Optional. The agent is told, so that it can try another way. Ctrl+Enter sends."),
    );
  }

  function settle() {
    const status = select(
      [
        ["", "Choose…"],
        ["succeeded", "It took effect"],
        ["failed", "It did not take effect"],
      ],
      { required: true },
    );
    const note = h("textarea", { rows: 3, maxlength: 2500, required: true });
    const submit = async () =>
      update(await post(path`/v1/calls/${call.id}/settlement`, { status: status.value, note: note.value }), true);
    dialog(
      { title: "Settle this call", verb: "Settle", submit },
      field("What happened", status),
      field("Note", note, "How you know. It is logged, and nothing is sent."),
    );
  }

  function keyed(key, label, act, kind) {
    const content = [label, h("kbd", { "aria-hidden": true }, key.toUpperCase())];
    return button(content, act, kind, { "data-key": key, "aria-keyshortcuts": key });
  }

  function answers() {
    const { may_answer, may_approve, why_not } = call.you ?? {};
    if (call.status === "unknown") return may_answer && button("Settle", settle);
    if (call.status !== "pending") return null;
    const rejecting = may_answer && keyed("r", "Reject", reject);
    if (!may_approve) return [h("p.whole.muted", why_not), rejecting];
    const onchange = (event) => (waived = event.target.checked);
    return [
      call.preview_error && h(".whole", choice("checkbox", "Approve without a preview", { checked: waived, onchange })),
      keyed("a", call.card.button, approve, "primary"),
      rejecting,
      call.door !== "hook" && keyed("e", "Edit", () => editDialog(call, sender(call))),
      call.card.grant_scopes.length > 0 && keyed("g", "Grant", () => grantDialog(call, sender(call))),
      h("small.muted.push", `Once approved, it ${runs(call)}.`),
    ];
  }

  function draw() {
    const hadFocus = element.contains(document.activeElement);
    const reveal = () => {
      revealed = !revealed;
      draw();
    };
    const secrets = hasSecrets(call) && keyed("s", revealed ? "Mask secrets" : "Reveal secrets", reveal, "small");
    const tools = h(
      ".row.card-tools",
      button("Copy link", () => copy(location.origin + path`/calls/${call.id}`), "small"),
      may("viewer") && h("a.button.small", { href: path`/activity/log?call_id=${call.id}` }, "Log"),
      h("span.place.push", call.id, call.revision > 1 && ` · revision ${call.revision}`),
    );
    const warning =
      changed && call.status === "pending" && notice("warn", "This call changed while it was open. Read it again.");
    fill(
      reading,
      header(call),
      warning && h(".changed", { role: "alert" }, warning),
      body(call, { revealed, reveal: secrets, inConversation }),
      tools,
    );
    fill(footer, answers());
    // The button that had the focus may be gone.
    if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
  }

  const refresh = coalesce(async () => update(await get(path`/v1/calls/${call.id}`), sending));
  onCall(call.id, refresh, signal);
  // An equal call may run while this one waits, and that is no event of this one's.
  on(
    "call.",
    (it) => call.status === "pending" && it.tool === call.tool && it.status !== "pending" && refresh(),
    signal,
  );
  // A caller that stops waiting changes when the call would run.
  every(10_000, () => (call.status === "pending" && call.door === "mcp" ? refresh() : null), signal);
  hold(footer);
  draw();
  return { element, refresh, press: (key) => find(`button[data-key="${CSS.escape(key)}"]`, element)?.click() };
}
