//! Where a person's keys go: to the panel, to the player, or to the machine.

use typein_machine::{Key, Script, Stick};

use super::input::{Event, bindings};
use super::overlay::Steering;
use super::{Command, HostKey, Session, State, Stroke};

/// How long keys are ignored after a program ends, in seconds, so that playing on does not dismiss it.
const GRACE: f64 = 0.6;

impl Session {
    /// A key went down, or repeats. `id` is any number that tells this key of the keyboard from the others.
    pub fn key_down(&mut self, id: u32, stroke: Stroke) {
        if self.input.state.holds(id) || self.steer_panel(stroke) {
            return;
        }
        if let Some(&(_, command)) = self.input.commanding.iter().find(|held| held.0 == id) {
            return self.repeat(command);
        }
        let closes = (self.page().is_some() && stroke.key == HostKey::F(9)).then_some(Command::Resume);
        let command = closes.or(bindings::always(stroke)).or(self.offered_command(stroke)).or_else(|| {
            match self.playback.state {
                State::Running => None,
                State::Paused => self.command_when_paused(stroke),
                State::Over(_) => self.command_when_over(stroke),
            }
        });
        if let Some(command) = command {
            self.input.commanding.push((id, command));
            self.command(command);
        } else if self.playback.state == State::Running
            && (!self.playback.assistance.open_gate() || stroke.key.is_arrow())
        {
            // The key that starts a game might be one that ends it, so only an arrow is passed on.
            self.strike(id, stroke);
        }
    }

    pub fn key_up(&mut self, id: u32) {
        match self.input.commanding.iter().position(|held| held.0 == id) {
            Some(index) => {
                if self.input.commanding.remove(index).1 == Command::FastForward {
                    self.playback.pace.let_go();
                }
            }
            None => self.input.state.lift(id),
        }
    }

    /// A key from a keyboard that reports no releases. It takes effect with the next `advance`.
    pub fn key_typed(&mut self, stroke: Stroke) {
        self.input.releases.hear(stroke);
    }

    /// Lets go of everything, as when the window loses the keyboard.
    pub fn release_all(&mut self) {
        self.input.commanding.clear();
        self.playback.pace.let_go();
        self.let_go();
    }

    /// Types `text` as fast as the program reads it, losing nothing. The break key drops what is left.
    pub fn paste(&mut self, text: &str) {
        self.playback.assistance.open_gate();
        self.playback.run.queue(Script::typing(text));
    }

    /// Presses one of the machine's own keys, as on a keypad on the screen, until [`key_up`](Self::key_up).
    pub fn press(&mut self, id: u32, key: Key) {
        self.playback.assistance.open_gate();
        self.input.state.press(id, key, &mut self.playback.run);
    }

    /// Sets the gamepad, or the joystick on the screen, of the first (0) or second (1) player.
    pub fn set_gamepad(&mut self, player: usize, stick: Stick) {
        if stick != Stick::CENTRED {
            self.playback.assistance.open_gate();
        }
        if let Some(gamepad) = self.input.state.gamepads.get_mut(player) {
            *gamepad = stick;
        }
    }

    /// Turns each port's two paddles to where the mouse is on the picture: `x` and `y` go from 0 to 1.
    pub fn move_mouse(&mut self, x: f64, y: f64) {
        for (paddle, position) in [x, y, x, y].into_iter().enumerate() {
            self.playback.run.io.keys.set_paddle(paddle, (position * 256.0) as u8);
        }
    }

    /// Works the button of the first (0) or second (1) paddle, which is wired to a joystick's left or right.
    pub fn set_mouse_button(&mut self, paddle: usize, down: bool) {
        if down {
            self.playback.assistance.open_gate();
        }
        if let Some(button) = self.input.state.paddle_buttons.get_mut(paddle) {
            *button = down;
        }
    }

    /// Acts on the keys that were typed since the last call, and on the releases that are imagined for them.
    pub(super) fn emulate_releases(&mut self) {
        for event in self.input.releases.events(self.playback.clock) {
            match event {
                Event::Down(id, stroke) => self.key_down(id, stroke),
                Event::Up(id) => self.key_up(id),
                Event::Text(id, stroke)
                    if self.playback.state != State::Running
                        || self.is_waiting()
                        || !self.input.state.can_queue(&self.playback.run) =>
                {
                    self.key_down(id, stroke);
                    self.key_up(id);
                }
                Event::Text(_, stroke) => {
                    let plain = Stroke { shift: false, ..stroke };
                    let script = plain.on(self.spec()).into_iter().collect();
                    self.playback.run.queue(script);
                }
            }
        }
    }

    /// The keys that the player takes from the machine only while it has something to offer.
    fn offered_command(&self, stroke: Stroke) -> Option<Command> {
        match stroke.key.upper() {
            HostKey::Char('Z') if stroke.control && self.rescue().is_some() => Some(Command::AsPrinted),
            HostKey::Char('G') if stroke.control && self.playback.whole_game().is_some() => {
                Some(Command::PlayWhole)
            }
            _ => None,
        }
    }

    /// Acts on a key if the panel is open and has a use for it.
    fn steer_panel(&mut self, stroke: Stroke) -> bool {
        match self.overlay.steer(stroke, &self.playback) {
            None => return false,
            Some(Steering::Moved) => {}
            Some(Steering::ToggleBreakpoint { part, line }) => self.toggle_breakpoint(part, line),
            Some(Steering::Request(request)) => self.output.requests.push(request),
        }
        true
    }

    fn repeat(&mut self, command: Command) {
        match command {
            Command::FastForward => self.playback.pace.hold(),
            Command::Step => self.command(command),
            _ => {}
        }
    }

    fn command_when_paused(&self, stroke: Stroke) -> Option<Command> {
        let resumes = matches!(stroke.key, HostKey::Char(' ') | HostKey::Enter | HostKey::Esc);
        if resumes { Some(Command::Resume) } else { bindings::at_rest(stroke) }
    }

    fn command_when_over(&self, stroke: Stroke) -> Option<Command> {
        if self.page().is_some() {
            return self.command_when_paused(stroke);
        }
        if self.playback.clock < self.playback.ended + GRACE {
            return None;
        }
        let has_use = |command: &Command| match command {
            Command::Restart | Command::Show(_) | Command::Copy | Command::Screenshot => true,
            Command::ApplySuggestions => self.has_suggestions(),
            _ => false,
        };
        match stroke.key {
            HostKey::Enter if self.playback.written.is_some() => Some(Command::RunWritten),
            HostKey::Enter if self.playback.whole_game().is_some() => Some(Command::PlayWhole),
            key if key.is_arrow() => None,
            _ => bindings::at_rest(stroke).filter(has_use).or(Some(Command::Quit)),
        }
    }

    fn strike(&mut self, id: u32, stroke: Stroke) {
        let key = stroke.on(self.spec());
        let keys = &mut self.playback.run.io.keys;
        if self
            .playback
            .loaded
            .model
            .spec()
            .keys
            .iter()
            .any(|named| named.interrupts && Some(named.key()) == key)
        {
            keys.cancel();
        }
        // Typing must not overtake text that is still waiting to be read.
        let waits = stroke.is_text() && keys.queued() > 0 && self.input.state.can_queue(&self.playback.run);
        if waits {
            self.playback.run.queue(key.into_iter().collect());
        }
        self.input.state.strike(id, stroke, key.filter(|_| !waits), &mut self.playback.run);
    }
}
