//! What a host hands to a hook, and at which point of its work.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use askfirst_mcp::{Object, Raw, json};

use crate::event::text;
use crate::{Event, Host};

const LARGEST_INPUT: u64 = 32 << 20;
const DEEPEST_INPUT: usize = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The only one that takes an answer.
    BeforeTool,
    /// The tool has run, well or not.
    AfterTool,
    /// A person, or the host, did not let the tool run.
    Declined,
    ConversationBegan,
    TurnEnded,
    ConversationEnded,
}

pub struct Input {
    /// The host that sent it, which may be running another host's hook.
    pub host: Host,
    pub stage: Stage,
    fields: Object,
}

impl Input {
    pub fn read(host: Host, input: impl Read) -> Result<Self> {
        let mut text = String::new();
        input
            .take(LARGEST_INPUT + 1)
            .read_to_string(&mut text)
            .context("cannot read the input")?;
        ensure!(
            text.len() as u64 <= LARGEST_INPUT,
            "the input is larger than the limit of 32 MiB"
        );
        let fields = parse_object(text.trim_start_matches('\u{feff}'))
            .context("the input is not a JSON object")?;
        let has = |key| fields.get(key).is_some();
        let is_cursors =
            has("cursor_version") || (has("workspace_roots") && has("conversation_id"));
        let host = match host {
            // Cursor also runs the hooks in Claude Code's settings.
            Host::Claude if is_cursors => Host::Cursor,
            host => host,
        };
        Ok(Self {
            host,
            stage: (host.dialect().stage)(&fields)?,
            fields,
        })
    }

    /// The call, at a stage that has one.
    pub fn event(&self) -> Result<Event> {
        (self.host.dialect().read)(&self.fields)
    }

    pub fn conversation(&self) -> Option<String> {
        conversation(&self.fields)
    }

    /// What the person has just typed.
    pub fn prompt(&self) -> Option<&Raw> {
        self.fields
            .get("prompt")
            .filter(|_| self.stage == Stage::TurnEnded)
    }

    /// What the tool gave, after it has run.
    pub fn result(&self) -> Option<&Raw> {
        let names = [
            "tool_response",
            "toolResult",
            "tool_output",
            "error",
            "error_message",
        ];
        names.into_iter().find_map(|name| self.fields.get(name))
    }

    pub fn folder(&self) -> Option<PathBuf> {
        text(&self.fields, "cwd").map(PathBuf::from)
    }
}

impl Stage {
    /// By `hook_event_name`, in any host's words.
    pub fn named_in(fields: &Object) -> Result<Self> {
        let Some(name) = fields.text("hook_event_name") else {
            return Ok(Self::BeforeTool);
        };
        Ok(match name.to_ascii_lowercase().as_str() {
            "pretooluse" | "beforetool" => Self::BeforeTool,
            "posttooluse" | "posttoolusefailure" | "aftertool" => Self::AfterTool,
            "permissiondenied" => Self::Declined,
            "sessionstart" => Self::ConversationBegan,
            "stop" | "userpromptsubmit" => Self::TurnEnded,
            "sessionend" => Self::ConversationEnded,
            _ => bail!("askfirst does not know this kind of event"),
        })
    }
}

pub fn conversation(fields: &Object) -> Option<String> {
    ["conversation_id", "session_id", "sessionId"]
        .iter()
        .find_map(|key| text(fields, key))
}

pub fn parse_object(text: &str) -> Result<Object> {
    // A repeated key could show the gate one command and the host another.
    json::verify(text, DEEPEST_INPUT)?;
    Ok(Object::parse(&Raw::from(text.trim().to_owned()))?)
}
