//! Names that pass from one server to another. Where two offer a tool of one name, the earlier in the file has it.

use super::compare::loosenings;
use super::names::examples;
use super::tools::{Side, every_hint, own_patterns, patterns_on};
use super::{Change, MAY_LOOSEN};
use crate::{Server, Target};

/// One example for each pair of servers between which a name could pass to a looser entry.
pub(super) fn handovers(before: Side, after: Side, backwards: bool) -> Vec<Change> {
    let earlier = |one: &Server, other: &Server| one.at.span.start < other.at.span.start;
    let mut changes = Vec::new();
    for holder in before.servers() {
        let heirs: Vec<_> = before
            .servers()
            .filter(|heir| earlier(holder, heir))
            .collect();
        let gives_up = !heirs.is_empty() && gives_up_a_name(before, after, &holder.name);
        for heir in heirs
            .into_iter()
            .filter_map(|heir| after.server(&heir.name))
        {
            let swapped = after
                .server(&holder.name)
                .is_some_and(|holder| earlier(heir, holder));
            if swapped || gives_up {
                changes.extend(
                    Pair {
                        before,
                        after,
                        holder: &holder.name,
                        heir: &heir.name,
                        swapped,
                    }
                    .find(backwards),
                );
            }
        }
    }
    changes
}

fn gives_up_a_name(before: Side, after: Side, server: &str) -> bool {
    let (names, whole) = examples(&own_patterns(server, &[before, after], ""));
    !whole
        || names
            .iter()
            .any(|name| before.admits(server, name) && !after.admits(server, name))
}

struct Pair<'a> {
    before: Side<'a>,
    after: Side<'a>,
    holder: &'a str,
    heir: &'a str,
    /// The heir now stands first.
    swapped: bool,
}

impl Pair<'_> {
    fn find(&self, backwards: bool) -> Option<Change> {
        let Self {
            before,
            after,
            holder,
            heir,
            ..
        } = *self;
        // A name that both give starts with the longer prefix, of which the other server's own name holds the rest.
        let prefixes = [before.prefix(holder), after.prefix(heir)];
        let longer = prefixes.into_iter().max_by_key(|prefix| prefix.len())?;
        let [held, inherited] = prefixes.map(|prefix| longer.strip_prefix(prefix));
        let (held, inherited) = (held?, inherited?);
        let sides = [before, after];
        let (names, whole) = examples(
            &[
                patterns_on(holder, &sides, held),
                patterns_on(heir, &sides, inherited),
            ]
            .concat(),
        );
        let mut names = names
            .iter()
            .map(|name| (format!("{held}{name}"), format!("{inherited}{name}")));
        let example = names.find_map(|(held, inherited)| {
            every_hint()
                .filter(|_| self.passes(&held, &inherited))
                .find_map(|hints| {
                    let old = before.plan(&Target::served(holder, &held), hints)?;
                    let new = after.plan(&Target::served(heir, &inherited), hints)?;
                    let change = loosenings(Some(&old), &new, backwards).into_iter().next()?;
                    Some(Change {
                        annotations: Some(hints),
                        ..change
                    })
                })
        });
        let [was, now] = if backwards {
            [heir, holder]
        } else {
            [holder, heir]
        };
        let why = format!(
            "if servers `{was}` and `{now}` both offer a tool, its name passes from `{was}` to `{now}`"
        );
        Some(Change {
            kind: MAY_LOOSEN,
            why,
            ..example.or_else(|| (!whole).then(Change::default))?
        })
    }

    /// Any tool that one server hides, another could add. So that hiding stays a tightening, that counts only where the
    /// heir's entry expects such a tool, or a tool list is missing.
    fn passes(&self, held: &str, inherited: &str) -> bool {
        let Self {
            before,
            after,
            holder,
            heir,
            swapped,
        } = *self;
        let is_plausible = || match (before.lists(holder, held), after.lists(heir, inherited)) {
            (Some(_), Some(true)) => false,
            (Some(_), Some(false)) => after.expects(heir, inherited),
            _ => true,
        };
        swapped || (!after.admits(holder, held) && is_plausible())
    }
}
