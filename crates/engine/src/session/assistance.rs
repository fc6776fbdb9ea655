//! Getting a newcomer to a game: taking the suggestions that a program stalls without, saying what an excerpt lacks,
//! and holding a game that would be lost before anyone was ready.

use std::mem::replace;

use typein_machine::{Script, Stop};

use super::{Request, Session, Settings, State};
use crate::{Excerpt, Loaded, RESCUED, rescued};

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
}

impl Session {
    /// What to tell the person while the program runs with suggestions that they did not ask for.
    pub fn rescue(&self) -> Option<&'static str> {
        self.assistance.printed.as_ref().map(|_| RESCUED)
    }

    /// What the program lacks, if that is worth saying now.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        let stop = if let State::Over(stop) = self.state() { stop } else { &Stop::Budget };
        self.assistance.excerpt.as_ref().filter(|excerpt| excerpt.bears_on(stop))
    }

    /// Whether the run is held until the person presses a key.
    pub fn is_waiting(&self) -> bool {
        self.assistance.gate == Gate::Closed
    }

    /// Holds the run if the program has just begun to read keys, and will not wait for one. Says whether it did.
    pub(super) fn hold_at_first_read(&mut self) -> bool {
        if self.assistance.gate == Gate::Ahead && self.run.io.keys.was_read() {
            let holds = typein_trial::needs_steering(self.spec(), self.machine(), &self.run.io);
            self.assistance.gate = if holds { Gate::Closed } else { Gate::Open };
        }
        self.is_waiting()
    }

    pub(super) fn go_back_to_printed(&mut self) {
        if let Some(printed) = self.assistance.printed.clone() {
            let outcome = self.load(printed, self.settings.start.clone());
            self.notify(outcome.map_or_else(|error| error.to_string(), |()| "As printed".to_owned()));
        }
    }

    pub(super) fn whole_game(&self) -> Option<Request> {
        Some(Request::Play(self.excerpt()?.game?.name))
    }
}
