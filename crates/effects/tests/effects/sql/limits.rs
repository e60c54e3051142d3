//! Hostile and huge texts. Tests run on 2 MiB stacks, and anything worse than linear would never finish.

use askfirst_effects::Effect;
use askfirst_effects::sql::Dialect::{Mysql, Postgres};

use super::{DIALECTS, judge, rows};
use crate::random::Random;

const MIB: usize = 1 << 20;

fn filled(start: &str, unit: &str, end: &str, size: usize) -> String {
    let count = (size - start.len() - end.len()) / unit.len();
    format!("{start}{}{end}", unit.repeat(count))
}

#[test]
fn bulk_data_keeps_its_effect_up_to_the_limit() {
    let rows = filled(
        "INSERT INTO t VALUES ",
        "(123456, 'some text here', NULL), ",
        "(1)",
        MIB,
    );
    assert_eq!(judge(&rows, Mysql).effect, Effect::Write);
    let list = filled("SELECT 1 WHERE a IN (", "1234567, ", "1)", MIB);
    assert_eq!(judge(&list, Postgres).effect, Effect::Read);
}

#[test]
fn chains_as_deep_as_allowed_are_walked_and_dropped() {
    for (unit, tokens) in [("+1", 2), ("::a", 2), (" UNION SELECT 1", 3)] {
        let text = format!("SELECT 1{}", unit.repeat(99_000 / tokens));
        assert_eq!(judge(&text, Postgres).effect, Effect::Read, "{unit}");
    }
    let joins = format!("SELECT * FROM a{} ON true", " JOIN a".repeat(40_000));
    assert_eq!(judge(&joins, Postgres).effect, Effect::Read);
    assert_eq!(
        judge(&filled("SELECT 1", "+1", "", MIB), Postgres).effect,
        Effect::Unknown
    );
}

#[test]
fn nesting_is_judged_until_it_is_too_deep() {
    let shapes = [
        ("SELECT ", "(", "1", ")"),
        ("SELECT ", "abs(", "1", ")"),
        ("SELECT ", "CAST(", "1", " AS int)"),
        ("SELECT ", "CASE WHEN a THEN ", "1", " END"),
        ("SELECT ", "NOT ", "1", ""),
        ("SELECT ", "- ", "1", ""),
        ("SELECT ", "1 IN (", "1", ")"),
        ("", "(", "SELECT 1", ")"),
        ("SELECT * FROM ", "(", "a", " JOIN b ON 1)"),
        (
            "SELECT * FROM ",
            "((SELECT * FROM ",
            "a",
            ") x JOIN b ON 1)",
        ),
        ("", "WITH a AS (", "SELECT 1", ") SELECT 1"),
    ];
    for dialect in DIALECTS {
        for (start, open, core, close) in shapes {
            let effect = |depth, core| {
                let text = format!("{start}{}{core}{}", open.repeat(depth), close.repeat(depth));
                judge(&text, dialect).effect
            };
            assert_eq!(effect(45, core), Effect::Read, "{dialect:?} {open}");
            assert_eq!(effect(45, "a b c d"), Effect::Unknown, "{dialect:?} {open}");
            assert_eq!(effect(99, "a b c d"), Effect::Unknown, "{dialect:?} {open}");
            assert_eq!(effect(5_000, core), Effect::Unknown, "{dialect:?} {open}");
        }
    }
}

#[test]
fn long_runs_that_never_close_are_unknown() {
    let units = [
        "(",
        "/*",
        "/*! ",
        "$a$ $b",
        "+",
        "'a'\n",
        "ARRAY[",
        "a[",
        "INTERVAL ",
        "CASE ",
        "a JOIN ",
        "a.",
        "on conflict where ",
        "delete ",
        "cycle a, ",
    ];
    for dialect in DIALECTS {
        for unit in units {
            let text = filled("SELECT 1 FROM a WHERE ", unit, " ,", 30_000);
            assert_eq!(
                judge(&text, dialect).effect,
                Effect::Unknown,
                "{dialect:?} {unit}"
            );
        }
        let text = filled("", "EXPLAIN ", "SELECT 1", 30_000);
        assert_eq!(judge(&text, dialect).effect, Effect::Unknown);
    }
}

#[test]
fn mutated_statements_get_a_sound_report() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(10_000, |rounds| rounds.parse().unwrap());
    let rows = rows::model_labelled();
    let signs: Vec<char> = "'\"`\\$()[];,.*/-#!@:&\n\r\0é\u{feff}e1 ".chars().collect();
    let mut random = Random(0x5eed);
    let mut reads = 0;
    for _ in 0..rounds {
        let row = &rows[random.below(rows.len())];
        let mut text: Vec<char> = row.sql.chars().collect();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() + 1);
            let end = (at + random.below(16)).min(text.len());
            let donor = &rows[random.below(rows.len())].sql;
            let from = random.below(donor.len());
            let (range, new): (_, Vec<char>) = match random.below(4) {
                0 => (at..at, vec![signs[random.below(signs.len())]]),
                1 => (at..end, Vec::new()),
                2 => (at..end, donor.chars().skip(from).take(24).collect()),
                _ => (at..at, text[at..end].repeat(1 + random.below(4).pow(4))),
            };
            text.splice(range, new);
        }
        let text: String = text.into_iter().collect();
        let report = judge(&text, row.dialect);
        match report.part {
            Some(part) => assert!(text.contains(&part.text) && !part.why.is_empty(), "{text}"),
            None => {
                assert!(
                    report.effect == Effect::Read && report.facts.is_some(),
                    "{text}"
                );
                reads += 1;
            }
        }
    }
    assert!(reads > rounds / 20, "the mutations leave too little intact");
}
