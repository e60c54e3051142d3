//! Follows the recipes that `make` would run.

use std::collections::{HashMap, HashSet};

use super::makefile::{Makefile, Rule};
use crate::shell::reach::command::Call;
use crate::shell::reach::marks;
use crate::shell::reach::walker::Walker;
use crate::shell::reach::{Contents, Risk};

const FUEL: usize = 1024 * 1024;
const MOST_INCLUDES: usize = 32;

impl Walker<'_> {
    pub(in crate::shell::reach) fn make(&mut self, call: &Call) {
        if call.options.has("-n|--dry-run|--just-print|-q|--question") {
            return;
        }
        let (settings, mut goals): (Vec<&str>, Vec<&str>) = call
            .options
            .operands()
            .into_iter()
            .partition(|word| word.contains('='));
        goals.retain(|goal| {
            goal.parse::<u32>().is_err()
                && (marks::is_known(goal) || goal.contains(marks::ANYTHING))
        });
        let mut makefile = self.makefile(call).unwrap_or_default();
        for (name, value) in settings
            .iter()
            .filter_map(|setting| setting.split_once('='))
        {
            makefile.variables.insert(name.into(), value.into());
        }
        let mut rules: HashMap<String, Vec<Rule>> = HashMap::new();
        let mut first = makefile.variables.get(".DEFAULT_GOAL").cloned();
        for rule in std::mem::take(&mut makefile.rules) {
            for target in makefile.expand(&rule.targets, 0).split_whitespace() {
                if self.spend(rule.recipe.iter().map(String::len).sum::<usize>() / 8) {
                    first = first
                        .or((!target.starts_with('.') && !target.contains('%'))
                            .then(|| target.into()));
                    rules.entry(target.into()).or_default().push(rule.clone());
                }
            }
        }
        for goal in goals.iter().filter(|goal| !rules.contains_key(**goal)) {
            match *goal {
                "install" | "uninstall" => self.blame(Risk::Global, &format!("make {goal}")),
                _ if goal.contains(marks::ANYTHING) => self.unknown_code(goal),
                _ => self.judge_names(&[goal], call.options.arguments),
            }
        }
        let mut todo: Vec<String> = goals.iter().rev().map(|goal| (*goal).into()).collect();
        todo.extend(first.filter(|_| goals.is_empty()));
        let mut done = HashSet::new();
        while let Some(target) = todo.pop() {
            for rule in rules
                .get(&target)
                .filter(|_| done.insert(target.clone()))
                .into_iter()
                .flatten()
            {
                let prerequisites = makefile.expand(&rule.prerequisites, 0);
                todo.extend(prerequisites.split_whitespace().map(str::to_owned));
                self.recipe(&mut makefile, &target, &prerequisites, &rule.recipe);
            }
        }
        if !rules.is_empty() && makefile.fuel == 0 {
            self.flag(
                Risk::Unknown,
                "the Makefile is too long to follow to its end",
            );
        }
        self.note_change("make");
    }

    fn recipe(
        &mut self,
        makefile: &mut Makefile,
        target: &str,
        prerequisites: &str,
        lines: &[String],
    ) {
        let first = prerequisites.split_whitespace().next().unwrap_or_default();
        let folder = crate::shell::reach::path::parent(target);
        for (name, value) in [
            ("@", target),
            ("@D", folder),
            ("^", prerequisites),
            ("<", first),
        ] {
            makefile.variables.insert(name.into(), value.into());
        }
        let expanded: Vec<String> = lines.iter().map(|line| makefile.expand(line, 0)).collect();
        let lines = expanded.iter().flat_map(|text| text.lines());
        let mut lines: Vec<String> = lines
            .map(|line| line.trim_start_matches(['@', '-', '+', ' ', '\t']).into())
            .collect();
        if makefile.is_one_shell {
            lines = vec![lines.join("\n")];
        }
        for line in lines.iter().filter(|line| !line.trim().is_empty()) {
            self.body(
                format!("the recipe `{target}` of the Makefile"),
                &self.folder.clone(),
                line,
            );
        }
    }

    /// `None` where there is none, or a build tool wrote it.
    fn makefile(&mut self, call: &Call) -> Option<Makefile> {
        let given = call.options.value("-f|--file|--makefile");
        let names = given.map_or(vec!["GNUmakefile", "makefile", "Makefile"], |name| {
            vec![name]
        });
        let (name, contents) = names
            .into_iter()
            .map(|name| (name, self.contents(name)))
            .find(|(_, contents)| *contents != Contents::None)?;
        let text = self.recipes(name, contents)?;
        let is_generated = |line: &str| {
            line.starts_with('#')
                && [
                    "CMAKE generated",
                    "generated by automake",
                    "Generated by qmake",
                ]
                .iter()
                .any(|sign| line.contains(sign))
        };
        if text.lines().take(5).any(is_generated) {
            return None;
        }
        let mut makefile = Makefile {
            fuel: FUEL,
            ..Makefile::default()
        };
        makefile.read(&text);
        for _ in 0..MOST_INCLUDES {
            let Some(files) = makefile.includes.pop() else {
                break;
            };
            // A `.env` holds no rules, and its values must not turn up in a step.
            for file in makefile
                .expand(&files, 0)
                .split_whitespace()
                .filter(|file| !file.contains(".env") && !file.ends_with(".d"))
            {
                match self.contents(file) {
                    Contents::Text(text) => makefile.read(&text),
                    _ => makefile.is_partial = true,
                }
            }
        }
        Some(makefile)
    }
}
