//! One example name for each way in which a set of patterns can treat a name.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use indexmap::IndexSet;

use crate::Pattern;

/// Patterns such as `*a*` multiply the cases, so the search stops here, beyond what the patterns' own lengths need.
const MOST_EXTRA_STATES: usize = 4000;

const MOST_SEARCHES: usize = 4;

/// For each pattern that can still fit, each position that the name so far may have reached in it.
type State = BTreeSet<(usize, usize)>;

struct Automaton(Vec<Vec<char>>);

/// Each pattern is matched against its lead followed by the name. The flag says whether every case was reached.
pub(super) fn examples(patterns: &[(String, Pattern)]) -> (Vec<String>, bool) {
    // An exact name is its own example. It enters the search only where that took it for the example of a pattern.
    let (exact, mut searched): (Vec<_>, Vec<_>) = patterns
        .iter()
        .cloned()
        .partition(|(_, pattern)| pattern.is_exact());
    let named = exact
        .iter()
        .filter_map(|(lead, name)| name.as_str().strip_prefix(lead.as_str()));
    let mut named: IndexSet<&str> = named.filter(|name| !name.is_empty()).collect();
    for _ in 0..MOST_SEARCHES {
        let (mut names, whole) = search(&searched);
        let taken = names
            .iter()
            .filter(|name| named.shift_remove(name.as_str()));
        let taken = Vec::from_iter(taken.map(|name| (String::new(), Pattern::new(name))));
        if taken.is_empty() || !whole {
            names.extend(named.into_iter().map(str::to_owned));
            return (names, whole);
        }
        searched.extend(taken);
    }
    search(patterns)
}

/// Keeps one of the names that the same patterns fit, where those of one sort and lead count as the same.
pub(super) fn distinct<'a>(
    mut names: Vec<String>,
    patterns: impl Iterator<Item = (&'a (String, Pattern), Option<usize>)>,
) -> Vec<String> {
    let (mut exact, mut wild) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for (index, ((lead, pattern), sort)) in patterns.enumerate() {
        let mark = (lead, sort.ok_or(index));
        if !pattern.is_exact() {
            wild.push((lead, pattern, mark));
        } else if let Some(name) = pattern.as_str().strip_prefix(lead.as_str()) {
            exact.entry(name).or_default().push(mark);
        }
    }
    let mut seen = HashSet::new();
    names.retain(|name| {
        let fitting = wild
            .iter()
            .filter(|(lead, pattern, _)| match lead.as_str() {
                "" => pattern.matches(name),
                _ => pattern.matches(&format!("{lead}{name}")),
            });
        let named = exact.get(name.as_str()).into_iter().flatten();
        seen.insert(BTreeSet::from_iter(
            fitting.map(|(.., mark)| mark).chain(named),
        ))
    });
    names
}

fn search(patterns: &[(String, Pattern)]) -> (Vec<String>, bool) {
    let automaton = Automaton(
        patterns
            .iter()
            .map(|(_, pattern)| pattern.as_str().chars().collect())
            .collect(),
    );
    let mut start = State::new();
    for (index, (lead, _)) in patterns.iter().enumerate() {
        start.extend(automaton.run(automaton.skip_stars([(index, 0)]), lead));
    }
    let (mut names, mut cases) = (Vec::new(), HashSet::new());
    let mut offer = |name: &str, state: &State| {
        if !name.is_empty() && cases.insert(automaton.fitting(state)) {
            names.push(name.to_owned());
        }
    };
    // Readable names go first; the search then adds only the cases that they miss.
    let readable = patterns
        .iter()
        .filter(|(_, pattern)| !pattern.is_exact())
        .filter_map(|(lead, pattern)| {
            Some(
                pattern
                    .as_str()
                    .strip_prefix(lead.as_str())?
                    .replace('*', "example"),
            )
        });
    for name in ["example".to_owned()]
        .into_iter()
        .chain(readable.filter(|name| !name.contains('/')))
    {
        offer(&name, &automaton.run(start.clone(), &name));
    }

    let most = MOST_EXTRA_STATES + automaton.0.iter().map(Vec::len).sum::<usize>();
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(String::new(), start)]);
    while let Some((name, state)) = queue.pop_front() {
        let expected: BTreeSet<_> = state
            .iter()
            .filter_map(|place| automaton.at(*place))
            .filter(|c| *c != '*')
            .collect();
        let other = ('a'..='z')
            .rev()
            .chain('\u{e0}'..)
            .find(|c| !expected.contains(c));
        for c in expected.into_iter().chain(other) {
            let (name, next) = (format!("{name}{c}"), automaton.step(&state, c));
            offer(&name, &next);
            if seen.insert(next.clone()) {
                queue.push_back((name, next));
            }
        }
        if seen.len() > most {
            return (names, false);
        }
    }
    (names, true)
}

impl Automaton {
    fn at(&self, (pattern, position): (usize, usize)) -> Option<char> {
        self.0.get(pattern)?.get(position).copied()
    }

    fn skip_stars(&self, places: impl IntoIterator<Item = (usize, usize)>) -> State {
        let past_star = |place: &(usize, usize)| {
            (self.at(*place) == Some('*')).then_some((place.0, place.1 + 1))
        };
        let mut state = State::new();
        for place in places
            .into_iter()
            .flat_map(|place| std::iter::successors(Some(place), past_star))
        {
            state.insert(place);
        }
        // A star that is reached can take whatever earlier positions in its pattern could, so those are dropped.
        let mut star = None;
        let needed = |place: &(usize, usize)| {
            let behind = star == Some(place.0);
            if self.at(*place) == Some('*') {
                star = Some(place.0);
            }
            !behind
        };
        state.into_iter().rev().filter(needed).collect()
    }

    fn step(&self, state: &State, c: char) -> State {
        self.skip_stars(state.iter().filter_map(|place| match self.at(*place)? {
            '*' => Some(*place),
            expected => (expected == c).then_some((place.0, place.1 + 1)),
        }))
    }

    fn run(&self, state: State, text: &str) -> State {
        text.chars().fold(state, |state, c| self.step(&state, c))
    }

    fn fitting(&self, state: &State) -> Vec<usize> {
        state
            .iter()
            .filter(|place| self.at(**place).is_none())
            .map(|place| place.0)
            .collect()
    }
}
