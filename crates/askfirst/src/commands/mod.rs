//! One file for each command.

mod apply;
mod approve;
mod backup;
mod check;
mod completions;
mod decide;
pub mod diff;
mod grants;
mod hook;
mod import;
mod inspect;
mod keys;
mod log;
mod login;
mod mcp;
mod pending;
mod people;
mod reject;
mod replay;
mod restore;
mod schema;
mod serve;
mod settle;
mod setup;
mod show;
mod status;
mod sync;
mod tools;
mod undo;
mod versions;

use clap::Subcommand;

use crate::learn::{allow, scan, suggest};
use crate::{Context, Outcome, demo, inbox};

// Each hook would otherwise build the options of every command.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// See the gate at work on a small database, in thirty seconds
    Demo(demo::Args),
    /// Be the gate as a stdio MCP server
    Mcp(mcp::Args),
    /// Put the MCP servers and coding agents on this machine behind the gate
    Setup(setup::Args),
    /// Show which clients, servers and hooks are behind the gate, and how to mend the rest
    Status(status::Args),
    /// Fetch the team's policy and send this machine's records now
    Sync(sync::Args),
    /// Answer waiting calls as they come, one key each
    Inbox(inbox::Args),
    /// List the calls that are waiting for a person
    Pending(pending::Args),
    /// Show one call
    Show(show::Args),
    /// Let a waiting call run
    Approve(approve::Args),
    /// Refuse waiting calls
    Reject(reject::Args),
    /// Say what became of a call whose outcome is unknown
    Settle(settle::Args),
    /// List or revoke standing grants
    Grants(grants::Args),
    /// Put back files that a coding agent has overwritten or removed
    Undo(undo::Args),
    /// Propose patterns from repeated approvals, and from coding agents' own allow lists
    Suggest(suggest::Args),
    /// Stop asking about a coding agent's commands that fit a pattern
    Allow(allow::Args),
    /// Show what the policy would have asked about in past Claude Code and Codex transcripts
    Scan(scan::Args),
    /// Read the log, or check its chain
    Log(log::Args),
    /// Say what would happen to a call and why, without running it
    Decide(decide::Args),
    /// Find every mistake in the policy, and run its tests
    Check(check::Args),
    /// Show what one policy file loosens and tightens against another
    Diff(diff::Args),
    /// Print the policy file's JSON Schema, for editors
    Schema(schema::Args),
    /// Draft a server's entry from its tool list
    Inspect(inspect::Args),
    /// Sign in to a remote server with OAuth
    Login(login::Args),
    /// Turn an OpenAPI document into HTTP tools
    Import(import::Args),
    /// Judge one tool call of a coding agent, which calls this from its settings
    Hook(askfirst_hooks::Args),
    /// List each agent's tools, or see and accept how servers have changed them
    Tools(tools::Args),
    /// Count what a new policy would have decided otherwise, over the log
    Replay(replay::Args),
    /// Store a file as the next version of the policy
    Apply(apply::Args),
    /// List the policy's versions
    Versions(versions::Args),
    /// Serve a team: MCP over HTTP, the API and the console
    Serve(serve::Args),
    /// Add, list or remove the people who may use the server
    People(people::Args),
    /// Make, list or revoke keys for the server
    Keys(keys::Args),
    /// Copy the store to a file, even while it is in use
    Backup(backup::Args),
    /// Replace the store with a backup, and hold all that was open for a person
    Restore(restore::Args),
    /// Talk to an agent that has a model, and answer its asks
    Chat(crate::chat::Args),
    /// Print completions for a shell
    Completions(completions::Args),
    #[command(hide = true)]
    DemoServer(demo::ServerArgs),
}

impl Command {
    pub async fn run(self, context: &Context) -> Outcome {
        match self {
            Self::Demo(args) => demo::run(args).await,
            Self::Mcp(args) => mcp::run(args, context).await,
            Self::Inbox(args) => inbox::run(args, context).await,
            Self::Pending(args) => pending::run(args, context).await,
            Self::Show(args) => show::run(args, context).await,
            Self::Approve(args) => approve::run(args, context).await,
            Self::Reject(args) => reject::run(args, context).await,
            Self::Settle(args) => settle::run(args, context).await,
            Self::Backup(args) => backup::run(args, context).await,
            Self::Restore(args) => restore::run(args, context).await,
            Self::Grants(args) => grants::run(args, context).await,
            Self::Undo(args) => undo::run(args),
            Self::Suggest(args) => suggest::run(args, context).await,
            Self::Allow(args) => allow::run(&args, context),
            Self::Scan(args) => scan::run(&args, context),
            Self::Log(args) => log::run(args, context).await,
            Self::Setup(args) => setup::run(args, context).await,
            Self::Status(args) => status::run(&args, context),
            Self::Sync(args) => sync::run(args).await,
            Self::Decide(args) => decide::run(args, context).await,
            Self::Check(args) => check::run(args, context).await,
            Self::Diff(args) => diff::run(args, context).await,
            Self::Schema(args) => schema::run(&args),
            Self::Inspect(args) => inspect::run(args, context).await,
            Self::Login(args) => login::run(args, context).await,
            Self::Import(args) => import::run(args, context),
            Self::Hook(args) => Ok(askfirst_hooks::run(args, context.clone())),
            Self::Tools(args) => tools::run(args, context).await,
            Self::Replay(args) => replay::run(args, context).await,
            Self::Apply(args) => apply::run(args, context).await,
            Self::Versions(args) => versions::run(args, context).await,
            Self::Serve(args) => serve::run(args, context).await,
            Self::People(args) => people::run(args, context).await,
            Self::Keys(args) => keys::run(args, context).await,
            Self::Chat(args) => crate::chat::run(args, context).await,
            Self::Completions(args) => completions::run(&args),
            Self::DemoServer(args) => demo::serve(&args),
        }
    }

    /// Whether it starts servers only to read their tool lists, and says itself which did not answer.
    pub fn reports_servers(&self) -> bool {
        use Command::{Check, Decide, Diff, Inspect, Login, Replay, Setup};
        matches!(
            self,
            Check(_) | Decide(_) | Diff(_) | Inspect(_) | Login(_) | Replay(_) | Setup(_)
        )
    }

    /// A service uses every core, and writes its logs as JSON.
    pub fn is_service(&self) -> bool {
        matches!(self, Self::Serve(_))
    }
}
