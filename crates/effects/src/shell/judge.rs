//! Judges each command of a line, and keeps the riskiest.

use std::borrow::Cow;

use super::arguments::Arguments;
use super::finding::{Finding, brief};
use super::syntax::{self, MAX_DEPTH, Session, Simple, Unparsed, Word};
use super::variables::{Bindings, Risk};
use super::{Command, Input, Report, languages, redirects, table};
use crate::Effect;
use crate::riskiest::Riskiest;

/// Folders whose programs are what their names say.
const SYSTEM_FOLDERS: &[&str] = &[
    "/bin",
    "/sbin",
    "/usr/bin",
    "/usr/sbin",
    "/usr/local/bin",
    "/opt/homebrew/bin",
];

/// Where a project keeps its tools. They are never reads, but a pattern may name them.
const PROJECT_FOLDERS: &[&str] = &[".venv/bin", "venv/bin", "node_modules/.bin"];

/// Words that start more shell syntax after `time`, where the tree sees a program.
const RESERVED: &[&str] = &[
    "!", "{", "[[", "coproc", "if", "for", "while", "until", "case", "select", "function", "then",
    "else", "elif", "do", "repeat",
];

/// What a command takes over from the wrappers and prefixes around it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// The command as written, for the card.
    pub source: &'a str,
    pub depth: usize,
    pub is_plain: bool,
    /// An exported variable that the tables do not list.
    pub unlisted_variable: Option<&'a str>,
    pub input: Option<&'a Word>,
    /// The command runs elsewhere, as under `ssh`, and is judged only so that rules can see it.
    pub is_carried: bool,
}

pub(super) struct Judge<'a> {
    described: &'a dyn Fn(&str) -> Option<Effect>,
    pub session: Session,
    pub bindings: Bindings,
    pub evaluated: Vec<String>,
    filled: Vec<String>,
    pub commands: Vec<Command>,
    riskiest: Riskiest,
    outside: bool,
}

impl<'a> Judge<'a> {
    pub fn new(session: Session, described: &'a dyn Fn(&str) -> Option<Effect>) -> Self {
        Self {
            described,
            session,
            bindings: Bindings::default(),
            evaluated: Vec::new(),
            filled: Vec::new(),
            commands: Vec::new(),
            riskiest: Riskiest::new(),
            outside: false,
        }
    }

    pub fn input(&mut self, input: Input<'_>) -> Result<(), Unparsed> {
        let mut context = Context {
            source: "",
            depth: 0,
            is_plain: true,
            unlisted_variable: None,
            input: None,
            is_carried: false,
        };
        match input {
            Input::Line(line) => self.line(line, context, true)?,
            Input::Argv([]) => return Err(Unparsed),
            Input::Argv(argv) => {
                let words: Vec<Word> = argv.iter().map(|word| Word::literal(word)).collect();
                let source = join(&words);
                context.source = &source;
                self.command(&words, context)?;
            }
        }
        for name in std::mem::take(&mut self.evaluated) {
            if !self.bindings.is_number(&name) {
                let why = "arithmetic runs any command that this variable holds";
                self.unresolved(&format!("${name}"), why);
            }
        }
        Ok(())
    }

    /// Whether each variable whose value was filled in is set only once, so that the value holds.
    pub fn filled_soundly(&self) -> bool {
        self.filled
            .iter()
            .all(|name| self.bindings.is_set_once(name))
    }

    pub fn report(self) -> Report {
        Report {
            effect: self.riskiest.effect,
            outside: self.outside,
            part: self.riskiest.part(),
            commands: Some(self.commands),
        }
    }

    pub fn line(&mut self, text: &str, context: Context, is_bash: bool) -> Result<(), Unparsed> {
        let mut script = syntax::parse(text, context.depth, &self.session)?;
        for simple in &script.commands {
            self.simple(simple, context)?;
        }
        for (text, why) in &script.opaque {
            self.unresolved(text, why);
        }
        if script.needs_bash && !is_bash {
            self.unresolved(text, "a plain sh takes [[ and (( for other commands");
        }
        for (name, number) in script.bindings {
            let mut finding = Finding::read();
            let mut value = Word::anything("");
            value.number = number;
            self.bindings.set(&name, &value, &mut finding);
            self.record_aside(&format!("{name}="), finding, Vec::new());
        }
        self.evaluated.append(&mut script.evaluated);
        self.filled.append(&mut script.filled);
        Ok(())
    }

    fn simple(&mut self, simple: &Simple, outer: Context) -> Result<(), Unparsed> {
        let mut aside = redirects::judge(&simple.redirects);
        let mut context = Context {
            source: &simple.source,
            input: simple.input.as_ref(),
            ..outer
        };
        let program = simple.words.first().and_then(Word::exact);
        for (name, value) in &simple.assignments {
            if name == "IFS" && program == Some("read") {
                continue;
            }
            if self.bindings.set(name, value, &mut aside) == Risk::Unlisted {
                context.unlisted_variable = Some(name);
            }
        }
        context.is_plain &= aside.effect == Effect::Read;
        let first = self.commands.len();
        self.command(&simple.words, context)?;

        let targets = simple.redirects.iter().map(|r| r.target.text.clone());
        match self.commands.get_mut(first..) {
            Some([command]) => {
                command.effect = command.effect.max(aside.effect);
                command.outside |= aside.outside;
                command.paths.extend(targets);
                self.weigh(&simple.source, aside);
            }
            _ => self.record_aside(&simple.source, aside, targets.collect()),
        }
        Ok(())
    }

    pub fn command(&mut self, words: &[Word], mut context: Context) -> Result<(), Unparsed> {
        let Some((program, rest)) = words.split_first() else {
            return Ok(());
        };
        if context.depth > MAX_DEPTH {
            return Err(Unparsed);
        }
        let is_syntax = |path: &&str| RESERVED.contains(path) || path.contains('=');
        let Some(path) = program.exact().filter(|path| !is_syntax(path)) else {
            let why = format!("{} is known only at run time", brief(&program.text));
            self.record(&join(words), context, unknown(why), false, paths(rest));
            return Ok(());
        };
        let (folder, name) = path.rsplit_once('/').unwrap_or(("/bin", path));
        let is_system = SYSTEM_FOLDERS.contains(&folder);
        let Some(entry) = find_program(name) else {
            let mut finding = unknown(format!("{} is not in the tables", brief(path)));
            finding.outside = rest.iter().any(is_url);
            let text = spell(name, rest);
            self.describe(&text, path, context, &mut finding);
            self.record(&text, context, finding, true, paths(rest));
            return Ok(());
        };

        let mut arguments = Arguments::read(name, entry, rest);
        let mut finding = std::mem::replace(&mut arguments.finding, Finding::read());
        if !is_system {
            finding.raise(Effect::Unknown, || {
                format!("{} may be any program", brief(path))
            });
        }
        languages::judge(&arguments, context.input, &mut finding);
        context.is_plain &= !arguments.has_risky_globals;
        let inner = self.run_inner(&arguments, context, &mut finding)?;
        if inner.stands_in && finding.effect == Effect::Read && !finding.outside {
            // A wrapper that adds nothing is taken off, but its own operands may name files.
            let values = arguments.values.iter().map(|(_, value)| value);
            let first = self.commands.get_mut(inner.first_command);
            first
                .into_iter()
                .for_each(|command| command.paths.extend(paths(values.clone())));
            return Ok(());
        }

        let takes_anything = entry.is("any") || entry.is("text");
        if let Some(name) = context.unlisted_variable.filter(|_| !takes_anything) {
            finding.doubt(|| format!("{} may change what a program does", brief(name)));
        }
        finding.outside |= finding.effect == Effect::Unknown && rest.iter().any(is_url);
        let text = spell(name, arguments.shown.iter().copied());
        let is_resolved = arguments.is_resolved && inner.is_resolved;
        // Only the plain spelling of a push can be told from a forced one.
        let may_be_forced = arguments.can_be_forced() && rest.iter().any(|w| w.exact().is_none());
        context.is_plain &= is_resolved && !arguments.is_forced && !may_be_forced;
        let is_named = is_system || PROJECT_FOLDERS.contains(&folder.trim_start_matches("./"));
        let text_seen = if is_named { text.as_str() } else { "" };
        if !self.describe(text_seen, path, context, &mut finding) && !is_named {
            let spelled = spell(path, arguments.shown.iter().copied());
            self.describe(&spelled, name, context, &mut finding);
        }
        context.is_plain &= is_named;
        let values = arguments.values.iter().map(|(_, value)| value);
        let named = paths(arguments.operands.iter().copied().chain(values));
        self.record(&text, context, finding, is_resolved, named);
        Ok(())
    }

    /// Applies the operator's word, which loosens only a command whose text tells all.
    fn describe(&self, text: &str, path: &str, context: Context, finding: &mut Finding) -> bool {
        if text.is_empty() {
            return false;
        }
        let with_folder = || {
            let (folder, _) = path.rsplit_once('/')?;
            (self.described)(&format!("{folder}/{text}"))
        };
        let Some(effect) = (self.described)(text).or_else(with_folder) else {
            return false;
        };
        if context.is_plain && context.unlisted_variable.is_none() {
            finding.effect = Effect::Read;
        }
        finding.blame(effect, || format!("the policy says that {}", brief(text)));
        true
    }

    fn record(
        &mut self,
        text: &str,
        context: Context,
        finding: Finding,
        resolved: bool,
        paths: Vec<String>,
    ) {
        // The command that carries it is unknown already, and is the one for a pattern to name.
        if context.is_carried && resolved && finding.effect == Effect::Unknown && !finding.outside {
            return;
        }
        self.commands.push(Command {
            text: text.into(),
            effect: finding.effect,
            outside: finding.outside,
            resolved,
            plain: context.is_plain && resolved && context.unlisted_variable.is_none(),
            paths,
        });
        self.weigh(context.source, finding);
    }

    /// Records assignments and redirections that belong to no one command.
    fn record_aside(&mut self, text: &str, finding: Finding, paths: Vec<String>) {
        if finding.effect != Effect::Read || finding.outside || !paths.is_empty() {
            self.commands.push(Command {
                text: text.into(),
                effect: finding.effect,
                outside: finding.outside,
                resolved: true,
                plain: finding.effect == Effect::Read,
                paths,
            });
            self.weigh(text, finding);
        }
    }

    /// Records text that may run commands which cannot be listed.
    fn unresolved(&mut self, text: &str, why: &str) {
        self.commands.push(Command {
            text: text.into(),
            effect: Effect::Unknown,
            outside: false,
            resolved: false,
            plain: false,
            paths: Vec::new(),
        });
        self.weigh(text, unknown(why.into()));
    }

    fn weigh(&mut self, source: &str, finding: Finding) {
        match finding.effect {
            Effect::Read if finding.outside => {
                self.riskiest
                    .note(Effect::Read, source, "it reads over the network")
            }
            Effect::Read => {}
            effect => self.riskiest.note(effect, source, &finding.why),
        }
        self.outside |= finding.outside;
    }
}

pub(super) fn find_program(name: &str) -> Option<&'static super::entry::Entry> {
    // `python3.12` and `pip3` go by the entries of `python` and `pip`.
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    table::find(name).or_else(|| table::find(unversioned).filter(|entry| entry.is("versioned")))
}

fn unknown(why: String) -> Finding {
    Finding {
        effect: Effect::Unknown,
        why,
        outside: false,
    }
}

fn is_url(word: &Word) -> bool {
    word.text.contains("://") && !word.text.starts_with("file:")
}

fn paths<'w>(words: impl IntoIterator<Item = &'w Word>) -> Vec<String> {
    let texts = words.into_iter().map(|word| &word.text);
    texts
        .filter(|text| !text.is_empty() && !text.starts_with('-'))
        .cloned()
        .collect()
}

fn spell<'w>(program: &str, arguments: impl IntoIterator<Item = &'w Word>) -> String {
    let mut text = quote(&Word::literal(program)).into_owned();
    for word in arguments {
        text.push(' ');
        text.push_str(&quote(word));
    }
    text
}

fn join(words: &[Word]) -> String {
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Quotes only what would read as several words, so that every spelling gives one text.
pub(super) fn quote(word: &Word) -> Cow<'_, str> {
    match word.exact() {
        Some(text) if text.is_empty() || text.contains(char::is_whitespace) => {
            format!("'{}'", text.replace('\'', r"'\''")).into()
        }
        _ => word.text.as_str().into(),
    }
}
