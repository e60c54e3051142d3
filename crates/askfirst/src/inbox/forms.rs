//! The answers that need more than a key. Each fills in a ballot, and says whether the person went through with it.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{read_text, visible_line};
use askfirst_gate::{Answer, Ballot, CallView, GrantRequest};

use crate::backend::Backend;
use crate::learn::{Allowance, ShellCall, proposal};
use crate::output::{BOLD, paint, say};

pub fn reject(ballot: &mut Ballot) -> Result<bool> {
    ballot.decision = Answer::Reject;
    ballot.reason = ask("Reason, for the agent (Enter for none, Ctrl-D to go back):")?;
    Ok(ballot.reason.is_some())
}

pub fn edit(call: &CallView, ballot: &mut Ballot) -> Result<bool> {
    let mut file = tempfile::Builder::new()
        .prefix("askfirst-")
        .suffix(".json")
        .tempfile()?;
    writeln!(
        file,
        "{}",
        askfirst_gate::internal::pretty_json(call.arguments.get())
    )?;
    let editor = std::env::var("VISUAL")
        .or_else(|_| std::env::var("EDITOR"))
        .unwrap_or_else(|_| "vi".into());
    // The variable is a command line, such as `code --wait`; the file's name stays a word of its own.
    let status = Command::new("sh")
        .args(["-c", &format!("{editor} \"$1\""), "sh"])
        .arg(file.path())
        .status()?;
    ensure!(
        status.success(),
        "the editor failed, so nothing was changed"
    );
    let text = read_text(file.path())?;
    ballot.arguments =
        Some(serde_json::from_str(&text).context("the edited arguments are not JSON")?);
    say(&format!(
        "\n{}",
        askfirst_gate::internal::visible(&text.replace("\r\n", "\n"))
    ))?;
    confirm("Approve with these arguments?")
}

pub fn grant(call: &CallView, ballot: &mut Ballot) -> Result<bool> {
    ensure!(
        !call.card.grant_scopes.is_empty(),
        "no grant can answer this kind of ask"
    );
    let takes_command = call
        .card
        .grant_scopes
        .iter()
        .any(|scope| scope == "command");
    say(
        "\nStop asking about:\n  1  these exact arguments\n  2  calls with some arguments equal to these\n  3  the whole tool",
    )?;
    if takes_command {
        say("  4  commands that fit a pattern")?;
    }
    let mut grant = GrantRequest::new("1h");
    let scope = match ask("Which? [1]")?.as_deref() {
        Some("" | "1") => "exactly these arguments".to_owned(),
        Some("2") => {
            let names =
                ask("The arguments that must be equal, with commas between:")?.unwrap_or_default();
            grant.arguments = Some(
                names
                    .split(',')
                    .map(|name| name.trim().to_owned())
                    .collect(),
            );
            format!("the same {names}")
        }
        Some("3") => {
            grant.whole_tool = true;
            "any arguments".to_owned()
        }
        Some("4") if takes_command => {
            let pattern = ask("Pattern, such as `cargo test*`:")?.unwrap_or_default();
            format!("commands that fit {}", grant.command.insert(pattern))
        }
        _ => return Ok(false),
    };
    let Some(duration) = ask("For how long? [1h]")? else {
        return Ok(false);
    };
    grant.duration = Some(duration)
        .filter(|it| !it.is_empty())
        .unwrap_or(grant.duration);
    let (agent, kind) = (
        call.agent.as_deref().unwrap_or("the agent"),
        call.category.as_deref().unwrap_or("such"),
    );
    let covers = format!(
        "For {}, {agent} acting for {} may make {kind} calls of {} with {scope}.",
        grant.duration, call.person, call.tool
    );
    say(&visible_line(&covers))?;
    ballot.grant = Some(grant);
    confirm("Approve, and save this grant?")
}

/// Whether it is a coding agent's command, judged by a policy file on this machine.
pub fn takes_pattern(backend: &Backend, call: &CallView) -> bool {
    let is_own_tool = call
        .server
        .as_deref()
        .is_none_or(|it| it == askfirst_policy::HOST);
    matches!(backend, Backend::Local(..))
        && call.door == "hook"
        && call.tool == "shell"
        && is_own_tool
}

/// The pattern to write into the policy, once the call is approved.
pub fn allow(backend: &Backend, call: &CallView) -> Result<Option<Allowance>> {
    let Backend::Local(_, context) = backend else {
        bail!("a server's policy cannot be changed from here");
    };
    let shell = ShellCall {
        arguments: call.arguments.get().into(),
        folder: call.folder.clone(),
        agent: call.agent.clone(),
    };
    let proposed = proposal(&shell, context.config()?.policy())?
        .context("no pattern is offered for this call: approve it by itself")?;
    let Some(typed) = ask(&visible_line(&format!(
        "Pattern, in which * is any text [{proposed}]:"
    )))?
    else {
        return Ok(None);
    };
    let mut project = shell.project();
    if let Some(root) = &project {
        let Some(answer) = ask(&visible_line(&format!("Only in {}? [Y/n]", root.display())))?
        else {
            return Ok(None);
        };
        project = project.filter(|_| !matches!(answer.to_lowercase().as_str(), "n" | "no"));
    }
    let pattern = if typed.is_empty() { proposed } else { typed };
    let allowance = Allowance::new(&context.config_path()?, &pattern, project.as_deref())?;
    allowance.must_let_run(&shell)?;
    allowance.show()?;
    Ok(confirm("Approve, and write this into the policy?")?.then_some(allowance))
}

fn confirm(question: &str) -> Result<bool> {
    Ok(ask(&format!("{question} [y/N]"))?
        .is_some_and(|line| matches!(line.to_lowercase().as_str(), "y" | "yes")))
}

/// `None` at the end of input.
pub fn ask(question: &str) -> Result<Option<String>> {
    write!(anstream::stdout(), "{} ", paint(BOLD, question))?;
    std::io::stdout().flush()?;
    let mut line = String::new();
    Ok((std::io::stdin().read_line(&mut line)? > 0).then(|| line.trim().to_owned()))
}
