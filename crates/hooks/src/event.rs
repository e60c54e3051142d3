//! What a host says of one call, in the same terms for every host.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use askfirst_mcp::{Object, Raw, json};

use crate::Host;

const LARGEST_INPUT: u64 = 32 << 20;
const DEEPEST_INPUT: usize = 128;

pub(crate) const NOT_BEFORE_A_TOOL: &str = "this is not an event that comes before a tool runs";

pub struct Event {
    pub host: Host,
    /// The host's session id.
    pub conversation: Option<String>,
    pub tool: Tool,
    /// The host's, except that on a file tool `file_path` and `file_paths` are the gate's.
    pub arguments: Object,
    /// Where the call runs.
    pub folder: Option<PathBuf>,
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
        /// How the host starts the server, or its URL, where the host says.
        connection: Vec<String>,
    },
    /// `SERVER__TOOL`, in which any `_` may stand for another sign.
    Joined(String),
}

impl Event {
    /// Reads one event as `host` hands it to a hook.
    pub fn read(host: Host, input: impl Read) -> Result<Self> {
        let mut text = String::new();
        input
            .take(LARGEST_INPUT + 1)
            .read_to_string(&mut text)
            .context("cannot read the input")?;
        ensure!(
            text.len() as u64 <= LARGEST_INPUT,
            "the input is larger than the limit of 32 MiB"
        );
        let fields = parse_object(text.trim_start_matches('\u{feff}'))
            .context("the input is not a JSON object")?;
        (host.dialect().read)(&fields)
    }

    /// With the fields that most hosts name alike.
    pub(crate) fn new(host: Host, fields: &Object, tool: Tool, arguments: Object) -> Self {
        let folder = text(fields, "cwd").map(PathBuf::from);
        Self {
            host,
            conversation: text(fields, "session_id"),
            tool,
            arguments,
            folder: folder.or_else(|| std::env::current_dir().ok()),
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
    /// The tool's own name, or a guess at it.
    pub fn name(&self) -> &str {
        match self {
            Self::Exact { name, .. } => name,
            Self::Joined(joined) => joined.rsplit("__").next().unwrap_or(joined),
        }
    }
}

fn parse_object(text: &str) -> Result<Object> {
    // A repeated key could show the gate one command and the host another.
    json::verify(text, DEEPEST_INPUT)?;
    Ok(Object::parse(&Raw::from(text.trim().to_owned()))?)
}

/// An event that has no name passes for any.
pub(crate) fn is_named(fields: &Object, name: &str) -> bool {
    let given = fields.text("hook_event_name");
    given.is_none_or(|given| given.eq_ignore_ascii_case(name))
}

/// `tool_name`, and `tool_input`, which may come as text.
pub(crate) fn tool_call(fields: &Object) -> Result<(String, Object)> {
    let name = text(fields, "tool_name").context("the input has no tool_name")?;
    let input = fields
        .get("tool_input")
        .context("the input has no tool_input")?;
    let arguments = match input.text() {
        Some(text) if text.is_empty() => Ok(Object::default()),
        Some(text) => parse_object(&text),
        None => Object::parse(input).map_err(Into::into),
    };
    Ok((name, arguments.context("tool_input is not a JSON object")?))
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
