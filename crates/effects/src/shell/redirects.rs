//! What a command's redirections do.

use super::finding::{Finding, brief};
use super::syntax::{Mode, Redirect};
use crate::Effect;

const SINKS: &[&str] = &[
    "/dev/null",
    "/dev/stdout",
    "/dev/stderr",
    "/dev/tty",
    "/dev/fd/1",
    "/dev/fd/2",
];

pub(super) fn judge(redirects: &[Redirect]) -> Finding {
    let mut finding = Finding::read();
    for Redirect { mode, target } in redirects {
        let is_sink = target.exact().is_some_and(|path| SINKS.contains(&path));
        let is_process = target.prefix().is_empty() && target.text.starts_with(">(");
        let (effect, does) = match mode {
            Mode::Crossed => (Effect::Unknown, "sends output to the input"),
            _ if is_sink || is_process => continue,
            _ if target.may_be_socket() && target.prefix().len() > "/dev/tcp".len() => {
                (Effect::Unknown, "opens a connection to")
            }
            Mode::Read => (Effect::Read, "reads"),
            Mode::Append => (Effect::Write, "appends to"),
            Mode::Overwrite => (Effect::Destroy, "overwrites"),
        };
        finding.outside |= target.may_be_socket();
        finding.raise(effect, || {
            format!("the redirection {does} {}", brief(&target.text))
        });
    }
    finding
}
