//! Cuts a byte stream into lines, holding no more than a limit of any one.

use tokio::io::{AsyncBufRead, AsyncBufReadExt};

/// How much is kept of each end of an oversized line, to find its id in.
const END: usize = 512;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Whole(Vec<u8>),
    TooLong { head: Vec<u8>, tail: Vec<u8> },
}

pub struct Lines {
    limit: usize,
    /// The line so far; once `head` is set, only its end.
    current: Vec<u8>,
    head: Option<Vec<u8>>,
}

impl Lines {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            current: Vec::new(),
            head: None,
        }
    }

    pub fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
    }

    /// The next line, or `None` at the end of input. Cancelling this loses nothing.
    pub async fn read(&mut self, input: &mut (impl AsyncBufRead + Unpin)) -> Option<Line> {
        loop {
            let buffered = input.fill_buf().await.unwrap_or_default();
            if buffered.is_empty() {
                return (!self.current.is_empty()).then(|| self.finish());
            }
            let mut rest = buffered;
            let line = self.feed(&mut rest);
            let used = buffered.len() - rest.len();
            input.consume(used);
            if line.is_some() {
                return line;
            }
        }
    }

    /// Takes bytes off `input` up to the end of a line, or all of them.
    pub fn feed(&mut self, input: &mut &[u8]) -> Option<Line> {
        let newline = memchr::memchr(b'\n', input);
        let (part, rest) = input.split_at(newline.unwrap_or(input.len()));
        *input = rest.get(1..).unwrap_or_default();
        self.current.extend_from_slice(part);
        let length = self.current.len() - usize::from(self.current.ends_with(b"\r"));
        if self.head.is_some() || length > self.limit {
            self.head
                .get_or_insert_with(|| self.current.iter().take(END).copied().collect());
            self.current = self
                .current
                .split_off(self.current.len().saturating_sub(END));
        }
        newline.map(|_| self.finish())
    }

    fn finish(&mut self) -> Line {
        let mut line = std::mem::take(&mut self.current);
        line.pop_if(|last| *last == b'\r');
        match self.head.take() {
            Some(head) => Line::TooLong { head, tail: line },
            None => Line::Whole(line),
        }
    }
}
