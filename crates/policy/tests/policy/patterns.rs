use askfirst_policy::Pattern;

/// Every text of up to `longest` of these characters.
fn texts(alphabet: &str, longest: usize) -> Vec<String> {
    let longer = |texts: &Vec<String>| {
        Some(texts.iter().flat_map(|text| alphabet.chars().map(move |next| format!("{text}{next}"))).collect())
    };
    std::iter::successors(Some(vec![String::new()]), longer).take(longest + 1).flatten().collect()
}

/// The definition, tried in every way.
fn fits(pattern: &str, text: &str) -> bool {
    let mut rest = pattern.chars();
    match rest.next() {
        None => text.is_empty(),
        Some('*') => (0..=text.len()).filter_map(|at| text.get(at..)).any(|tail| fits(rest.as_str(), tail)),
        Some(first) => text.strip_prefix(first).is_some_and(|tail| fits(rest.as_str(), tail)),
    }
}

#[test]
fn every_short_pattern_fits_what_its_definition_says() {
    let names = texts("aé*", 5);
    for pattern in texts("aé*", 6).into_iter().map(Pattern::new) {
        for name in &names {
            assert_eq!(pattern.matches(name), fits(pattern.as_str(), name), "{pattern} and {name}");
        }
    }
}

#[test]
fn a_pattern_covers_another_exactly_when_it_fits_all_that_the_other_fits() {
    let (patterns, names) = (texts("ab*", 4), texts("abc", 4));
    for narrow in patterns.iter().map(Pattern::new) {
        let fitting: Vec<_> = names.iter().filter(|name| narrow.matches(name)).collect();
        for wide in patterns.iter().map(Pattern::new) {
            assert_eq!(wide.covers(&narrow), fitting.iter().all(|name| wide.matches(name)), "{wide} and {narrow}");
        }
    }
}

#[test]
fn many_stars_do_not_backtrack() {
    assert!(!Pattern::new("*a".repeat(1000) + "*b*").matches(&"a".repeat(1_000_000)));
}
