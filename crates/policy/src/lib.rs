//! Loading, checking and deciding a policy.
//!
//! Internal to askfirst: its items may change in any release.

mod check;
mod condition;
mod decide;
mod diff;
pub mod draft;
mod file;
mod finding;
pub mod import;
mod model;
mod packing;
mod pattern;
mod place;
mod policy;
mod preset;
mod seed;
mod team;
mod tool;
mod view;
mod workspace;

pub use askfirst_effects::Effect;
pub use askfirst_effects::shell::Command;
pub use askfirst_effects::shell::reach::{Machine, Risk};
pub use decide::decision::{BuiltIn, Category, Decision, Part, Target};
pub use decide::facts::{Facts, HostTarget};
pub use decide::flow::is_flow_key;
pub use decide::host::HOST;
pub use decide::offer::{Asking, Offer};
pub use decide::reason::{Reason, Verdict};
pub use decide::request::{Query, Request, UnknownAgent};
pub use diff::{Change, Diff, beyond_workspace, diff, skipped_agents};
pub use file::expand::{Env, Resolved, Unset};
pub use file::schema::schema;
pub use finding::{Finding, Level};
pub use model::agent::{Agent, Overview, TurnLimits};
pub use model::budget::{Amount, Charge, Max};
pub use model::custom::{CustomTool, Http, Origin};
pub use model::entry::{Approvers, Confirm, PreviewArgs};
pub use model::labels::{Label, Labels};
pub use model::layer::ApproveRule;
pub use model::provider::{Model, ModelApi, Provider};
pub use model::receivers::{Route, Show, Slack, SlackApp, SlackChannel, Webhook, WebhookFormat};
pub use model::server::{Connection, Oauth, OnChange, Server};
pub use model::settings::{
    Approvals, Limits, Log, Machines, ManagedBy, Oidc, OidcClient, Settings, Template,
};
pub use pattern::Pattern;
pub use place::{Place, Placed};
pub use policy::{Candidate, Policy};
pub use preset::{Concern, PathAccess, PathFact, Survey, Zone, host_paths};
pub use tool::{CatalogError, Hints, ToolDef, parse_catalog};
pub use workspace::{Catalog, Catalogs, Workspace};
