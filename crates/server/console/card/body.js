// What an approver reads. The texts of `call.card` come escaped and masked, with every number as it was written.

import { path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { approvers, badge, capital, categoryBadge, decider, relative, sentence, wordBadge } from "../lib/format.js";
import { pretty } from "../lib/json.js";
import { block, difference, phrase, reasons } from "../lib/text.js";
import { notice } from "../lib/widgets.js";
import { fields } from "./fields.js";

const RUNS = {
  at_once: "runs at once",
  when_caller_returns: "runs when the agent comes back for it",
  when_claimed: "runs when its caller claims it",
};

/** One that is still only approved is being checked again, or is held up. */
export const runs = (call) =>
  call.status === "approved" && call.runs === "at_once" ? "has not run yet" : (RUNS[call.runs] ?? "runs");
export const hasSecrets = ({ card }) =>
  [card.part, card.preview, card.context, ...card.arguments, ...card.blocks.map((it) => it.field)].some(
    (it) => it?.revealed,
  );

const section = (title, ...content) => h("section", h("h3", title), content);

export function header(call) {
  const isOpen = call.status === "pending" || call.status === "approved";
  return h(
    "header",
    h(
      ".row",
      call.status !== "pending" && wordBadge(call.status),
      categoryBadge(call.category),
      call.outside && call.category !== "open_world" && categoryBadge("open_world"),
      call.repeatable != null && badge(call.repeatable ? "Safe to repeat" : "Not safe to repeat"),
      h("span.muted.push", "Asked ", relative(call.created_at), isOpen && [" · expires ", relative(call.expires_at)]),
    ),
    h("h2", call.card.title),
    h(
      "p.muted",
      call.card.title === call.tool ? "Called " : [h("code", call.tool), ", called "],
      call.agent && ["by ", h("strong", call.agent), " "],
      call.card.client && [call.agent ? "in " : "by ", h("strong", call.card.client), " "],
      ["for ", h("strong", call.person)],
      call.server && [", on the server ", h("strong", call.server)],
      call.machine && `, on ${call.machine}`,
      call.folder && [", in ", h("code", call.folder)],
    ),
  );
}

function outcome(call) {
  if (call.status === "pending") return call.reason && notice("warn", "Asked again", h("p", call.reason));
  if (call.status === "unknown") {
    const again = call.repeatable
      ? "The tool is declared safe to repeat."
      : "Check its effect before anyone repeats it.";
    return notice(
      "bad",
      "Nobody knows whether this call ran",
      call.reason && h("p", `${capital(call.reason)}.`),
      h("p", `It will not be sent again. ${again}`),
    );
  }
  const by = call.decider && call.decider !== "policy" && decider(call.decider);
  const title = by && call.status === "rejected" ? `Rejected by ${by}` : sentence(call.status);
  const tone = ["approved", "running", "succeeded", "released"].includes(call.status)
    ? "good"
    : call.status === "failed"
      ? "bad"
      : "plain";
  return notice(
    tone,
    title,
    by &&
      call.status !== "rejected" &&
      h("p", `Approved by ${by}.`, call.status === "approved" && ` It ${runs(call)}.`),
    call.reason && h("p.lines", call.reason),
  );
}

function earlier({ id, status, at }) {
  const title = status === "unknown" ? "An equal call may have run already" : "An equal call was made before";
  const link = h("a", { href: path`/calls/${id}` }, "See that call");
  return notice(
    status === "unknown" ? "bad" : "warn",
    title,
    h("p", "It was asked ", relative(at), `; its status is ${status}. `, link),
  );
}

/** The ids of calls are kept in the background, so that the values stand out. */
function trail(text) {
  const piece = (it, at) => (at % 2 ? h("span.place", it) : phrase(it));
  const line = (it) => h("li.lines", it.split(/(?<= )(\(call_[0-9a-f]+\))/).map(piece));
  return h("ul.reasons", text.split("\n").map(line));
}

function requirement(it) {
  const progress = badge(`${it.count - it.missing} of ${it.count}`, it.missing ? "warn" : "good");
  return h("li", progress, " ", approvers(it));
}

/** Results are not masked, so the page holds one only once it is opened. */
function result(answer) {
  const element = h("details", h("summary.muted", "What the tool answered"));
  element.addEventListener("toggle", () => element.append(block(pretty(answer))), { once: true });
  return element;
}

/** `reveal` is the button that shows and masks secrets, if there are any. */
export function body(call, { revealed, reveal, inConversation }) {
  const { card } = call;
  const shown = (field, as = block) => as((revealed && field.revealed) || field.text);
  const answer = call.result ?? call.error;
  const member = (field, as, kind = "") => [h(`dt${kind}`, field.name), h(`dd${kind}`, shown(field, as))];
  const inBlocks = new Set(card.blocks.flatMap((it) => it.arguments));
  const members = [
    ...card.arguments.filter((it) => !inBlocks.has(it.name)).map((it) => member(it, block)),
    ...card.blocks.map((it) => member(it.field, it.kind === "diff" ? difference : block, ".wide")),
  ];
  return h(
    ".card-body",
    outcome(call),
    call.earlier && earlier(call.earlier),
    card.part?.text &&
      h(
        "section.deciding",
        { class: ["destructive", "unknown"].includes(call.category) ? "bad" : "warn" },
        h("h3", "What caused the ask"),
        shown(card.part),
        h("p", card.part.name),
      ),
    card.trail && notice("warn", "What the agent has read", trail(card.trail)),
    card.preview_change && section("The preview has changed", difference(card.preview_change)),
    card.edit && section("Edited by an approver", difference(card.edit)),
    call.preview_error &&
      notice(
        "bad",
        "The preview failed",
        h("p", "You cannot see the state that this call acts on."),
        block(call.preview_error),
      ),
    card.body && h(".summary", block(card.body)),
    card.preview && section("Preview of the real state", shown(card.preview, fields)),
    h(
      "section",
      h(".line", h("h3", "Arguments"), reveal),
      members.length ? h("dl.arguments", members) : h("p.muted", call.withheld ? "None are shown." : "None."),
    ),
    call.withheld &&
      section("Withheld", h("p", "A person's own words are shown only to them, and to those who decide on this call.")),
    card.context &&
      !inConversation &&
      section(call.session ? "The conversation so far" : "Context from the caller", shown(card.context, fields)),
    section(
      call.decision !== "ask" ? "Why" : call.status === "pending" ? "Why it asks" : "Why it asked",
      reasons(call.because),
    ),
    call.approvers.length > 0 &&
      section(
        "Who must agree",
        h("ul.votes", call.approvers.map(requirement)),
        h("p.muted", call.votes.length ? `Approved so far by ${call.votes.join(", ")}.` : "Nobody has approved yet."),
      ),
    answer != null && result(answer),
  );
}
