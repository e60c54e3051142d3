import { all, coalesce, get, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, caller, relative, sentence } from "../lib/format.js";
import { every } from "../lib/live.js";
import { may, me } from "../lib/me.js";
import { empty, form, heading, notice, table } from "../lib/widgets.js";

const joinCommand = () => h("code", `askfirst setup --join ${location.origin}`);

/** Where `askfirst setup --join` sends a person. Anyone can write such a link, hence the warning. */
function join(query) {
  const [name, digest] = [query.get("name") ?? "", query.get("digest") ?? ""];
  const panel = h(".panel.stack");
  const submit = async () => {
    const { agent } = await post("/v1/machine-keys", { name, digest });
    fill(
      panel,
      notice("good", "This machine may now join", ` It calls as ${agent} for ${me.name}. Go back to your terminal.`),
    );
  };
  fill(
    panel,
    h("p", "Let ", h("strong", name), ` make calls in the name of ${me.name}? It can never approve one.`),
    h("p", "Its code is ", h("code", digest.slice(0, 8)), "."),
    notice(
      "warn",
      "Only if you started this yourself",
      " Your own terminal must show the same code. If someone sent you this link, close the page.",
    ),
    form(submit, h("button.button.primary", "Join this machine")),
  );
  return [heading("Join a machine"), panel];
}

export default async function machines({ parts, query, signal }) {
  if (parts[0] === "join") return join(query);
  const about = "Laptops whose hooks and gates obey this server's policy.";
  if (!may("viewer"))
    return [heading("Machines", about), empty("machines", "The list needs viewer access", "Join with ", joinCommand())];
  const list = h(".panel.flush");
  const row = (machine, newest) => [
    [machine.name, " ", h("small.muted", machine.id.slice(-6))],
    caller(machine),
    badge(sentence(machine.status), { joined: "good", revoked: "bad" }[machine.status]),
    relative(machine.heard_at),
    [
      String(machine.policy_version ?? "None"),
      " ",
      machine.status === "joined" && machine.policy_version < newest && badge("Behind", "warn"),
    ],
  ];
  const reload = coalesce(async () => {
    const [machines, versions] = await Promise.all([
      all("/v1/machines", { limit: 1000 }),
      get("/v1/policy/versions", { limit: 1 }),
    ]);
    const rows = machines.map((machine) => row(machine, versions.data[0]?.version ?? 0));
    const none = empty("machines", "No machine has joined", "Run ", joinCommand(), " on a laptop.");
    fill(list, rows.length ? table(["Machine", "For", "Status", "Last heard", "Policy version"], rows) : none);
  });
  every(20_000, reload, signal);
  await reload();
  return [heading("Machines", about), list];
}
