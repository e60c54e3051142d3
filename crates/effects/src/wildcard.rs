//! The one kind of pattern that the tables and the policy have.

/// Whether `text` fits `pattern`, in which `*` is any run of characters, the empty one too.
#[inline]
pub fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(between) = text.strip_prefix(head).and_then(|t| t.strip_suffix(tail)) else {
        return false;
    };
    // The leftmost place for each piece leaves the most room for the next, so nothing backtracks.
    middle
        .split('*')
        .try_fold(between, |left, piece| Some(left.split_once(piece)?.1))
        .is_some()
}
