// The log, newest first. Its filters are in the address, so that a search can be shared.

import { get, path, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { caller, count, decider, moment, wordBadge } from "../lib/format.js";
import { pretty } from "../lib/json.js";
import { block, reasons } from "../lib/text.js";
import { button, dialog, empty, failure, field, form, input, notice, pager, select, table } from "../lib/widgets.js";

const EVENTS = [
  "decided",
  "approved",
  "rejected",
  "voted",
  "edited",
  "reopened",
  "running",
  "not_sent",
  "succeeded",
  "failed",
  "unknown",
  "expired",
  "withdrawn",
  "denied",
  "released",
  "refused",
  "vote_refused",
  "vote_lapsed",
  "allowed",
  "previewed",
  "policy_changed",
  "tool_accepted",
  "granted",
  "revoked",
  "signed_in",
];
const MAIN = ["tool", "agent", "person", "decision"];
const TIMES = ["since", "until"];

function show(record) {
  const hasCard = record.call_id && record.decision === "ask";
  dialog(
    { title: `Record ${record.seq}`, wide: true },
    record.because && reasons(record.because),
    block(pretty(record)),
    record.call_id &&
      h(
        ".row",
        h("a", { href: path`/activity/log?call_id=${record.call_id}` }, "All records of this call"),
        hasCard && h("a", { href: path`/calls/${record.call_id}` }, "Its card"),
      ),
  );
}

// The end of a conversation's id tells it from others; Details has the whole.
const origin = (it) => [it.host, it.conversation?.slice(-8), it.folder].filter(Boolean).join(" · ");

const row = (it) => [
  h("time.muted", moment(it.at)),
  wordBadge(it.event === "decided" ? it.decision : it.event),
  [
    it.tool && h("code", it.tool),
    h(".gist.muted", it.reason ?? (it.arguments && JSON.stringify(it.arguments).slice(0, 200))),
  ],
  [it.person && caller(it), origin(it) && h(".gist.muted", origin(it))],
  [it.decider && decider(it.decider), it.slack_user && h(".muted", "in Slack")],
  button("Details", () => show(it), "quiet.small", { "aria-label": `Details of record ${it.seq}` }),
];

async function verify() {
  const { ok, records, head, problem } = await get("/v1/log/verify");
  dialog(
    { title: "The log’s chain" },
    ok ? notice("good", `Sound: ${count(records, "record")}`) : notice("bad", "The chain is broken", h("p", problem)),
    ok && [
      h("p.muted", "Keep this head elsewhere. With it, a later check also finds a tail that was cut off."),
      block(head),
    ],
  );
}

export default async function log({ query }) {
  /** @type {Record<string, [label: string, control: HTMLInputElement | HTMLSelectElement]>} */
  const filters = {
    tool: ["Tool", input()],
    agent: ["Agent", input()],
    person: ["Person", input()],
    call_id: ["Call", input()],
    decision: ["Decision", select([["", "Any"], "allow", "ask", "deny"])],
    event: ["Event", input({ list: "events" })],
    since: ["From", input({ type: "datetime-local" })],
    until: ["Until", input({ type: "datetime-local" })],
  };
  for (const [name, [, control]] of Object.entries(filters)) control.value = query.get(name) ?? "";
  const read = () =>
    Object.fromEntries(Object.entries(filters).map(([name, [, control]]) => [name, control.value.trim()]));
  let given = read();

  const list = h(".records");
  const pages = pager(async (cursor) => {
    const times = Object.fromEntries(TIMES.map((name) => [name, given[name] && new Date(given[name]).toISOString()]));
    const { data, next } = await get("/v1/log", { ...given, ...times, order: "newest", limit: 50, cursor });
    const none = Object.values(given).some(Boolean)
      ? ["No record fits", "Names must match exactly."]
      : ["The log is empty", "Every decision is recorded here, with its reasons."];
    fill(
      list,
      data.length
        ? table(["When", "What", "About", "Caller", "Decided by", ""], data.map(row))
        : empty("activity", ...none),
    );
    return next;
  });
  const search = () => {
    given = read();
    history.replaceState(null, "", withQuery("/activity/log", given));
    return pages.restart();
  };
  await pages.reload().catch((error) => fill(list, failure(error)));
  const actions = h(
    ".row",
    h("button.button.primary", "Filter"),
    h("a.button", { href: "/activity/log" }, "Clear"),
    button("Verify the chain", verify, "quiet.push"),
  );
  const fieldsOf = (names) =>
    h(
      ".fields.filters",
      names.map((name) => field(...filters[name])),
    );
  const others = Object.keys(filters).filter((name) => !MAIN.includes(name));
  const more = h(
    "details",
    { open: others.some((name) => given[name]) },
    h("summary.muted", "More filters"),
    fieldsOf(others),
  );
  return [
    h(".panel", form(search, fieldsOf(MAIN), more, actions)),
    h(
      "datalist",
      { id: "events" },
      EVENTS.map((value) => h("option", { value })),
    ),
    h(".panel.flush", list, pages.element),
  ];
}
