//! A click in Slack as a vote of the linked person. It takes the path of every other vote, and so has the same checks.

use std::time::Duration;

use askfirst_policy::SlackApp;
use askfirst_store::calls::{Decider, Status};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::api::{self, Fault};
use super::blocks::{APPROVE, REJECT, Shown, rejection_form};
use super::channel::refresh;
use crate::approvals::desk::Desk;
use crate::approvals::vote::{Answer, Ballot};
use crate::authority::holder::Holder;
use crate::call::error::{Error, Result};
use crate::call::view::CallView;
use crate::upkeep::receivers::Receivers;
use crate::upkeep::webhooks::sentence::{escape, plain};

/// A notice that comes later than this is of no use.
const LONGEST_WAIT: u64 = 10_000;

#[derive(Clone)]
pub(super) struct Clicks {
    pub parts: Receivers,
    pub app: SlackApp,
}

struct Click {
    /// With their own workspace's id, which in a shared channel is not the app's.
    workspace: String,
    user: String,
    origin: Origin,
    step: Step,
}

/// The button that was pressed. The form for a reason carries it along.
#[derive(Serialize, Deserialize)]
struct Origin {
    channel: String,
    shown: Shown,
}

enum Step {
    Approve,
    AskForReason { trigger: String },
    Reject { reason: Option<String> },
}

impl Click {
    /// `None` for anything else, such as a press on a link.
    fn read(payload: &Value) -> Option<Self> {
        let text = |pointer: &str| Some(payload.pointer(pointer)?.as_str()?.to_owned());
        let (origin, step) = match &*text("/type")? {
            "block_actions" => {
                let step = match &*text("/actions/0/action_id")? {
                    APPROVE => Step::Approve,
                    REJECT => Step::AskForReason {
                        trigger: text("/trigger_id")?,
                    },
                    _ => return None,
                };
                let origin = Origin {
                    channel: text("/container/channel_id")?,
                    shown: serde_json::from_str(&text("/actions/0/value")?).ok()?,
                };
                (origin, step)
            }
            "view_submission" if text("/view/callback_id")? == REJECT => {
                let reason = text("/view/state/values/reason/reason/value");
                let origin = serde_json::from_str(&text("/view/private_metadata")?).ok()?;
                (origin, Step::Reject { reason })
            }
            _ => return None,
        };
        Some(Self {
            workspace: text("/user/team_id")?,
            user: text("/user/id")?,
            origin,
            step,
        })
    }
}

impl Clicks {
    pub fn take(&self, payload: Value) {
        if let Some(click) = Click::read(&payload) {
            self.parts.pipeline.runs().spawn(self.clone().handle(click));
        }
    }

    async fn handle(self, click: Click) {
        let Err(error) = self.answer(&click).await else {
            return;
        };
        let why = match &error {
            Error::NotFound(..) => "this server does not know the call".into(),
            Error::Store(_) => {
                "the store cannot be reached; look at the card before you try again".into()
            }
            Error::Stale { .. } => "the call has changed since you saw it; read it again".into(),
            other => other.to_string(),
        };
        self.tell(&click, &format!("Your answer was not counted: {why}."))
            .await;
    }

    async fn answer(&self, click: &Click) -> Result<()> {
        let desk = Desk::of(self.parts.pipeline.clone());
        let shown = &click.origin.shown;
        let holder = self.holder(&desk, click).await?;
        let call = desk.get(&shown.call).await?;
        let (decision, reason) = match &click.step {
            Step::AskForReason { trigger } => {
                return self.ask_for_reason(click, trigger, &call).await;
            }
            Step::Approve => (Answer::Approve, None),
            Step::Reject { reason } => (Answer::Reject, reason.clone()),
        };
        // A double click, or an envelope that came twice, is no second answer and no fault.
        let is_repeat = |call: &CallView| {
            call.revision == shown.revision && has_answered(&holder, decision, call)
        };
        if is_repeat(&call) {
            return Ok(());
        }
        let earlier = call.earlier.as_ref().map(|it| &it.id);
        if decision == Answer::Approve
            && call.status == Status::Pending
            && earlier != shown.earlier.as_ref()
        {
            self.parts
                .store()
                .write(move |tx| refresh(tx, &call.id))
                .await?;
            let why = "an equal call has run since this card was drawn; read it again";
            return Err(Error::Conflict(why.into()));
        }
        let ballot = Ballot {
            revision: Some(shown.revision),
            reason,
            ..Ballot::new(decision)
        };
        let mut voter = holder.voter()?;
        voter.slack_user = Some(slack_user(click));
        match desk.decide(&call.id, voter, ballot).await {
            Ok(_) => Ok(()),
            Err(_) if desk.get(&call.id).await.is_ok_and(|call| is_repeat(&call)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    async fn holder(&self, desk: &Desk, click: &Click) -> Result<Holder> {
        let (store, user) = (self.parts.store(), slack_user(click));
        let wanted = user.clone();
        if let Some(person) = store.read(move |db| db.person_in_slack(&wanted)).await? {
            return Ok(Holder::new(person, None));
        }
        let unlinked = format!("the Slack user {user} is linked to nobody in askfirst");
        let refusal = Error::Forbidden(unlinked.clone());
        desk.record_refused_vote(
            &click.origin.shown.call,
            format!("slack:{user}"),
            Some(user.clone()),
            &refusal,
        )
        .await;
        let mut advice = format!("An admin can run `askfirst people slack NAME {user}`");
        let has_provider = matches!(
            self.parts.pipeline.registry().policy().settings().oidc,
            Ok(Some(_))
        );
        if let Some(console) = self.parts.console().filter(|_| has_provider) {
            advice += &format!(
                ". If you sign in through your company, link it yourself at {console}/slack "
            );
        }
        Err(Error::Forbidden(format!("{unlinked}. {advice}")))
    }

    async fn ask_for_reason(&self, click: &Click, trigger: &str, call: &CallView) -> Result<()> {
        if call.status != Status::Pending {
            return Err(Error::WrongStatus(call.status, Status::Pending));
        }
        let view = rejection_form(&serde_json::to_string(&click.origin)?, &call.tool);
        match api::call(
            &self.app,
            "views.open",
            &json!({"trigger_id": trigger, "view": view}),
        )
        .await
        {
            Ok(_) => Ok(()),
            // The same envelope has opened it already.
            Err(fault) if fault.is_one_of(&["exchanged_trigger_id"]) => Ok(()),
            Err(fault) => Err(Error::Unavailable(format!(
                "the form for a reason did not open ({fault}); press Reject again"
            ))),
        }
    }

    /// Only the one who clicked sees it.
    async fn tell(&self, click: &Click, text: &str) {
        let notice =
            json!({"channel": click.origin.channel, "user": click.user, "text": escape(text)});
        let send = || api::call(&self.app, "chat.postEphemeral", &notice);
        let mut outcome = send().await;
        if let Err(Fault::RateLimited(wait)) = outcome
            && wait.unsigned_abs() <= LONGEST_WAIT
        {
            sleep(Duration::from_millis(wait.unsigned_abs())).await;
            outcome = send().await;
        }
        if let Err(fault) = outcome {
            tracing::warn!("a Slack user was not told why their answer did not count: {fault}");
        }
    }
}

fn slack_user(click: &Click) -> String {
    plain(&format!("{}/{}", click.workspace, click.user))
}

fn has_answered(holder: &Holder, decision: Answer, call: &CallView) -> bool {
    match decision {
        Answer::Approve => call.voter_ids.contains(&holder.id) && call.status != Status::Rejected,
        Answer::Reject => {
            let decider = Decider::Person(holder.name.clone()).to_string();
            call.status == Status::Rejected && call.decider == Some(decider)
        }
    }
}
