//! `askfirst status`

use std::path::absolute;

use askfirst_gate::internal::visible_line;

use crate::output::{self, BOLD, DIM, DONE, GREEN, RED, paint};
use crate::status::{Gap, Status};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    context.note_unused_remote("it looks at this machine");
    let config = absolute(context.outside_working_folder()?.config_path()?)?;
    let status = Status::of(&config)?;
    if args.json {
        output::json(&status)?;
        return DONE;
    }
    let policy = &status.policy;
    output::say(&paint(BOLD, "Policy"))?;
    line(&policy.file, policy.covered, &policy.gap)?;
    if let Some(team) = &status.team {
        output::say(&paint(BOLD, "Team"))?;
        let what = format!(
            "joined {} as {} for {}; policy version {}, heard at {}, holds until {}",
            team.url, team.agent, team.person, team.policy_version, team.heard_at, team.holds_until
        );
        line(&what, true, &team.gap)?;
    }
    for client in &status.clients {
        output::say(&paint(BOLD, client.title))?;
        if let Some(hook) = &client.hook {
            line(&format!("hook in {}", hook.file), hook.covered, &hook.gap)?;
        }
        for part in client.servers.iter().chain(&client.unread) {
            let what = match &part.name {
                Some(name) => format!("server {name} in {}", part.file),
                None => part.file.clone(),
            };
            line(&what, part.covered, &part.gap)?;
        }
    }
    if status.clients.is_empty() {
        output::say("Found no coding agent and no MCP server, here or at home.")?;
    }
    DONE
}

fn line(what: &str, is_covered: bool, gap: &Option<Gap>) -> std::io::Result<()> {
    let mark = if is_covered {
        paint(GREEN, "covered    ")
    } else {
        paint(RED, "not covered")
    };
    output::say(&format!("  {mark}  {}", visible_line(what)))?;
    if let Some(Gap { why, fix }) = gap {
        output::say(&format!("{:15}{}", "", visible_line(why)))?;
        output::say(&format!(
            "{:15}{} {}",
            "",
            paint(DIM, "to mend it:"),
            visible_line(fix)
        ))?;
    }
    Ok(())
}
