//! The operator's word on what a tool does.

use std::sync::Arc;

use askfirst_effects::Effect;
use askfirst_effects::sql::Dialect;
use indexmap::IndexMap;

use crate::file::Node;
use crate::file::expand::Reader;
use crate::pattern::Patterns;
use crate::{Finding, Labels, Place};

#[derive(Debug, Clone)]
pub(crate) struct Declaration {
    pub does: Option<Does>,
    pub outside: Option<bool>,
    pub repeatable: Option<bool>,
    pub memory: bool,
    pub returns: Option<Labels>,
    /// The arguments that hold paths.
    pub paths: Vec<String>,
    pub at: Place,
}

#[derive(Debug, Clone)]
pub(crate) enum Does {
    Always(Effect),
    Inspected(Arc<Inspector>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Inspector {
    pub argument: String,
    pub language: Language,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Language {
    Sql {
        /// Where none is named, the riskiest reading among all counts.
        dialect: Option<Dialect>,
        functions: IndexMap<String, Effect>,
    },
    Shell(Patterns<Effect>),
    Method,
    Action(IndexMap<String, Effect>),
}

impl PartialEq for Patterns<Effect> {
    fn eq(&self, other: &Self) -> bool {
        let theirs = other.iter().map(|item| (&item.pattern, item.value));
        self.iter()
            .map(|item| (&item.pattern, item.value))
            .eq(theirs)
    }
}

impl Declaration {
    pub fn of(does: Option<Does>, at: Place) -> Self {
        Self {
            does,
            outside: None,
            repeatable: None,
            memory: false,
            returns: None,
            paths: Vec::new(),
            at,
        }
    }

    /// `shell_argument` lets `commands` stand alone, as it may for a host's shell.
    pub fn read(node: &Node, shell_argument: Option<&str>, reader: &mut Reader) -> Self {
        let speakers = ["does", "sql", "shell", "method", "action"];
        let mut given = node.members().filter(|(key, _)| speakers.contains(key));
        let first = given.next();
        let implied = shell_argument.filter(|_| first.is_none() && node.get("commands").is_some());
        let speaker = first.map(|(key, _)| key).or(implied.map(|_| "shell"));
        if let (Some(first), Some((second, value))) = (speaker, given.next()) {
            let message = format!("`{second}` cannot stand beside `{first}`");
            let finding = Finding::error("value.invalid", &value.at, message);
            reader.report(finding.fix("give either `does` or one inspector"));
        }
        for (detail, owner) in [
            ("dialect", "sql"),
            ("functions", "sql"),
            ("commands", "shell"),
            ("actions", "action"),
        ] {
            if let Some(value) = node.get(detail).filter(|_| speaker != Some(owner)) {
                let message = format!("`{detail}` needs `{owner}`");
                let finding = Finding::error("key.missing", &value.at, message);
                reader.report(finding.fix(format!("add `{owner}: ARGUMENT`")));
            }
        }
        let word = first.map(|(_, value)| value.as_str()).or(implied);
        let word = word.unwrap_or(node.as_str());
        let does = match speaker.and_then(|key| language(key, node)) {
            Some(language) => Some(Does::Inspected(Arc::new(Inspector {
                argument: word.to_owned(),
                language,
            }))),
            None => (!word.is_empty()).then(|| Does::Always(effect(word))),
        };
        Self {
            does,
            outside: node.flag("outside"),
            repeatable: node.flag("repeatable"),
            memory: node.on("memory"),
            returns: Labels::read(node, "returns"),
            paths: node
                .patterns("path")
                .iter()
                .map(|item| item.pattern.to_string())
                .collect(),
            at: node.at.clone(),
        }
    }
}

fn language(key: &str, node: &Node) -> Option<Language> {
    let effects = |key| node.members_of(key).map(|(k, v)| (k, effect(v.as_str())));
    Some(match key {
        "sql" => Language::Sql {
            dialect: node.get("dialect").map(|word| match word.as_str() {
                "mysql" => Dialect::Mysql,
                "sqlite" => Dialect::Sqlite,
                _ => Dialect::Postgres,
            }),
            functions: effects("functions")
                .map(|(k, v)| (k.to_lowercase(), v))
                .collect(),
        },
        "shell" => Language::Shell(node.by_pattern("commands", |does| effect(does.as_str()))),
        "method" => Language::Method,
        "action" => Language::Action(effects("actions").map(|(k, v)| (k.to_owned(), v)).collect()),
        _ => return None,
    })
}

fn effect(word: &str) -> Effect {
    Effect::named(word).unwrap_or(Effect::Unknown)
}

pub(crate) fn method_effect(method: &str) -> Effect {
    match method.to_ascii_uppercase().as_str() {
        "GET" | "HEAD" | "OPTIONS" => Effect::Read,
        "DELETE" => Effect::Destroy,
        word if !word.is_empty() && word.bytes().all(|b| b.is_ascii_uppercase()) => Effect::Write,
        // A lenient server might trim " DELETE" into a method.
        _ => Effect::Unknown,
    }
}
