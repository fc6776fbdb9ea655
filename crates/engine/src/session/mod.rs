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
//!
//! It is made of four parts, each with its own state: `playback` runs the program, `input` knows the keys,
//! `overlay` writes the guide and the panel, and `output` holds what the host has yet to take. The methods of
//! [`Session`] pass between them.

mod command;
mod controls;
mod input;
mod output;
mod overlay;
mod playback;
mod time;

use std::mem::take;

use typein_machine::{Disk, Frame, Machine, Result, Spec, Stop};

pub use command::{Command, Request};
pub use input::{HostKey, Stroke};
pub use overlay::{Guide, Page, Row, Sheet, Style};
pub use playback::SPEEDS;

use crate::{Excerpt, Loaded, Run, Start};
use input::Input;
use output::Output;
use overlay::{Activity, Overlay};
use playback::Playback;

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
    playback: Playback,
    input: Input,
    overlay: Overlay,
    output: Output,
}

impl Session {
    /// Boots the program with the host's `disk` in the drive.
    pub fn new(loaded: Loaded, settings: Settings, disk: Disk) -> Result<Self> {
        let (playback, overlay) = (Playback::new(loaded, settings, disk)?, Overlay::new(true));
        let mut session = Self { playback, input: Input::default(), overlay, output: Output::default() };
        session.announce_findings();
        Ok(session)
    }

    /// For a front end that shows the listing and the findings itself: what would open the panel only pauses.
    pub fn without_panel(self) -> Self {
        Self { overlay: Overlay::new(false), ..self }
    }

    /// Starts another program, or a mended one, with the disk as it stands. On an error nothing changes.
    pub fn load(&mut self, loaded: Loaded, start: Start) -> Result<()> {
        self.boot(loaded, start).map(|()| self.playback.assistance.forget_printed())
    }

    pub fn loaded(&self) -> &Loaded {
        &self.playback.loaded
    }

    pub fn spec(&self) -> &'static Spec {
        self.playback.spec()
    }

    pub fn run(&self) -> &Run {
        &self.playback.run
    }

    /// For its screen's text, its letters, its location and its views.
    pub fn machine(&self) -> &dyn Machine {
        self.playback.machine()
    }

    pub fn state(&self) -> &State {
        &self.playback.state
    }

    /// The picture to show.
    pub fn frame(&self) -> &Frame {
        &self.playback.frame
    }

    /// The text on the screen, without the blanks at its right and bottom.
    pub fn screen_text(&self) -> String {
        let rows = self.machine().screen();
        rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }

    /// The disk that the host should hold, with the [changes](Disk::take_changes) that it has not taken.
    /// Rewinding does not touch it.
    pub fn disk(&mut self) -> &mut Disk {
        if let Err(full) = self.playback.store() {
            self.notify(format!("Not saved: {full}"));
        }
        self.playback.disk()
    }

    /// The name of the program file that the run left on its disk, once it is over.
    pub fn written_program(&self) -> Option<&str> {
        self.playback.written.as_ref().map(|(name, _)| name.as_str())
    }

    /// What to tell the person while the program runs with suggestions that they did not ask for.
    pub fn rescue(&self) -> Option<&'static str> {
        self.playback.assistance.rescue()
    }

    /// What the program lacks, if that is worth saying now.
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.playback.excerpt()
    }

    /// Whether the run is held until the person presses a key.
    pub fn is_waiting(&self) -> bool {
        self.playback.assistance.is_waiting()
    }

    /// Sets or clears the breakpoint before a line of one of [`Loaded::parts`].
    pub fn toggle_breakpoint(&mut self, part: usize, line: u32) {
        self.playback.toggle_breakpoint(part, line);
        self.overlay.refresh();
    }

    pub fn guide(&self) -> Guide {
        let activity = Activity {
            is_rewinding: self.is_rewinding(),
            is_recording: self.output.gif.is_some(),
            has_joystick: self.input.state.joysticks_in_use(self.run()) > 0,
        };
        self.overlay.guide(&self.playback, activity)
    }

    /// Shows a message in the guide for a few seconds.
    pub fn notify(&mut self, message: impl Into<String>) {
        self.overlay.notify(message.into(), self.playback.clock);
    }

    /// Tells of the findings for a few seconds, as the picture may be hiding them.
    pub fn announce_findings(&mut self) {
        self.overlay.announce_findings(&self.playback);
    }

    /// The page that is open.
    pub fn page(&self) -> Option<Page> {
        self.overlay.page()
    }

    /// The pages that have something to show.
    pub fn pages(&self) -> Vec<Page> {
        overlay::pages(&self.playback)
    }

    /// The panel laid out in exactly so many columns and rows, if it is open.
    pub fn panel(&self, width: usize, height: usize) -> Option<Sheet> {
        self.overlay.panel(&self.playback, width, height)
    }

    /// The host's key for each of the machine's special keys and joysticks, and what it does.
    pub fn machine_keys(&self) -> Vec<(&'static str, String)> {
        overlay::machine_keys(self.spec())
    }

    /// The samples made since the last call, at [`Settings::sample_rate`].
    pub fn take_sound(&mut self) -> Vec<i16> {
        take(&mut self.output.sound)
    }

    /// What the program printed since the last call.
    pub fn take_output(&mut self) -> String {
        self.output.text.take()
    }

    /// The lines begun since the last call.
    pub fn take_trace(&mut self) -> Vec<u32> {
        take(&mut self.output.trace)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        take(&mut self.output.requests)
    }

    fn boot(&mut self, loaded: Loaded, start: Start) -> Result<()> {
        let spec = self.spec();
        self.disk();
        self.playback.boot(loaded, start)?;
        if !std::ptr::eq(spec, self.spec()) {
            self.finish_gif();
        }
        self.let_go();
        self.resume();
        Ok(())
    }

    /// Takes the person's hands off the machine.
    fn let_go(&mut self) {
        self.input.state.lift_all(&mut self.playback.run.io.keys);
    }
}
