// A preview or a context laid out as fields, lists and tables, for people who do not read JSON.

import { h } from "../lib/dom.js";
import { isNested, parse } from "../lib/json.js";
import { block } from "../lib/text.js";

const MOST = { characters: 8000, columns: 6, depth: 4 };
const FIGURE = /([-+$€£¥]?\d(?:[.,:-]?\d){0,29}%?)/;
const hasMembers = (value) => isNested(value) && Object.keys(value).length > 0;

/** The keys of a list whose items are all flat records with the same ones. */
function columnsOf(items) {
  const isFlat = (item) => hasMembers(item) && !Array.isArray(item) && !Object.values(item).some(hasMembers);
  if (!items.every(isFlat) || new Set(items.map((item) => JSON.stringify(Object.keys(item)))).size > 1) return null;
  const columns = Object.keys(items[0]);
  return columns.length <= MOST.columns ? columns : null;
}

/** A narrow cell breaks its text anywhere, except in these. */
const withWholeFigures = (text) => text.split(FIGURE).map((piece, at) => (at % 2 ? h("span.unbroken", piece) : piece));

function laidOut(value, depth) {
  if (typeof value === "string" && value.trim()) return h("span.lines", withWholeFigures(value));
  if (!hasMembers(value) || depth > MOST.depth) return h("code", withWholeFigures(JSON.stringify(value)));
  const inner = (member) => laidOut(member, depth + 1);
  if (!Array.isArray(value))
    return h(
      "dl",
      Object.entries(value).map(([name, member]) => [h("dt", name), h("dd", inner(member))]),
    );
  const columns = columnsOf(value);
  if (!columns)
    return h(
      "ul",
      value.map((item) => h("li", inner(item))),
    );
  const row = (item) =>
    h(
      "tr",
      columns.map((name) => h("td", { "data-label": name }, inner(item[name]))),
    );
  return h(
    "table",
    h(
      "thead",
      h(
        "tr",
        columns.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", value.map(row)),
  );
}

/** `text` stays as it is unless it is short JSON of which parsing loses nothing, such as a repeated key. */
export function fields(text) {
  try {
    const value = text.length <= MOST.characters && parse(text);
    return hasMembers(value) && JSON.stringify(value, null, 2) === text
      ? h(".laid-out", laidOut(value, 1))
      : block(text);
  } catch {
    return block(text);
  }
}
