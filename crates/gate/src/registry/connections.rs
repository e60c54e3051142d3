//! What stands behind each name. A policy's document leaves that out, yet half a file may lack a server's `--read-only`.

use std::collections::BTreeMap;

use askfirst_policy::{CustomTool, OnChange, Policy, Target};
use askfirst_store::digest;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::snapshot::{Slot, Snapshot};

/// Digests, by name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Connections {
    servers: BTreeMap<String, String>,
    tools: BTreeMap<String, String>,
}

impl Connections {
    pub fn of(policy: &Policy, slots: &IndexMap<String, Slot>) -> Self {
        let server = |(name, slot): (&String, _)| (name.clone(), of_server(policy, slot));
        let tool = |(name, tool): (&String, _)| (name.clone(), of_tool(tool));
        Self {
            servers: slots.iter().map(server).collect(),
            tools: policy.tools().iter().map(tool).collect(),
        }
    }

    /// Keeps the other names, since a gate may run only one of its file's servers.
    pub fn updated_by(&self, now: &Snapshot) -> Self {
        let (mut all, newer) = (self.clone(), Self::of(&now.policy, &now.slots));
        all.servers.extend(newer.servers);
        all.tools.extend(newer.tools);
        all
    }

    /// Whether a call would still go where it did.
    pub fn is_unchanged(&self, target: &Target, now: &Snapshot) -> bool {
        match target {
            Target::Server { server, .. } => now.slots.get(&**server).is_none_or(|slot| {
                self.servers.get(&**server) == Some(&of_server(&now.policy, slot))
            }),
            Target::Custom(name) => {
                self.tools.get(&**name) == now.policy.tools().get(&**name).map(of_tool).as_ref()
            }
            Target::Host(_) | Target::BuiltIn(_) => true,
        }
    }
}

/// `on_change` counts, since it picks the tools by which every policy is judged.
fn of_server(policy: &Policy, slot: &Slot) -> String {
    let settings = policy.servers().get(&slot.server.name);
    let settings = settings.map(|it| (it.inherit_env, it.on_change == OnChange::Hide));
    digest(&[&json!([slot.server.fingerprint, settings]).to_string()])
}

fn of_tool(tool: &CustomTool) -> String {
    let http = tool.http.iter().flatten().next();
    let http = http.map(|it| json!([it.method, it.url, Vec::from_iter(&it.headers)]));
    digest(&[&json!(http).to_string()])
}
