// What is wrong with the server, above every page.

import { coalesce, get } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { same } from "./lib/json.js";
import { every, on } from "./lib/live.js";
import { listing } from "./lib/text.js";
import { button, dialog } from "./lib/widgets.js";

const LOST = "The connection to the server is lost, so this page may be out of date. Trying again…";
const BROKEN = " New calls are judged by the last good one, and approved calls do not run until it is mended. ";

/** @param {{policy_error: string | null}} status */
function brokenPolicy({ policy_error }) {
  const show = () => dialog({ title: "Why the policy does not load", wide: true }, listing(policy_error ?? ""));
  return h(
    "p.broken-policy",
    h("strong", "The policy file does not load."),
    BROKEN,
    policy_error ? button("Show why", show, "small") : "Tell an admin.",
  );
}

export function banner() {
  const lost = h("p");
  const policy = h("");
  const element = h(".banner", { role: "status" }, lost, policy);
  /** @type {unknown} */
  let shown;
  const check = coalesce(async () => {
    const status = await get("/v1/status").catch(() => shown);
    if (!same(status, shown)) fill(policy, !status.policy_loads && brokenPolicy(status));
    shown = status;
  });
  on("lost", ({ type }) => fill(lost, type === "lost" && LOST));
  on("policy.", check);
  // Each replica reads its own file, and a file that does not load leaves no event in the store.
  every(3000, check);
  check();
  // Pages that fill the window make room for it.
  new ResizeObserver(() => document.body.style.setProperty("--banner", `${element.offsetHeight}px`)).observe(element);
  return element;
}
