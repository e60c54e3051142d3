//! One attempt to reach a server: finds its transport, opens a link and greets it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::endpoint::Endpoint;
use super::http_transport::Session;
use super::input::Input;
use super::link::{Link, Transport};
use super::process::Process;
use super::supervisor::Supervisor;
use super::{Client, Connection, Options, handshake, sse, stdio};
use crate::protocol::Era;

/// Values of `env` at least this long are blanked in what a server prints.
const SHORTEST_SECRET: usize = 8;
const LONGEST_START: Duration = Duration::from_secs(600);

pub(super) struct Connector {
    connection: Connection,
    endpoint: OnceLock<Result<Endpoint, String>>,
    /// Doubles each time that a process runs out of it, as one may while it installs itself.
    patience: Mutex<Duration>,
}

impl Connector {
    pub fn new(connection: Connection, options: &Options) -> Self {
        Self {
            connection,
            endpoint: OnceLock::new(),
            patience: Mutex::new(options.start_timeout),
        }
    }
}

/// Which transport a `url` is spoken to in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Streamable,
    Sse,
}

impl Way {
    pub fn of(link: &Link) -> Self {
        match link.transport {
            Transport::Sse(_) => Self::Sse,
            Transport::Http(_) | Transport::Stdio(_) => Self::Streamable,
        }
    }
}

/// Whom a link is for.
#[derive(Clone, Copy)]
enum User<'a> {
    /// The gate, with its one client if it has just one.
    Main(Option<&'a Client>),
    Session(&'a Client),
}

impl Supervisor {
    pub(super) async fn connect(&self, owner: Option<&Client>) -> Result<Arc<Link>, String> {
        let patience = *self.connector.patience.lock();
        let Ok(connected) = timeout(patience, self.find_way(owner)).await else {
            if matches!(self.connector.connection, Connection::Stdio { .. }) {
                *self.connector.patience.lock() = (patience * 2).min(LONGEST_START).max(patience);
            }
            return Err(silent_for(patience));
        };
        connected
    }

    /// A further link, for one old client.
    pub(super) async fn connect_session(
        &self,
        client: &Client,
        way: Way,
    ) -> Result<Arc<Link>, String> {
        let connecting = async {
            let user = User::Session(client);
            let link = match way {
                Way::Streamable => self.open(user)?,
                Way::Sse => self.open_sse(user).await?.ok_or("it opened no session")?,
            };
            initialized(link, Some(client)).await
        };
        let patience = self.options.start_timeout;
        timeout(patience, connecting)
            .await
            .map_err(|_| silent_for(patience))?
    }

    async fn find_way(&self, owner: Option<&Client>) -> Result<Arc<Link>, String> {
        let mut first = owner.map_or(Era::New, |client| client.era);
        loop {
            let link = self.open(User::Main(owner))?;
            let closer = link.closed.clone().drop_guard();
            let Err(cause) = handshake::greet(&link, first, owner).await else {
                closer.disarm();
                return Ok(link);
            };
            match &link.transport {
                Transport::Http(session) if session.seems_older() => {
                    let link = self.open_sse(User::Main(owner)).await?.ok_or(cause)?;
                    return initialized(link, owner).await;
                }
                // Some old servers exit when their first message is not `initialize`.
                _ if link.closed.is_cancelled() && first == Era::New => first = Era::Old,
                _ => return Err(cause),
            }
        }
    }

    fn open(&self, user: User) -> Result<Arc<Link>, String> {
        let Connection::Stdio {
            command,
            args,
            env,
            cwd,
        } = &self.connector.connection
        else {
            return self.open_streamable(user);
        };
        let (input, pipe, servers_end) =
            Input::new().map_err(|error| format!("its input could not be opened: {error}"))?;
        let process = Process::spawn(command, args, env, cwd.as_deref(), servers_end);
        let process = process.map_err(|error| match cwd {
            Some(cwd) if !cwd.is_dir() => format!("its folder {} does not exist", cwd.display()),
            _ => format!("`{command}` could not be started: {error}"),
        })?;
        let values = env.iter().map(|(_, value)| value.clone());
        let secrets = values
            .filter(|value| value.len() >= SHORTEST_SECRET)
            .collect();
        let (sender, queue) = mpsc::channel(64);
        let link = self.new_link(Transport::Stdio(sender), user);
        let started = stdio::Started {
            process,
            input,
            pipe,
            secrets,
        };
        self.tasks.spawn(stdio::run(
            link.clone(),
            started,
            queue,
            self.options.clone(),
        ));
        Ok(link)
    }

    fn open_streamable(&self, user: User) -> Result<Arc<Link>, String> {
        let link = self.new_link(Transport::Http(Session::new(self.endpoint()?)), user);
        let ending = link.clone();
        self.tasks.spawn(async move {
            ending.closed.cancelled().await;
            if let Transport::Http(session) = &ending.transport {
                session.end(&ending).await;
            }
        });
        Ok(link)
    }

    async fn open_sse(&self, user: User<'_>) -> Result<Option<Arc<Link>>, String> {
        let opened = sse::open(&self.endpoint()?).await;
        let Some((outbox, events)) = opened.map_err(|failure| failure.message)? else {
            return Ok(None);
        };
        let link = self.new_link(Transport::Sse(outbox), user);
        let listening = sse::listen(link.clone(), events, self.options.max_message);
        self.tasks
            .spawn(link.closed.clone().run_until_cancelled_owned(listening));
        Ok(Some(link))
    }

    fn endpoint(&self) -> Result<Endpoint, String> {
        let Connection::Http {
            url,
            headers,
            token,
        } = &self.connector.connection
        else {
            return Err("it has no `url`".to_owned());
        };
        let new = || Endpoint::new(url, headers, token.clone(), self.options.max_message);
        self.connector.endpoint.get_or_init(new).clone()
    }

    fn new_link(&self, transport: Transport, user: User) -> Arc<Link> {
        let (client, events) = match user {
            User::Main(owner) => (owner, Some(self.events.clone())),
            User::Session(client) => (Some(client), None),
        };
        let inbox = client.and_then(|client| client.inbox.clone());
        Link::new(
            self.name.clone(),
            transport,
            inbox,
            events,
            self.stop.child_token(),
        )
    }
}

/// Greets in the old era. The link is closed unless that succeeds.
async fn initialized(link: Arc<Link>, client: Option<&Client>) -> Result<Arc<Link>, String> {
    let closer = link.closed.clone().drop_guard();
    handshake::initialize(&link, client).await?;
    closer.disarm();
    Ok(link)
}

fn silent_for(patience: Duration) -> String {
    format!("it did not answer within {patience:?}")
}
