//! What one key may use of the server, so that it cannot hurt the others.

mod kind;
mod share;

use std::sync::Arc;
use std::time::Duration;

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Holder, Usage};
use askfirst_policy::Limits;
use axum::BoxError;
use axum::body::{Body, HttpBody};
use axum::http::{HeaderMap, header};
use axum::response::Response;
use futures_util::StreamExt;
pub(crate) use kind::Kind;
use parking_lot::Mutex;
use share::Share;

use crate::app::App;
use crate::extract::announced_length;
use crate::problem::{Problem, Result};

/// In bytes. A smaller request or answer costs too little memory to count.
const LARGE: usize = 128 << 10;
/// A list takes several times the memory of its largest item.
const PAGES_AT_ONCE: usize = 2;
const TRY_AGAIN: Duration = Duration::from_secs(5);

/// What one request uses, from when its key becomes known until its answer has been sent.
#[derive(Clone, Default)]
pub(crate) struct Tab(Arc<Mutex<Option<Entry>>>);

struct Entry {
    account: Account,
    shares: Vec<Share>,
}

#[derive(Clone)]
struct Account {
    usage: Arc<Usage>,
    limits: Limits,
    kind: Kind,
}

impl Tab {
    /// Counts the request, once, before its body is read. A large one waits here for its turn.
    pub async fn open(
        &self,
        app: &App,
        holder: Option<&Holder>,
        kind: Kind,
        headers: &HeaderMap,
    ) -> Result<()> {
        if self.0.lock().is_some() {
            return Ok(());
        }
        let account = Account {
            usage: app.gate.pipeline().usages().of(holder),
            limits: app.gate.policy().settings().limits,
            kind,
        };
        account.check_rates()?;
        let mut shares = Vec::from_iter(account.take_place().await?);
        // A body past `limits.message` is refused unread.
        let length = announced_length(headers).filter(|it| *it <= account.limits.message);
        if let Some(length) = length {
            if length >= LARGE {
                shares.push(Box::pin(account.take_memory(length)).await?);
            }
            account.note_upload(length);
        }
        *self.0.lock() = Some(Entry { account, shares });
        Ok(())
    }

    /// For a request that was let in as an answer, and whose body shows that it starts something.
    pub fn count_as_call(&self) -> Result<()> {
        let Some(mut account) = self.0.lock().as_ref().map(|it| it.account.clone()) else {
            return Ok(());
        };
        account.kind = Kind::Call;
        account.check_rates()
    }

    /// A body that does not announce its length is counted as it comes, and once it is large, as the largest.
    pub fn metering(&self, headers: &HeaderMap, body: Body) -> Body {
        if !headers.contains_key(header::TRANSFER_ENCODING) {
            return body;
        }
        let (tab, mut total) = (self.clone(), 0);
        Body::from_stream(body.into_data_stream().then(move |chunk| {
            let bytes = chunk.as_ref().map_or(0, |it| it.len());
            let turns_large = total < LARGE && total + bytes >= LARGE;
            total += bytes;
            let tab = tab.clone();
            async move {
                tab.count_chunk(bytes, turns_large)
                    .await
                    .map_err(|it| it.detail)?;
                Ok::<_, BoxError>(chunk?)
            }
        }))
    }

    async fn count_chunk(&self, bytes: usize, turns_large: bool) -> Result<()> {
        let Some(account) = self.0.lock().as_ref().map(|it| it.account.clone()) else {
            return Ok(());
        };
        account.note_upload(bytes);
        if turns_large {
            let share = account.take_memory(account.limits.message).await?;
            if let Some(entry) = &mut *self.0.lock() {
                entry.shares.push(share);
            }
        }
        Ok(())
    }

    /// A stream or a large answer keeps the request's shares until the client has taken it.
    pub fn close(self, response: Response) -> Response {
        let shares = self.0.lock().take().map(|it| it.shares).unwrap_or_default();
        let is_small = |length: u64| length < LARGE as u64;
        if shares.is_empty() || response.body().size_hint().exact().is_some_and(is_small) {
            return response;
        }
        response.map(|body| {
            Body::from_stream(body.into_data_stream().inspect(move |_| {
                let _kept = &shares;
            }))
        })
    }
}

impl Account {
    fn check_rates(&self) -> Result<()> {
        let Limits { rate, stored, .. } = self.limits;
        if self.kind != Kind::Answer {
            self.usage.request(rate).map_err(|wait| {
                refusal(
                    &format!("make {rate} requests a second (`limits.rate`)"),
                    wait,
                )
            })?;
        }
        if matches!(self.kind, Kind::Call | Kind::Upload) {
            self.usage.may_store(stored).map_err(|wait| {
                refusal(
                    &format!("store {stored} bytes an hour (`limits.stored`)"),
                    wait,
                )
            })?;
        }
        Ok(())
    }

    /// For the kinds of which only so many may be open.
    async fn take_place(&self) -> Result<Option<Share>> {
        let Limits {
            streams, pending, ..
        } = self.limits;
        let waits = pending.saturating_add(streams);
        let (share, what) = match self.kind {
            Kind::Stream => (
                Share::take(&self.usage, |it| &it.streams, 1, streams),
                format!("have {streams} streams open (`limits.streams`)"),
            ),
            Kind::Wait => (
                Share::take(&self.usage, |it| &it.waits, 1, waits),
                format!("have {waits} requests waiting (`limits.pending` plus `limits.streams`)"),
            ),
            Kind::Page => (
                Box::pin(Share::queue(&self.usage, |it| &it.pages, 1, PAGES_AT_ONCE)).await,
                format!("read {PAGES_AT_ONCE} lists at once"),
            ),
            Kind::Answer | Kind::Call | Kind::Upload | Kind::Other => return Ok(None),
        };
        share.map(Some).ok_or_else(|| refusal(&what, TRY_AGAIN))
    }

    async fn take_memory(&self, bytes: usize) -> Result<Share> {
        let most = self.limits.in_flight;
        let share = Share::queue(&self.usage, |it| &it.in_flight, bytes, most).await;
        share.ok_or_else(|| {
            let what = format!("have {most} bytes of requests under way (`limits.in_flight`)");
            refusal(&what, TRY_AGAIN)
        })
    }

    fn note_upload(&self, bytes: usize) {
        if matches!(self.kind, Kind::Upload | Kind::Answer) {
            self.usage.store(bytes, self.limits.stored);
        }
    }
}

fn refusal(what: &str, wait: Duration) -> Problem {
    let detail = format!("nothing was done: one key may {what}, and this one has reached that");
    Problem::too_many(detail, wait)
}
