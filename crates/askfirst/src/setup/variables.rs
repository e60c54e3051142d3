//! The variables that clients expand in their own files.

use std::env;
use std::path::Path;

use askfirst_hooks::Client;

/// Whether the text must stay in the client's file: the client would expand it, or the policy file would.
pub fn holds_variable(client: Client, text: &str) -> bool {
    text.contains("${") || (client == Client::Gemini && text.contains('$'))
}

/// What the client would make of `text` here and now; `None` if only the client can know.
pub fn expand(client: Client, text: &str, home: &Path, project: &Path) -> Option<String> {
    if matches!(client, Client::ClaudeDesktop | Client::Codex) {
        return Some(text.to_owned());
    }
    let value = |name: &str| match name {
        "workspaceFolder" | "workspaceRoot" => Some(project.display().to_string()),
        "workspaceFolderBasename" => Some(project.file_name()?.display().to_string()),
        "userHome" => Some(home.display().to_string()),
        "pathSeparator" | "/" => Some("/".to_owned()),
        _ => match name.split_once(":-") {
            Some((name, default)) => Some(env::var(name).unwrap_or(default.to_owned())),
            None => env::var(name.strip_prefix("env:").unwrap_or(name)).ok(),
        },
    };
    let mut parts = text.split('$');
    let mut expanded = parts.next()?.to_owned();
    for part in parts {
        let bare = part
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(part.len());
        let braced = part.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        match braced.or_else(|| {
            part.split_at_checked(bare)
                .filter(|_| client == Client::Gemini && bare > 0)
        }) {
            Some((name, rest)) => expanded.extend([value(name)?.as_str(), rest]),
            None => expanded.extend(["$", part]),
        }
    }
    Some(expanded)
}
