//! How much work a trial may do.
//!
//! Work is counted at fixed prices, in rough nanoseconds of an ordinary host, because a clock would make the result
//! depend on the host.

/// One statement, or one instruction of machine code.
pub const STEP: u64 = 30;
/// One line, on top of its steps: a statement of BASIC is dearer than an instruction.
pub const VISIT: u64 = 150;
/// One call of the machine.
pub const SLICE: u64 = 500;
/// Choosing and queueing one move.
pub const MOVE: u64 = 3_000;
pub const FORK: u64 = 30_000;
pub const BOOT: u64 = 500_000;
pub const PICTURE: u64 = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(u64);

impl Effort {
    /// What `check --play` spends.
    pub const FULL: Self = Self::millis(500);
    /// Enough to get into a game and play its first turns.
    pub const BRIEF: Self = Self::millis(60);
    /// Enough to meet most faults that lie on the way into a game, while a person waits for it to load.
    pub const GLANCE: Self = Self::millis(12);

    /// About so many milliseconds of an ordinary host.
    pub const fn millis(millis: u64) -> Self {
        Self(millis * 1_000_000)
    }
}

/// An effort, and how much of it has been made.
pub struct Budget {
    pub total: u64,
    pub spent: u64,
}

impl Budget {
    pub fn new(Effort(total): Effort) -> Self {
        Self { total, spent: 0 }
    }

    pub fn spend(&mut self, work: u64) {
        self.spent += work;
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= self.total
    }
}
