//! The gate as a stdio server, for the one client that started it.

use std::sync::Arc;

use askfirst_gate::Caller;
use askfirst_mcp::json::Rope;
use askfirst_mcp::lines::{Line, Lines};
use askfirst_mcp::message::{self, Message};
use askfirst_mcp::{Era, Owner, Raw};
use askfirst_policy::Facts;
use askfirst_store::new_id;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::sync::mpsc;

use crate::request::{Unchecked, internal};
use crate::session::Session;
use crate::{Outbox, Relay, streams};

const MAX_OPEN_REQUESTS: usize = 10_000;

impl Relay {
    /// Serves until the input ends or the output breaks. Follow it with [`Relay::drain`], which lets the last answers
    /// out. `owner` is the one that the gate's servers were started with.
    pub fn serve_stdio(&self, caller: Caller, owner: Owner) -> BoxFuture<'_, ()> {
        Box::pin(self.converse(caller, owner))
    }

    async fn converse(&self, caller: Caller, owner: Owner) {
        let (outbox, outgoing) = mpsc::channel(256);
        self.0.tasks.spawn(write(outgoing));
        let conversation = new_id("mcp");
        self.0.local.get_or_init(|| Facts {
            conversation: Some(conversation.clone()),
            folder: std::env::current_dir()
                .ok()
                .map(|it| it.display().to_string()),
            ..Facts::default()
        });
        let session = Session::new(&caller, conversation);
        // Nobody is left to answer a server's questions.
        let _ended = session.ended.clone().drop_guard();
        let mut connection = Connection {
            relay: self,
            caller,
            owner,
            session,
            outbox,
            is_informed: false,
        };
        let mut input = BufReader::with_capacity(64 * 1024, streams::input());
        let mut lines = Lines::new(0);
        loop {
            lines.set_limit(self.max_message());
            tokio::select! {
                line = lines.read(&mut input) => match line {
                    Some(line) => connection.take(line).await,
                    None => break,
                },
                () = connection.outbox.closed() => return connection.session.cancel_all(),
            }
        }
        // A client that has died hears no answer, so an approved call's outcome must be kept for its next request.
        let session = connection.session;
        tokio::spawn(async move {
            if streams::output_closed().await.is_ok() {
                session.cancel_all();
            }
        });
    }
}

struct Connection<'a> {
    relay: &'a Relay,
    caller: Caller,
    owner: Owner,
    session: Arc<Session>,
    outbox: Outbox,
    is_informed: bool,
}

impl Connection<'_> {
    async fn take(&mut self, line: Line) {
        let screened = match line {
            Line::Whole(bytes) if bytes.trim_ascii().is_empty() => return,
            Line::Whole(bytes) => self.relay.screen(&self.caller, bytes).await,
            Line::TooLong { head, tail } => Err(self
                .relay
                .refuse_oversized(&self.caller, &head, &tail)
                .await),
        };
        match screened {
            Ok(Message::Request { id, method, params }) => {
                if let Err(error) = self.start(Unchecked::new(id.clone(), method, params)) {
                    self.refuse(&id, error).await;
                }
            }
            Ok(Message::Notification { method, .. }) if method == "notifications/initialized" => {
                self.inform()
            }
            Ok(Message::Notification { method, params }) => {
                self.relay
                    .notified(&self.session, &self.caller, &method, &params);
            }
            Ok(Message::Response { id, answer }) => self.session.answered(&id, answer),
            Err(refusal) => self.refuse(&refusal.id, refusal.error).await,
        }
    }

    fn start(&mut self, request: Unchecked) -> Result<(), Raw> {
        if self.session.open_requests() >= MAX_OPEN_REQUESTS {
            return Err(internal(format!(
                "{MAX_OPEN_REQUESTS} requests are open, which is the limit"
            )));
        }
        match (request.era, request.method.as_str()) {
            (Era::Old, "initialize") => self.session.initialize(&request.params),
            // A client may ping before it says who it is.
            (Era::Old, "ping") | (Era::New, _) => {}
            (Era::Old, _) => self.inform(),
        }
        let request = request.check(
            self.caller.clone(),
            Some(&self.session),
            self.outbox.clone(),
        )?;
        if request.method != "ping" {
            self.owner.introduce(&request.client);
        }
        let (relay, tracked) = (
            self.relay.clone(),
            self.session.track(&request.id, &request.cancelled),
        );
        self.relay.0.tasks.spawn(async move {
            let answer = relay.answer(&request).await;
            drop(tracked);
            if !request.cancelled.is_cancelled() {
                let _ = request
                    .outbox
                    .send(message::response(&request.id, &answer))
                    .await;
            }
        });
        Ok(())
    }

    fn inform(&mut self) {
        if !std::mem::replace(&mut self.is_informed, true) {
            tokio::spawn(self.relay.keep_informed(
                &self.session,
                &self.caller,
                self.outbox.clone(),
            ));
        }
    }

    async fn refuse(&self, id: &Raw, error: Raw) {
        let _ = self.outbox.send(message::response(id, &Err(error))).await;
    }
}

async fn write(mut outgoing: mpsc::Receiver<Rope>) -> std::io::Result<()> {
    let mut output = streams::output();
    while let Some(message) = outgoing.recv().await {
        for chunk in message.into_line("", "\n") {
            output.write_all(&chunk).await?;
        }
        output.flush().await?;
    }
    Ok(())
}
