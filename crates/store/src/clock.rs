//! The store's clock, and what happens when the system's is set back.
//!
//! Each commit marks the time. One that finds the clock behind the mark moves every deadline back by as much, so what
//! had expired stays so, and the rest keeps the time that it had left. Holding the store's time at the mark instead
//! would stop it for years, after a clock that was once years ahead.

use std::sync::LazyLock;

use serde_json::json;

use crate::calls::Decider;
use crate::log::Record;
use crate::text::system_now;
use crate::{Db, Error, Millis, Param, Result, Row, Tx, people, rfc3339};

/// A smaller step back only holds the store's time still.
const SLACK: Millis = 1000;

/// The first expiry since the mark.
const NEXT_EXPIRIES: &str = "(SELECT min(expires_at) FROM grants WHERE expires_at > clock_at), \
    (SELECT min(expires_at) FROM credentials WHERE expires_at > clock_at)";

/// Each moves times by `$1`. A `due_at` of 0 means at once.
const MOVES: [&str; 8] = [
    "UPDATE calls SET created_at = created_at + $1, expires_at = expires_at + $1, due_at = due_at + $1, \
        waiting_until = 0 WHERE due_at IS NOT NULL",
    "UPDATE credentials SET expires_at = expires_at + $1 WHERE expires_at IS NOT NULL",
    "UPDATE rule_uses SET at = at + $1",
    "UPDATE refusals SET expires_at = expires_at + $1",
    "UPDATE sessions SET due_at = due_at + $1 WHERE due_at > 0",
    "UPDATE deliveries SET due_at = due_at + $1",
    "UPDATE webhooks SET retry_at = retry_at + $1, quiet_until = quiet_until + $1, tended_at = tended_at + $1",
    "UPDATE routed_calls SET asked_at = asked_at + $1, told_at = told_at + $1, due_at = due_at + $1, \
        kept_until = kept_until + $1",
];

/// Processes with the same one agree on the uptime. A container may be shown an uptime of its own.
static BOOT_ID: LazyLock<Option<String>> = LazyLock::new(|| {
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let container = std::fs::read_link("/proc/self/ns/pid").ok()?;
    Some(format!("{} {}", boot.trim(), container.display()))
});

/// Nobody can set it, so it tells how much time has passed even while no gate ran. Only Linux has it.
fn uptime() -> Option<Millis> {
    let text = std::fs::read_to_string("/proc/uptime").ok()?;
    let seconds: f64 = text.split(' ').next()?.parse().ok()?;
    Some((seconds * 1000.0) as Millis)
}

#[derive(Clone)]
pub(crate) struct Mark {
    pub at: Millis,
    pub boot_id: Option<String>,
    pub booted_at: Millis,
    pub set_back: Option<Millis>,
}

pub(crate) struct Reading {
    /// What the next commit leaves.
    pub mark: Mark,
    last_at: Millis,
    /// How far the clock has been set, and so the deadlines must move.
    step: Millis,
    /// Whether the time that has really passed since the last mark is known.
    is_measured: bool,
}

impl Reading {
    /// The clock showed `wall` at some moment between the two `uptimes`.
    fn new(last: Mark, wall: Millis, uptimes: Option<(Millis, Millis)>) -> Self {
        let measured = uptimes.filter(|_| last.boot_id.is_some() && last.boot_id == *BOOT_ID);
        // Each is the least that it can be, so that a slow reading is never taken for a step.
        let (back, forward) = measured.map_or((0, 0), |(before, after)| {
            (
                last.booted_at - (wall - before),
                wall - after - last.booted_at,
            )
        });
        let back = back.max(last.at - wall);
        let (step, set_back) = match last.set_back {
            _ if back > SLACK => (-back, Some(back)),
            // It was wrong to go back. Left as they are, keys would now expire and budgets fill up.
            Some(back) if back > 0 && forward >= back - SLACK => (back.min(forward), Some(0)),
            unchanged => (0, unchanged),
        };
        let mark = Mark {
            at: wall.max(last.at + step),
            boot_id: uptimes.and(BOOT_ID.clone()),
            booted_at: uptimes.map_or(0, |(_, after)| wall - after),
            set_back,
        };
        Self {
            mark,
            last_at: last.at,
            step,
            is_measured: measured.is_some(),
        }
    }
}

impl Db {
    /// The store's clock, which all replicas share, as the stored deadlines count it.
    pub fn now(&mut self) -> Result<Millis> {
        let (reading, mut row) = self.read_clock(NEXT_EXPIRIES)?;
        let now = reading.mark.at - reading.step;
        let expiries = [row.maybe_int()?, row.maybe_int()?];
        // Whatever a reader has seen to be expired must be behind the mark.
        self.is_mark_due |= reading.step != 0 || expiries.iter().flatten().any(|at| *at <= now);
        Ok(now)
    }

    /// Also gives these other `columns` of the head.
    pub(crate) fn read_clock(&mut self, columns: &str) -> Result<(Reading, Row)> {
        let sql = format!(
            "SELECT {}, clock_at, boot_id, booted_at, set_back, {columns} FROM head",
            self.clock()
        );
        let before = uptime();
        let head = self.first(&sql, &[], Ok)?;
        let mut row = head.ok_or_else(|| Error::Corrupt("the head row is gone".into()))?;
        let wall = row.maybe_int()?.unwrap_or_else(system_now);
        let last = Mark {
            at: row.int()?,
            boot_id: row.maybe_text()?,
            booted_at: row.int()?,
            set_back: row.maybe_int()?,
        };
        Ok((Reading::new(last, wall, before.zip(uptime())), row))
    }
}

impl Tx<'_> {
    pub(crate) fn follow_clock(&mut self, reading: &Reading) -> Result<()> {
        let Reading { step, mark, .. } = reading;
        if *step == 0 {
            return Ok(());
        }
        for sql in MOVES {
            self.execute(sql, &[step])?;
        }
        self.move_call_details(*step)?;
        self.move_grants(*step)?;
        // At once, since the rest of this transaction may read the clock again.
        let head: [&dyn Param; 4] = [&mark.at, &mark.boot_id, &mark.booted_at, &mark.set_back];
        let sql = "UPDATE head SET clock_at = $1, boot_id = $2, booted_at = $3, set_back = $4";
        self.execute(sql, &head)?;
        if !reading.is_measured {
            // They may have run out while no gate was there to see it.
            for grant in self.live_grants()? {
                self.revoke_grant(&grant, &Decider::Policy)?;
            }
        }
        // What replicas remember of keys includes when they end.
        self.emit("people.changed", people::SUBJECT, &json!({}));
        self.log(Record {
            reason: Some(format!(
                "the clock moved by {:+} s, and every deadline with it; the commit before was at {}",
                step / 1000,
                rfc3339(reading.last_at)
            )),
            ..Record::new("clock_changed")
        });
        Ok(())
    }

    /// If so, ids no longer sort by time.
    pub(crate) fn was_clock_set_back(&self) -> bool {
        self.mark.set_back.is_some()
    }

    fn move_call_details(&mut self, step: Millis) -> Result<()> {
        let sql = r#"SELECT id FROM calls WHERE due_at IS NOT NULL
            AND (details LIKE '%"grant":{%' OR details LIKE '%"postponed":{%')"#;
        for id in self.all(sql, &[], |mut row| row.text())? {
            let Some(mut call) = self.stored_call(&id)? else {
                continue;
            };
            if let Some(grant) = &mut call.details.grant {
                grant.expires_at += step;
            }
            if let Some(postponed) = &mut call.details.postponed {
                postponed.until += step;
            }
            let details = serde_json::to_string(&call.details)?;
            let sql = "UPDATE calls SET details = $2 WHERE id = $1";
            self.execute(sql, &[&id, &details])?;
        }
        Ok(())
    }
}
