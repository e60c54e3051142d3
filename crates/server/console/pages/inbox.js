// The waiting calls, beside the card of the chosen one.

import { card } from "../card/card.js";
import { firstSteps, noCard, showKeys } from "../inbox/help.js";
import { rejectMany } from "../inbox/reject.js";
import { coalesce, get, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { caller, categoryBadge, count, number, relative, wordBadge } from "../lib/format.js";
import { same } from "../lib/json.js";
import { on } from "../lib/live.js";
import { may } from "../lib/me.js";
import { isPlainClick } from "../lib/router.js";
import { button, empty, failure, input, pager, select } from "../lib/widgets.js";

const PAGE = 40;
/** @type {[status: string, label: string][]} */
const VIEWS = [
  ["pending", "Waiting"],
  ["unknown", "Outcome unknown"],
  ["", "All"],
];
const NOTHING = {
  pending: ["Nothing is waiting", "When an agent’s call needs a person, it appears here at once."],
  unknown: ["Every outcome is known", "A call is listed here if it was sent and its result never came back."],
  "": ["No calls yet", "Calls that asked, were denied or came through the API are kept here."],
};
const isWide = () => matchMedia("(min-width: 1000px)").matches;

export default async function inbox({ parts: [linked], signal }) {
  const [views, list, detail] = [h(".views"), h(".calls"), h(".detail")];
  const search = input({
    type: "search",
    placeholder: "Tool, agent or person",
    "aria-label": "Search the calls",
    oninput: restart,
  });
  const order = select(
    [
      ["newest", "Newest"],
      ["oldest", "Oldest"],
    ],
    { "aria-label": "Order", onchange: restart },
  );
  const query = () => ({ search: search.value.trim(), order: order.value });
  const rejecting = button("Reject several…", () => rejectMany(query()), "quiet.small.push");
  let status = "pending";
  /** @type {import("../lib/types.js").InboxRow[]} */
  let rows = [];
  /** @type {string | null} */
  let chosen = null;
  /** @type {ReturnType<typeof card> | null} */
  let shown = null;
  let closing = new AbortController();
  let newestLoad, drawn, isUnused;

  const pages = pager(async (cursor) => {
    const load = get("/v1/inbox", { ...query(), status, cursor, limit: PAGE });
    newestLoad = load;
    const page = await load;
    if (load !== newestLoad || signal.aborted) return;
    if (cursor && !page.data.length) return pages.back();
    // Drawing the same again would swallow a click that has begun.
    if (!same(page, drawn)) {
      [drawn, rows] = [page, page.data];
      drawViews(page);
      drawList();
    }
    // A card stays until its reader moves on, so a new call only ever fills an empty place.
    if (!chosen && isWide() && rows.length) open(rows[0].id);
    return page.next;
  });
  const reload = coalesce(pages.reload);

  function restart() {
    drawn = null;
    return pages.restart();
  }

  function drawViews(counts) {
    const view = ([value, label]) => {
      const choose = () => {
        status = value;
        rows = [];
        open(null);
        restart();
      };
      const total = counts[value] > 0 && h("span.counter", { class: value }, number(counts[value]));
      return button([label, total], choose, "quiet.small", { "aria-pressed": value === status, "data-key": label });
    };
    fill(views, VIEWS.map(view));
    rejecting.hidden = status !== "pending" || counts.pending < 2 || !rows.some((it) => it.may_answer);
  }

  function row(call) {
    const onclick = (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      if (!isWide()) history.pushState(null, "", location.href);
      read(call.id);
    };
    const link = h(
      "a",
      { href: path`/calls/${call.id}`, onclick, "aria-current": call.id === chosen, "data-key": call.id },
      h(".line", h("strong", call.title), h("small.muted", relative(call.created_at))),
      h(".gist", call.gist || "No arguments"),
      h(
        ".line",
        h("small.muted", caller(call)),
        call.status === "pending"
          ? [call.votes > 0 && h("small.muted.push", count(call.votes, "vote")), categoryBadge(call.category)]
          : wordBadge(call.status),
      ),
    );
    return h("li", link);
  }

  function drawList() {
    const [title, text] = search.value
      ? [
          "No call fits",
          "The search looks at the names of tools, agents and people. Of calls that have ended, it covers the newest 10,000.",
        ]
      : NOTHING[status];
    fill(list, rows.length ? h("ul", rows.map(row)) : empty("check", title, text));
  }

  async function open(id) {
    closing.abort();
    closing = new AbortController();
    const stop = AbortSignal.any([closing.signal, signal]);
    [chosen, shown] = [id, null];
    history.replaceState(null, "", id ? path`/calls/${id}` : "/");
    element.classList.toggle("has-card", Boolean(id));
    for (const link of list.querySelectorAll("a")) link.ariaCurrent = String(link.dataset.key === id);
    // The old card must not take a click while the next one loads.
    detail.inert = Boolean(id);
    if (id) isUnused = false;
    if (!id) return fill(detail, isUnused ? firstSteps() : noCard());
    const back = button("← All calls", () => read(null), "quiet.small.back");
    const position = rows.findIndex((it) => it.id === id);
    const content = await get(path`/v1/calls/${id}`).then(
      (call) =>
        stop.aborted ||
        (shown = card(call, { signal: stop, onAnswered: (it) => stop.aborted || moveOn(it, position) })).element,
      failure,
    );
    if (stop.aborted) return;
    detail.inert = false;
    fill(detail, back, content).scrollTo(0, 0);
  }

  /** Opens a call for the person who asked, with the focus on it so that the arrow keys scroll it. */
  async function read(id) {
    const opening = open(id);
    list.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
    await opening;
    if (chosen === id) (shown?.element ?? top.querySelector("h1"))?.focus({ preventScroll: true });
  }

  function moveOn(call, position) {
    if (call.status === "pending") return;
    const place = rows.findIndex((it) => it.id === call.id);
    rows = rows.filter((it) => it.id !== call.id);
    const waiting = rows.filter((it) => it.status === "pending");
    read((waiting[Math.max(place < 0 ? position : place, 0)] ?? waiting.at(-1))?.id);
  }

  function step(by) {
    const next = rows[Math.max(rows.findIndex((it) => it.id === chosen) + by, 0)];
    if (next && next.id !== chosen) read(next.id);
    else shown?.element.focus({ preventScroll: true });
  }

  function onKey(event) {
    if (event.target === search && event.key === "Enter") return rows[0] && read(rows[0].id);
    // A dialog that has just closed is still in the page, and may still hold the focus.
    const isInField =
      event.target.closest("input:not([type=checkbox]), textarea, select") && !event.target.closest("dialog");
    const isTyping = isInField || document.querySelector("dialog[open]");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.key.length > 1 || event.key === " ") return;
    event.preventDefault();
    const key = event.key.toLowerCase();
    if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
    else if (key === "?") showKeys();
    else if (key === "/") search.focus();
    // A key that is held down must not answer one card after another.
    else if (!event.repeat) shown?.press(key);
  }

  const top = h(
    "header",
    h(".line", h("h1", { tabindex: -1 }, "Inbox"), rejecting, button("Shortcuts", showKeys, "quiet.small.keys")),
    views,
    h(".line", search, order),
  );
  const element = h(".inbox", h("section.queue", top, list, pages.element), detail);
  addEventListener("keydown", onKey, { signal });
  on("call.", reload, signal);
  await Promise.all([open(linked || null), reload()]);
  if (!chosen && !rows.length && may("admin")) {
    isUnused = !(await get("/v1/log", { event: "decided", order: "newest", limit: 1 })).data.length;
    if (!chosen && !signal.aborted) open(null);
  }
  return element;
}
