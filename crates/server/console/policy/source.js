// The whole document, for all that has no control of its own. Only the server reads what is typed here.

import { h } from "../lib/dom.js";
import { pretty } from "../lib/json.js";
import { listing } from "../lib/text.js";
import { field, form, panel } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { mayType, policy, type } from "./draft.js";
import { save } from "./review.js";

const ABOUT = "Commands, addresses and secrets of servers are only ever in the file.";

export default function source() {
  if (!mayType()) return panel("Source", ABOUT, listing(yaml(policy.draft)));
  const box = h("textarea.mono", {
    rows: 26,
    spellcheck: "false",
    value: policy.typed ?? pretty(policy.draft),
    oninput: ({ target }) => type(target.value),
  });
  const check = h(".row.end", h("button.button.primary", "Check and review"));
  return panel("Source", ABOUT, form(save, field("The policy, as JSON or YAML", box), check));
}
