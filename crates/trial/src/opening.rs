//! What a person gets who starts a program and does nothing.

use typein_machine::{Frame, Io, Keys, Machine, Result, Sound, Spec, Stop};

use crate::effort::{self, Budget, Effort};
use crate::play::{Play, Status, last_read};
use crate::{Stall, Subject, Verdict};

/// The seconds that a person needs to see a game and press a key.
const REACTION: f64 = 1.5;
/// A program that shows something and reads nothing for this many seconds is under way.
const UNDER_WAY: f64 = 20.0;
/// A program that has shown nothing after this many seconds never will.
const LONGEST_WAIT: f64 = 600.0;
/// Samples a second that are enough to tell sound from silence.
const LISTENING_RATE: u32 = 4000;
/// A screen that has been of so many plain colours is flashing, and not just being set up.
const FLASHES: usize = 4;

/// Watches a play for the first thing that a person could see, hear or keep.
pub struct Audience {
    /// The pictures that showed nothing: that at RUN, and those of one colour.
    blanks: Vec<Frame>,
    is_served: bool,
}

impl Audience {
    pub fn new(play: &Play) -> Self {
        Self { blanks: vec![play.machine.picture()], is_served: false }
    }

    pub fn is_served(&self) -> bool {
        self.is_served
    }

    pub fn look(&mut self, play: &mut Play, budget: &mut Budget) {
        if self.is_served {
            return;
        }
        budget.spend(effort::PICTURE);
        let picture = play.machine.picture();
        if !self.blanks.contains(&picture) {
            self.is_served = !is_plain(&picture, play.spec) || self.blanks.len() == FLASHES;
            self.blanks.push(picture);
        }
        self.is_served |= !play.io.disk.take_changes().is_empty();
    }

    /// Listens for as long as `advance` runs the play.
    fn listen(&mut self, play: &mut Play, advance: impl FnOnce(&mut Play)) {
        let (clock, now) = (play.machine.clock(), play.machine.now());
        play.io.sound = (!self.is_served).then(|| Sound::new(LISTENING_RATE, clock, now));
        advance(play);
        self.is_served |= play.io.sound.take().is_some_and(|sound| sound.samples.iter().any(|&s| s != 0));
    }
}

/// Whether the screen is of one colour inside its border.
fn is_plain(picture: &Frame, spec: &Spec) -> bool {
    let area = spec.text_area;
    let mut rows = (area.y..area.y + area.height).map(|y| &picture.row(y)[area.x..][..area.width]);
    rows.all(|row| row.iter().all(|&pixel| pixel == picture.pixel(area.x, area.y)))
}

/// The start of a run with nobody at the keys, until it is clear whether a person gets anything.
pub struct Opening {
    /// [`Verdict::Plays`] if it got under way.
    pub verdict: Verdict,
}

impl Opening {
    pub fn of(subject: &dyn Subject) -> Result<Self> {
        if let Some(fault) = subject.unsupported() {
            return Ok(Self { verdict: Verdict::Unsupported(fault) });
        }
        let (machine, io) = subject.boot(0)?;
        let mut play = Play::new(subject.spec(), machine, io, 0);
        let mut audience = Audience::new(&play);
        let verdict = judge(&mut play, &mut audience, &mut Budget::new(Effort::FULL), |play, budget| {
            play.advance_unwatched(budget);
            play.take_visits();
        });
        Ok(Self { verdict })
    }
}

/// Runs an opening by calls of `advance`.
pub fn judge(
    play: &mut Play,
    audience: &mut Audience,
    budget: &mut Budget,
    mut advance: impl FnMut(&mut Play, &mut Budget),
) -> Verdict {
    let (mut first_read, mut next_look) = (None, 0.0);
    loop {
        audience.listen(play, |play| advance(play, budget));
        // The looks grow rarer as the wait grows longer.
        if play.seconds() >= next_look || play.status != Status::Busy {
            audience.look(play, budget);
            next_look = play.seconds() * 1.1;
        }
        first_read = first_read.or(last_read(&play.io.keys).map(|read| play.machine.clock().seconds(read)));
        let is_early = first_read.map(|first| play.seconds() < first + REACTION);
        let is_settled = match &play.status {
            Status::Over(Stop::Error(fault)) => return Verdict::Fails(fault.clone()),
            Status::Over(Stop::Unsupported(fault)) => return Verdict::Unsupported(fault.clone()),
            Status::Over(_) if is_early == Some(true) => return Verdict::Stalls(Stall::OverAtOnce),
            Status::Over(_) if audience.is_served() && is_early.is_none() => return Verdict::Finishes,
            Status::Over(_) | Status::Blocked => true,
            Status::Polling { .. } => is_early == Some(false),
            Status::Busy => {
                audience.is_served() && is_early.map_or(play.seconds() > UNDER_WAY, |early| !early)
            }
        };
        let is_endless = play.seconds() > LONGEST_WAIT || budget.is_spent();
        if is_settled || is_endless {
            return if audience.is_served() { Verdict::Plays } else { Verdict::Stalls(Stall::Blank) };
        }
    }
}

/// Whether a program that has just begun to read keys will soon be lost if nobody presses any. One that only waits
/// for a key goes on polling for ever, or blocks at once.
pub fn needs_steering(spec: &'static Spec, machine: &dyn Machine, io: &Io) -> bool {
    /// The seconds that are looked ahead.
    const SOON: f64 = 10.0;
    /// The seconds for which a game polls at least, and for which it stops when a life is lost.
    const POLLING: f64 = 0.3;
    const LAPSE: f64 = 2.0;
    let mut play = Play::new(spec, machine.fork(), Io::new(Keys::new(machine.clock()), io.disk.clone()), 0);
    let (began, mut budget) = (play.seconds(), Budget::new(Effort::BRIEF));
    let mut polled = began;
    while play.seconds() < began + SOON && !budget.is_spent() {
        play.advance_unwatched(&mut budget);
        play.take_visits();
        match play.status {
            Status::Polling { .. } => polled = play.seconds(),
            Status::Busy if play.seconds() < polled + LAPSE => {}
            _ => return polled >= began + POLLING,
        }
    }
    false
}
