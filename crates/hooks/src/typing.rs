//! Commands that go on to take typed input, which some hosts never show to a hook.

use askfirst_effects::shell::{self, Input};

use crate::{Event, Host};

/// Programs that wait for input even when given a host or a database, with the flags that make them do one thing and end.
#[rustfmt::skip]
const CLIENTS: &[(&str, &str)] = &[
    ("psql pgcli", "-c --command -f --file -l --list"),
    ("mysql mariadb mycli", "-e --execute"),
    ("mongosh mongo", "--eval -f --file"),
    ("sqlcmd sqlplus clickhouse-client cqlsh", "-Q -q --query -e"),
    ("sftp ftp telnet nc ncat gdb lldb su tmux screen vi vim nvim ed", "-c -b --batch"),
];

/// Programs that wait for input unless they are given more operands than this: a script, a statement or a command.
#[rustfmt::skip]
const PROMPTS: &[(&str, usize)] = &[
    ("sh bash zsh dash ksh fish pwsh python python3 ipython node deno irb php lua R", 0),
    ("ssh sqlite3 duckdb redis-cli", 1),
];

/// For the card of a call that would open such a program.
pub fn caution(event: &Event) -> Option<String> {
    let hides_typing = matches!(event.host, Host::Codex | Host::Cursor);
    let line = event
        .arguments
        .text("command")
        .filter(|_| hides_typing && event.is_own("shell"))?;
    let commands = shell::inspect(Input::Line(&line), &|_| None).commands?;
    let mut commands = commands.iter().map(|it| Vec::from_iter(it.text.split(' ')));
    let words = commands.find(|words| waits_for_input(words))?;
    Some(format!(
        "{} can go on typing into `{}` once it runs. askfirst does not see that input, and cannot ask about it.",
        event.host.client().title(),
        words.first()?
    ))
}

fn waits_for_input(words: &[&str]) -> bool {
    let Some((program, args)) = words.split_first() else {
        return false;
    };
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
    let has = |flags: &str| {
        args.iter()
            .any(|arg| is_in(flags, arg.split('=').next().unwrap_or(arg)))
    };
    if has("--version --help") {
        return false;
    }
    if is_in("rails python python3 php", program) && has("console shell dbshell tinker") {
        return true;
    }
    if let Some((_, one_shot)) = CLIENTS.iter().find(|(names, _)| is_in(names, program)) {
        return !has(one_shot);
    }
    if let Some((_, most)) = PROMPTS.iter().find(|(names, _)| is_in(names, program)) {
        // A flag may have a value, so with any flag before them the operands cannot be counted.
        let operands = args.iter().filter(|arg| !arg.starts_with('-')).count();
        let has_flags = *most > 0 && operands < args.len();
        return has_flags || has("-i") || (operands <= *most && !has("-"));
    }
    is_in("docker podman kubectl", program) && has("-i -it -ti --stdin --interactive")
}
