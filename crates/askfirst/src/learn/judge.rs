//! Deciding a coding agent's call as its hook would, with no gate and no store.

use std::path::{Path, PathBuf};

use anyhow::Result;
use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_places::Disk;
use askfirst_policy::{Decision, Facts, Machine, Policy, Request, Survey};
use serde_json::json;

const CODING: &str = "presets: [coding]\ntool_policy_defaults: {destructive: ask}\n";

/// What `setup` writes. It tells how risky a call is, whatever the user's own policy says.
pub fn coding_policy() -> Result<Policy> {
    let config = Config::from_text(Path::new("askfirst.yaml"), CODING)?;
    Ok(config.policy().clone())
}

/// By the files as they are now.
pub fn decide(
    policy: &Policy,
    server: Option<&str>,
    request: &Request,
) -> Result<(Decision, Option<Survey>)> {
    let facts = Facts {
        survey: policy.survey_host(server, request, &Disk::new()),
        ..request.facts.clone()
    };
    let surveyed = Request {
        facts: &facts,
        ..*request
    };
    Ok((policy.decide_host(server, &surveyed)?, facts.survey))
}

/// The work tree that holds `folder`, or else the folder. The home and what is above it are no project.
pub fn project_of(folder: &Path) -> Option<PathBuf> {
    let disk = Disk::new();
    let home = PathBuf::from(disk.real(disk.home()));
    let folder = disk.real(folder.to_str()?);
    let trees = disk.work_trees(&folder).into_iter().map(PathBuf::from);
    trees
        .chain([PathBuf::from(&folder)])
        .filter(|root| Path::new(&folder).starts_with(root))
        .find(|root| !home.starts_with(root))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ShellCall {
    /// JSON text.
    pub arguments: String,
    pub folder: Option<String>,
    pub agent: Option<String>,
}

impl ShellCall {
    pub fn new(line: &str, folder: &Path) -> Self {
        Self {
            arguments: json!({"command": line}).to_string(),
            folder: Some(folder.display().to_string()),
            agent: None,
        }
    }

    pub fn decide(&self, policy: &Policy) -> Result<Decision> {
        let facts = Facts {
            folder: self.folder.clone(),
            ..Facts::default()
        };
        let agent = self.agent.as_deref();
        let request = Request {
            tool: "shell",
            arguments: &self.arguments,
            agent: agent.filter(|name| policy.agents().contains_key(*name)),
            facts: &facts,
            ..Request::default()
        };
        Ok(decide(policy, None, &request)?.0)
    }

    pub fn line(&self) -> String {
        line_of(&self.arguments).unwrap_or_default()
    }

    pub fn project(&self) -> Option<PathBuf> {
        project_of(Path::new(self.folder.as_ref()?))
    }
}

/// A shell call's `command`, which is a line or a list of words.
pub fn line_of(arguments: &str) -> Option<String> {
    let arguments: serde_json::Value = serde_json::from_str(arguments).ok()?;
    let command = arguments.get("command")?;
    let Some(words) = command.as_array() else {
        return command.as_str().map(String::from);
    };
    let words: Vec<&str> = words.iter().filter_map(|word| word.as_str()).collect();
    Some(words.join(" "))
}
