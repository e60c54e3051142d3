//! The policy as a whole, and its versions.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::versions::{Applied, Edit, Proposal, Refusal, VersionView};
use askfirst_policy::Level;
use askfirst_store::people::Access;
use askfirst_store::versions::Version;
use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::edits::edits;
use crate::extract::{Body, Params, Segment, read_text};
use crate::page::{Page, Paging};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get, put))
        .routes(routes!(warnings))
        .routes(routes!(versions))
        .routes(routes!(version))
        .routes(routes!(rollback))
}

/// An answer with the version as its `ETag`.
pub(super) type Tagged<T> = (HeaderMap, Json<T>);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Trial {
    /// Say what it would change, and store nothing.
    dry_run: Option<bool>,
}

/// Someone who may edit at least an agent, and the terms of their edit.
pub(super) struct Editor {
    holder: Holder,
    seen: Option<i64>,
    dry_run: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Rollback {
    version: i64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Detail {
    /// Give each version its `edits`.
    edits: Option<bool>,
}

/// The policy in force, without connection settings
#[utoipa::path(get, path = "/policy", tag = "policy", operation_id = "get_policy", responses((status = 200, body = Object)))]
async fn get(State(app): State<App>, holder: Holder) -> Result<Tagged<Value>> {
    let (number, document) = newest(&app, &holder).await?;
    let (mut headers, body) = tagged(number, document);
    let file = app.gate.managing_file().await;
    headers.insert(
        "askfirst-managed-by",
        HeaderValue::from_static(if file.is_some() { "file" } else { "store" }),
    );
    if let Some(file) =
        file.and_then(|file| HeaderValue::try_from(file.escape_default().to_string()).ok())
    {
        headers.insert("askfirst-file", file);
    }
    Ok((headers, body))
}

/// Replace the policy with a JSON or YAML document
#[utoipa::path(put, path = "/policy", tag = "policy", operation_id = "put_policy", params(Trial), request_body = Object,
    responses((status = 200, body = Applied)))]
async fn put(State(app): State<App>, editor: Editor, request: Request) -> Result<Tagged<Applied>> {
    editor.holder.require(Access::Admin)?;
    let text = read_text(request, app.gate.policy().settings().limits.message).await?;
    if text.trim().is_empty() {
        return Err(Problem::invalid(
            "the body is empty; send {} for a policy with nothing in it",
        ));
    }
    editor.propose(&app, Edit::Policy(text)).await
}

/// List the warnings of `askfirst check` on the policy in force
#[utoipa::path(get, path = "/policy/warnings", tag = "policy", operation_id = "list_policy_warnings",
    responses((status = 200, body = Page<Value>)))]
async fn warnings(State(app): State<App>, holder: Holder) -> Result<Json<Page<Value>>> {
    holder.require(Access::Viewer)?;
    let unused = app.gate.registry().unused_in_file().await?;
    let workspace = app.gate.registry().workspace().await?;
    let findings = tokio::task::spawn_blocking(move || workspace.check())
        .await
        .map_err(|error| Problem::unavailable(error.to_string()))?;
    let warnings = unused
        .iter()
        .chain(&findings)
        .filter(|it| it.level != Level::Note);
    Ok(Json(Page {
        data: warnings.map(|it| json!(it)).collect(),
        next: None,
    }))
}

/// List the policy's versions, newest first
#[utoipa::path(get, path = "/policy/versions", tag = "policy", operation_id = "list_versions", params(Paging, Detail),
    responses((status = 200, body = Page<VersionView>)))]
async fn versions(
    State(app): State<App>,
    holder: Holder,
    Params(paging): Params<Paging>,
    Params(detail): Params<Detail>,
) -> Result<Json<Page<VersionView>>> {
    newest(&app, &holder).await?;
    let (before, limit) = (paging.cursor()?, paging.to_fetch());
    let mut versions = app
        .store()
        .versions(before, limit)
        .await?
        .into_iter()
        .peekable();
    let mut listed = Vec::new();
    // One more than the page holds is fetched, so the last on it has the one before too.
    while let Some(version) = versions.next() {
        let edits = match versions.peek().filter(|_| detail.edits == Some(true)) {
            Some(earlier) => Some(json!(edits(
                &document_of(earlier)?,
                &document_of(&version)?
            ))),
            None => None,
        };
        listed.push(VersionView {
            edits,
            ..version.into()
        });
    }
    Ok(Json(paging.page(listed, |it| it.version.to_string())))
}

/// One version, with its document
#[utoipa::path(get, path = "/policy/versions/{number}", tag = "policy", operation_id = "get_version",
    params(("number" = i64, Path)), responses((status = 200, body = VersionView)))]
async fn version(
    State(app): State<App>,
    holder: Holder,
    Segment(number): Segment<i64>,
) -> Result<Json<VersionView>> {
    holder.require(Access::Viewer)?;
    let version = app.store().version(number).await?;
    let version =
        version.ok_or_else(|| Problem::not_found(format!("there is no version {number}")))?;
    Ok(Json(VersionView {
        document: Some(document_of(&version)?),
        ..version.into()
    }))
}

/// Store an earlier version as the next one
#[utoipa::path(post, path = "/policy/rollback", tag = "policy", params(Trial), request_body = Rollback,
    responses((status = 200, body = Applied)))]
async fn rollback(
    State(app): State<App>,
    editor: Editor,
    request: Request,
) -> Result<Tagged<Applied>> {
    editor.holder.require(Access::Admin)?;
    let Body(Rollback { version }) = Body::from_request(request, &app).await?;
    editor.propose(&app, Edit::Rollback(version)).await
}

/// The newest version's number and document, for a holder who may read the policy.
pub(super) async fn newest(app: &App, holder: &Holder) -> Result<(i64, Value)> {
    holder.require(Access::Viewer)?;
    let version = app.gate.newest_version().await?;
    Ok((version.number, document_of(&version)?))
}

pub(super) fn document_of(version: &Version) -> Result<Value> {
    Ok(serde_json::from_str(&version.document).map_err(askfirst_store::Error::from)?)
}

pub(super) fn tagged<T>(version: i64, body: T) -> Tagged<T> {
    let tag = HeaderValue::try_from(format!("\"{version}\""));
    (
        tag.into_iter().map(|tag| (header::ETAG, tag)).collect(),
        Json(body),
    )
}

impl Editor {
    pub async fn propose(self, app: &App, edit: Edit) -> Result<Tagged<Applied>> {
        let Self {
            holder,
            seen,
            dry_run,
        } = self;
        let proposal = Proposal {
            edit,
            is_admin: holder.has(Access::Admin),
            author: holder.name,
            seen,
            dry_run,
        };
        let applied = app.gate.propose(proposal).await?;
        Ok(tagged(applied.version, applied))
    }
}

impl FromRequestParts<App> for Editor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let holder = Holder::from_request_parts(parts, app).await?;
        holder.require(Access::Developer)?;
        let Params(Trial { dry_run }) = Params::from_request_parts(parts, app).await?;
        let tag = parts
            .headers
            .get(header::IF_MATCH)
            .map(|tag| tag.to_str().unwrap_or_default().trim());
        // A proxy that compresses makes the tag a weak one.
        let seen = tag
            .filter(|tag| *tag != "*")
            .map(|tag| tag.trim_start_matches("W/").trim_matches('"').parse());
        let unknown = |_| {
            Problem::new(
                StatusCode::PRECONDITION_FAILED,
                "`If-Match` is not the `ETag` of any version",
            )
        };
        Ok(Self {
            holder,
            seen: seen.transpose().map_err(unknown)?,
            dry_run: dry_run == Some(true),
        })
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let detail = refusal.to_string();
        match refusal {
            Refusal::ManagedByFile(file) => {
                Self::new(StatusCode::CONFLICT, detail).with("file", file)
            }
            Refusal::Outdated(_, version) => {
                Self::new(StatusCode::PRECONDITION_FAILED, detail).with("version", version)
            }
            Refusal::Invalid(findings) => Self::invalid(detail).with("findings", findings),
            Refusal::Loosens(looser) => Self::forbidden(detail).with("looser", looser),
            Refusal::Gate(error) => Self::from(error),
        }
    }
}
