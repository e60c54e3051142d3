// Conversations with the agents that the gate hosts.

import { conversation } from "../chat/conversation.js";
import { notes } from "../chat/notes.js";
import { all, coalesce, get, path, post } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { badge, relative } from "../lib/format.js";
import { go } from "../lib/router.js";
import { button, empty, failure, pager } from "../lib/widgets.js";

async function begin(agent) {
  const { id } = await post("/v1/sessions", { agent });
  await go(path`/chat/${id}`);
  find(".composer textarea")?.focus();
}

export default async function chat({ parts: [id], signal }) {
  const list = h(".calls");
  const row = (it) =>
    h(
      "li",
      h(
        "a",
        { href: path`/chat/${it.id}`, "aria-current": it.id === id, "data-key": it.id },
        h(".line", h("strong", it.title ?? "New conversation"), h("small.muted", relative(it.updated_at))),
        h(".line", h("small.muted", it.agent), it.status === "requires_action" && badge("Waiting", "warn")),
      ),
    );
  const pages = pager(async (cursor) => {
    const { data, next } = await get("/v1/sessions", { cursor, by_use: true, limit: 30 });
    if (cursor && !data.length) return pages.back();
    fill(list, h("ul", data.map(row)));
    return next;
  });
  const reload = coalesce(pages.reload);
  const [agents] = await Promise.all([all("/v1/chat/agents"), reload()]);
  const open =
    id && (await (id === "notes" ? notes() : conversation(id, { agents, signal, onStatus: reload })).catch(failure));

  const title = h(
    ".line",
    h("h1", { tabindex: -1 }, "Chat"),
    h("a.button.quiet.small", { href: "/chat/notes" }, "Notes"),
  );
  const starters = h(
    ".row",
    agents.map((it) => button(`New chat with ${it.name}`, () => begin(it.name), "small", { title: it.description })),
  );
  const none = empty(
    "chat",
    "No agent to talk to",
    "Give an agent a ",
    h("code", "model"),
    " and ",
    h("code", "instructions"),
    " in the policy, and it can be talked to here.",
  );
  const welcome = empty(
    "chat",
    "Talk to an agent",
    "Its calls pass the same gate as any other. When one asks, its card appears in the conversation.",
  );
  return h(
    ".inbox.chat",
    { class: (id || !(agents.length || list.querySelector("li"))) && "has-card" },
    h("section.queue", h("header", title, starters), list, pages.element),
    h(".detail", open || (agents.length ? welcome : none)),
  );
}
