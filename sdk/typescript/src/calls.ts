/** What the gate answers with. */

import type { components } from "./openapi.js";

export type Schemas = components["schemas"];
export type Arguments = Record<string, unknown>;

/** A tool call, and what has become of it. A later gate may send words that these types lack. */
export type Call = Schemas["Call"];
/** The one right to run a call. Run its `arguments`, renew within `lease_seconds`, and report. */
export type Claim = Schemas["Claim"];
export type Status = Call["status"];
export type Decision = Call["decision"];
export type ProblemType = Schemas["Problem"]["type"];

export function isObject(value: unknown): value is Arguments {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isCall(body: unknown): body is Call {
  return isObject(body) && typeof body.id === "string" && typeof body.status === "string" && isObject(body.arguments);
}

export function isClaim(body: unknown): body is Claim {
  const claim = body as Claim;
  return isCall(body) && claim.status === "running" && Boolean(claim.lease) && claim.lease_seconds > 0;
}

export function isPage(body: unknown): body is Schemas["Calls"] {
  return isObject(body) && Array.isArray(body.data) && body.data.every(isCall);
}

export function isEdited(call: Call): boolean {
  return isObject(call.original_arguments);
}

export function isRefused(call: Call): boolean {
  return ["denied", "rejected", "expired", "withdrawn"].includes(call.status);
}
