//! The passing of time: the person's seconds become whole frames of the machine's.
//!
//! The wait before a program first shows, plays or reads anything is skipped. It is run in strides, and the
//! stride in which something happens is taken back and run again at the real pace.

use typein_machine::{Frame, Stop, Ticks};

use super::{Command, Session, State};
use crate::outcome;

/// The speeds that can be set.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 1.0 / 16.0..=64.0;
const FAST_FORWARD: f64 = 10.0;
/// Fast-forward lets up for this long after a key goes down, in seconds, so that a tap stays a tap.
const TAP: f64 = 0.25;
/// A host that was held up for longer than this, in seconds, does not catch up.
const LONGEST_LAG: f64 = 0.1;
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

impl Session {
    /// The seconds between two of the machine's frames, which is how often to call `advance`.
    pub fn frame_time(&self) -> f64 {
        let clock = self.run.machine.clock();
        clock.seconds(clock.per_frame)
    }

    /// Lets `elapsed` seconds of the person's time pass.
    pub fn advance(&mut self, elapsed: f64) {
        let now = self.clock + elapsed.max(0.0);
        let elapsed = (now - std::mem::replace(&mut self.clock, now)).min(LONGEST_LAG);
        self.notice.take_if(|(_, until)| *until <= now);
        self.imitate_keys();
        if self.is_rewinding() {
            if now >= self.pace.rewound + REWIND_INTERVAL {
                self.rewind();
            }
        } else if self.state == State::Running && !self.is_waiting() {
            self.skip_first_wait();
            self.play(elapsed);
        } else {
            return;
        }
        if let Some(gif) = &mut self.gif {
            gif.show(&self.frame);
            gif.wait(elapsed);
        }
    }

    /// The speed that is set, where 1 is the real machine's. Fast-forward comes on top of it.
    pub fn speed(&self) -> f64 {
        self.pace.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.pace.speed = Pace::new(speed).speed;
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.pace.fast_forward
    }

    pub fn is_rewinding(&self) -> bool {
        self.commanding.iter().any(|held| held.1 == Command::Rewind)
    }

    /// Runs for so many frames, or until the run halts.
    pub(super) fn run_frames(&mut self, frames: u64) {
        self.pace.blank = None;
        let clock = self.run.machine.clock();
        let limit = self.limit();
        for left in (0..frames).rev() {
            self.history.remember(&self.run, self.pace.due, self.clock);
            self.hands.settle(&mut self.run);
            // Only the last frame is shown, and it began in the one before.
            self.run.watch(left < 2);
            self.pace.due = limit.min(self.pace.due + clock.per_frame);
            let stop = self.run_to_due();
            self.collect();
            match stop {
                Stop::Budget if self.hold_at_first_read() => return self.frame = self.run.machine.picture(),
                Stop::Budget if self.pace.due < limit => {}
                Stop::Break => return self.halt(),
                stop => return self.end(stop),
            }
        }
    }

    fn play(&mut self, elapsed: f64) {
        if self.pace.blank.is_some() {
            return;
        }
        let tap = self.run.machine.clock().ticks(TAP);
        let hurries = self.pace.fast_forward && !self.hands.is_tapping(self.run.machine.now(), tap);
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
        self.run_frames(frames as u64);
    }

    fn run_to_due(&mut self) -> Stop {
        loop {
            let stop = self.run.run_to(self.pace.due, |frame| self.frame.clone_from(frame));
            if stop != Stop::Break || self.is_meant_to_halt() {
                return stop;
            }
        }
    }

    fn skip_first_wait(&mut self) {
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
            self.collect();
        }
        self.pace.blank = Some(blank);
    }

    fn limit(&self) -> Ticks {
        self.settings.seconds.map_or(Ticks::MAX, |seconds| self.run.machine.clock().ticks(seconds))
    }

    /// Takes from the run what must not be lost when it is rewound or replaced.
    fn collect(&mut self) {
        self.sound.append(&mut self.run.take_sound());
        self.output.push_str(&self.run.io.output.take());
        self.run.io.probe.trace.iter_mut().for_each(|lines| self.trace.append(lines));
    }

    fn end(&mut self, stop: Stop) {
        self.frame = self.run.machine.picture();
        self.ended = self.clock;
        self.pace.fast_forward = false;
        if stop == Stop::End {
            self.written =
                outcome::written_program(&self.loaded, self.storage.first(), &self.run.saved_disk());
        }
        if stop == Stop::Budget {
            self.command(Command::Quit);
        }
        self.state = State::Over(stop);
    }
}
