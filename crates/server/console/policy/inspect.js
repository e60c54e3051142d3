// Drafts a server's entry from its tool list, with a person settling each guess. No tool is called.

import { coalesce, get, path, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { badge, capital, count } from "../lib/format.js";
import { listing } from "../lib/text.js";
import { button, choice, copy, dialog, field, panel, select, table } from "../lib/widgets.js";
import { yaml } from "../lib/yaml.js";
import { entriesOf, fits, mayEdit, policy } from "./draft.js";
import { remarks, save } from "./review.js";

const GATES = {
  read_only: "Runs as a read",
  confirm_when_args: "Asks if it has arguments",
  confirm: "Asks",
  hide: "Hidden",
};
const FORMS = [
  ["map", "Admit them, and ask unless they say that they read"],
  ["list", "Leave them out"],
];
const WARNINGS = { "tool.secretArgs": "Takes a secret", "tool.suspiciousText": "Suspicious text" };

const isGuess = (tool) => tool.proposal === "read_only?" && !tool.inspector_decides;

const quote = (text) =>
  text.length > 160 ? h("details.quote.muted", h("summary", `${text.slice(0, 120)}…`), text) : h("p.quote.muted", text);

export const warnings = (tool) => tool.warnings.map((code) => badge(WARNINGS[code] ?? code, "bad"));

/** The names and patterns of the tools that a server's entry decides already. */
function decidedBy({ tools, behaviour }) {
  if (Array.isArray(tools)) return tools.map((it) => it.name ?? it.match ?? it);
  const lists = Object.entries(tools ?? {})
    .filter(([key]) => key !== "allow")
    .flatMap(([, names]) => names ?? []);
  const declared = Object.entries(behaviour ?? {}).filter(([, it]) => Object.keys(it).some((key) => key !== "returns"));
  return [...lists, ...declared.map(([pattern]) => pattern)].filter((it) => typeof it === "string");
}

export default async function inspect({ parts: [, server] }) {
  const url = path`/v1/servers/${server}/inspect`;
  const { tools, areas, descriptions } = await get(url);
  const [saved = {}] = entriesOf(policy.saved, server);
  const isIn = (patterns, tool) => patterns.some((pattern) => fits(pattern, tool.name));
  const isDenied = (tool) => isIn(saved.deny ?? [], tool);
  const isDecided = (tool) => isDenied(tool) || isIn(decidedBy(saved), tool);
  const answers = { form: Array.isArray(saved.tools) ? "list" : "map", tools: Object.create(null) };
  const allowed = saved.tools?.allow ?? [];
  const ticked = new Set(allowed);
  const patterns = [...new Set([...areas.map((it) => it.pattern), ...allowed])];
  const shown = h(".stack");
  const asFile = () => yaml({ servers: { [server]: drafted.entry } });
  let drafted;
  const redraft = coalesce(async () => {
    // An empty list would keep the saved one.
    drafted = await post(url, { ...answers, allow: allowed.length && !ticked.size ? ["*"] : [...ticked] });
    fill(shown, remarks("warn", drafted.unmet), remarks("plain", drafted.notes), listing(asFile()));
  });

  function row(tool) {
    const proposed =
      tool.inspector_decides && tool.proposal !== "hide"
        ? `Judged by its ${tool.door.kind}`
        : isGuess(tool)
          ? "Not settled: asks"
          : `${GATES[tool.proposal]} (proposed)`;
    const description = Object.hasOwn(descriptions, tool.name) && descriptions[tool.name];
    const onchange = ({ target }) => {
      if (target.value) answers.tools[tool.name] = target.value;
      else delete answers.tools[tool.name];
      redraft();
    };
    return [
      [
        h("code", tool.name),
        h(".row", tool.door && badge(`${tool.door.kind} in ${tool.door.argument}`), warnings(tool)),
      ],
      [capital(tool.why), description && quote(description)],
      isDenied(tool)
        ? badge("Denied by its entry", "bad")
        : select([["", isDecided(tool) ? "As its entry says" : proposed], ...Object.entries(GATES)], {
            value: answers.tools[tool.name] ?? "",
            onchange,
            "aria-label": `Answer for ${tool.name}`,
          }),
    ];
  }

  function area(pattern) {
    const onchange = ({ target }) => {
      if (target.checked) ticked.add(pattern);
      else ticked.delete(pattern);
      redraft();
    };
    const size = tools.filter((tool) => fits(pattern, tool.name)).length;
    return choice("checkbox", [h("code", pattern), ` (${size})`], { checked: ticked.has(pattern), onchange });
  }

  async function store() {
    await redraft();
    const { entry, unmet, notes } = drafted;
    if (unmet.length) dialog({ title: "This cannot be saved" }, remarks("warn", unmet));
    else await save({ change: (document) => Object.assign(entriesOf(document, server)[0], entry), notes });
  }

  const form = select(FORMS, {
    value: answers.form,
    onchange: () => {
      answers.form = form.value;
      redraft();
    },
  });
  const group = (title, about, some) =>
    some.length > 0 && panel(title, about, table(["Tool", "Why", "Answer"], some.map(row)));

  const guesses = tools.filter((tool) => isGuess(tool) && !isDecided(tool));
  const rest = tools.filter((tool) => !guesses.includes(tool));
  const groups = h(
    ".stack.loose.proposals",
    group(
      `${count(guesses.length, "guess", "guesses")} to settle`,
      "These seem only to read, but nothing vouches for it. Until you say so, they ask.",
      guesses,
    ),
    group(
      "Not in the entry yet",
      "Proposed from names, descriptions and schemas.",
      rest.filter((tool) => !isDecided(tool)),
    ),
    group("In the entry", "What the entry says of these stands, unless you answer for one.", rest.filter(isDecided)),
  );
  const inFile = [
    "On the server, ",
    h("code", `askfirst inspect ${server} --write`),
    " puts an entry in the file and keeps its comments.",
  ];
  await redraft();
  return [
    h(
      "",
      h("h2", h("a", { href: "/policy/servers" }, "Servers"), " / ", server),
      h(
        "p.muted",
        `A draft from its list of ${count(tools.length, "tool")}. None is called, and nothing changes until you save.`,
      ),
    ),
    groups,
    patterns.length > 0 &&
      panel(
        "Areas",
        "Tick those that agents need, and only they are admitted. With none ticked, all are.",
        h(".row.flags", patterns.map(area)),
      ),
    panel(
      "The entry",
      policy.isFile && inFile,
      h(
        ".stack",
        field("Tools that the server adds later", form),
        shown,
        h(
          ".row.end",
          button("Copy", () => copy(asFile())),
          mayEdit() && button("Review and save the entry", store, "primary"),
        ),
      ),
    ),
  ];
}
