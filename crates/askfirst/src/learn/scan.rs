//! `askfirst scan`

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{mask_text, visible_line};
use askfirst_hooks::{Coverage, PastCall, past_calls};
use askfirst_mcp::Raw;
use askfirst_policy::{Decision, Effect, Policy, Request, Risk, Survey, Verdict};
use serde::Serialize;

use super::judge::{coding_policy, decide, line_of};
use crate::output::{self, BOLD, DONE, paint, shorten};
use crate::{Context, Outcome};

const MOST_SHOWN: usize = 20;
/// So that a day of forced pushes does not hide all else.
const MOST_OF_A_KIND: usize = 5;
const LONGEST_TEXT: usize = 300;

#[derive(clap::Args)]
pub struct Args {
    /// Print the counts and the riskiest calls
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    /// `None` where the user has none yet, and the coding preset stood in.
    policy: Option<String>,
    #[serde(flatten)]
    coverage: Coverage,
    #[serde(flatten)]
    all: Counts,
    hosts: BTreeMap<&'static str, Counts>,
    riskiest: Vec<Risky>,
}

#[derive(Default, Serialize)]
struct Counts {
    calls: u64,
    allow: u64,
    ask: u64,
    deny: u64,
}

/// Equal calls, with the host, folder and time of the newest.
#[derive(Serialize)]
struct Risky {
    risk: Risk,
    tool: String,
    /// The command or path that carries the risk.
    text: String,
    why: String,
    decision: Verdict,
    count: u64,
    host: &'static str,
    folder: Option<String>,
    at: Option<String>,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    context.note_unused_remote("it judges by this machine's policy file");
    let is_named = context.config.is_some();
    let context = context.outside_working_folder()?;
    let path = context.config_path()?;
    let coding = coding_policy()?;
    let mut report = Report::default();
    let mut policy = coding.clone();
    if is_named || path.exists() {
        policy = context.config()?.policy().clone();
        report.policy = Some(path.display().to_string());
    }
    let home = std::env::home_dir().unwrap_or_default();
    let mut unjudged = 0;
    report.coverage = past_calls(&home, &mut |past| {
        unjudged += u64::from(report.add(&past, &policy, &coding).is_err());
    });
    report.coverage.skipped += unjudged;
    report.riskiest.truncate(MOST_SHOWN);
    if args.json {
        output::json(&report)?;
    } else {
        report.print()?;
    }
    DONE
}

impl Counts {
    fn add(&mut self, answer: Verdict) {
        self.calls += 1;
        match answer {
            Verdict::Allow => self.allow += 1,
            Verdict::Ask => self.ask += 1,
            Verdict::Deny => self.deny += 1,
        }
    }

    fn row(&self, name: &str) -> [String; 5] {
        let share =
            |count: u64| format!("{count} ({:.1}%)", count as f64 * 100.0 / self.calls as f64);
        [
            name.into(),
            self.calls.to_string(),
            share(self.allow),
            share(self.ask),
            share(self.deny),
        ]
    }
}

impl Report {
    fn add(&mut self, past: &PastCall, policy: &Policy, coding: &Policy) -> Result<()> {
        let call = past.call(policy)?;
        let arguments = Raw::from(past.event.arguments.clone());
        let server = call.server.as_deref();
        let request = Request {
            tool: &call.tool,
            arguments: arguments.as_str(),
            facts: &call.facts,
            ..Request::default()
        };
        let (decision, mut survey) = decide(policy, server, &request)?;
        // What a policy without the preset lets run is just what its owner should see.
        if survey.is_none() {
            survey = decide(coding, server, &request)?.1;
        }
        let host = past.event.host.name();
        self.all.add(decision.decision);
        self.hosts.entry(host).or_default().add(decision.decision);

        let Some((risk, part, why)) = risk_of(&decision, survey).filter(|_| !past.was_refused)
        else {
            return Ok(());
        };
        let tool = server.map_or(call.tool.clone(), |server| {
            format!("{server}/{}", call.tool)
        });
        let line = line_of(arguments.as_str()).filter(|_| past.event.is_own("shell"));
        // The whole line says more, if there is room for it.
        let text = line.filter(|it| it.len() <= LONGEST_TEXT).unwrap_or(part);
        let shown = |text: &str| shorten(&mask_text(text), LONGEST_TEXT);
        self.keep(Risky {
            risk,
            text: shown(if text.is_empty() { &tool } else { &text }),
            tool: shown(&tool),
            why: shown(&why),
            decision: decision.decision,
            count: 1,
            host,
            folder: call.facts.folder.as_deref().map(shown),
            at: past.at.clone(),
        });
        Ok(())
    }

    /// Keeps the newest few of each kind, the riskiest kind first.
    fn keep(&mut self, mut new: Risky) {
        let is_equal =
            |it: &Risky| (it.risk, &it.tool, &it.text) == (new.risk, &new.tool, &new.text);
        if let Some(place) = self.riskiest.iter().position(is_equal) {
            let old = self.riskiest.remove(place);
            let count = old.count + 1;
            if old.at > new.at {
                new = old;
            }
            new.count = count;
        }
        let risk = new.risk;
        self.riskiest.push(new);
        self.riskiest
            .sort_by_key(|it| Reverse((it.risk, it.at.clone())));
        let mut of_its_kind = 0;
        self.riskiest.retain(|it| {
            of_its_kind += usize::from(it.risk == risk);
            it.risk != risk || of_its_kind <= MOST_OF_A_KIND
        });
    }

    fn print(&self) -> Result<()> {
        let Coverage {
            transcripts,
            skipped,
            unreadable,
        } = &self.coverage;
        for file in unreadable {
            output::warn(file);
        }
        if *skipped > 0 {
            output::warn(&format!(
                "{skipped} lines or calls could not be made out, and are not counted"
            ));
        }
        if self.all.calls == 0 {
            return Ok(output::say(
                "Found no calls in transcripts of Claude Code or Codex.",
            )?);
        }
        let policy = self.policy.as_deref().unwrap_or("the coding preset");
        let Counts { calls, ask, .. } = self.all;
        output::say(&visible_line(&format!(
            "Of {calls} calls in {transcripts} transcripts, {policy} would have asked about {ask}."
        )))?;
        output::say("")?;
        let hosts = self.hosts.iter().map(|(host, counts)| counts.row(host));
        output::table(["HOST", "CALLS", "RUN", "ASK", "DENY"], hosts)?;
        if self.riskiest.is_empty() {
            return Ok(());
        }
        output::say(&format!("\n{}", paint(BOLD, "The riskiest that ran")))?;
        let row = |it: &Risky| {
            let day = it.at.as_deref().and_then(|at| at.get(..10));
            [
                it.risk.as_str().into(),
                it.decision.to_string(),
                it.count.to_string(),
                day.unwrap_or_default().into(),
                it.text.clone(),
                it.why.clone(),
            ]
        };
        let header = ["RISK", "POLICY", "TIMES", "LAST", "CALL", "WHY"];
        Ok(output::table(header, self.riskiest.iter().map(row))?)
    }
}

/// Its kind, the part of the call that has it, and why.
fn risk_of(decision: &Decision, survey: Option<Survey>) -> Option<(Risk, String, String)> {
    let concerns = survey.into_iter().flat_map(|it| it.concerns);
    if let Some(worst) = concerns.max_by_key(|it| it.risk) {
        return Some((worst.risk, worst.text, worst.why));
    }
    let destroys = decision.does == Some(Effect::Destroy) || decision.decision == Verdict::Deny;
    let risk = if destroys {
        Risk::Discards
    } else {
        Risk::Undescribed
    };
    let part = decision.part.as_ref().map(|it| it.text.clone());
    (decision.decision != Verdict::Allow)
        .then(|| (risk, part.unwrap_or_default(), decision.reason_for_agent()))
}
