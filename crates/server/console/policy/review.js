// Saving: a dry run first, which shows what the change loosens, and then the same request in earnest.

import { path, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { capital, count, sentence, wordBadge } from "../lib/format.js";
import { clone, keepsNumbers, OLD_BROWSER, same } from "../lib/json.js";
import { may } from "../lib/me.js";
import { compare, difference, phrase } from "../lib/text.js";
import { dialog, failure, notice, toast } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { discard, isDirty, policy } from "./draft.js";

/** The server gives each reason a place, but a stored document has no lines to point at. */
const withoutPlaces = (text) => text.replace(/ \((the version before|policy):1\)|^policy:1: /gm, "");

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
    h("small.muted", phrase(capital(withoutPlaces(it.why)))),
  );
}

const grouped = (list) => [...Map.groupBy(list, ({ agent, roles, ...rest }) => JSON.stringify(rest)).values()];

export const changes = (list) => h("ul.changes", grouped(list).map(change));
export const ways = (list) => count(grouped(list).length, "way");

function report({ looser, stricter, warnings = [] }) {
  const more = (title, content) => h("details", h("summary", title), content);
  return [
    looser.length
      ? [notice("warn", `This loosens the policy in ${ways(looser)}`), changes(looser)]
      : notice("good", "This loosens nothing"),
    stricter.length > 0 && more(`It tightens it in ${ways(stricter)}`, changes(stricter)),
    warnings.length > 0 &&
      more(
        count(warnings.length, "warning"),
        h(
          "ul.reasons",
          warnings.map((it) => h("li", phrase(it.message), it.fix && h("p.muted", phrase(capital(it.fix))))),
        ),
      ),
  ];
}

/** `steps` are requests as `[method, url, body]`. */
export async function review({ title, verb, steps, after, text }) {
  if (!keepsNumbers) return toast(OLD_BROWSER, "bad");
  const began = policy.etag;
  async function run(isDry) {
    const answers = [];
    for (const [method, url, body] of steps) {
      const etag = isDry || !answers.length ? began : `"${answers.at(-1).version}"`;
      const options = { body, query: { dry_run: isDry || null }, headers: { "If-Match": etag } };
      answers.push((await request(method, url, options)).value);
    }
    return answers;
  }
  const submit = async () => {
    const answers = await run(false);
    await discard();
    await after?.();
    toast(`Saved as version ${answers.at(-1).version}.`);
  };
  try {
    const answers = await run(true);
    const joined = Object.fromEntries(
      ["looser", "stricter", "warnings"].map((key) => [key, answers.flatMap((it) => it[key] ?? [])]),
    );
    dialog(
      { title, verb, submit, wide: true },
      report(joined),
      text && h("details", h("summary", "The change as text"), difference(text)),
    );
  } catch (error) {
    const isStale = error.status === 412;
    dialog(
      { title: "This cannot be saved", wide: true },
      failure(new Error(withoutPlaces(error.message))),
      isStale && h("p", "Someone has saved a newer version. Discard your changes, and make them again on that one."),
    );
  }
}

/** A developer may not send the whole policy, and so sends each agent that differs. */
function stepsFor(document) {
  if (may("admin")) return [["PUT", "/v1/policy", document]];
  const changed = Object.entries(document.agents ?? {}).filter(
    ([name, agent]) => !same(agent, policy.saved.agents?.[name]),
  );
  // Left out, these would be kept.
  return changed.map(([name, agent]) => [
    "PUT",
    path`/v1/agents/${name}`,
    { tool_policy: null, rules: null, servers: null, ...agent },
  ]);
}

/** Reviews the draft, with `change` made to a copy of it. Cancelling leaves the draft as it was. */
export function save({ change, after } = {}) {
  const document = clone(policy.draft);
  change?.(document);
  if (same(document, policy.saved)) return after ? after() : toast("The policy says so already.");
  const title = change && isDirty() ? "Save this, with your other unsaved changes?" : "Save this change?";
  const text = compare(yaml(policy.saved), yaml(document));
  return review({ title, verb: "Save", steps: stepsFor(document), after, text });
}
