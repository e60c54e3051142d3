//! Builds statements from the keywords and operators that the reader met.
//!
//! tree-sitter's own tree nests redirections and here-documents in ways that bash does not.

use std::rc::Rc;

use super::{Parsed, Simple, Unparsed, Word};

const MOST_NESTING: usize = 24;

pub(super) enum Token {
    /// An index into the script's commands.
    Command(usize),
    /// `[[ … ]]` or `(( … ))`.
    Test,
    Syntax(&'static str),
    /// The subject or a pattern of a `case`.
    Word(Word),
    For(String, Vec<Word>),
    Function(String),
    /// It stands before the command whose word holds it.
    Substitution(usize, Vec<Token>),
}

pub(in crate::shell) enum Statement {
    Command(Box<Simple>),
    Sequence(Vec<Statement>),
    /// Joined by `&&` and `||`.
    Chain(Box<Statement>, Vec<(Joint, Statement)>),
    Pipeline(Vec<Statement>),
    Subshell(Box<Statement>),
    Substitution(usize, Box<Statement>),
    /// The condition, and its two branches.
    If(Box<[Statement; 3]>),
    /// The condition and the body.
    While(Box<Statement>),
    For(String, Vec<Word>, Box<Statement>),
    Case(Word, Vec<Arm>),
    Function(String, Rc<Statement>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::shell) enum Joint {
    And,
    Or,
}

pub(in crate::shell) struct Arm {
    pub patterns: Vec<Word>,
    pub body: Statement,
    pub falls_through: bool,
}

pub(super) fn build(tokens: Vec<Token>, commands: &mut [Simple]) -> Parsed<Statement> {
    Builder::new(tokens, commands, 0).whole()
}

struct Builder<'a> {
    /// The next one is last.
    tokens: Vec<Token>,
    commands: &'a mut [Simple],
    depth: usize,
}

impl<'a> Builder<'a> {
    fn new(mut tokens: Vec<Token>, commands: &'a mut [Simple], depth: usize) -> Self {
        tokens.reverse();
        Self {
            tokens,
            commands,
            depth,
        }
    }

    fn whole(mut self) -> Parsed<Statement> {
        let statement = self.sequence()?;
        self.tokens.is_empty().then_some(statement).ok_or(Unparsed)
    }

    fn is_at(&self, words: &[&str]) -> bool {
        matches!(self.tokens.last(), Some(Token::Syntax(word)) if words.contains(word))
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        self.is_at(words) && self.tokens.pop().is_some()
    }

    fn is_at_end(&self) -> bool {
        let closers = [
            ")", "}", "then", "elif", "else", "fi", "do", "done", "esac", ";;", ";&", ";;&",
        ];
        self.tokens.is_empty() || self.is_at(&closers)
    }

    fn sequence(&mut self) -> Parsed<Statement> {
        let mut statements = Vec::new();
        while !self.is_at_end() {
            if self.eat(&[";"]) {
                continue;
            }
            let chain = self.chain()?;
            statements.push(if self.eat(&["&"]) {
                Statement::Subshell(chain.into())
            } else {
                chain
            });
        }
        Ok(Statement::Sequence(statements))
    }

    fn until(&mut self, closer: &str) -> Parsed<Statement> {
        let statement = self.sequence()?;
        self.eat(&[closer]).then_some(statement).ok_or(Unparsed)
    }

    fn chain(&mut self) -> Parsed<Statement> {
        let first = self.pipeline()?;
        let mut rest = Vec::new();
        loop {
            if self.eat(&["&&"]) {
                rest.push((Joint::And, self.pipeline()?));
            } else if self.eat(&["||"]) {
                rest.push((Joint::Or, self.pipeline()?));
            } else if rest.is_empty() {
                return Ok(first);
            } else {
                return Ok(Statement::Chain(first.into(), rest));
            }
        }
    }

    fn pipeline(&mut self) -> Parsed<Statement> {
        let mut stages = vec![self.stage()?];
        while self.eat(&["|", "|&"]) {
            stages.push(self.stage()?);
        }
        if stages.len() == 1 {
            return stages.pop().ok_or(Unparsed);
        }
        Ok(Statement::Pipeline(stages))
    }

    /// One command, after the substitutions in its words.
    fn stage(&mut self) -> Parsed<Statement> {
        while self.eat(&["!", "function"]) {}
        let mut statements = Vec::new();
        self.substitutions(&mut statements)?;
        // Those in a here-document come after their command.
        if statements.is_empty() || !self.is_at_end() {
            while self.eat(&["!", "function"]) {}
            let compound = self.nested(|builder| builder.compound(&mut statements))?;
            statements.push(compound);
        }
        if statements.len() == 1 {
            return statements.pop().ok_or(Unparsed);
        }
        Ok(Statement::Sequence(statements))
    }

    fn nested(&mut self, build: impl FnOnce(&mut Self) -> Parsed<Statement>) -> Parsed<Statement> {
        if self.depth >= MOST_NESTING {
            return Err(Unparsed);
        }
        self.depth += 1;
        let statement = build(self);
        self.depth -= 1;
        statement
    }

    fn substitutions(&mut self, found: &mut Vec<Statement>) -> Parsed {
        let is_one = |token: &mut Token| matches!(token, Token::Substitution(..));
        while let Some(Token::Substitution(number, tokens)) = self.tokens.pop_if(is_one) {
            let inside = Builder::new(tokens, self.commands, self.depth + 1).whole()?;
            found.push(Statement::Substitution(number, inside.into()));
        }
        Ok(())
    }

    fn compound(&mut self, before: &mut Vec<Statement>) -> Parsed<Statement> {
        Ok(match self.tokens.pop().ok_or(Unparsed)? {
            Token::Command(index) => {
                let command = self.commands.get_mut(index).ok_or(Unparsed)?;
                Statement::Command(std::mem::take(command).into())
            }
            Token::Test => Statement::Sequence(Vec::new()),
            Token::Syntax("(" | "$(" | "<(" | ">(") => Statement::Subshell(self.until(")")?.into()),
            Token::Syntax("{") => self.until("}")?,
            Token::Syntax("if") => self.conditional()?,
            Token::Syntax("while" | "until") => {
                let parts = vec![self.until("do")?, self.until("done")?];
                Statement::While(Statement::Sequence(parts).into())
            }
            Token::For(name, values) => {
                before.push(self.until("do")?);
                Statement::For(name, values, self.until("done")?.into())
            }
            Token::Syntax("case") => self.case(before)?,
            Token::Function(name) => Statement::Function(name, self.stage()?.into()),
            _ => return Err(Unparsed),
        })
    }

    /// From after `if` or `elif` to after `fi`.
    fn conditional(&mut self) -> Parsed<Statement> {
        let condition = self.until("then")?;
        let branch = self.sequence()?;
        let otherwise = if self.eat(&["elif"]) {
            self.nested(Self::conditional)?
        } else {
            self.eat(&["else"]);
            self.until("fi")?
        };
        Ok(Statement::If([condition, branch, otherwise].into()))
    }

    fn case(&mut self, before: &mut Vec<Statement>) -> Parsed<Statement> {
        let subject = self.words_until("in", before)?.pop().ok_or(Unparsed)?;
        let mut arms = Vec::new();
        while !self.eat(&["esac"]) {
            let patterns = self.words_until(")", before)?;
            let body = self.sequence()?;
            let falls_through = self.eat(&[";&", ";;&"]);
            self.eat(&[";;"]);
            arms.push(Arm {
                patterns,
                body,
                falls_through,
            });
        }
        Ok(Statement::Case(subject, arms))
    }

    fn words_until(&mut self, closer: &str, before: &mut Vec<Statement>) -> Parsed<Vec<Word>> {
        let mut words = Vec::new();
        loop {
            self.substitutions(before)?;
            match self.tokens.pop().ok_or(Unparsed)? {
                Token::Word(word) => words.push(word),
                Token::Syntax(word) if word == closer => return Ok(words),
                Token::Syntax("(" | "|" | ";") => {}
                _ => return Err(Unparsed),
            }
        }
    }
}
