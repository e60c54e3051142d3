//! Finds the variables that an expression reads, and the mistakes that show without running it.

use cel::common::ast::{CallExpr, Expr, LiteralValue};
use cel::parser::Expression;

use super::Regex;
use crate::{Finding, Place};

/// Each variable, with its fields where they are fixed.
const VARIABLES: [(&str, &[&str]); 15] = [
    ("args", &[]),
    ("preview", &[]),
    ("tool", &[]),
    ("server", &[]),
    ("agent", &[]),
    ("caller", &["name", "roles"]),
    ("does", &[]),
    ("outside", &[]),
    ("category", &[]),
    ("tainted", &[]),
    ("flow", &["untrusted", "private"]),
    ("cwd", &[]),
    ("paths", &[]),
    ("sql", &["tables", "verbs"]),
    ("shell", &["commands", "paths"]),
];

const TYPES: &str = "int uint double bool string bytes list map type null_type optional strings";

const FUNCTIONS: &str = "size contains startsWith endsWith matches int uint double bool string bytes type dyn \
    charAt indexOf lastIndexOf lowerAscii upperAscii replace split substring trim join reverse format quote \
    of ofNonZeroValue none hasValue value or orValue";

/// The evaluator recurses, and a long chain such as `a + b + ...` is deep without being nested.
const MOST_DEPTH: usize = 48;

/// The variables that it reads, and its regular expressions. `None` after an error.
pub(super) fn check(
    expression: &Expression,
    at: &Place,
    findings: &mut Vec<Finding>,
) -> Option<(Vec<&'static str>, Vec<Regex>)> {
    let mut walk = Walk {
        at,
        bound: Vec::new(),
        read: Vec::new(),
        regexes: Vec::new(),
        findings: Vec::new(),
    };
    walk.visit(expression, 0);
    let failed = walk.findings.iter().any(Finding::is_error);
    findings.append(&mut walk.findings);
    (!failed).then_some((walk.read, walk.regexes))
}

struct Walk<'a> {
    at: &'a Place,
    bound: Vec<&'a str>,
    read: Vec<&'static str>,
    regexes: Vec<Regex>,
    findings: Vec<Finding>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, expression: &'a Expression, depth: usize) {
        if depth > MOST_DEPTH {
            return self
                .findings
                .push(self.invalid("is nested too deeply".into()));
        }
        match &expression.expr {
            Expr::Ident(name) => self.variable(name),
            Expr::Select(select) => {
                if let Expr::Ident(name) = &select.operand.expr {
                    self.field(name, &select.field);
                }
            }
            Expr::Call(call) => self.call(call),
            Expr::Comprehension(each) => {
                self.visit(&each.iter_range, depth + 1);
                let outer = self.bound.len();
                self.bound
                    .extend([each.iter_var.as_str(), each.accu_var.as_str()]);
                for part in [
                    &each.accu_init,
                    &each.loop_cond,
                    &each.loop_step,
                    &each.result,
                ] {
                    self.visit(part, depth + 1);
                }
                self.bound.truncate(outer);
            }
            _ => {}
        }
        for child in super::children(expression) {
            self.visit(child, depth + 1);
        }
    }

    fn variable(&mut self, name: &str) {
        if self.bound.contains(&name) || TYPES.split(' ').any(|known| known == name) {
            return;
        }
        let names = VARIABLES.map(|(name, _)| name);
        match names.into_iter().find(|known| *known == name) {
            Some(known) if self.read.contains(&known) => {}
            Some(known) => self.read.push(known),
            None => {
                let finding = self.invalid(format!("names an unknown variable `{name}`"));
                let fix = format!(
                    "an argument is args.{name}; the variables are {}",
                    names.join(", ")
                );
                self.findings.push(finding.fix(fix).suggest(name, names));
            }
        }
    }

    fn field(&mut self, name: &str, field: &str) {
        if let Some((_, fields)) = VARIABLES.iter().find(|(known, _)| *known == name)
            && !(fields.is_empty() || fields.contains(&field) || self.bound.contains(&name))
        {
            let finding = self.invalid(format!("names an unknown variable `{name}.{field}`"));
            let finding = finding.fix(format!("`{name}` has {}", fields.join(" and ")));
            self.findings
                .push(finding.suggest(field, fields.iter().copied()));
        }
    }

    fn call(&mut self, call: &CallExpr) {
        let name = call.func_name.as_str();
        if name == "matches" {
            // The cost of a pattern that the caller supplies could not be bounded.
            let why = match call.args.last().map(|pattern| &pattern.expr) {
                Some(Expr::Literal(LiteralValue::String(pattern))) => {
                    let regex = Regex::new(pattern.inner());
                    let why = regex
                        .is_none()
                        .then_some("gives `matches` an invalid regular expression");
                    self.regexes.extend(regex);
                    why
                }
                _ => Some("must give `matches` its regular expression as a literal"),
            };
            self.findings
                .extend(why.map(|why| self.invalid(why.into())));
        } else if name.starts_with(char::is_alphabetic) && !FUNCTIONS.split(' ').any(|f| f == name)
        {
            let message =
                format!("this `when` calls an unknown function `{name}`, so it will fail");
            let finding = Finding::warning("rule.unknownFunction", self.at, message)
                .fix("use a standard CEL function");
            self.findings
                .push(finding.suggest(name, FUNCTIONS.split(' ')));
        }
    }

    fn invalid(&self, why: String) -> Finding {
        Finding::error("rule.invalid", self.at, format!("this `when` {why}"))
    }
}
