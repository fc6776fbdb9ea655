//! Presses and releases, imagined for a terminal that only says which keys were typed.
//!
//! All that such a terminal shows of a held key is its auto-repeat: one stroke, a pause, and then a quick run of
//! them. So a stroke is a short press, and one that continues such a run keeps the key down until the next is
//! overdue. Several characters that arrive together were not typed by hand, and are text.

use super::{HostKey, Stroke};

/// How long a key is taken to stay down after a stroke, in seconds. Repeats come faster than this.
const PRESS: f64 = 0.11;
/// The pauses that keyboards make before they repeat.
const REPEAT_DELAY: std::ops::Range<f64> = 0.15..1.1;
/// Another key silences the repeats of a held arrow, which is then believed to be down for this long.
const SILENCED: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Down(u32, Stroke),
    Up(u32),
    Text(u32, Stroke),
}

#[derive(Default)]
pub struct KeyReleaseEmulator {
    heard: Vec<Stroke>,
    down: Vec<Down>,
    last: Option<Struck>,
    presses: u16,
}

#[derive(Clone, Copy)]
struct Struck {
    stroke: Stroke,
    at: f64,
    /// Whether a quick stroke after it would be a repeat.
    may_repeat: bool,
}

struct Down {
    id: u32,
    key: HostKey,
    repeats: bool,
    until: f64,
}

impl KeyReleaseEmulator {
    pub fn hear(&mut self, stroke: Stroke) {
        self.heard.push(stroke);
    }

    /// What has happened to the keys up to the time `now`.
    pub fn events(&mut self, now: f64) -> Vec<Event> {
        let heard = std::mem::take(&mut self.heard);
        let mut events = Vec::new();
        let is_held = |stroke: &Stroke| self.down.iter().any(|down| down.key == stroke.key && down.repeats);
        let is_text = heard.len() > 1 && heard.iter().all(|stroke| stroke.is_text() && !is_held(stroke));
        for stroke in heard {
            if is_text {
                events.push(Event::Text(self.next_id(), stroke));
            } else {
                self.strike(stroke, now, &mut events);
            }
        }
        events.extend(self.down.extract_if(.., |down| down.until <= now).map(|down| Event::Up(down.id)));
        events
    }

    fn strike(&mut self, stroke: Stroke, now: f64, events: &mut Vec<Event>) {
        let previous = self.last.filter(|last| last.stroke == stroke);
        let may_repeat = previous.is_some_and(|previous| previous.may_repeat);
        if let Some(down) = self.down.iter_mut().find(|down| down.key == stroke.key && may_repeat) {
            (down.repeats, down.until) = (true, now + PRESS);
            self.last = Some(Struck { stroke, at: now, may_repeat: true });
            return events.push(Event::Down(down.id, stroke));
        }
        let stays = |down: &Down| down.repeats && down.key.is_arrow() && !stroke.key.is_arrow();
        events.extend(self.down.extract_if(.., |down| !stays(down)).map(|down| Event::Up(down.id)));
        self.down.iter_mut().for_each(|down| down.until = now + SILENCED);

        let id = self.next_id();
        self.down.push(Down { id, key: stroke.key, repeats: false, until: now + PRESS });
        let may_repeat = previous.is_some_and(|previous| REPEAT_DELAY.contains(&(now - previous.at)));
        self.last = Some(Struck { stroke, at: now, may_repeat });
        events.push(Event::Down(id, stroke));
    }

    fn next_id(&mut self) -> u32 {
        self.presses = self.presses.wrapping_add(1);
        u32::MAX - u32::from(self.presses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The presses that come of strokes at these hundredths of a second: each key, and when it was down.
    fn presses(strokes: &[(u32, HostKey)]) -> Vec<(HostKey, u32, u32)> {
        let mut emulator = KeyReleaseEmulator::default();
        let mut presses: Vec<(u32, HostKey, u32, u32)> = Vec::new();
        for now in 0..300 {
            strokes.iter().filter(|stroke| stroke.0 == now).for_each(|stroke| emulator.hear(stroke.1.into()));
            for event in emulator.events(f64::from(now) / 100.0) {
                match event {
                    Event::Down(id, _) if presses.iter().any(|press| press.0 == id) => {}
                    Event::Down(id, stroke) | Event::Text(id, stroke) => {
                        presses.push((id, stroke.key, now, now))
                    }
                    Event::Up(id) => presses.iter_mut().find(|press| press.0 == id).unwrap().3 = now,
                }
            }
        }
        presses.into_iter().map(|(_, key, from, to)| (key, from, to)).collect()
    }

    fn held(key: HostKey, until: u32) -> Vec<(u32, HostKey)> {
        [0].into_iter().chain((50..until).step_by(3)).map(|at| (at, key)).collect()
    }

    const L: HostKey = HostKey::Char('l');

    #[test]
    fn a_double_letter_is_two_presses_however_quick() {
        assert_eq!(presses(&[(0, L), (2, L)]).len(), 2);
    }

    #[test]
    fn auto_repeat_is_one_long_press() {
        assert!(matches!(presses(&held(L, 150))[..], [(L, 0, 11), (L, 50, 160..=161)]));
    }

    #[test]
    fn firing_does_not_let_go_of_a_held_arrow() {
        let mut strokes = held(HostKey::Left, 100);
        strokes.push((100, HostKey::Char(' ')));
        assert_eq!(presses(&strokes)[1], (HostKey::Left, 50, 150));
    }

    #[test]
    fn characters_that_come_together_are_text() {
        assert_eq!(
            presses(&[(5, L), (5, L), (5, HostKey::Enter)]),
            [(L, 5, 5), (L, 5, 5), (HostKey::Enter, 5, 5)]
        );
    }
}
