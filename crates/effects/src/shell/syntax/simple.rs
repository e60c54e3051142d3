//! Reads a simple command: assignments, words and redirections.

use super::heredoc::Pending;
use super::word::is_name_char;
use super::{Mode, Parsed, Piece, Reader, Redirect, Simple, Token, Unparsed, Word, is_name};

/// Longer operators come before those that they start with.
const REDIRECTIONS: &[&str] = &[
    "&>>", "&>", "<<<", "<<-", "<<", "<>", "<&", "<", ">>", ">|", ">&", ">",
];

/// The number written before a redirection.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Descriptor {
    Unwritten,
    Input,
    Output,
    Other,
}

impl Reader<'_> {
    /// `always_runs` says that no condition, loop or subshell stands over the command.
    pub(super) fn simple(&mut self, always_runs: bool) -> Parsed {
        let (start, mut end) = (self.at, self.at);
        let mut command = Simple::default();
        let mut heredoc = None;
        let mut may_have_words = true;
        loop {
            if let Some((descriptor, operator)) = self.redirection_operator() {
                self.skip_blanks();
                if operator.starts_with('<') || descriptor == Descriptor::Input {
                    (command.input, heredoc) = (None, None);
                }
                let is_input = matches!(descriptor, Descriptor::Unwritten | Descriptor::Input);
                if matches!(operator, "<<" | "<<-") {
                    heredoc = is_input.then_some(self.heredocs.len());
                    self.heredoc_delimiter(operator == "<<-")?;
                } else if operator == "<<<" {
                    command.input = Some(self.word()?).filter(|_| is_input);
                } else {
                    let target = self.word()?;
                    let redirect = redirect(descriptor, operator, target);
                    command.redirects.extend(redirect);
                }
                // To a POSIX shell `a &>f b` is two commands.
                may_have_words &= !operator.starts_with('&') || command.words.is_empty();
            } else if !self.at_word() {
                break;
            } else if let Some(name) = self.assigned_name(&command) {
                command.assignments.push(self.assignment(name)?);
            } else {
                let word = self.word()?;
                // `{name}>file` sets a variable.
                let names_descriptor = word.text.starts_with('{')
                    && word.text.ends_with('}')
                    && self.rest().starts_with(['<', '>']);
                if names_descriptor || !may_have_words {
                    return Err(Unparsed);
                }
                command.words.push(word);
            }
            end = self.at;
            self.skip_blanks();
        }
        if end == start || self.peek() == Some('(') {
            return Err(Unparsed);
        }
        if always_runs && !self.has_hidden_pipes {
            self.remember_values(&command);
        }
        if let Some(pending) = heredoc.and_then(|index| self.heredocs.get_mut(index)) {
            pending.feeds = Some(self.script.commands.len());
        }
        command.source = self.text.get(start..end).unwrap_or_default().into();
        self.emit(Token::Command(self.script.commands.len()));
        self.script.commands.push(command);
        Ok(())
    }

    fn redirection_operator(&mut self) -> Option<(Descriptor, &'static str)> {
        let rest = self.rest();
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = rest.len() - after.len();
        let operator = REDIRECTIONS.iter().find(|op| after.starts_with(**op))?;
        let is_substitution = after.starts_with("<(") || after.starts_with(">(");
        if is_substitution || (digits > 0 && operator.starts_with('&')) {
            return None;
        }
        self.at += digits + operator.len();
        let descriptor = match rest.get(..digits)?.parse::<u8>() {
            _ if digits == 0 => Descriptor::Unwritten,
            Ok(0) => Descriptor::Input,
            Ok(1 | 2) => Descriptor::Output,
            _ => Descriptor::Other,
        };
        Some((descriptor, operator))
    }

    fn heredoc_delimiter(&mut self, strips_tabs: bool) -> Parsed {
        let start = self.at;
        let delimiter = self.word()?.text;
        let source = self.since(start);
        if source.contains(['$', '`', '\n', '(']) || delimiter.is_empty() {
            return Err(Unparsed);
        }
        self.heredocs.push(Pending {
            delimiter,
            is_quoted: source.contains(['\'', '"', '\\']),
            strips_tabs,
            feeds: None,
        });
        Ok(())
    }

    /// The name, where an assignment starts here.
    fn assigned_name(&self, command: &Simple) -> Option<String> {
        let rest = self.rest();
        let after = rest.trim_start_matches(is_name_char);
        let name = rest.get(..rest.len() - after.len())?;
        let is_assignment = after.starts_with('=') || after.starts_with("+=");
        let declares = |word: &Word| self.session.keeps_structure && word.is_declaration();
        (command.words.first().is_none_or(declares) && is_assignment && is_name(name))
            .then(|| name.into())
    }

    fn assignment(&mut self, name: String) -> Parsed<(String, Word)> {
        let start = self.at;
        self.at += name.len();
        let appends = self.eat("+");
        self.at += 1;
        let is_array = self.eat("(");
        let items = is_array.then(|| self.array_items()).transpose()?;
        let mut value = self.rest_of_word()?;
        let mut pieces = std::mem::take(&mut value.pieces);
        if let Some(items) = items {
            pieces = vec![Piece::Array(items)];
        }
        if appends {
            pieces.insert(0, Piece::variable(&name, true));
        }
        if appends || is_array || value.splits || value.multiplies {
            let number = value.number;
            value = Word::anything(self.since(start));
            if !appends && !is_array {
                value.number = number;
            }
        }
        value.pieces = pieces;
        Ok((name, value))
    }

    fn array_items(&mut self) -> Parsed<Vec<Word>> {
        let mut items = Vec::new();
        while !self.eat(")") {
            // A `[key]=` is evaluated as arithmetic.
            if self.peek() == Some('[') || !self.heredocs.is_empty() {
                return Err(Unparsed);
            }
            if !(self.eat(" ") || self.eat("\t") || self.eat("\n") || self.eat("\\\n")) {
                items.push(self.word()?);
            }
        }
        Ok(items)
    }

    fn remember_values(&mut self, command: &Simple) {
        let rest = self.rest();
        let is_in_subshell = (rest.starts_with('|') && !rest.starts_with("||"))
            || rest.starts_with('&') && !rest.starts_with("&&");
        if command.words.is_empty() && command.redirects.is_empty() && !is_in_subshell {
            for (name, value) in &command.assignments {
                let until = self.text.len();
                self.values.insert(name.clone(), (value.clone(), until));
            }
        }
    }
}

/// `None` where it only copies or closes a descriptor.
fn redirect(descriptor: Descriptor, operator: &str, target: Word) -> Option<Redirect> {
    let is_output = descriptor == Descriptor::Output
        || (descriptor == Descriptor::Unwritten && operator.starts_with('>'));
    let copied = target.exact().filter(|text| {
        operator.ends_with('&') && text.bytes().all(|c| c.is_ascii_digit() || c == b'-')
    });
    let mode = match (operator, copied) {
        (_, Some("1" | "2" | "-")) => return None,
        (_, Some(_)) | ("<" | "<&", None) if is_output => Mode::Crossed,
        (_, Some(_)) => return None,
        ("<" | "<&", None) => Mode::Read,
        (">>" | "&>>", None) => Mode::Append,
        _ => Mode::Overwrite,
    };
    Some(Redirect { mode, target })
}
