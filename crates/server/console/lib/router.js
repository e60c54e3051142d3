// Shows the page that the address names.

import { fill, h } from "./dom.js";
import { may } from "./me.js";
import { empty, failure, heading } from "./widgets.js";

/** A module's default export takes `{parts, query, signal}`; the signal fires when the page is left. */
export const PAGES = [
  { name: "inbox", title: "Inbox", href: "/", roots: ["", "calls"], access: "member" },
  { name: "chat", title: "Chat", href: "/chat", roots: ["chat"], access: "member" },
  { name: "policy", title: "Policy", href: "/policy", roots: ["policy"], access: "viewer" },
  { name: "activity", title: "Activity", href: "/activity", roots: ["activity"], access: "viewer" },
  { name: "grants", title: "Grants", href: "/grants", roots: ["grants"], access: "member" },
  { name: "machines", title: "Machines", href: "/machines", roots: ["machines"], access: "member", listed: "viewer" },
  { name: "people", title: "People", href: "/people", roots: ["people"], access: "admin" },
  { name: "slack", title: "Slack", href: "/slack", roots: ["slack"], access: "member", unlisted: true },
];

let leaving = new AbortController();

async function content(page, parts, signal) {
  if (!page)
    return [heading("Not found"), empty("inbox", "There is no such page", h("a", { href: "/" }, "Go to the inbox"))];
  if (!may(page.access)) {
    return [
      heading(page.title),
      empty("policy", "Your access does not include this page", `It needs ${page.access} access.`),
    ];
  }
  try {
    const module = await import(`../pages/${page.name}.js`);
    return await module.default({
      parts: parts.map(decodeURIComponent),
      query: new URLSearchParams(location.search),
      signal,
    });
  } catch (error) {
    return [heading(page.title), failure(error)];
  }
}

export async function render({ focus = true } = {}) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [root, ...parts] = location.pathname.slice(1).split("/");
  const page = PAGES.find((it) => it.roots.includes(root));
  const shown = await content(page, parts, signal);
  if (signal.aborted) return;
  for (const open of document.querySelectorAll("dialog")) open.close();
  const main = fill(/** @type {HTMLElement} */ (document.querySelector("main")), shown);
  main.dataset.page = page?.name ?? "";
  dispatchEvent(new CustomEvent("page", { detail: page }));
  if (focus) {
    scrollTo(0, 0);
    main.querySelector("h1")?.focus();
  }
}

export function go(href) {
  history.pushState(null, "", href);
  return render();
}

export const isPlainClick = (event) =>
  !(event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);

export function start() {
  addEventListener("popstate", () => render());
  addEventListener("click", (event) => {
    const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
    if (!href?.startsWith("/") || event.defaultPrevented || !isPlainClick(event)) return;
    event.preventDefault();
    go(href);
  });
  return render({ focus: false });
}
