//! Tools that no verb speaks for, such as those named for what they hand back: "order_book: Depth of the market".
//!
//! The lack of a known verb proves nothing, as the verb may be one that no list has. So nothing may look like a verb or
//! carry something to store, and then one more sign must point to a read.

use super::Subject;
use super::effect::{is_filler, opening_verb};
use super::schema::Argument;
use super::words::{self, Verb};

pub(super) fn evidence(tool: &Subject) -> Option<String> {
    if let Some(why) = says_so(tool) {
        return Some(why);
    }
    if name_may_act(tool) || text_may_act(tool) {
        return None;
    }
    if let Some(word) = reads_in_another_language(tool) {
        return Some(format!("it says \"{word}\""));
    }
    if tool.arguments.iter().any(carries_something) {
        return None;
    }
    let by_siblings = || {
        let names_things = tool
            .name
            .iter()
            .any(|word| is_plural(word) || is_data(word));
        let says_enough =
            !tool.summary.is_empty() || names_things && !words::any_of(&tool.name, &["to"]);
        (tool.among_readers && says_enough)
            .then(|| "no tool of its server seems to change anything".to_owned())
    };
    let by_arguments = || {
        let argument = tool.arguments.iter().find(|it| narrows(it))?;
        Some(format!(
            "it takes \"{}\" and nothing to store",
            argument.name
        ))
    };
    (names_data(tool).map(|noun| format!("it is named for its answer, \"{noun}\"")))
        .or_else(by_arguments)
        .or_else(|| reads_later(tool).map(|verb| format!("its description says \"{verb}\"")))
        .or_else(by_siblings)
}

/// "is_open", "Run the plugin to list processes", or a sentence such as "Read-only."
fn says_so(tool: &Subject) -> Option<String> {
    if let [first, _, ..] = tool.name.as_slice()
        && ["is", "has"].contains(&first.as_str())
    {
        return Some(format!("its name asks \"{first}\""));
    }
    let disclaimer = later_sentences(tool).find_map(|said| {
        let opening = said.join("+");
        words::is("disclaimer", &opening).then(|| said.join(" "))
    });
    let said = disclaimer.or_else(|| runs_to_look(tool))?;
    Some(format!("its description says \"{said}\""))
}

fn runs_to_look(tool: &Subject) -> Option<String> {
    let (_, Verb::Run) = opening_verb(&tool.summary)? else {
        return None;
    };
    let mut halves = tool.summary.splitn(2, |word| word == "to");
    let (what, purpose) = (halves.next()?, halves.next()?.first()?);
    let is_steered = |it: &Argument| {
        it.ends_with("beside-door")
            || it.ends_with("shell-argument")
            || it.ends_with("sql-argument")
            || it.ends_with("folder")
    };
    (words::is("run-to", purpose)
        && !words::has("runnable", what)
        && !tool.arguments.iter().any(is_steered))
    .then(|| format!("to {purpose}"))
}

/// Whether the word is, or is built like, a verb that does more than look.
fn may_act(word: &str) -> bool {
    match Verb::inflected(word) {
        Some(verb) => verb != Verb::Read,
        None => words::stems(word)
            .any(|stem| words::is("other-verb", &stem) || built_like_a_verb(&stem)),
    }
}

/// "anonymize", "notarise", "falsify", "liquidate", "unpair".
fn built_like_a_verb(word: &str) -> bool {
    let has_ending = ["ize", "ise", "ify", "ate"]
        .iter()
        .any(|it| word.ends_with(it));
    let undoes = (["un", "re", "de", "dis"]
        .iter()
        .filter_map(|it| word.strip_prefix(it)))
    .any(|base| words::is("other-verb", base));
    undoes || has_ending && word.len() > 5 && !words::is("no-verb", word)
}

fn name_may_act(tool: &Subject) -> bool {
    let mut said = tool
        .name
        .iter()
        .take_while(|word| !words::is("before-noun", word));
    let ends_in =
        |word: &String| word == "index" && tool.name.len() > 1 && tool.name.last() == Some(word);
    // A plural is no verb in a name: "recent_trades".
    said.any(|word| words::is("doer", word) || may_act(word) && !is_plural(word) && !ends_in(word))
        || words::has("doing", &tool.name)
        || words::has("write-abroad", &tool.name)
}

fn text_may_act(tool: &Subject) -> bool {
    let summary = tool.summary.as_slice();
    let opens_with_a_verb = match without_filler(summary) {
        [first, next, ..] if words::is("determiner", next) && !words::is("answer", first) => true,
        [first, ..] => may_act(first) && !(is_plural(first) && tool.name.contains(first)),
        [] => false,
    };
    // "A tool for booking rooms", "Vendor API: sends a parcel".
    let acts_later = summary.windows(2).any(|pair| match pair {
        [before, word] => {
            words::is("before-verb", before) && may_act(word) && !is_plural(word)
                || before == "for" && word.ends_with("ing") && may_act(word)
                || words::is("determiner", word) && may_act(before)
                || Verb::inflected(word).is_some_and(Verb::surely_writes)
        }
        _ => false,
    });
    let next_acts = later_sentences(tool).any(|said| {
        let opening = without_filler(&said);
        matches!(opening, [verb, next, ..] if may_act(verb) && words::is("determiner", next))
    });
    opens_with_a_verb
        || acts_later
        || next_acts
        || words::has("write-abroad", summary)
        || words::within("acting-unspaced", tool.first_sentence).is_some()
}

fn without_filler(said: &[String]) -> &[String] {
    let is_skipped = |word: &&String| is_filler(word) || word.ends_with("ly");
    let start = said.iter().take_while(is_skipped).count();
    said.get(start..).unwrap_or_default()
}

fn is_plural(word: &str) -> bool {
    word.len() > 3 && word.ends_with('s') && !["ss", "us", "is"].iter().any(|it| word.ends_with(it))
}

fn later_sentences(tool: &Subject) -> impl Iterator<Item = Vec<String>> {
    words::sentences(tool.description)
        .skip(1)
        .take(3)
        .map(words::of_text)
}

fn reads_in_another_language(tool: &Subject) -> Option<String> {
    words::find("read-abroad", &tool.name).or_else(|| words::find("read-abroad", &tool.summary))
}

/// Text, an amount or a setting, which a tool that only looks has no use for.
fn carries_something(argument: &Argument) -> bool {
    let is_filter = narrows(argument) || argument.is_flag() && !argument.required;
    !is_filter
        && (argument.ends_with("payload")
            || argument.has("type", "object")
            || argument.required && argument.is_flag())
}

/// Paging, sorting, a search, a span of time or a market's symbol.
fn narrows(argument: &Argument) -> bool {
    words::is("narrowing", &argument.words.join("+"))
}

fn is_data(word: &str) -> bool {
    let is_listed = |form: &str| {
        ["data-noun", "read-noun", "compound"]
            .iter()
            .any(|list| words::is(list, form))
    };
    !word.ends_with("ing") && words::stems(word).any(|stem| is_listed(&stem)) || is_listed(word)
}

/// The noun that the name or the description's first phrase ends in, if it is one for data.
fn names_data<'a>(tool: &'a Subject) -> Option<&'a String> {
    let head = |said: &'_ [String]| {
        let phrase = said.iter().take_while(|word| {
            !words::is("before-noun", word) && !words::is("after-object", word) && *word != ","
        });
        phrase.count().checked_sub(1)
    };
    let lone_plural = match tool.name.as_slice() {
        [word] if is_plural(word) && !may_act(word) => Some(word),
        _ => None,
    };
    [tool.name.as_slice(), without_filler(&tool.summary)]
        .into_iter()
        .filter_map(|said| said.get(head(said)?))
        .find(|word| is_data(word))
        .or(lone_plural)
}

/// "Market tool for retrieving prices", or a title and then "Lists the ...". Writes, too, say what they return.
fn reads_later(tool: &Subject) -> Option<String> {
    let purpose = tool.summary.windows(2).find_map(|pair| match pair {
        [before, word] if before == "for" && word.ends_with("ing") || before == "to" => {
            (Verb::inflected(word) == Some(Verb::Read)).then(|| word.clone())
        }
        _ => None,
    });
    let after_label = tool
        .first_sentence
        .split_once([':', '—', '–'])
        .map(|(_, rest)| words::of_text(rest));
    // In "evolve_pool: Evolve to the next pool. Analyzes ...", the first sentence has the verb that counts.
    let is_title = tool.summary.first() != tool.name.first();
    let later = later_sentences(tool).filter(|_| is_title);
    let mut sentences = after_label.into_iter().chain(later);
    purpose.or_else(|| {
        sentences.find_map(|said| match opening_verb(&said)? {
            (verb, Verb::Read) if !verb.starts_with("return") => Some(verb.to_owned()),
            _ => None,
        })
    })
}
