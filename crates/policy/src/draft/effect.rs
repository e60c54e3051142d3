//! Guessing from its name, text and arguments whether a tool only reads.
//!
//! A read needs a word that says so and nothing that speaks against it: a missed read costs a question, and a
//! mistaken one lets a write through.

use super::words::{self, Verb};
use super::{Subject, actions};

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
    let name = name_verb(tool);
    let text = opening_verb(&tool.summary);
    let name_reads = matches!(name, Some((_, Verb::Read)));
    let text_reads = matches!(text, Some((_, Verb::Read)));

    let against = write_in_name(tool, name, text_reads)
        .map(|word| format!("its name says \"{word}\""))
        .or_else(|| {
            let word = write_in_text(tool, text, name_reads)?;
            Some(format!("its description says \"{word}\""))
        })
        .or_else(|| write_in_arguments(tool));
    if let Some(why) = against {
        return Guess::Writes(why);
    }
    if let (None, Some(phrase)) = (name, words::find("read-phrase", &tool.name)) {
        return Guess::Reads(format!("its name says \"{phrase}\""));
    }
    if has_unlisted_verb(tool) {
        return Guess::NoClue;
    }
    match (name, text) {
        (Some((word, Verb::WriteOrNoun)), _) if only_answers(tool, word) => Guess::Reads(format!(
            "its name says \"{word}\", and it names nothing to change"
        )),
        (Some((word, Verb::Read)), _) => Guess::Reads(format!("its name says \"{word}\"")),
        (_, Some((word, Verb::Read))) => Guess::Reads(format!("its description says \"{word}\"")),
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
            _ => Guess::NoClue,
        },
    }
}

/// Whether the name reads, and the first sentence does too and names no write.
pub(super) fn plainly_reads(tool: &Subject) -> bool {
    let opening = opening_verb(&tool.summary);
    [name_verb(tool), opening]
        .iter()
        .all(|said| matches!(said, Some((_, Verb::Read))))
        && write_in_text(tool, opening, true).is_none()
}

type Said<'a> = Option<(&'a str, Verb)>;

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

/// Whether a verb such as "convert" or "download" only hands its result back.
fn only_answers(tool: &Subject, verb: &str) -> bool {
    let text = words::of_text(tool.description);
    let keeps = text
        .iter()
        .any(|word| words::stems(word).any(|stem| words::is("keeping", &stem)));
    let names_a_thing = tool
        .arguments
        .iter()
        .any(|argument| words::has("stored-thing", &argument.words));
    let computes =
        words::is("computing", verb) && words::has("plain-value", &tool.name) && !names_a_thing;
    let hands_back = verb == "download"
        && words::any_of(&text, &["return", "returns"])
        && words::has("content", &text);
    !keeps && !tool.summary.is_empty() && (computes || hands_back)
}

/// The first plain verb of the name, else the first word that may be one.
fn name_verb<'a>(tool: &'a Subject) -> Said<'a> {
    let verbs = || {
        let said = tool.name.iter();
        said.filter_map(|word| Some((word.as_str(), Verb::of(word)?)))
    };
    // In "merge_list" or "run_query" the last word may be the object: only the description can tell.
    let described = opening_verb(&tool.summary).map(|(_, verb)| verb);
    let leads = |(_, verb): &(&str, Verb)| {
        *verb != Verb::WriteOrNoun || described == Some(Verb::WriteOrNoun)
    };
    verbs().find(leads).or_else(|| verbs().next())
}

/// The verb that a sentence opens with, past "Use this tool to", adverbs, and a label or product name.
fn opening_verb(sentence: &[String]) -> Said<'_> {
    let mut said = sentence
        .iter()
        .filter(|word| {
            !words::is("filler", word) && !words::is("filler", word.trim_end_matches('s'))
        })
        .filter(|word| !word.ends_with("ly") || Verb::of(word).is_some());
    let first = said.next()?;
    if words::stems(first).any(|stem| words::is("read-in-text", &stem)) {
        return Some((first, Verb::Read));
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

fn write_in_name(tool: &Subject, name: Said, text_reads: bool) -> Option<String> {
    let joined = tool.name.windows(2).find_map(|pair| match pair {
        [joiner, word] if words::is("joiner", joiner) => Verb::of(word)
            .filter(|verb| *verb != Verb::Read)
            .map(|_| word.clone()),
        _ => None,
    });
    // After a read verb, as in "get_update_history", a description that reads makes the word a noun.
    let excused = text_reads && matches!(name, Some((_, Verb::Read)));
    let plain = tool
        .name
        .iter()
        .find(|word| !excused && Verb::of(word).is_some_and(Verb::surely_writes));
    joined.or_else(|| plain.cloned()).or_else(|| {
        words::find("write-phrase", &tool.name).filter(|_| !excused || tool.name.len() == 2)
    })
}

fn write_in_text(tool: &Subject, opening: Said, name_reads: bool) -> Option<String> {
    if let Some((word, verb)) = opening
        && verb.surely_writes()
    {
        return Some(word.to_owned());
    }
    // A second verb agrees with the first, which tells "gets and updates" from "get status and updates".
    let third_person = opening.is_some_and(|(word, _)| word.ends_with('s'));
    let is_means =
        opening.is_some_and(|(word, _)| words::stems(word).any(|stem| words::is("means", &stem)));
    let second = tool.summary.windows(3).find_map(|run| {
        let [before, joiner, word] = run else {
            return None;
        };
        let verb = Verb::inflected(word).filter(|_| !word.ends_with("ing"))?;
        let after_verb = Verb::inflected(before) == Some(Verb::Read);
        let joined = words::is("joiner", joiner) || (joiner == "," && after_verb);
        if is_means && joiner == "to" && Verb::of(word).is_some_and(Verb::surely_writes) {
            return Some(word.clone());
        }
        let runs = verb == Verb::Run && !["run", "call"].contains(&word.trim_end_matches('s'));
        let writes = verb.surely_writes() || runs || (after_verb && verb != Verb::Read);
        (joined && writes && word.ends_with('s') == third_person).then(|| word.clone())
    });
    second
        .or_else(|| {
            words::sentences(tool.description)
                .take(20)
                .find_map(side_effect)
        })
        .or_else(|| words::find("consuming", &tool.summary).filter(|_| !name_reads))
}

/// "Creates the file if it is missing", "This also marks them as read".
fn side_effect(sentence: &str) -> Option<String> {
    let said = words::of_text(sentence);
    let mut rest = said.iter().map(String::as_str).peekable();
    let mut announced = false;
    while let Some(word) = rest.next_if(|word| {
        [
            "this",
            "tool",
            "it",
            "also",
            "will",
            "automatically",
            "optionally",
            "note",
            "warning",
            "can",
        ]
        .contains(word)
    }) {
        announced |= matches!(word, "will" | "can" | "optionally");
    }
    let word = rest.next()?;
    // A label such as "Updates: ..." is no verb.
    let labelled = sentence.to_lowercase().starts_with(&format!("{word}:"));
    let is_verb = announced || (word.ends_with('s') && Verb::of(word).is_none() && !labelled);
    (is_verb && words::stems(word).any(|stem| words::is("side-effect", &stem)))
        .then(|| word.to_owned())
}

fn write_in_arguments(tool: &Subject) -> Option<String> {
    let runs_code = words::has("run", &tool.name)
        || opening_verb(&tool.summary).is_some_and(|(_, verb)| verb == Verb::Run);
    tool.arguments.iter().find_map(|argument| {
        let name = argument.name;
        let first = argument.words.first()?;
        let acts =
            words::is("acting-flag", first) || words::has("destroying-flag", &argument.words);
        if argument.ends_with("code-argument") && runs_code && first != "filter" {
            Some(format!("it runs the code in \"{name}\""))
        } else if argument.saves_to_file() {
            Some(format!("it saves a file at \"{name}\""))
        } else if words::has("write-argument", &argument.words)
            || (argument.is_flag() && acts)
            || actions::has_acting_steps(argument)
        {
            Some(format!("it takes \"{name}\""))
        } else {
            None
        }
    })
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
    let sets_somewhere = tool
        .name
        .iter()
        .chain(&text)
        .any(|word| sets(word) && !word.ends_with("ing"));
    (gets_or_sets && !creates) || (bare_call && text.iter().any(reads) && sets_somewhere)
}
