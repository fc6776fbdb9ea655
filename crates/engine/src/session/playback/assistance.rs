//! Getting a newcomer to a game: taking the suggestions that a program stalls without, saying what an excerpt lacks,
//! and holding a game that would be lost before anyone was ready.

use std::mem::replace;

use typein_machine::{Script, Stop};

use super::Playback;
use crate::{Excerpt, Loaded, RESCUED, Run, Settings, State, rescued};

#[derive(Default)]
pub struct Assistance {
    /// The program as it is printed, while it runs with its suggestions.
    printed: Option<Loaded>,
    excerpt: Option<Excerpt>,
    gate: Gate,
}

/// Whether the run may pass the program's first read of a key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Gate {
    /// It has not got there.
    Ahead,
    Closed,
    #[default]
    Open,
}

impl Assistance {
    /// Puts the program that plays in the place of `loaded`.
    pub fn new(loaded: &mut Loaded, settings: &Settings) -> Self {
        let rescued = (settings.rescue && !settings.start.setup.prompt).then(|| rescued(loaded)).flatten();
        Self { printed: rescued.map(|rescued| replace(loaded, rescued)), ..Self::default() }
    }

    /// Another program has been put in.
    pub fn forget_printed(&mut self) {
        self.printed = None;
    }

    /// A run starts. One that a script plays, or that has a time limit, is never held.
    pub fn begin(&mut self, loaded: &Loaded, settings: &Settings) {
        let is_by_hand = settings.start.keys == Script::default() && settings.seconds.is_none();
        let waits = settings.waits && is_by_hand && !settings.start.setup.prompt;
        (self.excerpt, self.gate) = (Excerpt::of(loaded), if waits { Gate::Ahead } else { Gate::Open });
    }

    /// The person is at the keys. Says whether the run was being held for them.
    pub fn open_gate(&mut self) -> bool {
        replace(&mut self.gate, Gate::Open) == Gate::Closed
    }

    pub fn printed(&self) -> Option<&Loaded> {
        self.printed.as_ref()
    }

    pub fn rescue(&self) -> Option<&'static str> {
        self.printed().map(|_| RESCUED)
    }

    pub fn is_waiting(&self) -> bool {
        self.gate == Gate::Closed
    }

    /// Whether the run may yet have to be held.
    pub fn is_gate_ahead(&self) -> bool {
        self.gate == Gate::Ahead
    }

    /// Closes the gate if the program has just begun to read keys, and will not wait for one. Says whether it did.
    pub fn holds(&mut self, run: &Run) -> bool {
        if self.is_gate_ahead() && run.io.keys.was_read() {
            let holds = typein_trial::needs_steering(run.model().spec(), run.machine.as_ref(), &run.io);
            self.gate = if holds { Gate::Closed } else { Gate::Open };
        }
        self.is_waiting()
    }
}

impl Playback {
    /// What the program lacks, if that is worth saying now.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        let stop = if let State::Over(stop) = &self.state { stop } else { &Stop::Budget };
        self.assistance.excerpt.as_ref().filter(|excerpt| excerpt.bears_on(stop))
    }

    /// The name of the built-in game to offer.
    pub fn whole_game(&self) -> Option<&'static str> {
        Some(self.excerpt()?.game?.name)
    }
}
