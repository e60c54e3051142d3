//! `askfirst inspect`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use askfirst_gate::Config;
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::{read_text, visible};
use askfirst_policy::draft::{self, Answers, Form, Inspection, Remarks};
use askfirst_policy::{ToolDef, parse_catalog};
use serde_json::{Value, json};

use crate::drafting::{self, Questions};
use crate::edit::{self, Format, Object, object_at};
use crate::output::{self, DONE};
use crate::{Context, Outcome, Usage};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true))]
pub struct Args {
    /// A server of the policy file
    #[arg(group = "source")]
    server: Option<String>,
    /// A saved tool list to use in place of starting the server
    #[arg(long, value_name = "FILE", group = "source")]
    catalog: Option<PathBuf>,
    /// The address of a server
    #[arg(long, group = "source", conflicts_with = "command")]
    url: Option<String>,
    /// The name for a new server's entry [default: from its address, command or file]
    #[arg(long, conflicts_with = "server")]
    name: Option<String>,
    /// `list` admits only today's tools; `map` admits later ones too [default: the entry's own, else map]
    #[arg(long, value_parser = ["list", "map"])]
    form: Option<String>,
    /// Admit only the tools that fit; may be repeated
    #[arg(long, value_name = "PATTERN")]
    allow: Vec<String>,
    /// Put the entry in the policy file, keeping its comments
    #[arg(long)]
    write: bool,
    /// Print the proposals, the areas and the entry, and ask nothing
    #[arg(long)]
    json: bool,
    /// The command that starts a server
    #[arg(last = true, value_name = "CMD", group = "source")]
    command: Vec<String>,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let (name, connection, path) = (args.name(), args.connection(), context.config_path()?);
    let tools = args.tools(&name, &connection, context).await?;
    let inspection = draft::inspect(&tools);
    if !args.json {
        show(&inspection)?;
    }

    let mut written = if args.write {
        Format::Yaml.parse(&drafting::policy_text(&path)?)?
    } else {
        Object::new()
    };
    let form = match args.form.as_deref() {
        Some("list") => Form::List,
        Some(_) => Form::Map,
        None => Form::of(entry_in(&mut written, &name)?).unwrap_or_default(),
    };
    let questions = Questions {
        asked: !args.json && drafting::on_terminal(),
        areas: true,
    };
    let answers = questions.settle(
        &name,
        &inspection,
        &tools,
        Answers {
            form,
            allow: args.allow,
            ..Answers::default()
        },
    )?;
    let drafted = inspection.entry(&answers);

    if args.write {
        let mut remarks = Remarks::default();
        drafting::update_policy(&path, |policy| {
            let entry = entry_in(policy, &name)?;
            connect(entry, &name, &connection)?;
            remarks = inspection.settle(entry, &answers);
            Ok(())
        })?;
        for remark in remarks.unmet.iter().chain(&remarks.notes) {
            eprintln!("Note: {}.", visible(remark));
        }
        eprintln!("Wrote the entry of {name:?} to {}.", path.display());
    }
    if args.json {
        output::json(
            &json!({"tools": inspection.tools, "areas": inspection.areas, "returns": inspection.returns, "entry": drafted}),
        )?;
    } else if !args.write {
        let servers = json!({name: connection.into_iter().chain(drafted).collect::<Object>()});
        output::say(&format!(
            "\n{}",
            edit::to_yaml(&Object::from_iter([("servers".into(), servers)])).trim_end()
        ))?;
    }
    DONE
}

impl Args {
    fn name(&self) -> String {
        let host = || {
            let url = url::Url::parse(self.url.as_ref()?).ok()?;
            url.domain()?
                .split('.')
                .find(|label| !["mcp", "api", "www"].contains(label))
                .map(str::to_owned)
        };
        let launchers = [
            "npx", "uvx", "bunx", "pipx", "uv", "run", "node", "python", "python3",
        ];
        let words = self
            .command
            .iter()
            .filter(|word| !word.starts_with('-'))
            .map(Path::new);
        let mut stems = words
            .chain(self.catalog.as_deref())
            .filter_map(|path| path.file_stem()?.to_str()?.split('@').next());
        let stem = stems
            .find(|stem| !stem.is_empty() && !launchers.contains(stem))
            .map(|stem| stem.replace('*', ""));
        self.server
            .clone()
            .or(self.name.clone())
            .or_else(host)
            .or(stem)
            .unwrap_or("server".into())
    }

    /// The settings of a server that the command line describes; empty for any other.
    fn connection(&self) -> Object {
        // The shell has had its turn at these words.
        let literal = |word: &String| Value::from(word.replace("${", "$${"));
        let mut settings = Object::new();
        settings.extend(
            self.url
                .iter()
                .map(|url| ("url".into(), url.as_str().into())),
        );
        if let Some((program, rest)) = self.command.split_first() {
            settings.insert("command".into(), literal(program));
            settings.extend(
                (!rest.is_empty()).then(|| ("args".into(), rest.iter().map(literal).collect())),
            );
        }
        settings
    }

    async fn tools(
        &self,
        name: &str,
        connection: &Object,
        context: &Context,
    ) -> Result<Vec<ToolDef>> {
        if let Some(file) = &self.catalog {
            return parse_catalog(&read_text(file)?)
                .with_context(|| Usage(file.display().to_string()));
        }
        let config = match connection.is_empty() {
            true => context.config()?,
            false => Config::from_text(
                Path::new("command line"),
                &json!({"servers": {name: connection}}).to_string(),
            )?,
        };
        let server = config.policy().servers().get(name);
        context
            .list_tools(
                &config,
                server.ok_or_else(|| Usage(format!("the policy has no server {name:?}")))?,
            )
            .await
    }
}

/// The entry that holds the server's connection, which may stand under an agent; else a new one in the workspace.
fn entry_in<'a>(policy: &'a mut Object, server: &str) -> Result<&'a mut Object> {
    let connects = |holder: &Object| {
        holder
            .get("servers")
            .and_then(|all| all.get(server)?.as_object())
            .is_some_and(has_connection)
    };
    let agents = policy
        .get("agents")
        .and_then(Value::as_object)
        .filter(|_| !connects(policy));
    let agent = agents
        .into_iter()
        .flatten()
        .find(|(_, agent)| agent.as_object().is_some_and(connects));
    let holder = match agent.map(|(name, _)| name.clone()) {
        Some(agent) => object_at(object_at(policy, "agents")?, &agent)?,
        None => policy,
    };
    object_at(object_at(holder, "servers")?, server)
}

fn has_connection(entry: &Object) -> bool {
    entry.contains_key("command") || entry.contains_key("url")
}

fn connect(entry: &mut Object, name: &str, connection: &Object) -> Result<(), Usage> {
    match (has_connection(entry), connection.is_empty()) {
        (false, true) => Err(Usage(format!(
            "the policy has no server {name:?}: name one, or give --url or a command"
        ))),
        (true, false)
            if ["command", "args", "url"]
                .iter()
                .any(|key| entry.get(*key) != connection.get(*key)) =>
        {
            Err(Usage(format!(
                "the policy has another server named {name:?}: choose a name with --name"
            )))
        }
        _ => {
            entry.extend(connection.clone());
            Ok(())
        }
    }
}

fn show(inspection: &Inspection) -> Result<()> {
    let word = |value: Value| value.as_str().unwrap_or_default().to_owned();
    let rows = inspection.tools.iter().map(|tool| {
        let door = tool
            .door
            .as_ref()
            .map(|door| format!("{} in {}", word(json!(door.kind)), door.argument));
        [
            tool.name.clone(),
            word(json!(tool.proposal)),
            door.unwrap_or_default(),
            tool.why.clone(),
        ]
    });
    output::table(["TOOL", "PROPOSAL", "DOOR", "WHY"], rows)?;
    // On a terminal the areas come as a question.
    if !inspection.areas.is_empty() && !drafting::on_terminal() {
        output::say("\nTo admit only the areas that the job needs, pass --allow for each:")?;
        output::table(
            ["AREA", "TOOLS"],
            inspection
                .areas
                .iter()
                .map(|area| [area.pattern.clone(), area.count.to_string()]),
        )?;
    }
    Ok(())
}
