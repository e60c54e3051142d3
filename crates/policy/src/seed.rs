//! Under `managed_by: store` a file only supplies the first version. Whoever edits it must not believe that the edit is
//! in force.

use serde_json::Value;

use crate::{Finding, Level, ManagedBy, Policy};

const FIX: &str = "`askfirst apply FILE` stores the file, in place of the policy in force";

/// For `check`, which asks no store.
pub(crate) fn note(file: &Policy) -> Option<Finding> {
    let message = "once the store has a policy, that one rules: a rule that you add to this file is not in force";
    Some(Finding {
        level: Level::Note,
        ..warning(file, message.into())?
    })
}

fn warning(file: &Policy, message: String) -> Option<Finding> {
    let key = file.0.tree.get("managed_by")?;
    let is_seed = file.settings().managed_by == ManagedBy::Store;
    is_seed.then(|| Finding::warning("file.unused", &key.at, message).fix(FIX))
}

impl Policy {
    /// A warning about the parts of this file that none of the `stored` documents has.
    pub fn unused_beside(&self, stored: &[Value]) -> Option<Finding> {
        let own = self.document();
        let mut unused = Vec::new();
        for (key, part) in own.as_object()? {
            let theirs = || stored.iter().filter_map(|it| it.get(key));
            let Value::Object(members) = part else {
                unused.extend(theirs().all(|it| it != part).then(|| key.clone()));
                continue;
            };
            for (name, member) in members {
                if theirs().all(|it| it.get(name) != Some(member)) {
                    unused.push(format!("{key}.{name}"));
                }
            }
        }
        let message = format!(
            "the stored policy rules, and the file differs from it in: {}",
            unused.join(", ")
        );
        warning(self, message).filter(|_| !unused.is_empty())
    }
}
