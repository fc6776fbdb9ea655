//! A person playing a program: all that a window, a terminal and a browser have in common.
//!
//! A session has no clock, threads or I/O. Its front end does this about once a [frame](Session::frame_time):
//!
//! 1. passes on what the person did: [`key_down`](Session::key_down) and [`key_up`](Session::key_up), or
//!    [`key_typed`](Session::key_typed) where releases are not reported, [`paste`](Session::paste), or any
//!    [`Command`] straight from a button;
//! 2. calls [`advance`](Session::advance) with the time that has passed;
//! 3. shows [`frame`](Session::frame), [`guide`](Session::guide) and any open [`panel`](Session::panel), and
//!    plays [`take_sound`](Session::take_sound);
//! 4. serves [`take_requests`](Session::take_requests), and now and then stores [`disk`](Session::disk).

mod assistance;
mod bindings;
mod command;
mod controls;
mod guide;
mod hands;
mod history;
mod imitation;
mod inspector;
mod pace;
mod pages;
mod panel;
mod sheet;
mod storage;
mod stroke;

use std::collections::BTreeSet;
use std::mem::take;

use typein_machine::{Disk, Frame, Machine, Result, Spec, Stop, Transcript};

pub use command::{Command, Request};
pub use guide::Guide;
pub use pace::SPEEDS;
pub use pages::Page;
pub use sheet::{Row, Sheet, Style};
pub use stroke::{HostKey, Stroke};

use crate::{Gif, Loaded, Run, Start};
use assistance::Assistance;
use hands::Hands;
use history::History;
use imitation::Imitation;
use pace::Pace;
use panel::Panel;
use storage::Storage;

#[derive(Clone, Debug)]
pub struct Settings {
    pub start: Start,
    /// Whether each restart gets a new seed, drawn from the last, so that a game does not repeat itself.
    pub reseed: bool,
    /// 1 is the real machine's pace.
    pub speed: f64,
    /// The machine's time at which the run is over.
    pub seconds: Option<f64>,
    /// Samples a second, if there is anything to play them on.
    pub sample_rate: Option<u32>,
    /// Whether to collect the [lines run](Session::take_trace).
    pub trace: bool,
    /// Whether the panel has a page of the built-in games.
    pub menu: bool,
    /// Whether a program that stalls as printed is [run with its suggestions](Session::rescue).
    pub rescue: bool,
    /// Whether a game that will not wait for its player is [held](Session::is_waiting) until they press a key.
    pub waits: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            start: Start::default(),
            reseed: false,
            speed: 1.0,
            seconds: None,
            sample_rate: None,
            trace: false,
            menu: false,
            rescue: true,
            waits: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Running,
    /// By the person, at a breakpoint or after a step.
    Paused,
    /// The last picture stays up. It can still be looked into and rewound.
    Over(Stop),
}

pub struct Session {
    loaded: Loaded,
    settings: Settings,
    assistance: Assistance,
    run: Run,
    state: State,
    pace: Pace,
    history: History,
    storage: Storage,
    hands: Hands,
    imitation: Imitation,
    /// The player's own keys that are down, by the front end's numbers.
    commanding: Vec<(u32, Command)>,
    /// Each is the index of a part and a line of it.
    breakpoints: BTreeSet<(usize, u32)>,
    panel: Option<Panel>,
    /// Whether the front end draws the panel.
    has_panel: bool,
    frame: Frame,
    /// The person's time, in seconds: the sum of all that `advance` was given.
    clock: f64,
    /// When the run came to be over, on that clock.
    ended: f64,
    /// A message, and when it goes.
    notice: Option<(String, f64)>,
    /// The program that the run left on the disk, and the name of its file.
    written: Option<(String, Loaded)>,
    gif: Option<Gif>,
    sound: Vec<i16>,
    output: Transcript,
    trace: Vec<u32>,
    requests: Vec<Request>,
}

impl Session {
    /// Boots the program with the host's `disk` in the drive.
    pub fn new(mut loaded: Loaded, settings: Settings, disk: Disk) -> Result<Self> {
        let assistance = Assistance::new(&mut loaded, &settings);
        let run = Run::start(&loaded, &settings.start, disk.clone())?;
        let mut session = Self {
            state: State::Running,
            pace: Pace::new(settings.speed),
            history: History::default(),
            storage: Storage::new(disk),
            hands: Hands::default(),
            imitation: Imitation::default(),
            commanding: Vec::new(),
            breakpoints: BTreeSet::new(),
            panel: None,
            has_panel: true,
            frame: run.machine.picture(),
            clock: 0.0,
            ended: 0.0,
            notice: None,
            written: None,
            gif: None,
            sound: Vec::new(),
            output: Transcript::default(),
            trace: Vec::new(),
            requests: Vec::new(),
            loaded,
            settings,
            assistance,
            run,
        };
        session.begin();
        session.announce_findings();
        Ok(session)
    }

    /// For a front end that shows the listing and the findings itself: what would open the panel only pauses.
    pub fn without_panel(self) -> Self {
        Self { has_panel: false, notice: None, ..self }
    }

    /// Starts another program, or a mended one, with the disk as it stands. On an error nothing changes.
    pub fn load(&mut self, loaded: Loaded, start: Start) -> Result<()> {
        self.boot(loaded, start)?;
        self.assistance.forget_printed();
        Ok(())
    }

    fn boot(&mut self, loaded: Loaded, start: Start) -> Result<()> {
        self.run = Run::start(&loaded, &start, self.disk().clone())?;
        if !std::ptr::eq(loaded.model.spec(), self.spec()) {
            self.finish_gif();
        }
        (self.loaded, self.settings.start) = (loaded, start);
        self.begin();
        Ok(())
    }

    pub fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    pub fn spec(&self) -> &'static Spec {
        self.loaded.model.spec()
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// For its screen's text, its letters, its location and its views.
    pub fn machine(&self) -> &dyn Machine {
        self.run.machine.as_ref()
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The picture to show.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The text on the screen, without the blanks at its right and bottom.
    pub fn screen_text(&self) -> String {
        let rows = self.machine().screen();
        rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }

    /// The disk that the host should hold, with the [changes](Disk::take_changes) that it has not taken.
    /// Rewinding does not touch it.
    pub fn disk(&mut self) -> &mut Disk {
        if let Err(full) = self.storage.follow(&self.run) {
            self.notify(format!("Not saved: {full}"));
        }
        self.storage.kept()
    }

    /// The name of the program file that the run left on its disk, once it is over.
    pub fn written_program(&self) -> Option<&str> {
        self.written.as_ref().map(|(name, _)| name.as_str())
    }

    /// Shows a message in the guide for a few seconds.
    pub fn notify(&mut self, message: impl Into<String>) {
        const SECONDS: f64 = 5.0;
        self.notice = Some((message.into(), self.clock + SECONDS));
    }

    /// The samples made since the last call, at [`Settings::sample_rate`].
    pub fn take_sound(&mut self) -> Vec<i16> {
        take(&mut self.sound)
    }

    /// What the program printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.output.take()
    }

    /// The lines begun since the last call.
    pub fn take_trace(&mut self) -> Vec<u32> {
        take(&mut self.trace)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        take(&mut self.requests)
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
        self.resume();
    }

    /// Fits the session to a run that has just been put in place.
    fn take_over(&mut self) {
        self.run.io.probe.stepping = false;
        self.arm_breakpoints();
        self.hands.lift_all(&mut self.run.io.keys);
        self.frame = self.run.machine.picture();
        self.written = None;
    }
}
