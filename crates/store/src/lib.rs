//! Calls, grants, pins, versions, the log and the outbox, on SQLite and PostgreSQL.
//!
//! Internal to askfirst: its items may change in any release.
//!
//! Every transaction, by any process, holds one lock: the log's chain needs an order anyway. So a closure given to
//! [`Store::write`] is serialisable, and its logic is written once for both databases. It can only string named
//! operations together: no SQL is written outside this crate. On PostgreSQL a few writes that decide nothing go
//! without the lock, each as one statement.

pub mod backup;
pub mod calls;
mod clock;
pub mod conversations;
pub mod credentials;
mod db;
mod error;
pub mod events;
mod facts;
mod feed;
pub mod grants;
mod health;
mod job;
pub mod log;
pub mod machine_logs;
pub mod machines;
pub mod memories;
pub mod outbox;
pub mod page;
pub mod people;
pub mod pins;
mod readers;
pub mod routed;
mod schema;
pub mod sessions;
mod settings;
mod side;
mod slack_users;
mod store;
mod streamed;
pub mod tallies;
mod text;
mod tx;
pub mod versions;
mod writer;

pub use db::{Db, Location};
use db::{Param, Row};
pub use error::{Error, Result, Trouble};
pub use facts::Facts;
pub use feed::Watch;
pub use store::Store;
pub use text::{Millis, digest, millis, new_id, new_secret, rfc3339, system_now};
pub use tx::Tx;
