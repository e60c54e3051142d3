//! What askfirst's own crates need beyond the documented items. It may change in any release.

use std::path::{Path, PathBuf};

use askfirst_mcp::Owner;
use askfirst_policy::{Facts, Policy};
use askfirst_store::calls::Call;
use askfirst_store::people::Whose;
use askfirst_store::{Millis, Store};
use tokio_util::sync::CancellationToken;

pub use crate::approvals::client::{answer_in_client, client_may_answer};
pub use crate::approvals::desk::list_calls;
pub use crate::approvals::settle::{Settlement, settle};
pub use crate::approvals::tools::{ToolChange, accept_tools, tool_changes};
pub use crate::approvals::vote::voter_on;
pub use crate::authority::holder::Holder;
pub use crate::authority::usage::{Usage, Usages};
pub use crate::authority::{caller_now, current_caller, directory, sign_in};
pub use crate::call::answer::RESUME_TOOL;
pub use crate::call::card::headline;
pub use crate::call::facts::restored as restored_facts;
pub use crate::call::request::Alongside;
pub use crate::call::text::{
    dialogue, for_log, mask_json, mask_text, pretty as pretty_json, start_of, visible, visible_line,
};
pub use crate::flow::{Given, SessionFlow, note_result};
pub use crate::pipeline::Pipeline;
pub use crate::pipeline::conversation::CONVERSATION_IDLE;
pub use crate::pipeline::permit::{Permit, Sent};
pub use crate::pipeline::submit::Step;
pub use crate::pipeline::wait::Waiter;
use crate::registry::cache::Cache;
pub use crate::registry::config::{look_up, read_policy, read_text};
pub use crate::registry::offer::Tool;
pub use crate::registry::server::list_tools_once;
pub use crate::registry::writing::SETTLING;
pub use crate::registry::{Registry, oauth, versions};
use crate::{CallView, Caller, Config, Desk, Error, Gate, Options, Request};

/// A server's side of the machines that have joined it.
pub mod machines {
    pub use crate::machines::{MachineKey, MachineView, Machines, vouch_for};
}

/// A machine's side.
pub mod team {
    pub use crate::team::{Client, Failure, Folder, Membership, State, Syncer, wire};
}

/// Brings the methods of this module's traits into scope.
pub mod prelude {
    pub use super::{CallerParts, ConfigParts, DeskParts, GateParts, RequestParts};
}

pub trait GateParts {
    fn registry(&self) -> &Registry;
    fn pipeline(&self) -> &Pipeline;
    /// Where links in messages point, unless the policy has a `public_url`.
    fn set_address(&self, url: String);

    fn store(&self) -> &Store {
        self.registry().store()
    }

    /// The policy in use now.
    fn policy(&self) -> Policy {
        self.registry().policy()
    }

    /// Cancelled once the gate is draining.
    fn stopping(&self) -> &CancellationToken {
        self.registry().stopping()
    }
}

impl GateParts for Gate {
    fn registry(&self) -> &Registry {
        self.pipeline.registry()
    }

    fn pipeline(&self) -> &Pipeline {
        &self.pipeline
    }

    fn set_address(&self, url: String) {
        self.receivers.set_address(url);
    }
}

pub trait DeskParts {
    fn store(&self) -> &Store;
}

impl DeskParts for Desk {
    fn store(&self) -> &Store {
        &self.store
    }
}

pub trait ConfigParts: Sized {
    fn of(policy: Policy) -> Self;
    /// As `Config::load`, for a hook, which keeps large policies in `cache` for the next.
    fn load_cached(path: &Path, cache: Option<PathBuf>) -> Result<Self, Error>;
    /// The policy that `text` would be if it were saved at `path`.
    fn from_text(path: &Path, text: &str) -> Result<Self, Error>;
    /// An empty policy in the place of a file that may not load, for starting that file's servers.
    fn beside(path: &Path) -> Self;
    fn policy(&self) -> &Policy;
    /// A path that the file names, which starts at the file's own folder.
    fn resolve(&self, path: impl AsRef<Path>) -> PathBuf;
    /// Whether its file has been given another text since.
    fn is_outdated(&self) -> bool;
}

impl ConfigParts for Config {
    fn of(policy: Policy) -> Self {
        Self::without_file(policy)
    }

    fn load_cached(path: &Path, cache: Option<PathBuf>) -> Result<Self, Error> {
        Self::load_through(path, Cache::at(cache))
    }

    fn from_text(path: &Path, text: &str) -> Result<Self, Error> {
        Self::as_saved_at(path, text)
    }

    fn beside(path: &Path) -> Self {
        Self::empty_at(path)
    }

    fn policy(&self) -> &Policy {
        &self.policy
    }

    fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.beside_file(path)
    }

    fn is_outdated(&self) -> bool {
        !self.is_as_saved()
    }
}

pub trait CallerParts {
    /// One of the store's people, with the roles that they were last seen to have.
    fn registered(whose: Whose, roles: Vec<String>) -> Self;
    fn is_registered(&self) -> bool;
    fn whose(&self) -> Whose;
    /// The same for the same agent and person, and for no other.
    fn identity(&self) -> String;
}

impl CallerParts for Caller {
    fn registered(whose: Whose, roles: Vec<String>) -> Self {
        Self {
            person_id: Some(whose.person_id),
            ..Self::new(whose.agent, whose.person, roles)
        }
    }

    fn is_registered(&self) -> bool {
        self.person_id.is_some()
    }

    fn whose(&self) -> Whose {
        Whose {
            person: self.person.clone(),
            person_id: self.person_key().to_owned(),
            agent: self.agent.clone(),
        }
    }

    fn identity(&self) -> String {
        [self.agent.as_deref().unwrap_or_default(), self.person_key()].join("\0")
    }
}

pub trait RequestParts {
    fn facts(&self) -> &Facts;
    fn with_facts(self, facts: Facts) -> Self;
    /// For a hook. `server` is `None` for one of the host's own tools, and `prompts` says that the host has a safe
    /// prompt of its own.
    fn for_host(self, server: Option<String>, prompts: bool) -> Self;
    /// The call is stored in one commit with `alongside`, and only this session may claim it.
    fn in_session(self, session: String, alongside: Alongside) -> Self;
}

impl RequestParts for Request {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn with_facts(self, facts: Facts) -> Self {
        Self { facts, ..self }
    }

    fn for_host(self, host_server: Option<String>, host_prompts: bool) -> Self {
        Self {
            host_server,
            host_prompts,
            ..self
        }
    }

    fn in_session(mut self, session: String, alongside: Alongside) -> Self {
        self.facts.conversation = Some(session.clone());
        Self {
            session: Some(session),
            alongside: Some(alongside),
            is_stored: true,
            ..self
        }
    }
}

/// The gate's servers speak to the one client that `owner` will introduce.
pub fn owned_by(options: Options, owner: Owner) -> Options {
    Options {
        owner: Some(owner),
        ..options
    }
}

/// Whenever `folder` holds a membership, the team's policy rules above the gate's own.
pub fn under_team(options: Options, folder: Option<team::Folder>) -> Options {
    Options {
        team: folder,
        ..options
    }
}

/// The gate notes in this file which policy ruled last. A gate that starts on a freshly written file then holds only the
/// calls that it loosens.
pub fn with_recent_policies(options: Options, file: Option<PathBuf>) -> Options {
    Options {
        recent_policies: file,
        ..options
    }
}

/// For a command that serves its own user for a moment. On a server's store it obeys that server's policy.
pub fn as_guest(options: Options) -> Options {
    Options {
        is_guest: true,
        ..options
    }
}

/// A stored call as it is shown. `now` is the store's clock.
pub fn view_of(call: Call, now: Millis) -> CallView {
    CallView::new(call, now)
}
