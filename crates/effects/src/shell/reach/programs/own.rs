//! Programs that are named by a path.

use crate::shell::judge::find_program;
use crate::shell::reach::marks::{self, ANYTHING, BELOW, DOWNLOADED};
use crate::shell::reach::options::Argument;
use crate::shell::reach::path::{self, file_name};
use crate::shell::reach::reading::spell;
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Access, Contents, Risk, table};

/// Where package managers put a project's tools.
const TOOL_FOLDERS: &[&str] = &["venv/bin", "env/bin", "node_modules/.bin", "vendor/bin"];
/// Generated scripts that only start the tool that they are named for.
const LAUNCHERS: &[&str] = &["gradlew", "mvnw", "manage.py", "artisan", "configure"];
const SHELLS: &[&str] = &["sh", "bash", "zsh", "dash", "ash", "ksh"];

pub(super) fn is_listed(program: &str) -> bool {
    table::find(program).is_some() || find_program(program).is_some()
}

impl Walker<'_> {
    pub(in crate::shell::reach) fn program_at(
        &mut self,
        path: &str,
        arguments: &[Argument],
    ) -> String {
        let absolute = self.tidied(path);
        let (folder, name) = (path::parent(&absolute), file_name(path));
        let is_open = name.contains(ANYTHING)
            || name.contains(BELOW)
            || (!path.contains('/') && !marks::is_known(name));
        if is_open {
            self.begin(path, arguments, None);
            self.unknown_code(path);
            return marks::open();
        }
        let is_own = self.is_own(&absolute);
        let is_tool = TOOL_FOLDERS.iter().any(|tools| folder.ends_with(tools));
        let is_written = self.written.contains_key(&absolute);
        let is_installed =
            is_tool || LAUNCHERS.contains(&name) || (!is_own && folder.ends_with("bin"));
        if is_installed && !is_written && is_listed(name) {
            return self.installed_program(folder, is_tool && is_own, name, arguments);
        }
        let contents = if is_tool && !is_written {
            Contents::None
        } else {
            self.contents(path)
        };
        let interpreter = match &contents {
            Contents::Text(text) => interpreter_of(text),
            _ => "",
        };
        // `bin/rails` is Rails, unless the project made it a shell script.
        if folder.ends_with("/bin") && is_listed(name) && !SHELLS.contains(&interpreter) {
            return self.program(name, arguments);
        }
        self.begin_own(path, arguments);
        if let Contents::Text(text) = &contents {
            if SHELLS.contains(&interpreter) {
                return self.script(path, text, arguments);
            }
            self.code(interpreter, text, Some(path));
        }
        // The agent's skills and plugins are its own programs too.
        let is_skill = absolute.contains("/.")
            && ["/skills/", "/plugins/"]
                .iter()
                .any(|it| absolute.contains(it));
        if is_own || is_skill || (is_tool && !is_written) || !interpreter.is_empty() {
            self.by_name(path, arguments);
        } else if !matches!(arguments, [only] if only.value == "--help" || only.value == "--version")
        {
            self.hand_over(arguments);
            self.blame(Risk::Undescribed, path);
        }
        marks::open()
    }

    fn installed_program(
        &mut self,
        folder: &str,
        is_in_environment: bool,
        name: &str,
        arguments: &[Argument],
    ) -> String {
        self.child(|walker| {
            if is_in_environment {
                walker.assign("VIRTUAL_ENV", vec![folder.into()]);
            }
            walker.program(name, arguments)
        })
    }

    pub(in crate::shell::reach) fn is_own(&self, absolute: &str) -> bool {
        let is_here = self.frame.site == crate::shell::reach::walker::Site::Here;
        absolute.starts_with('/')
            && !absolute.contains(ANYTHING)
            && (!is_here || (self.start.is_own)(absolute))
    }

    /// A pattern may name such a program with its folder or without.
    pub(super) fn begin_own(&mut self, path: &str, arguments: &[Argument]) {
        let name = file_name(path);
        if name != path {
            self.add_name(Some(spell(path, arguments.iter())));
        }
        self.begin(name, arguments, Some(spell(name, arguments.iter())));
    }

    /// One of the project's own programs, whose body is not known.
    pub(in crate::shell::reach) fn by_name(&mut self, path: &str, arguments: &[Argument]) {
        let name = file_name(path);
        let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
        self.by_operands(stem, arguments);
    }

    pub(in crate::shell::reach) fn by_operands(&mut self, name: &str, arguments: &[Argument]) {
        let values = arguments.iter().map(|it| it.value.as_str());
        let names: Vec<&str> = [name]
            .into_iter()
            .chain(values.filter(|it| !it.starts_with('-')))
            .collect();
        self.hand_over(arguments);
        self.judge_names(&names, arguments);
    }

    pub(in crate::shell::reach) fn hand_over(&mut self, arguments: &[Argument]) {
        let values = arguments.iter().map(|it| it.value.as_str());
        let operands: Vec<&str> = values.filter(|it| !it.starts_with('-')).collect();
        self.mention(&operands, Access::Handed);
    }

    /// For code that is, or holds, what is known only at run time.
    pub(in crate::shell::reach) fn unknown_code(&mut self, code: &str) {
        if code.contains(DOWNLOADED) {
            self.flag(Risk::Downloaded, "it runs downloaded code");
        } else {
            self.flag(Risk::Unknown, "what it runs is known only at run time");
        }
    }

    /// Whether the project installs or builds a program of this name.
    pub(in crate::shell::reach) fn is_dependency(&mut self, name: &str) -> bool {
        let Some(start) = self
            .local(".")
            .filter(|_| !name.is_empty() && !name.contains(".."))
        else {
            return false;
        };
        let start = path::tidy(&start);
        let folders: Vec<&str> = path::ancestors(&start)
            .take_while(|folder| self.is_own(folder))
            .collect();
        folders.into_iter().any(|folder| {
            let homes = [
                "node_modules/.bin",
                ".venv/bin",
                "venv/bin",
                "target/debug",
                "target/release",
                "cmd",
            ];
            homes
                .iter()
                .any(|home| self.kind(&format!("{folder}/{home}/{name}")).is_some())
                || self
                    .package_names(folder)
                    .iter()
                    .any(|package| package == name)
        })
    }
}

/// The program on a script's first line. Without such a line it is a shell script.
pub(in crate::shell::reach) fn interpreter_of(text: &str) -> &str {
    let Some(line) = text.lines().next().and_then(|line| line.strip_prefix("#!")) else {
        return "sh";
    };
    let mut words = line.split_whitespace().map(file_name);
    words
        .find(|word| *word != "env" && !word.starts_with('-'))
        .unwrap_or("sh")
}
