//! The variables that clients expand in their own files.

use std::env;
use std::path::Path;

use askfirst_hooks::Client;

/// Whether the text must stay in the client's file: the client would expand it, or the policy file would.
pub fn holds_variable(client: Client, text: &str) -> bool {
    text.contains("${")
        || (takes_bare_names(client) && text.contains('$'))
        || (client == Client::OpenCode && (text.contains("{env:") || text.contains("{file:")))
}

/// What the client would make of `text` here and now; `None` if only the client can know.
pub fn expand(client: Client, text: &str, home: &Path, project: &Path) -> Option<String> {
    replace(client, text, |name| match name {
        "workspaceFolder" | "workspaceRoot" | "CLAUDE_PROJECT_DIR" => {
            Some(project.display().to_string())
        }
        "workspaceFolderBasename" => Some(project.file_name()?.display().to_string()),
        "userHome" => Some(home.display().to_string()),
        "pathSeparator" | "/" => Some("/".to_owned()),
        _ => match name.split_once(":-") {
            Some((name, default)) => Some(env::var(name).unwrap_or(default.to_owned())),
            None => env::var(name.strip_prefix("env:").unwrap_or(name)).ok(),
        },
    })
}

/// `text` with the client's variables written as the policy's, for a setting that is read in a terminal.
pub fn for_policy(client: Client, text: &str) -> String {
    let variable = |name: &str| {
        Some(format!(
            "${{{}}}",
            name.strip_prefix("env:").unwrap_or(name)
        ))
    };
    replace(client, text, variable).unwrap_or_else(|| text.to_owned())
}

fn takes_bare_names(client: Client) -> bool {
    matches!(client, Client::Gemini | Client::Copilot)
}

fn replace(client: Client, text: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let text = match client {
        Client::ClaudeDesktop | Client::Codex => return Some(text.to_owned()),
        Client::OpenCode if text.contains("{file:") => return None,
        Client::OpenCode => text.replace("{env:", "${env:"),
        _ => text.to_owned(),
    };
    let mut parts = text.split('$');
    let mut expanded = parts.next()?.to_owned();
    for part in parts {
        let length = part
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(part.len());
        let bare = part
            .split_at_checked(length)
            .filter(|_| takes_bare_names(client) && length > 0);
        let braced = part.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        match braced.or(bare) {
            Some((name, rest)) => expanded.extend([value(name)?.as_str(), rest]),
            None => expanded.extend(["$", part]),
        }
    }
    Some(expanded)
}
