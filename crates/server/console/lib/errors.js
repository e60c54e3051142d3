// The server's refusals, which are written for programs, in words for a person.

/** @typedef {{detail?: string, [member: string]: any}} Problem */

const UNREACHABLE = "The server cannot be reached.";

/** Where in the request's JSON a fault lies means nothing to someone who filled in a form. */
const PLACES = /^(the body: )?(events\[\d+\]: )?| at line \d+ column \d+$/g;

/** @param {string} text */
function asSentence(text) {
  if (text.includes("\n")) return text;
  return text.replace(/^[a-z](?=[a-z']* )/, (first) => first.toUpperCase()).replace(/[^.!?…]$/, "$&.");
}

/** @param {number} status @param {Problem | null} problem */
function explain(status, problem) {
  if (status === 0) return UNREACHABLE;
  // A proxy has answered in the server's place.
  if (!problem?.detail) return status === 413 ? "This is too large to send." : `${UNREACHABLE} (${status})`;
  const { detail, call_status, revision } = problem;
  if (call_status) return `Nothing was done: the call has moved on, and its status is now “${call_status}”.`;
  if (status === 409 && revision) return "Nothing was done: the call has changed since you saw it. Read it again.";
  const missing = status === 404 && detail.match(/^there is no ([a-z ]+) with the id /)?.[1];
  if (missing) return `There is no such ${missing === "session" ? "conversation" : missing}. It may have been removed.`;
  const limit = status === 413 && detail.match(/limit of (\d+) bytes/)?.[1];
  if (limit)
    return `This is too large to send. The limit is ${Math.floor(Number(limit) / 1000).toLocaleString("en")} kB.`;
  return asSentence(detail.replace(PLACES, ""));
}

/** Its `message` is for people. `status`, which is 0 without an answer, and the `problem` are for code. */
export class Refusal extends Error {
  /** @param {number} status @param {Problem | null} problem */
  constructor(status, problem) {
    super(explain(status, problem));
    this.status = status;
    this.problem = problem;
  }
}
