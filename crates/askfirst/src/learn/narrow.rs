//! Which patterns are narrow enough to propose.

use std::path::Path;

use anyhow::Result;
use askfirst_gate::internal::mask_text;
use askfirst_policy::{Decision, Effect, Policy, Verdict};

use super::judge::{ShellCall, coding_policy};

/// The preset's asks that are about a command itself, and not about what it is aimed at.
const ABOUT_THE_COMMAND: [&str; 3] = [UNDESCRIBED, "coding:named", "coding:leaves"];
/// After one of these, a `*` would stand for what is lost.
const DESTROYING: [&str; 8] = [
    "delete",
    "destroy",
    "drop",
    "remove",
    "rm",
    "prune",
    "purge",
    "uninstall",
];
/// These take a noun and then a verb, so a `*` after one word would stand for any verb.
const NOUN_FIRST: [&str; 7] = ["gh", "glab", "aws", "az", "gcloud", "doctl", "wrangler"];
const UNDESCRIBED: &str = "coding:undescribed";
/// What the log keeps in a secret's place.
const MASK: &str = "[masked]";
const LONGEST_PATTERN: usize = 200;

/// The commands that patterns must name to answer this ask. Empty where none should be proposed.
pub fn names(call: &ShellCall, policy: &Policy, coding: &Policy) -> Result<Vec<String>> {
    let decision = call.decide(policy)?;
    if decision.decision != Verdict::Ask
        || !decision.rule_may_answer(true)
        || is_sensitive(call, coding)?
        || decision.is_sensitive()
    {
        return Ok(Vec::new());
    }
    let fits = |name: &String| name.len() <= LONGEST_PATTERN && !name.contains(['*', '…', '\n']);
    let names = asking_commands(&decision).filter(|names| names.iter().all(fits));
    Ok(names.unwrap_or_default())
}

/// The pattern to offer for one waiting call.
pub fn proposal(call: &ShellCall, policy: &Policy) -> Result<Option<String>> {
    Ok(names(call, policy, &coding_policy()?)?.into_iter().next())
}

/// A forced call, `sudo`, or one that opens or holds a secret.
pub fn is_sensitive(call: &ShellCall, coding: &Policy) -> Result<bool> {
    let line = call.line();
    Ok(call.decide(coding)?.is_sensitive() || mask_text(&line) != line || line.contains(MASK))
}

fn asking_commands(decision: &Decision) -> Option<Vec<String>> {
    if decision.only_preset_asks() {
        return decision
            .asking_commands()
            .map(|name| name.map(String::from))
            .collect();
    }
    let commands = decision.commands.iter().flatten();
    commands
        .filter(|it| it.effect != Effect::Read || it.outside)
        .map(|it| (it.plain && it.resolved).then(|| it.text.clone()))
        .collect()
}

/// The words that all these commands start with, and of the next word its folder, as in `feature/*`.
pub fn shared_pattern(names: &[&str]) -> Option<String> {
    let first = names.first()?;
    let ends = first.match_indices([' ', '/']).rev();
    let mut starts = ends.filter_map(|(at, _)| first.get(..=at));
    let start = starts.find(|start| names.iter().all(|name| name.starts_with(start)))?;
    Some(format!("{start}*"))
}

/// A `*` may follow a subcommand, or a program that nobody has described. `example` is a call that it fits.
pub fn is_narrow(pattern: &str, example: &ShellCall, coding: &Policy) -> Result<bool> {
    let Some((start, _)) = pattern.split_once('*') else {
        return Ok(true);
    };
    let mut words = start.split(' ');
    let program = words.next().unwrap_or_default();
    let count = start.split_whitespace().count();
    if words.clone().any(|word| DESTROYING.contains(&word))
        || (NOUN_FIRST.contains(&program) && count < 3)
    {
        return Ok(false);
    }
    if words
        .next()
        .is_some_and(|word| word.starts_with(char::is_alphabetic))
    {
        let decision = example.decide(coding)?;
        return Ok(decision
            .asks()
            .all(|it| ABOUT_THE_COMMAND.contains(&it.key.as_str())));
    }
    // `git x` is undescribed too, but `git` is not.
    let folder = Path::new(example.folder.as_deref().unwrap_or("/"));
    let usual = ["", "status", "list", "install", "run"]
        .map(|word| ShellCall::new(&format!("{program} {word}"), folder));
    for call in usual.iter().chain([example]) {
        if !call
            .decide(coding)?
            .asks()
            .map(|it| it.key.as_str())
            .eq([UNDESCRIBED])
        {
            return Ok(false);
        }
    }
    Ok(true)
}
