//! People, keys and sign-in links: who may change them, for the API and the command line alike.

mod keys;
mod people;

use askfirst_gate::{Error, visible_line};
use askfirst_store::log::Record;
use askfirst_store::people::{Access, OWNER, Person, SUBJECT};
use askfirst_store::{Store, Tx};
pub use keys::{KeyView, Link, NewKey};
pub(crate) use people::describe;
pub use people::{PersonView, Rights};
use serde_json::json;

use crate::holder::Holder;

type Result<T> = std::result::Result<T, Error>;

const LONGEST_NAME: usize = 255;

/// The people and keys of a store, in the hands of one admin or owner. Each change is logged under that name.
pub struct Directory {
    store: Store,
    actor: Actor,
}

#[derive(Clone)]
struct Actor {
    name: String,
    access: Access,
}

impl Directory {
    /// For whoever can open the store.
    pub fn as_owner(store: Store) -> Self {
        Self {
            store,
            actor: Actor {
                name: OWNER.into(),
                access: Access::Owner,
            },
        }
    }

    pub(crate) fn of(store: Store, holder: Holder) -> crate::problem::Result<Self> {
        holder.require(Access::Admin)?;
        Ok(Self {
            store,
            actor: Actor {
                name: holder.name,
                access: holder.access,
            },
        })
    }
}

impl Actor {
    fn may_handle(&self, level: Access) -> Result<()> {
        match level <= self.access {
            true => Ok(()),
            false => Err(Error::Forbidden(
                "only an owner may make or change an owner, or an owner's keys".into(),
            )),
        }
    }

    /// A person whom this actor may change, or get a key for.
    fn subordinate(&self, tx: &mut Tx<'_>, name: &str) -> Result<Person> {
        let person = tx
            .person(name)?
            .ok_or_else(|| Error::NotFound("person", name.to_owned()))?;
        self.may_handle(person.access)?;
        Ok(person)
    }

    fn record(&self, tx: &mut Tx<'_>, event: &str, person: &str, what: String) {
        record(tx, &format!("person:{}", self.name), event, person, what);
    }
}

/// Logs a change, and tells every replica to forget what it knew of keys.
pub(crate) fn record(tx: &mut Tx<'_>, decider: &str, event: &str, person: &str, what: String) {
    tx.emit("people.changed", SUBJECT, &json!({"name": person}));
    let (person, decider) = (Some(person.to_owned()), Some(decider.to_owned()));
    tx.log(Record {
        person,
        decider,
        reason: Some(what),
        ..Record::new(event)
    });
}

/// Names appear on cards and in the log, where one must not pass for another.
pub(crate) fn check_name(what: &str, name: &str) -> Result<()> {
    let is_plain =
        name.trim() == name && !name.contains(char::is_control) && visible_line(name) == name;
    if is_plain && (1..=LONGEST_NAME).contains(&name.len()) && !matches!(name, "." | "..") {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "{what} must have 1 to {LONGEST_NAME} visible characters, with no space at either end"
    )))
}
