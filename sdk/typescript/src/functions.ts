/** Turns a plain function's invocation into a tool call, and back. */

import { type Arguments, type Call, isObject } from "./calls.js";
import type { Client } from "./client.js";
import { conversationOf, requiredId } from "./conversation.js";
import { type Ended, keyOf, resultOf, runOnce } from "./once.js";

/** Each function here is given what the guarded function is. */
export interface GuardOptions<Args, Rest extends unknown[]> {
  /** Names the job. With the same key it is the same call, in any process. */
  key?: (args: Args, ...rest: Rest) => string | Promise<string>;
  /** How long a person may take. By default, until the call expires. */
  waitSeconds?: number;
  /** Your id for the thread that the call belongs to. */
  conversation?: (args: Args, ...rest: Rest) => string | Promise<string>;
  /** Any JSON for the approver to read, such as who the customer is. */
  context?: (args: Args, ...rest: Rest) => unknown;
}

/** Takes the function to run under a claim, and what the guarded function was given. */
type Attempt<Args, Rest extends unknown[], Result> = (
  run: (claimed: Call) => Result,
  args: Args & Arguments,
  ...rest: Rest
) => Promise<Ended<Awaited<Result>>>;

export function guarded<Args extends object, Rest extends unknown[], Result>(
  gate: Client,
  name: string,
  body: (args: Args, ...rest: Rest) => Result,
  { key, waitSeconds = Number.POSITIVE_INFINITY, conversation, context }: GuardOptions<Args, Rest>,
): (args: Args, ...rest: Rest) => Promise<Awaited<Result>> {
  return wrapped(body, async (run, args, ...rest) => {
    const call = await gate.submit(name, args, {
      idempotencyKey: key && (await jobKey(name, key(args, ...rest))),
      conversation:
        conversation && (await conversationOf(await requiredId(name, "conversation", conversation(args, ...rest)))),
      context: await context?.(args, ...rest),
    });
    const ended = await runOnce(gate, call, run, { waitSeconds });
    if (key || ended.call.status !== "pending") return ended;
    // Nothing could pick it up, so nobody should be asked.
    return { ran: false, call: await gate.withdraw(call.id) };
  });
}

export async function jobKey(name: string, job: unknown): Promise<string> {
  return keyOf("function", name, await requiredId(name, "key", job));
}

export function wrapped<Args extends object, Rest extends unknown[], Result>(
  body: (args: Args, ...rest: Rest) => Result,
  attempt: Attempt<Args, Rest, Result>,
): (args: Args, ...rest: Rest) => Promise<Awaited<Result>> {
  if (Object.prototype.toString.call(body).includes("Generator")) {
    throw new TypeError("a generator cannot be guarded: its body would run after its outcome was reported");
  }
  return async (args, ...rest): Promise<Awaited<Result>> => {
    if (!isObject(args)) throw new TypeError("a tool's arguments have names: pass them as one object");
    // The gate's copy is what runs: it holds any edit, and nothing here can have changed it while it waited.
    return resultOf(await attempt((claimed) => body(claimed.arguments as Args, ...rest), args, ...rest));
  };
}
