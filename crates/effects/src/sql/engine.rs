//! What is known of each engine, read once from the files in `tables/`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use sqlparser::tokenizer::Token as ParserToken;

use super::rules::{Rules, lines};
use super::{Dialect, grammar};
use crate::Effect;

const POSTGRES_FUNCTIONS: &str = concat!(
    include_str!("tables/postgres.txt"),
    include_str!("tables/postgres-extensions.txt")
);

pub(super) struct Engine {
    pub dialect: Dialect,
    pub statements: Rules<Outcome>,
    pub clauses: Rules<Outcome>,
    pub definitions: Rules<Outcome>,
    pub respellings: Rules<Vec<ParserToken>>,
    pub functions: HashMap<&'static str, Builtin>,
    /// The only words that the parser may take for keywords; it knows many more, from other engines.
    pub keywords: HashMap<&'static str, sqlparser::keywords::Keyword>,
    /// Words that the engine never takes for a name, though the parser would.
    pub reserved: HashSet<&'static str>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Outcome {
    pub action: Action,
    pub why: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Does(Effect),
    /// Holds or runs code that is not parsed, so neither its effect nor its tables are known.
    Opaque,
    /// Plans the inner statement without running it.
    Plans,
    Begins,
    Ends,
    /// Lasts no longer than the transaction.
    Within,
    /// In a definition: a query starts here.
    Query,
}

/// The heading that a name stands under in its engine's function table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Function(Effect),
    /// Reads. It stands in the schema that its extension was installed in.
    Extension,
    /// Reads as a bare word; quoted or qualified, it names a user's function.
    Keyword,
    /// As `Keyword`, and only with no space before its parenthesis.
    Tight,
    /// Starts a clause, except where the parser finds a call.
    Clause,
    /// Has an effect when merely selected from.
    Table,
}

impl Engine {
    pub fn of(dialect: Dialect) -> &'static Engine {
        static POSTGRES: LazyLock<Engine> =
            LazyLock::new(|| Engine::load(Dialect::Postgres, POSTGRES_FUNCTIONS));
        static MYSQL: LazyLock<Engine> =
            LazyLock::new(|| Engine::load(Dialect::Mysql, include_str!("tables/mysql.txt")));
        static SQLITE: LazyLock<Engine> =
            LazyLock::new(|| Engine::load(Dialect::Sqlite, include_str!("tables/sqlite.txt")));
        match dialect {
            Dialect::Postgres => &POSTGRES,
            Dialect::Mysql => &MYSQL,
            Dialect::Sqlite => &SQLITE,
        }
    }

    fn load(dialect: Dialect, functions: &'static str) -> Engine {
        let rules = |table| Rules::load(table, dialect, outcome);
        let keywords = |kind| {
            words(include_str!("tables/keywords.txt"))
                .filter(move |(heading, _)| {
                    heading.contains(kind) && heading.contains(dialect.name())
                })
                .map(|(_, word)| word)
        };
        Engine {
            dialect,
            statements: rules(include_str!("tables/statements.txt")),
            clauses: rules(include_str!("tables/clauses.txt")),
            definitions: rules(include_str!("tables/definitions.txt")),
            respellings: Rules::load(
                include_str!("tables/respellings.txt"),
                dialect,
                grammar::spell,
            ),
            functions: words(functions)
                .map(|(heading, name)| (name, builtin(heading)))
                .collect(),
            keywords: keywords("parsed")
                .map(|word| (word, grammar::keyword(word)))
                .collect(),
            reserved: keywords("reserved").collect(),
        }
    }
}

fn words(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    lines(table)
        .flat_map(|(heading, line)| line.split_whitespace().map(move |word| (heading, word)))
}

// In these two, a misspelt word means unknown.

fn outcome(text: &'static str) -> Outcome {
    let (action, why) = text.split_once(": ").unwrap_or((text, ""));
    let action = match action {
        "opaque" => Action::Opaque,
        "plans" => Action::Plans,
        "begins" => Action::Begins,
        "ends" => Action::Ends,
        "within" => Action::Within,
        "query" => Action::Query,
        effect => Action::Does(Effect::named(effect).unwrap_or(Effect::Unknown)),
    };
    Outcome { action, why }
}

fn builtin(heading: &str) -> Builtin {
    match heading {
        "keyword" => Builtin::Keyword,
        "extension" => Builtin::Extension,
        "tight" => Builtin::Tight,
        "clause" => Builtin::Clause,
        "table" => Builtin::Table,
        effect => Builtin::Function(Effect::named(effect).unwrap_or(Effect::Unknown)),
    }
}
