//! A judged request in the store's own forms, which stay the same whatever the policy's types become.

use askfirst_mcp::json::{canonical, excerpt};
use askfirst_policy::{Answer as Verdict, Effect, Reason as PolicyReason};
use askfirst_store::calls::{Approvers, Call, Collector, Details, Judgement, Part};
use askfirst_store::digest;
use askfirst_store::log::{Reason, Record};
use serde_json::value::RawValue;

use crate::error::Result;
use crate::judge::{Judged, Route};
use crate::text::{for_log, mask_text};
use crate::{Door, Gate, Request};

impl Judged {
    /// The reasons up to the verdict. Who answers an ask is settled in the store, which adds its own line.
    fn because(&self) -> Vec<Reason> {
        let decision = &self.decision;
        if decision.listed && self.route.is_none() {
            let text =
                "the tool is not offered here, or its server has refused it to this person".into();
            return vec![Reason {
                at: self.state.policy.name().to_owned(),
                text,
            }];
        }
        let answered = usize::from(decision.decision != decision.verdict);
        // An inspector's reason and a failed condition's quote the arguments, and these lines go to the log.
        let may_quote = decision.part.is_some() || decision.verdict != Verdict::Allow;
        let line = |it: &std::sync::Arc<PolicyReason>| Reason {
            at: it.at.to_string(),
            text: if may_quote {
                mask_text(&it.text).into_owned()
            } else {
                it.text.clone()
            },
        };
        decision
            .because
            .iter()
            .take(decision.because.len().saturating_sub(answered))
            .map(line)
            .collect()
    }

    fn server(&self) -> Option<String> {
        self.decision
            .target
            .as_ref()
            .and_then(|target| target.server())
            .map(str::to_owned)
    }

    /// An approval or a grant holds only for the tool that it was given for.
    pub fn identity(&self) -> String {
        let identity = self.route.as_ref().map(Route::identity).unwrap_or_default();
        digest(&[&identity, &self.server().unwrap_or_default()])
    }

    pub fn judgement(&self) -> Judgement {
        let decision = &self.decision;
        let approvers = decision.approvers().map(|it| Approvers {
            roles: it.roles.clone(),
            count: it.count,
            not_requester: it.not_requester,
        });
        let does = decision.does.map(|effect| match effect {
            Effect::Read => "read",
            Effect::Write => "write",
            Effect::Destroy => "destroy",
            Effect::Unknown => "unknown",
        });
        Judgement {
            decision: self.verdict().to_string(),
            category: decision
                .category
                .map(|category| category.as_str().to_owned()),
            does: does.map(str::to_owned),
            outside: decision.outside == Some(true),
            repeatable: decision.repeatable,
            because: self.because(),
            part: decision.part.clone().map(|it| Part {
                argument: it.argument,
                text: it.text,
                why: it.why,
            }),
            ask_keys: decision.asks().map(|reason| reason.key.clone()).collect(),
            approvers: approvers.collect(),
            memory_guard: decision.memory_guard(),
            sql_verbs: decision.sql_verbs.clone().unwrap_or_default(),
            shell: decision.commands.is_some(),
            policy: self.state.digest.clone(),
            shadow: self.shadow.map(|verdict| verdict.to_string()),
        }
    }

    /// The log record of a call that runs with no commit.
    pub fn record(&self, request: &Request) -> Record {
        Record {
            call_id: self.id.clone().filter(|_| !request.is_preview),
            door: Some(request.door.as_str().to_owned()),
            agent: request.caller.agent.clone(),
            person: Some(request.caller.person.clone()),
            roles: request.caller.roles.clone(),
            server: self.server(),
            tool: Some(request.tool.clone()),
            arguments: for_log(&request.arguments),
            flags: request.flags(),
            decision: Some(Verdict::Allow.to_string()),
            category: self
                .decision
                .category
                .map(|category| category.as_str().to_owned()),
            because: self.because(),
            policy: Some(self.state.digest.clone()),
            shadow: self.shadow.map(|verdict| verdict.to_string()),
            decider: Some("policy".into()),
            ..Record::new(if request.is_preview {
                "previewed"
            } else {
                "decided"
            })
        }
    }

    /// The call as it would be stored.
    pub fn draft(&self, gate: &Gate, request: &Request) -> Result<Call> {
        let collector = match (&self.route, request.door) {
            (Some(Route::Function(_)), _) => Collector::Claimant,
            (_, Door::Hook) => Collector::Host,
            (_, Door::Mcp) => Collector::Caller,
            (_, Door::Api | Door::Session) => Collector::Gate,
        };
        let (caller, arguments) = (&request.caller, canonical(request.arguments.get())?);
        let tool = if self.route.is_some() {
            request.tool.clone()
        } else {
            excerpt(&request.tool)
        };
        let (agent, folder) = (
            caller.agent.as_deref().unwrap_or_default(),
            request.folder.as_deref().unwrap_or_default(),
        );
        let host_server = request.host_server.as_deref().unwrap_or_default();
        let equal = digest(&[
            agent,
            &caller.person,
            &tool,
            host_server,
            folder,
            &arguments,
        ]);
        let connection = self
            .route
            .as_ref()
            .map(Route::connection)
            .unwrap_or_default();
        let mut call = Call::new(
            caller.person.clone(),
            tool,
            request.arguments.clone(),
            collector,
        );
        call.id = self.id.clone().unwrap_or(call.id);
        call.agent = caller.agent.clone();
        call.snapshot = request.snapshot.clone();
        call.same_key = digest(&[&equal, gate.0.only_server.as_deref().unwrap_or_default()]);
        call.join_key = request
            .door
            .joins()
            .then(|| digest(&[&equal, request.door.as_str(), &connection]));
        call.idempotency_key = request
            .idempotency_key
            .as_ref()
            .map(|key| digest(&[agent, &caller.person, key]));
        call.details = Details {
            door: request.door.as_str().to_owned(),
            roles: caller.roles.clone(),
            flags: request.flags(),
            server: self.server(),
            only_server: gate.0.only_server.clone(),
            wrapped: gate.0.wrapped,
            identity: self.identity(),
            judgement: self.judgement(),
            logged_arguments: for_log(&request.arguments),
            context: request.context.clone(),
            job: request.job.clone(),
            session: request.session.clone(),
            folder: request.folder.clone(),
            request: request
                .idempotency_key
                .as_ref()
                .map(|_| request_digest(&equal, request)),
            reason: (self.verdict() == Verdict::Deny).then(|| self.reason()),
            ..Details::default()
        };
        Ok(call)
    }
}

/// What must be the same for a repeated idempotency key.
fn request_digest(equal: &str, request: &Request) -> String {
    let text = |json: &Option<Box<RawValue>>| {
        json.as_ref()
            .map(|it| canonical(it.get()).unwrap_or_else(|_| it.to_string()))
    };
    let extras = [&request.context, &request.snapshot, &request.job]
        .map(|json| text(json).unwrap_or_default());
    digest(&[equal, &request.flags().join(" "), &extras.join("\n")])
}
