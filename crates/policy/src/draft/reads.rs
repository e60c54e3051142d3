//! Signs that a tool only reads, where no verb plainly says so. They count only if there is no sign of a write.

use super::effect::{Said, opening_verb};
use super::schema::Argument;
use super::words::{self, Verb};
use super::{Subject, actions};

/// Whether a verb such as "convert" or "download" only hands its result back.
pub(super) fn only_answers(tool: &Subject, verb: &str) -> bool {
    let text = words::of_text(tool.description);
    let names_a_thing = names_a_thing(tool);
    let answers = match verb {
        "encode" | "decode" => true,
        "translate" => words::any_of(&tool.summary, &["text"]) && !names_a_thing,
        "generate" => words::has("derived", &tool.name),
        "download" | "export" => {
            words::any_of(&text, &["return", "returns"]) && words::has("content", &text)
        }
        _ => {
            words::is("computing", verb) && words::has("plain-value", &tool.name) && !names_a_thing
        }
    };
    answers && !keeps(&text) && !tool.summary.is_empty()
}

/// "Convert colors between formats", "Generate a UUID", where the name has no other verb.
pub(super) fn only_works_out(tool: &Subject, name: Said, verb: &str) -> bool {
    let verb = verb.trim_end_matches('s');
    let opening = Vec::from_iter(tool.summary.iter().take(4).cloned());
    let needs_text = tool
        .arguments
        .iter()
        .any(|it| it.required && it.is_free_text());
    let works_out = match verb {
        // It must be given the value, or else it changes one that is kept somewhere.
        "convert" | "encode" | "decode" => words::has("plain-value", &opening) && needs_text,
        "generate" => words::any_of(&opening, &["random", "uuid", "uuids"]) && !needs_text,
        _ => false,
    };
    works_out
        && name.is_none_or(|(word, _)| word == verb)
        && !names_a_thing(tool)
        && !keeps(&words::of_text(tool.description))
}

pub(super) fn names_a_thing(tool: &Subject) -> bool {
    let mut arguments = tool.arguments.iter();
    arguments.any(|argument| words::has("stored-thing", &argument.words))
}

/// "Capture an accessibility snapshot", "Test the connection", "Map a website".
pub(super) fn only_probes(tool: &Subject) -> bool {
    let mut said = tool
        .summary
        .iter()
        .skip_while(|word| words::is("filler", word));
    let list = match said.next().map(|verb| verb.trim_end_matches('s')) {
        Some("capture" | "take") => "glimpse",
        Some("test") => "probed",
        Some("map") => "site",
        _ => return false,
    };
    let object = said.take_while(|word| !words::is("after-object", word) && *word != "of");
    words::has(list, &Vec::from_iter(object.cloned())) && !keeps(&words::of_text(tool.description))
}

/// Whether the text speaks of keeping the result somewhere.
pub(super) fn keeps(text: &[String]) -> bool {
    text.iter().enumerate().any(|(at, word)| {
        let before = text.get(at.saturating_sub(3)..at).unwrap_or_default();
        let around = text.get(at.saturating_sub(1)..text.len().min(at + 2));
        let is_no_place = words::has("not-keeping", around.unwrap_or_default());
        words::stems(word).any(|stem| words::is("keeping", &stem))
            && !is_no_place
            && !words::has("negation", before)
    })
}

/// "Add two numbers", "Evaluates a mathematical expression".
pub(super) fn does_sums(tool: &Subject) -> bool {
    let is_code =
        |word: &String| ["python", "javascript", "code", "script"].contains(&word.as_str());
    words::has("arithmetic", &tool.summary) && !tool.summary.iter().any(is_code)
}

/// "add(a, b)", in whatever language it is described.
pub(super) fn is_a_sum(tool: &Subject) -> bool {
    let is_operand = |it: &Argument| {
        (it.has("type", "number") || it.has("type", "integer"))
            && it.words.iter().all(|word| words::is("operand", word))
    };
    words::any_of(
        &tool.name,
        &["add", "sum", "subtract", "multiply", "divide"],
    ) && tool.arguments.len() == 2
        && tool.arguments.iter().all(is_operand)
        && !keeps(&[tool.name.clone(), words::of_text(tool.description)].concat())
}

pub(super) fn takes_only_numbers(tool: &Subject) -> bool {
    let mut arguments = tool.arguments.iter();
    !tool.arguments.is_empty()
        && arguments.all(|it| {
            let is_number = it.has("type", "number") || it.has("type", "integer");
            matches!(it.name, "number" | "numbers") && (is_number || it.has("type", "array"))
                || is_number && !words::has("stored-thing", &it.words)
        })
}

/// The evidence, for a tool whose name and text open with no verb, or with one such as "perform".
pub(super) fn without_a_verb(tool: &Subject, name: Said) -> Option<String> {
    let summary = tool.summary.as_slice();
    let changes = summary.iter().enumerate().any(|(at, word)| {
        let is_noun = summary
            .get(at + 1)
            .is_some_and(|it| words::is("attribute", it));
        Verb::inflected(word).is_some_and(Verb::surely_writes) && !is_noun
    });
    if changes || words::has("doing", &tool.name) {
        return None;
    }
    let in_text = words::find("harmless", summary)
        .or_else(|| does_sums(tool).then(|| "math".to_owned()))
        .or_else(|| performs_a_read(summary))
        .or_else(|| name.is_none().then(|| names_its_answer(summary))?)
        .or_else(|| name.is_none().then(|| after_a_title(tool))?)
        .or_else(|| name.is_none().then(|| repeats_a_plural(tool))?)
        .or_else(|| Some(words::within("read-unspaced", tool.first_sentence)?.to_owned()));
    let in_text = in_text.map(|said| format!("its description says \"{said}\""));
    in_text.or_else(|| {
        let argument = tool.arguments.iter().find(|it| actions::all_read(it))?;
        Some(format!("every value of \"{}\" only reads", argument.name))
    })
}

/// "Perform a regression analysis", "Executes a SOQL query".
fn performs_a_read(summary: &[String]) -> Option<String> {
    let mut said = summary.iter().skip_while(|word| words::is("filler", word));
    let verb = said.next()?;
    if !words::stems(verb).any(|stem| words::is("run", &stem) || stem == "conduct") {
        return None;
    }
    let object = said.take_while(|word| !words::is("after-object", word));
    object.take(6).find(|it| words::is("reading", it)).cloned()
}

/// "server_resources: Resources on a server". A verb would not have that ending in the name.
fn repeats_a_plural(tool: &Subject) -> Option<String> {
    let [first, next, ..] = tool.summary.as_slice() else {
        return None;
    };
    let is_plural = first.ends_with('s') && !first.ends_with("ss") && !first.ends_with("us");
    (is_plural && tool.name.contains(first) && ["of", "for", "on", "in"].contains(&next.as_str()))
        .then(|| first.clone())
}

/// "Image Library - search the archive", "Small-Body Database - comet data".
fn after_a_title(tool: &Subject) -> Option<String> {
    let (title, rest) = tool.first_sentence.split_once(" - ")?;
    let capitals = title
        .split(' ')
        .filter(|it| it.starts_with(char::is_uppercase));
    if capitals.count() < 2 {
        return None;
    }
    let rest = words::of_text(rest);
    match opening_verb(&rest) {
        Some((verb, Verb::Read)) => Some(verb.to_owned()),
        Some(_) => None,
        None => names_its_answer(&rest).or(rest.last().filter(|it| *it == "data").cloned()),
    }
}

/// "Current prices in a city", "Whether a name is taken", "An agent for analyzing filings".
fn names_its_answer(summary: &[String]) -> Option<String> {
    let mut said = summary.iter().filter(|word| !words::is("filler", word));
    let opening = said.next().filter(|word| {
        ["answer", "read-noun", "reading"]
            .iter()
            .any(|list| words::is(list, word))
    });
    let purpose = summary.windows(2).find_map(|pair| match pair {
        [before, word] if before == "for" && word.ends_with("ing") => Some(word),
        _ => None,
    });
    let is_described = summary.first().is_some_and(|it| words::is("article", it));
    let purpose = purpose.filter(|it| is_described && Verb::inflected(it) == Some(Verb::Read));
    opening.or(purpose).cloned()
}
