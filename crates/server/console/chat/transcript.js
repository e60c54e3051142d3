// A conversation, built from its events alone, so that replaying them after a reload gives the same page.

import { card, holdCards } from "../card/card.js";
import { coalesce, get, path } from "../lib/api.js";
import { fill, h, prose } from "../lib/dom.js";
import { badge, decider, wordBadge } from "../lib/format.js";
import { pretty } from "../lib/json.js";
import { onCall } from "../lib/live.js";
import { block } from "../lib/text.js";
import { choice, failure, field, form, notice } from "../lib/widgets.js";
import { markdown } from "./markdown.js";

function whose({ member, helper, direct }) {
  if (member) return badge(`Team member ${member}`, "accent");
  return (helper && badge("Helper", "accent")) || (direct && badge("Button", "accent"));
}

/** One tool call: a line that opens to its arguments and result, and below it whatever it waits for. */
function step(first) {
  const [state, given, waiting] = [h("span.push"), h(""), h(".stack")];
  const more = h(".stack", given);
  const details = h("details", h("summary", h("code", first.name), whose(first), state), more);
  return { element: h(".step.stack", details, waiting), state, given, more, waiting, asking: null };
}

const reply = (event) => (event.markdown ? markdown(event.markdown) : prose(event.content));

/** A result's line ends are only read, so Windows' count as any other. */
function result(text, callId) {
  const link = callId && h("a", { href: path`/calls/${callId}` }, "Its card");
  return [h("h3", "Result"), block(text.replaceAll("\r\n", "\n")), link];
}

/**
 * Gives the element, and a handler for each type of event. `send` posts one event to the session, and `onResult` hears
 * that a call has ended.
 */
export function transcript({ agent, send, signal, onResult }) {
  const element = h(".transcript", { role: "log", "aria-label": "Conversation" });
  const steps = new Map();
  /** The reply that is streaming in. @type {{id: string, element: HTMLElement} | null} */
  let draft = null;

  const add = (node) => element.appendChild(node);
  const message = (kind, who, ...content) =>
    add(h(".message", { class: kind }, h("small.muted", who), h(".lines", content)));

  function stepOf(event) {
    if (!steps.has(event.tool_call_id)) add(steps.set(event.tool_call_id, step(event)).get(event.tool_call_id).element);
    const it = steps.get(event.tool_call_id);
    // An approver may have edited them since the last event.
    if (event.arguments) fill(it.given, h("h3", "Arguments"), block(pretty(event.arguments)));
    if (!event.direct) dropDraft();
    return it;
  }

  /** Text from an attempt that failed, which the model's next answer does not have. */
  function dropDraft() {
    draft?.element.remove();
    draft = null;
  }

  function settle(event, state) {
    const it = stepOf(event);
    if (it.asking) holdCards(element);
    it.asking?.abort();
    it.asking = null;
    fill(it.state, state);
    fill(it.waiting);
    return it;
  }

  function draftOf({ message_id }) {
    if (draft?.id !== message_id) {
      dropDraft();
      draft = { id: message_id, element: message("theirs", agent) };
    }
    return /** @type {HTMLElement} */ (draft?.element.lastChild);
  }

  async function ask(event) {
    const it = stepOf(event);
    // A card on show follows its call by itself, and says that it has changed.
    if (it.asking) return it.card?.refresh();
    fill(it.state, badge("Waiting for approval", "warn"));
    const stop = AbortSignal.any([(it.asking = new AbortController()).signal, signal]);
    // In a replay the answer is often the next event, and then there is nothing to fetch.
    await new Promise((resolve) => setTimeout(resolve));
    if (stop.aborted) return;
    const content = await get(path`/v1/calls/${event.call_id}`).then(
      (call) => (it.card = card(call, { signal: stop, inConversation: true })).element,
      failure,
    );
    if (stop.aborted) return;
    const asking = ` asks, as a member of ${agent}’s team. Approving runs the call as ${event.member}.`;
    fill(it.waiting, event.member && h("p", h("strong", event.member), asking), content);
    holdCards(element);
  }

  /** A call that was running when its turn ended goes on, and the conversation's events never say how it ended. */
  function followLate(id, state, answer) {
    const ended = new AbortController();
    const refresh = coalesce(async () => {
      // Retention may have removed it.
      const call = await get(path`/v1/calls/${id}`).catch(() => null);
      if (!call || ended.signal.aborted) return;
      fill(state, wordBadge(call.status));
      if (call.status === "running" || call.status === "unknown") return;
      ended.abort();
      const late = h("p.muted", "This became known after the turn had ended.");
      fill(answer, result(pretty(call.result ?? call.error ?? call.reason), id), late);
      onResult();
    });
    onCall(id, refresh, AbortSignal.any([ended.signal, signal]));
    refresh();
  }

  function resultForm({ tool_call_id, name, arguments: given }) {
    const [content, failed] = [h("textarea.mono", { rows: 2 }), choice("checkbox", "It failed")];
    const submit = () =>
      send({
        type: "user.tool_result",
        tool_call_id,
        content: content.value,
        is_error: failed.matches(":has(:checked)"),
      });
    const about = h("p.muted", `${name} is a function that your own program runs, with these arguments:`);
    return form(
      submit,
      about,
      block(pretty(given)),
      field("Its result", content),
      h(".row", failed, h("button.button.push", "Send the result")),
    );
  }

  const handlers = {
    "user.message": ({ content, attachments = [] }) =>
      message(
        "mine",
        "You",
        prose(content),
        attachments.map((it) => h("", badge(it.name))),
      ),
    "user.direct_call": (event) => stepOf({ ...event, direct: true }),
    "agent.delta": (event) => draftOf(event).append(prose(event.text)),
    "agent.message": (event) => {
      fill(draftOf(event), reply(event));
      draft = null;
    },
    "thread.message": (event) => message("aside", whose(event) || event.agent, reply(event)),
    "tool.call": (event) => {
      if (event.function) fill(settle(event, badge("Waiting for its result", "warn")).waiting, resultForm(event));
      else if (!stepOf(event).asking) fill(stepOf(event).state, badge("Running"));
    },
    "approval.required": ask,
    "approval.decided": (event) => {
      const verb = event.decision === "approve" ? "Approved" : "Rejected";
      const line = h(
        "p.muted",
        verb,
        event.decider && ` by ${decider(event.decider)}`,
        event.reason && `: ${event.reason}`,
      );
      settle(event, badge(verb)).element.append(line);
    },
    "tool.result": (event) => {
      const { state, more } = settle(event, wordBadge(event.status ?? (event.is_error ? "failed" : "succeeded")));
      const answer = more.appendChild(h("", result(event.content ?? "", event.call_id)));
      if (event.status === "unknown" && event.call_id) followLate(event.call_id, state, answer);
      onResult();
    },
    "turn.ended": ({ outcome, error }) => {
      if (outcome === "completed") dropDraft();
      draft = null;
      if (outcome === "error") add(notice("bad", "The turn ended with an error", h("p", error)));
      if (outcome === "interrupted") add(h("p.muted.interrupted", "You stopped this turn."));
    },
  };
  return { element, handlers };
}
