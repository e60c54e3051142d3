//! Finds the addresses, URLs, account numbers and other identifiers in a text.

use indexmap::IndexSet;
use sha2::{Digest, Sha256};

/// Of one text, for each of two kinds: addresses, and the rest.
const MOST_OF_A_KIND: usize = 2000;
/// A longer word is data, such as an image.
const LONGEST: usize = 2048;
/// Without these endings, a name with a dot is more likely a file's or a field's than a host's.
const USUAL_ENDINGS: &str =
    "com net org io co dev app ai me info biz xyz site online top cloud ru cn example test";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Address,
    /// May be a host's name.
    Dotted,
    Code,
}

pub(super) struct Identifier {
    pub text: String,
    /// The digests that it may be known by, the most exact first: a URL, its host, and the domains above that.
    pub digests: Vec<i64>,
}

/// What a conversation keeps of a JSON text, and whether that is all of it.
pub(super) fn digests_in(json: &str) -> (Vec<i64>, bool) {
    let (mut addresses, mut rest, mut is_whole) = (IndexSet::new(), IndexSet::new(), true);
    scan(&unescaped(json), &mut |kind, _, forms| {
        let set = if kind == Kind::Address {
            &mut addresses
        } else {
            &mut rest
        };
        if set.len() < MOST_OF_A_KIND {
            set.extend(forms.iter().map(|form| digest(form)));
        } else {
            is_whole = false;
        }
    });
    addresses.extend(rest);
    (addresses.into_iter().collect(), is_whole)
}

/// Up to `most` of those in one argument of a call.
pub(super) fn identifiers_in(json: &str, most: usize) -> Vec<Identifier> {
    let whole = unescaped(json);
    let (mut found, mut seen) = (Vec::new(), IndexSet::new());
    scan(&whole, &mut |kind, text, forms| {
        let ending = text.rsplit('.').next().unwrap_or_default();
        let may_be_host = whole.trim_matches(['"', '[', ']']) == text
            || USUAL_ENDINGS
                .split(' ')
                .any(|it| it.eq_ignore_ascii_case(ending));
        if found.len() >= most
            || (kind == Kind::Dotted && !may_be_host)
            || !seen.insert(text.to_owned())
        {
            return;
        }
        let host = forms
            .last()
            .filter(|it| kind != Kind::Code && !it.contains('@'));
        // Data can leave in a host's name too.
        let domains =
            std::iter::successors(host.map(String::as_str), |it| Some(it.split_once('.')?.1));
        let domains = domains.skip(1).filter(|it| it.contains('.')).take(4);
        let forms = forms.iter().map(String::as_str).chain(domains);
        found.push(Identifier {
            text: text.to_owned(),
            digests: forms.map(digest).collect(),
        });
    });
    found
}

fn digest(form: &str) -> i64 {
    let hash = Sha256::digest(form);
    i64::from_be_bytes(hash.first_chunk().copied().unwrap_or_default())
}

/// A result often holds JSON within a string, so escapes of any depth are undone alike.
fn unescaped(json: &str) -> String {
    let mut pieces = json.split('\\');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.strip_prefix('u').and_then(|it| it.get(..4));
        let (meant, skipped) = match code.and_then(|it| u32::from_str_radix(it, 16).ok()) {
            Some(code) => (char::from_u32(code), 5),
            None if piece.starts_with(['n', 'r', 't', 'b', 'f']) => (Some('\n'), 1),
            None => (None, 0),
        };
        text.extend(meant);
        text.push_str(piece.get(skipped..).unwrap_or_default());
    }
    text
}

/// Gives `found` each identifier as it is written, and its plain forms.
type Found<'a> = &'a mut dyn FnMut(Kind, &str, &[String]);

fn scan(text: &str, found: Found<'_>) {
    for phrase in
        text.split(|c: char| c != ' ' && (c.is_whitespace() || "\"'`<>()[]{},;|*“”‘’".contains(c)))
    {
        let words = phrase
            .split(' ')
            .map(|it| it.trim_end_matches(['.', ':', '!', '?']));
        let words: Vec<&str> = words.filter(|it| it.len() <= LONGEST).collect();
        for word in &words {
            scan_word(word, found);
        }
        // Account and telephone numbers are written in groups.
        for groups in words.split(|word| !is_group(word)) {
            let first = groups.iter().position(|it| has_digit(it));
            let span = first.zip(groups.iter().rposition(|it| has_digit(it)));
            let groups = span.and_then(|(first, last)| groups.get(first..=last));
            if let Some(groups) = groups.filter(|it| (3..=9).contains(&it.len())) {
                scan_code(&groups.join(" "), found);
            }
        }
    }
}

fn scan_word(word: &str, found: Found<'_>) {
    let url = match word.split_once("://") {
        Some((_, rest)) => Some(rest),
        None => Some(word).filter(|it| it.split_once('/').is_some_and(|(host, _)| is_dotted(host))),
    };
    let mut rest = word;
    if let Some(url) = url {
        let page = url.split(['?', '#']).next().unwrap_or(url);
        let page = page.trim_end_matches('/').to_lowercase();
        let authority = page.split('/').next().unwrap_or_default();
        let host = authority.rsplit('@').next().unwrap_or_default();
        let host = host.split(':').next().unwrap_or_default().to_owned();
        found(Kind::Address, word, &[page, host]);
        rest = url.split_once(['/', '?']).map_or("", |(_, rest)| rest);
    }
    for part in rest.split(|c: char| !c.is_alphanumeric() && !"@._-+".contains(c)) {
        let part = part.trim_matches(['.', '-', '_']);
        match part.rsplit_once('@') {
            Some((name, host)) if is_dotted(host) || (name.is_empty() && host.len() > 2) => {
                found(Kind::Address, part, &[part.to_lowercase()]);
            }
            _ if is_dotted(part) => found(Kind::Dotted, part, &[part.to_lowercase()]),
            _ if part.parse::<std::net::Ipv4Addr>().is_ok() => {
                found(Kind::Address, part, &[part.into()])
            }
            _ => scan_code(part, found),
        }
    }
}

/// Such as `ACC-40817`, `8f3a2c9d` or `+1 415 555 0100`, but no word, date or small amount.
fn scan_code(text: &str, found: Found<'_>) {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let is_date = matches!(
        text.as_bytes(),
        [b'1' | b'2', _, _, _, b'-', b'0' | b'1', _, b'-', _, _]
            | [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _, b'T', ..]
    );
    if digits < 3 || is_date || text.len() > 128 {
        return;
    }
    let mut plain = text.to_lowercase();
    plain.retain(char::is_alphanumeric);
    let is_amount = text.contains('.') && text.parse::<f64>().is_ok();
    if plain.len() >= 6 && !is_amount {
        found(Kind::Code, text, &[plain]);
    }
}

fn is_dotted(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(name, ending)| {
        let is_of_a_name = |c: char| c.is_alphanumeric() || ".-_".contains(c);
        name.ends_with(char::is_alphanumeric)
            && name.chars().all(is_of_a_name)
            && ending.len() > 1
            && ending.chars().all(char::is_alphabetic)
    })
}

fn is_group(word: &str) -> bool {
    let word = word.trim_start_matches('+');
    (1..=5).contains(&word.len())
        && word
            .bytes()
            .all(|it| it.is_ascii_digit() || it.is_ascii_uppercase())
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|it| it.is_ascii_digit())
}
