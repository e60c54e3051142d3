//! Starting each new server once, to draft its entry from its tools.

use std::env;

use anyhow::{Context, Result, anyhow};
use askfirst_gate::Config;
use askfirst_gate::internal::list_tools_once;
use askfirst_gate::internal::prelude::*;
use askfirst_policy::draft::{self, Answers};
use askfirst_policy::{Policy, ToolDef};
use futures_util::future::join_all;
use serde_json::json;

use super::plan::NewServer;
use crate::drafting::Questions;
use crate::edit::Object;
use crate::output;

/// What a new server's entry says of its tools.
pub struct Drafted {
    pub entry: Object,
    /// Or why its tools could not be listed.
    pub inspection: Result<draft::Inspection>,
}

pub async fn draft_servers(servers: &[NewServer], questions: Questions) -> Result<Vec<Drafted>> {
    if !servers.is_empty() {
        output::say("Reading the servers' tool lists. No tool is called.")?;
    }
    let lists = join_all(servers.iter().map(list_tools)).await;
    let mut drafts = Vec::new();
    for (server, tools) in servers.iter().zip(lists) {
        drafts.push(match tools {
            Ok(tools) => {
                let inspection = draft::inspect(&tools);
                let answers =
                    questions.settle(&server.name, &inspection, &tools, Answers::default())?;
                Drafted {
                    entry: inspection.entry(&answers),
                    inspection: Ok(inspection),
                }
            }
            Err(error) => Drafted {
                entry: Object::from_iter([("tools".into(), json!({}))]),
                inspection: Err(error),
            },
        });
    }
    Ok(drafts)
}

async fn list_tools(server: &NewServer) -> Result<Vec<ToolDef>> {
    anyhow::ensure!(!server.disabled, "it is turned off");
    let alone = json!({"servers": {&server.name: server.split.connection}}).to_string();
    let variable = |name: &str| {
        server
            .split
            .known
            .get(name)
            .cloned()
            .or_else(|| env::var(name).ok())
    };
    let policy = Policy::load("setup", &alone, &variable)
        .map_err(|_| anyhow!("its settings are not valid"))?;
    let config = Config::of(policy);
    let settings = config
        .policy()
        .servers()
        .get(&server.name)
        .filter(|server| server.connection.is_ok());
    Ok(list_tools_once(
        &config,
        settings.context("it needs a variable that is not set here")?,
        None,
    )
    .await?)
}
