//! `askfirst import`

use std::path::PathBuf;

use anyhow::Context as _;
use askfirst_gate::internal::read_text;
use askfirst_policy::import;

use crate::edit::{self, Object, object_at};
use crate::output::{self, DONE, REFUSED};
use crate::{Context, Outcome, Usage, drafting};

#[derive(clap::Args)]
pub struct Args {
    /// OpenAPI 3.0 or 3.1, in JSON or YAML
    file: PathBuf,
    /// The API's address, in place of the document's `servers`
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Only the tools whose names fit; may be repeated
    #[arg(long, value_name = "PATTERN")]
    only: Vec<String>,
    /// Goes before each tool's name
    #[arg(long, default_value = "", hide_default_value = true)]
    prefix: String,
    /// Add the tools to the policy file
    #[arg(long)]
    write: bool,
    /// Print the tools, the skipped operations and the variables
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let is_filtered = !args.only.is_empty();
    let options = import::Options {
        base_url: args.base_url,
        prefix: args.prefix,
        only: args.only,
    };
    let imported = import::openapi(&read_text(&args.file)?, &options);
    let imported = imported.with_context(|| Usage(args.file.display().to_string()))?;
    for skipped in &imported.skipped {
        output::warn(&format!("skipped {}: {}", skipped.operation, skipped.why));
    }
    for variable in &imported.variables {
        output::warn(&format!(
            "the tools need {variable}: set it where the gate runs"
        ));
    }
    if args.json {
        output::json(&imported)?;
    }
    if imported.tools.is_empty() {
        let hint = if is_filtered {
            "; without --only, it shows the names that a pattern can fit"
        } else {
            ""
        };
        output::complain(&format!("no operation could be imported{hint}"));
        return REFUSED;
    }
    if args.write {
        let path = context.config_path()?;
        let mut written = 0;
        drafting::update_policy(&path, |policy| {
            let tools = object_at(policy, "tools")?;
            for (name, tool) in imported.tools {
                if tools
                    .get(&name)
                    .is_some_and(|known| known.get("origin") != tool.get("origin"))
                {
                    output::warn(&format!(
                        "kept your own {name}; --prefix imports under other names"
                    ));
                } else if let Some(known) = tools
                    .entry(name)
                    .or_insert(Object::new().into())
                    .as_object_mut()
                {
                    // What the owner added to an earlier import, such as `confirm`, stays.
                    known.extend(tool.as_object().cloned().unwrap_or_default());
                    written += 1;
                }
            }
            Ok(())
        })?;
        eprintln!("Wrote {written} tools to {}.", path.display());
    } else if !args.json {
        output::say(
            edit::to_yaml(&Object::from_iter([(
                "tools".into(),
                imported.tools.into(),
            )]))
            .trim_end(),
        )?;
    }
    DONE
}
