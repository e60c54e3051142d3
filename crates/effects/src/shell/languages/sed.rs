//! What a sed script does: `w` writes a file and `e` runs a command.

use std::iter::Peekable;
use std::str::Chars;

use crate::Effect;

pub(super) fn effect(script: &str) -> Effect {
    Script(script.chars().peekable())
        .commands()
        .unwrap_or(Effect::Unknown)
}

/// Its methods return `None` for what they do not know, or what GNU and BSD sed read differently.
struct Script<'a>(Peekable<Chars<'a>>);

impl Script<'_> {
    fn commands(&mut self) -> Option<Effect> {
        let mut effect = Effect::Read;
        loop {
            self.skip(|c| c.is_ascii_whitespace() || c == ';');
            self.addresses()?;
            let Some(command) = self.0.next() else {
                return Some(effect);
            };
            match command {
                '{' | '}' | '=' | 'd' | 'D' | 'g' | 'G' | 'h' | 'H' | 'n' | 'N' | 'p' | 'P'
                | 'x' | 'z' | 'F' => {}
                'l' | 'q' | 'Q' => self.skip(|c| c.is_ascii_digit() || c == ' '),
                '#' | 'r' | 'R' => self.skip(|c| c != '\n'),
                ':' | 'b' | 't' | 'T' => self.label()?,
                'a' | 'i' | 'c' => self.text(),
                'w' | 'W' => effect = effect.max(self.output_file()),
                'y' => {
                    let delimiter = self.delimiter()?;
                    self.replacement(delimiter)?;
                    self.replacement(delimiter)?;
                }
                's' => effect = effect.max(self.substitution()?),
                _ => return None,
            }
        }
    }

    fn skip(&mut self, fits: impl Fn(char) -> bool) {
        while self.0.next_if(|&c| fits(c)).is_some() {}
    }

    fn addresses(&mut self) -> Option<()> {
        loop {
            self.skip(|c| c.is_ascii_digit() || "$,~+! \t".contains(c));
            let delimiter = match self.0.next_if(|&c| c == '/' || c == '\\') {
                Some('/') => '/',
                Some(_) => self.delimiter()?,
                None => return Some(()),
            };
            self.pattern(delimiter)?;
            self.skip(|c| c == 'I' || c == 'M');
        }
    }

    fn delimiter(&mut self) -> Option<char> {
        self.0
            .next()
            .filter(|c| c.is_ascii_punctuation() && !"\\[]".contains(*c))
    }

    fn pattern(&mut self, delimiter: char) -> Option<()> {
        loop {
            match self.0.next()? {
                '\n' => return None,
                '\\' => drop(self.0.next()?),
                '[' => self.bracket()?,
                c if c == delimiter => return Some(()),
                _ => {}
            }
        }
    }

    /// Inside `[…]` neither the delimiter nor a backslash is special.
    fn bracket(&mut self) -> Option<()> {
        self.0.next_if_eq(&'^');
        self.0.next_if_eq(&']');
        loop {
            match self.0.next()? {
                ']' => return Some(()),
                '\n' => return None,
                '[' if self.0.next_if_eq(&':').is_some() => {
                    self.skip(|c| c.is_ascii_lowercase());
                    self.0.next_if_eq(&':')?;
                    self.0.next_if_eq(&']')?;
                }
                '[' if matches!(self.0.peek(), Some('.' | '=')) => return None,
                _ => {}
            }
        }
    }

    fn replacement(&mut self, delimiter: char) -> Option<()> {
        loop {
            match self.0.next()? {
                '\\' => drop(self.0.next()?),
                c if c == delimiter => return Some(()),
                _ => {}
            }
        }
    }

    fn substitution(&mut self) -> Option<Effect> {
        let delimiter = self.delimiter()?;
        self.pattern(delimiter)?;
        self.replacement(delimiter)?;
        self.skip(|c| c.is_ascii_digit() || "gpiImM \t".contains(c));
        match self.0.peek() {
            Some('w') => self.0.next().map(|_| self.output_file()),
            None | Some(';' | '\n' | '}' | '#') => Some(Effect::Read),
            Some(_) => None,
        }
    }

    /// GNU sed ends a label at `;`, and BSD sed at the end of the line, which hides no command.
    fn label(&mut self) -> Option<()> {
        self.skip(|c| c == ' ');
        self.skip(|c| c.is_ascii_alphanumeric() || c == '_');
        self.skip(|c| c == ' ');
        matches!(self.0.peek(), None | Some(';' | '\n' | '}')).then_some(())
    }

    fn text(&mut self) {
        while let Some(c) = self.0.next_if(|&c| c != '\n') {
            if c == '\\' {
                self.0.next();
            }
        }
    }

    fn output_file(&mut self) -> Effect {
        let name: String = std::iter::from_fn(|| self.0.next_if(|&c| c != '\n')).collect();
        match name.trim_start() {
            "/dev/stdout" | "/dev/stderr" | "/dev/null" => Effect::Read,
            _ => Effect::Destroy,
        }
    }
}
