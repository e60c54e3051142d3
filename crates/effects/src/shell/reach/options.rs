//! Parts a command's arguments into flags and operands, and finds the rule that fits them.

use std::rc::Rc;

use super::Risk;
use super::marks;
use super::role::Role;
use super::table::{Entry, Kind, Verdict};
use crate::fits;

/// One argument, after expansion.
#[derive(Clone, Default)]
pub(super) struct Argument {
    pub value: String,
    /// The word that it came from, as a pattern sees it. Only a word's first field has it.
    pub written: Option<Rc<str>>,
}

impl Argument {
    pub fn literal(value: &str) -> Self {
        let word = crate::shell::syntax::Word::literal(&marks::shown(value));
        Self {
            value: value.into(),
            written: Some(crate::shell::judge::quote(&word).into()),
        }
    }
}

pub(super) struct Options<'a> {
    pub arguments: &'a [Argument],
    pub flags: Vec<Flag<'a>>,
    /// Indexes into `arguments`.
    operands: Vec<usize>,
    /// How many operands the rule took for subcommands.
    subcommands: usize,
}

pub(super) struct Flag<'a> {
    pub name: String,
    pub value: Option<&'a str>,
    /// The entry's list that holds it, or empty.
    pub list: &'static str,
    at: usize,
}

impl<'a> Options<'a> {
    pub fn read(entry: Entry, arguments: &'a [Argument]) -> Self {
        let listed: Vec<_> = entry.flags().collect();
        let list_of = |name: &str| {
            listed
                .iter()
                .find(|(_, flag)| *flag == name)
                .map(|(list, _)| *list)
        };
        let has_words = listed.iter().any(|(list, _)| *list == "@words");
        let mut options = Self {
            arguments,
            flags: Vec::new(),
            operands: Vec::new(),
            subcommands: 0,
        };
        let mut rest = arguments
            .iter()
            .map(|argument| argument.value.as_str())
            .enumerate();
        while let Some((at, word)) = rest.next() {
            let mut add = |name: String, attached: Option<&'a str>| {
                let list = list_of(&name);
                let value = attached.or_else(|| Some(list.and_then(|_| rest.next())?.1));
                options.flags.push(Flag {
                    name,
                    value,
                    list: list.unwrap_or_default(),
                    at,
                });
            };
            let (name, value) = word
                .split_once('=')
                .map_or((word, None), |(name, value)| (name, Some(value)));
            if word == "--" {
                add(word.into(), None);
                options.operands.extend(rest.by_ref().map(|(at, _)| at));
            } else if !word.starts_with('-') || word == "-" {
                options.operands.push(at);
            } else if has_words
                || word.starts_with("--")
                || (name.len() > 2 && list_of(name).is_some())
            {
                add(name.into(), value);
            } else {
                for (index, letter) in word.char_indices().skip(1).take(32) {
                    let name = format!("-{letter}");
                    let takes = list_of(&name).is_some();
                    let attached = word
                        .get(index + letter.len_utf8()..)
                        .filter(|rest| takes && !rest.is_empty());
                    add(name, attached);
                    if takes {
                        break;
                    }
                }
            }
        }
        options
    }

    /// The first rule that fits. The flags of a command that this one starts select none.
    pub fn verdict(&mut self, entry: Entry) -> Verdict {
        let has_no_flag =
            |(pattern, _): &(&str, &str)| !pattern.starts_with('-') && !pattern.contains(" -");
        let plain = self.first_fitting(entry.rules().filter(has_no_flag));
        if matches!(plain.kind, Kind::Handled(handler) if handler.starts_a_command()) {
            let start = self.arguments.len() - self.rest().len();
            self.flags.retain(|flag| flag.at < start);
        }
        self.first_fitting(entry.rules())
    }

    fn first_fitting(
        &mut self,
        mut rules: impl Iterator<Item = (&'static str, &'static str)>,
    ) -> Verdict {
        let found = rules.find_map(|(pattern, verdict)| Some((self.fit(pattern)?, verdict)));
        let (subcommands, verdict) = found.unwrap_or_default();
        self.subcommands = subcommands;
        Verdict::parse(verdict).unwrap_or(Verdict {
            kind: Kind::Asks(Risk::Undescribed),
            role: Role::Handed,
        })
    }

    /// How many operands `pattern` takes, if it fits.
    fn fit(&self, pattern: &str) -> Option<usize> {
        let mut taken = 0;
        for term in pattern.split_whitespace() {
            let any_fits = |choices: &str, value: &str| {
                choices.split('|').any(|choice| fits_value(choice, value))
            };
            let holds = if term == "$" {
                taken == self.operands.len()
            } else if term.starts_with('-') {
                self.has(term)
            } else if let Some(choices) = term.strip_prefix('~') {
                self.values_from(taken)
                    .any(|operand| any_fits(choices, operand))
            } else {
                taken += 1;
                self.values_from(taken - 1)
                    .next()
                    .is_some_and(|operand| any_fits(term, operand))
            };
            if !holds {
                return None;
            }
        }
        Some(taken)
    }

    fn values_from(&self, first: usize) -> impl Iterator<Item = &'a str> {
        let (indexes, arguments) = (
            self.operands.get(first..).unwrap_or_default(),
            self.arguments,
        );
        indexes
            .iter()
            .filter_map(move |at| Some(arguments.get(*at)?.value.as_str()))
    }

    /// Those after the subcommands.
    pub fn operands(&self) -> Vec<&'a str> {
        self.values_from(self.subcommands).collect()
    }

    pub fn subcommands(&self) -> Vec<&'a str> {
        self.values_from(0).take(self.subcommands).collect()
    }

    /// Whether any of these flags, parted by `|`, is given. One written `-f=x*` must have such a value.
    pub fn has(&self, choices: &str) -> bool {
        choices.split('|').any(|choice| {
            let (name, value) = choice
                .split_once('=')
                .map_or((choice, None), |(name, value)| (name, Some(value)));
            let has_value = |flag: &Flag| {
                value.is_none_or(|pattern| {
                    flag.value.is_some_and(|value| fits_value(pattern, value))
                })
            };
            self.flags
                .iter()
                .any(|flag| fits(name, &flag.name) && has_value(flag))
        })
    }

    pub fn values(&self, choices: &str) -> Vec<&'a str> {
        let named = self
            .flags
            .iter()
            .filter(|flag| choices.split('|').any(|name| name == flag.name));
        named.filter_map(|flag| flag.value).collect()
    }

    pub fn value(&self, choices: &str) -> Option<&'a str> {
        self.values(choices).pop()
    }

    /// All arguments from the first operand after the subcommands on.
    pub fn rest(&self) -> &'a [Argument] {
        let start = self.operands.get(self.subcommands).copied();
        start
            .and_then(|start| self.arguments.get(start..))
            .unwrap_or_default()
    }

    /// The arguments after the first of these flags and its value.
    pub fn after(&self, choices: &str) -> Option<&'a [Argument]> {
        let flag = self
            .flags
            .iter()
            .find(|flag| choices.split('|').any(|name| name == flag.name))?;
        let next = self
            .arguments
            .get(flag.at + 1)
            .map(|argument| argument.value.as_str());
        let has_own_word = flag
            .value
            .zip(next)
            .is_some_and(|(value, next)| std::ptr::eq(value, next));
        self.arguments
            .get(flag.at + 1 + usize::from(has_own_word)..)
    }
}

fn fits_value(pattern: &str, value: &str) -> bool {
    fits(pattern, value) || (pattern == "…" && value.contains(marks::ANYTHING))
}
