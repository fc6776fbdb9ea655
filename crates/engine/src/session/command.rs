//! What a person can ask of the player, and what the player has to ask of its host.

use typein_machine::{Chance, Result, Setup};

use super::{Page, Session, State};
use crate::{Gif, Start, png};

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
            Command::Pause if self.state == State::Running => self.pause(),
            Command::Pause | Command::Resume if matches!(self.state, State::Over(_)) => self.panel = None,
            Command::Pause | Command::Resume => self.resume(),
            Command::Restart => self.restart(),
            Command::FastForward => self.pace.fast_forward ^= true,
            Command::Rewind => self.rewind(),
            Command::Faster => self.set_speed(self.speed() * 2.0),
            Command::Slower => self.set_speed(self.speed() / 2.0),
            Command::Step => self.step(),
            Command::Show(page) => self.show(page),
            Command::SwapJoysticks => {
                self.hands.swapped ^= true;
                self.notify(if self.hands.swapped { "Joysticks swapped" } else { "Joysticks as they were" });
            }
            Command::Reset => self.reset(),
            Command::Screenshot => self.save("png", png(&self.frame, self.spec().palette)),
            Command::Record if self.gif.is_some() => self.finish_gif(),
            Command::Record => self.gif = Some(Gif::new(self.frame.clone(), self.spec().palette)),
            Command::Copy => self.requests.push(Request::Copy(self.screen_text())),
            Command::Paste => self.requests.push(Request::Paste),
            Command::ApplySuggestions if self.has_suggestions() => {
                self.requests.push(Request::ApplySuggestions)
            }
            Command::ApplySuggestions => self.notify("There are no suggestions to apply"),
            Command::AsPrinted => self.go_back_to_printed(),
            Command::PlayWhole => self.requests.extend(self.whole_game()),
            Command::RunWritten => self.run_written(),
            Command::FullScreen => self.requests.push(Request::FullScreen),
            Command::Zoom => self.requests.push(Request::Zoom),
            Command::Mouse => self.requests.push(Request::Mouse),
            Command::Quit => {
                self.finish_gif();
                self.requests.push(Request::Quit);
            }
        }
    }

    pub fn has_suggestions(&self) -> bool {
        self.loaded.has_open_suggestions()
    }

    pub(super) fn pause(&mut self) {
        if self.state == State::Running {
            self.state = State::Paused;
            self.hands.lift_all(&mut self.run.io.keys);
        }
    }

    pub(super) fn resume(&mut self) {
        (self.state, self.panel) = (State::Running, None);
    }

    pub(super) fn finish_gif(&mut self) {
        if let Some(gif) = self.gif.take() {
            self.save("gif", gif.finish());
        }
    }

    fn save(&mut self, extension: &'static str, file: std::result::Result<Vec<u8>, impl ToString>) {
        match file {
            Ok(bytes) => self.requests.push(Request::Save { extension, bytes }),
            Err(error) => self.notify(error.to_string()),
        }
    }

    fn restart(&mut self) {
        let mut start = self.settings.start.clone();
        if self.settings.reseed {
            start.setup.seed = Chance::new(start.setup.seed).draw();
        }
        let outcome = self.boot(self.loaded.clone(), start);
        self.report(outcome);
    }

    fn reset(&mut self) {
        if !matches!(self.state, State::Over(_)) {
            self.assistance.open_gate();
            self.run.io.keys.cancel();
            let outcome = self.run.press("{RESET}").or_else(|_| self.run.press("{BREAK}"));
            self.report(outcome);
            self.resume();
        }
    }

    fn run_written(&mut self) {
        let Some((_, loaded)) = self.written.clone() else { return };
        let setup = Setup { start: None, ..self.settings.start.setup.clone() };
        let outcome = self.load(loaded, Start { setup, ..Start::default() });
        self.report(outcome);
    }

    fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.notify(error.to_string());
        }
    }
}
