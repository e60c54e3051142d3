//! Python, JavaScript and their like: inline, on standard input, or in the file named.

use std::collections::BTreeSet;

use super::signs;
use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, ANYTHING, DOWNLOADED};
use crate::shell::reach::path::file_name;
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Access, FileKind, Risk, table};

/// An absolute path below one of these is a file. Any other is more likely the route of a web page.
const ROOTS: &[&str] = &[
    "home", "Users", "root", "etc", "var", "usr", "opt", "srv", "mnt", "media", "private",
    "Library", "Volumes", "boot", "tmp", "proc",
];
const MOST_LITERALS: usize = 200;

impl Walker<'_> {
    pub(in crate::shell::reach) fn interpreter(&mut self, call: &Call) {
        let options = &call.options;
        let rest = options.rest();
        if let Some(module) = options
            .value("-m")
            .filter(|_| call.program.starts_with("py"))
        {
            return self.module(module, call);
        }
        let inline = options.flags.iter().filter(|flag| flag.list == "@code");
        let mut inline: Vec<&str> = inline.filter_map(|flag| flag.value).collect();
        if options.subcommands() == ["eval"] {
            inline.extend(options.operands());
        }
        if !inline.is_empty() {
            self.code(call.program, &inline.join("\n"), None);
            let edits = matches!(call.program, "perl" | "ruby") && options.has("-i");
            if edits {
                options
                    .operands()
                    .iter()
                    .for_each(|path| self.touch(path, Access::Overwrite));
            } else {
                self.hand_over(rest);
            }
            return;
        }
        match rest.split_first() {
            Some((file, arguments)) if file.value != "-" => {
                let name = file_name(&file.value);
                if ["manage.py", "artisan", "setup.py"].contains(&name) {
                    self.nested(|walker| walker.program(name, arguments));
                } else if let Some(text) = self.script_text(&file.value, arguments) {
                    self.code(call.program, &text, Some(&file.value));
                    self.by_operands("", arguments);
                }
            }
            _ if self.frame.input.is_none() => {}
            _ => self.code(call.program, &self.input(), None),
        }
    }

    /// `python -m`.
    fn module(&mut self, module: &str, call: &Call) {
        let arguments = call.options.after("-m").unwrap_or_default();
        let path = module.replace('.', "/");
        let own = [
            format!("{path}.py"),
            format!("{path}/__main__.py"),
            format!("src/{path}/__main__.py"),
        ];
        if let Some(file) = own.iter().find(|file| self.kind(file).is_some()) {
            if let Some(text) = self.script_text(file, arguments) {
                self.code("python", &text, Some(file));
            }
            self.by_operands("", arguments);
        } else if table::find(module).is_some() {
            self.nested(|walker| walker.program(module, arguments));
        } else {
            self.by_operands(module.rsplit('.').next().unwrap_or(module), arguments);
        }
    }

    /// `file` is `None` for code that the line itself holds.
    pub(in crate::shell::reach) fn code(
        &mut self,
        interpreter: &str,
        text: &str,
        file: Option<&str>,
    ) {
        let is_open = text.contains(ANYTHING) && text.trim().chars().all(marks::is_mark);
        if is_open || (file.is_some() && text.contains(DOWNLOADED)) {
            return self.unknown_code(text);
        }
        if !self.spend(text.len()) {
            return;
        }
        self.note_change(interpreter);
        self.nested(|walker| {
            walker.frame.within = file
                .map(|file| marks::cut(file, 100).into())
                .or(walker.frame.within.take());
            let lines: Vec<&str> = text
                .lines()
                .map(str::trim)
                .filter(|line| !line.starts_with('#') && !line.starts_with("//"))
                .collect();
            walker.named_paths(&lines, file.is_none());
            if file.is_none() {
                walker.note_code(text);
                if signs::rewrites_a_listing(&lines) && walker.is_own(&walker.folder) {
                    walker.flag(
                        Risk::Unsaved,
                        "its code lists files and writes some, so they cannot be saved first",
                    );
                }
            }
            if let Some((line, risk, does)) = signs::find(interpreter, &lines) {
                walker.set_source(line);
                walker.flag(risk, format!("its code {does}"));
            }
            String::new()
        });
        if text.contains(marks::SECRET) {
            self.flag(Risk::Secret, "its code holds a secret");
        }
    }

    fn named_paths(&mut self, lines: &[&str], is_inline: bool) {
        let mut literals = BTreeSet::new();
        for line in lines {
            for quote in ['"', '\'', '`'] {
                let inside = line.split(quote).skip(1).step_by(2);
                literals.extend(inside.filter(|text| {
                    (2..1024).contains(&text.len()) && !text.contains([' ', '(', '\\', ':'])
                }));
            }
        }
        let writes = is_inline && signs::writes_files(lines);
        let mut looks = 0..MOST_LITERALS;
        for literal in literals {
            let root = literal
                .strip_prefix('/')
                .and_then(|rest| rest.split('/').next());
            // In a file, `../name` is an import, and starts from the file's own folder.
            let climbs = is_inline && literal.starts_with("../");
            let is_hidden = literal.contains("/.") || literal.starts_with('.');
            let is_hidden = is_hidden && !literal.starts_with("..");
            if let Some(rest) = literal.strip_prefix("~/") {
                self.touch(
                    &format!("{}/{rest}", self.items("HOME").concat()),
                    Access::Named,
                );
            } else if root.map_or(is_hidden || climbs, |root| ROOTS.contains(&root)) {
                self.touch(literal, Access::Named);
            }
            // What inline code writes is most likely among the files that it names.
            if literal.contains('.')
                && (is_inline || !literal.starts_with(".."))
                && looks.next().is_some()
                && self.kind(literal) == Some(FileKind::File)
            {
                let is_own = self.is_own(&self.absolute(literal));
                self.touch(
                    literal,
                    if writes && is_own && !literal.starts_with("..") {
                        Access::Overwrite
                    } else {
                        Access::Named
                    },
                );
            }
        }
    }
}
