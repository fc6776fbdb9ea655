//! The search: return to a promising moment of some earlier play, and play on from there.
//!
//! A moment is kept when the move before it did something new. Those that have been returned to least are tried
//! first, and a play goes on for as long as it keeps finding things.

use std::collections::{BTreeMap, VecDeque};

use typein_machine::{Key, Result, Stop};

use crate::blame::{Failure, Failures, Taint};
use crate::coverage::{Counts, Coverage, Novelty};
use crate::dice::Dice;
use crate::effort::{self, Budget, Effort};
use crate::moves::{self, Action};
use crate::opening::{self, Audience};
use crate::outline::{Outline, Position, Variables};
use crate::play::{Play, Status};
use crate::site::{Chooser, Keyboard, Site};
use crate::{Stall, Subject, Trial, Verdict, portrait, shrink};

/// How many moments are kept.
const MOST_MOMENTS: usize = 128;
/// How many moves a play makes without finding anything before it is given up: usually, and now and then.
const PATIENCE: [usize; 8] = [4, 8, 8, 16, 16, 32, 64, 400];
/// The seconds after which a program that reads nothing and does nothing new is left.
const LONGEST_BUSY: f64 = 180.0;
/// No play is longer than a headless run is by default.
const LONGEST_PLAY: f64 = 3000.0;
/// How many seeds are tried on a program that reads nothing.
const IDLE_SEEDS: u64 = 6;
/// How many of the latest lines a play remembers.
const TRAIL: usize = 48;
/// How many of the lines after a move are searched for tests of it.
const FOLLOWERS: usize = 64;
/// How many moments, and how many endings, are looked at for the picture.
const SITTINGS: usize = 10;
const ENDINGS: usize = 2;

/// A play, with what the search knows of it.
pub struct Moment {
    pub play: Play,
    counts: Counts,
    taint: Taint,
    /// The latest lines, without those that repeat in a tight loop.
    trail: VecDeque<u32>,
    /// Where the last move was made, and how many were made there in a row.
    streak: (Position, usize),
    /// How often it has been returned to, with a handicap for a dull one.
    returns: usize,
}

/// A blocking read and a poll may share a line, and are different sites.
pub type SiteKey = (Position, bool);

pub struct Explorer<'a> {
    subject: &'a dyn Subject,
    outline: Outline,
    pub keyboard: Keyboard,
    pub budget: Budget,
    dice: Dice,
    coverage: Coverage,
    audience: Audience,
    pub sites: BTreeMap<SiteKey, Site>,
    pub moments: Vec<Moment>,
    /// The last moments of a few plays that found something new and took no more moves.
    endings: Vec<Play>,
    failures: Failures,
    unsupported: Option<Failure>,
    /// The play with no keys, as far as it was followed for the opening, and what that showed.
    first: Moment,
    opening: Verdict,
    seeds: u64,
    /// The work that had been done when something new was last found.
    progressed: u64,
}

impl Moment {
    fn new(play: Play) -> Self {
        let (taint, trail, streak) = Default::default();
        Self { play, counts: Counts::new(), taint, trail, streak, returns: 0 }
    }

    fn fork(&self, budget: &mut Budget) -> Self {
        Self { play: self.play.fork(budget), counts: self.counts.clone(), trail: self.trail.clone(), ..*self }
    }

    /// Runs for one slice, and gives the lines that it finished with what was new in them.
    fn advance(
        &mut self,
        coverage: &mut Coverage,
        outline: &Outline,
        budget: &mut Budget,
    ) -> (Vec<u32>, Novelty) {
        let (visits, novelty) = coverage.advance(&mut self.play, &mut self.counts, outline, budget);
        let (lines, part) = (Vec::from_iter(visits.into_iter().map(|(line, _)| line)), self.streak.0.part);
        self.taint.follow(lines.iter().map(|&line| Position { part, line }), outline);
        remember(&mut self.trail, &lines);
        (lines, novelty)
    }

    fn latest_lines(&self) -> Vec<u32> {
        self.trail.iter().rev().copied().collect()
    }
}

fn remember(trail: &mut VecDeque<u32>, lines: &[u32]) {
    trail.extend(&lines[lines.len().saturating_sub(TRAIL)..]);
    trail.drain(..trail.len().saturating_sub(TRAIL));
}

impl<'a> Explorer<'a> {
    /// Boots the program and watches its opening.
    pub fn new(subject: &'a dyn Subject, effort: Effort) -> Result<Self> {
        let (outline, mut budget) = (Outline::new(&subject.texts()), Budget::new(effort));
        let (machine, io) = subject.boot(0)?;
        let keyboard = Keyboard::new(subject.spec(), machine.as_ref());
        let mut first = Moment::new(Play::new(subject.spec(), machine, io, 0));
        let (mut coverage, mut audience) = (Coverage::new(&outline), Audience::new(&first.play));
        let Moment { play, counts, trail, .. } = &mut first;
        let opening = subject.unsupported().map(Verdict::Unsupported).unwrap_or_else(|| {
            opening::judge(play, &mut audience, &mut budget, |play, budget| {
                let (visits, _) = coverage.advance(play, counts, &outline, budget);
                remember(trail, &Vec::from_iter(visits.iter().map(|&(line, _)| line)));
            })
        });
        let (sites, moments, endings, failures, unsupported) = Default::default();
        let (dice, seeds, progressed) = (Dice::new(), 0, 0);
        Ok(Self {
            subject,
            outline,
            keyboard,
            budget,
            dice,
            coverage,
            audience,
            sites,
            moments,
            endings,
            failures,
            unsupported,
            first,
            opening,
            seeds,
            progressed,
        })
    }

    pub fn search(&mut self) {
        if self.subject.unsupported().is_some() {
            return;
        }
        if !self.first.play.is_over() {
            let first = self.first.fork(&mut self.budget);
            self.play_out(first);
        }
        while !self.budget.is_spent() && !self.is_exhausted() {
            // Another seed is another deal, board or secret, at the price of another opening.
            let is_affordable = 16 * self.first.play.cost * self.seeds < self.budget.spent;
            let moment = match self.moments.is_empty() || is_affordable && self.dice.one_in(8) {
                true if self.moments.is_empty() && self.seeds == IDLE_SEEDS => None,
                true => self.boot(),
                false => Some(self.return_to_a_moment()),
            };
            let Some(moment) = moment else { return };
            self.play_out(moment);
        }
    }

    /// Whether every line has run, and nothing new has come of a long search since.
    fn is_exhausted(&self) -> bool {
        self.coverage.lines_run() == self.coverage.lines()
            && self.budget.spent > self.progressed + self.budget.total / 3
    }

    fn boot(&mut self) -> Option<Moment> {
        self.seeds += 1;
        self.budget.spend(effort::BOOT);
        let (machine, io) = self.subject.boot(self.seeds).ok()?;
        Some(Moment::new(Play::new(self.subject.spec(), machine, io, self.seeds)))
    }

    fn return_to_a_moment(&mut self) -> Moment {
        let rivals = [(); 3].map(|()| self.dice.below(self.moments.len()));
        let chosen = rivals.into_iter().min_by_key(|&index| self.moments[index].returns).unwrap_or(0);
        self.moments[chosen].returns += 1;
        self.moments[chosen].fork(&mut self.budget)
    }

    fn play_out(&mut self, mut moment: Moment) {
        let (patience, mut dull) = (self.dice.among(PATIENCE), 0);
        let (_, mut novelty) = self.run_to_next_read(&mut moment);
        if self.moments.is_empty() {
            novelty = Novelty::Edge;
        }
        while moment.play.wants_a_move() && dull < patience && moment.play.seconds() < LONGEST_PLAY {
            if novelty > Novelty::None {
                self.keep(&moment, novelty);
            }
            if self.budget.is_spent() {
                return;
            }
            novelty = self.make_a_move(&mut moment);
            dull = if novelty == Novelty::None { dull + 1 } else { 0 };
        }
        if let Status::Over(stop) = &moment.play.status {
            self.note_stop(stop, &moment);
        }
        let has_ended = matches!(moment.play.status, Status::Busy | Status::Over(Stop::End));
        if has_ended && novelty == Novelty::Edge && self.endings.len() < ENDINGS {
            self.endings.push(moment.play);
        }
    }

    fn keep(&mut self, moment: &Moment, novelty: Novelty) {
        const HANDICAP: usize = 3;
        let returns = if novelty == Novelty::Edge { 0 } else { HANDICAP };
        let kept = Moment { returns, ..moment.fork(&mut self.budget) };
        if self.moments.len() < MOST_MOMENTS {
            self.moments.push(kept);
        } else if let Some(stalest) = self.moments.iter_mut().max_by_key(|moment| moment.returns) {
            *stalest = kept;
        }
    }

    pub fn site_key(&self, play: &Play) -> SiteKey {
        let at = play.machine.location().and_then(|location| self.outline.position(&location));
        (at.unwrap_or_default(), play.status == Status::Blocked)
    }

    fn make_a_move(&mut self, moment: &mut Moment) -> Novelty {
        let key @ (at, is_blocked) = self.site_key(&moment.play);
        let Self { outline, keyboard, coverage, dice, sites, budget, .. } = self;
        let site = sites.entry(key).or_insert_with(|| {
            Site::new(at, is_blocked && takes_line(&moment.play, budget), outline, keyboard)
        });
        let repeats =
            if moment.streak.0 == at && !moment.play.moves.is_empty() { moment.streak.1 } else { 0 };
        let lately = moment.trail.iter().rev().take(if is_blocked { 0 } else { TRAIL }).chain([&at.line]);
        let lately = lately.filter_map(|&line| outline.line(Position { line, ..at }));
        let keyed = lately.fold(Variables::default(), |keyed, line| keyed | line.keyed);

        let choice =
            site.choose(&moment.play, keyed, repeats, &mut Chooser { outline, coverage, keyboard, dice });
        moment.streak = (at, repeats + 1);
        moment.taint.answer(&choice);
        moment.play.make(choice.action.clone(), budget);
        let (followers, novelty) = self.run_to_next_read(moment);

        let site = self.sites.get_mut(&key).expect("it was just entered");
        site.learn(&followers, choice.answered, &self.outline, &self.keyboard);
        if novelty == Novelty::Edge {
            site.reward(&choice.action);
        }
        novelty
    }

    /// Gives the first few different lines that ran, and what was new.
    fn run_to_next_read(&mut self, moment: &mut Moment) -> (Vec<u32>, Novelty) {
        let (mut followers, mut novelty, mut fresh) = (Vec::new(), Novelty::None, moment.play.seconds());
        while moment.play.status == Status::Busy && !self.budget.is_spent() {
            let (lines, found) = moment.advance(&mut self.coverage, &self.outline, &mut self.budget);
            for line in lines.into_iter().take(4 * FOLLOWERS) {
                if followers.len() < FOLLOWERS && !followers.contains(&line) {
                    followers.push(line);
                }
            }
            novelty = novelty.max(found);
            if found == Novelty::Edge {
                (fresh, self.progressed) = (moment.play.seconds(), self.budget.spent);
            }
            if moment.play.seconds() > LONGEST_PLAY.min(fresh + LONGEST_BUSY) {
                break;
            }
        }
        if novelty > Novelty::None {
            self.audience.look(&mut moment.play, &mut self.budget);
        }
        (followers, novelty)
    }

    fn note_stop(&mut self, stop: &Stop, moment: &Moment) {
        let Some(fault) = stop.fault() else { return };
        let failure = Failure::new(fault, &moment.play, moment.latest_lines());
        if matches!(stop, Stop::Unsupported(_)) {
            self.unsupported.get_or_insert(failure);
        } else {
            let at = fault.location.as_ref().and_then(|location| self.outline.position(location));
            self.failures.add(at, failure, moment.taint.excuses(at, &self.outline));
        }
    }

    pub fn conclude(self) -> Trial {
        let best = self.most_telling();
        let trial = Trial {
            verdict: self.opening.clone(),
            keys: String::new(),
            seed: 0,
            lines_run: self.coverage.lines_run(),
            lines: self.coverage.lines(),
            trail: self.first.latest_lines(),
            diagnosis: self.first.play.machine.diagnosis(),
            picture: best.machine.picture(),
        };
        match self.opening {
            Verdict::Fails(_) | Verdict::Unsupported(_) | Verdict::Stalls(Stall::OverAtOnce) => return trial,
            Verdict::Stalls(Stall::Blank) | Verdict::Plays | Verdict::Finishes => {}
        }
        let own = self
            .failures
            .own(&self.coverage, &self.outline)
            .into_iter()
            .map(|f| (f, Verdict::Fails(f.fault.clone())));
        let lacking = self.unsupported.iter().map(|f| (f, Verdict::Unsupported(f.fault.clone())));
        let mut budget = Budget { total: self.budget.total / 4, spent: 0 };
        for (failure, verdict) in own.chain(lacking) {
            if let Some(moves) = shrink::shrink(self.subject, failure, &mut budget) {
                let Failure { seed, trail, diagnosis, .. } = failure.clone();
                return Trial { verdict, keys: moves::spell(&moves), seed, trail, diagnosis, ..trial };
            }
        }
        let ends = self.first.play.is_over() || self.endings.iter().any(Play::is_over);
        let verdict = match (self.audience.is_served(), self.sites.is_empty() && ends) {
            (false, _) => return trial,
            (true, true) => Verdict::Finishes,
            (true, false) => Verdict::Plays,
        };
        Trial {
            verdict,
            keys: moves::spell(&best.moves),
            seed: best.seed,
            trail: Vec::new(),
            diagnosis: None,
            ..trial
        }
    }

    /// The play that shows the program best: one that has got far, is where most moves are made, and looks it.
    fn most_telling(&self) -> &Play {
        let moves_at =
            |moment: &Moment| self.sites.get(&self.site_key(&moment.play)).map_or(0, |site| site.moves);
        let mut sitters = Vec::from_iter(&self.moments);
        sitters.sort_by_cached_key(|moment| {
            std::cmp::Reverse(moment.counts.breadth() * moves_at(moment).isqrt())
        });
        let spacing = (sitters.len() / (2 * SITTINGS)).max(1);
        let sitters = sitters.into_iter().step_by(spacing).take(SITTINGS).map(|moment| &moment.play);
        let appeal = |play: &&Play| portrait::appeal(&play.machine.picture());
        let others = [&self.first.play].into_iter().filter(|_| self.moments.is_empty()).chain(&self.endings);
        others.chain(sitters.rev()).max_by_key(appeal).unwrap_or(&self.first.play)
    }
}

/// Whether a program that waits for a key is in a line editor, which takes one and runs nothing.
fn takes_line(play: &Play, budget: &mut Budget) -> bool {
    const LONGEST_ECHO: f64 = 2.0;
    let mut probe = play.fork(budget);
    probe.make(Action::key(Key::Char('1')), budget);
    while probe.status == Status::Busy && probe.idle_seconds() < LONGEST_ECHO {
        probe.advance_unwatched(budget);
    }
    probe.status == Status::Blocked && probe.io.probe.steps == play.io.probe.steps
}
