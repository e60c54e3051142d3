//! Reading the log.

use serde_json::value::RawValue;

use crate::{Db, Millis, Param, Result};

#[derive(Debug, Clone, Default)]
pub struct Filter {
    pub event: Option<String>,
    pub decision: Option<String>,
    pub agent: Option<String>,
    pub person: Option<String>,
    pub tool: Option<String>,
    pub call_id: Option<String>,
    pub since: Option<Millis>,
    pub until: Option<Millis>,
    /// The `seq` of the last record of the page before.
    pub cursor: Option<i64>,
    pub newest_first: bool,
}

/// One record as it is shown: its body with its hash.
#[derive(Debug, Clone)]
pub struct Line {
    pub seq: i64,
    pub json: Box<RawValue>,
}

impl Db {
    pub fn log_page(&mut self, filter: &Filter, limit: u32) -> Result<Vec<Line>> {
        let (past_cursor, order) = if filter.newest_first { ("seq <", "DESC") } else { ("seq >", "ASC") };
        let conditions: [(&str, &dyn Param); 9] = [
            ("event =", &filter.event),
            ("decision =", &filter.decision),
            ("agent =", &filter.agent),
            ("person =", &filter.person),
            ("tool =", &filter.tool),
            ("call_id =", &filter.call_id),
            ("at >=", &filter.since),
            ("at <", &filter.until),
            (past_cursor, &filter.cursor),
        ];
        let ending = format!("ORDER BY seq {order}");
        self.search("SELECT seq, hash, body FROM log", &conditions, &ending, limit, |mut row| {
            let (seq, hash, body) = (row.int()?, row.text()?, row.text()?);
            let json = format!(r#"{},"hash":"{hash}"}}"#, body.strip_suffix('}').unwrap_or(&body));
            Ok(Line { seq, json: RawValue::from_string(json)? })
        })
    }
}
