//! What conversations have read. Labels decide; where a value came from is only evidence for a person.

mod identifiers;
pub(crate) mod trail;

use askfirst_policy::{Labels, Policy};
use askfirst_store::calls::Call;
use askfirst_store::conversations::{Bringer, Origin, Reading, of_session};
use askfirst_store::{Db, Result, Tx};

use crate::call::facts::flow_of;
use identifiers::digests_in;

/// Something that an agent is given, such as the result of a call.
#[derive(Clone)]
pub struct Given {
    pub labels: Labels,
    /// The tool, or else `attachment`, or a method such as `resources/read`.
    pub tool: String,
    pub call_id: Option<String>,
}

/// The digests of a call's identifiers and of its result's. They are found before the store's lock is taken.
pub(crate) struct Values {
    sent: Vec<i64>,
    received: Vec<i64>,
    is_whole: bool,
}

impl Given {
    pub(crate) fn by(call: &Call, reading: &Reading) -> Self {
        Self {
            labels: labels(&reading.returns),
            tool: call.tool.clone(),
            call_id: Some(call.id.clone()),
        }
    }

    pub(crate) fn store_labels(&self, tx: &mut Tx<'_>, conversation: &str) -> Result<()> {
        for label in self.labels.words() {
            let bringer = Bringer {
                label,
                tool: self.tool.clone(),
                call_id: self.call_id.clone(),
            };
            tx.add_label(conversation, &bringer)?;
        }
        Ok(())
    }

    pub(crate) fn store_values(
        &self,
        tx: &mut Tx<'_>,
        conversation: &str,
        values: &Values,
    ) -> Result<()> {
        // A result that repeats what it was sent is not where that came from.
        tx.add_values(conversation, Origin::Known, &values.sent, true)?;
        let origin = if self.labels.untrusted {
            Origin::Untrusted {
                tool: &self.tool,
                call_id: self.call_id.as_deref(),
            }
        } else {
            Origin::Known
        };
        tx.add_values(conversation, origin, &values.received, values.is_whole)
    }
}

impl Values {
    /// Both are JSON texts.
    pub fn of(arguments: &str, result: &str) -> Self {
        let (received, is_whole) = digests_in(result);
        Self {
            sent: digests_in(arguments).0,
            received,
            is_whole,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sent.is_empty() && self.received.is_empty()
    }
}

pub(crate) fn labels(words: &[String]) -> Labels {
    Labels::of_words(words.iter().map(String::as_str))
}

pub(crate) fn labels_of(bringers: &[Bringer]) -> Labels {
    Labels::of_words(bringers.iter().map(|it| it.label.as_str()))
}

/// Stores a call's labels before it is sent, so that no result, error or progress can come before them.
/// `read` is what its conversation had read. Gives the labels, with those of any notes that it may recall.
pub(crate) fn before_sending(
    tx: &mut Tx<'_>,
    reading: &Reading,
    read: Labels,
    mut given: Given,
) -> Result<Labels> {
    if let Some(notes) = &reading.notes {
        if reading.saves_note {
            let saved = Given {
                labels: read,
                ..given.clone()
            };
            saved.store_labels(tx, notes)?;
        } else {
            given.labels = given.labels | labels_of(&tx.bringers(notes)?);
        }
    }
    given.store_labels(tx, &reading.conversation)?;
    Ok(given.labels)
}

/// As [`before_sending`], for a call that is stored or that a host's prompt asks about.
pub(crate) fn before_starting(tx: &mut Tx<'_>, call: &mut Call) -> Result<()> {
    let Some(mut reading) = call.details.reading.take() else {
        return Ok(());
    };
    let given = Given::by(call, &reading);
    reading.returns = before_sending(tx, &reading, flow_of(call), given)?.words();
    call.details.reading = Some(reading);
    Ok(())
}

/// Notes the values in a stored call's result.
pub fn note_result(tx: &mut Tx<'_>, call: &Call) -> Result<()> {
    let (Some(reading), Some(result)) = (&call.details.reading, &call.result) else {
        return Ok(());
    };
    let values = Values::of(call.arguments.get(), result.get());
    Given::by(call, reading).store_values(tx, &reading.conversation, &values)
}

/// `json` holds the person's words.
pub(crate) fn note_typed(tx: &mut Tx<'_>, conversation: &str, json: &str) -> Result<()> {
    tx.add_values(conversation, Origin::Typed, &digests_in(json).0, true)
}

/// A hosted session's conversation, which its helpers and members share. Attachments and notes are rare and label it
/// under any policy, so that a later one finds them.
pub struct SessionFlow {
    conversation: String,
    traces_values: bool,
}

impl SessionFlow {
    pub fn new(policy: &Policy, session: &str) -> Self {
        Self {
            conversation: of_session(session),
            traces_values: policy.follows_flow(),
        }
    }

    pub fn labels(&self, db: &mut Db) -> Result<Labels> {
        Ok(labels_of(&db.bringers(&self.conversation)?))
    }

    pub fn note_typed(&self, tx: &mut Tx<'_>, text: &str) -> Result<()> {
        if !self.traces_values {
            return Ok(());
        }
        note_typed(tx, &self.conversation, &serde_json::to_string(text)?)
    }

    /// For what comes by no tool's word: an attachment, or notes.
    pub fn note_given(&self, tx: &mut Tx<'_>, given: &Given, text: &str) -> Result<()> {
        given.store_labels(tx, &self.conversation)?;
        if !self.traces_values {
            return Ok(());
        }
        let values = Values::of("", &serde_json::to_string(text)?);
        given.store_values(tx, &self.conversation, &values)
    }
}
