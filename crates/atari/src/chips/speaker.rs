//! The console's own speaker, a single bit that clicks the keys and rings the bell.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on GTIA.

use typein_machine::Ticks;

#[derive(Clone, Default)]
pub struct Speaker {
    is_pushed: bool,
    /// The operating system's buzz: when it next turns the bit over, how often, and how many more times.
    next: Ticks,
    interval: Ticks,
    turns: u32,
}

impl Speaker {
    pub fn set(&mut self, is_pushed: bool) {
        self.is_pushed = is_pushed;
    }

    pub fn buzz(&mut self, now: Ticks, interval: Ticks, periods: u32) {
        *self = Self { is_pushed: false, next: now, interval, turns: 2 * periods };
    }

    pub fn is_pushed(&self) -> bool {
        self.is_pushed
    }

    pub fn next_change(&self) -> Option<Ticks> {
        (self.turns > 0).then_some(self.next)
    }

    pub fn catch_up(&mut self, now: Ticks) {
        while self.turns > 0 && self.next <= now {
            (self.is_pushed, self.next, self.turns) =
                (!self.is_pushed, self.next + self.interval, self.turns - 1);
        }
    }
}
