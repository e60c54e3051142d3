// Untrusted text of any length, and differences between two texts.

import { h } from "./dom.js";
import { capital, count } from "./format.js";

const CHUNK = 16_000;
const LONG = { characters: 2000, lines: 24 };

function chunks(text) {
  const pieces = [];
  for (let start = 0; start < text.length; ) {
    let piece = text.slice(start, start + CHUNK);
    if (start + CHUNK < text.length) {
      // End at a line where there is one, and never inside a character.
      piece = piece.slice(0, piece.lastIndexOf("\n") + 1 || CHUNK).replace(/[\ud800-\udbff]$/, "");
    }
    pieces.push(piece);
    start += piece.length;
  }
  return pieces;
}

/** All of `text`. A long one scrolls and says so, and the browser lays out only the pieces in view. */
export function block(text) {
  const lines = text.split("\n").length;
  if (text.length <= LONG.characters && lines <= LONG.lines) return h("pre.code", text);
  const size = `Long: ${count(text.length, "character")} in ${count(lines, "line")}. Scroll to read all of it.`;
  const pieces = text.length > CHUNK ? chunks(text).map((piece) => h("span.chunk", piece)) : text;
  return h("", h("pre.code.long", { tabindex: 0 }, pieces), h("small.size", size));
}

/** A part of the policy, which needs no warning about its length. */
export const listing = (text) => h("pre.code.listing", { tabindex: 0 }, text);

/** Lines after `-` and `+`, as the server writes them. */
export function difference(text) {
  if (text.length > 4 * CHUNK) return block(text);
  const line = (it) => h({ "-": "del", "+": "ins" }[it[0]] ?? "span", it || " ");
  return h("pre.code.diff", text.split("\n").map(line));
}

/** The lines between what two texts share at their start and at their end, in that same form. */
export function compare(before, after) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const middle = (lines, sign) => lines.slice(head, lines.length - tail).map((line) => `${sign} ${line}`);
  return [...middle(old, "-"), ...middle(now, "+")].join("\n");
}

/** A header's value, which the server has escaped to fit into ASCII. @param {string} text */
export const fromHeader = (text) =>
  text.replace(
    /\\u\{([0-9a-f]+)\}|\\(["'\\])/g,
    (_, code, sign) => sign ?? String.fromCodePoint(Number.parseInt(code, 16)),
  );

/** One of the gate's sentences, whose names stand between backticks. */
export const phrase = (text) =>
  text.split(/(?<=^|\s)`([\w .:/*-]+)`/).map((piece, at) => (at % 2 ? h("code.name", piece) : piece));

/** The lines of a decision, each with its place in the policy. */
export const reasons = (because) =>
  h(
    "ul.reasons",
    because.map((it) =>
      h("li", phrase(capital(it.text)), " ", h("span.place", it.at.replace(/^(version \d+):1$/, "$1"))),
    ),
  );
