use askfirst_effects::Effect;
use askfirst_effects::sql::Dialect::{Mysql, Postgres, Sqlite};
use askfirst_effects::sql::inspect;

use super::judge;

#[test]
fn tables_and_verbs() {
    #[rustfmt::skip]
    let cases = [
        (Postgres, r#"SELECT * FROM Public."Orders" o JOIN pets ON true"#, "orders pets public.orders", "select"),
        (Postgres, "SELECT (SELECT 1 FROM a) FROM b, unnest(x) WHERE y IN (TABLE c)", "a b c", "select"),
        (Postgres, "SELECT xmlelement(NAME x, (SELECT 1 FROM a))", "a", "select"),
        (Postgres, "WITH x AS (SELECT * FROM a), y AS (TABLE x) SELECT * FROM y", "a", "select"),
        (Postgres, "WITH RECURSIVE x AS (SELECT * FROM a UNION SELECT * FROM x) TABLE x", "a", "select"),
        (Postgres, "WITH pay AS (SELECT * FROM pay) SELECT * FROM pay", "pay", "select"),
        (Postgres, "SELECT * FROM (WITH pay AS (SELECT 1) TABLE pay) x, pay", "pay", "select"),
        (Postgres, "WITH pay AS (SELECT 1) DELETE FROM pay", "pay", "delete"),
        (Postgres, "WITH pay AS (SELECT 1) UPDATE ONLY pay SET a = 1", "pay", "update"),
        (Postgres, "WITH d AS (DELETE FROM a USING b) SELECT 1", "a b", "select delete"),
        (Postgres, "INSERT INTO a SELECT * FROM b ON CONFLICT (x) DO UPDATE SET y = 1", "a b", "insert update"),
        (Postgres, "MERGE INTO a USING b ON true WHEN MATCHED THEN DELETE", "a b", "merge delete"),
        (Postgres, "SELECT 1 INTO TEMP a FROM b", "a b", "select"),
        (Postgres, "DROP TABLE IF EXISTS a, s.b; TRUNCATE c, d", "a b c d s.b", "drop truncate"),
        (Postgres, "DROP SCHEMA public CASCADE", "public", "drop"),
        (Postgres, "CREATE TABLE a (x int REFERENCES b (y))", "a b", "create"),
        (Postgres, "CREATE TABLE a (LIKE b, LIKE c) INHERITS (d)", "a b c d", "create"),
        (Postgres, "CREATE VIEW a AS SELECT * FROM b", "a b", "create select"),
        (Postgres, "ALTER TABLE a RENAME TO b", "a b", "alter"),
        (Postgres, "EXPLAIN DELETE FROM a", "a", "explain delete"),
        (Postgres, "COPY a TO STDOUT", "a", "copy"),
        (Postgres, "SELECT f(x) FROM a", "a", "select"),
        (Mysql, "SHOW TABLES", "", "show"),
        (Mysql, "SHOW COLUMNS FROM `A`; DESC b", "a b", "show desc"),
        (Mysql, "DELETE x FROM a x JOIN b USING (id)", "a b", "delete"),
        (Mysql, "REPLACE INTO a VALUES (1)", "a", "insert replace"),
        (Sqlite, "PRAGMA table_info('a'); SELECT 1 FROM [b] WHERE 1 NOT IN c", "a b c", "pragma select"),
    ];
    for (dialect, text, tables, verbs) in cases {
        let facts = judge(text, dialect).facts.expect(text);
        assert_eq!(facts.tables.join(" "), tables, "{text}");
        assert_eq!(facts.verbs.join(" "), verbs, "{text}");
    }
}

#[test]
fn what_was_not_parsed_has_no_facts() {
    for text in ["SELECT 1; SELEC", "SELECT 'a", "DO $$ BEGIN END $$", ""] {
        assert_eq!(judge(text, Postgres).facts, None, "{text}");
    }
}

#[test]
fn the_riskiest_statement_is_given_as_written() {
    let text = "SELECT 1; INSERT INTO a VALUES (1); /* é */ Drop  Table b ; DELETE FROM c";
    let part = judge(text, Postgres).part.unwrap();
    assert_eq!(part.text, "Drop  Table b");
    assert_eq!(part.why, "DROP TABLE removes a table");
    assert_eq!(judge("SELECT 1", Postgres).part, None);
}

#[test]
fn an_unknown_statement_does_not_hide_one_that_destroys() {
    let report = judge("SELECT mystery(); DROP TABLE b", Postgres);
    let part = report.part.unwrap();
    assert_eq!(
        (report.effect, part.text.as_str()),
        (Effect::Unknown, "DROP TABLE b")
    );
    assert!(
        part.why.starts_with("DROP TABLE removes a table; also, ") && part.why.contains("mystery"),
        "{}",
        part.why
    );
}

#[test]
fn the_operator_describes_functions_and_operators() {
    let described = |name: &str| match name {
        "total" | "util.clean" | "<=>" | "pg_sleep" => Some(Effect::Read),
        "anonymise" | "md5" => Some(Effect::Destroy),
        _ => None,
    };
    for (text, effect) in [
        (
            "SELECT TOTAL(1), public.total(1), util.clean(1), a <=> b, pg_sleep(1)",
            Effect::Read,
        ),
        ("SELECT other.total(1)", Effect::Unknown),
        ("SELECT clean(1)", Effect::Unknown),
        ("SELECT total(purge())", Effect::Unknown),
        ("SELECT pg_catalog.md5('a')", Effect::Destroy),
        ("SELECT c.anonymise FROM customers c", Effect::Destroy),
    ] {
        assert_eq!(inspect(text, Postgres, &described).effect, effect, "{text}");
    }
}
