//! People, keys and sign-in links: who may change them, for the API and the command line alike.

mod keys;
mod people;
mod slack;

use askfirst_store::calls::Decider;
use askfirst_store::people::{Access, OWNER, Person};
use askfirst_store::{Store, Tx};
pub use keys::{KeyView, NewKey, SignInLink};
pub(super) use people::save_person;
pub use people::{PersonView, Rights};
pub use slack::{SlackLink, SlackLinkView};

use super::holder::Holder;
use crate::call::error::{Error, Result};
use crate::call::text::visible_line;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7275";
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

    pub fn of(store: Store, holder: Holder) -> Result<Self> {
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
        tx.announce_person(&self.decider().to_string(), event, person, what);
    }

    fn decider(&self) -> Decider {
        Decider::Person(self.name.clone())
    }
}

/// Names appear on cards and in the log, where one must not pass for another.
pub fn check_name(what: &str, name: &str) -> Result<()> {
    let is_plain =
        name.trim() == name && !name.contains(char::is_control) && visible_line(name) == name;
    if is_plain && (1..=LONGEST_NAME).contains(&name.len()) && !matches!(name, "." | "..") {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "{what} must have 1 to {LONGEST_NAME} visible characters, with no space at either end"
    )))
}
