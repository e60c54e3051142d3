/** What this package throws. The message of an error about a call is fit for a model: it never says how to approve. */

import { type Call, isRefused, type ProblemType } from "./calls.js";
import { textOf } from "./json.js";

/** The base of this package's errors. */
export class AskFirstError extends Error {}

/** The gate gave no answer, or said that it cannot work now. */
export class Unreachable extends AskFirstError {
  override name = "Unreachable";
}

/** The gate refused a request, or its answer made no sense. */
export class ApiError extends AskFirstError {
  override name = "ApiError";

  constructor(
    readonly status: number,
    readonly detail: string,
    readonly type?: ProblemType,
    /** How long the gate asked this client to wait. */
    readonly retryAfterSeconds?: number,
  ) {
    super(`the gate answered ${status}: ${detail}`);
  }
}

/** The call waits for a person. Calling again with the same key picks it up. */
export class Pending extends AskFirstError {
  override name = "Pending";

  constructor(readonly call: Call) {
    super(`${call.tool} has not run: a person must decide (call ${call.id}).`);
  }
}

/** The call was denied, rejected or withdrawn, or has expired. It did not run, and never will. */
export class Refused extends AskFirstError {
  override name = "Refused";

  constructor(readonly call: Call) {
    const ending = call.status === "expired" ? "has expired" : `was ${call.status}`;
    super(`${call.tool} did not run: the call ${ending}.${call.reason ? ` Reason: ${call.reason}` : ""}`);
  }
}

/** An earlier run of this call failed, or nobody knows how it ended. It is not run again. */
export class Failed extends AskFirstError {
  override name = "Failed";

  constructor(readonly call: Call) {
    super(
      call.status === "failed"
        ? `${call.tool} ran and failed, and was not run again: ${textOf(call.result ?? call.error ?? call.reason)}`
        : `${call.tool} may or may not have run, and was not run again: its status is ${call.status}.`,
    );
  }
}

/** Why a call that has not succeeded has no result. */
export function errorOf(call: Call): Pending | Refused | Failed {
  if (call.status === "pending") return new Pending(call);
  return isRefused(call) ? new Refused(call) : new Failed(call);
}
