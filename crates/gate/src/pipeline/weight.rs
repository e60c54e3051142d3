//! How much of the store a call takes, and cutting down one that will never run.

use askfirst_store::calls::Call;
use serde_json::value::RawValue;

use crate::call::text::{for_log, mask_text};

/// In bytes. A denied call keeps no larger part whole.
const LARGEST_KEPT: usize = 16 << 10;

/// About what the rows of a small call take. Only a call that is turned away is charged for them.
pub(super) const REFUSAL: usize = 2 << 10;

/// The bytes of the parts whose size the caller chooses.
pub(super) fn of(call: &Call) -> usize {
    let details = &call.details;
    let parts = [&call.snapshot, &call.result, &details.context, &details.job];
    let given: usize = parts.into_iter().flatten().map(|it| it.get().len()).sum();
    let quoted = details
        .judgement
        .part
        .as_ref()
        .map_or(0, |it| it.text.len());
    call.arguments.get().len() + given + quoted
}

/// Keeps of each large part what the log would: its start, its length and its hash.
pub(super) fn cut_down(call: &mut Call) {
    let details = &mut call.details;
    call.snapshot = None;
    details.card.preview.take_if(|it| it.len() > LARGEST_KEPT);
    let others = [&mut details.context, &mut details.job]
        .into_iter()
        .flatten();
    for json in others.chain([&mut call.arguments]) {
        if json.get().len() > LARGEST_KEPT {
            *json = for_log(json).unwrap_or_else(|| RawValue::NULL.to_owned());
        }
    }
    if let Some(part) = details
        .judgement
        .part
        .as_mut()
        .filter(|it| it.text.len() > LARGEST_KEPT)
    {
        part.text
            .truncate(part.text.floor_char_boundary(LARGEST_KEPT));
        part.text = format!("{}…", mask_text(&part.text));
    }
}
