//! `askfirst pending`

use anyhow::Result;
use askfirst_gate::CallView;
use askfirst_policy::Pattern;

use crate::backend::Backend;
use crate::output::{self, DONE, shorten, time_left};
use crate::{Context, Outcome, card};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filter: Filter,
    /// Print an array of calls
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Filter {
    /// The waiting calls of this tool; * is any text
    #[arg(long, value_name = "PATTERN")]
    tool: Option<String>,
    /// The waiting calls of this agent
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// The waiting calls that were made for this person
    #[arg(long, value_name = "NAME")]
    person: Option<String>,
    /// The waiting calls of this conversation
    #[arg(long, value_name = "ID")]
    conversation: Option<String>,
}

impl Filter {
    /// The waiting calls that meet every condition.
    pub async fn pending(&self, backend: &Backend) -> Result<Vec<CallView>> {
        let tool = Pattern::new(self.tool.as_deref().unwrap_or("*"));
        let fits = |wanted: &Option<String>, value: Option<&String>| {
            wanted.is_none() || wanted.as_ref() == value
        };
        let mut calls = backend.pending().await?;
        calls.retain(|call| {
            tool.matches(&call.tool)
                && fits(&self.agent, call.agent.as_ref())
                && fits(&self.person, Some(&call.person))
                && fits(&self.conversation, call.conversation.as_ref())
        });
        Ok(calls)
    }
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let calls = args.filter.pending(&Backend::open(context).await?).await?;
    if args.json {
        output::json(&calls)?;
    } else if calls.is_empty() {
        output::say(
            "No call is waiting in this workspace. `askfirst inbox` watches all of yours.",
        )?;
    } else {
        let rows = calls.iter().map(|call| {
            let agent = call.agent.clone().unwrap_or_default();
            [
                call.id.clone(),
                call.tool.clone(),
                agent,
                shorten(&card::summary(call), 60),
                time_left(&call.expires_at),
            ]
        });
        output::table(["ID", "TOOL", "AGENT", "WHAT", "LEFT"], rows)?;
    }
    DONE
}
