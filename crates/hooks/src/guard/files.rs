//! The files that belong to the gate, and whether a path as an agent writes it names one.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use askfirst_gate::internal::team::Folder;
use askfirst_policy::Pattern;

/// Where hooks are set or turned off, in a home or in any project.
const HOOK_SETTINGS: &[&str] = &[
    ".claude/settings.json",
    ".claude/settings.local.json",
    "etc/claude-code/managed-settings.json",
    "etc/codex/requirements.toml",
    "etc/cursor/hooks.json",
    "etc/github-copilot/policy.d/askfirst.json",
    "etc/opencode/plugins/askfirst.js",
    ".codex/hooks.json",
    ".codex/config.toml",
    ".gemini/settings.json",
    "etc/gemini-cli/settings.json",
    ".cursor/hooks.json",
    ".copilot/hooks/askfirst.json",
    ".copilot/settings.json",
    ".copilot/config.json",
    ".github/copilot/settings.json",
    ".github/copilot/settings.local.json",
    ".config/opencode/plugins/askfirst.js",
];

/// Variables that move a host's folder, with the folder that each stands for.
const MOVED_FOLDERS: &[(&str, &str)] = &[
    ("CLAUDE_CONFIG_DIR", ".claude"),
    ("CODEX_HOME", ".codex"),
    ("GEMINI_CLI_HOME", ""),
    ("COPILOT_HOME", ".copilot"),
    ("XDG_CONFIG_HOME", ".config"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Policy,
    Store,
    Program,
    HookSettings,
}

pub struct GateFiles {
    files: Vec<(PathBuf, Kind)>,
    /// Their file names, in lower case.
    names: HashSet<String>,
    /// These hold the default stores, the tokens of remote servers, and the key to a team's server.
    data_folders: Vec<PathBuf>,
    home: PathBuf,
}

impl GateFiles {
    pub fn new(
        home: &Path,
        policies: Vec<PathBuf>,
        store: Option<&Path>,
        data_folder: Option<PathBuf>,
    ) -> Self {
        let mut files: Vec<_> = policies
            .into_iter()
            .map(|path| (path, Kind::Policy))
            .collect();
        for suffix in ["", "-wal", "-shm", "-journal"] {
            files.extend(
                store.map(|store| (format!("{}{suffix}", store.display()).into(), Kind::Store)),
            );
        }
        files.extend(std::env::current_exe().map(|path| (path, Kind::Program)));
        for settings in HOOK_SETTINGS.iter().map(Path::new) {
            files.push((home.join(settings), Kind::HookSettings));
            for (variable, folder) in MOVED_FOLDERS {
                let moved = std::env::var_os(variable).zip(settings.strip_prefix(folder).ok());
                files.extend(
                    moved.map(|(folder, file)| (Path::new(&folder).join(file), Kind::HookSettings)),
                );
            }
        }
        // A settings file is often a link into a folder of dotfiles, where it can be edited too.
        let targets: Vec<_> = files
            .iter()
            .map(|(path, kind)| (real(path), *kind))
            .collect();
        files.extend(targets);
        let names = files
            .iter()
            .filter_map(|(path, _)| Some(path.file_name()?.to_string_lossy().to_lowercase()))
            .collect();
        let team = Folder::of_home(home);
        let data_folders = data_folder.as_deref().into_iter().chain([team.path()]);
        Self {
            files,
            names,
            data_folders: data_folders.map(real).collect(),
            home: home.into(),
        }
    }

    /// The path that a shell would make of `text` in `folder`.
    pub fn resolve(&self, folder: &Path, text: &str) -> PathBuf {
        let (first, rest) = text.split_once('/').unwrap_or((text, ""));
        let variable = first
            .strip_prefix('$')
            .map(|name| name.trim_matches(['{', '}']));
        let start = match variable {
            _ if first == "~" => Some(self.home.clone()),
            Some("PWD" | "(pwd)") => Some(folder.into()),
            Some(name) if !name.is_empty() && !name.contains(['=', '\0']) => {
                std::env::var_os(name).map(PathBuf::from)
            }
            _ => None,
        };
        match start {
            Some(start) if rest.is_empty() => folder.join(start),
            Some(start) => folder.join(start).join(rest),
            None => folder.join(text),
        }
    }

    /// Whether `name` is the file name of one of them, wherever it lies.
    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(&name.to_lowercase())
    }

    /// Which of them `path` names. It may hold globs.
    pub fn named_by(&self, path: &Path) -> Option<Kind> {
        self.at(&tidy(path)).or_else(|| self.at(&real(path)))
    }

    /// Which of them the link at `path` is itself, wherever it leads.
    pub fn named_as_link(&self, path: &Path) -> Option<Kind> {
        self.at(&tidy(path))
            .or_else(|| self.at(&real(path.parent()?).join(path.file_name()?)))
    }

    fn at(&self, path: &Path) -> Option<Kind> {
        if self
            .data_folders
            .iter()
            .any(|folder| path.starts_with(folder))
        {
            return Some(Kind::Store);
        }
        let is_settings = |settings: &&str| ends_alike(path, settings.as_ref());
        let own = self
            .files
            .iter()
            .find(|(file, _)| is_alike(path, file))
            .map(|(_, kind)| *kind);
        own.or(HOOK_SETTINGS
            .iter()
            .any(is_settings)
            .then_some(Kind::HookSettings))
    }

    /// Which of them a path may name whose start is not known.
    pub fn by_ending(&self, path: &Path) -> Option<Kind> {
        let is_settings = HOOK_SETTINGS
            .iter()
            .any(|settings| ends_alike(path, settings.as_ref()));
        let mut own = self
            .files
            .iter()
            .filter(|(_, kind)| matches!(kind, Kind::Policy | Kind::Store));
        let own = own.find(|(file, _)| file.file_name() == path.file_name());
        own.map(|(_, kind)| *kind)
            .or(is_settings.then_some(Kind::HookSettings))
    }

    /// Whether a search of `folder` would read the store. One that is kept among the agent's own work does not count.
    pub fn has_store_below(&self, folder: &Path, work: &Path) -> bool {
        let (folder, work) = (real(folder), real(work));
        let is_project = !real(&self.home).starts_with(&work);
        let stores = self.files.iter().filter(|(_, kind)| *kind == Kind::Store);
        let mut stores = stores
            .map(|(file, _)| file)
            .filter(|file| file.parent() != Some(&work))
            .chain(&self.data_folders);
        stores.any(|store| store.starts_with(&folder) && !(is_project && store.starts_with(&work)))
    }

    /// Which of them lies in `path`. A folder that holds the agent's own work does not count.
    pub fn held_by(&self, path: &Path, work: &Path) -> Option<Kind> {
        let path = real(path);
        if real(work).starts_with(&path) {
            return None;
        }
        // `folder/*` takes all that the folder holds.
        let folder = path
            .parent()
            .filter(|parent| path.ends_with("*") && !real(work).starts_with(parent));
        let folder = folder.unwrap_or(&path);
        let holds = |(file, kind): &&(PathBuf, Kind)| {
            let is_parent = file.parent().is_some_and(|parent| is_alike(folder, parent));
            *kind != Kind::Program
                && (is_parent
                    || (file.starts_with(folder)
                        && !self.home.starts_with(folder)
                        && file.exists()))
        };
        let is_settings = |settings: &&str| {
            Path::new(settings).parent().is_some_and(|name| {
                name.to_string_lossy().starts_with('.') && ends_alike(folder, name)
            })
        };
        let holds_data = self
            .data_folders
            .iter()
            .any(|data| data.starts_with(folder) && !self.home.starts_with(folder));
        let own = self
            .files
            .iter()
            .find(holds)
            .map(|(_, kind)| *kind)
            .or(holds_data.then_some(Kind::Store));
        own.or(HOOK_SETTINGS
            .iter()
            .any(is_settings)
            .then_some(Kind::HookSettings))
    }
}

/// With links followed, as far as the path exists.
pub fn real(path: &Path) -> PathBuf {
    let beside = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .ok()
        .or_else(beside)
        .unwrap_or_else(|| tidy(path))
}

fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}

fn is_alike(written: &Path, file: &Path) -> bool {
    written.components().count() == file.components().count() && ends_alike(written, file)
}

/// Letter case is ignored, as macOS ignores it.
fn ends_alike(written: &Path, end: &Path) -> bool {
    let mut written = written
        .iter()
        .rev()
        .map(|part| part.to_string_lossy().to_lowercase());
    let mut is_last = true;
    end.iter().rev().all(|part| {
        let part = part.to_string_lossy().to_lowercase();
        let is_name = std::mem::take(&mut is_last);
        // A bare `*` is aimed at nothing in particular, and a shell's skips hidden names.
        written.next().is_some_and(|glob| {
            let is_aimed =
                !(is_name && glob == "*") && (glob.starts_with('.') || !part.starts_with('.'));
            glob == part || (is_aimed && fits(&glob, &part))
        })
    })
}

/// Errs towards yes: `?` and `[…]` count as `*`.
fn fits(glob: &str, name: &str) -> bool {
    let (head, options, tail) = match glob
        .split_once('{')
        .and_then(|(head, rest)| Some((head, rest.split_once('}')?)))
    {
        Some((head, (options, tail))) => (head, options, tail),
        None => (glob, "", ""),
    };
    glob.len() <= 255
        && options.split(',').any(|option| {
            let glob = format!("{head}{option}{tail}").replace('?', "*");
            let widened = glob.split_once('[').zip(glob.rsplit_once(']'));
            Pattern::new(widened.map_or(glob.clone(), |((head, _), (_, tail))| {
                format!("{head}*{tail}")
            }))
            .matches(name)
        })
}
