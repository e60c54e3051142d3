//! Server-sent events for inboxes. They are numbered in the store, so a stream resumes on any replica.

use std::convert::Infallible;
use std::time::Duration;

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_store::events::Event;
use askfirst_store::people::Access;
use askfirst_store::{Watch, rfc3339};
use axum::extract::State;
use axum::http::request::Parts;
use axum::response::sse::{self, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::auth::{Proof, RECHECK};
use crate::extract::Params;
use crate::problem::{Problem, Result};

const BATCH: u32 = 500;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(follow))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Start {
    /// The id of the last event seen, where there is no `Last-Event-ID`. Without either, the stream starts now.
    after: Option<u64>,
}

/// Follow what changes
///
/// Each event's data has `type` and `at`. The first is `ready`, or `reset` where events since the given id are gone.
#[utoipa::path(get, path = "/events", tag = "calls", params(Start, ("Last-Event-ID" = Option<String>, Header)),
    responses((status = 200, body = String, content_type = "text/event-stream")))]
async fn follow(
    State(app): State<App>,
    _: Holder,
    Params(start): Params<Start>,
    parts: Parts,
) -> Result<Response> {
    let unreadable = || Problem::bad_request("Last-Event-ID must be the id of an event");
    let last = parts
        .headers
        .get("last-event-id")
        .filter(|id| !id.is_empty());
    let last = last.map(|id| {
        id.to_str()
            .ok()
            .and_then(|id| id.parse::<u64>().ok())
            .ok_or_else(unreadable)
    });
    let after = last
        .transpose()?
        .or(start.after)
        .map(|id| i64::try_from(id).unwrap_or(i64::MAX));
    let watch = app.store().watch_everything();
    let newest = app.store().newest_event().await?;
    let seen = after.unwrap_or(newest);
    // Events are numbered without gaps.
    let next = app.store().events_after(seen, 1).await?;
    let (seen, greeting) = if seen == newest || next.iter().any(|next| next.seq - 1 == seen) {
        (seen, "ready")
    } else {
        (newest, "reset")
    };
    let first = frame(seen, greeting, json!({})).retry(Duration::from_secs(1));
    let stopping = app.gate.stopping().clone().cancelled_owned();
    let follower = Follower {
        app,
        proof: Proof::of(&parts)?,
        watch,
        seen,
    };
    // On any failure the stream ends, and the client comes back with the last id that it saw.
    let rest = stream::unfold(follower, async |mut it| {
        Some((stream::iter(it.next().await.ok()?), it))
    })
    .flatten();
    let events = stream::iter([first])
        .chain(rest)
        .take_until(stopping)
        .map(Ok::<_, Infallible>);
    Ok((
        [("x-accel-buffering", "no")],
        Sse::new(events).keep_alive(KeepAlive::default()),
    )
        .into_response())
}

struct Follower {
    app: App,
    proof: Proof,
    watch: Watch,
    seen: i64,
}

impl Follower {
    async fn next(&mut self) -> Result<Vec<sse::Event>> {
        let events = self.app.store().events_after(self.seen, BATCH).await?;
        let Some(last) = events.last() else {
            if timeout(RECHECK, self.watch.changed()).await.is_err() {
                self.proof.holder(&self.app).await?;
            }
            return Ok(Vec::new());
        };
        self.seen = last.seq;
        // After the read, so that no event goes out under rights that had ended before it.
        let holder = self.proof.holder(&self.app).await?;
        let visible = events.into_iter().filter(|event| may_see(&holder, event));
        Ok(visible
            .map(|it| frame(it.seq, &it.kind, with(it.data, "at", &rfc3339(it.at))))
            .collect())
    }
}

fn may_see(holder: &Holder, event: &Event) -> bool {
    let text = |name| event.data.get(name).and_then(Value::as_str);
    let person = text("person").unwrap_or_default();
    let sees =
        |person_id| holder.has(Access::Viewer) || holder.owns(person, person_id, text("agent"));
    match event.kind.split_once('.').unwrap_or_default() {
        // Before there were ids, the name was one.
        ("call", _) | ("session", "requires_action") => sees(text("person_id").or(Some(person))),
        ("grants", _) => holder.has(Access::Member) && sees(None),
        ("policy" | "tools", _) => holder.has(Access::Viewer),
        ("people", _) => {
            holder.has(Access::Admin)
                || holder.has(Access::Member) && text("name") == Some(&holder.name)
        }
        _ => false,
    }
}

fn frame(seq: i64, kind: &str, data: Value) -> sse::Event {
    sse::Event::default()
        .id(seq.to_string())
        .event(kind)
        .data(with(data, "type", kind).to_string())
}

fn with(mut data: Value, name: &str, text: &str) -> Value {
    data.as_object_mut()
        .map(|members| members.insert(name.to_owned(), text.into()));
    data
}
