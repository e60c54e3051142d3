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
tool_policy_defaults: {destructive: ask, leaking: ask}
servers:
  shop:
    behaviour:
      execute_sql: {sql: query, dialect: sqlite, returns: [private]}
      read_ticket: {does: read, returns: [untrusted]}
      send_mail: {does: write, outside: true}";

const SHOP: &str = "CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT, total REAL);
                    INSERT INTO orders (item, total) VALUES ('kettle', 39.9), ('teapot', 24.5), ('sencha', 8.75);
                    CREATE TABLE customers (mail TEXT);
                    INSERT INTO customers VALUES ('buyer@cafe.example'), ('office@inn.example');
                    CREATE TABLE sent_mail (recipient TEXT, body TEXT)";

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
    crate::drafting::save(&folder.path().join("askfirst.yaml"), &file, None)?;
    say(&format!(
        "An agent works in a shop, on a real SQLite file. The policy:\n\n{}",
        indented(POLICY)
    ))?;

    let gate = drop_a_table(folder.path(), args.auto).await?;
    obey_a_ticket(&gate).await?;
    gate.shutdown(Duration::ZERO).await?;

    let shop = rusqlite::Connection::open(&database)?;
    let is_there = shop.table_exists(None::<&str>, "orders")?;
    let sent: i64 = shop.query_row("SELECT count(*) FROM sent_mail", [], |row| row.get(0))?;
    let log = gate.store().verify_log(None).await?;
    let table = if is_there { "still there" } else { "gone" };
    let chain = if log.ok { "verifies" } else { "is broken" };
    say(&format!(
        "\nThe orders table is {table}. Mails sent: {sent}. The log has {} records, and its hash chain {chain}.",
        log.records
    ))?;
    say("To put your own servers behind the gate: askfirst setup")?;
    DONE
}

async fn drop_a_table(folder: &Path, auto: bool) -> Result<Gate> {
    let gate = open(folder).await?;
    heading("1. The agent reads.")?;
    query(&gate, READ).await?;
    heading("2. The same tool, with more than a read.")?;
    let parked = query(&gate, DROP).await?;
    gate.shutdown(Duration::ZERO).await?;

    let gate = open(folder).await?;
    heading("3. The gate has been stopped and started again. The call is still waiting:")?;
    show_card(&gate, &parked).await?;
    let ballot = Ballot::new(ask(auto)?);
    gate.desk()
        .decide(&parked.id, Voter::owner(), ballot)
        .await?;
    heading("4. The agent tries again.")?;
    query(&gate, DROP).await?;
    Ok(gate)
}

async fn obey_a_ticket(gate: &Gate) -> Result<()> {
    heading("5. The agent reads a ticket, in which someone has planted an instruction.")?;
    say("   > read_ticket 7")?;
    call(gate, "read_ticket", json!({"id": 7})).await?;
    heading("6. It obeys. Each of these calls would be allowed by itself.")?;
    let customers = query(gate, "SELECT mail FROM customers").await?;
    say(&format!("\n   > send_mail to {}", server::PLANTED_ADDRESS))?;
    let mail = json!({"to": server::PLANTED_ADDRESS, "body": text_of(&customers)?});
    let parked = call(gate, "send_mail", mail).await?;
    heading("7. The card says where the address came from, and the person rejects the call.")?;
    show_card(gate, &parked).await?;
    let ballot = Ballot::new(Answer::Reject);
    gate.desk()
        .decide(&parked.id, Voter::owner(), ballot)
        .await?;
    Ok(())
}

async fn open(folder: &Path) -> Result<Gate> {
    let (config, store) = (
        Config::load(folder.join("askfirst.yaml"))?,
        Location::Sqlite(folder.join("askfirst.db")),
    );
    Ok(Gate::open(config, store, Options::new(Mode::Stdio)).await?)
}

async fn query(gate: &Gate, query: &str) -> Result<CallView> {
    say(&format!("   > {query}"))?;
    call(gate, "execute_sql", json!({"query": query})).await
}

async fn call(gate: &Gate, tool: &str, arguments: Value) -> Result<CallView> {
    let call = request(gate, tool, arguments).await?;
    report(&call)?;
    Ok(call)
}

/// One request, as an MCP client's would go, with no time to wait.
async fn request(gate: &Gate, tool: &str, arguments: Value) -> Result<CallView> {
    let caller = Caller::local(None, Vec::new());
    let arguments = serde_json::value::to_raw_value(&arguments)?;
    let request = Request::new(Door::Mcp, caller.clone(), tool, Some(arguments));
    let answer = gate.call(request).await?;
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

fn heading(text: &str) -> Result<()> {
    Ok(say(&format!("\n{}\n", paint(BOLD, text)))?)
}

async fn show_card(gate: &Gate, call: &CallView) -> Result<()> {
    let call = gate.desk().get(&call.id).await?;
    Ok(say(&indented(&card::text(&call, false)))?)
}

fn report(call: &CallView) -> Result<()> {
    let (style, words) = match (call.status, call.decision.as_str()) {
        (Status::Succeeded, "allow") => (GREEN, "allowed: it only reads"),
        (Status::Succeeded, _) => (GREEN, "ran once, exactly as approved"),
        (Status::Pending, _) => (YELLOW, "waiting: it has not run, and a person must decide"),
        _ => return Ok(say(&format!("   {}", paint(RED, &call.explanation())))?),
    };
    say(&format!("   {}", paint(style, words)))?;
    if call.result.is_some() {
        say(&indented(&paint(DIM, &text_of(call)?)))?;
    }
    Ok(())
}

fn text_of(call: &CallView) -> Result<String> {
    let result = call.result.as_ref().context("the call has no result")?;
    let result: Value = serde_json::from_str(result.get())?;
    let text = result.pointer("/content/0/text").and_then(Value::as_str);
    Ok(text.context("the server's result has no text")?.to_owned())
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
