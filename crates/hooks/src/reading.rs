//! Tells the gate what a host's conversation reads and what its person typed. Results serve only to say on a card where
//! a value came from: labels are stored before a call runs.

use anyhow::Result;
use askfirst_gate::internal::Given;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{CallView, Caller, Config, Door, Gate, Request};
use askfirst_mcp::Raw;
use askfirst_policy::{Facts, Labels};
use serde_json::value::RawValue;

use crate::conversation::{Conversation, digest};
use crate::input::{Input, Stage};
use crate::judge::with_gate;
use crate::{Args, Event, Workspace, prompts};

/// The hosts' own tools that read a resource of the MCP server in their `server` argument.
const RESOURCE_READERS: [&str; 3] = [
    "ReadMcpResourceTool",
    "read_mcp_resource",
    "FetchMcpResource",
];

pub fn may_be_followed(config: &Config, workspace: &dyn Workspace) -> bool {
    config.policy().follows_flow() || workspace.has_joined()
}

/// The server may have no gate of its own to label what is read from it.
pub async fn before_resource(gate: &Gate, event: &Event, request: &Request) -> Result<()> {
    if RESOURCE_READERS.iter().any(|name| event.is_own(name))
        && let Some(server) = event.arguments.text("server")
    {
        gate.pipeline().before_resource(request, &server).await?;
    }
    Ok(())
}

/// Leaves a note for the event that will bring the call's result, if that is untrusted.
pub fn expect_result(conversation: &Conversation, event: &Event, call: &CallView) -> Result<()> {
    if Labels::of_words(call.returns.iter().map(String::as_str)).untrusted {
        let note = serde_json::to_vec(&(&call.tool, &call.id))?;
        conversation.add(&note_name(event), &note)?;
    }
    Ok(())
}

pub fn take_note(
    args: &Args,
    conversation: &Conversation,
    input: &Input,
    workspace: &dyn Workspace,
) -> Result<()> {
    if let Some(prompt) = input.prompt() {
        let (config, _) = workspace.load()?;
        if !may_be_followed(&config, workspace) {
            return Ok(());
        }
        let request = request(args, input, prompt)?;
        return with_gate(workspace, config, async |gate| {
            Ok(gate.pipeline().note_typed(&request).await?)
        });
    }
    let (Stage::AfterTool, Some(result), Ok(event)) = (input.stage, input.result(), input.event())
    else {
        return Ok(());
    };
    let Some(note) = conversation.take(&note_name(&event)) else {
        return Ok(());
    };
    let (tool, call_id) = serde_json::from_slice(&note)?;
    let given = Given {
        labels: Labels::UNTRUSTED,
        tool,
        call_id: Some(call_id),
    };
    let request = request(args, input, &event.arguments.into())?;
    with_gate(workspace, workspace.load()?.0, async |gate| {
        Ok(gate
            .pipeline()
            .note_given(&request, given, result.as_str())
            .await?)
    })
}

/// It names the conversation, and is never submitted.
pub fn request(args: &Args, input: &Input, json: &Raw) -> Result<Request> {
    let facts = Facts {
        host: Some(input.host.name().into()),
        conversation: input.conversation(),
        ..Facts::default()
    };
    let caller = Caller::local(args.agent.clone(), args.roles.clone());
    let json = RawValue::from_string(json.to_string())?;
    Ok(Request::new(Door::Hook, caller, "", Some(json)).with_facts(facts))
}

fn note_name(event: &Event) -> String {
    let id = event.call_id.as_deref().map(digest);
    format!("result-{}", id.unwrap_or_else(|| prompts::digest_of(event)))
}
