//! Files that come with a message.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

/// What both providers read, apart from text.
const BINARY_TYPES: [&str; 5] = [
    "image/png",
    "image/jpeg",
    "image/gif",
    "image/webp",
    "application/pdf",
];

/// Checked when it arrives, so that a file that no model can read never enters a conversation.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Given")]
pub struct Attachment {
    pub name: Option<String>,
    pub media_type: String,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    Text(String),
    /// Base64.
    Data(String),
}

#[derive(Deserialize)]
#[serde(expecting = "an attachment: {name, media_type, data} or {name, text}")]
struct Given {
    #[serde(alias = "filename")]
    name: Option<String>,
    #[serde(alias = "mime_type", alias = "mimeType", alias = "content_type")]
    media_type: Option<String>,
    data: Option<String>,
    #[serde(alias = "content")]
    text: Option<String>,
}

impl TryFrom<Given> for Attachment {
    type Error = String;

    fn try_from(
        Given {
            name,
            media_type,
            data,
            text,
        }: Given,
    ) -> Result<Self, String> {
        let media_type = media_type
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| "text/plain".into())
            .to_lowercase();
        let body = match (data, text) {
            (None, Some(text)) => Body::Text(text),
            (Some(mut data), None) => {
                data.retain(|c| !c.is_ascii_whitespace());
                let bytes = STANDARD
                    .decode(&data)
                    .map_err(|error| format!("`data` is not base64: {error}"))?;
                if BINARY_TYPES.contains(&&*media_type) {
                    Body::Data(data)
                } else {
                    let unreadable = |_| {
                        format!(
                            "{} cannot be read: an attachment is UTF-8 text or one of {}",
                            name.as_deref().unwrap_or("a file"),
                            BINARY_TYPES.join(", ")
                        )
                    };
                    Body::Text(String::from_utf8(bytes).map_err(unreadable)?)
                }
            }
            _ => return Err("an attachment has either `data`, in base64, or `text`".into()),
        };
        Ok(Self {
            name,
            media_type,
            body,
        })
    }
}
