//! The tools that the loop runs itself, once the gate has let them: memory, helpers and members.

use askfirst_gate::internal::Given;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Ending, Ledger, MAIN, OpenCall, OwnTool, Speaker, Thread};
use crate::model::Message;
use crate::{Error, Result, memory};

#[derive(Deserialize)]
struct Note {
    text: String,
}

#[derive(Deserialize)]
struct Task {
    task: String,
    member: Option<String>,
}

impl Ledger<'_, '_> {
    /// Gives the result, or `None` where a new thread will.
    pub(super) fn run_built_in(
        &mut self,
        tool: OwnTool,
        open: &OpenCall,
        arguments: &RawValue,
    ) -> Result<Option<String>> {
        let caller = self.session.caller(&open.speaker.agent);
        match tool {
            OwnTool::Remember => {
                let Note { text } = serde_json::from_str(arguments.get())?;
                let labels = self.flow().labels(self.tx)?;
                memory::remember(self.tx, &caller, &text, labels).map(Some)
            }
            OwnTool::Recall => {
                let (notes, labels) = memory::recall(self.tx, &caller)?;
                let given = Given {
                    labels,
                    tool: open.name.clone(),
                    call_id: open.call_id.clone(),
                };
                self.flow().note_given(self.tx, &given, &notes)?;
                Ok(Some(notes))
            }
            OwnTool::SpawnSubtask => {
                let Task { task, .. } = serde_json::from_str(arguments.get())?;
                self.start_thread(
                    open,
                    Speaker {
                        helper: true,
                        ..open.speaker.clone()
                    },
                    true,
                    task,
                )
            }
            OwnTool::Delegate => {
                let Task { task, member } = serde_json::from_str(arguments.get())?;
                let agents = self.policy.agents();
                let team = agents
                    .get(&open.speaker.agent)
                    .map_or(&[][..], |agent| &agent.members);
                let agent = member
                    .as_ref()
                    .filter(|name| team.contains(name))
                    .and_then(|name| agents.get(name));
                let agent = agent.ok_or_else(|| {
                    Error::Invalid(format!("`member` is one of: {}", team.join(", ")))
                })?;
                if !agent.admits(&caller.roles) {
                    return Err(Error::Forbidden(format!(
                        "`{}` admits none of this person's roles",
                        agent.name
                    )));
                }
                let speaker = Speaker {
                    agent: agent.name.clone(),
                    member,
                    ..open.speaker.clone()
                };
                self.start_thread(open, speaker, open.no_approver || agent.no_approver, task)
            }
        }
    }

    fn start_thread(
        &mut self,
        open: &OpenCall,
        speaker: Speaker,
        no_approver: bool,
        task: String,
    ) -> Result<Option<String>> {
        let turn = self.turn()?;
        let depth = turn
            .thread(open.speaker.thread())
            .map_or(0, |parent| parent.depth)
            + 1;
        if depth > turn.most_depth {
            let limit = turn.most_depth;
            return Err(Error::Invalid(format!(
                "tasks are handed on at most {limit} deep (`limits.depth`)"
            )));
        }
        if task.trim().is_empty() {
            return Err(Error::Invalid("`task` is empty".into()));
        }
        let speaker = Speaker {
            parent: Some(open.id.clone()),
            ..speaker
        };
        turn.threads.push(Thread {
            speaker,
            depth,
            no_approver,
            tainted: open.tainted,
            ..Thread::default()
        });
        self.append(
            &open.id,
            &Message::User {
                text: task,
                files: Vec::new(),
            },
        )?;
        Ok(None)
    }

    /// A helper's or a member's last words, or its failure, are the result of the call that started it.
    pub fn end_thread(
        &mut self,
        id: &str,
        report: Result<String, String>,
        withheld: &[String],
    ) -> Result<()> {
        let turn = self.turn()?;
        let Some(thread) = turn
            .threads
            .extract_if(.., |thread| thread.speaker.thread() == id)
            .next()
        else {
            return Ok(());
        };
        let Some(open) = turn.call(id).filter(|_| id != MAIN).cloned() else {
            return report.map_or_else(|why| self.end_turn(Ending::Error(why)), |_| Ok(()));
        };
        if thread.tainted {
            self.taint(open.speaker.thread());
        }
        let mut notes = String::new();
        if !withheld.is_empty() {
            notes += "\n\nThese tools were withheld from the helper. If one is needed, call it yourself: ";
            notes += &withheld.join(", ");
        }
        if !thread.refused.is_empty() {
            notes += "\n\nThese calls of the helper were refused and have NOT run. If one is needed, make it yourself:\n- ";
            notes += &thread.refused.join("\n- ");
        }
        self.answer(
            &open,
            report.map(|text| text + &notes).map_err(|why| why + &notes),
        )
    }
}
