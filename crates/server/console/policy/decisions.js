// The first Policy tab: the workspace, or one agent.

import { all, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { failure } from "../lib/widgets.js";
import { edits, policy, rolesIn } from "./draft.js";
import { rowsPanel, rulesPanel } from "./rows.js";
import { toolsPanel } from "./tools.js";
import { tryPanel } from "./try.js";
import { warnings } from "./warnings.js";

export default async function decisions({ query, signal }) {
  const agents = Object.keys(policy.draft.agents ?? {});
  const agent = agents.find((name) => name === query.get("agent"));
  // With every role, so that no tool is left out on account of who is looking.
  const [offered, found] = await Promise.all([
    all("/v1/tools", { agent, roles: rolesIn(policy.saved).join(",") }).catch((error) => error),
    all("/v1/policy/warnings").then(warnings, failure),
  ]);
  const tools = Array.isArray(offered) ? offered : [];
  const [rows, rules, list] = [h(""), h(""), toolsPanel(tools, agent)];

  function draw() {
    fill(rows, rowsPanel(agent));
    fill(rules, rulesPanel(agent));
    return list.redraw();
  }

  const scope = (name) =>
    h(
      "a.button.small",
      { href: withQuery("/policy", { agent: name }), "aria-current": name === agent },
      name ?? "Workspace",
    );
  edits.addEventListener("edit", draw, { signal });
  await draw();
  return [
    offered === tools && found,
    agents.length > 0 &&
      h(
        "nav.row.scopes",
        { "aria-label": "Whose policy" },
        scope(undefined),
        h("span.muted", "Agents:"),
        agents.map(scope),
      ),
    rows,
    offered === tools ? list.element : failure(offered),
    rules,
    tryPanel(tools, agent),
  ];
}
