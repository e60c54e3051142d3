//! Rules that an edit leaves alone, of which one can stand for many.
//!
//! A comparison never evaluates a condition; it supposes that one holds. So two such rules that differ only in their
//! names and conditions give the same cases, unless a condition implies another rule's.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use crate::model::layer::Rule;
use crate::pattern::Patterns;
use crate::{Pattern, Policy, Workspace};

pub(super) struct Alike {
    /// The two workspaces without the rules that others stand for.
    pub thinned: [Workspace; 2],
    pub is_thinned: bool,
    /// For each pattern of tools that only such rules have, a number that it shares with those that work alike.
    sorts: HashMap<Pattern, usize>,
}

/// A rule with its agent and its text, by which the two policies' rules are matched.
struct Written<'a> {
    rule: &'a Arc<Rule>,
    agent: Option<&'a str>,
    json: Value,
    id: String,
}

impl Alike {
    pub fn of(workspaces: [&Workspace; 2]) -> Self {
        let rules = workspaces.map(|it| written(it.policy()));
        let [old, new] = rules
            .each_ref()
            .map(|rules| IndexMap::<_, _>::from_iter(rules.iter().map(|it| (&it.id, it))));
        let all = Vec::from_iter(
            old.values()
                .chain(new.values().filter(|it| !old.contains_key(&it.id)))
                .copied(),
        );

        let mut sorts = IndexSet::new();
        let mut standing = HashSet::new();
        let mut dropped = HashSet::new();
        let mut uses = HashMap::<&Pattern, Vec<usize>>::new();
        for it in &all {
            let is_kept = old.contains_key(&it.id) && new.contains_key(&it.id);
            let sort = if is_kept {
                it.sort(&all)
            } else {
                it.id.clone()
            };
            let (sort, _) = sorts.insert_full(sort);
            if !standing.insert((sort, it.json.get("tool").map(Value::to_string))) {
                dropped.insert(&it.id);
            }
            for (pattern, _) in it.rule.tools.iter().flat_map(Patterns::placed) {
                uses.entry(pattern).or_default().push(sort);
            }
        }
        for layer in workspaces.iter().flat_map(|it| it.policy().all_layers()) {
            let lists = layer.require_approval.placed().chain(layer.deny.placed());
            for (pattern, _) in layer.tool_answers.placed().chain(lists) {
                uses.remove(pattern);
            }
        }

        let dropped = rules.iter().flatten().filter(|it| dropped.contains(&it.id));
        let dropped = HashSet::from_iter(dropped.map(|it| Arc::as_ptr(it.rule)));
        Self {
            thinned: workspaces
                .map(|it| Workspace::bind(without(it.policy(), &dropped), it.catalogs().clone())),
            is_thinned: !dropped.is_empty(),
            sorts: number(uses),
        }
    }

    /// `None` for a pattern that is like no other.
    pub fn sort_of(&self, pattern: &Pattern) -> Option<usize> {
        self.sorts.get(pattern).copied()
    }
}

impl Written<'_> {
    /// All that a comparison can tell of it, apart from its tools.
    fn sort(&self, all: &[&Self]) -> String {
        let is_tied = all.iter().any(|other| {
            other.id != self.id
                && (implies(self.rule, other.rule) || implies(other.rule, self.rule))
        });
        let mut json = self.json.clone();
        if let Value::Object(members) = &mut json {
            members.retain(|key, _| match key.as_str() {
                "name" | "reason" | "tool" => false,
                "when" | "command" => is_tied,
                _ => true,
            });
        }
        let variables = self.rule.when.as_ref().map(|it| &it.variables);
        json!([self.agent, json, variables, self.rule.commands.is_some()]).to_string()
    }
}

/// Whether a comparison that supposes the condition of `one` takes that of `other` to hold too.
fn implies(one: &Rule, other: &Rule) -> bool {
    other.is_conditional()
        && one.tightens() == other.tightens()
        && other
            .when
            .as_ref()
            .is_none_or(|when| one.when.as_ref().is_some_and(|it| it.is_like(when)))
        && other
            .commands
            .as_ref()
            .is_none_or(|patterns| one.commands.as_ref().is_some_and(|own| patterns.cover(own)))
}

fn written(policy: &Policy) -> Vec<Written<'_>> {
    let document = policy.document();
    let mut all = Vec::new();
    for layer in policy.all_layers() {
        let agent = layer.agent.as_deref();
        let holder = agent.map_or(Some(&document), |name| document.get("agents")?.get(name));
        let texts = holder.and_then(|it| it.get("rules")?.as_array());
        for (rule, json) in layer.rules.iter().zip(texts.into_iter().flatten()) {
            all.push(Written {
                rule,
                agent,
                id: json!([agent, json]).to_string(),
                json: json.clone(),
            });
        }
    }
    all
}

fn without(policy: &Policy, dropped: &HashSet<*const Rule>) -> Policy {
    let mut policy = policy.clone();
    if dropped.is_empty() {
        return policy;
    }
    let parts = Arc::make_mut(&mut policy.0);
    let agents = parts.agents.values_mut().map(|agent| &mut agent.layer);
    for layer in agents.chain([&mut parts.layer]) {
        let stays = |rule: &&Arc<Rule>| !dropped.contains(&Arc::as_ptr(rule));
        layer.rules = layer.rules.iter().filter(stays).cloned().collect();
    }
    policy
}

/// Patterns work alike if they have the same form, in rules of the same sorts.
fn number(uses: HashMap<&Pattern, Vec<usize>>) -> HashMap<Pattern, usize> {
    let mut numbers = IndexSet::new();
    let numbered = uses.into_iter().map(|(pattern, mut sorts)| {
        sorts.sort_unstable();
        sorts.dedup();
        let form = (pattern.is_exact(), pattern.as_str().contains('/'));
        (pattern.clone(), numbers.insert_full((form, sorts)).0)
    });
    numbered.collect()
}
