//! The shell commands that a user has told Claude Code or Codex never to ask about.

use std::path::{Path, PathBuf};

use askfirst_edit as edit;
use serde_json::{Deserializer, Value};

use crate::Host;
use crate::hosts::read_settings;

pub struct Allowed {
    /// In the policy's form.
    pub pattern: String,
    pub file: PathBuf,
    /// The host applies it only in this project.
    pub project: Option<PathBuf>,
}

pub fn allowed_commands(home: &Path, project: Option<&Path>) -> Vec<Allowed> {
    let mut all = in_claude_settings(&Host::Claude.files(home).hooks, None);
    let rules = Host::Codex.files(home).folder.join("rules").read_dir();
    for file in rules.into_iter().flatten().flatten().map(|it| it.path()) {
        if file.extension().is_some_and(|it| it == "rules") {
            let text = edit::read(&file).ok().flatten().unwrap_or_default();
            all.extend(
                text.lines()
                    .filter_map(codex_pattern)
                    .map(|pattern| Allowed {
                        pattern,
                        file: file.clone(),
                        project: None,
                    }),
            );
        }
    }
    if let Some(root) = project {
        for name in [".claude/settings.local.json", ".claude/settings.json"] {
            all.extend(in_claude_settings(&root.join(name), project));
        }
    }
    all
}

fn in_claude_settings(file: &Path, project: Option<&Path>) -> Vec<Allowed> {
    let settings = read_settings(file);
    let entries = settings
        .pointer("/permissions/allow")
        .and_then(Value::as_array);
    let allowed = |entry: &Value| {
        let command = entry.as_str()?.strip_prefix("Bash(")?.strip_suffix(')')?;
        let start = command.strip_suffix(":*").or(command.strip_suffix(" *"));
        Some(Allowed {
            pattern: start.map_or(command.into(), starting_with),
            file: file.into(),
            project: project.map(PathBuf::from),
        })
    };
    entries.into_iter().flatten().filter_map(allowed).collect()
}

/// From a rule as Codex itself writes it: `prefix_rule(pattern=["git", "push"], decision="allow")`.
fn codex_pattern(line: &str) -> Option<String> {
    let rule = line.trim_start_matches('\u{feff}').trim();
    let rest = rule.strip_prefix("prefix_rule(pattern=")?;
    let mut values = Deserializer::from_str(rest).into_iter::<Vec<String>>();
    let words = values.next()?.ok()?;
    let is_allowed = rest
        .get(values.byte_offset()..)?
        .starts_with(r#", decision="allow""#);
    let is_plain = words.iter().all(|word| !word.contains(['*', ' ']));
    (is_allowed && is_plain).then(|| starting_with(&words.join(" ")))
}

/// `ls*` would also fit `lsof`, and `git push *` would miss `git push`.
fn starting_with(words: &str) -> String {
    let gap = if words.contains(' ') { "" } else { " " };
    format!("{words}{gap}*")
}
