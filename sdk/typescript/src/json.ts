/** JSON that says all that its value does. */

import { isObject } from "./calls.js";

/** Throws where `JSON.stringify` would quietly write something else, which an approver would then be shown. */
export function exactJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, name, member) {
    const isLost =
      (this[name] instanceof Date && member === null) ||
      ["function", "symbol"].includes(typeof member) ||
      (typeof member === "number" && !Number.isFinite(member)) ||
      (isObject(member) && Object.prototype.toString.call(member) !== "[object Object]");
    if (isLost) throw new TypeError(`\`${name}\` has no JSON form`);
    return member;
  });
}

/** The same text for equal values, whatever the order of their keys. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, member) =>
    isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member,
  );
}

/** Whether parsing may have rounded a number. */
export function hasHugeNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(hasHugeNumber);
}

export function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
