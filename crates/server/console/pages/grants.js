import { all, coalesce, path, remove } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { caller, categoryBadge, relative } from "../lib/format.js";
import { every, on } from "../lib/live.js";
import { may, me } from "../lib/me.js";
import { block } from "../lib/text.js";
import { button, empty, heading, table, toast } from "../lib/widgets.js";

export default async function grants({ signal }) {
  const list = h(".panel.flush");

  function row(grant) {
    const revoke = async () => {
      await remove(path`/v1/grants/${grant.id}`);
      toast("Revoked. Such calls ask again.");
      await reload();
      document.querySelector("h1")?.focus();
    };
    return [
      [h("code", grant.tool), " ", categoryBadge(grant.category)],
      block(grant.covers),
      caller(grant),
      h("a", { href: path`/calls/${grant.call_id}`, "data-key": grant.call_id }, grant.granted_by),
      relative(grant.expires_at),
      (may("approver") || [grant.person, grant.granted_by].includes(me.name)) &&
        button("Revoke", revoke, "small", { "aria-label": `Revoke the grant for ${grant.tool}`, "data-key": grant.id }),
    ];
  }

  const reload = coalesce(async () => {
    const rows = (await all("/v1/grants")).map(row);
    const none = empty(
      "grants",
      "No standing grants",
      "Choose Grant on a card to approve it and not be asked about such calls for a while.",
    );
    fill(list, rows.length ? table(["Tool", "Covers", "For", "Granted by", "Expires", ""], rows) : none);
  });
  on("grants.", reload, signal);
  every(30_000, reload, signal);
  await reload();
  return [heading("Grants", "Calls that run unasked for a while, because someone said so on a card."), list];
}
