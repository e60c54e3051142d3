//! What an endpoint's refusals teach about it. A model's name says too little, since any proxy may serve any name.

use std::collections::BTreeSet;

use askfirst_policy::Model;

use super::ToolSpec;

/// Anthropic wants a limit on each answer. Its present models all take this one.
const USUAL_MAX_TOKENS: u32 = 64_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quirk {
    /// It takes tools only on the Responses API.
    Responses,
    NoStreamOptions,
    NoStream,
    NoCacheMarks,
    NoEncryptedReasoning,
    MaxCompletionTokens,
    /// It wants a signature even with calls that it did not make.
    SignedCalls,
    /// It wants `reasoning_content` even with answers that have none.
    ReasoningContent,
    /// It wants an answer before each message of the person.
    AlternatingRoles,
}

/// A refusal shows a quirk if it has all the phrases of a row. The first new one counts.
const SIGNS: [(&[&str], Quirk); 13] = [
    (&["/responses"], Quirk::Responses),
    (&["responses api"], Quirk::Responses),
    (&["stream_options"], Quirk::NoStreamOptions),
    (&["cache_control"], Quirk::NoCacheMarks),
    (&["prompt caching"], Quirk::NoCacheMarks),
    (
        &["encrypted content is not supported"],
        Quirk::NoEncryptedReasoning,
    ),
    (
        &["max_completion_tokens", "instead"],
        Quirk::MaxCompletionTokens,
    ),
    (&["thought_signature", "missing"], Quirk::SignedCalls),
    (&["reasoning_content", "missing"], Quirk::ReasoningContent),
    (&["reasoning_content", "must"], Quirk::ReasoningContent),
    (&["roles must alternate"], Quirk::AlternatingRoles),
    (&["unexpected role 'user'"], Quirk::AlternatingRoles),
    (&["successive user"], Quirk::AlternatingRoles),
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Quirks {
    known: BTreeSet<Quirk>,
    max_tokens: Option<u32>,
    /// Tools whose schemas it refuses.
    schemas: BTreeSet<String>,
}

impl Quirks {
    pub fn has(&self, quirk: Quirk) -> bool {
        self.known.contains(&quirk)
    }

    /// Whether it is new.
    pub fn add(&mut self, quirk: Quirk) -> bool {
        self.known.insert(quirk)
    }

    pub fn max_tokens(&self, model: &Model) -> u32 {
        let limit = model.max_tokens.or(self.max_tokens);
        limit.unwrap_or(USUAL_MAX_TOKENS)
    }

    pub fn refuses_schema(&self, tool: &ToolSpec) -> bool {
        self.schemas.contains(&tool.name)
    }

    /// Whether a refusal, in lower case, shows something new.
    pub fn learn(&mut self, said: &str, model: &Model, tools: &[ToolSpec]) -> bool {
        let mut shown = SIGNS
            .iter()
            .filter(|(phrases, _)| phrases.iter().all(|it| said.contains(it)));
        if shown.any(|(_, quirk)| self.add(*quirk)) {
            return true;
        }
        if let Some(tool) = refused_schema(said, tools) {
            return self.schemas.insert(tool.name.clone());
        }
        if model.max_tokens.is_none()
            && said.contains("max_tokens")
            && let Some(limit) = numbers(said)
                .filter(|it| (1024..self.max_tokens(model)).contains(it))
                .min()
        {
            self.max_tokens = Some(limit);
            return true;
        }
        let names_streams = said
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word == "stream" || word == "streaming");
        names_streams && self.add(Quirk::NoStream)
    }
}

/// OpenAI names the tool. Anthropic and Gemini number it.
fn refused_schema<'a>(said: &str, tools: &'a [ToolSpec]) -> Option<&'a ToolSpec> {
    if !said.contains("schema") && !said.contains("parameters") {
        return None;
    }
    let is_named = |tool: &&ToolSpec| {
        let name = tool.name.to_lowercase();
        said.contains(&format!("function '{name}'"))
    };
    tools.iter().find(is_named).or_else(|| {
        let (_, rest) = ["function_declarations[", "tools[", "tools."]
            .iter()
            .find_map(|list| said.split_once(list))?;
        tools.get(numbers(rest).next()? as usize)
    })
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
}
