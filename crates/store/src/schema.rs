//! The store's format, and the way from each released one to the next.

use crate::{Db, Error, Result};

/// Entry `n` takes a store from format `n` to `n + 1`. A released entry never changes.
/// Its files use only `BIGINT` and `TEXT`, and serve both databases.
const MIGRATIONS: &[&[&str]] = &[
    &[
        include_str!("../schema/1/calls.sql"),
        include_str!("../schema/1/log.sql"),
        include_str!("../schema/1/outbox.sql"),
        include_str!("../schema/1/people.sql"),
        include_str!("../schema/1/sessions.sql"),
        include_str!("../schema/1/tools.sql"),
    ],
    &[
        include_str!("../schema/2/people.sql"),
        include_str!("../schema/2/budgets.sql"),
        include_str!("../schema/2/running.sql"),
        include_str!("../schema/2/calls.sql"),
        include_str!("../schema/2/outbox.sql"),
        include_str!("../schema/2/machines.sql"),
        include_str!("../schema/2/versions.sql"),
    ],
    &[
        include_str!("../schema/3/flow.sql"),
        include_str!("../schema/3/sessions.sql"),
        include_str!("../schema/3/clock.sql"),
        include_str!("../schema/3/log_inbox.sql"),
        include_str!("../schema/3/routes.sql"),
        include_str!("../schema/3/versions.sql"),
    ],
];

const KNOWN: i64 = MIGRATIONS.len() as i64;

pub(crate) fn migrate(db: &mut Db) -> Result<()> {
    migrate_to(db, KNOWN)
}

pub(crate) fn migrate_to(db: &mut Db, wanted: i64) -> Result<()> {
    if format(db)? == wanted {
        return Ok(());
    }
    db.without_time_limit(|db| apply(db, wanted))
}

fn apply(db: &mut Db, wanted: i64) -> Result<()> {
    db.begin()?;
    // Another process may have migrated while this one waited for the lock.
    let done = usize::try_from(format(db)?).unwrap_or(0);
    let steps = MIGRATIONS.iter().take(usize::try_from(wanted).unwrap_or(0));
    for file in steps.skip(done).copied().flatten() {
        let sql = if db.is_postgres() {
            file.replace(" TEXT", r#" TEXT COLLATE "C""#)
        } else {
            // Only a key spelled INTEGER is the row id.
            file.replace(" BIGINT", " INTEGER")
        };
        db.script(&sql)?;
    }
    db.run("UPDATE head SET format = $1", &[&wanted])?;
    db.commit(false)
}

pub(crate) fn refuse_newer(found: i64, db: &Db) -> Result<i64> {
    if found > KNOWN {
        Err(Error::Newer {
            store: db.place().to_owned(),
            found,
            known: KNOWN,
        })
    } else {
        Ok(found)
    }
}

pub(crate) fn format(db: &mut Db) -> Result<i64> {
    let exists = if db.is_postgres() {
        "SELECT count(*) FROM pg_tables WHERE tablename = 'head' AND schemaname = current_schema()"
    } else {
        "SELECT count(*) FROM sqlite_schema WHERE name = 'head'"
    };
    if db.int(exists, &[])? == 0 {
        return Ok(0);
    }
    refuse_newer(db.int("SELECT format FROM head", &[])?, db)
}
