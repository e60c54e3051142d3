// What the inbox says while no card is open, and its keys.

import { h } from "../lib/dom.js";
import { dialog, empty, table } from "../lib/widgets.js";

const KEYS = [
  ["J, K", "Next and previous call"],
  ["A", "Approve"],
  ["R", "Reject, with a reason"],
  ["E", "Edit, then approve"],
  ["G", "Approve and grant"],
  ["S", "Reveal or mask secrets"],
  ["/", "Search"],
];

export const showKeys = () =>
  dialog(
    { title: "Shortcuts" },
    table(
      ["Key", "Does"],
      KEYS.map(([key, does]) => [h("kbd", key), does]),
    ),
  );

export const noCard = () =>
  empty(
    "inbox",
    "No call is open",
    "A card shows what a call would do and why it asks. Press ",
    h("kbd", "?"),
    " for the keys that answer it.",
  );

/** For the owner of a gate that no call has come through yet. */
export function firstSteps() {
  const step = (title, ...text) => h("li", h("strong", title), h("p.muted", text));
  return h(
    "section.panel.steps",
    h("h2", "Get your first call here"),
    h(
      "ol",
      step(
        "Give an agent a key",
        "Name it under ",
        h("code", "agents"),
        " in the policy, and create its key under ",
        h("a", { href: "/people" }, "People and keys"),
        ". An agent’s key can call, and never approve.",
      ),
      step(
        "Point it at the gate",
        "An MCP client connects to ",
        h("code", `${location.origin}/mcp`),
        ". Your own loop posts to ",
        h("code", "/v1/calls"),
        ".",
      ),
      step(
        "Choose what asks",
        "See each tool’s decision, and try a call, under ",
        h("a", { href: "/policy" }, "Policy"),
        ".",
      ),
    ),
  );
}
