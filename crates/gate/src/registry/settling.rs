//! Half a policy is usually a looser one. So a file that has just been written rules at once, but is *unsettled*: what
//! it would loosen waits until nobody can still be writing it.

use std::time::Duration;

use askfirst_policy::{Catalogs, ManagedBy, Policy, Workspace};
use tokio::time::{Instant, sleep};

use super::Registry;
use super::config::Config;
use super::reload::Origin;
use super::snapshot::Inputs;
use super::trail::{LONGEST_TRAIL, Trail};
use super::writing::{SETTLING, is_finished, untouched_for};
use crate::call::error::{Error, Result};

/// Less than a hook's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(50);

/// What an unsettled file is compared with.
pub(crate) struct Unsettled<T> {
    /// The policy that last settled, and each that has ruled since. `None` where they are not known.
    pub before: Option<Vec<T>>,
}

impl Inputs {
    /// Call it as the policy of a changed file is about to take this one's place.
    pub(super) fn unsettle(&mut self) {
        let mut before = match self.unsettled.take() {
            Some(unsettled) => unsettled.before.filter(|it| it.len() < LONGEST_TRAIL),
            None => Some(Vec::new()),
        };
        if let Some(before) = &mut before {
            before.push(self.policy.clone());
        }
        self.unsettled = Some(Unsettled { before });
    }
}

impl Unsettled<Policy> {
    pub(super) fn bind(&self, catalogs: &Catalogs) -> Unsettled<Workspace> {
        let bind = |policy: &Policy| Workspace::bind(policy.clone(), catalogs.clone());
        let before = self.before.as_ref();
        Unsettled {
            before: before.map(|policies| policies.iter().map(bind).collect()),
        }
    }
}

impl Registry {
    /// Returns once the policy in force is from a file that nobody is writing.
    pub async fn settle(&self) -> Result<()> {
        let deadline = Instant::now() + LONGEST_WAIT;
        while !self.is_settled() {
            let mut origin = self.0.origin.lock().await;
            self.look_at_file(&mut origin).await;
            drop(origin);
            if self.is_settled() {
                break;
            }
            if Instant::now() > deadline || self.stopping().is_cancelled() {
                return Err(Error::Unavailable(
                    "the gate's policy file is still being written, or was left with an error"
                        .into(),
                ));
            }
            sleep(PAUSE).await;
        }
        Ok(())
    }

    pub fn is_settled(&self) -> bool {
        self.0.snapshot.load().unsettled.is_none()
    }

    /// For a gate that opens, before the file is recorded as a version.
    pub(super) fn doubt_if_fresh(&self, config: &Config) {
        let Some(source) = &config.source else {
            return;
        };
        // The date is read before the text, so a write between the two shows in the text.
        let untouched = untouched_for(&source.path, Duration::ZERO);
        let is_known = || self.trail().is_some_and(|it| it.is_only(&self.snapshot()));
        let is_done = untouched >= SETTLING && (is_known() || is_finished(&source.path, untouched));
        if source.path.exists() && !(is_done && config.is_as_saved()) {
            self.update(|inputs| inputs.unsettled = Some(Unsettled { before: None }));
        }
    }

    /// For a gate that opens, once it has the policy that rules.
    pub(super) fn recall_trail(&self) {
        if let Some(trail) = self.trail().filter(|_| !self.is_settled()) {
            let before = trail.policies_before(&self.snapshot());
            self.update(|inputs| inputs.unsettled = Some(Unsettled { before }));
        }
        self.leave_trail();
    }

    /// Half a file may have lacked `managed_by: store`, and must not go on ruling until the version is read again.
    pub(super) fn policy_to_go_back_to(&self, whole: &Config) -> Option<Policy> {
        let snapshot = self.snapshot();
        let before = &snapshot.unsettled.as_ref()?.before;
        let is_of_file = snapshot.policy.settings().managed_by == ManagedBy::File;
        let settled = before.iter().flatten().next().map(Workspace::policy);
        is_of_file.then(|| settled.unwrap_or(&whole.policy).clone())
    }

    pub(super) fn settle_if_finished(&self, origin: &mut Origin) {
        if self.is_settled() || origin.file_fault.is_some() || Instant::now() < origin.next_look {
            return;
        }
        let Some(source) = &origin.config.source else {
            return;
        };
        let untouched = untouched_for(&source.path, origin.changed.elapsed());
        if is_finished(&source.path, untouched) && origin.config.is_as_saved() {
            self.update(|inputs| inputs.unsettled = None);
            self.leave_trail();
        } else if untouched >= SETTLING {
            // Looking for a writer takes milliseconds.
            origin.next_look = Instant::now() + 4 * PAUSE;
        }
    }

    /// Notes the policy in force for the next gate that starts.
    pub(super) fn leave_trail(&self) {
        match self.trail() {
            Some(trail) if self.is_settled() => trail.note_settled(&self.snapshot()),
            Some(trail) => trail.note_unsettled(&self.snapshot()),
            None => {}
        }
    }

    fn trail(&self) -> Option<Trail> {
        self.0.settings.trail.as_deref().map(Trail::read)
    }
}
