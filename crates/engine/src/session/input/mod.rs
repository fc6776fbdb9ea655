//! The person's keys: what they are, which are down, and which are the player's own.

pub mod bindings;
mod releases;
mod state;
mod stroke;

pub use releases::{Event, KeyReleaseEmulator};
pub use state::InputState;
pub use stroke::{HostKey, Stroke};

use super::Command;

#[derive(Default)]
pub struct Input {
    /// What the machine feels.
    pub state: InputState,
    pub releases: KeyReleaseEmulator,
    /// The player's own keys that are down, by the front end's numbers.
    pub commanding: Vec<(u32, Command)>,
}

impl Input {
    pub fn is_rewinding(&self) -> bool {
        self.commanding.iter().any(|held| held.1 == Command::Rewind)
    }
}
