//! Follows the tree through lists, pipes, loops and conditionals.

use tree_sitter::Node;

use super::quoting::ends_word;
use super::{Number, Parsed, Reader, Token, Unparsed, Word, is_name};

/// Nodes that hold only keywords, operators and other statements.
const CONTAINERS: &[&str] = &[
    "list",
    "pipeline",
    "redirected_statement",
    "heredoc_redirect",
    "negated_command",
    "subshell",
    "compound_statement",
    "if_statement",
    "elif_clause",
    "else_clause",
    "while_statement",
    "for_statement",
    "c_style_for_statement",
    "do_group",
    "case_statement",
    "case_item",
    "function_definition",
];

/// Nodes at which a simple command, or the redirections of a compound one, start.
const SIMPLE: &[&str] = &[
    "command",
    "declaration_command",
    "unset_command",
    "test_command",
    "variable_assignment",
    "variable_assignments",
    "file_redirect",
    "herestring_redirect",
    "file_descriptor",
    "<<",
    "<<-",
];

const OPERATORS: &[&str] = &[
    ";", "&", "&&", "||", "|", "|&", ";;", ";&", ";;&", "(", ")", "$(", "<(", ">(",
];

const KEYWORDS: &[&str] = &[
    "if", "then", "elif", "else", "fi", "while", "until", "do", "done", "in", "case", "esac",
    "function", "{", "}", "!",
];

impl<'a> Reader<'a> {
    /// Reads everything below `root`. A long `&&` list is a deep tree, so this does not recurse.
    pub(super) fn walk(&mut self, root: Node<'a>) -> Parsed {
        let mut cursor = root.walk();
        let mut parents = vec![root];
        let mut statement_start = None;
        if !cursor.goto_first_child() {
            return Ok(());
        }
        while let Some(&parent) = parents.last() {
            let node = cursor.node();
            if parent.kind() == "program" {
                statement_start = Some(node.start_byte());
            }
            let always_runs = statement_start == Some(node.start_byte());
            if self.visit(node, parent, always_runs)? && cursor.goto_first_child() {
                parents.push(node);
                continue;
            }
            while !cursor.goto_next_sibling() && parents.pop().is_some() {
                cursor.goto_parent();
            }
        }
        Ok(())
    }

    /// Returns whether to go on into the node's children.
    fn visit(&mut self, node: Node<'a>, parent: Node<'a>, always_runs: bool) -> Parsed<bool> {
        let (kind, end) = (node.kind(), node.end_byte());
        self.skip_gap(node.start_byte())?;
        if end <= self.at {
            return Ok(false);
        }
        if CONTAINERS.contains(&kind) {
            return Ok(true);
        }
        if SIMPLE.contains(&kind) {
            self.simple_commands(end, always_runs)?;
            return Ok(false);
        }
        // The tree counts the spaces before some tokens as part of them.
        self.skip_blanks();
        let start = self.at;
        let is_here = self.text.get(start..end) == Some(kind);
        match kind {
            "comment" if self.peek() == Some('#') => drop(self.take_while(|c| c != '\n')),
            "\n" => self.skip_gap(end)?,
            "((" if self.eat("((") => self.arithmetic_command()?,
            "for" | "select" if is_here => self.loop_header(end, parent)?,
            "(" if self.rest().starts_with("((") || self.rest().starts_with("(\\\n") => {
                return Err(Unparsed);
            }
            ";" | "&&" if self.rest().starts_with('|') => {
                // A pipe that was hidden from the grammar, which now takes what follows to always run.
                self.has_hidden_pipes = true;
                self.emit(Token::Syntax(if kind == ";" { "|" } else { "||" }));
                self.at = end;
            }
            _ if is_here && OPERATORS.contains(&kind) => {
                self.at = end;
                if parent.kind() != "function_definition" {
                    self.emit(Token::Syntax(kind));
                }
            }
            _ if is_here && KEYWORDS.contains(&kind) => {
                self.at = end;
                self.emit(Token::Syntax(kind));
                if !self.peek().is_none_or(ends_word) {
                    return Err(Unparsed);
                }
            }
            _ if parent.kind() == "function_definition" => {
                let name = self.word()?.text;
                self.emit(Token::Function(name));
                self.mark_opaque(start, "a function can stand in for any program");
            }
            _ if matches!(parent.kind(), "case_statement" | "case_item") => {
                let word = self.word()?;
                self.emit(Token::Word(word));
            }
            _ => return Err(Unparsed),
        }
        if self.at < end {
            return Err(Unparsed);
        }
        Ok(false)
    }

    /// The tree joins a line that starts with a backslash to the one before, so a node may hold several.
    fn simple_commands(&mut self, end: usize, mut always_runs: bool) -> Parsed {
        while self.at < end {
            self.skip_blanks();
            if self.eat("\n") {
                self.heredoc_bodies()?;
            } else if self.rest().starts_with("[[") {
                self.conditional()?;
                self.emit(Token::Test);
            } else if self.eat("((") {
                self.arithmetic_command()?;
            } else if self.at < end {
                self.simple(always_runs)?;
            }
            always_runs = false;
        }
        Ok(())
    }

    /// `(( … ))`, from after its opening parentheses.
    fn arithmetic_command(&mut self) -> Parsed {
        self.script.needs_bash = true;
        self.arithmetic("))")?;
        self.emit(Token::Test);
        Ok(())
    }

    /// Moves up to `end` over nothing but white space and the bodies of here-documents.
    pub(super) fn skip_gap(&mut self, end: usize) -> Parsed {
        while self.at < end {
            if self.eat("\n") {
                self.heredoc_bodies()?;
            } else if !(self.eat(" ") || self.eat("\t") || self.eat("\\\n")) {
                return Err(Unparsed);
            }
        }
        Ok(())
    }

    /// `for NAME in WORDS`, from the end of its keyword.
    fn loop_header(&mut self, keyword_end: usize, statement: Node<'a>) -> Parsed {
        self.at = keyword_end;
        if statement.kind() == "c_style_for_statement" {
            self.emit(Token::Syntax("while"));
            return Ok(());
        }
        self.skip_blanks();
        let name = self.take_while(|c| !ends_word(c));
        if !is_name(name) {
            return Err(Unparsed);
        }
        self.skip_blanks();
        let mut values = Vec::new();
        if self.eat("in ") || self.eat("in\t") {
            self.skip_blanks();
            while self.at_word() {
                values.push(self.word()?);
                self.skip_blanks();
            }
        }
        let counts = !values.is_empty() && values.iter().all(|value| value.number == Number::Yes);
        let number = if counts { Number::Yes } else { Number::No };
        self.script.bindings.push((name.into(), number));
        let body = statement.child_by_field_name("body").ok_or(Unparsed)?;
        if let Some(value) = Word::one_of(&values) {
            self.values.insert(name.into(), (value, body.end_byte()));
        }
        self.emit(Token::For(name.into(), values));
        Ok(())
    }
}
