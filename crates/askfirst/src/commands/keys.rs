//! `askfirst keys`

use askfirst_gate::internal::directory::{KeyView, NewKey};
use askfirst_gate::internal::prelude::*;
use askfirst_gate::internal::visible_line;
use askfirst_policy::ManagedBy;
use reqwest::Method;

use super::people::Accounts;
use crate::output::{self, DONE};
use crate::remote::send;
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List keys, without their secrets
    List,
    /// Make a key and print it, this once
    Create {
        /// The person whose current access and roles it has
        #[arg(long = "for", value_name = "NAME")]
        person: String,
        /// Make it this agent's key, which can call tools and never decide
        #[arg(long)]
        agent: Option<String>,
        /// A note of where it is used
        #[arg(long, value_name = "TEXT")]
        label: Option<String>,
        /// How long it works, such as 90d [default: for ever]
        #[arg(long, value_name = "TIME")]
        expires: Option<String>,
    },
    /// End a key now
    #[command(alias = "remove", alias = "rm", alias = "delete")]
    Revoke { id: String },
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let accounts = Accounts::open(context).await?;
    match args.action.unwrap_or(Action::List) {
        Action::List => {
            let keys: Vec<KeyView> = match accounts {
                Accounts::Local(directory) => directory.keys(None, u32::MAX).await?,
                Accounts::Remote(remote) => remote.list(&["keys"], &[]).await?,
            };
            if args.json {
                output::json(&keys)?
            } else {
                print_table(keys)?
            }
        }
        Action::Create {
            person,
            agent,
            label,
            expires,
        } => {
            let new = NewKey {
                person,
                agent,
                label,
                expires,
            };
            let made = match accounts {
                Accounts::Local(directory) => {
                    warn_of_unknown_agent(context, new.agent.as_deref());
                    directory.create_key(new).await?
                }
                Accounts::Remote(remote) => {
                    send(remote.request(Method::POST, &["keys"]).json(&new)).await?
                }
            };
            if args.json {
                output::json(&made)?
            } else {
                output::say(&visible_line(&made.key.unwrap_or_default()))?
            }
        }
        Action::Revoke { id } => {
            let key = match accounts {
                Accounts::Local(directory) => directory.revoke_key(id).await?,
                Accounts::Remote(remote) => {
                    send(remote.request(Method::DELETE, &["keys", &id])).await?
                }
            };
            if args.json {
                output::json(&key)?
            } else {
                output::say("Revoked.")?
            }
        }
    }
    DONE
}

/// Only a warning: the key may be made before its agent is written.
fn warn_of_unknown_agent(context: &Context, agent: Option<&str>) {
    let Some(config) = context
        .config()
        .ok()
        .filter(|it| it.policy().settings().managed_by == ManagedBy::File)
    else {
        return;
    };
    if let Err(unknown) = config.policy().agent(agent) {
        output::warn(&format!("{unknown}, so this key can call nothing yet"));
    }
}

fn print_table(keys: Vec<KeyView>) -> std::io::Result<()> {
    if keys.is_empty() {
        return output::say("There are no keys. `askfirst keys create --for NAME` makes one.");
    }
    let rows = keys.into_iter().map(|it| {
        [
            it.id,
            it.person,
            it.agent.unwrap_or_default(),
            it.label.unwrap_or_default(),
            it.created_by,
            it.created_at,
            it.expires_at.unwrap_or_default(),
            it.last_used_at.unwrap_or_default(),
        ]
    });
    output::table(
        [
            "ID",
            "FOR",
            "AGENT",
            "LABEL",
            "MADE BY",
            "AT",
            "EXPIRES",
            "LAST USED",
        ],
        rows,
    )
}
