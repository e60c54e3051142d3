//! What a command prints, as far as a later one may take it for paths, processes or code.

use super::Contents;
use super::command::Call;
use super::expand::PIPE;
use super::marks::{self, ANYTHING, BELOW, DOWNLOADED, NAME, PROCESSES, STAR};
use super::path::{self, file_name, join};
use super::walker::Walker;

/// A longer file is not taken for a value or a script.
const LONGEST_STREAM: usize = 64 * 1024;

impl Walker<'_> {
    pub(super) fn output(&mut self, call: &Call) -> String {
        let options = &call.options;
        let operands = options.operands();
        let first = operands.first().copied().unwrap_or_default();
        let input = self.input();
        let is_path = !first.is_empty() && !first.contains(ANYTHING) && !first.contains(BELOW);
        let line = match (call.program, options.subcommands().as_slice()) {
            ("echo", _) if options.has("-e") => operands.join(" ").replace("\\n", "\n"),
            ("echo", _) => operands.join(" "),
            ("printf", _) => return printf(&operands),
            ("cat", _) if operands.is_empty() => return input,
            ("cat", _) if first.ends_with("pid") => NAME.into(),
            ("cat", _) if operands.len() == 1 => return self.file_as_stream(first),
            ("tee", _) => return input,
            ("pwd", _) => self.folder.clone(),
            ("dirname", _) if is_path => path::parent(first).into(),
            ("basename", _) if marks::is_known(first) => {
                let name = file_name(first);
                operands
                    .get(1)
                    .and_then(|suffix| name.strip_suffix(suffix))
                    .unwrap_or(name)
                    .into()
            }
            ("realpath" | "readlink" | "greadlink", _) if is_path => self
                .local(first)
                .map_or_else(marks::open, |path| self.start.machine.real(&path)),
            ("mktemp", _) => self.temporary_file(call),
            ("git", ["rev-parse"]) if options.has("--show-toplevel") => {
                let trees = self
                    .local(".")
                    .map(|folder| self.start.machine.work_trees(&folder));
                trees
                    .and_then(|trees| trees.into_iter().next())
                    .unwrap_or_else(marks::open)
            }
            ("git", ["rev-parse"]) if !options.has("--git-*|--show-*|--absolute-git-dir") => {
                NAME.into()
            }
            ("git", ["branch" | "describe" | "merge-base"]) => NAME.into(),
            ("git", ["ls-files" | "diff" | "grep"]) => format!("./{BELOW}"),
            ("date", _) if first.contains('/') => marks::open(),
            (
                "basename" | "date" | "whoami" | "id" | "nproc" | "uname" | "hostname" | "seq"
                | "wc" | "uuidgen" | "jobs" | "expr",
                _,
            ) => NAME.into(),
            ("which", _) if marks::is_known(first) => format!("/usr/bin/{first}"),
            ("pgrep" | "pidof" | "ps" | "lsof" | "fuser" | "netstat" | "ss", _) => PROCESSES.into(),
            ("ls", _) if first.contains(STAR) && !options.has("-l") => operands.join("\n"),
            ("ls", _) if operands.is_empty() && !options.has("-l|-a") => STAR.into(),
            ("grep" | "rg", _) if options.has("-l|--files-with-matches|--files") => {
                let folders = operands
                    .get(usize::from(!options.has("-e|--files"))..)
                    .filter(|it| !it.is_empty());
                let below = folders
                    .unwrap_or(&["."])
                    .iter()
                    .map(|folder| format!("{folder}/{BELOW}\n"));
                return below.collect();
            }
            // These pick from a list of paths, and change none of them.
            ("grep" | "head" | "tail" | "sort" | "uniq", _)
                if input.contains([STAR, BELOW])
                    && !options.has("-o|-c|-n")
                    && operands.len() <= usize::from(call.program == "grep") =>
            {
                return input;
            }
            ("mkdir" | "rm" | "cp" | "mv" | "touch" | "test" | "[" | "true" | ":" | "sleep", _) => {
                return String::new();
            }
            _ if call.reading.outside => DOWNLOADED.into(),
            _ => marks::derived(&input),
        };
        line + "\n"
    }

    fn temporary_file(&mut self, call: &Call) -> String {
        let template = call
            .options
            .operands()
            .first()
            .map(|template| format!("{}{NAME}", template.trim_end_matches('X')));
        let is_in_temp = template.is_none() || call.options.has("-t|--tmpdir");
        let folder = match call.options.value("-p|--tmpdir") {
            Some(folder) => folder.into(),
            None if is_in_temp => self.items("TMPDIR").concat(),
            None => ".".into(),
        };
        let path = self.absolute(&join(&folder, &template.unwrap_or(format!("tmp.{NAME}"))));
        self.made_folders.insert(path::tidy(&path));
        path
    }

    /// What a command gets that reads `path`.
    pub(super) fn file_as_stream(&mut self, path: &str) -> String {
        let piped = path
            .strip_prefix(PIPE)
            .and_then(|number| self.outputs.get(&number.parse().ok()?));
        if let Some(output) = piped {
            return output.clone();
        }
        // A list of paths in a file may have changed by the time that it is read.
        let is_script_or_patch = [".sh", ".py", ".js", ".sql", ".patch", ".diff"]
            .iter()
            .any(|end| path.ends_with(end));
        if !is_script_or_patch && !self.written.contains_key(&self.tidied(path)) {
            return marks::open();
        }
        match self.contents(path) {
            Contents::Text(text) if text.len() <= LONGEST_STREAM => text,
            _ => marks::open(),
        }
    }
}

fn printf(operands: &[&str]) -> String {
    match operands {
        [text] if !text.contains('%') => text.replace("\\n", "\n"),
        ["%s\\n" | "%s\\0", values @ ..] => values.join("\n") + "\n",
        ["%s", value] => (*value).into(),
        _ => marks::derived(&operands.concat()),
    }
}
