// What an agent is offered under the saved policy, with an answer for each tool.

import { fill, h } from "../lib/dom.js";
import { badge, capital, categoryBadge, count } from "../lib/format.js";
import { phrase, reasons } from "../lib/text.js";
import { empty, input, pager, panel, table } from "../lib/widgets.js";
import { mayEdit, policy, rowsOf, setRow } from "./draft.js";
import { threeWay } from "./switch.js";

const PAGE = 25;
const ASKING = {
  never: ["Runs", "good"],
  by_arguments: ["Depends on the call", "warn"],
  always: ["Asks", "warn"],
  denied: ["Denied", "bad"],
};

function row(tool, agent) {
  const key = `tool:${tool.name}`;
  const answer = {
    label: `Answer for ${tool.name}`,
    value: rowsOf(policy.draft, agent)[key],
    inherited: agent && rowsOf(policy.draft)[key],
    // In the policy such a name is a pattern, and would speak for other tools.
    disabled: !mayEdit(agent) || /[*/]/.test(tool.name),
    set: (value) => setRow(agent, key, value),
  };
  const isInspected = tool.category === "unknown";
  const deciding = tool.because.find((it) => it.answer === tool.decision) ?? tool.because.at(-1);
  const gist =
    tool.asking !== "by_arguments"
      ? capital(deciding?.text ?? "")
      : isInspected
        ? "Each call is judged by its text"
        : "Its arguments decide";
  const why = h(
    "details",
    h("summary.muted", phrase(gist)),
    h("p.muted", "For a call without arguments:"),
    reasons(tool.because),
    tool.description && h("p.muted.quote", tool.description),
  );
  return [
    [h("code", tool.name), h(".place", tool.server ?? tool.kind)],
    isInspected ? badge("By the call") : categoryBadge(tool.category),
    [badge(...(ASKING[tool.asking] ?? [tool.decision])), h(".reason", why)],
    threeWay(answer),
  ];
}

export function toolsPanel(tools, agent) {
  const list = h(".tools");
  const search = input({
    type: "search",
    placeholder: `Search ${count(tools.length, "tool")}`,
    "aria-label": "Search the tools",
    oninput: () => pages.restart(),
  });
  const pages = pager((start = 0) => {
    const found = tools.filter((tool) =>
      `${tool.name} ${tool.server ?? ""}`.toLowerCase().includes(search.value.toLowerCase()),
    );
    const rows = found.slice(start, start + PAGE).map((tool) => row(tool, agent));
    fill(
      list,
      rows.length
        ? table(["Tool", "Category", "Decision and reason", "Its own answer"], rows)
        : empty(
            "policy",
            "No tools",
            tools.length
              ? "No name fits the search."
              : "Add a server or a custom tool to the policy file, and its tools appear here.",
          ),
    );
    return start + PAGE < found.length && start + PAGE;
  });
  const about = "As the saved policy decides. A tool’s own answer replaces the rows; rules still apply.";
  return {
    element: panel("Tools", about, h(".stack", tools.length > 8 && search, list, pages.element)),
    redraw: pages.reload,
  };
}
