//! What a host says of one call, in the same terms for every host.

use std::path::PathBuf;

use anyhow::{Context, Result};
use askfirst_mcp::{Object, Raw};

use crate::Host;
use crate::clients::Scope;
use crate::input::{conversation, parse_object};

pub struct Event {
    pub host: Host,
    /// The host's session id.
    pub conversation: Option<String>,
    /// The host's id for this call.
    pub call_id: Option<String>,
    /// A subagent's call may outlast the turn.
    pub is_subagents: bool,
    pub tool: Tool,
    /// The host's, except that on a file tool `file_path` and `file_paths` are the gate's.
    pub arguments: Object,
    /// Where the call runs.
    pub folder: Option<PathBuf>,
    /// Where the conversation began, if the host says.
    pub start_folder: Option<PathBuf>,
    /// The host would refuse what it otherwise prompts for, since nobody is there.
    pub is_unattended: bool,
    /// The host has a prompt of its own that is safe to use for this event.
    pub can_prompt: bool,
    /// Cursor's event that also fires for this call, and that says more.
    pub(crate) later_event: Option<&'static str>,
}

pub enum Tool {
    /// By its name across hosts. One that has none keeps the host's name, and is undeclared.
    Own(String),
    Mcp(McpTool),
}

pub enum McpTool {
    Exact {
        /// Empty where the host does not say.
        server: String,
        name: String,
        /// How the host starts the server, or its URL, where the host says. Cursor joins the words into one.
        connection: Vec<String>,
    },
    Joined(JoinedName),
}

/// A server's name and its tool's, as a host has made one name of them.
pub struct JoinedName {
    pub text: String,
    /// Stands between the two. Its sign also stands for any sign that the host does not allow in a name.
    pub separator: &'static str,
    /// The end may be missing.
    pub is_cut: bool,
    /// Either name may end in a hash, as Codex adds one to a name that it has cut or that would equal another.
    pub may_have_hash: bool,
    /// The server's real name, and where it is set, if the host says.
    pub server: Option<(String, Option<Scope>)>,
}

impl Event {
    /// With the fields that most hosts name alike.
    pub(crate) fn new(host: Host, fields: &Object, tool: Tool, arguments: Object) -> Self {
        let folder = text(fields, "cwd").map(PathBuf::from);
        Self {
            host,
            conversation: conversation(fields),
            call_id: text(fields, "tool_use_id"),
            is_subagents: text(fields, "agent_id").is_some(),
            tool,
            arguments,
            folder: folder.or_else(|| std::env::current_dir().ok()),
            start_folder: None,
            is_unattended: false,
            can_prompt: false,
            later_event: None,
        }
    }

    /// Follows the argument in which this host's shell takes its folder.
    pub(crate) fn run_in(mut self, argument: &str) -> Self {
        if let Some(inner) = text(&self.arguments, argument).filter(|_| self.is_own("shell")) {
            self.folder = self.folder.map(|folder| folder.join(inner));
        }
        self
    }

    pub fn is_own(&self, name: &str) -> bool {
        matches!(&self.tool, Tool::Own(own) if own == name)
    }
}

impl McpTool {
    pub(crate) fn joined(text: &str, separator: &'static str, is_cut: bool) -> Self {
        Self::Joined(JoinedName {
            text: text.into(),
            separator,
            is_cut,
            may_have_hash: false,
            server: None,
        })
    }

    /// The tool's own name, or a guess at it.
    pub fn name(&self) -> &str {
        match self {
            Self::Exact { name, .. } => name,
            Self::Joined(joined) => joined.readings().first().map_or("", |(_, tool)| tool),
        }
    }
}

impl JoinedName {
    pub(crate) fn sign(&self) -> char {
        self.separator.chars().next().unwrap_or('_')
    }

    /// Each way to part it into a server and a tool. Both names may hold the separator themselves.
    pub(crate) fn readings(&self) -> Vec<(&str, &str)> {
        let splits = self.text.match_indices(self.sign()).filter_map(|(at, _)| {
            let (server, rest) = self.text.split_at_checked(at)?;
            Some((server, rest.strip_prefix(self.separator)?))
        });
        splits.collect()
    }
}

/// `tool_name` and `tool_input`.
pub(crate) fn tool_call(fields: &Object) -> Result<(String, Object)> {
    let name = text(fields, "tool_name").context("the input has no tool_name")?;
    let input = fields
        .get("tool_input")
        .context("the input has no tool_input")?;
    Ok((name, arguments(input)?))
}

/// They may come as text.
pub(crate) fn arguments(input: &Raw) -> Result<Object> {
    let arguments = match input.text() {
        Some(text) if text.is_empty() => Ok(Object::default()),
        Some(text) => parse_object(&text),
        None => Object::parse(input).map_err(Into::into),
    };
    arguments.context("the tool's input is not a JSON object")
}

/// `None` for an empty text too.
pub(crate) fn text(object: &Object, key: &str) -> Option<String> {
    let text = object.text(key).filter(|text| !text.is_empty())?;
    Some(text.into_owned())
}

pub(crate) fn strings(array: Option<&Raw>) -> Vec<String> {
    let items = array
        .and_then(|array| array.elements().ok())
        .unwrap_or_default();
    items
        .iter()
        .filter_map(|item| Some(item.text()?.into_owned()))
        .collect()
}
