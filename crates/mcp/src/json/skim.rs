//! The quick reading of JSON: it finds where values end and does not look inside them.

use std::borrow::Cow;

use super::{Error, unquote};

/// The keys and raw values of an object, in order. Values are only skimmed: [`super::verify`]
/// is the check.
pub fn members(text: &str) -> Result<Vec<(Cow<'_, str>, &str)>, Error> {
    let mut cursor = Cursor::new(text);
    let mut found = Vec::new();
    cursor.object(|key, cursor| {
        found.push((key, cursor.value()?));
        Ok(())
    })?;
    cursor.end().map(|()| found)
}

/// The raw values of an array, in order.
pub fn elements(text: &str) -> Result<Vec<&str>, Error> {
    let mut cursor = Cursor::new(text);
    let mut found = Vec::new();
    cursor.require(b'[', "an array")?;
    while !cursor.take(b']') {
        if !found.is_empty() {
            cursor.require(b',', "a comma or a closing bracket")?;
        }
        found.push(cursor.value()?);
    }
    cursor.end().map(|()| found)
}

pub(crate) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    pub fn expected(&self, expected: &'static str) -> Error {
        Error::Syntax {
            at: self.at,
            expected,
        }
    }

    /// Moves past white space, and shows the byte after it.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.at += 1,
                other => return other.copied(),
            }
        }
    }

    pub fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    pub fn require(&mut self, byte: u8, what: &'static str) -> Result<(), Error> {
        if self.take(byte) {
            Ok(())
        } else {
            Err(self.expected(what))
        }
    }

    pub fn end(&mut self) -> Result<(), Error> {
        self.peek()
            .map_or(Ok(()), |_| Err(self.expected("the end")))
    }

    /// Moves past what may be a number, `true`, `false` or `null`.
    pub fn word(&mut self) -> &'a str {
        let start = self.at;
        let in_word = |b: &&u8| b.is_ascii_alphanumeric() || matches!(b, b'+' | b'-' | b'.');
        self.at += self.rest().iter().take_while(in_word).count();
        self.since(start)
    }

    /// Moves through an object; `member` must move past each value.
    pub fn object(
        &mut self,
        mut member: impl FnMut(Cow<'a, str>, &mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.require(b'{', "an object")?;
        if self.take(b'}') {
            return Ok(());
        }
        loop {
            let key = unquote(self.value()?).ok_or_else(|| self.expected("a string as key"))?;
            self.require(b':', "a colon")?;
            member(key, self)?;
            if !self.take(b',') {
                return self.require(b'}', "a comma or a closing bracket");
            }
        }
    }

    pub fn value(&mut self) -> Result<&'a str, Error> {
        let first = self.peek();
        let start = self.at;
        if !matches!(first, Some(b'"' | b'{' | b'[')) {
            let word = self.word();
            return if word.is_empty() {
                Err(self.expected("a value"))
            } else {
                Ok(word)
            };
        }
        let mut depth = 0usize;
        loop {
            let byte = self
                .peek()
                .ok_or_else(|| self.expected("a closing bracket"))?;
            self.at += 1;
            match byte {
                b'"' => {
                    let length = closing_quote(self.rest());
                    self.at += length.ok_or_else(|| self.expected("a closing quote"))? + 1;
                }
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 {
                return Ok(self.since(start));
            }
        }
    }
}

/// Where the string ends whose body starts `bytes`.
fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + memchr::memchr(b'"', bytes.get(from..)?)?;
        let before = bytes.get(..quote)?.iter().rev();
        if before.take_while(|&&b| b == b'\\').count() % 2 == 0 {
            return Some(quote);
        }
        // Text with one escaped quote tends to have many, too close together for memchr to pay.
        from = quote + 1;
        while bytes
            .get(from - 2..)
            .and_then(<[u8]>::first_chunk)
            .is_some_and(cannot_close)
        {
            from += BLOCK;
        }
    }
}

const BLOCK: usize = 64;

/// Whether each quote after the first two bytes follows exactly one backslash. It has no
/// branches, so that it compiles to vector instructions.
fn cannot_close(block: &[u8; BLOCK + 2]) -> bool {
    let [_, before @ ..] = block;
    let [_, here @ ..] = before;
    let mut may_close = false;
    for ((&here, &before), &earlier) in here.iter().zip(before).zip(block) {
        may_close |= (here == b'"') & ((before != b'\\') | (earlier == b'\\'));
    }
    !may_close
}
