//! Reads one word: quotes, escapes, globs and braces.

use super::{Number, Parsed, Piece, Reader, Unparsed, Word};

pub(super) fn ends_word(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | '\n' | ';' | '&' | '|' | '(' | ')' | '<' | '>'
    )
}

/// Unquoted characters that make a pattern once their partner turns up.
#[derive(Default)]
struct Openers {
    bracket: Option<usize>,
    brace: Option<usize>,
    brace_has_list: bool,
    brace_expands: bool,
}

impl Reader<'_> {
    pub(super) fn at_word(&self) -> bool {
        self.at_process_substitution() || self.peek().is_some_and(|c| !ends_word(c) && c != '#')
    }

    fn at_process_substitution(&self) -> bool {
        self.rest().starts_with("<(") || self.rest().starts_with(">(")
    }

    pub(super) fn word(&mut self) -> Parsed<Word> {
        if !self.at_word() {
            return Err(Unparsed);
        }
        self.rest_of_word()
    }

    pub(super) fn rest_of_word(&mut self) -> Parsed<Word> {
        super::take(&self.session.words_left, 1)?;
        let mut word = Word::default();
        let mut openers = Openers::default();
        loop {
            let start = self.at;
            if self.at_process_substitution() {
                let number = self.captured(Self::substitution)?;
                self.keep(&mut word, Piece::Pipe(number));
                word.push_expansion(Word::some_name(self.since(start), Number::No), true);
                continue;
            }
            let Some(c) = self.peek().filter(|&c| !ends_word(c)) else {
                break;
            };
            if self.eat("$'") {
                self.ansi_c(&mut word)?;
            } else if self.eat("\"") || self.eat("$\"") {
                self.double_quoted(&mut word)?;
            } else if c == '$' || c == '`' {
                word.push_expansion(self.expansion(false)?, false);
            } else if self.eat("'") {
                let inside = self.take_while(|c| c != '\'');
                self.push_quoted(&mut word, inside);
                self.next()?;
            } else if self.eat("\\") {
                if self.next()? != '\n' {
                    self.push_quoted(&mut word, self.since(start + 1));
                }
            } else {
                self.next()?;
                openers.note(c, &mut word);
                self.push_bare(&mut word, self.since(start));
            }
        }
        if let Some(at) = openers.brace.filter(|_| openers.brace_expands) {
            word.braces_at(at);
        }
        Ok(word)
    }

    /// From after the opening quote to after the closing one.
    pub(super) fn double_quoted(&mut self, word: &mut Word) -> Parsed {
        if self.peek() == Some('"') {
            self.push_quoted(word, "");
        }
        while !self.eat("\"") {
            self.quoted_piece(word, "$`\\\"")?;
        }
        Ok(())
    }

    /// One character or expansion in double quotes or a here-document.
    pub(super) fn quoted_piece(&mut self, word: &mut Word, escapable: &str) -> Parsed {
        let start = self.at;
        if matches!(self.peek(), Some('$' | '`')) {
            word.push_expansion(self.expansion(true)?, true);
        } else if self.next()? != '\\' {
            self.push_quoted(word, self.since(start));
        } else {
            match self.next()? {
                '\n' => {}
                c if escapable.contains(c) => self.push_quoted(word, self.since(start + 1)),
                _ => self.push_quoted(word, self.since(start)),
            }
        }
        Ok(())
    }

    /// The inside of `$'…'`.
    fn ansi_c(&mut self, word: &mut Word) -> Parsed {
        loop {
            let c = match self.next()? {
                '\'' => return Ok(()),
                '\\' => self.ansi_c_escape()?,
                c => c,
            };
            self.push_quoted(word, c.encode_utf8(&mut [0; 4]));
        }
    }

    fn ansi_c_escape(&mut self) -> Parsed<char> {
        if self.peek().is_some_and(|c| c.is_digit(8)) {
            return self.character_code(8, 3).and_then(one_byte);
        }
        Ok(match self.next()? {
            'a' => '\x07',
            'b' => '\x08',
            'e' | 'E' => '\x1b',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            c @ ('\\' | '"' | '?') => c,
            'x' => self.character_code(16, 2)?,
            'u' => self.character_code(16, 4)?,
            'U' => self.character_code(16, 8)?,
            // Among the rest is `\'`, at which a shell without `$'…'` ends the string.
            _ => return Err(Unparsed),
        })
    }

    fn character_code(&mut self, radix: u32, most_digits: usize) -> Parsed<char> {
        let start = self.at;
        let digits = self.rest().chars().take(most_digits);
        self.at += digits.take_while(|c| c.is_digit(radix)).count();
        let code = u32::from_str_radix(self.since(start), radix).map_err(|_| Unparsed)?;
        // Bash ends the string at a zero byte.
        char::from_u32(code).filter(|&c| c != '\0').ok_or(Unparsed)
    }
}

/// Bash wraps an octal code above 255 round to ASCII.
fn one_byte(c: char) -> Parsed<char> {
    (c <= '\u{ff}').then_some(c).ok_or(Unparsed)
}

impl Openers {
    fn note(&mut self, c: char, word: &mut Word) {
        let at = word.text.len();
        match c {
            '*' | '?' => word.glob_at(at),
            '[' => self.bracket = self.bracket.or(Some(at)),
            ']' => self.bracket.into_iter().for_each(|at| word.glob_at(at)),
            '{' => self.brace = self.brace.or(Some(at)),
            ',' => self.brace_has_list |= self.brace.is_some(),
            '.' => self.brace_has_list |= self.brace.is_some() && word.text.ends_with('.'),
            '}' => self.brace_expands |= self.brace_has_list,
            _ => {}
        }
    }
}
