// Totals and plots for a stretch of time.

import { get, withQuery } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number, span } from "../lib/format.js";
import { empty, panel } from "../lib/widgets.js";
import { asksPanel } from "./asks.js";
import { plot } from "./plot.js";

const SERIES = [
  ["Allowed", "allow"],
  ["Asked", "ask"],
  ["Denied", "deny"],
];
const DAY = { day: "numeric", month: "short" };
const TIME = { hour: "2-digit", minute: "2-digit" };
const RANGES = {
  day: { label: "24 hours", hours: 1, periods: 24, ticks: 4, tick: TIME },
  week: { label: "7 days", hours: 6, periods: 28, ticks: 8, tick: DAY },
  month: { label: "30 days", hours: 24, periods: 30, ticks: 7, tick: DAY },
};

const HOUR = 3_600_000;

/** The start of the first period, such that the last holds the present and days begin at about local midnight. */
function start({ hours, periods }) {
  const now = new Date();
  const local = new Date(now).setHours(now.getHours() - (now.getHours() % hours), 0, 0, 0);
  // The server counts by whole hours of UTC, which in some zones are not whole local ones.
  const [last, period] = [local - (local % HOUR), hours * HOUR];
  const end = now.getTime() < last + period ? last + period : last + 2 * period;
  return new Date(end - periods * period).toISOString();
}

function median(waits) {
  let left = waits.reduce((total, it) => total + it.count, 0) / 2;
  const middle = left > 0 && waits.find((it) => (left -= it.count) <= 0);
  return middle ? limit(middle, waits) : "–";
}

const limit = (wait, waits) => (wait.within_ms ? `≤ ${span(wait.within_ms)}` : `> ${span(waits.at(-2).within_ms)}`);

export default async function overview({ query }) {
  const chosen = Object.keys(RANGES).find((name) => name === query.get("range")) ?? "week";
  const range = RANGES[chosen];
  const { periods, waits, tools } = await get("/v1/activity", {
    since: start(range),
    hours: range.hours,
    periods: range.periods,
  });
  const [long, short] = [{ ...DAY, ...TIME }, range.tick].map((options) => new Intl.DateTimeFormat("en-GB", options));
  const bars = periods.map((it, at) => ({
    label: long.format(new Date(it.start)),
    tick: at % range.ticks === 1 && short.format(new Date(it.start)),
    values: [it.allowed, it.asked, it.denied],
  }));
  const totals = SERIES.map((_, index) => bars.reduce((total, bar) => total + bar.values[index], 0));
  const answers = waits.map((it) => ({
    label: limit(it, waits),
    tick: limit(it, waits).replace(" min", "m").replaceAll(" ", ""),
    values: [it.count],
  }));
  const stat = (label, value, tone) =>
    h(".panel.stat", h("span.muted", tone && h("span.swatch", { class: tone }), label), h("strong", value));
  const link = ([name, { label }]) =>
    h("a.button.small", { href: withQuery("/activity", { range: name }), "aria-current": name === chosen }, label);
  const calls = totals.some(Boolean)
    ? plot({ title: "Calls allowed, asked and denied over time", axis: "From", series: SERIES, bars })
    : empty("activity", "No calls in this time", "Each call through the gate is counted here.");
  const times = waits.some((it) => it.count)
    ? plot({ title: "Answers by how long they took", axis: "Time", series: [["Answers", "wait"]], bars: answers })
    : empty("grants", "No answers in this time", "This shows how long agents wait for people.");
  return [
    h("nav.row.scopes", { "aria-label": "Stretch of time" }, Object.entries(RANGES).map(link)),
    h(
      ".stats",
      SERIES.map(([label, tone], index) => stat(label, number(totals[index]), tone)),
      stat("Median wait", median(waits)),
    ),
    h(
      ".plots",
      panel("Calls over time", "What a rule or a grant answered counts as allowed.", calls),
      panel("Time to answer", "From the ask to a person’s decision.", times),
    ),
    await asksPanel(tools),
  ];
}
