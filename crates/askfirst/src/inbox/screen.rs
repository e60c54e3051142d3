//! The inbox's hold on the terminal.

use std::io::{self, Write};

use anstyle::Style;
use anyhow::Result;
use askfirst_gate::internal::{start_of, visible_line};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::card::{Line, QUOTE};
use crate::output::{BOLD, DIM, YELLOW};

/// The title and a blank line above the card; the rest to read, the note and the keys below it.
const FRAME: usize = 5;

/// The margin of a quoted line that goes on, whose first sign is thus no `-` or `+` of a diff.
const CONTINUED: &str = "  ┊ ";

pub struct Page {
    pub title: String,
    pub lines: Vec<Line>,
    pub scroll: usize,
    pub note: String,
    pub keys: String,
}

/// Gives the terminal back when it is dropped.
pub struct Screen {
    drawn: Vec<String>,
}

impl Screen {
    pub fn enter() -> Result<Self> {
        take()?;
        Ok(Self { drawn: Vec::new() })
    }

    /// Lines that a card has room for.
    pub fn height(&self) -> usize {
        size().1.saturating_sub(FRAME).max(1)
    }

    /// Gives the scroll position that was possible.
    pub fn draw(&mut self, page: &Page) -> Result<usize> {
        let (width, height) = (size().0, self.height());
        let card: Vec<Line> = page
            .lines
            .iter()
            .flat_map(|line| wrap(line, width))
            .collect();
        let scroll = page.scroll.min(card.len().saturating_sub(height));
        let below = card.len().saturating_sub(scroll + height);
        let own = |style, text: &str| {
            let line = Line {
                margin: "",
                style,
                text: visible_line(text).into(),
            };
            wrap(&line, width)
                .first()
                .map(Line::painted)
                .unwrap_or_default()
        };
        let more = if below > 0 {
            format!("↓ {below} more lines")
        } else {
            String::new()
        };
        let mut rows = vec![own(BOLD, &page.title), String::new()];
        rows.extend(
            card.iter()
                .skip(scroll)
                .map(Line::painted)
                .chain(std::iter::repeat(String::new()))
                .take(height),
        );
        rows.extend([
            own(YELLOW, &more),
            own(Style::new(), &page.note),
            own(DIM, &page.keys),
        ]);
        let has_colour =
            anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let mut out = io::stdout().lock();
        for (row, text) in (0..)
            .zip(&rows)
            .filter(|(row, text)| self.drawn.get(usize::from(*row)) != Some(text))
        {
            queue!(out, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            if has_colour {
                write!(out, "{text}")
            } else {
                write!(out, "{}", anstream::adapter::strip_str(text))
            }?;
        }
        out.flush()?;
        self.drawn = rows;
        Ok(scroll)
    }

    /// Runs `form` on the ordinary screen, where lines can be typed.
    pub fn aside<T>(&mut self, form: impl FnOnce() -> Result<T>) -> Result<T> {
        give_back()?;
        let outcome = form();
        self.drawn.clear();
        take()?;
        outcome
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back().ok();
    }
}

/// Pasted text arrives as one event, and so cannot press keys.
fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        Hide,
        EnableBracketedPaste
    )
}

fn give_back() -> io::Result<()> {
    terminal::disable_raw_mode()?;
    execute!(
        io::stdout(),
        DisableBracketedPaste,
        Show,
        LeaveAlternateScreen
    )
}

fn size() -> (usize, usize) {
    let (columns, rows) = terminal::size()
        .ok()
        .filter(|(columns, rows)| *columns > 0 && *rows > 0)
        .unwrap_or((80, 24));
    (columns.into(), rows.into())
}

fn wrap(line: &Line, width: usize) -> Vec<Line> {
    let room = width.saturating_sub(line.margin.width()).max(2);
    let mut rows = Vec::new();
    let mut margin = line.margin;
    let mut rest = line.text.as_str();
    loop {
        let (row, after) = rest.split_at(row_length(rest, room));
        rows.push(Line {
            margin,
            style: line.style,
            text: row.into(),
        });
        if after.is_empty() {
            return rows;
        }
        rest = after;
        if margin == QUOTE {
            margin = CONTINUED;
        }
    }
}

/// In bytes. A row ends after a space where that fills half of it, and else anywhere but in a figure.
fn row_length(text: &str, room: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used > room
    });
    let Some((end, _)) = overflow else {
        return text.len();
    };
    let row = start_of(text, end);
    match row.rfind(' ') {
        Some(space) if space >= row.len() / 2 => space + 1,
        _ => row.len(),
    }
}
