//! What is left out of a conversation, so that a model takes it again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::history::Message;
use crate::attachment::Body;

/// By position in the history, which only grows. Each method says whether it left out anything more.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Omitted {
    pub messages_before: usize,
    pub files_before: usize,
    pub reasoning_before: usize,
    /// Only the calls of these stay, so that the model knows what has been done.
    pub words: Vec<Range<usize>>,
}

impl Omitted {
    /// As it was when this model last answered.
    pub fn so_far(history: &[Message], origin: &str) -> Self {
        let latest = history.iter().rev().find_map(|message| match message {
            Message::Assistant { trace, .. } if trace.origin == origin => Some(&trace.omitted),
            _ => None,
        });
        latest.cloned().unwrap_or_default()
    }

    pub fn older_half(&mut self, history: &[Message]) -> bool {
        let starts: Vec<usize> = turn_starts(history)
            .filter(|start| *start >= self.messages_before)
            .collect();
        let middle = starts.get(starts.len() / 2).copied();
        raise(&mut self.messages_before, middle.unwrap_or_default())
    }

    pub fn reasoning(&mut self, history: &[Message]) -> bool {
        raise(&mut self.reasoning_before, history.len())
    }

    pub fn earlier_files(&mut self, history: &[Message]) -> bool {
        let Some(start) = plain_new_turn(history) else {
            return false;
        };
        let sent = history.get(self.files_before.max(self.messages_before)..start);
        sent.is_some_and(|sent| sent.iter().any(has_binary_file))
            && raise(&mut self.files_before, start)
    }

    pub fn failed_turns(&mut self, history: &[Message]) -> bool {
        let Some(failed) = failed_turns(history).filter(|it| !self.words.contains(it)) else {
            return false;
        };
        self.words.push(failed);
        true
    }

    pub fn earlier_turns(&mut self, history: &[Message]) -> bool {
        let start = plain_new_turn(history).unwrap_or_default();
        raise(&mut self.messages_before, start)
    }
}

/// The turns just before a new one, if they have failed. What made them fail may still be there.
pub(super) fn failed_turns(history: &[Message]) -> Option<Range<usize>> {
    let end = plain_new_turn(history)?;
    let earlier = history.get(..end)?;
    let last_answer = earlier.iter().rposition(is_final_answer);
    let start = last_answer.map_or(0, |at| at + 1);
    let has_failed = |message: &Message| matches!(message, Message::Refused | Message::Failed);
    earlier
        .get(start..)?
        .iter()
        .any(has_failed)
        .then_some(start..end)
}

/// A declined turn's words are never sent again, so after two the cause is likely in a turn that was answered.
pub(super) fn keeps_being_declined(history: &[Message]) -> bool {
    let since_answer = history.iter().rev().take_while(|it| !is_final_answer(it));
    since_answer
        .filter(|it| matches!(it, Message::Declined))
        .count()
        >= 2
}

pub(super) fn is_final_answer(message: &Message) -> bool {
    matches!(message, Message::Assistant { calls, .. } if calls.is_empty())
}

/// The start of the newest turn, unless it holds a likelier cause of failure than earlier ones do: a file or a result.
fn plain_new_turn(history: &[Message]) -> Option<usize> {
    let start = turn_starts(history).last()?;
    let is_suspect = |it: &Message| has_binary_file(it) || matches!(it, Message::Assistant { .. });
    (!history.get(start..)?.iter().any(is_suspect)).then_some(start)
}

fn turn_starts(history: &[Message]) -> impl Iterator<Item = usize> {
    let numbered = history.iter().enumerate();
    numbered.filter_map(|(at, message)| matches!(message, Message::User { .. }).then_some(at))
}

pub(super) fn has_binary_file(message: &Message) -> bool {
    let Message::User { files, .. } = message else {
        return false;
    };
    files.iter().any(|file| matches!(file.body, Body::Data(_)))
}

fn raise(mark: &mut usize, to: usize) -> bool {
    let is_higher = to > *mark;
    *mark = to.max(*mark);
    is_higher
}
