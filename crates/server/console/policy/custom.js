// What the workspace's own tools do, and whose word that is.

import { fill, h } from "../lib/dom.js";
import { badge, count } from "../lib/format.js";
import { button, choice, empty, input, pager, select } from "../lib/widgets.js";
import { edit, edits, mayEdit, policy, within } from "./draft.js";

const PAGE = 25;
const DOES = [
  ["", "Not declared"],
  ["read", "Only reads"],
  ["write", "Adds something"],
  ["destroy", "Removes or overwrites"],
];
const ORIGINS = {
  manual: ["A person’s word", "good", "All of it is believed."],
  import: ["Imported", "warn", "Believed only where it says that it destroys or reaches outside."],
  ai: ["A model’s word", "warn", "Never believed to be safer than its HTTP method, and it counts as outside."],
};

function row([name, given]) {
  const tool = given ?? {};
  const disabled = !mayEdit();
  const [whose, tone, belief] = ORIGINS[tool.origin] ?? ORIGINS.manual;
  // What a person saves here is their word, all of it.
  const set = (change) =>
    edit((draft) => Object.assign(within(draft, "tools", name), change, tool.origin && { origin: "manual" }));
  const flag = (key, label, checked) =>
    choice("checkbox", label, {
      checked,
      disabled,
      "data-key": `${name} ${key}`,
      onchange: (event) => set({ [key]: event.target.checked }),
    });
  const inspector = ["sql", "shell", "method", "action"].find((key) => tool[key]);
  const does = select(DOES, {
    value: tool.does ?? "",
    disabled,
    "aria-label": `What ${name} does`,
    "data-key": name,
    onchange: (event) => set({ does: event.target.value || undefined }),
  });
  const vouch = () => {
    // The button goes away, and focus must not go with it.
    element.querySelector("input")?.focus();
    set({});
  };
  const element = h(
    "li",
    h(
      "",
      h("h2", h("code", name)),
      tool.description && h("p", tool.description),
      h("p.place", tool.http ? `${tool.http.method} ${tool.http.url}` : "A function that the caller runs"),
    ),
    h(
      "",
      { role: "group", "aria-label": name },
      inspector ? h("p", `Judged as ${inspector}, by its argument `, h("code.name", tool[inspector])) : does,
      flag("outside", "Reaches outside", tool.outside ?? Boolean(tool.http || tool.method)),
      flag("repeatable", "Safe to repeat", tool.repeatable === true),
    ),
    h(
      "",
      badge(whose, tone),
      h("p.muted", belief),
      tone === "warn" && !disabled && button("Vouch for it", vouch, "small", { "aria-label": `Vouch for it: ${name}` }),
    ),
  );
  return element;
}

export default async function custom({ signal }) {
  const tools = () => Object.entries(policy.draft.tools ?? {});
  if (!tools().length) {
    return h(
      ".panel",
      empty(
        "policy",
        "No custom tools",
        "Declare your own functions and HTTP requests under ",
        h("code", "tools"),
        ", or run ",
        h("code", "askfirst import"),
        " on an OpenAPI document.",
      ),
    );
  }
  const list = h("");
  const search = input({
    type: "search",
    placeholder: `Search ${count(tools().length, "tool")}`,
    "aria-label": "Search the tools",
    oninput: () => pages.restart(),
  });
  const pages = pager((start = 0) => {
    const found = tools().filter(([name]) => name.toLowerCase().includes(search.value.toLowerCase()));
    fill(
      list,
      found.length
        ? h("ul.custom", found.slice(start, start + PAGE).map(row))
        : empty("policy", "No tools", "No name fits the search."),
    );
    return start + PAGE < found.length && start + PAGE;
  });
  edits.addEventListener("edit", pages.reload, { signal });
  await pages.reload();
  return [tools().length > 8 && search, h(".panel.flush", list, pages.element)];
}
