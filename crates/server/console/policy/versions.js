// Each version of the policy, what it loosened, and the way back to it.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, decider, moment } from "../lib/format.js";
import { listing } from "../lib/text.js";
import { button, dialog, pager, table, toast } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { isDirty, mayEdit, version } from "./draft.js";
import { changes, review, ways } from "./review.js";

async function view({ version, loosens }) {
  const { document } = await get(`/v1/policy/versions/${version}`);
  const loosened = loosens.length > 0 && h("", h("h3", "What it loosened"), changes(loosens));
  dialog({ title: `Version ${version}`, wide: true }, loosened, listing(yaml(document)));
}

function rollBack({ version }) {
  if (isDirty()) return toast("Save or discard your changes first.", "bad");
  return review({
    title: `Go back to version ${version}?`,
    verb: "Roll back",
    steps: [["POST", "/v1/policy/rollback", { version }]],
  });
}

function row(it) {
  const isCurrent = String(it.version) === version();
  const act = (label, action) =>
    button(label, () => action(it), "small", { "aria-label": `${label}: version ${it.version}` });
  return [
    [h("strong", it.version), " ", isCurrent && badge("In force", "good")],
    moment(it.at),
    decider(it.author),
    it.loosens.length
      ? badge(`Loosens in ${ways(it.loosens)}`, "warn")
      : h("span.muted", it.version === 1 ? "The first version" : "Loosens nothing"),
    h(".row.end", !isCurrent && mayEdit() && act("Roll back", rollBack), act("View", view)),
  ];
}

export default async function versions() {
  const list = h("");
  const pages = pager(async (cursor) => {
    const { data, next } = await get("/v1/policy/versions", { cursor, limit: 25 });
    fill(list, table(["Version", "Saved", "By", "Effect", ""], data.map(row)));
    return next;
  });
  await pages.reload();
  return h(".panel.flush", list, pages.element);
}
