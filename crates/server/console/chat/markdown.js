// A reply's Markdown, from the tree that the server has made of it. Only these elements can come of it.

import { h, prose } from "../lib/dom.js";

/** @typedef {string | {kind: string, children: Tree[], href?: string, start?: number}} Tree */

/** @type {Record<string, string>} */
const TAGS = {
  paragraph: "p",
  heading: "h3",
  quote: "blockquote",
  code_block: "pre.code",
  code: "code.name",
  list: "ul",
  numbered_list: "ol",
  item: "li",
  table: "table",
  head_row: "tr",
  row: "tr",
  rule: "hr",
  emphasis: "em",
  strong: "strong",
  struck: "s",
};

/** A model chooses both a link's words and where it leads, so the second is always on show. @param {string} href @param {Node[]} words */
function link(href, words) {
  const anchor = h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, words);
  const { host, pathname } = new URL(href);
  if (!anchor.textContent) anchor.append(href);
  const isPlain = [href, href.replace(/\/$/, "")].includes(anchor.textContent);
  return h("span", anchor, !isPlain && h("span.place", ` (${host || pathname})`));
}

/** @param {Tree} node @param {string} [parent] @returns {Node} */
function build(node, parent) {
  if (typeof node === "string") return prose(node);
  const children = node.children.map((child) => build(child, node.kind));
  if (node.href) return link(node.href, children);
  if (node.kind === "cell") return h(parent === "head_row" ? "th" : "td", children);
  return h(TAGS[node.kind] ?? "span", { start: node.start }, children);
}

/** @param {Tree[]} tree */
export const markdown = (tree) =>
  h(
    ".markdown",
    tree.map((node) => build(node)),
  );
