//! Reads server-sent events, holding no more than a limit of any one.

use std::time::Duration;

use bytes::{Buf, Bytes};
use http::header::CONTENT_TYPE;
use reqwest::Response;

use crate::lines::{Line, Lines};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Events {
    response: Response,
    unread: Bytes,
    lines: Lines,
    limit: usize,
    received: usize,
    longest_stream: usize,
    current: Event,
    /// Where the server lets a broken stream be picked up again, and how soon.
    pub(crate) last_id: Option<String>,
    pub(crate) retry: Option<Duration>,
}

#[derive(Default)]
pub struct Event {
    /// Empty if it has none.
    pub name: String,
    /// Blanks stand before each line, in place of a line break. JSON reads the same.
    pub data: Vec<u8>,
}

#[derive(Debug)]
pub enum Broken {
    TooLarge,
    Connection(reqwest::Error),
}

impl Events {
    pub fn new(response: Response, limit: usize) -> Self {
        Self {
            response,
            unread: Bytes::new(),
            lines: Lines::new(limit.saturating_add("data: ".len())),
            limit,
            received: 0,
            longest_stream: usize::MAX,
            current: Event::default(),
            last_id: None,
            retry: None,
        }
    }

    /// Bounds the whole stream as well.
    pub fn at_most(self, longest_stream: usize) -> Self {
        Self {
            longest_stream,
            ..self
        }
    }

    pub fn has_received(&self) -> bool {
        self.received > 0
    }

    /// The next event that has data, or `None` at the end of the stream.
    pub async fn next(&mut self) -> Result<Option<Event>, Broken> {
        loop {
            let mut rest = &*self.unread;
            let line = self.lines.feed(&mut rest);
            self.unread.advance(self.unread.len() - rest.len());
            match line {
                Some(Line::Whole(line)) if line.is_empty() => {
                    let event = std::mem::take(&mut self.current);
                    if !event.data.is_empty() {
                        return Ok(Some(event));
                    }
                }
                Some(Line::Whole(line)) => self.take_field(line)?,
                Some(Line::TooLong { .. }) => return Err(Broken::TooLarge),
                None => match self.response.chunk().await.map_err(Broken::Connection)? {
                    Some(_) if self.received > self.longest_stream => return Err(Broken::TooLarge),
                    Some(chunk) => {
                        self.received = self.received.saturating_add(chunk.len());
                        self.unread = chunk;
                    }
                    None => return Ok(None),
                },
            }
        }
    }

    fn take_field(&mut self, mut line: Vec<u8>) -> Result<(), Broken> {
        if line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        let field = |name: &[u8]| str::from_utf8(line.strip_prefix(name)?).ok().map(str::trim);
        if let Some(name) = field(b"event:") {
            self.current.name = name.to_owned();
        } else if let Some(id) = field(b"id:") {
            self.last_id = Some(id.to_owned());
        } else if let Some(Ok(millis)) = field(b"retry:").map(str::parse::<u64>) {
            self.retry = Some(Duration::from_millis(millis.clamp(50, 30_000)));
        } else if line.starts_with(b"data:") {
            // Blanking the field's name saves moving the JSON behind it.
            line.iter_mut()
                .take("data:".len())
                .for_each(|byte| *byte = b' ');
            let data = &mut self.current.data;
            if data.is_empty() {
                *data = line;
            } else if data.len() + line.len() > self.limit {
                return Err(Broken::TooLarge);
            } else {
                data.append(&mut line);
            }
        }
        Ok(())
    }
}

pub(crate) fn is_stream(response: &Response) -> bool {
    let kind = response.headers().get(CONTENT_TYPE);
    response.status().is_success()
        && kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
}
