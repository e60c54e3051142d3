//! What is known about one command so far.

use crate::Effect;

#[derive(Debug, Clone)]
pub(super) struct Finding {
    pub effect: Effect,
    pub why: String,
    pub outside: bool,
}

impl Finding {
    pub fn read() -> Self {
        Self {
            effect: Effect::Read,
            why: String::new(),
            outside: false,
        }
    }

    pub fn raise(&mut self, effect: Effect, why: impl FnOnce() -> String) {
        if effect > self.effect {
            self.effect = effect;
            self.why = why();
        }
    }

    /// Raises the effect, giving as the reason that `subject` has it.
    pub fn blame(&mut self, effect: Effect, subject: impl FnOnce() -> String) {
        self.raise(effect, || {
            let does = match effect {
                Effect::Read => "reads",
                Effect::Write => "adds something",
                Effect::Destroy => "removes or overwrites",
                Effect::Unknown => "does what the text cannot show",
            };
            format!("{} {does}", subject())
        });
    }

    /// For what might make a command worse. One that destroys anyway keeps that plainer reason.
    pub fn doubt(&mut self, why: impl FnOnce() -> String) {
        if self.effect != Effect::Destroy {
            self.raise(Effect::Unknown, why);
        }
    }

    pub fn merge(&mut self, other: Finding) {
        self.outside |= other.outside;
        self.raise(other.effect, || other.why);
    }
}

/// Enough of `text` for a one-line reason.
pub(super) fn brief(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", text.get(..end).unwrap_or_default()),
        None => text.into(),
    }
}
