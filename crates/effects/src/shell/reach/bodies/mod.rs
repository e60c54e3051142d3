//! Looking inside: package scripts, Make and just recipes, and code in other languages.

mod code;
mod just;
mod make;
mod makefile;
mod package;
mod signs;

use super::walker::Walker;
use super::{Contents, Risk};

impl Walker<'_> {
    /// The text of a file of recipes. One that is too large to read is a risk.
    fn recipes(&mut self, path: &str, contents: Contents) -> Option<String> {
        match contents {
            Contents::Text(text) if text.contains(super::marks::ANYTHING) => {
                self.unknown_code(&text)
            }
            Contents::Text(text) => return Some(text),
            Contents::TooLarge => {
                self.flag(Risk::Unknown, format!("{path} is too large to look inside"))
            }
            Contents::None => {}
        }
        None
    }

    /// Follows one script or recipe line, in a shell of its own.
    fn body(&mut self, within: String, folder: &str, text: &str) {
        self.nested(|walker| {
            walker.frame.within = Some(super::marks::cut(&within, 100).into());
            walker.frame.input = None;
            walker.folder = folder.into();
            walker.in_new_shell("sh", text, &[])
        });
    }
}
