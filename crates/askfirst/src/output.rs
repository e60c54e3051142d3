//! Standard output and standard error. Colours go only to a terminal, and untrusted text stays text.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anstyle::{AnsiColor, Style};
use askfirst_gate::internal::{start_of, visible, visible_line};
use comfy_table::{
    Attribute, Cell, Color, ColumnConstraint, ContentArrangement, Table, Width, presets,
};
use serde::Serialize;

use crate::Outcome;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

const LONGEST_FIGURE: u16 = 24;
const COLUMN_GAP: u16 = 2;

pub const DONE: Outcome = Ok(ExitCode::SUCCESS);

/// A finding or a refusal, which has been printed.
pub const REFUSED: Outcome = Ok(ExitCode::FAILURE);

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints a line whose untrusted parts have been through `visible`.
pub fn say(text: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

pub fn warn(text: &str) {
    writeln!(
        anstream::stderr(),
        "{} {}",
        paint(YELLOW, "warning:"),
        visible(text)
    )
    .ok();
}

pub fn complain(text: &str) {
    writeln!(
        anstream::stderr(),
        "{} {}",
        paint(RED, "error:"),
        visible(text)
    )
    .ok();
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", json_line(value)?)?)
}

/// One line of JSON. Characters that a terminal would obey or hide are escaped, which leaves the value the same.
pub fn json_line(value: &impl Serialize) -> anyhow::Result<String> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        match c {
            '\n' | '\r' | '\t' => line.push(' '),
            ' '..='~' => line.push(c),
            _ if visible_line(c.encode_utf8(&mut [0; 4])).chars().eq([c]) => line.push(c),
            _ => line.extend(
                c.encode_utf16(&mut [0; 2])
                    .iter()
                    .map(|unit| format!("\\u{unit:04x}")),
            ),
        }
    }
    Ok(line)
}

/// Cells may hold untrusted text. One that is a decision or a status gets its colour.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(header.map(|title| Cell::new(title).add_attribute(Attribute::Bold)));
    let mut figure_widths = [0; N];
    for row in rows {
        for (width, text) in figure_widths.iter_mut().zip(&row) {
            *width = widest_figure(text).max(*width);
        }
        table.add_row(row.map(|text| match text.as_str() {
            "allow" | "approved" | "succeeded" | "released" | "added" => {
                Cell::new(text).fg(Color::Green)
            }
            "ask" | "pending" | "unknown" | "changed" => Cell::new(text).fg(Color::Yellow),
            "deny" | "denied" | "rejected" | "failed" | "refused" | "removed" => {
                Cell::new(text).fg(Color::Red)
            }
            _ => Cell::new(visible_line(&text)),
        }));
    }
    for (column, width) in table.column_iter_mut().zip(figure_widths) {
        column.set_padding((0, COLUMN_GAP));
        // Ids are there to be copied, so the first column never wraps. No other splits a figure.
        column.set_constraint(match column.index {
            0 => ColumnConstraint::ContentWidth,
            _ => ColumnConstraint::LowerBoundary(Width::Fixed(width + COLUMN_GAP)),
        });
    }
    say(&table.trim_fmt())
}

/// The start of a text, for a table's cell.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => start_of(text, end).replace('\n', " ") + "…",
        None => text.replace('\n', " "),
    }
}

/// In characters, of the words that hold a digit and are short enough to be a figure.
fn widest_figure(text: &str) -> u16 {
    let figures = text
        .split(' ')
        .filter(|word| word.contains(char::is_numeric));
    let widths = figures.filter_map(|word| u16::try_from(word.chars().count()).ok());
    widths
        .filter(|width| *width <= LONGEST_FIGURE)
        .max()
        .unwrap_or(0)
}

/// How long until an RFC 3339 time, such as `23h 59m`.
pub fn time_left(until: &str) -> String {
    let left = humantime::parse_rfc3339(until)
        .ok()
        .and_then(|it| it.duration_since(SystemTime::now()).ok());
    let seconds = left.unwrap_or_default().as_secs();
    humantime::format_duration(Duration::from_secs(if seconds > 120 {
        seconds / 60 * 60
    } else {
        seconds
    }))
    .to_string()
}
