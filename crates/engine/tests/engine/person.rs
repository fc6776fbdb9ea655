//! Somebody playing a session, a frame at a time.

use std::ops::{Deref, DerefMut};

use typein_engine::{HostKey, Loaded, Options, Session, Settings, Stroke};
use typein_machine::Disk;

pub struct Person(Session);

pub fn load(machine: &str, listing: &str) -> Loaded {
    let options = Options { machine: typein_engine::model(machine), ..Options::default() };
    Loaded::read("PROG", listing.as_bytes(), &options).unwrap()
}

impl Person {
    pub fn at(machine: &str, listing: &str) -> Self {
        Self::with(load(machine, listing), Settings::default())
    }

    pub fn with(loaded: Loaded, settings: Settings) -> Self {
        Self(Session::new(loaded, settings, Disk::default()).unwrap())
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        let frame_time = self.frame_time();
        (0..count).for_each(|_| self.advance(frame_time));
        self
    }

    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        let frames = (seconds / self.frame_time()).round();
        self.frames(frames as usize)
    }

    pub fn hold(&mut self, key: HostKey, seconds: f64) -> &mut Self {
        self.key_down(key.id(), Stroke::from(key));
        self.wait(seconds).key_up(key.id());
        self
    }

    /// Presses a key and lets go of it within one frame.
    pub fn tap(&mut self, key: HostKey) -> &mut Self {
        self.hold(key, 0.0)
    }

    /// Types at six keys a second.
    pub fn types(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.hold(if character == '\n' { HostKey::Enter } else { HostKey::Char(character) }, 0.08)
                .wait(0.08);
        }
        self
    }

    /// The words printed since the last call.
    pub fn words(&mut self) -> Vec<String> {
        self.take_output().split_whitespace().map(String::from).collect()
    }

    pub fn panel_text(&self) -> String {
        self.panel(100, 40).expect("no panel").iter().map(|row| row.text() + "\n").collect()
    }

    pub fn seconds(&self) -> f64 {
        self.run().seconds()
    }
}

impl Deref for Person {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.0
    }
}

impl DerefMut for Person {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.0
    }
}
