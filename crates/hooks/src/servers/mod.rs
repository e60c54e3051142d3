//! MCP calls that a hook sees: which server they go to, and whether a gate judges them anyway.

mod entries;
mod plugins;
mod spelling;
mod wrapped;

use anyhow::{Result, ensure};
use askfirst_policy::{Connection, HOST, Policy};

use crate::McpTool;
pub use entries::{Entries, Entry, main_worktree, words_of};
pub use plugins::plugin_servers;
use spelling::{Words, may_be};
pub use wrapped::ThisGate;

/// Each is a decision of its own.
const MOST_NAMES: usize = 256;

/// Servers that a host has without any entry.
const BUILT_IN: &[&str] = &["github-mcp-server"];

/// Older versions of Codex cut a name at 64 characters, of which `mcp__` takes five.
const LONGEST_WITH_HASH: usize = 59;

/// Each `(server, tool)` that the call may be, in the policy's own spelling. The likeliest is first.
pub fn names_in(
    policy: &Policy,
    tool: &McpTool,
    host_servers: &[&str],
) -> Result<Vec<(String, String)>> {
    let joined = match tool {
        McpTool::Exact {
            server,
            name,
            connection,
        } => return Ok(vec![(server_in(policy, server, connection), name.clone())]),
        McpTool::Joined(joined) => joined,
    };
    let sign = joined.sign();
    let listed: Vec<&str> = policy.servers().keys().map(String::as_str).collect();
    let known = match &joined.server {
        Some((name, _)) => vec![name.as_str()],
        None => [listed.as_slice(), host_servers, BUILT_IN].concat(),
    };
    let document = policy.document();
    // What looks like a hash is part of the name where the policy has it too.
    let stem = |name| match without_hash(name) {
        stem if joined.may_have_hash && stem != name => {
            let hash = name
                .strip_prefix(stem)
                .unwrap_or_default()
                .trim_start_matches('_');
            if document.to_string().contains(hash) {
                name
            } else {
                stem
            }
        }
        _ => name,
    };
    let is_known = |written| known.iter().any(|name| may_be(stem(written), name, sign));
    let mut readings = joined.readings();
    ensure!(readings.len() <= MOST_NAMES, "the tool's name is too long");
    if readings.iter().any(|(server, _)| is_known(server)) {
        readings.retain(|(server, _)| is_known(server));
    }

    let mut names = Vec::new();
    for (server, tool) in readings {
        let mut servers: Vec<String> = listed
            .iter()
            .filter(|name| may_be(stem(server), name, sign))
            .map(|name| (*name).to_owned())
            .collect();
        if servers.is_empty() {
            servers = Words::about(&document, None).spellings(stem(server), sign, false);
        }
        let is_cut =
            joined.is_cut || (stem(tool) != tool && joined.text.len() >= LONGEST_WITH_HASH);
        for server in servers {
            let words = Words::about(&document, Some(&server));
            for tool in words.spellings(stem(tool), sign, is_cut) {
                let name = (not_the_hosts(&server), tool);
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        ensure!(
            names.len() <= MOST_NAMES,
            "the tool's name can be read in too many ways"
        );
    }
    Ok(names)
}

fn without_hash(name: &str) -> &str {
    let is_hash = |end: &str| end.len() == 12 && end.bytes().all(|it| it.is_ascii_hexdigit());
    let parts = name.rsplit_once('_').filter(|(_, end)| is_hash(end));
    parts.map_or(name, |(stem, _)| stem)
}

fn server_in(policy: &Policy, server: &str, connection: &[String]) -> String {
    let line = connection.join(" ");
    let connects_alike = |known: &Connection| match known {
        Connection::Stdio { command, args, .. } => {
            [std::slice::from_ref(command), args].concat().join(" ") == line
        }
        Connection::Http { url, .. } => *url == line,
    };
    // Cursor may give a server's name in place of its command.
    let given = match server {
        "" => line.clone(),
        name => name.to_owned(),
    };
    // `setup` turns some signs of a client's name into `_`.
    let plain = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let servers = policy.servers();
    let found = servers
        .get(&given)
        .or_else(|| servers.values().find(|it| plain(&it.name) == plain(&given)))
        .or_else(|| {
            let mut servers = servers.values();
            servers.find(|it| it.connection.as_ref().is_ok_and(connects_alike))
        });
    found.map_or_else(|| not_the_hosts(server), |found| found.name.clone())
}

/// No server may pass for the host's own tools.
fn not_the_hosts(server: &str) -> String {
    match server {
        "" | HOST => "mcp".into(),
        name => name.into(),
    }
}
