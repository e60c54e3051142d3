//! Programs that a table's rule cannot judge alone.

mod builtins;
mod finding;
mod network;
mod own;
mod shells;
mod tools;
mod wrappers;

pub(super) use own::interpreter_of;

use super::command::Call;
use super::walker::Walker;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handler {
    Wraps,
    Privileged,
    /// Runs a tool of the project's environment.
    Environment,
    /// Downloads the tool if the project does not have it.
    Fetches,
    /// The command follows `--`, `-c` or `--command`.
    Follows,
    /// Its operands are shell text.
    Lines,
    Shell,
    Interpreter,
    Xargs,
    Ssh,
    Container,
    Script,
    ScriptOrTool,
    Scripts,
    Installs,
    Make,
    Just,
    Find,
    Fd,
    Request,
    Connects,
    Transfers,
    Sql,
    Kill,
    Pip,
    Checkout,
    Clone,
    Tar,
    Unzip,
    Dd,
    Patch,
    Printenv,
}

impl Handler {
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "wraps" => Self::Wraps,
            "sudo" => Self::Privileged,
            "environment" => Self::Environment,
            "fetches" => Self::Fetches,
            "follows" => Self::Follows,
            "lines" => Self::Lines,
            "shell" => Self::Shell,
            "interpreter" => Self::Interpreter,
            "xargs" => Self::Xargs,
            "ssh" => Self::Ssh,
            "container" => Self::Container,
            "script" => Self::Script,
            "script-or-tool" => Self::ScriptOrTool,
            "scripts" => Self::Scripts,
            "installs" => Self::Installs,
            "make" => Self::Make,
            "just" => Self::Just,
            "find" => Self::Find,
            "fd" => Self::Fd,
            "request" => Self::Request,
            "connects" => Self::Connects,
            "transfers" => Self::Transfers,
            "sql" => Self::Sql,
            "kill" => Self::Kill,
            "pip" => Self::Pip,
            "checkout" => Self::Checkout,
            "clone" => Self::Clone,
            "tar" => Self::Tar,
            "unzip" => Self::Unzip,
            "dd" => Self::Dd,
            "patch" => Self::Patch,
            "printenv" => Self::Printenv,
            _ => return None,
        })
    }

    /// Whether its own flags end at its first operand.
    pub fn starts_a_command(self) -> bool {
        use Handler::*;
        matches!(
            self,
            Wraps
                | Privileged
                | Environment
                | Fetches
                | Shell
                | Interpreter
                | Xargs
                | Printenv
                | Ssh
                | Container
                | ScriptOrTool
        )
    }
}

impl Walker<'_> {
    /// Returns what the command prints.
    pub(super) fn handle(&mut self, handler: Handler, call: &Call) -> String {
        match handler {
            Handler::Wraps => return self.wrapped(call.options.rest()),
            Handler::Privileged => return self.privileged(call),
            Handler::Environment => return self.in_environment(call.options.rest()),
            Handler::Fetches => return self.fetched(call),
            Handler::Follows => return self.following(call),
            Handler::Shell => return self.shell(call),
            Handler::Xargs => return self.xargs(call),
            Handler::Find => return self.find(call),
            Handler::Fd => return self.fd(call),
            Handler::Printenv => return self.printenv(call),
            Handler::Lines => self.lines(call),
            Handler::Interpreter => self.interpreter(call),
            Handler::Ssh => self.ssh(call),
            Handler::Container => self.container(call),
            Handler::Script => self.package_script(call, false),
            Handler::ScriptOrTool => self.package_script(call, true),
            Handler::Scripts => self.package_scripts(call),
            Handler::Installs => self.install(call),
            Handler::Make => self.make(call),
            Handler::Just => self.just(call),
            Handler::Request => self.request(call),
            Handler::Connects => self.connection(call),
            Handler::Transfers => self.remote_copy(call),
            Handler::Sql => self.database_client(call),
            Handler::Kill => self.kill(call),
            Handler::Pip => self.pip(call),
            Handler::Checkout => self.checkout(call),
            Handler::Clone => self.clone_repository(call),
            Handler::Tar => self.tar(call),
            Handler::Unzip => self.unzip(call),
            Handler::Dd => self.dd(call),
            Handler::Patch if call.reading.only_reads => {}
            Handler::Patch => self.patch(call),
        }
        self.output(call)
    }
}
