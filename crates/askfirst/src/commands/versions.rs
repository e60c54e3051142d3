//! `askfirst versions`

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::versions::VersionView;
use serde_json::Value;

use crate::backend::Backend;
use crate::output::{self, DONE, shorten};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Print an array of versions, newest first
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let versions: Vec<VersionView> = match Backend::open(context).await? {
        Backend::Remote(remote) => remote.list(&["policy", "versions"], &[]).await?,
        Backend::Local(desk, _) => desk
            .store()
            .versions(None, u32::MAX)
            .await?
            .into_iter()
            .map(Into::into)
            .collect(),
    };
    if args.json {
        output::json(&versions)?;
    } else if versions.is_empty() {
        output::say("There is no version yet. A gate stores the first when it starts.")?;
    } else {
        let rows = versions.into_iter().map(|it| {
            let loosens: Vec<String> = it
                .loosens
                .as_array()
                .into_iter()
                .flatten()
                .map(describe)
                .collect();
            [
                it.version.to_string(),
                it.at,
                it.author,
                it.digest,
                shorten(&loosens.join("; "), 120),
            ]
        });
        output::table(["VERSION", "TIME", "BY", "DIGEST", "LOOSENS"], rows)?;
    }
    DONE
}

/// One item of a diff, in a few words.
pub fn describe(change: &Value) -> String {
    let field = |name| change.get(name).and_then(Value::as_str);
    let subject = field("tool").or(field("why")).unwrap_or_default();
    let agent = field("agent")
        .map(|agent| format!(" (agent {agent})"))
        .unwrap_or_default();
    let mark = if field("kind").is_some_and(|kind| kind.starts_with("may_")) {
        "perhaps "
    } else {
        ""
    };
    let [before, after] = ["before", "after"].map(|name| field(name).unwrap_or_default());
    format!("{subject}{agent}: {mark}{before} → {after}")
}
