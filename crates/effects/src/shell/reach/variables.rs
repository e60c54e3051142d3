//! Reading and setting variables.

use std::rc::Rc;

use super::Risk;
use super::marks::{self, NAME, OPEN, SECRET};
use super::names::{holds_a_secret, is_remote_address};
use super::walker::{Site, Walker};
use crate::fits;
use crate::shell::syntax::{Piece, Word};

/// They hold a folder or a name, and the agent's shell has the same value as the gate.
const INHERITED: &str = "TMPDIR TMP TEMP USER LOGNAME XDG_*_HOME XDG_RUNTIME_DIR CLAUDE_PROJECT_DIR GEMINI_PROJECT_DIR \
    CLAUDE_CONFIG_DIR CODEX_HOME ASKFIRST_CONFIG ASKFIRST_STORE VIRTUAL_ENV CONDA_PREFIX CARGO_HOME CARGO_TARGET_DIR GOPATH NVM_DIR";

/// They name code that the programs after them load or start.
const LOADING: &str = "LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES BASH_ENV ZDOTDIR PROMPT_COMMAND PS4 PYTHONSTARTUP PERL5OPT \
    *PAGER *EDITOR VISUAL *ASKPASS LESSOPEN LESSCLOSE GIT_SSH GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_PROXY_COMMAND \
    GIT_EXEC_PATH GIT_CONFIG_KEY_* GIT_CONFIG_PARAMETERS GIT_TEMPLATE_DIR npm_config_script_shell";
const HARMLESS_PROGRAMS: &[&str] = &[
    "",
    "cat",
    "true",
    ":",
    "less",
    "false",
    "/bin/cat",
    "/bin/true",
    "/usr/bin/true",
];

/// They point a program at a database, a daemon or a registry.
const ADDRESSES: &str = "*DATABASE_UR* *DB_UR* *_DSN *POSTGRES*_UR* MONGO*_UR* REDIS_UR* PGHOST MYSQL_HOST DB_HOST DOCKER_HOST \
    *_INDEX_URL npm_config_registry NPM_CONFIG_REGISTRY";

const LONGEST_VALUE: usize = 64 * 1024;

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|pattern| fits(pattern, name))
}

impl Walker<'_> {
    /// A variable's value, or an array's items.
    pub(super) fn items(&self, name: &str) -> Vec<String> {
        let variables = &self.shell.variables;
        if let Some(items) = variables.get(if name == "*" { "@" } else { name }) {
            return items.to_vec();
        }
        let is_here = self.frame.site == Site::Here;
        let value = match (name, name.parse::<usize>(), variables.get("@")) {
            (_, Ok(position @ 1..), Some(arguments)) => {
                let is_open = arguments.iter().take(position).any(|it| it.contains(OPEN));
                let value = arguments.get(position - 1).cloned().unwrap_or_default();
                if is_open {
                    marks::derived(&value)
                } else {
                    value
                }
            }
            ("BASH_SOURCE", ..) => return self.items("0"),
            (
                "#" | "?" | "$" | "!" | "RANDOM" | "SECONDS" | "LINENO" | "UID" | "EUID"
                | "BASHPID" | "HOSTNAME",
                ..,
            ) => NAME.into(),
            ("PWD", ..) => self.folder.clone(),
            ("HOME", ..) if is_here => self.start.machine.home().into(),
            _ if holds_a_secret(name) => SECRET.into(),
            _ if is_here && is_listed(INHERITED, name) => {
                let usual = if name == "TMPDIR" {
                    "/tmp".into()
                } else {
                    marks::open()
                };
                self.start.machine.variable(name).unwrap_or(usual)
            }
            _ => marks::open(),
        };
        vec![value]
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        let is_argument = name == "@" || name == "*" || name.parse::<usize>().is_ok();
        is_argument
            || name == "BASH_SOURCE"
            || self.shell.variables.contains_key(name)
            || self.start.machine.variable(name).is_some()
    }

    pub(super) fn assign(&mut self, name: &str, mut items: Vec<String>) {
        if items.iter().map(String::len).sum::<usize>() > LONGEST_VALUE {
            items = vec![marks::derived(&items.concat())];
        }
        if Rc::strong_count(&self.shell.variables) > 1 {
            self.spend(8 * self.shell.variables.len());
        }
        Rc::make_mut(&mut self.shell.variables).insert(name.into(), items.into());
    }

    /// `name=word`, as the text writes it.
    pub(super) fn assignment(&mut self, name: &str, word: &Word) {
        let Some(Piece::Array(words)) = word.pieces.last() else {
            let value = self.joined(&word.pieces);
            return self.set(name, value);
        };
        let mut items = if word.pieces.len() > 1 {
            self.items(name)
        } else {
            Vec::new()
        };
        items.extend(words.iter().flat_map(|word| self.fields(word)));
        self.assign(name, items);
    }

    /// Sets a variable that later programs may read.
    pub(super) fn set(&mut self, name: &str, value: String) {
        if !self.spend(100) {
            return;
        }
        let is_scratch = |folder: &str| {
            ["/tmp", "/var/tmp", "/dev/shm"]
                .iter()
                .any(|temp| folder.starts_with(temp))
        };
        let is_foreign = |folder: &str| {
            is_scratch(folder)
                && !folder.starts_with(self.start.folder)
                && !folder.starts_with(self.start.machine.home())
        };
        let loads = match name {
            "PATH" => value.split(':').any(is_foreign),
            "NODE_OPTIONS" => value
                .split([' ', '='])
                .any(|word| is_foreign(word) || word.starts_with("data:")),
            _ => is_listed(LOADING, name) && !HARMLESS_PROGRAMS.contains(&value.as_str()),
        };
        if loads {
            self.flag(
                Risk::Unknown,
                format!("setting {name} makes programs run other code"),
            );
        } else if is_listed(ADDRESSES, name) && is_remote_address(&value) {
            self.flag(
                Risk::Leaves,
                format!("{name} points programs at another machine"),
            );
        }
        self.assign(name, vec![value]);
    }
}
