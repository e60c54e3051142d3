//! Hands a query's tokens to the parser library in a form that it can parse in linear time.
//!
//! The tree serves to tell what is well formed, which statements it holds, and which names are tables, aliases or
//! calls. None of that depends on which operator or value stands where, so all are made alike. What is dropped here
//! hides nothing: calls and clauses are judged on the original tokens.

use std::any::TypeId;
use std::cell::Cell;
use std::ops::Range;

use sqlparser::ast::{Expr, Statement, Value};
use sqlparser::dialect::{GenericDialect, MySqlDialect, PostgreSqlDialect};
use sqlparser::keywords::{Keyword, RESERVED_FOR_COLUMN_ALIAS};
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Location, Span, Token as ParserToken, TokenWithSpan, Word};

use super::Dialect;
use super::engine::Engine;
use super::token::{Kind, Token, keyword_before};

/// For one query without its subqueries, after lists of values are shortened. Bounds the size and depth of a tree.
const MAX_TOKENS: usize = 100_000;
const MAX_DEPTH: usize = 110;
const ATTEMPTS_PER_TOKEN: usize = 4;

/// One query, parsed without its subqueries. The parser tries again after each wrong guess about a parenthesis,
/// which takes exponential time on nested queries.
pub(super) struct Parsed {
    pub statement: Statement,
    pub subqueries: Vec<Range<usize>>,
    /// Named in syntax that was respelt.
    pub tables: Vec<Range<usize>>,
}

/// Runs `work` with stack enough to parse, walk and drop any tree from `length` bytes of text.
/// A chain of operators is as deep as it is long, and dropping it recurses.
pub(super) fn with_stack<T>(length: usize, work: impl FnOnce() -> T) -> T {
    const PER_LEVEL: usize = if cfg!(debug_assertions) {
        128 << 10
    } else {
        4 << 10
    };
    let needed = MAX_DEPTH * PER_LEVEL + length.min(MAX_TOKENS) * 512;
    stacker::maybe_grow(needed, needed, work)
}

/// Parses `prefix` followed by the tokens in `range`.
pub(super) fn parse(
    engine: &Engine,
    prefix: &'static str,
    tokens: &[Token<'_>],
    range: Range<usize>,
) -> Option<Parsed> {
    let tokens = tokens.get(..range.end)?;
    let mut output = Output::default();
    let (mut subqueries, mut tables) = (Vec::new(), Vec::new());
    output.extend(spell(prefix));
    let mut at = range.start;
    while let Some(token) = tokens.get(at) {
        if opens_subquery(tokens, at) {
            subqueries.push(at + 1..at + token.reach);
            output.extend(spell("( select 1"));
            at += token.reach;
        } else if let Some((spelling, found)) = engine.respellings.find(tokens, at) {
            output.extend(spelling.iter().cloned());
            tables.extend(found.tables);
            at += 1;
            while at < found.end {
                let dropped = tokens.get(at)?;
                if opens_subquery(tokens, at) {
                    subqueries.push(at + 1..at + dropped.reach);
                    at += dropped.reach;
                } else if matches!(
                    dropped.keyword(),
                    Some("select" | "union" | "except" | "intersect")
                ) && keyword_before(tokens, at, 1) != Some("as")
                {
                    // Its tables would go unseen.
                    return None;
                }
                at += 1;
            }
        } else {
            output.push(translate(engine, token), span(at));
            at += 1;
        }
        if output.0.len() > MAX_TOKENS {
            return None;
        }
    }

    let grammar = Grammar {
        dialect: engine.dialect,
        attempts: Cell::new(ATTEMPTS_PER_TOKEN * output.0.len()),
    };
    let mut parser = Parser::new(&grammar)
        .with_recursion_limit(MAX_DEPTH)
        .with_tokens_with_locations(output.0);
    let statement = parser.parse_statement().ok()?;
    let whole = parser.peek_token_ref().token == ParserToken::EOF && grammar.attempts.get() > 0;
    whole.then_some(Parsed {
        statement,
        subqueries,
        tables,
    })
}

/// The index of the token that a node of the tree came from; `None` for a respelling.
pub(super) fn index(span: Span) -> Option<usize> {
    usize::try_from(span.start.column).ok()?.checked_sub(1)
}

fn span(index: usize) -> Span {
    let location = Location::new(1, index as u64 + 1);
    Span::new(location, location)
}

fn opens_subquery(tokens: &[Token<'_>], at: usize) -> bool {
    if !tokens.get(at).is_some_and(|token| token.is("(")) {
        return false;
    }
    match tokens.get(at + 1).and_then(Token::keyword) {
        Some("select" | "with" | "table") => true,
        Some("insert" | "update" | "delete" | "merge") => {
            matches!(keyword_before(tokens, at, 1), Some("as" | "materialized"))
        }
        _ => false,
    }
}

/// Names and strings are left empty: their text is looked up by span.
fn translate(engine: &Engine, token: &Token<'_>) -> ParserToken {
    let word = |keyword, quote_style| {
        ParserToken::Word(Word {
            value: String::new(),
            quote_style,
            keyword,
        })
    };
    match token.kind {
        Kind::Word => {
            let keyword = token.keyword().and_then(|text| engine.keywords.get(text));
            word(keyword.copied().unwrap_or(Keyword::NoKeyword), None)
        }
        Kind::Quoted => word(Keyword::NoKeyword, Some('"')),
        Kind::String => ParserToken::SingleQuotedString(String::new()),
        Kind::Number | Kind::Variable => number(),
        Kind::Operator | Kind::Punctuation => sign(&token.text),
    }
}

/// The tokens for a line of words and signs with spaces between them.
pub(super) fn spell(text: &'static str) -> Vec<ParserToken> {
    let token = |word: &str| match word {
        "1" => number(),
        _ if word.starts_with(char::is_alphabetic) => ParserToken::make_keyword(word),
        _ => sign(word),
    };
    text.split_whitespace().map(token).collect()
}

pub(super) fn keyword(word: &str) -> Keyword {
    match ParserToken::make_keyword(word) {
        ParserToken::Word(word) => word.keyword,
        _ => Keyword::NoKeyword,
    }
}

fn number() -> ParserToken {
    ParserToken::Number("1".into(), false)
}

fn sign(text: &str) -> ParserToken {
    match text {
        "(" => ParserToken::LParen,
        ")" => ParserToken::RParen,
        "[" => ParserToken::LBracket,
        "]" => ParserToken::RBracket,
        "," => ParserToken::Comma,
        "." => ParserToken::Period,
        ":" => ParserToken::Colon,
        "::" => ParserToken::DoubleColon,
        "*" => ParserToken::Mul,
        "=" => ParserToken::Eq,
        _ => ParserToken::Plus,
    }
}

#[derive(Default)]
struct Output(Vec<TokenWithSpan>);

impl Output {
    fn extend(&mut self, tokens: impl IntoIterator<Item = ParserToken>) {
        for token in tokens {
            self.push(token, Span::empty());
        }
    }

    /// Shortens `(1, 2, 3), (4, 5, 6)` to `(1)` as it comes, so that bulk data builds no tree.
    fn push(&mut self, token: ParserToken, span: Span) {
        self.0.push(TokenWithSpan::new(token, span));
        for ending in ["(v,v,", "(v,v)", "(v),(v)"] {
            if self.ends_like(ending) {
                let start = self.0.len() - ending.len();
                self.0.drain(start + 1..self.0.len() - 2);
            }
        }
    }

    fn ends_like(&self, shapes: &str) -> bool {
        let shape = |token: &TokenWithSpan| match token.token {
            ParserToken::LParen => b'(',
            ParserToken::RParen => b')',
            ParserToken::Comma => b',',
            ParserToken::Number(..) | ParserToken::SingleQuotedString(_) => b'v',
            _ => b'?',
        };
        let last = self.0.iter().rev().take(shapes.len());
        last.map(shape).eq(shapes.bytes().rev())
    }
}

/// The union of the three engines' grammars, with a budget on the parser's attempts.
#[derive(Debug)]
struct Grammar {
    dialect: Dialect,
    attempts: Cell<usize>,
}

macro_rules! supports {
    ($($feature:ident),* $(,)?) => {
        $(fn $feature(&self) -> bool { true })*
    };
}

impl sqlparser::dialect::Dialect for Grammar {
    fn dialect(&self) -> TypeId {
        match self.dialect {
            Dialect::Postgres => TypeId::of::<PostgreSqlDialect>(),
            Dialect::Mysql => TypeId::of::<MySqlDialect>(),
            Dialect::Sqlite => TypeId::of::<GenericDialect>(),
        }
    }

    fn is_identifier_start(&self, _: char) -> bool {
        false
    }

    fn is_identifier_part(&self, _: char) -> bool {
        false
    }

    fn is_reserved_for_identifier(&self, _: Keyword) -> bool {
        false
    }

    fn require_interval_qualifier(&self) -> bool {
        self.dialect == Dialect::Mysql
    }

    fn supports_insert_table_alias(&self) -> bool {
        self.dialect != Dialect::Mysql
    }

    /// Otherwise the parser recurses at each `JOIN` that lacks an `ON`, outside its limit on depth.
    fn supports_left_associative_joins_without_parens(&self) -> bool {
        true
    }

    fn is_column_alias(&self, keyword: &Keyword, _: &mut Parser) -> bool {
        *keyword == Keyword::END || !RESERVED_FOR_COLUMN_ALIAS.contains(keyword)
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        let Some(left) = self.attempts.get().checked_sub(1) else {
            return Some(Err(ParserError::RecursionLimitExceeded));
        };
        self.attempts.set(left);
        // A literal of any type or character set: `inet '::1'`, `_utf8'a'`, `date "2024-01-01"`.
        let [first, second] = parser.peek_tokens_ref();
        let typed = matches!(&first.token, ParserToken::Word(word)
            if matches!(word.keyword, Keyword::NoKeyword | Keyword::DATE | Keyword::TIMESTAMP))
            && match &second.token {
                ParserToken::Word(word) => word.quote_style.is_some(),
                token => matches!(token, ParserToken::SingleQuotedString(_)),
            };
        typed.then(|| {
            parser.advance_token();
            parser.advance_token();
            Ok(Expr::value(Value::Null))
        })
    }

    supports!(
        allow_extract_custom,
        allow_extract_single_quotes,
        supports_array_typedef_with_brackets,
        supports_comma_join_constraint,
        supports_comma_separated_trim,
        supports_cross_join_constraint,
        supports_cte_materialization,
        supports_filter_during_aggregation,
        supports_group_by_expr,
        supports_in_empty_list,
        supports_insert_set,
        supports_interval_options,
        supports_limit_comma,
        supports_parens_around_table_factor,
        supports_string_literal_concatenation,
        supports_update_order_by,
        supports_window_clause_named_window_reference,
    );
}
