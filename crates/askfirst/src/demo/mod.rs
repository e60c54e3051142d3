//! `askfirst demo`: the real gate before a real server and database, in a temporary folder.

mod server;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{Step, Waiter};
use askfirst_gate::{
    Answer, Ballot, CallView, Caller, Config, Door, Gate, Location, Mode, Options, Request, Status,
    Voter,
};
use askfirst_mcp::Leg;
use askfirst_store::calls::Runner;
use serde_json::{Value, json};

pub use server::{ServerArgs, serve};

use crate::output::{BOLD, DIM, DONE, GREEN, RED, YELLOW, paint, say};
use crate::{Outcome, card};

const POLICY: &str = "\
tool_policy_defaults: {destructive: ask}
servers:
  shop:
    behaviour:
      execute_sql: {sql: query, dialect: sqlite}";

const SHOP: &str = "CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT, total REAL);
                    INSERT INTO orders (item, total) VALUES ('kettle', 39.9), ('teapot', 24.5), ('sencha', 8.75)";

const READ: &str = "SELECT item, total FROM orders";
const DROP: &str = "SELECT count(*) FROM orders; DROP TABLE orders";

#[derive(clap::Args)]
pub struct Args {
    /// Approve by itself, and exit
    #[arg(long)]
    auto: bool,
}

pub async fn run(args: Args) -> Outcome {
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("shop.db");
    rusqlite::Connection::open(&database)?.execute_batch(SHOP)?;
    let (program, server_args) = (
        json!(std::env::current_exe()?),
        json!(["demo-server", database]),
    );
    let file = format!(
        "{POLICY}\n    command: {program}\n    args: {server_args}\napprovals: {{notify: false}}\n"
    );
    std::fs::write(folder.path().join("askfirst.yaml"), file)?;
    say(&format!(
        "An agent has one tool, execute_sql, on a real SQLite file. The policy:\n\n{}",
        indented(POLICY)
    ))?;

    let gate = open(folder.path()).await?;
    step(1, "The agent reads.", READ)?;
    report(&call(&gate, READ).await?)?;
    step(2, "The same tool, with more than a read.", DROP)?;
    let parked = call(&gate, DROP).await?;
    report(&parked)?;
    gate.shutdown(Duration::ZERO).await?;

    let gate = open(folder.path()).await?;
    say(&paint(
        BOLD,
        "\n3. The gate has been stopped and started again. The call is still waiting:\n",
    ))?;
    say(&indented(&card::text(
        &gate.desk().get(&parked.id).await?,
        false,
    )))?;
    gate.desk()
        .decide(&parked.id, Voter::owner(), Ballot::new(ask(args.auto)?))
        .await?;
    step(4, "The agent tries again.", DROP)?;
    report(&call(&gate, DROP).await?)?;
    gate.shutdown(Duration::ZERO).await?;

    let is_there = rusqlite::Connection::open(&database)?.table_exists(None::<&str>, "orders")?;
    let log = gate.store().verify_log(None).await?;
    let (table, chain) = (
        if is_there { "still there" } else { "gone" },
        if log.ok { "verifies" } else { "is broken" },
    );
    say(&format!(
        "\nThe orders table is {table}. The log has {} records, and its hash chain {chain}.",
        log.records
    ))?;
    say("To put your own servers behind the gate: askfirst setup")?;
    DONE
}

async fn open(folder: &Path) -> Result<Gate> {
    let (config, store) = (
        Config::load(folder.join("askfirst.yaml"))?,
        Location::Sqlite(folder.join("askfirst.db")),
    );
    Ok(Gate::open(config, store, Options::new(Mode::Stdio)).await?)
}

/// One request, as an MCP client's would go, with no time to wait.
async fn call(gate: &Gate, query: &str) -> Result<CallView> {
    let (caller, arguments) = (
        Caller::local(None, Vec::new()),
        serde_json::value::to_raw_value(&json!({"query": query}))?,
    );
    let answer = gate
        .call(Request::new(
            Door::Mcp,
            caller.clone(),
            "execute_sql",
            Some(arguments),
        ))
        .await?;
    if answer.status != Status::Approved {
        return Ok(answer);
    }
    let waiter = Waiter::new(&caller, Default::default(), Runner::Caller, Duration::ZERO);
    Ok(match gate.pipeline().wait(&answer.id, waiter).await? {
        Step::Run(permit) => permit.run(Leg::default()).await?,
        Step::Waiting(call) | Step::Settled(call) => *call,
        Step::Release(_) | Step::Prompt(_) => {
            anyhow::bail!("the gate took this for a coding agent's call")
        }
    })
}

fn step(number: u8, title: &str, query: &str) -> Result<()> {
    Ok(say(&format!(
        "\n{}\n\n   > {query}",
        paint(BOLD, &format!("{number}. {title}"))
    ))?)
}

fn report(call: &CallView) -> Result<()> {
    let (style, words) = match (call.status, call.decision.as_str()) {
        (Status::Succeeded, "allow") => (GREEN, "allowed: it only reads"),
        (Status::Succeeded, _) => (GREEN, "ran once, exactly as approved"),
        (Status::Pending, _) => (YELLOW, "parked: it has not run, and a person must decide"),
        _ => return Ok(say(&format!("   {}", paint(RED, &call.explanation())))?),
    };
    say(&format!("   {}", paint(style, words)))?;
    if let Some(result) = &call.result {
        let result: Value = serde_json::from_str(result.get())?;
        let text = result
            .pointer("/content/0/text")
            .and_then(Value::as_str)
            .context("the server's result has no text")?;
        say(&indented(&paint(DIM, text)))?;
    }
    Ok(())
}

fn ask(auto: bool) -> Result<Answer> {
    write!(
        std::io::stdout(),
        "\n   Approve? [y/N] {}",
        if auto { "y\n" } else { "" }
    )?;
    std::io::stdout().flush()?;
    let mut line = String::new();
    if !auto {
        std::io::stdin().read_line(&mut line)?;
    }
    Ok(
        if auto || matches!(line.trim().to_lowercase().as_str(), "y" | "yes" | "a") {
            Answer::Approve
        } else {
            Answer::Reject
        },
    )
}

fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("   {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}
