// The frame around every page: navigation, the count of waiting calls, the theme, and signing out.

import { coalesce, get, post } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { count, number, sentence } from "./lib/format.js";
import { icon } from "./lib/icons.js";
import { on } from "./lib/live.js";
import { may, me } from "./lib/me.js";
import { PAGES } from "./lib/router.js";
import { button } from "./lib/widgets.js";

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

async function signOut() {
  await post("/auth/sign-out");
  location.assign("/");
}

async function checkAccess() {
  const now = await get("/v1/me");
  if (["name", "access", "roles"].some((key) => String(now[key]) !== String(me[key]))) location.reload();
}

export function shell() {
  const counters = { inbox: h("span.counter"), policy: h("span.counter.warn") };
  const offline = h(".offline", { role: "status" });
  const main = h("main", { tabindex: -1 });
  const link = (page) => h("a", { href: page.href }, icon(page.name), h("span", page.title), counters[page.name]);
  const links = new Map(PAGES.filter((page) => may(page.listed ?? page.access)).map((page) => [page, link(page)]));

  let [current, waiting] = [null, 0];
  const retitle = () => (document.title = `${waiting ? `(${waiting}) ` : ""}${current?.title ?? "Console"} · askfirst`);
  const recount = coalesce(async () => {
    waiting = (await get("/v1/inbox", { limit: 1 })).pending;
    fill(counters.inbox, waiting > 0 && number(waiting));
    retitle();
  });
  const countChanges = coalesce(async () => {
    const { length } = may("admin") ? (await get("/v1/tools/changes")).data : [];
    fill(counters.policy, length > 0 && number(length)).title = `${count(length, "tool change")} to look at`;
  });
  addEventListener("page", ({ detail }) => {
    current = detail;
    for (const [page, anchor] of links) anchor.ariaCurrent = page === current ? "page" : null;
    retitle();
  });
  on("call.", recount);
  on("tools.", countChanges);
  on("people.", checkAccess);
  on("lost", ({ type }) => {
    fill(
      offline,
      type === "lost" && "The connection to the server is lost, so this page may be out of date. Trying again…",
    );
    if (type === "lost") checkAccess().catch(() => {});
  });
  recount();
  countChanges();

  const tool = (name, label, onclick) =>
    button(icon(name), onclick, "quiet.square", { "aria-label": label, title: label });
  return [
    button("Skip to the page", () => main.focus(), "skip"),
    h(
      "header.side",
      brand(),
      h("nav", { "aria-label": "Pages" }, [...links.values()]),
      h(
        ".account",
        h(".who", h("strong", me.name), h("small.muted", [sentence(me.access), ...me.roles].join(" · "))),
        tool("theme", "Switch between light and dark", switchTheme),
        tool("leave", "Sign out", signOut),
      ),
    ),
    h(".stage", offline, main),
  ];
}
