//! Finds out which era a server speaks, and greets it.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use http::HeaderMap;
use tokio::time::timeout;

use super::link::{Link, Transport};
use super::{Client, Leg, Outcome, ServerInfo};
use crate::json::{Object, Raw};
use crate::message::{self, Reply};
use crate::protocol::{self, Era};

/// After this much silence the server is tried in the old era.
const PROBE_PATIENCE: Duration = Duration::from_secs(3);

/// What a link that clients share declares: it passes such requests on where it can. Roots are
/// left out, as one client's would hold for all.
const SHARED_CAPABILITIES: &str = r#"{"sampling":{},"elicitation":{"form":{},"url":{}}}"#;

/// Greets the server in the era `first`, else in the other, as `client` if the link has just one.
pub(super) async fn greet(
    link: &Arc<Link>,
    first: Era,
    client: Option<&Client>,
) -> Result<(), String> {
    // The probe stays open while `initialize` is tried. A server that is only slow to start answers
    // both, and neither answer may be taken for the other's.
    let mut probe = pin!(discover(link));
    let mut probe_error = None;
    if first == Era::New
        && let Ok(probed) = timeout(PROBE_PATIENCE, &mut probe).await
    {
        match probed {
            Ok(()) => return Ok(()),
            Err(error) => probe_error = Some(error),
        }
    }
    let Err(error) = initialize(link, client).await else {
        return Ok(());
    };
    let probe_error = match probe_error {
        Some(error) => error,
        None => match probe.await {
            Ok(()) => return Ok(()),
            Err(error) => error,
        },
    };
    Err(if probe_error == error {
        error
    } else {
        format!(
            "{error} (in the {} protocol: {probe_error})",
            protocol::NEW_VERSION
        )
    })
}

async fn discover(link: &Arc<Link>) -> Result<(), String> {
    let result = ask(link, Era::New, "server/discover", Object::default()).await?;
    let versions = result
        .get("supportedVersions")
        .and_then(|list| list.elements().ok());
    if !versions
        .unwrap_or_default()
        .contains(&Raw::string(protocol::NEW_VERSION))
    {
        return Err("it does not support that version".to_owned());
    }
    adopt(link, Era::New, protocol::NEW_VERSION, &result);
    Ok(())
}

pub(super) async fn initialize(link: &Arc<Link>, client: Option<&Client>) -> Result<(), String> {
    let info = client.and_then(|client| client.info.clone());
    let params = Object::default()
        .with(
            "protocolVersion",
            Raw::string(client.map_or(protocol::LATEST_OLD_VERSION, |client| client.old_version)),
        )
        .with(
            "capabilities",
            client.map_or(
                Raw::literal(SHARED_CAPABILITIES),
                Client::passed_capabilities,
            ),
        )
        .with(
            "clientInfo",
            info.unwrap_or(Raw::literal(protocol::IMPLEMENTATION)),
        );
    let result = ask(link, Era::Old, "initialize", params).await?;
    let version = result
        .text("protocolVersion")
        .ok_or("its answer to `initialize` names no version")?;
    adopt(link, Era::Old, &version, &result);

    if matches!(link.transport, Transport::Http(_)) {
        // The stream is opened first, since a server may ask for roots as soon as it may speak.
        let (opened, is_open) = tokio::sync::oneshot::channel();
        let link = link.clone();
        tokio::spawn(async move {
            if let Transport::Http(session) = &link.transport {
                link.closed
                    .run_until_cancelled(session.listen(&link, opened))
                    .await;
            }
        });
        let _ = timeout(Duration::from_millis(500), is_open).await;
    }
    let initialized = message::request(None, "notifications/initialized", &Object::default());
    link.post(initialized)
        .await
        .map_err(|failure| failure.message)
}

async fn ask(link: &Arc<Link>, era: Era, method: &str, params: Object) -> Result<Object, String> {
    let leg = Leg {
        params,
        ..Leg::default()
    };
    let outcome = Outcome::from(link.exchange(era, method, &leg, HeaderMap::new()).await);
    outcome
        .into_result()
        .map(Reply::into_members)
        .map_err(|failure| failure.message)
}

fn adopt(link: &Link, era: Era, version: &str, result: &Object) {
    link.info.get_or_init(|| {
        Arc::new(ServerInfo {
            era,
            version: version.to_owned(),
            capabilities: result
                .get("capabilities")
                .cloned()
                .unwrap_or(Raw::EMPTY_OBJECT),
            instructions: result.text("instructions").map(Into::into),
        })
    });
}
