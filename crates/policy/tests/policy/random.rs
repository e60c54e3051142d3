//! Random policies over a small world, and every request in that world.

use askfirst_policy::{Catalogs, Policy, Request, Verdict, Workspace};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::catalogs;

const NAMES: [&str; 5] = ["a", "b", "ab", "ba", "aba"];
pub const PATTERNS: [&str; 9] = ["a", "b", "ab", "a*", "*a", "*b*", "*", "a*a", "ba"];

pub struct Dice(StdRng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items.choose(&mut self.0).unwrap().clone()
    }

    pub fn name(&mut self) -> String {
        format!(
            "{}{}",
            self.pick(&["", "", "", "s/", "p_"]),
            self.pick(&PATTERNS)
        )
    }

    /// An object with each member present by this chance.
    fn some(&mut self, chance: f64, members: Value) -> Value {
        let members = members.as_object().unwrap().clone().into_iter();
        members.filter(|_| self.0.random_bool(chance)).collect()
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.0.random_range(0..3)).map(|_| item(self)).collect()
    }

    fn patterns(&mut self) -> Value {
        self.list(|d| d.pick(&PATTERNS).into())
    }

    fn roles(&mut self) -> Value {
        self.pick(&[json!(["x"]), json!(["y"]), json!(["x", "y"])])
    }

    fn declaration(&mut self) -> Value {
        let does = ["read", "write", "destroy"];
        let actions =
            json!({"action": "op", "actions": {"ls": self.pick(&does), "rm x": self.pick(&does)}});
        let fixed = json!({"does": self.pick(&does)});
        let core = self.pick(&[
            fixed.clone(),
            fixed,
            actions,
            json!({"shell": "op"}),
            json!({}),
        ]);
        let flags = json!({"outside": self.pick(&[true, false]), "memory": true});
        with(self.some(0.2, flags), core)
    }

    fn entry(&mut self) -> Value {
        let list = self.list(|d| {
            let options = json!({"read_only": true, "confirm": true, "roles": d.roles()});
            let name = d.pick(&NAMES);
            let keys = [
                json!({"match": d.pick(&PATTERNS)}),
                json!({"name": name}),
                json!({"name": name, "direct": true}),
            ];
            with(d.some(0.3, options), d.pick(&keys))
        });
        let keys = [
            "allow",
            "hidden",
            "confirm",
            "confirm_when_args",
            "read_only",
            "direct",
        ];
        let lists = keys.into_iter().map(|key| (key, self.patterns())).collect();
        let forms = [list, self.some(0.4, lists)];
        let entry = json!({
            "tools": self.pick(&forms), "deny": self.patterns(), "trust": true, "prefix": "p_",
            "behaviour": {self.pick(&PATTERNS): self.declaration()},
        });
        self.some(0.4, entry)
    }

    fn rows(&mut self) -> Value {
        let tool = format!("tool:{}", self.name());
        let keys = [
            "destructive",
            "open_world",
            "undeclared",
            "unknown",
            "default",
            &tool,
        ];
        let answers = keys
            .into_iter()
            .map(|key| (key, self.pick(&["allow", "ask", "ask", "deny"])))
            .collect();
        let lists = json!({"require_approval": [self.name()], "deny": [self.name()]});
        self.some(0.3, with(answers, lists))
    }

    pub fn rule(&mut self, then: &[&str]) -> Value {
        let when = self.pick(&[
            "args.n > 1",
            "args.n < 1",
            "does == 'read'",
            "tool == 'a'",
            "'x' in caller.roles",
        ]);
        let conditions = json!({"tool": self.name(), "when": when, "command": self.pick(&["rm*", "rm x", "l*"])});
        with(self.some(0.5, conditions), json!({"then": self.pick(then)}))
    }

    /// Rules of a few shapes, which differ in their conditions or in the one tool that they name.
    pub fn similar_rules(&mut self) -> Vec<Value> {
        let mut rules = Vec::new();
        for _ in 0..3 {
            let shape = self.rule(&["ask", "deny", "approve", "approve"]);
            let (key, values) = self.pick(&[
                ("when", ["args.n == 7", "args.n == 0", "args.n == 2"]),
                ("command", ["mv*", "ls", "rm y"]),
                ("tool", ["aba", "bb", "z"]),
            ]);
            rules.extend(values.map(|value| with(shape.clone(), json!({key: value}))));
        }
        rules
    }

    /// Each part that an edit may replace, by its JSON pointer.
    fn parts(&mut self) -> Vec<(&'static str, Value)> {
        let rules = |d: &mut Self| d.list(|d| d.rule(&["ask", "deny", "approve", "approve"]));
        let servers = [
            Value::Null,
            json!({}),
            json!({"s": self.entry()}),
            json!({"s": self.entry()}),
        ];
        let origin = json!({"origin": self.pick(&["manual", "manual", "import"])});
        vec![
            ("/servers/s", with(self.entry(), json!({"command": "x"}))),
            ("/tools/c", with(self.declaration(), origin)),
            ("/tool_policy_defaults", self.rows()),
            ("/rules", rules(self)),
            ("/agents/g/servers", self.pick(&servers)),
            ("/agents/g/tool_policy", self.rows()),
            ("/agents/g/rules", rules(self)),
            (
                "/agents/g/roles",
                self.pick(&[Value::Null, Value::Null, json!(["x", "y"]), json!(["x"])]),
            ),
            (
                "/agents/g/no_approver",
                self.pick(&[false, false, true]).into(),
            ),
        ]
    }

    pub fn policy(&mut self) -> Value {
        let mut policy = json!({});
        self.parts()
            .into_iter()
            .for_each(|(path, part)| *at(&mut policy, path) = part);
        policy
    }

    /// `policy` with one part under `within` replaced.
    pub fn edit(&mut self, policy: &Value, within: &str) -> Value {
        let parts: Vec<_> = self
            .parts()
            .into_iter()
            .filter(|(path, _)| path.starts_with(within))
            .collect();
        let ((path, part), mut policy) = (self.pick(&parts), policy.clone());
        *at(&mut policy, path) = part;
        policy
    }

    pub fn catalogs(&mut self) -> Catalogs {
        let hints = |d: &mut Self| {
            let all = json!({"readOnlyHint": d.pick(&[true, true, false]), "destructiveHint": true, "openWorldHint": true});
            d.some(0.35, all)
        };
        let tools: Value = NAMES
            .into_iter()
            .chain(["bb", "abb", "z"])
            .map(|name| (name, hints(self)))
            .collect();
        catalogs(&json!({"s": tools}))
    }
}

fn with(mut object: Value, more: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    object
}

pub fn at<'a>(policy: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('/')
        .skip(1)
        .fold(policy, |value, key| &mut value[key])
}

/// `None` where chance has broken a check.
pub fn bind(policy: &Value, catalogs: &Catalogs) -> Option<Workspace> {
    Some(Workspace::bind(
        Policy::load("f", &policy.to_string(), &|_| None).ok()?,
        catalogs.clone(),
    ))
}

/// The answer to every request in this world, each with the server's own name of its tool.
pub fn answers(workspace: &Workspace, agent: Option<&str>) -> Vec<(String, Verdict)> {
    let mut answers = Vec::new();
    for own in workspace.catalogs()["s"]
        .tools
        .iter()
        .map(|tool| tool.name.as_str())
        .chain(["c"])
    {
        let seen = workspace.name_of(agent, "s", own);
        let tool = seen.as_deref().unwrap_or(if own == "c" { own } else { "" });
        for arguments in [
            "",
            r#"{"n": 0, "op": "ls"}"#,
            r#"{"n": 2, "op": "rm x"}"#,
            r#"{"n": 0, "op": "rm y"}"#,
            r#"{"n": 1, "op": "$X"}"#,
        ] {
            for (roles, tainted, direct) in [
                ("", false, false),
                ("x", true, false),
                ("y", false, false),
                ("x y", false, true),
            ] {
                let roles: Vec<_> = roles.split_whitespace().map(str::to_owned).collect();
                let request = Request {
                    tool,
                    arguments,
                    agent,
                    roles: &roles,
                    tainted,
                    direct,
                    ..Request::default()
                };
                answers.push((own.to_owned(), workspace.decide(&request).unwrap().decision));
            }
        }
    }
    answers
}
