//! `askfirst approve`

use askfirst_gate::{Answer, Ballot, GrantRequest, Status};

use crate::backend::Backend;
use crate::output::{self, DONE};
use crate::{Context, Outcome, Usage, card};

#[derive(clap::Args)]
pub struct Args {
    id: String,
    /// The revision that you saw; a call that has changed since is not approved
    #[arg(long, default_value_t = 1, value_name = "N")]
    revision: u32,
    /// Approve these arguments in place of the call's own
    #[arg(long, value_name = "JSON")]
    arguments: Option<String>,
    /// Why; it is logged
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Approve although the preview failed
    #[arg(long)]
    waive_preview: bool,
    /// Also stop asking about these exact arguments for a while, such as 30m or 8h
    #[arg(long = "for", value_name = "DURATION")]
    duration: Option<String>,
    /// Widen the grant: only this argument must be equal (repeatable)
    #[arg(long, value_name = "NAME", requires = "duration", group = "scope")]
    same: Option<Vec<String>>,
    /// Widen the grant to shell commands that fit this pattern
    #[arg(long, value_name = "PATTERN", requires = "duration", group = "scope")]
    command: Option<String>,
    /// Widen the grant to any arguments
    #[arg(long, requires = "duration", group = "scope")]
    whole_tool: bool,
    /// Print the call as it then stands
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let mut ballot = Ballot::new(Answer::Approve);
    ballot.revision = Some(args.revision);
    ballot.waive_preview = args.waive_preview;
    ballot.reason = args.reason;
    let edited = args
        .arguments
        .as_deref()
        .map(serde_json::from_str)
        .transpose();
    ballot.arguments =
        edited.map_err(|error| Usage(format!("--arguments is not JSON: {error}")))?;
    ballot.grant = args.duration.map(GrantRequest::new);
    if let Some(grant) = &mut ballot.grant {
        (grant.arguments, grant.command, grant.whole_tool) =
            (args.same, args.command, args.whole_tool);
    }
    let grants = ballot.grant.is_some();
    let (backend, found) = Backend::holding(context, &args.id).await?;
    let call = backend
        .decide(&args.id, ballot)
        .await
        .map_err(|error| match found.revision {
            now if now != args.revision && found.status == Status::Pending => {
                anyhow::anyhow!(
                    "{error:#}. Look at `askfirst show {}`, then approve with --revision {now}",
                    found.id
                )
            }
            _ => error,
        })?;
    if args.json {
        output::json(&call)?;
        return DONE;
    }
    if call.status == Status::Pending && call.votes.is_empty() {
        output::say(&(card::text(&call, false) + "\n"))?;
    }
    output::say(&card::after_answer(&call))?;
    if grants {
        let made = backend
            .grants()
            .await?
            .into_iter()
            .find(|grant| grant.call_id == call.id);
        output::say(&match made {
            Some(grant) => format!("{} covers {}, until {}.", grant.id, grant.covers, grant.expires_at),
            None if call.status != Status::Pending && call.preview.is_some() => "The grant starts once the call runs with the preview that you saw.".to_owned(),
            None => "No grant was made: one takes a single approver who has seen all that the call shows.".to_owned(),
        })?;
    }
    DONE
}
