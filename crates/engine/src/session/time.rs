//! Letting the person's time pass, forwards and backwards.

use typein_machine::Stop;

use super::{Command, Page, Session, State};

/// A host that was held up for longer than this, in seconds, does not catch up.
const LONGEST_LAG: f64 = 0.1;

impl Session {
    /// The seconds between two of the machine's frames, which is how often to call `advance`.
    pub fn frame_time(&self) -> f64 {
        self.playback.frame_time()
    }

    /// Lets `elapsed` seconds of the person's time pass.
    pub fn advance(&mut self, elapsed: f64) {
        let now = self.playback.clock + elapsed.max(0.0);
        let elapsed = (now - std::mem::replace(&mut self.playback.clock, now)).min(LONGEST_LAG);
        self.overlay.expire_notice(now);
        self.emulate_releases();
        if self.is_rewinding() {
            if self.playback.pace.may_rewind_again(now) {
                self.rewind();
            }
        } else if self.playback.state == State::Running && !self.is_waiting() {
            let stop = self.playback.advance(elapsed, &mut self.input.state, &mut self.output);
            self.react_to(stop);
        } else {
            return;
        }
        if let Some(gif) = self.output.gif.as_mut().filter(|_| super::command::CAPTURES) {
            gif.show(&self.playback.frame);
            gif.wait(elapsed);
        }
    }

    /// The speed that is set, where 1 is the real machine's. Fast-forward comes on top of it.
    pub fn speed(&self) -> f64 {
        self.playback.pace.speed()
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.playback.pace.set_speed(speed);
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.playback.pace.fast_forward
    }

    pub fn is_rewinding(&self) -> bool {
        self.input.is_rewinding()
    }

    pub(super) fn step(&mut self) {
        if !self.playback.is_over() {
            self.resume();
            let stop = self.playback.step(&mut self.input.state, &mut self.output);
            self.react_to(stop);
        }
    }

    pub(super) fn rewind(&mut self) {
        // What the program has saved is kept, though the run will no longer know of it.
        self.disk();
        if self.playback.rewind() {
            self.let_go();
            self.overlay.refresh();
            if self.playback.is_over() {
                self.playback.state = if self.page().is_some() { State::Paused } else { State::Running };
            }
        }
    }

    fn react_to(&mut self, stop: Option<Stop>) {
        match stop {
            Some(Stop::Break) => self.show(Page::Listing),
            Some(Stop::Budget) => self.command(Command::Quit),
            _ => {}
        }
    }
}
