//! Programs that start another command.

use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, ANYTHING};
use crate::shell::reach::options::Argument;
use crate::shell::reach::risk::PRINTS_ENVIRONMENT;
use crate::shell::reach::walker::{Site, Walker};
use crate::shell::reach::{Access, Risk, table};
use crate::shell::syntax::is_name;

impl Walker<'_> {
    /// `words` may start with assignments, as after `env`.
    pub(in crate::shell::reach) fn wrapped(&mut self, mut words: &[Argument]) -> String {
        self.child(|walker| {
            while let Some((first, rest)) = words.split_first()
                && let Some((name, value)) = first
                    .value
                    .split_once('=')
                    .filter(|(name, _)| is_name(name))
            {
                walker.set(name, marks::unglobbed(value));
                words = rest;
            }
            walker.command(words)
        })
    }

    pub(super) fn privileged(&mut self, call: &Call) -> String {
        self.blame(Risk::Privileged, call.program);
        self.wrapped(call.options.rest())
    }

    /// `env` with no command, and `printenv`.
    pub(super) fn printenv(&mut self, call: &Call) -> String {
        let operands = call.options.operands();
        if call.program != "printenv" && operands.iter().any(|word| !word.contains('=')) {
            return self.wrapped(call.options.rest());
        }
        if call.program != "printenv" || operands.is_empty() {
            self.flag(Risk::Secret, PRINTS_ENVIRONMENT);
        } else if !self.frame.is_captured {
            self.print_variables(&operands);
        }
        operands.iter().flat_map(|name| self.items(name)).collect()
    }

    pub(super) fn print_variables(&mut self, names: &[&str]) {
        let is_secret = |name: &&str| {
            !marks::is_known(name) || self.items(name).concat().contains(marks::SECRET)
        };
        if names.iter().any(is_secret) {
            self.flag(Risk::Secret, "it prints a variable that holds a secret");
        }
    }

    /// `uv run` and its like. What the tables do not know is a tool that the project installed.
    pub(in crate::shell::reach) fn in_environment(&mut self, words: &[Argument]) -> String {
        let Some((program, arguments)) = words.split_first() else {
            return String::new();
        };
        self.child(|walker| {
            walker.assign("VIRTUAL_ENV", vec![walker.folder.clone()]);
            let name = program.value.as_str();
            if name.contains("://") {
                walker.blame(Risk::Downloaded, name);
            } else if name.ends_with(".py") {
                walker.program("python", words);
            } else if name.contains(['/', '='])
                || !marks::is_known(name)
                || super::own::is_listed(name)
            {
                return walker.wrapped(words);
            } else {
                walker.begin_own(name, arguments);
                walker.by_name(name, arguments);
            }
            marks::open()
        })
    }

    /// `npx` and its like.
    pub(super) fn fetched(&mut self, call: &Call) -> String {
        if let Some(text) = call.options.value("-c|--call") {
            return self.child(|walker| walker.text(text));
        }
        let Some((first, arguments)) = call.options.rest().split_first() else {
            return String::new();
        };
        let packages = call.options.values("-p|--package|--from|--spec");
        let is_offline = call.options.has("--no-install|--no|--offline");
        for package in packages.into_iter().chain([first.value.as_str()]) {
            let name = unversioned(package);
            let is_known = name.starts_with('.') || table::find(name).is_some();
            if package.contains(':') || !(is_offline || is_known || self.is_dependency(name)) {
                self.flag(
                    Risk::Downloaded,
                    format!(
                        "`{}` is not one of the project's packages, so it is downloaded and run",
                        marks::cut(package, 60)
                    ),
                );
            }
        }
        let name = unversioned(&first.value);
        if table::find(name).is_some() {
            return self.nested(|walker| walker.program(name, arguments));
        }
        let program = Argument::literal(if name.starts_with('@') {
            name.rsplit('/').next().unwrap_or(name)
        } else {
            name
        });
        self.in_environment(&[&[program], arguments].concat())
    }

    pub(super) fn following(&mut self, call: &Call) -> String {
        match (
            call.options.value("--run"),
            call.options.after("--|-c|--command"),
        ) {
            (Some(text), _) => self.child(|walker| walker.text(text)),
            (_, Some([text])) if text.value.contains(' ') => {
                self.child(|walker| walker.text(&text.value))
            }
            (_, Some(words)) if call.program == "nix" => self.in_environment(words),
            (_, Some(words)) => self.wrapped(words),
            (None, None) if call.program == "nix" => marks::open(),
            (None, None) => self.in_environment(call.options.rest()),
        }
    }

    /// `watch` takes one line; `concurrently` and its like take several.
    pub(super) fn lines(&mut self, call: &Call) {
        let whole: Vec<&str> = call
            .options
            .rest()
            .iter()
            .map(|it| it.value.as_str())
            .collect();
        let lines = match call.program {
            "watch" => vec![whole.join(" ")],
            _ => call
                .options
                .operands()
                .into_iter()
                .chain(call.options.values("--exec|-x|-S|--split-string"))
                .map(str::to_owned)
                .collect(),
        };
        for line in lines {
            let manager = line
                .split_once(':')
                .filter(|(manager, _)| ["npm", "pnpm", "yarn", "bun"].contains(manager));
            let line = manager.map_or(line.clone(), |(_, script)| format!("run-s '{script}'"));
            self.child(|walker| walker.text(&marks::unglobbed(&line)));
        }
    }

    pub(super) fn xargs(&mut self, call: &Call) -> String {
        let options = &call.options;
        let input = if options.has("-a|--arg-file") {
            marks::open()
        } else {
            self.input()
        };
        let marker = options
            .value("-I|-J|--replace")
            .or(options.has("-i|--replace").then_some("{}"));
        let is_by_line = marker.is_some() || options.has("-0|--null|-d");
        let items = input
            .split(|c: char| c == '\n' || (c == ' ' && !is_by_line))
            .filter(|item| !item.is_empty());
        self.frame.input = None;
        let mut words = options.rest().to_vec();
        if words.is_empty() {
            return input;
        }
        let Some(marker) = marker.filter(|marker| !marker.is_empty()) else {
            words.extend(items.map(|item| Argument {
                value: item.into(),
                written: Some("…".into()),
            }));
            return self.wrapped(&words);
        };
        items
            .map(|item| self.for_item(&words, marker, item))
            .collect()
    }

    /// Runs `words` with `item` in place of `marker`.
    pub(super) fn for_item(&mut self, words: &[Argument], marker: &str, item: &str) -> String {
        let size: usize = words
            .iter()
            .map(|word| word.value.len() + word.value.matches(marker).count() * item.len())
            .sum();
        if !self.spend(size) {
            return marks::open();
        }
        let fill = |word: &Argument| Argument {
            value: word.value.replace(marker, item),
            ..word.clone()
        };
        self.wrapped(&words.iter().map(fill).collect::<Vec<_>>())
    }

    pub(super) fn ssh(&mut self, call: &Call) {
        let words = call.options.rest().get(1..).unwrap_or_default();
        let text: Vec<&str> = words.iter().map(|it| it.value.as_str()).collect();
        if text.first().is_none_or(|first| first.starts_with('-')) {
            return self.blame(Risk::Leaves, call.program);
        }
        let is_fed = self
            .frame
            .input
            .as_ref()
            .is_some_and(|input| input.contains(ANYTHING));
        if is_fed {
            self.flag(Risk::Leaves, "it sends its input to another machine");
        }
        self.at_site(Site::OtherMachine, |walker| {
            walker.text(&marks::unglobbed(&text.join(" ")))
        });
    }

    /// `docker run` and `docker exec`, from the image or container on.
    pub(super) fn container(&mut self, call: &Call) {
        let options = &call.options;
        if options.has("--privileged|--pid=host|--cap-add") {
            self.blame(Risk::Privileged, &call.title());
        }
        let mounts = options
            .values("--mount")
            .into_iter()
            .flat_map(|mount| mount.split(','));
        let sources =
            mounts.filter_map(|part| part.strip_prefix("source=").or(part.strip_prefix("src=")));
        for volume in options.values("-v|--volume").into_iter().chain(sources) {
            let source = volume.split(':').next().unwrap_or_default();
            if source.starts_with(['.', '/']) || source.starts_with(ANYTHING) {
                self.touch(source, Access::Search);
                if !volume.ends_with(":ro") {
                    self.touch(source, Access::Create);
                }
            }
        }
        let is_cluster = matches!(call.program, "kubectl" | "oc");
        let words = options.rest().get(1..).unwrap_or_default();
        let dashes = words
            .iter()
            .position(|word| word.value == "--")
            .filter(|_| is_cluster);
        let words = dashes.and_then(|at| words.get(at + 1..)).unwrap_or(words);
        let entrypoint = options.value("--entrypoint").map(Argument::literal);
        let words: Vec<Argument> = entrypoint
            .into_iter()
            .chain(words.iter().cloned())
            .collect();
        if options.subcommands().contains(&"run") {
            self.note_change(&call.title());
        }
        // Flags go to the image's own program.
        if words
            .first()
            .is_some_and(|first| !first.value.starts_with('-'))
        {
            let is_remote = is_cluster || self.frame.site == Site::OtherMachine;
            self.at_site(
                if is_remote {
                    Site::OtherMachine
                } else {
                    Site::Container
                },
                |walker| walker.wrapped(&words),
            );
        }
    }

    fn at_site(&mut self, site: Site, work: impl FnOnce(&mut Self) -> String) {
        self.child(|walker| {
            walker.frame.site = site;
            walker.shell = Default::default();
            walker.enter("/~".into());
            walker.assign("HOME", vec!["/~".into()]);
            work(walker)
        });
    }
}

/// `tool@1.2` and `@scope/tool@latest` without the version.
fn unversioned(package: &str) -> &str {
    let at = package
        .char_indices()
        .skip(1)
        .find(|(_, c)| matches!(c, '@' | '='));
    at.and_then(|(at, _)| package.get(..at)).unwrap_or(package)
}
