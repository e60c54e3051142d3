//! The shell's own commands that change what later ones see.

use crate::shell::reach::marks::{self, ANYTHING};
use crate::shell::reach::options::Argument;
use crate::shell::reach::path;
use crate::shell::reach::risk::PRINTS_ENVIRONMENT;
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{FileKind, Risk};
use crate::shell::syntax::{Statement, is_name};

impl Walker<'_> {
    /// `None` for any other program.
    pub(in crate::shell::reach) fn builtin(
        &mut self,
        program: &str,
        arguments: &[Argument],
    ) -> Option<String> {
        let values: Vec<&str> = arguments.iter().map(|it| it.value.as_str()).collect();
        let operands: Vec<&str> = values
            .iter()
            .copied()
            .filter(|it| *it == "-" || !it.starts_with('-'))
            .collect();
        match (program, values.as_slice()) {
            ("cd", _) => self.change_folder(operands.first().copied()),
            ("pushd", _) => {
                self.shell.folder_stack.truncate(32);
                self.shell.folder_stack.push(self.folder.clone());
                self.change_folder(operands.first().copied().or(Some("-")));
            }
            ("popd", _) => {
                let folder = self.shell.folder_stack.pop();
                self.enter(folder.unwrap_or_else(marks::open));
            }
            ("exit", _) => self.shell.has_left = true,
            ("set", [])
            | ("export" | "declare" | "typeset", [] | ["-p" | "-x" | "-px" | "-xp"]) => {
                self.flag(Risk::Secret, PRINTS_ENVIRONMENT);
            }
            ("declare" | "typeset", ["-p", ..]) => self.print_variables(&operands),
            ("set", ["--", items @ ..]) => {
                self.assign("@", items.iter().map(|it| (*it).into()).collect())
            }
            ("set", [first, ..]) if !first.starts_with(['-', '+']) => {
                self.assign("@", vec![marks::open()])
            }
            ("set", flags) => {
                let has_e = |sign| {
                    flags
                        .iter()
                        .any(|it| it.starts_with(sign) && it.contains('e'))
                };
                self.shell.exits_on_error =
                    (self.shell.exits_on_error || has_e('-')) && !has_e('+');
            }
            ("export" | "local" | "declare" | "typeset" | "readonly", _) => {
                for (name, value) in operands.iter().filter_map(|it| it.split_once('=')) {
                    self.set(name, marks::unglobbed(value));
                }
            }
            ("shift", _) => {
                let count = operands.first().map_or(Some(1), |count| count.parse().ok());
                let items = self.items("@");
                let count = count.filter(|_| !items.iter().any(|item| item.contains(ANYTHING)));
                let rest = count.map(|count| items.into_iter().skip(count).collect());
                self.assign("@", rest.unwrap_or_else(|| vec![marks::open()]));
            }
            ("unset", _) => operands
                .iter()
                .for_each(|name| self.assign(name, Vec::new())),
            ("read" | "mapfile" | "readarray" | "getopts", _) => self.read(program, &operands),
            ("printf", ["-v", name, ..]) => {
                self.assign(name, vec![marks::derived(&values.concat())])
            }
            ("source" | ".", _) => return Some(self.source(arguments)),
            ("eval", _) => return Some(self.eval(&values.join(" "))),
            ("trap", [text, _, ..]) if !text.starts_with('-') => {
                self.traps.push(((*text).into(), self.frame.clone()))
            }
            ("command" | "builtin", ["cd", ..]) => return self.builtin("cd", arguments.get(1..)?),
            ("alias", _) if values.iter().any(|it| it.contains('=')) => {
                self.flag(Risk::Unknown, "an alias can stand in for any program");
            }
            (
                ":" | "return" | "continue" | "break" | "trap" | "shopt" | "wait" | "disown"
                | "umask" | "ulimit" | "hash" | "let" | "alias" | "unalias" | "setopt" | "unsetopt"
                | "deactivate" | "bg" | "fg",
                _,
            ) => {}
            _ => return None,
        }
        Some(String::new())
    }

    fn change_folder(&mut self, target: Option<&str>) {
        let target = match target {
            None => self.items("HOME").concat(),
            Some("-") => self.items("OLDPWD").concat(),
            Some(target) => target.into(),
        };
        let found = target
            .contains(marks::GLOBS)
            .then(|| self.matches(&target))
            .flatten();
        let target = found
            .filter(|paths| paths.len() == 1)
            .and_then(|mut paths| paths.pop())
            .unwrap_or(target);
        let folder = self.tidied(&target);
        let exists =
            self.made_folders.contains(&folder) || self.kind(&folder) == Some(FileKind::Folder);
        let before = self.folder.clone();
        self.enter(if folder.len() > path::LONGEST_PATH {
            marks::open()
        } else {
            folder
        });
        if !exists {
            self.shell.if_cd_failed.push(before.clone());
        }
        self.assign("OLDPWD", vec![before]);
    }

    fn read(&mut self, program: &str, operands: &[&str]) {
        let names: Vec<&str> = operands
            .iter()
            .copied()
            .filter(|name| is_name(name))
            .collect();
        let input = self.input();
        let line = input.trim_end_matches('\n');
        let is_whole = program == "read" && names.len() <= 1 && !line.contains('\n');
        let value = if is_whole {
            line.into()
        } else {
            marks::derived(line)
        };
        for name in if names.is_empty() {
            vec!["REPLY"]
        } else {
            names
        } {
            self.assign(name, vec![value.clone()]);
        }
    }

    fn eval(&mut self, text: &str) -> String {
        // Version managers print the settings that turn them on.
        let managers = [
            "pyenv",
            "rbenv",
            "nodenv",
            "fnm",
            "mise",
            "direnv",
            "conda",
            "brew",
            "opam",
            "ssh-agent",
            "jenv",
        ];
        let source = self
            .frame
            .source
            .trim_start_matches("eval")
            .trim_start_matches([' ', '"', '$', '(']);
        let program = source.split([' ', ')']).next().map(path::file_name);
        if text.chars().all(marks::is_mark) && program.is_some_and(|name| managers.contains(&name))
        {
            return String::new();
        }
        self.text(&marks::unglobbed(text))
    }

    /// Follows the traps that were set since there were `first` of them.
    pub(in crate::shell::reach) fn spring_traps(&mut self, first: usize) {
        for (text, frame) in self.traps.split_off(first.min(self.traps.len())) {
            let outer = std::mem::replace(&mut self.frame, frame);
            self.text(&text);
            self.frame = outer;
        }
    }

    pub(in crate::shell::reach) fn function(
        &mut self,
        body: &Statement,
        arguments: &[Argument],
    ) -> String {
        let outer = self.shell.variables.clone();
        let outer_locals = std::mem::replace(&mut self.locals, vec!["@".into()]);
        self.assign("@", arguments.iter().map(|it| it.value.clone()).collect());
        let outputs = std::mem::take(&mut self.outputs);
        let output = self.nested(|walker| walker.statement(body));
        self.outputs = outputs;
        for name in std::mem::replace(&mut self.locals, outer_locals) {
            let items = outer
                .get(&name)
                .map_or_else(|| vec![marks::open()], |items| items.to_vec());
            self.assign(&name, items);
        }
        output
    }
}
