//! Reading the log.

use std::ops::RangeInclusive;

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
    /// A person's name, or a decider as the log spells it.
    pub decider: Option<String>,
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

#[derive(serde::Deserialize)]
struct Decided {
    decider: Option<String>,
}

/// Before turning to the index, a search reads this many records for each one wanted.
const NEARBY: i64 = 10;

impl Filter {
    pub(super) fn order(&self) -> &'static str {
        if self.newest_first { "DESC" } else { "ASC" }
    }
}

impl Db {
    pub(super) fn log_page(&mut self, filter: &Filter, limit: u32) -> Result<Vec<Line>> {
        let Some(wanted) = &filter.decider else {
            return self.candidates(filter, limit);
        };
        // No column holds the decider, and the text that SQL finds may stand in a call's arguments.
        let (mut filter, mut lines) = (filter.clone(), Vec::new());
        loop {
            let page = self.candidates(&filter, limit)?;
            let is_last = page.len() < limit as usize;
            filter.cursor = page.last().map(|line| line.seq);
            for line in page {
                let Decided { decider } = serde_json::from_str(line.json.get())?;
                if decider
                    .is_some_and(|it| it == *wanted || it.strip_prefix("person:") == Some(wanted))
                {
                    lines.push(line);
                }
            }
            if is_last || lines.len() >= limit as usize {
                lines.truncate(limit as usize);
                return Ok(lines);
            }
        }
    }

    fn candidates(&mut self, filter: &Filter, limit: u32) -> Result<Vec<Line>> {
        let (mut first, mut last) = self.seqs_between(filter.since, filter.until)?.into_inner();
        match filter.cursor {
            Some(cursor) if filter.newest_first => last = last.min(cursor.saturating_sub(1)),
            Some(cursor) => first = first.max(cursor.saturating_add(1)),
            None => {}
        }
        let by_kind = [
            &filter.event,
            &filter.decision,
            &filter.agent,
            &filter.person,
            &filter.tool,
        ];
        if filter.call_id.is_some() || by_kind.iter().all(|wanted| wanted.is_none()) {
            return self.lines(filter, None, first..=last, limit);
        }
        let reach = NEARBY * i64::from(limit);
        let nearby = match filter.newest_first {
            true => first.max(last.saturating_sub(reach))..=last,
            false => first..=last.min(first.saturating_add(reach)),
        };
        let lines = self.lines(filter, None, nearby.clone(), limit)?;
        if lines.len() == limit as usize || nearby == (first..=last) {
            return Ok(lines);
        }
        self.lines_by_kind(filter, first..=last, limit)
    }

    /// Merges the records of each kind that fits, and narrows the range as soon as the page is full.
    fn lines_by_kind(
        &mut self,
        filter: &Filter,
        mut seqs: RangeInclusive<i64>,
        limit: u32,
    ) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        for (kind, nearest) in self.kinds_nearest_first(filter, &seqs)? {
            if !seqs.contains(&nearest) {
                break;
            }
            lines.extend(self.lines(filter, Some(kind), seqs.clone(), limit)?);
            lines.sort_by_key(|line| {
                if filter.newest_first {
                    -line.seq
                } else {
                    line.seq
                }
            });
            lines.truncate(limit as usize);
            if let Some(farthest) = lines.last().filter(|_| lines.len() == limit as usize) {
                seqs = if filter.newest_first {
                    farthest.seq..=*seqs.end()
                } else {
                    *seqs.start()..=farthest.seq
                };
            }
        }
        Ok(lines)
    }

    fn lines(
        &mut self,
        filter: &Filter,
        kind: Option<i64>,
        seqs: RangeInclusive<i64>,
        limit: u32,
    ) -> Result<Vec<Line>> {
        let contains = if self.is_postgres() {
            "strpos(body, ?) > 0"
        } else {
            "instr(body, ?) > 0"
        };
        let quoted = filter
            .decider
            .as_ref()
            .map(serde_json::to_string)
            .transpose()?;
        let decider = quoted.as_deref().and_then(|it| it.strip_prefix('"'));
        let conditions: [(&str, &dyn Param); 12] = [
            (contains, &decider),
            ("kind =", &kind),
            ("event =", &filter.event),
            ("decision =", &filter.decision),
            ("agent =", &filter.agent),
            ("person =", &filter.person),
            ("tool =", &filter.tool),
            ("call_id =", &filter.call_id),
            ("at >=", &filter.since),
            ("at <", &filter.until),
            ("seq >=", seqs.start()),
            ("seq <=", seqs.end()),
        ];
        let ending = format!("ORDER BY seq {}", filter.order());
        self.search(
            "SELECT seq, hash, body FROM log",
            &conditions,
            &ending,
            limit,
            |mut row| {
                let (seq, hash, body) = (row.int()?, row.text()?, row.text()?);
                let json = format!(
                    r#"{},"hash":"{hash}"}}"#,
                    body.strip_suffix('}').unwrap_or(&body)
                );
                Ok(Line {
                    seq,
                    json: RawValue::from_string(json)?,
                })
            },
        )
    }
}
