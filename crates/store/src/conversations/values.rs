//! Where the addresses and other identifiers of a conversation first appeared. Only their digests are kept.

use std::collections::HashMap;

use crate::{Db, Millis, Param, Result, Row, Tx};

/// For one conversation. Each kind has its own room, so that a large trusted result cannot crowd out a planted value.
const MOST_UNTRUSTED: i64 = 20_000;
const MOST_KNOWN: i64 = 10_000;
/// Digests in one query. It is always as many, so that the statement is prepared once.
const AT_ONCE: usize = 16;

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// The person typed it, which counts whenever they did.
    Typed,
    /// A trusted result, or the agent's own call.
    Known,
    Untrusted {
        tool: &'a str,
        call_id: Option<&'a str>,
    },
}

pub struct Sighting {
    pub at: Millis,
    /// `None` unless it was in an untrusted result.
    pub tool: Option<String>,
    pub call_id: Option<String>,
}

impl Db {
    /// The first sighting of each of the `digests` that has had one.
    pub fn sightings(
        &mut self,
        conversation: &str,
        digests: &[i64],
    ) -> Result<HashMap<i64, Sighting>> {
        let places = Vec::from_iter((0..AT_ONCE).map(|n| format!("${}", n + 2)));
        let sql = format!(
            "SELECT digest, at, tool, call_id FROM conversation_values WHERE conversation = $1 AND digest IN ({})",
            places.join(",")
        );
        let mut found = HashMap::new();
        for chunk in digests.chunks(AT_ONCE) {
            let mut params: Vec<&dyn Param> = vec![&conversation];
            params.extend(
                chunk
                    .iter()
                    .cycle()
                    .take(AT_ONCE)
                    .map(|it| it as &dyn Param),
            );
            found.extend(self.all(&sql, &params, |mut row: Row| {
                let digest = row.int()?;
                let sighting = Sighting {
                    at: row.int()?,
                    tool: row.maybe_text()?,
                    call_id: row.maybe_text()?,
                };
                Ok((digest, sighting))
            })?);
        }
        Ok(found)
    }

    pub fn has_lost_values(&mut self, conversation: &str) -> Result<bool> {
        let sql = "SELECT is_partial FROM conversations WHERE id = $1";
        Ok(self.int(sql, &[&conversation])? != 0)
    }
}

impl Tx<'_> {
    /// `digests` are distinct, and those that matter most come first. `is_whole` says that they are all there were.
    pub fn add_values(
        &mut self,
        conversation: &str,
        origin: Origin<'_>,
        digests: &[i64],
        is_whole: bool,
    ) -> Result<()> {
        if digests.is_empty() {
            return Ok(());
        }
        self.touch_conversation(conversation)?;
        let (at, tool, call_id) = match origin {
            Origin::Typed => (0, None, None),
            Origin::Known => (self.now(), None, None),
            Origin::Untrusted { tool, call_id } => (self.now(), Some(tool), call_id),
        };
        let (column, most) = match tool {
            Some(_) => ("untrusted_values", MOST_UNTRUSTED),
            None => ("known_values", MOST_KNOWN),
        };
        let sql = format!("SELECT {column} FROM conversations WHERE id = $1");
        let room = usize::try_from(most - self.int(&sql, &[&conversation])?).unwrap_or(0);
        let earlier = self.sightings(conversation, digests)?;
        let mut new: Vec<&i64> = digests
            .iter()
            .filter(|it| !earlier.contains_key(it))
            .collect();
        let is_partial = tool.is_some() && (!is_whole || new.len() > room);
        new.truncate(room);

        let sql = format!(
            "UPDATE conversations SET {column} = {column} + $2, is_partial = is_partial | $3 WHERE id = $1"
        );
        self.execute(&sql, &[&conversation, &(new.len() as i64), &is_partial])?;
        if matches!(origin, Origin::Typed) {
            new.extend(earlier.keys());
        }
        let rows = new
            .into_iter()
            .map(|digest| -> [&dyn Param; 5] { [&conversation, digest, &at, &tool, &call_id] });
        self.upsert_all(
            "conversation_values (conversation, digest, at, tool, call_id)",
            &Vec::from_iter(rows),
            " ON CONFLICT (conversation, digest) DO UPDATE SET at = 0, tool = NULL, call_id = NULL",
        )
    }
}
