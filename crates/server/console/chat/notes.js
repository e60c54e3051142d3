// What agents have noted about the person.

import { get, path, remove } from "../lib/api.js";
import { fill, h, prose } from "../lib/dom.js";
import { relative } from "../lib/format.js";
import { button, dialog, empty, pager, panel, table } from "../lib/widgets.js";

export async function notes() {
  const list = h("");

  /** @param {import("../lib/types.js").Memory} note */
  function row(note) {
    const text = () => h("p.lines", prose(note.text));
    const submit = () => remove(path`/v1/memories/${note.id}`).finally(pages.reload);
    const confirm = () => dialog({ title: "Delete this note?", verb: "Delete", kind: "danger", submit }, text());
    return [text(), note.agent, relative(note.created_at), button("Delete", confirm, "small")];
  }

  const pages = pager(async (cursor) => {
    const { data, next } = await get("/v1/memories", { cursor, limit: 50 });
    if (cursor && !data.length) return pages.back();
    const none = empty(
      "chat",
      "No notes",
      "An agent with memory keeps notes about you, to read in later conversations.",
    );
    fill(list, data.length ? table(["Note", "Agent", "Noted", ""], data.map(row)) : none);
    return next;
  });
  await pages.reload();
  const about = "What agents remember about you between conversations. Only you can see this list.";
  return h(
    ".notes",
    h("a.button.quiet.small.back", { href: "/chat" }, "← Chats"),
    panel("Notes", about, list, pages.element),
  );
}
