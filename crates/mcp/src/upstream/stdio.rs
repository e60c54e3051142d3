//! The stdio transport: one message a line, to and from a child process.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::BufReader;
use tokio::net::unix::pipe;
use tokio::process::{ChildStderr, ChildStdout};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::Options;
use super::input::{Input, Outgoing};
use super::link::Link;
use super::process::Process;
use crate::json::{Raw, excerpt};
use crate::lines::{Line, Lines};
use crate::message::Message;

/// How long the last output of a process that has ended is waited for.
const LAST_OUTPUT: Duration = Duration::from_millis(250);
const NOISE_WARNINGS: usize = 3;
const LAST_WORDS: usize = 3;

/// A server's process, just started.
pub(super) struct Started {
    pub process: Process,
    pub input: Input,
    pub pipe: pipe::Sender,
    /// To be blanked in what it prints.
    pub secrets: Vec<String>,
}

/// Carries a link's messages until either side ends, then stops the process.
pub(super) async fn run(
    link: Arc<Link>,
    started: Started,
    queue: mpsc::Receiver<Outgoing>,
    options: Options,
) {
    let Started {
        mut process,
        input,
        pipe,
        secrets,
    } = started;
    let child = &mut process.child;
    let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
        return link.close("its pipes could not be opened");
    };
    let last_words = Arc::new(Mutex::default());
    let mut reading = tokio::spawn(read(
        link.clone(),
        stdout,
        options.max_message,
        input.heard.clone(),
    ));
    let mut logging = tokio::spawn(log(
        link.server.clone(),
        stderr,
        secrets,
        last_words.clone(),
    ));
    let mut stalled = None;
    tokio::select! {
        () = link.closed.cancelled() => {}
        () = input.write(pipe, queue) => {}
        time = input.stalled(options.stall) => stalled = Some(time),
        never = keep_asking(&link, &input, options.stall.busy / 10) => match never {},
        _ = child.wait() => {}
        _ = &mut reading => {}
    }
    if !link.closed.is_cancelled() {
        input.take_back();
        let _ = timeout(LAST_OUTPUT, async {
            if !reading.is_finished() {
                let _ = (&mut reading).await;
            }
            let _ = tokio::join!(&mut logging, child.wait());
        })
        .await;
        let mut cause = match (stalled, child.try_wait()) {
            (Some(time), _) => format!("its process read nothing for {time:?}, and was stopped"),
            (None, Ok(Some(status))) => format!("its process ended ({status})"),
            (None, _) => "its process closed its output".to_owned(),
        };
        let last_words = Vec::from(std::mem::take(&mut *last_words.lock()));
        if !last_words.is_empty() {
            cause = format!("{cause}, saying: {}", last_words.join(" | "));
        }
        link.close(cause);
    }
    process.stop().await;
    reading.abort();
    logging.abort();
}

/// Gives a server that is long at work something to read, which shows whether it still does.
async fn keep_asking(link: &Arc<Link>, input: &Input, pause: Duration) -> Infallible {
    loop {
        sleep(pause).await;
        if input.has_open_requests() {
            let _ = timeout(pause, link.ping()).await;
        }
    }
}

async fn read(link: Arc<Link>, stdout: ChildStdout, limit: usize, heard: Arc<AtomicBool>) {
    let mut stdout = BufReader::with_capacity(64 * 1024, stdout);
    let mut lines = Lines::new(limit);
    let mut noise = 0;
    while let Some(line) = lines.read(&mut stdout).await {
        if let Err(why) = take_line(&link, line, limit) {
            noise += 1;
            if noise <= NOISE_WARNINGS {
                tracing::warn!(
                    "server `{}`: skipped a line of its output: {why}",
                    link.server
                );
            }
        } else {
            heard.store(true, Relaxed);
        }
        // A flood of short lines is served from the buffer, which never yields by itself.
        tokio::task::coop::consume_budget().await;
    }
}

/// An error says why the line is noise.
fn take_line(link: &Arc<Link>, line: Line, limit: usize) -> Result<(), String> {
    let unreadable = |head: &[u8], tail: &[u8], why: String| match link.unreadable(head, tail, &why)
    {
        true => Ok(()),
        false => Err(why),
    };
    let text = match line {
        Line::TooLong { head, tail } => return unreadable(&head, &tail, super::too_large(limit)),
        Line::Whole(bytes) => match String::from_utf8(bytes) {
            Ok(text) => Raw::from(text),
            Err(error) => {
                let bytes = error.as_bytes();
                return unreadable(bytes, bytes, "its message is not UTF-8".to_owned());
            }
        },
    };
    // What a server prints without a line break ends up in front of its next message.
    let text = match text.as_str().find('{') {
        Some(start) => text.slice(text.as_str().split_at(start).1),
        None if text.as_str().trim().is_empty() => return Ok(()),
        None => return Err("it is not JSON".to_owned()),
    };
    match Message::parse(&text) {
        Ok(message) => link.receive(message, None),
        Err(error) if text.as_str().contains("\"jsonrpc\"") => {
            let bytes = text.as_str().as_bytes();
            return unreadable(bytes, bytes, format!("its message is malformed: {error}"));
        }
        Err(_) => return Err("it is not JSON-RPC".to_owned()),
    }
    Ok(())
}

/// Logs the server's standard error, and keeps its end to explain an exit.
async fn log(
    server: Arc<str>,
    stderr: ChildStderr,
    secrets: Vec<String>,
    last_words: Arc<Mutex<VecDeque<String>>>,
) {
    let mut stderr = BufReader::new(stderr);
    let mut lines = Lines::new(4096);
    while let Some(line) = lines.read(&mut stderr).await {
        tokio::task::coop::consume_budget().await;
        let Line::Whole(bytes) = line else { continue };
        let text = String::from_utf8_lossy(&bytes).replace(char::is_control, " ");
        let text = secrets
            .iter()
            .fold(text, |text, secret| text.replace(secret, "***"));
        if text.trim().is_empty() {
            continue;
        }
        tracing::info!("server `{server}` says: {text}");
        let mut last_words = last_words.lock();
        if last_words.len() == LAST_WORDS {
            last_words.pop_front();
        }
        last_words.push_back(excerpt(text.trim()));
    }
}
