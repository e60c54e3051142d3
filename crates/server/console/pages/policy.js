// The frame of the Policy tabs, with the bar that saves the draft.

import { all } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, number } from "../lib/format.js";
import { on } from "../lib/live.js";
import { render } from "../lib/router.js";
import { fromHeader } from "../lib/text.js";
import { button, heading, notice, tabs } from "../lib/widgets.js";
import { discard, edits, isDirty, load, policy, version } from "../policy/draft.js";
import { save } from "../policy/review.js";

const TABS = {
  decisions: "Decisions",
  custom: "Custom tools",
  servers: "Servers",
  versions: "Versions",
  source: "Source",
};

export default async function policyPage(page) {
  const { parts, signal } = page;
  const tab = Object.keys(TABS).find((name) => name === parts[0]) ?? "decisions";
  const name = tab === "servers" && parts[1] ? "inspect" : tab;
  const [module] = await Promise.all([import(`../policy/${name}.js`), load()]);
  const content = await module.default(page);
  const drawn = version();
  const again = () => render({ focus: false });

  const bar = h(".save-bar");
  const unsaved = [
    h("strong", "Unsaved changes"),
    h(
      ".row",
      button("Discard", () => discard().then(again)),
      button("Review and save", () => save(), "primary"),
    ),
  ];
  const drawBar = () => (version() === drawn ? fill(bar, isDirty() && unsaved) : again());
  edits.addEventListener("edit", drawBar, { signal });
  drawBar();
  // Where the page holds typed text or answers, it stays, and saving reports that it is out of date.
  const holdsWork = () => ["source", "inspect"].includes(name) || isDirty() || document.querySelector("dialog");
  on("policy.", () => holdsWork() || load().then(() => signal.aborted || drawBar()), signal);

  const changes = h("span.counter.warn");
  const countChanges = async () => {
    const { length } = await all("/v1/tools/changes");
    fill(changes, length > 0 && number(length));
  };
  on("tools.", countChanges, signal);
  countChanges();

  const readOnly = [
    "This policy is managed by the file ",
    h("code", fromHeader(policy.file ?? "")),
    ". Edit it there, or set ",
    h("code", "managed_by: store"),
    " to edit it here.",
  ];
  const typed = [
    "Save or discard what you typed under ",
    h("a", { href: "/policy/source" }, "Source"),
    " to edit here again.",
  ];
  const agents = Object.values(policy.saved.agents ?? {});
  const namesApprovers =
    policy.saved.approvals?.approvers || (agents.length > 0 && agents.every((it) => it.approvers || it.no_approver));
  const anyone = [
    "Where an ask names nobody, a member may approve their own call, and any approver anyone’s. Set ",
    h("code", "approvers"),
    " under ",
    h("code", "approvals"),
    " or on each agent.",
  ];
  return [
    heading("Policy", "What runs, what asks first, and what is denied.", drawn && badge(`Version ${drawn}`)),
    tabs(
      "Policy",
      Object.entries(TABS).map(([key, label]) => [
        key === "decisions" ? "/policy" : `/policy/${key}`,
        label,
        key === "servers" && changes,
      ]),
    ),
    policy.isFile && notice("plain", "Read-only", h("p", readOnly)),
    policy.typed !== null && tab !== "source" && notice("plain", "This leaves out your unsaved text", h("p", typed)),
    !namesApprovers && notice("plain", "No default approvers", h("p", anyone)),
    content,
    bar,
  ];
}
