//! What `inspect`, `setup` and `import` share: asking a person, and changing the policy file.

use std::io::{IsTerminal, stderr, stdin};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use askfirst_gate::Config;
use askfirst_gate::internal::SETTLING;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::visible_line;
use askfirst_policy::ToolDef;
use askfirst_policy::draft::{Answers, Inspection, Proposal, ToolDraft};

use crate::edit::{self, Format, Object};

/// Changes the policy file, or makes it. Nothing is written unless the result loads.
pub fn update_policy(path: &Path, change: impl FnOnce(&mut Object) -> Result<()>) -> Result<()> {
    let text = policy_text(path)?;
    let mut policy = Format::Yaml.parse(&text)?;
    change(&mut policy)?;
    let new = Format::Yaml
        .rewrite(&text, &policy)
        .with_context(|| format!("{} is left untouched", path.display()))?;
    Config::from_text(path, &new).with_context(|| {
        format!(
            "{} is left untouched, since it would no longer load",
            path.display()
        )
    })?;
    if new == text {
        Ok(())
    } else {
        save(path, &new, None)
    }
}

/// Empty where there is no file. It fails for a policy that does not load.
pub fn policy_text(path: &Path) -> Result<String> {
    let text = edit::read(path)?.unwrap_or_default();
    Config::from_text(path, &text)?;
    Ok(text)
}

pub fn on_terminal() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

/// No, unless the person says yes.
pub fn confirm(question: &str) -> Result<bool> {
    Ok(ask(&format!("{question} [y/N]"))?.starts_with('y'))
}

/// The answer in lower case; empty at the end of the input.
fn ask(question: &str) -> Result<String> {
    eprint!("{} ", visible_line(question));
    let mut answer = String::new();
    if stdin().read_line(&mut answer)? == 0 {
        eprintln!();
    }
    Ok(answer.trim().to_lowercase())
}

#[derive(Clone, Copy)]
pub struct Questions {
    /// False leaves every guess unsettled.
    pub asked: bool,
    /// Whether to offer to admit only some areas.
    pub areas: bool,
}

impl Questions {
    pub fn settle(
        self,
        server: &str,
        inspection: &Inspection,
        tools: &[ToolDef],
        mut answers: Answers,
    ) -> Result<Answers> {
        if !self.asked {
            return Ok(answers);
        }
        if self.areas && answers.allow.is_empty() && !inspection.areas.is_empty() {
            answers.allow = choose_areas(inspection)?;
        }
        let open = |(draft, _): &(&ToolDraft, _)| {
            draft.proposal == Proposal::MaybeReadOnly
                && !draft.inspector_decides
                && answers.admits(&draft.name)
        };
        let guesses: Vec<_> = inspection.tools.iter().zip(tools).filter(open).collect();
        if guesses.is_empty() {
            return Ok(answers);
        }
        eprintln!(
            "\n{}: these tools seem only to read. The text is the server's.",
            visible_line(server)
        );
        for (draft, tool) in &guesses {
            let text = tool
                .description
                .as_deref()
                .unwrap_or_default()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            let doubt = tool
                .hints
                .read_only
                .map(|_| format!(" ({})", draft.why))
                .unwrap_or_default();
            eprintln!(
                "  {}",
                visible_line(&format!("{:28} {text:.90}{doubt}", draft.name))
            );
        }
        let choice = ask("Let them run without asking? [y]es, [e]ach in turn, [N]o")?;
        for (draft, _) in guesses {
            let answer = match choice.chars().next() {
                Some('y') => Proposal::ReadOnly,
                Some('e') => match ask(&format!("  {}: [r]uns, [a]sks, [h]idden?", draft.name))?
                    .chars()
                    .next()
                {
                    Some('r') => Proposal::ReadOnly,
                    Some('a') => Proposal::Confirm,
                    Some('h') => Proposal::Hide,
                    _ => continue,
                },
                _ => break,
            };
            answers.tools.insert(draft.name.clone(), answer);
        }
        Ok(answers)
    }
}

fn choose_areas(inspection: &Inspection) -> Result<Vec<String>> {
    eprintln!(
        "\nThe server has {} tools. An agent is safer with only the areas that it needs.",
        inspection.tools.len()
    );
    for (number, area) in (1..).zip(&inspection.areas) {
        eprintln!(
            "  {number:3}  {:28} {} tools",
            visible_line(&area.pattern),
            area.count
        );
    }
    loop {
        let answer = ask("Numbers of the areas to allow, or Enter for every tool:")?;
        let pattern = |number: &str| {
            Some(
                inspection
                    .areas
                    .get(number.parse::<usize>().ok()?.checked_sub(1)?)?
                    .pattern
                    .clone(),
            )
        };
        if let Some(chosen) = answer
            .split([' ', ','])
            .filter(|number| !number.is_empty())
            .map(pattern)
            .collect()
        {
            return Ok(chosen);
        }
    }
}

/// Replaces a policy file in one step. It is dated a moment back, so that no gate waits for more of it.
pub fn save(path: &Path, text: &str, mode: Option<u32>) -> Result<()> {
    edit::write_dated(path, text, mode, SystemTime::now() - SETTLING)
}
