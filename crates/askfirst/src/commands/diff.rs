//! `askfirst diff`

use std::io;
use std::path::PathBuf;

use anstyle::Style;
use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::visible_line;
use askfirst_policy::{Change, Workspace, diff};

use crate::context::CatalogArgs;
use crate::output::{self, BOLD, DIM, DONE, GREEN, RED, REFUSED, paint};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// The policy file as it is
    old: PathBuf,
    /// The policy file as it would be
    new: PathBuf,
    #[command(flatten)]
    catalogs: CatalogArgs,
    /// Exit with 1 if anything is, or may be, looser
    #[arg(long)]
    fail_on_looser: bool,
    /// Print {"looser": [...], "stricter": [...]}
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let (old, new) = (Config::load(&args.old)?, Config::load(&args.new)?);
    args.catalogs.note_strays(|server| {
        [&old, &new]
            .iter()
            .any(|it| it.policy().servers().contains_key(server))
    });
    let before = args
        .catalogs
        .gather(context, &old, old.policy().servers())
        .await?;
    // A server that both files reach in the same way is started once.
    let mut others = new.policy().servers().clone();
    others.retain(|name, server| {
        old.policy()
            .servers()
            .get(name)
            .is_none_or(|was| was.connection.as_ref().ok() != server.connection.as_ref().ok())
    });
    let mut after = before.clone();
    after.retain(|name, _| !others.contains_key(name));
    after.extend(args.catalogs.gather(context, &new, &others).await?);

    let changes = diff(
        &Workspace::bind(old.policy().clone(), before),
        &Workspace::bind(new.policy().clone(), after),
    );
    if args.json {
        output::json(&changes)?;
    } else {
        section("looser", RED, &changes.looser)?;
        section("stricter", GREEN, &changes.stricter)?;
    }
    if args.fail_on_looser && !changes.looser.is_empty() {
        REFUSED
    } else {
        DONE
    }
}

pub fn section(word: &str, style: Style, changes: &[Change]) -> io::Result<()> {
    if changes.is_empty() {
        return output::say(&format!("Nothing is {word}."));
    }
    output::say(&paint(style, &format!("{} {word}:", changes.len())))?;
    // Neighbours with one cause share its line.
    for group in changes.chunk_by(|a, b| (&a.why, &a.agent) == (&b.why, &b.agent)) {
        for change in group {
            let what = paint(BOLD, &visible_line(&subject(change)));
            let mark = if change.kind.starts_with("may_") {
                "perhaps "
            } else {
                ""
            };
            output::say(&format!(
                "  {what}: {mark}{} -> {}",
                visible_line(&change.before),
                visible_line(&change.after)
            ))?;
        }
        if let Some(change) = group.first().filter(|change| change.tool.is_some()) {
            output::say(&format!("      {}", paint(DIM, &visible_line(&change.why))))?;
        }
    }
    Ok(())
}

fn subject(change: &Change) -> String {
    let mut words = vec![change.tool.clone().unwrap_or_else(|| change.why.clone())];
    words.extend(change.arguments.as_ref().map(ToString::to_string));
    let mut notes = Vec::from_iter(change.agent.as_ref().map(|agent| format!("agent {agent}")));
    notes.extend(change.roles.iter().map(|role| format!("role {role}")));
    notes.extend(
        [(change.tainted, "tainted"), (change.direct, "direct")]
            .iter()
            .filter(|it| it.0)
            .map(|it| it.1.to_owned()),
    );
    if !change.flow.is_empty() {
        notes.push(format!("having read {}", change.flow));
    }
    if let Some(hints) = change
        .annotations
        .and_then(|hints| serde_json::to_string(&hints).ok())
    {
        let with = if hints == "{}" {
            String::new()
        } else {
            format!(" with {hints}")
        };
        notes.push(format!(
            "if server {} adds it{with}",
            change.server.as_deref().unwrap_or_default()
        ));
    }
    words.extend((!notes.is_empty()).then(|| format!("({})", notes.join(", "))));
    words.join(" ")
}
