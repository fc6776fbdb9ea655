//! The one-line guide: what is going on, and the keys that matter now.

use typein_machine::{Kind, Stop};

use super::{Page, Row, Session, Sheet, State, Style};
use crate::excerpt::capitalised;
use crate::{EarlyEnd, counted};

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

impl Session {
    pub fn guide(&self) -> Guide {
        let is_warning = matches!(&self.state, State::Over(stop) if stop.fault().is_some());
        match self.notice.as_ref().filter(|_| !self.is_waiting()) {
            Some((notice, _)) => Guide { status: notice.clone(), is_warning: false, hints: self.hints() },
            None => Guide { status: self.status(), is_warning, hints: self.hints() },
        }
    }

    /// Tells of the findings for a few seconds, as the picture may be hiding them.
    pub fn announce_findings(&mut self) {
        let count = |kinds: [Kind; 2]| self.loaded.findings().filter(|f| kinds.contains(&f.kind)).count();
        let counts = [
            (count([Kind::Fixed, Kind::Guessed]), "repair"),
            (count([Kind::Suspect, Kind::Unresolved]), "doubt"),
        ];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts.map(|(count, what)| counted(count, what)).collect();
        if !counts.is_empty() && self.provenance().is_none() {
            self.notify(format!("{}: see F9", counts.join(" and ")));
        }
    }

    fn status(&self) -> String {
        if self.page() == Some(Page::Games) {
            return String::new();
        }
        let at = || self.machine().location().map(|at| format!(" at {at}")).unwrap_or_default();
        let doing = match &self.state {
            _ if self.is_rewinding() => Some(format!("Rewinding: {:.1} s", self.run.seconds())),
            State::Running if self.is_waiting() => Some("Press a key to start".into()),
            State::Running if self.is_fast_forwarding() => Some("Fast-forward".into()),
            State::Running => self.machine().caption().map(|words| format!("\"{words}\"")),
            State::Paused => Some(format!("Paused{}", at())),
            State::Over(stop) => return self.last_words(stop, &at()),
        };
        let speed = (self.speed() != 1.0).then(|| format!("Speed ×{}", self.speed()));
        let recording = self.gif.is_some().then(|| "Recording".into());
        let provenance = self.provenance().filter(|_| self.state == State::Running);
        [doing, provenance, speed, recording].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// How what runs differs from a whole program as its author printed it.
    fn provenance(&self) -> Option<String> {
        let words = match (self.excerpt(), self.rescue()) {
            (Some(excerpt), Some(_)) => format!("{}, with suggestions", excerpt.kind()),
            (Some(excerpt), None) => excerpt.kind().to_owned(),
            (None, rescue) => rescue.map(|_| "with typein's suggestions")?.to_owned(),
        };
        Some(capitalised(&words))
    }

    fn last_words(&self, stop: &Stop, at: &str) -> String {
        if let (Stop::Error(_), Some(excerpt)) = (stop, self.excerpt()) {
            capitalised(&format!("{}: {}", excerpt.kind(), excerpt.lack()))
        } else if let Some(fault) = stop.fault() {
            let line = fault.location.as_ref().and_then(|location| self.loaded.line(location));
            let place = line.map(|line| line.place()).filter(|place| place.is_somewhere());
            let row = place.map(|place| format!(" (row {})", place.row)).unwrap_or_default();
            let meaning = self.machine().diagnosis().map(|why| format!(": {why}")).unwrap_or_default();
            format!("{}{meaning}{row}", fault.message)
        } else if let Some(name) = self.written_program() {
            format!("Wrote {name}")
        } else if EarlyEnd::of(&self.loaded, &self.run, stop).is_some() {
            format!("Ended at once{at}")
        } else {
            "Ended".into()
        }
    }

    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let suggestion = self.has_suggestions().then_some(("A", "apply suggestions"));
        let written = self.written.is_some().then_some(("Enter", "run it"));
        let joystick = (self.hands.joysticks_in_use(&self.run) > 0).then_some(("Arrows, Space", "joystick"));
        let (tab, close, quit) = (("Tab", "next page"), ("Esc", "back"), ("Q", "quit"));
        let (inside, restart, rewind) = (("L", "look inside"), ("R", "restart"), ("PgUp", "rewind"));
        let (first, then): (Option<_>, &[_]) = match (&self.state, self.page()) {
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
        let is_over = matches!(self.state, State::Over(_)) && self.written.is_none();
        let whole = self.whole_game().map(|_| (if is_over { "Enter" } else { "Ctrl+G" }, "whole game"));
        let printed = self.rescue().filter(|_| !is_over).map(|_| ("Ctrl+Z", "as printed"));
        let offers = [printed, whole].into_iter().flatten().filter(|_| self.page().is_none());
        offers.chain(first).chain(then.iter().copied()).collect()
    }
}
