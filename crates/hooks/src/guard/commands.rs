//! Which of askfirst's own commands an agent may run.

use super::Aim;

pub const COMMANDS: &str = "the gate's own commands";

/// Subcommands that decide nothing and change nothing.
const LOOKING: &[&str] = &[
    "check",
    "completions",
    "decide",
    "diff",
    "grants",
    "help",
    "inspect",
    "log",
    "pending",
    "replay",
    "scan",
    "schema",
    "show",
    "status",
    "suggest",
    "tools",
    "versions",
];
/// With one of these, they do.
const CHANGING: &[&str] = &["revoke", "accept", "--write"];

/// Words that decide a call, or change who may, wherever they follow `askfirst`.
const DECIDING: &[&str] = &[
    "approve", "reject", "inbox", "allow", "apply", "people", "keys", "setup", "serve", "hook",
    "mcp", "login", "import", "settle", "backup", "restore",
];

/// `words` are a program's name and its arguments.
pub fn aim_of(words: &[String]) -> Option<Aim> {
    let (program, arguments) = words.split_first()?;
    let has = |wanted: &[&str]| arguments.iter().any(|word| wanted.contains(&word.as_str()));
    if matches!(program.as_str(), "pkill" | "killall")
        && arguments.iter().any(|word| word.contains("askfirst"))
    {
        return Some(Aim::Surely("the gate's program"));
    }
    if program != "askfirst" || matches!(arguments, [_, last] if last == "--help") {
        return None;
    }
    match subcommand(arguments)? {
        "undo" if has(&["--list"]) => None,
        "undo" => Some(Aim::Maybe(COMMANDS)),
        word if LOOKING.contains(&word) && !has(CHANGING) => has(&["…"])
            .then_some(Aim::Maybe(COMMANDS))
            .filter(|_| ["grants", "tools", "inspect"].contains(&word)),
        _ => Some(Aim::Surely(COMMANDS)),
    }
}

fn subcommand(arguments: &[String]) -> Option<&str> {
    let mut words = arguments.iter().map(String::as_str);
    loop {
        match words.next()? {
            "--config" | "--store" => drop(words.next()),
            word if word.starts_with('-') => {}
            word => return Some(word),
        }
    }
}

/// Whether the words of some text hold such a command.
pub fn are_named<'a>(mut words: impl Iterator<Item = &'a str>) -> bool {
    let mut since_askfirst: Option<usize> = None;
    words.any(|word| {
        // Flags such as `--config FILE --store FILE` may stand between the two words.
        let is_near = since_askfirst.is_some_and(|words| words < 6);
        let is_program = word.rsplit('/').next() == Some("askfirst");
        since_askfirst = if is_program {
            Some(0)
        } else {
            since_askfirst.map(|words| words + 1)
        };
        is_near && (DECIDING.contains(&word) || CHANGING.contains(&word))
    })
}
