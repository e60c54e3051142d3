mod facts;
mod labelled;
mod limits;
mod rows;

use askfirst_effects::sql::{Dialect, Report, inspect};

const DIALECTS: [Dialect; 3] = [Dialect::Postgres, Dialect::Mysql, Dialect::Sqlite];

fn judge(text: &str, dialect: Dialect) -> Report {
    inspect(text, dialect, &|_| None)
}
