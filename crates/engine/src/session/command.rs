//! What a person can ask of the player, and what the player has to ask of its host.

use typein_machine::{Chance, Result, Setup};

use super::{Page, Session, State};
use crate::{Gif, Start, png};

/// Without it no encoder can be reached, and the linker drops them.
pub(super) const CAPTURES: bool = cfg!(feature = "captures");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Pauses, or goes on.
    Pause,
    /// Closes the panel and goes on.
    Resume,
    Restart,
    /// Turns fast-forward on or off.
    FastForward,
    /// Goes back by a quarter of a second or so.
    Rewind,
    Faster,
    Slower,
    /// Runs one statement, or one instruction of machine code.
    Step,
    /// Pauses and opens the panel.
    Show(Page),
    SwapJoysticks,
    /// Presses the machine's reset key, or its break key if it has no other, and goes on.
    Reset,
    Screenshot,
    /// Starts or ends a GIF.
    Record,
    /// Copies the screen's text.
    Copy,
    Paste,
    ApplySuggestions,
    /// Goes back on a [rescue](Session::rescue).
    AsPrinted,
    /// Asks for the built-in game that stands in for an [excerpt](Session::excerpt).
    PlayWhole,
    /// Runs the program file that the run has written.
    RunWritten,
    FullScreen,
    Zoom,
    Mouse,
    Quit,
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Keep this file for the person.
    Save {
        extension: &'static str,
        bytes: Vec<u8>,
    },
    /// Put this on the clipboard.
    Copy(String),
    /// Give the clipboard to [`Session::paste`].
    Paste,
    /// Read the program again with its suggestions, and [`load`](Session::load) it.
    ApplySuggestions,
    /// Start a session of the built-in game with this name.
    Play(&'static str),
    /// Enter or leave full screen.
    FullScreen,
    /// In a terminal: change between the compact and the large picture.
    Zoom,
    /// In a terminal: take the mouse for the paddles, or give it back.
    Mouse,
    Quit,
}

impl Session {
    pub fn command(&mut self, command: Command) {
        match command {
            Command::Pause if self.playback.state == State::Running => self.pause(),
            Command::Pause | Command::Resume if self.playback.is_over() => self.overlay.close(),
            Command::Pause | Command::Resume => self.resume(),
            Command::Restart => self.restart(),
            Command::FastForward => self.playback.pace.fast_forward ^= true,
            Command::Rewind => self.rewind(),
            Command::Faster => self.set_speed(self.speed() * 2.0),
            Command::Slower => self.set_speed(self.speed() / 2.0),
            Command::Step => self.step(),
            Command::Show(page) => self.show(page),
            Command::SwapJoysticks => {
                self.input.state.swapped ^= true;
                self.notify(if self.input.state.swapped {
                    "Joysticks swapped"
                } else {
                    "Joysticks as they were"
                });
            }
            Command::Reset => self.reset(),
            Command::Screenshot | Command::Record if !CAPTURES => self.notify("This build saves no pictures"),
            Command::Screenshot => self.save("png", png(&self.playback.frame, self.spec().palette)),
            Command::Record if self.output.gif.is_some() => self.finish_gif(),
            Command::Record => {
                self.output.gif = Some(Gif::new(self.playback.frame.clone(), self.spec().palette))
            }
            Command::Copy => self.output.requests.push(Request::Copy(self.screen_text())),
            Command::Paste => self.output.requests.push(Request::Paste),
            Command::ApplySuggestions if self.has_suggestions() => {
                self.output.requests.push(Request::ApplySuggestions)
            }
            Command::ApplySuggestions => self.notify("There are no suggestions to apply"),
            Command::AsPrinted => self.go_back_to_printed(),
            Command::PlayWhole => self.output.requests.extend(self.playback.whole_game().map(Request::Play)),
            Command::RunWritten => self.run_written(),
            Command::FullScreen => self.output.requests.push(Request::FullScreen),
            Command::Zoom => self.output.requests.push(Request::Zoom),
            Command::Mouse => self.output.requests.push(Request::Mouse),
            Command::Quit => {
                self.finish_gif();
                self.output.requests.push(Request::Quit);
            }
        }
    }

    pub fn has_suggestions(&self) -> bool {
        self.playback.loaded.has_open_suggestions()
    }

    pub(super) fn pause(&mut self) {
        if self.playback.state == State::Running {
            self.playback.state = State::Paused;
            self.let_go();
        }
    }

    pub(super) fn show(&mut self, page: Page) {
        self.pause();
        self.overlay.open(page, &self.playback);
    }

    pub(super) fn resume(&mut self) {
        self.playback.state = State::Running;
        self.overlay.close();
    }

    pub(super) fn finish_gif(&mut self) {
        if let Some(gif) = self.output.gif.take().filter(|_| CAPTURES) {
            self.save("gif", gif.finish());
        }
    }

    fn save(&mut self, extension: &'static str, file: std::result::Result<Vec<u8>, impl ToString>) {
        match file {
            Ok(bytes) => self.output.requests.push(Request::Save { extension, bytes }),
            Err(error) => self.notify(error.to_string()),
        }
    }

    fn restart(&mut self) {
        let mut start = self.playback.settings.start.clone();
        if self.playback.settings.reseed {
            start.setup.seed = Chance::new(start.setup.seed).draw();
        }
        let outcome = self.boot(self.playback.loaded.clone(), start);
        self.report(outcome);
    }

    fn go_back_to_printed(&mut self) {
        if let Some(printed) = self.playback.assistance.printed().cloned() {
            self.notify("As printed");
            let outcome = self.load(printed, self.playback.settings.start.clone());
            self.report(outcome);
        }
    }

    fn reset(&mut self) {
        if !self.playback.is_over() {
            self.playback.assistance.open_gate();
            self.playback.run.io.keys.cancel();
            let outcome = self.playback.run.press("{RESET}").or_else(|_| self.playback.run.press("{BREAK}"));
            self.report(outcome);
            self.resume();
        }
    }

    fn run_written(&mut self) {
        let Some((_, loaded)) = self.playback.written.clone() else { return };
        let setup = Setup { start: None, ..self.playback.settings.start.setup.clone() };
        let outcome = self.load(loaded, Start { setup, ..Start::default() });
        self.report(outcome);
    }

    fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notify(error.to_string());
        }
    }
}
