//! `askfirst log` and `askfirst log verify`

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Result;
use askfirst_gate::internal::prelude::*;
use askfirst_store::log::{Filter, Record, Verdict};
use askfirst_store::{Facts, Millis, rfc3339};
use reqwest::Method;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::backend::Backend;
use crate::output::{self, DONE, GREEN, RED, REFUSED, paint, shorten};
use crate::remote::{Page, send};
use crate::{Context, Outcome};

const PAGE: u32 = 500;
const FOLLOW_PAUSE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    only: Only,
    /// Only the newest N [default: 50 in a table, all as JSON]
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,
    /// Keep printing records as they come
    #[arg(long, short = 'f', requires = "json", conflicts_with_all = ["limit", "until"])]
    follow: bool,
    /// Only the records after the one with this `seq`
    #[arg(long, value_name = "SEQ", requires = "json", conflicts_with = "limit")]
    cursor: Option<i64>,
    /// Print JSON, one record a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Check the chain of hashes, and print its head
    Verify {
        /// A head printed earlier, which must still be in the log
        #[arg(long, value_name = "HASH")]
        head: Option<String>,
    },
}

#[derive(clap::Args, Default)]
pub struct Only {
    #[arg(long)]
    tool: Option<String>,
    #[arg(long)]
    agent: Option<String>,
    #[arg(long)]
    person: Option<String>,
    #[arg(long, value_parser = ["allow", "ask", "deny"], ignore_case = true)]
    decision: Option<String>,
    /// A person's name, or a decider such as rule:NAME
    #[arg(long, value_name = "NAME")]
    decider: Option<String>,
    /// Such as decided, approved, rejected or unknown
    #[arg(long)]
    event: Option<String>,
    #[arg(long, value_name = "ID")]
    call: Option<String>,
    /// A time such as 2026-01-31T09:00:00Z, or an age such as 2h
    #[arg(long, value_parser = moment, value_name = "WHEN")]
    since: Option<Millis>,
    #[arg(long, value_parser = moment, value_name = "WHEN")]
    until: Option<Millis>,
}

pub fn moment(text: &str) -> Result<Millis> {
    let time = match humantime::parse_duration(text) {
        Ok(age) => SystemTime::now().checked_sub(age).unwrap_or(UNIX_EPOCH),
        Err(_) if text.len() == "2026-01-31".len() => {
            humantime::parse_rfc3339(&format!("{text}T00:00:00Z"))?
        }
        Err(_) => humantime::parse_rfc3339_weak(text)?,
    };
    Ok(time
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis()
        .try_into()?)
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let backend = Backend::open(context).await?;
    if let Some(Action::Verify { head }) = args.action {
        return verify(&backend, head, args.json).await;
    }
    let Only {
        tool,
        agent,
        person,
        decision,
        event,
        decider,
        call,
        since,
        until,
    } = args.only;
    let (limit, decision) = (
        args.limit.or((!args.json).then_some(50)),
        decision.map(|it| it.to_lowercase()),
    );
    let mut filter = Filter {
        tool,
        agent,
        person,
        decision,
        event,
        call_id: call,
        decider,
        since,
        until,
        cursor: args.cursor,
        newest_first: false,
    };
    if args.follow {
        return follow(&backend, filter).await;
    }
    let mut left = usize::MAX;
    if let Some(limit) = limit {
        (filter.cursor, left) = start_of_newest(&backend, filter.clone(), limit).await?;
    }
    loop {
        let mut records = next_page(&backend, &mut filter).await?;
        records.truncate(left);
        left -= records.len();
        match args.json {
            true => records.iter().try_for_each(output::json)?,
            false => print_table(&records)?,
        }
        if filter.cursor.is_none() || left == 0 {
            return DONE;
        }
    }
}

/// The cursor before the newest `limit` records, and how many they are. It keeps none of them, since they may be millions.
async fn start_of_newest(
    backend: &Backend,
    mut filter: Filter,
    limit: usize,
) -> Result<(Option<i64>, usize)> {
    filter.newest_first = true;
    let (mut start, mut count) = (None, 0);
    loop {
        let mut records = next_page(backend, &mut filter).await?;
        records.truncate(limit - count);
        count += records.len();
        if let Some(oldest) = records.last() {
            start = Some(seq_of(oldest)? - 1);
        }
        if filter.cursor.is_none() || count == limit {
            return Ok((start, count));
        }
    }
}

fn seq_of(record: &RawValue) -> Result<i64> {
    #[derive(Deserialize)]
    struct Numbered {
        seq: i64,
    }
    Ok(serde_json::from_str::<Numbered>(record.get())?.seq)
}

async fn follow(backend: &Backend, mut filter: Filter) -> Outcome {
    loop {
        let records = next_page(backend, &mut filter.clone()).await?;
        records.iter().try_for_each(output::json)?;
        match records.last() {
            Some(last) => filter.cursor = Some(seq_of(last)?),
            None => tokio::time::sleep(FOLLOW_PAUSE).await,
        }
    }
}

/// One page of records. It moves the filter's cursor on, to `None` after the last page.
pub async fn next_page(backend: &Backend, filter: &mut Filter) -> Result<Vec<Box<RawValue>>> {
    match backend {
        Backend::Local(desk, _) => {
            desk.store().settle_overdue().await?;

            let lines = desk.store().log_page(filter.clone(), PAGE).await?;
            filter.cursor = lines.get(PAGE as usize - 1).map(|line| line.seq);
            Ok(lines.into_iter().map(|line| line.json).collect())
        }
        Backend::Remote(remote) => {
            let query = [
                ("tool", filter.tool.clone()),
                ("agent", filter.agent.clone()),
                ("person", filter.person.clone()),
                ("decision", filter.decision.clone()),
                ("event", filter.event.clone()),
                ("call_id", filter.call_id.clone()),
                ("decider", filter.decider.clone()),
                ("since", filter.since.map(rfc3339)),
                ("until", filter.until.map(rfc3339)),
                ("cursor", filter.cursor.map(|seq| seq.to_string())),
                (
                    "order",
                    Some(
                        if filter.newest_first {
                            "newest"
                        } else {
                            "oldest"
                        }
                        .into(),
                    ),
                ),
                ("limit", Some(PAGE.to_string())),
            ];
            let page: Page<Box<RawValue>> =
                send(remote.request(Method::GET, &["log"]).query(&query)).await?;
            filter.cursor = page.next.map(|cursor| cursor.parse()).transpose()?;
            Ok(page.data)
        }
    }
}

fn print_table(records: &[Box<RawValue>]) -> Result<()> {
    #[derive(Deserialize)]
    struct Stamp {
        at: String,
    }
    let mut rows = Vec::new();
    for json in records {
        let (Stamp { at }, it): (_, Record) = (
            serde_json::from_str(json.get())?,
            serde_json::from_str(json.get())?,
        );
        let detail = it
            .reason
            .or(it.arguments.map(|arguments| arguments.to_string()))
            .map(|text| shorten(&text, 60));
        let place = it.slack_user.map_or("", |_| " in Slack");
        let decider = it.decider.map(|name| name + place);
        let [tool, decision, outcome, decider, detail] =
            [it.tool, it.decision, it.outcome, decider, detail].map(Option::unwrap_or_default);
        rows.push([
            at,
            it.event,
            tool,
            decision,
            outcome,
            decider,
            origin(&it.facts),
            detail,
        ]);
    }
    Ok(output::table(
        [
            "TIME", "EVENT", "TOOL", "DECISION", "OUTCOME", "BY", "FROM", "DETAIL",
        ],
        rows,
    )?)
}

/// The host, the end of the conversation's id, which tells it from others, and the folder.
fn origin(facts: &Facts) -> String {
    let conversation = facts.conversation.as_ref().map(|id| {
        let start = id.floor_char_boundary(id.len().saturating_sub(8));
        id.get(start..).unwrap_or(id)
    });
    let parts = [facts.host.as_deref(), conversation, facts.folder.as_deref()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

async fn verify(backend: &Backend, head: Option<String>, json: bool) -> Outcome {
    let verdict: Verdict = match backend {
        Backend::Local(desk, _) => desk.store().verify_log(head).await?,
        Backend::Remote(remote) => {
            send(
                remote
                    .request(Method::GET, &["log", "verify"])
                    .query(&[("head", head)]),
            )
            .await?
        }
    };
    match &verdict.problem {
        _ if json => output::json(&verdict)?,
        Some(problem) => output::say(&format!("{} {problem}", paint(RED, "broken:")))?,
        None if verdict.head.is_empty() => {
            output::say(&format!("{} the log is empty", paint(GREEN, "ok:")))?
        }
        None => output::say(&format!(
            "{} {} records, head {}",
            paint(GREEN, "ok:"),
            verdict.records,
            verdict.head
        ))?,
    }
    if verdict.unsealed > 0 && !json {
        output::say(&format!(
            "{} more records are stored, and not yet in the chain",
            verdict.unsealed
        ))?;
    }
    if verdict.ok { DONE } else { REFUSED }
}
