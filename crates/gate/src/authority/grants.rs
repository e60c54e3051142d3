//! Whether a grant answers a call's ask now.

use askfirst_mcp::json::{canonical, members};
use askfirst_policy::{Decision, Pattern};
use askfirst_store::calls::{Approvers, Call, Runner};
use askfirst_store::grants::{Grant, Scope};
use askfirst_store::{Db, Tx};

use super::quorum::Quorum;
use super::voter::current_vote;
use crate::call::error::Result;
use crate::call::{facts, preview};

/// The live grant that covers the call. Where the call has a preview, its card must have been drawn.
pub(crate) fn find(tx: &mut Tx<'_>, call: &Call, decision: &Decision) -> Result<Option<Grant>> {
    let judgement = &call.details.judgement;
    if judgement.memory_guard || decision.gate_guard() || facts::asks_by_flow(call) {
        return Ok(None);
    }
    for grant in tx.grants_for(call.agent.as_deref(), &call.person, &call.tool)? {
        if asks_no_more(call, decision, &grant)
            && is_within(call, decision, &grant.scope)
            && shows_the_same(call, decision, &grant)
            && maker_suffices(tx, &grant, &judgement.approvers)?
        {
            return Ok(Some(grant));
        }
    }
    Ok(None)
}

/// Whether the grant's maker, with the rights that they have now, could alone meet these demands.
pub(crate) fn maker_suffices(
    db: &mut Db,
    grant: &Grant,
    approvers: &[Approvers],
) -> askfirst_store::Result<bool> {
    let quorum = Quorum {
        approvers,
        requester: &grant.person,
    };
    let vote = current_vote(db, &grant.maker, &grant.person)?;
    Ok(quorum.is_met(vote.as_slice()))
}

/// The folder that a call and its grants are bound to. The same text in another folder acts on other files, which is
/// so of a coding agent's own tools, and of any whose paths the policy looks at.
pub(crate) fn folder_of(call: &Call) -> Option<&String> {
    let facts = &call.details.facts;
    let is_bound = call.runner == Runner::Host || facts.rest.contains_key("survey");
    facts.folder.as_ref().filter(|_| is_bound)
}

/// The project in which a coding agent's call is made, and how many folders below its root.
fn project_of(call: &Call) -> Option<(String, usize)> {
    folder_of(call)?;
    let survey = facts::restored(&call.details.facts).ok()?.survey?;
    survey.project.zip(survey.depth)
}

/// A grant is for the whole project, unless it is for some arguments that were given in a subfolder.
pub(crate) fn granted_folder(call: &Call, scope: &Scope) -> Option<String> {
    match (project_of(call), scope) {
        (Some((root, 0)), _) | (Some((root, _)), Scope::Command(_) | Scope::Tool) => Some(root),
        _ => folder_of(call).cloned(),
    }
}

/// One argument in canonical form.
pub(crate) fn argument(call: &Call, name: &str) -> Option<String> {
    let all = members(call.arguments.get()).ok()?;
    let (_, value) = all.into_iter().find(|(key, _)| key == name)?;
    canonical(value).ok()
}

fn is_within(call: &Call, decision: &Decision, scope: &Scope) -> bool {
    match scope {
        Scope::Exact(arguments) => canonical(call.arguments.get()).is_ok_and(|it| it == *arguments),
        Scope::Arguments(fixed) => fixed
            .iter()
            .all(|(name, value)| argument(call, name).as_ref() == Some(value)),
        Scope::Command(pattern) => decision.covered_by(&Pattern::new(pattern)),
        Scope::Tool => true,
    }
}

/// Whether the call is of the kind that was granted, and asks for no new reason.
fn asks_no_more(call: &Call, decision: &Decision, grant: &Grant) -> bool {
    // The pattern names each command that the preset asks about, and tasks of any category ride along.
    let is_named = matches!(grant.scope, Scope::Command(_)) && decision.only_preset_asks();
    let judgement = &call.details.judgement;
    let is_subset = |some: &[String], all: &[String]| some.iter().all(|item| all.contains(item));
    grant.identity == call.details.identity
        && (grant.folder.as_ref() == folder_of(call)
            || project_of(call).is_some_and(|(root, _)| grant.folder == Some(root)))
        && (is_named || grant.category == judgement.category)
        && (is_named || grant.outside || !judgement.outside)
        && is_subset(&judgement.ask_keys, &grant.ask_keys)
        && is_subset(&judgement.sql_verbs, &grant.sql_verbs)
}

/// A grant covers no state but the one that its maker saw.
fn shows_the_same(call: &Call, decision: &Decision, grant: &Grant) -> bool {
    if !preview::is_wanted(decision) {
        return true;
    }
    let now = call.details.card.preview.as_deref();
    now.is_some() && preview::same(grant.preview.as_deref(), now, decision)
}
