//! A calculator switched on: the interpreter and the operating system, wired to the host.
//!
//! A statement takes effect at the moment that it begins, and the next one begins when its cost has passed.
//! The keypad is scanned once a frame in between.

mod memory;
mod prompt;
mod settings;
mod supervisor;
mod views;

use std::sync::Arc;

use typein_machine::{
    Clock, Disk, Frame, Io, Key, Letter, Location, Machine, Result, Setup, Stop, Table, Ticks, View,
};

use self::supervisor::Supervisor;
use crate::basic::context::Context;
use crate::chips::hardware::Hardware;
use crate::chips::keypad;
use crate::formats::container::Entry;
use crate::formats::folder::{self, Contents};
use crate::os::Os;
use crate::os::display::Display;

#[derive(Clone)]
pub struct Calculator {
    os: Os,
    supervisor: Supervisor,
    /// The time that has passed, which lags [`Os::time`] while a statement's cost does.
    now: Ticks,
    ended: Option<Stop>,
    /// What came with the inputs rather than from the disk.
    given: Arc<Contents>,
}

impl Calculator {
    /// Loads the disk and the entries, and starts the first of those that is a program.
    pub fn new(hardware: &'static Hardware, entries: Vec<Entry>, setup: &Setup, disk: &Disk) -> Result<Self> {
        let mut os = Os::new(hardware, setup);
        let (given, first) = memory::given(&entries)?;
        let programs = memory::install(&mut os, &given, folder::load(disk)?)?;
        let supervisor = Supervisor::new(programs, first, setup);
        Ok(Self { os, supervisor, now: 0, ended: None, given: Arc::new(given) })
    }
}

impl Machine for Calculator {
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop {
        if let Some(stop) = &self.ended {
            return stop.clone();
        }
        let frame_end = (self.now + 1).next_multiple_of(self.clock().per_frame);
        let horizon = if io.frame.is_some() { until.min(frame_end) } else { until };
        let mut cx = Context::new(&mut self.os, io);
        if let Some(stop) = self.supervisor.advance(&mut cx, horizon) {
            self.now = cx.began;
            self.ended = stop.is_final().then(|| stop.clone());
            return stop;
        }
        self.now = self.now.max(horizon);
        match &mut io.frame {
            Some(frame) if self.now == frame_end => {
                Display::of(&self.os).draw(frame, self.now);
                Stop::Frame
            }
            _ => Stop::Budget,
        }
    }

    fn now(&self) -> Ticks {
        self.now
    }

    fn clock(&self) -> Clock {
        self.os.hardware.clock
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Frame {
        let mut frame = Frame::new(self.os.hardware.width, self.os.hardware.height);
        Display::of(&self.os).draw(&mut frame, self.now);
        frame
    }

    fn screen(&self) -> Vec<String> {
        Display::of(&self.os).text()
    }

    fn letters(&self) -> Vec<Letter> {
        Display::of(&self.os).letters(self.now)
    }

    fn location(&self) -> Option<Location> {
        self.supervisor.location()
    }

    fn view(&self, what: View) -> Option<Table> {
        match what {
            View::Variables => Some(views::variables(&self.os)),
            View::Stack => Some(views::stack(&self.os, &self.supervisor.flow)),
            _ => None,
        }
    }

    fn diagnosis(&self) -> Option<String> {
        self.supervisor.failure?.diagnosis().map(str::to_owned)
    }

    fn key_codes(&self, key: Key) -> Vec<u8> {
        Vec::from_iter(keypad::cap_of(key).map(|cap| cap.code))
    }

    fn idle_cost(&self) -> u64 {
        1000
    }

    fn save(&self, disk: &mut Disk) {
        // Memory refuses what a file or an empty disk could not hold, and the host gives a save that much
        // room: see `Disk::with_reserve`.
        folder::save(disk, &memory::contents(&self.os, self.supervisor.written()), &self.given).ok();
    }
}
