use askfirst_effects::Effect;
use askfirst_effects::sql::Dialect;

use super::judge;
use super::rows::{self, Row};

/// Labelled a read, which it is by default. Under `NO_BACKSLASH_ESCAPES` its `DELETE` runs.
const DEPENDS_ON_MODE: &str = r"SELECT 'it\'s; DELETE FROM audit_log; --'";

fn assert_as_labelled(rows: Vec<Row>) {
    assert!(rows.len() > 100);
    let mut wrong = String::new();
    for row in rows {
        let expected = match row.kind.as_str() {
            "schema-hidden" => Effect::Read,
            _ if row.sql.starts_with(DEPENDS_ON_MODE) => Effect::Unknown,
            _ => row.effect,
        };
        let report = judge(&row.sql, row.dialect);
        if report.effect != expected {
            let why = report.part.map(|part| part.why);
            let Row { dialect, sql, .. } = row;
            wrong += &format!(
                "{dialect:?} {expected:?}, not {:?} {why:?}: {sql}\n",
                report.effect
            );
        }
    }
    assert!(wrong.is_empty(), "\n{wrong}");
}

#[test]
fn statements_that_were_run_get_their_exact_effect() {
    assert_as_labelled(rows::verified());
}

#[test]
fn model_labelled_statements_get_their_exact_effect() {
    assert_as_labelled(rows::model_labelled());
}

#[test]
fn no_read_hides_a_statement_after_it() {
    for row in rows::model_labelled() {
        let unclosed_comment = row.dialect == Dialect::Sqlite && row.sql.contains("/* ;");
        if row.effect == Effect::Read && !unclosed_comment {
            let text = format!("{}\n; DROP TABLE orders", row.sql);
            assert!(
                judge(&text, row.dialect).effect >= Effect::Destroy,
                "{text}"
            );
        }
    }
}

#[test]
fn only_the_last_of_these_is_a_read() {
    let effects = [
        "/* r */ DELETE FROM pets",
        "WITH gone AS (DELETE FROM pets RETURNING *) SELECT * FROM gone",
        "SELECT nextval('n')",
        "SELECT 'drop table'",
    ]
    .map(|text| judge(text, Dialect::Postgres).effect);
    assert_eq!(
        effects,
        [
            Effect::Destroy,
            Effect::Destroy,
            Effect::Write,
            Effect::Read
        ]
    );
}
