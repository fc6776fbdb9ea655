//! One game in progress.
//!
//! A play makes its moves one at a time, and a replay has them all queued from the start. The two are the same run
//! because each move begins with a wait that covers every read that found nothing.

use std::collections::BTreeSet;

use typein_machine::{Io, Keys, Location, Machine, Spec, Stop, Ticks};

use crate::effort::{self, Budget};
use crate::moves::{self, Action, Centis, Move};

/// The seconds between two looks at a program that may want a move, and at one that has been busy for long.
const QUICK_SLICE: f64 = 0.1;
const SLOW_SLICE: f64 = 0.5;
const LONG_BUSY: f64 = 2.0;
/// A key is taken back when the program has read past it for this many seconds.
const PASSED_OVER: f64 = 0.5;
/// How many bytes of the latest output are kept.
const SAID: usize = 600;

pub struct Play {
    pub spec: &'static Spec,
    pub machine: Box<dyn Machine>,
    pub io: Io,
    pub seed: u64,
    pub moves: Vec<Move>,
    pub status: Status,
    /// The end of what it has printed since the last move.
    pub said: String,
    /// The work that led here from RUN.
    pub cost: u64,
    /// When the last move was made.
    moved: Ticks,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has no use for a move just now.
    Busy,
    /// It looks at the keyboard or at joysticks, and goes on whatever it finds.
    Polling {
        keyboard: bool,
        ports: [bool; 2],
    },
    /// It waits for a key.
    Blocked,
    Over(Stop),
}

impl Status {
    /// Whether the keyboard, and each joystick, is being read.
    pub fn reads(&self) -> (bool, [bool; 2]) {
        match *self {
            Self::Polling { keyboard, ports } => (keyboard, ports),
            _ => (*self == Self::Blocked, [false; 2]),
        }
    }
}

impl Play {
    pub fn new(spec: &'static Spec, machine: Box<dyn Machine>, mut io: Io, seed: u64) -> Self {
        io.probe.profile = Some(Vec::new());
        let (moves, said, moved) = (Vec::new(), String::new(), machine.now());
        Self { spec, machine, io, seed, moves, status: Status::Busy, said, cost: 0, moved }
    }

    pub fn fork(&self, budget: &mut Budget) -> Self {
        budget.spend(effort::FORK);
        let (moves, status, said) = (self.moves.clone(), self.status.clone(), self.said.clone());
        Self { machine: self.machine.fork(), io: self.io.clone(), moves, status, said, ..*self }
    }

    pub fn seconds(&self) -> f64 {
        self.machine.clock().seconds(self.machine.now())
    }

    /// The seconds since the last move.
    pub fn idle_seconds(&self) -> f64 {
        self.machine.clock().seconds(self.machine.now().saturating_sub(self.moved))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Over(_))
    }

    pub fn wants_a_move(&self) -> bool {
        matches!(self.status, Status::Polling { .. } | Status::Blocked)
    }

    pub fn make(&mut self, action: Action, budget: &mut Budget) {
        budget.spend(effort::MOVE);
        let (clock, keys) = (self.machine.clock(), &mut self.io.keys);
        // A machine's own parts may be a little ahead of its time.
        let latest = self.machine.now().max(last_read(keys).unwrap_or(0)) + clock.per_frame / 4;
        let wait = (latest.saturating_sub(keys.last_step_end()) * 100).div_ceil(clock.per_second) as Centis;
        let next = Move { wait, action };
        keys.queue(moves::script(std::slice::from_ref(&next), self.spec), 0);
        self.moves.push(next);
        self.said.clear();
        (self.status, self.moved) = (Status::Busy, self.machine.now());
    }

    /// Runs for one slice of time. `watched` are lines to halt before, and `reached` says of one whether it need
    /// be watched no longer.
    pub fn advance(
        &mut self,
        watched: &mut BTreeSet<u32>,
        mut reached: impl FnMut(&Location) -> bool,
        budget: &mut Budget,
    ) {
        let (clock, began, steps) = (self.machine.clock(), self.machine.now(), self.io.probe.steps);
        let is_slow = self.status == Status::Busy && self.idle_seconds() > LONG_BUSY;
        let until = began + clock.ticks(if is_slow { SLOW_SLICE } else { QUICK_SLICE });
        let (visits, mut calls) = (self.profile().len(), 1);
        std::mem::swap(watched, &mut self.io.probe.breakpoints);
        let stop = loop {
            match self.machine.run(until, &mut self.io) {
                Stop::Break => calls += 1,
                stop => break stop,
            }
            if let Some(location) = self.machine.location().filter(&mut reached) {
                self.io.probe.breakpoints.remove(&location.line);
            }
        };
        std::mem::swap(watched, &mut self.io.probe.breakpoints);

        let work = calls * effort::SLICE
            + (self.io.probe.steps - steps) * effort::STEP
            + (self.profile().len() - visits) as u64 * effort::VISIT
            + self.machine.now().saturating_sub(began) * self.machine.idle_cost() / clock.per_frame;
        self.cost += work;
        budget.spend(work);
        self.listen();
        self.status = match stop {
            Stop::Input => Status::Blocked,
            stop if stop.is_final() => Status::Over(stop),
            _ => self.reading(began),
        };
    }

    /// Runs for one slice, with no line watched.
    pub fn advance_unwatched(&mut self, budget: &mut Budget) {
        self.advance(&mut BTreeSet::new(), |_| false, budget);
    }

    /// Takes the lines that have run, each with its count of steps. The one that is under way stays.
    pub fn take_visits(&mut self) -> Vec<(u32, u32)> {
        let kept = usize::from(!self.is_over());
        let profile = self.io.probe.profile.get_or_insert_default();
        let current = profile.split_off(profile.len().saturating_sub(kept));
        std::mem::replace(profile, current)
    }

    pub fn profile(&self) -> &[(u32, u32)] {
        self.io.probe.profile.as_deref().unwrap_or_default()
    }

    fn listen(&mut self) {
        self.said += &self.io.output.take();
        if self.said.len() > 2 * SAID {
            self.said.drain(..self.said.floor_char_boundary(self.said.len() - SAID));
        }
    }

    /// What the program has read since `began`, once the last move is done.
    fn reading(&mut self, began: Ticks) -> Status {
        let (now, patience) = (self.machine.now(), self.machine.clock().ticks(PASSED_OVER));
        let keys = &mut self.io.keys;
        if keys.queued() > 0 && last_read(keys) > Some(keys.last_step_end() + patience) {
            // A key that was never seen changed nothing, so the script is as good without it.
            if let Some(Move { action: Action::Press(pressed), .. }) = self.moves.last_mut() {
                pressed.truncate(pressed.len().saturating_sub(keys.queued()));
                keys.cancel();
            }
        }
        let keyboard = keys.keyboard_read().is_some_and(|read| read >= began && read > keys.last_step_end());
        let ports = [0, 1].map(|port| keys.joystick_read(port) >= Some(began));
        let is_polling = keys.is_spent(now) && (keyboard || ports.contains(&true));
        if is_polling { Status::Polling { keyboard, ports } } else { Status::Busy }
    }
}

/// When the program last looked at the keyboard or a joystick.
pub fn last_read(keys: &Keys) -> Option<Ticks> {
    keys.keyboard_read().max(keys.joystick_read(0)).max(keys.joystick_read(1))
}
