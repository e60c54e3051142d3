//! Runs the file's own `tests`.

use serde_json::value::to_raw_value;

use crate::file::Node;
use crate::{Category, Finding, Labels, Query, Workspace};

pub(super) fn check(workspace: &Workspace, findings: &mut Vec<Finding>) {
    let tests = workspace.policy().0.tree.items_of("tests");
    findings.extend(tests.iter().filter_map(|test| run(workspace, test)));
}

fn run(workspace: &Workspace, test: &Node) -> Option<Finding> {
    let query = Query {
        tool: test.text("tool")?,
        arguments: test
            .get("arguments")
            .and_then(|arguments| to_raw_value(&arguments.json()).ok()),
        agent: test.text("agent"),
        caller: test.text("caller"),
        cwd: test.text("cwd"),
        preview: test
            .get("preview")
            .and_then(|preview| to_raw_value(&preview.json()).ok()),
        roles: test.texts("roles"),
        no_approver: test.flag("no_approver"),
        tainted: test.flag("tainted"),
        direct: test.flag("direct"),
        flow: Labels::read(test, "flow"),
        ..Query::default()
    };
    let label = test.text("name").unwrap_or_else(|| query.tool.clone());
    let failed = |why: String| {
        Finding::error(
            "test.failed",
            &test.at,
            format!("the test of `{label}` {why}"),
        )
    };
    let agent = match workspace.policy().agent(query.agent.as_deref()) {
        Ok(agent) => agent,
        Err(unknown) => return Some(failed(format!("cannot run: {unknown}"))),
    };
    // The tool may belong to a server whose list is not at hand.
    let at_hand = workspace.view(agent).tools.contains_key(&*query.tool)
        || workspace.is_complete(agent)
        || (query.tool.contains('/') && workspace.host_tool(agent, &query.tool).is_some());
    let decision = workspace.explain(&query).ok().filter(|_| at_hand)?;
    let got = if decision.listed {
        decision.decision.as_str()
    } else {
        "hidden"
    };
    let category = decision.category.map_or("none", Category::as_str);
    let expect = test.text("expect")?;
    let why = if expect != got && expect != decision.decision.as_str() {
        format!("expects {expect} and gets {got}")
    } else {
        let expected = test
            .text("category")
            .filter(|expected| expected != category)?;
        format!("expects the category {expected} and gets {category}")
    };
    let reasons: Vec<_> = decision.because.iter().map(|r| r.cited()).collect();
    Some(failed(why).fix(format!(
        "change the policy or the test; as it stands, {}",
        reasons.join("; ")
    )))
}
