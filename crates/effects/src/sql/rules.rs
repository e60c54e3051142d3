//! The tables of token patterns in `tables/`, whose notation `tables/README.md` gives.
//!
//! Matching never goes back over what an element has taken, so its time is linear in the tokens it covers.

use std::collections::HashMap;
use std::ops::Range;

use super::Dialect;
use super::token::{Kind, Token, is_at};

/// One table's rows for one dialect, by the token that can start them.
pub(super) struct Rules<T>(HashMap<&'static str, Vec<(Vec<Element>, T)>>);

#[derive(Debug, Default)]
pub(super) struct Match {
    /// The index after the last token taken.
    pub end: usize,
    pub tables: Vec<Range<usize>>,
    pub inner: Option<(Inner, Range<usize>)>,
}

/// Tokens that a row hands on to be judged.
#[derive(Debug, Clone, Copy)]
pub(super) enum Inner {
    Statement,
    Query,
    /// From a `WHERE` on.
    Filter,
    /// Columns, constraints and options, perhaps ending in a query.
    Definition,
}

#[derive(Debug, Clone)]
enum Element {
    OneOf(Vec<&'static str>),
    Optional(Vec<Element>),
    Repeated(Vec<Element>),
    Lookahead(Vec<Element>),
    Kind(&'static [Kind]),
    Group,
    Table,
    /// Whole tokens and groups, up to one of these or the end.
    Until(Vec<&'static str>),
    /// Anything that can hold no expression, up to a `WHERE` or the end.
    Plain,
    Inner(Inner),
    End,
}

/// The lines of a table without comments, each with the words of the `[heading]` above it.
pub(super) fn lines(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut heading = "";
    table.lines().map(str::trim).filter_map(move |line| {
        if let Some(name) = line.strip_prefix('[').and_then(|l| l.strip_suffix(']')) {
            heading = name;
            return None;
        }
        (!line.is_empty() && !line.starts_with("//")).then_some((heading, line))
    })
}

impl<T: Clone> Rules<T> {
    /// `outcome` reads what follows a row's `=>`.
    pub fn load(table: &'static str, dialect: Dialect, outcome: fn(&'static str) -> T) -> Self {
        let mut rows: HashMap<_, Vec<_>> = HashMap::new();
        for (dialects, line) in lines(table) {
            let (pattern, result) = line.rsplit_once("=>").unwrap_or((line, ""));
            if !dialects.contains(dialect.name()) {
                continue;
            }
            let elements = compile(&mut pattern.split_whitespace());
            if let Some((Element::OneOf(firsts), rest)) = elements.split_first() {
                for first in firsts {
                    let row = (rest.to_vec(), outcome(result.trim()));
                    rows.entry(*first).or_default().push(row);
                }
            }
        }
        Rules(rows)
    }

    /// The first row that fits at `at`.
    pub fn find(&self, tokens: &[Token<'_>], at: usize) -> Option<(&T, Match)> {
        let first = tokens.get(at).filter(|token| !token.qualified)?;
        if matches!(first.kind, Kind::Quoted | Kind::String) {
            return None;
        }
        self.0
            .get(&*first.text)?
            .iter()
            .find_map(|(rest, outcome)| {
                let mut found = Match::default();
                found.end = sequence(rest, tokens, at + 1, &mut found)?;
                Some((outcome, found))
            })
    }
}

fn compile(words: &mut impl Iterator<Item = &'static str>) -> Vec<Element> {
    let mut elements = Vec::new();
    while let Some(word) = words.next() {
        elements.push(match word {
            "]" | "}" => break,
            "[" => Element::Optional(compile(words)),
            "{" => Element::Repeated(compile(words)),
            "&[" => Element::Lookahead(compile(words)),
            "()" => Element::Group,
            "$" => Element::End,
            "<table>" => Element::Table,
            "<name>" => Element::Kind(&[Kind::Word, Kind::Quoted]),
            "<value>" => Element::Kind(&[Kind::String, Kind::Number, Kind::Quoted]),
            "<variable>" => Element::Kind(&[Kind::Variable]),
            "<operator>" => Element::Kind(&[Kind::Operator]),
            "<plain>" => Element::Plain,
            "<statement>" => Element::Inner(Inner::Statement),
            "<query>" => Element::Inner(Inner::Query),
            "<filter>" => Element::Inner(Inner::Filter),
            "<definition>" => Element::Inner(Inner::Definition),
            _ => match word.strip_prefix("...") {
                Some(stops) => Element::Until(stops.split('|').collect()),
                None => Element::OneOf(word.split('|').collect()),
            },
        });
    }
    elements
}

/// Where `elements` end if they fit at `at`. If they do not, `found` keeps none of their tables.
fn sequence(
    elements: &[Element],
    tokens: &[Token<'_>],
    at: usize,
    found: &mut Match,
) -> Option<usize> {
    let tables = found.tables.len();
    let end = elements
        .iter()
        .try_fold(at, |at, element| step(element, tokens, at, found));
    if end.is_none() {
        found.tables.truncate(tables);
    }
    end
}

fn step(element: &Element, tokens: &[Token<'_>], at: usize, found: &mut Match) -> Option<usize> {
    let one = |fits: &dyn Fn(&Token<'_>) -> bool| fits(tokens.get(at)?).then_some(at + 1);
    match element {
        Element::OneOf(words) => one(&|token| words.iter().any(|word| token.is(word))),
        Element::Kind(kinds) => one(&|token| kinds.contains(&token.kind)),
        Element::Optional(inner) => sequence(inner, tokens, at, found).or(Some(at)),
        Element::Lookahead(inner) => sequence(inner, tokens, at, found).map(|_| at),
        Element::Repeated(inner) => {
            let mut at = at;
            while let Some(next) = sequence(inner, tokens, at, found).filter(|next| *next > at) {
                at = next;
            }
            Some(at)
        }
        Element::Group => tokens
            .get(at)
            .filter(|t| t.is("("))
            .map(|t| at + t.reach + 1),
        Element::Table => {
            let mut end = one(&|token| token.is_name() || token.kind == Kind::String)?;
            while is_at(tokens, end, ".") && tokens.get(end + 1).is_some_and(Token::is_name) {
                end += 2;
            }
            found.tables.push(at..end);
            Some(end)
        }
        Element::Until(stops) => Some(until(stops, tokens, at)),
        Element::Plain => {
            let end = until(&["where"], tokens, at);
            let plain = |token: &Token<'_>| !token.is("(") && !token.is(":=");
            tokens.get(at..end)?.iter().all(plain).then_some(end)
        }
        Element::Inner(kind) => {
            let end = until(&[")"], tokens, at);
            (end > at || matches!(kind, Inner::Definition)).then(|| {
                found.inner = Some((*kind, at..end));
                end
            })
        }
        Element::End => (at == tokens.len()).then_some(at),
    }
}

fn until(stops: &[&str], tokens: &[Token<'_>], mut at: usize) -> usize {
    while let Some(token) = tokens.get(at) {
        if !token.qualified && stops.iter().any(|stop| token.is(stop)) {
            break;
        }
        at += token.reach + 1;
    }
    at
}
