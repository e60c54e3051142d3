//! Hosted sessions: one row for where each stands, beside lists that only grow. Their bodies are JSON that the hosted
//! loop reads and writes.

use crate::people::Whose;
use crate::{Db, Millis, Param, Result, Row, Store, Tx};

const SELECT: &str = "SELECT id, agent, person, person_id, status, created_at, updated_at, due_at, state \
    FROM sessions";

#[derive(Clone)]
pub struct Session {
    pub id: String,
    pub agent: String,
    pub person: String,
    pub person_id: String,
    pub status: String,
    pub created_at: Millis,
    pub updated_at: Millis,
    /// When a server must next look at it.
    pub due_at: Option<Millis>,
    pub state: String,
}

/// What a session's clients read.
pub struct Event {
    pub seq: i64,
    pub kind: String,
    pub body: String,
}

fn read_session(mut row: Row) -> Result<Session> {
    Ok(Session {
        id: row.text()?,
        agent: row.text()?,
        person: row.text()?,
        person_id: row.text()?,
        status: row.text()?,
        created_at: row.int()?,
        updated_at: row.int()?,
        due_at: row.maybe_int()?,
        state: row.text()?,
    })
}

fn read_event(mut row: Row) -> Result<Event> {
    Ok(Event {
        seq: row.int()?,
        kind: row.text()?,
        body: row.text()?,
    })
}

impl Db {
    fn stored_session(&mut self, id: &str) -> Result<Option<Session>> {
        self.first(&format!("{SELECT} WHERE id = $1"), &[&id], read_session)
    }

    /// The turn and the thread that used this tool call id.
    pub fn tool_call_use(&mut self, session: &str, id: &str) -> Result<Option<(i64, String)>> {
        let sql = "SELECT turn, thread FROM session_call_ids WHERE session = $1 AND id = $2";
        self.first(sql, &[&session, &id], |mut row| {
            Ok((row.int()?, row.text()?))
        })
    }
}

impl Store {
    pub async fn session(&self, id: String) -> Result<Option<Session>> {
        self.read(move |db| db.stored_session(&id)).await
    }

    /// Newest first.
    pub async fn sessions(
        &self,
        of: Whose,
        before: Option<String>,
        limit: u32,
    ) -> Result<Vec<Session>> {
        self.read(move |db| {
            let conditions = of.conditions(&before);
            db.search(SELECT, &conditions, "ORDER BY id DESC", limit, read_session)
        })
        .await
    }

    /// Last used first, from after the one with this `updated_at` and id.
    pub async fn sessions_by_use(
        &self,
        of: Whose,
        after: Option<(Millis, String)>,
        limit: u32,
    ) -> Result<Vec<Session>> {
        let sql = format!(
            "{SELECT} WHERE person = $1 AND person_id = $2 AND agent = coalesce($3, agent) \
            AND (updated_at, id) < ($4, $5) ORDER BY updated_at DESC, id DESC LIMIT $6"
        );
        let (at, id) = after.unwrap_or((Millis::MAX, String::new()));
        self.read(move |db| {
            let params: [&dyn Param; 6] = [&of.person, &of.person_id, &of.agent, &at, &id, &limit];
            db.all(&sql, &params, read_session)
        })
        .await
    }

    pub async fn due_sessions(&self, limit: u32) -> Result<Vec<String>> {
        let sql = "SELECT id FROM sessions WHERE due_at <= $1 ORDER BY due_at LIMIT $2";
        self.read(move |db| {
            let now = db.now()?;
            db.all(sql, &[&now, &limit], |mut row| row.text())
        })
        .await
    }

    pub async fn session_events(
        &self,
        session: String,
        after: i64,
        limit: u32,
    ) -> Result<Vec<Event>> {
        let sql = "SELECT seq, kind, body FROM session_events WHERE session = $1 AND seq > $2 \
            ORDER BY seq LIMIT $3";
        self.read(move |db| db.all(sql, &[&session, &after, &limit], read_event))
            .await
    }

    /// How many of those events make a page; `None` if all do.
    pub async fn session_events_in_page(
        &self,
        session: String,
        after: i64,
        limit: u32,
    ) -> Result<Option<u32>> {
        let sql = "SELECT octet_length(body) FROM session_events WHERE session = $1 AND seq > $2 \
            ORDER BY seq LIMIT $3";
        let sizes =
            self.read(move |db| db.all(sql, &[&session, &after, &limit], crate::page::size));
        Ok(crate::page::fitting(sizes.await?))
    }

    /// What the person and the agent last said to each other, newest first.
    pub async fn last_said(&self, session: String, limit: u32) -> Result<Vec<Event>> {
        let sql = "SELECT seq, kind, body FROM session_events WHERE session = $1 \
            AND kind IN ('user.message', 'agent.message') ORDER BY seq DESC LIMIT $2";
        self.read(move |db| db.all(sql, &[&session, &limit], read_event))
            .await
    }

    /// What one thread's model reads, in order.
    pub async fn session_messages(&self, session: String, thread: String) -> Result<Vec<String>> {
        let sql =
            "SELECT body FROM session_messages WHERE session = $1 AND thread = $2 ORDER BY seq";
        self.read(move |db| db.all(sql, &[&session, &thread], |mut row| row.text()))
            .await
    }

    /// Deletes some of the sessions that have been idle for longer than `kept`, and says how many.
    pub async fn prune_sessions(&self, kept: Millis) -> Result<usize> {
        let sql = "SELECT id FROM sessions WHERE status = 'idle' AND updated_at < $1 LIMIT 100";
        self.write(move |tx| {
            let before = tx.now().saturating_sub(kept);
            let old = tx.all(sql, &[&before], |mut row| row.text())?;
            for id in &old {
                tx.delete_session(id)?;
            }
            Ok(old.len())
        })
        .await
    }
}

impl Tx<'_> {
    /// No streamed text is added to it until this transaction ends.
    pub fn session(&mut self, id: &str) -> Result<Option<Session>> {
        let sql = format!("{SELECT} WHERE id = $1{}", self.for_update());
        self.first(&sql, &[&id], read_session)
    }

    pub fn save_session(&mut self, it: &Session) -> Result<()> {
        let sql = "INSERT INTO sessions \
            (id, agent, person, person_id, status, created_at, updated_at, due_at, state) \
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) \
            ON CONFLICT (id) DO UPDATE SET status = $5, updated_at = $7, due_at = $8, state = $9";
        let row: [&dyn Param; 9] = [
            &it.id,
            &it.agent,
            &it.person,
            &it.person_id,
            &it.status,
            &it.created_at,
            &it.updated_at,
            &it.due_at,
            &it.state,
        ];
        self.execute(sql, &row).map(drop)
    }

    /// Also erases the copies of the conversation that its calls hold.
    pub fn delete_session(&mut self, id: &str) -> Result<()> {
        let Some(session) = self.session(id)? else {
            return Ok(());
        };
        self.erase_words_of_session(&session.person, id)?;
        self.forget_conversation(&crate::conversations::of_session(id))?;
        for table in ["session_events", "session_messages", "session_call_ids"] {
            self.execute(&format!("DELETE FROM {table} WHERE session = $1"), &[&id])?;
        }
        self.execute("DELETE FROM sessions WHERE id = $1", &[&id])
            .map(drop)
    }

    /// Has a server look at each of this person's open turns at once.
    pub fn wake_sessions_of(&mut self, person: &str) -> Result<()> {
        let sql = "UPDATE sessions SET due_at = 0 WHERE person = $1 AND status <> 'idle'";
        self.execute(sql, &[&person]).map(drop)
    }

    pub fn add_session_event(&mut self, session: &str, event: &Event) -> Result<()> {
        let sql = "INSERT INTO session_events (session, seq, kind, body) VALUES ($1, $2, $3, $4)";
        self.execute(sql, &[&session, &event.seq, &event.kind, &event.body])
            .map(drop)
    }

    /// Removes the pieces of streamed text after `seq`, once the whole message stands for them.
    pub fn drop_session_deltas(&mut self, session: &str, seq: i64) -> Result<()> {
        let sql =
            "DELETE FROM session_events WHERE session = $1 AND seq > $2 AND kind = 'agent.delta'";
        self.execute(sql, &[&session, &seq]).map(drop)
    }

    pub fn add_session_message(
        &mut self,
        session: &str,
        thread: &str,
        seq: i64,
        body: &str,
    ) -> Result<()> {
        let sql =
            "INSERT INTO session_messages (session, thread, seq, body) VALUES ($1, $2, $3, $4)";
        self.execute(sql, &[&session, &thread, &seq, &body])
            .map(drop)
    }

    /// Helpers and members start afresh with each task.
    pub fn drop_side_threads(&mut self, session: &str) -> Result<()> {
        let sql = "DELETE FROM session_messages WHERE session = $1 AND thread > ''";
        self.execute(sql, &[&session]).map(drop)
    }

    pub fn add_tool_call_use(
        &mut self,
        session: &str,
        id: &str,
        turn: i64,
        thread: &str,
    ) -> Result<()> {
        let sql =
            "INSERT INTO session_call_ids (session, id, turn, thread) VALUES ($1, $2, $3, $4)";
        self.execute(sql, &[&session, &id, &turn, &thread])
            .map(drop)
    }
}
