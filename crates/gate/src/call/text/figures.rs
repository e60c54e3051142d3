//! Half of a figure reads as another figure.

/// The start of `text`, of at most `bytes`. It ends before a figure rather than inside one, unless that leaves nothing.
pub fn start_of(text: &str, bytes: usize) -> &str {
    let is_in_figure = |c: char| c.is_numeric() || matches!(c, '.' | ',' | '-');
    let (start, rest) = text.split_at(text.floor_char_boundary(bytes));
    let before_figure = start.trim_end_matches(is_in_figure);
    if rest.starts_with(is_in_figure) && !before_figure.is_empty() {
        return before_figure;
    }
    start
}
