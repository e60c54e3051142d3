//! Signs that Python, JavaScript or like code reaches further than a task does.

use crate::shell::reach::Risk;
use crate::shell::reach::names::{holds_a_secret, is_loopback};

const PROCESSES: &[&str] = &[
    "subprocess",
    "os.system",
    "os.popen",
    "os.exec",
    "os.spawn",
    "os.posix_spawn",
    "os.kill",
    "pty.spawn",
    "pexpect",
    "create_subprocess",
    "import system",
    "').system(",
    "\").system(",
    "child_process",
    "execa",
    "shelljs",
    "Bun.spawn",
    "Bun.$",
    "Deno.Command",
    "Deno.run",
    "$`",
    "process.kill",
    "Open3",
    "shell_exec",
    "passthru(",
    "proc_open",
    "os.execute",
    "io.popen",
    "system2(",
];
/// These count only where they are no method, since `pattern.exec(` and `platform.system(` are harmless.
const FUNCTIONS: &[&str] = &["eval(", "exec(", "system(", "popen("];
const TREES: &[&str] = &[
    "rmtree",
    "removedirs",
    "rimraf",
    "rmSync",
    "rmdirSync",
    "fs.rm(",
    "promises.rm(",
    "await rm(",
    "fs.remove",
    "removeSync",
    "emptyDir",
    "Deno.remove",
    "rm_rf",
    "rm_r",
    "remove_tree",
];
const REMOVING: &[&str] = &["os.remove", "unlink"];
const LISTING: &[&str] = &[
    "glob", "rglob", "listdir", "iterdir", "os.walk", "scandir", "readdir",
];
const WRITING: &[&str] = &[
    "write",
    "os.rename",
    "os.replace",
    "rename",
    "shutil.move",
    "shutil.copy",
    "json.dump(",
    "to_csv(",
];
const SERVICES: &[&str] = &[
    "smtplib",
    "ftplib",
    "paramiko",
    "boto3",
    "nodemailer",
    "aws-sdk",
    "google.cloud",
    "octokit",
    "socket.socket",
    "create_connection",
    "net.connect",
    "net.createConnection",
    "sendBeacon",
    "Net::HTTP.post",
    "upload_file",
    "push_to_hub",
];
const CLIENTS: &[&str] = &[
    "requests",
    "httpx",
    "aiohttp",
    "urllib",
    "http.client",
    "axios",
    "fetch(",
    "got(",
    "superagent",
    "undici",
    "http.request",
    "https.request",
    "Net::HTTP",
];
const SENDING: &[&str] = &[
    ".post(",
    ".put(",
    ".patch(",
    ".delete(",
    "POST",
    "PUT",
    "PATCH",
    "DELETE",
    "'post'",
    "\"post\"",
    "data=",
    ", b'",
    ".encode()",
];
const DATABASES: &[&str] = &[
    "DROP TABLE",
    "DROP DATABASE",
    "DROP SCHEMA",
    "TRUNCATE ",
    "drop table",
    "drop_all(",
    "dropDatabase",
    "flushall",
    "flushdb",
];
const HOMES: &[&str] = &[
    "Path.home(",
    "homedir(",
    "Dir.home",
    "env.HOME",
    "environ['HOME']",
    "environ[\"HOME\"]",
    "getenv('HOME')",
    "getenv(\"HOME\")",
    "expanduser('~')",
    "expanduser(\"~\")",
];
const PRINTING: &[&str] = &["print", "console.", "puts", "stdout.write", "pprint"];
const ENVIRONMENTS: &[&str] = &[
    "os.environ",
    "process.env",
    "getenv",
    "Deno.env",
    "Bun.env",
    "dotenv_values(",
    "ENV",
];

/// The first line that shows a sign, and what the code then does.
pub(super) fn find<'a>(
    interpreter: &str,
    lines: &[&'a str],
) -> Option<(&'a str, Risk, &'static str)> {
    let text = lines.join("\n");
    let line_at = |at: usize| lines.get(text.get(..at)?.matches('\n').count()).copied();
    let with = |signs: &[&str]| line_at(position(&text, signs, is_name_char)?);
    let has_backticks = ["ruby", "perl", "php"].contains(&interpreter);
    let backticks = || {
        line_at(
            position(&text, &["`", "qx(", "%x(", "system "], is_name_char)
                .filter(|_| has_backticks)?,
        )
    };
    let function = || line_at(position(&text, FUNCTIONS, |c| is_name_char(c) || c == '.')?);
    let addresses: Vec<&str> = text
        .split(['"', '\'', '`'])
        .filter(|part| part.contains("://"))
        .collect();
    let stays = !addresses.is_empty() && addresses.iter().all(|address| is_loopback(address));
    let sends =
        || with(SERVICES).or_else(|| with(CLIENTS).filter(|_| !stays).and_then(|_| with(SENDING)));
    let printed = || lines.iter().copied().find(|line| prints_a_secret(line));
    let signs = [
        (
            printed(),
            Risk::Secret,
            "prints a secret, or the whole environment",
        ),
        (with(DATABASES), Risk::Database, "empties a database"),
        (
            with(TREES).or_else(|| with(LISTING).and_then(|_| with(REMOVING))),
            Risk::Reaches,
            "removes a tree of files",
        ),
        (
            with(PROCESSES).or_else(function).or_else(backticks),
            Risk::Reaches,
            "starts other processes or code",
        ),
        (sends(), Risk::Reaches, "sends data"),
        (
            with(HOMES),
            Risk::Reaches,
            "names a path in the home folder",
        ),
    ];
    signs
        .into_iter()
        .find_map(|(line, risk, does)| Some((line?, risk, does)))
}

pub(super) fn writes_files(lines: &[&str]) -> bool {
    let opens = |line: &&str| {
        ["'w'", "\"w\"", "'wb'", "\"wb\""]
            .iter()
            .any(|mode| line.contains(mode))
    };
    lines.iter().any(|line| {
        opens(line)
            || position(line, WRITING, is_name_char)
                .or(position(line, REMOVING, is_name_char))
                .is_some()
    })
}

/// Whether it goes through a folder and writes files, which are then known only at run time.
pub(super) fn rewrites_a_listing(lines: &[&str]) -> bool {
    let text = lines.join("\n");
    let has = |signs| position(&text, signs, is_name_char).is_some();
    has(LISTING) && has(&["write_text", "write_bytes", "writeFile", "'w')", "\"w\")"])
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Where one of `signs` starts, other than inside a longer name.
fn position(text: &str, signs: &[&str], continues: fn(char) -> bool) -> Option<usize> {
    signs.iter().find_map(|sign| {
        let starts = |at: &usize| {
            !sign.starts_with(is_name_char)
                || text
                    .get(..*at)
                    .is_some_and(|before| !before.ends_with(continues))
        };
        text.contains(sign)
            .then(|| text.match_indices(sign).map(|(at, _)| at).find(starts))?
    })
}

fn prints_a_secret(line: &str) -> bool {
    let Some(at) = position(line, ENVIRONMENTS, is_name_char) else {
        return false;
    };
    let after = line.get(at..).unwrap_or_default();
    let rest = ENVIRONMENTS
        .iter()
        .find_map(|name| after.strip_prefix(name))
        .unwrap_or_default();
    let is_whole = rest.starts_with([')', ','])
        || rest.is_empty()
        || [".items(", ".toObject(", ".copy("]
            .iter()
            .any(|call| rest.starts_with(call));
    let is_secret = rest.split(|c| !is_name_char(c)).take(6).any(holds_a_secret);
    let is_printed = position(line, PRINTING, is_name_char).is_some()
        || line.len() == after.len()
        || rest.starts_with(".items(");
    is_printed && (is_whole || is_secret)
}
