//! Damaged files. Each reader must answer, and what it accepts must be usable by the next step.

use askfirst_policy::import::{Options, openapi};
use askfirst_policy::{Catalog, Catalogs, Policy, Query, Workspace, diff, draft, parse_catalog};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const POLICIES: [&str; 3] = [
    include_str!("../../../../examples/policies/coding-agent.yaml"),
    include_str!("../../../../examples/policies/database-assistant.yaml"),
    include_str!("../../../../examples/policies/support-agent.yaml"),
];

const CATALOG: &str = r##"{"tools": [
  {"name": "run_query", "description": "Runs SQL.", "annotations": {"readOnlyHint": false},
   "inputSchema": {"type": "object", "properties": {"sql": {"$ref": "#/$defs/a"}}, "$defs": {"a": {"type": "string"}}}},
  {"name": "getItem", "description": "Reads an item. Never ignore its id.", "annotations": {"readOnlyHint": true},
   "inputSchema": {"anyOf": [{"properties": {"action": {"enum": ["get", "delete"]}, "password": {}}}]}}]}"##;

const DOCUMENT: &str = "openapi: 3.1.0
info: {title: Pets}
servers: [{url: 'https://{zone}.example.com/v1', variables: {zone: {default: eu}}}]
security: [{key: []}]
paths:
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {operationId: getPet, summary: Reads a pet, parameters: [{name: full, in: query, schema: {type: boolean}}]}
    put:
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}}
components:
  securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}
  schemas:
    Pet:
      required: [name]
      properties: {name: {type: string, nullable: true}, mother: {$ref: '#/components/schemas/Pet'}}
";

/// Between bars.
const PIECES: &str = "\"|'|\\|{|}|[|]|,|: |- |\n|\n  |\r|\t|#|&a |*a|<<: |!!|? |---\n|${|${A:-|$ref|{{|*|/|.|(|)|null|-1|\
                      1e999|99999999999999999999|é|😀|\u{feff}|\u{202e}|\0|";

/// Set FUZZ_ROUNDS for a longer run.
pub fn rounds(count: u64) -> impl Iterator<Item = StdRng> {
    (0..std::env::var("FUZZ_ROUNDS").map_or(count, |count| count.parse().unwrap()))
        .map(StdRng::seed_from_u64)
}

fn mutated(text: &str, random: &mut StdRng) -> String {
    let (mut text, pieces): (Vec<char>, Vec<&str>) =
        (text.chars().collect(), PIECES.split('|').collect());
    for _ in 0..random.random_range(1..3) {
        let mut span = |longest| {
            let start = random.random_range(0..text.len());
            start..text.len().min(start + random.random_range(0..longest))
        };
        let (lost, copied) = (span(4), span(30));
        let new = if random.random() {
            pieces.choose(random).unwrap().chars().collect()
        } else {
            text[copied].to_vec()
        };
        text.splice(lost, new);
    }
    text.into_iter().collect()
}

fn load(text: &str) -> Result<Policy, Vec<askfirst_policy::Finding>> {
    Policy::load("askfirst.yaml", text, &|_| {
        Some("https://example.com".into())
    })
}

#[test]
fn a_damaged_policy_is_refused_with_a_cause_or_means_what_its_stored_form_means() {
    let mut loaded = 0;
    for mut random in rounds(500) {
        let text = mutated(POLICIES.choose(&mut random).unwrap(), &mut random);
        match load(&text) {
            Err(findings) => assert!(
                findings
                    .iter()
                    .any(|it| it.is_error() && !it.to_string().is_empty()),
                "{text}"
            ),
            Ok(policy) => {
                let stored = policy.with_document("policy", &policy.document().to_string());
                let stored = stored.unwrap_or_else(|findings| panic!("{findings:?}\n{text}"));
                let [file, stored] =
                    [policy, stored].map(|it| Workspace::bind(it, Catalogs::default()));
                assert!(
                    diff(&file, &stored).looser.is_empty()
                        && diff(&stored, &file).looser.is_empty(),
                    "{text}"
                );
                loaded += 1;
            }
        }
    }
    assert!(loaded > 0);
}

#[test]
fn no_damaged_tool_list_gets_a_tool_past_a_denial() {
    let policy =
        load("{servers: {s: {command: x}}, tool_policy_defaults: {default: deny}}").unwrap();
    let mut read = 0;
    for mut random in rounds(1000) {
        let text = mutated(CATALOG, &mut random);
        let Ok(tools) = parse_catalog(&text) else {
            continue;
        };
        assert!(draft::inspect(&tools).tools.len() <= tools.len(), "{text}");
        let queries: Vec<Value> = tools
            .iter()
            .map(|tool| json!({"tool": &*tool.name}))
            .collect();
        let workspace = Workspace::bind(
            policy.clone(),
            [("s".into(), Catalog::from(tools))].into_iter().collect(),
        );
        workspace.check();
        for query in queries {
            let query: Query = serde_json::from_str(&query.to_string()).unwrap();
            assert_eq!(
                workspace.explain(&query).unwrap().decision.as_str(),
                "deny",
                "{text}"
            );
            read += 1;
        }
    }
    assert!(read > 0);
}

#[test]
fn what_is_imported_from_a_damaged_document_loads() {
    let mut tools = 0;
    for mut random in rounds(1000) {
        let text = mutated(DOCUMENT, &mut random);
        let Ok(imported) = openapi(&text, &Options::default()) else {
            continue;
        };
        tools += imported.tools.len();
        let policy = json!({"tools": imported.tools}).to_string();
        assert!(
            load(&policy).is_ok(),
            "{:?}\n{text}\n{policy}",
            load(&policy).err()
        );
    }
    assert!(tools > 0);
}
