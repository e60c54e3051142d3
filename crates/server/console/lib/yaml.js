// A value as a policy file would hold it. Whatever is not a plain word is written as JSON, which YAML reads alike.

import { isNested, pretty } from "./json.js";

const KEYWORD = /^(true|false|null|yes|no|on|off|y|n)$/i;
const members = (value) => Object.entries(value).filter(([, member]) => member !== undefined);

function scalar(value) {
  if (typeof value !== "string") return pretty(value);
  if (/^[a-z_][\w./*-]*( [\w./*-]+)*$/i.test(value) && !KEYWORD.test(value)) return value;
  return value.includes('"') && /^[ -&(-~]*$/.test(value) ? `'${value}'` : pretty(value);
}

/** The value on one line, if it has no nested members and is short. */
function inline(value) {
  if (!isNested(value)) return scalar(value);
  const all = members(value);
  if (all.some(([, member]) => isNested(member))) return null;
  const line = Array.isArray(value)
    ? `[${value.map(scalar).join(", ")}]`
    : `{${all.map(([key, member]) => `${scalar(key)}: ${scalar(member)}`).join(", ")}}`;
  return line.length <= 60 ? line : null;
}

function lines(value) {
  return members(value).flatMap(([key, member]) => {
    const line = inline(member);
    if (Array.isArray(value)) return (line ? [line] : lines(member)).map((it, at) => `${at ? " " : "-"} ${it}`);
    return line ? [`${scalar(key)}: ${line}`] : [`${scalar(key)}:`, ...lines(member).map((it) => `  ${it}`)];
  });
}

export const yaml = (document) => lines(document).join("\n") || "{}";
