//! What a player does, and the key script that says so.

use std::fmt;

use typein_machine::{Key, Script, Spec, Stick};

/// Hundredths of a second of the machine's time.
pub type Centis = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Keys that wait to be read.
    Press(Vec<Key>),
    Steer {
        port: usize,
        stick: Stick,
        time: Centis,
    },
    Rest(Centis),
}

/// An action, some time after the one before it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub wait: Centis,
    pub action: Action,
}

impl Action {
    pub fn key(key: Key) -> Self {
        Self::Press(vec![key])
    }

    /// Types a line and enters it.
    pub fn answer(text: &str) -> Self {
        Self::Press(text.chars().map(Key::Char).chain([Key::ENTER]).collect())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Centis| f64::from(time) / 100.0;
        let wait = self.wait + if let Action::Rest(time) = self.action { time } else { 0 };
        if wait > 0 {
            write!(formatter, "{{WAIT {}}}", seconds(wait))?;
        }
        match &self.action {
            Action::Press(keys) => keys.iter().try_for_each(|key| key.fmt(formatter)),
            Action::Steer { port, stick, time } => {
                write!(formatter, "{{JOY{} {stick} {}}}", ["", "2"][*port], seconds(*time))
            }
            Action::Rest(_) => Ok(()),
        }
    }
}

/// As `--keys` takes them.
pub fn spell(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

/// Moves are played from their spelling, so that a replay cannot differ from the play.
pub fn script(moves: &[Move], spec: &Spec) -> Script {
    Script::parse(&spell(moves), spec.keys).expect("moves are made of the machine's own keys")
}

/// Every key of the machine that a program can read.
pub fn keypad(spec: &Spec) -> Vec<Key> {
    let caps = spec.keypad.iter().flat_map(|row| row.split(' '));
    let mut keys = Vec::from_iter(caps.filter_map(|cap| Script::parse(cap, spec.keys).ok()?.keys().next()));
    keys.retain(|&key| spec.keys.iter().all(|named| !named.interrupts || named.key() != key));
    keys
}
