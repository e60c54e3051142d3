//! Loosenings that show in no single decision.

use std::time::Duration;

use super::{Change, MAY_LOOSEN};
use crate::file::Node;
use crate::{ManagedBy, OnChange, Policy};

/// With `backwards`, only what has a direction is reported.
pub(super) fn loosenings(from: &Policy, to: &Policy, backwards: bool) -> Vec<Change> {
    let mut changes = Vec::new();
    scalars(from, to, &mut changes);
    agents(from, to, backwards, &mut changes);
    if !backwards {
        opaque(from, to, &mut changes);
    }
    changes
}

fn change(
    kind: &'static str,
    why: impl Into<String>,
    before: impl ToString,
    after: impl ToString,
) -> Change {
    Change {
        kind,
        why: why.into(),
        before: before.to_string(),
        after: after.to_string(),
        ..Change::default()
    }
}

fn scalars(from: &Policy, to: &Policy, changes: &mut Vec<Change>) {
    let (old, new) = (from.settings(), to.settings());
    let mut note = |looser: bool, name: &str, values: [String; 2]| {
        let [before, after] = values;
        changes.extend(looser.then(|| change("setting", format!("{name} changes"), before, after)));
    };
    let time = |time: Option<Duration>| {
        time.map_or("for ever".into(), |time| {
            humantime::format_duration(time).to_string()
        })
    };
    let (a, b) = (old.approvals, new.approvals);
    note(
        b.in_client && !a.in_client,
        "approvals.in_client",
        [a, b].map(|s| s.in_client.to_string()),
    );
    note(
        b.expires > a.expires,
        "approvals.expires",
        [a, b].map(|s| time(Some(s.expires))),
    );
    let (a, b) = (old.log, new.log);
    note(
        a.sync && !b.sync,
        "log.sync",
        [a, b].map(|s| s.sync.to_string()),
    );
    let shorter = b
        .retention
        .is_some_and(|b| a.retention.is_none_or(|a| b < a));
    note(shorter, "log.retention", [a, b].map(|s| time(s.retention)));
    let (a, b) = (old.limits, new.limits);
    for (name, a, b) in [
        ("limits.message", a.message, b.message),
        ("limits.nesting", a.nesting, b.nesting),
        ("limits.pending", a.pending, b.pending),
        ("limits.rate", a.rate, b.rate),
        ("limits.stored", a.stored, b.stored),
        ("limits.streams", a.streams, b.streams),
        ("limits.in_flight", a.in_flight, b.in_flight),
    ] {
        note(b > a, name, [a, b].map(|limit| limit.to_string()));
    }
    let opened = (old.managed_by, new.managed_by) == (ManagedBy::File, ManagedBy::Store);
    note(opened, "managed_by", ["file", "store"].map(str::to_owned));
    for (name, b) in to.servers() {
        let Some(a) = from.servers().get(name) else {
            continue;
        };
        let shown = (a.on_change, b.on_change) == (OnChange::Hide, OnChange::Notify);
        note(
            shown,
            &format!("on_change of server `{name}`"),
            ["hide", "notify"].map(str::to_owned),
        );
        let told = b.forward_caller && !a.forward_caller;
        note(
            told,
            &format!("forward_caller of server `{name}`"),
            [a, b].map(|s| s.forward_caller.to_string()),
        );
    }
}

fn agents(from: &Policy, to: &Policy, backwards: bool, changes: &mut Vec<Change>) {
    for new in to.scopes() {
        let name = new.map(|agent| agent.name.as_str());
        let mut note = |change: Change| {
            changes.push(Change {
                agent: name.map(str::to_owned),
                ..change
            })
        };
        let Ok(old) = from.agent(name) else {
            let why = if backwards {
                "the agent is removed"
            } else {
                "the agent is new, and can now be called"
            };
            note(change("agent", why, "absent", "present"));
            continue;
        };
        if let Some((old, new)) = old.zip(new)
            && new
                .members
                .iter()
                .any(|member| !old.members.contains(member))
        {
            let [before, after] = [old, new].map(|agent| format!("[{}]", agent.members.join(", ")));
            note(change(
                "setting",
                "members, to which it may delegate, changes",
                before,
                after,
            ));
        }
        for server in to
            .servers_of(new)
            .map(|server| &server.name)
            .filter(|name| from.servers().contains_key(*name))
        {
            let [before, after] = [from, to].map(|policy| policy.denied_on(name, server));
            if before.iter().any(|code| !after.contains(code)) {
                let [before, after] =
                    [before, after].map(|codes| format!("[{}]", codes.join(", ")));
                note(change(
                    "setting",
                    format!("denied_on of server `{server}` changes"),
                    before,
                    after,
                ));
            }
            let (before, after) = (from.prefix(old, server), to.prefix(new, server));
            if before != after && !backwards {
                let why = format!("the tools of server `{server}` answer to new names");
                note(change(
                    "renamed",
                    why,
                    format!("{before}*"),
                    format!("{after}*"),
                ));
            }
        }
    }
}

/// Changes whose effect lies outside the policy. Their values may be secrets, so none is shown.
fn opaque(from: &Policy, to: &Policy, changes: &mut Vec<Change>) {
    let mut note = |why: String| changes.push(change(MAY_LOOSEN, why, "one value", "another"));
    let at = |policy: &Policy, path: &[&str]| {
        path.iter()
            .try_fold(&policy.0.tree, |node, key| node.get(key))
            .map(Node::json)
    };
    for (name, new) in to.servers() {
        if from
            .servers()
            .get(name)
            .is_some_and(|old| old.written != new.written)
        {
            note(format!("the connection of server `{name}` changes"));
        }
    }
    for name in to
        .tools()
        .keys()
        .filter(|name| from.tools().contains_key(*name))
    {
        if at(from, &["tools", name, "http"]) != at(to, &["tools", name, "http"]) {
            note(format!("the request that `{name}` makes changes"));
        }
        let checked = at(from, &["tools", name, "parameters"])
            .filter(|_| at(to, &["tools", name, "http"]).is_some());
        if checked.is_some() && checked != at(to, &["tools", name, "parameters"]) {
            note(format!("the parameters that `{name}` accepts change"));
        }
    }
    for name in to
        .settings()
        .templates
        .keys()
        .filter(|name| from.settings().templates.contains_key(*name))
    {
        if at(from, &["templates", name]) != at(to, &["templates", name]) {
            note(format!("template `{name}`, which approvers read, changes"));
        }
    }
    for key in [
        "oidc",
        "webhooks",
        "slack",
        "machines",
        "listen",
        "public_url",
        "store",
    ] {
        if at(from, &[key]) != at(to, &[key]) {
            note(format!("{key} changes"));
        }
    }
    let [before, after] = [from, to].map(|policy| policy.settings().limits.inspector_text);
    if before != after {
        changes.push(change(
            MAY_LOOSEN,
            "limits.inspector_text changes which calls are `unknown`",
            before,
            after,
        ));
    }
}
