//! The scripts that shells run.

use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, ANYTHING, DOWNLOADED};
use crate::shell::reach::options::Argument;
use crate::shell::reach::path::file_name;
use crate::shell::reach::reading::spell;
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Access, Contents, Risk};

/// Sourcing one of these only sets up a toolchain.
const SETUPS: &[&str] = &[
    "/nvm.sh",
    "/.cargo/env",
    "/sdkman-init.sh",
    "/conda.sh",
    "/asdf.sh",
    "/.bashrc",
    "/.zshrc",
    "/.profile",
    "/.bash_profile",
    "/.zprofile",
    "/etc/profile",
    "/etc/os-release",
    "/emsdk_env.sh",
    "/setup.bash",
    "/.local/bin/env",
];

impl Walker<'_> {
    /// `sh -c TEXT`, `sh FILE`, or `sh` reading its input.
    pub(super) fn shell(&mut self, call: &Call) -> String {
        let options = &call.options;
        let rest = options.rest();
        match rest.split_first().filter(|_| !options.has("-s")) {
            _ if options.has("-n") => self.hand_over(rest),
            Some((text, rest)) if options.has("-c") => {
                let (name, arguments) = rest
                    .split_first()
                    .map_or((call.program, rest), |(name, rest)| (&name.value, rest));
                return self.in_new_shell(name, &text.value, arguments);
            }
            Some((file, arguments)) if file.value != "-" => {
                if let Some(text) = self.script_text(&file.value, arguments) {
                    return self.script(&file.value, &text, arguments);
                }
            }
            _ => {
                let input = self.input();
                self.frame.input = None;
                return self.in_new_shell(call.program, &input, rest);
            }
        }
        marks::open()
    }

    pub(super) fn source(&mut self, words: &[Argument]) -> String {
        let Some((file, arguments)) = words.split_first() else {
            return String::new();
        };
        let absolute = self.tidied(&file.value);
        let is_setup = SETUPS.iter().any(|end| absolute.ends_with(end)) && !self.is_own(&absolute);
        let is_activation =
            absolute.ends_with("/bin/activate") || absolute.ends_with("/Scripts/activate");
        self.nested(|walker| {
            walker.begin("source", words, Some(spell("source", words.iter())));
            if is_activation {
                walker.assign("VIRTUAL_ENV", vec![absolute.clone()]);
            }
            if (is_setup || is_activation) && !walker.written.contains_key(&absolute) {
                return String::new();
            }
            // Its values are secrets, which must not turn up in a step.
            if file_name(&absolute).contains(".env") {
                walker.touch(&file.value, Access::Read);
                return String::new();
            }
            let Some(text) = walker.script_text(&file.value, arguments) else {
                return String::new();
            };
            let outer = walker.items("BASH_SOURCE");
            walker.assign("BASH_SOURCE", vec![absolute.clone()]);
            walker.frame.within = Some(marks::cut(&file.value, 100).into());
            let output = walker.text(&text);
            walker.assign("BASH_SOURCE", outer);
            output
        })
    }

    /// The text of a script. Where there is none, the script is judged without it.
    pub(in crate::shell::reach) fn script_text(
        &mut self,
        path: &str,
        arguments: &[Argument],
    ) -> Option<String> {
        if path.starts_with("/dev/") {
            return Some(self.file_as_stream(path));
        }
        self.touch(path, Access::Read);
        match self.contents(path) {
            Contents::Text(text) => return Some(text),
            Contents::TooLarge => self.flag(
                Risk::Unknown,
                format!("{} is too large to look inside", marks::cut(path, 100)),
            ),
            Contents::None if path.contains("://") => self.blame(Risk::Downloaded, path),
            Contents::None if file_name(path).contains(ANYTHING) => self.unknown_code(path),
            Contents::None if path.contains(ANYTHING) => self.blame(Risk::Undescribed, path),
            Contents::None => self.by_name(path, arguments),
        }
        None
    }

    pub(super) fn script(&mut self, path: &str, text: &str, arguments: &[Argument]) -> String {
        if text.contains(DOWNLOADED) {
            self.unknown_code(text);
            return marks::open();
        }
        self.frame.within = Some(marks::cut(path, 100).into());
        self.in_new_shell(&self.absolute(path), text, arguments)
    }

    pub(in crate::shell::reach) fn in_new_shell(
        &mut self,
        name: &str,
        text: &str,
        arguments: &[Argument],
    ) -> String {
        if text.trim().chars().all(marks::is_mark) && text.contains(ANYTHING) {
            self.unknown_code(text);
            return marks::open();
        }
        self.child(|walker| {
            walker.shell.exits_on_error = false;
            walker.assign("0", vec![name.into()]);
            walker.assign("BASH_SOURCE", vec![name.into()]);
            walker.assign("@", arguments.iter().map(|it| it.value.clone()).collect());
            let first_trap = walker.traps.len();
            let output = walker.text(text);
            walker.spring_traps(first_trap);
            output
        })
    }
}
