//! One program or subcommand, as the tables describe it.

use std::collections::HashMap;

use crate::Effect;

#[derive(Debug)]
pub(super) struct Entry {
    /// Patterns for the word that selects it.
    pub names: Vec<&'static str>,
    pub effect: Effect,
    traits: Vec<&'static str>,
    pub rules: Vec<Rule>,
    pub subcommands: Vec<Entry>,
}

/// One indented line: what its flags or operands mean.
#[derive(Debug, Clone)]
pub(super) struct Rule {
    pub subject: Subject,
    pub meaning: Meaning,
    pub items: Vec<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Flags,
    Operands,
    LastOperand,
    /// Holds from this many operands on.
    Count(usize),
    /// Words that may stand between the program and a subcommand.
    Groups,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Meaning {
    pub effect: Option<Effect>,
    /// The effect replaces the entry's own, and does not add to it.
    pub instead: bool,
    /// The effect adds to the entry's own, so that an `instead` flag replaces it too.
    pub yields: bool,
    /// No operator's pattern makes it less than a destroy.
    pub forced: bool,
    pub outside: bool,
    pub role: Option<Role>,
}

/// What a flag's value is, where something else has to look at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Text in the entry's language.
    Code,
    /// The words up to `;` or `+` are a command.
    Exec,
    /// The text that `xargs` replaces.
    Marker,
    /// A variable that gets set or unset.
    Variable,
}

/// The words that a header may have after its effect. `docs/reference/shell.md` says what each means.
const TRAITS: &[&str] = &[
    "outside",
    "any",
    "text",
    "words",
    "bundled",
    "stops",
    "shared",
    "operands",
    "runs",
    "carries",
    "skips",
    "privileged",
    "awk",
    "sed",
    "shell",
    "eval",
    "env",
    "xargs",
    "test",
    "export",
    "assigns",
    "postgres",
    "mysql",
    "sqlite",
    "yq",
    "versioned",
    "module",
    "local",
    "printf",
];

impl Entry {
    pub fn is(&self, name: &str) -> bool {
        self.traits.contains(&name)
    }

    pub fn rules_for(&self, subject: Subject) -> impl Iterator<Item = &Rule> {
        self.rules
            .iter()
            .filter(move |rule| rule.subject == subject)
    }

    pub fn count_subcommands(&self) -> usize {
        let counts = self.subcommands.iter();
        counts
            .map(|entry| entry.names.len() + entry.count_subcommands())
            .sum()
    }

    pub fn parse(block: &'static str) -> Result<Self, String> {
        // The entries from the program down to the one being read.
        let mut open: Vec<Entry> = Vec::new();
        let mut sets: HashMap<&str, Vec<Rule>> = HashMap::new();
        for line in block.lines().map(str::trim) {
            if line.starts_with('#') {
                continue;
            }
            let mistake = |what: &str| format!("{what} in `{line}`");
            let (left, right) = line.rsplit_once(": ").ok_or_else(|| mistake("no colon"))?;
            let names = left.trim_start_matches('>');
            let level = left.len() - names.len();
            if level > 0 || open.is_empty() {
                if level > open.len() {
                    return Err(mistake("no parent"));
                }
                close_down_to(level, &mut open, &mut sets);
                open.push(Self::header(names, right).ok_or_else(|| mistake("a wrong word"))?);
            } else if let Some(entry) = open.last_mut() {
                if left == "like" {
                    for name in right.split(' ') {
                        let set = sets.get(name).ok_or_else(|| mistake("no such set"))?;
                        entry.rules.extend(set.iter().cloned());
                    }
                } else {
                    let rule = Rule::parse(left, right).ok_or_else(|| mistake("a wrong word"))?;
                    entry.rules.push(rule);
                }
            }
        }
        close_down_to(1, &mut open, &mut sets);
        open.pop().ok_or_else(|| "an empty entry".into())
    }

    fn header(names: &'static str, words: &'static str) -> Option<Self> {
        let mut words = words.split(' ');
        let effect = Effect::named(words.next()?)?;
        let traits: Vec<_> = words.collect();
        let is_valid = traits.iter().all(|word| TRAITS.contains(word));
        is_valid.then(|| Self {
            names: names.split_whitespace().collect(),
            effect,
            traits,
            rules: Vec::new(),
            subcommands: Vec::new(),
        })
    }
}

fn close_down_to(level: usize, open: &mut Vec<Entry>, sets: &mut HashMap<&str, Vec<Rule>>) {
    while open.len() > level {
        let (Some(entry), Some(parent)) = (open.pop(), open.last_mut()) else {
            return;
        };
        match entry.names.first() {
            Some(name) if name.starts_with('@') => drop(sets.insert(name, entry.rules)),
            _ => parent.subcommands.push(entry),
        }
    }
}

impl Rule {
    fn parse(words: &str, items: &'static str) -> Option<Self> {
        let mut subject = Subject::Flags;
        let mut meaning = Meaning::default();
        for word in words.split(' ') {
            match word {
                "ok" => {}
                "operand" => subject = Subject::Operands,
                "last" => subject = Subject::LastOperand,
                "from" => subject = Subject::Count(items.parse().ok()?),
                "groups" => subject = Subject::Groups,
                "instead" => meaning.instead = true,
                "else" => meaning.yields = true,
                "outside" => meaning.outside = true,
                "forced" => (meaning.forced, meaning.effect) = (true, Some(Effect::Destroy)),
                "code" => meaning.role = Some(Role::Code),
                "exec" => meaning.role = Some(Role::Exec),
                "marker" => meaning.role = Some(Role::Marker),
                "variable" => meaning.role = Some(Role::Variable),
                _ => meaning.effect = Some(Effect::named(word)?),
            }
        }
        let items: Vec<_> = items.split_whitespace().collect();
        let is_valid = subject != Subject::Flags || items.iter().all(|item| item.starts_with('-'));
        is_valid.then_some(Self {
            subject,
            meaning,
            items,
        })
    }
}

/// What any program is when it is only asked for its help or version.
pub(super) static HELP: Entry = Entry {
    names: Vec::new(),
    effect: Effect::Read,
    traits: Vec::new(),
    rules: Vec::new(),
    subcommands: Vec::new(),
};
