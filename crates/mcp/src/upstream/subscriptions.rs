//! Keeps a server telling of changes, in either era and across restarts.

use std::sync::Arc;

use tokio_util::sync::DropGuard;

use super::Backoff;
use super::link::Link;
use super::supervisor::{State, Supervisor};
use crate::json::{Object, Raw};
use crate::protocol::Era;

/// While any is held for a resource, its updates come as [`super::Event`]s.
pub struct Subscription {
    _shared: Arc<DropGuard>,
}

/// An old server tells of list changes unasked; a new one only on request.
pub(super) async fn hear_list_changes(link: &Arc<Link>) {
    let Some(info) = link.info.get().filter(|info| info.era == Era::New) else {
        return;
    };
    let mut filter = Object::default();
    for (list, flag) in [
        ("tools", "toolsListChanged"),
        ("prompts", "promptsListChanged"),
        ("resources", "resourcesListChanged"),
    ] {
        if info.offers(&[list, "listChanged"]) {
            filter.set(flag, Raw::literal("true"));
        }
    }
    if !filter.is_empty() {
        listen(link, filter.into(), true).await;
    }
}

/// Holds a `subscriptions/listen` request open, until the server turns it down.
async fn listen(link: &Arc<Link>, filter: Raw, is_for_lists: bool) {
    let params = Object::default().with("notifications", filter);
    let mut backoff = Backoff::new();
    loop {
        let ending = link.ask("subscriptions/listen", params.clone()).await;
        match ending {
            Ok(Err(_)) => return,
            // The server has gone or restarted, and its lists may be others when it is back.
            Err(failure) if is_for_lists && failure.may_have_run() => {
                return link.close(failure.message);
            }
            _ => backoff.wait().await,
        }
    }
}

impl Supervisor {
    pub(super) async fn subscribe(self: &Arc<Self>, uri: &str) -> Subscription {
        let (placed, is_placed) = tokio::sync::oneshot::channel::<()>();
        let shared = {
            let mut subscribed = self.subscribed.lock();
            subscribed.retain(|_, holders| holders.strong_count() > 0);
            if let Some(shared) = subscribed.get(uri).and_then(std::sync::Weak::upgrade) {
                return Subscription { _shared: shared };
            }
            let released = self.stop.child_token();
            let shared = Arc::new(released.clone().drop_guard());
            subscribed.insert(uri.to_owned(), Arc::downgrade(&shared));
            let (this, uri) = (self.clone(), uri.to_owned());
            tokio::spawn(async move {
                released
                    .run_until_cancelled(this.keep_subscribed(&uri, placed))
                    .await;
                let taken_over = this
                    .subscribed
                    .lock()
                    .get(&uri)
                    .is_some_and(|next| next.strong_count() > 0);
                if let Ok(link) = this.link().await
                    && link.era() == Era::Old
                    && !taken_over
                {
                    let _ = link
                        .ask(
                            "resources/unsubscribe",
                            Object::default().with("uri", Raw::string(&uri)),
                        )
                        .await;
                }
            });
            shared
        };
        let _ = tokio::time::timeout(std::time::Duration::from_secs(2), is_placed).await;
        Subscription { _shared: shared }
    }

    /// `placed` is dropped once the server has the subscription.
    async fn keep_subscribed(&self, uri: &str, placed: tokio::sync::oneshot::Sender<()>) {
        let mut placed = Some(placed);
        let uri = Raw::string(uri);
        let mut state = self.state.subscribe();
        loop {
            let current = state.borrow_and_update().clone();
            if let State::Ready(link) = current {
                if link.era() == Era::Old {
                    let _ = link
                        .ask(
                            "resources/subscribe",
                            Object::default().with("uri", uri.clone()),
                        )
                        .await;
                    placed.take();
                } else {
                    let filter =
                        Object::default().with("resourceSubscriptions", Raw::array([&uri]));
                    let listening =
                        link.closed
                            .run_until_cancelled(listen(&link, filter.into(), false));
                    // A round trip begun after the subscription gives it time to arrive.
                    tokio::join!(biased; listening, async {
                        if let Some(_placed) = placed.take() {
                            let _ = link.ping().await;
                        }
                    });
                }
            }
            if state.changed().await.is_err() {
                return;
            }
        }
    }
}
