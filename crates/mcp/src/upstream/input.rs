//! A stdio server's input, and how much of it the server has read.
//!
//! The gate keeps the pipe's reading end open too. So it can see that a server has stopped reading,
//! and take back what is still in the pipe, which then certainly never arrived.

use std::io::{self, PipeReader, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::AsyncWriteExt;
use tokio::net::unix::pipe;
use tokio::sync::mpsc;

use crate::json::Rope;

const TICK: Duration = Duration::from_millis(500);

pub(super) struct Outgoing {
    pub message: Rope,
    pub request: Option<Tracked>,
}

pub(super) struct Tracked {
    /// Raised before the first byte is written. Gone once nobody waits for the answer.
    pub written: Weak<AtomicBool>,
    pub is_for_caller: bool,
}

/// How long a server may leave its input unread before it is restarted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stall {
    /// While a caller's request lies unread, and the server has none to work on.
    pub idle: Duration,
    /// Otherwise, and only while it says nothing: some servers do not read while they work.
    pub busy: Duration,
}

pub(super) struct Input {
    pipe: PipeReader,
    ledger: Mutex<Ledger>,
    /// Raised by each message from the server.
    pub heard: Arc<AtomicBool>,
}

#[derive(Default)]
struct Ledger {
    /// Bytes that have gone into the pipe.
    written: u64,
    /// Callers' requests that are unread or unanswered.
    requests: Vec<Entry>,
}

struct Entry {
    start: u64,
    end: u64,
    written: Weak<AtomicBool>,
}

impl Input {
    /// Also gives the end to write to, and the server's end.
    pub fn new() -> io::Result<(Self, pipe::Sender, PipeReader)> {
        let (pipe, writer) = io::pipe()?;
        let servers_end = pipe.try_clone()?;
        let input = Self {
            pipe,
            ledger: Mutex::default(),
            heard: Arc::default(),
        };
        Ok((
            input,
            pipe::Sender::from_owned_fd(writer.into())?,
            servers_end,
        ))
    }

    pub async fn write(&self, mut pipe: pipe::Sender, mut queue: mpsc::Receiver<Outgoing>) {
        while let Some(Outgoing { message, request }) = queue.recv().await {
            let chunks = message.into_line("", "\n");
            if let Some(request) = request {
                let flag = request.written.upgrade();
                let is_withdrawn = flag.is_none_or(|flag| flag.swap(true, Relaxed));
                if is_withdrawn {
                    continue;
                }
                if request.is_for_caller {
                    let length: usize = chunks.iter().map(|chunk| chunk.len()).sum();
                    self.ledger.lock().enter(length as u64, request.written);
                }
            }
            for mut chunk in chunks {
                while !chunk.is_empty() {
                    let Ok(count) = pipe.write_buf(&mut chunk).await else {
                        return;
                    };
                    self.ledger.lock().written += count as u64;
                }
            }
        }
    }

    /// Returns, with the time that it waited, once the server has stopped reading.
    pub async fn stalled(&self, limit: Stall) -> Duration {
        // Ticks are counted, so that time in which the machine slept is not held against the server.
        let (mut ignoring, mut silent) = (Duration::ZERO, Duration::ZERO);
        let mut read_before = 0;
        loop {
            tokio::time::sleep(TICK).await;
            let mut ledger = self.ledger.lock();
            let unread = self.unread();
            let read = ledger.written.saturating_sub(unread);
            let is_deaf = unread > 0 && read == read_before;
            read_before = read;

            let requests = &mut ledger.requests;
            requests.retain(|request| request.end > read || request.written.strong_count() > 0);
            let is_ignoring = !requests.is_empty() && requests.iter().all(|it| it.end > read);
            let has_spoken = self.heard.swap(false, Relaxed);
            let count = |time, holds| if holds { time + TICK } else { Duration::ZERO };
            ignoring = count(ignoring, is_deaf && is_ignoring && !has_spoken);
            silent = count(silent, is_deaf && !has_spoken);
            if ignoring >= limit.idle || silent >= limit.busy {
                return silent;
            }
        }
    }

    pub fn has_open_requests(&self) -> bool {
        !self.ledger.lock().requests.is_empty()
    }

    /// Empties the pipe, whose writing end must be closed, and marks the requests that were in it
    /// as never written.
    pub fn take_back(&self) {
        let mut unread = vec![0; usize::try_from(self.unread()).unwrap_or(0)];
        // One read is atomic, so the server has had only bytes that came before these.
        let taken = (&self.pipe).read(&mut unread).unwrap_or(0);
        let ledger = self.ledger.lock();
        let read = ledger.written.saturating_sub(taken as u64);
        let untouched = ledger.requests.iter().filter(|it| it.start >= read);
        for flag in untouched.filter_map(|request| request.written.upgrade()) {
            flag.store(false, Relaxed);
        }
    }

    fn unread(&self) -> u64 {
        rustix::io::ioctl_fionread(&self.pipe).unwrap_or(0)
    }
}

impl Ledger {
    fn enter(&mut self, length: u64, written: Weak<AtomicBool>) {
        self.requests.push(Entry {
            start: self.written,
            end: self.written + length,
            written,
        });
    }
}
