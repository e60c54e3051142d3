//! A server's process and all that it starts.

use std::io::PipeReader;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process_group};
use tokio::process::{Child, Command};
use tokio::time::timeout;

/// What a program needs to run at all. Nothing else of the gate's environment is passed on.
const INHERITED: [&str; 21] = [
    "HOME",
    "LANG",
    "LC_ALL",
    "LOGNAME",
    "PATH",
    "SHELL",
    "TERM",
    "TMPDIR",
    "TZ",
    "USER",
    "APPDATA",
    "COMSPEC",
    "HOMEDRIVE",
    "HOMEPATH",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROGRAMFILES",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "USERPROFILE",
];

const EXIT_GRACE: Duration = Duration::from_millis(500);
/// Waits for its input to close, which happens even when the gate is killed outright, and then ends the group.
const WATCHDOG: &str = r#"read _; kill -s TERM -- "-$0" && sleep 1 && kill -s KILL -- "-$0""#;
const TERM_GRACE: Duration = Duration::from_secs(1);

pub(super) struct Process {
    pub child: Child,
    group: Option<Group>,
}

impl Process {
    pub fn spawn(
        program: &str,
        args: &[String],
        env: &[(String, String)],
        cwd: Option<&Path>,
        input: PipeReader,
    ) -> std::io::Result<Self> {
        let mut command = Command::new(program);
        command.args(args).env_clear();
        command.envs(
            INHERITED
                .iter()
                .filter_map(|name| Some((name, std::env::var_os(name)?))),
        );
        command.envs(env.iter().cloned());
        command
            .stdin(input)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.kill_on_drop(true);
        if let Some(cwd) = cwd {
            command.current_dir(cwd);
        }
        command.process_group(0);
        let child = command.spawn()?;
        Ok(Self {
            group: Group::led_by(&child),
            child,
        })
    }

    /// Ends the process, whose input is closed by now, and then whatever is left of its group.
    pub async fn stop(mut self) {
        let _ = timeout(EXIT_GRACE, self.child.wait()).await;
        if let Some(group) = self.group {
            group.end(&mut self.child).await;
        }
        let _ = self.child.kill().await;
    }
}

struct Group {
    id: Pid,
    watchdog: Option<Child>,
}

impl Group {
    fn led_by(leader: &Child) -> Option<Self> {
        let id = i32::try_from(leader.id()?).ok()?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG, &id.to_string()])
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Some(Self {
            id: Pid::from_raw(id)?,
            watchdog: watchdog.ok(),
        })
    }

    async fn end(self, leader: &mut Child) {
        let _ = kill_process_group(self.id, Signal::TERM);
        let emptied = async {
            let _ = leader.wait().await;
            while test_kill_process_group(self.id).is_ok() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        if timeout(TERM_GRACE, emptied).await.is_err() {
            let _ = kill_process_group(self.id, Signal::KILL);
        }
        if let Some(mut watchdog) = self.watchdog {
            let _ = watchdog.kill().await;
        }
    }
}
