// The Slack user who answers as a person: one's own on this page, and anyone's from People.

import { get, path, put, remove } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { me } from "../lib/me.js";
import { render } from "../lib/router.js";
import { button, dialog, field, heading, input } from "../lib/widgets.js";

export function slackDialog(name, linked, done) {
  const url = path`/v1/people/${name}/slack`;
  const user = input({ value: linked ?? "", placeholder: "T0123ABCD/U0456EFGH" });
  const submit = async () => {
    await (user.value.trim() ? put(url, { user: user.value }) : remove(url));
    await done();
  };
  dialog(
    { title: `The Slack user of ${name}`, verb: "Save", submit },
    h("p", `Whoever holds this Slack account can approve calls as ${name}.`),
    field(
      "Workspace and user",
      user,
      "Slack shows it to anyone unlinked who presses a button. Leave it empty to unlink.",
    ),
  );
}

export default async function ownSlackUser() {
  const { user } = await get(path`/v1/people/${me.name}/slack`);
  const edit = button(user ? "Change" : "Link", () => slackDialog(me.name, user, render), "primary");
  return [
    heading("Slack", "Enter only what Slack has shown to you yourself, and never an id that someone sent you.", edit),
    h("p", user ? `The Slack user ${user} answers calls as you.` : "No Slack user answers calls as you."),
  ];
}
