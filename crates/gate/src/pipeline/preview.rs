//! Previews: the real state that a card shows, read through the gate as the caller.

use std::time::Duration;

use askfirst_mcp::{FailureKind, Leg, Object, Outcome, Raw};
use askfirst_policy::{Confirm, Facts, PreviewArgs, ToolDef};
use askfirst_store::calls::Card;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::judge::{Allowed, Judged};
use super::permit::{Permit, Sent};
use super::{Pipeline, template};
use crate::call::answer::text_of;
use crate::call::error::{Error, Result};
use crate::call::request::Request;
use crate::call::text::mask_json;

const PATIENCE: Duration = Duration::from_secs(20);
const LARGEST: usize = 1 << 20;

/// What taking a preview showed, besides its result.
#[derive(Default)]
struct Taking {
    /// The caller could not have had the read unasked.
    for_people: bool,
    is_unreachable: bool,
}

impl Pipeline {
    /// Takes the preview and fills in the template. A failure is part of the card.
    pub(crate) async fn draw_card(&self, request: &Request, judged: &Judged) -> Card {
        self.draw_card_if_reachable(request, judged)
            .await
            .unwrap_or_else(|card| *card)
    }

    /// The error is the card too, where the preview's server could not be reached.
    pub(super) async fn draw_card_if_reachable(
        &self,
        request: &Request,
        judged: &Judged,
    ) -> Result<Card, Box<Card>> {
        if let Some(card) = &judged.card {
            return (**card).clone();
        }
        let Some(confirm) = judged.decision.confirm.as_ref() else {
            return Ok(Card::default());
        };
        let mut seen = Taking::default();
        let mut card = Card {
            button: confirm.button.clone(),
            ..Card::default()
        };
        if let Some(tool) = &confirm.preview {
            let taking = self.take_preview(request, tool, confirm, &mut seen);
            match in_time(taking).await {
                Ok(json) => card.preview = Some(json),
                Err(error) => card.preview_error = Some(format!("{tool}: {error}")),
            }
        }
        if let Some(template) = confirm
            .template
            .as_ref()
            .and_then(|name| judged.snapshot.policy.settings().templates.get(name))
        {
            let value =
                |json: &str| serde_json::from_str::<Value>(&mask_json(json)).unwrap_or_default();
            let root = json!({"args": value(request.arguments.get()), "preview": card.preview.as_deref().map(value)});
            let render = |text: &Option<String>| {
                text.as_ref()
                    .map_or(Some(None), |it| template::render(it, &root).map(Some))
            };
            (card.title, card.body) = render(&template.title)
                .zip(render(&template.body))
                .unwrap_or_default();
        }
        card.for_people = seen.for_people;
        if seen.is_unreachable {
            return Err(Box::new(card));
        }
        Ok(card)
    }

    async fn take_preview(
        &self,
        call: &Request,
        tool: &str,
        confirm: &Confirm,
        seen: &mut Taking,
    ) -> Result<String> {
        let mut request = Request::new(call.door, call.caller.clone(), tool, None);
        request.is_preview = true;
        request.facts = Facts {
            host: call.facts.host.clone(),
            conversation: call.facts.conversation.clone(),
            folder: call.facts.folder.clone(),
            flow: call.facts.flow,
            ..Facts::default()
        };
        request.conversation = call.conversation.clone();
        request.arguments = match confirm.preview_args {
            PreviewArgs::All => call.arguments.clone(),
            PreviewArgs::Ids => {
                let snapshot = self.registry().snapshot();
                let agent = call.caller.agent.as_deref();
                ids(
                    call,
                    snapshot.workspace.definition(agent, tool).map(|it| &**it),
                )?
            }
        };
        let judged = self.judge_live(&request).await;
        seen.is_unreachable = matches!(judged, Err(Error::Unavailable(_)));
        let judged = judged?;
        seen.for_people = judged.needs_person();
        let outcome = self
            .read(request, judged.into_allowed_read(!confirm.of_agent)?)
            .await?;
        seen.is_unreachable =
            matches!(&outcome, Outcome::Failed(it) if it.kind == FailureKind::Unreachable);
        state_in(outcome)
    }

    /// A session's overview: the declared read's result, taken as a preview is. The job supplies the ids that
    /// `arguments` lack.
    pub async fn overview(&self, mut request: Request) -> Result<Box<RawValue>> {
        request.is_preview = true;
        let taking = async {
            let tools = self.registry().tools(request.door, &request.caller).await?;
            let tool = tools.iter().find(|it| *it.offer.name == request.tool);
            let ids = ids(&request, tool.map(|it| &*it.offer.def))?;
            let mut arguments = Object::or_empty(Some(&request.arguments.get().to_owned().into()));
            for (name, value) in askfirst_mcp::json::members(ids.get())? {
                if arguments.get(&name).is_none() {
                    arguments.push(name.into_owned(), Raw::from(value.to_owned()));
                }
            }
            request.arguments = RawValue::from_string(Raw::from(arguments).to_string())?;
            let judged = self.judge_live(&request).await?;
            let outcome = self.read(request, judged.into_allowed_read(false)?).await?;
            Ok(RawValue::from_string(state_in(outcome)?)?)
        };
        in_time(taking).await
    }

    async fn read(&self, request: Request, allowed: Allowed) -> Result<Outcome> {
        let permit = Permit::outright(self, request, allowed).await?;
        match permit.send(Leg::default()).await? {
            Sent::Passed(outcome) => Ok(outcome),
            Sent::Recorded(_) => Err(Error::Unavailable("it gave no result".into())),
        }
    }
}

async fn in_time<T>(taking: impl Future<Output = Result<T>>) -> Result<T> {
    let taken = tokio::time::timeout(PATIENCE, taking).await;
    taken.unwrap_or_else(|_| Err(Error::Unavailable(format!("no answer within {PATIENCE:?}"))))
}

fn state_in(outcome: Outcome) -> Result<String> {
    let reply = outcome
        .into_result()
        .map_err(|failure| Error::Unavailable(failure.message))?;
    let text = text_of(&reply);
    if reply.is_error() {
        return Err(Error::Unavailable(askfirst_mcp::json::excerpt(&text)));
    }
    let json = match reply
        .members()
        .get("structuredContent")
        .filter(|it| it.as_str() != "null")
    {
        Some(structured) => serde_json::from_str::<&RawValue>(structured.as_str())?
            .get()
            .to_owned(),
        None => serde_json::from_str::<&RawValue>(&text)
            .map_or_else(|_| json!(text).to_string(), |it| it.get().into()),
    };
    if json.len() > LARGEST {
        return Err(Error::Invalid(
            "its result is larger than the limit of 1 MiB for a preview".into(),
        ));
    }
    Ok(json)
}

/// The call's arguments and the job's values that are ids, and that the preview tool declares.
fn ids(call: &Request, tool: Option<&ToolDef>) -> Result<Box<RawValue>> {
    let schema = tool.map(ToolDef::input_schema).unwrap_or_default();
    let properties = schema.get("properties").and_then(Value::as_object);
    let declared = properties.into_iter().flat_map(|it| it.keys());
    let is_id = |name: &&String| {
        *name == "id"
            || ["Id", "ID", "_id"]
                .iter()
                .any(|ending| name.ends_with(ending))
    };
    let members = |json: &RawValue| Object::or_empty(Some(&json.get().to_owned().into()));
    let (arguments, job) = (
        members(&call.arguments),
        call.job.as_deref().map(members).unwrap_or_default(),
    );
    let mut chosen = Object::default();
    for name in declared.filter(is_id) {
        if let Some(value) = arguments.get(name).or(job.get(name)) {
            chosen.push(name.clone(), value.clone());
        }
    }
    Ok(RawValue::from_string(Raw::from(chosen).to_string())?)
}
