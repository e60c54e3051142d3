//! What the gate is told of a call: its name in the policy's spelling, and its facts.

use anyhow::{Context, Result};
use askfirst_policy::{Facts, HostTarget, Policy};

use crate::patch::patched_files;
use crate::{Event, Tool, servers};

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
        targets,
        ..Facts::default()
    };
    Ok(Call {
        server,
        tool,
        facts,
    })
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
