//! Half a policy is usually a looser one. So a file that has just been written rules at once, but is *unsettled*: what
//! it would loosen waits until nobody can still be writing it.

use std::sync::Arc;
use std::time::Duration;

use askfirst_policy::{Catalogs, ManagedBy, Policy, Workspace};
use tokio::time::{Instant, sleep};

use super::config::Config;
use super::connections::Connections;
use super::recent::{MOST_RECENT_POLICIES, RecentPolicies};
use super::reload::Origin;
use super::snapshot::Inputs;
use super::writing::{SETTLING, is_finished, untouched_for};
use super::{Registry, Startup};
use crate::call::error::{Error, Result};

/// Less than a hook's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(50);

/// A program that has the file open, and has written nothing for this long, is taken to be done.
const LONGEST_STALL: Duration = Duration::from_secs(60);
/// The same for a file that has never ruled, as a script's temporary one. It is within a call's wait.
const FIRST_STALL: Duration = Duration::from_secs(8);

/// What an unsettled file is compared with.
pub(crate) struct Unsettled<T> {
    /// The policy that last settled, and each that has ruled since. `None` where they are not known.
    pub before: Option<Vec<T>>,
    /// As they were when the file last settled.
    pub connections: Arc<Connections>,
    longest_stall: Duration,
}

impl Inputs {
    /// Call it as the policy of a changed file is about to take this one's place.
    pub(super) fn unsettle(&mut self) {
        let unsettled = self.unsettled.get_or_insert_with(|| Unsettled {
            before: Some(Vec::new()),
            connections: Connections::of(&self.policy, &self.slots).into(),
            longest_stall: LONGEST_STALL,
        });
        unsettled
            .before
            .take_if(|it| it.len() >= MOST_RECENT_POLICIES);
        if let Some(before) = &mut unsettled.before {
            before.push(self.policy.clone());
        }
    }
}

impl Unsettled<Policy> {
    pub(super) fn bind(&self, catalogs: &Catalogs) -> Unsettled<Workspace> {
        let bind = |policy: &Policy| Workspace::bind(policy.clone(), catalogs.clone());
        let before = self.before.as_ref();
        Unsettled {
            before: before.map(|policies| policies.iter().map(bind).collect()),
            connections: self.connections.clone(),
            longest_stall: self.longest_stall,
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
                    "a program still has the gate's policy file open for writing, or it was left with an error"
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
        let (recent, now) = (self.recent_policies(), self.snapshot());
        let noted = recent.as_ref().filter(|_| self.runs_tools());
        let connections = noted.map(RecentPolicies::connections).unwrap_or_default();
        let is_known = || {
            recent.as_ref().is_some_and(|it| it.is_only(&now))
                && (!self.runs_tools() || connections.updated_by(&now) == connections)
        };
        let longest_stall = match &recent {
            Some(recent) if !recent.is_empty() => LONGEST_STALL,
            _ => FIRST_STALL,
        };
        let is_done = untouched >= SETTLING
            && (is_known() || is_finished(&source.path, untouched, longest_stall));
        if source.path.exists() && !(is_done && config.is_as_saved()) {
            let unsettled = Unsettled {
                before: None,
                connections: connections.into(),
                longest_stall,
            };
            self.update(|inputs| inputs.unsettled = Some(unsettled));
        }
    }

    /// For a gate that opens, once it has the policy that rules.
    pub(super) fn recall_recent_policies(&self) {
        if !self.is_settled()
            && let Some(recent) = self.recent_policies()
        {
            let before = recent.policies_before(&self.snapshot());
            self.update(|inputs| {
                if let Some(unsettled) = &mut inputs.unsettled {
                    unsettled.before = before;
                }
            });
        }
        self.note_policy_in_force();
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
        let snapshot = self.snapshot();
        let (Some(source), Some(unsettled)) = (&origin.config.source, &snapshot.unsettled) else {
            return;
        };
        let untouched = untouched_for(&source.path, origin.changed.elapsed());
        if is_finished(&source.path, untouched, unsettled.longest_stall)
            && origin.config.is_as_saved()
        {
            self.update(|inputs| inputs.unsettled = None);
            self.note_policy_in_force();
        } else if untouched >= SETTLING {
            // Looking for a writer takes milliseconds.
            origin.next_look = Instant::now() + 4 * PAUSE;
        }
    }

    /// Notes the policy in force for the next gate that starts.
    pub(super) fn note_policy_in_force(&self) {
        match self.recent_policies() {
            Some(recent) if self.is_settled() => {
                let now = self.snapshot();
                recent.note_settled(&now);
                if self.runs_tools() {
                    recent.note_connections(&now);
                }
            }
            Some(recent) => recent.note_unsettled(&self.snapshot()),
            None => {}
        }
    }

    /// A hook does not, so connections are nothing to it.
    fn runs_tools(&self) -> bool {
        self.startup() != Startup::Never
    }

    fn recent_policies(&self) -> Option<RecentPolicies> {
        self.0
            .settings
            .recent_policies
            .as_deref()
            .map(RecentPolicies::read)
    }
}
