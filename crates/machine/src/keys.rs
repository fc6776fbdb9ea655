//! The keyboard, joysticks and paddles, worked by a person or by a [`Script`].
//!
//! A person's keys go down and up in time. A script's keys (and pasted text) wait until the program reads
//! them, so that none is lost or doubled whatever the timing. A machine therefore says which kind of read
//! it is making:
//!
//! | The machine | calls | and gets |
//! | --- | --- | --- |
//! | consumes a key: GET, INPUT, getKey | [`Keys::take`] | the script's next key, always as a new one |
//! | looks at what is down: the key matrix | [`Keys::level`] | the keys held, the script's next among them |
//! | scans by itself, in its OS or a chip | [`Keys::strike`], [`Keys::held`] | only keys that are really down |
//!
//! Repeating a held key is the machine's business.

use std::collections::VecDeque;

use crate::script::{Gesture, Step};
use crate::{Clock, Key, Script, Stick, Ticks};

#[derive(Clone, Debug)]
pub struct Keys {
    clock: Clock,
    /// Whether a person may press more keys.
    attended: bool,
    script: VecDeque<Step>,
    /// When the script's previous step ended.
    ready: Ticks,
    /// The timed step under way, which ends at `ready`.
    gesture: Option<Gesture>,
    offered: Option<Offer>,
    down: Vec<Key>,
    /// Each with the time at which it is forgotten.
    strikes: VecDeque<(Key, Ticks)>,
    /// The last read, if it and all since found no key.
    empty_read: Option<Ticks>,
    /// Whether the program, when it last had no key, did nothing but wait for one. So it is taken at first.
    takes_turns: bool,
    sticks: [Stick; 2],
    paddles: [u8; 4],
    keyboard_read: Option<Ticks>,
    sticks_read: [Option<Ticks>; 2],
}

/// A script's key that a level read pressed.
#[derive(Clone, Copy, Debug)]
struct Offer {
    key: Key,
    reader: u64,
    until: Ticks,
}

/// The machine's side.
impl Keys {
    /// A consuming read: the script's next key.
    pub fn take(&mut self, now: Ticks) -> Option<Key> {
        self.take_if(now, |_| true)
    }

    /// A consuming read that leaves alone a key which it could not see, such as a console key.
    pub fn take_if(&mut self, now: Ticks, sees: impl Fn(Key) -> bool) -> Option<Key> {
        self.keyboard_read = Some(now);
        self.advance(now);
        self.note_read(now);
        let (None, Some(&Step::Press(key))) = (self.gesture, self.script.front()) else { return None };
        if !sees(key) {
            return None;
        }
        self.script.pop_front();
        self.ready = now;
        Some(key)
    }

    /// A level read by the statement or instruction `reader`, which can see only some keys.
    ///
    /// It presses the script's next key. That stays down until the same reader looks again, or for half a
    /// second, and is then seen up once.
    pub fn level(
        &mut self,
        now: Ticks,
        reader: u64,
        sees: impl Fn(Key) -> bool,
    ) -> impl Iterator<Item = Key> {
        let until = now + self.clock.per_second / 2;
        self.offered = match self.offered {
            Some(offer) if sees(offer.key) && offer.reader == reader || now >= offer.until => None,
            Some(offer) => Some(offer),
            None => self.take_if(now, &sees).map(|key| Offer { key, reader, until }),
        };
        let offered = self.offered.map(|offer| offer.key);
        self.held(now).chain(offered).filter(move |&key| sees(key))
    }

    /// The next key that really went down, once. Keys that nobody asks for are forgotten after a second, but
    /// what a person types ahead of a program that takes turns waits for its turn.
    pub fn strike(&mut self, now: Ticks) -> Option<Key> {
        self.strike_if(now, |_| true)
    }

    /// The same for only some keys, as when a busy machine watches for its break key.
    pub fn strike_if(&mut self, now: Ticks, sees: impl Fn(Key) -> bool) -> Option<Key> {
        self.advance(now);
        self.strikes.retain(|&(_, until)| until > now);
        let index = self.strikes.iter().position(|&(key, _)| sees(key))?;
        self.empty_read = None;
        self.strikes.remove(index).map(|(key, _)| key)
    }

    /// The keys that are really down, the oldest first.
    pub fn held(&mut self, now: Ticks) -> impl Iterator<Item = Key> + use<'_> {
        self.advance(now);
        let scripted = if let Some(Gesture::Hold(key)) = self.gesture { Some(key) } else { None };
        self.down.iter().copied().chain(scripted)
    }

    /// The program reads the joystick of the first (0) or second (1) player.
    pub fn joystick(&mut self, now: Ticks, player: usize) -> Stick {
        if let Some(read) = self.sticks_read.get_mut(player) {
            *read = Some(now);
        }
        self.scan_joystick(now, player)
    }

    /// The same for the machine's own scan, which does not show that the program wants a joystick.
    pub fn scan_joystick(&mut self, now: Ticks, player: usize) -> Stick {
        self.advance(now);
        let by_hand = self.sticks.get(player).copied().unwrap_or_default();
        match self.gesture {
            Some(Gesture::Joystick(scripted, stick)) if scripted == player => by_hand | stick,
            _ => by_hand,
        }
    }

    /// A paddle's position, from 0 at the left to 255 at the right.
    pub fn paddle(&self, index: usize) -> u8 {
        self.paddles.get(index).copied().unwrap_or_default()
    }

    /// Whether no key will ever come again.
    pub fn is_spent(&mut self, now: Ticks) -> bool {
        self.advance(now);
        !self.attended && self.script.is_empty() && self.gesture.is_none()
    }

    /// Whether nothing is down or due, and nothing will be before a read or the host's next call. An idle
    /// machine can then skip its scans.
    pub fn is_still(&self) -> bool {
        let timed = self.gesture.is_some() || matches!(self.script.front(), Some(Step::Timed(..)));
        !timed && self.down.is_empty() && self.strikes.is_empty() && self.sticks == [Stick::CENTRED; 2]
    }

    /// Runs the script's timed steps up to `now`.
    fn advance(&mut self, now: Ticks) {
        while now >= self.ready {
            self.gesture = None;
            let Some(&Step::Timed(gesture, seconds)) = self.script.front() else { return };
            self.script.pop_front();
            if let Gesture::Hold(key) = gesture {
                self.note_strike(key, self.ready.saturating_add(self.clock.per_second));
            }
            self.gesture = Some(gesture);
            self.ready = self.ready.saturating_add(self.clock.ticks(seconds));
        }
    }

    fn note_read(&mut self, now: Ticks) {
        /// A program that looks this often in a second has no time for a game in between.
        const WAITING_RATE: Ticks = 15;
        let is_empty = self.strikes.is_empty() && self.down.is_empty();
        if let (true, Some(last)) = (is_empty, self.empty_read.filter(|&last| last < now)) {
            self.takes_turns = now < last + self.clock.per_second / WAITING_RATE;
        }
        self.empty_read = is_empty.then_some(now);
    }

    fn note_strike(&mut self, key: Key, until: Ticks) {
        const REMEMBERED: usize = 256;
        if self.strikes.len() == REMEMBERED {
            self.strikes.pop_front();
        }
        self.strikes.push_back((key, until));
    }
}

/// The host's side.
impl Keys {
    /// With nobody at the keyboard.
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            attended: false,
            script: VecDeque::new(),
            ready: 0,
            gesture: None,
            offered: None,
            down: Vec::new(),
            strikes: VecDeque::new(),
            empty_read: None,
            takes_turns: true,
            sticks: [Stick::CENTRED; 2],
            paddles: [128; 4],
            keyboard_read: None,
            sticks_read: [None; 2],
        }
    }

    /// Puts a person at the keyboard.
    pub fn attend(&mut self) {
        self.attended = true;
    }

    /// Adds steps to the end of the script.
    pub fn queue(&mut self, script: Script, now: Ticks) {
        self.advance(now);
        if self.script.is_empty() {
            self.ready = self.ready.max(now);
        }
        self.script.extend(script.0);
    }

    /// How many steps of the script are still to come.
    pub fn queued(&self) -> usize {
        self.script.len()
    }

    /// When the script's last step ended or, if that is a timed one, will end. A wait counts from then.
    pub fn last_step_end(&self) -> Ticks {
        self.ready
    }

    /// Drops the rest of the script, and the strikes that nothing has taken.
    pub fn cancel(&mut self) {
        self.script.clear();
        self.strikes.clear();
    }

    /// Strikes a key, even one that is down already.
    pub fn press(&mut self, key: Key, now: Ticks) {
        const SECONDS_AHEAD: Ticks = 60;
        let is_ahead = self.takes_turns && matches!(key, Key::Char(_) | Key::Shift(_) | Key::ENTER);
        self.release(key);
        self.down.push(key);
        self.note_strike(key, now + self.clock.per_second * if is_ahead { SECONDS_AHEAD } else { 1 });
    }

    pub fn release(&mut self, key: Key) {
        self.down.retain(|&other| other != key);
    }

    /// Takes the person's hands off everything.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.sticks = [Stick::CENTRED; 2];
    }

    pub fn set_joystick(&mut self, player: usize, stick: Stick) {
        self.sticks[player] = stick;
    }

    pub fn set_paddle(&mut self, index: usize, position: u8) {
        self.paddles[index] = position;
    }

    /// Whether the program has looked at the keyboard or a joystick yet.
    pub fn was_read(&self) -> bool {
        self.keyboard_read.is_some() || self.sticks_read != [None; 2]
    }

    /// When the program last read the keyboard.
    pub fn keyboard_read(&self) -> Option<Ticks> {
        self.keyboard_read
    }

    /// When the program last read this player's joystick.
    pub fn joystick_read(&self, player: usize) -> Option<Ticks> {
        self.sticks_read[player]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Key = Key::Char('A');
    const B: Key = Key::Char('B');

    fn scripted(script: &str) -> Keys {
        let mut keys = Keys::new(Clock { per_second: 100, per_frame: 2 });
        keys.queue(Script::parse(script, &[]).unwrap(), 0);
        keys
    }

    #[test]
    fn a_wait_starts_when_the_key_before_it_is_read() {
        let mut keys = scripted("A{WAIT 1}B");
        assert_eq!([500, 599, 600].map(|now| keys.take(now)), [Some(A), None, Some(B)]);
        assert!(keys.is_spent(600));
    }

    #[test]
    fn a_level_key_stays_down_until_its_reader_looks_again() {
        let mut keys = scripted("AA");
        let seen = [(0, 1), (1, 2), (2, 1), (3, 1), (60, 2), (61, 2)];
        let seen = seen.map(|(now, reader)| keys.level(now, reader, |_| true).next());
        assert_eq!(seen, [Some(A), Some(A), None, Some(A), None, None]);
    }

    #[test]
    fn a_read_leaves_the_keys_that_it_cannot_see() {
        let mut keys = scripted("A");
        assert_eq!(keys.level(0, 1, |key| key == B).next(), None);
        assert_eq!(keys.take(1), Some(A));
    }

    #[test]
    fn the_machines_own_scan_sees_only_held_keys() {
        let mut keys = scripted("{HOLD A 1}B");
        assert_eq!((keys.strike(5), keys.strike(6), keys.held(99).next()), (Some(A), None, Some(A)));
        assert_eq!((keys.strike(100), keys.held(100).next()), (None, None));
        assert_eq!(keys.take(100), Some(B));
    }

    #[test]
    fn a_key_waits_for_a_program_that_takes_turns_but_not_for_one_that_plays_on() {
        for (gap, wanted) in [(2, Some(A)), (20, None)] {
            let mut keys = scripted("");
            assert_eq!([keys.take(0), keys.take(gap)], [None, None]);
            keys.press(A, 30);
            assert_eq!(keys.strike(500), wanted);
        }
    }

    #[test]
    fn a_quick_tap_is_not_lost_but_goes_stale() {
        let mut keys = scripted("");
        for key in [Key::UP, Key::DOWN] {
            keys.press(key, 0);
            keys.release(key);
        }
        assert_eq!([keys.strike(10), keys.strike(100)], [Some(Key::UP), None]);
    }
}
