//! The computer switched on: the interpreter, with the host's slices of time and its frames laid over it.

mod views;

use typein_machine::{
    Clock, Disk, Error, Frame, Io, Key, Letter, Location, Machine, Result, Stop, Table, Ticks, View,
};

use crate::basic::run::Interpreter;
use crate::chips::tms9918::{HEIGHT, WIDTH};
use crate::chips::{CLOCK, FRAME};
use crate::os::keyboard;

/// The cursor is off for this long, and then on.
const BLINK: Ticks = 16 * FRAME;

#[derive(Clone, Debug)]
pub struct Computer {
    interpreter: Interpreter,
    /// The host's time, which may fall in the middle of a slow operation.
    now: Ticks,
}

impl Computer {
    pub fn new(interpreter: Interpreter) -> Self {
        Self { interpreter, now: 0 }
    }

    fn shows_cursor(&self) -> bool {
        self.now / BLINK % 2 == 1
    }
}

impl Machine for Computer {
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop {
        if let Some(stop) = self.interpreter.stop().filter(|_| self.now >= self.interpreter.time()) {
            return stop.clone();
        }
        let frame_end =
            io.frame.is_some().then(|| (self.now + 1).next_multiple_of(FRAME)).filter(|&end| end <= until);
        let horizon = frame_end.unwrap_or(until).max(self.now);
        let stop = self.interpreter.run(horizon, io);
        self.now = if stop.is_some() { self.interpreter.time() } else { horizon };
        self.interpreter.catch_up(self.now, io);
        match (stop, &mut io.frame) {
            (Some(stop), _) => stop,
            (None, Some(frame)) if frame_end.is_some() => {
                self.interpreter.screen.draw(frame, self.shows_cursor());
                Stop::Frame
            }
            (None, _) => Stop::Budget,
        }
    }

    fn now(&self) -> Ticks {
        self.now
    }

    fn clock(&self) -> Clock {
        CLOCK
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Frame {
        let mut frame = Frame::new(WIDTH, HEIGHT);
        self.interpreter.screen.draw(&mut frame, self.shows_cursor());
        frame
    }

    fn screen(&self) -> Vec<String> {
        self.interpreter.screen.rows()
    }

    fn letters(&self) -> Vec<Letter> {
        self.interpreter.screen.letters(self.shows_cursor())
    }

    fn location(&self) -> Option<Location> {
        self.interpreter.location()
    }

    fn view(&self, what: View) -> Option<Table> {
        match what {
            View::Variables => Some(views::variables(&self.interpreter)),
            View::Stack => Some(views::stack(&self.interpreter)),
            _ => None,
        }
    }

    fn peek(&self, address: u16) -> Option<u8> {
        self.interpreter.peek(address)
    }

    fn poke(&mut self, address: u16, byte: u8) -> Result<()> {
        let refusal = || Error::refused(format!("{address} is not an address that this BASIC can write to"));
        self.interpreter.poke(address, byte).then_some(()).ok_or_else(refusal)
    }

    fn save(&self, disk: &mut Disk) {
        self.interpreter.save_files(disk);
    }

    fn key_codes(&self, key: Key) -> Vec<u8> {
        keyboard::codes(key).collect()
    }

    fn idle_cost(&self) -> u64 {
        100
    }

    fn program(&self) -> Option<Vec<u8>> {
        self.interpreter.program()
    }

    fn caption(&self) -> Option<String> {
        self.interpreter.caption(self.now)
    }
}
