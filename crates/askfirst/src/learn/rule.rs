//! A pattern on its way into the policy file.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::visible_line;
use askfirst_policy::{Catalogs, ManagedBy, Policy, Verdict, Workspace, diff};
use serde_json::{Value, json};

use super::judge::ShellCall;
use super::narrow::is_sensitive;
use crate::commands::diff::section;
use crate::edit::{self, Format};
use crate::output::{self, RED};

/// What a `*` is tried with, to see that the pattern answers an ask.
const ORDINARY: [&str; 3] = ["", "x", " x"];
/// And to see what else it lets through.
const SENSITIVE: [&str; 2] = ["x --force", "x .env"];

pub struct Allowance {
    pub pattern: String,
    path: PathBuf,
    project: Option<PathBuf>,
    old_text: String,
    new_text: String,
    old: Policy,
    new: Policy,
}

impl Allowance {
    /// Writes nothing yet.
    pub fn new(path: &Path, pattern: &str, project: Option<&Path>) -> Result<Self> {
        let pattern = pattern.trim();
        ensure!(
            pattern.starts_with(|first| first != '*'),
            "a pattern starts with a program's name, such as 'git push origin feature/*'"
        );
        let old_text =
            edit::read(path)?.with_context(|| format!("{} is missing", path.display()))?;
        let old = Config::from_text(path, &old_text)?.policy().clone();
        ensure!(
            old.settings().managed_by == ManagedBy::File,
            "this policy is managed by its store: add an `approve` rule, and use `askfirst apply`"
        );
        let new_text = with_pattern(&old_text, pattern, project)
            .with_context(|| path.display().to_string())?;
        Ok(Self {
            pattern: pattern.into(),
            path: path.into(),
            project: project.map(PathBuf::from),
            new: Config::from_text(path, &new_text)?.policy().clone(),
            old,
            old_text,
            new_text,
        })
    }

    pub fn is_new(&self) -> bool {
        self.new_text != self.old_text
    }

    /// Whether it stops today, and would then run.
    pub fn answers(&self, call: &ShellCall) -> Result<bool> {
        Ok(!runs(call, &self.old)? && runs(call, &self.new)?)
    }

    /// Fails, with the policy's reasons, if this call would still stop.
    pub fn must_let_run(&self, call: &ShellCall) -> Result<()> {
        let decision = call.decide(&self.new)?;
        if decision.decision == Verdict::Allow {
            return Ok(());
        }
        let reasons = decision
            .because
            .iter()
            .filter(|it| it.answer == Some(decision.decision));
        let reasons: Vec<&str> = reasons.map(|it| it.text.as_str()).collect();
        bail!(
            "nothing was changed, since this pattern would not let `{}` run: {}",
            call.line(),
            reasons.join("; ")
        )
    }

    /// A call in `folder` that it answers. `None` where none that was tried asks, and an error where those still do.
    pub fn example(&self, folder: &Path) -> Result<Option<ShellCall>> {
        let calls = self.fitting(&ORDINARY, folder);
        for call in &calls {
            if self.answers(call)? {
                return Ok(Some(call.clone()));
            }
        }
        calls.iter().try_for_each(|call| self.must_let_run(call))?;
        Ok(None)
    }

    /// A forced call, or one that opens a secret, that it would let run.
    pub fn sensitive_example(&self, folder: &Path, coding: &Policy) -> Result<Option<ShellCall>> {
        for call in self.fitting(&[ORDINARY.as_slice(), &SENSITIVE].concat(), folder) {
            if self.answers(&call)? && is_sensitive(&call, coding)? {
                return Ok(Some(call));
            }
        }
        Ok(None)
    }

    fn fitting(&self, fillings: &[&str], folder: &Path) -> Vec<ShellCall> {
        // In `git push*` the filling must not run into the subcommand.
        let is_after_word = self
            .pattern
            .strip_suffix('*')
            .is_some_and(|it| it.ends_with(char::is_alphanumeric));
        let line = |filling: &str| match filling {
            "" | " x" => self.pattern.replace('*', filling),
            _ if is_after_word => self.pattern.replace('*', &format!(" {filling}")),
            _ => self.pattern.replace('*', filling),
        };
        fillings
            .iter()
            .map(|it| ShellCall::new(line(it).trim(), folder))
            .collect()
    }

    pub fn show(&self) -> Result<()> {
        let bind = |policy: &Policy| Workspace::bind(policy.clone(), Catalogs::new());
        section(
            "looser",
            RED,
            &diff(&bind(&self.old), &bind(&self.new)).looser,
        )?;
        let place = match &self.project {
            Some(root) => format!("in {} and its subfolders", root.display()),
            None => "in every folder".into(),
        };
        let line = format!("Commands that fit `{}` run unasked {place}.", self.pattern);
        Ok(output::say(&visible_line(&line))?)
    }

    pub fn save(&self) -> Result<()> {
        ensure!(
            edit::read(&self.path)?.as_ref() == Some(&self.old_text),
            "{} has changed meanwhile, so the pattern was not added",
            self.path.display()
        );
        crate::drafting::save(&self.path, &self.new_text, None)
    }
}

fn runs(call: &ShellCall, policy: &Policy) -> Result<bool> {
    Ok(call.decide(policy)?.decision == Verdict::Allow)
}

/// Patterns of one scope share a rule, since one rule must name all that asks in a line.
fn with_pattern(text: &str, pattern: &str, project: Option<&Path>) -> Result<String> {
    let mut document = Format::Yaml.parse(text)?;
    let rules = document.entry("rules").or_insert(Value::Null);
    if rules.is_null() {
        *rules = json!([]);
    }
    let rules = rules.as_array_mut().context("`rules` is not a list")?;
    let name = project.map_or("allowed".into(), |root| {
        format!("allowed in {}", root.display())
    });
    let is_taken = |name: &str| {
        rules
            .iter()
            .any(|it| it.get("name").is_some_and(|it| it == name))
    };
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let free_name = [name.clone()]
        .into_iter()
        .chain(numbered)
        .find(|it| !is_taken(it));

    let mut rule =
        json!({"name": free_name, "tool": "host/shell", "command": [pattern], "then": "approve"});
    if let (Some(root), Some(fields)) = (project, rule.as_object_mut()) {
        fields.insert("when".into(), within(root).into());
    }
    let is_alike = |other: &&mut Value| {
        let keys = ["tool", "then", "when", "max"];
        other
            .get("name")
            .and_then(Value::as_str)
            .is_some_and(|it| it.starts_with(&name))
            && keys.iter().all(|key| other.get(key) == rule.get(key))
    };
    let mut alike = rules.iter_mut().filter(is_alike);
    match alike.find_map(|it| it.get_mut("command")?.as_array_mut()) {
        Some(patterns) if patterns.iter().any(|it| it == pattern) => {}
        Some(patterns) => patterns.push(pattern.into()),
        None => rules.push(rule),
    }
    Format::Yaml.rewrite(text, &document)
}

/// A host passes on a model's `workdir` as it is written, so `..` could lead out again.
fn within(root: &Path) -> String {
    let root = format!("{}/", root.display());
    let root = root
        .replace('\\', "\\\\")
        .replace('\'', "\\'")
        .replace('\n', "\\n");
    format!("(cwd + '/').startsWith('{root}') && !cwd.contains('/..')")
}
