// The tools that ask most, each with the rule that would stop it. Only a person's saving puts one in force.

import { h } from "../lib/dom.js";
import { badge, number } from "../lib/format.js";
import { render } from "../lib/router.js";
import { block, phrase } from "../lib/text.js";
import { button, copy, empty, panel } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { load, mayEdit, within } from "../policy/draft.js";
import { save } from "../policy/review.js";

const asYaml = ({ agent, rule }) => yaml(agent ? { agents: { [agent]: { rules: [rule] } } } : { rules: [rule] });

function offer(suggestion) {
  const change = (document) => {
    const layer = suggestion.agent ? within(document, "agents", suggestion.agent) : document;
    // It may have been saved from another tab.
    if (!layer.rules?.some((it) => it.name === suggestion.rule.name)) (layer.rules ??= []).push(suggestion.rule);
  };
  return [
    block(asYaml(suggestion)),
    h(
      ".row",
      mayEdit(suggestion.agent) &&
        button("Review this rule", () => save({ change, after: () => render({ focus: false }) }), "small"),
      button("Copy", () => copy(asYaml(suggestion)), "small"),
    ),
  ];
}

function item(it) {
  const tally = ["asked", "approved", "rejected", "edited"]
    .filter((key) => it[key] > 0)
    .map((key) => `${number(it[key])} ${key}`);
  return h(
    "li.stack",
    h(
      ".row",
      h("code", it.tool),
      it.agent && h("span.muted", `by ${it.agent}`),
      it.always_approved && badge("Always approved", "good"),
      h("span.muted.push", tally.join(" · ")),
    ),
    it.suggestion && offer(it.suggestion),
    it.note && h("p.muted", phrase(it.note)),
  );
}

export async function asksPanel(tools) {
  if (tools.some((it) => it.suggestion)) await load();
  const none = empty(
    "check",
    "Nothing has asked in this time",
    "Tools that keep asking, and keep being approved, are listed here with a rule that would answer for you.",
  );
  const about = "Where people always approve, a rule can answer for them. None is ever added by itself.";
  return panel("Tools that ask most", about, tools.length ? h("ul.changes", tools.map(item)) : none);
}
