// What `askfirst check` finds in a policy.

import { h } from "../lib/dom.js";
import { capital, count } from "../lib/format.js";
import { phrase } from "../lib/text.js";
import { notice } from "../lib/widgets.js";

/** The warnings that are not folded away, by their code. */
const URGENT = {
  "file.unused": () => "Changes to the policy file are not in force",
  "flow.open": () => "Private data could be sent out",
  "agent.skipped": (found) => `It skips ${count(found.length, "agent")}`,
};

/** How many of one code stand in the open. */
const SHOWN = 3;

/** The server gives each reason a place, but a stored document has no lines to point at. */
export const withoutPlaces = (text) => text.replace(/ \((the version before|policy|version \d+):\d+\)/g, "");

export const folded = (title, content) => h("details", h("summary", title), content);

/** `place` gives what stands before a finding. @param {(finding: any) => any} [place] */
export function findings(list, place) {
  const fix = (it) => it.fix && h("p.muted", phrase(capital(withoutPlaces(it.fix))));
  const item = (it) => h("li", place?.(it), phrase(capital(it.message)), fix(it));
  return h("ul.reasons", list.map(item));
}

export function warnings(list) {
  const urgent = Object.entries(URGENT).map(([code, title]) => {
    const found = list.filter((it) => it.code === code);
    const more = found.length > SHOWN && folded(`${found.length - SHOWN} more`, findings(found.slice(SHOWN)));
    return found.length > 0 && notice("warn", title(found), findings(found.slice(0, SHOWN)), more);
  });
  const rest = list.filter((it) => !Object.hasOwn(URGENT, it.code));
  return [urgent, rest.length > 0 && folded(count(rest.length, "warning"), findings(rest))];
}
