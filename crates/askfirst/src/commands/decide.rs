//! `askfirst decide`

use std::io;
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail};
use askfirst_gate::internal::visible_line;
use askfirst_mcp::lines::{Line, Lines};
use askfirst_places::Disk;
use askfirst_policy::{Label, Labels, Limits, Query, Workspace};
use reqwest::Method;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::context::CatalogArgs;
use crate::output::{self, DIM, DONE, GREEN, RED, YELLOW, paint};
use crate::remote::{self, Remote};
use crate::{Context, Outcome, Usage};

#[derive(clap::Args)]
pub struct Args {
    /// The name that the agent sees, or host/NAME for a coding agent's own tool. Without it, each line of standard
    /// input is a JSON request and gets a line of JSON
    tool: Option<String>,
    /// The call's arguments, as a JSON object
    #[arg(value_name = "ARGUMENTS_JSON")]
    arguments: Option<String>,
    /// The agent that calls [default: the workspace's settings alone]
    #[arg(long)]
    agent: Option<String>,
    /// A role of the caller
    #[arg(long = "role", value_name = "ROLE")]
    roles: Vec<String>,
    /// The caller's name
    #[arg(long, value_name = "NAME")]
    caller: Option<String>,
    /// The folder in which the call is made [default: this one]
    #[arg(long, value_name = "FOLDER")]
    cwd: Option<std::path::PathBuf>,
    /// Nobody can answer an ask
    #[arg(long)]
    no_approver: bool,
    /// The turn has read a tool's result, a file or an image
    #[arg(long)]
    tainted: bool,
    /// What the conversation has read: untrusted, private, or both with a comma between
    #[arg(long, value_name = "LABELS", value_delimiter = ',')]
    flow: Vec<Label>,
    /// A button calls, with no model
    #[arg(long)]
    direct: bool,
    #[command(flatten)]
    catalogs: CatalogArgs,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

enum Decider {
    File(Workspace),
    Server(Remote),
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let arguments = args
        .arguments
        .clone()
        .map(RawValue::from_string)
        .transpose();
    let arguments = arguments.context(Usage("the arguments are not valid JSON".into()))?;
    let decider = match context.remote()? {
        Some(remote) => {
            if context.config.is_some() || args.catalogs.is_given() {
                output::warn(
                    "the server at ASKFIRST_URL answers by its own policy; unset that to try a file",
                );
            }
            Decider::Server(remote)
        }
        None => {
            let config = context.config()?;
            let policy = context.ruling_policy(&config).await?;
            args.catalogs
                .note_strays(|server| policy.servers().contains_key(server));
            let catalogs = args
                .catalogs
                .gather(context, &config, policy.servers())
                .await?;
            Decider::File(Workspace::bind(policy, catalogs))
        }
    };
    if let Decider::File(workspace) = &decider
        && let errors @ [_, ..] = workspace.errors().as_slice()
    {
        errors
            .iter()
            .for_each(|error| output::complain(&error.to_string()));
        output::complain("the policy does not load; `askfirst check` says more");
        return Ok(ExitCode::from(2));
    }
    let Some(tool) = args.tool.clone() else {
        return each_line(&args, &decider).await;
    };
    let answer = decider
        .answer(args.complete(Query {
            tool,
            arguments,
            ..Query::default()
        }))
        .await?;
    match args.json {
        true => output::json(&answer)?,
        false => explain(&answer)?,
    }
    DONE
}

impl Args {
    /// The flags stand in for what a request leaves out.
    fn complete(&self, query: Query) -> Query {
        Query {
            agent: query.agent.or_else(|| self.agent.clone()),
            caller: query.caller.or_else(|| self.caller.clone()),
            roles: query
                .roles
                .or_else(|| (!self.roles.is_empty()).then(|| self.roles.clone())),
            cwd: query
                .cwd
                .or_else(|| Some(self.cwd.as_ref()?.display().to_string())),
            no_approver: query.no_approver.or(Some(self.no_approver)),
            tainted: query.tainted.or(Some(self.tainted)),
            direct: query.direct.or(Some(self.direct)),
            flow: query
                .flow
                .or_else(|| (!self.flow.is_empty()).then(|| self.flow.clone().into())),
            ..query
        }
    }
}

impl Decider {
    fn limits(&self) -> Limits {
        match self {
            Self::File(workspace) => workspace.policy().settings().limits,
            Self::Server(_) => Limits::default(),
        }
    }

    async fn answer(&self, query: Query) -> Result<Value> {
        if let Some(arguments) = &query.arguments {
            let verified = askfirst_mcp::json::verify(arguments.get(), self.limits().nesting);
            verified.map_err(|error| Usage(format!("arguments: {error}")))?;
            if !arguments.get().starts_with('{') && arguments.get() != "null" {
                bail!(Usage("the arguments must be a JSON object".into()));
            }
        }
        match self {
            Self::File(workspace) => {
                let folder = std::env::current_dir().context("cannot find the working folder")?;
                let decision = workspace
                    .explain_on(&query, &Disk::new(), &folder.to_string_lossy())
                    .map_err(|unknown| Usage(unknown.to_string()))?;
                Ok(serde_json::to_value(decision)?)
            }
            Self::Server(server) => {
                remote::send(server.request(Method::POST, &["decide"]).json(&query)).await
            }
        }
    }
}

async fn each_line(args: &Args, decider: &Decider) -> Outcome {
    let most = decider.limits().message;
    let (mut lines, mut input) = (
        Lines::new(most),
        tokio::io::BufReader::new(tokio::io::stdin()),
    );
    while let Some(line) = lines.read(&mut input).await {
        let answer = match line {
            Line::Whole(line) if line.trim_ascii().is_empty() => continue,
            Line::Whole(line) => {
                match serde_json::from_slice(
                    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line),
                ) {
                    Ok(query) => decider.answer(args.complete(query)).await,
                    Err(error) => Err(anyhow::anyhow!("the line is not a request: {error}")),
                }
            }
            Line::TooLong { .. } => Err(anyhow::anyhow!(
                "the request is longer than limits.message, {most} bytes"
            )),
        };
        output::json(&answer.unwrap_or_else(|error| json!({"error": format!("{error:#}")})))?;
    }
    DONE
}

fn explain(answer: &Value) -> io::Result<()> {
    let text = |value: &Value, key: &str| {
        value
            .get(key)
            .and_then(Value::as_str)
            .map(|text| visible_line(text).to_string())
    };
    let painted = |word: Option<String>, width: usize| {
        let word = word.unwrap_or_default();
        let style = match word.as_str() {
            "allow" => GREEN,
            "ask" => YELLOW,
            _ => RED,
        };
        paint(style, &format!("{word:width$}"))
    };
    let category = text(answer, "category").unwrap_or_else(|| "not listed".into());
    output::say(&format!(
        "{} ({category})",
        painted(text(answer, "decision"), 0)
    ))?;
    if let Some(part) = answer
        .get("part")
        .and_then(|part| text(part, "text"))
        .filter(|part| !part.is_empty())
    {
        output::say(&format!("  > {}", output::shorten(&part, 200)))?;
    }
    if let Some(labels) = answer.get("returns") {
        let labels: Labels = serde_json::from_value(labels.clone())?;
        output::say(&format!("  returns {labels}"))?;
    }
    let reasons = answer
        .get("because")
        .and_then(Value::as_array)
        .map_or(&[][..], Vec::as_slice);
    let width = reasons
        .iter()
        .filter_map(|reason| text(reason, "at"))
        .map(|at| at.chars().count())
        .max()
        .unwrap_or(0);
    for reason in reasons {
        let at = paint(
            DIM,
            &format!("{:width$}", text(reason, "at").unwrap_or_default()),
        );
        output::say(&format!(
            "  {at}  {}  {}",
            painted(text(reason, "answer"), 5),
            text(reason, "text").unwrap_or_default()
        ))?;
    }
    Ok(())
}
