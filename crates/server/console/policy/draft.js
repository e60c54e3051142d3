// The policy as saved, and the draft that the Policy pages edit. The draft outlives a change of page, not a reload.

import { request } from "../lib/api.js";
import { clone, pretty, same } from "../lib/json.js";
import { may } from "../lib/me.js";

/**
 * `typed` is the text under Source, once it differs from the draft. It then stands in the draft's place.
 * @type {{saved: any, draft: any, typed: string | null, etag: string | null, file: string | null, isFile: boolean}}
 */
export const policy = { saved: {}, draft: {}, typed: null, etag: null, file: null, isFile: true };
export const edits = new EventTarget();

export const isDirty = () => policy.typed !== null || !same(policy.saved, policy.draft);
export const version = () => policy.etag?.replace(/\D/g, "");

export const mayType = () => !policy.isFile && may("admin");

/** Whether the controls may edit this agent or, without one, the workspace. */
export const mayEdit = (agent) => !policy.isFile && policy.typed === null && may(agent ? "developer" : "admin");

/** A draft keeps the version that it began from, so that saving it cannot undo someone else's change. */
export async function load() {
  const { value, headers } = await request("GET", "/v1/policy");
  Object.assign(policy, { file: headers.get("Askfirst-File"), isFile: headers.get("Askfirst-Managed-By") !== "store" });
  if (!isDirty()) Object.assign(policy, { saved: value, draft: clone(value), etag: headers.get("ETag") });
  else if (policy.etag === headers.get("ETag") && value.servers) {
    // The file brings servers in with no new version. No control leaves a change to one in the draft.
    policy.saved.servers = value.servers;
    policy.draft.servers = clone(value.servers);
  }
}

export function edit(change) {
  change(policy.draft);
  edits.dispatchEvent(new Event("edit"));
}

export const type = (text) => edit((draft) => (policy.typed = text === pretty(draft) ? null : text));

export async function discard() {
  Object.assign(policy, { draft: clone(policy.saved), typed: null });
  await load();
  edits.dispatchEvent(new Event("edit"));
}

/** The object at `keys` within `root`, made if it is not there. */
export const within = (root, ...keys) => keys.reduce((object, key) => (object[key] ??= {}), root);

/** A server's entry in the workspace or, where it stands only under agents, each of theirs. */
export function entriesOf(document, server) {
  const own = (holder) => (Object.hasOwn(holder.servers ?? {}, server) ? [holder.servers[server]] : []);
  return own(document).length ? own(document) : Object.values(document.agents ?? {}).flatMap(own);
}

export const rowsOf = (document, agent) =>
  (agent ? document.agents?.[agent]?.tool_policy : document.tool_policy_defaults) ?? {};

/** Sets one key of the workspace's or an agent's rows; `undefined` leaves it to be inherited. */
export function setRow(agent, key, answer) {
  const [keys, name] = agent ? [["agents", agent], "tool_policy"] : [[], "tool_policy_defaults"];
  edit((draft) => {
    const owner = within(draft, ...keys);
    const rows = within(owner, name);
    if (answer) rows[key] = answer;
    else delete rows[key];
    if (!Object.keys(rows).length) delete owner[name];
  });
}

/** Whether a tool's name fits one of the policy's patterns. */
export const fits = (pattern, name) =>
  new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`, "s").test(name);

/** Every role that the policy speaks of. */
export function rolesIn(value) {
  if (!value || typeof value !== "object") return [];
  const each = Object.entries(value).flatMap(([key, member]) =>
    key === "roles" && Array.isArray(member) ? member : rolesIn(member),
  );
  return [...new Set(each)];
}

addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());
