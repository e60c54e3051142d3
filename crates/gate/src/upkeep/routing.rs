//! Which calls a receiver hears of, and when. It runs under the store's lock, so each reminder is made by one gate.

use askfirst_policy::Route;
use askfirst_store::calls::{Call, Status};
use askfirst_store::events::Event;
use askfirst_store::routed::Routed;
use askfirst_store::{Millis, Result, Tx};
use serde_json::Value;

use crate::authority::quorum::Quorum;
use crate::call::millis;

pub(super) const PENDING: &str = "call.pending";
pub(super) const REMINDER: &str = "call.reminder";

pub(super) struct Router<'a> {
    pub receiver: &'a str,
    pub routes: &'a [Route],
}

pub(super) fn is_about_a_call(event: &Event) -> bool {
    event.kind.starts_with("call.")
}

impl Router<'_> {
    /// The receiver's new events, less those of calls that are not its concern, and then what time has made due.
    pub fn news(&self, tx: &mut Tx<'_>) -> Result<Vec<Event>> {
        let mut news = Vec::new();
        for event in tx.take_events(self.receiver)? {
            if is_about_a_call(&event) {
                self.follow(tx, event, &mut news)?;
            } else {
                news.push(event);
            }
        }
        let now = tx.now();
        for id in tx.due_routed_calls(self.receiver, now)? {
            match (tx.call(&id)?, tx.routed_call(self.receiver, &id)?) {
                (Some(call), Some(routed)) if call.status() == Status::Pending => {
                    news.extend(self.remind(tx, &call, routed)?);
                }
                _ => tx.stop_reminding(self.receiver, &id)?,
            }
        }
        Ok(news)
    }

    /// Whoever has heard that a call waits also hears what becomes of it, even after an edit has changed its approvers.
    fn follow(&self, tx: &mut Tx<'_>, event: Event, news: &mut Vec<Event>) -> Result<()> {
        let known = tx.routed_call(self.receiver, &event.subject)?;
        let was_told = known.is_some_and(|it| it.told_at.is_some());
        let field = |name: &str| event.data.get(name).and_then(Value::as_str);
        let mut call = None;
        if field("status") == Some(Status::Pending.as_str()) {
            call = tx.stored_call(&event.subject)?;
        }
        let approvers = call.iter().flat_map(|it| &it.details.judgement.approvers);
        let roles = approvers.flat_map(|it| &it.roles).collect();
        let waits = self.waits(field("agent"), field("tool").unwrap_or_default(), roles);
        let is_prompt = waits.first() == Some(&0);
        if let Some(call) = call.filter(|_| known.is_some() || !waits.is_empty()) {
            let mut routed = known.unwrap_or(Routed {
                asked_at: event.at,
                told_at: None,
            });
            if event.kind == PENDING {
                routed.asked_at = event.at;
                routed.told_at = (is_prompt || was_told).then_some(event.at);
            } else if is_prompt && !was_told {
                // An edit has brought the call this way.
                routed.told_at = Some(event.at);
                news.push(notice(PENDING, &call, event.at, None));
            }
            tx.put_routed_call(self.receiver, &call, routed, next(routed, &waits))?;
        }
        if is_prompt || was_told {
            news.push(event);
        }
        Ok(())
    }

    /// One message stands for all that came due while no gate ran. A role that has answered is left in peace.
    fn remind(&self, tx: &mut Tx<'_>, call: &Call, mut routed: Routed) -> Result<Option<Event>> {
        let (quorum, now) = (Quorum::of(call), tx.now());
        let approvers = quorum.approvers.iter();
        let awaited = approvers.filter(|it| quorum.missing(it, &call.details.votes) > 0);
        let roles = awaited.flat_map(|it| &it.roles).collect();
        let waits = self.waits(call.agent.as_deref(), &call.tool, roles);
        let mut event = None;
        if next(routed, &waits).is_some_and(|due| due <= now) {
            let kind = routed.told_at.map_or(PENDING, |_| REMINDER);
            event = Some(notice(kind, call, now, Some(now - routed.asked_at)));
            routed.told_at = Some(now);
        }
        tx.put_routed_call(self.receiver, call, routed, next(routed, &waits))?;
        Ok(event)
    }

    /// How long a call has waited at each message about it, in order. None if it fits no route.
    fn waits(&self, agent: Option<&str>, tool: &str, roles: Vec<&String>) -> Vec<Millis> {
        let routes = self.routes.iter();
        let fitting = routes.filter(|it| it.fits(agent, tool, &roles));
        let mut waits = Vec::from_iter(fitting.flat_map(Route::waits).map(millis));
        waits.sort_unstable();
        waits
    }
}

fn next(routed: Routed, waits: &[Millis]) -> Option<Millis> {
    let mut times = waits
        .iter()
        .map(|wait| routed.asked_at.saturating_add(*wait));
    times.find(|time| routed.told_at.is_none_or(|told| *time > told))
}

/// An event that only this receiver gets.
fn notice(kind: &str, call: &Call, at: Millis, waited: Option<Millis>) -> Event {
    let mut data = call.event_data();
    if let (Value::Object(data), Some(waited)) = (&mut data, waited) {
        data.insert("waited_ms".into(), waited.into());
    }
    Event {
        seq: 0,
        at,
        kind: kind.to_owned(),
        subject: call.id.clone(),
        data,
    }
}
