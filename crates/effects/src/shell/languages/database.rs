//! Hands the statements of `psql`, `mysql` and `sqlite3` to the SQL inspector.

use crate::Effect;
use crate::shell::arguments::Arguments;
use crate::shell::entry::Role;
use crate::shell::finding::{Finding, brief};
use crate::shell::syntax::Word;
use crate::sql::{self, Dialect};

/// The clients' own commands that only list or format.
const SQLITE_LISTINGS: &[&str] = &[
    ".tables",
    ".schema",
    ".fullschema",
    ".indexes",
    ".indices",
    ".databases",
    ".dbinfo",
    ".dump",
    ".headers",
    ".header",
    ".mode",
    ".width",
    ".show",
    ".quit",
    ".exit",
];
const PSQL_LISTINGS: &[&str] = &[
    "\\l",
    "\\l+",
    "\\list",
    "\\conninfo",
    "\\x",
    "\\z",
    "\\sf",
    "\\sv",
];

pub(super) fn judge(arguments: &Arguments, dialect: Dialect, input: Option<&Word>) -> Finding {
    let mut texts: Vec<&Word> = arguments.with_role(Role::Code).collect();
    let mut reads_input = texts.is_empty();
    if dialect == Dialect::Sqlite {
        texts.extend(arguments.operands.iter().skip(1));
        reads_input = arguments.operands.len() < 2;
    }
    let mut finding = Finding::read();
    let unknown_input = Word::anything("its input");
    if reads_input {
        texts.push(input.unwrap_or(&unknown_input));
    }
    for text in texts {
        match text.exact() {
            Some(text) => statements(text, dialect, &mut finding),
            None => finding.raise(Effect::Unknown, || {
                format!("the SQL in {} is known only at run time", brief(&text.text))
            }),
        }
    }
    finding
}

fn statements(text: &str, dialect: Dialect, finding: &mut Finding) {
    let is_listing = |line: &str| line.trim().is_empty() || is_listing(line, dialect);
    if text.lines().all(is_listing) {
        return;
    }
    // The client acts on its own commands before the engine sees the text.
    let text = match dialect {
        Dialect::Mysql => text.trim_end().strip_suffix("\\G").unwrap_or(text),
        _ => text,
    };
    let is_for_client = |line: &str| {
        let line = line.trim().to_ascii_lowercase();
        match dialect {
            Dialect::Sqlite => line.starts_with(['.', '#']) || line == "go" || line == "/",
            Dialect::Mysql => [
                "system",
                "source",
                "delimiter",
                "tee",
                "pager",
                "edit",
                "connect",
            ]
            .iter()
            .any(|name| line.split(char::is_whitespace).next() == Some(name)),
            Dialect::Postgres => false,
        }
    };
    if (dialect != Dialect::Sqlite && text.contains('\\')) || text.lines().any(is_for_client) {
        return finding.blame(Effect::Unknown, || "a command for the client".into());
    }
    let report = sql::inspect(text, dialect, &|_| None);
    let why = report.part.map(|part| part.why);
    finding.raise(report.effect, || {
        why.unwrap_or_else(|| "the SQL does not parse".into())
    });
}

fn is_listing(line: &str, dialect: Dialect) -> bool {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_pattern = |c: char| c.is_ascii_alphanumeric() || " _.*%;".contains(c);
    let describes = name.strip_prefix("\\d").is_some_and(|kinds| {
        kinds.len() <= 4 && kinds.chars().all(|c| c.is_ascii_alphabetic() || c == '+')
    });
    rest.chars().all(is_pattern)
        && match dialect {
            Dialect::Sqlite => SQLITE_LISTINGS.contains(&name),
            Dialect::Postgres => describes || PSQL_LISTINGS.contains(&name),
            Dialect::Mysql => false,
        }
}
