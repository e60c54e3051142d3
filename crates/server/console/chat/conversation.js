// One session: its transcript as it streams, the composer, and the overview.

import { all, coalesce, get, path, post, remove, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { parse, pretty } from "../lib/json.js";
import { go } from "../lib/router.js";
import { block } from "../lib/text.js";
import { button, dialog, failure, notice } from "../lib/widgets.js";
import { composer } from "./composer.js";
import { transcript } from "./transcript.js";

const RETRY = 3000;
const NEAR_END = 80;
/** Here the overview stands above the conversation, so it starts folded. */
const NARROW = "(max-width: 1240px)";

function shown(value) {
  const plain = (it) => (typeof it === "string" ? it.replaceAll("\r\n", "\n") : pretty(it));
  if (value?.constructor !== Object) return block(plain(value));
  return h(
    "dl.stack",
    Object.entries(value).map(([name, member]) => h("", h("dt.label", name), h("dd", block(plain(member))))),
  );
}

function overviewPanel(url) {
  const content = h("");
  const refresh = coalesce(async () => {
    fill(
      content,
      await get(`${url}/overview`).then(({ tool, result }) => [shown(result), h("p.place", `From ${tool}`)], failure),
    );
  });
  refresh();
  const folding = h(
    "details",
    { open: !matchMedia(NARROW).matches },
    h("summary", h("h2", "Overview")),
    content,
    button("Refresh", refresh, "small"),
  );
  return { element: h("aside.overview", { "aria-label": "Overview" }, folding), refresh };
}

/** Browsers allow six connections to a host, so a hidden tab gives its stream up, and catches up when it is shown. */
function follow(url, types, hear, signal) {
  /** @type {EventSource | undefined} */
  let source;
  let cursor = "";
  function listen() {
    source?.close();
    if (signal.aborted || document.hidden) return;
    source = new EventSource(withQuery(`${url}/events`, { cursor, markdown: true }));
    for (const type of types) {
      source.addEventListener(type, (event) => {
        cursor = event.lastEventId || cursor;
        hear(parse(event.data));
      });
    }
    source.onerror = () => source?.readyState === EventSource.CLOSED && setTimeout(listen, RETRY);
  }
  signal.addEventListener("abort", listen);
  document.addEventListener("visibilitychange", listen, { signal });
  listen();
}

/** `agents` are those that the person can talk to now. */
export async function conversation(id, { agents, signal, onStatus }) {
  const url = path`/v1/sessions/${id}`;
  const session = await get(url);
  const { agent } = session;
  const isOpen = agents.some((it) => it.name === agent);
  const tools = isOpen ? await all(`${url}/tools`) : [];
  const send = (event) => post(`${url}/events`, { events: [event] });
  const overview = isOpen && session.has_overview ? overviewPanel(url) : null;
  const { element, handlers } = transcript({ agent, send, signal, onResult: () => overview?.refresh() });
  const box = composer({ id, agent, tools, send });
  const why =
    "It has been renamed or removed, or no longer admits your roles. You can read this conversation, and delete it.";
  const closed = h(".composer", notice("plain", `You can no longer talk to ${agent}`, h("p", why)));
  box.setStatus(session.status);

  const hear = (event) => {
    handlers[event.type]?.(event);
    if (event.type !== "session.status") return;
    box.setStatus(event.status);
    onStatus();
  };
  follow(url, [...Object.keys(handlers), "session.status"], hear, signal);

  // It keeps to the end, unless the reader has scrolled up.
  const scroller = h(".scroller", { tabindex: 0 }, element);
  let end = 0;
  const keepToEnd = new ResizeObserver(() => {
    const wasAtEnd = scroller.scrollTop >= end - NEAR_END;
    end = scroller.scrollHeight - scroller.clientHeight;
    if (wasAtEnd) scroller.scrollTop = end;
  });
  for (const it of [element, scroller]) keepToEnd.observe(it);

  const submit = () => remove(url).then(() => go("/chat"));
  const forget = () =>
    dialog(
      { title: "Delete this conversation?", verb: "Delete", kind: "danger", submit },
      h("p", "Its calls stay in the log."),
    );
  const top = h(
    "header.line",
    h("a.button.quiet.small.back", { href: "/chat" }, "← Chats"),
    h("h2", agent),
    button("Delete", forget, "quiet.small"),
  );
  return h(".conversation", h("section.thread", top, scroller, isOpen ? box.element : closed), overview?.element);
}
