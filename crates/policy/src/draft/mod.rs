//! Drafting a server's entry from its tool list.

mod actions;
mod areas;
mod door;
mod effect;
mod entry;
mod lookups;
mod merge;
mod paths;
mod reads;
mod returns;
mod schema;
mod secrets;
mod settle;
mod siblings;
mod subject;
mod suspicious;
mod values;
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

use crate::{Effect, Hints, Labels, ToolDef};
use effect::Guess;
use subject::Subject;
use words::Verb;

#[derive(Debug, Clone, Serialize)]
pub struct Inspection {
    pub tools: Vec<ToolDraft>,
    /// Empty for a short list.
    pub areas: Vec<Area>,
    /// What the results of the server as a whole seem to hold.
    pub returns: Labels,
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
    /// What its results seem to hold, with the server's labels.
    pub returns: Labels,
    /// It seems to reach outside, and its server does not say.
    pub outside: bool,
    /// Its results may be untrusted by default, which a server's `returns` would end.
    #[serde(skip)]
    may_reach_outside: bool,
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
    let among_readers = siblings::only_read(tools);
    let mut drafts: Vec<_> = tools
        .iter()
        .map(|tool| {
            let dialect = door::dialect(&said(tool)).or(dialect);
            draft(tool, dialect, foreign_sql, among_readers)
        })
        .collect();
    let of_server = returns::spread(&mut drafts);
    Inspection {
        tools: drafts,
        returns: of_server,
        areas: areas::find(&names),
    }
}

/// Whether its name suggests that it changes something, and its text does not make a noun of that word.
pub fn suggests_write(name: &str, tool: &ToolDef) -> bool {
    let guess = |description: &str| {
        let tool = ToolDef::describe(name, description, &Value::Null).ok()?;
        Some(effect::guess(&Subject::new(&tool, &Value::Null)))
    };
    let description = tool.description.as_deref().unwrap_or_default();
    matches!(guess(""), Some(Guess::Writes(_)))
        && !matches!(guess(description), Some(Guess::Reads(_)))
}

fn draft(
    tool: &ToolDef,
    dialect: Option<&str>,
    foreign_sql: bool,
    among_readers: bool,
) -> ToolDraft {
    let schema = tool.input_schema();
    let subject = Subject {
        among_readers,
        ..Subject::new(tool, &schema)
    };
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
    let kind = door.as_ref().map(|door| door.kind);
    let outside = returns::reaches_outside(&subject, tool.hints);
    ToolDraft {
        returns: returns::of_subject(&subject, kind) | Labels::new(outside, false),
        outside,
        may_reach_outside: tool.hints.open_world == Some(true)
            || matches!(kind, Some(DoorKind::Shell | DoorKind::Method)),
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
        Guess::Reads(_) if door.kind == DoorKind::Sql && door::only_vets(subject) => {
            Guess::Reads("it checks SQL and does not run it".into())
        }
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
