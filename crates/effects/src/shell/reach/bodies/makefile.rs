//! Reads a Makefile's variables and rules, as far as following a recipe needs.

use std::collections::HashMap;

use crate::shell::reach::marks;

const MOST_DEPTH: usize = 12;

const BUILT_IN: &[(&str, &str)] = &[
    ("CC", "cc"),
    ("CXX", "c++"),
    ("AR", "ar"),
    ("AS", "as"),
    ("LD", "ld"),
    ("RM", "rm -f"),
    ("MAKE", "make"),
    ("CURDIR", "${PWD}"),
    ("PWD", "${PWD}"),
    ("HOME", "${HOME}"),
    ("PATH", "${PATH}"),
    ("MAKEFILE_LIST", "Makefile"),
];

#[derive(Default)]
pub(super) struct Makefile {
    pub variables: HashMap<String, String>,
    pub rules: Vec<Rule>,
    pub includes: Vec<String>,
    pub is_one_shell: bool,
    /// Some of it could not be read, so a variable with no value here may have one.
    pub is_partial: bool,
    /// Bytes that expanding may still produce.
    pub fuel: usize,
}

#[derive(Default, Clone)]
pub(super) struct Rule {
    pub targets: String,
    pub prerequisites: String,
    pub recipe: Vec<String>,
}

impl Makefile {
    /// Both sides of a conditional are read, so a rule's recipe holds all that it might run.
    pub fn read(&mut self, text: &str) {
        let text = text.replace("\\\n", " ");
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some((recipe, rule)) = line.strip_prefix('\t').zip(self.rules.last_mut()) {
                rule.recipe.push(recipe.into());
                continue;
            }
            let line = line.split('#').next().unwrap_or_default().trim();
            let line = line
                .trim_start_matches("export ")
                .trim_start_matches("override ");
            match line.split_once(' ').unwrap_or((line, "")) {
                ("define", name) => {
                    let body: Vec<&str> = lines
                        .by_ref()
                        .take_while(|line| line.trim() != "endef")
                        .collect();
                    self.variables
                        .insert(name.trim_matches([' ', '=', ':']).into(), body.join("\n"));
                }
                ("include" | "-include" | "sinclude", files) => self.includes.push(files.into()),
                ("ifeq" | "ifneq" | "ifdef" | "ifndef" | "else" | "endif", _) => {}
                _ => self.statement(line),
            }
        }
    }

    fn statement(&mut self, line: &str) {
        let Some(at) = outside_parentheses(line, &[':', '=']) else {
            return;
        };
        let (left, right) = line.split_at(at);
        if let Some(value) = right.trim_start_matches(':').strip_prefix('=') {
            let name = left.trim_end_matches(['?', '+', '!']).trim().to_owned();
            let value = value.trim();
            match left.chars().last() {
                Some('?') => drop(self.variables.entry(name).or_insert(value.into())),
                Some('+') => self.variables.entry(name).or_default().extend([" ", value]),
                Some('!') => drop(self.variables.insert(name, format!("$(shell {value})"))),
                _ => drop(self.variables.insert(name, value.into())),
            }
            return;
        }
        let right = right.trim_start_matches(':');
        let (prerequisites, first) = right.split_once(';').unwrap_or((right, ""));
        self.is_one_shell |= left.trim() == ".ONESHELL";
        if outside_parentheses(prerequisites, &['=']).is_some() {
            // A variable of one target.
            return self.assign_if_unset(prerequisites.trim().trim_start_matches("export "));
        }
        self.rules.push(Rule {
            targets: left.into(),
            prerequisites: prerequisites.into(),
            recipe: vec![first.into()],
        });
    }

    fn assign_if_unset(&mut self, assignment: &str) {
        if let Some((name, value)) = assignment.split_once('=') {
            let name = name.trim_end_matches([':', '?', '+']).trim();
            self.variables
                .entry(name.into())
                .or_insert(value.trim().into());
        }
    }

    /// The text that the shell gets.
    pub fn expand(&mut self, text: &str, depth: usize) -> String {
        self.fuel = self.fuel.saturating_sub(text.len() + 16);
        if depth > MOST_DEPTH || self.fuel == 0 {
            return marks::open();
        }
        let mut expanded = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('$') {
            expanded += before;
            let inside = after.strip_prefix(['(', '{']);
            let reference =
                match inside.map(|inside| (inside, outside_parentheses(inside, &[')', '}']))) {
                    Some((inside, Some(end))) => inside.get(..end).zip(inside.get(end + 1..)),
                    Some((_, None)) => return marks::open(),
                    None => after.split_at_checked(after.chars().next().map_or(0, char::len_utf8)),
                };
            let (reference, after) = reference.unwrap_or_default();
            expanded += &self.reference(reference, depth + 1);
            rest = after;
        }
        expanded + rest
    }

    fn reference(&mut self, reference: &str, depth: usize) -> String {
        if reference == "$" {
            return reference.into();
        }
        if let Some((function, text)) = reference
            .split_once(' ')
            .filter(|(name, _)| !name.contains(['$', ':']))
        {
            return self.function(function, text, depth);
        }
        let reference = self.expand(reference, depth);
        let (name, change) = reference.split_once(':').unwrap_or((&reference, ""));
        let built_in = BUILT_IN
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, value)| *value);
        let value = match (self.variables.get(name).cloned(), built_in) {
            (Some(value), _) => self.expand(&value, depth),
            (None, Some(value)) => value.into(),
            (None, None) if name.is_empty() => "$".into(),
            (None, None) if self.is_partial || name.contains(['@', '<', '^', '*']) => marks::open(),
            // Make takes it from the environment, where it is most likely not set.
            (None, None) if crate::shell::reach::names::holds_a_secret(name) => {
                format!("${{{name}}}")
            }
            (None, None) => format!("${{{name}:-}}"),
        };
        match change.split_once('=') {
            Some((from, to)) if from.contains('%') => substitute(from, to, &value),
            Some((from, to)) => substitute(&format!("%{from}"), &format!("%{to}"), &value),
            None => value,
        }
    }

    fn function(&mut self, name: &str, text: &str, depth: usize) -> String {
        let text = self.expand(text, depth);
        let parts: Vec<&str> = text.splitn(3, ',').map(str::trim).collect();
        match (name, parts.as_slice()) {
            ("shell", _) => format!("$({text})"),
            ("wildcard" | "strip" | "sort" | "abspath" | "realpath", _) => text,
            ("info" | "warning" | "error", _) => String::new(),
            ("patsubst", [from, to, words]) => substitute(from, to, words),
            ("addprefix", [prefix, words]) => substitute("%", &format!("{prefix}%"), words),
            ("addsuffix", [suffix, words]) => substitute("%", &format!("%{suffix}"), words),
            ("filter" | "filter-out", [_, words]) => (*words).into(),
            ("call", [name, arguments @ ..]) if self.variables.contains_key(*name) => {
                for (number, argument) in (1..).zip(arguments) {
                    self.variables
                        .insert(number.to_string(), argument.replace('$', "$$"));
                }
                self.reference(name, depth + 1)
            }
            _ => marks::open(),
        }
    }
}

/// Where the first of `wanted` stands that is in no `$(…)`.
fn outside_parentheses(text: &str, wanted: &[char]) -> Option<usize> {
    let mut open = 0_usize;
    text.find(|c| {
        let is_found = open == 0 && wanted.contains(&c);
        match c {
            '(' | '{' => open += 1,
            ')' | '}' => open = open.saturating_sub(1),
            _ => {}
        }
        is_found
    })
}

fn substitute(from: &str, to: &str, words: &str) -> String {
    if words.contains('$') || to.len() > 256 {
        return marks::open();
    }
    let (head, tail) = from.split_once('%').unwrap_or((from, ""));
    let change = |word: &str| match word
        .strip_prefix(head)
        .and_then(|rest| rest.strip_suffix(tail))
    {
        Some(stem) => to.replacen('%', stem, 1),
        None => word.into(),
    };
    words
        .split_whitespace()
        .map(change)
        .collect::<Vec<_>>()
        .join(" ")
}
