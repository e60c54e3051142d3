// JSON that keeps each number as it was written. A double would turn one record's id into another's.

import { visible } from "./dom.js";

export const keepsNumbers = "rawJSON" in JSON;
export const OLD_BROWSER = "This browser would round large numbers in what it saves. Please use a newer one.";

function keep(_, value, context) {
  const differs = typeof value === "number" && keepsNumbers && context.source !== String(value);
  return differs ? JSON.rawJSON(context.source) : value;
}

export const parse = (text) => JSON.parse(text, keep);
export const clone = (value) => parse(JSON.stringify(value));
/** Whether it is an object or a list, and not a number that keeps its digits. */
export const isNested = (value) => value !== null && typeof value === "object" && !JSON.isRawJSON?.(value);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const unit = (half) => `\\u${half.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Indented, with unseen characters as JSON's own escapes, so that it can be edited and parsed again. */
export const pretty = (value) => visible(JSON.stringify(value, null, 2), (it) => it.split("").map(unit).join(""));

export function parseNamed(text, name) {
  try {
    return parse(text);
  } catch (error) {
    throw new Error(`${name}: ${error.message}`);
  }
}

export function parseObject(text, name) {
  const value = parseNamed(text, name);
  if (!text.trimStart().startsWith("{")) throw new Error(`${name}: expected an object, such as {"id": 7}`);
  return value;
}
