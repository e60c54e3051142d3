//! Reads server-sent events, holding no more than a limit of any one.

use std::time::Duration;

use crate::lines::{Line, Lines};

pub(super) struct Events {
    lines: Lines,
    limit: usize,
    data: Vec<u8>,
    /// Where an old server lets a broken stream be picked up again, and how soon.
    pub last_id: Option<String>,
    pub retry: Duration,
}

pub(super) struct TooLarge;

impl Events {
    pub fn new(limit: usize) -> Self {
        Self {
            lines: Self::lines(limit),
            limit,
            data: Vec::new(),
            last_id: None,
            retry: Duration::from_secs(1),
        }
    }

    fn lines(limit: usize) -> Lines {
        Lines::new(limit.saturating_add("data: ".len()))
    }

    /// Forgets the half of an event that a broken stream left.
    pub fn restart(&mut self) {
        self.lines = Self::lines(self.limit);
        self.data.clear();
    }

    /// Takes bytes off `input` until an event is complete, and returns its data.
    pub fn feed(&mut self, input: &mut &[u8]) -> Result<Option<Vec<u8>>, TooLarge> {
        while let Some(line) = self.lines.feed(input) {
            let Line::Whole(mut line) = line else {
                return Err(TooLarge);
            };
            if line.is_empty() && !self.data.is_empty() {
                return Ok(Some(std::mem::take(&mut self.data)));
            }
            let field = |name: &[u8]| str::from_utf8(line.strip_prefix(name)?).ok().map(str::trim);
            if let Some(id) = field(b"id:") {
                self.last_id = Some(id.to_owned());
            } else if let Some(Ok(millis)) = field(b"retry:").map(str::parse::<u64>) {
                self.retry = Duration::from_millis(millis.clamp(50, 30_000));
            } else if line.starts_with(b"data:") {
                // Blanking the field's name saves moving the JSON behind it.
                line.iter_mut()
                    .take("data:".len())
                    .for_each(|byte| *byte = b' ');
                if self.data.is_empty() {
                    self.data = line;
                } else if self.data.len() + line.len() > self.limit {
                    return Err(TooLarge);
                } else {
                    self.data.append(&mut line);
                }
            }
        }
        Ok(None)
    }
}
