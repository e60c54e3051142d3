//! Tools that work an answer out and keep nothing: sums, conversions, charts, and questions to a model.

use super::schema::Argument;
use super::words::{self, Verb};
use super::{Subject, reads};

pub(super) fn evidence(tool: &Subject) -> Option<String> {
    if takes_a_thought(tool) && !words::has("doing", &tool.name) {
        return Some("it only takes down a step of reasoning".into());
    }
    if exports_to_its_answer(tool) {
        return Some("it says \"export\", and names no place to put the result".into());
    }
    let verb = verb(tool)?;
    let text = words::of_text(tool.description);
    // A long sentence goes on to examples.
    let about = Vec::from_iter(
        tool.name
            .iter()
            .chain(tool.summary.iter().take(14))
            .cloned(),
    );
    let is_made_elsewhere =
        words::has("made-elsewhere", &about) && !words::has("transcript", &tool.name);
    if reads::keeps(&text) || is_made_elsewhere || has_other_verb(tool) {
        return None;
    }
    let names_a_thing = reads::names_a_thing(tool);
    let is_given_a_value = tool.arguments.iter().any(is_a_value) && !names_a_thing;
    let names_a_file = tool
        .arguments
        .iter()
        .any(|it| words::has("file", &it.words));
    let asks = tool.arguments.iter().any(|it| it.ends_with("question"))
        && !names_a_file
        && !words::has("asked", &about);
    let fits = match verb.as_str() {
        "ask" | "consult" => asks,
        "chat" => asks && !names_a_thing && is_for_a_model(tool),
        "generate" if words::has("written", &tool.name) => asks && is_for_a_model(tool),
        "download" => words::has("transcript", &tool.name) && !names_a_file,
        "greet" => tool
            .arguments
            .iter()
            .all(|it| it.name == "name" || it.is_flag()),
        "resolve" => words::has("resolved", &about) && !names_a_thing,
        "generate" | "gen" | "build" | "render" | "plot" | "draw" => {
            let is_made =
                words::has("worked-out", &about) && (tool.among_readers || !names_a_thing);
            !names_a_file && (is_made || tool.among_readers && words::any_of(&about, &["report"]))
        }
        verb if words::is("studying", verb) => tool.among_readers || is_given_a_value,
        // Beside tools that move money, converting a currency may be a trade.
        "convert" if words::any_of(&about, &["currency", "currencies"]) => tool.among_readers,
        "convert" | "translate" if words::has("notation", &about) => {
            !names_a_thing && tool.arguments.iter().any(|it| it.required)
        }
        "convert" if tool.among_readers => {
            !names_a_thing
                && tool
                    .arguments
                    .iter()
                    .any(|it| it.words.first().is_some_and(|word| word == "from"))
        }
        _ => is_given_a_value,
    };
    fits.then(|| format!("it says \"{verb}\", and names nothing to change"))
}

fn opening<'a>(tool: &'a Subject) -> Option<&'a String> {
    tool.summary.iter().find(|word| !words::is("filler", word))
}

/// The verb that the description opens with, else one of the name.
fn verb(tool: &Subject) -> Option<String> {
    (opening(tool)
        .into_iter()
        .flat_map(|word| words::stems(word)))
    .chain(tool.name.iter().cloned())
    .find(|word| words::is("working-out", word))
}

/// "Translate and post a message", "deploy_chart: Render a chart".
fn has_other_verb(tool: &Subject) -> bool {
    let acts = |word: &str| {
        !words::stems(word).any(|stem| words::is("working-out", &stem))
            && words::stems(word).any(|stem| {
                words::is("other-verb", &stem)
                    || Verb::of(&stem).is_some_and(|verb| verb != Verb::Read)
            })
    };
    let mut before_verb = tool
        .name
        .iter()
        .take_while(|word| !words::is("working-out", word) && !words::is("before-noun", word));
    let joined = |said: &[String]| {
        said.windows(2)
            .any(|pair| matches!(pair, [before, word] if words::is("joiner", before) && acts(word)))
    };
    before_verb.any(|word| acts(word))
        || opening(tool).is_some_and(|word| acts(word))
        || joined(&tool.name)
        || joined(tool.summary.get(..6).unwrap_or(&tool.summary))
        // Further on, "and flow" is as likely a noun, unless an object follows.
        || tool.summary.windows(3).any(|run| {
            matches!(run, [and, verb, next] if words::is("joiner", and) && acts(verb) && words::is("determiner", next))
        })
        || tool
            .arguments
            .iter()
            .any(|it| it.ends_with("shell-argument"))
}

/// "Export the notes as JSON", with nowhere else to put them.
fn exports_to_its_answer(tool: &Subject) -> bool {
    let mut arguments = tool.arguments.iter();
    let text = words::of_text(tool.description);
    matches!(tool.summary.as_slice(), [verb, next, ..] if verb.trim_end_matches('s') == "export" && !words::is("joiner", next))
        && words::has("notation", &tool.summary)
        && !words::has("destination", &text)
        && !reads::keeps(&text)
        && !arguments.any(|it| words::has("destination", &it.words))
}

fn is_for_a_model(tool: &Subject) -> bool {
    words::has("model", &tool.summary)
        || tool
            .arguments
            .iter()
            .any(|it| words::has("model", &it.words))
}

/// The very text or number to work on.
fn is_a_value(argument: &Argument) -> bool {
    argument.required && argument.ends_with("given-value")
}

/// Tools in the style of "sequential thinking" take a thought, or ask whether another step is needed.
fn takes_a_thought(tool: &Subject) -> bool {
    let thinks = tool.name.iter().any(|word| word.contains("think"));
    tool.arguments.iter().any(|it| match it.words.as_slice() {
        [word] => thinks && it.required && word == "thought",
        [first, .., last] => it.is_flag() && first == "next" && last == "needed",
        [] => false,
    })
}
