//! Marks that say whether a call's caller is still waiting. They decide nothing.

use std::collections::HashMap;

use crate::side::Message;
use crate::{Db, Millis, Result, Store, Tx};

impl Store {
    /// Notes that a caller is waiting for the next `span` milliseconds; 0 says that it has stopped. It goes ahead
    /// unawaited.
    pub fn mark_waiting(&self, id: String, span: Millis) {
        match &self.0.side {
            Some(side) => drop(side.send(Message::Waiting(id, span))),
            None => drop(self.write(move |tx| tx.mark_waiting(&id, span))),
        }
    }
}

impl Tx<'_> {
    pub(crate) fn mark_waiting(&mut self, id: &str, span: Millis) -> Result<()> {
        let sql = "UPDATE calls SET waiting_until = $2 WHERE id = $1";
        self.execute(sql, &[&id, &(self.now() + span)]).map(drop)
    }
}

impl Db {
    /// Without the lock. Gives back the marks of the calls that a transaction is changing.
    pub(crate) fn mark_waiting_where_free(
        &mut self,
        mut marks: HashMap<String, Millis>,
    ) -> Result<HashMap<String, Millis>> {
        let sql = format!(
            "UPDATE calls SET waiting_until = {} + ($1::jsonb ->> id)::bigint WHERE id = ANY (ARRAY(\
                SELECT id FROM calls WHERE id = ANY (ARRAY(SELECT jsonb_object_keys($1::jsonb))) \
                FOR UPDATE SKIP LOCKED)) RETURNING id",
            self.clock()
        );
        let spans = serde_json::to_string(&marks)?;
        for id in self.all(&sql, &[&spans], |mut row| row.text())? {
            marks.remove(&id);
        }
        Ok(marks)
    }
}
