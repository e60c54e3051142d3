//! `askfirst pending`

use std::io::{Write, stdout};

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
    /// Visits the waiting calls that meet every condition.
    pub async fn each_pending(
        &self,
        backend: &Backend,
        mut visit: impl FnMut(CallView) -> Result<()>,
    ) -> Result<()> {
        let tool = Pattern::new(self.tool.as_deref().unwrap_or("*"));
        let fits = |wanted: &Option<String>, value: Option<&String>| {
            wanted.is_none() || wanted.as_ref() == value
        };
        let listing = backend.each_pending(|call| {
            let is_wanted = tool.matches(&call.tool)
                && fits(&self.agent, call.agent.as_ref())
                && fits(&self.person, Some(&call.person))
                && fits(&self.conversation, call.conversation.as_ref());
            if is_wanted { visit(call) } else { Ok(()) }
        });
        listing.await
    }
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let backend = Backend::open(context).await?;
    if args.json {
        return print_array(&args.filter, &backend).await;
    }
    let mut rows = Vec::new();
    let listing = args.filter.each_pending(&backend, |call| {
        let what = shorten(&card::summary(&call), 60);
        let left = time_left(&call.expires_at);
        rows.push([
            call.id,
            call.tool,
            call.agent.unwrap_or_default(),
            what,
            left,
        ]);
        Ok(())
    });
    listing.await?;
    if rows.is_empty() {
        output::say(
            "No call is waiting in this workspace. `askfirst inbox` watches all of yours.",
        )?;
    } else {
        output::table(["ID", "TOOL", "AGENT", "WHAT", "LEFT"], rows)?;
    }
    DONE
}

async fn print_array(filter: &Filter, backend: &Backend) -> Outcome {
    let mut is_empty = true;
    let listing = filter.each_pending(backend, |call| {
        let before = if std::mem::take(&mut is_empty) {
            '['
        } else {
            ','
        };
        Ok(write!(stdout(), "{before}{}", output::json_line(&call)?)?)
    });
    listing.await?;
    writeln!(stdout(), "{}", if is_empty { "[]" } else { "]" })?;
    DONE
}
