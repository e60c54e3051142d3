//! Judging one call by one argument.

use askfirst_effects::Effect;
use askfirst_effects::shell::{self, Command, Input};
use askfirst_effects::sql::{self, Dialect};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::Part;
use crate::model::declaration::{Inspector, Language, method_effect};

/// The effect and use of the network of a call that no inspector has judged.
pub(crate) const UNJUDGED: (Effect, bool) = (Effect::Unknown, false);

pub(crate) struct Inspection {
    pub effect: Effect,
    pub outside: bool,
    pub part: Option<Part>,
    pub sql: Option<sql::Facts>,
    pub commands: Option<Vec<Command>>,
}

impl Inspector {
    pub fn inspect(&self, arguments: &str, most_bytes: usize) -> Inspection {
        let unknown =
            |why: &str| self.found(Effect::Unknown, Some((String::new(), why.to_owned())));
        let raw = match only_member(arguments, &self.argument) {
            Ok(Some(raw)) => raw.get(),
            Ok(None) => return unknown("it is missing"),
            Err(why) => return unknown(why),
        };
        let too_long = || {
            unknown(&format!(
                "it is longer than limits.inspector_text, {most_bytes} bytes"
            ))
        };
        // An escape takes at most six bytes for one.
        if raw.len() / 6 > most_bytes {
            return too_long();
        }
        let Ok(text) = serde_json::from_str::<String>(raw) else {
            return match (&self.language, serde_json::from_str::<Vec<String>>(raw)) {
                (Language::Shell(_), Ok(_)) if raw.len() > most_bytes => too_long(),
                (Language::Shell(_), Ok(argv)) => self.shell(Input::Argv(&argv)),
                _ => unknown("it is not a string"),
            };
        };
        if text.len() > most_bytes {
            return too_long();
        }
        match &self.language {
            Language::Sql { dialect, functions } => {
                let read =
                    |dialect| sql::inspect(&text, dialect, &|name| functions.get(name).copied());
                let report = match dialect {
                    Some(dialect) => read(*dialect),
                    None => riskier(
                        read(Dialect::Postgres),
                        riskier(read(Dialect::Mysql), read(Dialect::Sqlite)),
                    ),
                };
                Inspection {
                    sql: report.facts,
                    ..self.found(report.effect, report.part.map(|part| (part.text, part.why)))
                }
            }
            Language::Shell(_) => self.shell(Input::Line(&text)),
            Language::Method => self.by_value(method_effect(&text), text, "method"),
            Language::Action(actions) => {
                let effect = actions.get(&text).copied().unwrap_or(Effect::Unknown);
                self.by_value(effect, text, "action")
            }
        }
    }

    fn shell(&self, input: Input) -> Inspection {
        let described = |command: &str| match &self.language {
            Language::Shell(commands) => commands.find(command).map(|item| item.value),
            _ => None,
        };
        let report = shell::inspect(input, &described);
        Inspection {
            outside: report.outside,
            commands: report.commands,
            ..self.found(report.effect, report.part.map(|part| (part.text, part.why)))
        }
    }

    fn by_value(&self, effect: Effect, value: String, noun: &str) -> Inspection {
        let why = match effect {
            Effect::Read => return self.found(effect, None),
            Effect::Unknown => format!("its value is not a known {noun}"),
            _ => format!("this {noun} {}s", effect.as_str()),
        };
        self.found(effect, Some((value, why)))
    }

    fn found(&self, effect: Effect, part: Option<(String, String)>) -> Inspection {
        Inspection {
            effect,
            outside: false,
            part: part.map(|(text, why)| Part {
                argument: self.argument.clone(),
                text,
                why,
            }),
            sql: None,
            commands: None,
        }
    }
}

/// Of two dialects' readings of one text. Facts on which they disagree are not known.
fn riskier(a: sql::Report, b: sql::Report) -> sql::Report {
    let agreed = a.facts == b.facts;
    let mut report = if b.effect > a.effect { b } else { a };
    report.facts = report.facts.filter(|_| agreed);
    report
}

/// One member of a JSON object, without building the others. `None` only where it is surely not there.
pub(crate) fn only_member<'a>(
    object: &'a str,
    name: &str,
) -> Result<Option<&'a RawValue>, &'static str> {
    if matches!(object.trim_ascii(), "" | "null") {
        return Ok(None);
    }
    let mut reader = serde_json::Deserializer::from_str(object);
    let found = reader.deserialize_map(Spellings(name)).ok();
    match found.filter(|_| reader.end().is_ok()).as_deref() {
        None => Err("the arguments cannot be read"),
        Some([]) => Ok(None),
        Some([(true, value)]) => Ok(Some(*value)),
        // Some servers ignore the letter case of names.
        Some([_]) => Err("it is given in another letter case"),
        // The server might read either.
        Some(_) => Err("it is given twice"),
    }
}

/// Finds the members with a name in any letter case, and says of each whether it is exact.
struct Spellings<'a>(&'a str);

impl<'de> Visitor<'de> for Spellings<'_> {
    type Value = Vec<(bool, &'de RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut found = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            if key.eq_ignore_ascii_case(self.0) && found.len() < 2 {
                found.push((key == self.0, value));
            }
        }
        Ok(found)
    }
}
