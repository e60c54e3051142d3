// Numbers, times and the policy's words, as pages show them.

import { h } from "./dom.js";

const NUMBERS = new Intl.NumberFormat("en");
const MOMENTS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });
/** @type {[number, string][]} */
const UNITS = [
  [86_400_000, "d"],
  [3_600_000, "h"],
  [60_000, "min"],
  [1000, "s"],
];

export const number = (value) => NUMBERS.format(value);
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const moment = (at) => MOMENTS.format(new Date(at));
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (word) => capital(word).replaceAll("_", " ");
export const words = (text) =>
  text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);

export function span(ms) {
  const [size, unit] = UNITS.find(([size]) => ms >= size) ?? UNITS[UNITS.length - 1];
  return `${Math.round(ms / size)} ${unit}`;
}

function distance(at) {
  const ahead = Date.parse(at) - Date.now();
  if (Math.abs(ahead) < 10_000) return ahead > 2000 ? "in seconds" : "just now";
  return ahead > 0 ? `in ${span(ahead)}` : `${span(-ahead)} ago`;
}

/** Such as "5 min ago" or "in 2 h"; it keeps itself up to date. */
export const relative = (at) => h("time.relative", { datetime: at, title: moment(at) }, distance(at));

setInterval(() => {
  for (const time of document.querySelectorAll("time.relative"))
    time.textContent = distance(time.getAttribute("datetime"));
}, 5000);

const CATEGORIES = {
  read_only: ["Reads only", "good"],
  undeclared: ["Writes or undeclared", "plain"],
  open_world: ["Reaches outside", "warn"],
  destructive: ["Destructive", "bad"],
  unknown: ["Cannot be judged", "bad"],
};
const TONES = {
  good: ["allow", "approved", "succeeded", "released", "added"],
  warn: ["ask", "pending", "changed", "edited", "reopened"],
  bad: ["deny", "denied", "rejected", "failed", "unknown", "refused", "vote_refused", "removed"],
};

export const badge = (text, tone = "plain") => h("span.badge", { class: tone }, text);
export const categoryBadge = (category) => category && badge(...(CATEGORIES[category] ?? [category]));

/** For a decision, a status or an event. */
export const wordBadge = (word) =>
  badge(
    sentence(word),
    Object.keys(TONES).find((tone) => TONES[tone].includes(word)),
  );

/** `person:NAME`, `rule:NAME`, `grant:ID` or `file:NAME`, in words. */
export const decider = (name) =>
  name
    .replace(/^person:/, "")
    .replace(/^grant:.*/, "a grant")
    .replace(/^(rule|file):/, "$1 ");

export const caller = (it) => (it.agent ? `${it.agent} for ${it.person}` : it.person);

/** One entry of `approvers`, in words. */
export const approvers = ({ roles = [], count: wanted = 1, not_requester }) =>
  count(wanted, "person", "people") +
  (roles.length ? ` with the role ${[roles].flat().join(" or ")}` : "") +
  (not_requester ? ", other than the requester" : "");
