//! `askfirst replay`: what a new policy would have said about the calls in the log.

mod flow;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::restored_facts;
use askfirst_places::Disk;
use askfirst_policy::{Decision, Facts, HOST, Request, Verdict, Workspace};
use askfirst_store::Millis;
use askfirst_store::log::{Filter, Record};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::flow::Conversations;
use super::log::{moment, next_page};
use crate::backend::Backend;
use crate::context::CatalogArgs;
use crate::output::{self, DONE, shorten};
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    /// The policy file to try
    new: PathBuf,
    #[command(flatten)]
    catalogs: CatalogArgs,
    /// Only calls after this time or age, such as 7d
    #[arg(long, value_parser = moment, value_name = "WHEN")]
    since: Option<Millis>,
    /// Print the counts
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    calls: u64,
    changed: u64,
    /// Calls whose logged arguments are masked or cut, so that the new policy judged another text.
    inexact: u64,
    /// Calls that are left out of every count, since their server's tool list could not be read.
    skipped: u64,
    /// From the first call to the last, and one at least.
    days: f64,
    before: Counts,
    after: Counts,
    changes: Vec<Group>,
}

#[derive(Default, Serialize)]
struct Counts {
    allow: u64,
    ask: u64,
    deny: u64,
    prompts_per_day: f64,
}

/// The calls of one agent and tool that go from one decision to another.
#[derive(Serialize)]
struct Group {
    agent: Option<String>,
    tool: String,
    before: Verdict,
    after: Verdict,
    count: u64,
    example: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Logged {
    at: String,
    decision: Verdict,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let new = Config::load(&args.new)?;
    args.catalogs
        .note_strays(|server| new.policy().servers().contains_key(server));
    let workspace = Workspace::bind(
        new.policy().clone(),
        args.catalogs
            .gather(context, &new, new.policy().servers())
            .await?,
    );
    let backend = Backend::open(context).await?;
    let mut filter = Filter {
        event: Some("decided".into()),
        since: args.since,
        ..Filter::default()
    };
    let (mut report, mut groups, mut first) = (
        Report {
            days: 1.0,
            ..Report::default()
        },
        BTreeMap::new(),
        None::<SystemTime>,
    );
    let mut conversations = Conversations::default();
    loop {
        for json in next_page(&backend, &mut filter).await? {
            let (
                Logged {
                    at,
                    decision: before,
                },
                record,
            ): (_, Record) = (
                serde_json::from_str(json.get())?,
                serde_json::from_str(json.get())?,
            );
            let at = humantime::parse_rfc3339(&at)?;
            report.days = report.days.max(
                at.duration_since(*first.get_or_insert(at))
                    .unwrap_or_default()
                    .as_secs_f64()
                    / 86_400.0,
            );
            if lacks_list(&workspace, &record) {
                report.skipped += 1;
                continue;
            }
            let decided = restored_facts(&record.facts).ok().and_then(|logged| {
                if !workspace.policy().follows_flow() {
                    return decide(&workspace, &record, logged);
                }
                let conversation = conversations.of(&record, at);
                let facts = Facts {
                    flow: conversation.labels(&logged),
                    ..logged.clone()
                };
                decide(&workspace, &record, facts)
                    .inspect(|it| conversation.note(&logged, before, it))
            });
            let after = decided.map_or(Verdict::Deny, |it| it.decision);
            report.count(&record, before, after);
            if before != after {
                let (agent, tool, example) = (
                    record.agent,
                    record.tool.unwrap_or_default(),
                    record.arguments,
                );
                let key = (agent.clone(), tool.clone(), before, after);
                groups
                    .entry(key)
                    .or_insert(Group {
                        agent,
                        tool,
                        before,
                        after,
                        count: 0,
                        example,
                    })
                    .count += 1;
            }
        }
        if filter.cursor.is_none() {
            break;
        }
    }
    report.changes = groups.into_values().collect();
    report
        .changes
        .sort_by_key(|group| std::cmp::Reverse(group.count));
    for counts in [&mut report.before, &mut report.after] {
        counts.prompts_per_day = counts.ask as f64 / report.days;
    }
    if args.json {
        output::json(&report)
    } else {
        report.print()
    }?;
    DONE
}

/// Such a call would pass for a denied one. A hook's needs no list.
fn lacks_list(workspace: &Workspace, record: &Record) -> bool {
    let server = record
        .server
        .as_ref()
        .filter(|_| record.door.as_deref() != Some("hook"));
    server.is_some_and(|it| {
        workspace.policy().servers().contains_key(it) && !workspace.catalogs().contains_key(it)
    })
}

/// `None` for a call that could not be made at all.
fn decide(workspace: &Workspace, record: &Record, facts: Facts) -> Option<Decision> {
    let has = |flag: &str| record.flags.iter().any(|it| it == flag);
    let request = Request {
        tool: record.tool.as_deref().unwrap_or_default(),
        arguments: record.arguments.as_deref().map_or("", RawValue::get),
        agent: record.agent.as_deref(),
        caller: record.person.as_deref(),
        roles: &record.roles,
        no_approver: has("no_approver"),
        tainted: has("tainted"),
        direct: has("direct"),
        facts: &facts,
    };
    let is_function = |name: &str| {
        workspace
            .policy()
            .tools()
            .get(name)
            .is_some_and(|tool| tool.http.is_none())
    };
    let server = record.server.as_deref().filter(|server| *server != HOST);
    // Where the policy of the time did not look at the files, today's stand in.
    let survey = facts
        .survey
        .clone()
        .or_else(|| match record.door.as_deref() {
            Some("hook") => workspace
                .policy()
                .survey_host(server, &request, &Disk::new()),
            _ => workspace.survey(&request, &Disk::new()),
        });
    let facts = Facts {
        survey,
        ..facts.clone()
    };
    let request = Request {
        facts: &facts,
        ..request
    };
    let decision = match record.door.as_deref() {
        Some("hook") => workspace.policy().decide_host(server, &request),
        // An MCP client cannot run a function tool.
        Some("mcp") if record.server.is_none() && is_function(request.tool) => {
            return None;
        }
        _ => workspace.decide(&request),
    };
    // An agent that the new policy lacks can call nothing.
    decision.ok()
}

impl Report {
    fn count(&mut self, record: &Record, before: Verdict, after: Verdict) {
        let arguments = record.arguments.as_deref().map_or("", RawValue::get);
        self.calls += 1;
        self.changed += u64::from(before != after);
        self.inexact += u64::from(arguments.contains("[masked]") || arguments.contains("[cut: "));
        for (counts, answer) in [(&mut self.before, before), (&mut self.after, after)] {
            *match answer {
                Verdict::Allow => &mut counts.allow,
                Verdict::Ask => &mut counts.ask,
                Verdict::Deny => &mut counts.deny,
            } += 1;
        }
    }

    fn print(self) -> anyhow::Result<()> {
        output::say(&format!(
            "{} of {} logged calls would be decided otherwise.",
            self.changed, self.calls
        ))?;
        output::say(&format!(
            "Prompts a day: {:.1} before, {:.1} after.",
            self.before.prompts_per_day, self.after.prompts_per_day
        ))?;
        if self.inexact > 0 {
            output::say(&format!(
                "{} were judged by arguments that the log has masked or cut.",
                self.inexact
            ))?;
        }
        if self.skipped > 0 {
            output::say(&format!(
                "{} more are left out, since their servers' tools are not known.",
                self.skipped
            ))?;
        }
        if self.changed > 0 {
            let rows = self.changes.into_iter().map(|it| {
                let example = shorten(it.example.as_deref().map_or("", RawValue::get), 60);
                [
                    it.tool,
                    it.agent.unwrap_or_default(),
                    it.before.to_string(),
                    it.after.to_string(),
                    it.count.to_string(),
                    example,
                ]
            });
            output::say("")?;
            output::table(
                ["TOOL", "AGENT", "BEFORE", "AFTER", "CALLS", "EXAMPLE"],
                rows,
            )?;
        }
        Ok(())
    }
}
