//! MCP calls that a hook sees: which server they go to, and whether a gate judges them anyway.

mod spelling;
mod wrapped;

use anyhow::{Result, ensure};
use askfirst_policy::{Connection, HOST, Policy};

use crate::McpTool;
use spelling::{Words, may_be};
pub use wrapped::{Entries, ThisGate};

/// Each is a decision of its own.
const MOST_NAMES: usize = 256;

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
    let known: Vec<&str> = policy.servers().keys().map(String::as_str).collect();
    let known = [known.as_slice(), host_servers].concat();
    let is_known = |written: &str| known.iter().any(|name| may_be(written, name));
    let mut readings = readings(joined);
    ensure!(readings.len() <= MOST_NAMES, "the tool's name is too long");
    if readings.iter().any(|(server, _)| is_known(server)) {
        readings.retain(|(server, _)| is_known(server));
    }

    let document = policy.document();
    let mut names = Vec::new();
    for (server, tool) in readings {
        let mut servers: Vec<String> = known
            .iter()
            .filter(|name| may_be(server, name))
            .map(|name| (*name).to_owned())
            .collect();
        if servers.is_empty() {
            servers = Words::about(&document, None).spellings(server);
        }
        for server in servers {
            for tool in Words::about(&document, Some(&server)).spellings(tool) {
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

/// Each way to part `SERVER__TOOL`. Both names may hold `__` themselves.
fn readings(joined: &str) -> Vec<(&str, &str)> {
    let splits = joined.match_indices('_').filter_map(|(at, _)| {
        let (server, rest) = joined.split_at_checked(at)?;
        Some((server, rest.strip_prefix("__")?))
    });
    splits.collect()
}

fn server_in(policy: &Policy, server: &str, connection: &[String]) -> String {
    let connects_alike = |known: &Connection| match known {
        Connection::Stdio { command, args, .. } => [command].into_iter().chain(args).eq(connection),
        Connection::Http { url, .. } => [url].into_iter().eq(connection),
    };
    // Cursor may give a server's name in place of its command.
    let given = match server {
        "" => connection.join(" "),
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
