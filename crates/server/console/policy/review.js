// Saving: a dry run first, which shows what the change loosens, and then the same request in earnest.

import { path, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capital, count, sentence, wordBadge } from "../lib/format.js";
import { clone, keepsNumbers, OLD_BROWSER, pretty, same } from "../lib/json.js";
import { may } from "../lib/me.js";
import { compare, difference, phrase } from "../lib/text.js";
import { dialog, failure, notice, toast } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { discard, isDirty, load, policy } from "./draft.js";
import { findings, folded, warnings, withoutPlaces } from "./warnings.js";

function whose(it) {
  return (
    (it.agent ? `for ${it.agent}` : "in the workspace") +
    (it.roles?.length ? ` with the role ${it.roles.join(", ")}` : "")
  );
}

/** `alike` differ only in whom they are for. */
function change(alike) {
  const [it] = alike;
  const example = it.kind === "future_tool" || it.annotations;
  return h(
    "li",
    h(
      ".row",
      it.tool ? [example && "A new tool such as", h("code", it.tool)] : h("strong", sentence(it.kind)),
      h("span.muted", alike.map(whose).join(", ")),
      (it.before || it.after) && h("span.push", wordBadge(it.before || "none"), " → ", wordBadge(it.after || "none")),
    ),
    it.arguments && h("p", h("span.muted", "Such as "), h("code", JSON.stringify(it.arguments))),
    it.flow && h("p.muted", `Once the conversation has read ${it.flow.join(" and ")} data`),
    h("small.muted", phrase(capital(withoutPlaces(it.why)))),
  );
}

const grouped = (list) => [...Map.groupBy(list, ({ agent, roles, ...rest }) => JSON.stringify(rest)).values()];

export const changes = (list) => h("ul.changes", grouped(list).map(change));
export const ways = (list) => count(grouped(list).length, "way");

/** `answers` are those of a dry run's steps. */
function report(answers) {
  const [looser, stricter] = ["looser", "stricter"].map((key) => answers.flatMap((it) => it[key]));
  return [
    looser.length
      ? [notice("warn", `This loosens the policy in ${ways(looser)}`), changes(looser)]
      : notice("good", "This loosens nothing"),
    warnings(answers.at(-1).warnings),
    stricter.length > 0 && folded(`It tightens it in ${ways(stricter)}`, changes(stricter)),
  ];
}

function refusal(error) {
  const { findings: errors, looser } = error.problem ?? {};
  const line = (it) =>
    policy.typed !== null && /^policy:\d+$/.test(it.at) && h("span.place", `Line ${it.at.slice(7)} `);
  if (errors) return notice("bad", "The policy has errors", findings(errors, line));
  if (looser) return [notice("bad", "Only an admin may make this change"), changes(looser)];
  const stale = "Someone has saved a newer version. Discard your changes, and make them again on that one.";
  return failure(error.status === 412 ? new Error(stale) : error);
}

/**
 * Each step is a request. `before` can stop the saving by throwing, and `after` follows it.
 * @param {{title: string, verb: string, steps: {method: string, url: string, body?: any, raw?: string}[],
 *   before?: () => any, after?: () => any, notes?: string[], text?: string}} what
 */
export async function review({ title, verb, steps, before, after, notes = [], text }) {
  if (!keepsNumbers) return toast(OLD_BROWSER, "bad");
  const began = policy.etag;
  async function run(isDry) {
    const answers = [];
    for (const { method, url, ...sent } of steps) {
      const etag = isDry || !answers.length ? began : `"${answers.at(-1).version}"`;
      const options = { ...sent, query: { dry_run: isDry || null }, headers: { "If-Match": `${etag}` } };
      answers.push((await request(method, url, options)).value);
    }
    return answers;
  }
  async function submit() {
    await before?.();
    const saved = `Saved as version ${(await run(false)).at(-1).version}.`;
    // The page is drawn anew from here on, which takes the dialog and any message in it away.
    try {
      await discard();
      await after?.();
      toast(saved);
    } catch (error) {
      toast(`${saved} But the rest failed: ${error.message}`, "bad");
    }
  }
  try {
    dialog(
      { title, verb, submit, wide: true },
      report(await run(true)),
      remarks("plain", notes),
      text && folded("The change as text", difference(text)),
    );
  } catch (error) {
    dialog({ title: "This cannot be saved", wide: true }, refusal(error));
  }
}

/** The server's sentences, each as a notice. */
export const remarks = (tone, list) => list.map((it) => notice(tone, null, h("p", phrase(`${capital(it)}.`))));

/** A developer may not send the whole policy, and so sends each agent that differs. */
function stepsFor(document) {
  if (may("admin")) return [{ method: "PUT", url: "/v1/policy", body: document }];
  const changed = Object.entries(document.agents ?? {}).filter(
    ([name, agent]) => !same(agent, policy.saved.agents?.[name]),
  );
  return changed.map(([name, agent]) => ({
    method: "PUT",
    url: path`/v1/agents/${name}`,
    // Left out, these would be kept.
    body: { tool_policy: null, rules: null, servers: null, ...agent },
  }));
}

/**
 * Reviews the draft, with `change` made to a copy of it. Cancelling leaves the draft as it was.
 * @param {{change?: (document: any) => any, before?: () => any, after?: () => any, notes?: string[]}} [what]
 */
export async function save({ change, ...more } = {}) {
  const title = change && isDirty() ? "Save this, with your other unsaved changes?" : "Save this change?";
  if (policy.typed !== null) {
    const steps = [{ method: "PUT", url: "/v1/policy", raw: policy.typed }];
    return review({ title, verb: "Save", steps, text: compare(pretty(policy.saved), policy.typed) });
  }
  // The change must start from the entries that are in force now.
  if (change) await load();
  const document = clone(policy.draft);
  change?.(document);
  if (same(document, policy.saved)) {
    await more.after?.();
    return toast("The policy says so already.");
  }
  const text = compare(yaml(policy.saved), yaml(document));
  return review({ title, verb: "Save", steps: stepsFor(document), text, ...more });
}
