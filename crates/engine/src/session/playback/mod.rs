//! The program as it runs for a person: its pace, its past, its disk and its breakpoints.

mod assistance;
mod breakpoints;
mod history;
mod pace;
mod storage;

use std::collections::BTreeSet;

use typein_machine::{Disk, DiskFull, Frame, Machine, Result, Spec};

pub use pace::SPEEDS;

use super::{Settings, State};
use crate::{Loaded, Run, Start};
use assistance::Assistance;
use history::History;
use pace::Pace;
use storage::Storage;

pub struct Playback {
    pub loaded: Loaded,
    pub settings: Settings,
    pub run: Run,
    pub state: State,
    pub pace: Pace,
    pub assistance: Assistance,
    /// The picture to show.
    pub frame: Frame,
    /// The person's time, in seconds: the sum of all that the session has been given.
    pub clock: f64,
    /// When the run came to be over, on that clock.
    pub ended: f64,
    /// The program that the run left on the disk, and the name of its file.
    pub written: Option<(String, Loaded)>,
    history: History,
    storage: Storage,
    /// Each is the index of a part and a line of it.
    breakpoints: BTreeSet<(usize, u32)>,
}

impl Playback {
    pub fn new(mut loaded: Loaded, settings: Settings, disk: Disk) -> Result<Self> {
        let assistance = Assistance::new(&mut loaded, &settings);
        let run = Run::start(&loaded, &settings.start, disk.clone())?;
        let mut playback = Self {
            state: State::Running,
            pace: Pace::new(settings.speed),
            frame: run.machine.picture(),
            clock: 0.0,
            ended: 0.0,
            written: None,
            history: History::default(),
            storage: Storage::new(disk),
            breakpoints: BTreeSet::new(),
            loaded,
            settings,
            assistance,
            run,
        };
        playback.begin();
        Ok(playback)
    }

    /// Starts a program with the disk as it was last [stored](Self::store). On an error nothing changes.
    pub fn boot(&mut self, loaded: Loaded, start: Start) -> Result<()> {
        self.run = Run::start(&loaded, &start, self.disk().clone())?;
        (self.loaded, self.settings.start) = (loaded, start);
        self.begin();
        Ok(())
    }

    pub fn spec(&self) -> &'static Spec {
        self.loaded.model.spec()
    }

    pub fn machine(&self) -> &dyn Machine {
        self.run.machine.as_ref()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state, State::Over(_))
    }

    /// Keeps on the host's disk whatever the program has done to its own.
    pub fn store(&mut self) -> std::result::Result<(), DiskFull> {
        self.storage.follow(&self.run)
    }

    pub fn disk(&mut self) -> &mut Disk {
        self.storage.kept()
    }

    /// Sets out from a machine that has just been booted.
    fn begin(&mut self) {
        self.assistance.begin(&self.loaded, &self.settings);
        self.run.io.keys.attend();
        self.run.io.probe.trace = self.settings.trace.then(Vec::new);
        self.storage.begin(self.run.saved_disk());
        self.history = History::default();
        self.pace.begin(self.run.machine.now(), self.run.machine.picture());
        self.take_over();
        self.state = State::Running;
    }

    /// Fits everything to a run that has just been put in place.
    fn take_over(&mut self) {
        self.run.io.probe.stepping = false;
        self.arm_breakpoints();
        self.frame = self.run.machine.picture();
        self.written = None;
    }
}
