// The parts from which pages are put together.

import { fill, find, h } from "./dom.js";
import { holdDuring } from "./guard.js";
import { icon } from "./icons.js";
import { phrase } from "./text.js";

const MOST_TOASTS = 4;

/** It replaces the one before, but bad news of one `subject` is not hidden by news of another. */
export function toast(text, tone = "plain", subject = "") {
  const note = h(".toast", { class: tone, "data-subject": subject }, typeof text === "string" ? phrase(text) : text);
  const place = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const kept = [...place.querySelectorAll(".bad, .warn")].filter((it) => it.getAttribute("data-subject") !== subject);
  // Shown afresh, it comes above any dialog.
  place.hidePopover?.();
  place.showPopover?.();
  place.replaceChildren(...[...kept, note].slice(-MOST_TOASTS));
  setTimeout(() => note.remove(), tone === "plain" ? 5000 : 12_000);
}

/** It takes no click while `act` runs, and what that throws shows as a toast. `kind` is such as "primary.small". */
export function button(label, act, kind = "plain", more = {}) {
  const onclick = (event) => holdDuring(event.currentTarget, () => act(event));
  return h(`button.button.${kind}`, { type: "button", onclick, ...more }, label);
}

export const notice = (tone, title, ...more) => h(".notice", { class: tone }, title && h("strong", title), ...more);
export const failure = (error) => h(".notice.bad.lines", { role: "alert" }, h("p", phrase(error.message)));

export const heading = (title, about, ...actions) =>
  h(
    "header.heading",
    h("", h("h1", { tabindex: -1, "data-key": "heading" }, title), about && h("p.muted", about)),
    h(".row", actions),
  );

export const panel = (title, about, ...content) =>
  h("section.panel", h("header", h("h2", title), about && h("p.muted", about)), content);

export const empty = (name, title, ...text) => h(".empty", icon(name), h("p.title", title), h("p.muted", text));

export const field = (label, control, hint) =>
  h("label.field", h("span.label", label), control, hint && h("small.muted", hint));

export const input = (more) => h("input", { type: "text", autocomplete: "off", spellcheck: "false", ...more });

/** `options` are values, or pairs of a value and its label. */
export function select(options, more) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h(
    "select",
    more,
    pairs.map(([value, label]) => h("option", { value }, label)),
  );
}

export const choice = (type, label, more) => h("label.choice", h("input", { type, ...more }), h("span", label));

/** On a phone each row becomes a block, in which the cells carry their column's name. */
export function table(columns, rows) {
  const head = h(
    "tr",
    columns.map((name) => h("th", { scope: "col" }, name || h("span.unseen", "Actions"))),
  );
  const row = (cells) =>
    h(
      "tr",
      cells.map((cell, at) => h("td", { "data-label": columns[at] }, h("", [cell]))),
    );
  return h("table", h("thead", head), h("tbody", rows.map(row)));
}

export function tabs(label, links) {
  const [current] = links.findLast(([href]) => location.pathname.startsWith(href));
  const tab = ([href, ...text]) => h("a", { href, "aria-current": href === current ? "page" : null }, text);
  return h("nav.tabs", { "aria-label": label }, links.map(tab));
}

/** A form that runs `submit` one at a time, and shows what it throws above its last child. */
export function form(submit, ...content) {
  const problem = h(".problem");
  const element = h("form.stack", content.slice(0, -1), problem, content.at(-1));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    fill(problem);
    try {
      await submit();
    } catch (error) {
      // Its dialog may have been closed while the request was under way.
      if (!element.isConnected) toast(error.message, "bad");
      fill(problem, failure(error));
      problem.scrollIntoView({ block: "nearest" });
    }
    element.ariaBusy = null;
  });
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) element.requestSubmit();
  });
  return element;
}

/**
 * A modal form, which closes once `submit` succeeds. Without a `verb` it only shows.
 * @param {{title: string, verb?: string | false | null, kind?: string, submit?: () => unknown, wide?: boolean}} options
 */
export function dialog({ title, verb, kind = "primary", submit = () => {}, wide }, ...content) {
  const finish = async () => {
    await submit();
    element.close();
  };
  const actions = h(
    ".row.end.actions",
    button(verb ? "Cancel" : "Close", () => element.close()),
    verb && h("button.button", { class: kind }, verb),
  );
  const onclose = () => {
    element.remove();
    // What opened it may be gone.
    if (document.activeElement === document.body) document.querySelector("h1")?.focus({ preventScroll: true });
  };
  const properties = { "aria-label": title, class: wide && "wide", onclose };
  const top = h("h2", { tabindex: -1 }, title);
  const element = h("dialog", properties, form(finish, top, content, actions));
  document.body.append(element);
  element.showModal();
  // Without a field, the first control may lie below all that must be read.
  (find("input, select, textarea", element) ?? top).focus();
  return element;
}

export async function copy(text) {
  if (!navigator.clipboard) return dialog({ title: "Copy this" }, h("pre.code", text));
  await navigator.clipboard.writeText(text);
  toast("Copied.");
}

/**
 * Buttons that walk a list by its cursors.
 * @param {(cursor: any) => any} load Shows a page and gives the next cursor, or `back()` if it has become empty.
 */
export function pager(load) {
  const element = h(".row.pager");
  let cursors = [];
  async function show(wanted = cursors) {
    cursors = wanted;
    const next = await load(wanted.at(-1));
    if (cursors !== wanted) return;
    const step = (label, to) => button(label, () => show(to), "small", { "data-key": label });
    fill(element, wanted.length > 0 && step("Previous", wanted.slice(0, -1)), next && step("Next", [...wanted, next]));
  }
  return { element, reload: () => show(), restart: () => show([]), back: () => show(cursors.slice(0, -1)) };
}
