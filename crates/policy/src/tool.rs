//! A tool as its server describes it.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// One entry of a server's tool list. Cheap to clone.
#[derive(Debug, Clone)]
pub struct ToolDef {
    pub name: String,
    pub title: Option<Arc<str>>,
    pub description: Option<Arc<str>>,
    /// What decisions go by. The gate may put the pinned hints here in place of the ones in `raw`.
    pub hints: Hints,
    /// The server's own bytes.
    pub raw: Arc<RawValue>,
}

/// A server's claims about a tool. An absent hint stays absent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, Deserialize)]
pub struct Hints {
    #[serde(rename = "readOnlyHint", skip_serializing_if = "Option::is_none")]
    pub read_only: Option<bool>,
    #[serde(rename = "destructiveHint", skip_serializing_if = "Option::is_none")]
    pub destructive: Option<bool>,
    #[serde(rename = "idempotentHint", skip_serializing_if = "Option::is_none")]
    pub idempotent: Option<bool>,
    #[serde(rename = "openWorldHint", skip_serializing_if = "Option::is_none")]
    pub open_world: Option<bool>,
}

#[derive(Debug, thiserror::Error)]
pub enum CatalogError {
    #[error("not valid JSON: {0}")]
    Json(serde_json::Error),
    #[error(r#"expected {{"tools": [...]}}, an array of tools, or a reply to tools/list"#)]
    Shape,
    #[error("tool {0} of the list cannot be read: {1}")]
    Tool(usize, serde_json::Error),
}

impl ToolDef {
    /// Only `name` must be well formed; any other field of the wrong type counts as absent.
    pub fn parse(json: &str) -> Result<Self, serde_json::Error> {
        #[derive(Deserialize)]
        #[serde(expecting = "a tool with a name")]
        struct Fields {
            name: String,
            #[serde(default)]
            title: Value,
            #[serde(default)]
            description: Value,
            #[serde(default)]
            annotations: Value,
        }
        let fields: Fields = serde_json::from_str(json)?;
        let hint = |key| fields.annotations.get(key).and_then(Value::as_bool);
        let title = fields.title.as_str();
        Ok(Self {
            title: title
                .or_else(|| fields.annotations.get("title")?.as_str())
                .map(Arc::from),
            description: fields.description.as_str().map(Arc::from),
            hints: Hints {
                read_only: hint("readOnlyHint"),
                destructive: hint("destructiveHint"),
                idempotent: hint("idempotentHint"),
                open_world: hint("openWorldHint"),
            },
            name: fields.name,
            raw: RawValue::from_string(json.to_owned())?.into(),
        })
    }

    /// The definition of a tool that no server lists.
    pub(crate) fn describe(
        name: &str,
        description: &str,
        schema: &Value,
    ) -> Result<Self, serde_json::Error> {
        let tool =
            serde_json::json!({"name": name, "description": description, "inputSchema": schema});
        Self::parse(&tool.to_string())
    }

    /// Parsed afresh on each call, since few callers need it; `Null` where there is none.
    pub fn input_schema(&self) -> Value {
        #[derive(Deserialize)]
        struct Fields {
            #[serde(rename = "inputSchema")]
            schema: Value,
        }
        serde_json::from_str(self.raw.get()).map_or(Value::Null, |fields: Fields| fields.schema)
    }
}

/// Reads a saved tool list: `{"tools": [...]}`, a bare array, or a whole JSON-RPC reply.
pub fn parse_catalog(text: &str) -> Result<Vec<ToolDef>, CatalogError> {
    #[derive(Deserialize)]
    struct Wrapper<'a> {
        #[serde(borrow)]
        tools: Option<Vec<&'a RawValue>>,
        #[serde(borrow)]
        result: Option<Box<Wrapper<'a>>>,
    }
    let whole: &RawValue =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(CatalogError::Json)?;
    let tools = if whole.get().starts_with('[') {
        serde_json::from_str(whole.get()).map_err(CatalogError::Json)?
    } else {
        serde_json::from_str::<Wrapper>(whole.get())
            .ok()
            .and_then(|outer| outer.tools.or_else(|| outer.result?.tools))
            .ok_or(CatalogError::Shape)?
    };
    (1..)
        .zip(tools)
        .map(|(n, tool)| ToolDef::parse(tool.get()).map_err(|e| CatalogError::Tool(n, e)))
        .collect()
}
