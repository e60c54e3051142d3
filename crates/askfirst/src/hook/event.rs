//! Reads what a host sends, and gives each tool one name across hosts.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use askfirst_mcp::{Object, Raw, json};
use serde_json::json;

use super::Host;

const LARGEST_INPUT: u64 = 32 << 20;
const DEEPEST_INPUT: usize = 128;

/// Each tool's common name, and what the hosts call it. Any other keeps its own name, and is undeclared.
const NAMES: &[(&str, &str)] = &[
    ("shell", "Bash Shell run_shell_command shell shell_command"),
    (
        "read_file",
        "Read read_file read_many_files view_image NotebookRead",
    ),
    (
        "search_files",
        "Grep Glob LS grep_search search_file_content glob list_directory list_dir grep_files",
    ),
    ("write_file", "Write write_file"),
    (
        "edit_file",
        "Edit MultiEdit NotebookEdit StrReplace replace apply_patch",
    ),
    ("delete_file", "Delete"),
    ("web_fetch", "WebFetch web_fetch"),
    ("web_search", "WebSearch google_web_search web_search"),
    (
        "subagent",
        "Task Agent invoke_agent spawn_agent send_input wait_agent close_agent complete_task TaskOutput",
    ),
    (
        "plan",
        "TodoWrite TaskCreate TaskGet TaskUpdate TaskList AskUserQuestion EnterPlanMode ExitPlanMode ToolSearch \
         update_plan request_user_input write_todos update_topic ask_user enter_plan_mode exit_plan_mode",
    ),
];

pub struct Event {
    pub tool: Tool,
    pub arguments: Object,
    pub folder: Option<PathBuf>,
    /// The host has a prompt of its own that is safe to use for this event.
    pub can_prompt: bool,
    /// Cursor's event that also fires for this call, and that can prompt.
    pub later_event: Option<&'static str>,
}

pub enum Tool {
    Own(String),
    Mcp(McpTool),
}

pub struct McpTool {
    /// Empty where the host does not say.
    pub server: String,
    pub name: String,
    /// How the host starts the server, or its URL, where the host says.
    pub connection: Vec<String>,
    /// The host may have turned `-` and `.` in both names into `_`.
    pub is_mangled: bool,
}

impl Event {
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
        let name = fields
            .text("hook_event_name")
            .map(|name| name.to_ascii_lowercase());
        let name = name.unwrap_or_else(|| infer_event(host, &fields).into());

        let (tool, arguments) = match name.as_str() {
            "pretooluse" | "beforetool" | "beforemcpexecution" => {
                tool_call(&fields, name == "beforemcpexecution")?
            }
            "beforeshellexecution" => (Tool::Own("shell".into()), only(&fields, "command")),
            "beforereadfile" => (Tool::Own("read_file".into()), only(&fields, "file_path")),
            _ => bail!("this is not an event that comes before a tool runs"),
        };
        let is_cursors_first = host == Host::Cursor && name == "pretooluse";
        let later_event = match &tool {
            Tool::Mcp(_) => Some("beforeMCPExecution"),
            Tool::Own(name) => (name == "shell").then_some("beforeShellExecution"),
        };
        let cursor_prompts = matches!(name.as_str(), "beforeshellexecution" | "beforemcpexecution");
        let event = Self {
            folder: folder(&fields, &arguments),
            can_prompt: host == Host::Claude || (host == Host::Cursor && cursor_prompts),
            later_event: later_event.filter(|_| is_cursors_first),
            tool,
            arguments,
        };
        let command = event.arguments.get("command");
        let has_command = command.is_some_and(|command| command.as_str().starts_with(['"', '[']));
        ensure!(
            has_command || !event.is_own("shell"),
            "the shell call has no command"
        );
        Ok(event)
    }

    pub fn is_own(&self, name: &str) -> bool {
        matches!(&self.tool, Tool::Own(own) if own == name)
    }
}

fn parse_object(text: &str) -> Result<Object> {
    // A repeated key could show the gate one command and the host another.
    json::verify(text, DEEPEST_INPUT)?;
    Ok(Object::parse(&Raw::from(text.trim().to_owned()))?)
}

fn infer_event(host: Host, fields: &Object) -> &'static str {
    match (host, fields.get("tool_name"), fields.text("tool_input")) {
        (Host::Cursor, None, _) => "beforeshellexecution",
        (Host::Cursor, Some(_), Some(_)) => "beforemcpexecution",
        _ => "pretooluse",
    }
}

fn only(fields: &Object, key: &'static str) -> Object {
    fields
        .get(key)
        .into_iter()
        .fold(Object::default(), |object, value| {
            object.with(key, value.clone())
        })
}

fn folder(fields: &Object, arguments: &Object) -> Option<PathBuf> {
    let root = || {
        Some(
            strings(fields.get("workspace_roots"))
                .into_iter()
                .next()?
                .into(),
        )
    };
    let folder: Option<PathBuf> = fields
        .text("cwd")
        .filter(|cwd| !cwd.is_empty())
        .map(|cwd| cwd.as_ref().into());
    let folder = folder
        .or_else(root)
        .or_else(|| std::env::current_dir().ok())?;
    let inner = ["workdir", "working_directory", "dir_path"]
        .iter()
        .find_map(|key| arguments.text(key));
    Some(
        inner
            .filter(|_| arguments.get("command").is_some())
            .map_or(folder.clone(), |inner| folder.join(&*inner)),
    )
}

pub fn strings(array: Option<&Raw>) -> Vec<String> {
    let items = array
        .and_then(|array| array.elements().ok())
        .unwrap_or_default();
    items
        .iter()
        .filter_map(|item| Some(item.text()?.into_owned()))
        .collect()
}

fn tool_call(fields: &Object, is_mcp: bool) -> Result<(Tool, Object)> {
    let name = fields
        .text("tool_name")
        .filter(|name| !name.is_empty())
        .context("the input has no tool_name")?;
    let input = fields
        .get("tool_input")
        .context("the input has no tool_input")?;
    let mut arguments = match input.text() {
        Some(text) if text.is_empty() && is_mcp => Ok(Object::default()),
        Some(text) => parse_object(&text),
        None => Ok(Object::parse(input)?),
    }
    .context("tool_input is not a JSON object")?;
    if let Some(tool) = mcp_tool(fields, &name, is_mcp) {
        return Ok((Tool::Mcp(tool), arguments));
    }

    let common = NAMES
        .iter()
        .find(|(_, names)| names.split_whitespace().any(|known| known == name));
    let mut common = common.map_or(&*name, |(common, _)| common);
    match (
        &*name,
        arguments
            .text("command")
            .map(|command| command.into_owned()),
    ) {
        ("Monitor", Some(_)) => common = "shell",
        // Read as bash, PowerShell's text would be misjudged. As one program's argument it is `unknown`.
        ("PowerShell", Some(command)) => {
            arguments.set("command", json!(["powershell", "-Command", command]));
            common = "shell";
        }
        ("apply_patch", patch) => {
            let patch = patch.context("the patch is missing")?;
            let paths: Vec<&str> = patched_files(&patch).map(|(_, path)| path).collect();
            if let [path] = paths.as_slice() {
                arguments.set("file_path", Raw::string(path));
            }
            arguments.set("file_paths", json!(paths));
        }
        _ => {}
    }
    if common == "shell" {
        // A model words it afresh on a retry, which must still join the waiting call.
        arguments.remove("description");
    } else if common.ends_with("_file") && arguments.get("file_path").is_none() {
        let path = ["notebook_path", "absolute_path", "path"]
            .iter()
            .find_map(|key| arguments.get(key))
            .cloned();
        path.into_iter()
            .for_each(|path| arguments.set("file_path", path));
    }
    Ok((Tool::Own(common.into()), arguments))
}

fn mcp_tool(fields: &Object, name: &str, is_mcp: bool) -> Option<McpTool> {
    let text = |object: &Object, key: &str| object.text(key).map(|text| text.into_owned());
    let context = Object::or_empty(fields.get("mcp_context"));
    if let Some(server) = text(&context, "server_name") {
        let start = text(&context, "url").or(text(&context, "command"));
        let connection = start
            .into_iter()
            .chain(strings(context.get("args")))
            .collect();
        let own_name = || {
            name.strip_prefix(&format!("mcp_{server}_"))
                .unwrap_or(name)
                .to_owned()
        };
        return Some(McpTool {
            name: text(&context, "tool_name").unwrap_or_else(own_name),
            server,
            connection,
            is_mangled: false,
        });
    }
    if let Some((server, name)) = name
        .strip_prefix("mcp__")
        .and_then(|rest| rest.split_once("__"))
    {
        return Some(McpTool {
            server: server.into(),
            name: name.into(),
            connection: Vec::new(),
            is_mangled: true,
        });
    }
    let name = name.strip_prefix("MCP:").or(is_mcp.then_some(name))?;
    let start = text(fields, "url")
        .or(text(fields, "command"))
        .unwrap_or_default();
    Some(McpTool {
        server: text(fields, "mcp_server_name").unwrap_or_default(),
        name: name.into(),
        connection: start.split_whitespace().map(str::to_owned).collect(),
        is_mangled: false,
    })
}

/// The files that a patch in Codex's format names, each with whether it is deleted.
pub fn patched_files(patch: &str) -> impl Iterator<Item = (bool, &str)> {
    patch.lines().filter_map(|line| {
        let (action, path) = line.trim().strip_prefix("*** ")?.split_once(':')?;
        let is_header = ["Add File", "Update File", "Delete File", "Move to"].contains(&action);
        is_header.then(|| (action == "Delete File", path.trim()))
    })
}
