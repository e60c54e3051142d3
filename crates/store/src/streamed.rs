//! Pieces of a model's answer, which a hosted session stores many times a second.

use serde_json::json;

use crate::sessions::{Event, Session};
use crate::{Millis, Param, Result, Store};

/// The session's row is the only one that it needs, and a transaction that is changing that row is not waited for.
const ADD_UNLOCKED: &str = "\
    WITH changed AS (\
        UPDATE sessions SET state = $3, updated_at = $4 \
        WHERE id = (SELECT id FROM sessions WHERE id = $1 AND state = $2 FOR UPDATE SKIP LOCKED) RETURNING id\
    ), added AS (\
        INSERT INTO session_events (session, seq, kind, body) SELECT id, $5, $6, $7 FROM changed RETURNING session\
    ) SELECT pg_notify('askfirst', session) FROM added";

impl Store {
    /// Adds the event, and gives the session its next `state`, unless it has changed since it was `seen`.
    /// Says whether it did.
    pub async fn add_streamed_text(
        &self,
        seen: Session,
        state: String,
        at: Millis,
        event: Event,
    ) -> Result<bool> {
        if self.location().is_postgres() {
            let adding = self.write_unlocked(move |db| {
                let row: [&dyn Param; 7] = [
                    &seen.id,
                    &seen.state,
                    &state,
                    &at,
                    &event.seq,
                    &event.kind,
                    &event.body,
                ];
                Ok(db.run(ADD_UNLOCKED, &row)? > 0)
            });
            return adding.await;
        }
        let adding = self.write(move |tx| {
            let sql =
                "UPDATE sessions SET state = $3, updated_at = $4 WHERE id = $1 AND state = $2";
            if tx.execute(sql, &[&seen.id, &seen.state, &state, &at])? == 0 {
                return Ok(false);
            }
            tx.add_session_event(&seen.id, &event)?;
            tx.emit("session.updated", &seen.id, &json!({}));
            Ok(true)
        });
        adding.await
    }
}
