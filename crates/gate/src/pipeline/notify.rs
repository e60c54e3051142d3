//! Tells the person at this desktop that a call is waiting.

use std::process::Stdio;

use askfirst_store::calls::Call;
use tokio::process::Command;

use crate::call::text::visible_line;

const TITLE: &str = "askfirst: a call is waiting";

/// Does nothing where there is no desktop. It leaves out the arguments, since a locked screen may show it.
pub fn raise(call: &Call) {
    let who = call.agent.as_deref().unwrap_or("An agent");
    let text = format!(
        "{} wants to run {}. Answer with: askfirst inbox",
        visible_line(who),
        visible_line(&call.tool)
    );
    let mut command;
    if cfg!(target_os = "macos") {
        command = Command::new("osascript");
        let script = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run";
        command.args(["-e", script, TITLE, &text]);
    } else {
        command = Command::new("notify-send");
        // It reads backslash escapes and some markup in the body.
        let text = text
            .replace('\\', "\\\\")
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        command.args(["--app-name=askfirst", "--", TITLE, &text]);
    }
    if let Err(error) = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
    {
        tracing::debug!(%error, "no desktop notification");
    }
}
