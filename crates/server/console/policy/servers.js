// The servers, and the changes in their tools that nobody has accepted yet.

import { all, coalesce, get, path, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, capital, count, wordBadge } from "../lib/format.js";
import { hold } from "../lib/guard.js";
import { same } from "../lib/json.js";
import { every, on } from "../lib/live.js";
import { may } from "../lib/me.js";
import { block, difference } from "../lib/text.js";
import { button, empty, panel, toast } from "../lib/widgets.js";
import { mayEdit } from "./draft.js";
import { warnings } from "./inspect.js";
import { deny, name } from "./naming.js";
import { save } from "./review.js";

/** For this long after a server changes the list, a click was meant for what was there before. */
const GUARD = 1500;

async function ensureUnchanged(shown) {
  const isShown = (it) => ["server", "tool", "digest"].every((key) => it[key] === shown[key]);
  if (!(await all("/v1/tools/changes")).some(isShown))
    throw new Error(
      `Nothing was saved: \`${shown.tool}\` has changed again, or someone has accepted it. Look at it again.`,
    );
}

export default async function servers({ signal }) {
  const list = h(".stack.loose");
  let drawn;

  /** Each acceptance names the definition on show, so one that the server has swapped in since is refused. */
  async function accept(...changes) {
    try {
      for (const { server, tool, digest } of changes) await post("/v1/tools/accept", { server, tool, digest });
    } finally {
      await reload();
    }
    document.querySelector("h1")?.focus({ preventScroll: true });
  }

  function changeRow(it) {
    const act = (label, onclick) => button(label, onclick, "small", { "aria-label": `${label}: ${it.tool}` });
    const saving = (label, change, gate) =>
      act(label, () =>
        save({
          change: (document) => change(document, it, gate),
          before: () => ensureUnchanged(it),
          after: () => accept(it),
        }),
      );
    const isNameable = mayEdit() && it.change !== "removed" && !it.tool.includes("*");
    const isNew = isNameable && it.change === "added";
    const actions = [
      act("Accept", () => accept(it).then(() => toast("Accepted."))),
      isNew && [saving("Name as a read", name, "read_only"), saving("Name, and ask first", name, "confirm")],
      isNameable && saving("Deny", deny),
    ];
    const title = h(
      ".row",
      wordBadge(it.change),
      h("code", it.tool),
      it.draft && warnings(it.draft),
      may("admin") && h(".row.push", actions),
    );
    return h(
      "li.stack",
      title,
      it.draft?.warnings.length > 0 && h("p.muted", `${capital(it.draft.why)}.`),
      difference(it.diff),
    );
  }

  function serverPanel(server, changes) {
    const status = h(
      ".row",
      server.fault ? badge("Not usable", "bad") : badge("Connected", "good"),
      h(
        "span.muted",
        count(server.tools, "tool"),
        changes.length ? `, ${count(changes.length, "change")} to look at` : ", as last accepted",
      ),
      h(
        ".row.push",
        may("admin") && changes.length > 1 && button("Accept all", () => accept(...changes), "small"),
        !server.fault && h("a.button.small", { href: path`/policy/servers/${server.name}` }, "Inspect"),
      ),
    );
    return panel(
      server.name,
      null,
      h(
        ".stack",
        status,
        server.fault && block(server.fault),
        changes.length > 0 && h("ul.changes", changes.map(changeRow)),
      ),
    );
  }

  const reload = coalesce(async () => {
    const [known, changes] = await Promise.all([all("/v1/servers"), all("/v1/tools/changes")]);
    for (const server of new Set(changes.map((it) => it.server))) {
      // A server that is down has no list to inspect.
      const { tools } = await get(path`/v1/servers/${server}/inspect`).catch(() => ({ tools: [] }));
      for (const it of changes) if (it.server === server) it.draft = tools.find((tool) => tool.name === it.tool);
    }
    if (same(drawn, { known, changes })) return;
    if (drawn && changes.some((it) => !drawn.changes.some((old) => same(old, it)))) hold(list, GUARD);
    drawn = { known, changes };
    const none = empty(
      "policy",
      "No servers",
      h("code", "askfirst setup"),
      " puts the MCP servers of this machine behind the gate.",
    );
    fill(
      list,
      known.length
        ? known.map((it) =>
            serverPanel(
              it,
              changes.filter((change) => change.server === it.name),
            ),
          )
        : h(".panel", none),
    );
  });
  on("tools.", reload, signal);
  every(10_000, reload, signal);
  await reload();
  return list;
}
