/** Claim, run, report: the one path by which `guard` and every adapter run a function. */

import { type Call, type Claim, isClaim, isEdited } from "./calls.js";
import type { Client, WaitOptions } from "./client.js";
import { ApiError, errorOf, Unreachable } from "./errors.js";
import { now, sleep } from "./http.js";
import { hasHugeNumber, sha256, sortedJson } from "./json.js";

/** The call as it stands and, if the function ran here and now, what that gave. */
export type Ended<T> = { ran: true; call: Call; value: T } | { ran: false; call: Call };

interface Outcome {
  result: unknown;
  isError: boolean;
}

interface Options<T> extends WaitOptions {
  /** What to report of the function's value. */
  outcome?: (value: T) => Outcome;
}

/** An idempotency key. Calls wait across upgrades, so the parts that each caller gives must never change. */
export function keyOf(...parts: unknown[]): Promise<string> {
  return sha256(sortedJson(parts));
}

/** Runs the function if this wins the claim of `submitted`. `waitSeconds` is how long a person may take. */
export async function runOnce<T>(
  gate: Client,
  submitted: Call,
  run: (claimed: Call) => T,
  options: Options<Awaited<T>> = {},
): Promise<Ended<Awaited<T>>> {
  const claim = await claimOf(gate, submitted, options);
  if (!isClaim(claim)) return { ran: false, call: claim };
  const renewing = setInterval(() => renew(gate, claim), (claim.lease_seconds * 1000) / 5);
  try {
    if (isEdited(claim) && hasHugeNumber(claim.arguments)) {
      throw new RangeError(`${claim.tool} did not run: JavaScript cannot hold a number of the approver's edit exactly`);
    }
    const value = await run(claim);
    await report(gate, claim, options.outcome?.(value) ?? { result: value, isError: false });
    return { ran: true, call: claim, value };
  } catch (error) {
    await report(gate, claim, { result: String(error), isError: true });
    throw error;
  } finally {
    clearInterval(renewing);
  }
}

/** The function's value, or the stored result of its earlier run. Throws if there is neither. */
export function resultOf<T>(ended: Ended<T>): T {
  if (ended.ran) return ended.value;
  if (ended.call.status === "succeeded") return ended.call.result as T;
  throw errorOf(ended.call);
}

/** Goes before the result of an edited call, or the model would believe that its own arguments ran. */
export function editNotice(call: Call): string {
  return `An approver edited this call. It ran with: ${JSON.stringify(call.arguments)}`;
}

async function claimOf(gate: Client, call: Call, { waitSeconds = 0, signal }: WaitOptions): Promise<Claim | Call> {
  const deadline = now() + waitSeconds;
  while (true) {
    signal?.throwIfAborted();
    if (call.status === "pending" && now() < deadline) {
      call = await gate.get(call.id, { waitSeconds: deadline - now(), signal });
    } else if (call.status === "approved" && call.runs !== "at_once") {
      try {
        return await gate.claim(call.id);
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        // Another claim won, or the gate looked again and denied or reopened the call.
        const refused = call;
        call = await gate.get(call.id, { signal });
        if (call.status === refused.status && call.revision === refused.revision) throw error;
      }
    } else if (call.status === "approved" || call.status === "running") {
      // It is run elsewhere. That ends with an outcome or, once a dead runner's lease lapses, as `unknown`.
      await sleep(0.25, signal);
      call = await gate.get(call.id, { waitSeconds: call.status === "running" ? 25 : 0, signal });
    } else {
      return call;
    }
  }
}

function renew(gate: Client, claim: Claim): void {
  gate.renew(claim).catch((error) => {
    // A renewal may cross the report, which ends the lease.
    if (error instanceof ApiError && error.status === 409) return;
    console.warn(`askfirst: the lease of call ${claim.id} was not renewed: ${error}`);
  });
}

/** Never throws: the function has run, and an error here would invite its caller to try again. */
async function report(gate: Client, claim: Claim, { result, isError }: Outcome): Promise<void> {
  try {
    try {
      await gate.report(claim, result, { isError });
    } catch (error) {
      const isUnfit = error instanceof ApiError ? error.status !== 429 : !(error instanceof Unreachable);
      if (!isUnfit) throw error;
      await gate.report(claim, `The result could not be stored: ${error}`, { isError });
    }
  } catch (error) {
    console.warn(`askfirst: call ${claim.id} ran, but will show as unknown, since the gate was not told: ${error}`);
  }
}
