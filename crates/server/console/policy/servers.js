// The servers, and the changes in their tools that nobody has accepted yet.

import { all, coalesce, post, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, count, wordBadge } from "../lib/format.js";
import { on } from "../lib/live.js";
import { may } from "../lib/me.js";
import { block, difference } from "../lib/text.js";
import { button, empty, panel, toast } from "../lib/widgets.js";
import { mayEdit, within } from "./draft.js";
import { save } from "./review.js";

function unname(entry, tool) {
  if (Array.isArray(entry.tools)) entry.tools = entry.tools.filter((it) => it.name !== tool);
}

function deny(document, { server, tool }) {
  const entry = within(document, "servers", server);
  unname(entry, tool);
  entry.deny = [...new Set([...(entry.deny ?? []), tool])];
}

/** Names a new tool in whichever form its server's entry has. `gate` is `read_only` or `confirm`. */
function name(document, { server, tool }, gate) {
  const entry = within(document, "servers", server);
  if (Array.isArray(entry.tools)) {
    // A named entry wins over a pattern, so it takes along the roles that the pattern had.
    const fits = (it) => it.match && new RegExp(`^${it.match.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`, "s").test(tool);
    const before = entry.tools.find((it) => it.name === tool) ?? { roles: entry.tools.find(fits)?.roles };
    unname(entry, tool);
    entry.tools.push({ name: tool, [gate]: true, ...before });
  } else if (entry.tools) {
    for (const key of entry.tools.allow ? [gate, "allow"] : [gate]) entry.tools[key] = [...new Set([...(entry.tools[key] ?? []), tool])];
  } else if (gate === "read_only") {
    within(entry, "behaviour")[tool] = { does: "read" };
  } else {
    (within(document, "tool_policy_defaults").require_approval ??= []).push(`${server}/${tool}`);
  }
}

export default async function servers({ signal }) {
  const list = h(".stack.loose");

  async function accept(server, tool) {
    await post("/v1/tools/accept", { server, tool });
    await reload();
  }

  function changeRow(it) {
    const act = (label, onclick) => button(label, onclick, "small", { "aria-label": `${label}: ${it.tool}` });
    const saving = (change) => () => save({ change, after: () => accept(it.server, it.tool) });
    const isNameable = mayEdit() && it.change !== "removed" && !it.tool.includes("*");
    const actions = [
      act("Accept", () => accept(it.server, it.tool).then(() => toast("Accepted."))),
      isNameable && it.change === "added" && [
        act("Name as a read", saving((document) => name(document, it, "read_only"))),
        act("Name, and ask first", saving((document) => name(document, it, "confirm"))),
      ],
      isNameable && act("Deny", saving((document) => deny(document, it))),
    ];
    return h("li.stack", h(".row", wordBadge(it.change), h("code", it.tool), may("admin") && h(".row.push", actions)), difference(it.diff));
  }

  function serverPanel(server, changes) {
    const status = h(
      ".row",
      server.fault ? badge("Not usable", "bad") : badge("Connected", "good"),
      h("span.muted", count(server.tools, "tool"), changes.length ? `, ${count(changes.length, "change")} to look at` : ", as last accepted"),
      h(".row.push", may("admin") && changes.length > 1 && button("Accept all", () => Promise.all(changes.map((it) => accept(it.server, it.tool))), "small"), !server.fault && h("a.button.small", { href: path`/policy/servers/${server.name}` }, "Inspect")),
    );
    return panel(server.name, null, h(".stack", status, server.fault && block(server.fault), changes.length > 0 && h("ul.changes", changes.map(changeRow))));
  }

  const reload = coalesce(async () => {
    const [known, changes] = await Promise.all([all("/v1/servers"), all("/v1/tools/changes")]);
    const none = empty("policy", "No servers", h("code", "askfirst setup"), " puts the MCP servers of this machine behind the gate.");
    fill(list, known.length ? known.map((it) => serverPanel(it, changes.filter((change) => change.server === it.name))) : h(".panel", none));
  });
  on("tools.", reload, signal);
  await reload();
  return list;
}
