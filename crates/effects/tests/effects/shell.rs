//! Shell text is only ever classified here, never run.

use askfirst_effects::Effect;
use askfirst_effects::shell::{self, Command, Input, Report};

use crate::random::Random;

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

/// Each line of the second set, with the heading that labels it.
fn labelled_lines() -> Vec<(&'static str, String)> {
    let sections = include_str!("../data/shell-lines.txt").split("\n== ");
    let mut lines = Vec::new();
    for section in sections.skip(1) {
        let (label, rows) = section.split_once('\n').unwrap();
        lines.extend(rows.lines().map(|row| (label, row.replace('⏎', "\n"))));
    }
    lines
}

#[test]
fn every_line_gets_the_label_of_its_heading() {
    let mut wrong = Vec::new();
    for (label, line) in labelled_lines() {
        let report = judge(&line);
        let found = match (&report.commands, report.outside) {
            (None, _) => "unparsed".into(),
            (_, true) => format!("{:?} outside", report.effect).to_lowercase(),
            (_, false) => format!("{:?}", report.effect).to_lowercase(),
        };
        if found != label {
            let why = report.part.map(|part| part.why);
            wrong.push(format!("{line:?} is {label}, not {found}: {why:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn commands(line: &str) -> Vec<Command> {
    judge(line).commands.unwrap()
}

fn texts(line: &str) -> Vec<String> {
    commands(line).into_iter().map(|c| c.text).collect()
}

#[test]
fn a_command_is_listed_wherever_it_is_nested() {
    for line in [
        "ls && terraform destroy",
        "ls\nterraform destroy",
        "echo $(terraform destroy)",
        "sh -c 'terraform destroy'",
        "sudo -u ops env A=1 timeout 5 /usr/local/bin/terraform -chdir=a \"destroy\"",
        "f() { terraform destroy; }",
        "trap 'terraform destroy' EXIT",
        "ssh host 'cd infra; terraform destroy'",
        "docker exec -it box terraform destroy",
        "kubectl exec pod -c main -- terraform destroy",
        "bash <<'E'\nterraform destroy\nE",
        "t=terraform; $t destroy",
        "./terraform destroy",
    ] {
        let is_listed = |text: &String| text.starts_with("terraform destroy");
        assert!(texts(line).iter().any(is_listed), "{line}");
    }
    assert_eq!(
        texts("echo 'terraform destroy'"),
        ["echo 'terraform destroy'"]
    );
}

#[test]
fn global_flags_and_wrappers_are_taken_off() {
    assert_eq!(texts("git --no-pager -C app push"), ["git push"]);
    assert_eq!(
        texts("env A=1 /usr/bin/git -C app push -u o"),
        ["git push -u o"]
    );
    assert_eq!(
        texts("kubectl -n prod delete pod a"),
        ["kubectl delete pod a"]
    );
    assert_eq!(texts("git log --grep push"), ["git log --grep push"]);
    assert_eq!(texts("cargo test 2>&1 | tail"), ["cargo test", "tail"]);
}

#[test]
fn a_command_that_cannot_be_worked_out_says_so() {
    for line in [
        "$G push",
        "git $X",
        "git p*",
        "git push $FLAGS",
        "git --frobnicate x push",
        "git -c alias.p=push p",
        "echo 'git push' | sh",
        "eval \"$X\"",
        "sudo --frobnicate x git push",
        "time ! git push",
        "env - git push",
        "echo push | xargs git",
        "echo $((x))",
    ] {
        assert!(commands(line).iter().any(|c| !c.resolved), "{line}");
    }
    for line in [
        "git log --grep push",
        "cargo test $X",
        "./deploy.sh",
        "rm $X",
    ] {
        assert!(commands(line).iter().all(|c| c.resolved), "{line}");
    }
}

fn described(line: &str, prefix: &str, effect: Effect) -> Effect {
    let describe = |text: &str| text.starts_with(prefix).then_some(effect);
    shell::inspect(Input::Line(line), &describe).effect
}

#[test]
fn an_operator_can_describe_a_command() {
    for (line, prefix) in [
        ("cargo test --all 2>&1 | tail", "cargo test"),
        ("RUST_LOG=debug timeout 60 cargo test", "cargo test"),
        ("./scripts/check.sh a", "./scripts/check.sh"),
        ("./scripts/check.sh a", "check.sh"),
        (".venv/bin/pytest -q", "pytest"),
        ("uv run pytest", "uv run pytest"),
        ("python3 -m pytest", "python3 -m pytest"),
        ("npm run build", "npm run build"),
        ("git push origin main", "git push"),
    ] {
        assert_eq!(
            described(line, prefix, Effect::Read),
            Effect::Read,
            "{line}"
        );
    }
    assert_eq!(described("sudo ls", "ls", Effect::Destroy), Effect::Destroy);
}

#[test]
fn a_description_loosens_only_what_the_text_shows() {
    for (line, prefix) in [
        ("git push -f", "git push"),
        ("git push origin +main", "git"),
        ("git push origin \"$ref\"", "git push"),
        ("git push --force-w", "git push"),
        ("git -c remote.origin.push=+main push", "git push"),
        ("cargo test > src/main.rs", "cargo test"),
        ("{ cargo test; } > src/main.rs", "cargo test"),
        ("sh -c 'cargo test' > a", "cargo test"),
        ("cargo test $(rm a)", "cargo test"),
        ("LD_PRELOAD=x cargo test", "cargo test"),
        ("env RUSTC_WRAPPER=x cargo test", "cargo test"),
        ("SOME_HOOK=x cargo test", "cargo test"),
        ("cargo --config a=b test", "cargo test"),
        ("sudo cargo test", "cargo test"),
        ("/tmp/cargo test", "cargo test"),
        ("'cargo test' a", "cargo test"),
    ] {
        assert!(
            described(line, prefix, Effect::Read) >= Effect::Destroy,
            "{line}"
        );
    }
}

#[test]
fn a_command_is_plain_only_where_its_text_tells_all() {
    assert!(commands("CI=1 cargo test 2>/dev/null")[0].plain);
    for line in [
        "cargo test >> a",
        "sudo cargo test",
        "PATH=. cargo test",
        "git push -f",
    ] {
        assert!(!commands(line)[0].plain, "{line}");
    }
}

#[test]
fn the_riskiest_command_is_the_part() {
    let line = format!("echo {}; rm -r ./data; mkdir a", "a".repeat(4000));
    let part = judge(&line).part.unwrap();
    assert_eq!(part.text, "rm -r ./data");
    assert_eq!(part.why, "rm removes or overwrites");
    assert_eq!(judge("ls").part, None);
}

#[test]
fn an_unknown_command_does_not_hide_one_that_destroys() {
    for line in ["./build.sh; rm -r ./data", "rm -r ./data && ./build.sh"] {
        let report = judge(line);
        let part = report.part.unwrap();
        assert_eq!(
            (report.effect, part.text.as_str()),
            (Effect::Unknown, "rm -r ./data")
        );
        assert_eq!(
            part.why,
            "rm removes or overwrites; also, ./build.sh is not in the tables"
        );
    }
}

#[test]
fn paths_hold_operands_values_and_targets() {
    assert_eq!(
        commands("sort -o out in 2> err")[0].paths,
        ["in", "out", "err"]
    );
    assert_eq!(commands("dd if=a of=b")[0].paths, ["if=a", "of=b"]);
}

#[test]
fn an_argv_list_is_not_expanded() {
    let effect = |argv: &[&str]| {
        let argv: Vec<String> = argv.iter().map(|&word| word.into()).collect();
        shell::inspect(Input::Argv(&argv), &|_| None).effect
    };
    assert_eq!(effect(&["echo", "$(rm a)", ">", "b"]), Effect::Read);
    assert_eq!(effect(&["bash", "-lc", "ls; rm a"]), Effect::Destroy);
    assert_eq!(effect(&[]), Effect::Unknown);
}

/// Runs on a stack of the size that a worker thread has.
fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(work).unwrap().join().unwrap();
}

#[test]
fn deep_text_is_unknown() {
    on_small_stack(|| {
        for (open, close) in [
            ("$(", ")"),
            ("\"$(", ")\""),
            ("<(", ")"),
            ("${a:-", "}"),
            ("$((", "))"),
            ("$((", ""),
            ("env ", ""),
            ("eval ", ""),
            ("xargs ", ""),
            ("find -exec ", ""),
            ("a<<b ", ""),
        ] {
            for depth in [20, 20_000] {
                let line = format!("{}ls{}", open.repeat(depth), close.repeat(depth));
                assert_eq!(judge(&line).effect, Effect::Unknown, "{open} × {depth}");
            }
        }
        assert_eq!(
            judge(&format!("{})", "a=1 ls|".repeat(20_000))).effect,
            Effect::Unknown
        );
        assert_eq!(judge(&"l".repeat((1 << 20) + 1)).commands, None);
    });
}

#[test]
fn long_text_is_still_judged() {
    on_small_stack(|| {
        for (head, piece, tail) in [
            ("", "ls && ", "rm a"),
            ("", "ls\n", "rm a"),
            ("", "ls | ls || ", "rm a"),
            ("rm", " a", ""),
            ("cat <<'E' > a\n", "some $(text) | here\n", "E"),
            ("echo '", "a", "' > b"),
        ] {
            let line = format!("{head}{}{tail}", piece.repeat(100_000 / piece.len()));
            assert_eq!(judge(&line).effect, Effect::Destroy, "{piece}");
        }
    });
}

/// Whatever a mutation makes of a line, a last line that overwrites a file is never part of a read:
/// it either runs, or lies in a quote or here-document that is not closed.
#[test]
fn mutated_lines_never_hide_the_line_after_them() {
    const PIECES: &[&str] = &[
        "'",
        "\"",
        "`",
        "$(",
        "${",
        "$((",
        ")",
        "(",
        "}",
        "{",
        "\\",
        "\n",
        "\\\n",
        "#",
        "<<E",
        "<",
        ">",
        "|",
        "&",
        ";",
        "[[",
        "]]",
        "$",
        "$'",
        "*",
        " ",
        "é",
        "\r",
        "\u{10ffff}",
        "-",
        "=",
    ];
    on_small_stack(|| {
        let lines = labelled_lines();
        let mut random = Random(0x5eed);
        let mut parsed = 0;
        for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) {
            let mut chars: Vec<char> = lines[random.below(lines.len())].1.chars().collect();
            for _ in 0..=random.below(3) {
                let at = random.below(chars.len() + 1);
                let end = (at + random.below(3)).min(chars.len());
                chars.splice(at..end, PIECES[random.below(PIECES.len())].chars());
            }
            let line = format!("{}\n\nls > hidden", String::from_iter(chars));
            let report = judge(&line);
            assert!(report.effect >= Effect::Destroy, "{line:?}");
            parsed += usize::from(report.commands.is_some());
        }
        assert!(parsed > 2000, "only {parsed} mutations parsed");
    });
}
