use askfirst_policy::Pattern;
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::mutations::rounds;

/// Every text of up to `longest` of these characters.
fn texts(alphabet: &str, longest: usize) -> Vec<String> {
    let longer = |texts: &Vec<String>| {
        Some(
            texts
                .iter()
                .flat_map(|text| alphabet.chars().map(move |next| format!("{text}{next}")))
                .collect(),
        )
    };
    std::iter::successors(Some(vec![String::new()]), longer)
        .take(longest + 1)
        .flatten()
        .collect()
}

/// The definition, tried in every way.
fn fits(pattern: &str, text: &str) -> bool {
    let mut rest = pattern.chars();
    match rest.next() {
        None => text.is_empty(),
        Some('*') => (0..=text.len())
            .filter_map(|at| text.get(at..))
            .any(|tail| fits(rest.as_str(), tail)),
        Some(first) => text
            .strip_prefix(first)
            .is_some_and(|tail| fits(rest.as_str(), tail)),
    }
}

#[test]
fn every_short_pattern_fits_what_its_definition_says() {
    let names = texts("aé*", 5);
    for pattern in texts("aé*", 6).into_iter().map(Pattern::new) {
        for name in &names {
            assert_eq!(
                pattern.matches(name),
                fits(pattern.as_str(), name),
                "{pattern} and {name}"
            );
        }
    }
}

#[test]
fn a_pattern_covers_another_exactly_when_it_fits_all_that_the_other_fits() {
    let (patterns, names) = (texts("ab*", 4), texts("abc", 4));
    for narrow in patterns.iter().map(Pattern::new) {
        let fitting: Vec<_> = names.iter().filter(|name| narrow.matches(name)).collect();
        for wide in patterns.iter().map(Pattern::new) {
            assert_eq!(
                wide.covers(&narrow),
                fitting.iter().all(|name| wide.matches(name)),
                "{wide} and {narrow}"
            );
        }
    }
}

#[test]
fn many_stars_do_not_backtrack() {
    assert!(!Pattern::new("*a".repeat(1000) + "*b*").matches(&"a".repeat(1_000_000)));
}

#[test]
fn longer_patterns_fit_what_their_definition_says() {
    let pieces = |random: &mut StdRng, most| -> String {
        let pieces = [
            "a", "a", "ab", "A", "é", "😀", "/", "?", ".", "[a]", "\\", " ", "\n", "\0", "*", "*",
            "*",
        ];
        (0..random.random_range(0..most))
            .map(|_| *pieces.choose(random).unwrap())
            .collect()
    };
    let mut answers = [0; 2];
    for mut random in rounds(5000) {
        let pattern = Pattern::new(pieces(&mut random, 10));
        // The pattern's own text with some of it replaced, so that it nearly fits.
        let vary = |it: char| {
            if it == '*' || random.random_bool(0.1) {
                pieces(&mut random, 3)
            } else {
                it.into()
            }
        };
        let name: String = pattern.as_str().chars().map(vary).collect();
        assert_eq!(
            pattern.matches(&name),
            fits(pattern.as_str(), &name),
            "{pattern} and {name:?}"
        );
        answers[usize::from(pattern.matches(&name))] += 1;
    }
    assert!(!answers.contains(&0), "{answers:?}");
}
