//! What the gate is told of a call: its name in the policy's spelling, and its facts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use askfirst_policy::{Facts, HostTarget, Policy};

use crate::conversation::Conversation;
use crate::input::Input;
use crate::patch::patched_files;
use crate::{Event, Tool, servers, typing};

pub struct Call {
    /// `None` for one of the host's own tools.
    pub server: Option<String>,
    pub tool: String,
    pub facts: Facts,
}

/// `host_servers` are the names of the servers in the host's own settings.
pub fn gather(event: &Event, policy: &Policy, host_servers: &[&str]) -> Result<Call> {
    let (server, tool, targets) = match &event.tool {
        Tool::Own(name) => (None, name.clone(), Vec::from_iter(edit_in_patch(event))),
        Tool::Mcp(tool) => {
            let mut names = servers::names_in(policy, tool, host_servers)?.into_iter();
            let (server, tool) = names.next().context("the call has no name")?;
            let aliases = names.map(|(server, tool)| HostTarget {
                server: Some(server),
                tool,
                is_alias: true,
            });
            (Some(server), tool, aliases.collect())
        }
    };
    let facts = Facts {
        host: Some(event.host.name().into()),
        conversation: event.conversation.clone(),
        folder: event.folder.as_ref().map(|it| it.display().to_string()),
        start_folder: event
            .start_folder
            .as_ref()
            .map(|it| it.display().to_string()),
        targets,
        caution: typing::caution(event),
        ..Facts::default()
    };
    Ok(Call {
        server,
        tool,
        facts,
    })
}

/// For a host that does not say where the conversation began: the folder of its first event.
pub fn start_folder(input: &Input, data_folder: Option<&Path>) -> Option<PathBuf> {
    let folder = input.folder().or_else(|| std::env::current_dir().ok())?;
    let Some(id) = input.conversation() else {
        return Some(folder);
    };
    let conversation = data_folder.map(|it| Conversation::new(it, input.host, &id));
    let remembered = conversation.and_then(|it| it.start_folder(&folder).ok());
    // Otherwise each `cd` would make a new project. The root is never one.
    Some(remembered.unwrap_or("/".into()))
}

/// A patch that deletes is still an edit.
fn edit_in_patch(event: &Event) -> Option<HostTarget> {
    let patch = event.arguments.text("command")?;
    event.is_own("delete_file").then(|| HostTarget {
        server: None,
        tool: "edit_file".into(),
        is_alias: patched_files(&patch).all(|(is_deleted, _)| is_deleted),
    })
}
