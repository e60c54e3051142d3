//! `find` and `fd`: which paths they give, and what is done to each.

use crate::shell::reach::command::Call;
use crate::shell::reach::marks::{self, BELOW, STAR};
use crate::shell::reach::options::{Argument, Options};
use crate::shell::reach::table::{self, Entry};
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Access, Risk};

const MOST_PATTERNS: usize = 64;

impl Walker<'_> {
    pub(super) fn find(&mut self, call: &Call) -> String {
        let mut rest = call.options.arguments;
        let mut follows_links = false;
        while let Some((first, after)) = rest
            .split_first()
            .filter(|(it, _)| ["-H", "-L", "-P", "-E"].contains(&it.value.as_str()))
        {
            follows_links |= first.value == "-L";
            rest = after;
        }
        let is_root = |word: &&Argument| !word.value.starts_with(['-', '(', '!']);
        let mut roots: Vec<&str> = rest
            .iter()
            .take_while(is_root)
            .map(|it| it.value.as_str())
            .collect();
        let expression = rest.get(roots.len()..).unwrap_or_default();
        if roots.is_empty() {
            roots.push(".");
        }
        roots.iter().for_each(|root| self.touch(root, Access::List));
        let found = if follows_links {
            vec![marks::open()]
        } else {
            found(&roots, expression)
        };

        let mut output = found.join("\n") + "\n";
        let mut words = expression.iter();
        while let Some(word) = words.next() {
            match word.value.as_str() {
                "-delete" => found
                    .iter()
                    .for_each(|path| self.touch(path, Access::Remove)),
                "-fprint" | "-fprint0" | "-fprintf" | "-fls" => {
                    words
                        .next()
                        .into_iter()
                        .for_each(|file| self.touch(&file.value, Access::Overwrite));
                }
                "-printf" | "-ls" => output = marks::open(),
                "-exec" | "-execdir" | "-ok" | "-okdir" => {
                    let command: Vec<Argument> = words
                        .by_ref()
                        .take_while(|it| it.value != ";" && it.value != "+")
                        .cloned()
                        .collect();
                    self.for_each_found(&command, &found);
                    output = marks::open();
                }
                _ => {}
            }
        }
        output
    }

    pub(super) fn fd(&mut self, call: &Call) -> String {
        let options = &call.options;
        let command = options.after("-x|-X|--exec|--exec-batch");
        let own = options.arguments.len() - command.map_or(0, <[_]>::len);
        let own = Options::read(
            table::find("fd").unwrap_or(Entry::EMPTY),
            options.arguments.get(..own).unwrap_or_default(),
        );
        let mut found: Vec<String> = own
            .operands()
            .iter()
            .skip(1)
            .map(|root| format!("{root}/{BELOW}"))
            .collect();
        if found.is_empty() {
            found.push(format!("./{BELOW}"));
        }
        if let Some(command) = command {
            let mut command = command.to_vec();
            if !command.iter().any(|word| word.value.contains('{')) {
                command.push(Argument::literal("{}"));
            }
            self.for_each_found(&command, &found);
        }
        found.join("\n") + "\n"
    }

    fn for_each_found(&mut self, command: &[Argument], found: &[String]) {
        if found.len() > MOST_PATTERNS {
            return self.flag(Risk::Unknown, "it searches too many folders to follow");
        }
        self.frame.input = None;
        for path in found {
            self.for_item(command, "{}", path);
        }
    }
}

/// Globs that take in at least all that the expression finds.
fn found(roots: &[&str], expression: &[Argument]) -> Vec<String> {
    let words: Vec<&str> = expression.iter().map(|it| it.value.as_str()).collect();
    let is_action = |word: &&str| {
        word.starts_with("-exec")
            || word.starts_with("-ok")
            || *word == "-delete"
            || word.starts_with("-print")
    };
    let tests = words.split(is_action).next().unwrap_or_default();
    let has_later_choice = words
        .get(tests.len()..)
        .is_some_and(|later| later.contains(&"-o") || later.contains(&"-or"));
    let choices = tests
        .split(|word| matches!(*word, "-o" | "-or" | ","))
        .filter(|choice| !choice.contains(&"-prune"));
    let names: Option<Vec<&str>> = choices.map(name_test).collect();
    let is_negated = tests
        .windows(2)
        .any(|pair| matches!(pair, ["!" | "-not", "("]));
    let is_narrowed = tests.iter().any(|test| {
        test.starts_with('-')
            && !["-type", "-mindepth", "-depth", "-maxdepth", "-xdev"].contains(test)
    });
    let between = if tests.windows(2).any(|pair| pair == ["-maxdepth", "1"]) {
        String::new()
    } else {
        format!("{STAR}{STAR}/")
    };
    let tails = match names.filter(|names| !names.is_empty() && !is_negated && !has_later_choice) {
        Some(names) if names.len() * roots.len() <= MOST_PATTERNS => names
            .iter()
            .map(|name| format!("{between}{}", marks::globbed(name)))
            .collect(),
        _ if is_narrowed => vec![BELOW.into()],
        _ => vec![format!("{STAR}{STAR}")],
    };
    let paths = roots
        .iter()
        .flat_map(|root| tails.iter().map(move |tail| format!("{root}/{tail}")));
    paths.collect()
}

/// The pattern that every file of one alternative fits.
fn name_test<'a>(tests: &[&'a str]) -> Option<&'a str> {
    let mut previous = "";
    tests.windows(2).find_map(|pair| {
        let [test, pattern] = pair else { return None };
        let is_negated = matches!(std::mem::replace(&mut previous, test), "!" | "-not");
        (*test == "-name" && !is_negated).then_some(*pattern)
    })
}
