//! Guessing from its name, text and arguments whether a tool only reads.
//!
//! A read needs a word that says so and nothing that speaks against it: a missed read costs a question, and a
//! mistaken one lets a write through.

use super::words::{self, Verb};
use super::{Subject, lookups, reads, values, writes};

/// A guess and, as a clause, the evidence for it.
pub(super) enum Guess {
    Reads(String),
    Writes(String),
    WritesWithArguments,
    /// On the argument named.
    Depends(String),
    NoClue,
}

pub(super) fn guess(tool: &Subject) -> Guess {
    if writes_with_arguments(tool) {
        return Guess::WritesWithArguments;
    }
    if reads::takes_only_numbers(tool) && reads::does_sums(tool) || reads::is_a_sum(tool) {
        return Guess::Reads("it only works out a number".into());
    }
    if let Some(why) = writes::any(tool) {
        return Guess::Writes(why);
    }
    match by_verbs(tool) {
        Guess::Reads(why) => Guess::Reads(why),
        unsure => (values::evidence(tool).or_else(|| lookups::evidence(tool)))
            .map_or(unsure, Guess::Reads),
    }
}

/// For a tool with no sure sign of a write.
fn by_verbs(tool: &Subject) -> Guess {
    let name = name_verb(tool);
    let text = opening_verb(&tool.summary);
    if let Some(phrase) = words::find("read-phrase", &tool.name)
        && name.is_none_or(|(word, _)| phrase.split(' ').any(|it| it == word))
    {
        return Guess::Reads(format!("its name says \"{phrase}\""));
    }
    if has_unlisted_verb(tool) && !reads::only_probes(tool) {
        return Guess::NoClue;
    }
    match (name, text) {
        (Some((word, Verb::WriteOrNoun)), _) if reads::only_answers(tool, word) => Guess::Reads(
            format!("its name says \"{word}\", and it names nothing to change"),
        ),
        (Some((word, Verb::Read)), _) => Guess::Reads(format!("its name says \"{word}\"")),
        (_, Some((word, Verb::Read))) => Guess::Reads(format!("its description says \"{word}\"")),
        (None, _) | (Some(("capture", _)), _) if reads::only_probes(tool) => {
            Guess::Reads("its description says that it only takes a look".into())
        }
        (_, Some((word, Verb::WriteOrNoun))) if reads::only_works_out(tool, name, word) => {
            Guess::Reads(format!(
                "its description says \"{word}\", and it names nothing to change"
            ))
        }
        (Some((word, Verb::WriteOrNoun)), Some((_, Verb::WriteOrNoun))) => {
            Guess::Writes(format!("its name says \"{word}\""))
        }
        (_, Some((word, Verb::WriteOrNoun))) => {
            Guess::Writes(format!("its description says \"{word}\""))
        }
        _ => match (tool.name.last(), name) {
            (Some(last), _) if words::is("read-noun", last) && !acts(name) && !acts(text) => {
                Guess::Reads(format!("its name says \"{last}\""))
            }
            (_, Some((word, Verb::WriteOrNoun))) => {
                Guess::Writes(format!("its name says \"{word}\""))
            }
            _ => reads::without_a_verb(tool, name).map_or(Guess::NoClue, Guess::Reads),
        },
    }
}

/// Whether the name reads, and the first sentence does too and names no write.
pub(super) fn plainly_reads(tool: &Subject) -> bool {
    let opening = opening_verb(&tool.summary);
    [name_verb(tool), opening]
        .iter()
        .all(|said| matches!(said, Some((_, Verb::Read))))
        && writes::in_text(tool, opening, true).is_none()
}

pub(super) type Said<'a> = Option<(&'a str, Verb)>;

/// Tells "change_status" and "run_report" from "order_status".
fn acts(said: Said) -> bool {
    said.is_some_and(|(word, verb)| verb == Verb::Run || words::is("verb-before-noun", word))
}

/// "favorite_view: Favorite a view", where the word that seems to read is the object of a verb in no list.
fn has_unlisted_verb(tool: &Subject) -> bool {
    let [first, article, ..] = tool.summary.as_slice() else {
        return false;
    };
    let before_verb = || tool.name.iter().take_while(|word| Verb::of(word).is_none());
    words::is("article", article)
        && opening_verb(std::slice::from_ref(first)).is_none()
        && words::stems(first).any(|stem| before_verb().any(|word| *word == stem))
}

/// The first plain verb of the name, else the first word that may be one.
pub(super) fn name_verb<'a>(tool: &'a Subject) -> Said<'a> {
    let name = match tool.name.as_slice() {
        [rest @ .., last] if !rest.is_empty() && words::is("noun-when-last", last) => rest,
        name => name,
    };
    let verbs = || {
        let said = name.iter();
        said.filter_map(|word| Some((word.as_str(), Verb::of(word)?)))
    };
    // In "merge_list" or "run_query" the last word may be the object: only the description can tell.
    let described = opening_verb(&tool.summary).map(|(_, verb)| verb);
    let leads = |(_, verb): &(&str, Verb)| {
        *verb != Verb::WriteOrNoun || described == Some(Verb::WriteOrNoun)
    };
    verbs().find(leads).or_else(|| verbs().next())
}

pub(super) fn is_filler(word: &str) -> bool {
    words::is("filler", word) || words::is("filler", word.trim_end_matches('s'))
}

/// The verb that a sentence opens with, past "Use this tool to", adverbs, and a label or product name.
pub(super) fn opening_verb(sentence: &[String]) -> Said<'_> {
    let mut said = sentence
        .iter()
        .filter(|word| !is_filler(word))
        .filter(|word| !word.ends_with("ly") || Verb::of(word).is_some());
    let first = said.next()?;
    if opens_with_a_noun(sentence, first) {
        return None;
    }
    if sends_a_get(sentence) {
        return Some(("get", Verb::Read));
    }
    if words::stems(first).any(|stem| words::is("read-in-text", &stem)) {
        let verb = if has_another_sense(first, sentence) {
            Verb::WriteOrNoun
        } else {
            Verb::Read
        };
        return Some((first, verb));
    }
    // In "Favorite a view" the first word is the verb, listed or not.
    let has_object =
        matches!(sentence, [verb, next, ..] if verb == first && words::is("article", next));
    let later = said
        .take(if has_object { 0 } else { 2 })
        .filter_map(|word| Some((word.as_str(), Verb::of(word)?)));
    Verb::inflected(first)
        .map(|verb| (first.as_str(), verb))
        .or_else(|| {
            later
                .into_iter()
                .find(|(_, verb)| *verb != Verb::WriteOrNoun)
        })
}

/// "Report a problem", "Print a part on the printer".
fn has_another_sense(verb: &str, sentence: &[String]) -> bool {
    match sentence {
        [_, article, what, ..] if verb.starts_with("report") => {
            ["a", "an"].contains(&article.as_str()) && words::is("complaint", what)
        }
        _ => verb.starts_with("print") && words::any_of(sentence, &["printer", "printers"]),
    }
}

/// "Make an HTTP GET request", but not "to trigger the build".
fn sends_a_get(sentence: &[String]) -> bool {
    let said = sentence
        .iter()
        .filter(|word| !words::is("article", word) && *word != "http");
    let said = Vec::from_iter(said.map(String::as_str));
    let [
        "make" | "makes" | "send" | "sends",
        "get",
        "request",
        rest @ ..,
    ] = said.as_slice()
    else {
        return false;
    };
    (rest.iter().filter_map(|word| Verb::inflected(word))).all(|verb| verb == Verb::Read)
}

/// "The set of permissions" and "Replies for a message", but not "Sets up" or "Pay for an order".
fn opens_with_a_noun(sentence: &[String], first: &str) -> bool {
    let next = sentence.iter().skip_while(|word| *word != first).nth(1);
    let is_plural = ["replies", "updates", "uploads", "invites"].contains(&first);
    Verb::inflected(first).is_some_and(|verb| verb != Verb::Read)
        && (first == "news" || next.is_some_and(|next| next == "of" || is_plural && next == "for"))
}

/// "Get or set the volume", where every argument is optional.
fn writes_with_arguments(tool: &Subject) -> bool {
    if tool.arguments.is_empty() || tool.arguments.iter().any(|argument| argument.required) {
        return false;
    }
    let text = words::of_text(tool.description);
    let verb_is =
        |word: &String, wanted: fn(Verb) -> bool| Verb::inflected(word).is_some_and(wanted);
    let reads = |word: &String| verb_is(word, |verb| verb == Verb::Read);
    let sets =
        |word: &String| verb_is(word, |verb| verb == Verb::Write) || word.starts_with("change");
    let either = |said: &[String]| {
        said.windows(3).any(|run| {
            matches!(run, [a, or, b] if (or == "or" || or == ",") && ((reads(a) && sets(b)) || (sets(a) && reads(b))))
        })
    };
    let bare_call = text.windows(3).any(|run| {
        let nothing = |word: &String| {
            ["argument", "arg", "parameter", "param", "value", "field"].contains(&word.trim_end_matches('s'))
        };
        matches!(run, [without, a, b] if (without == "without" || without == "no") && (nothing(a) || nothing(b)))
    });
    let gets_or_sets = either(&tool.name) || either(tool.summary.get(..3).unwrap_or_default());
    let creates = tool
        .name
        .iter()
        .chain(&tool.summary)
        .any(|word| word.starts_with("create"));
    // But not "a set season" or "quick start".
    let verbs = text.iter().enumerate().filter_map(|(at, word)| {
        let before = at.checked_sub(1).and_then(|at| text.get(at));
        (!before.is_some_and(|it| words::is("article", it) || it == "quick")).then_some(word)
    });
    let sets_somewhere =
        (tool.name.iter().chain(verbs)).any(|word| sets(word) && !word.ends_with("ing"));
    // A list's arguments are filters.
    let lists = plainly_reads(tool) && words::any_of(&tool.name, &["list", "search"]);
    (gets_or_sets && !creates) || (bare_call && text.iter().any(reads) && sets_somewhere && !lists)
}
