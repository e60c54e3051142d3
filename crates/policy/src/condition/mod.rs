//! A rule's `when`: CEL, bounded in size when it is loaded and in cost before it runs.

mod cost;
mod names;
mod regex;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use cel::parser::{Expression, PrattParser};
use cel::{Context, Env};
use serde_json::Value;

use crate::{Finding, Placed};
use regex::Regex;

const MOST_BYTES: usize = 4096;
const MOST_NODES: usize = 2000;
const MOST_DEPTH: u16 = 32;

static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    // This fails only on a name declared twice; a missing function would then be an evaluation error.
    let _ = env.add_extension(cel::extensions::strings);
    let _ = env.add_extension(regex::extension);
    Arc::new(env)
});

#[derive(Debug)]
pub(crate) struct Condition {
    pub text: Placed<String>,
    pub variables: Vec<&'static str>,
    expression: Expression,
    regexes: Arc<[Regex]>,
}

/// The variables of one call, shared by all of its rules.
pub(crate) struct Variables {
    values: serde_json::Map<String, Value>,
    context: Context<'static, 'static>,
}

impl Condition {
    pub fn compile(text: Placed<String>, findings: &mut Vec<Finding>) -> Option<Self> {
        let parse = || {
            if text.len() > MOST_BYTES {
                return Err(format!("it is longer than {MOST_BYTES} bytes"));
            }
            let parser = PrattParser::new()
                .max_recursion_depth(MOST_DEPTH)
                .max_expression_node_count(MOST_NODES)
                .enable_optional_syntax(true);
            parser.parse(&text).map_err(|failure| {
                let first = failure.errors.into_iter().next();
                first.map_or(String::new(), |e| format!("{} (column {})", e.msg, e.pos.1))
            })
        };
        let expression = parse().map_err(|why| {
            let message = format!("this `when` is not valid CEL: {why}");
            findings.push(Finding::error("rule.invalid", &text.at, message));
        });
        let expression = expression.ok()?;
        let (variables, regexes) = names::check(&expression, &text.at, findings)?;
        Some(Self {
            variables,
            regexes: regexes.into(),
            text,
            expression,
        })
    }

    /// Any value but a flag, a number or text comes back as null.
    /// `supply` gives a variable's value, or says why it has none; then any use of it is an error.
    pub fn evaluate(
        &self,
        variables: &mut Variables,
        supply: impl Fn(&str) -> Result<Value, &'static str>,
    ) -> Result<Value, String> {
        let mut missing = None;
        for name in &self.variables {
            if !variables.values.contains_key(*name) {
                match supply(name) {
                    Ok(value) => variables.set(name, value),
                    Err(why) => missing = Some(why),
                }
            }
        }
        if !cost::affordable(&self.expression, &variables.values) {
            return Err("it would take too long on input this large".into());
        }
        regex::bring(&self.regexes);
        let run = AssertUnwindSafe(|| variables.context.resolve(&self.expression));
        // The library's own messages quote the arguments, which may be secret or huge.
        match catch_unwind(run) {
            Ok(Ok(cel::Value::Bool(holds))) => Ok(holds.into()),
            Ok(Ok(cel::Value::Int(number))) => Ok(number.into()),
            Ok(Ok(cel::Value::UInt(number))) => Ok(number.into()),
            Ok(Ok(cel::Value::Float(number))) => Ok(number.into()),
            Ok(Ok(cel::Value::String(text))) => Ok(text.as_str().into()),
            Ok(Ok(_)) => Ok(Value::Null),
            Ok(Err(cel::ExecutionError::NoSuchKey(key))) if self.text.contains(key.as_str()) => {
                Err(format!("there is no `{key}`"))
            }
            Ok(Err(cel::ExecutionError::UndeclaredReference(name))) => {
                Err(missing.map_or_else(|| format!("`{name}` is not defined"), str::to_owned))
            }
            Ok(Err(cel::ExecutionError::NoSuchOverload(overload))) => Err(overload.to_string()),
            _ => Err("a value is missing, out of range or of the wrong type".into()),
        }
    }

    /// Whether the two differ in nothing but layout.
    pub fn is_like(&self, other: &Condition) -> bool {
        self.expression == other.expression
    }

    pub fn reads(&self, variable: &str) -> bool {
        self.variables.contains(&variable)
    }
}

impl Variables {
    pub fn new() -> Self {
        Self {
            values: serde_json::Map::new(),
            context: Context::with_env(ENV.clone()),
        }
    }

    fn set(&mut self, name: &str, value: Value) {
        self.context.add_variable_from_value(name, convert(&value));
        self.values.insert(name.to_owned(), value);
    }
}

/// Whole numbers become `int`, as CEL's literals are; the library's own conversion would make them `uint`.
fn convert(value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => cel::Value::Bool(*flag),
        Value::Number(n) => (n.as_i64().map(cel::Value::Int))
            .or(n.as_u64().map(cel::Value::UInt))
            .unwrap_or(cel::Value::Float(n.as_f64().unwrap_or(f64::NAN))),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(convert).collect::<Vec<_>>().into(),
        Value::Object(members) => {
            let members = members.iter().map(|(k, v)| (k.clone(), convert(v)));
            members.collect::<std::collections::HashMap<_, _>>().into()
        }
    }
}

/// The expressions directly inside one that is not a comprehension.
fn children(expression: &Expression) -> Vec<&Expression> {
    use cel::common::ast::{EntryExpr, Expr, IdedEntryExpr};
    fn entries(entries: &[IdedEntryExpr]) -> Vec<&Expression> {
        let parts = entries.iter().flat_map(|entry| match &entry.expr {
            EntryExpr::MapEntry(entry) => vec![&entry.key, &entry.value],
            EntryExpr::StructField(field) => vec![&field.value],
        });
        parts.collect()
    }
    match &expression.expr {
        Expr::Call(call) => call
            .target
            .as_deref()
            .into_iter()
            .chain(&call.args)
            .collect(),
        Expr::List(list) => list.elements.iter().collect(),
        Expr::Map(map) => entries(&map.entries),
        Expr::Struct(message) => entries(&message.entries),
        Expr::Select(select) => vec![&select.operand],
        _ => Vec::new(),
    }
}
