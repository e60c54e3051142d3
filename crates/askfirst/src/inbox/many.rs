//! Rejecting many calls with one reason. A call that arrives while the person chooses is not among them.

use anyhow::Result;
use askfirst_gate::internal::visible_line;
use askfirst_gate::{Answer, Ballot, CallView};

use super::forms;
use crate::backend::Backend;
use crate::card;
use crate::output::say;

/// A call, with the index of its backend.
type Waiting = (usize, CallView);

pub struct Rejection<'a> {
    calls: Vec<&'a Waiting>,
    ballot: Ballot,
}

/// `None` if the person goes back.
pub fn choose<'a>(shown: &CallView, waiting: &'a [Waiting]) -> Result<Option<Rejection<'a>>> {
    let mut groups = groups(shown, waiting);
    say("\nReject:")?;
    for (number, (name, calls)) in (1..).zip(&groups) {
        say(&visible_line(&format!(
            "  {number}  {name} ({})",
            calls.len()
        )))?;
    }
    let number = forms::ask("Which? (Enter to go back)")?.and_then(|it| it.parse::<usize>().ok());
    let Some(number) = number.filter(|it| (1..=groups.len()).contains(it)) else {
        return Ok(None);
    };
    let (_, calls) = groups.swap_remove(number - 1);
    for (_, call) in &calls {
        say(&visible_line(&format!("  {}", card::in_brief(call))))?;
    }
    let mut ballot = Ballot::new(Answer::Reject);
    Ok(forms::reject(&mut ballot)?.then_some(Rejection { calls, ballot }))
}

fn groups<'a>(shown: &CallView, waiting: &'a [Waiting]) -> Vec<(String, Vec<&'a Waiting>)> {
    let those = |fits: &dyn Fn(&CallView) -> bool| {
        Vec::from_iter(waiting.iter().filter(|(_, call)| fits(call)))
    };
    let mut groups = vec![(
        format!("the calls of {}", shown.tool),
        those(&|call| call.tool == shown.tool && call.server == shown.server),
    )];
    if shown.conversation.is_some() {
        groups.push((
            "the calls of this conversation".into(),
            those(&|call| call.conversation == shown.conversation && call.person == shown.person),
        ));
    }
    if let Some(agent) = &shown.agent {
        groups.push((
            format!("the calls by {agent}"),
            those(&|call| call.agent == shown.agent),
        ));
    }
    groups.push(("all that are waiting".into(), those(&|_| true)));
    groups
}

impl Rejection<'_> {
    /// Gives the note to show.
    pub async fn send(self, backends: &[Backend]) -> String {
        let mut rejected = 0;
        let mut failure = String::new();
        for (at, call) in &self.calls {
            let Some(backend) = backends.get(*at) else {
                continue;
            };
            match backend.decide(&call.id, self.ballot.clone()).await {
                Ok(_) => rejected += 1,
                Err(error) => failure = format!(" Not {}: {error:#}", call.tool),
            }
        }
        format!("Rejected {rejected} of {}.{failure}", self.calls.len())
    }
}
