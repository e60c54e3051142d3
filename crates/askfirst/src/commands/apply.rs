//! `askfirst apply`

use std::path::PathBuf;
use std::time::Duration;

use askfirst_gate::internal::versions::{Applied, Edit, Proposal};
use askfirst_gate::internal::{read_policy, visible_line};
use askfirst_gate::{Mode, Options};
use askfirst_store::people::OWNER;
use reqwest::Method;
use reqwest::header::CONTENT_TYPE;

use crate::output::{self, DONE, GREEN, YELLOW, paint};
use crate::remote::send;
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// The new policy, as YAML or JSON
    file: PathBuf,
    /// Say what it would change, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the version and what it changes
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let (text, dry_run) = (read_policy(&args.file)?, args.dry_run);
    let applied: Applied = match context.remote()? {
        Some(remote) => {
            let request = remote
                .request(Method::PUT, &["policy"])
                .query(&[("dry_run", dry_run)]);
            send(request.header(CONTENT_TYPE, "application/yaml").body(text)).await?
        }
        None => {
            let gate = context
                .open_gate(context.config()?, Options::new(Mode::Brief))
                .await?;
            let proposal = Proposal {
                edit: Edit::Policy(text),
                author: OWNER.into(),
                is_admin: true,
                seen: None,
                dry_run,
            };
            let applied = gate.propose(proposal).await;
            gate.shutdown(Duration::ZERO).await?;
            applied?
        }
    };
    if args.json {
        output::json(&applied)?;
        return DONE;
    }
    applied
        .warnings
        .iter()
        .filter_map(|finding| finding.get("message")?.as_str())
        .for_each(output::warn);
    for (label, style, changes) in [
        ("looser:", YELLOW, &applied.looser),
        ("stricter:", GREEN, &applied.stricter),
    ] {
        for change in changes {
            output::say(&format!(
                "{} {}",
                paint(style, label),
                visible_line(&super::versions::describe(change))
            ))?;
        }
    }
    let start = if dry_run { "Nothing was stored. " } else { "" };
    output::say(&format!("{start}Version {} is in force.", applied.version))?;
    DONE
}
