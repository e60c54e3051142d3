//! Judging a request: checking its arguments, asking the policy, and finding what would run it.

use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::json;
use askfirst_places::Disk;
use askfirst_policy::{
    self as policy, Decision, Effect, Facts, Limits, ToolDef, Verdict, Workspace,
};
use askfirst_store::calls::{Card, Runner};
use askfirst_store::new_id;
use serde_json::value::RawValue;

use super::hold::Trust;
use super::route::{Route, route};
use super::team::Layer;
use super::{Pipeline, heavy};
use crate::call::error::{Error, Result};
use crate::call::request::Request;
use crate::call::text::mask_text;
use crate::registry::Startup;
use crate::registry::snapshot::{Listing, Snapshot};
use crate::team::wire::Ask;

/// How long a call waits for a server that had failed to come back.
const REVIVAL: Duration = Duration::from_secs(5);

const PREVIEW_TRIES: usize = 3;

/// A request with the policy's word on it, and the state that this came from.
pub(crate) struct Judged {
    pub snapshot: Arc<Snapshot>,
    pub decision: Decision,
    pub(super) trust: Trust,
    /// The request's facts with a fresh survey, where the policy looks at the files that a call reaches.
    surveyed: Option<Box<Facts>>,
    /// `None` where the tool is not there for this caller.
    pub(super) route: Option<Route>,
    /// What the shadow policy says, where that differs.
    pub shadow: Option<Verdict>,
    /// `None` for an MCP call that may well leave no more than a log record.
    pub id: Option<String>,
    /// With the preview that its rules have read. The error is one whose server could not be reached.
    pub(super) card: Option<Box<Result<Card, Box<Card>>>>,
    /// On a machine that has joined a server.
    pub(super) team: Option<Box<Layer>>,
}

/// The proof that a call may be sent with nobody asked. Only [`Judged::into_allowed`] and
/// [`Judged::into_allowed_read`] make one.
pub(super) struct Allowed(Judged);

impl Allowed {
    pub fn into_judged(self) -> Judged {
        self.0
    }
}

impl Judged {
    /// Before any rule, grant or person answers an ask.
    pub fn verdict(&self) -> Verdict {
        self.route
            .as_ref()
            .map_or(Verdict::Deny, |_| self.decision.verdict)
    }

    pub(super) fn into_allowed(self) -> Result<Allowed> {
        match self.verdict() {
            Verdict::Allow => Ok(Allowed(self)),
            Verdict::Ask => Err(Error::Forbidden("the policy asks about it".into())),
            Verdict::Deny => Err(Error::Forbidden(format!("it is denied: {}", self.reason()))),
        }
    }

    /// For a preview or an overview. Neither can wait, so it must be certain to change nothing, and need no person.
    ///
    /// `for_approver` says that the workspace itself names this read for a card, and that the agent will not see it.
    /// That answers a row such as `default: ask`, and nothing that speaks of the tool.
    pub(super) fn into_allowed_read(self, for_approver: bool) -> Result<Allowed> {
        if self.verdict() == Verdict::Deny {
            return self.into_allowed();
        }
        let is_sent_by_gate = matches!(self.route, Some(Route::Mcp { .. } | Route::Http(_)));
        if self.decision.does != Some(Effect::Read) || !is_sent_by_gate {
            return Err(Error::Forbidden(
                "it is not a declared read that the gate can run".into(),
            ));
        }
        if self.needs_person() && !(for_approver && self.decision.asks_only_by_category()) {
            return Err(Error::Forbidden(
                "the policy asks about it, and a preview or an overview cannot wait".into(),
            ));
        }
        Ok(Allowed(self))
    }

    /// Whether it asks, and no rule answers that every time.
    pub(super) fn needs_person(&self) -> bool {
        self.verdict() == Verdict::Ask
            && self
                .decision
                .approve_rules
                .iter()
                .all(|rule| rule.max.is_some())
    }

    pub fn runner(&self, request: &Request) -> Runner {
        match self.route {
            Some(Route::Function(_)) => Runner::Claimant,
            _ => request.runner(),
        }
    }

    /// Those by which it was decided.
    pub fn facts<'a>(&'a self, request: &'a Request) -> &'a Facts {
        let teams = self.team.as_ref().and_then(|it| it.surveyed.as_deref());
        teams.or(self.surveyed.as_deref()).unwrap_or(&request.facts)
    }

    /// Where only the team's server can answer.
    pub(super) fn team_ask(&self) -> Option<&Ask> {
        self.route.as_ref().and(self.team.as_ref()?.ask.as_ref())
    }

    /// How the log names the policy that ruled.
    pub(super) fn policy_digest(&self) -> String {
        self.team
            .as_ref()
            .map_or(&self.snapshot.digest, |it| &it.digest)
            .clone()
    }

    pub fn definition(&self) -> Option<&ToolDef> {
        self.route.as_ref()?.definition()
    }

    /// Why it is denied, in words for the agent.
    pub fn reason(&self) -> String {
        self.route.as_ref().map_or_else(
            || "there is no such tool".into(),
            |_| mask_text(&self.decision.reason_for_agent()).into_owned(),
        )
    }

    /// Whether a tool list that is still to come could change this judgement.
    fn is_provisional(&self) -> bool {
        let snapshot = &self.snapshot;
        let Some(Route::Mcp { server, tool }) = &self.route else {
            return self.route.is_none() && snapshot.is_settling();
        };
        let catalogs = snapshot.workspace.catalogs();
        let is_contested = || {
            let mut earlier = snapshot
                .slots
                .iter()
                .take_while(|(name, _)| **name != server.name);
            earlier.any(|(_, slot)| slot.is_due())
                && !catalogs
                    .get(&server.name)
                    .is_some_and(|catalog| catalog.pinned.contains(&tool.name))
                && snapshot.waits_for_slow_servers()
        };
        snapshot
            .slots
            .get(&server.name)
            .is_some_and(|slot| slot.is_due())
            || is_contested()
    }

    fn server_fault(&self) -> Option<&String> {
        let Some(Route::Mcp { server, .. }) = &self.route else {
            return None;
        };
        match &self.snapshot.slots.get(&server.name)?.listing {
            Listing::Failed(why) => Some(why),
            _ => None,
        }
    }
}

impl Pipeline {
    /// In a gate that does not run its servers, this goes by the pinned tool lists.
    pub(crate) async fn judge(&self, request: &Request) -> Result<Judged> {
        if self.registry().startup() == Startup::AtOpen {
            return self.judge_live(request).await;
        }
        loop {
            let judged = self.judge_by(self.registry().snapshot(), request)?;
            if !self.wait_for_file(&judged).await? {
                return Ok(judged);
            }
        }
    }

    /// Goes by what the tool's server says now, and fails if that server is not usable.
    pub(crate) async fn judge_live(&self, request: &Request) -> Result<Judged> {
        loop {
            let judged = self.judge_by_servers(request).await?;
            if !self.wait_for_file(&judged).await? {
                return Ok(judged);
            }
        }
    }

    async fn judge_by_servers(&self, request: &Request) -> Result<Judged> {
        let mut judged = self.judge_by(self.registry().snapshot(), request)?;
        if judged.verdict() != Verdict::Allow && judged.snapshot.has_unaccepted_changes {
            // Someone may have accepted them a moment ago.
            Box::pin(self.registry().try_sync_pins()).await;
            judged = self.judge_by(self.registry().snapshot(), request)?;
        }
        if judged.server_fault().is_some() && judged.verdict() != Verdict::Deny {
            Box::pin(self.revive_server(&judged)).await;
            judged = self.judge_by(self.registry().snapshot(), request)?;
        }
        while judged.is_provisional()
            && (self.registry().startup() != Startup::OnDemand || judged.route.is_some())
        {
            if let Some(Route::Mcp { server, .. }) = &judged.route {
                server.start(self.registry());
            }
            if self.registry().stopping().is_cancelled() {
                return Err(Error::Unavailable("the gate is stopping".into()));
            }
            let waited = judged.snapshot.waits_for_slow_servers();
            let is_same = |snapshot: &Snapshot| {
                std::ptr::eq(snapshot, &*judged.snapshot)
                    && snapshot.waits_for_slow_servers() == waited
            };
            judged = self.judge_by(
                Box::pin(self.registry().snapshot_when(is_same)).await,
                request,
            )?;
        }
        match judged.server_fault() {
            Some(why) if judged.verdict() != Verdict::Deny => Err(Error::Unavailable(why.clone())),
            _ => Ok(judged),
        }
    }

    /// Where a rule reads the preview, takes it and decides again.
    pub(crate) async fn with_preview(
        &self,
        request: &Request,
        mut judged: Judged,
    ) -> Result<Judged> {
        for _ in 0..PREVIEW_TRIES {
            if !judged.decision.reads_preview || judged.route.is_none() {
                return Ok(judged);
            }
            let card = Box::pin(self.draw_card_if_reachable(request, &judged)).await;
            let mut seen = request.clone();
            seen.facts.preview = card.as_ref().ok().and_then(|card| card.preview.clone());
            let mut again = self.judge_by(self.registry().snapshot(), &seen)?;
            while self.wait_for_file(&again).await? {
                again = self.judge_by(self.registry().snapshot(), &seen)?;
            }
            if again.decision.confirm == judged.decision.confirm {
                again.card = Some(Box::new(card));
                return Ok(again);
            }
            // A new policy, or a tool list that came meanwhile, has changed which tool gives the preview.
            judged = Box::pin(self.judge(request)).await?;
        }
        Err(Error::Unavailable(
            "the tool of its preview keeps changing".into(),
        ))
    }

    /// A server that had failed may be back, and the call should not be refused for the length of a back-off.
    async fn revive_server(&self, judged: &Judged) {
        let Some(Route::Mcp { server, .. }) = &judged.route else {
            return;
        };
        let has_failed = |snapshot: &Snapshot| {
            snapshot
                .slots
                .get(&server.name)
                .is_some_and(|slot| matches!(slot.listing, Listing::Failed(_)))
        };
        let revived = async {
            if server.upstream()?.revive().await {
                self.registry().snapshot_when(has_failed).await;
            }
            Some(())
        };
        tokio::time::timeout(REVIVAL, revived).await.ok();
    }

    pub(super) fn judge_by(&self, snapshot: Arc<Snapshot>, request: &Request) -> Result<Judged> {
        if heavy::is_heavy(request.arguments.get().len()) {
            let (pipeline, request) = (self.clone(), request.clone());
            return heavy::in_turn(move || pipeline.judge_now(snapshot, &request));
        }
        self.judge_now(snapshot, request)
    }

    fn judge_now(&self, snapshot: Arc<Snapshot>, request: &Request) -> Result<Judged> {
        if snapshot.fault.is_some() {
            return Err(Error::Unavailable(
                "the gate's policy has an error, so no call runs; its log says which".into(),
            ));
        }
        let definition = snapshot
            .workspace
            .definition(request.caller.agent.as_deref(), &request.tool);
        check_arguments(
            &request.arguments,
            snapshot.policy.settings().limits,
            definition.map(Arc::as_ref),
        )?;
        let (decision, surveyed) = decide(&snapshot.workspace, request)?;
        let trust = Trust::of(&decision, request, &snapshot);
        let (decision, team) = self.under_team(decision, request, definition.map(Arc::as_ref))?;
        let reachable = decision.target.as_ref().filter(|target| {
            self.registry()
                .reaches(&snapshot, request.door, &request.caller, target)
        });
        let route = match (reachable, definition) {
            (Some(_), _) if request.runner() == Runner::Host => Some(Route::Host),
            (Some(target), Some(definition)) => route(&snapshot, target, definition)?,
            _ => None,
        };
        if let Some(Route::Http(tool)) =
            route.as_ref().filter(|_| decision.verdict != Verdict::Deny)
        {
            tool.check(&request.arguments)?;
        }
        let shadow = snapshot
            .shadow
            .as_ref()
            .map(|shadow| decide(shadow, request).map_or(Verdict::Deny, |(it, _)| it.decision));
        let needs_id = request.runner() == Runner::Gate
            || matches!(route, Some(Route::Http(_)))
            || request.conversation.is_some();
        let shadow = shadow.filter(|it| *it != decision.decision);
        let released = request.team_release.as_ref().and_then(|it| it.call.clone());
        let id = released.or_else(|| needs_id.then(|| new_id("call")));
        Ok(Judged {
            snapshot,
            decision,
            trust,
            surveyed,
            route,
            shadow,
            id,
            card: None,
            team,
        })
    }
}

/// Whoever judges a call is on the machine that would run it, so a claim sees the files as they are by then.
pub(super) fn decide(
    workspace: &Workspace,
    request: &Request,
) -> Result<(Decision, Option<Box<Facts>>)> {
    let question = policy::Request {
        tool: &request.tool,
        arguments: request.arguments.get(),
        agent: request.caller.agent.as_deref(),
        caller: Some(&request.caller.person),
        roles: &request.caller.roles,
        no_approver: request.no_approver,
        tainted: request.tainted,
        direct: request.direct,
        facts: &request.facts,
    };
    let (policy, server) = (workspace.policy(), request.host_server.as_deref());
    let survey = match request.runner() {
        // Its files are on that machine, which has surveyed them.
        _ if request.facts.machine.is_some() => None,
        Runner::Host => policy.survey_host(server, &question, &Disk::new()),
        _ => workspace.survey(&question, &Disk::new()),
    };
    let surveyed = survey.map(|survey| {
        Box::new(Facts {
            survey: Some(survey),
            ..request.facts.clone()
        })
    });
    let question = policy::Request {
        facts: surveyed.as_deref().unwrap_or(&request.facts),
        ..question
    };
    let decision = match request.runner() {
        Runner::Host => policy.decide_host(server, &question)?,
        _ => workspace.decide(&question)?,
    };
    Ok((decision, surveyed))
}

/// Refuses arguments that the gate and the tool might read differently, or that are past a limit.
pub(crate) fn check_arguments(
    arguments: &RawValue,
    limits: Limits,
    tool: Option<&ToolDef>,
) -> Result<()> {
    let text = arguments.get();
    if text.len() > limits.message {
        return Err(Error::Invalid(format!(
            "arguments: larger than the limit of {} bytes (`limits.message`)",
            limits.message
        )));
    }
    if !text.starts_with('{') {
        return Err(Error::Invalid("arguments: expected a JSON object".into()));
    }
    json::verify(text, limits.nesting)?;
    let members = json::members(text)?;
    let twins = json::case_twins(members.iter().map(|(name, _)| &**name));
    let schema = tool
        .filter(|_| !twins.is_empty())
        .map(ToolDef::input_schema)
        .unwrap_or_default();
    let is_listed = |name: &str| {
        schema
            .get("properties")
            .is_some_and(|listed| listed.get(name).is_some())
    };
    match twins
        .into_iter()
        .find(|(one, other)| !is_listed(one) || !is_listed(other))
    {
        Some((one, other)) => {
            let (one, other) = (json::excerpt(one), json::excerpt(other));
            Err(Error::Invalid(format!(
                "arguments: {one:?} and {other:?} differ only in letter case, and a server may read them as one"
            )))
        }
        None => Ok(()),
    }
}
