/** The only I/O: one request, sent again while that is safe. */

import { isObject, type ProblemType } from "./calls.js";
import { ApiError, Unreachable } from "./errors.js";
import { exactJson, parseOrNothing } from "./json.js";

export interface ClientOptions {
  /** ASKFIRST_URL by default. */
  url?: string;
  /** ASKFIRST_KEY by default. */
  key?: string;
  /** An agent's key implies it. */
  agent?: string;
  /** Bounds one request. 60 by default. */
  timeoutSeconds?: number;
  /** How long a request is tried again, if that is safe. 10 by default. */
  retrySeconds?: number;
  fetch?: typeof fetch;
}

interface Request {
  body?: unknown;
  query?: Record<string, string | null | undefined>;
  idempotencyKey?: string;
  /** It may have been carried out although no answer came, so it is not sent again. */
  once?: boolean;
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

interface Answer {
  response: Response;
  body: unknown;
}

/** A longer timer would fire at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

export class Http {
  readonly timeoutSeconds: number;
  readonly #retrySeconds: number;
  readonly #url: string;
  readonly #key: string;
  readonly #fetch?: typeof fetch;

  constructor(options: ClientOptions) {
    const env = typeof process === "undefined" ? {} : process.env;
    this.#url = (options.url || env.ASKFIRST_URL || "").trim().replace(/\/+$/, "");
    this.#key = (options.key || env.ASKFIRST_KEY || "").trim();
    if (!/^https?:\/\//i.test(this.#url) || !URL.canParse(this.#url)) {
      throw new TypeError("give the gate's http:// or https:// address, as `url` or in ASKFIRST_URL");
    }
    // The error of `fetch` for a bad header would quote the key.
    if (!fitsHeader(this.#key)) {
      throw new TypeError("give a key from `askfirst keys create`, as `key` or in ASKFIRST_KEY");
    }
    this.timeoutSeconds = options.timeoutSeconds ?? 60;
    this.#retrySeconds = options.retrySeconds ?? 10;
    this.#fetch = options.fetch;
  }

  async send<T>(method: string, path: string, fits: (body: unknown) => body is T, request: Request = {}): Promise<T> {
    const headers = new Headers({ Authorization: `Bearer ${this.#key}`, "Content-Type": "application/json" });
    if (request.idempotencyKey !== undefined) {
      if (!fitsHeader(request.idempotencyKey)) throw new TypeError("an idempotency key must be printable ASCII");
      headers.set("Idempotency-Key", request.idempotencyKey);
    }
    const url = new URL(this.#url + path);
    for (const [name, value] of Object.entries(request.query ?? {})) {
      if (typeof value === "string") url.searchParams.set(name, value);
    }
    const init: RequestInit = { method, headers, body: exactJson(request.body), redirect: "manual" };
    const answer = await this.#reach(url, init, request);
    if (!answer.response.ok) throw refusal(answer);
    if (!fits(answer.body)) throw new ApiError(answer.response.status, "this is not an askfirst answer");
    return answer.body;
  }

  async #reach(url: URL, init: RequestInit, request: Request): Promise<Answer> {
    let deadline: number | undefined;
    for (let backoff = 0.05; ; backoff = Math.min(backoff * 2, 1)) {
      const answer = await this.#sendOnce(url, init, request);
      deadline ??= now() + this.#retrySeconds;
      let pause = backoff;
      if (typeof answer === "string" || [502, 503, 504].includes(answer.response.status)) {
        const fault = typeof answer === "string" ? answer : refusal(answer).detail;
        if (request.once || now() + pause > deadline) {
          throw new Unreachable(`the gate at ${this.#url} is not available: ${fault}`);
        }
      } else {
        // A request that was refused for its rate was not carried out, so any may be sent again.
        const asked = answer.response.status === 429 ? retryAfter(answer.response) : undefined;
        pause = Math.max(pause, asked ?? 0);
        if (asked === undefined || now() + pause > deadline) return answer;
      }
      await sleep(pause, request.signal);
    }
  }

  /** Gives the answer, or why there is none. */
  async #sendOnce(url: URL, init: RequestInit, request: Request): Promise<Answer | string> {
    const timeout = AbortSignal.timeout(milliseconds(request.timeoutSeconds ?? this.timeoutSeconds));
    const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
    try {
      const response = await (this.#fetch ?? fetch)(url, { ...init, signal });
      return { response, body: parseOrNothing(await response.text()) };
    } catch (error) {
      request.signal?.throwIfAborted();
      return String(timeout.aborted ? timeout.reason : ((error as Error).cause ?? error));
    }
  }
}

/** Seconds, on a clock that is never set back. */
export function now(): number {
  return performance.now() / 1000;
}

export function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, milliseconds(seconds));
    signal?.addEventListener("abort", abort, { once: true });
  });
}

function milliseconds(seconds: number): number {
  return Math.min(Math.ceil(seconds * 1000), LONGEST_TIMER);
}

function fitsHeader(text: string): boolean {
  return /^[ -~]+$/.test(text);
}

function retryAfter(response: Response): number | undefined {
  const seconds = response.headers.get("Retry-After") ?? "";
  return /^\d+$/.test(seconds) ? Number(seconds) : undefined;
}

function refusal({ response, body }: Answer): ApiError {
  const problem = isObject(body) ? body : {};
  const detail = typeof problem.detail === "string" ? problem.detail : response.statusText;
  return new ApiError(response.status, detail, problem.type as ProblemType | undefined, retryAfter(response));
}
