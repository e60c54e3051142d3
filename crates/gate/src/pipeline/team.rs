//! The pipeline on a machine that has joined a server. The team's policy is a second layer of each judgement, and an
//! ask that names approvers is parked on the server. It has no row here, so nobody here can answer it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use askfirst_places::Disk;
use askfirst_policy::{self as policy, Decision, Effect, Facts, Labels, Target, ToolDef, Verdict};
use askfirst_store::calls::{Runner, Status};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

use super::Pipeline;
use super::submit::Step;
use super::wait::{RETRY, Waiter};
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::request::{Release, Request};
use crate::call::view::CallView;
use crate::team::wire::Ask;
use crate::team::{Client, Failure, Joined, Team};

/// What the team's policy calls the server of a person's own HTTP tools.
const OWN_TOOLS: &str = "tools";
/// One request to the server waits no longer, which proxies bear.
const POLL: Duration = Duration::from_secs(20);
/// After this, only sending the same call again picks it up.
const REMEMBERED_FOR: Duration = Duration::from_secs(24 * 3600);

pub(super) struct Membership {
    team: Team,
    /// By the server's id.
    parked: Mutex<HashMap<String, (Request, Instant)>>,
}

/// The team's share in a judgement.
pub(super) struct Layer {
    pub digest: String,
    /// The facts with the survey that the team's policy took.
    pub surveyed: Option<Box<Facts>>,
    /// Where only the server can answer.
    pub ask: Option<Ask>,
}

impl Membership {
    pub fn new(team: Team) -> Self {
        Self {
            team,
            parked: Mutex::default(),
        }
    }
}

impl Pipeline {
    fn joined(&self) -> Result<Option<Arc<Joined>>> {
        let membership = self.0.membership.as_ref();
        membership.map_or(Ok(None), |it| it.team.joined())
    }

    pub(crate) fn has_joined(&self) -> bool {
        !matches!(self.joined(), Ok(None))
    }

    pub(super) fn team_follows_flow(&self) -> bool {
        // A team's policy that cannot be read refuses the call anyway.
        matches!(self.joined(), Ok(Some(joined)) if joined.policy.follows_flow())
    }

    /// What a server's resources hold, and whether it keeps notes.
    pub(super) fn team_says_of(&self, server: &str) -> (Labels, bool) {
        match self.joined() {
            Ok(Some(joined)) => {
                let (policy, agent) = (&joined.policy, Some(&*joined.state.terms.agent));
                (
                    policy.declared_of_server(agent, server),
                    policy.has_notes_on(agent, server),
                )
            }
            Ok(None) => (Labels::NONE, false),
            Err(_) => (Labels::BOTH, false),
        }
    }

    pub(super) async fn keep_in_touch(&self) {
        if let Some(membership) = &self.0.membership {
            membership.team.keep_in_touch().await;
        }
    }

    /// Puts the decision of the person's own file under the team's.
    pub(super) fn under_team(
        &self,
        own: Decision,
        request: &Request,
        definition: Option<&ToolDef>,
    ) -> Result<(Decision, Option<Box<Layer>>)> {
        let Some(joined) = self.joined()? else {
            return Ok((own, None));
        };
        let (server, tool) = match &own.target {
            _ if request.runner() == Runner::Host => {
                (request.host_server.as_deref(), &*request.tool)
            }
            Some(Target::Server { server, tool }) => (Some(&**server), &**tool),
            Some(target) => (Some(OWN_TOOLS), target.tool()),
            None => return Ok((own, None)),
        };
        let mut facts = Facts {
            hints: definition
                .filter(|_| request.runner() != Runner::Host)
                .map(|it| it.hints),
            // The own file chooses what gives a preview, so no rule of the team's may rest on one.
            preview: None,
            ..request.facts.clone()
        };
        let terms = &joined.state.terms;
        let question = policy::Request {
            tool,
            arguments: request.arguments.get(),
            agent: Some(&terms.agent),
            caller: Some(&terms.person),
            roles: &terms.roles,
            no_approver: request.no_approver,
            tainted: request.tainted,
            direct: request.direct,
            facts: Default::default(),
        };
        let unsurveyed = policy::Request {
            facts: &facts,
            ..question
        };
        facts.survey = joined.policy.survey_host(server, &unsurveyed, &Disk::new());
        let team = joined.policy.decide_host(
            server,
            &policy::Request {
                facts: &facts,
                ..question
            },
        )?;

        let names_approvers = team.verdict == Verdict::Ask && team.approvers().next().is_some();
        let (server, tool) = (server.map(str::to_owned), tool.to_owned());
        let (own_ask, no_approver) = (own.may_wait(), own.no_approver);
        // The own file may call anything a read.
        let is_read = team.does == Some(Effect::Read) && own.does == Some(Effect::Read);
        let mut decision = own.under(team);
        if let Some(why) = joined.state.lapse()
            && decision.verdict != Verdict::Deny
            && !is_read
        {
            decision = decision.denied_because(why);
        }
        let mut ask = (names_approvers && decision.may_wait()).then(|| Ask {
            server,
            tool,
            arguments: request.arguments.get().to_owned(),
            facts: Facts {
                own_ask,
                ..facts.clone()
            },
            no_approver,
            trail: None,
        });
        // A script or a link may have changed since the server was asked.
        if let Some(release) = &request.team_release
            && ask.as_ref().is_none_or(|ask| ask.facts == release.facts)
        {
            decision = decision.released(release.how.clone());
            ask = None;
        }
        let layer = Layer {
            digest: terms.policy.clone(),
            surveyed: facts.survey.is_some().then(|| Box::new(facts)),
            ask,
        };
        Ok((decision, Some(Box::new(layer))))
    }

    /// Parks the call on the server, joins it there, or takes its release. Boxed, since that submits it again.
    pub(super) fn ask_team(&self, mut request: Request, ask: Ask) -> BoxFuture<'_, Result<Step>> {
        Box::pin(async move {
            request.team_release = None;
            let reply = match self.team_client()?.ask(&ask).await {
                Ok(reply) => reply,
                Err(failure) => return Err(self.refuse_for_team(&request, failure).await),
            };
            if reply.released {
                let decider = reply.call.as_ref().and_then(|call| call.decider.as_deref());
                let how = format!(
                    "the team's server released it, on the word of {}",
                    decider.unwrap_or("policy")
                );
                let call = reply.call.map(|call| call.id);
                // Its caller may come back for the result by the server's id.
                request.is_stored |= call.is_some() && request.runner() == Runner::Caller;
                if let Some((membership, id)) = self.0.membership.as_ref().zip(call.as_ref()) {
                    membership.parked.lock().remove(id);
                }
                request.team_release = Some(Box::new(Release {
                    call,
                    how,
                    facts: ask.facts,
                }));
                return self.submit(request).await;
            }
            let call = reply
                .call
                .ok_or_else(|| Error::Unavailable("the team's server gave no answer".into()))?;
            let step = step_of(call.clone(), &request);
            if let (Some(membership), Step::Waiting(_)) = (&self.0.membership, &step) {
                let mut parked = membership.parked.lock();
                parked.retain(|_, (_, at)| at.elapsed() < REMEMBERED_FOR);
                parked.insert(call.id, (request, Instant::now()));
            }
            Ok(step)
        })
    }

    /// Whether this caller's call is parked on the team's server, and not in this gate's store.
    pub fn is_with_team(&self, id: &str, caller: &Caller) -> bool {
        self.parked_with_team(id)
            .is_some_and(|request| request.caller == *caller)
    }

    pub(super) fn parked_with_team(&self, id: &str) -> Option<Request> {
        let parked = self.0.membership.as_ref()?.parked.lock();
        parked.get(id).map(|(request, _)| request.clone())
    }

    pub(super) async fn wait_for_team(
        &self,
        id: &str,
        waiter: Waiter<'_>,
        deadline: Instant,
    ) -> Result<Step> {
        let request = self
            .parked_with_team(id)
            .ok_or_else(|| Error::no_call(id))?;
        let client = self.team_client()?;
        let stopping = self.registry().stopping();
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let is_last = left.is_zero() || waiter.over.is_cancelled() || stopping.is_cancelled();
            let seen = if is_last {
                client.watch(id, Duration::ZERO).await
            } else {
                tokio::select! {
                    seen = client.watch(id, left.min(POLL)) => seen,
                    () = waiter.over.cancelled() => continue,
                    () = stopping.cancelled() => continue,
                }
            };
            let is_wanted = !waiter.over.is_cancelled() && !stopping.is_cancelled();
            match seen {
                // It is judged afresh, and only the same call with the same reach gets the release.
                Ok(call) if call.status == Status::Approved && is_wanted => {
                    return self.submit(request).await;
                }
                Ok(call) if is_last || call.status.is_settled() => {
                    return Ok(step_of(call, &request));
                }
                Err(failure) if is_last || matches!(failure, Failure::Refused(..)) => {
                    return Err(self.refuse_for_team(&request, failure).await);
                }
                // A replica may be restarting.
                _ => sleep_until(deadline.min(Instant::now() + RETRY)).await,
            }
        }
    }

    pub(super) async fn withdraw_from_team(&self, id: &str) -> Result<CallView> {
        Ok(self.team_client()?.withdraw(id).await?)
    }

    fn team_client(&self) -> Result<Client> {
        let joined = self.joined()?;
        let joined =
            joined.ok_or_else(|| Error::Unavailable("this machine has left its team".into()))?;
        Ok(Client::new(&joined.membership)?)
    }

    async fn refuse_for_team(&self, request: &Request, failure: Failure) -> Error {
        let why = format!("it needs the team's approvers, and {failure}");
        let error = self.refuse(request, Error::Unavailable(why)).await;
        // The refusal stands without the store.
        self.store().flush().await.ok();
        error
    }
}

fn step_of(mut call: CallView, request: &Request) -> Step {
    // How to pick it up depends on the door here.
    call.door = request.door.as_str().to_owned();
    call.tool = request.tool.clone();
    match call.status.is_settled() {
        true => Step::Settled(Box::new(call)),
        false => Step::Waiting(Box::new(call)),
    }
}
