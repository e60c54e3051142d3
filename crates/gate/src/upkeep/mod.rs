//! What a running gate does unasked: follow changes, settle overdue calls, run approved ones, tell people, and apply retention.

mod approved;
mod receivers;
mod routing;
mod slack;
mod webhooks;

use std::time::Duration;

use askfirst_store::{people, versions};
use tokio::time::{sleep, timeout};

use crate::call::error::Result;
use crate::call::millis;
use crate::pipeline::Pipeline;
use crate::registry::Registry;
pub(crate) use receivers::Receivers;

const TICK: Duration = Duration::from_millis(500);

pub(crate) fn start(pipeline: &Pipeline, receivers: &Receivers) {
    let registry = pipeline.registry();
    repeat(registry, registry.clone(), follow_file);
    repeat(
        registry,
        (registry.clone(), receivers.clone()),
        follow_store,
    );
    repeat(registry, pipeline.clone(), prune);
    if registry.serves() {
        repeat(registry, pipeline.clone(), approved::run_all);
        repeat(registry, pipeline.clone(), follow_people);
    }
}

/// Repeats `chore` until the gate stops. The store reports its own outages, so a failure only pauses it.
fn repeat<T, F>(registry: &Registry, parts: T, chore: fn(T) -> F)
where
    T: Clone + Send + 'static,
    F: Future<Output = Result<()>> + Send + 'static,
{
    let repeating = async move {
        loop {
            if let Err(error) = chore(parts.clone()).await {
                tracing::debug!(%error, "upkeep failed");
                sleep(TICK).await;
            }
        }
    };
    tokio::spawn(
        registry
            .stopping()
            .clone()
            .run_until_cancelled_owned(repeating),
    );
}

async fn follow_file(registry: Registry) -> Result<()> {
    sleep(TICK).await;
    registry.reload_if_changed().await;
    Ok(())
}

async fn follow_store((registry, receivers): (Registry, Receivers)) -> Result<()> {
    // Only a server follows the store closely: that costs a stdio gate wake-ups while it is idle.
    let mut watch = registry
        .serves()
        .then(|| registry.store().watch(versions::SUBJECT));
    registry.catch_up().await?;
    receivers.sync().await?;
    registry.sync_pins().await?;
    registry.hold_names().await?;
    registry.store().settle_overdue().await?;
    registry.store().seal_log().await?;
    match &mut watch {
        Some(watch) => drop(timeout(TICK, watch.changed()).await),
        None => sleep(2 * TICK).await,
    }
    Ok(())
}

async fn follow_people(pipeline: Pipeline) -> Result<()> {
    let mut watch = pipeline.store().watch(people::SUBJECT);
    loop {
        watch.changed().await;
        pipeline.forget_joinable();
    }
}

async fn prune(pipeline: Pipeline) -> Result<()> {
    let registry = pipeline.registry();
    sleep(Duration::from_secs(1)).await;
    let mut retention = registry.policy().settings().log.retention.map(millis);
    // A joined machine's records may be yet to reach its server.
    if retention.is_some() && (pipeline.has_joined() || !registry.keeps_store().await?) {
        retention = None;
    }
    while registry.store().prune(retention).await? > 0 {}
    sleep(Duration::from_secs(60)).await;
    Ok(())
}
