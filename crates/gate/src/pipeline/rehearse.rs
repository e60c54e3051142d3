//! Judging a call as if it were made, without making it.

use askfirst_policy::{Decision, Query};
use askfirst_store::calls::Door;

use super::Pipeline;
use crate::call::caller::Caller;
use crate::call::error::Result;
use crate::call::request::Request;

impl Pipeline {
    /// Nothing is sent, stored or logged. So grants and `max` are left out of account, and no preview is taken.
    pub async fn rehearse(&self, query: Query) -> Result<Decision> {
        let caller = Caller::new(
            query.agent.clone(),
            query.caller.clone().unwrap_or_default(),
            query.roles.clone().unwrap_or_default(),
        );
        // A session has the tools of every door but the hooks, and the built-in ones too.
        let mut request = Request::new(Door::Session, caller, &query.tool, query.arguments.clone());
        request.tainted = query.tainted.unwrap_or(request.tainted);
        request.direct = query.direct.unwrap_or(request.direct);
        request.no_approver = query.no_approver.unwrap_or(request.no_approver);
        request.facts.flow = query.flow.unwrap_or_default();
        request.facts.folder = query.cwd.clone();
        request.facts.preview = query.preview.as_ref().map(|it| it.get().to_owned());
        self.registry().reload_if_changed().await;
        let judged = self.judge(&request).await?;
        if !judged.decision.listed {
            // It may be a coding agent's own tool, whose files are on another machine.
            let tainted = Some(request.tainted);
            return self.registry().explain(&Query { tainted, ..query }).await;
        }
        Ok(match judged.route {
            Some(_) => judged.decision,
            None => {
                (judged.decision).denied_because("its server has refused it to this caller".into())
            }
        })
    }
}
