//! The four hosts, and how each wants to be answered.

use serde_json::{Value, json};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
    Gemini,
    Cursor,
}

pub enum Answer {
    /// The host's own prompts still apply.
    NoObjection,
    /// Claude Code skips its own prompts.
    Allow,
    /// Only for an event that has a safe prompt.
    Ask(String),
    Deny(String),
}

impl Host {
    /// `None` where the host wants no output.
    pub fn render(self, answer: &Answer) -> Option<Value> {
        let pre_tool_use = |decision: &str, reason: &str| {
            let output = json!({"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason});
            Some(json!({"hookSpecificOutput": output}))
        };
        let permission = |word: &str, text: &str| {
            Some(json!({"permission": word, "user_message": text, "agent_message": text}))
        };
        match (self, answer) {
            (Self::Claude, Answer::Allow) => pre_tool_use("allow", "askfirst's policy allows it"),
            (Self::Claude, Answer::Ask(text)) => pre_tool_use("ask", text),
            (Self::Cursor, Answer::Ask(text)) => permission("ask", text),
            (Self::Claude | Self::Codex, Answer::NoObjection | Answer::Allow) => None,
            (Self::Gemini, Answer::NoObjection | Answer::Allow) => Some(json!({})),
            (Self::Cursor, Answer::NoObjection | Answer::Allow) => {
                Some(json!({"permission": "allow"}))
            }
            // Codex takes `ask` for an error, and then runs the tool.
            (Self::Claude | Self::Codex, Answer::Ask(text) | Answer::Deny(text)) => {
                pre_tool_use("deny", text)
            }
            (Self::Gemini, Answer::Ask(text) | Answer::Deny(text)) => {
                Some(json!({"decision": "deny", "reason": text}))
            }
            (Self::Cursor, Answer::Deny(text)) => permission("deny", text),
        }
    }
}
