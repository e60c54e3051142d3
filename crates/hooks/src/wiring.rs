//! The settings that make a host call `askfirst hook`: writing them, and finding them again.

use std::path::Path;

use anyhow::{Context, Result};
use askfirst_edit::{self as edit, Format, Object, object_at};
use serde_json::{Value, json};

use crate::Host;

/// Longer than any wait for a person, after which the hook itself denies.
pub(crate) const TIMEOUT_SECONDS: u32 = 600;
const REPLACE_PROMPTS: &str = "--replace-prompts";

/// How the line of a plugin starts that holds the command, as a JSON list.
const COMMAND_LINE: &str = "const COMMAND = ";

pub(crate) enum Wiring {
    /// Entries under `hooks.EVENT` in a JSON file.
    Settings {
        /// The events that must be answered.
        before: &'static [&'static str],
        /// Those that only tell the hook something.
        after: &'static [&'static str],
        has_version: bool,
        /// From the command, and whether the event is one of `before`.
        entry: fn(&str, bool) -> Value,
    },
    /// A file of its own, with this text.
    Plugin(&'static str),
}

/// One place where a host's settings call askfirst.
pub struct Handler {
    pub event: String,
    pub words: Vec<String>,
    /// Which tools it is called for, unless that is all.
    pub matcher: Option<String>,
    /// The entry's place in the event's list, and the handler's in the entry.
    pub(crate) position: (usize, usize),
    pub(crate) entry: Value,
}

/// Why a host will not run a hook that is in its settings.
pub struct Obstacle {
    pub why: String,
    pub fix: String,
}

impl Host {
    /// Whether the host can be told to skip its own prompts.
    pub fn can_skip_prompts(self) -> bool {
        self.dialect().can_skip_prompts
    }

    /// `None` where its hook file is a plugin.
    pub fn hook_format(self) -> Option<Format> {
        matches!(self.dialect().wiring, Wiring::Settings { .. }).then_some(Format::Json)
    }

    /// The events that must be answered, and those that only tell the hook something.
    pub fn events(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self.dialect().wiring {
            Wiring::Settings { before, after, .. } => (before, after),
            Wiring::Plugin(_) => (&["tool.execute.before"], &[]),
        }
    }

    /// Where the user's settings call askfirst.
    pub fn installed(self, home: &Path) -> Result<Vec<Handler>> {
        let text = edit::read(&self.files(home).hooks)?.unwrap_or_default();
        self.handlers(&text)
    }

    /// Where `text`, which is one of the host's hook files, calls askfirst.
    pub fn handlers(self, text: &str) -> Result<Vec<Handler>> {
        if self.hook_format().is_some() {
            return Ok(self.handlers_in(&Format::Json.parse(text)?));
        }
        let list = text.lines().find_map(|it| it.strip_prefix(COMMAND_LINE));
        let words = list.and_then(|it| serde_json::from_str(it.trim().trim_end_matches(';')).ok());
        Ok(Vec::from_iter(words.map(|words| Handler {
            event: self.events().0.concat(),
            words,
            matcher: None,
            position: (0, 0),
            entry: Value::Null,
        })))
    }

    pub fn obstacle(self, home: &Path, project: &Path, handler: &Handler) -> Option<Obstacle> {
        (self.dialect().obstacle)(&self.files(home), project, handler)
    }

    /// The hook file's `text` with a hook on each event that lacks one. One that is there keeps its flags.
    pub fn install(self, text: &str, words: &[String], replace_prompts: bool) -> Result<String> {
        let found = self.handlers(text)?;
        let (before, after, has_version, entry) = match self.dialect().wiring {
            Wiring::Plugin(_) if !found.is_empty() => return Ok(text.to_owned()),
            Wiring::Plugin(plugin) => {
                let line = format!("{COMMAND_LINE}{}", json!(words));
                return Ok(plugin.replace(&format!("{COMMAND_LINE}[]"), &line));
            }
            Wiring::Settings {
                before,
                after,
                has_version,
                entry,
            } => (before, after, has_version, entry),
        };
        // Every event must go to the same policy and store.
        let command = found.first().and_then(|it| command_of(&it.entry));
        let command = command.map_or_else(|| join(words), str::to_owned);
        let mut settings = Format::Json.parse(text)?;
        if has_version {
            settings.entry("version").or_insert(1.into());
        }
        let hooks = object_at(&mut settings, "hooks")?;
        for event in before.iter().chain(after) {
            if !found.iter().any(|handler| handler.event == *event) {
                let entries = hooks.entry(*event).or_insert(json!([])).as_array_mut();
                let entries =
                    entries.with_context(|| format!("`hooks.{event}` is not an array"))?;
                entries.push(entry(&command, before.contains(event)));
            }
        }
        if replace_prompts && self.can_skip_prompts() {
            for handler in self.handlers_in(&settings) {
                if before.contains(&handler.event.as_str()) && !handler.replaces_prompts() {
                    add_flag(&mut settings, &handler, REPLACE_PROMPTS);
                }
            }
        }
        Format::Json.rewrite(text, &settings)
    }

    fn handlers_in(self, settings: &Object) -> Vec<Handler> {
        let events = settings.get("hooks").and_then(Value::as_object);
        let mut found = Vec::new();
        for (event, entries) in events.into_iter().flatten() {
            for (outer, group) in entries.as_array().into_iter().flatten().enumerate() {
                let nested = group.get("hooks").and_then(Value::as_array);
                let handlers = nested.map_or(std::slice::from_ref(group), Vec::as_slice);
                for (inner, entry) in handlers.iter().enumerate() {
                    let words = command_of(entry).and_then(shlex::split);
                    let Some(words) = words.filter(|words| self.is_hook(words)) else {
                        continue;
                    };
                    let matcher = group.get("matcher").and_then(Value::as_str);
                    let narrow = matcher.filter(|it| !["", "*", ".*"].contains(it));
                    let mut entry = entry.clone();
                    if let (Some(fields), Some(matcher)) = (entry.as_object_mut(), matcher) {
                        fields.insert("matcher".into(), matcher.into());
                    }
                    found.push(Handler {
                        event: event.clone(),
                        words,
                        matcher: narrow.map(str::to_owned),
                        position: (outer, inner),
                        entry,
                    });
                }
            }
        }
        found
    }

    fn is_hook(self, words: &[String]) -> bool {
        let own = std::env::current_exe().unwrap_or_default();
        let is_program = |word: &String| word.contains("askfirst") || own == Path::new(word);
        let mut rest = words.iter().skip_while(|word| !is_program(word));
        rest.any(|word| word == "hook") && rest.any(|word| word == self.name())
    }
}

impl Handler {
    pub fn replaces_prompts(&self) -> bool {
        self.words.iter().any(|word| word == REPLACE_PROMPTS)
    }

    pub fn flag(&self, name: &str) -> Option<&str> {
        flag(&self.words, name)
    }
}

fn command_of(entry: &Value) -> Option<&str> {
    entry.get("bash").or(entry.get("command"))?.as_str()
}

fn add_flag(settings: &mut Object, handler: &Handler, flag: &str) -> Option<()> {
    let (outer, inner) = handler.position;
    let mut entry = settings
        .get_mut("hooks")?
        .get_mut(&handler.event)?
        .get_mut(outer)?;
    if entry.get("hooks").is_some() {
        entry = entry.get_mut("hooks")?.get_mut(inner)?;
    }
    let command = format!("{} {flag}", command_of(entry)?);
    let key = ["bash", "command"]
        .into_iter()
        .find(|key| entry.get(key).is_some())?;
    *entry.get_mut(key)? = command.into();
    Some(())
}

/// The value of the last `name` on a command line.
pub fn flag<'a>(words: &'a [String], name: &str) -> Option<&'a str> {
    flags(words, name).last()
}

/// The value of each `name` on a command line.
pub(crate) fn flags<'a>(words: &'a [String], name: &str) -> impl Iterator<Item = &'a str> {
    let given = words.iter().enumerate();
    given.filter_map(move |(at, word)| match word.strip_prefix(name)? {
        "" => words.get(at + 1).map(String::as_str),
        rest => rest.strip_prefix('='),
    })
}

fn join(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| quote(word))).join(" ")
}

/// Hosts hand a hook's command to a shell.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-@:=".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
