//! The passing of time: the person's seconds become whole frames of the machine's.
//!
//! The wait before a program first shows, plays or reads anything is skipped. It is run in strides, and the
//! stride in which something happens is taken back and run again at the real pace.

use typein_machine::{Frame, Stop, Ticks};

use super::Playback;
use crate::session::input::InputState;
use crate::session::output::Output;
use crate::{State, outcome};

/// The speeds that can be set.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 1.0 / 16.0..=64.0;
const FAST_FORWARD: f64 = 10.0;
/// Fast-forward lets up for this long after a key goes down, in seconds, so that a tap stays a tap.
const TAP: f64 = 0.25;
/// A step that takes longer than this, in seconds, is waiting for something, and goes on at the real pace.
const LONGEST_STEP: f64 = 1.0;
/// The seconds between two steps back while the rewind key is held.
const REWIND_INTERVAL: f64 = 0.06;

/// The seconds of a stride through the first wait.
const STRIDE: f64 = 0.25;
/// How many are taken in one `advance`, so that the front end stays alive.
const STRIDES_AT_ONCE: usize = 80;
/// A program that is still silent after this many seconds may be so for ever.
const LONGEST_WAIT: f64 = 600.0;
/// Samples a second that are enough to tell sound from silence.
const LISTENING_RATE: u32 = 8000;

pub struct Pace {
    speed: f64,
    pub fast_forward: bool,
    /// Whether the fast-forward key has been down for long enough to repeat.
    held: bool,
    /// The time that the machine has been given.
    due: Ticks,
    /// Seconds of its time that it has not been given yet, or too many.
    owed: f64,
    /// The picture at RUN, for as long as the first wait lasts.
    blank: Option<Frame>,
    /// The rate at which the run is listened to.
    rate: Option<u32>,
    /// When the last step back was, on the person's clock.
    rewound: f64,
}

impl Pace {
    pub fn new(speed: f64) -> Self {
        let speed = speed.max(*SPEEDS.start()).min(*SPEEDS.end());
        Self {
            speed,
            fast_forward: false,
            held: false,
            due: 0,
            owed: 0.0,
            blank: None,
            rate: None,
            rewound: 0.0,
        }
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = Self::new(speed).speed;
    }

    /// Whether a rewind key that is held is due for its next step.
    pub fn may_rewind_again(&self, clock: f64) -> bool {
        clock >= self.rewound + REWIND_INTERVAL
    }

    pub fn begin(&mut self, now: Ticks, blank: Frame) {
        (self.due, self.owed, self.blank) = (now, 0.0, Some(blank));
    }

    pub fn rewound_to(&mut self, due: Ticks, clock: f64) {
        (self.due, self.owed, self.rewound) = (due, 0.0, clock);
    }

    /// Takes back the time that the machine did not use.
    pub fn halted_at(&mut self, now: Ticks) {
        self.due = self.due.min(now);
    }

    /// A tap on the fast-forward key switches it over. Held, it lasts until it is [let go](Self::let_go).
    pub fn hold(&mut self) {
        (self.fast_forward, self.held) = (true, true);
    }

    pub fn let_go(&mut self) {
        self.fast_forward &= !std::mem::take(&mut self.held);
    }
}

/// The methods that run the program give the stop that cut them short: [`Stop::Budget`] at the time limit.
impl Playback {
    pub fn frame_time(&self) -> f64 {
        let clock = self.run.machine.clock();
        clock.seconds(clock.per_frame)
    }

    /// Runs one statement, or one instruction of machine code.
    pub fn step(&mut self, input: &mut InputState, output: &mut Output) -> Option<Stop> {
        self.assistance.open_gate();
        self.run.io.probe.stepping = true;
        self.run_frames((LONGEST_STEP / self.frame_time()) as u64, input, output)
    }

    /// Runs for `elapsed` seconds of the person's time.
    pub fn advance(&mut self, elapsed: f64, input: &mut InputState, output: &mut Output) -> Option<Stop> {
        self.skip_first_wait(output);
        if self.pace.blank.is_some() {
            return None;
        }
        let tap = self.run.machine.clock().ticks(TAP);
        let hurries = self.pace.fast_forward && !input.is_tapping(self.run.machine.now(), tap);
        let speed = if hurries { self.pace.speed * FAST_FORWARD } else { self.pace.speed };

        // Like a tape, the machine sounds higher when it runs faster. Fast-forward is silent.
        let rate = self.settings.sample_rate.filter(|_| !self.pace.fast_forward);
        let rate = rate.map(|rate| (f64::from(rate) / speed).round() as u32);
        if rate != self.pace.rate || rate.is_some() != self.run.io.sound.is_some() {
            self.run.listen(rate);
            self.pace.rate = rate;
        }

        self.pace.owed += elapsed * speed;
        let frames = (self.pace.owed / self.frame_time()).round().max(0.0);
        self.pace.owed -= frames * self.frame_time();
        self.run_frames(frames as u64, input, output)
    }

    fn run_frames(&mut self, frames: u64, input: &mut InputState, output: &mut Output) -> Option<Stop> {
        self.pace.blank = None;
        let (clock, limit) = (self.run.machine.clock(), self.limit());
        for left in (0..frames).rev() {
            self.history.remember(&self.run, self.pace.due, self.clock);
            input.settle(&mut self.run);
            // Only the last frame is shown, and it began in the one before.
            let is_shown = left < 2;
            self.run.watch(is_shown);
            // A frame that is held at its first read is taken back, so that the read gets the person's key.
            let before =
                (is_shown && self.assistance.is_gate_ahead()).then(|| (self.run.fork(), self.pace.due));
            self.pace.due = limit.min(self.pace.due + clock.per_frame);
            let stop = self.run_to_due();
            if stop == Stop::Budget && self.assistance.holds(&self.run) {
                self.frame = self.run.machine.picture();
                if let Some(before) = before {
                    (self.run, self.pace.due) = before;
                }
                return None;
            }
            output.collect(&mut self.run);
            match &stop {
                Stop::Budget if self.pace.due < limit => continue,
                Stop::Break => self.halt(),
                stop => self.end(stop.clone()),
            }
            return Some(stop);
        }
        None
    }

    fn run_to_due(&mut self) -> Stop {
        loop {
            let stop = self.run.run_to(self.pace.due, |frame| self.frame.clone_from(frame));
            if stop != Stop::Break || self.is_meant_to_halt() {
                return stop;
            }
        }
    }

    fn skip_first_wait(&mut self, output: &mut Output) {
        let Some(blank) = self.pace.blank.take() else { return };
        let clock = self.run.machine.clock();
        let stride = clock.ticks(STRIDE).next_multiple_of(clock.per_frame);
        for _ in 0..STRIDES_AT_ONCE {
            let due = self.pace.due + stride;
            if due >= self.limit().min(clock.ticks(LONGEST_WAIT)) {
                return;
            }
            let before = self.run.fork();
            self.run.listen(Some(LISTENING_RATE));
            let is_idle = self.run.run_to(due, |_| ()) == Stop::Budget
                && !self.run.io.keys.was_read()
                && self.run.io.output.as_str().is_empty()
                && self.run.take_sound().iter().all(|&sample| sample == 0)
                && self.run.machine.picture() == blank;
            if !is_idle {
                self.run = before;
                return;
            }
            self.run.listen(None);
            self.pace.due = due;
            output.collect(&mut self.run);
        }
        self.pace.blank = Some(blank);
    }

    fn limit(&self) -> Ticks {
        self.settings.seconds.map_or(Ticks::MAX, |seconds| self.run.machine.clock().ticks(seconds))
    }

    /// Stands still at a breakpoint or after a step.
    fn halt(&mut self) {
        self.run.io.probe.stepping = false;
        self.pace.halted_at(self.run.machine.now());
        self.frame = self.run.machine.picture();
    }

    fn end(&mut self, stop: Stop) {
        self.frame = self.run.machine.picture();
        self.ended = self.clock;
        self.pace.fast_forward = false;
        if stop == Stop::End {
            self.written =
                outcome::written_program(&self.loaded, self.storage.first(), &self.run.saved_disk());
        }
        self.state = State::Over(stop);
    }
}
