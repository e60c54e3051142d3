//! How the host that runs this hook was started.

use std::process::{Command, Stdio};

/// A shell or two may stand between the host and its hook.
const NEAREST: usize = 3;

/// Whether the nearest process above this one that is called `program` was given one of `flags`.
pub fn has_flag(program: &str, flags: &[&str]) -> bool {
    let mut id = std::os::unix::process::parent_id();
    for _ in 0..NEAREST {
        let Some((parent, words)) = from_proc(id).or_else(|| from_ps(id)) else {
            return false;
        };
        // It may be a script, behind its interpreter.
        let is_host = |word: &String| word.contains(program) && !word.contains(' ');
        if words.iter().take(2).any(is_host) {
            let mut given = words.iter().filter_map(|word| word.split('=').next());
            return given.any(|word| flags.contains(&word));
        }
        id = parent;
    }
    false
}

/// A process's parent, and its command line.
fn from_proc(id: u32) -> Option<(u32, Vec<String>)> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
    let line = std::fs::read(format!("/proc/{id}/cmdline")).ok()?;
    let line = String::from_utf8_lossy(&line);
    let words = line.split('\0').map(str::to_owned).collect();
    Some((parent.trim().parse().ok()?, words))
}

fn from_ps(id: u32) -> Option<(u32, Vec<String>)> {
    let output = Command::new("/bin/ps")
        .args(["-ww", "-o", "ppid=", "-o", "args=", "-p", &id.to_string()])
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let line = String::from_utf8_lossy(&output.stdout);
    let mut words = line.split_whitespace().map(str::to_owned);
    Some((words.next()?.parse().ok()?, words.collect()))
}
