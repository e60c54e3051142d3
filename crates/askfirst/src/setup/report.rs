//! What `setup` tells its owner. Names and errors come from files and servers, so each line is made visible.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use askfirst_gate::internal::visible_line;
use askfirst_hooks::{Client, Host, quote};
use askfirst_policy::draft::{Inspection, Proposal};
use serde_json::Value;

use super::journal::Undone;
use super::plan::Plan;
use super::{Drafted, Setup};
use crate::{edit, output, workspaces};

// A closed output must not stop the work half-way.
macro_rules! say {
    ($($part:tt)*) => { drop(output::say(&visible_line(&format!($($part)*)))) };
}

pub fn plan(plan: &Plan, config: &Path) {
    for file in &plan.files {
        say!("{}: {}", file.client.title(), file.path.display());
        if let Some(shared) = &file.shared {
            say!(
                "  git tracks {}, so it stays as it is, and private entries replace its own",
                shared.display()
            );
        }
        for wrap in &file.wraps {
            let renamed = (wrap.in_policy != wrap.name)
                .then(|| format!(", as {} in the policy", wrap.in_policy));
            say!(
                "  {} goes behind the gate{}: {}",
                wrap.name,
                renamed.unwrap_or_default(),
                wrap.target
            );
        }
    }
    for hook in &plan.hooks {
        say!("{}: {}", hook.host.client().title(), hook.path.display());
        if hook.is_new {
            say!("  a hook brings its own shell, file and web tools under the policy");
        } else {
            say!("  its hook is brought up to date");
        }
    }
    if plan.replaces_prompts && plan.hooks.iter().any(|it| it.host.can_skip_prompts()) {
        say!("Claude Code and Copilot will skip their own prompts for what askfirst lets run.");
        say!("{SECOND_CHECK}");
    }
    plan.skipped.iter().for_each(|line| say!("{line}"));
    if !plan.is_empty() {
        say!("Policy: {}", config.display());
        if plan.adds_preset {
            say!(
                "  gets `presets: [coding]`: builds, tests and changes in a project run; what cannot be undone, leaves the machine or opens a secret asks"
            );
        }
        if edit::mode(config).is_some_and(|mode| mode & 0o077 != 0) {
            say!("  becomes readable by you alone, since servers' settings can hold secrets");
        }
        if !plan.servers.is_empty()
            && config
                .ancestors()
                .any(|folder| folder.join(".git").exists())
        {
            say!("  is inside a Git repository: look for secrets in it before you commit it");
        }
        say!("");
    } else if plan.already_wrapped > 0 {
        say!(
            "Nothing to change: {} behind the gate already.",
            plan.already_wrapped
        );
    } else if plan.errors.is_empty() && plan.skipped.is_empty() {
        let names = Client::ALL.map(Client::title).join(", ");
        say!(
            "Nothing to change: found no MCP server in the settings, here or at home, of {names}."
        );
        say!("A coding agent is found by its settings folder, so start it once before `setup`.");
    }
}

const SECOND_CHECK: &str = "  That gives up a second check: whatever the policy allows then runs unseen, a script that the agent has just written included.";

pub fn replacing_prompts() {
    say!(
        "Claude Code and Copilot still show their own prompts for what askfirst lets run. --replace-prompts skips those."
    );
    say!("{SECOND_CHECK}");
}

pub(super) fn outcome(plan: &Plan, drafts: &[Drafted], setup: &Setup) {
    let usual = workspaces::user_config().is_ok_and(|path| path == setup.config);
    let config = if usual {
        String::new()
    } else {
        format!(" --config {}", quote(&setup.config.display().to_string()))
    };
    say!("");
    for (server, drafted) in plan.servers.iter().zip(drafts) {
        let name = quote(&server.name);
        match &drafted.inspection {
            Ok(inspection) => tools(
                &name,
                &config,
                inspection,
                drafted.entry.get("tools").unwrap_or_default(),
            ),
            Err(why) => {
                say!("{name}: its tools could not be listed: {why:#}");
                say!("  Each of its calls asks, unless the server says that the tool only reads.");
                if server.split.connection.contains_key("url") {
                    say!(
                        "  If it needs a sign-in, run `askfirst login {name}{config}`: the client's own does not carry over."
                    );
                }
                say!(
                    "  Once it works, `askfirst inspect {name} --write{config}` drafts its entry."
                );
            }
        }
    }
    if !plan.replaces_prompts && plan.hooks.iter().any(|it| it.host.can_skip_prompts()) {
        replacing_prompts();
        say!("  To choose it, run `askfirst setup --replace-prompts{config}`.");
    }
    if plan.hooks.iter().any(|hook| hook.host == Host::Codex) {
        say!("Codex runs a new hook only once you trust it: type /hooks there.");
    }
    say!("");
    say!("Restart your clients. Answer waiting calls with `askfirst inbox{config}`.");
    say!("`askfirst status{config}` shows what is covered.");
    say!(
        "`askfirst setup --undo` takes all of this back, from the backups in {}.",
        setup.backups.display()
    );
}

fn tools(server: &str, config: &str, inspection: &Inspection, lists: &Value) {
    let named = |key| -> Vec<&str> {
        lists
            .get(key)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    };
    let (run, ask, hidden) = (
        named("read_only"),
        [named("confirm"), named("confirm_when_args")].concat(),
        named("hidden"),
    );
    say!(
        "{server}: {} of {} tools run without asking",
        run.len(),
        inspection.tools.len()
    );
    if !ask.is_empty() {
        say!("  ask first: {}", ask.join(", "));
    }
    if !inspection.returns.is_empty() {
        say!(
            "  its results count as {}",
            inspection.returns.words().join(" and ")
        );
    }
    let mut guesses = 0;
    for tool in &inspection.tools {
        let name = tool.name.as_str();
        if hidden.contains(&name) {
            say!("  hidden: {name}, because {}", tool.why);
        } else if ask.contains(&name) {
            guesses += usize::from(tool.proposal == Proposal::MaybeReadOnly);
        } else if let Some(door) = tool.door.as_ref().filter(|_| !run.contains(&name)) {
            say!("  asks unless its \"{}\" only reads: {name}", door.argument);
        }
    }
    if guesses > 0 {
        say!(
            "  {guesses} of those that ask seem only to read: `askfirst inspect {server} --write{config}` settles them"
        );
    }
}

pub fn errors(plan: &Plan) -> ExitCode {
    for error in &plan.errors {
        output::complain(error);
    }
    if plan.errors.is_empty() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

pub fn undone(path: &Path, outcome: &Result<Undone>) {
    let path = path.display();
    match outcome {
        Ok(Undone::Restored) => say!("Restored {path}"),
        Ok(Undone::Removed) => say!("Removed {path}"),
        Ok(Undone::Merged) => say!("Restored {path}, keeping the edits made since"),
        Ok(Undone::Kept) => say!("Kept {path}, which has been edited since"),
        Ok(Undone::Gone) => say!("{path} no longer exists"),
        Err(error) => output::complain(&format!("{path} is left untouched: {error:#}")),
    }
}
