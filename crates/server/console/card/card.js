// One call's card with its answers. It is the same in the inbox and in a conversation.

import { coalesce, get, path, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { every, on } from "../lib/live.js";
import { may, me } from "../lib/me.js";
import { button, choice, copy, dialog, field, notice, select, toast } from "../lib/widgets.js";
import { body, hasSecrets, header, runs } from "./body.js";
import { editDialog } from "./edit.js";
import { grantDialog } from "./grant.js";

/** For this long after a card appears or changes, a key or a click was meant for what was there before. */
const GUARD = { shown: 600, changed: 1500 };

/** Why the person cannot approve, if they cannot. */
function obstacle(call) {
  if (call.votes.includes(me.name)) return "You have approved. It needs another person too.";
  const counts = ({ roles, not_requester }) =>
    !(not_requester && call.person === me.name) && (!roles.length || roles.some((role) => me.roles.includes(role)));
  if (call.approvers.length && !call.approvers.some(counts))
    return "Your approval does not count here. You can still reject.";
}

function whatFollowed(call) {
  if (call.status === "rejected") return "Rejected. It will not run.";
  if (call.status !== "pending") return `Approved. It ${runs(call)}.`;
  return call.votes.length
    ? "Your approval is counted. It needs another person’s too."
    : "Edited. Look at it again before you approve.";
}

/** Follows the call until `signal` fires. `press(key)` does what that key's button does. */
export function card(first, { signal, onAnswered, inConversation }) {
  const [reading, footer] = [h(""), h("footer")];
  const element = h("article.card", { "aria-label": "Call", tabindex: -1 }, reading, footer);
  let call = first;
  let [revealed, waived, changed, guarded, sending] = [false, false, false, true, false];
  let guardTimer;

  function guard(time) {
    guarded = true;
    clearTimeout(guardTimer);
    guardTimer = setTimeout(() => {
      guarded = false;
      markGuard();
    }, time);
  }

  function markGuard() {
    for (const answer of footer.querySelectorAll(".answer")) answer.ariaDisabled = guarded || sending ? "true" : null;
  }

  function update(next, isOwn) {
    if (
      next.revision < call.revision ||
      ["revision", "status", "votes", "runs"].every((key) => String(next[key]) === String(call[key]))
    )
      return;
    if (next.revision !== call.revision) {
      [changed, waived] = [!isOwn, false];
      guard(GUARD.changed);
    }
    call = next;
    draw();
  }

  /** The ballot names the revision that was on show when the person began to answer. */
  const sender =
    ({ id, revision }) =>
    async (ballot) => {
      sending = true;
      try {
        const answered = await post(path`/v1/calls/${id}/decision`, {
          revision,
          ...(waived && { waive_preview: true }),
          ...ballot,
        });
        toast(whatFollowed(answered));
        update(answered, true);
        onAnswered?.(answered);
      } finally {
        sending = false;
        markGuard();
      }
    };

  function approve() {
    if (!call.preview_error || waived) return sender(call)({ decision: "approve" });
    toast("The preview failed. Tick the box to approve without it.", "bad");
    footer.querySelector("input").focus();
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
    return button(content, (event) => event.currentTarget.ariaDisabled || sending || act(), kind, {
      "data-key": key,
      "aria-keyshortcuts": key,
    });
  }

  function answers() {
    if (!may("approver") && call.person !== me.name)
      return h("p.muted", "Only an approver can answer someone else’s call.");
    const why = obstacle(call);
    const isLastVote = call.approvers.every((it) => it.count === 1);
    return [
      why && h("p.whole.muted", why),
      !why &&
        call.preview_error &&
        h(
          ".whole",
          choice("checkbox", "Approve without a preview", {
            checked: waived,
            onchange: (event) => (waived = event.target.checked),
          }),
        ),
      !why && keyed("a", call.card.button, approve, "primary.answer"),
      keyed("r", "Reject", reject, "answer"),
      !why && call.door !== "hook" && keyed("e", "Edit", () => editDialog(call, sender(call)), "answer"),
      !why &&
        isLastVote &&
        call.card.grant_scopes.length > 0 &&
        keyed("g", "Grant", () => grantDialog(call, sender(call)), "answer"),
      !why && h("small.muted.push", `Once approved, it ${runs(call)}.`),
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
    fill(
      footer,
      call.status === "pending"
        ? answers()
        : call.status === "unknown" && (may("approver") || call.person === me.name) && button("Settle", settle),
    );
    // The button that had the focus may be gone.
    if (hadFocus && !element.contains(document.activeElement)) element.focus({ preventScroll: true });
    markGuard();
  }

  const refresh = coalesce(async () => update(await get(path`/v1/calls/${call.id}`), sending));
  on("call.", (event) => (!event.id || event.id === call.id) && refresh(), signal);
  // A caller that stops waiting changes when the call would run.
  every(10_000, () => (call.status === "pending" && call.door === "mcp" ? refresh() : null), signal);
  guard(GUARD.shown);
  draw();
  return { element, refresh, press: (key) => element.querySelector(`button[data-key="${CSS.escape(key)}"]`)?.click() };
}
