//! What the functions and operators in a statement do.
//!
//! Every name before a parenthesis counts as a call unless it is shown to be something else, so a call cannot hide
//! in a corner of the grammar that the parser skips or the walk misses.

use super::Dialect;
use super::engine::{Builtin, Engine};
use super::token::{Kind, Token, is_at, keyword_before};
use super::tree::Role;
use crate::Effect;

pub(super) struct Calls<'c> {
    pub engine: &'static Engine,
    pub described: &'c dyn Fn(&str) -> Option<Effect>,
}

#[derive(Debug)]
pub(super) struct Call {
    pub name: String,
    /// `None` where neither the tables nor the operator describe it.
    pub effect: Option<Effect>,
}

impl Call {
    pub fn why(&self) -> String {
        let name = &self.name;
        match self.effect {
            None => format!("{name} is neither built in nor described"),
            Some(Effect::Write) => format!("{name} writes"),
            Some(Effect::Destroy) => format!("{name} removes or overwrites"),
            Some(_) => format!("{name} has effects that the text does not show"),
        }
    }
}

impl Calls<'_> {
    /// The call that the token at `at` makes, unless it makes none or only reads.
    pub fn at(&self, tokens: &[Token<'_>], at: usize, role: Role) -> Option<Call> {
        let token = tokens.get(at)?;
        let postgres = self.engine.dialect == Dialect::Postgres;
        let call = match token.kind {
            Kind::Operator if postgres => self.operator(tokens, at, token)?,
            Kind::Word | Kind::Quoted | Kind::String if is_at(tokens, at + 1, "(") => {
                self.function(tokens, at, token, role)?
            }
            Kind::Word | Kind::Quoted if token.qualified && role != Role::Declared => {
                self.attribute(tokens, at, token)?
            }
            _ => return None,
        };
        (call.effect != Some(Effect::Read)).then_some(call)
    }

    /// SQLite runs a table-valued function even when it is named without parentheses.
    pub fn as_table(&self, name: &str) -> Option<Call> {
        (self.engine.functions.get(name) == Some(&Builtin::Table)).then(|| Call {
            name: name.to_owned(),
            effect: (self.described)(name).or(Some(Effect::Unknown)),
        })
    }

    fn function(
        &self,
        tokens: &[Token<'_>],
        at: usize,
        token: &Token<'_>,
        role: Role,
    ) -> Option<Call> {
        let type_or_alias = keyword_before(tokens, at, 1) == Some("as")
            || at.checked_sub(1).is_some_and(|at| is_at(tokens, at, "::"));
        if role == Role::Declared || (role == Role::Unseen && type_or_alias) {
            return None;
        }
        let bare = token.keyword().is_some();
        let tight = tokens.get(at + 1)?.offset == token.end();
        let effect = match self.builtin(token) {
            Some(Builtin::Clause) if bare && role != Role::Called => return None,
            Some(Builtin::Keyword) if bare => Some(Effect::Read),
            Some(Builtin::Tight) if bare && tight => Some(Effect::Read),
            Some(Builtin::Function(effect)) => Some(effect),
            Some(Builtin::Extension) => Some(Effect::Read),
            Some(Builtin::Table) => Some(Effect::Unknown),
            _ => None,
        };
        Some(self.resolve(tokens, at, token, effect))
    }

    fn operator(&self, tokens: &[Token<'_>], at: usize, token: &Token<'_>) -> Option<Call> {
        let effect = self.builtin(token).map(|_| Effect::Read);
        // The star of `t.*` is no operator, unlike that of `OPERATOR(schema.*)`.
        if token.is("*") && keyword_before(tokens, at, 4) != Some("operator") {
            return None;
        }
        Some(self.resolve(tokens, at, token, effect))
    }

    /// PostgreSQL reads `x.f` as `f(x)` where `x` has no such column, and MariaDB may read `s.nextval` so.
    fn attribute(&self, tokens: &[Token<'_>], at: usize, token: &Token<'_>) -> Option<Call> {
        match self.engine.dialect {
            Dialect::Postgres => {}
            Dialect::Mysql if token.text.eq_ignore_ascii_case("nextval") => {}
            _ => return None,
        }
        let name = token.text.to_lowercase();
        let effect = (self.described)(&name).or(match self.builtin(token) {
            Some(Builtin::Function(effect)) => Some(effect),
            _ => None,
        });
        // A literal has no columns, so `(1).f` is a call.
        let of_literal = matches!(at.checked_sub(4).and_then(|from| tokens.get(from..at)),
            Some([open, value, _, _]) if open.reach == 2 && matches!(value.kind, Kind::Number | Kind::String));
        (effect.is_some() || of_literal).then_some(Call { name, effect })
    }

    fn builtin(&self, token: &Token<'_>) -> Option<Builtin> {
        let functions = &self.engine.functions;
        // Only PostgreSQL keeps the letter case of a quoted name.
        if token.kind == Kind::Word || self.engine.dialect == Dialect::Postgres {
            functions.get(&*token.text).copied()
        } else {
            functions.get(&*token.text.to_ascii_lowercase()).copied()
        }
    }

    /// Takes the name's schema and the operator's word into account.
    fn resolve(
        &self,
        tokens: &[Token<'_>],
        at: usize,
        token: &Token<'_>,
        builtin: Option<Effect>,
    ) -> Call {
        let name = token.text.to_lowercase();
        if !token.qualified {
            let effect = (self.described)(&name).or(builtin);
            return Call { name, effect };
        }
        let schema = at.checked_sub(2).and_then(|at| tokens.get(at));
        let schema = schema.map_or("", |schema| &schema.text);
        let full = format!("{}.{name}", schema.to_lowercase());
        let effect = (self.described)(&full).or_else(|| match (self.engine.dialect, schema) {
            (Dialect::Postgres, "pg_catalog") | (Dialect::Sqlite, _) => {
                (self.described)(&name).or(builtin)
            }
            (Dialect::Postgres, "information_schema") | (Dialect::Mysql, "sys") => {
                self.engine.functions.get(&*full).map(|_| Effect::Read)
            }
            (Dialect::Postgres, "public" | "extensions" | "postgis")
                if self.builtin(token) == Some(Builtin::Extension) =>
            {
                (self.described)(&name).or(builtin)
            }
            (Dialect::Postgres, "public") => (self.described)(&name),
            _ => None,
        });
        Call { name: full, effect }
    }
}
