//! Following a line. Shell text is only ever judged here, never run.

use askfirst_effects::shell::Input;
use askfirst_effects::shell::reach::{self, Contents, FileKind, Machine, Risk, Start, Step};

use crate::random::Random;

/// Every file of this machine holds the same text.
struct Same(&'static str);

impl Machine for Same {
    fn home(&self) -> &str {
        "/home/user"
    }
    fn variable(&self, _: &str) -> Option<String> {
        None
    }
    fn kind(&self, _: &str) -> Option<FileKind> {
        Some(FileKind::File)
    }
    fn text(&self, _: &str) -> Contents {
        Contents::Text(self.0.into())
    }
    fn matches(&self, _: &str) -> Option<Vec<String>> {
        None
    }
    fn real(&self, path: &str) -> String {
        reach::tidy(path)
    }
    fn work_trees(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
    fn is_ignored(&self, _: &str, _: &str) -> bool {
        false
    }
}

fn steps(line: &str, files: &'static str) -> Vec<Step> {
    let start = Start {
        machine: &Same(files),
        folder: "/project",
        is_own: &|_| true,
    };
    reach::steps(Input::Line(line), start)
}

fn has_risk(steps: &[Step], wanted: Risk) -> bool {
    steps
        .iter()
        .filter_map(|step| step.risk.as_ref())
        .any(|(risk, _)| *risk == wanted)
}

#[test]
fn every_table_entry_parses() {
    assert!(reach::check_tables().unwrap() > 900);
}

#[test]
fn what_would_never_end_is_unknown() {
    let loops = "for a in 1 2 3 4 5 6 7 8 9; do ".repeat(12) + "ls" + &"; done".repeat(12);
    for (line, files) in [
        ("f() { f; f; f; }; f".to_owned(), ""),
        ("./a.sh".into(), "./a.sh; ./a.sh; ./a.sh"),
        ("make".into(), "a:\n\tmake\n\tmake\n"),
        ("make".into(), "A = $(A)$(A)$(A)$(A)\na:\n\t$(A)\n"),
        ("just".into(), "a:\n  just\n  just\n"),
        (loops, ""),
        ("( ".repeat(5000) + "ls" + &" )".repeat(5000), ""),
        ("env ".repeat(5000) + "ls", ""),
        ("ls; ".repeat(50_000), ""),
        (
            "a=xxxxxxxx; ".to_owned() + &"a=$a$a; ".repeat(60) + "$a",
            "",
        ),
    ] {
        assert!(has_risk(&steps(&line, files), Risk::Unknown), "{line:.60}");
    }
}

#[test]
fn a_push_is_found_wherever_it_stands() {
    let forms = [
        "ls && @",
        "@ || ls",
        "ls | @",
        "( @ )",
        "{ @; }",
        "if @; then ls; fi",
        "if ls; then ls; elif ls; then @; fi",
        "if ls; then ls; else @; fi",
        "while @; do ls; done",
        "for a in b c; do @; done",
        "case $a in b) ls ;; c|d) @ ;; esac",
        "echo $( @ )",
        "a=$( @ )",
        "cat <( @ )",
        "[[ -n $( @ ) ]]",
        "for a in $( @ ); do ls; done",
        "{ f() { @; }; f; }",
        "{ @; } > /dev/null",
        "echo ${a:-$( @ )}",
        "{ exit; @; }",
    ];
    let mut random = Random(7);
    let mut followed = 0;
    for _ in 0..600 {
        let mut line = "git push".to_owned();
        for _ in 0..=random.below(3) {
            line = forms[random.below(forms.len())].replace('@', &line);
        }
        let steps = steps(&line, "");
        followed += usize::from(has_risk(&steps, Risk::Leaves));
        assert!(
            has_risk(&steps, Risk::Leaves) || has_risk(&steps, Risk::Unknown),
            "{line}"
        );
    }
    assert!(followed > 570, "{followed}");
}

#[test]
fn any_piece_of_a_line_is_followed_to_an_end() {
    let lines: Vec<&str> = include_str!("../data/shell-lines.txt").lines().collect();
    let mut random = Random(11);
    let mut found = 0;
    for _ in 0..3000 {
        let [first, second] = [(); 2].map(|()| lines[random.below(lines.len())].replace('⏎', "\n"));
        let head: String = first.chars().take(random.below(first.len() + 1)).collect();
        found += steps(&(head + &second), "a: b\n\trm $(x {{y").len();
    }
    assert!(found > 3000);
}
