//! A session's events, as lines in a terminal.

use std::io::{self, Write};

use askfirst_gate::internal::{visible, visible_line};
use serde_json::Value;

use crate::output::{self, BOLD, DIM, paint, say, shorten};

#[derive(Default)]
pub struct Transcript {
    /// The id of the last event shown.
    pub seen: i64,
    /// Up to here the events are history, so the person's own words are shown too.
    pub history_ends: i64,
    pub last_turn_failed: bool,
    /// The message that is being streamed, and how many of its bytes are out.
    draft: Option<(String, usize)>,
}

impl Transcript {
    pub fn show(&mut self, event: &Value) -> io::Result<()> {
        let text = |name: &str| event.get(name).and_then(Value::as_str).unwrap_or_default();
        self.seen = text("id").parse().unwrap_or(self.seen);
        let who = match text("member") {
            "" if event.get("helper").is_some() => "[helper] ".to_owned(),
            "" => String::new(),
            member => format!("[{member}] "),
        };
        let aside = |line: String| say(&paint(DIM, &visible_line(&format!("  {who}{line}"))));
        match text("type") {
            "agent.delta" => return self.stream(text("message_id"), text("text")),
            "agent.message" => {
                let out = self
                    .draft
                    .as_ref()
                    .filter(|(id, _)| id == text("message_id"))
                    .map_or(0, |(_, out)| *out);
                self.stream(
                    text("message_id"),
                    text("content").get(out..).unwrap_or_default(),
                )?;
            }
            "session.status" => return Ok(()),
            _ => {}
        }
        self.end_draft()?;
        match text("type") {
            "user.message" if self.seen <= self.history_ends => say(&format!(
                "{} {}",
                paint(BOLD, ">"),
                visible(text("content"))
            )),
            "tool.call" => {
                let arguments = event
                    .get("arguments")
                    .map(Value::to_string)
                    .unwrap_or_default();
                aside(format!("{} {}", text("name"), shorten(&arguments, 200)))
            }
            "tool.result" => aside(format!(
                "{} {}: {}",
                text("name"),
                text("status"),
                shorten(text("content"), 200)
            )),
            "thread.message" => aside(shorten(text("content"), 200)),
            "turn.ended" => {
                self.last_turn_failed = text("outcome") == "error";
                match text("outcome") {
                    "error" => output::complain(text("error")),
                    "interrupted" => aside("interrupted".into())?,
                    _ => {}
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn stream(&mut self, message: &str, text: &str) -> io::Result<()> {
        if self.draft.as_ref().is_some_and(|(id, _)| id != message) {
            self.end_draft()?;
        }
        self.draft.get_or_insert((message.to_owned(), 0)).1 += text.len();
        write!(io::stdout(), "{}", visible(text))?;
        io::stdout().flush()
    }

    fn end_draft(&mut self) -> io::Result<()> {
        self.draft.take().map_or(Ok(()), |_| say(""))
    }
}
