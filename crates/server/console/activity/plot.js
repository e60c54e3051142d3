// Stacked bars in SVG. Positions are percentages, so a plot fills any width and its text keeps its size.

import { h, svg } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { table } from "../lib/widgets.js";

const HEIGHT = 170;
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A round number, with a whole half, that is at least `most`. */
function ceiling(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return 2 * unit * Math.max(1, Math.ceil(most / (2 * unit)));
}

/** `series` are `[name, tone]`, and `bars` are `{label, tick, values}`. The same figures follow as a table. */
export function plot({ title, axis, series, bars }) {
  const top = ceiling(Math.max(...bars.map((bar) => sum(bar.values))));
  const y = (value) => HEIGHT * (1 - value / top);
  const x = (place) => `${(100 * place) / bars.length}%`;
  const line = (value) => [
    svg("line", { x1: 0, x2: "100%", y1: y(value), y2: y(value) }),
    svg("text", { x: -8, y: y(value) + 4, "text-anchor": "end" }, SHORT.format(value)),
  ];
  const column = ({ label, tick, values }, at) => {
    const piece = (value, index) =>
      value > 0 &&
      svg("rect", {
        class: series[index][1],
        x: x(at + 0.14),
        width: x(0.72),
        y: y(sum(values.slice(0, index + 1))),
        height: HEIGHT - y(value),
        rx: 1.5,
      });
    const figures = values.map((value, index) => `${series[index][0]} ${number(value)}`).join(", ");
    return [
      svg(
        "g",
        svg("title", `${label}: ${figures}`),
        svg("rect.hover", { x: x(at), width: x(1), height: HEIGHT }),
        values.map(piece),
      ),
      tick && svg("text", { x: x(at + 0.5), y: HEIGHT + 18, "text-anchor": "middle" }, tick),
    ];
  };
  const figures = table(
    [axis, ...series.map(([name]) => name)],
    bars.map((bar) => [bar.label, ...bar.values.map(number)]),
  );
  return [
    h(
      ".plot",
      svg(
        "svg",
        { role: "img", "aria-label": title, width: "100%", height: HEIGHT + 24 },
        [0, top / 2, top].map(line),
        bars.map(column),
      ),
    ),
    h("details", h("summary.muted", "As a table"), figures),
  ];
}
