//! Commands that run other commands or set variables.

use super::arguments::Arguments;
use super::entry::Role;
use super::finding::{Finding, brief};
use super::judge::{Context, Judge};
use super::syntax::{Number, Unparsed, Word, is_name};
use super::variables::Risk;
use crate::Effect;

pub(super) struct Inner {
    /// The commands that it runs say all there is to say about it.
    pub stands_in: bool,
    pub is_resolved: bool,
    /// Where those commands start in the judge's list.
    pub first_command: usize,
}

impl Judge<'_> {
    pub(super) fn run_inner(
        &mut self,
        arguments: &Arguments,
        outer: Context,
        finding: &mut Finding,
    ) -> Result<Inner, Unparsed> {
        let entry = arguments.entry;
        let first_command = self.commands.len();
        let context = Context {
            depth: outer.depth + 1,
            is_plain: outer.is_plain
                && !entry.is("privileged")
                && (finding.effect == Effect::Read || entry.is("carries")),
            is_carried: outer.is_carried || entry.is("carries"),
            ..outer
        };
        self.set_variables(arguments, finding);
        for command in &arguments.commands {
            self.each_found_file(command, context)?;
        }
        let is_resolved = if entry.is("shell") {
            self.shell(arguments, context, finding)?
        } else if entry.is("module") {
            if arguments.with_role(Role::Code).next().is_some() {
                let is_carried = true;
                self.command(
                    arguments.rest,
                    Context {
                        is_carried,
                        ..context
                    },
                )?;
            }
            true
        } else if (entry.is("runs") || entry.is("carries")) && arguments.instead.is_none() {
            self.wrapped(arguments, context, finding)?
        } else {
            true
        };
        if !is_resolved {
            finding.raise(Effect::Unknown, || {
                format!("what {} runs is known only at run time", arguments.title)
            });
        }
        Ok(Inner {
            stands_in: (entry.is("runs") || entry.is("shell"))
                && self.commands.len() > first_command,
            is_resolved,
            first_command,
        })
    }

    /// Returns whether the command could be told.
    fn wrapped(
        &mut self,
        arguments: &Arguments,
        context: Context,
        finding: &mut Finding,
    ) -> Result<bool, Unparsed> {
        let entry = arguments.entry;
        let mut context = context;
        let mut words = arguments.rest;
        if let Some((skipped, after)) = words.split_first().filter(|_| entry.is("skips")) {
            if skipped.splits || skipped.multiplies {
                return Ok(false);
            }
            words = after;
        }
        if entry.is("carries") {
            // Flags may also follow the host or container.
            let dashes = words.iter().position(|word| word.text == "--");
            let has_flags = words.first().is_some_and(Word::may_be_flag);
            let start = dashes.filter(|_| has_flags).map_or(0, |at| at + 1);
            words = words.get(start..).unwrap_or_default();
        }
        while let Some((word, after)) = words.split_first().filter(|_| entry.is("env")) {
            let Some((name, _)) = word.prefix().split_once('=').filter(|_| !word.splits) else {
                break;
            };
            match self.bindings.set(name, &word.tail(name.len() + 1), finding) {
                Risk::Harmless => {}
                Risk::Unlisted => context.unlisted_variable = Some(name),
                Risk::Loads => context.is_plain = false,
            }
            words = after;
        }
        if let Some(split) = arguments.with_role(Role::Code).last() {
            // `env -S` has quoting rules of its own, so only bare words are followed.
            let is_bare = |text: &&str| !text.contains(['\\', '\'', '"', '$', '#']);
            let is_alone = arguments.values.len() == 1 && words.len() == arguments.rest.len();
            let Some(text) = split.exact().filter(is_bare).filter(|_| is_alone) else {
                return Ok(false);
            };
            let spliced = ["env"].into_iter().chain(text.split_ascii_whitespace());
            let spliced: Vec<_> = spliced.map(Word::literal).chain(words.to_vec()).collect();
            self.command(&spliced, context)?;
        } else if entry.is("eval") {
            let texts: Option<Vec<&str>> = words.iter().map(Word::exact).collect();
            let Some(texts) = texts else {
                return Ok(false);
            };
            return Ok(self.line(&texts.join(" "), context, true).is_ok());
        } else if entry.is("xargs") {
            return self.xargs(arguments, words, context);
        } else {
            self.command(words, context)?;
        }
        Ok(true)
    }

    fn xargs(
        &mut self,
        arguments: &Arguments,
        words: &[Word],
        mut context: Context,
    ) -> Result<bool, Unparsed> {
        if words.is_empty() {
            return Ok(true);
        }
        context.input = None;
        let mut items = Word::anything("…");
        let mut words = words.to_vec();
        for marker in arguments.with_role(Role::Marker) {
            let Some(marker) = marker.exact() else {
                return Ok(false);
            };
            let marker = if marker.is_empty() { "{}" } else { marker };
            self.session.spend(words.len())?;
            for word in &mut words {
                *word = word.replacing(marker, &items);
            }
        }
        // A later `-n` or `-L` turns replacing off again.
        if !matches!(arguments.values.last(), Some((Some(Role::Marker), _))) {
            items.splits = true;
            words.push(items);
        }
        self.command(&words, context).map(|()| true)
    }

    /// The command of `find -exec` or `fd -x`.
    fn each_found_file(&mut self, words: &[Word], mut context: Context) -> Result<(), Unparsed> {
        context.input = None;
        let mut file = Word::some_file("{}");
        file.multiplies = true;
        // `fd` also has `{/}` and its like, which give a bare name, and adds the path where none is written.
        let mut bare_name = Word::anything("{/}");
        bare_name.multiplies = true;
        let fill = |word: &Word| {
            let word = word.replacing("{}", &file).replacing("{.}", &file);
            word.replacing("{/", &bare_name)
        };
        let mut words: Vec<Word> = words.iter().map(fill).collect();
        if !words.iter().any(|word| word.text.contains("{}")) {
            words.push(file);
        }
        self.command(&words, context)
    }

    /// `sh -c TEXT`, `sh FILE` or `sh` reading its input. Returns whether the commands could be told.
    fn shell(
        &mut self,
        arguments: &Arguments,
        mut context: Context,
        finding: &mut Finding,
    ) -> Result<bool, Unparsed> {
        let code = arguments.with_role(Role::Code).last();
        let is_bash = matches!(arguments.title.as_str(), "bash" | "zsh");
        // `-n` only checks the syntax, unless a later `+n` undoes it.
        let may_undo = |word: &Word| word.prefix().starts_with('+') || word.prefix().is_empty();
        if arguments.instead.is_some()
            && code.is_none()
            && !arguments.rest.first().is_some_and(may_undo)
        {
            return Ok(true);
        }
        let script = match (code, arguments.rest.first()) {
            (Some(code), _) if !code.text.is_empty() => Some(code),
            (Some(_), operand) => operand,
            (None, Some(file)) => {
                finding.blame(Effect::Unknown, || brief(&file.text));
                let is_stream = |path: &str| path == "-" || path.starts_with("/dev/");
                return Ok(file.exact().is_some_and(|path| !is_stream(path)));
            }
            (None, None) => {
                // A command in it could read the lines after it, and so change how they parse.
                finding.blame(Effect::Unknown, || "a shell that reads its input".into());
                context.input
            }
        };
        context.input = None;
        let text = script.and_then(Word::exact);
        // `+x` is one more option, and the text comes after it.
        let text = text.filter(|text| !text.starts_with('+'));
        Ok(text.is_some_and(|text| self.line(text, context, is_bash).is_ok()))
    }

    fn set_variables(&mut self, arguments: &Arguments, finding: &mut Finding) {
        let entry = arguments.entry;
        if entry.is("test") {
            return self.test(&arguments.operands, finding);
        }
        let sets_operands = entry.is("assigns") || entry.is("export");
        let operands = arguments.operands.iter().copied().filter(|_| sets_operands);
        for word in operands.chain(arguments.with_role(Role::Variable)) {
            let (name, value) = match word.prefix().split_once('=') {
                Some((name, _)) => (name, word.tail(name.len() + 1)),
                None => (word.exact().unwrap_or("$"), Word::anything("")),
            };
            if self.bindings.set(name, &value, finding) == Risk::Unlisted && entry.is("export") {
                finding.doubt(|| format!("{} may change what programs do", brief(name)));
            }
        }
    }

    /// `test -v 'a[$(…)]'` runs the substitution, so no word may turn into that pair.
    fn test(&mut self, operands: &[&Word], finding: &mut Finding) {
        let mut may_follow_v = false;
        for word in operands {
            let is_name_safe = word.exact().is_some_and(|t| is_name(t) || !t.contains('['));
            let becomes_many = word.splits || (word.multiplies && word.may_be_flag());
            if becomes_many || (may_follow_v && !is_name_safe) {
                match &word.number {
                    Number::Yes => {}
                    Number::Like(name) => self.evaluated.push(name.clone()),
                    Number::No => {
                        finding.doubt(|| format!("test may evaluate {} as code", brief(&word.text)))
                    }
                }
            }
            may_follow_v = word.exact().map_or(word.may_be_flag(), |text| text == "-v");
        }
    }
}
