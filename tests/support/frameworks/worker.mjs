// Runs one stretch of an agent's turn. The process starts with nothing but its request and the files in `state/`.

import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { AskFirstError, Client } from "askfirst";
import { z } from "zod";

const SAVED = "state/saved";

export const request = JSON.parse(process.argv[2]);
export const schema = z.object({ order: z.string(), amount: z.number() });
export const load = () => (existsSync(SAVED) ? readFileSync(SAVED) : undefined);
export const save = (state) => writeFileSync(SAVED, state);

export const context =
  typeof request.context === "string" ? (messages) => ({ customer: request.context, messages }) : request.context;

export const gate = new Client({
  retrySeconds: 0,
  async fetch(url, init) {
    const response = await fetch(url, init);
    if (url.pathname.endsWith(`/${request.die_after}`)) process.kill(process.pid, "SIGKILL");
    return response;
  },
});

export async function refund({ order, amount }) {
  appendFileSync("runs.jsonl", `${JSON.stringify({ order, amount })}\n`);
  if (order === "broken") throw new Error("the till is jammed");
  return `refunded ${amount}`;
}

/** The calls of the model's next response, once it has been told so many results. */
export function nextCalls(results) {
  return request.script.find((_, step) => request.script.slice(0, step).flat().length === results) ?? [];
}

/** `run` answers with the ids of the gate's calls that are `waiting`, or with what the model was `told`. */
export async function serve(run) {
  const answer = await run().catch((error) => {
    console.error(error);
    const causes = [error, error.cause, error.error];
    return { error: (causes.findLast((it) => it instanceof AskFirstError) ?? error).name };
  });
  console.log(JSON.stringify(answer));
}
