//! The arguments that are read as code: a file's edit, SQL, a command.

use std::time::{Duration, Instant};

use askfirst_store::calls::Judgement;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::card::Field;
use super::text::edits::{Diff, is_patch, replacement, replacements};
use super::text::statements::{SHELL, SQL, Syntax, one_to_a_line};
use super::text::{Members, mask_member, readable, visible_line};

/// For all the diffs of one card.
const DIFF_TIME: Duration = Duration::from_millis(100);

const SQL_VERBS: [&str; 11] = [
    "select", "with", "insert", "update", "delete", "merge", "create", "alter", "drop", "truncate",
    "grant",
];

/// Arguments laid out for reading, on lines of their own. It leaves out nothing of them.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Block {
    /// `diff`, whose lines start with `-` and `+` where they are removed and added; `sql`; or `command`.
    pub kind: String,
    /// The names of the card's arguments in whose place it may be shown.
    pub arguments: Vec<String>,
    pub field: Field,
}

pub(super) fn blocks(members: &Members, judgement: &Judgement) -> Vec<Block> {
    let deadline = Instant::now() + DIFF_TIME;
    let mut blocks = Vec::from_iter(
        replacement(members, deadline).map(|(names, diff)| Block::of_edit(&names, &diff)),
    );
    for (name, value) in members {
        if blocks
            .first()
            .is_some_and(|edit| edit.arguments.contains(name))
        {
            continue;
        }
        if name == "edits" {
            blocks.extend(replacements(value, deadline).map(|diff| Block::of_edit(&[name], &diff)));
        } else {
            blocks.extend(Block::of_code(name, value, judgement));
        }
    }
    blocks
}

impl Block {
    fn of_edit(names: &[&str], diff: &Diff) -> Self {
        Self {
            kind: "diff".into(),
            arguments: names.iter().map(|name| (*name).to_owned()).collect(),
            field: Field::new(
                &names.join(" → "),
                &diff.masked.join("\n"),
                &diff.whole.join("\n"),
            ),
        }
    }

    fn of_code(name: &str, value: &RawValue, judgement: &Judgement) -> Option<Self> {
        // Once escaped, its name could be another argument's, for which the block would then stand too.
        if visible_line(name) != name || name.contains('\\') {
            return None;
        }
        let text: String = serde_json::from_str(value.get()).ok()?;
        let (kind, syntax) = kind_of(name, &text, judgement)?;
        let masked = readable(&mask_member(name, value.get()));
        let whole = readable(value.get());
        // A mask may cover a sign on which the breaks depend, and text that is shown in quotes is not yet code.
        let field = match syntax.filter(|_| masked == text) {
            Some(syntax) => {
                let lines = one_to_a_line(&text, syntax);
                Field::new(name, &lines, &lines)
            }
            None => Field::new(name, &masked, &whole),
        };
        Some(Self {
            kind: kind.into(),
            arguments: vec![name.into()],
            field,
        })
    }
}

/// By what judged the argument, or else by its name and its look.
fn kind_of(
    name: &str,
    text: &str,
    judgement: &Judgement,
) -> Option<(&'static str, Option<&'static Syntax>)> {
    let is_judged = judgement
        .part
        .as_ref()
        .is_some_and(|part| part.argument == name);
    let first_word = text.split_whitespace().next()?;
    let starts_as_sql = SQL_VERBS
        .iter()
        .any(|verb| verb.eq_ignore_ascii_case(first_word));
    let is_named_command = matches!(name, "command" | "cmd");
    if judgement.shell && (is_judged || is_named_command) {
        return Some(("command", Some(&SHELL)));
    }
    if (is_judged && !judgement.sql_verbs.is_empty())
        || name == "sql"
        || (matches!(name, "query" | "statement") && starts_as_sql)
    {
        return Some(("sql", Some(&SQL)));
    }
    if matches!(name, "command" | "input" | "patch" | "diff") && is_patch(text) {
        return Some(("diff", None));
    }
    // One word is the choice of an action. Which shell would read more is not known.
    (is_named_command && first_word != text).then_some(("command", None))
}
