//! An approver's edit of a call's arguments, which must pass all that the call itself did.

use askfirst_policy::{Policy, ToolDef, Verdict};
use askfirst_store::Tx;
use askfirst_store::calls::{Call, Card, Judgement, Runner, Vote};
use askfirst_store::conversations::Trail;
use serde_json::value::RawValue;

use super::desk::Desk;
use crate::authority;
use crate::call::caller::Caller;
use crate::call::error::{Error, Result};
use crate::call::preview;
use crate::call::request::Request;
use crate::pipeline::draft::{logged_arguments, same_key};
use crate::pipeline::judge::check_arguments;
use crate::registry::http_tool::Schema;

/// Edited arguments that have passed the policy and the tool's schema.
pub(super) struct Edit {
    arguments: Box<RawValue>,
    judgement: Judgement,
    card: Card,
    trail: Option<Box<Trail>>,
    /// The preview is not the one that the editor saw.
    pub changes_preview: bool,
}

impl Desk {
    pub(super) async fn judge_edit(&self, call: &Call, arguments: Box<RawValue>) -> Result<Edit> {
        if call.runner == Runner::Host {
            return Err(Error::Invalid(
                "a coding agent runs its own text, so its call cannot be edited".into(),
            ));
        }
        if call.details.wrapped {
            return self.judge_wrapped_edit(call, arguments).await;
        }
        let Some(pipeline) = &self.pipeline else {
            return Err(Error::Invalid(
                "an edit needs the policy that parked the call".into(),
            ));
        };
        pipeline.registry().refresh_policy().await?;
        let caller = authority::current_caller(&self.store, &Caller::of(call)).await?;
        let request = Request {
            arguments,
            context: call.details.context.clone(),
            ..Request::of(call, caller)?
        };
        let judged = pipeline.judge(&request).await?;
        let judged = pipeline.with_preview(&request, judged).await?;
        if judged.verdict() == Verdict::Deny {
            return Err(Error::Forbidden(format!(
                "the policy denies the edited call: {}",
                judged.reason()
            )));
        }
        if let Some(tool) = judged.definition() {
            Schema::compile(&tool.input_schema()).check(&request.arguments)?;
        }
        let card = pipeline.draw_card(&request, &judged).await;
        let seen = call.details.card.preview.as_deref();
        Ok(Edit {
            trail: pipeline.trail_of(&request, &judged).await?,
            changes_preview: !preview::same(seen, card.preview.as_deref(), &judged.decision),
            arguments: request.arguments,
            judgement: judged.judgement(),
            card,
        })
    }

    /// A wrapped server's policy asks by the tool alone, whatever the arguments.
    async fn judge_wrapped_edit(&self, call: &Call, arguments: Box<RawValue>) -> Result<Edit> {
        let pins = self.store.pins().await?;
        let pin = pins
            .iter()
            .find(|pin| Some(&pin.server) == call.details.server.as_ref() && pin.tool == call.tool);
        let Some(definition) = pin.and_then(|pin| pin.seen.as_deref()) else {
            return Err(Error::Invalid("the tool is no longer offered".into()));
        };
        let tool = ToolDef::parse(definition)?;
        check_arguments(&arguments, Policy::empty().settings().limits, Some(&tool))?;
        Schema::compile(&tool.input_schema()).check(&arguments)?;
        Ok(Edit {
            arguments,
            judgement: call.details.judgement.clone(),
            card: Card::default(),
            trail: None,
            changes_preview: false,
        })
    }
}

impl Edit {
    pub fn apply(mut self, tx: &mut Tx<'_>, call: &mut Call, editor: &Vote) -> Result<()> {
        if self.changes_preview {
            self.card.previous_preview = call.details.card.preview.take();
        }
        call.details.judgement = self.judgement;
        call.details.card = self.card;
        call.details.trail = self.trail;
        call.details.logged_arguments = logged_arguments(call, &self.arguments);
        call.edited_key = Some(same_key(call, &self.arguments)?);
        call.details.earlier = None;
        tx.note_earlier_run(call)?;
        Ok(tx.edit(call, self.arguments, editor)?)
    }
}
