//! The one-line guide: what is going on, and the keys that matter now.

use typein_machine::{Kind, Stop};

use super::{Overlay, Page, Row, Sheet, Style};
use crate::excerpt::capitalised;
use crate::session::playback::Playback;
use crate::{EarlyEnd, State, counted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guide {
    /// Empty while a program simply runs.
    pub status: String,
    pub is_warning: bool,
    /// Keys and what they do, the most needed first.
    pub hints: Vec<(&'static str, &'static str)>,
}

impl Guide {
    /// On one line, with as many hints as there is room for.
    pub fn row(&self, width: usize) -> Row {
        let mut row = self.status_row();
        for hint in self.hint_rows() {
            let gap = if row.width() == 0 { "" } else { "  " };
            if row.width() + gap.len() + hint.width() <= width {
                row = row.and(gap, Style::Plain).join(hint);
            }
        }
        row.fitted(width)
    }

    /// In a column beside the picture.
    pub fn column(&self, width: usize) -> Sheet {
        self.hint_rows().chain([Row::default()]).chain(self.status_row().wrapped(width, 0)).collect()
    }

    fn status_row(&self) -> Row {
        Row::new(&self.status, if self.is_warning { Style::Warning } else { Style::Plain })
    }

    fn hint_rows(&self) -> impl Iterator<Item = Row> {
        self.hints
            .iter()
            .map(|(key, what)| Row::new(key, Style::Key).and(" ", Style::Dim).and(what, Style::Dim))
    }
}

/// What the person is doing, which the playback does not know.
#[derive(Clone, Copy)]
pub struct Activity {
    pub is_rewinding: bool,
    pub is_recording: bool,
    pub has_joystick: bool,
}

impl Overlay {
    pub fn guide(&self, playback: &Playback, activity: Activity) -> Guide {
        let is_warning = matches!(&playback.state, State::Over(stop) if stop.fault().is_some());
        match self.notice.as_ref().filter(|_| !playback.assistance.is_waiting()) {
            Some((notice, _)) => {
                Guide { status: notice.clone(), is_warning: false, hints: self.hints(playback, activity) }
            }
            None => Guide {
                status: self.status(playback, activity),
                is_warning,
                hints: self.hints(playback, activity),
            },
        }
    }

    pub fn announce_findings(&mut self, playback: &Playback) {
        let count = |kinds: [Kind; 2]| playback.loaded.findings().filter(|f| kinds.contains(&f.kind)).count();
        let counts = [
            (count([Kind::Fixed, Kind::Guessed]), "repair"),
            (count([Kind::Suspect, Kind::Unresolved]), "doubt"),
        ];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts.map(|(count, what)| counted(count, what)).collect();
        if !counts.is_empty() && provenance(playback).is_none() {
            self.notify(format!("{}: see F9", counts.join(" and ")), playback.clock);
        }
    }

    fn status(&self, playback: &Playback, activity: Activity) -> String {
        if self.page() == Some(Page::Games) {
            return String::new();
        }
        let at = || playback.machine().location().map(|at| format!(" at {at}")).unwrap_or_default();
        let doing = match &playback.state {
            _ if activity.is_rewinding => Some(format!("Rewinding: {:.1} s", playback.run.seconds())),
            State::Running if playback.assistance.is_waiting() => Some("Press a key to start".into()),
            State::Running if playback.pace.fast_forward => Some("Fast-forward".into()),
            State::Running => playback.machine().caption().map(|words| format!("\"{words}\"")),
            State::Paused => Some(format!("Paused{}", at())),
            State::Over(stop) => return last_words(playback, stop, &at()),
        };
        let speed = (playback.pace.speed() != 1.0).then(|| format!("Speed ×{}", playback.pace.speed()));
        let recording = activity.is_recording.then(|| "Recording".into());
        let provenance = provenance(playback).filter(|_| playback.state == State::Running);
        [doing, provenance, speed, recording].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn hints(&self, playback: &Playback, activity: Activity) -> Vec<(&'static str, &'static str)> {
        let suggestion = playback.loaded.has_open_suggestions().then_some(("A", "apply suggestions"));
        let written = playback.written.is_some().then_some(("Enter", "run it"));
        let joystick = activity.has_joystick.then_some(("Arrows, Space", "joystick"));
        let (tab, close, quit) = (("Tab", "next page"), ("Esc", "back"), ("Q", "quit"));
        let (inside, restart, rewind) = (("L", "look inside"), ("R", "restart"), ("PgUp", "rewind"));
        let (first, then): (Option<_>, &[_]) = match (&playback.state, self.page()) {
            (_, Some(Page::Games)) => (None, &[("↑↓", "choose"), ("Enter", "play"), quit]),
            (_, Some(Page::Listing)) => (None, &[("S", "step"), ("B", "breakpoint"), tab, close, restart]),
            (_, Some(_)) => (suggestion, &[tab, ("↑↓", "scroll"), close, quit]),
            (State::Running, None) => (
                joystick,
                &[("F9", "help"), ("PgDn", "fast"), ("Ctrl+Q", "quit"), ("PgUp", "rewind"), ("F10", "pause")],
            ),
            (State::Paused, None) => (Some(("Space", "go on")), &[inside, restart, ("F9", "more"), quit]),
            (State::Over(_), None) => {
                (written.or(suggestion), &[restart, inside, ("Other keys", "quit"), rewind])
            }
        };
        let is_over = playback.is_over() && playback.written.is_none();
        let whole = playback.whole_game().map(|_| (if is_over { "Enter" } else { "Ctrl+G" }, "whole game"));
        let printed = playback.assistance.rescue().filter(|_| !is_over).map(|_| ("Ctrl+Z", "as printed"));
        let offers = [printed, whole].into_iter().flatten().filter(|_| self.page().is_none());
        offers.chain(first).chain(then.iter().copied()).collect()
    }
}

/// How what runs differs from a whole program as its author printed it.
fn provenance(playback: &Playback) -> Option<String> {
    let words = match (playback.excerpt(), playback.assistance.rescue()) {
        (Some(excerpt), Some(_)) => format!("{}, with suggestions", excerpt.kind()),
        (Some(excerpt), None) => excerpt.kind().to_owned(),
        (None, rescue) => rescue.map(|_| "with typein's suggestions")?.to_owned(),
    };
    Some(capitalised(&words))
}

fn last_words(playback: &Playback, stop: &Stop, at: &str) -> String {
    if let (Stop::Error(_), Some(excerpt)) = (stop, playback.excerpt()) {
        capitalised(&format!("{}: {}", excerpt.kind(), excerpt.lack()))
    } else if let Some(fault) = stop.fault() {
        let line = fault.location.as_ref().and_then(|location| playback.loaded.line(location));
        let place = line.map(|line| line.place()).filter(|place| place.is_somewhere());
        let row = place.map(|place| format!(" (row {})", place.row)).unwrap_or_default();
        let meaning = playback.machine().diagnosis().map(|why| format!(": {why}")).unwrap_or_default();
        format!("{}{meaning}{row}", fault.message)
    } else if let Some((name, _)) = &playback.written {
        format!("Wrote {name}")
    } else if EarlyEnd::of(&playback.loaded, &playback.run, stop).is_some() {
        format!("Ended at once{at}")
    } else {
        "Ended".into()
    }
}
