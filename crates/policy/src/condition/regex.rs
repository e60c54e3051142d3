//! `matches`, with each regular expression compiled once at most. The library's own compiles it for every call.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use cel::common::types::{CelBool, CelString};
use cel::{DeclarationError, Env, ExecutionError};
use regex_automata::meta;
use regex_syntax::hir::literal::{Extractor, Seq};

/// Without a counted repetition, an expression this short cannot pass the compiler's limit on size.
const SURELY_SMALL: usize = 100;

/// Searching more text than this for each beginning could cost more than compiling.
const MOST_SEARCHED: usize = 16 << 10;

const MOST_BEGINNINGS: usize = 16;

thread_local! {
    /// Those of the condition that is being evaluated. The library gives a function nothing but its arguments.
    static RUNNING: RefCell<Arc<[Regex]>> = RefCell::default();
}

#[derive(Debug)]
pub(super) struct Regex {
    text: String,
    /// Every match starts with one of these.
    beginnings: Seq,
    compiled: OnceLock<Option<meta::Regex>>,
}

impl Regex {
    /// `None` if it is invalid.
    pub fn new(text: &str) -> Option<Self> {
        let syntax = regex_syntax::parse(text).ok()?;
        let regex = Self {
            text: text.to_owned(),
            beginnings: Extractor::new()
                .limit_total(MOST_BEGINNINGS)
                .extract(&syntax),
            compiled: OnceLock::new(),
        };
        let is_small = text.len() <= SURELY_SMALL && !text.contains('{');
        (is_small || regex.compiled().is_some()).then_some(regex)
    }

    fn compiled(&self) -> Option<&meta::Regex> {
        self.compiled
            .get_or_init(|| meta::Regex::new(&self.text).ok())
            .as_ref()
    }

    fn is_match(&self, text: &str) -> Option<bool> {
        // A hook is a new process for each call, and most of its rules are about something else.
        if self.compiled.get().is_none() && text.len() <= MOST_SEARCHED && !self.may_begin_in(text)
        {
            return Some(false);
        }
        Some(self.compiled()?.is_match(text))
    }

    fn may_begin_in(&self, text: &str) -> bool {
        self.beginnings.literals().is_none_or(|beginnings| {
            let mut beginnings = beginnings.iter().map(|it| str::from_utf8(it.as_bytes()));
            // A long beginning may have been cut within a character.
            beginnings.any(|it| it.ok().is_none_or(|it| text.contains(it)))
        })
    }
}

pub(super) fn extension(env: &mut Env) -> Result<(), DeclarationError> {
    cel::add_overload!(env, fn matches: (CelString, CelString) -> Result<CelBool>, id = "matches")?;
    cel::add_member_overload!(env, fn matches: (CelString, CelString) -> Result<CelBool>)
}

/// Makes these the expressions that `matches` knows on this thread.
pub(super) fn bring(regexes: &Arc<[Regex]>) {
    RUNNING.set(regexes.clone());
}

fn matches(text: &CelString<'_>, regex: &CelString<'_>) -> Result<CelBool, ExecutionError> {
    let holds = RUNNING.with_borrow(|known| {
        let regex = known.iter().find(|it| it.text == regex.inner())?;
        regex.is_match(text.inner())
    });
    holds
        .map(CelBool::from)
        .ok_or_else(|| ExecutionError::function_error("matches", "invalid regular expression"))
}
