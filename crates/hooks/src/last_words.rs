//! The answer of a hook that is about to die.
//!
//! Rust and tree-sitter abort when memory runs out, and no thread outlives that. So the denial is written out
//! beforehand, and a signal handler prints it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGABRT, SIGBUS, SIGXCPU};
use signal_hook::low_level;

static REVISED: OnceLock<String> = OnceLock::new();
static HAS_ANSWERED: AtomicBool = AtomicBool::new(false);

pub(crate) fn prepare(words: &str) {
    // The second comes from a mapped file on a full disk, and the third from a limit on processor time.
    for signal in [SIGABRT, SIGBUS, SIGXCPU] {
        let words = words.to_owned();
        let handler = move || speak(REVISED.get().unwrap_or(&words));
        #[expect(unsafe_code, reason = "no safe call can answer from within an abort")]
        // SAFETY: the handler only reads atomics and calls `write` and `_exit`, which are async-signal-safe.
        unsafe { low_level::register(signal, handler) }.ok();
    }
}

/// Once the input has shown who listens.
pub(crate) fn revise(words: String) {
    REVISED.set(words).ok();
}

/// Says whether the caller is the one to answer: a host takes two answers for none.
pub(crate) fn take_turn() -> bool {
    !HAS_ANSWERED.swap(true, Ordering::SeqCst)
}

fn speak(words: &str) {
    let has_spoken = take_turn()
        && rustix::io::write(rustix::stdio::stdout(), words.as_bytes()) == Ok(words.len());
    // Hosts also block on exit code 2.
    low_level::exit(if has_spoken { 0 } else { 2 });
}
