//! The tokens that providers say they have used.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    /// With those read from the cache and written to it.
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cache_read_tokens: u64,
    pub cache_write_tokens: u64,
}

impl Usage {
    /// `None` is no report, which differs from no tokens.
    pub fn add(total: &mut Option<Self>, more: Option<Self>) {
        let Some(more) = more else { return };
        let total = total.get_or_insert_default();
        for (sum, count) in [
            (&mut total.input_tokens, more.input_tokens),
            (&mut total.output_tokens, more.output_tokens),
            (&mut total.cache_read_tokens, more.cache_read_tokens),
            (&mut total.cache_write_tokens, more.cache_write_tokens),
        ] {
            *sum = sum.saturating_add(count);
        }
    }
}
