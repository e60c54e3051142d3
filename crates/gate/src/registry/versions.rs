//! Policy versions: each change, by file or by a person, is stored with its author and what it loosens.

use askfirst_policy::{
    Catalogs, Change, Diff, Finding, ManagedBy, Policy, Workspace, beyond_workspace, diff,
    skipped_agents,
};
use askfirst_store::versions::Version;
use askfirst_store::{digest, rfc3339};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::Registry;
use crate::call::error::Error;

/// What a `PUT` of an agent keeps when it leaves them out, so that an old client cannot drop a guard.
const KEPT: [&str; 3] = ["tool_policy", "rules", "servers"];

pub enum Edit {
    /// The whole policy, as JSON or YAML.
    Policy(String),
    /// One agent; `None` removes it.
    Agent(String, Option<Map<String, Value>>),
    Rollback(i64),
}

pub struct Proposal {
    pub edit: Edit,
    pub author: String,
    /// Without this, only an agent may be edited, and not beyond the workspace.
    pub is_admin: bool,
    /// The version that the author last saw, if the edit must not overwrite a newer one.
    pub seen: Option<i64>,
    /// Only say what it would change.
    pub dry_run: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Applied {
    /// The version now in force.
    pub version: i64,
    pub looser: Vec<Value>,
    pub stricter: Vec<Value>,
    pub warnings: Vec<Value>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = PolicyVersion)]
pub struct VersionView {
    pub version: i64,
    pub at: String,
    /// `person:NAME` or `file:NAME`.
    pub author: String,
    /// How the log names this policy.
    pub digest: String,
    /// What it allows that the version before did not.
    pub loosens: Value,
    /// The earlier version that this one rolled back to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restores: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<Value>,
    /// With `?edits=true`, the keys that differ from the version before, as `{path, before, after}`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<Value>,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the policy is managed by the file {0}; edit that, or set `managed_by: store` in it")]
    ManagedByFile(String),
    #[error("the policy has changed since version {0}; it is at version {1}")]
    Outdated(i64, i64),
    #[error("the policy has errors: {}", .0.iter().map(Finding::to_string).collect::<Vec<_>>().join("; "))]
    Invalid(Vec<Finding>),
    #[error("only an admin may make this change: {}", .0.iter().map(describe).collect::<Vec<_>>().join("; "))]
    Loosens(Vec<Change>),
    #[error(transparent)]
    Gate(#[from] Error),
}

fn describe(change: &Change) -> String {
    let subject = change.tool.as_deref().unwrap_or(change.kind);
    format!(
        "{subject} goes from {} to {} ({})",
        change.before, change.after, change.why
    )
}

/// Names a policy by what it says, whatever its file's layout and connections.
pub fn digest_of(policy: &Policy) -> String {
    digest(&[policy.document_text()]).chars().take(16).collect()
}

impl From<Version> for VersionView {
    fn from(it: Version) -> Self {
        Self {
            version: it.number,
            at: rfc3339(it.at),
            author: it.author,
            digest: it.digest,
            loosens: it.loosens,
            restores: it.restores,
            document: None,
            edits: None,
        }
    }
}

impl Registry {
    /// The newest version, which this gate has taken up if it can. Before the first it is the file's, as version 0.
    /// Its document has the entries of servers that only the file names, so that an edit starts from their guards.
    pub async fn newest_version(&self) -> Result<Version, Error> {
        self.reload_if_changed().await;
        self.settle().await?;
        self.follow_versions().await?;
        let Some(mut newest) = self.store().newest_version(0).await? else {
            return Ok(version(0, String::new(), &self.policy(), &[]));
        };
        let file = self.file_policy().await;
        newest.document = file.with_own_servers(&newest.document);
        Ok(newest)
    }

    /// The file that rules, or `None` where the store does.
    pub async fn managing_file(&self) -> Option<String> {
        let config = &self.0.origin.lock().await.config;
        let path = config.source.as_ref().map_or_else(
            || "askfirst.yaml".into(),
            |it| it.path.display().to_string(),
        );
        (config.policy.settings().managed_by == ManagedBy::File).then_some(path)
    }

    /// What has been written into the file since it supplied the first version, and is not in force.
    pub async fn unused_in_file(&self) -> Result<Option<Finding>, Error> {
        if self.managing_file().await.is_some() {
            return Ok(None);
        }
        self.reload_if_changed().await;
        self.follow_versions().await?;
        let mut stored = vec![self.policy().document()];
        if let Some(first) = self.store().version(1).await? {
            stored.push(serde_json::from_str(&first.document)?);
        }
        Ok(self.file_policy().await.unused_beside(&stored))
    }

    /// Checks an edit as a file would be checked, and stores it as the next version.
    pub async fn propose(&self, proposal: Proposal) -> Result<Applied, Refusal> {
        if let Some(file) = self.managing_file().await {
            return Err(Refusal::ManagedByFile(file));
        }
        loop {
            let newest = self.newest_version().await?;
            if let Some(seen) = proposal.seen.filter(|seen| *seen != newest.number) {
                return Err(Refusal::Outdated(seen, newest.number));
            }
            let text = self.edited(&newest, &proposal.edit).await?;
            let (file, catalogs) = (
                self.file_policy().await,
                self.workspace().await?.catalogs().clone(),
            );
            let limited_to = match &proposal.edit {
                _ if proposal.is_admin => None,
                Edit::Agent(name, _) => Some(name.clone()),
                _ => {
                    return Err(Error::Forbidden(
                        "only an admin may change the workspace's policy".into(),
                    )
                    .into());
                }
            };
            let before = newest.document.clone();
            let restores = match proposal.edit {
                Edit::Rollback(number) => Some(number),
                _ => None,
            };
            let weighed = tokio::task::spawn_blocking(move || {
                weigh(
                    &file,
                    &before,
                    &text,
                    catalogs,
                    limited_to.as_deref(),
                    restores.is_some(),
                )
            });
            let (policy, changes, warnings) = weighed
                .await
                .map_err(|error| Error::Unavailable(error.to_string()))??;
            let mut next = version(
                newest.number + 1,
                format!("person:{}", proposal.author),
                &policy,
                &changes.looser,
            );
            next.restores = restores;
            let is_kept = !proposal.dry_run && next.digest != newest.digest;
            if is_kept && !self.store().add_version(next).await.map_err(Error::from)? {
                continue;
            }
            self.follow_versions().await?;
            let version = newest.number + i64::from(is_kept);
            return Ok(Applied {
                version,
                looser: values(&changes.looser),
                stricter: values(&changes.stricter),
                warnings: values(&warnings),
            });
        }
    }

    async fn edited(&self, newest: &Version, edit: &Edit) -> Result<String, Error> {
        match edit {
            Edit::Policy(text) => Ok(text.clone()),
            Edit::Agent(name, agent) => with_agent(&newest.document, name, agent.clone()),
            &Edit::Rollback(number) => {
                let earlier = self.store().version(number).await?;
                earlier
                    .map(|it| it.document)
                    .ok_or_else(|| Error::NotFound("version", number.to_string()))
            }
        }
    }

    async fn file_policy(&self) -> Policy {
        self.0.origin.lock().await.config.policy.clone()
    }
}

pub(super) fn version(number: i64, author: String, policy: &Policy, loosens: &[Change]) -> Version {
    Version {
        number,
        at: 0,
        author,
        digest: digest_of(policy),
        loosens: json!(loosens),
        document: policy.document_text().to_owned(),
        restores: None,
    }
}

fn values(items: &[impl Serialize]) -> Vec<Value> {
    items.iter().map(|item| json!(item)).collect()
}

/// The edited policy, what it changes, and its warnings.
fn weigh(
    file: &Policy,
    before: &str,
    text: &str,
    catalogs: Catalogs,
    limited_to: Option<&str>,
    is_rollback: bool,
) -> Result<(Policy, Diff, Vec<Finding>), Refusal> {
    let only_errors = |findings: Vec<Finding>| {
        Refusal::Invalid(findings.into_iter().filter(Finding::is_error).collect())
    };
    let policy = file.with_document("policy", text).map_err(only_errors)?;
    let new = Workspace::bind(policy.clone(), catalogs);
    let mut findings = new.check();
    if findings.iter().any(Finding::is_error) {
        return Err(only_errors(findings));
    }
    let (old, changes) = compare(file, before, &new);
    let old_policy = old.as_ref().map_or(file, Workspace::policy);
    // An earlier version may name what the file has lost since.
    let lacks = policy.lacks_beyond(old_policy);
    if !lacks.is_empty() && !is_rollback {
        return Err(Refusal::Invalid(lacks));
    }
    findings.extend(skipped_agents(old_policy, &new, &changes));
    let beyond = match (limited_to, old) {
        (None, _) => Vec::new(),
        (Some(agent), Some(old)) => beyond_workspace(&old, &new, agent),
        (Some(_), None) => changes.looser.clone(),
    };
    if beyond.is_empty() {
        Ok((policy, changes, findings))
    } else {
        Err(Refusal::Loosens(beyond))
    }
}

/// The stored document `before` as a workspace, if it still loads, and how `new` differs from it.
pub(super) fn compare(file: &Policy, before: &str, new: &Workspace) -> (Option<Workspace>, Diff) {
    let Ok(old) = file.with_document("the version before", before) else {
        let mut change = Change::default();
        (change.kind, change.before, change.after) =
            ("may_loosen", "unknown".into(), "unknown".into());
        change.why =
            "the version before names servers or settings that the file no longer has".into();
        return (
            None,
            Diff {
                looser: vec![change],
                ..Diff::default()
            },
        );
    };
    let old = Workspace::bind(old, new.catalogs().clone());
    let changes = diff(&old, new);
    (Some(old), changes)
}

fn with_agent(
    document: &str,
    name: &str,
    agent: Option<Map<String, Value>>,
) -> Result<String, Error> {
    let mut document: Map<String, Value> = serde_json::from_str(document)?;
    let mut agents = document
        .get("agents")
        .and_then(Value::as_object)
        .cloned()
        .unwrap_or_default();
    match agent {
        Some(mut agent) => {
            for (key, kept) in KEPT
                .into_iter()
                .filter_map(|key| Some((key, agents.get(name)?.get(key)?)))
            {
                agent.entry(key).or_insert_with(|| kept.clone());
            }
            agent.retain(|_, value| !value.is_null());
            agents.insert(name.to_owned(), agent.into());
        }
        None => drop(
            agents
                .shift_remove(name)
                .ok_or_else(|| Error::UnknownAgent(name.to_owned()))?,
        ),
    }
    document.insert("agents".into(), agents.into());
    Ok(serde_json::to_string_pretty(&document)?)
}
