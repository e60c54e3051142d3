//! Arithmetic and `[[ … ]]`, where bash evaluates a variable's value as an expression.

use super::word::is_name_char;
use super::{Number, Parsed, Reader, Unparsed, Word, is_name};

const EVALUATES: &str = "arithmetic runs any command that this value holds";
const COMPARISONS: &[&str] = &["-eq", "-ne", "-lt", "-le", "-gt", "-ge"];

impl Reader<'_> {
    /// Reads an expression and the `closer` after it.
    pub(super) fn arithmetic(&mut self, closer: &str) -> Parsed {
        let mut open_parentheses = 0_usize;
        while open_parentheses > 0 || !self.eat(closer) {
            let start = self.at;
            match self.peek().ok_or(Unparsed)? {
                '$' | '`' => {
                    let value = self.expansion(true)?;
                    self.evaluate(&value, start);
                    // Joined to a name, it would make another name.
                    if self.peek().is_some_and(is_name_char) {
                        return Err(Unparsed);
                    }
                }
                '0'..='9' => drop(self.take_while(|c| is_name_char(c) || c == '#')),
                c if is_name_char(c) => self.arithmetic_variable()?,
                '(' => {
                    open_parentheses += 1;
                    self.at += 1;
                }
                ')' => {
                    open_parentheses = open_parentheses.checked_sub(1).ok_or(Unparsed)?;
                    self.at += 1;
                }
                c if "+-*/%<>=!&|^~?:,;. \t\n".contains(c) => self.at += 1,
                _ => return Err(Unparsed),
            }
        }
        Ok(())
    }

    fn arithmetic_variable(&mut self) -> Parsed {
        let name = self.take_while(is_name_char);
        if matches!(self.peek(), Some('$' | '`')) {
            return Err(Unparsed);
        }
        self.skip_blanks();
        if self.rest().starts_with('=') && !self.rest().starts_with("==") {
            self.script.bindings.push((name.into(), Number::Yes));
        } else if !matches!(name, "RANDOM" | "SECONDS") {
            self.script.evaluated.push(name.into());
        }
        Ok(())
    }

    fn evaluate(&mut self, value: &Word, start: usize) {
        match &value.number {
            Number::Yes => {}
            Number::Like(name) => self.script.evaluated.push(name.clone()),
            Number::No => self.mark_opaque(start, EVALUATES),
        }
    }

    /// `[[ … ]]`, from its opening brackets.
    pub(super) fn conditional(&mut self) -> Parsed {
        let start = self.at;
        if self.word()?.text != "[[" {
            return Err(Unparsed);
        }
        self.script.needs_bash = true;
        let mut words = Vec::new();
        loop {
            self.skip_blanks();
            let word_start = self.at;
            if self.at_word() {
                words.push(self.word()?);
                if self.since(word_start) == "]]" {
                    break;
                }
            } else if !(self.eat("&&") || "|()<>".contains(self.next()?)) {
                let is_line_break = self.since(word_start) == "\n" && self.heredocs.is_empty();
                is_line_break.then_some(()).ok_or(Unparsed)?;
            }
        }
        let mut is_opaque = false;
        for (index, word) in words.iter().enumerate() {
            let (before, after) = (index.checked_sub(1), words.get(index + 1));
            if COMPARISONS.contains(&word.text.as_str()) {
                for operand in before.and_then(|at| words.get(at)).into_iter().chain(after) {
                    match &operand.number {
                        Number::Yes => {}
                        Number::Like(name) => self.script.evaluated.push(name.clone()),
                        Number::No => is_opaque = true,
                    }
                }
            }
            is_opaque |= word.text == "-v" && !after.and_then(Word::exact).is_some_and(is_name);
        }
        if is_opaque {
            self.mark_opaque(start, EVALUATES);
        }
        Ok(())
    }
}
