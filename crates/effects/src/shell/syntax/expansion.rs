//! Reads what starts with `$` or a backtick.

use super::word::{is_name_char, is_one_field};
use super::{Number, Parsed, Piece, Reader, Simple, Unparsed, Word, is_name, parse_into};
use crate::shell::variables::holds_a_place;

/// A longer value is not filled in, so that `a=$b$b` cannot double the text at each step.
const LONGEST_FILLED_VALUE: usize = 256;

impl<'a> Reader<'a> {
    pub(super) fn expansion(&mut self, is_quoted: bool) -> Parsed<Word> {
        let (mut word, piece) = self.expansion_and_piece(is_quoted)?;
        self.keep(&mut word, piece);
        Ok(word)
    }

    fn expansion_and_piece(&mut self, is_quoted: bool) -> Parsed<(Word, Piece)> {
        let start = self.at;
        if self.eat("$((") {
            self.nested(|reader| reader.arithmetic("))"))?;
            return Ok((
                Word::some_name(self.since(start), Number::Yes),
                Piece::Number,
            ));
        }
        if self.peek() == Some('`') || self.rest().starts_with("$(") {
            let first = self.script.commands.len();
            let number = if self.eat("`") {
                self.captured(|reader| reader.backticks(is_quoted))?
            } else {
                self.captured(Self::substitution)?
            };
            let commands = self.script.commands.get(first..).unwrap_or_default();
            let piece = Piece::Output { number, is_quoted };
            return Ok((output_of(commands, self.since(start)), piece));
        }
        if self.eat("${") {
            return self.nested(|reader| reader.braced(start, is_quoted));
        }
        self.next()?;
        // `$[` is old arithmetic, and bash joins a `$` to a `(` on the next line.
        if self.rest().starts_with('[') || self.rest().starts_with("\\\n") {
            return Err(Unparsed);
        }
        let name = match self.peek() {
            Some('0'..='9') => self.next().map(|_| self.since(start + 1))?,
            _ => self.parameter_name(),
        };
        if name.is_empty() {
            return Ok((Word::literal("$"), Piece::Quoted("$".into())));
        }
        if self.rest().starts_with("\\\n") {
            return Ok((Word::anything(self.since(start)), Piece::Unknown));
        }
        Ok((self.variable(name, start), Piece::variable(name, is_quoted)))
    }

    fn parameter_name(&mut self) -> &'a str {
        let start = self.at;
        if self.rest().starts_with(['@', '*', '#', '?', '-', '$', '!']) {
            self.at += 1;
        } else {
            self.take_while(is_name_char);
        }
        self.since(start)
    }

    fn variable(&mut self, name: &str, start: usize) -> Word {
        let source = self.since(start);
        let value = self.values.get(name).filter(|(value, until)| {
            self.session.fills_variables
                && start < *until
                && value.text.len() <= LONGEST_FILLED_VALUE
        });
        let mut word = match (name, value) {
            ("#" | "?" | "$" | "RANDOM" | "SECONDS" | "LINENO" | "UID" | "EUID" | "PPID", _) => {
                return Word::some_name(source, Number::Yes);
            }
            ("PWD", _) => return Word::some_file(source),
            ("HOME" | "USER", _) => return Word::some_name(source, Number::No),
            (_, Some((value, _))) if !is_set_by_bash(name) => {
                self.script.filled.push(name.into());
                value.clone()
            }
            _ if holds_a_place(name) => Word::some_name(source, Number::No),
            _ => Word::anything(source),
        };
        if word.exact().is_none() {
            if word.prefix().is_empty() {
                word.text = source.into();
            }
            word.splits = name == "@";
            word.number = Number::Like(name.into());
        }
        word
    }

    /// `${…}`, from after the brace.
    fn braced(&mut self, start: usize, is_quoted: bool) -> Parsed<(Word, Piece)> {
        let has_prefix = !self.rest().starts_with("#}") && !self.rest().starts_with("!}");
        let is_length = has_prefix && self.eat("#");
        let mut is_opaque = has_prefix && self.eat("!");
        let name = self.parameter_name();
        if name.is_empty() || (name == "$" && self.peek() != Some('}')) {
            return Err(Unparsed);
        }
        if !is_length && !is_opaque && self.eat("}") {
            return Ok((self.variable(name, start), Piece::variable(name, is_quoted)));
        }
        let is_array = self.eat("[@]") || self.eat("[*]");
        let has_index = !is_array && self.eat("[");
        if has_index {
            self.arithmetic("]")?;
        }
        let mut operation = vec![Piece::Unknown];
        let mut splits = is_array || name == "@";
        if self.eat("@") {
            is_opaque |= !"QEAaKkUuL".contains(self.next()?);
            self.eat("}").then_some(()).ok_or(Unparsed)?;
        } else if self.rest().starts_with(':') && !self.is_default_operator() {
            self.arithmetic("}")?;
        } else {
            if self.rest().starts_with(":=") || self.rest().starts_with('=') {
                self.script.bindings.push((name.into(), Number::No));
            }
            let operand = self.braced_operand(is_quoted)?;
            splits |= operand.splits;
            if !is_opaque && (!has_index || name == "BASH_SOURCE") {
                operation = operand.pieces;
            }
        }
        if is_opaque {
            self.mark_opaque(start, "this expansion runs what a variable holds");
        }
        if is_length {
            return Ok((
                Word::some_name(self.since(start), Number::Yes),
                Piece::Number,
            ));
        }
        let mut word = Word::anything(self.since(start));
        word.splits = splits;
        let piece = Piece::Variable {
            name: name.into(),
            operation,
            is_list: is_array || name == "@",
            is_quoted,
        };
        Ok((word, piece))
    }

    fn is_default_operator(&self) -> bool {
        [":-", ":=", ":?", ":+"]
            .iter()
            .any(|operator| self.rest().starts_with(operator))
    }

    /// Reads to the closing brace.
    fn braced_operand(&mut self, is_quoted: bool) -> Parsed<Word> {
        let mut operand = Word::default();
        while !self.eat("}") {
            if self.eat("\"") {
                self.double_quoted(&mut operand)?;
            } else if self.eat("'") {
                // In double quotes it depends on the operator and the shell whether these quote.
                let inside = self.take_while(|c| c != '\'');
                if inside.contains('\\') || (is_quoted && inside.contains(['$', '`', '"', '}'])) {
                    return Err(Unparsed);
                }
                self.push_quoted(&mut operand, inside);
                self.next()?;
            } else if ["<(", ">(", "<\\", ">\\", "$'", "{"]
                .iter()
                .any(|opener| self.rest().starts_with(opener))
            {
                return Err(Unparsed);
            } else {
                self.quoted_piece(&mut operand, "")?;
            }
        }
        Ok(operand)
    }

    /// `$(…)`, `<(…)` or `>(…)`.
    pub(super) fn substitution(&mut self) -> Parsed {
        let Some(&node) = self.substitutions.get(&self.at) else {
            return self.overlooked_substitution();
        };
        // Bash would join these into `$((`.
        if self.rest().starts_with("$(\\\n") {
            return Err(Unparsed);
        }
        let outer_heredocs = std::mem::take(&mut self.heredocs);
        self.nested(|reader| reader.walk(node))?;
        let inner_heredocs = std::mem::replace(&mut self.heredocs, outer_heredocs);
        let is_closed = self.at == node.end_byte() && inner_heredocs.is_empty();
        is_closed.then_some(()).ok_or(Unparsed)
    }

    /// One that the tree took for plain text. Only a simple one can be trusted to end at its first `)`.
    fn overlooked_substitution(&mut self) -> Parsed {
        self.at += 2;
        let inside = self.take_while(|c| c != ')');
        if !self.eat(")") || inside.contains(['#', '(']) || inside.contains("<<") {
            return Err(Unparsed);
        }
        parse_into(inside, self.depth + 1, self.session, self.script)
    }

    /// From after the opening backtick. Bash takes the escapes off, then parses what is left.
    fn backticks(&mut self, is_quoted: bool) -> Parsed {
        let mut inside = String::new();
        loop {
            match self.next()? {
                '`' => return parse_into(&inside, self.depth + 1, self.session, self.script),
                '\\' => match self.next()? {
                    c @ ('$' | '`' | '\\') => inside.push(c),
                    '"' if is_quoted => return Err(Unparsed),
                    '\n' => {}
                    c => inside.extend(['\\', c]),
                },
                c => inside.push(c),
            }
        }
    }
}

/// Variables that change without an assignment in the text.
pub(in crate::shell) fn is_set_by_bash(name: &str) -> bool {
    !is_name(name)
        || name.starts_with("BASH")
        || matches!(name, "_" | "REPLY" | "OPTARG" | "OLDPWD" | "MAPFILE")
}

/// What is known of a substitution's output. A few commands print one name or number.
fn output_of(commands: &[Simple], source: &str) -> Word {
    let Some(last) = commands.last() else {
        return Word::anything(source);
    };
    // In anything but a plain pipeline, an earlier command could print too.
    let is_pipeline = !source.contains([';', '&', '\n']) && !source.contains("||");
    let words: Option<Vec<&str>> = last.words.iter().map(Word::exact).collect();
    let is_digits = |text: &&str| text.parse::<u32>().is_ok();
    let is_revision_query = |text: &&str| {
        (!text.starts_with('-') && is_one_field(text)) || ["--short", "--abbrev-ref"].contains(text)
    };
    let number = match words.as_deref().filter(|_| is_pipeline) {
        Some(["wc", "-l" | "-c" | "-w" | "-m"] | ["nproc"] | ["date", "+%s"]) => Number::Yes,
        Some(["id", "-u" | "-g"]) => Number::Yes,
        Some(["seq", ends @ ..]) if ends.iter().all(is_digits) => Number::Yes,
        Some(["pwd"] | ["git", "rev-parse", "--show-toplevel"]) => return Word::some_file(source),
        Some(["whoami"] | ["git", "merge-base", ..]) => Number::No,
        Some(
            ["git", "branch", "--show-current"]
            | ["git", "rev-list", "-n1" | "-1" | "--max-parents=0", "HEAD"],
        ) => Number::No,
        Some(["which", name] | ["command", "-v", name])
            if name.starts_with(is_name_char) && is_one_field(name) =>
        {
            Number::No
        }
        Some(["git", "describe", "--tags", "--abbrev=0"]) => Number::No,
        Some(["git", "rev-parse", rest @ ..]) if rest.iter().all(is_revision_query) => Number::No,
        _ => return Word::anything(source),
    };
    let mut word = Word::some_name(source, number);
    word.multiplies = last.source.starts_with("seq");
    word
}
