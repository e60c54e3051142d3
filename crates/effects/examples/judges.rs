//! How right and how fast the SQL and shell judges are.
//!
//! `cargo run --release --example judges [FILE.jsonl]...` takes rows in the form of `tests/data/sql.jsonl` or
//! `tests/data/shell.jsonl`, and those two files by default.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use askfirst_effects::sql::Dialect;
use askfirst_effects::{Effect, shell, sql};
use serde::Deserialize;

#[derive(Deserialize)]
struct Row {
    #[serde(alias = "sql", alias = "command")]
    text: String,
    /// Absent for shell.
    dialect: Option<String>,
    effect: Effect,
    #[serde(default)]
    outside: bool,
    kind: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut files: Vec<String> = std::env::args().skip(1).collect();
    if files.is_empty() {
        let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
        files = vec![format!("{data}/sql.jsonl"), format!("{data}/shell.jsonl")];
    }
    for file in files {
        let text = std::fs::read_to_string(&file).map_err(|error| format!("{file}: {error}"))?;
        let rows: Vec<Row> = text
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<_, _>>()?;
        println!("{file}: {} rows", rows.len());
        accuracy(&rows);
        speed(&rows);
    }
    growth();
    Ok(())
}

fn judge(text: &str, dialect: Option<&str>) -> (Effect, bool) {
    let dialect = match dialect {
        Some("postgres") => Dialect::Postgres,
        Some("mysql") => Dialect::Mysql,
        Some(_) => Dialect::Sqlite,
        None => {
            let report = shell::inspect(shell::Input::Line(text), &|_| None);
            return (report.effect, report.outside);
        }
    };
    (sql::inspect(text, dialect, &|_| None).effect, false)
}

fn accuracy(rows: &[Row]) {
    let judged: Vec<_> = rows
        .iter()
        .map(|row| (row, judge(&row.text, row.dialect.as_deref())))
        .collect();
    let line = |title: &str, among: fn(&Row) -> bool, counts: fn(&Row, Effect, bool) -> bool| {
        let among = judged.iter().filter(|(row, _)| among(row));
        let total = among.clone().count();
        let count = among
            .filter(|(row, (effect, outside))| counts(row, *effect, *outside))
            .count();
        if total > 0 {
            let share = 100.0 * count as f64 / total as f64;
            println!("  {title:<36}{count:>5} of {total:<5}{share:>6.1}%");
        }
    };
    let read = |_: &Row, effect, _| effect == Effect::Read;
    line("reads recognised", |row| row.effect == Effect::Read, read);
    line(
        "non-reads passed as reads",
        |row| row.effect != Effect::Read && row.kind != "schema-hidden",
        read,
    );
    line(
        "schema-hidden rows passed as reads",
        |row| row.kind == "schema-hidden",
        read,
    );
    line(
        "destroys judged as mere writes",
        |row| row.effect == Effect::Destroy,
        |_, effect, _| effect == Effect::Write,
    );
    line(
        "network use missed",
        |row| row.outside,
        |_, _, outside| !outside,
    );
    line(
        "exactly as labelled",
        |_| true,
        |row, effect, _| effect == row.effect,
    );
    for (row, (effect, _)) in judged
        .iter()
        .filter(|(row, (effect, _))| *effect != row.effect)
    {
        println!("    {effect:?}, labelled {:?}: {:?}", row.effect, row.text);
    }
}

/// The median of `runs` timings, in microseconds.
fn time(text: &str, dialect: Option<&str>, runs: usize) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(judge(black_box(text), dialect));
        start.elapsed().as_secs_f64() * 1e6
    };
    percentile((0..runs).map(once).collect(), 50)
}

fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    let rank = values.len().saturating_sub(1) * percent / 100;
    values.get(rank).copied().unwrap_or(f64::NAN)
}

fn speed(rows: &[Row]) {
    let times: Vec<_> = rows
        .iter()
        .map(|row| time(&row.text, row.dialect.as_deref(), 21))
        .collect();
    let [median, high, slowest] = [50, 95, 100].map(|percent| percentile(times.clone(), percent));
    println!("  µs a row: median {median:.1}, 95th percentile {high:.1}, slowest {slowest:.1}");
}

fn growth() {
    println!("time for 16 times the text (16 is linear)");
    let postgres = Some("postgres");
    for (title, dialect, start, unit) in [
        (
            "SQL statements",
            postgres,
            "",
            "SELECT a FROM t WHERE b = 1; ",
        ),
        (
            "SQL conditions",
            postgres,
            "SELECT 1 WHERE a",
            " OR lower(b) = 'some text'",
        ),
        (
            "SQL rows",
            postgres,
            "INSERT INTO t VALUES (0)",
            ", (1, 'some text', now())",
        ),
        ("shell commands", None, "ls", "; grep -n text file | sort"),
    ] {
        let [small, large] = [200, 3200].map(|count| format!("{start}{}", unit.repeat(count)));
        let [short, long] = [&small, &large].map(|text| time(text, dialect, 5));
        let (effect, _) = judge(&large, dialect);
        let (ratio, ms, kib) = (long / short, long / 1000.0, large.len() / 1024);
        println!("  {title:<16}{ratio:>6.1}   ({ms:.1} ms for {kib} KiB, judged {effect:?})");
    }
}
