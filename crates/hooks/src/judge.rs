//! One call from the host's input to its answer: the guard, then the gate.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Step, Waiter, visible_line};
use askfirst_gate::{CallView, Caller, Config, Door, Gate, Request};
use askfirst_mcp::Raw;
use askfirst_places::Disk;
use askfirst_store::calls::Runner;
use serde_json::value::RawValue;

use crate::conversation::Conversation;
use crate::facts::{self, Call};
use crate::guard::{Aim, GateFiles, Guard};
use crate::hosts::{Answer, cursor_is_hooked};
use crate::input::{Input, Stage};
use crate::servers::{Entries, ThisGate};
use crate::wiring::flags;
use crate::{Args, Event, Tool, prompts, reading};

const TRIES: usize = 3;

/// How the program finds the policy and opens its gate.
pub trait Workspace: Send + 'static {
    /// Holds the default stores, and what the hook remembers.
    fn data_folder(&self) -> Option<PathBuf>;
    fn load(&self) -> Result<(Config, Paths)>;
    /// Whether this machine has joined a server, whose policy only an open gate knows.
    fn has_joined(&self) -> bool;
    fn open_gate(&self, config: Config) -> Pin<Box<dyn Future<Output = Result<Gate>> + '_>>;
}

/// Where a workspace's own files are. All are absolute.
pub struct Paths {
    pub config: PathBuf,
    /// The policy of a command that names none.
    pub default_config: Option<PathBuf>,
    /// An SQLite store.
    pub store: Option<PathBuf>,
}

/// Takes in an event that needs no answer.
pub(crate) fn take_note(args: &Args, input: &Input, workspace: &dyn Workspace) -> Result<()> {
    let Some(conversation) = conversation_of(input, workspace) else {
        return Ok(());
    };
    match (input.stage, input.folder()) {
        (Stage::ConversationBegan, Some(folder)) => drop(conversation.start_folder(&folder)?),
        (Stage::ConversationBegan, None) => {}
        _ => prompts::settle(&conversation, input, workspace)?,
    }
    reading::take_note(args, &conversation, input, workspace)
}

pub(crate) fn with_gate<T>(
    workspace: &dyn Workspace,
    config: Config,
    work: impl AsyncFnOnce(Gate) -> Result<T>,
) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let done = runtime.block_on(async { work(workspace.open_gate(config).await?).await });
    runtime.shutdown_background();
    done
}

/// Calls that name no conversation count as one.
fn conversation_of(input: &Input, workspace: &dyn Workspace) -> Option<Conversation> {
    let id = input.conversation().unwrap_or_default();
    Some(Conversation::new(
        &workspace.data_folder()?,
        input.host,
        &id,
    ))
}

/// `hold_for` is told how long the policy would wait, and says how long there is.
pub(crate) fn answer(
    args: &Args,
    input: &Input,
    workspace: &dyn Workspace,
    hold_for: impl Fn(Duration) -> Duration,
) -> Result<Answer> {
    for _ in 0..TRIES {
        if let Some(answer) = try_answer(args, input, workspace, &hold_for)? {
            return Ok(answer);
        }
    }
    bail!("the policy file keeps changing")
}

/// `None` where the policy file changed while the call waited for it. The whole file may name another store or server.
fn try_answer(
    args: &Args,
    input: &Input,
    workspace: &dyn Workspace,
    hold_for: impl FnOnce(Duration) -> Duration,
) -> Result<Option<Answer>> {
    let mut event = input.event()?;
    let data_folder = workspace.data_folder();
    if event.start_folder.is_none() {
        event.start_folder = facts::start_folder(input, data_folder.as_deref());
    }
    let (config, paths) = workspace.load()?;
    // Freeing a large policy would only keep the host waiting.
    std::mem::forget(config.policy().clone());
    let home = std::env::home_dir().unwrap_or_default();
    let folder = event.folder.as_deref().unwrap_or(Path::new("/"));
    let files = gate_files(&home, &config, &paths, data_folder);
    let aim = Guard::new(&files, &Disk::new(), folder).aim_of(&event);

    // The host read its settings, and started its servers, where the conversation began.
    let project = event.start_folder.as_deref().unwrap_or(folder);
    let this_gate = ThisGate {
        policy: config.policy(),
        config: &paths.config,
        default_config: paths.default_config.as_deref(),
        agent: args.agent.as_deref(),
        folder: project,
    };
    let judges_alike = |words: &[String]| {
        this_gate.runs_this_policy(words, None) && flags(words, "--role").eq(&args.roles)
    };
    let is_hooked = |event| cursor_is_hooked(&home, event, judges_alike);
    // Cursor runs Claude Code's hook beside its own, and an approval releases only one of them.
    let is_borrowed = event.host != args.host;
    let is_judged_later =
        event.later_event.is_some_and(is_hooked) || (is_borrowed && is_hooked("preToolUse"));
    let mut entries = Entries::default();
    let mut is_wrapped = false;
    if let Tool::Mcp(tool) = &event.tool {
        entries = Entries::read(event.host.client(), &home, project);
        is_wrapped = this_gate.judges(tool, &entries);
    }
    // A later event of the host's meets the guard again, but the gate of an MCP server does not.
    let is_guarded = matches!(
        (aim, &event.tool),
        (Some(Aim::Surely(_)), _) | (Some(_), Tool::Mcp(_))
    );
    // The server's gate must learn what this conversation has read, even where the host has only just resumed it.
    if is_wrapped && reading::may_be_followed(&config, workspace) {
        let request = reading::request(args, input, &Raw::EMPTY_OBJECT)?;
        with_gate(workspace, config.clone(), async |gate| {
            Ok(gate.pipeline().note_presence(&request).await?)
        })?;
    }
    if is_wrapped && args.replace_prompts && !is_guarded {
        return Ok(Some(Answer::Allow));
    }
    if (is_judged_later || is_wrapped) && !is_guarded {
        return Ok(Some(Answer::NoObjection));
    }

    with_gate(workspace, config.clone(), async |gate| {
        let mut call = facts::gather(&event, &gate.policy(), &entries.names())?;
        let mut guarded = None;
        match aim {
            Some(Aim::Surely(target)) => guarded = Some(target),
            Some(Aim::Maybe(target)) => call.facts.guard_doubt = Some(target.into()),
            None => {}
        }
        let hold = hold_for(gate.policy().hold(args.agent.as_deref()));
        let request = request(args, &event, call)?;
        if guarded.is_none() && gate.pipeline().would_hold(&request).await {
            gate.registry().settle().await?;
            if config.is_outdated() {
                return Ok(None);
            }
        }
        let conversation = conversation_of(input, workspace);
        let answer = ask_gate(&gate, args, &event, request, guarded, hold, conversation);
        answer.await.map(Some)
    })
}

fn gate_files(
    home: &Path,
    config: &Config,
    paths: &Paths,
    data_folder: Option<PathBuf>,
) -> GateFiles {
    let shadow = config.policy().settings().shadow.as_ref();
    let policies = [paths.config.clone()]
        .into_iter()
        .chain(shadow.map(|path| config.resolve(path)))
        .chain(paths.default_config.clone());
    GateFiles::new(
        home,
        policies.collect(),
        paths.store.as_deref(),
        data_folder,
    )
}

fn request(args: &Args, event: &Event, call: Call) -> Result<Request> {
    let arguments = Raw::from(event.arguments.clone());
    let arguments =
        RawValue::from_string(arguments.as_str().into()).context("tool_input is not JSON")?;
    let caller = Caller::local(args.agent.clone(), args.roles.clone());
    Ok(Request::new(Door::Hook, caller, call.tool, Some(arguments))
        .with_facts(call.facts)
        .for_host(call.server, event.can_prompt && !args.inbox))
}

/// The one call into the gate. `guarded` is the part of the gate that the call is aimed at, if any.
async fn ask_gate(
    gate: &Gate,
    args: &Args,
    event: &Event,
    request: Request,
    guarded: Option<&str>,
    hold: Duration,
    conversation: Option<Conversation>,
) -> Result<Answer> {
    if let Some(target) = guarded {
        let reason = format!("it is aimed at {target}, which only a person may touch");
        gate.pipeline().turn_away(&request, &reason).await;
        return Ok(Answer::Deny(format!("This call has NOT run: {reason}.")));
    }

    reading::before_resource(gate, event, &request).await?;
    let (caller, facts) = (request.caller.clone(), request.facts().clone());
    let mut step = gate.pipeline().submit(request).await?;
    if let Step::Waiting(call) = &step {
        step = gate
            .pipeline()
            .wait(&call.id, Waiter::new(&caller, &facts, Runner::Host, hold))
            .await?;
    }
    if let (Step::Release(Some(call)) | Step::Prompt(call), Some(conversation)) =
        (&step, &conversation)
    {
        // Without the note, only a card's evidence is lost.
        reading::expect_result(conversation, event, call).ok();
    }
    Ok(match step {
        // For a planning tool the host's prompt is the tool's whole purpose.
        Step::Release(_) if args.replace_prompts && !event.is_own("plan") => Answer::Allow,
        // The host would refuse it for want of a person, although one has agreed.
        Step::Release(Some(call)) if event.is_unattended && has_a_persons_yes(&call) => {
            Answer::Allow
        }
        Step::Release(_) => Answer::NoObjection,
        Step::Prompt(call) => {
            // Without the note, only the log's record of the answer is lost.
            if let Some(conversation) = conversation {
                prompts::remember(&conversation, event, &call.id).ok();
            }
            Answer::Ask(question(&call))
        }
        Step::Waiting(call) | Step::Settled(call) => {
            gate.shutdown(Duration::ZERO).await.ok();
            Answer::Deny(call.explanation())
        }
        Step::Run(_) => bail!("the gate would run this call itself"),
    })
}

fn has_a_persons_yes(call: &CallView) -> bool {
    !call.votes.is_empty()
        || call
            .decider
            .as_ref()
            .is_some_and(|it| it.starts_with("grant:"))
}

/// For the host's prompt, which shows the whole call by itself: the part that caused the ask, and why.
fn question(call: &CallView) -> String {
    let part = call
        .card
        .part
        .as_ref()
        .map(|part| format!(" about `{:.300}`", part.text))
        .unwrap_or_default();
    let trail = call.card.trail.iter().flat_map(|it| it.lines());
    let reasons: Vec<&str> = call
        .because
        .iter()
        .map(|because| because.text.as_str())
        .chain(trail.map(|line| line.trim_end_matches('.')))
        .chain(call.card.body.as_deref())
        .collect();
    visible_line(&format!("askfirst asks{part}: {}", reasons.join("; "))).into()
}
