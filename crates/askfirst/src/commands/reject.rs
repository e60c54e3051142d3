//! `askfirst reject`

use std::collections::BTreeSet;

use anyhow::Result;
use askfirst_gate::internal::visible_line;
use askfirst_gate::{Answer, Ballot, CallView};

use super::pending::Filter;
use crate::backend::Backend;
use crate::output::{self, DONE, REFUSED};
use crate::{Context, Outcome, card};

#[derive(clap::Args)]
#[command(
    override_usage = "askfirst reject [OPTIONS] <ID>...\n       askfirst reject [OPTIONS] --all|--tool|--agent|--person|--conversation",
    group = clap::ArgGroup::new("which").required(true).multiple(true).args(["ids", "all", "tool", "agent", "person", "conversation"])
)]
pub struct Args {
    /// The calls to reject
    #[arg(value_name = "ID", conflicts_with_all = ["all", "Filter"])]
    ids: Vec<String>,
    /// Every call that `askfirst pending` lists
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    filter: Filter,
    /// Why; the agent is told
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Print each call as it then stands, one to a line
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let mut ballot = Ballot::new(Answer::Reject);
    ballot.reason = args.reason;
    let backend = Backend::open(context).await?;
    let mut ids = BTreeSet::from_iter(args.ids);
    let is_one = ids.len() == 1;
    if ids.is_empty() {
        let listing = args.filter.each_pending(&backend, |call| {
            ids.insert(call.id);
            Ok(())
        });
        listing.await?;
    }
    let mut backends = vec![backend];
    Backend::open_others(context, &mut backends).await;
    if ids.is_empty() && !args.json {
        output::say("No such call is waiting in this workspace.")?;
    }
    // Nothing is printed until all are answered, since a reader such as `head` may not wait.
    let mut answers: Vec<Result<String>> = Vec::new();
    for id in &ids {
        answers.push(match reject(&backends, id, ballot.clone()).await {
            Ok(call) if args.json => output::json_line(&call),
            Ok(call) if is_one => Ok(card::after_answer(&call)),
            Ok(call) => {
                Ok(visible_line(&format!("Rejected {id}: {}", card::in_brief(&call))).into())
            }
            Err(error) => Err(error),
        });
    }
    let mut outcome = DONE;
    for (id, answer) in ids.iter().zip(answers) {
        match answer {
            Ok(line) => output::say(&line)?,
            Err(error) if is_one => return Err(error),
            Err(error) => {
                output::complain(&format!("{id}: {error:#}"));
                outcome = REFUSED;
            }
        }
    }
    outcome
}

async fn reject(backends: &[Backend], id: &str, ballot: Ballot) -> Result<CallView> {
    let (backend, _) = Backend::find(backends, id).await?;
    backend.decide(id, ballot).await
}
