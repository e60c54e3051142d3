//! Where a turn stands: the snapshot from which any process carries on.

mod built_ins;
mod calls;
mod ledger;
mod outcome;
mod reply;

use askfirst_policy::{BuiltIn, TurnLimits};
use askfirst_store::{Millis, millis};
use serde::{Deserialize, Serialize};

use crate::model::Usage;

pub use ledger::{Ending, LEASE, Ledger};
pub use reply::Offered;

/// The thread of the session's own agent. Any other is named by the tool call that started it.
pub const MAIN: &str = "";

/// In one answer of a model, or from buttons at one time.
pub const MOST_CALLS: usize = 128;

#[derive(Clone, Serialize, Deserialize)]
pub struct Turn {
    /// The number of the last event before it.
    pub start: i64,
    pub threads: Vec<Thread>,
    pub calls: Vec<OpenCall>,
    /// Answers of models so far, in all its threads.
    pub steps: u32,
    pub most_steps: u32,
    pub most_depth: u32,
    /// The clock runs only while the turn does.
    pub time_left: Millis,
    pub running_since: Option<Millis>,
    pub lease: Option<Lease>,
    /// Of all its threads, as far as providers report it.
    pub usage: Option<Usage>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lease {
    pub token: String,
    pub until: Millis,
}

/// One model's side of a turn: the agent's, a helper's or a member's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Thread {
    pub speaker: Speaker,
    pub depth: u32,
    pub steps: u32,
    pub no_approver: bool,
    /// The main thread's is the session's.
    pub tainted: bool,
    /// A helper's calls that the gate refused, for its report.
    pub refused: Vec<String>,
}

/// Who makes a call, as events show it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Speaker {
    pub agent: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub helper: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub direct: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
}

/// A call that has no result yet.
#[derive(Clone, Serialize, Deserialize)]
pub struct OpenCall {
    /// The `tool_call_id`, which no other call of the session has.
    pub id: String,
    pub name: String,
    pub speaker: Speaker,
    /// As it was when the call was made: results that came later cannot have shaped it.
    pub tainted: bool,
    pub no_approver: bool,
    pub built_in: Option<OwnTool>,
    /// The gate's.
    pub call_id: Option<String>,
    pub stage: Stage,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The gate has not seen it. A model's text need not be JSON.
    New {
        arguments: String,
    },
    Asked {
        revision: u32,
    },
    AtGate,
    /// A function tool or a built-in one that may run.
    Claimable,
    AtClient,
    /// A helper or a member is at work on it.
    Delegated,
}

/// The stored form of [`BuiltIn`].
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnTool {
    Remember,
    Recall,
    SpawnSubtask,
    Delegate,
}

/// What only a holder of the lease can do, because it cannot be done in a transaction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Work {
    Ask { thread: String },
    Submit { tool_call_id: String },
    Claim { call_id: String },
}

impl Turn {
    pub fn new(start: i64, limits: TurnLimits) -> Self {
        Self {
            start,
            threads: Vec::new(),
            calls: Vec::new(),
            steps: 0,
            most_steps: limits.steps,
            most_depth: limits.depth,
            time_left: millis(limits.time),
            running_since: None,
            lease: None,
            usage: None,
        }
    }

    pub fn thread(&self, id: &str) -> Option<&Thread> {
        self.threads
            .iter()
            .find(|thread| thread.speaker.thread() == id)
    }

    pub fn thread_mut(&mut self, id: &str) -> Option<&mut Thread> {
        self.threads
            .iter_mut()
            .find(|thread| thread.speaker.thread() == id)
    }

    pub fn call(&self, id: &str) -> Option<&OpenCall> {
        self.calls.iter().find(|call| call.id == id)
    }

    /// The threads that have all their results, and so need their model.
    pub fn ready(&self) -> impl Iterator<Item = &Thread> {
        let waits = |id: &str| {
            self.calls
                .iter()
                .any(|call| !call.speaker.direct && call.speaker.thread() == id)
        };
        self.threads
            .iter()
            .filter(move |thread| !waits(thread.speaker.thread()))
    }

    /// Calls reach the gate one at a time, in the order in which they were made, and then run side by side.
    pub fn work(&self) -> Vec<Work> {
        let asks = self.ready().map(|thread| Work::Ask {
            thread: thread.speaker.thread().to_owned(),
        });
        let new = self
            .calls
            .iter()
            .find(|call| matches!(call.stage, Stage::New { .. }));
        let claimable = self
            .calls
            .iter()
            .filter(|call| call.stage == Stage::Claimable);
        asks.chain(new.map(|call| Work::Submit {
            tool_call_id: call.id.clone(),
        }))
        .chain(claimable.filter_map(|call| {
            Some(Work::Claim {
                call_id: call.call_id.clone()?,
            })
        }))
        .collect()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.running_since
            .map(|since| since.saturating_add(self.time_left))
    }
}

impl Speaker {
    pub fn thread(&self) -> &str {
        self.parent.as_deref().unwrap_or(MAIN)
    }
}

impl From<BuiltIn> for OwnTool {
    fn from(tool: BuiltIn) -> Self {
        match tool {
            BuiltIn::Remember => Self::Remember,
            BuiltIn::Recall => Self::Recall,
            BuiltIn::SpawnSubtask => Self::SpawnSubtask,
            BuiltIn::Delegate => Self::Delegate,
        }
    }
}
