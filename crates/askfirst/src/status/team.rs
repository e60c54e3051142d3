//! Whether this machine has joined a server, and how that stands.

use askfirst_store::rfc3339;
use serde::Serialize;

use super::Gap;
use crate::workspaces;

#[derive(Serialize, Default)]
pub struct Team {
    pub url: String,
    pub machine: String,
    pub person: String,
    pub agent: String,
    pub policy_version: i64,
    pub heard_at: String,
    /// With no further word from the server, only reads run after this.
    pub holds_until: String,
    pub only_reads: bool,
    #[serde(flatten)]
    pub gap: Option<Gap>,
}

impl Team {
    /// `None` where it has not.
    pub fn of_this_machine() -> Option<Self> {
        let folder = workspaces::team_folder().ok()?;
        let read = folder.membership().transpose()?;
        let (membership, state) = match read.and_then(|it| Ok((it, folder.state()?))) {
            Ok(both) => both,
            Err(error) => {
                return Some(Self {
                    gap: Some(Gap::new(
                        error.to_string(),
                        "run `askfirst setup --join URL`",
                    )),
                    ..Self::default()
                });
            }
        };
        let fix = match state.is_refused {
            true => format!(
                "run `askfirst setup --join {}` with a new key",
                membership.url
            ),
            false => "run `askfirst sync` once the server can be reached".into(),
        };
        Some(Self {
            url: membership.url,
            machine: membership.machine,
            policy_version: state.terms.version,
            heard_at: rfc3339(state.heard_at),
            holds_until: rfc3339(state.holds_until()),
            only_reads: state.lapse().is_some(),
            gap: state.lapse().or(state.fault).map(|why| Gap::new(why, fix)),
            person: state.terms.person,
            agent: state.terms.agent,
        })
    }
}
