//! Handing a turn's calls to the gate, which alone decides them.

use std::sync::Arc;

use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Alongside, current_caller};
use askfirst_gate::{Door, Request};
use serde_json::value::{RawValue, to_raw_value};

use crate::record::Session;
use crate::turn::{Ledger, OpenCall, Stage};
use crate::{Error, Result, Sessions, event};

impl Sessions {
    pub(super) async fn submit(&self, session: &Session, id: &str) -> Result<()> {
        let open = session.open_call(id);
        let Some(
            open @ OpenCall {
                stage: Stage::New { arguments },
                ..
            },
        ) = open
        else {
            return Ok(());
        };
        // The gate reads the person's roles again before a call runs, and this spares it judging twice.
        let caller = current_caller(self.store(), &session.caller(&open.speaker.agent)).await?;
        let why = match serde_json::from_str::<Box<RawValue>>(arguments) {
            Ok(arguments) => {
                let request = Request::new(Door::Session, caller, &open.name, Some(arguments));
                let (gate, request) = (
                    self.gate.clone(),
                    self.complete(request, session, open).await?,
                );
                // A task of its own: once the call is committed it must be sent, even if this holder has gone.
                match tokio::spawn(async move { gate.call(request).await }).await {
                    Ok(Ok(_)) => return Ok(()),
                    Ok(Err(error))
                        if matches!(error, Error::Store(_))
                            || self.gate.stopping().is_cancelled() =>
                    {
                        return Err(error);
                    }
                    Ok(Err(error)) => error.to_string(),
                    Err(error) => error.to_string(),
                }
            }
            Err(error) => {
                let why = format!("its arguments are not valid JSON: {error}");
                self.gate
                    .pipeline()
                    .record_refusal(Door::Session, &caller, Some(&open.name), &why)
                    .await;
                why
            }
        };
        let id = id.to_owned();
        self.change(&session.id, move |ledger| ledger.not_submitted(&id, &why))
            .await
            .map(drop)
    }

    async fn complete(
        &self,
        mut request: Request,
        session: &Session,
        open: &OpenCall,
    ) -> Result<Request> {
        let id = session.id.clone();
        let said = event::recent_conversation(self.store(), id).await?;
        request.context = Some(to_raw_value(&said)?).filter(|_| !said.is_empty());
        request.job = session.state.job.clone();
        request.tainted = open.tainted;
        request.direct = open.speaker.direct;
        request.no_approver = open.no_approver;
        let policy = self.gate.policy();
        let (session_id, id) = (session.id.clone(), open.id.clone());
        let alongside: Alongside = Arc::new(move |tx, call| {
            let applied = Ledger::apply(tx, &policy, &session_id, |ledger| {
                ledger.submitted(&id, call)
            });
            // The gate goes on to claim the call as it stored it, so a turn that ended just now takes the call with it.
            match applied.and_then(|_| Ok(tx.call(&call.id)?)) {
                Ok(Some(stored)) if stored.status() == call.status() => Ok(()),
                Err(Error::Store(error)) => Err(error),
                _ => Err(askfirst_store::Error::Unavailable(
                    "the call's turn has moved on".into(),
                )),
            }
        });
        Ok(request.in_session(session.id.clone(), alongside))
    }

    /// The claim checks the policy again. What the call then does is in the ledger, which sees it running.
    pub(super) async fn claim(&self, session: &str, call: &str) -> Result<()> {
        match self
            .gate
            .pipeline()
            .claim_function(Some(session), call)
            .await
        {
            Ok(_) | Err(Error::WrongStatus(..) | Error::NotFound(..)) => {
                self.change(session, |_| Ok(())).await.map(drop)
            }
            Err(error) => Err(error),
        }
    }
}
