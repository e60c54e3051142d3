//! Reads a command's arguments against its entry: subcommands, flags and operands.

use super::entry::{Entry, Meaning, Role, Rule, Subject};
use super::finding::{Finding, brief};
use super::flags::{self, Flag, Name, Takes};
use super::syntax::Word;
use crate::{Effect, fits};

pub(super) struct Arguments<'w> {
    /// The deepest subcommand that was named.
    pub entry: &'static Entry,
    /// The program and its subcommands, such as `git stash drop`.
    pub title: String,
    pub finding: Finding,
    /// The effect, leaving aside words that only might make it worse.
    pub plain_effect: Effect,
    pub is_forced: bool,
    /// Whether the subcommand, and any command that it runs, could be told.
    pub is_resolved: bool,
    /// Whether a global flag does more than the rest of the command shows.
    pub has_risky_globals: bool,
    /// The words that a pattern sees: all but the flags before the last subcommand.
    pub shown: Vec<&'w Word>,
    pub operands: Vec<&'w Word>,
    pub values: Vec<(Option<Role>, Word)>,
    /// Commands given to flags such as `-exec`.
    pub commands: Vec<&'w [Word]>,
    /// For an entry whose flags stop at the first operand, the words from there on.
    pub rest: &'w [Word],
    /// Entries above this one whose flags still apply.
    parents: Vec<&'static Entry>,
    /// The effect that a flag such as `--dry-run` put in place of the entry's own.
    pub instead: Option<Effect>,
    /// The effect that a flag such as `curl -d` added to the entry's own, with that flag.
    added: Option<(Effect, String)>,
    doubt: Option<String>,
    has_open_value: bool,
}

impl<'w> Arguments<'w> {
    pub fn read(program: &str, entry: &'static Entry, words: &'w [Word]) -> Self {
        let mut arguments = Self {
            entry,
            title: program.into(),
            finding: Finding::read(),
            plain_effect: Effect::Unknown,
            is_forced: false,
            is_resolved: true,
            has_risky_globals: false,
            shown: Vec::new(),
            operands: Vec::new(),
            values: Vec::new(),
            commands: Vec::new(),
            rest: words,
            parents: Vec::new(),
            instead: None,
            added: None,
            doubt: None,
            has_open_value: false,
        };
        arguments.finding.outside = entry.is("outside");
        arguments.scan();
        arguments
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Word> {
        let values = self.values.iter();
        values.filter_map(move |(found, value)| (*found == Some(role)).then_some(value))
    }

    fn scan(&mut self) {
        let mut since_subcommand = self.rest;
        let mut has_flags = true;
        let mut groups = 0;
        while let Some((word, after)) = self.rest.split_first() {
            let is_first = self.rest.len() == since_subcommand.len();
            if is_first && after.is_empty() && self.asks_for_help(word) {
                self.shown.push(word);
                (self.rest, self.finding.outside) = (after, false);
                return self.conclude_help();
            }
            has_flags &= !self.entry.is("text");
            let is_flag = has_flags && word.prefix().starts_with('-') && word.text != "-";
            if is_flag && word.exact() == Some("--") && !self.entry.is("words") {
                (has_flags, self.rest) = (false, after);
            } else if is_flag || (is_first && self.entry.is("bundled") && word.exact().is_some()) {
                self.rest = after;
                self.flag(word);
            } else if has_flags && self.descend(word, is_first, &mut groups) {
                self.shown.push(word);
                (since_subcommand, self.rest) = (after, after);
            } else if !self.entry.subcommands.is_empty() && !self.entry.is("operands") {
                return self.unlisted_subcommand(word, has_flags);
            } else {
                // A lone dash is standard input, but a flag to some wrappers: `env - ls`.
                let is_stream = word.exact() == Some("-") && !self.stops_at_operand();
                if has_flags && word.may_be_flag() && !is_stream {
                    self.may_be_any_flag(word);
                }
                if self.stops_at_operand() {
                    self.operands.extend(self.rest);
                    break;
                }
                self.operands.push(word);
                self.rest = after;
            }
        }
        self.shown.extend(since_subcommand);
        self.conclude();
    }

    /// Nothing is known of the flags after it, so they are not read.
    fn unlisted_subcommand(&mut self, word: &Word, is_in_place: bool) {
        let has_risky_globals = self.doubt.is_some() || self.finding.effect != Effect::Read;
        self.has_risky_globals |= has_risky_globals;
        self.is_resolved &= word.exact().is_some() && is_in_place && !has_risky_globals;
        self.shown.extend(self.rest);
        self.operands.extend(self.rest);
        self.finding.raise(Effect::Unknown, || {
            format!(
                "{} {} is not known to only read",
                brief(&self.title),
                brief(&word.text)
            )
        });
    }

    fn stops_at_operand(&self) -> bool {
        let traits = ["stops", "runs", "carries"];
        traits.iter().any(|name| self.entry.is(name))
    }

    fn asks_for_help(&self, word: &Word) -> bool {
        // A test runner or build tool may load the project's code even to print its help.
        let is_tame = self.entry.effect != Effect::Unknown || !self.entry.subcommands.is_empty();
        match word.exact() {
            Some("--version") => self.shown.is_empty(),
            Some("--help") => is_tame && !self.entry.is("text"),
            _ => false,
        }
    }

    fn conclude_help(&mut self) {
        self.plain_effect = self.finding.effect;
        if let Some(doubt) = self.doubt.take() {
            self.finding.doubt(|| doubt);
        }
        self.entry = &super::entry::HELP;
    }

    /// Moves on to the subcommand or group that `word` names, if it names one.
    fn descend(&mut self, word: &Word, is_first: bool, groups: &mut usize) -> bool {
        let entry = self.entry;
        let may_descend = self.operands.is_empty() && (is_first || !entry.is("operands"));
        let Some(name) = word.exact().filter(|_| may_descend) else {
            return false;
        };
        // A group written `^run` is one only directly after the program.
        let mut group_names = entry
            .rules_for(Subject::Groups)
            .flat_map(|rule| &rule.items);
        let is_group = group_names
            .any(|group| *group == name || (*groups == 0 && group.strip_prefix('^') == Some(name)));
        if is_group {
            *groups += 1;
        } else {
            let named = |child: &&Entry| child.names.iter().any(|pattern| fits(pattern, name));
            let Some(child) = entry.subcommands.iter().find(named) else {
                return false;
            };
            if entry.is("shared") || !self.parents.is_empty() {
                self.parents.push(entry);
            }
            self.entry = child;
            self.instead = None;
            self.finding.outside |= child.is("outside");
            self.finding.outside &= !child.is("local");
        }
        // Past a flag that is not known, this word might have been that flag's value.
        self.is_resolved &= self.doubt.is_none();
        self.has_risky_globals |= self.doubt.is_some() || self.finding.effect != Effect::Read;
        self.title.extend([" ", name]);
        true
    }

    fn flag(&mut self, word: &'w Word) {
        let prefix = word.prefix();
        if word.splits {
            self.may_be_any_flag(word);
        }
        if prefix.starts_with("--") || self.entry.is("words") {
            let (name, value) = match prefix.split_once('=') {
                Some((name, _)) => (name, Some(word.tail(name.len() + 1))),
                None if word.exact().is_none() => return self.may_be_any_flag(word),
                None => (prefix, None),
            };
            return self.apply(Name::Whole(name), name, value);
        }
        let is_dashless = !prefix.starts_with('-');
        for (at, letter) in prefix.char_indices().skip(usize::from(!is_dashless)) {
            let name = Name::Letter(if letter.is_ascii_digit() && !self.knows(letter) {
                '#'
            } else {
                letter
            });
            let takes = self.lookup(name).next().map(|flag| flag.takes);
            let end = at + letter.len_utf8();
            let has_value = !is_dashless && takes.is_some_and(|takes| takes != Takes::Nothing);
            // An attached value that turns out empty would take the next word in its place.
            if has_value && end == prefix.len() && word.exact().is_none() {
                self.may_be_any_flag(word);
            }
            let value = (has_value && end < word.text.len()).then(|| word.tail(end));
            self.apply(name, &format!("-{letter}"), value);
            if has_value {
                return;
            }
        }
        if word.exact().is_none() {
            self.may_be_any_flag(word);
        }
    }

    fn knows(&self, letter: char) -> bool {
        self.lookup(Name::Letter(letter)).next().is_some()
    }

    fn lookup<'a>(&'a self, name: Name<'a>) -> impl Iterator<Item = Flag> + 'a {
        let parents = self.parents.iter().rev();
        let inherited = parents.flat_map(move |entry| flags::lookup(entry, name));
        // `pip -V` prints a version, but `pip install -V` installs.
        flags::lookup(self.entry, name).chain(inherited.filter(|flag| !flag.meaning.instead))
    }

    fn apply(&mut self, name: Name<'_>, written: &str, mut value: Option<Word>) {
        let Some(first) = self.lookup(name).next() else {
            for meaning in flags::abbreviated(self.entry, written) {
                self.mean(meaning, written);
            }
            return self.unknown_flag(written);
        };
        if first.meaning.role == Some(Role::Exec) {
            self.mean(first.meaning, written);
            return if value.is_some() {
                self.unknown_flag(&format!("{written} with a value"))
            } else {
                self.take_command()
            };
        }
        if value.is_none() && matches!(first.takes, Takes::One | Takes::Two) {
            value = self.take_value();
        }
        if first.takes == Takes::Two {
            self.take_value();
        }
        let (mut may_be_worse, mut may_be_outside) = (false, false);
        let found = self.lookup(name).find(|flag| {
            let accepts = flag.accepts(value.as_ref());
            if !accepts && flag.may_accept(value.as_ref()) {
                may_be_worse |= adds_risk(flag.meaning);
                may_be_outside |= flag.meaning.outside && flag.meaning.effect.is_none();
            }
            accepts
        });
        self.finding.outside |= may_be_outside;
        match found {
            Some(flag) => self.mean(flag.meaning, written),
            None => self.unknown_flag(&format!("{written} with this value")),
        }
        if may_be_worse {
            self.note_doubt(|| format!("the value of {written} is known only at run time"));
        }
        let role = found.and_then(|flag| flag.meaning.role);
        if role.is_some() || value.is_some() {
            self.values.push((role, value.unwrap_or_default()));
        }
    }

    fn take_value(&mut self) -> Option<Word> {
        let (value, after) = self.rest.split_first()?;
        self.rest = after;
        // An earlier value that expands to no word at all would shift this one into a flag's place.
        let may_shift = self.has_open_value && value.prefix().starts_with('-');
        self.has_open_value |= value.exact().is_none();
        // Some programs take a value only where it does not look like a flag: `ag -C --pager=./x`.
        let name = value.prefix().split('=').next().unwrap_or_default();
        let is_risky_flag =
            name.starts_with("--") && flags::abbreviated(self.entry, name).any(adds_risk);
        if value.splits || may_shift || is_risky_flag || (value.multiplies && value.may_be_flag()) {
            self.may_be_any_flag(value);
        } else if value.multiplies && (self.stops_at_operand() || self.has_operand_rules()) {
            self.note_doubt(|| format!("{} may become several words", brief(&value.text)));
        }
        Some(value.clone())
    }

    fn has_operand_rules(&self) -> bool {
        let rules = &self.entry.rules;
        !self.entry.subcommands.is_empty() || rules.iter().any(|r| r.subject != Subject::Flags)
    }

    fn take_command(&mut self) {
        let (mut previous, is_find) = ("", self.entry.is("words"));
        let end = self.rest.iter().position(|word| {
            let before = std::mem::replace(&mut previous, &word.text);
            word.text == ";" || (is_find && word.text == "+" && before == "{}")
        });
        let (command, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = after.get(1..).unwrap_or_default();
        // A word that becomes `;` would end the command early and leave the rest as flags.
        let may_end = |word: &&Word| word.splits || flags::may_fit(";", word) && word.may_be_flag();
        if let Some(word) = command.iter().find(may_end) {
            self.may_be_any_flag(word);
        }
        self.commands.push(command);
    }

    fn mean(&mut self, meaning: Meaning, written: &str) {
        self.finding.outside |= meaning.outside;
        self.is_forced |= meaning.forced;
        if meaning.instead {
            self.instead = self.instead.max(meaning.effect);
        } else if let Some(effect) = meaning.effect {
            let subject = || format!("{} {}", self.title, brief(written));
            match meaning.yields {
                true => self.added = self.added.take().max(Some((effect, subject()))),
                false => self.finding.blame(effect, subject),
            }
        }
    }

    fn unknown_flag(&mut self, written: &str) {
        self.is_resolved &= !self.entry.is("runs") && !self.entry.is("shell");
        let title = brief(&self.title);
        self.note_doubt(|| format!("{title} {} is not in the tables", brief(written)));
    }

    fn may_be_any_flag(&mut self, word: &Word) {
        if !self.entry.is("any") {
            self.is_resolved &= !self.can_be_forced() && !self.entry.is("runs");
            self.note_doubt(|| format!("{} could turn out to be a flag", brief(&word.text)));
        }
    }

    pub fn can_be_forced(&self) -> bool {
        self.entry.rules.iter().any(|rule| rule.meaning.forced)
    }

    fn note_doubt(&mut self, why: impl FnOnce() -> String) {
        self.doubt.get_or_insert_with(why);
    }

    fn conclude(&mut self) {
        let entry = self.entry;
        let mut own = entry.effect;
        let may_be_subcommand = |word: &&Word| word.exact().is_none();
        if !entry.subcommands.is_empty() && self.operands.first().is_some_and(may_be_subcommand) {
            (own, self.is_resolved) = (Effect::Unknown, false);
        }
        let mut count = 0_usize;
        for word in self.operands.clone() {
            if word.splits || word.multiplies {
                count = usize::MAX;
            }
            count = count.saturating_add(usize::from(!self.is_listed_operand(word)));
        }
        for rule in &entry.rules {
            if matches!(rule.subject, Subject::Count(least) if count >= least) {
                own = own.max(rule.meaning.effect.unwrap_or(own));
            }
        }
        if let Some(last) = self.operands.last().copied() {
            let fits = |rule: &&Rule| {
                rule.items
                    .iter()
                    .any(|pattern| flags::surely_fits(pattern, last))
            };
            if let Some(rule) = entry.rules_for(Subject::LastOperand).find(fits) {
                self.mean(rule.meaning, &last.text);
            }
        }
        // A flag that is not known might undo the one that made this a dry run.
        let instead = self.instead.filter(|_| self.doubt.is_none());
        self.finding
            .blame(instead.unwrap_or(own), || self.title.clone());
        if let (None, Some((effect, subject))) = (instead, self.added.take()) {
            self.finding.blame(effect, || subject);
        }
        self.plain_effect = self.finding.effect;
        if let Some(doubt) = self.doubt.take() {
            self.finding.doubt(|| doubt);
        }
    }

    /// Applies the first rule that lists the operand, if there is one.
    fn is_listed_operand(&mut self, word: &Word) -> bool {
        for rule in self.entry.rules_for(Subject::Operands) {
            let fits = |test: fn(&str, &Word) -> bool| rule.items.iter().any(|p| test(p, word));
            if fits(flags::surely_fits) {
                self.mean(rule.meaning, &word.text);
                return true;
            }
            if fits(flags::may_fit) {
                self.finding.outside |= rule.meaning.outside;
                if adds_risk(rule.meaning) {
                    self.note_doubt(|| format!("{} is known only at run time", brief(&word.text)));
                }
            }
        }
        false
    }
}

fn adds_risk(meaning: Meaning) -> bool {
    !meaning.instead && meaning.effect > Some(Effect::Read)
}
