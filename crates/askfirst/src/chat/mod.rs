//! `askfirst chat`

mod backend;
mod transcript;

use std::io::{IsTerminal, Write};
use std::time::Duration;

use anyhow::{Result, anyhow};
use askfirst_gate::Error;
use askfirst_gate::internal::{visible, visible_line};
use askfirst_sessions::{SessionView, Status};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader, stdin};
use tokio::signal::unix::{SignalKind, signal};

use self::backend::Backend;
use self::transcript::Transcript;
use crate::output::{self, BOLD, DIM, DONE, REFUSED, paint, say};
use crate::{Context, Outcome, Usage, card};

const HELP: &str = "Ctrl-C interrupts a turn, and Ctrl-D leaves.";

#[derive(clap::Args)]
pub struct Args {
    /// An agent of the policy that has a `model`
    agent: String,
    /// Carry on this session, in place of starting one
    #[arg(long, value_name = "ID")]
    resume: Option<String>,
    /// A role that you have here (repeatable); through a server, your key has the roles
    #[arg(long = "role", value_name = "ROLE")]
    roles: Vec<String>,
}

/// What the next line is for.
enum Question {
    Message,
    Approval { tool_call_id: String, revision: u32 },
    Result { tool_call_id: String },
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let backend = Backend::open(context, args.roles.clone()).await?;
    let outcome = converse(&backend, &args).await;
    backend.close().await?;
    outcome
}

async fn converse(backend: &Backend, args: &Args) -> Outcome {
    let mut session = match &args.resume {
        Some(id) => backend.session(id).await?,
        None => backend.create(&args.agent).await.map_err(as_usage)?,
    };
    if session.agent != args.agent {
        return Err(Usage(format!(
            "{} is a session with `{}`",
            session.id, session.agent
        ))
        .into());
    }
    let id = session.id.clone();
    greet(backend, &session).await?;
    let mut transcript = Transcript::default();
    transcript.history_ends = session.last_event;
    let (mut events, mut lines) = (
        backend.events(&id, 0).await?,
        BufReader::new(stdin()).lines(),
    );
    let mut interrupts = signal(SignalKind::interrupt())?;
    loop {
        let is_ours = session.status != Status::Running && transcript.seen >= session.last_event;
        let question = if is_ours {
            Some(prompt(backend, &session).await?)
        } else {
            None
        };
        tokio::select! {
            event = events.next() => {
                if question.is_some() {
                    say("")?;
                }
                match &event {
                    Some(event) => transcript.show(event)?,
                    None => events = reconnect(backend, &id, transcript.seen).await?,
                }
                let is_text = event.is_some_and(|it| it.get("type").is_some_and(|kind| kind == "agent.delta"));
                if transcript.seen >= session.last_event && !is_text {
                    session = backend.session(&id).await.unwrap_or(session);
                }
            }
            line = lines.next_line(), if is_ours => {
                let (Some(line), Some(question)) = (line?, question) else { break };
                if !std::io::stdin().is_terminal() {
                    say(&visible_line(&line))?;
                }
                let line = line.trim_start_matches('\u{feff}').trim();
                let sent = match question.answer(line) {
                    _ if line == "/overview" => show_overview(backend, &id).await,
                    Ok(Some(event)) => backend.send(&id, &event).await,
                    Ok(None) => backend.session(&id).await,
                    Err(error) => Err(error),
                };
                session = sent.inspect_err(|error| output::complain(&format!("{error:#}"))).unwrap_or(session);
            }
            _ = interrupts.recv() => match session.status {
                Status::Idle => break,
                _ => session = backend.send(&id, &json!({"type": "user.interrupt"})).await?,
            },
        }
    }
    let waits = if session.waiting.is_empty() {
        ""
    } else {
        "A call is still waiting. "
    };
    let advice = format!(
        "{waits}To carry on: askfirst chat {} --resume {id}",
        args.agent
    );
    say(&format!("\n{}", paint(DIM, &visible_line(&advice))))?;
    if transcript.last_turn_failed {
        REFUSED
    } else {
        DONE
    }
}

async fn greet(backend: &Backend, session: &SessionView) -> Result<()> {
    let buttons: Vec<_> = backend
        .buttons(&session.id)
        .await?
        .into_iter()
        .map(|button| button.name)
        .collect();
    let lines = [
        Some(format!(
            "Talking to {} in {}. {HELP}",
            session.agent, session.id
        )),
        (!buttons.is_empty())
            .then(|| format!("/call TOOL {{JSON}} runs one of: {}.", buttons.join(", "))),
        session
            .has_overview
            .then(|| "/overview shows the overview.".to_owned()),
    ];
    Ok(lines
        .iter()
        .flatten()
        .try_for_each(|line| say(&paint(DIM, &visible_line(line))))?)
}

async fn show_overview(backend: &Backend, id: &str) -> Result<SessionView> {
    let result = backend.overview(id).await?.result;
    let text: String = serde_json::from_str(result.get()).unwrap_or_else(|_| result.to_string());
    say(&visible(&text))?;
    backend.session(id).await
}

fn as_usage(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(Error::UnknownAgent(_) | Error::Invalid(_)) => Usage(format!(
            "{error}; a chat needs an entry of `agents` whose `model` names an entry of `models`"
        ))
        .into(),
        Some(Error::Forbidden(_)) => Usage(format!("{error}; name one with --role")).into(),
        _ => error,
    }
}

/// A server that restarts carries the turn on, so the chat waits for it.
async fn reconnect(backend: &Backend, id: &str, after: i64) -> Result<BoxStream<'static, Value>> {
    for _ in 0..60 {
        tokio::time::sleep(Duration::from_millis(500)).await;
        if let Ok(events) = backend.events(id, after).await {
            return Ok(events);
        }
    }
    backend.events(id, after).await
}

async fn prompt(backend: &Backend, session: &SessionView) -> Result<Question> {
    let (question, words) = match session.waiting.first() {
        None => (Question::Message, ">".to_owned()),
        Some(waiting) => {
            let (mut call, tool_call_id) = (
                backend.call(&waiting.call_id).await?,
                waiting.tool_call_id.clone(),
            );
            if waiting.wants == "approval" {
                // It is the conversation, which stands just above.
                call.card.context = None;
                say(&format!("\n{}\n", card::text(&call, false)))?;
                let words = "Approve? y, n, or a reason to reject:".to_owned();
                (
                    Question::Approval {
                        tool_call_id,
                        revision: call.revision,
                    },
                    words,
                )
            } else {
                let words = format!(
                    "{} is a function tool, which you run. Its result:",
                    visible_line(&call.tool)
                );
                (Question::Result { tool_call_id }, words)
            }
        }
    };
    write!(anstream::stdout(), "{} ", paint(BOLD, &words))?;
    std::io::stdout().flush()?;
    Ok(question)
}

impl Question {
    /// The event that a line stands for.
    fn answer(self, line: &str) -> Result<Option<Box<RawValue>>> {
        let event = match (self, line.strip_prefix("/call ").map(str::trim)) {
            _ if line.is_empty() => return Ok(None),
            (_, Some(call)) => {
                let (name, arguments) = call.split_once(' ').unwrap_or((call, "{}"));
                let arguments: &RawValue = serde_json::from_str(arguments)
                    .map_err(|error| anyhow!("the arguments are not JSON: {error}"))?;
                let event = format!(
                    r#"{{"type":"user.direct_call","name":{},"arguments":{arguments}}}"#,
                    json!(name)
                );
                return Ok(Some(RawValue::from_string(event)?));
            }
            (Self::Message, _) => json!({"type": "user.message", "content": line}),
            (Self::Result { tool_call_id }, _) => {
                json!({"type": "user.tool_result", "tool_call_id": tool_call_id, "content": line})
            }
            (
                Self::Approval {
                    tool_call_id,
                    revision,
                },
                _,
            ) => {
                let (decision, reason) = match line.to_lowercase().as_str() {
                    "y" | "yes" => ("approve", None),
                    "n" | "no" => ("reject", None),
                    _ => ("reject", Some(line)),
                };
                json!({
                    "type": "user.approval", "tool_call_id": tool_call_id, "revision": revision,
                    "decision": decision, "reason": reason,
                })
            }
        };
        Ok(Some(to_raw_value(&event)?))
    }
}
