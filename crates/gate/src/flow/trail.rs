//! Which calls brought a conversation's labels, and which values of a call came from an untrusted result.

use std::collections::{HashMap, HashSet};

use askfirst_mcp::json::members;
use askfirst_store::conversations::{Sighting, Source, Trail};
use askfirst_store::{Db, Result};
use serde::Deserialize;
use serde_json::Value;

use super::identifiers::{Identifier, digests_in, identifiers_in};
use crate::call::text::{MASK, mask_member, mask_text};

/// In one argument, and so a long body cannot hide the address beside it.
const MOST_LOOKED_UP: usize = 200;
const MOST_ARGUMENTS: usize = 32;
const MOST_SOURCES_OF_ONE: usize = 3;
const LONGEST_SHOWN: usize = 200;

/// The identifiers in a call.
pub(crate) struct Wanted {
    arguments: Vec<(String, Vec<Identifier>)>,
    /// Those in the person's own messages, where the call came with some.
    typed: HashSet<i64>,
    is_partial: bool,
}

impl Wanted {
    pub fn of(arguments: &str, context: Option<&str>) -> Self {
        let members = members(arguments).unwrap_or_default().into_iter();
        let each = members.map(|(name, json)| (clipped(&name), masked_identifiers(&name, json)));
        let mut each = each.filter(|(_, found)| !found.is_empty());
        let arguments: Vec<_> = each.by_ref().take(MOST_ARGUMENTS).collect();
        let is_full = |(_, found): &(_, Vec<_>)| found.len() == MOST_LOOKED_UP;
        Self {
            is_partial: each.next().is_some() || arguments.iter().any(is_full),
            arguments,
            typed: context.map(typed_in).unwrap_or_default(),
        }
    }

    pub fn trail(self, db: &mut Db, conversation: &str) -> Result<Trail> {
        let identifiers = self.arguments.iter().flat_map(|(_, found)| found);
        let digests = Vec::from_iter(identifiers.flat_map(|it| it.digests.clone()));
        let mut trail = Trail {
            is_partial: self.is_partial,
            ..Trail::default()
        };
        let mut first = HashMap::<i64, Sighting>::new();
        for seen in db.conversations_seen_by(conversation)? {
            trail.bringers.extend(db.bringers(&seen)?);
            trail.is_partial |= db.has_lost_values(&seen)?;
            for (digest, sighting) in db.sightings(&seen, &digests)? {
                if first.get(&digest).is_none_or(|it| sighting.at < it.at) {
                    first.insert(digest, sighting);
                }
            }
        }
        for (argument, found) in &self.arguments {
            let source = |it: &Identifier| {
                // The most exact form that has been seen decides.
                let is_seen = |it: &&i64| self.typed.contains(it) || first.contains_key(it);
                let digest = it.digests.iter().find(is_seen)?;
                let sighting = first.get(digest).filter(|_| !self.typed.contains(digest))?;
                Some(Source {
                    argument: argument.clone(),
                    value: clipped(&it.text),
                    tool: sighting.tool.clone()?,
                    call_id: sighting.call_id.clone(),
                })
            };
            let sources = found.iter().filter_map(source);
            trail.sources.extend(sources.take(MOST_SOURCES_OF_ONE));
        }
        Ok(trail)
    }
}

/// Each with the text that a card may show. A password is known by the name or the flag before it, and not by itself.
fn masked_identifiers(name: &str, json: &str) -> Vec<Identifier> {
    let mut found = identifiers_in(json, MOST_LOOKED_UP);
    if found.is_empty() {
        return found;
    }
    let shown = mask_member(name, json);
    let has_masks = shown.contains(MASK);
    for it in &mut found {
        it.text = mask_text(&it.text).into_owned();
        if has_masks && !shown.contains(&it.text) {
            it.text = MASK.into();
        }
    }
    found
}

/// Goes by a list of `{role, content}`. Some frameworks put results in the user's turn, but never as its text.
fn typed_in(context: &str) -> HashSet<i64> {
    #[derive(Deserialize)]
    struct Message {
        #[serde(default)]
        role: String,
        #[serde(default)]
        content: Value,
    }
    let messages: Vec<Message> = serde_json::from_str(context).unwrap_or_default();
    let typed = messages
        .iter()
        .filter(|it| it.role == "user" && it.content.is_string());
    typed
        .flat_map(|it| digests_in(&it.content.to_string()).0)
        .collect()
}

fn clipped(text: &str) -> String {
    let start = text.get(..text.floor_char_boundary(LONGEST_SHOWN));
    let more = if text.len() > LONGEST_SHOWN {
        "…"
    } else {
        ""
    };
    format!("{}{more}", start.unwrap_or_default())
}
