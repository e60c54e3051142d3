//! Follows lists, pipes, branches and loops.

use std::rc::Rc;

use super::Step;
use super::marks::{self, GLOBS};
use super::names::holds_a_secret;
use super::risk::PRINTS_ENVIRONMENT;
use super::walker::{Shell, Walker};
use crate::fits;
use crate::shell::syntax::{Arm, Joint, Statement, Word, is_name};

/// With more, the folder counts as unknown.
const MOST_FOLDERS: usize = 4;
/// A glob with more matches is followed once, as a glob.
const MOST_ROUNDS: usize = 100;

impl Walker<'_> {
    /// Returns what it prints.
    pub(super) fn statement(&mut self, statement: &Statement) -> String {
        if !self.spend(8) {
            return marks::open();
        }
        match statement {
            Statement::Command(simple) => self.simple(simple),
            Statement::Sequence(statements) => {
                let mut output = String::new();
                for statement in statements {
                    self.shell.allow_for_failed_cd();
                    output += &self.statement(statement);
                }
                output
            }
            Statement::Chain(first, rest) => self.chain(first, rest),
            Statement::Pipeline(stages) => self.pipeline(stages),
            Statement::Subshell(inside) => self.subshell(inside),
            Statement::Substitution(number, inside) => {
                let was_captured = std::mem::replace(&mut self.frame.is_captured, true);
                let output = self.subshell(inside);
                self.frame.is_captured = was_captured;
                self.outputs
                    .insert(*number, output.trim_end_matches('\n').into());
                String::new()
            }
            Statement::If(parts) => {
                let [condition, branch, otherwise] = &**parts;
                let printed = self.statement(condition);
                printed + &self.one_of([branch, otherwise])
            }
            Statement::While(body) => self.repeat(body),
            Statement::For(name, values, body) => self.each(name, values, body),
            Statement::Case(subject, arms) => self.case(subject, arms),
            Statement::Function(name, body) => {
                self.spend(8 * self.shell.functions.len());
                Rc::make_mut(&mut self.shell.functions).insert(name.clone(), body.clone());
                String::new()
            }
        }
    }

    fn subshell(&mut self, inside: &Statement) -> String {
        let outer = self.shell.clone();
        let output = self.statement(inside);
        self.shell = outer;
        output
    }

    fn pipeline(&mut self, stages: &[Statement]) -> String {
        let outer = self.frame.input.clone();
        let mut output = String::new();
        let mut stage_before = 0..0;
        for stage in stages {
            let first = self.steps.len();
            output = self.subshell(stage);
            if matches!(self.steps.get(first..), Some([only]) if picks_a_plain_variable(only)) {
                for step in self.steps.get_mut(stage_before).unwrap_or_default() {
                    let why = step.risk.as_ref().map(|(_, why)| why.as_str());
                    step.is_filtered = why == Some(PRINTS_ENVIRONMENT);
                }
            }
            stage_before = first..self.steps.len();
            self.frame.input = Some(output.as_str().into());
        }
        self.frame.input = outer;
        output
    }

    fn chain(&mut self, first: &Statement, rest: &[(Joint, Statement)]) -> String {
        let mut output = self.statement(first);
        // The shell as it is where the chain has failed so far.
        let mut failed = self.shell.take_failure();
        for (joint, statement) in rest {
            if *joint == Joint::And {
                output += &self.statement(statement);
                let failure = self.shell.take_failure();
                failed = self.either(failed, failure);
            } else {
                let succeeded = std::mem::replace(&mut self.shell, failed);
                let other = self.statement(statement);
                failed = self.shell.take_failure();
                self.shell = self.either(succeeded, self.shell.clone());
                output = marks::either(output, &other);
            }
        }
        // `test && exit` goes on only where it failed.
        self.shell = self.either(self.shell.clone(), failed);
        output
    }

    fn one_of<'s>(&mut self, branches: impl IntoIterator<Item = &'s Statement>) -> String {
        let before = self.shell.clone();
        let mut after: Option<(Shell, String)> = None;
        for branch in branches {
            self.shell = before.clone();
            let output = self.statement(branch);
            self.shell.allow_for_failed_cd();
            after = Some(match after {
                Some((shell, other)) => (
                    self.either(shell, self.shell.clone()),
                    marks::either(other, &output),
                ),
                None => (self.shell.clone(), output),
            });
        }
        let output;
        (self.shell, output) = after.unwrap_or((before, String::new()));
        output
    }

    /// Follows a loop's body again where one round changes what the next one sees.
    fn repeat(&mut self, body: &Statement) -> String {
        let before = self.shell.clone();
        let output = self.statement(body);
        let moves = self.shell.folders != before.folders;
        let reassigns = before
            .variables
            .iter()
            .any(|(name, value)| self.shell.variables.get(name) != Some(value));
        self.shell = self.either(before, self.shell.clone());
        if moves {
            self.enter(marks::open());
        }
        if moves || reassigns {
            self.subshell(body);
        }
        marks::either(String::new(), &output)
    }

    fn each(&mut self, name: &str, words: &[Word], body: &Statement) -> String {
        let mut values: Vec<String> = words.iter().flat_map(|word| self.fields(word)).collect();
        if words.is_empty() {
            values = self.items("@");
        }
        let values: Vec<String> = values
            .into_iter()
            .flat_map(|value| self.rounds(value))
            .collect();
        let mut output = String::new();
        for value in values {
            let is_one = marks::is_known(&value);
            self.assign(name, vec![value]);
            output += &if is_one {
                self.statement(body)
            } else {
                self.repeat(body)
            };
            self.shell.allow_for_failed_cd();
        }
        output
    }

    /// The files that a glob in a loop's list stands for, spelled as the shell would.
    fn rounds(&mut self, value: String) -> Vec<String> {
        let found = value
            .contains(GLOBS)
            .then(|| self.matches(&value))
            .flatten();
        let Some(paths) = found.filter(|paths| (1..=MOST_ROUNDS).contains(&paths.len())) else {
            return vec![value];
        };
        let folder = format!("{}/", self.folder);
        let relative = |path: &str| {
            path.strip_prefix(&folder)
                .filter(|_| !value.starts_with('/'))
                .map(str::to_owned)
        };
        paths
            .into_iter()
            .map(|path| relative(&path).unwrap_or(path))
            .collect()
    }

    fn case(&mut self, subject: &Word, arms: &[Arm]) -> String {
        let subject = self.joined(&subject.pieces);
        let is_plain = marks::is_known(&subject) && !arms.iter().any(|arm| arm.falls_through);
        let nothing = Statement::Sequence(Vec::new());
        let mut possible = Vec::new();
        for arm in arms {
            let patterns: Vec<String> = arm
                .patterns
                .iter()
                .map(|word| self.joined(&word.pieces))
                .collect();
            let is_simple =
                |pattern: &String| marks::is_known(pattern) && !pattern.contains(['?', '[']);
            let is_decided = is_plain && patterns.iter().all(is_simple);
            let fits = patterns.iter().any(|pattern| fits(pattern, &subject));
            if fits || !is_decided {
                possible.push(&arm.body);
            }
            if fits && is_decided {
                return self.one_of(possible);
            }
        }
        possible.push(&nothing);
        self.one_of(possible)
    }

    /// What is known of a shell that took one of two ways.
    fn either(&mut self, mut one: Shell, other: Shell) -> Shell {
        if one.has_left != other.has_left {
            return if one.has_left { other } else { one };
        }
        one.add_folders(other.folders);
        if !Rc::ptr_eq(&one.functions, &other.functions) {
            self.spend(8 * (one.functions.len() + other.functions.len()));
            let functions = other
                .functions
                .iter()
                .map(|(name, body)| (name.clone(), body.clone()));
            Rc::make_mut(&mut one.functions).extend(functions);
        }
        if Rc::ptr_eq(&one.variables, &other.variables) {
            return one;
        }
        self.spend(16 * (one.variables.len() + other.variables.len()));
        let names = one.variables.keys().chain(other.variables.keys());
        let merged = names.map(|name| {
            let value = match (one.variables.get(name), other.variables.get(name)) {
                (Some(value), Some(same)) if value == same => value.clone(),
                (first, second) => {
                    let items: Vec<&str> = first
                        .into_iter()
                        .chain(second)
                        .flat_map(|items| items.iter().map(String::as_str))
                        .collect();
                    let is_name = |item: &&str| {
                        !item.contains(['/', ' '])
                            && !item.contains(marks::ANYTHING)
                            && !item.contains("..")
                            && !item.is_empty()
                    };
                    let are_names = name != "@"
                        && first.is_some()
                        && second.is_some()
                        && items.iter().all(is_name);
                    [if are_names {
                        marks::NAME.into()
                    } else {
                        marks::derived(&items.concat())
                    }]
                    .into()
                }
            };
            (name.clone(), value)
        });
        one.variables = Rc::new(merged.collect());
        one
    }
}

impl Shell {
    /// This shell as it is if its last command failed. It goes on as if that succeeded.
    fn take_failure(&mut self) -> Self {
        let stayed = std::mem::take(&mut self.if_cd_failed);
        let mut failed = self.clone();
        if !stayed.is_empty() {
            failed.folders = stayed;
        }
        failed
    }

    fn allow_for_failed_cd(&mut self) {
        let stayed = std::mem::take(&mut self.if_cd_failed);
        if !self.exits_on_error {
            self.add_folders(stayed);
        }
    }

    fn add_folders(&mut self, folders: Vec<String>) {
        for folder in folders {
            if !self.folders.contains(&folder) {
                self.folders.push(folder);
            }
        }
        if self.folders.len() > MOST_FOLDERS {
            self.folders = vec![marks::open()];
        }
    }
}

/// As `grep '^PATH='` does.
fn picks_a_plain_variable(step: &Step) -> bool {
    let [program, pattern] = step.words.as_slice() else {
        return false;
    };
    let name = pattern
        .strip_prefix('^')
        .and_then(|it| it.strip_suffix('='));
    matches!(program.as_str(), "grep" | "rg")
        && name.is_some_and(|name| is_name(name) && !holds_a_secret(name))
}
