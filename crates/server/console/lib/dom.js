// Every node of the console is made here. Strings become text nodes, never markup.

import { hold, isHeld } from "./guard.js";

const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
// Emoji and several scripts are spelled with these, and they move nothing.
const JOINERS = "\u200c\u200d\ufe0f";
const escaped = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

/** `text` with control, invisible and direction-changing characters as escapes. */
export const visible = (text, replacement = escaped) => text.replace(UNSEEN, replacement);

/** A text node for conversation, where nothing is being approved. */
export const prose = (text) =>
  new Text(visible(text.replace(/\r\n?/g, "\n"), (it) => (JOINERS.includes(it) ? it : escaped(it))));

function nodes(children) {
  const given = children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
  return given.map((child) => (child instanceof Node ? child : visible(String(child))));
}

function build(element, classes, rest) {
  const hasProperties = rest[0]?.constructor === Object;
  element.classList.add(...classes);
  element.append(...nodes(hasProperties ? rest.slice(1) : rest));
  for (const [name, value] of Object.entries(hasProperties ? rest[0] : {})) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value" || name === "checked") element[name] = value;
    else if (name === "class") element.classList.add(value);
    else element.setAttribute(name, visible(String(value)));
  }
  return element;
}

/**
 * `h("p.muted", {title}, ...children)`; the properties are optional.
 * @template {string} Selector
 * @param {Selector} selector
 * @returns {import("./types.js").ElementOf<Selector>}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement | null} */
export const find = (selector, within = document) => within.querySelector(selector);

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/**
 * Replaces the children. Focus returns to the element that has the same `data-key`.
 * @template {Element} E
 * @param {E} element
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = element.contains(focused) && focused?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const heir = key && find(`[data-key="${CSS.escape(key)}"]`, element);
  if (focused && heir) {
    heir.focus({ preventScroll: true });
    if (isHeld(focused)) hold(heir);
  }
  return element;
}
