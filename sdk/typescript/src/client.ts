/** The routes under /v1/calls. */

import { type Arguments, type Call, type Claim, isCall, isClaim, isPage, type Schemas, type Status } from "./calls.js";
import { type GuardOptions, guarded } from "./functions.js";
import { type ClientOptions, Http, now, sleep } from "./http.js";
import { hasHugeNumber } from "./json.js";

/** Seconds of one waiting request: less than what proxies commonly allow an idle one. */
const LONGEST_POLL = 25;

export interface SubmitOptions {
  /** The same key gives the same call again. */
  idempotencyKey?: string;
  /** Your id for the thread that the call belongs to, of 1 to 256 bytes. */
  conversation?: string;
  /** Any JSON for the approver to read. */
  context?: unknown;
  /** Any JSON, which comes back with the claim. */
  snapshot?: unknown;
  /** Ids of what is being worked on, which a preview may use. */
  job?: Arguments;
  /** Nobody can answer, so what would ask is denied. */
  noApprover?: boolean;
  /** The turn has read a tool's result, a file or an image. True unless given. */
  tainted?: boolean;
  /** From a button, with no model. */
  direct?: boolean;
  signal?: AbortSignal;
}

export interface WaitOptions {
  /** `Infinity` will do. */
  waitSeconds?: number;
  signal?: AbortSignal;
}

/** A client of `askfirst serve`. It needs no closing. */
export class Client {
  readonly #http: Http;
  readonly #agent?: string;

  constructor(options: ClientOptions = {}) {
    this.#http = new Http(options);
    this.#agent = options.agent;
  }

  /**
   * Wraps a function so that it runs only under the gate's claim. `name` is the tool's name in the policy.
   *
   * The first parameter is the tool's arguments. The gate does not see any others, and an approver cannot edit them.
   */
  guard<Args extends object, Rest extends unknown[], Result>(
    name: string,
    run: (args: Args, ...rest: Rest) => Result,
    options: NoInfer<GuardOptions<Args, Rest>> = {},
  ): (args: Args, ...rest: Rest) => Promise<Awaited<Result>> {
    return guarded(this, name, run, options);
  }

  /** Makes a call. The gate runs its own tools; a function tool that may run comes back `approved`, to be claimed. */
  submit(tool: string, args: Arguments = {}, options: SubmitOptions = {}): Promise<Call> {
    const { conversation, context, snapshot, job, tainted, direct, signal } = options;
    const given = { conversation, context, snapshot, job, tainted, direct, no_approver: options.noApprover };
    const body: Schemas["NewCall"] = { tool, arguments: args, agent: this.#agent, ...given };
    // With a key, sending again after a lost answer cannot make a second call.
    const idempotencyKey = options.idempotencyKey ?? crypto.randomUUID();
    return this.#http.send("POST", "/v1/calls", isCall, { body, idempotencyKey, signal });
  }

  /** Fetches a call, waiting up to `waitSeconds` while it is pending or the gate runs it. */
  async get(id: string, { waitSeconds = 0, signal }: WaitOptions = {}): Promise<Call> {
    const deadline = now() + waitSeconds;
    while (true) {
      const poll = Math.max(0, Math.min(deadline - now(), LONGEST_POLL));
      const request = { query: { wait: poll.toFixed(3) }, timeoutSeconds: this.#http.timeoutSeconds + poll, signal };
      const call = await this.#http.send("GET", pathOf(id), isCall, request);
      const isWithGate = ["approved", "running"].includes(call.status) && call.runs === "at_once";
      if (!(call.status === "pending" || isWithGate) || now() >= deadline) return call;
      // A gate that is stopping answers at once.
      await sleep(0.05, signal);
    }
  }

  /** All the calls that this key may see, oldest first. */
  async calls({ status, tool }: { status?: Status; tool?: string } = {}): Promise<Call[]> {
    const found: Call[] = [];
    let cursor: string | null | undefined;
    do {
      const page: Schemas["Calls"] = await this.#http.send("GET", "/v1/calls", isPage, {
        query: { status, tool, cursor },
      });
      found.push(...page.data);
      cursor = page.next;
    } while (cursor);
    return found;
  }

  /** Approves the revision that `call` shows, with other `arguments` if given. An agent's key may not. */
  async approve(call: Call, options: { arguments?: Arguments } = {}): Promise<Call> {
    if (hasHugeNumber(call.arguments) && hasHugeNumber(options.arguments)) {
      throw new RangeError("JavaScript may have rounded a number of this call, so the edit would change it");
    }
    const body: Schemas["Ballot"] = { decision: "approve", revision: call.revision, arguments: options.arguments };
    return this.#http.send("POST", pathOf(call.id, "/decision"), isCall, { body, once: true });
  }

  /** Rejects a pending call. The agent is told the reason. */
  reject(call: Call, reason?: string): Promise<Call> {
    const body: Schemas["Ballot"] = { decision: "reject", revision: call.revision, reason };
    return this.#http.send("POST", pathOf(call.id, "/decision"), isCall, { body, once: true });
  }

  /** Gives up a call that has not started to run. */
  withdraw(id: string): Promise<Call> {
    return this.#http.send("POST", pathOf(id, "/withdraw"), isCall, { once: true });
  }

  /** Takes an approved call of a function tool. One claim wins; any other gets an `ApiError` with status 409. */
  claim(id: string): Promise<Claim> {
    return this.#http.send("POST", pathOf(id, "/claim"), isClaim);
  }

  /** Renews a claim's lease. A call whose lease lapses becomes `unknown`. */
  renew(claim: Claim): Promise<Call> {
    const body: Schemas["Renewal"] = { lease: claim.lease };
    const timeoutSeconds = Math.min(this.#http.timeoutSeconds, claim.lease_seconds);
    return this.#http.send("POST", pathOf(claim.id, "/lease"), isCall, { body, once: true, timeoutSeconds });
  }

  /** Records how a claimed call ended, even one that has become `unknown`. */
  report(claim: Claim, result?: unknown, { isError = false } = {}): Promise<Call> {
    const body: Schemas["Report"] = { lease: claim.lease, result, is_error: isError };
    return this.#http.send("POST", pathOf(claim.id, "/result"), isCall, { body });
  }
}

function pathOf(id: string, action = ""): string {
  return `/v1/calls/${encodeURIComponent(id)}${action}`;
}
