mod shell;
mod sql;
