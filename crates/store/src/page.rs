//! A page is bounded in bytes as well as in items.

/// Stored bytes. An ordinary page of a thousand items is smaller.
const PAGE_BYTES: usize = 4 << 20;

/// How many items of these sizes make a page, or `None` if all of them do. One always does.
pub fn fitting(sizes: impl IntoIterator<Item = usize>) -> Option<u32> {
    let mut total = 0;
    for (count, size) in (0..).zip(sizes) {
        total += size;
        if total > PAGE_BYTES && count > 0 {
            return Some(count);
        }
    }
    None
}

/// Reads a column of sizes.
pub(crate) fn size(mut row: crate::Row) -> crate::Result<usize> {
    Ok(usize::try_from(row.int()?).unwrap_or_default())
}
