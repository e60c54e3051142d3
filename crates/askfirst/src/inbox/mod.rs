//! `askfirst inbox`: waiting calls, live in the terminal, with one key for each answer.

mod forms;
mod many;
mod screen;

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anyhow::Result;
use askfirst_gate::{Answer, Ballot, CallView};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::backend::Backend;
use crate::output::DONE;
use crate::{Context, Outcome, Usage, card};
use screen::{Page, Screen};

const KEY_WAIT: Duration = Duration::from_millis(100);

/// Servers, new workspaces and the time left give no cheap sign of change, so they are looked at this often.
const FULL_REFRESH: Duration = Duration::from_secs(1);

/// A key that was meant for one card must not answer the one that took its place.
const SETTLE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Args {}

struct Inbox {
    backends: Vec<Backend>,
    /// Each with the index of its backend.
    calls: Vec<(usize, CallView)>,
    selected: usize,
    scroll: usize,
    reveal: bool,
    answerable_from: Instant,
    note: String,
    newest_events: Vec<Option<i64>>,
    refreshed: Option<Instant>,
}

pub async fn run(_: Args, context: &Context) -> Outcome {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return Err(Usage(
            "the inbox needs a terminal; scripts can use `pending`, `approve` and `reject`".into(),
        )
        .into());
    }
    let mut inbox = Inbox {
        backends: vec![Backend::open(context).await?],
        calls: Vec::new(),
        selected: 0,
        scroll: 0,
        reveal: false,
        answerable_from: Instant::now(),
        note: String::new(),
        newest_events: Vec::new(),
        refreshed: None,
    };
    let mut screen = Screen::enter()?;
    let mut is_stale = true;
    loop {
        if inbox.refresh(context).await | std::mem::take(&mut is_stale) {
            inbox.scroll = screen.draw(&inbox.page())?;
        }
        if event::poll(KEY_WAIT)? {
            is_stale = true;
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Press => {}
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    if matches!(key.code, KeyCode::Char('c' | 'd')) {
                        return DONE;
                    }
                }
                Event::Key(key) if key.code == KeyCode::Char('q') => return DONE,
                Event::Key(key) => inbox.press(key.code, &mut screen).await?,
                _ => {}
            }
        }
    }
}

impl Inbox {
    fn current(&self) -> Option<&CallView> {
        self.calls.get(self.selected).map(|(_, call)| call)
    }

    /// Says whether the calls were read again.
    async fn refresh(&mut self, context: &Context) -> bool {
        let newest_events =
            futures_util::future::join_all(self.backends.iter().map(Backend::newest_event)).await;
        if self.refreshed.is_none_or(|at| at.elapsed() > FULL_REFRESH) {
            Backend::open_others(context, &mut self.backends).await;
        } else if newest_events == self.newest_events {
            return false;
        }
        let shown = self.current().map(|call| (call.id.clone(), call.revision));
        self.calls.clear();
        for (index, backend) in self.backends.iter().enumerate() {
            match backend.pending().await {
                Ok(calls) => self
                    .calls
                    .extend(calls.into_iter().map(|call| (index, call))),
                Err(error) => self.note = format!("{error:#}"),
            }
        }
        self.calls
            .sort_by(|(_, one), (_, other)| one.id.cmp(&other.id));
        let kept = shown
            .as_ref()
            .and_then(|(id, _)| self.calls.iter().position(|(_, call)| call.id == *id));
        self.selected = kept.unwrap_or(0);
        if shown.is_some() && shown != self.current().map(|call| (call.id.clone(), call.revision)) {
            (self.scroll, self.reveal, self.answerable_from) = (0, false, Instant::now() + SETTLE);
        }
        (self.newest_events, self.refreshed) = (newest_events, Some(Instant::now()));
        true
    }

    fn page(&self) -> Page {
        let Some(call) = self.current() else {
            let title = "askfirst inbox: nothing is waiting. Calls show here as they come.".into();
            return Page {
                title,
                lines: Vec::new(),
                scroll: 0,
                note: self.note.clone(),
                keys: "q quit".into(),
            };
        };
        let approve = if call.preview_error.is_some() {
            "w approve without the preview".into()
        } else {
            format!("a {}", call.card.button.to_lowercase())
        };
        let backend = self
            .calls
            .get(self.selected)
            .and_then(|(at, _)| self.backends.get(*at));
        let pattern = match backend {
            Some(backend) if forms::takes_pattern(backend, call) => "  p allow",
            _ => "",
        };
        let many = if self.calls.len() > 1 {
            " (R rejects many)"
        } else {
            ""
        };
        Page {
            title: format!(
                "askfirst inbox: {} of {} waiting{many}",
                self.selected + 1,
                self.calls.len()
            ),
            lines: card::lines(call, self.reveal),
            scroll: self.scroll,
            note: self.note.clone(),
            keys: format!(
                "{approve}  r reject  e edit  g grant{pattern}  v secrets  ↑↓ scroll  ←→ calls  q quit"
            ),
        }
    }

    async fn press(&mut self, key: KeyCode, screen: &mut Screen) -> Result<()> {
        let count = self.calls.len().max(1);
        match key {
            KeyCode::Down | KeyCode::Char('j') => self.scroll = self.scroll.saturating_add(1),
            KeyCode::Up | KeyCode::Char('k') => self.scroll = self.scroll.saturating_sub(1),
            KeyCode::PageDown | KeyCode::Char(' ') => {
                self.scroll = self.scroll.saturating_add(screen.height())
            }
            KeyCode::PageUp => self.scroll = self.scroll.saturating_sub(screen.height()),
            KeyCode::Home => self.scroll = 0,
            KeyCode::End => self.scroll = usize::MAX,
            KeyCode::Right | KeyCode::Tab => {
                (self.selected, self.scroll, self.reveal) = ((self.selected + 1) % count, 0, false)
            }
            KeyCode::Left => {
                (self.selected, self.scroll, self.reveal) =
                    ((self.selected + count - 1) % count, 0, false)
            }
            KeyCode::Char('v') => self.reveal = !self.reveal,
            KeyCode::Char(key) if Instant::now() >= self.answerable_from => {
                self.note = self
                    .answer(key, screen)
                    .await
                    .unwrap_or_else(|error| format!("{error:#}"));
                self.refreshed = None;
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the note to show.
    async fn answer(&self, key: char, screen: &mut Screen) -> Result<String> {
        let Some((backend, call)) = self
            .calls
            .get(self.selected)
            .and_then(|(at, call)| Some((self.backends.get(*at)?, call)))
        else {
            return Ok(String::new());
        };
        if key == 'R' {
            let chosen = screen.aside(|| many::choose(call, &self.calls))?;
            return Ok(match chosen {
                Some(rejection) => rejection.send(&self.backends).await,
                None => String::new(),
            });
        }
        let mut ballot = Ballot::new(Answer::Approve);
        ballot.revision = Some(call.revision);
        let mut allowance = None;
        let is_filled = match key {
            'a' | 'y' => true,
            'w' if call.preview_error.is_some() => {
                ballot.waive_preview = true;
                true
            }
            'r' => screen.aside(|| forms::reject(&mut ballot))?,
            'e' => screen.aside(|| forms::edit(call, &mut ballot))?,
            'p' if forms::takes_pattern(backend, call) => {
                allowance = screen.aside(|| forms::allow(backend, call))?;
                allowance.is_some()
            }
            'g' => screen.aside(|| forms::grant(call, &mut ballot))?,
            _ => false,
        };
        if !is_filled {
            return Ok(String::new());
        }
        let answered = backend.decide(&call.id, ballot).await?;
        if let Some(allowance) = allowance {
            allowance.save()?;
        }
        Ok(card::after_answer(&answered))
    }
}
