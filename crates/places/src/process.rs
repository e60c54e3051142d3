//! The programs that started this one.

use std::path::Path;
use std::process::{Command, Stdio};

/// A client may put these between itself and its hook or its MCP server.
const GO_BETWEENS: &str = "sh bash dash ash zsh fish ksh env timeout nice nohup setsid askfirst";
const NEAREST: usize = 6;

pub struct Process {
    id: u32,
    parent: u32,
    /// Tells it from a later process with the same id.
    started: String,
    pub words: Vec<String>,
}

/// The nearest first.
pub fn ancestors() -> impl Iterator<Item = Process> {
    let read = |id| from_proc(id).or_else(|| from_ps(id));
    std::iter::successors(read(std::os::unix::process::parent_id()), move |it| {
        (it.parent != 0).then(|| read(it.parent))?
    })
}

/// A name for the client program that this process serves, the same in its hooks and in its MCP servers.
pub fn client_process() -> Option<String> {
    let mut above = ancestors().take(NEAREST).skip_while(Process::is_go_between);
    let mut client = above.next()?;
    // Cursor runs the two from different processes of its own.
    let is_cursor = |it: &Process| it.program().to_lowercase().starts_with("cursor");
    if is_cursor(&client) {
        client = above.take_while(is_cursor).last().unwrap_or(client);
    }
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    Some(format!("{} {} {}", client.id, client.started, boot.trim()))
}

impl Process {
    fn program(&self) -> &str {
        let name = self.words.first().and_then(|it| Path::new(it).file_name());
        name.and_then(|it| it.to_str()).unwrap_or_default()
    }

    fn is_go_between(&self) -> bool {
        GO_BETWEENS.split(' ').any(|name| name == self.program())
    }
}

fn from_proc(id: u32) -> Option<Process> {
    let stat = std::fs::read(format!("/proc/{id}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The program's name comes before these, and may hold anything.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let line = std::fs::read(format!("/proc/{id}/cmdline")).ok()?;
    let line = String::from_utf8_lossy(&line);
    Some(Process {
        id,
        parent: fields.get(1)?.parse().ok()?,
        started: (*fields.get(19)?).to_owned(),
        words: line.split('\0').map(str::to_owned).collect(),
    })
}

fn from_ps(id: u32) -> Option<Process> {
    let output = Command::new("/bin/ps")
        .args(["-ww", "-o", "ppid=", "-o", "lstart=", "-o", "args="])
        .args(["-p", &id.to_string()])
        .env("LC_ALL", "C")
        .env("TZ", "UTC")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let line = String::from_utf8_lossy(&output.stdout);
    let mut words = line.split_whitespace().map(str::to_owned);
    Some(Process {
        id,
        parent: words.next()?.parse().ok()?,
        // Such as "Tue Dec 29 07:35:51 2026".
        started: Vec::from_iter(words.by_ref().take(5)).join(" "),
        words: words.collect(),
    })
}
