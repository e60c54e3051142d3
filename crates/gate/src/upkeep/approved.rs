//! Runs the approved calls of the API and of sessions. Every serving gate tries each, and the claim lets one win.

use std::collections::HashSet;
use std::sync::Arc;

use askfirst_store::calls::{Filter, Runner, Status};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::Semaphore;
use tokio::time::sleep;

use crate::call::error::Result;
use crate::pipeline::Pipeline;
use crate::pipeline::wait::RETRY;

/// Approved calls that one gate runs at a time.
const MOST_RUNS: usize = 256;

pub(super) async fn run_all(pipeline: Pipeline) -> Result<()> {
    let mut watch = pipeline.store().watch_everything();
    let mut tried = HashSet::new();
    let mut attempts = FuturesUnordered::new();
    let room = Arc::new(Semaphore::new(MOST_RUNS));
    let filter = Filter {
        status: Some(Status::Approved),
        runner: Some(Runner::Gate),
        ..Filter::default()
    };
    loop {
        for id in pipeline.store().call_ids(filter.clone(), 10_000).await? {
            if tried.insert(id.clone()) {
                attempts.push(
                    pipeline
                        .runs()
                        .spawn(attempt(pipeline.clone(), id, room.clone())),
                );
            }
        }
        tokio::select! {
            () = watch.changed() => {}
            () = sleep(RETRY) => {}
            Some(Ok(id)) = attempts.next() => drop(tried.remove(&id)),
        }
        while let Some(Some(Ok(id))) = attempts.next().now_or_never() {
            tried.remove(&id);
        }
    }
}

/// Gives the id back once the call may be tried again.
async fn attempt(pipeline: Pipeline, id: String, room: Arc<Semaphore>) -> String {
    let place = room.acquire().await;
    let has_moved_on = pipeline.run_unattended(&id).await.unwrap_or(false);
    // One that must wait does so without its place, so that it cannot starve the others.
    drop(place);
    if !has_moved_on {
        sleep(RETRY).await;
    }
    id
}
