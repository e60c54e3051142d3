//! The old era's sessions. A session's id is sealed for its caller and says what its client can do, so a gate that
//! has restarted, or another replica, takes the session up where a client would otherwise be stranded.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use askfirst_gate::internal::prelude::*;
use askfirst_gate::{Caller, Error};
use askfirst_mcp::{Object, Raw, headers};
use http::{HeaderMap, HeaderValue, StatusCode};
use parking_lot::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::Rejection;
use crate::Relay;
use crate::session::Session;

const ID_LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);
/// A session that is not in use leaves memory after this long, or sooner beyond this many.
const IDLE: Duration = Duration::from_secs(3600);
const MAX_IDLE: usize = 2048;
const MAX_ENDED: usize = 2048;
/// Capabilities that take more room than this are not carried in the id.
const MAX_CARRIED: usize = 512;

#[derive(Default)]
pub(crate) struct Sessions(Mutex<Table>);

#[derive(Default)]
struct Table {
    live: HashMap<HeaderValue, Entry>,
    ended: VecDeque<HeaderValue>,
}

struct Entry {
    session: Arc<Session>,
    /// Its caller's.
    identity: String,
    used: Instant,
    stream: Option<DropGuard>,
}

impl Relay {
    pub(super) async fn open_session(
        &self,
        caller: &Caller,
        params: &Object,
    ) -> Result<(HeaderValue, Arc<Session>), Rejection> {
        let mut carried = Object::default().with(
            "session",
            Raw::string(&format!("{:032x}", rand::random::<u128>())),
        );
        for key in ["protocolVersion", "capabilities", "clientInfo"] {
            if let Some(value) = params
                .get(key)
                .filter(|value| value.as_str().len() <= MAX_CARRIED)
            {
                carried.set(key, value.clone());
            }
        }
        let id = self
            .pipeline()
            .seal(caller, Raw::from(carried).as_str(), ID_LIFETIME)
            .await
            .map_err(unavailable)?;
        let id = HeaderValue::try_from(id).map_err(unavailable)?;
        Ok((id.clone(), self.0.sessions.admit(id, caller, params)))
    }

    /// A request that names no session is served without one: policy applies whatever the state of the handshake.
    pub(super) async fn session(
        &self,
        caller: &Caller,
        headers: &HeaderMap,
    ) -> Result<Option<Arc<Session>>, Rejection> {
        let Some(id) = headers.get(headers::SESSION) else {
            return Ok(None);
        };
        let unknown = || {
            Rejection::new(
                StatusCode::NOT_FOUND,
                "there is no such session: send `initialize` again",
            )
        };
        {
            let mut table = self.0.sessions.0.lock();
            match table.live.get_mut(id) {
                Some(entry) if entry.identity == caller.identity() => {
                    entry.used = Instant::now();
                    return Ok(Some(entry.session.clone()));
                }
                Some(_) => return Err(unknown()),
                None => {}
            }
            if table.ended.contains(id) {
                return Err(unknown());
            }
        }
        let carried = match Box::pin(
            self.pipeline()
                .unseal(caller, id.to_str().map_err(|_| unknown())?),
        )
        .await
        {
            Ok(carried) => Object::parse(&carried.into()).map_err(|_| unknown())?,
            Err(Error::Invalid(_)) => return Err(unknown()),
            Err(error) => return Err(unavailable(error)),
        };
        Ok(Some(self.0.sessions.admit(id.clone(), caller, &carried)))
    }
}

impl Sessions {
    fn admit(&self, id: HeaderValue, caller: &Caller, params: &Object) -> Arc<Session> {
        let mut table = self.0.lock();
        let is_idle = |entry: &Entry| Arc::strong_count(&entry.session) == 1;
        table
            .live
            .retain(|_, entry| !is_idle(entry) || entry.used.elapsed() < IDLE);
        let idle = || table.live.iter().filter(|(_, entry)| is_idle(entry));
        if idle().count() >= MAX_IDLE
            && let Some(oldest) = idle()
                .min_by_key(|(_, entry)| entry.used)
                .map(|(id, _)| id.clone())
        {
            table.live.remove(&oldest);
        }
        let entry = table.live.entry(id).or_insert_with_key(|id| {
            // The id itself is a secret.
            let digest = askfirst_store::digest(&[id.to_str().unwrap_or_default()]);
            let session = Session::new(caller, format!("mcp_{digest:.23}"));
            session.initialize(params);

            Entry {
                session,
                identity: caller.identity(),
                used: Instant::now(),
                stream: None,
            }
        });
        entry.session.clone()
    }

    /// A session has one stream for what belongs to no request. The token fires when a newer one replaces it.
    pub(super) fn new_stream(&self, headers: &HeaderMap) -> CancellationToken {
        let (replaced, mut table) = (CancellationToken::new(), self.0.lock());
        if let Some(entry) = headers
            .get(headers::SESSION)
            .and_then(|id| table.live.get_mut(id))
        {
            entry.stream = Some(replaced.clone().drop_guard());
        }
        replaced
    }

    pub(super) fn end(&self, headers: &HeaderMap) {
        let mut table = self.0.lock();
        if let Some((id, entry)) = headers
            .get(headers::SESSION)
            .and_then(|id| table.live.remove_entry(id))
        {
            entry.session.ended.cancel();
            table.ended.push_front(id);
            table.ended.truncate(MAX_ENDED);
        }
    }
}

fn unavailable(error: impl ToString) -> Rejection {
    Rejection::new(StatusCode::SERVICE_UNAVAILABLE, &error.to_string())
}
