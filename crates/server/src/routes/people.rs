//! Who you are, and everyone else.

use askfirst_gate::internal::Holder;
use askfirst_gate::internal::directory::{Directory, PersonView, Rights, SignInLink};
use askfirst_store::people::Access;
use axum::Json;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, Params, Segment};
use crate::page::{Page, Paging};
use crate::problem::{Problem, Result};

pub(super) fn routes() -> OpenApiRouter<App> {
    let router = OpenApiRouter::new()
        .routes(routes!(me))
        .routes(routes!(list, add));
    router
        .routes(routes!(fetch, put, remove))
        .routes(routes!(link))
}

impl FromRequestParts<App> for Directory {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let holder = Holder::from_request_parts(parts, app).await?;
        Ok(Self::of(app.store().clone(), holder)?)
    }
}

/// Who you are, and with what rights
#[utoipa::path(get, path = "/me", tag = "people", responses((status = 200, body = Holder)))]
async fn me(holder: Holder) -> Json<Holder> {
    Json(holder)
}

/// List people
#[utoipa::path(get, path = "/people", tag = "people", params(Paging),
    responses((status = 200, body = Page<PersonView>)))]
async fn list(
    directory: Directory,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PersonView>>> {
    let people = directory
        .people(paging.cursor()?, paging.to_fetch())
        .await?;
    Ok(Json(paging.page(people, |person| person.name.clone())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPerson {
    name: String,
    #[schema(value_type = String)]
    access: Access,
    roles: Option<Vec<String>>,
}

/// Add a person
#[utoipa::path(post, path = "/people", tag = "people", request_body = NewPerson,
    responses((status = 201, body = PersonView)))]
async fn add(
    directory: Directory,
    Body(new): Body<NewPerson>,
) -> Result<(StatusCode, Json<PersonView>)> {
    let person = directory
        .add_person(
            new.name,
            Rights {
                access: Some(new.access),
                roles: new.roles,
            },
        )
        .await?;
    Ok((StatusCode::CREATED, Json(person)))
}

type Tagged = ([(HeaderName, String); 1], Json<PersonView>);

fn tagged(person: PersonView) -> Tagged {
    (
        [(header::ETAG, format!("\"{}\"", person.version))],
        Json(person),
    )
}

/// Fetch a person
#[utoipa::path(get, path = "/people/{name}", tag = "people", params(("name" = String, Path)),
    responses((status = 200, body = PersonView)))]
async fn fetch(directory: Directory, Segment(name): Segment<String>) -> Result<Tagged> {
    Ok(tagged(directory.person(name).await?))
}

/// Add or change a person
#[utoipa::path(put, path = "/people/{name}", tag = "people", request_body = Rights,
    params(("name" = String, Path),
        ("If-Match" = Option<String>, Header, description = "The person's `ETag`, or `*`. 412 if they have changed or gone")),
    responses((status = 200, body = PersonView)))]
async fn put(
    State(app): State<App>,
    directory: Directory,
    Segment(name): Segment<String>,
    headers: HeaderMap,
    Body(rights): Body<Rights>,
) -> Result<Tagged> {
    let person = match headers.get(header::IF_MATCH) {
        None => directory.put_person(name, rights).await?,
        Some(tag) => {
            // A proxy that compresses makes the tag a weak one.
            let tag = tag.to_str().unwrap_or_default().trim_start_matches("W/");
            let version = (tag != "*").then(|| tag.trim_matches('"').to_owned());
            let overtaken =
                format!("someone has changed or removed {name} meanwhile, so nothing was saved");
            let changed = directory.change_person(name, rights, version).await?;
            changed.ok_or_else(|| Problem::new(StatusCode::PRECONDITION_FAILED, overtaken))?
        }
    };
    app.known.forget();
    Ok(tagged(person))
}

/// Remove a person, with their keys, grants and waiting calls
#[utoipa::path(delete, path = "/people/{name}", tag = "people", params(("name" = String, Path)),
    responses((status = 200, body = PersonView)))]
async fn remove(
    State(app): State<App>,
    directory: Directory,
    Segment(name): Segment<String>,
) -> Result<Json<PersonView>> {
    let person = directory.remove_person(name).await?;
    app.known.forget();
    Ok(Json(person))
}

/// Make a link that signs a person in to the console, once
#[utoipa::path(post, path = "/people/{name}/link", tag = "people", params(("name" = String, Path)),
    responses((status = 201, body = SignInLink)))]
async fn link(
    directory: Directory,
    Segment(name): Segment<String>,
) -> Result<(StatusCode, Json<SignInLink>)> {
    Ok((
        StatusCode::CREATED,
        Json(directory.create_link(name).await?),
    ))
}
