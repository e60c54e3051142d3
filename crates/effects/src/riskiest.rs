//! Chooses the part of a text that a card shows first.

use crate::{Effect, Part};

pub(crate) struct Riskiest {
    pub effect: Effect,
    part: Option<Part>,
    first_destroying: Option<Part>,
}

impl Riskiest {
    pub fn new() -> Self {
        Self {
            effect: Effect::Read,
            part: None,
            first_destroying: None,
        }
    }

    /// A read is shown only until anything else is noted.
    pub fn note(&mut self, effect: Effect, text: &str, why: &str) {
        let part = || Part {
            text: text.to_owned(),
            why: why.to_owned(),
        };
        if effect == Effect::Destroy {
            self.first_destroying.get_or_insert_with(part);
        }
        if effect > self.effect || self.part.is_none() {
            self.effect = effect;
            self.part = Some(part());
        }
    }

    /// What is unknown decides, but must not hide an `rm` or a `DROP` beside it.
    pub fn part(self) -> Option<Part> {
        match (self.effect, self.first_destroying, self.part) {
            (Effect::Unknown, Some(known), Some(unknown)) => Some(Part {
                why: format!("{}; also, {}", known.why, unknown.why),
                ..known
            }),
            (.., part) => part,
        }
    }
}
