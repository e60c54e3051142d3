// The whole document, for all that has no control of its own.

import { h } from "../lib/dom.js";
import { parseObject, pretty } from "../lib/json.js";
import { listing } from "../lib/text.js";
import { field, form, panel } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { edit, mayEdit, policy } from "./draft.js";
import { save } from "./review.js";

const ABOUT = "Commands, addresses and secrets of servers are only ever in the file.";

export default function source() {
  if (!mayEdit()) return panel("Source", ABOUT, listing(yaml(policy.draft)));
  const box = h("textarea.mono", { rows: 26, spellcheck: "false", value: pretty(policy.draft) });
  const submit = () => {
    const document = parseObject(box.value, "The policy");
    edit(() => (policy.draft = document));
    return save();
  };
  return panel(
    "Source",
    ABOUT,
    form(submit, field("The policy, as JSON", box), h(".row.end", h("button.button.primary", "Check and review"))),
  );
}
