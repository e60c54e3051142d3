//! What a call reaches, as it was found on the machine where it would run.

use askfirst_effects::shell::reach::{Access, Machine, PathUse, Risk, Start, Step};
use serde::{Deserialize, Serialize};

use super::Zone;
use super::map::Map;
use super::resolve::{Resolved, resolve};
use crate::decide::plan::Plan;
use crate::{Limits, Request};

/// With more, reads are left out first.
const MOST_PATHS: usize = 500;
/// Each path costs calls to the file system.
const MOST_LOOKED_AT: usize = 5000;
const MOST_CONCERNS: usize = 32;
const LONGEST_PATH: usize = 1024;

/// Its serialised form is part of the store's format.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Survey {
    /// The root of the work tree in which the conversation began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// How far below that root the working folder lies, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paths: Vec<PathFact>,
    /// Some paths are left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_partial: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub concerns: Vec<Concern>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PathFact {
    pub path: String,
    pub place: Zone,
    pub access: PathAccess,
    /// It must be saved before the call runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_saved: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PathAccess {
    Read,
    Create,
    Append,
    Overwrite,
    Move,
    Remove,
}

/// One thing about which the preset asks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Concern {
    pub risk: Risk,
    /// The command or path.
    pub text: String,
    pub why: String,
    /// The commands by which a loosening pattern may name it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The file's own name, where it is about a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// A secret that is another machine's, or that a filter keeps out of the output, does not make the result private.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gives_no_label: bool,
}

impl From<Access> for PathAccess {
    fn from(access: Access) -> Self {
        match access {
            Access::List | Access::Read | Access::Search | Access::Handed | Access::Named => {
                Self::Read
            }
            Access::Create => Self::Create,
            Access::Append => Self::Append,
            Access::Overwrite => Self::Overwrite,
            Access::Move => Self::Move,
            Access::Remove => Self::Remove,
        }
    }
}

impl Plan {
    /// `None` where nothing would look at it: not the preset, a rule, or the labelling of secrets.
    pub fn survey(
        &self,
        request: &Request,
        limits: &Limits,
        machine: &dyn Machine,
    ) -> Option<Survey> {
        let reads_paths = |rule: &std::sync::Arc<crate::model::layer::Rule>| {
            rule.when.as_ref().is_some_and(|when| when.reads("paths"))
        };
        let subject = self.subject.as_ref().filter(|_| {
            self.preset.is_some() || self.decides_by_flow || self.rules.iter().any(reads_paths)
        })?;
        let facts = request.facts;
        let map = Map::new(
            &self.zones,
            machine,
            facts.start_folder.as_deref().or(facts.folder.as_deref()),
        );
        let folder = facts
            .folder
            .as_deref()
            .filter(|folder| folder.starts_with('/'));
        let start = Start {
            machine,
            folder: folder.unwrap_or("…"),
            is_own: &|path| map.is_own(path),
        };
        let mut survey = Survey {
            project: map.project().map(str::to_owned),
            depth: folder.and_then(|folder| map.depth_in_project(folder)),
            ..Survey::default()
        };
        let mut looks_left = MOST_LOOKED_AT;
        let mut seen = std::collections::HashSet::new();
        for step in subject.steps(self, request.arguments, limits, start) {
            if let Some((risk, why)) = &step.risk {
                survey.add_concern(&step, *risk, why, None);
            }
            let is_affordable = |used: &&PathUse| {
                looks_left = looks_left.saturating_sub(1 + used.path.len() / 128);
                looks_left > 0
            };
            let count = step.paths.iter().take_while(is_affordable).count();
            if count < step.paths.len() {
                survey.add_concern(
                    &step,
                    Risk::Unknown,
                    "it names too many files to look at",
                    None,
                );
            }
            for Resolved { fact, concern } in step
                .paths
                .iter()
                .take(count)
                .flat_map(|used| resolve(&map, used))
            {
                if let Some((risk, why)) = concern {
                    survey.add_concern(&step, risk, &why, fact.path.rsplit('/').next());
                }
                if seen.insert(fact.clone()) {
                    survey.paths.push(fact);
                }
            }
        }
        survey.bound();
        Some(survey)
    }
}

impl Survey {
    pub(crate) fn lists_all_paths(&self) -> bool {
        !self.is_partial
            && !self
                .concerns
                .iter()
                .any(|concern| concern.risk == Risk::Unknown)
    }

    fn add_concern(&mut self, step: &Step, risk: Risk, why: &str, file: Option<&str>) {
        let why = match &step.within {
            Some(within) => format!("in {within}, {why}"),
            None => why.into(),
        };
        let mut concern = Concern {
            risk,
            text: step.source.clone(),
            why: why.chars().take(400).collect(),
            names: step.names.clone(),
            file: file.map(|name| name.chars().take(255).collect()),
            gives_no_label: risk == Risk::Secret && (step.is_on_other_machine || step.is_filtered),
        };
        let has_own_file = matches!(risk, Risk::Secret | Risk::Startup | Risk::Whole);
        let kind = (risk, concern.gives_no_label);
        let is_of_its_kind = |other: &Concern| (other.risk, other.gives_no_label) == kind;
        let is_alike = |other: &Concern| {
            is_of_its_kind(other)
                && other.names == concern.names
                && (!has_own_file || other.file == concern.file)
        };
        if self.concerns.iter().any(is_alike) {
            return;
        }
        // Past the limit one of each kind is kept, and no pattern answers it.
        if self.concerns.len() >= MOST_CONCERNS {
            concern.names.clear();
            if self
                .concerns
                .iter()
                .any(|other| is_of_its_kind(other) && other.names.is_empty())
            {
                return;
            }
        }
        self.concerns.push(concern);
    }

    fn bound(&mut self) {
        let count = self.paths.len();
        let to_save = self.paths.iter().filter(|fact| fact.is_saved).count();
        self.paths.retain(|fact| fact.path.len() <= LONGEST_PATH);
        if self.paths.len() > MOST_PATHS {
            self.paths
                .sort_by_key(|fact| (!fact.is_saved, fact.access == PathAccess::Read));
            self.paths.truncate(MOST_PATHS);
        }
        self.is_partial = self.paths.len() < count;
        if self.paths.iter().filter(|fact| fact.is_saved).count() < to_save {
            let why =
                format!("it changes more files than can be saved first, which is {MOST_PATHS}");
            self.add_concern(&Step::default(), Risk::Unsaved, &why, None);
        }
    }
}
