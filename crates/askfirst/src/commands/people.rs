//! `askfirst people`

use anyhow::Result;
use askfirst_gate::internal::directory::{
    Directory, PersonView, Rights, SignInLink, SlackLinkView,
};
use askfirst_gate::internal::prelude::*;
use askfirst_store::people::{Access, OWNER};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use reqwest::Method;

use crate::backend::Backend;
use crate::output::{self, DONE};
use crate::remote::{Remote, send};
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
    /// List everyone
    List,
    /// Add a person, or set anew the access and roles of one who exists
    Add {
        name: String,
        #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = level())]
        access: Access,
        /// A role that the policy speaks about; give it once for each
        #[arg(long = "role", value_name = "ROLE")]
        roles: Vec<String>,
    },
    /// Remove a person, with their keys, grants and waiting calls
    #[command(alias = "rm", alias = "delete")]
    Remove { name: String },
    /// Print a link that signs a person in to the console, once
    Link {
        #[arg(default_value = OWNER)]
        name: String,
    },
    /// Let a Slack user answer calls as a person
    Slack {
        name: String,
        /// The workspace's id and the user's, as in T0123ABCD/U0456EFGH
        #[arg(value_name = "WORKSPACE/USER", required_unless_present = "remove")]
        user: Option<String>,
        /// Unlink the person's Slack user
        #[arg(long, conflicts_with = "user")]
        remove: bool,
    },
}

fn level() -> impl TypedValueParser<Value = Access> {
    PossibleValuesParser::new(Access::ALL.map(Access::as_str))
        .try_map(|word| Access::named(&word).ok_or("no level"))
}

/// Where people and keys are changed.
pub enum Accounts {
    Local(Directory),
    Remote(Remote),
}

impl Accounts {
    pub async fn open(context: &Context) -> Result<Self> {
        Ok(match Backend::open(context).await? {
            Backend::Local(desk, _) => Self::Local(Directory::as_owner(desk.store().clone())),
            Backend::Remote(remote) => Self::Remote(remote),
        })
    }
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let accounts = Accounts::open(context).await?;
    match args.action.unwrap_or(Action::List) {
        Action::List => {
            let people: Vec<PersonView> = match accounts {
                Accounts::Local(directory) => directory.people(None, u32::MAX).await?,
                Accounts::Remote(remote) => remote.list(&["people"], &[]).await?,
            };
            if args.json {
                output::json(&people)?
            } else {
                print_table(people)?
            }
        }
        Action::Add {
            name,
            access,
            roles,
        } => {
            let rights = Rights {
                access: Some(access),
                roles: Some(roles),
            };
            let person = match accounts {
                Accounts::Local(directory) => directory.put_person(name, rights).await?,
                Accounts::Remote(remote) => {
                    send(
                        remote
                            .request(Method::PUT, &["people", &name])
                            .json(&rights),
                    )
                    .await?
                }
            };
            if args.json {
                output::json(&person)?
            } else {
                print_table(vec![person])?
            }
        }
        Action::Remove { name } => {
            let person = match accounts {
                Accounts::Local(directory) => directory.remove_person(name).await?,
                Accounts::Remote(remote) => {
                    send(remote.request(Method::DELETE, &["people", &name])).await?
                }
            };
            if args.json {
                output::json(&person)?
            } else {
                output::say("Removed, with their keys and grants.")?
            }
        }
        Action::Link { name } => {
            let link: SignInLink = match accounts {
                Accounts::Local(directory) => directory.create_link(name).await?,
                Accounts::Remote(remote) => {
                    send(remote.request(Method::POST, &["people", &name, "link"])).await?
                }
            };
            if args.json {
                output::json(&link)?
            } else {
                output::say(&askfirst_gate::internal::visible_line(&link.url))?
            }
        }
        Action::Slack { name, user, .. } => {
            let link = link_slack(accounts, name, user).await?;
            match &link.user {
                _ if args.json => output::json(&link)?,
                Some(_) => output::say("Linked. That Slack user now answers as this person.")?,
                None => output::say("No Slack user answers as this person.")?,
            }
        }
    }
    DONE
}

async fn link_slack(
    accounts: Accounts,
    name: String,
    user: Option<String>,
) -> Result<SlackLinkView> {
    let remote = match accounts {
        Accounts::Local(directory) => return Ok(directory.slack_link(name).set(user).await?),
        Accounts::Remote(remote) => remote,
    };
    let path = ["people", &name, "slack"];
    let request = match user {
        Some(_) => (remote.request(Method::PUT, &path)).json(&SlackLinkView { user }),
        None => remote.request(Method::DELETE, &path),
    };
    send(request).await
}

fn print_table(people: Vec<PersonView>) -> std::io::Result<()> {
    let rows = people.into_iter().map(|it| {
        [
            it.name,
            it.access.as_str().to_owned(),
            it.roles.join(", "),
            it.source,
            it.slack.unwrap_or_default(),
        ]
    });
    output::table(["NAME", "ACCESS", "ROLES", "SOURCE", "SLACK"], rows)
}
