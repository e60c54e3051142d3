//! `askfirst check`

use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{look_up, read_policy};
use askfirst_policy::{Candidate, Finding, Level};

use crate::context::CatalogArgs;
use crate::output::{self, DONE, GREEN, REFUSED, paint};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    catalogs: CatalogArgs,
    /// Exit with 1 on a warning too
    #[arg(long)]
    strict: bool,
    /// Print an array of findings
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let path = context.existing_config_path()?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let candidate = Candidate::read(&name, &read_policy(&path)?, &|variable| {
        look_up(&path, variable)
    });
    args.catalogs
        .note_strays(|server| candidate.servers().contains_key(server));
    let catalogs = args
        .catalogs
        .gather(context, &Config::beside(&path), candidate.servers())
        .await?;
    let findings = candidate.check(catalogs);
    if args.json {
        output::json(&findings)?;
    } else {
        for finding in &findings {
            output::say(&format!("{}\n", finding.render(true)))?;
        }
        output::say(&summary(&findings))?;
    }
    if findings
        .iter()
        .any(|finding| finding.is_error() || (args.strict && finding.level == Level::Warning))
    {
        REFUSED
    } else {
        DONE
    }
}

fn summary(findings: &[Finding]) -> String {
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let count = |n: usize, noun: &str| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
    match findings.iter().filter(|it| it.level != Level::Note).count() {
        0 => paint(GREEN, "The policy passes every check."),
        all => format!(
            "{}, {}.",
            count(errors, "error"),
            count(all - errors, "warning")
        ),
    }
}
