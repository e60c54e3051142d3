//! Signs that a tool changes something. Each gives the words that show it.

use super::effect::{Said, name_verb, opening_verb};
use super::words::{self, Verb};
use super::{Subject, actions, reads};

/// The first such sign, as a clause.
pub(super) fn any(tool: &Subject) -> Option<String> {
    let name = name_verb(tool);
    let text = opening_verb(&tool.summary);
    let reads = |said: Said| matches!(said, Some((_, Verb::Read)));
    in_name(tool, name, reads(text))
        .map(|word| format!("its name says \"{word}\""))
        .or_else(|| {
            let word = in_text(tool, text, reads(name))?;
            Some(format!("its description says \"{word}\""))
        })
        .or_else(|| in_arguments(tool))
}

fn in_name(tool: &Subject, name: Said, text_reads: bool) -> Option<String> {
    let joined = tool.name.windows(2).find_map(|pair| match pair {
        [joiner, word] if words::is("joiner", joiner) => Verb::of(word)
            .filter(|verb| *verb != Verb::Read)
            .map(|_| word.clone()),
        _ => None,
    });
    // After a read verb, as in "get_update_history", a description that reads makes the word a noun.
    let excused = text_reads && matches!(name, Some((_, Verb::Read))) || looks_at_its_name(tool);
    // So does its place, in "get_login_failures".
    let middle = match tool.name.as_slice() {
        [first, middle @ .., _] if words::is("looking", first) => middle,
        _ => &[],
    };
    let plain = tool.name.iter().find(|word| {
        let is_noun = excused || middle.contains(word) && words::is("also-noun", word);
        !is_noun && Verb::of(word).is_some_and(Verb::surely_writes)
    });
    joined.or_else(|| plain.cloned()).or_else(|| {
        words::find("write-phrase", &tool.name).filter(|_| !excused || tool.name.len() == 2)
    })
}

/// "upload_status: Get the status of an upload".
fn looks_at_its_name(tool: &Subject) -> bool {
    let (Some(last), Some((verb, _))) = (tool.name.last(), opening_verb(&tool.summary)) else {
        return false;
    };
    let is_named = |word: &String| tool.summary.contains(word);
    let mut changes = (tool.name.iter()).filter(|it| Verb::of(it).is_some_and(Verb::surely_writes));
    words::stems(verb).any(|stem| words::is("looking", &stem))
        && words::is("read-noun", last)
        && changes
            .all(|word| is_named(last) && is_named(word) || words::is("noun-before-noun", word))
}

pub(super) fn in_text(tool: &Subject, opening: Said, name_reads: bool) -> Option<String> {
    if let Some((word, verb)) = opening
        && verb.surely_writes()
    {
        return Some(word.to_owned());
    }
    if let [verb, what, ..] = tool.summary.as_slice()
        && Verb::inflected(verb) == Some(Verb::Run)
        && ["any", "arbitrary"].contains(&what.as_str())
        && !words::has("harmless", &tool.summary)
    {
        return Some(format!("{verb} {what}"));
    }
    if let Some((verb, Verb::Run)) = opening
        && words::any_of(&tool.summary, &["cli"])
        && !words::has("harmless", &tool.summary)
    {
        return Some(format!("{verb} … cli"));
    }
    // "Display a notification".
    if let [verb, article, ..] = tool.summary.as_slice()
        && ["show", "display"].contains(&verb.trim_end_matches('s'))
        && article == "a"
        && let Some(what) = tool
            .summary
            .iter()
            .take(4)
            .find(|it| words::is("pop-up", it))
    {
        return Some(format!("{verb} a {what}"));
    }
    // "Show (unhide) a column".
    if let Some((verb, gloss)) = tool.first_sentence.split_once(" (")
        && let Some((gloss, _)) = gloss.split_once(')')
        && !verb.contains(' ')
        && Verb::inflected(gloss).is_some_and(Verb::surely_writes)
    {
        return Some(gloss.to_owned());
    }
    // A second verb agrees with the first, which tells "gets and updates" from "get status and updates".
    let third_person = opening.is_some_and(|(word, _)| word.ends_with('s'));
    let is_means =
        opening.is_some_and(|(word, _)| words::stems(word).any(|stem| words::is("means", &stem)));
    let second = without_purpose(tool, opening)
        .windows(3)
        .enumerate()
        .find_map(|(at, run)| {
            let [before, joiner, word] = run else {
                return None;
            };
            let verb = Verb::inflected(word).filter(|_| !word.ends_with("ing"))?;
            // Late in a sentence, as in "for queries, news and more", such a word is a noun.
            let after_verb = Verb::inflected(before) == Some(Verb::Read) && at < 6;
            // "Calculates or evaluates an expression" says one thing twice.
            if before.starts_with("calculat") && word.starts_with("evaluat") {
                return None;
            }
            // "Get view and edit restrictions".
            if name_reads && at == 1 && after_verb && opening.is_some_and(|(it, _)| it != before) {
                return None;
            }
            let joined = words::is("joiner", joiner) || (joiner == "," && after_verb);
            if is_means && joiner == "to" && Verb::of(word).is_some_and(Verb::surely_writes) {
                return Some(word.clone());
            }
            let runs = verb == Verb::Run && !["run", "call"].contains(&word.trim_end_matches('s'));
            let acts = words::stems(word).any(|stem| words::is("acting", &stem))
                && (!name_reads || has_object(tool.summary.get(at + 3)));
            // "Fetch and convert a page" changes only the answer.
            let shapes = (name_reads || word.starts_with("format"))
                && words::stems(word).any(|stem| words::is("shaping", &stem));
            let follows = after_verb && verb != Verb::Read && !shapes;
            let writes = verb.surely_writes() || runs || acts || follows;
            // "Get the end and start times".
            let next = tool.summary.get(at + 3).filter(|_| !after_verb);
            let is_noun = next.is_some_and(|next| words::is("attribute", next));
            (joined && writes && !is_noun && word.ends_with('s') == third_person)
                .then(|| word.clone())
        });
    second
        .or_else(|| {
            words::sentences(tool.description)
                .take(20)
                .find_map(side_effect)
        })
        .or_else(|| unspaced(tool.first_sentence, name_reads).map(str::to_owned))
        .or_else(|| words::find("consuming", &tool.summary).filter(|_| !name_reads))
}

/// Tells "and store it" from "and store hours".
fn has_object(next: Option<&String>) -> bool {
    next.is_some_and(|next| words::is("determiner", next) || next == "in")
}

/// In "获取发布信息" (get release notes), what follows the read verb in its clause is the object.
fn unspaced(sentence: &str, name_reads: bool) -> Option<&'static str> {
    // After "包含" (including) come the parts of the answer, unless the text goes on with "and" or "then".
    let sentence = words::within("including-unspaced", sentence)
        .and_then(|word| sentence.split_once(word))
        .filter(|(before, _)| name_reads && words::within("read-unspaced", before).is_some())
        .filter(|(_, after)| !after.contains(['并', '並', '后', '後', '。']))
        .map_or(sentence, |(before, _)| before);
    let mut clauses = sentence.split([
        '并', '並', '和', '或', '且', '及', '后', '後', '再', '、', '，', ',', '；', '。', '/',
    ]);
    clauses.find_map(|clause| {
        let opens_with_a_read = words::within("read-unspaced", clause)
            .is_some_and(|verb| clause.trim_start().starts_with(verb));
        words::within("write-unspaced", clause).filter(|_| !(name_reads && opens_with_a_read))
    })
}

/// In "List the revisions - use this to review or restore one", it is the caller who restores.
fn without_purpose<'a>(tool: &'a Subject, opening: Said) -> &'a [String] {
    let only_looks = words::has("looking", &tool.name)
        && opening
            .is_some_and(|(verb, _)| words::stems(verb).any(|stem| words::is("looking", &stem)));
    let purpose = tool
        .summary
        .windows(2)
        .position(|pair| words::is("purpose", &pair.join("+")));
    let before = purpose
        .filter(|at| only_looks && *at > 0)
        .and_then(|at| tool.summary.get(..at));
    before.unwrap_or(&tool.summary)
}

/// "Creates the file if it is missing", "This also marks them as read".
fn side_effect(sentence: &str) -> Option<String> {
    let said = words::of_text(sentence);
    if let Some(phrase) = words::find("saved", &said) {
        return Some(phrase);
    }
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
    let labelled = (sentence.to_lowercase().trim_start_matches(['-', '*', ' ']))
        .starts_with(&format!("{word}:"));
    // "Updates every minute" and "Can consume many tokens" say nothing of what a call changes.
    let is_remark = rest.peek().is_some_and(|next| words::is("remark", next))
        || word == "sends" && said.windows(2).any(|pair| pair == ["get", "request"])
        || word.starts_with("consume") && rest.any(|word| words::is("cost", word));
    let is_verb = announced || (word.ends_with('s') && Verb::of(word).is_none() && !labelled);
    (is_verb && !is_remark && words::stems(word).any(|stem| words::is("side-effect", &stem)))
        .then(|| word.to_owned())
}

fn in_arguments(tool: &Subject) -> Option<String> {
    let runs_code = words::has("run", &tool.name)
        || opening_verb(&tool.summary).is_some_and(|(_, verb)| verb == Verb::Run);
    tool.arguments.iter().find_map(|argument| {
        let name = argument.name;
        let first = argument.words.first()?;
        let is_bookkeeping = first == "update" && argument.ends_with("bookkeeping");
        let acts = words::is("acting-flag", first) && !is_bookkeeping || argument.removes();
        if argument.ends_with("code-argument")
            && runs_code
            && first != "filter"
            && !reads::does_sums(tool)
        {
            Some(format!("it runs the code in \"{name}\""))
        } else if argument.saves_to_file()
            || name == "filename" && words::any_of(&tool.name, &["screenshot"])
        {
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
