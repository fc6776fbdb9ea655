//! The computer switched on: the interpreter, with the host's frames laid over its time.

mod views;

use typein_machine::{Clock, Disk, Frame, Io, Key, Letter, Location, Machine, Stop, Table, Ticks, View};

use crate::basic::run::Interpreter;
use crate::os::keyboard::Stroke;
use crate::os::screen::{HEIGHT, WIDTH};
use crate::os::{CLOCK, FRAME};

#[derive(Clone, Debug)]
pub struct Computer(pub Interpreter);

impl Machine for Computer {
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop {
        let frame_end = (self.now() + 1).next_multiple_of(FRAME);
        let stop = self.0.run(if io.frame.is_some() { until.min(frame_end) } else { until }, io);
        let now = self.now();
        self.0.speaker.catch_up(now, io);
        match (stop, &mut io.frame) {
            (Some(stop), _) => stop,
            (None, Some(frame)) if now >= frame_end => {
                self.0.screen.draw(frame, now);
                Stop::Frame
            }
            (None, _) => Stop::Budget,
        }
    }

    fn now(&self) -> Ticks {
        self.0.time()
    }

    fn clock(&self) -> Clock {
        CLOCK
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Frame {
        let mut frame = Frame::new(WIDTH, HEIGHT);
        self.0.screen.draw(&mut frame, self.now());
        frame
    }

    fn screen(&self) -> Vec<String> {
        self.0.screen.rows()
    }

    fn letters(&self) -> Vec<Letter> {
        self.0.screen.letters(self.now())
    }

    fn location(&self) -> Option<Location> {
        self.0.location()
    }

    fn view(&self, what: View) -> Option<Table> {
        match what {
            View::Variables => Some(views::variables(&self.0)),
            View::Stack => Some(views::stack(&self.0)),
            _ => None,
        }
    }

    fn save(&self, disk: &mut Disk) {
        self.0.save_files(disk);
    }

    fn program(&self) -> Option<Vec<u8>> {
        Some(self.0.source.to_bytes()).filter(|bytes| !bytes.is_empty())
    }

    fn key_codes(&self, key: Key) -> Vec<u8> {
        Vec::from_iter(
            self.0.keyboard.stroke(key).map(|(Stroke::Character(code) | Stroke::Extended(code))| code),
        )
    }

    fn idle_cost(&self) -> u64 {
        100
    }
}
