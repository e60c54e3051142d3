//! Every key of the policy file.

use super::shape::Shape::{
    self, Any, Count, Duration, Either, Flag, List, Map, Object, Size, Text, Word,
};
use super::shape::{Key, key};

const TEXTS: Shape = List(&Text);
const ONE_OR_MORE: Shape = Either(&Text, &TEXTS);
const POSITIVE: Shape = Count(1, u32::MAX as u64);
const ANSWER: Shape = Word(&["allow", "ask", "deny", "confirm=ask", "block=deny"]);
const LABELS: Shape = List(&Word(&["untrusted", "private"]));
const DOES: Shape = Word(&["read", "write", "destroy"]);

#[rustfmt::skip]
pub(super) const FILE: Shape = Object(&[&[
    key("version", Count(1, 1), "The version of this format."),
    key("servers", Map(&SERVER), "MCP servers, by name."),
    key("tools", Map(&CUSTOM_TOOL), "Your own function tools and HTTP tools, by name."),
    key("tool_policy_defaults", ROWS, "What runs, asks or is denied, for every agent."),
    key("rules", List(&RULE), "Rules for every agent."),
    key("agents", Map(&AGENT), "Agents, by name."),
    key("presets", List(&Word(&["coding"])), "Ready-made judgement. `coding` is for a coding agent's shell and files."),
    key("places", PLACES, "Further patterns of paths for each place."),
    key("host_tools", BEHAVIOURS, "What a coding agent's built-in tools do."),
    key("templates", Map(&TEMPLATE), "Approval cards, by name."),
    key("tests", List(&TEST), "Requests, and the decisions that they must get."),
    key("approvals", APPROVALS, "How calls wait."),
    key("limits", LIMITS, "Bounds on input, and on what one key may use."),
    key("log", LOG, "The audit log.").file_only(),
    key("store", Text, "A SQLite path or a postgres:// URL.").file_only(),
    key("listen", Text, "The address of `askfirst serve`.").file_only(),
    key("public_url", Text, "Where people reach the console.").file_only(),
    key("oidc", OIDC, "Sign-in through an OpenID Connect provider.").file_only(),
    key("webhooks", List(&WEBHOOK), "Where to send events.").file_only(),
    key("slack", SLACK, "A Slack app that posts cards with buttons.").file_only(),
    key("machines", MACHINES, "Laptops that join this server.").file_only(),
    key("managed_by", Word(&["file", "store"]), "Which copy of the policy is the truth.").file_only(),
    key("models", Map(&MODEL), "Models for hosted sessions, by name.").file_only(),
    key("shadow", Text, "A second policy file, tried on live calls and never enforced.").file_only(),
    key("$schema", Text, "This schema's address, for editors.").file_only(),
]]);

#[rustfmt::skip]
const PLACES: Shape = Object(&[&[
    key("project", TEXTS, "Changes here run, once the files are saved."),
    key("scratch", TEXTS, "Changes here run."),
    key("secret", TEXTS, "Even reading asks."),
    key("startup", TEXTS, "What runs later by itself. Changes ask."),
    key("elsewhere", TEXTS, "Changes ask."),
]]);

#[rustfmt::skip]
const SERVER: Shape = Object(&[&[
    key("command", Text, "The program of a stdio server.").file_only(),
    key("args", TEXTS, "Its arguments.").file_only(),
    key("env", Map(&Text), "Its environment, beyond a minimal one.").file_only(),
    key("cwd", Text, "Its working folder.").file_only(),
    key("inherit_env", Flag, "It also gets the gate's whole environment.").file_only(),
    key("inherit_cwd", Flag, "Under `askfirst mcp` it starts in the client's folder, in place of cwd.").file_only(),
    key("url", Text, "The address of a Streamable HTTP server.").file_only(),
    key("headers", Map(&Text), "Headers sent to it.").file_only(),
    key("oauth", OAUTH, "How `askfirst login` signs in to it.").file_only(),
    key("timeout", Duration, "How long one call may take.").file_only(),
    key("prefix", Text, "Put before each tool's name."),
    key("trust", Flag, "Believe this server's readOnlyHint."),
    key("returns", LABELS, "What its resources hold, and the results of its tools that do not say."),
    key("forward_caller", Flag, "Tell the server who is calling."),
    key("on_change", Word(&["notify", "hide"]), "What to do with new and changed tools."),
    key("denied_on", TEXTS, "Codes by which the server refuses one person a tool.").alias("deniedOn"),
    key("behaviour", BEHAVIOURS, "What its tools do, by name or pattern.").alias("behavior"),
    key("tools", Either(&List(&LISTED_TOOL), &TOOL_LISTS), "Which tools are admitted, and which ask.").narrows(),
    key("deny", TEXTS, "Patterns of tools to leave out."),
]]);

#[rustfmt::skip]
const OAUTH: Shape = Object(&[&[
    key("client_id", Text, "A client that you registered with the authorisation server."),
    key("client_secret", Text, "That client's secret."),
    key("scopes", TEXTS, "The scopes to ask for, in place of those that the server names."),
    key("redirect_uri", Text, "The client's redirect address, on loopback."),
]]);

#[rustfmt::skip]
const LISTED_TOOL: Shape = Object(&[&[
    key("name", Text, "One tool's exact name."),
    key("match", Text, "A pattern, in place of a name."),
    key("read_only", Flag, "It changes nothing.").alias("readOnly"),
    key("roles", TEXTS, "Only for callers with one of these roles.").narrows(),
    key("description", Text, "Replaces the server's description."),
], GATE]);

#[rustfmt::skip]
const GATE: &[Key] = &[
    key("direct", Flag, "A button may call it, with no model."),
    key("confirm", Either(&Flag, &CONFIRM), "Always ask.").narrows(),
];

#[rustfmt::skip]
const TOOL_LISTS: Shape = Object(&[&[
    key("allow", TEXTS, "Admit only these.").narrows(),
    key("hidden", TEXTS, "Leave these out."),
    key("confirm", TEXTS, "These ask."),
    key("confirm_when_args", TEXTS, "These ask unless called without arguments.").alias("confirmWhenArgs"),
    key("read_only", TEXTS, "These change nothing, and run.").alias("readOnly"),
    key("direct", TEXTS, "A button may call these, with no model."),
]]);

#[rustfmt::skip]
const CONFIRM: Shape = Object(&[&[
    key("preview", Text, "A read-only tool whose result the card shows."),
    key("preview_args", Word(&["ids", "all"]), "Which arguments the preview gets.").alias("previewArgs"),
    key("template", Text, "An entry of `templates`."),
    key("button", Text, "The verb on the approve button."),
    key("ignore", TEXTS, "JSON pointers to leave out when previews are compared."),
    key("approvers", APPROVERS, "Who must agree.").narrows(),
]]);

#[rustfmt::skip]
const APPROVERS: Shape = Object(&[&[
    key("roles", TEXTS, "Each approver needs one of these roles.").narrows(),
    key("count", POSITIVE, "How many distinct people. The default is 1."),
    key("not_requester", Flag, "The person for whom the agent acts does not count."),
]]);

const BEHAVIOURS: Shape = Map(&Either(&DOES, &Object(&[DECLARATION])));

#[rustfmt::skip]
const DECLARATION: &[Key] = &[
    key("does", DOES, "What every call does."),
    key("outside", Flag, "It reaches systems beyond this workspace."),
    key("repeatable", Flag, "Running it twice is safe."),
    key("memory", Flag, "It saves to the agent's memory."),
    key("returns", LABELS, "What its results hold. The default is untrusted for a call that reaches outside."),
    key("sql", Text, "The argument that holds SQL."),
    key("dialect", Word(&["postgres", "mysql", "sqlite", "postgresql=postgres", "mariadb=mysql"]), "The engine that runs the SQL."),
    key("functions", Map(&DOES), "What your own SQL functions do."),
    key("shell", Text, "The argument that holds a shell line or an argv list."),
    key("commands", Map(&DOES), "What commands do, by pattern."),
    key("path", ONE_OR_MORE, "The arguments that hold paths of files."),
    key("method", Text, "The argument that holds an HTTP method."),
    key("action", Text, "The argument whose value selects what the tool does."),
    key("actions", Map(&DOES), "What each value does."),
];

#[rustfmt::skip]
const CUSTOM_TOOL: Shape = Object(&[&[
    key("description", Text, "What the model is told."),
    key("parameters", Map(&Any), "The JSON Schema of its arguments."),
    key("http", HTTP, "Makes it an HTTP tool, which the gate runs."),
    key("origin", Word(&["manual", "import", "ai"]), "Whose word the declaration is."),
], DECLARATION, GATE]);

#[rustfmt::skip]
const HTTP: Shape = Object(&[&[
    key("method", Word(&["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"]), "The request's method.").required(),
    key("url", Text, "Its address; {name} stands for an argument.").required(),
    key("headers", Map(&Text), "Its headers.").file_only(),
]]);

#[rustfmt::skip]
const ROWS: Shape = Object(&[&[
    key("destructive", ANSWER, "Calls that remove or overwrite."),
    key("open_world", ANSWER, "Calls that reach outside, reads too."),
    key("undeclared", ANSWER, "Other writes, and calls about which nothing is known."),
    key("unknown", ANSWER, "Calls that an inspector cannot judge."),
    key("default", ANSWER, "The least that every tool gets."),
    key("leaking", ANSWER, "Calls that reach outside, once the conversation has read private and untrusted data."),
    key("after_untrusted", ANSWER, "Calls that are not reads, once the conversation has read untrusted data."),
    key("require_approval", TEXTS, "Patterns that always ask."),
    key("deny", TEXTS, "Patterns that are always denied."),
    key("tool:", ANSWER, "One tool's answer, in place of the other keys here."),
]]);

#[rustfmt::skip]
const RULE: Shape = Object(&[&[
    key("name", Text, "Shown on cards and in the log."),
    key("tool", ONE_OR_MORE, "Patterns of the tools that it applies to.").narrows(),
    key("when", Text, "A CEL condition.").narrows(),
    key("command", ONE_OR_MORE, "Patterns for the commands of a shell line.").narrows(),
    key("then", Word(&["ask", "deny", "approve", "confirm=ask", "block=deny"]), "What happens when it holds.").required(),
    key("reason", Text, "What the agent is told."),
    key("approvers", APPROVERS, "Who must agree, for `then: ask`.").narrows(),
    key("expires", Duration, "How long the call waits, for `then: ask`."),
    key("despite", List(&Word(&["leaking", "after_untrusted"])), "Lets `then: approve` answer these asks too."),
    key("max", Object(&[&[
        key("count", Count(0, u32::MAX as u64), "How many calls.").narrows(),
        key("total", Text, "The most that their amounts may add up to.").narrows(),
        key("of", Text, "A call's amount in CEL, such as args.amount."),
        key("by", Text, "What to count separately, in CEL, such as args.order."),
        key("per", Duration, "In how long.").required(),
    ]]), "How much `then: approve` may answer.").narrows(),
]]);

#[rustfmt::skip]
const AGENT: Shape = Object(&[&[
    key("description", Text, "What the agent is for."),
    key("roles", TEXTS, "Only for callers with one of these roles.").narrows(),
    key("servers", Map(&SERVER), "The only servers that it holds, each with a further entry.").narrows(),
    key("tools", TEXTS, "The only custom tools that it holds.").narrows(),
    key("tool_policy", ROWS, "Overrides tool_policy_defaults, key by key."),
    key("rules", List(&RULE), "Rules for this agent."),
    key("approvers", APPROVERS, "Who must agree where an ask names nobody, beside the workspace's default.").narrows(),
    key("no_approver", Flag, "Nobody can answer, so an ask is denied."),
    key("hold", Duration, "How long one MCP request waits."),
    key("tasks", Flag, "Answer with MCP tasks where the client declares them."),
    key("model", Text, "An entry of `models`."),
    key("instructions", Text, "The system prompt of its sessions."),
    key("subtasks", Flag, "Gives it spawn_subtask."),
    key("members", TEXTS, "Agents to which it may delegate."),
    key("memory", Flag, "Gives it remember and recall."),
    key("overview", Object(&[&[key("source", Object(&[&[
        key("tool", Text, "A declared read.").required(),
        key("arguments", Map(&Any), "Its arguments."),
    ]]), "The call to make.").required()]]), "A read that a session serves with no model."),
    key("limits", Object(&[&[
        key("steps", POSITIVE, "Model calls in a turn."),
        key("depth", Count(0, 16), "Helpers and members within each other."),
        key("time", Duration, "Working time in a turn."),
    ]]), "Bounds on a turn."),
]]);

#[rustfmt::skip]
const TEMPLATE: Shape = Object(&[&[
    key("title", Text, "The card's title; it sees args and preview."),
    key("body", Text, "The card's text."),
]]);

#[rustfmt::skip]
const TEST: Shape = Object(&[&[
    key("name", Text, "Shown when it fails."),
    key("tool", Text, "The name that the agent sees, or host/NAME for a coding agent's own tool.").required(),
    key("arguments", Map(&Any), "The call's arguments."),
    key("agent", Text, "The agent that calls."),
    key("caller", Text, "The caller's name."),
    key("roles", TEXTS, "The caller's roles."),
    key("cwd", Text, "The working folder."),
    key("preview", Any, "What the preview gives, for rules that read it."),
    key("no_approver", Flag, "Nobody can answer."),
    key("tainted", Flag, "The turn has read something."),
    key("direct", Flag, "A button calls, with no model."),
    key("flow", LABELS, "What the conversation has read."),
    key("expect", Word(&["allow", "ask", "deny", "hidden", "confirm=ask", "block=deny"]), "The decision.").required(),
    key("category", Word(&["read_only", "undeclared", "open_world", "destructive", "unknown"]), "The category that it must get too."),
]]);

#[rustfmt::skip]
const APPROVALS: Shape = Object(&[&[
    key("hold", Duration, "How long one MCP request waits."),
    key("expires", Duration, "How long a call waits for an answer."),
    key("approvers", APPROVERS, "Who must agree where an ask names nobody.").narrows(),
    key("in_client", Flag, "Let the MCP client's own prompt answer."),
    key("notify", Flag, "Raise a desktop notification."),
]]);

#[rustfmt::skip]
const LIMITS: Shape = Object(&[&[
    key("message", Size, "The largest message."),
    key("nesting", Count(1, 128), "The deepest JSON."),
    key("inspector_text", Size, "The longest text that an inspector judges."),
    key("pending", POSITIVE, "Pending calls for one caller."),
    key("rate", POSITIVE, "Requests a second for one key."),
    key("stored", Size, "What one key may add to the store in an hour."),
    key("streams", POSITIVE, "Open event streams for one key."),
    key("in_flight", Size, "How much of one key's large requests is worked on at once."),
]]);

#[rustfmt::skip]
const MACHINES: Shape = Object(&[&[
    key("agent", Text, "Anyone who can sign in may join a machine as this agent, with no key from an admin."),
    key("offline_for", Duration, "How long a machine's policy holds with no word from the server. The default is 3d."),
]]);

#[rustfmt::skip]
const LOG: Shape = Object(&[&[
    key("sync", Flag, "Commit every call's record before the call is sent."),
    key("retention", Duration, "How long records are kept. The default is for ever."),
]]);

#[rustfmt::skip]
const OIDC: Shape = Object(&[&[
    key("issuer", Text, "The provider's issuer URL.").required(),
    key("audience", Text, "The audience that tokens must name.").required(),
    key("roles_claim", Text, "The claim that holds a person's roles."),
    key("subject_claim", ONE_OR_MORE, "The claim that names a person; of several, the first that a token has. The default is sub."),
    key("scopes", ONE_OR_MORE, "The scopes to ask for. The default is openid, profile and email."),
    key("admit", Map(&ONE_OR_MORE), "Only people whose claims each hold one of these values.").narrows(),
    key("access", Map(&Word(&["member", "viewer", "approver", "developer", "admin", "owner"])), "The access level of each role."),
    key("clients", Map(&Object(&[&[
        key("agent", Text, "Its tokens are keys of this agent."),
        key("decides", Flag, "Its tokens carry their person's full access."),
    ]])), "The OAuth clients whose tokens are accepted."),
    key("client_id", Text, "The console's own client."),
    key("client_secret", Text, "Its secret."),
]]);

#[rustfmt::skip]
const WEBHOOK: Shape = Object(&[&[
    key("url", Text, "Where to post.").required(),
    key("secret", Text, "The signing secret."),
    key("token", Text, "Sent as a bearer token, such as an access token of ntfy."),
    key("events", List(&Word(&[
        "call.pending", "call.reminder", "call.decided", "call.expired", "call.voted", "call.finished",
        "session.requires_action", "tools.changed", "policy.changed",
    ])), "Which events. The default is all but call.voted and call.finished."),
    key("format", Word(&["standard", "slack", "teams", "ntfy", "json=standard"]), "The body's form."),
], ROUTE]);

#[rustfmt::skip]
const SLACK: Shape = Object(&[&[
    key("app_token", Text, "The app-level token, which starts with xapp-.").required(),
    key("bot_token", Text, "The bot token, which starts with xoxb-.").required(),
    key("api_url", Text, "Where Slack's API is. The default is https://slack.com/api."),
    key("channels", List(&Object(&[&[
        key("channel", Text, "A channel's id, or a user's for direct messages.").required(),
        key("show", Word(&["link", "card", "all"]), "How much the channel sees. The default is card."),
    ], ROUTE])), "Where cards are posted.").required(),
]]);

#[rustfmt::skip]
const ROUTE: &[Key] = &[
    key("agents", ONE_OR_MORE, "Only calls of agents that fit one of these patterns.").narrows(),
    key("tools", ONE_OR_MORE, "Only calls of tools that fit one of these patterns.").narrows(),
    key("roles", ONE_OR_MORE, "Only calls that need an approver with one of these roles.").narrows(),
    key("after", Duration, "Only once a call has waited this long."),
    key("remind", Either(&Duration, &List(&Duration)), "Remind when a call has waited this long."),
];

#[rustfmt::skip]
const MODEL: Shape = Object(&[&[
    key("provider", Word(&["openai", "anthropic"]), "The API that the endpoint speaks.").required(),
    key("url", Text, "The endpoint, where it is not the provider's own."),
    key("api_key", Text, "Its key."),
    key("model", Text, "The model's name there.").required(),
    key("timeout", Duration, "How long it may stay silent before the turn ends. The default is 2m."),
    key("api", Word(&["chat", "responses", "chat_completions=chat"]), "Which of OpenAI's two APIs. By default the endpoint decides."),
    key("reasoning_effort", Text, "How hard it thinks, in the provider's word, such as low or high."),
    key("max_tokens", POSITIVE, "The most tokens in one answer.").alias("max_output_tokens"),
    key("headers", Map(&Text), "Further headers of each request."),
    key("extra_body", Map(&Any), "Further fields of each request, such as temperature."),
]]);
