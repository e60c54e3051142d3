//! The preset's word on one call, from its survey and the policy's own `commands`.

use std::cmp::Reverse;
use std::sync::Arc;

use askfirst_effects::Effect;
use askfirst_effects::shell::reach::Risk;

use super::{Concern, Subject, hooked};
use crate::decide::inspect::Inspection;
use crate::decide::plan::Plan;
use crate::model::declaration::Language;
use crate::pattern::Patterns;
use crate::{Limits, Part, Pattern, Place, Reason, Request, Verdict};

#[derive(Default)]
pub(crate) struct Asks {
    pub reasons: Vec<Arc<Reason>>,
    /// What the riskiest of them is about.
    pub part: Option<Part>,
    pub open: Open,
    pub grave: Grave,
}

/// For each thing that the preset asks about, the commands by which a pattern may name it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Open(pub Vec<Vec<String>>);

impl Open {
    /// Whether a loosening pattern names all of them. Tasks and reads ride along.
    pub fn is_covered(&self, fits: impl Fn(&str) -> bool) -> bool {
        !self.0.is_empty()
            && self
                .0
                .iter()
                .all(|names| names.iter().any(|name| fits(name)))
    }
}

/// The secrets, start-up files and whole projects that a call reaches. A pattern for the command alone answers none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Grave(pub Vec<Concern>);

impl Grave {
    pub fn are_named_by(&self, patterns: &Patterns) -> bool {
        self.are_named(|name| patterns.fitting(name).map(|item| &item.pattern))
    }

    /// `fitting` gives the loosening patterns that fit a command.
    pub fn are_named<'a, I: IntoIterator<Item = &'a Pattern>>(
        &'a self,
        fitting: impl Fn(&'a str) -> I,
    ) -> bool {
        self.0.iter().all(|concern| {
            let mut patterns = concern.names.iter().map(String::as_str).flat_map(&fitting);
            patterns.any(|pattern| names_its_file(pattern, concern))
        })
    }
}

impl Asks {
    pub fn of(
        plan: &Plan,
        request: &Request,
        inspection: Option<&Inspection>,
        limits: &Limits,
    ) -> Self {
        let (Some(at), Some(subject)) = (&plan.preset, &plan.subject) else {
            return Self::default();
        };
        let bare = |risk, text: &str, why: String| Concern {
            risk,
            text: text.into(),
            why,
            names: Vec::new(),
            file: None,
            gives_no_label: false,
        };
        let mut concerns = match &request.facts.survey {
            Some(survey) => survey.concerns.clone(),
            None => vec![bare(
                Risk::Unknown,
                "",
                "nothing is known of the files that it names".into(),
            )],
        };
        let inspector = plan.behaviour.word.inspector();
        if let Some(Language::Shell(described)) = inspector.map(|inspector| &inspector.language) {
            concerns.retain(|concern| !is_answered(concern, described));
            let commands = inspection
                .and_then(|found| found.commands.as_deref())
                .unwrap_or_default();
            for command in commands.iter().filter(|command| {
                described
                    .find(&command.text)
                    .is_some_and(|item| item.value == Effect::Destroy)
            }) {
                let names = command
                    .plain
                    .then(|| command.text.clone())
                    .into_iter()
                    .collect();
                concerns.push(Concern {
                    names,
                    ..bare(
                        Risk::Discards,
                        &command.text,
                        "the policy says that it destroys".into(),
                    )
                });
            }
        }
        if *subject == Subject::Hooked {
            let doubt = hooked::doubt(plan.names.target.tool(), request.arguments, limits);
            concerns.extend(doubt.map(|why| {
                bare(
                    Risk::Undescribed,
                    "",
                    format!("no gate wraps this tool, and {why}"),
                )
            }));
        }
        concerns.sort_by_key(|concern| Reverse(concern.risk));

        let argument = match subject {
            Subject::Shell(argument) => argument.as_str(),
            Subject::Paths { arguments, .. } => arguments.first().map_or("", String::as_str),
            Subject::HostFiles(_) | Subject::Hooked => "file_path",
        };
        let first = concerns.first().filter(|concern| !concern.text.is_empty());
        let part = first.map(|concern| Part {
            argument: argument.into(),
            text: concern.text.clone(),
            why: concern.why.clone(),
        });
        let open = Open(
            concerns
                .iter()
                .map(|concern| concern.names.clone())
                .collect(),
        );
        let is_grave = |it: &&Concern| it.risk >= Risk::Whole || it.risk == Risk::Startup;
        let grave = Grave(concerns.iter().filter(is_grave).cloned().collect());
        concerns.dedup_by_key(|concern| concern.risk);
        let mut reasons: Vec<_> = concerns
            .iter()
            .map(|concern| ask(at, concern.risk, &concern.why))
            .collect();
        if reasons.is_empty() {
            reasons.push(Reason::note(at, "the `coding` preset finds nothing to ask about").into());
        }
        Self {
            reasons,
            part,
            open,
            grave,
        }
    }

    /// The ask of some call that is only supposed.
    pub fn supposed(plan: &Plan) -> Vec<Arc<Reason>> {
        let at = plan.preset.iter();
        at.map(|at| {
            ask(
                at,
                Risk::Unknown,
                "it cannot be undone, leaves the machine or opens a secret",
            )
        })
        .collect()
    }
}

fn ask(at: &Place, risk: Risk, why: &str) -> Arc<Reason> {
    let key = format!("coding:{}", risk.as_str());
    Reason::says(
        Verdict::Ask,
        at,
        key,
        format!("the `coding` preset asks: {why}"),
    )
    .into()
}

fn is_answered(concern: &Concern, described: &Patterns<Effect>) -> bool {
    let items = concern.names.iter().filter_map(|name| described.find(name));
    let mut loosening = items.filter(|item| item.value != Effect::Destroy);
    loosening.any(|item| names_its_file(&item.pattern, concern))
}

/// `"cat *": read` says what `cat` does, and not that it may open a secret. For that, a pattern must name the file.
fn names_its_file(pattern: &Pattern, concern: &Concern) -> bool {
    let file = concern
        .file
        .as_deref()
        .filter(|_| matches!(concern.risk, Risk::Secret | Risk::Startup | Risk::Whole));
    pattern.is_exact() || file.is_none_or(|file| pattern.as_str().contains(file))
}
