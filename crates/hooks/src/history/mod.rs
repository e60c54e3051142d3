//! What hosts have kept of the time before the gate: their transcripts, and what their users allowed for good.

mod allowed;
mod claude;
mod codex;

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use askfirst_mcp::{Object, Raw};
use askfirst_policy::Policy;
use ruzstd::decoding::StreamingDecoder;
use serde::Serialize;
use walkdir::WalkDir;

use crate::facts::{self, Call};
use crate::{Event, Host};

pub use allowed::{Allowed, allowed_commands};

const LONGEST_LINE: u64 = 32 << 20;
/// A result follows its call closely, if it comes at all.
const MOST_UNANSWERED: usize = 256;

pub struct PastCall {
    pub event: Event,
    pub at: Option<String>,
    /// The host says that it did not run.
    pub was_refused: bool,
}

#[derive(Default, Serialize)]
pub struct Coverage {
    pub transcripts: u64,
    /// Lines that are broken or too long, and calls that cannot be made out.
    pub skipped: u64,
    /// Files and folders that could not be read to their end, each with its error.
    pub unreadable: Vec<String>,
}

/// Where a transcript's calls run, as far as it has been read.
#[derive(Default)]
struct Folders {
    start: Option<PathBuf>,
    now: Option<PathBuf>,
}

enum Item {
    Call {
        id: Option<String>,
        name: String,
        arguments: Raw,
        at: Option<String>,
    },
    Result {
        id: Option<String>,
        was_refused: bool,
    },
    /// It may make calls, but does not show which.
    Opaque,
}

type LineReader = fn(&str, &mut Folders) -> Result<Vec<Item>>;

struct Reader<'a> {
    visit: &'a mut dyn FnMut(PastCall),
    coverage: Coverage,
    hasher: RandomState,
    /// The transcript in which each call was first seen. A resumed or forked one repeats its parent's.
    seen: HashMap<u64, u64>,
}

/// Hands over each call in the transcripts of Claude Code and Codex, holding one line at a time.
pub fn past_calls(home: &Path, visit: &mut dyn FnMut(PastCall)) -> Coverage {
    let mut reader = Reader {
        visit,
        coverage: Coverage::default(),
        hasher: RandomState::new(),
        seen: HashMap::new(),
    };
    let codex = Host::Codex.files(home);
    let claude = Host::Claude.files(home);
    reader.read_folder(Host::Claude, &claude.folder.join("projects"), claude::items);
    for folder in ["sessions", "archived_sessions"] {
        reader.read_folder(Host::Codex, &codex.folder.join(folder), codex::items);
    }
    reader.coverage
}

impl PastCall {
    /// What the hook would tell the gate.
    pub fn call(&self, policy: &Policy) -> Result<Call> {
        facts::gather(&self.event, policy, &[])
    }
}

impl Folders {
    fn enter(&mut self, folder: PathBuf) {
        self.start.get_or_insert_with(|| folder.clone());
        self.now = Some(folder);
    }
}

impl Reader<'_> {
    fn read_folder(&mut self, host: Host, folder: &Path, items: LineReader) {
        if !folder.exists() {
            return;
        }
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    self.coverage.unreadable.push(error.to_string());
                    continue;
                }
            };
            let name = path.to_string_lossy();
            if !path.is_file() || !(name.ends_with(".jsonl") || name.ends_with(".jsonl.zst")) {
                continue;
            }
            self.coverage.transcripts += 1;
            let mut unanswered = VecDeque::new();
            if let Err(error) = self.read_file(host, &path, items, &mut unanswered) {
                self.coverage.unreadable.push(format!("{name}: {error}"));
            }
            unanswered.into_iter().for_each(&mut *self.visit);
        }
    }

    fn read_file(
        &mut self,
        host: Host,
        path: &Path,
        items: LineReader,
        unanswered: &mut VecDeque<PastCall>,
    ) -> Result<()> {
        let mut file = open(path)?;
        let mut folders = Folders::default();
        let mut line = Vec::new();
        while read_line(&mut file, &mut line)? {
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_start_matches('\u{feff}').trim();
            if text.is_empty() {
                continue;
            }
            for item in items(text, &mut folders).unwrap_or_else(|_| vec![Item::Opaque]) {
                self.take(host, item, &folders, unanswered);
            }
        }
        Ok(())
    }

    fn take(
        &mut self,
        host: Host,
        item: Item,
        folders: &Folders,
        unanswered: &mut VecDeque<PastCall>,
    ) {
        match item {
            Item::Opaque => self.coverage.skipped += 1,
            Item::Result { id, was_refused } => {
                let place = unanswered.iter().position(|it| it.event.call_id == id);
                if let Some(call) = place.and_then(|place| unanswered.remove(place)) {
                    (self.visit)(PastCall {
                        was_refused,
                        ..call
                    });
                }
            }
            Item::Call {
                id,
                name,
                arguments,
                at,
            } => {
                let key = self.hasher.hash_one((&id, &name, arguments.as_str()));
                let transcript = self.coverage.transcripts;
                if id.is_some() && *self.seen.entry(key).or_insert(transcript) != transcript {
                    return;
                }
                let Ok(event) = event(host, &name, arguments, folders) else {
                    self.coverage.skipped += 1;
                    return;
                };
                unanswered.push_back(PastCall {
                    event: Event {
                        call_id: id,
                        ..event
                    },
                    at,
                    was_refused: false,
                });
                let excess = unanswered.len().saturating_sub(MOST_UNANSWERED);
                unanswered.drain(..excess).for_each(&mut *self.visit);
            }
        }
    }
}

/// Read as the host's hook would read it.
fn event(host: Host, name: &str, arguments: Raw, folders: &Folders) -> Result<Event> {
    // The root is never a project.
    let folder = folders.now.as_deref().unwrap_or(Path::new("/"));
    let mut fields = Object::default();
    fields.set("tool_name", Raw::string(name));
    fields.set("tool_input", arguments);
    fields.set("cwd", Raw::string(&folder.to_string_lossy()));
    Ok(Event {
        start_folder: folders.start.clone(),
        ..(host.dialect().read)(&fields)?
    })
}

/// Codex compresses its older transcripts.
fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let file = BufReader::new(File::open(path)?);
    if path.extension().is_some_and(|it| it == "zst") {
        return Ok(Box::new(BufReader::new(StreamingDecoder::new(file)?)));
    }
    Ok(Box::new(file))
}

/// False at the end. Of a line that is too long only the start is kept, which does not parse.
fn read_line(file: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', line)?;
    if !line.ends_with(b"\n") {
        file.skip_until(b'\n')?;
    }
    Ok(length > 0)
}

/// Whether a call's result, a text or a list of blocks, opens with one of these.
fn opens_with(result: &serde_json::Value, openings: &[&str]) -> bool {
    let text = result.pointer("/0/text").unwrap_or(result).as_str();
    text.is_some_and(|text| openings.iter().any(|it| text.starts_with(it)))
}
