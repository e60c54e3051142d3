#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic
)]

mod checks;
mod decisions;
mod diffs;
mod documents;
mod loading;
mod mutations;
mod patterns;
mod properties;
mod random;
mod rules;

use askfirst_policy::{Catalog, Catalogs, Decision, Policy, Query, Workspace, parse_catalog};
use serde_json::{Value, json};

fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap()
}

/// From `{server: {tool: annotations}}`.
fn catalogs(servers: &Value) -> Catalogs {
    let catalog = |tools: &Value| {
        let tools = tools.as_object().unwrap().iter();
        let tools: Value = tools
            .map(|(name, hints)| json!({"name": name, "annotations": hints}))
            .collect();
        Catalog::from(parse_catalog(&tools.to_string()).unwrap())
    };
    servers
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, tools)| (name.clone(), catalog(tools)))
        .collect()
}

fn load(text: &str) -> Policy {
    Policy::load("askfirst.yaml", text, &|_| None)
        .unwrap_or_else(|findings| panic!("{findings:#?}\n{text}"))
}

fn bind(text: &str, tools: &str) -> Workspace {
    Workspace::bind(load(text), catalogs(&yaml(tools)))
}

fn decide(workspace: &Workspace, request: Value) -> Decision {
    workspace
        .explain(&serde_json::from_str::<Query>(&request.to_string()).unwrap())
        .unwrap()
}

fn outcome(decision: &Decision) -> &'static str {
    if decision.listed {
        decision.decision.as_str()
    } else {
        "hidden"
    }
}
