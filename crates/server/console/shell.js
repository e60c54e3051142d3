// The frame around every page: navigation, the count of waiting calls, the theme, and signing out.

import { banner } from "./banner.js";
import { coalesce, get } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { count, number, sentence } from "./lib/format.js";
import { icon } from "./lib/icons.js";
import { on } from "./lib/live.js";
import { may, me } from "./lib/me.js";
import { PAGES } from "./lib/router.js";
import { button } from "./lib/widgets.js";
import { signOut } from "./session.js";

export const brand = () => h(".brand", h("img", { src: "/console/icon.svg", alt: "" }), "askfirst");

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
}

/** Choosing the system's own theme goes back to following the system. */
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", next);
  applyTheme();
}

export function shell() {
  const counters = { inbox: h("span.counter"), policy: h("span.counter.warn") };
  const nav = h("nav", { "aria-label": "Pages" });
  const who = h(".who");
  const main = h("main", { tabindex: -1 });
  /** @type {(typeof PAGES)[number] | undefined} */
  let current;
  let waiting = 0;

  function markPage() {
    document.title = `${waiting ? `(${waiting}) ` : ""}${current?.title ?? "Console"} · askfirst`;
    for (const link of nav.querySelectorAll("a")) link.ariaCurrent = link.pathname === current?.href ? "page" : null;
  }
  const countCalls = coalesce(async () => {
    waiting = (await get("/v1/inbox", { limit: 1 })).pending;
    fill(counters.inbox, waiting > 0 && number(waiting));
    markPage();
  });
  const countChanges = coalesce(async () => {
    const { length } = may("admin") ? (await get("/v1/tools/changes")).data : [];
    fill(counters.policy, length > 0 && number(length)).title = `${count(length, "tool change")} to look at`;
  });

  /** All that depends on the person's rights. */
  function redraw() {
    const link = (page) => h("a", { href: page.href }, icon(page.name), h("span", page.title), counters[page.name]);
    fill(nav, PAGES.filter((page) => !page.unlisted && may(page.listed ?? page.access)).map(link));
    fill(who, h("strong", me.name), h("small.muted", [sentence(me.access), ...me.roles].join(" · ")));
    countCalls();
    countChanges();
  }
  addEventListener("page", (event) => {
    current = /** @type {CustomEvent} */ (event).detail;
    markPage();
  });
  on("call.", countCalls);
  on("tools.", countChanges);
  redraw();

  const tool = (name, label, onclick) =>
    button(icon(name), onclick, "quiet.square", { "aria-label": label, title: label });
  const account = h(
    ".account",
    who,
    tool("theme", "Switch between light and dark", switchTheme),
    tool("leave", "Sign out", signOut),
  );
  const content = [
    button("Skip to the page", () => main.focus(), "skip"),
    h("header.side", brand(), nav, account),
    h(".stage", banner(), main),
  ];
  return { content, redraw };
}
