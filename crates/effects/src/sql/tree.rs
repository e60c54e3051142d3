//! What the parse tree of a query says about its tokens.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use sqlparser::ast::{
    Expr, Ident, ObjectName, Query, SetExpr, Statement, TableFactor, TableObject, Visit, Visitor,
};

use super::engine::Engine;
use super::grammar::{self, index};
use super::token::{Token, keyword_before};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Unseen,
    Called,
    /// Names a table, alias or common table expression, so a parenthesis after it lists columns.
    Declared,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Select,
    Insert,
    Update,
    Delete,
    Merge,
}

#[derive(Default)]
pub(super) struct Tree {
    /// One for each token.
    pub roles: Vec<Role>,
    pub tables: Vec<Range<usize>>,
    pub verbs: Vec<Verb>,
}

/// Walks `prefix` followed by `tokens`, with every subquery. `None` if any of it does not parse.
pub(super) fn walk(engine: &Engine, prefix: &'static str, tokens: &[Token<'_>]) -> Option<Tree> {
    let mut walker = Walker {
        engine,
        tokens,
        tree: Tree {
            roles: vec![Role::Unseen; tokens.len()],
            ..Tree::default()
        },
        scopes: Vec::new(),
        start: 0,
    };
    walker.query(prefix, 0..tokens.len())?;
    Some(walker.tree)
}

struct Walker<'w, 'a> {
    engine: &'w Engine,
    tokens: &'w [Token<'a>],
    tree: Tree,
    /// For each enclosing query, its common table expressions and the token from which each is visible.
    scopes: Vec<HashMap<&'a str, usize>>,
    /// The first token of the query being visited.
    start: usize,
}

impl Walker<'_, '_> {
    fn query(&mut self, prefix: &'static str, range: Range<usize>) -> Option<()> {
        self.start = range.start;
        let parsed = grammar::parse(self.engine, prefix, self.tokens, range)?;
        self.scopes.push(HashMap::new());
        parsed.statement.visit(self).continue_value()?;
        drop(parsed.statement);
        for table in parsed.tables {
            self.table(table);
        }
        for subquery in parsed.subqueries {
            self.query("", subquery)?;
        }
        self.scopes.pop();
        Some(())
    }

    fn mark(&mut self, name: Option<&Ident>, role: Role) {
        let at = name.and_then(|name| index(name.span));
        if let Some(slot) = at.and_then(|at| self.tree.roles.get_mut(at)) {
            *slot = role;
        }
    }

    fn named_table(&mut self, name: &ObjectName) -> ControlFlow<()> {
        let first = name.0.first().and_then(|part| part.as_ident());
        let at = |part: Option<&Ident>| index(part?.span);
        let (Some(first), Some(last)) = (at(first), at(last_part(name))) else {
            return ControlFlow::Break(());
        };
        self.table(first..last + 1);
        ControlFlow::Continue(())
    }

    /// Names are compared as written, so a doubt about letter case lists one table too many, never too few.
    fn table(&mut self, name: Range<usize>) {
        let before = |distance| keyword_before(self.tokens, name.start, distance);
        let target = matches!(before(1), Some("update" | "into" | "only"))
            || matches!(before(2), Some("delete" | "or"));
        let shadowed = matches!(self.tokens.get(name.clone()), Some([only])
            if self.scopes.iter().filter_map(|scope| scope.get(only.written)).any(|from| *from < name.start));
        if target || !shadowed {
            self.tree.tables.push(name);
        }
    }
}

impl Visitor for Walker<'_, '_> {
    type Break = ();

    fn pre_visit_statement(&mut self, statement: &Statement) -> ControlFlow<()> {
        let verb = match statement {
            Statement::Query(query) => match *query.body {
                SetExpr::Insert(_)
                | SetExpr::Update(_)
                | SetExpr::Delete(_)
                | SetExpr::Merge(_) => None,
                _ => (self.start == 0).then_some(Verb::Select),
            },
            Statement::Insert(insert) => {
                let TableObject::TableName(name) = &insert.table else {
                    return ControlFlow::Break(());
                };
                self.named_table(name)?;
                self.mark(last_part(name), Role::Declared);
                let alias = insert.table_alias.as_ref().map(|alias| &alias.alias);
                self.mark(alias, Role::Declared);
                Some(Verb::Insert)
            }
            Statement::Update(_) => Some(Verb::Update),
            Statement::Delete(_) => Some(Verb::Delete),
            Statement::Merge(_) => Some(Verb::Merge),
            _ => return ControlFlow::Break(()),
        };
        self.tree.verbs.extend(verb);
        ControlFlow::Continue(())
    }

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<()> {
        let Some(with) = &query.with else {
            return ControlFlow::Continue(());
        };
        // Only a leading WITH is known to reach to the end of the query.
        let leading = index(with.with_token.0.span) == Some(self.start);
        for cte in &with.cte_tables {
            self.mark(Some(&cte.alias.name), Role::Declared);
            let name = index(cte.alias.name.span).and_then(|at| self.tokens.get(at));
            let from = match with.recursive {
                true => Some(self.start),
                false => index(cte.closing_paren_token.0.span),
            };
            if leading
                && let (Some(name), Some(from), Some(scope)) = (name, from, self.scopes.last_mut())
            {
                scope.insert(name.written, from);
            }
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, factor: &TableFactor) -> ControlFlow<()> {
        let alias = match factor {
            TableFactor::Table {
                name,
                alias,
                args: None,
                ..
            } => {
                self.named_table(name)?;
                alias
            }
            TableFactor::Table { name, alias, .. } | TableFactor::Function { name, alias, .. } => {
                self.mark(last_part(name), Role::Called);
                alias
            }
            TableFactor::Derived { alias, .. } | TableFactor::NestedJoin { alias, .. } => alias,
            _ => return ControlFlow::Break(()),
        };
        self.mark(alias.as_ref().map(|alias| &alias.name), Role::Declared);
        ControlFlow::Continue(())
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<()> {
        if let Expr::Function(function) = expr {
            self.mark(last_part(&function.name), Role::Called);
        }
        ControlFlow::Continue(())
    }

    /// A reserved word taken for a name means that the parser has read the text differently from the engine.
    fn pre_visit_ident(&mut self, ident: &Ident) -> ControlFlow<()> {
        let word = match index(ident.span) {
            Some(at) if keyword_before(self.tokens, at, 1) == Some("as") => None,
            Some(at) => self.tokens.get(at).and_then(Token::keyword),
            None => Some(ident.value.as_str()),
        };
        match word.is_some_and(|word| self.engine.reserved.contains(word)) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

fn last_part(name: &ObjectName) -> Option<&Ident> {
    name.0.last()?.as_ident()
}
