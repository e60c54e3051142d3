//! A stored call as it is shown.

use askfirst_store::calls::{Call, Runner, Status};
use askfirst_store::{Millis, rfc3339};
use serde_json::value::RawValue;

use super::{heavy, weight};
use crate::authority::quorum::Quorum;
use crate::call::card::Card;
use crate::call::facts::flow_of;
use crate::call::view::{Because, CallView, EarlierRun, Requirement, Source};

impl CallView {
    /// `now` is the store's clock.
    pub(crate) fn new(call: Call, now: Millis) -> Self {
        let card = heavy::aside(weight::of(&call), || Card::new(&call));
        let status = call.status();
        let is_personal = call.is_personal();
        let flow = flow_of(&call).words();
        let (details, person) = (call.details, call.person);
        let sources = details.trail.into_iter().flat_map(|trail| trail.sources);
        let mut sources = Vec::from_iter(sources.map(|it| Source {
            argument: it.argument,
            tool: it.tool,
            call_id: it.call_id,
        }));
        sources.dedup();
        let judgement = details.judgement;
        let quorum = Quorum {
            approvers: &judgement.approvers,
            requester: &person,
        };
        let approvers = judgement.approvers.iter().map(|it| Requirement {
            roles: it.roles.clone(),
            count: it.count,
            not_requester: it.not_requester,
            missing: quorum.missing(it, &details.votes),
        });
        let (result, error) = if details.protocol_error {
            (None, call.result)
        } else {
            (call.result, None)
        };
        let is_as_approved = matches!(
            status,
            Status::Approved | Status::Running | Status::Succeeded | Status::Released
        );
        let approval = details.votes.last().filter(|_| is_as_approved);
        let reason = details
            .reason
            .or(approval.and_then(|vote| vote.reason.clone()));
        let runs = match call.runner {
            Runner::Claimant => "when_claimed",
            Runner::Caller | Runner::Host if call.waiting_until <= now => "when_caller_returns",
            _ => "at_once",
        };
        Self {
            id: call.id,
            revision: call.revision,
            status,
            approvers: approvers.collect(),
            decision: judgement.decision,
            category: judgement.category,
            does: judgement.does,
            outside: judgement.outside,
            repeatable: judgement.repeatable,
            because: judgement
                .because
                .into_iter()
                .map(|it| Because {
                    at: it.at,
                    text: it.text,
                })
                .collect(),
            agent: call.agent,
            person,
            door: details.door.as_str().to_owned(),
            server: details.server,
            tool: call.tool,
            arguments: call.arguments,
            original_arguments: details.original_arguments,
            preview: details
                .card
                .preview
                .and_then(|json| RawValue::from_string(json).ok()),
            preview_error: details.card.preview_error,
            context: details.context,
            job: details.job,
            session: details.session,
            host: details.facts.host,
            conversation: details.facts.conversation,
            machine: details.facts.machine,
            folder: details.facts.folder,
            flow,
            returns: details.reading.map(|it| it.returns).unwrap_or_default(),
            sources,
            voter_ids: details
                .votes
                .iter()
                .map(|vote| vote.person_id().to_owned())
                .collect(),
            votes: details.votes.into_iter().map(|vote| vote.name).collect(),
            decider: details.decider.map(String::from),
            reason,
            result,
            error,
            runs: runs.to_owned(),
            earlier: details.earlier.map(|it| EarlierRun {
                id: it.id,
                status: it.status,
                at: rfc3339(it.at),
            }),
            created_at: rfc3339(call.created_at),
            expires_at: rfc3339(call.expires_at),
            decided_at: details.decided_at.map(rfc3339),
            finished_at: details.finished_at.map(rfc3339),
            card,
            withheld: false,
            you: None,
            is_preview_for_people: details.card.for_people,
            person_id: call.person_id,
            is_personal,
        }
    }
}
