//! Step 1: whether an entry admits a tool, and the entry's own gate on it.

use crate::model::entry::{Asks, Entry, Listed, ToolLists, Tools};
use crate::model::layer::Layer;
use crate::pattern::Item;
use crate::{Agent, Place, Policy, Reason, Target, Verdict};

pub(crate) struct Admission<'a> {
    pub at: &'a Place,
    pub gate: Gate<'a>,
    /// The entry's word that the tool reads.
    pub reads: Option<Reads<'a>>,
    pub listed: Option<&'a Listed>,
    pub direct: bool,
    pub by_pattern: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Gate<'a> {
    Runs,
    Confirm(Option<&'a Asks>),
    ConfirmWhenArgs,
    Cautious,
}

#[derive(Clone, Copy)]
pub(crate) struct Reads<'a> {
    pub at: &'a Place,
    pub exact: bool,
    pub only_without_arguments: bool,
}

/// The reason for a tool that is not there.
pub(crate) fn absent(at: &Place, text: impl Into<String>) -> Box<Reason> {
    Box::new(Reason::says(Verdict::Deny, at, "unlisted", text))
}

/// Step 1 apart from roles: what each entry says, or why the agent does not have the tool.
pub(crate) fn admissions<'a>(
    policy: &'a Policy,
    agent: Option<&'a Agent>,
    target: &Target,
) -> Result<Vec<(&'a Layer, Admission<'a>)>, Box<Reason>> {
    if let Some(agent) = agent {
        let lacks = match (target, &agent.tools, &agent.servers) {
            (Target::Custom(name), Some(held), _) => !held.iter().any(|tool| **tool == **name),
            (Target::Server { server, .. }, _, Some(held)) => !held.contains_key(&**server),
            _ => false,
        };
        if lacks {
            let what = target
                .server()
                .map_or("this custom tool".into(), |s| format!("server `{s}`"));
            return Err(absent(
                &agent.at,
                format!("agent `{}` does not hold {what}", agent.name),
            ));
        }
    }
    let Some(server) = target.server() else {
        return Ok(Vec::new());
    };
    let entries = policy.entries(agent, server);
    if let Some(private) = policy
        .servers()
        .get(server)
        .filter(|_| entries.clone().next().is_none())
    {
        return Err(absent(
            &private.at,
            format!("server `{server}` stands only under an agent"),
        ));
    }
    entries
        .map(|(layer, entry)| Ok((layer, admit(entry, target.tool())?)))
        .collect()
}

pub(crate) fn admit<'a>(entry: &'a Entry, tool: &str) -> Result<Admission<'a>, Box<Reason>> {
    if let Some(item) = entry.deny.find(tool) {
        return Err(absent(
            &item.at,
            format!("the entry's deny `{}` leaves it out", item.pattern),
        ));
    }
    let Some(tools) = &entry.tools else {
        return Ok(Admission::at(&entry.at, Gate::Runs));
    };
    match &tools.value {
        Tools::List { named, matched } => {
            let first = || matched.iter().find(|item| item.pattern.matches(tool));
            match named.get(tool) {
                Some(listed) => Ok(Admission::listed(listed, true)),
                None => first()
                    .map(|item| Admission::listed(&item.value, false))
                    .ok_or_else(|| absent(&tools.at, "no entry of `tools` admits it")),
            }
        }
        Tools::Map(lists) => by_lists(lists, &tools.at, tool),
    }
}

fn by_lists<'a>(
    lists: &'a ToolLists,
    at: &'a Place,
    tool: &str,
) -> Result<Admission<'a>, Box<Reason>> {
    if let Some(item) = lists.hidden.find(tool) {
        return Err(absent(
            &item.at,
            format!("hidden `{}` leaves it out", item.pattern),
        ));
    }
    if lists
        .allow
        .as_ref()
        .is_some_and(|allow| allow.find(tool).is_none())
    {
        return Err(absent(at, "it fits nothing in `allow`"));
    }
    let reading = |item: &'a Item, gate, only_without_arguments| Admission {
        reads: Some(Reads {
            at: &item.at,
            exact: item.pattern.is_exact(),
            only_without_arguments,
        }),
        by_pattern: !item.pattern.is_exact(),
        ..Admission::at(&item.at, gate)
    };
    let mut admission = if let Some(item) = lists.confirm.find(tool) {
        Admission::at(&item.at, Gate::Confirm(None))
    } else if let Some(item) = lists.confirm_when_args.find(tool) {
        reading(item, Gate::ConfirmWhenArgs, true)
    } else if let Some(item) = lists.read_only.find(tool) {
        reading(item, Gate::Runs, false)
    } else {
        Admission::at(at, Gate::Cautious)
    };
    admission.direct = lists.direct.find(tool).is_some();
    Ok(admission)
}

impl<'a> Admission<'a> {
    fn at(at: &'a Place, gate: Gate<'a>) -> Self {
        Self {
            at,
            gate,
            reads: None,
            listed: None,
            direct: false,
            by_pattern: false,
        }
    }

    fn listed(listed: &'a Listed, exact: bool) -> Self {
        Self {
            at: &listed.at,
            gate: match &listed.confirm {
                Some(asks) => Gate::Confirm(Some(asks)),
                None if exact || listed.read_only => Gate::Runs,
                None => Gate::Cautious,
            },
            reads: listed.read_only.then_some(Reads {
                at: &listed.at,
                exact,
                only_without_arguments: false,
            }),
            listed: Some(listed),
            direct: listed.direct,
            by_pattern: !exact,
        }
    }
}
