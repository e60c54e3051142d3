//! How the host that runs this hook was started.

use askfirst_places::process::ancestors;

/// A shell or two may stand between the host and its hook.
const NEAREST: usize = 3;

/// Whether the nearest process above this one that is called `program` was given one of `flags`.
pub fn has_flag(program: &str, flags: &[&str]) -> bool {
    // It may be a script, behind its interpreter.
    let is_host = |word: &String| word.contains(program) && !word.contains(' ');
    let mut above = ancestors().take(NEAREST);
    let Some(host) = above.find(|it| it.words.iter().take(2).any(is_host)) else {
        return false;
    };
    let mut given = host.words.iter().filter_map(|word| word.split('=').next());
    given.any(|word| flags.contains(&word))
}
