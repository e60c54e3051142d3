//! Whether those who have agreed to a call are enough.

use askfirst_store::calls::{Approvers, Via, Vote};

/// What a call demands of its votes.
#[derive(Clone, Copy)]
pub(crate) struct Quorum<'a> {
    /// Each must be met. With none, any one vote will do.
    pub approvers: &'a [Approvers],
    pub requester: &'a str,
}

impl<'a> Quorum<'a> {
    pub fn of(call: &'a askfirst_store::calls::Call) -> Self {
        Self {
            approvers: &call.details.judgement.approvers,
            requester: &call.person,
        }
    }

    /// `votes` are by distinct people.
    pub fn is_met(self, votes: &[Vote]) -> bool {
        !votes.is_empty() && self.approvers.iter().all(|it| self.missing(it, votes) == 0)
    }

    /// How many more votes one of its demands needs.
    pub fn missing(self, approvers: &Approvers, votes: &[Vote]) -> usize {
        let counted = votes.iter().filter(|vote| self.counts_for(approvers, vote));
        (approvers.count as usize).saturating_sub(counted.count())
    }

    /// Whether the vote brings the call any nearer.
    pub fn counts(self, vote: &Vote) -> bool {
        self.approvers.is_empty() || self.approvers.iter().any(|it| self.counts_for(it, vote))
    }

    fn counts_for(self, approvers: &Approvers, vote: &Vote) -> bool {
        let has_role = match vote.via {
            Via::Store => true,
            Via::Server | Via::Program => {
                approvers.roles.is_empty()
                    || approvers.roles.iter().any(|role| vote.roles.contains(role))
            }
            Via::Client => false,
        };
        has_role && !(approvers.not_requester && vote.name == self.requester)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanting(roles: &[&str], count: u32, not_requester: bool) -> Approvers {
        Approvers {
            roles: roles.iter().map(|it| it.to_string()).collect(),
            count,
            not_requester,
        }
    }

    fn vote(name: &str, roles: &[&str], via: Via) -> Vote {
        let roles = roles.iter().map(|it| it.to_string()).collect();
        Vote {
            name: name.into(),
            person_id: None,
            roles,
            via,
            slack_user: None,
            at: 0,
            reason: None,
        }
    }

    fn is_met(approvers: &[Approvers], votes: &[Vote]) -> bool {
        Quorum {
            approvers,
            requester: "clerk",
        }
        .is_met(votes)
    }

    #[test]
    fn no_demand_still_needs_one_vote() {
        assert!(!is_met(&[], &[]));
        assert!(is_met(&[], &[vote("clerk", &[], Via::Client)]));
    }

    #[test]
    fn only_votes_with_a_named_role_count() {
        let two_managers = [wanting(&["manager", "director"], 2, false)];
        let first = vote("first", &["manager"], Via::Server);
        assert!(!is_met(
            &two_managers,
            &[first.clone(), vote("other", &["finance"], Via::Server)]
        ));
        assert!(is_met(
            &two_managers,
            &[first, vote("other", &["director"], Via::Server)]
        ));
    }

    #[test]
    fn each_demand_must_be_met_and_one_vote_may_meet_several() {
        let both = [
            wanting(&["manager"], 1, false),
            wanting(&["finance"], 1, false),
        ];
        assert!(!is_met(&both, &[vote("first", &["manager"], Via::Server)]));
        assert!(is_met(
            &both,
            &[vote("first", &["manager", "finance"], Via::Server)]
        ));
    }

    #[test]
    fn the_requester_counts_unless_the_policy_says_not() {
        let own = [vote("clerk", &["manager"], Via::Server)];
        assert!(is_met(&[wanting(&["manager"], 1, false)], &own));
        assert!(!is_met(&[wanting(&["manager"], 1, true)], &own));
    }

    #[test]
    fn the_store_has_every_role_but_one_vote_and_a_client_prompt_has_none() {
        let owner = [vote("owner", &[], Via::Store)];
        assert!(is_met(&[wanting(&["manager"], 1, false)], &owner));
        assert!(!is_met(&[wanting(&["manager"], 2, false)], &owner));
        assert!(!is_met(
            &[wanting(&[], 1, false)],
            &[vote("other", &[], Via::Client)]
        ));
    }
}
