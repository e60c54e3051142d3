//! Where a tool's arguments name commands and files.

use std::collections::HashMap;

use askfirst_effects::Effect;
use askfirst_effects::shell::Input;
use askfirst_effects::shell::reach::{self, Access, Form, PathUse, Risk, Start, Step};
use serde_json::value::RawValue;

use crate::Limits;
use crate::decide::inspect::{UNJUDGED, only_member};
use crate::decide::plan::Plan;

/// The arguments in which hosts, and MCP tools that nobody has described, take files.
const PATH_ARGUMENTS: [&str; 11] = [
    "file_path",
    "file_paths",
    "filePath",
    "path",
    "paths",
    "dir_path",
    "absolute_path",
    "notebook_path",
    "source",
    "destination",
    "filename",
];
/// Those that narrow a search, or give the globs of Gemini's `read_many_files`.
const GLOB_ARGUMENTS: [&str; 3] = ["glob", "include", "include_pattern"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Subject {
    /// The argument that holds a shell line.
    Shell(String),
    /// One of a coding agent's own file tools.
    HostFiles(Access),
    /// The arguments that `path` declares.
    Paths {
        arguments: Vec<String>,
        is_remote: bool,
    },
    /// An MCP tool that only a hook sees, and of which the policy says nothing.
    Hooked,
}

type Arguments<'a> = HashMap<String, &'a RawValue>;

impl Subject {
    pub fn of_host_tool(tool: &str) -> Option<Self> {
        Some(Self::HostFiles(match tool {
            "read_file" => Access::Read,
            "search_files" => Access::Search,
            "write_file" | "edit_file" => Access::Overwrite,
            "delete_file" => Access::Remove,
            _ => return None,
        }))
    }

    pub(super) fn steps(
        &self,
        plan: &Plan,
        arguments: &str,
        limits: &Limits,
        start: Start,
    ) -> Vec<Step> {
        let paths = match self {
            Self::Shell(argument) => return shell(arguments, argument, limits, start),
            Self::HostFiles(access) => host_paths(arguments, *access, start),
            Self::Hooked => host_paths(arguments, Access::Handed, start),
            Self::Paths {
                arguments: names,
                is_remote,
            } => {
                let declared = declared_paths(plan, arguments, names, start);
                let remote = |used| PathUse {
                    form: Form::Remote,
                    ..used
                };
                declared.map(|paths| {
                    paths
                        .into_iter()
                        .map(|used| if *is_remote { remote(used) } else { used })
                        .collect()
                })
            }
        };
        match paths {
            Ok(paths) if paths.iter().any(|used| used.path.len() > 4096) => {
                vec![unknown("a path is too long")]
            }
            Ok(paths) => paths
                .into_iter()
                .map(|used| Step {
                    source: used.path.chars().take(400).collect(),
                    paths: vec![used],
                    ..Step::default()
                })
                .collect(),
            Err(why) => vec![unknown(why)],
        }
    }
}

fn unknown(why: &str) -> Step {
    Step {
        risk: Some((Risk::Unknown, why.into())),
        ..Step::default()
    }
}

fn shell(arguments: &str, argument: &str, limits: &Limits, start: Start) -> Vec<Step> {
    let raw = only_member(arguments, argument)
        .ok()
        .flatten()
        .map_or("", RawValue::get);
    match (
        serde_json::from_str::<String>(raw),
        serde_json::from_str::<Vec<String>>(raw),
    ) {
        (Ok(line), _) if line.len() <= limits.inspector_text => {
            reach::steps(Input::Line(&line), start)
        }
        (_, Ok(argv)) if raw.len() <= limits.inspector_text && !argv.is_empty() => {
            reach::steps(Input::Argv(&argv), start)
        }
        _ => vec![unknown(
            "its command is missing, or longer than limits.inspector_text",
        )],
    }
}

/// A text, or a list of texts.
fn texts(raw: &RawValue) -> Option<Vec<String>> {
    let one = serde_json::from_str::<Option<String>>(raw.get()).map(Vec::from_iter);
    one.or_else(|_| serde_json::from_str(raw.get())).ok()
}

/// The files that a call of a coding agent's own tool names. `access` is what the tool does to them.
pub fn host_paths(
    arguments: &str,
    access: Access,
    start: Start,
) -> Result<Vec<PathUse>, &'static str> {
    let arguments: Arguments = serde_json::from_str(arguments).unwrap_or_default();
    let all = |names: &[&str]| -> Vec<String> {
        names
            .iter()
            .filter_map(|name| texts(arguments.get(*name)?))
            .flatten()
            .filter(|text| !text.is_empty())
            .collect()
    };
    let mut paths = all(&PATH_ARGUMENTS);
    // A listing has no pattern, and a search for names has a glob for one.
    let finds_names = all(&["pattern", "query"])
        .iter()
        .all(|pattern| pattern.starts_with('*') || pattern.contains("**/"));
    let access = if access == Access::Search && finds_names {
        Access::List
    } else {
        access
    };
    if paths.is_empty() && access == Access::Search {
        paths.push(".".into());
    }
    let mut uses: Vec<PathUse> = paths
        .iter()
        .map(|path| reach::path_use(path, access, start))
        .collect();
    if access.changes() {
        let patches = all(&["command"]);
        let patched: Vec<PathUse> = patches
            .iter()
            .flat_map(|patch| reach::patched_files(patch))
            .map(|(access, path)| reach::path_use(path, access, start))
            .collect();
        let uses = if patched.is_empty() { uses } else { patched };
        return if uses.is_empty() {
            Err("it names no file")
        } else {
            Ok(uses)
        };
    }
    let folder = uses
        .first()
        .filter(|_| access == Access::Search)
        .map(|used| used.path.clone());
    let start = Start {
        folder: folder.as_deref().unwrap_or(start.folder),
        ..start
    };
    for glob in all(&GLOB_ARGUMENTS)
        .iter()
        .filter(|_| matches!(access, Access::Read | Access::Search))
    {
        uses.extend(reach::glob_uses(glob, Access::Search, start));
    }
    Ok(uses)
}

fn declared_paths(
    plan: &Plan,
    arguments: &str,
    names: &[String],
    start: Start,
) -> Result<Vec<PathUse>, &'static str> {
    let tool = plan.names.target.tool().to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| tool.contains(word));
    let access = match plan.traits(true, UNJUDGED).does {
        Some(Effect::Read) if says(&["grep"]) => Access::Search,
        Some(Effect::Read) => Access::Read,
        _ if says(&["delete", "remove"]) => Access::Remove,
        _ if says(&["directory", "folder", "mkdir"]) && says(&["create", "make", "mkdir"]) => {
            Access::Create
        }
        _ => Access::Overwrite,
    };
    let mut uses = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let paths = match only_member(arguments, name) {
            Ok(Some(raw)) => texts(raw).ok_or("a path argument is not text")?,
            Ok(None) => continue,
            Err(_) => {
                return Err(
                    "a path argument is given twice, in another letter case, or cannot be read",
                );
            }
        };
        let is_source = index == 0
            && names.len() > 1
            && says(&["move", "rename"])
            && access == Access::Overwrite;
        for path in paths {
            let path = path.strip_prefix("file://").unwrap_or(&path);
            let mut used =
                reach::path_use(path, if is_source { Access::Move } else { access }, start);
            // The server decides where a relative path starts.
            if access.changes() && !path.starts_with(['/', '~']) {
                (used.path, used.form) = (path.into(), Form::Unknown);
            }
            uses.push(used);
        }
    }
    if uses.is_empty() && access.changes() {
        Err("it names no file")
    } else {
        Ok(uses)
    }
}
