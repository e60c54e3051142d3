// What became of a call that the person has answered. An approval is checked again before it runs, and may not.

import { coalesce, get, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { onCall } from "../lib/live.js";
import { toast } from "../lib/widgets.js";
import { runs } from "./body.js";

/** @typedef {import("../lib/types.js").Call} Call */

const LONGEST = { name: 70, reason: 200 };

/** @param {string} text @param {number} most */
function clipped(text, most) {
  const start = [...text.slice(0, 4 * most).replace(/\s+/g, " ")];
  return start.length > most ? `${start.slice(0, most).join("")}…` : start.join("");
}

/** Enough to tell it from its neighbours, from the card's masked texts. @param {Call} call */
function nameOf({ tool, card }) {
  const given = card.arguments.slice(0, 4).map(({ name, text }) => `${name} ${text}`);
  const gist = card.title === tool && (card.part?.text || given.join(", "));
  return `“${clipped(gist ? `${tool}: ${gist}` : card.title, LONGEST.name)}”`;
}

/** @param {Call} call @returns {[text: string, tone?: string]} */
function news(call) {
  const name = nameOf(call);
  const why = call.reason ? `: ${clipped(call.reason, LONGEST.reason).replace(/\.$/, "")}.` : ".";
  switch (call.status) {
    case "pending":
      return [`${name} has not run, and asks again${why}`, "warn"];
    case "rejected":
      return [`Rejected ${name}. It will not run.`];
    case "approved":
      return [`Approved ${name}. It ${runs(call)}.`];
    case "running":
      return [`Approved ${name}. It is running.`];
    case "succeeded":
      return [`Approved ${name}. It ran.`];
    case "released":
      return [`Approved ${name}. The agent may now run it.`];
    case "failed":
      return [`${name} was approved, and failed${why}`, "bad"];
    case "unknown":
      return [`${name} was sent, and nobody knows whether it ran.`, "bad"];
    default:
      return [`${name} has not run, and is now ${call.status}${why}`, "bad"];
  }
}

/** @param {Call} call */
const isInHand = (call) => call.status === "running" || (call.status === "approved" && call.runs === "at_once");

/** Says what the answer did, and goes on saying so, on whatever page, until the gate is done. @param {Call} answered */
export function report(answered) {
  const { id } = answered;
  if (answered.status === "pending") {
    const name = nameOf(answered);
    const edited = `Edited ${name}. It has not run, and must be approved as it is now.`;
    return toast(
      answered.votes.length ? `Your approval of ${name} is counted. It needs another person’s too.` : edited,
      "plain",
      id,
    );
  }
  const done = new AbortController();
  let said = "";
  /** @param {Call} call */
  function say(call) {
    const [text, tone] = news(call);
    if (text !== said) toast([text, tone && [" ", h("a", { href: path`/calls/${id}` }, "Open it")]], tone, id);
    said = text;
    if (!isInHand(call)) done.abort();
  }
  say(answered);
  if (done.signal.aborted) return;
  const refresh = coalesce(async () => done.signal.aborted || say(await get(path`/v1/calls/${id}`)));
  onCall(id, refresh, done.signal);
  refresh();
}
