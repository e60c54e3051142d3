//! `askfirst settle`

use askfirst_gate::Voter;
use askfirst_gate::internal::{Settlement, settle};
use reqwest::Method;

use crate::backend::Backend;
use crate::output::{self, DONE};
use crate::remote::send;
use crate::{Context, Outcome};

#[derive(clap::Args)]
pub struct Args {
    id: String,
    #[arg(value_parser = ["succeeded", "failed"], ignore_case = true)]
    status: String,
    /// How you know; it is logged
    #[arg(long, value_name = "TEXT")]
    note: String,
    /// Print the call as it then stands
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Outcome {
    let settlement = Settlement {
        status: args.status.parse()?,
        note: args.note,
    };
    let call = match Backend::holding(context, &args.id).await?.0 {
        Backend::Local(desk, _) => settle(&desk, &args.id, Voter::owner(), settlement).await?,
        Backend::Remote(remote) => {
            let request = remote.request(Method::POST, &["calls", &args.id, "settlement"]);
            send(request.json(&settlement)).await?
        }
    };
    match args.json {
        true => output::json(&call)?,
        false => output::say(&format!("Settled as {}.", call.status))?,
    }
    DONE
}
