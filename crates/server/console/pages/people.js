// People and their keys.

import { all, coalesce, path, post, remove, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, relative, sentence, words } from "../lib/format.js";
import { on } from "../lib/live.js";
import { LEVELS, may, me } from "../lib/me.js";
import { button, copy, dialog, empty, field, heading, input, panel, select, table } from "../lib/widgets.js";
import { slackDialog } from "./slack.js";

const ACCESS = {
  member: "answers their own calls",
  viewer: "also reads all calls, the policy and the log",
  approver: "also answers anyone’s calls",
  developer: "also edits agents",
  admin: "also edits the policy, people and keys",
  owner: "everything",
};

const PERSON = "person";

const action = (label, name, act) => button(label, act, "small", { "aria-label": name, "data-key": name });

const mayManage = (access) => access !== "owner" || may("owner");

/** With a `person`, it saves only while they are as they were at `etag`. */
function personDialog(done, person, etag) {
  const name = input({ required: true });
  const levels = LEVELS.filter(mayManage).map((level) => [level, `${sentence(level)}: ${ACCESS[level]}`]);
  const access = select(levels, { value: person?.access ?? "approver" });
  const roles = input({ value: person?.roles.join(", ") });
  const submit = async () => {
    const rights = { access: access.value, roles: words(roles.value) };
    await (person
      ? request("PUT", path`/v1/people/${person.name}`, { body: rights, headers: { "If-Match": etag } })
      : post("/v1/people", { name: name.value.trim(), ...rights }));
    await done();
  };
  dialog(
    { title: person ? `Edit ${person.name}` : "Add a person", verb: person ? "Save" : "Add", submit },
    !person && field("Name", name),
    field("Access", access),
    field("Roles", roles, "The words that the policy uses, such as manager, with commas between them."),
  );
}

async function editDialog(name, done) {
  const { value, headers } = await request("GET", path`/v1/people/${name}`);
  personDialog(done, value, headers.get("ETag"));
}

function showOnce(title, about, secret) {
  const copying = button("Copy", () => copy(secret), "primary");
  dialog({ title }, h("p", about), h("pre.code", secret), h("", copying));
}

async function linkDialog(name) {
  const { url, expires_at } = await post(path`/v1/people/${name}/link`);
  const about = [
    `Whoever opens it first is signed in as ${name}, so send it only to them. It expires `,
    relative(expires_at),
    ".",
  ];
  showOnce(`A sign-in link for ${name}`, about, url);
}

async function keyDialog(people, done) {
  const agents = (await all("/v1/agents")).map(({ name }) => [
    `agent:${name}`,
    `The agent ${name}: it calls, and never decides`,
  ]);
  const person = select(
    people.filter((it) => mayManage(it.access)).map((it) => it.name),
    { value: me.name, required: true },
  );
  const agent = select([["", "Choose…"], [PERSON, "The person: it has their access, and can approve"], ...agents], {
    required: true,
  });
  const label = input();
  const expires = input({ placeholder: "90d" });
  const submit = async () => {
    const { key } = await post("/v1/keys", {
      for: person.value,
      agent: agent.value === PERSON ? undefined : agent.value.replace("agent:", ""),
      label: label.value || undefined,
      expires: expires.value || undefined,
    });
    await done();
    showOnce("The new key", "Copy it now. Only its hash is kept, so it cannot be shown again.", key);
  };
  dialog(
    { title: "Create a key", verb: "Create", submit },
    field("For", person),
    field("Held by", agent, [
      "Never give an agent a person’s key. Agents are named under ",
      h("code", "agents"),
      " in the policy.",
    ]),
    field("Label", label, "Optional: where the key is used."),
    field("Expires after", expires, "Optional: a time such as 12h or 90d."),
  );
}

export default async function peopleAndKeys({ signal }) {
  const content = h(".stack.loose");
  let people = [];

  function removal(verb, what, effect, url) {
    const submit = () => remove(url).then(reload);
    const confirm = () => dialog({ title: `${verb} ${what}?`, verb, kind: "danger", submit }, h("p", effect));
    return action(verb, `${verb} ${what}`, confirm);
  }

  const personRow = (it) => [
    [h("strong", it.name), " ", it.name === me.name && badge("You"), it.source === "oidc" && badge("OIDC")],
    sentence(it.access),
    it.roles.length > 0 &&
      h(
        ".row",
        it.roles.map((role) => badge(role)),
      ),
    mayManage(it.access) &&
      h(
        ".row.end",
        it.source !== "oidc" && [
          action("Sign-in link", `Sign-in link for ${it.name}`, () => linkDialog(it.name)),
          action("Edit", `Edit ${it.name}`, () => editDialog(it.name, reload)),
        ],
        action(it.slack ? "Slack: linked" : "Slack", `Slack user of ${it.name}`, () =>
          slackDialog(it.name, it.slack, reload),
        ),
        it.name !== me.name &&
          removal("Remove", it.name, "Their keys and sign-ins stop working at once.", path`/v1/people/${it.name}`),
      ),
  ];
  const keyRow = (it) => [
    [it.label && h("", h("strong", it.label)), h("span.place", it.id)],
    it.person,
    it.agent ? badge(`Agent ${it.agent}`) : badge("The person", "warn"),
    [relative(it.created_at), it.created_by && ` by ${it.created_by}`],
    it.last_used_at ? relative(it.last_used_at) : "Never",
    it.expires_at ? new Date(it.expires_at).toLocaleString() : "Never",
    removal(
      "Revoke",
      `the key ${it.label || it.id}`,
      "Whatever uses it is refused from now on.",
      path`/v1/keys/${it.id}`,
    ),
  ];

  const reload = coalesce(async () => {
    const [keys, everyone] = await Promise.all([all("/v1/keys"), all("/v1/people")]);
    people = everyone;
    const noKeys = empty(
      "people",
      "No keys yet",
      "An agent needs a key to call through this server, and a person can sign in with one.",
    );
    fill(
      content,
      panel(
        "People",
        "Access says what someone may do here. Roles are what the policy speaks about.",
        table(["Name", "Access", "Roles", ""], people.map(personRow)),
      ),
      panel(
        "Keys",
        "A key has the current access and roles of its person.",
        keys.length
          ? table(["Key", "For", "Held by", "Created", "Last used", "Expires", ""], keys.map(keyRow))
          : noKeys,
      ),
    );
  });
  on("people.", reload, signal);
  await reload();
  const actions = [
    button("Create a key", () => keyDialog(people, reload)),
    button("Add a person", () => personDialog(reload), "primary"),
  ];
  return [heading("People and keys", "Who may sign in, and what agents call with.", actions), content];
}
