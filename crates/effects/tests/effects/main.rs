#[cfg(test)]
mod shell;
mod sql;
