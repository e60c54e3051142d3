//! What is wrong with a policy, and how to mend it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use crate::Place;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    /// Advice, which fails no check.
    Note,
}

/// Its `Display` is one line that quotes nothing of the file, for logs.
#[derive(Debug, Clone, serde::Serialize)]
pub struct Finding {
    pub code: &'static str,
    pub level: Level,
    pub message: String,
    pub at: Place,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    /// The finding with its line of the file, for a terminal.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
            Level::Note => annotate_snippets::Level::NOTE,
        };
        let title = level.primary_title(escape_controls(&self.message));
        let mut group = Group::with_title(title.id(self.code));
        let text = self.at.source.text.as_str();
        if self.at.line > 0 && text.get(self.at.span.clone()).is_some() {
            let mark = AnnotationKind::Primary.span(self.at.span.clone());
            group = group.element(Snippet::source(text).path(self.at.file()).annotation(mark));
        }
        if let Some(fix) = &self.fix {
            group = group.element(annotate_snippets::Level::HELP.message(escape_controls(fix)));
        }
        let renderer = if colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.render(&[group])
    }

    pub(crate) fn error(code: &'static str, at: &Place, message: impl Into<String>) -> Self {
        Self {
            code,
            level: Level::Error,
            message: message.into(),
            at: at.clone(),
            fix: None,
        }
    }

    pub(crate) fn warning(code: &'static str, at: &Place, message: impl Into<String>) -> Self {
        Self {
            level: Level::Warning,
            ..Self::error(code, at, message)
        }
    }

    pub(crate) fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fix = Some(fix.into());
        self
    }

    /// Names the candidate nearest to `word`, if any is near.
    pub(crate) fn suggest<'a>(
        mut self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let word = word.to_lowercase();
        let near = candidates.into_iter().filter_map(|name| {
            let lower = name.to_lowercase();
            let distance = strsim::osa_distance(&word, &lower);
            let misspelt = distance <= (word.len().max(name.len()) / 2).clamp(1, 3);
            let partial =
                word.len().min(name.len()) > 3 && (lower.contains(&word) || word.contains(&lower));
            (misspelt || partial).then_some((distance, name))
        });
        if let Some((_, name)) = near.min_by_key(|(distance, _)| *distance) {
            self.message = format!("{}; did you mean `{name}`?", self.message);
            self.fix = Some(format!("write `{name}`"));
        }
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = escape_controls(&self.message);
        write!(f, "{}: {message} [{}]", self.at, self.code)
    }
}

/// Errors first, each level in the order of the file, and nothing twice.
pub(crate) fn sorted(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_cached_key(|f| (f.level, f.at.line, f.at.span.start, f.message.clone()));
    findings.dedup_by(|a, b| a.at.span == b.at.span && a.message == b.message);
    findings
}

// Messages quote tool names, which servers choose.
fn escape_controls(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}
