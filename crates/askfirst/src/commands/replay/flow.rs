//! What each logged conversation would have read under the new policy.

use std::collections::HashMap;
use std::time::SystemTime;

use askfirst_gate::internal::CONVERSATION_IDLE;
use askfirst_policy::{Decision, Facts, Labels, Verdict};
use askfirst_store::log::Record;

#[derive(Default)]
pub struct Conversations(HashMap<[Option<String>; 4], Conversation>);

pub struct Conversation {
    used_at: SystemTime,
    /// What its calls returned under the policy of the time, and would return now.
    before: Labels,
    after: Labels,
}

impl Conversations {
    pub fn of(&mut self, record: &Record, at: SystemTime) -> &mut Conversation {
        let name = &record.facts.conversation;
        // A session's helpers and members share it.
        let agent = record
            .agent
            .clone()
            .filter(|_| record.door.as_deref() != Some("session"));
        let key = [
            name.clone(),
            agent,
            record.person.clone(),
            record.facts.machine.clone(),
        ];
        let fresh = || Conversation {
            used_at: at,
            before: Labels::NONE,
            after: Labels::NONE,
        };
        let conversation = self.0.entry(key).or_insert_with(fresh);
        let idle = at.duration_since(conversation.used_at).unwrap_or_default();
        if name.is_none() && idle > CONVERSATION_IDLE {
            *conversation = fresh();
        }
        conversation.used_at = at;
        conversation
    }
}

impl Conversation {
    /// A logged label that none of its calls explains came another way, as with an attachment, and still counts.
    pub fn labels(&self, logged: &Facts) -> Labels {
        self.after | logged.flow.without(self.before)
    }

    /// A call that asks is taken to be approved.
    pub fn note(&mut self, logged: &Facts, before: Verdict, after: &Decision) {
        if before != Verdict::Deny {
            self.before = self.before | logged.returned;
        }
        if after.decision != Verdict::Deny {
            self.after = self.after | after.returns;
        }
    }
}
