//! Logs how a host's own prompt was answered.
//!
//! No host says so outright. A call that then runs was approved, and one that has not by the turn's end was not.

use anyhow::Result;
use askfirst_gate::Status;
use askfirst_gate::internal::prelude::*;
use askfirst_store::Store;
use askfirst_store::calls::Decider;
use askfirst_store::log::{Filter, Record};
use serde::{Deserialize, Serialize};

use crate::conversation::{Conversation, digest};
use crate::input::{Input, Stage};
use crate::judge::with_gate;
use crate::{Event, Tool, Workspace};

const NOTE: &str = "prompt-";

/// A prompt whose answer is not known yet.
#[derive(Serialize, Deserialize)]
struct Prompt {
    /// Of its `decided` record.
    call_id: String,
    hosts_id: Option<String>,
    /// For a host that gives its calls no id.
    digest: String,
    is_subagents: bool,
}

pub fn remember(conversation: &Conversation, event: &Event, call_id: &str) -> Result<()> {
    let prompt = Prompt {
        call_id: call_id.into(),
        hosts_id: event.call_id.clone(),
        digest: digest_of(event),
        is_subagents: event.is_subagents,
    };
    Ok(conversation.add(&format!("{NOTE}{call_id}"), &serde_json::to_vec(&prompt)?)?)
}

/// Most events settle no prompt, and then cost neither the policy nor the store.
pub fn settle(conversation: &Conversation, input: &Input, workspace: &dyn Workspace) -> Result<()> {
    let notes = conversation.read_all(NOTE);
    let mut prompts: Vec<Prompt> = notes
        .filter_map(|it| serde_json::from_slice(&it).ok())
        .collect();
    if prompts.is_empty() {
        return Ok(());
    }
    let is_about_one_call = matches!(input.stage, Stage::AfterTool | Stage::Declined);
    if is_about_one_call {
        let event = input.event()?;
        let digest = digest_of(&event);
        prompts.retain(|prompt| match (&prompt.hosts_id, &event.call_id) {
            (Some(asked), Some(ended)) => asked == ended,
            _ => prompt.digest == digest,
        });
    } else if input.stage == Stage::TurnEnded {
        prompts.retain(|prompt| !prompt.is_subagents);
    }
    if prompts.is_empty() {
        return Ok(());
    }

    let (config, _) = workspace.load()?;
    with_gate(workspace, config, async |gate| {
        // Ids sort by time. Of equal calls, the one that ran is the last that was asked about.
        prompts.sort_by(|left, right| right.call_id.cmp(&left.call_id));
        for prompt in prompts {
            // Another policy's hook may have asked, and logs the answer itself.
            let Some(decided) = decided_record(gate.store(), &prompt.call_id).await? else {
                continue;
            };
            if conversation.remove(&format!("{NOTE}{}", prompt.call_id)) {
                gate.store().log(answer(decided, input.stage)).await?;
                if is_about_one_call {
                    break;
                }
            }
        }
        Ok(gate.store().flush().await?)
    })
}

async fn decided_record(store: &Store, call_id: &str) -> Result<Option<Record>> {
    let filter = Filter {
        call_id: Some(call_id.into()),
        ..Filter::default()
    };
    let line = store.log_page(filter, 1).await?.pop();
    Ok(line
        .map(|it| serde_json::from_str(it.json.get()))
        .transpose()?)
}

/// It repeats the call, so that approvals can be counted from these records alone.
fn answer(decided: Record, stage: Stage) -> Record {
    let (event, outcome, reason) = match stage {
        Stage::AfterTool => (Status::Approved, Status::Released, None),
        Stage::Declined => (Status::Rejected, Status::Rejected, None),
        _ => (
            Status::Rejected,
            Status::Rejected,
            Some("the host never ran it"),
        ),
    };
    Record {
        event: event.to_string(),
        decider: Some(Decider::Client.to_string()),
        outcome: Some(outcome.to_string()),
        reason: reason.map(String::from),
        shadow: None,
        ..decided
    }
}

/// Leaves out the folder, which the call itself may change.
pub fn digest_of(event: &Event) -> String {
    let (tool, arguments) = match &event.tool {
        // Cursor tells more of a command afterwards than before.
        Tool::Own(name) if name == "shell" => {
            (name.as_str(), event.arguments.get("command").cloned())
        }
        Tool::Own(name) => (name.as_str(), Some(event.arguments.clone().into())),
        Tool::Mcp(tool) => (tool.name(), Some(event.arguments.clone().into())),
    };
    let value = arguments.and_then(|it| serde_json::from_str(it.as_str()).ok());
    let mut value: serde_json::Value = value.unwrap_or_default();
    value.sort_all_objects();
    digest(&format!("{tool} {value}"))
}
