//! An upper bound on the work of an expression over given variables. The evaluator has no budget of its own.

use cel::common::ast::{CallExpr, ComprehensionExpr, Expr, LiteralValue};
use cel::parser::Expression;
use serde_json::{Map, Value};

/// A step is about one node visited or 64 bytes scanned.
const BUDGET: f64 = 2e6;
const BYTES_IN_A_STEP: f64 = 64.0;
/// What a search by a regular expression costs before its first byte.
const REGEX_STEPS: f64 = 200.0;

pub(super) fn affordable(expression: &Expression, variables: &Map<String, Value>) -> bool {
    let mut estimate = Estimate {
        variables,
        bound: Vec::new(),
    };
    estimate.of(expression).0 <= BUDGET
}

/// The largest value that an expression can have.
#[derive(Clone)]
enum Size<'a> {
    Exactly(&'a Value),
    /// Bounds on the value, on what it holds, on what that holds, and so on. The last stands for all deeper ones.
    Within(Vec<Level>),
}

#[derive(Clone, Copy)]
struct Level {
    weight: f64,
    length: f64,
}

const SCALAR: Level = Level {
    weight: 1.0,
    length: 0.0,
};

impl Size<'_> {
    fn levels(&self) -> Vec<Level> {
        match self {
            Size::Within(levels) => levels.clone(),
            Size::Exactly(value) => {
                let mut levels = Vec::new();
                measure(value, 0, &mut levels);
                levels
            }
        }
    }

    fn top(&self) -> Level {
        self.levels().first().copied().unwrap_or(SCALAR)
    }

    fn item(&self) -> Self {
        let mut levels = self.levels();
        if levels.len() > 1 {
            levels.remove(0);
        }
        Size::Within(levels)
    }

    /// Anything made of parts that weigh this much together.
    fn made_of(weight: f64) -> Self {
        let length = weight;
        Size::Within(vec![Level { weight, length }])
    }

    fn list(length: f64, item: &Size) -> Self {
        let weight = 1.0 + length * item.top().weight;
        Size::Within(
            [Level { weight, length }]
                .into_iter()
                .chain(item.levels())
                .collect(),
        )
    }
}

/// Raises `levels` to cover `value`, and returns its weight.
fn measure(value: &Value, depth: usize, levels: &mut Vec<Level>) -> f64 {
    if levels.len() == depth {
        levels.push(SCALAR);
    }
    let text = |text: &str| text.len() as f64 / BYTES_IN_A_STEP;
    let (inner, length) = match value {
        Value::String(string) => (text(string), 0),
        Value::Array(items) => {
            let weights = items.iter().map(|item| measure(item, depth + 1, levels));
            (weights.sum(), items.len())
        }
        Value::Object(members) => {
            let mut total = 0.0;
            for (key, item) in members {
                total += text(key) + measure(item, depth + 1, levels);
                // A comprehension over a map visits its keys.
                if let Some(level) = levels.get_mut(depth + 1) {
                    level.weight = level.weight.max(1.0 + text(key));
                }
            }
            (total, members.len())
        }
        _ => (0.0, 0),
    };
    if let Some(level) = levels.get_mut(depth) {
        level.weight = level.weight.max(1.0 + inner);
        level.length = level.length.max(length as f64);
    }
    1.0 + inner
}

struct Estimate<'a> {
    variables: &'a Map<String, Value>,
    bound: Vec<(&'a str, Size<'a>)>,
}

impl<'a> Estimate<'a> {
    fn of(&mut self, expression: &'a Expression) -> (f64, Size<'a>) {
        let scalar = Size::Within(vec![SCALAR]);
        match &expression.expr {
            Expr::Ident(name) => {
                let bound = self.bound.iter().rev().find(|(bound, _)| bound == name);
                let given = self.variables.get(name).map(Size::Exactly);
                (
                    1.0,
                    bound
                        .map(|(_, size)| size.clone())
                        .or(given)
                        .unwrap_or(scalar),
                )
            }
            Expr::Literal(LiteralValue::String(text)) => (
                1.0,
                Size::made_of(1.0 + text.inner().len() as f64 / BYTES_IN_A_STEP),
            ),
            Expr::Select(select) => {
                let (steps, operand) = self.of(&select.operand);
                let size = match operand {
                    _ if select.test => scalar,
                    Size::Exactly(value) => value.get(&select.field).map_or(scalar, Size::Exactly),
                    within => within.item(),
                };
                (steps + 1.0, size)
            }
            Expr::Comprehension(each) => self.comprehension(each),
            other => {
                let parts = super::children(expression)
                    .into_iter()
                    .map(|part| self.of(part));
                let (steps, sizes): (Vec<f64>, Vec<_>) = parts.unzip();
                let (own, size) = match other {
                    Expr::Call(call) => called(call, &sizes),
                    _ => built(&sizes),
                };
                (1.0 + own + steps.iter().sum::<f64>(), size)
            }
        }
    }

    fn comprehension(&mut self, each: &'a ComprehensionExpr) -> (f64, Size<'a>) {
        let (before, range) = self.of(&each.iter_range);
        let Level { weight, length } = range.top();
        // The evaluator appends to a list in place, so the accumulator counts as small.
        self.bound
            .push((&each.accu_var, Size::Within(vec![SCALAR])));
        self.bound.push((&each.iter_var, range.item()));
        let (steps, added) = self.of(&each.loop_step);
        self.bound.truncate(self.bound.len() - 2);
        let size = match each.accu_init.expr {
            Expr::List(_) => Size::list(length, &added.item()),
            _ => Size::Within(vec![SCALAR]),
        };
        (before + weight + length * (steps + 2.0), size)
    }
}

/// A literal, or a list or map written out.
fn built<'a>(parts: &[Size]) -> (f64, Size<'a>) {
    let weights = parts.iter().map(|part| part.top().weight);
    let size = Size::list(parts.len() as f64, &widest(parts));
    (weights.sum(), size)
}

fn called<'a>(call: &CallExpr, parts: &[Size<'a>]) -> (f64, Size<'a>) {
    let weights: Vec<_> = parts.iter().map(|part| part.top().weight).collect();
    let total: f64 = weights.iter().sum();
    let scalar = Size::Within(vec![SCALAR]);
    match call.func_name.as_str() {
        "_[_]" | "_[?_]" | "_?._" => {
            let item = parts.first().map_or(scalar, Size::item);
            (item.top().weight + weights.last().unwrap_or(&0.0), item)
        }
        "_?_:_" | "dyn" | "or" | "orValue" | "value" => (total, widest(parts)),
        "_+_" => {
            let mut levels = widest(parts).levels();
            if let Some(top) = levels.first_mut() {
                top.weight = total;
                top.length = parts.iter().map(|part| part.top().length).sum();
            }
            (total, Size::Within(levels))
        }
        "matches" => (REGEX_STEPS + weights.iter().product::<f64>(), scalar),
        "indexOf" | "lastIndexOf" => (weights.iter().product(), scalar),
        // Each byte may become an item, or be replaced by a whole string.
        "split" | "replace" | "join" | "format" => {
            let weight = weights.iter().product::<f64>() * BYTES_IN_A_STEP;
            let item = Level {
                weight: total,
                length: 0.0,
            };
            let top = Level {
                weight,
                length: total * BYTES_IN_A_STEP,
            };
            (weight, Size::Within(vec![top, item]))
        }
        "size" | "contains" | "startsWith" | "endsWith" => (total, scalar),
        name if name.starts_with(char::is_alphabetic) => (total, Size::made_of(2.0 * total)),
        _ => (total, scalar),
    }
}

/// A bound that holds for each of `sizes`.
fn widest<'a>(sizes: &[Size]) -> Size<'a> {
    let all: Vec<_> = sizes.iter().map(Size::levels).collect();
    let level = |depth: usize| {
        let here = all
            .iter()
            .filter_map(|levels| levels.get(depth).or(levels.last()));
        here.fold(SCALAR, |most, level| Level {
            weight: most.weight.max(level.weight),
            length: most.length.max(level.length),
        })
    };
    Size::Within(
        (0..all.iter().map(Vec::len).max().unwrap_or(1))
            .map(level)
            .collect(),
    )
}
