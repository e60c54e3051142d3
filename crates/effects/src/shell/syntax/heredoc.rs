//! The bodies of here-documents.

use super::{Parsed, Reader, Unparsed, Word};

pub(super) struct Pending {
    pub delimiter: String,
    pub is_quoted: bool,
    pub strips_tabs: bool,
    /// The command whose standard input it is, as an index into the script.
    pub feeds: Option<usize>,
}

impl Reader<'_> {
    /// Call after each newline that ends a command.
    pub(super) fn heredoc_bodies(&mut self) -> Parsed {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let start = self.at;
            let end = self.pass_delimiter(&heredoc)?;
            let after = std::mem::replace(&mut self.at, start);
            let mut body = Word::default();
            while self.at < end {
                if heredoc.is_quoted {
                    self.at = end;
                    self.push_quoted(&mut body, self.since(start));
                } else {
                    self.quoted_piece(&mut body, "$`\\")?;
                }
            }
            if self.at != end {
                return Err(Unparsed);
            }
            self.at = after;
            let fed = heredoc.feeds;
            if let Some(command) = fed.and_then(|index| self.script.commands.get_mut(index)) {
                command.input = Some(body);
            }
        }
        Ok(())
    }

    /// Moves past the line that ends the body, and returns where that line starts.
    fn pass_delimiter(&mut self, heredoc: &Pending) -> Parsed<usize> {
        let mut is_continued = false;
        loop {
            let start = self.at;
            let mut line = self.take_while(|c| c != '\n');
            if heredoc.strips_tabs {
                line = line.trim_start_matches('\t');
            }
            let has_newline = self.eat("\n");
            let continued = line.strip_suffix('\\').filter(|_| !heredoc.is_quoted);
            // Shells differ on a delimiter that is split over lines, or has a `)` after it.
            let is_doubtful = continued.is_some_and(|head| heredoc.delimiter.starts_with(head))
                || (line.starts_with(&heredoc.delimiter) && (is_continued || line.contains(')')));
            if is_doubtful {
                return Err(Unparsed);
            }
            if line == heredoc.delimiter {
                return Ok(start);
            }
            if !has_newline {
                return Err(Unparsed);
            }
            is_continued = continued.is_some();
        }
    }
}
