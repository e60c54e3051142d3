//! `askfirst login`

use anyhow::{Context as _, Error};
use askfirst_gate::internal::oauth::SignIn;
use askfirst_gate::internal::prelude::*;
use askfirst_policy::Connection;
use askfirst_store::Store;

use crate::output::{self, DONE};
use crate::{Context, Outcome, Usage, login};

#[derive(clap::Args)]
pub struct Args {
    server: String,
    /// Remove the server's tokens from the store
    #[arg(long)]
    forget: bool,
    #[command(flatten)]
    options: login::Options,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    context.note_unused_remote("the tokens go in this machine's store");
    let (config, name) = (context.config()?, &args.server);
    let server = config.policy().servers().get(name);
    let server = server.ok_or_else(|| Usage(format!("the policy has no server {name:?}")))?;
    let Connection::Http { url, .. } = server
        .connection
        .clone()
        .map_err(|unset| Usage(unset.to_string()))?
    else {
        return Err(Usage(format!(
            "{name:?} is a local command; only a server with a `url` has a sign-in"
        ))
        .into());
    };
    let sign_in = SignIn::new(Store::open(context.store_location()?).await?, name, &url);
    if args.forget {
        sign_in.forget().await.map_err(Error::msg)?;
        output::say("The tokens are removed.")?;
        return DONE;
    }
    let entry = server
        .oauth
        .clone()
        .map_err(|unset| Usage(unset.to_string()))?;
    login::sign_in(&sign_in, &url, args.options.or(entry)?)
        .await
        .with_context(|| format!("cannot sign in to {name:?}"))?;
    let tools = context
        .list_tools(&config, server)
        .await
        .context("signed in, but its tools cannot be listed")?;
    output::say(&format!(
        "Signed in. {name:?} offers {} tools.",
        tools.len()
    ))?;
    DONE
}
