//! The labelled statements in `tests/data`.

use askfirst_effects::Effect;
use askfirst_effects::sql::Dialect;
use serde::Deserialize;

pub struct Row {
    pub dialect: Dialect,
    pub sql: String,
    pub effect: Effect,
    pub kind: String,
}

/// Rows in the form of `sql.jsonl`.
pub fn from_json_lines(text: &str) -> Vec<Row> {
    #[derive(Deserialize)]
    struct Line {
        dialect: String,
        sql: String,
        effect: Effect,
        kind: String,
    }
    let row = |line: Line| Row {
        dialect: match line.dialect.as_str() {
            "postgres" => Dialect::Postgres,
            "mysql" => Dialect::Mysql,
            _ => Dialect::Sqlite,
        },
        sql: line.sql,
        effect: line.effect,
        kind: line.kind,
    };
    let lines = text.lines().map(|line| serde_json::from_str(line).unwrap());
    lines.map(row).collect()
}

pub fn verified() -> Vec<Row> {
    from_json_lines(include_str!("../../data/sql.jsonl"))
}

pub fn model_labelled() -> Vec<Row> {
    let files = [
        (
            Dialect::Postgres,
            include_str!("../../data/sql-postgres.txt"),
        ),
        (Dialect::Mysql, include_str!("../../data/sql-mysql.txt")),
        (Dialect::Sqlite, include_str!("../../data/sql-sqlite.txt")),
    ];
    let mut rows = Vec::new();
    for (dialect, text) in files {
        let mut heading = "";
        for line in text.lines().skip(1).filter(|line| !line.is_empty()) {
            if line.starts_with('[') {
                heading = line.trim_matches(['[', ']']);
                continue;
            }
            let (effect, kind) = heading.split_once(' ').unwrap();
            rows.push(Row {
                dialect,
                sql: line.replace('⏎', "\n").replace('␍', "\r"),
                effect: serde_json::from_value(effect.into()).unwrap(),
                kind: kind.to_owned(),
            });
        }
    }
    rows
}
