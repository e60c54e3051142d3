//! `${VAR}`, `${VAR:-default}` and `${file:PATH}` in connection settings.

use indexmap::IndexMap;

use super::Node;
use crate::{Finding, Place};

/// Looks up an environment variable, or `file:PATH`.
pub type Env<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A connection setting with its variables filled in. An unset one breaks only what needs it.
pub type Resolved<T> = Result<T, Unset>;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{at}: {}", lack(.variable))]
pub struct Unset {
    pub variable: String,
    pub at: Place,
}

fn lack(variable: &str) -> String {
    match variable.strip_prefix("file:") {
        Some(path) => format!("the file `{path}` is missing, empty or unreadable"),
        None => format!("the environment variable `{variable}` is not set"),
    }
}

/// What building the model from a tree needs.
pub(crate) struct Reader<'a> {
    pub env: Env<'a>,
    pub findings: &'a mut Vec<Finding>,
}

impl Reader<'_> {
    pub fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    pub fn expand(&mut self, node: &Node) -> Resolved<String> {
        let (mut out, mut rest) = (String::new(), node.as_str());
        while let Some((before, after)) = rest.split_once("${") {
            out.push_str(before);
            let closed = after.split_once('}');
            // `$${` stands for a plain `${`.
            let Some((inner, after)) = closed.filter(|_| !before.ends_with('$')) else {
                out.push_str(if before.ends_with('$') { "{" } else { "${" });
                rest = after;
                continue;
            };
            let value = match inner.split_once(":-") {
                Some((name, default)) => (self.env)(name)
                    .filter(|value| !value.is_empty())
                    .or_else(|| Some(default.to_owned())),
                None => (self.env)(inner),
            };
            out.push_str(&value.ok_or_else(|| self.unset(inner, node))?);
            rest = after;
        }
        Ok(out + rest)
    }

    pub fn optional(&mut self, node: &Node, key: &str) -> Resolved<Option<String>> {
        node.get(key).map(|node| self.expand(node)).transpose()
    }

    /// For a key that the key table requires.
    pub fn required(&mut self, node: &Node, key: &str) -> Resolved<String> {
        Ok(self.optional(node, key)?.unwrap_or_default())
    }

    pub fn map(&mut self, node: &Node, key: &str) -> Resolved<IndexMap<String, String>> {
        let expand = |(name, value): (&str, _)| Ok((name.to_owned(), self.expand(value)?));
        node.members_of(key).map(expand).collect()
    }

    /// An `http` or `https` address. One with variables is left for its user to refuse, since they differ by terminal.
    pub fn url(&mut self, node: &Node, key: &str) -> Resolved<Option<String>> {
        if let Some(node) = node.get(key).filter(|url| !url.as_str().contains("${"))
            && !url::Url::parse(node.as_str()).is_ok_and(|u| matches!(u.scheme(), "http" | "https"))
        {
            let message =
                format!("`{key}` must be an address that starts with http:// or https://");
            self.report(Finding::error("value.invalid", &node.value_at, message));
        }
        self.optional(node, key)
    }

    fn unset(&mut self, variable: &str, node: &Node) -> Unset {
        let message = lack(variable);
        let fix = format!("provide it where the gate runs, or write ${{{variable}:-default}}");
        self.report(Finding::warning("env.unset", &node.value_at, message).fix(fix));
        Unset {
            variable: variable.to_owned(),
            at: node.value_at.clone(),
        }
    }
}
