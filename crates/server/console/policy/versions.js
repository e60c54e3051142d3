// Each version of the policy, what it changed and loosened, and the way back to it.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, count, decider, moment } from "../lib/format.js";
import { isNested } from "../lib/json.js";
import { compare, difference, listing } from "../lib/text.js";
import { button, dialog, pager, table, toast } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { isDirty, mayEdit, version } from "./draft.js";
import { changes, review, ways } from "./review.js";

/** How many changed keys a row names. */
const NAMED = 3;

const documentOf = async (version) => yaml((await get(`/v1/policy/versions/${version}`)).document);

async function view({ version, loosens }) {
  const [text, earlier] = await Promise.all([documentOf(version), version > 1 && documentOf(version - 1)]);
  const part = (title, content) => h("", h("h3", title), content);
  dialog(
    { title: `Version ${version}`, wide: true },
    loosens.length > 0 && part("What it loosened", changes(loosens)),
    earlier && part("What it changed", difference(compare(earlier, text))),
    part("The whole policy", listing(text)),
  );
}

const brief = (value) =>
  isNested(value) ? (value.name ?? value.match ?? value.tool ?? "…") : JSON.stringify(value).replace(/^"|"$/g, "");

/** One key that differs from the version before. */
function keyEdit({ path, before, after }) {
  const items = (sign, list) => (Array.isArray(list) ? list.map((item) => `${sign} ${brief(item)}`) : []);
  const words = [before, after].some(Array.isArray)
    ? [...items("−", before), ...items("+", after)].join(", ") || "changed"
    : [before, after].map((it) => (it === null ? "not set" : brief(it))).join(" → ");
  return h("p.edit", h("span.place", path.join(".")), " ", words);
}

function effect({ version, loosens, restores, edits = [] }) {
  const plain = h("span.muted", version === 1 ? "The first version" : "Loosens nothing");
  return [
    h(
      ".row",
      restores && badge(`Rollback to version ${restores}`),
      loosens.length ? badge(`Loosens in ${ways(loosens)}`, "warn") : plain,
    ),
    edits.slice(0, NAMED).map(keyEdit),
    edits.length > NAMED && h("p.edit.muted", `and ${count(edits.length - NAMED, "more key")}`),
  ];
}

function rollBack({ version }) {
  if (isDirty()) return toast("Save or discard your changes first.", "bad");
  return review({
    title: `Go back to version ${version}?`,
    verb: "Roll back",
    steps: [{ method: "POST", url: "/v1/policy/rollback", body: { version } }],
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
    effect(it),
    h(".row.end", !isCurrent && mayEdit() && act("Roll back", rollBack), act("View", view)),
  ];
}

export default async function versions() {
  const list = h("");
  const pages = pager(async (cursor) => {
    const { data, next } = await get("/v1/policy/versions", { cursor, limit: 25, edits: true });
    fill(list, table(["Version", "Saved", "By", "Effect", ""], data.map(row)));
    return next;
  });
  await pages.reload();
  return h(".panel.flush", list, pages.element);
}
