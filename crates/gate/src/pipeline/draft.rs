//! A judged request in the store's own forms, which stay the same whatever the policy's types become.

use askfirst_mcp::json::{canonical, excerpt};
use askfirst_policy::{Facts, Pattern, Reason as PolicyReason, Verdict, is_flow_key};
use askfirst_store::calls::{Approvers, Call, Decider, Details, Door, Judgement, Part, Runner};
use askfirst_store::digest;
use askfirst_store::log::{Reason, Record};
use serde_json::value::RawValue;

use super::judge::Judged;
use super::route::Route;
use crate::authority::grants::folder_of;
use crate::call::error::Result;
use crate::call::facts;
use crate::call::request::{Request, host_server_of};
use crate::call::text::{for_log, mask_text};
use crate::registry::Registry;
use crate::registry::pins::{definition_digest, definition_text};

impl Judged {
    /// The reasons up to the verdict. Who answers an ask is settled in the store, which adds its own line.
    fn because(&self) -> Vec<Reason> {
        let decision = &self.decision;
        if decision.listed && self.route.is_none() {
            let text =
                "the tool is not offered here, or its server has refused it to this person".into();
            return vec![Reason {
                at: self.snapshot.policy.name().to_owned(),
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
        Judgement {
            decision: self.verdict().to_string(),
            category: decision
                .category
                .map(|category| category.as_str().to_owned()),
            does: decision.does.map(|effect| effect.as_str().to_owned()),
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
            resists_patterns: decision.commands.is_some()
                && !decision.covered_by(&Pattern::new("*")),
            policy: self.policy_digest(),
            shadow: self.shadow.map(|verdict| verdict.to_string()),
        }
    }

    pub(super) fn stored_facts(&self, request: &Request) -> askfirst_store::Facts {
        let facts = self.facts(request);
        let returned = self.decision.returns;
        if request.conversation.is_none() || returned == facts.returned {
            return facts::stored(facts);
        }
        facts::stored(&Facts {
            returned,
            ..facts.clone()
        })
    }

    /// The log record of a call that runs with no commit.
    pub fn record(&self, request: &Request) -> Record {
        Record {
            call_id: self.id.clone().filter(|_| !request.is_preview),
            door: Some(request.door.as_str().to_owned()),
            facts: facts::logged(self.stored_facts(request)),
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
            policy: Some(self.policy_digest()),
            shadow: self.shadow.map(|verdict| verdict.to_string()),
            decider: Some(Decider::Policy.to_string()),
            ..Record::new(if request.is_preview {
                "previewed"
            } else {
                "decided"
            })
        }
    }

    /// The call as it would be stored.
    pub fn draft(&self, registry: &Registry, request: &Request) -> Result<Call> {
        let caller = &request.caller;
        let tool = if self.route.is_some() {
            request.tool.clone()
        } else {
            excerpt(&request.tool)
        };
        let mut call = Call::new(
            caller.person.clone(),
            tool,
            request.arguments.clone(),
            self.runner(request),
        );
        call.id = self.id.clone().unwrap_or(call.id);
        call.agent = caller.agent.clone();
        call.person_id = caller.person_id.clone();
        call.snapshot = request.snapshot.clone();

        let equal = Equality::of_request(request, self.facts(request), &call.tool)
            .digest(&request.arguments)?;
        call.same_key = digest(&[&equal, registry.only_server().unwrap_or_default()]);
        if request.runner().joins() {
            call.join_key = Some(self.join_key_of(&equal, request));
        }
        let agent = caller.agent.as_deref().unwrap_or_default();
        call.idempotency_key = request
            .idempotency_key
            .as_ref()
            .map(|key| digest(&[agent, caller.person_key(), key]));

        let facts = self.stored_facts(request);
        call.details = Details {
            door: request.door,
            roles: caller.roles.clone(),
            flags: request.flags(),
            server: self.server(),
            only_server: registry.only_server().map(str::to_owned),
            wrapped: registry.is_wrapped(),
            identity: self.identity(),
            definition: self
                .definition()
                .map(|tool| definition_digest(&definition_text(tool))),
            judgement: self.judgement(),
            context: request.context.clone(),
            job: request.job.clone(),
            session: request.session.clone(),
            reading: self.reading(request),
            trail: request.trail.clone(),
            logged_facts: facts::masked(&facts),
            facts,
            request: request
                .idempotency_key
                .as_ref()
                .map(|_| request_digest(&equal, request)),
            reason: (self.verdict() == Verdict::Deny).then(|| self.reason()),
            ..Details::default()
        };
        call.details.logged_arguments = logged_arguments(&call, &request.arguments);
        Ok(call)
    }

    pub(super) fn join_key(&self, request: &Request) -> Result<String> {
        let equal = Equality::of_request(request, self.facts(request), &request.tool)
            .digest(&request.arguments)?;
        Ok(self.join_key_of(&equal, request))
    }

    fn join_key_of(&self, equal: &str, request: &Request) -> String {
        let connection = self
            .route
            .as_ref()
            .map(Route::connection)
            .unwrap_or_default();
        let key = digest(&[equal, request.door.as_str(), &connection]);
        let Some(machine) = &request.facts.machine else {
            return key;
        };
        // No claim here can survey that machine's files again, so a call that reaches further is another call.
        let keys = self.decision.asks().map(|reason| reason.key.as_str());
        let reach = keys.filter(|key| key.contains("coding:") || *key == "own" || is_flow_key(key));
        digest(&Vec::from_iter(
            [key.as_str(), machine].into_iter().chain(reach),
        ))
    }
}

/// What must be the same, beside the arguments, for two calls to be equal.
struct Equality<'a> {
    agent: Option<&'a str>,
    person: &'a str,
    tool: &'a str,
    host_server: Option<&'a str>,
    folder: Option<&'a str>,
}

impl<'a> Equality<'a> {
    fn of_request(request: &'a Request, facts: &'a Facts, tool: &'a str) -> Self {
        let is_bound = request.runner() == Runner::Host || facts.survey.is_some();
        Self {
            agent: request.caller.agent.as_deref(),
            person: request.caller.person_key(),
            tool,
            host_server: request.host_server.as_deref(),
            folder: facts.folder.as_deref().filter(|_| is_bound),
        }
    }

    fn digest(&self, arguments: &RawValue) -> Result<String> {
        Ok(digest(&[
            self.agent.unwrap_or_default(),
            self.person,
            self.tool,
            self.host_server.unwrap_or_default(),
            self.folder.unwrap_or_default(),
            &canonical(arguments.get())?,
        ]))
    }
}

/// The `same_key` that the call would have with these arguments.
pub(crate) fn same_key(call: &Call, arguments: &RawValue) -> Result<String> {
    let equality = Equality {
        agent: call.agent.as_deref(),
        person: call.person_key(),
        tool: &call.tool,
        host_server: host_server_of(call),
        folder: folder_of(call).map(String::as_str),
    };
    let only_server = call.details.only_server.as_deref().unwrap_or_default();
    Ok(digest(&[&equality.digest(arguments)?, only_server]))
}

/// Everyone who reads the log or gets a webhook sees these, so a person's notes are not among them.
pub(crate) fn logged_arguments(call: &Call, arguments: &RawValue) -> Option<Box<RawValue>> {
    if call.is_personal() {
        return None;
    }
    for_log(arguments)
}

/// What must be the same for a repeated idempotency key.
fn request_digest(equal: &str, request: &Request) -> String {
    let text = |json: &Option<Box<RawValue>>| {
        json.as_ref()
            .map(|it| canonical(it.get()).unwrap_or_else(|_| it.to_string()))
    };
    // A conversation goes on while its call waits, so a repeat may quote other messages. The first ones are kept.
    let may_move_on = request.door == Door::Api && request.facts.conversation.is_some();
    let context = if may_move_on { &None } else { &request.context };
    let extras =
        [context, &request.snapshot, &request.job].map(|json| text(json).unwrap_or_default());
    digest(&[equal, &request.flags().join(" "), &extras.join("\n")])
}
