//! Shell text is only ever classified here, never run.

use askfirst_effects::Effect;
use askfirst_effects::shell::{self, Input, Report};

fn judge(line: &str) -> Report {
    shell::inspect(Input::Line(line), &|_| None)
}

#[test]
fn every_table_entry_parses() {
    let (programs, subcommands) = shell::check_tables().unwrap();
    assert!(programs > 500 && subcommands > 500);
}

#[test]
fn every_labelled_row_gets_its_label() {
    let mut wrong = Vec::new();
    for row in include_str!("../data/shell.jsonl").lines() {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        let effect: Effect = serde_json::from_value(row["effect"].clone()).unwrap();
        let report = judge(row["command"].as_str().unwrap());
        if report.effect != effect || row["outside"] != report.outside {
            wrong.push(format!("{row}: {:?} {:?}", report.effect, report.part));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
