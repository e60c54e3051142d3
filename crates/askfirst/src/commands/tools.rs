//! `askfirst tools`: what each agent is offered, and how servers have changed their tools.

use std::time::Duration;

use anyhow::Result;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{ToolChange, accept_tools, tool_changes, visible, visible_line};
use askfirst_gate::{Caller, Door, Gate, Mode, Options, Voter};
use askfirst_store::people::Access;
use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::backend::Backend;
use crate::output::{self, BOLD, DONE, GREEN, RED, paint};
use crate::remote::{Page, Remote, send};
use crate::{Context, Outcome, Usage};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Only this agent [default: the workspace and every agent]
    #[arg(long)]
    agent: Option<String>,
    /// As a caller with this role (repeatable) [default: each agent's own roles]
    #[arg(long = "role", value_name = "ROLE")]
    roles: Vec<String>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show how servers' tools differ from their pinned definitions
    Changes,
    /// Accept the changes that `tools changes` has shown
    Accept {
        server: String,
        tool: Option<String>,
    },
}

/// `decision` is for a call without arguments; `asking` says whether arguments can change it.
#[derive(Serialize, Deserialize)]
struct Row {
    agent: Option<String>,
    name: String,
    server: Option<String>,
    category: Option<String>,
    decision: String,
    #[serde(default)]
    asking: String,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    match (&args.action, context.remote()?) {
        (Some(Action::Accept { server, tool }), _) => {
            accept(context, server, tool, args.json).await
        }
        (Some(Action::Changes), Some(remote)) => {
            print_changes(&remote.list(&["tools", "changes"], &[]).await?, args.json)
        }
        (Some(Action::Changes), None) => print_changes(
            &tool_changes(&after_looking(context).await?.desk()).await?,
            args.json,
        ),
        (None, Some(remote)) => print_rows(offered_by(&remote, &args).await?, args.json),
        (None, None) => print_rows(
            offered(&after_looking(context).await?, &args).await?,
            args.json,
        ),
    }?;
    DONE
}

/// A gate that has started each server, pinned what it offers, and stopped it again.
async fn after_looking(context: &Context) -> Result<Gate> {
    let gate = context
        .open_gate(context.config()?, Options::new(Mode::Brief))
        .await?;
    gate.registry().list_all_servers().await;
    gate.shutdown(Duration::ZERO).await?;
    Ok(gate)
}

async fn offered(gate: &Gate, args: &Args) -> Result<Vec<Row>> {
    let policy = gate.policy();
    let everyone = || {
        [None]
            .into_iter()
            .chain(policy.agents().keys().cloned().map(Some))
            .collect()
    };
    let mut rows = Vec::new();
    for agent in args
        .agent
        .clone()
        .map_or_else(everyone, |agent| vec![Some(agent)])
    {
        let settings = policy
            .agent(agent.as_deref())
            .map_err(|unknown| Usage(unknown.to_string()))?;
        let own_roles = settings
            .and_then(|it| it.roles.as_ref())
            .map(|roles| roles.to_vec());
        let roles = own_roles
            .filter(|_| args.roles.is_empty())
            .unwrap_or_else(|| args.roles.clone());
        for tool in gate
            .registry()
            .tools(Door::Api, &Caller::local(agent.clone(), roles))
            .await?
        {
            rows.push(Row {
                agent: agent.clone(),
                name: tool.offer.name.to_string(),
                server: tool.offer.target.server().map(str::to_owned),
                category: tool
                    .offer
                    .decision
                    .category
                    .map(|category| category.as_str().to_owned()),
                decision: tool.offer.decision.decision.to_string(),
                asking: serde_json::from_value(json!(tool.offer.asking))?,
            });
        }
    }
    Ok(rows)
}

/// The same through a server, as far as the key may see. Below viewer, that is what its own roles are offered.
async fn offered_by(remote: &Remote, args: &Args) -> Result<Vec<Row>> {
    #[derive(Deserialize)]
    struct Me {
        access: Access,
        agent: Option<String>,
    }
    #[derive(Deserialize)]
    struct Agent {
        name: String,
        admits_you: bool,
    }
    #[derive(Deserialize)]
    struct Settings {
        #[serde(default)]
        roles: Value,
    }
    let me: Me = remote.get(&["me"]).await?;
    let sees_all = me.agent.is_none() && me.access >= Access::Viewer;
    let agents = match args.agent.clone().or(me.agent) {
        Some(agent) => vec![Some(agent)],
        None => {
            let agents = remote.list::<Agent>(&["agents"], &[]).await?.into_iter();
            let names = agents
                .filter(|it| sees_all || it.admits_you)
                .map(|it| Some(it.name));
            sees_all.then_some(None).into_iter().chain(names).collect()
        }
    };
    let mut rows = Vec::new();
    for agent in agents {
        let mut roles = args.roles.clone();
        if let Some(agent) = agent.as_deref().filter(|_| sees_all && roles.is_empty()) {
            let own = remote.get::<Settings>(&["agents", agent]).await?.roles;
            let own = own
                .as_array()
                .map_or(std::slice::from_ref(&own), Vec::as_slice);
            roles.extend(own.iter().filter_map(Value::as_str).map(str::to_owned));
        }
        let roles = (sees_all || !roles.is_empty()).then(|| roles.join(","));
        let query = [("agent", agent.as_deref()), ("roles", roles.as_deref())];
        let query = Vec::from_iter(
            query
                .into_iter()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        let offered: Vec<Row> = remote.list(&["tools"], &query).await?;
        rows.extend(offered.into_iter().map(|row| Row {
            agent: agent.clone(),
            ..row
        }));
    }
    Ok(rows)
}

fn print_rows(rows: Vec<Row>, json: bool) -> Result<()> {
    if json {
        return output::json(&rows);
    }
    if rows.is_empty() {
        return Ok(output::say("No server's tool or custom tool is offered.")?);
    }
    let cells = rows.into_iter().map(|row| {
        // With no arguments to judge, an inspector's tool has no category yet.
        let category = row.category.map(|it| {
            if it == "unknown" {
                "by arguments".into()
            } else {
                it
            }
        });
        let decision = match row.asking.as_str() {
            "by_arguments" => "by arguments".into(),
            "never" => "allow".into(),
            _ => row.decision,
        };
        [
            row.name,
            row.agent.unwrap_or_else(|| "(workspace)".into()),
            row.server.unwrap_or_default(),
            category.unwrap_or_default(),
            decision,
        ]
    });
    Ok(output::table(
        ["TOOL", "AGENT", "SERVER", "CATEGORY", "DECISION"],
        cells,
    )?)
}

fn print_changes(changes: &[ToolChange], json: bool) -> Result<()> {
    if json {
        return output::json(&changes);
    }
    for it in changes {
        output::say(&paint(
            BOLD,
            &visible_line(&format!("{}: {} was {}", it.server, it.tool, it.change)),
        ))?;
        for line in visible(&it.diff).lines() {
            let style = [("-", RED), ("+", GREEN)]
                .into_iter()
                .find(|(sign, _)| line.starts_with(sign));
            output::say(&format!(
                "  {}",
                paint(style.map(|(_, style)| style).unwrap_or_default(), line)
            ))?;
        }
    }
    let advice = "Accept with `askfirst tools accept SERVER [TOOL]`. To keep a new tool out, add it to its server's `deny`.";
    Ok(output::say(if changes.is_empty() {
        "Every tool is as it was pinned."
    } else {
        advice
    })?)
}

/// It starts no server: what is accepted is what was last seen, never something newer.
async fn accept(context: &Context, server: &str, tool: &Option<String>, json: bool) -> Result<()> {
    let accepted: Vec<ToolChange> = match Backend::open(context).await? {
        Backend::Local(desk, _) => {
            accept_tools(
                &desk,
                server.to_owned(),
                tool.clone(),
                None,
                &Voter::owner(),
            )
            .await?
        }
        Backend::Remote(remote) => {
            let body: Value = json!({"server": server, "tool": tool});
            send::<Page<_>>(
                remote
                    .request(Method::POST, &["tools", "accept"])
                    .json(&body),
            )
            .await?
            .data
        }
    };
    if json {
        return output::json(&accepted);
    }
    for it in &accepted {
        output::say(&visible_line(&format!(
            "Accepted: {} on {} was {}.",
            it.tool, it.server, it.change
        )))?;
    }
    if accepted.is_empty() {
        output::say(
            "There was no such change to accept. `askfirst tools changes` looks for them.",
        )?;
    }
    Ok(())
}
