// What the workspace's own tools do, and whose word that is.

import { fill, h } from "../lib/dom.js";
import { badge } from "../lib/format.js";
import { button, choice, empty, field, panel, select } from "../lib/widgets.js";
import { edit, edits, mayEdit, policy, within } from "./draft.js";

const DOES = [["", "Not declared"], ["read", "Only reads"], ["write", "Adds something"], ["destroy", "Removes or overwrites"]];
const ORIGINS = {
  manual: ["A person’s word", "good", "All of it is believed."],
  import: ["Imported", "warn", "Believed only where it says that it destroys or reaches outside."],
  ai: ["A model’s word", "warn", "Never believed to be safer than its HTTP method, and it counts as outside."],
};

function toolPanel([name, given]) {
  const tool = given ?? {};
  const disabled = !mayEdit();
  const [whose, tone, belief] = ORIGINS[tool.origin] ?? ORIGINS.manual;
  // What a person saves here is their word, all of it.
  const set = (change) => edit((draft) => Object.assign(within(draft, "tools", name), change, tool.origin && { origin: "manual" }));
  const flag = (key, label, checked) => choice("checkbox", label, { checked, disabled, "data-key": `${name} ${key}`, onchange: (event) => set({ [key]: event.target.checked }) });
  const inspector = ["sql", "shell", "method", "action"].find((key) => tool[key]);
  const does = select(DOES, { value: tool.does ?? "", disabled, "data-key": name, onchange: (event) => set({ does: event.target.value || undefined }) });
  return panel(
    h("code", name),
    tool.description,
    h(
      ".stack",
      h("p.place", tool.http ? `${tool.http.method} ${tool.http.url}` : "A function that the caller runs"),
      h(
        ".row.flags",
        inspector ? h("p", `Each call is judged as ${inspector}, by its argument `, h("code", tool[inspector])) : field("What it does", does),
        flag("outside", "Reaches outside", tool.outside ?? Boolean(tool.http || tool.method)),
        flag("repeatable", "Safe to repeat", tool.repeatable === true),
      ),
      h(".row", badge(whose, tone), h("span.muted", belief), tone === "warn" && !disabled && button("Vouch for it", () => set({}), "small")),
    ),
  );
}

export default function custom({ signal }) {
  const list = h(".stack");
  function draw() {
    const tools = Object.entries(policy.draft.tools ?? {});
    const none = empty("policy", "No custom tools", "Declare your own functions and HTTP requests under ", h("code", "tools"), ", or run ", h("code", "askfirst import"), " on an OpenAPI document.");
    return fill(list, tools.length ? tools.map(toolPanel) : h(".panel", none));
  }
  edits.addEventListener("edit", draw, { signal });
  return draw();
}
