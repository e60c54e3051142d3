//! Turns shell text into a flat list of the commands in it, or into a tree of statements.
//!
//! tree-sitter-bash gives the structure. It is a grammar for editors, and overlooks some things that
//! bash runs, such as backticks in a here-document. So the reader follows the tree through the
//! text, reads each word by bash's quoting rules, and gives up wherever the two disagree. No byte is
//! passed over on the tree's word alone.

mod arithmetic;
mod expansion;
mod grammar;
mod heredoc;
mod mask;
mod piece;
mod quoting;
mod simple;
mod tree;
mod walk;
mod word;

use std::cell::Cell;
use std::collections::HashMap;

use tree_sitter::Node;

pub(super) use expansion::is_set_by_bash;
pub(super) use piece::Piece;
use tree::Token;
pub(super) use tree::{Arm, Joint, Statement};
pub(super) use word::{Number, Word, is_name};

/// How deep substitutions, wrappers and `sh -c` may nest, all counted together.
pub(super) const MAX_DEPTH: usize = 16;

/// A word takes hundreds of bytes to judge, so these two bound the memory and the time, as the text's length does not.
const MOST_WORDS: usize = 60_000;
/// Of the grammar's own, in hundreds.
const MOST_STEPS: usize = 3600;

/// The text is not shell, is past a limit, or might be read in two ways.
#[derive(Debug)]
pub(super) struct Unparsed;

type Parsed<T = ()> = Result<T, Unparsed>;

#[derive(Default)]
pub(super) struct Script {
    pub commands: Vec<Simple>,
    /// Expansions that run whatever a variable holds, each with the reason.
    pub opaque: Vec<(String, &'static str)>,
    /// Variables set by loops, `${x:=y}` and arithmetic.
    pub bindings: Vec<(String, Number)>,
    /// Variables that arithmetic evaluates. Bash runs the `$(…)` in a value such as `a[$(…)]`.
    pub evaluated: Vec<String>,
    /// Variables whose value the reader filled in.
    pub filled: Vec<String>,
    /// Whether it has `[[` or `((`, which a plain POSIX shell reads as other commands.
    pub needs_bash: bool,
    /// The structure around the commands, where the session keeps it.
    tokens: Vec<Token>,
    substitutions: usize,
}

/// Assignments, words and redirections; any of them may be absent.
#[derive(Default)]
pub(super) struct Simple {
    pub source: String,
    pub assignments: Vec<(String, Word)>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    /// The here-document or here-string that is its standard input.
    pub input: Option<Word>,
}

pub(super) struct Redirect {
    pub mode: Mode,
    pub target: Word,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Read,
    Append,
    Overwrite,
    /// Points standard output or error at an input, which `>/dev/stdout` would then truncate.
    Crossed,
}

/// What all the texts of one inspection share.
pub(super) struct Session {
    /// Bytes left to parse, so that text which is parsed again at each level cannot multiply.
    fuel: Cell<usize>,
    words_left: Cell<usize>,
    steps_left: Cell<usize>,
    fills_variables: bool,
    /// Whether to keep the structure, and each word's pieces.
    keeps_structure: bool,
}

impl Session {
    pub fn new(input_bytes: usize, fills_variables: bool) -> Self {
        Self {
            fuel: Cell::new(3 * input_bytes + 16 * 1024),
            words_left: Cell::new(MOST_WORDS),
            steps_left: Cell::new(MOST_STEPS),
            fills_variables,
            keeps_structure: false,
        }
    }

    pub fn spend(&self, bytes: usize) -> Parsed {
        take(&self.fuel, bytes)
    }
}

fn take(budget: &Cell<usize>, amount: usize) -> Parsed {
    let left = budget.get().checked_sub(amount);
    budget.set(left.unwrap_or(0));
    left.map(drop).ok_or(Unparsed)
}

pub(super) fn parse(text: &str, depth: usize, session: &Session) -> Parsed<Script> {
    let mut script = Script::default();
    parse_into(text, depth, session, &mut script)?;
    Ok(script)
}

/// The text as a tree, for following it statement by statement.
pub(super) fn parse_tree(text: &str) -> Parsed<Statement> {
    let session = Session {
        keeps_structure: true,
        ..Session::new(text.len(), false)
    };
    let mut script = parse(text, 0, &session)?;
    tree::build(script.tokens, &mut script.commands)
}

fn parse_into(text: &str, depth: usize, session: &Session, script: &mut Script) -> Parsed {
    if depth > MAX_DEPTH || text.contains('\0') {
        return Err(Unparsed);
    }
    session.spend(text.len() + 16)?;
    let tree = grammar::parse(text, &session.steps_left).ok_or(Unparsed)?;
    let mut reader = Reader {
        text,
        at: 0,
        depth,
        session,
        script,
        substitutions: grammar::substitutions(&tree, text),
        heredocs: Vec::new(),
        values: HashMap::new(),
        has_hidden_pipes: false,
    };
    reader.walk(tree.root_node())?;
    reader.skip_gap(text.len())?;
    reader.heredocs.is_empty().then_some(()).ok_or(Unparsed)
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    session: &'a Session,
    script: &'a mut Script,
    /// The tree's `$(…)` and `<(…)` nodes, by where they start.
    substitutions: HashMap<usize, Node<'a>>,
    /// Here-documents whose bodies start after the next newline.
    heredocs: Vec<heredoc::Pending>,
    /// Variables that are surely set, each with its value and the offset where that ends.
    values: HashMap<String, (Word, usize)>,
    has_hidden_pipes: bool,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Parsed<char> {
        let next = self.peek().ok_or(Unparsed)?;
        self.at += next.len_utf8();
        Ok(next)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        if found {
            self.at += prefix.len();
        }
        found
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        let rest = self.rest();
        self.at += rest.find(|c| !fits(c)).unwrap_or(rest.len());
        self.since(start)
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_DEPTH {
            return Err(Unparsed);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn emit(&mut self, token: Token) {
        if self.session.keeps_structure {
            self.script.tokens.push(token);
        }
    }

    /// Reads the commands of a substitution, and returns the number by which its word names them.
    fn captured(&mut self, read: impl FnOnce(&mut Self) -> Parsed) -> Parsed<usize> {
        let outer = std::mem::take(&mut self.script.tokens);
        read(self)?;
        let inner = std::mem::replace(&mut self.script.tokens, outer);
        self.script.substitutions += 1;
        let number = self.script.substitutions;
        self.emit(Token::Substitution(number, inner));
        Ok(number)
    }

    fn mark_opaque(&mut self, start: usize, why: &'static str) {
        self.script.opaque.push((self.since(start).into(), why));
    }
}
