//! Judging a request: checking its arguments, asking the policy, and finding what would run it.

use std::sync::Arc;
use std::time::Duration;

use askfirst_mcp::json;
use askfirst_policy::{
    self as policy, Answer as Verdict, Decision, Limits, Target, ToolDef, Workspace,
};
use askfirst_store::{digest, new_id};
use serde_json::value::RawValue;
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::block_in_place;

use crate::error::Result;
use crate::http_tool::HttpTool;
use crate::pins::definition_text;
use crate::server::Server;
use crate::state::{Listing, State};
use crate::{Door, Error, Gate, Mode, Request};

/// How long a call waits for a server that had failed to come back.
const REVIVAL: Duration = Duration::from_secs(5);

/// Bytes of arguments past which judging may take milliseconds, and other calls move to another thread meanwhile.
const SLOW_TO_JUDGE: usize = 16 << 10;

/// A request with the policy's word on it, and the state that this came from.
pub(crate) struct Judged {
    pub state: Arc<State>,
    pub decision: Decision,
    /// `None` where the tool is not there for this caller.
    pub route: Option<Route>,
    /// What the shadow policy says, where that differs.
    pub shadow: Option<Verdict>,
    /// `None` for an MCP call that may well leave no more than a log record.
    pub id: Option<String>,
}

pub(crate) enum Route {
    Mcp {
        server: Arc<Server>,
        tool: Arc<ToolDef>,
    },
    Http(Box<HttpTool>),
    /// The caller runs it.
    Function(Arc<ToolDef>),
    /// A coding agent's host runs it.
    Host,
}

impl Route {
    /// A digest of what is behind the tool's name.
    pub fn connection(&self) -> String {
        match self {
            Self::Mcp { server, .. } => server.fingerprint.clone(),
            Self::Http(tool) => {
                digest(&[&serde_json::json!([tool.method, tool.url, tool.headers]).to_string()])
            }
            Self::Function(_) | Self::Host => String::new(),
        }
    }

    /// A digest of that and of the tool's definition.
    pub fn identity(&self) -> String {
        digest(&[
            &self.connection(),
            &self.definition().map(definition_text).unwrap_or_default(),
        ])
    }

    fn definition(&self) -> Option<&ToolDef> {
        match self {
            Self::Mcp { tool, .. } | Self::Function(tool) => Some(tool),
            Self::Http(tool) => Some(&tool.definition),
            Self::Host => None,
        }
    }
}

impl Judged {
    /// Before any rule, grant or person answers an ask.
    pub fn verdict(&self) -> Verdict {
        self.route
            .as_ref()
            .map_or(Verdict::Deny, |_| self.decision.verdict)
    }

    /// Why it is denied, in words for the agent.
    pub fn reason(&self) -> String {
        self.route.as_ref().map_or_else(
            || "there is no such tool".into(),
            |_| crate::text::mask_text(&self.decision.reason_for_agent()).into_owned(),
        )
    }

    /// Whether a tool list that is still to come could change this judgement.
    fn is_provisional(&self) -> bool {
        let state = &self.state;
        let Some(Route::Mcp { server, tool }) = &self.route else {
            return self.route.is_none() && state.is_settling();
        };
        let catalogs = state.workspace.catalogs();
        let is_contested = || {
            let mut earlier = state
                .slots
                .iter()
                .take_while(|(name, _)| **name != server.name);
            earlier.any(|(_, slot)| slot.is_due())
                && !catalogs
                    .get(&server.name)
                    .is_some_and(|catalog| catalog.pinned.contains(&tool.name))
                && state.is_patient()
        };
        state
            .slots
            .get(&server.name)
            .is_some_and(|slot| slot.is_due())
            || is_contested()
    }

    fn server_fault(&self) -> Option<&String> {
        let Some(Route::Mcp { server, .. }) = &self.route else {
            return None;
        };
        match &self.state.slots.get(&server.name)?.listing {
            Listing::Failed(why) => Some(why),
            _ => None,
        }
    }
}

impl Gate {
    /// In a gate that does not run its servers, this goes by the pinned tool lists.
    pub(crate) async fn judge(&self, request: &Request) -> Result<Judged> {
        match self.0.mode {
            Mode::Hook | Mode::Brief => self.judge_by(self.state(), request),
            Mode::Serve | Mode::Stdio => self.judge_live(request).await,
        }
    }

    /// Goes by what the tool's server says now, and fails if that server is not usable.
    pub(crate) async fn judge_live(&self, request: &Request) -> Result<Judged> {
        let mut judged = self.judge_by(self.state(), request)?;
        if judged.verdict() != Verdict::Allow && judged.state.has_unaccepted_changes {
            // Someone may have accepted them a moment ago.
            Box::pin(self.try_sync_pins()).await;
            judged = self.judge_by(self.state(), request)?;
        }
        if judged.server_fault().is_some() && judged.verdict() != Verdict::Deny {
            Box::pin(self.revive_server(&judged)).await;
            judged = self.judge_by(self.state(), request)?;
        }
        while judged.is_provisional() && (self.0.mode != Mode::Brief || judged.route.is_some()) {
            if let Some(Route::Mcp { server, .. }) = &judged.route {
                server.start(self);
            }
            if self.0.stopping.is_cancelled() {
                return Err(Error::Unavailable("the gate is stopping".into()));
            }
            let was_patient = judged.state.is_patient();
            let is_same = |state: &State| {
                std::ptr::eq(state, &*judged.state) && state.is_patient() == was_patient
            };
            judged = self.judge_by(Box::pin(self.state_when(is_same)).await, request)?;
        }
        match judged.server_fault() {
            Some(why) if judged.verdict() != Verdict::Deny => Err(Error::Unavailable(why.clone())),
            _ => Ok(judged),
        }
    }

    /// A server that had failed may be back, and the call should not be refused for the length of a back-off.
    async fn revive_server(&self, judged: &Judged) {
        let Some(Route::Mcp { server, .. }) = &judged.route else {
            return;
        };
        let has_failed = |state: &State| {
            state
                .slots
                .get(&server.name)
                .is_some_and(|slot| matches!(slot.listing, Listing::Failed(_)))
        };
        let revived = async {
            if server.upstream()?.revive().await {
                self.state_when(has_failed).await;
            }
            Some(())
        };
        tokio::time::timeout(REVIVAL, revived).await.ok();
    }

    fn judge_by(&self, state: Arc<State>, request: &Request) -> Result<Judged> {
        let is_slow = request.arguments.get().len() > SLOW_TO_JUDGE;
        match is_slow && Handle::current().runtime_flavor() == RuntimeFlavor::MultiThread {
            true => block_in_place(|| self.judge_now(state, request)),
            false => self.judge_now(state, request),
        }
    }

    fn judge_now(&self, state: Arc<State>, request: &Request) -> Result<Judged> {
        if state.fault.is_some() {
            return Err(Error::Unavailable(
                "the gate's policy has an error, so no call runs; its log says which".into(),
            ));
        }
        let definition = state
            .workspace
            .definition(request.caller.agent.as_deref(), &request.tool);
        check_arguments(
            &request.arguments,
            state.policy.settings().limits,
            definition.map(Arc::as_ref),
        )?;
        let decision = decide(&state.workspace, request)?;
        let reachable = decision
            .target
            .as_ref()
            .filter(|target| self.reaches(&state, request.door, &request.caller, target));
        let route = match (reachable, definition) {
            (Some(_), _) if request.door == Door::Hook => Some(Route::Host),
            (Some(target), Some(definition)) => route(&state, target, definition)?,
            _ => None,
        };
        if let Some(Route::Http(tool)) =
            route.as_ref().filter(|_| decision.verdict != Verdict::Deny)
        {
            tool.check(&request.arguments)?;
        }
        let shadow = state
            .shadow
            .as_ref()
            .map(|shadow| decide(shadow, request).map_or(Verdict::Deny, |it| it.decision));
        let needs_id = matches!(request.door, Door::Api | Door::Session)
            || matches!(route, Some(Route::Http(_)));
        let (shadow, id) = (
            shadow.filter(|it| *it != decision.decision),
            needs_id.then(|| new_id("call")),
        );
        Ok(Judged {
            state,
            decision,
            route,
            shadow,
            id,
        })
    }
}

fn decide(workspace: &Workspace, request: &Request) -> Result<Decision> {
    let question = policy::Request {
        tool: &request.tool,
        arguments: request.arguments.get(),
        agent: request.caller.agent.as_deref(),
        caller: Some(&request.caller.person),
        roles: &request.caller.roles,
        no_approver: request.no_approver,
        tainted: request.tainted,
        direct: request.direct,
        facts: Default::default(),
    };
    Ok(match request.door {
        Door::Hook => workspace
            .policy()
            .decide_host(request.host_server.as_deref(), &question)?,
        _ => workspace.decide(&question)?,
    })
}

fn route(state: &State, target: &Target, definition: &Arc<ToolDef>) -> Result<Option<Route>> {
    let custom = match target {
        Target::Server { server, .. } => {
            return Ok(state.slots.get(&**server).map(|slot| Route::Mcp {
                server: slot.server.clone(),
                tool: definition.clone(),
            }));
        }
        Target::Custom(name) => state.policy.tools().get(&**name),
        Target::BuiltIn(_) | Target::Host(_) => None,
    };
    let Some((custom, http)) = custom.and_then(|custom| Some((custom, custom.http.clone()?)))
    else {
        return Ok(Some(Route::Function(definition.clone())));
    };
    let http =
        http.map_err(|unset| Error::Unavailable(format!("tool `{}`: {unset}", definition.name)))?;
    Ok(Some(Route::Http(Box::new(HttpTool {
        definition: definition.clone(),
        method: http.method,
        url: http.url,
        headers: http.headers.into_iter().collect(),
        parameters: custom.parameters.clone(),
        largest_reply: state.policy.settings().limits.message,
    }))))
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
