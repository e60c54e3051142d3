//! A decision's duty: saving the project's files that the call would overwrite or remove. No call starts before that
//! is done, and where it cannot be done the call asks.

use std::path::{Path, PathBuf};

use askfirst_mcp::{Object, Raw};
use askfirst_places::Disk;
use askfirst_policy::{Policy, Verdict};
use askfirst_undo::{About, History, Saved};

use super::judge::Judged;
use crate::call::request::Request;
use crate::call::text::mask_text;

/// In bytes.
const LONGEST_SUMMARY: usize = 300;

/// The copies made for one call. Dropping this removes them, as a call that does not start needs none.
#[derive(Default)]
#[must_use]
pub(super) struct Copies(Option<Saved>);

impl Copies {
    pub fn keep(self) {
        if let Some(saved) = self.0 {
            saved.keep();
        }
    }
}

impl Judged {
    /// If the files cannot be saved, the decision becomes an ask that says why.
    pub(super) async fn save_files(&mut self, request: &Request) -> Copies {
        if self.decision.save_first.is_empty() || self.verdict() == Verdict::Deny {
            return Copies::default();
        }
        let paths: Vec<PathBuf> = self.decision.save_first.iter().map(PathBuf::from).collect();
        let (about, policy) = (self.about(request), self.snapshot.policy.clone());
        let saving = tokio::task::spawn_blocking(move || save(&paths, about, &policy));
        match saving.await.unwrap_or_else(|error| Err(error.to_string())) {
            Ok(saved) => Copies(saved),
            Err(why) => {
                let cause = format!(
                    "the files that it changes cannot be saved first, so it could not be undone: {why}"
                );
                self.decision = self.decision.clone().ask_because(&cause);
                // The team's server cannot see this cause, and nobody here may answer for its approvers.
                if self.team.is_some() && self.decision.approvers().next().is_some() {
                    self.decision = self.decision.clone().denied_because(cause);
                }
                Copies::default()
            }
        }
    }

    fn about(&self, request: &Request) -> About {
        let facts = self.facts(request);
        let arguments = Object::or_empty(Some(&Raw::from(request.arguments.get().to_owned())));
        let command = arguments
            .text("command")
            .filter(|_| self.decision.commands.is_some());
        let summary = command.map(|line| {
            let masked = mask_text(&line);
            masked
                .get(..masked.floor_char_boundary(LONGEST_SUMMARY))
                .unwrap_or_default()
                .to_owned()
        });
        About {
            project: facts
                .survey
                .as_ref()
                .and_then(|it| it.project.clone())
                .unwrap_or_default(),
            tool: request.tool.clone(),
            summary: summary.unwrap_or_default(),
            host: facts.host.clone(),
            conversation: facts.conversation.clone(),
        }
    }
}

fn save(paths: &[PathBuf], mut about: About, policy: &Policy) -> Result<Option<Saved>, String> {
    let disk = Disk::new();
    let start = about.project.clone();
    // A step belongs to the work tree that it changes, which may be another than the conversation's.
    let is_in_project = |path: &PathBuf| !start.is_empty() && path.starts_with(&start);
    if let Some(folder) = paths
        .first()
        .filter(|path| !is_in_project(path))
        .and_then(|path| path.parent())
    {
        about.project = disk.root_of(folder);
    }
    let is_output = policy.output_of(&start, &disk);
    let saved = History::of_user().and_then(|history| {
        history.save(paths, about, |path: &Path| {
            is_output(&path.to_string_lossy())
        })
    });
    saved.map_err(|error| error.to_string())
}
