//! What the two kinds of table have in common: a block of lines for each program.

use memchr::memmem;

/// Blank lines part the blocks, and comments may stand before one. Every hook goes through all of them.
pub(super) fn blocks(table: &'static str) -> impl Iterator<Item = &'static str> {
    let mut start = 0;
    let ends = memmem::find_iter(table.as_bytes(), "\n\n").chain([table.len()]);
    ends.filter_map(move |end| {
        let mut block = table.get(std::mem::replace(&mut start, end + 2)..end)?;
        while block.starts_with('#') {
            block = block.split_once('\n').map_or("", |(_, rest)| rest);
        }
        Some(block)
    })
}
