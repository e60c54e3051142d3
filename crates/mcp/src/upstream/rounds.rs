//! Sees one request through all the legs that its server asks for.

use std::time::Duration;

use futures_util::future::try_join_all;
use http::HeaderMap;

use super::dispatch::ask_client;
use super::supervisor::Supervisor;
use super::{Failure, Leg, Outcome};
use crate::headers;
use crate::json::Object;
use crate::message::{self, Answer, Reply};
use crate::protocol::{Era, code};

const MAX_LEGS: usize = 32;
/// The pause before a leg that only carries state back.
const POLL_PAUSE: Duration = Duration::from_millis(250);

const URGENT_PATIENCE: Duration = Duration::from_secs(1);

impl Supervisor {
    pub(super) async fn perform(&self, method: &str, mut leg: Leg) -> Outcome {
        for round in 0..MAX_LEGS {
            let reply = match Outcome::from(self.send_leg(method, &leg).await) {
                Outcome::InputRequired(reply) if !leg.pass_input_required => reply,
                // Whatever became of this leg, the first did arrive.
                Outcome::Failed(failure) if round > 0 => {
                    return Outcome::Failed(Failure::maybe_sent(failure.message).at(&self.name));
                }
                Outcome::Failed(failure) => return Outcome::Failed(failure.at(&self.name)),
                outcome => return outcome,
            };
            let responses = tokio::select! {
                responses = Box::pin(gather_input(&reply, &leg)) => responses,
                () = leg.cancelled() => Err("the client cancelled the request".to_owned()),
            };
            leg.params
                .retain(|key| !matches!(key, "inputResponses" | "requestState"));
            match responses {
                Ok(responses) if responses.is_empty() => {}
                Ok(responses) => leg.params.set("inputResponses", responses),
                Err(why) => return self.unfinished(&format!("it needs input to go on, but {why}")),
            }
            if let Some(state) = reply.members().get("requestState") {
                leg.params.set("requestState", state.clone());
            }
        }
        self.unfinished(&format!("it still wanted input after {MAX_LEGS} rounds"))
    }

    fn unfinished(&self, why: &str) -> Outcome {
        Outcome::Error(message::error(
            code::INTERNAL,
            format!("server `{}`: {why}", self.name),
        ))
    }

    async fn send_leg(&self, method: &str, leg: &Leg) -> Result<Answer, Failure> {
        let began = std::time::Instant::now();
        let mut is_retry = false;
        loop {
            if leg.is_urgent
                && tokio::time::timeout(URGENT_PATIENCE, self.link())
                    .await
                    .is_err()
            {
                return Err(Failure::unreachable("it is starting"));
            }
            let link = tokio::select! {
                biased;
                link = self.link_for(leg) => link?,
                () = leg.cancelled() => return Err(Failure::not_sent("the client cancelled the request")),
            };
            if let Some(level) = leg.log_level {
                link.want_logs(level).await;
            }
            let era = link.era();
            let mirrored = match (era, method) {
                (Era::New, "tools/call") => self.mirrored_headers(&leg.params),
                _ => HeaderMap::new(),
            };
            let ending = tokio::select! {
                biased;
                ending = link.exchange(era, method, leg, mirrored) => ending,
                // An HTTP request outlives its link, but not the server's stop.
                () = self.stop.cancelled() => return Err(Failure::maybe_sent("it was stopped")),
            };
            match ending {
                // The link had ended before the request could arrive, so the next may carry it.
                Err(failure)
                    if !failure.may_have_run() && link.closed.is_cancelled() && !is_retry =>
                {
                    if leg.is_urgent && began.elapsed() > URGENT_PATIENCE {
                        return Err(Failure::unreachable(failure.message));
                    }
                    is_retry = true;
                }
                ending => return ending,
            }
        }
    }

    fn mirrored_headers(&self, params: &Object) -> HeaderMap {
        let by_tool = self.mirrored.read();
        let wanted = params.text("name").and_then(|name| by_tool.get(&*name));
        let headers = wanted.into_iter().flatten().filter_map(|argument| {
            let value = argument.value(params.get("arguments")?)?;
            Some((argument.header.clone(), headers::encode(&value)?))
        });
        headers.collect()
    }
}

async fn gather_input(reply: &Reply, leg: &Leg) -> Result<Object, String> {
    let requests = Object::or_empty(reply.members().get("inputRequests"));
    if requests.is_empty() {
        if reply.members().get("requestState").is_none() {
            return Err("it did not say which".to_owned());
        }
        tokio::time::sleep(POLL_PAUSE).await;
    }
    let asking = requests.iter().map(|(key, request)| async move {
        let request = Object::or_empty(Some(request));
        let method = request.text("method").unwrap_or_default().into_owned();
        match ask_client(
            leg.events.as_ref(),
            method,
            Object::or_empty(request.get("params")),
        )
        .await
        {
            Ok(response) => Ok((key.to_owned(), response.raw().clone())),
            Err(error) => Err(message::error_text(&error)),
        }
    });
    let mut responses = Object::default();
    for (key, response) in try_join_all(asking.collect::<Vec<_>>()).await? {
        responses.push(key, response);
    }
    Ok(responses)
}
