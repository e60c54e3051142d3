//! Drafting a server's entry from its tool list.

mod actions;
mod areas;
mod door;
mod effect;
mod entry;
mod merge;
mod paths;
mod reads;
mod schema;
mod secrets;
mod settle;
mod subject;
mod suspicious;
mod words;
mod writes;

pub use areas::Area;
pub use door::{Door, DoorKind};
pub use entry::{Answers, Form};
pub use secrets::secret_args;
pub use settle::Remarks;
pub use suspicious::suspicious_text;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Effect, Hints, ToolDef};
use effect::Guess;
use subject::Subject;
use words::Verb;

#[derive(Debug, Clone, Serialize)]
pub struct Inspection {
    pub tools: Vec<ToolDraft>,
    /// Empty for a short list.
    pub areas: Vec<Area>,
}

#[derive(Debug, Clone, Serialize)]
pub struct ToolDraft {
    pub name: String,
    pub proposal: Proposal,
    /// May quote the server.
    pub why: String,
    pub door: Option<Door>,
    /// The `behaviour` for the door, with its dialect or actions, where an inspector can judge it; or for its paths.
    pub inspector: Option<Value>,
    /// Whether the tool does nothing but what its door says, so that a call judged a read may run.
    pub inspector_decides: bool,
    pub secret_args: Vec<String>,
    /// Codes of `askfirst check`.
    pub warnings: Vec<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposal {
    ReadOnly,
    /// A guess, for a person to settle.
    #[serde(rename = "read_only?")]
    MaybeReadOnly,
    ConfirmWhenArgs,
    Confirm,
    Hide,
}

/// Proposes what to do with each tool.
pub fn inspect(tools: &[ToolDef]) -> Inspection {
    let said = |tool: &ToolDef| {
        let text = tool.description.as_deref().unwrap_or_default();
        [words::of_name(&tool.name), words::of_text(text)].concat()
    };
    let all_said: Vec<_> = tools.iter().flat_map(said).collect();
    let dialect = door::dialect(&all_said);
    let foreign_sql = words::has("foreign-sql", &all_said);
    let names: Vec<_> = tools.iter().map(|tool| tool.name.as_str()).collect();
    Inspection {
        tools: tools
            .iter()
            .map(|tool| draft(tool, door::dialect(&said(tool)).or(dialect), foreign_sql))
            .collect(),
        areas: areas::find(&names),
    }
}

/// Whether its name, text or arguments suggest that it changes something. Hints play no part.
pub fn suggests_write(tool: &ToolDef) -> bool {
    let schema = tool.input_schema();
    let guess = effect::guess(&Subject::new(tool, &schema));
    matches!(guess, Guess::Writes(_) | Guess::WritesWithArguments)
}

fn draft(tool: &ToolDef, dialect: Option<&str>, foreign_sql: bool) -> ToolDraft {
    let schema = tool.input_schema();
    let subject = Subject::new(tool, &schema);
    let found = door::find(&subject);
    let secret_args = secret_args(tool);
    let suspicion = suspicious_text(tool);

    let (proposal, why) = if let Some(finding) = &suspicion {
        (Proposal::Hide, format!("its text {finding}"))
    } else if !secret_args.is_empty() {
        let names = secret_args.join(", ");
        (Proposal::Hide, format!("it takes a secret in {names}"))
    } else {
        propose(tool.hints, guess_with_door(&subject, found.as_ref()))
    };
    let inspector = match &found {
        Some(found) => inspector(found, dialect),
        None => paths::inspector(&subject),
    };
    let warnings = [
        (!secret_args.is_empty()).then_some("tool.secretArgs"),
        suspicion.map(|_| "tool.suspiciousText"),
    ];
    let door = found.map(|found| found.door);
    let tells_all = |door: &Door| {
        door::only_runs(&subject, door.kind)
            && !door::has_company(&subject, door)
            && !(foreign_sql && door.kind == DoorKind::Sql)
    };
    ToolDraft {
        name: tool.name.clone(),
        proposal,
        why,
        inspector_decides: inspector.is_some() && door.as_ref().is_some_and(tells_all),
        door,
        inspector,
        secret_args,
        warnings: warnings.into_iter().flatten().collect(),
    }
}

/// Behind a door anything may happen, unless the tool says that it takes only reads.
fn guess_with_door(subject: &Subject, found: Option<&door::Found>) -> Guess {
    let guess = effect::guess(subject);
    let Some(door::Found { door, actions }) = found else {
        return guess;
    };
    let says_read_only = subject
        .summary
        .windows(2)
        .any(|pair| pair == ["read", "only"]);
    let limited = says_read_only
        || words::any_of(&subject.summary, &["select", "readonly"])
        || words::any_of(&subject.name, &["read", "select", "readonly", "explain"]);
    let mentions_write = subject
        .summary
        .iter()
        .filter_map(|word| Verb::of(word))
        .any(Verb::surely_writes);
    let argument = &door.argument;
    match guess {
        _ if door.kind == DoorKind::Sql
            && limited
            && !mentions_write
            && door::only_runs(subject, door.kind) =>
        {
            Guess::Reads("it says that it takes only SQL that reads".into())
        }
        Guess::Writes(why) => Guess::Writes(why),
        Guess::Reads(_) if says_read_only && !mentions_write && actions.is_empty() => {
            Guess::Reads("it says that it is read-only".into())
        }
        _ if actions.values().any(|does| *does != Effect::Read) => {
            Guess::Writes(format!("some values of \"{argument}\" change something"))
        }
        _ => Guess::Depends(argument.clone()),
    }
}

fn propose(hints: Hints, guess: Guess) -> (Proposal, String) {
    if hints.destructive == Some(true) {
        return (
            Proposal::Confirm,
            "the server says it is destructive".into(),
        );
    }
    let claim = "the server says it only reads";
    match (hints.read_only, guess) {
        (Some(true), Guess::Writes(why)) => {
            (Proposal::MaybeReadOnly, format!("{claim}, but {why}"))
        }
        (Some(true), Guess::WritesWithArguments) => (
            Proposal::MaybeReadOnly,
            format!("{claim}, but it seems to write when given arguments"),
        ),
        (Some(true), _) => (Proposal::ReadOnly, claim.into()),
        _ if hints != Hints::default() => (
            Proposal::Confirm,
            "the server describes it, and not as read-only".into(),
        ),
        (_, Guess::Reads(why)) => (Proposal::MaybeReadOnly, why),
        (_, Guess::Writes(why)) => (Proposal::Confirm, why),
        (_, Guess::WritesWithArguments) => (
            Proposal::ConfirmWhenArgs,
            "it reads without arguments and writes with them".into(),
        ),
        (_, Guess::Depends(argument)) => (
            Proposal::Confirm,
            format!("it does what \"{argument}\" says"),
        ),
        (_, Guess::NoClue) => (Proposal::Confirm, "nothing says what it does".into()),
    }
}

fn inspector(found: &door::Found, dialect: Option<&str>) -> Option<Value> {
    let argument = &found.door.argument;
    Some(match (found.door.kind, dialect) {
        (DoorKind::Sql, Some(dialect)) => json!({"sql": argument, "dialect": dialect}),
        (DoorKind::Sql, None) => json!({"sql": argument}),
        (DoorKind::Shell, _) => json!({"shell": argument}),
        (DoorKind::Method, _) => json!({"method": argument}),
        (DoorKind::Action, _) if found.actions.is_empty() => return None,
        (DoorKind::Action, _) => json!({"action": argument, "actions": found.actions}),
    })
}
