//! Where this command's person answers calls: at a store, as its owner, or through a server, with a key.

use std::borrow::Borrow;
use std::time::Duration;

use anyhow::Result;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Ballot, CallView, Desk, Error, GrantView, Location, Mode, Options, Voter};
use askfirst_store::calls::{Filter, Status};
use reqwest::Method;

use crate::remote::{Page, Remote, send};
use crate::{Context, workspaces};

const PAGE: u32 = 500;

pub enum Backend {
    Local(Desk, Context),
    Remote(Remote),
}

impl Backend {
    pub async fn open(context: &Context) -> Result<Self> {
        Ok(match context.remote()? {
            Some(remote) => Self::Remote(remote),
            None => Self::Local(
                Desk::open(context.store_location()?).await?,
                context.clone(),
            ),
        })
    }

    /// Adds a backend for each of the user's workspaces that `backends` lacks, unless one was named.
    pub async fn open_others(context: &Context, backends: &mut Vec<Self>) {
        if context.config.is_some()
            || context.store.is_some()
            || backends.iter().any(|it| matches!(it, Self::Remote(_)))
        {
            return;
        }
        for config in workspaces::all() {
            let context = Context {
                config: Some(config),
                store: None,
            };
            let Ok(location) = context.store_location() else {
                continue;
            };
            let is_new = backends
                .iter()
                .all(|backend| backend.location() != Some(&location));
            if is_new && let Ok(desk) = Desk::open(location).await {
                backends.push(Self::Local(desk, context));
            }
        }
    }

    /// The backend that has this call. An id is unique, so with no workspace named, any of the user's will do.
    pub async fn holding(context: &Context, id: &str) -> Result<(Self, CallView)> {
        let mut backends = vec![Self::open(context).await?];
        Self::open_others(context, &mut backends).await;
        Self::find(backends, id).await
    }

    /// The first of these that has the call.
    pub async fn find<B: Borrow<Self>>(
        backends: impl IntoIterator<Item = B>,
        id: &str,
    ) -> Result<(B, CallView)> {
        for backend in backends {
            match backend.borrow().get(id).await {
                Err(error) if matches!(error.downcast_ref(), Some(Error::NotFound(..))) => {}
                found => return Ok((backend, found?)),
            }
        }
        Err(Error::NotFound("call", id.to_owned()).into())
    }

    fn location(&self) -> Option<&Location> {
        match self {
            Self::Local(desk, _) => Some(desk.store().location()),
            Self::Remote(_) => None,
        }
    }

    pub async fn get(&self, id: &str) -> Result<CallView> {
        match self {
            Self::Local(desk, _) => Ok(desk.get(id).await?),
            Self::Remote(remote) => remote.get(&["calls", id]).await,
        }
    }

    /// Oldest first.
    pub async fn pending(&self) -> Result<Vec<CallView>> {
        let mut calls = Vec::new();
        self.each_pending(|call| {
            calls.push(call);
            Ok(())
        })
        .await?;
        Ok(calls)
    }

    /// Oldest first, with one page in memory at a time.
    pub async fn each_pending(&self, mut visit: impl FnMut(CallView) -> Result<()>) -> Result<()> {
        let mut cursor = None;
        loop {
            let page = self.pending_page(cursor).await?;
            page.data.into_iter().try_for_each(&mut visit)?;
            cursor = page.next;
            if cursor.is_none() {
                return Ok(());
            }
        }
    }

    async fn pending_page(&self, cursor: Option<String>) -> Result<Page<CallView>> {
        match self {
            Self::Remote(remote) => {
                let query = [("status", Some("pending".into())), ("cursor", cursor)];
                send(remote.request(Method::GET, &["calls"]).query(&query)).await
            }
            Self::Local(desk, _) => {
                let filter = Filter {
                    status: Some(Status::Pending),
                    cursor: cursor.clone(),
                    ..Filter::default()
                };
                let size = desk
                    .store()
                    .calls_in_page(filter, PAGE)
                    .await?
                    .unwrap_or(PAGE);
                let data = desk.pending(cursor, size).await?;
                let next = data.get(size as usize - 1).map(|call| call.id.clone());
                Ok(Page { data, next })
            }
        }
    }

    /// A number that changes when any call does, where that is cheap to learn.
    pub async fn newest_event(&self) -> Option<i64> {
        let Self::Local(desk, _) = self else {
            return None;
        };
        desk.store().newest_event().await.ok()
    }

    pub async fn decide(&self, id: &str, ballot: Ballot) -> Result<CallView> {
        match self {
            Self::Remote(remote) => {
                send(
                    remote
                        .request(Method::POST, &["calls", id, "decision"])
                        .json(&ballot),
                )
                .await
            }
            Self::Local(desk, _) if ballot.arguments.is_none() => {
                Ok(desk.decide(id, Voter::owner(), ballot).await?)
            }
            Self::Local(_, context) => {
                // Edited arguments pass the policy again.
                let gate = context
                    .open_gate(context.config_or_empty()?, Options::new(Mode::Brief))
                    .await?;
                let decided = gate.desk().decide(id, Voter::owner(), ballot).await;
                gate.shutdown(Duration::ZERO).await.ok();
                Ok(decided?)
            }
        }
    }

    pub async fn grants(&self) -> Result<Vec<GrantView>> {
        match self {
            Self::Local(desk, _) => Ok(desk.grants().await?),
            Self::Remote(remote) => remote.list(&["grants"], &[]).await,
        }
    }

    pub async fn revoke(&self, id: &str) -> Result<GrantView> {
        match self {
            Self::Local(desk, _) => Ok(desk.revoke(id, Voter::owner()).await?),
            Self::Remote(remote) => send(remote.request(Method::DELETE, &["grants", id])).await,
        }
    }
}
