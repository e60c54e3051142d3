//! The routes under `/v1`, one file for each subject. Every handler takes a `Holder`.

mod activity;
mod agents;
mod calls;
mod claims;
mod events;
mod grants;
mod inbox;
mod keys;
mod log;
mod machines;
mod people;
mod policy;
mod servers;
mod sessions;
mod slack;
mod status;
mod tools;

use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub(crate) fn api() -> OpenApiRouter<App> {
    let subjects = [
        // One on each line.
        agents::routes(),
        activity::routes(),
        calls::routes(),
        inbox::routes(),
        claims::routes(),
        events::routes(),
        grants::routes(),
        keys::routes(),
        log::routes(),
        machines::routes(),
        tools::routes(),
        people::routes(),
        policy::routes(),
        servers::routes(),
        sessions::routes(),
        status::routes(),
        slack::routes(),
    ];
    subjects
        .into_iter()
        .fold(OpenApiRouter::new(), OpenApiRouter::merge)
}
