//! The people, and an admin who changes their rights and revokes their grants.

use askfirst_gate::Voter;
use askfirst_gate::internal::Holder;
use askfirst_gate::internal::directory::{Directory, Rights};
use askfirst_gate::internal::prelude::*;
use askfirst_store::people::Access;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::world::World;

/// The person for whom the agent acts. A manager, but `not_requester` keeps that vote from counting as one.
pub const REQUESTER: &str = "requester";
pub const NAMES: [&str; 5] = [REQUESTER, "approver", "manager 1", "manager 2", "manager 3"];

/// Each change of anyone's rights, with its place in the log, which is the order of all commits.
#[derive(Default)]
pub struct Timeline(Vec<(i64, &'static str, Option<Holder>)>);

impl Timeline {
    /// `None` while nobody had the name.
    pub fn at(&self, seq: i64, name: &str) -> Option<&Holder> {
        let mut earlier = self
            .0
            .iter()
            .rev()
            .filter(|(at, who, _)| *at <= seq && *who == name);
        earlier.next()?.2.as_ref()
    }

    /// As a server would know them, from the last key that it saw, even if they have been removed since.
    pub fn last_seen(&self, name: &str) -> Holder {
        let own = self.0.iter().rev().filter(|(_, who, _)| *who == name);
        own.filter_map(|(.., holder)| holder.clone())
            .next()
            .unwrap()
    }
}

fn usual_rights(name: &str) -> (Access, Vec<&'static str>) {
    match name {
        REQUESTER => (Access::Developer, vec!["manager"]),
        "approver" => (Access::Approver, vec![]),
        _ => (Access::Approver, vec!["manager"]),
    }
}

impl World {
    pub fn add_people(&mut self) {
        for name in NAMES {
            self.set_rights(name, Some(usual_rights(name)));
        }
    }

    /// Takes a right from someone, or gives all back to someone who has lost one.
    pub fn change_rights(&mut self) {
        let name = *NAMES.choose(&mut self.dice).unwrap();
        let (access, roles) = usual_rights(name);
        let now = self.record.lock().people.at(i64::MAX, name).cloned();
        let rights = match self.dice.random_range(0..3) {
            _ if now.is_none_or(|it| it.access != access || it.roles != roles) => {
                Some((access, roles))
            }
            0 if name == REQUESTER => Some((access, vec!["manager", "suspended"])),
            _ if name == REQUESTER => return,
            0 => None,
            1 => Some((Access::Viewer, roles)),
            _ => Some((access, Vec::new())),
        };
        self.set_rights(name, rights);
    }

    /// `None` removes the person. In an outage nothing changes.
    fn set_rights(&mut self, name: &'static str, rights: Option<(Access, Vec<&str>)>) {
        let store = self.desk.store();
        let directory = Directory::as_owner(store.clone());
        let changed = self.outside.block_on(async {
            match &rights {
                Some((access, roles)) => {
                    let roles = Some(roles.iter().map(|role| role.to_string()).collect());
                    directory
                        .put_person(
                            name.into(),
                            Rights {
                                access: Some(*access),
                                roles,
                            },
                        )
                        .await?
                }
                None => directory.remove_person(name.into()).await?,
            };
            Ok::<_, askfirst_gate::Error>(store.person(name.into()).await?)
        });
        let Ok(person) = changed else {
            return;
        };
        let seq = self
            .db
            .number("SELECT max(seq) FROM log WHERE event LIKE 'person%'")
            .unwrap();
        let mut record = self.record.lock();
        record
            .story
            .push(format!("at record {seq}, {name} has {rights:?}"));
        record
            .people
            .0
            .push((seq, name, person.map(|it| Holder::new(it, None))));
    }

    pub fn revoke_a_grant(&mut self) {
        let grants = self.db.column("SELECT id FROM grants");
        let Some(id) = grants.choose(&mut self.dice) else {
            return;
        };
        if self
            .outside
            .block_on(self.desk.revoke(id, Voter::owner()))
            .is_ok()
        {
            self.record
                .lock()
                .end_grant(id, self.db.number("SELECT max(seq) FROM log").unwrap());
        }
    }
}
