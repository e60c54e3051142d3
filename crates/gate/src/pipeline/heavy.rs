//! Work on large calls, kept from holding up the others and from adding up in memory.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::task::block_in_place;

use crate::call::error::{Error, Result};

/// Bytes past which judging or showing a call may take milliseconds, and an inspector megabytes.
const HEAVY: usize = 16 << 10;

type Job = Box<dyn FnOnce() + Send>;

/// One thread, and not a lock, since the allocator keeps what each thread has freed for that thread.
static TURNS: LazyLock<Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Job>();
    let work = move || {
        for job in jobs {
            catch_unwind(AssertUnwindSafe(job)).ok();
        }
    };
    std::thread::Builder::new()
        .name("judge".into())
        .spawn(work)
        .ok();
    sender
});

/// Only where other calls share the runtime.
pub(super) fn is_heavy(bytes: usize) -> bool {
    bytes > HEAVY
        && Handle::try_current().is_ok_and(|it| it.runtime_flavor() == RuntimeFlavor::MultiThread)
}

/// Other calls move to another thread while work on this many bytes goes on.
pub(super) fn aside<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if is_heavy(bytes) {
        block_in_place(work)
    } else {
        work()
    }
}

/// For heavy work that may take a hundred times the memory of its input. One such piece runs at a time.
pub(super) fn in_turn<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (reply, replied) = channel();
    // A job that cannot be queued is dropped, which its receiver reports.
    TURNS.send(Box::new(move || drop(reply.send(work())))).ok();
    block_in_place(|| replied.recv())
        .map_err(|_| Error::Unavailable("the call could not be judged".into()))?
}
