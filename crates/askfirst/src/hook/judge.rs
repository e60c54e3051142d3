//! One call from the host's input to its answer: the guard, then the gate.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result};
use askfirst_gate::{
    CallView, Caller, HostCall, HostVerdict, Location, Mode, Options, visible_line,
};
use askfirst_mcp::Raw;
use askfirst_policy::{Policy, Request};
use serde_json::value::RawValue;

use super::Args;
use super::event::{Event, Tool, patched_files};
use super::guard::Guard;
use super::host::Answer;
use super::paths::GateFiles;
use super::servers::{self, HostFiles};
use crate::{Context, workspaces};

/// `hold_for` is told how long the policy would wait, and says how long there is.
pub fn answer(
    args: &Args,
    context: &Context,
    hold_for: impl FnOnce(Duration) -> Duration,
) -> Result<Answer> {
    let event = Event::read(args.host, std::io::stdin().lock())?;
    let context = context.outside_working_folder()?;
    let (config_path, config) = (
        std::path::absolute(context.config_path()?)?,
        context.config()?,
    );
    let home = std::env::home_dir().unwrap_or_default();
    let folder = event.folder.as_deref().unwrap_or(Path::new("/"));

    let shadow = config
        .policy()
        .settings()
        .shadow
        .as_ref()
        .map(|path| config.resolve(path));
    let store_path = match context.store_of(&config)? {
        Location::Sqlite(path) => Some(std::path::absolute(path)?),
        Location::Postgres(_) => None,
    };
    let policies = [config_path.clone()]
        .into_iter()
        .chain(shadow)
        .chain(workspaces::user_config().ok());
    let files = GateFiles::new(
        &home,
        policies.collect(),
        store_path.as_deref(),
        workspaces::data_folder().ok(),
    );
    let guarded = Guard::new(&files, folder).target_of(&event);

    let host_files = HostFiles {
        host: args.host,
        home: &home,
        folder,
        config: &config_path,
    };
    let is_judged_later = event
        .later_event
        .is_some_and(|later| host_files.has_cursor_hook(later))
        || matches!(&event.tool, Tool::Mcp(tool) if host_files.is_behind_gate(config.policy(), tool));
    if is_judged_later && guarded.is_none() {
        return Ok(Answer::NoObjection);
    }

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let answer = runtime.block_on(async {
        let gate = context.open_gate(config, Options::new(Mode::Hook)).await?;
        let call = host_call(args, &event, &gate.policy())?;
        if let Some(target) = guarded {
            let reason = format!("it is aimed at {target}, which only a person may touch");
            gate.turn_away(call, &reason).await;
            return Ok(Answer::Deny(format!("This call has NOT run: {reason}.")));
        }
        let hold = hold_for(gate.policy().hold(args.agent.as_deref()));
        Ok(match gate.authorise(call, hold).await? {
            // For these tools the host's prompt is the tool's whole purpose.
            HostVerdict::Allow | HostVerdict::Released
                if args.replace_prompts && !event.is_own("plan") =>
            {
                Answer::Allow
            }
            HostVerdict::Allow | HostVerdict::Released => Answer::NoObjection,
            HostVerdict::Prompt(call) => Answer::Ask(question(&call)),
            HostVerdict::Refuse(call) => {
                gate.shutdown(Duration::ZERO).await.ok();
                Answer::Deny(call.explanation())
            }
        })
    });
    runtime.shutdown_background();
    answer
}

fn host_call(args: &Args, event: &Event, policy: &Policy) -> Result<HostCall> {
    let arguments = Raw::from(event.arguments.clone());
    let mut names = match &event.tool {
        Tool::Own(name) => vec![(None, name.clone())],
        Tool::Mcp(tool) => servers::names_in(policy, tool)
            .into_iter()
            .map(|(server, tool)| (Some(server), tool))
            .collect(),
    };
    let patch = event
        .arguments
        .text("command")
        .filter(|_| event.is_own("edit_file"));
    if patch.is_some_and(|patch| patched_files(&patch).any(|(is_deleted, _)| is_deleted)) {
        names.push((None, "delete_file".into()));
    }
    // A call with several names goes by the one with the strictest answer, and of those the last.
    if names.len() > 1 {
        let (arguments, agent, roles) = (arguments.as_str(), args.agent.as_deref(), &args.roles);
        names.sort_by_cached_key(|(server, tool)| {
            let request = Request {
                tool,
                arguments,
                agent,
                roles,
                tainted: true,
                ..Request::default()
            };
            policy
                .decide_host(server.as_deref(), &request)
                .ok()
                .map(|decision| decision.decision)
        });
    }
    let (server, tool) = names.pop().context("the call has no name")?;
    Ok(HostCall {
        caller: Caller::local(args.agent.clone(), args.roles.clone()),
        server,
        tool,
        arguments: RawValue::from_string(arguments.as_str().into())
            .context("tool_input is not JSON")?,
        folder: event
            .folder
            .as_ref()
            .map(|folder| folder.display().to_string()),
        host_prompts: event.can_prompt && !args.inbox,
    })
}

/// For the host's prompt, which shows the whole call by itself: the part that caused the ask, and why.
fn question(call: &CallView) -> String {
    let part = call
        .card
        .part
        .as_ref()
        .map(|part| format!(" about `{:.300}`", part.text))
        .unwrap_or_default();
    let reasons: Vec<&str> = call
        .because
        .iter()
        .map(|because| because.text.as_str())
        .collect();
    visible_line(&format!("askfirst asks{part}: {}", reasons.join("; "))).into()
}
