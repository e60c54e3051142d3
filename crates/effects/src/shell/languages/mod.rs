//! Programs that take a script in a language of their own.

mod awk;
mod database;
mod sed;

use super::arguments::Arguments;
use super::entry::Role;
use super::finding::Finding;
use super::syntax::Word;
use crate::Effect;
use crate::sql::Dialect;

pub(super) fn judge(arguments: &Arguments, input: Option<&Word>, finding: &mut Finding) {
    let is = |language| arguments.entry.is(language);
    let dialects = [
        ("postgres", Dialect::Postgres),
        ("mysql", Dialect::Mysql),
        ("sqlite", Dialect::Sqlite),
    ];
    if let Some((_, dialect)) = dialects.into_iter().find(|(name, _)| is(name)) {
        return finding.merge(database::judge(arguments, dialect, input));
    }
    if is("printf") {
        return printf(&arguments.operands, finding);
    }
    let judge_script = match () {
        () if is("sed") => sed::effect,
        () if is("awk") => awk::effect,
        () if is("yq") => yq_effect,
        () => return,
    };
    let mut pieces: Vec<&Word> = arguments.with_role(Role::Code).collect();
    if pieces.is_empty() {
        pieces.extend(arguments.operands.iter().take(if is("yq") { 2 } else { 1 }));
    }
    // gawk opens a connection for a file named `/inet/tcp/…`.
    let mut files = arguments.operands.iter().skip(1);
    finding.outside |= is("awk") && files.any(|file| file.may_start_with("/inet"));
    let pieces: Option<Vec<&str>> = pieces.into_iter().map(Word::exact).collect();
    let subject = || format!("the {} script", arguments.title);
    match pieces {
        Some(pieces) => finding.blame(judge_script(&pieces.join("\n")), subject),
        None => finding.doubt(|| format!("{} is known only at run time", subject())),
    }
}

/// Bash's `%n` sets the variable that an argument names.
fn printf(operands: &[&Word], finding: &mut Finding) {
    let [format, _, ..] = operands else {
        return;
    };
    let is_modifier = |c: char| c.is_ascii_digit() || "#'-+ .*hjlLtz".contains(c);
    let assigns = |spec: &str| spec.trim_start_matches(is_modifier).starts_with('n');
    if format
        .exact()
        .is_none_or(|text| text.split('%').skip(1).any(assigns))
    {
        finding.doubt(|| "this format may set a variable".into());
    }
}

fn yq_effect(expression: &str) -> Effect {
    let runs_more = ["system", "eval("];
    if runs_more.iter().any(|name| expression.contains(name)) {
        Effect::Unknown
    } else {
        Effect::Read
    }
}
