//! Inserts for PostgreSQL, as one array for each column. Any number of rows, for several tables, take one round trip
//! and one prepared statement.

use tokio_postgres::types::{ToSql, Type};

use super::value::Value;

pub(super) type Typed<'a> = (&'a (dyn ToSql + Sync), Type);

pub(super) struct Insert {
    into: String,
    on_conflict: String,
    columns: Vec<Column>,
}

enum Column {
    Int(Vec<Option<i64>>),
    Text(Vec<Option<String>>),
}

impl Insert {
    /// `values` holds the rows one after another, each `width` long.
    pub fn new(into: &str, width: usize, values: &[Value<'_>], on_conflict: &str) -> Self {
        let column = |(index, first): (usize, &Value<'_>)| {
            let cells = values.iter().skip(index).step_by(width);
            match first {
                Value::Int(_) => Column::Int(cells.map(Value::int).collect()),
                Value::Text(_) => {
                    Column::Text(cells.map(|it| it.text().map(str::to_owned)).collect())
                }
            }
        };
        let columns = values.iter().take(width).enumerate().map(column).collect();
        Self {
            into: into.to_owned(),
            on_conflict: on_conflict.to_owned(),
            columns,
        }
    }

    /// Adds its arrays to `params`, and gives the statement that takes them from there.
    pub fn statement<'a>(&'a self, params: &mut Vec<Typed<'a>>) -> String {
        let place = |column: &'a Column| {
            params.push(match column {
                Column::Int(numbers) => (numbers, Type::INT8_ARRAY),
                Column::Text(texts) => (texts, Type::TEXT_ARRAY),
            });
            format!("${}", params.len())
        };
        let places: Vec<String> = self.columns.iter().map(place).collect();
        format!(
            "INSERT INTO {} SELECT * FROM unnest({}){}",
            self.into,
            places.join(","),
            self.on_conflict
        )
    }
}

/// One statement that does all of the `inserts` and then `last`, whose own parameters are in `params` already.
pub(super) fn together<'a>(
    inserts: &'a [Insert],
    last: &str,
    params: &mut Vec<Typed<'a>>,
) -> String {
    let parts = inserts
        .iter()
        .enumerate()
        .map(|(n, insert)| format!("insert{n} AS ({})", insert.statement(params)));
    match parts.collect::<Vec<_>>().join(", ") {
        parts if parts.is_empty() => last.to_owned(),
        parts => format!("WITH {parts} {last}"),
    }
}
