//! A team's policy on a machine that has joined it: the part that the machine gets, and how its own file lies under it.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::{Decision, Finding, HostTarget, Place, Policy, Reason, Verdict, file};

/// What only the server uses. Addresses, prompts and example calls are none of a machine's business.
const OF_THE_FILE: [&str; 2] = ["tools", "tests"];
const OF_AN_AGENT: [&str; 9] = [
    "description",
    "tools",
    "model",
    "instructions",
    "subtasks",
    "members",
    "memory",
    "overview",
    "limits",
];
const OF_A_SERVER: [&str; 2] = ["forward_caller", "on_change"];

impl Policy {
    /// What a machine needs to decide this agent's calls: no connection, no secret and no other agent.
    pub fn part_for(&self, agent: &str) -> Value {
        let mut part = self.document();
        remove(&mut part, &OF_THE_FILE);
        let own = part.get("agents").and_then(|it| it.get(agent));
        let mut own = own.cloned().filter(Value::is_object).unwrap_or(json!({}));
        remove(&mut own, &OF_AN_AGENT);
        if let (Some(Value::Object(shared)), Some(held)) =
            (part.get_mut("servers"), own.get("servers"))
        {
            shared.retain(|name, _| held.get(name).is_some());
        }
        for scope in [&mut part, &mut own] {
            let servers = scope.get_mut("servers").and_then(Value::as_object_mut);
            for server in servers.into_iter().flat_map(|it| it.values_mut()) {
                remove(server, &OF_A_SERVER);
            }
        }
        if let Value::Object(part) = &mut part {
            part.insert("agents".into(), json!({agent: own}));
        }
        part
    }

    /// Loads what [`Policy::part_for`] gave. The server has checked the whole, of which the part names things that
    /// it lacks. A key that this build does not know is an error.
    pub fn of_part(name: &str, part: &Value) -> Result<Self, Vec<Finding>> {
        let mut findings = Vec::new();
        let tree = file::read(name, &part.to_string(), &mut findings);
        let policy = Self::build(tree, &|_| None, findings);
        let faults = policy.0.findings.iter();
        let faults = faults.filter(|it| it.is_error() && it.code != "ref.unknown");
        match Vec::from_iter(faults.cloned()) {
            faults if faults.is_empty() => Ok(policy),
            faults => Err(faults),
        }
    }
}

fn remove(object: &mut Value, names: &[&str]) {
    if let Value::Object(members) = object {
        members.retain(|name, _| !names.contains(&name.as_str()));
    }
}

impl Decision {
    /// This decision of a person's own file, with the team's on the same call. The demands of both must be met.
    pub fn under(mut self, team: Self) -> Self {
        self.no_approver |= team.no_approver;
        self.nobody = self.nobody.or(team.nobody.clone());
        self.commands = self.commands.or(team.commands.clone());
        self.sql_verbs = self.sql_verbs.or(team.sql_verbs.clone());
        let same_call = HostTarget {
            server: None,
            tool: String::new(),
            is_alias: true,
        };
        self.merge(team, &same_call)
    }

    /// Whether it asks, and no rule answers that every time.
    pub fn may_wait(&self) -> bool {
        self.verdict == Verdict::Ask
            && !self
                .rule_sets()
                .all(|rules| rules.iter().any(|rule| rule.max.is_none()))
    }

    /// Once the team's server has released the call. A denial stands.
    pub fn released(mut self, how: String) -> Self {
        if self.verdict == Verdict::Deny {
            return self;
        }
        self.take_answer();
        for reason in &mut self.because {
            *reason = Arc::new(Reason::note(&reason.at, &reason.text));
        }
        self.conclude(Verdict::Allow, Reason::note(&Place::built_in(), how))
    }

    /// Denies the call, whatever the policy says of it.
    pub fn denied_because(mut self, cause: String) -> Self {
        self.take_answer();
        let reason = Reason::says(Verdict::Deny, &Place::built_in(), "team", cause);
        self.conclude(Verdict::Deny, reason)
    }

    fn conclude(mut self, answer: Verdict, reason: Reason) -> Self {
        self.because.push(reason.into());
        self.clear_rules();
        (self.verdict, self.decision) = (answer, answer);
        self
    }
}
