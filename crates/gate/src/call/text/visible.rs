//! Makes characters that hide, move or reorder text show as escapes.

use std::borrow::Cow;

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};

/// `text` with control, invisible and direction-changing characters as escapes. Line feeds and tabs stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    escape(text, |c| c != '\n' && c != '\t' && is_unseen(c))
}

/// As [`visible`], for a place that holds one line.
pub fn visible_line(text: &str) -> Cow<'_, str> {
    escape(text, is_unseen)
}

fn is_unseen(c: char) -> bool {
    use GeneralCategory::*;
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    matches!(
        category,
        Control
            | Format
            | LineSeparator
            | ParagraphSeparator
            | SpaceSeparator
            | PrivateUse
            | Unassigned
    ) || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

fn escape(text: &str, must_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.chars().any(&must_escape) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        if must_escape(c) {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    shown.into()
}
