//! Tools whose effect is decided by one argument.

use indexmap::IndexMap;
use serde::Serialize;

use super::schema::Argument;
use super::words::{self, Verb, any_of};
use super::{Subject, actions};
use crate::Effect;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DoorKind {
    Sql,
    Shell,
    Method,
    Action,
}

/// The argument that decides what a tool does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Door {
    pub kind: DoorKind,
    pub argument: String,
}

/// A door, with what its inspector needs.
pub(super) struct Found {
    pub door: Door,
    pub actions: IndexMap<String, Effect>,
}

pub(super) fn find(tool: &Subject) -> Option<Found> {
    let first = |kind, fits: fn(&Subject, &Argument) -> bool| {
        let argument = tool
            .arguments
            .iter()
            .find(|argument| fits(tool, argument))?;
        Some(found(kind, argument, IndexMap::new()))
    };
    let action = || {
        tool.arguments.iter().find_map(|argument| {
            let actions = actions::listed(argument)?;
            let named = |action: &String| tool.name.contains(&action.to_lowercase());
            // On "list_events" an optional action is a filter, and on "check_permission" it is the question.
            let is_asked_about = words::has("rights", &tool.name);
            if (!argument.required || is_asked_about) && super::effect::plainly_reads(tool) {
                return None;
            }
            let decides =
                actions.values().any(|does| *does != Effect::Read) && !actions.keys().all(named);
            decides.then(|| found(DoorKind::Action, argument, actions))
        })
    };
    // An action comes before SQL and shell that it may or may not run.
    first(DoorKind::Method, is_method)
        .or_else(|| {
            first(DoorKind::Sql, |tool, argument| {
                argument.required && is_sql(tool, argument)
            })
        })
        .or_else(action)
        .or_else(|| first(DoorKind::Sql, is_sql))
        .or_else(|| first(DoorKind::Shell, is_shell))
        .or_else(|| first(DoorKind::Action, is_open_action))
        .or_else(|| first(DoorKind::Action, is_switch))
}

fn found(kind: DoorKind, argument: &Argument, actions: IndexMap<String, Effect>) -> Found {
    let argument = argument.name.to_owned();
    Found {
        door: Door { kind, argument },
        actions,
    }
}

/// False for `create_alert(sql)` or `add_cron_job(command)`, which store their text and do not just run it.
pub(super) fn only_runs(tool: &Subject, kind: DoorKind) -> bool {
    let stores = |word: &String| match (Verb::of(word), word.as_str(), kind) {
        (_, "write", DoorKind::Sql) | (_, "send" | "make", DoorKind::Method) => false,
        (Some(Verb::WriteOrNoun), word, _) => {
            kind != DoorKind::Action && !["request", "select", "use"].contains(&word)
        }
        (verb, ..) => verb.is_some_and(Verb::surely_writes),
    };
    let opening = tool.summary.first().and_then(|word| Verb::inflected(word));
    let sends = matches!(kind, DoorKind::Method | DoorKind::Action);
    !tool.name.iter().any(stores)
        && (sends || !opening.is_some_and(Verb::surely_writes))
        && !tool.arguments.iter().any(Argument::saves_to_file)
}

/// "validate_sql", but not if it does so "by running it".
pub(super) fn only_vets(tool: &Subject) -> bool {
    let runs = words::of_text(tool.description).windows(2).any(
        |pair| matches!(pair, [by, verb] if by == "by" && Verb::inflected(verb) == Some(Verb::Run)),
    );
    words::has("vetting", &tool.name) && !runs
}

/// Whether another argument could make a call do more than its door says: `find` beside `args: ["-delete"]`.
pub(super) fn has_company(tool: &Subject, door: &Door) -> bool {
    tool.arguments
        .iter()
        .filter(|other| other.name != door.argument && !other.is_flag())
        .any(|other| {
            let carries =
                is_sql(tool, other) || is_shell(tool, other) || actions::listed(other).is_some();
            let steers = words::is("beside-door", &other.words.join("+"));
            carries
                || (steers && (door.kind == DoorKind::Shell || other.ends_with("code-argument")))
        })
}

/// The one dialect that these words name.
pub(super) fn dialect(text: &[String]) -> Option<&'static str> {
    let mut named = ["postgres", "mysql", "sqlite"]
        .into_iter()
        .filter(|dialect| words::has(dialect, text));
    named.next().filter(|_| named.next().is_none())
}

fn is_method(tool: &Subject, argument: &Argument) -> bool {
    let last = argument.words.last().map(String::as_str);
    if !argument.is_text() || !matches!(last, Some("method" | "verb")) {
        return false;
    }
    // "get_response_schema" looks an operation up by its method, and sends nothing.
    let sends = |other: &Argument| words::has("request-part", &other.words);
    if super::effect::plainly_reads(tool)
        && words::has("about-requests", &tool.summary)
        && !tool.arguments.iter().any(sends)
    {
        return false;
    }
    let choices = words::of_text(&argument.choices().join(" "));
    let text = words::of_text(argument.description());
    if !choices.is_empty() {
        let methods = [
            "get", "head", "options", "post", "put", "patch", "delete", "trace", "connect",
        ];
        return choices
            .iter()
            .all(|choice| methods.contains(&choice.as_str()))
            && any_of(&choices, &["post", "put", "patch", "delete"]);
    }
    let addressed = |other: &Argument| any_of(&other.words, &["url", "uri", "path", "endpoint"]);
    any_of(&argument.words, &["http"])
        || any_of(&text, &["http", "post"])
        || (text.is_empty() && tool.arguments.iter().any(addressed))
}

fn is_sql(tool: &Subject, argument: &Argument) -> bool {
    if !argument.is_free_text() {
        return false;
    }
    if argument.words.last().is_some_and(|last| last == "sql") {
        return true;
    }
    if !argument.ends_with("sql-argument") && !argument.ends_with("shell-argument") {
        return false;
    }
    let own = [
        words::of_text(argument.description()),
        argument.words.clone(),
    ]
    .concat();
    let about = [tool.name.as_slice(), tool.summary.as_slice()].concat();
    if words::has("not-sql", &own) || words::has("not-sql", &about) {
        return false;
    }
    let searches = any_of(&tool.name, &["search"]);
    let on_database = any_of(&about, &["database", "db"]) && words::has("run", &about);
    words::has("sql", &own)
        || (argument.ends_with("sql-argument")
            && !searches
            && (words::has("sql", &about) || on_database))
}

fn is_shell(tool: &Subject, argument: &Argument) -> bool {
    if !argument.is_free_text() || !argument.ends_with("shell-argument") {
        return false;
    }
    let own = words::of_text(argument.description());
    let about = [&tool.name, &tool.summary, &own, &argument.words]
        .map(Vec::as_slice)
        .concat();
    let in_shell = words::has("shell", &about);
    match argument.words.last().map(String::as_str) {
        Some("line") => any_of(&argument.words, &["command"]),
        Some("script") => in_shell && !any_of(&about, &["javascript"]),
        _ => {
            in_shell
                || about
                    .iter()
                    .any(|word| Verb::inflected(word) == Some(Verb::Run))
        }
    }
}

/// An action whose values the schema does not give.
fn is_open_action(tool: &Subject, argument: &Argument) -> bool {
    argument.required
        && argument.is_text()
        && argument.choices().is_empty()
        && matches!(argument.name, "action" | "operation")
        && !(super::effect::plainly_reads(tool) && actions::names_no_change(argument))
}

/// An optional argument that adds an effect: a file to save the result in, or a flag that removes something.
fn is_switch(tool: &Subject, argument: &Argument) -> bool {
    if argument.required {
        return false;
    }
    if argument.is_flag() {
        let removes = |word: &String| Verb::of(word) == Some(Verb::Destroy);
        return argument.removes() && !tool.name.iter().any(removes);
    }
    let writes = tool
        .name
        .iter()
        .filter_map(|word| Verb::of(word))
        .any(|verb| verb.surely_writes() || verb == Verb::Run);
    let acts = tool.name.first().and_then(|word| Verb::of(word)) == Some(Verb::WriteOrNoun);
    argument.saves_to_file() && !writes && !acts
}
