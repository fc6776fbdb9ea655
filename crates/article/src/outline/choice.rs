//! Which machine each version is for, and which version to run.

use super::{Language, Listing, Outline, Sketch};

/// Scores that differ by less than this are even.
const EVEN: f32 = 0.25;
/// A family that scores this much less than another cannot have been meant.
const RULED_OUT: f32 = 2.5;
/// A lead of less than this is worth about one line that only one dialect takes.
const SLIGHT: f32 = 6.0;
/// What it costs a machine not to be able to read one part of a version.
const UNREADABLE: f32 = 1000.0;

/// How well a listing answers a request for one machine, as a weight on its length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It seems to be another family's, but only the code says so.
    Forced = 1,
    /// It seems to be for another machine of the family.
    Related = 2,
    /// It suits this machine as well as any.
    Even = 4,
    Detected = 16,
    Captioned = 32,
}

impl Outline {
    /// The listing that starts the longest version, for one machine or for any.
    pub fn longest_version(&self, wanted: Option<usize>) -> Option<usize> {
        let weight = |listing: usize| {
            let claim = wanted.map_or(Some(Claim::Even), |machine| self.claim(listing, machine))?;
            let is_variant =
                self.is_variant(listing) || wanted.is_none() && self.sketch(listing).patch.is_some();
            let rank = (self.foreign(listing).is_none(), !is_variant, !self.is_source(listing));
            Some((rank, claim as usize * self.length(listing)))
        };
        let starts = (0..self.listings.len()).filter(|&listing| self.starts_version(listing));
        let best =
            starts.rev().filter_map(|listing| Some((weight(listing)?, listing))).max_by_key(|pair| pair.0)?.1;
        // An example in the prose is no substitute for a version that the article lacks.
        let is_refused = |other: usize| wanted.is_some_and(|machine| !self.runs_on(other, machine));
        let is_stand_in = self.listings[best].is_snippet()
            && self
                .siblings(best)
                .any(|other| !self.listings[other].audience.is_empty() && is_refused(other))
            && self.listings[best].audience.is_empty()
            && self.siblings(best).any(|other| self.length(other) > self.length(best));
        (!is_stand_in).then_some(best)
    }

    /// Whether a listing may be run on a machine. One that the page gives to another may not.
    pub fn runs_on(&self, listing: usize, machine: usize) -> bool {
        self.claim(listing, machine).is_some()
    }

    /// Whether a listing is for this machine, as against being one that could be forced on it.
    pub fn is_for(&self, listing: usize, machine: usize) -> bool {
        self.claim(listing, machine) > Some(Claim::Forced)
    }

    /// The listings that start the other versions of the same article, examples aside.
    pub fn other_versions(&self, listing: usize) -> Vec<usize> {
        let own = self.parts(listing);
        let is_other = |&other: &usize| {
            let is_same = match self.listings[listing].base {
                Some(_) => {
                    self.listings[other].base.is_some()
                        && self.listings[other].audience == self.listings[listing].audience
                }
                None => own.contains(&other),
            };
            let is_aside = self.listings[other].is_snippet() && 4 * self.length(other) < self.length(listing);
            other != listing && !is_same && !is_aside && self.starts_version(other)
        };
        self.siblings(listing).filter(is_other).collect()
    }

    pub(super) fn choose_machines(&mut self, story: usize) {
        let listings = self.stories[story].listings.clone();
        for listing in listings.clone() {
            let together: Vec<usize> = match self.sketch(listing).language {
                Language::Calculator => {
                    listings.clone().filter(|&l| self.sketch(l).language == Language::Calculator).collect()
                }
                _ => self.listings[listing].version.clone(),
            };
            let mut candidates = self.candidates(listing);
            for &part in &together {
                narrow(&mut candidates, |machine| self.listings[part].audience.admits(machine));
            }
            // What needs changing for the 64 was written for something else.
            for patch in listings
                .clone()
                .filter(|&l| self.listings[l].base.is_some_and(|base| together.contains(&base)))
            {
                narrow(&mut candidates, |machine| !self.listings[patch].audience.machines.contains(&machine));
            }
            let total = |group: &[usize], machine: usize| -> f32 {
                group.iter().map(|&part| self.sketch(part).shortfall(machine).unwrap_or(UNREADABLE)).sum()
            };
            let least =
                candidates.iter().map(|&machine| total(&together, machine)).fold(f32::INFINITY, f32::min);
            candidates.retain(|&machine| total(&together, machine) < least + EVEN);
            // Where the code leaves it open, an example is for the machine of the listings around it.
            let around: Vec<usize> = listings.clone().filter(|&l| self.sketch(l).patch.is_none()).collect();
            let likeliest =
                candidates.into_iter().min_by(|&a, &b| total(&around, a).total_cmp(&total(&around, b)));
            self.listings[listing].machine = likeliest.unwrap_or(0);
        }
    }

    /// In a book that is nearly all for one machine, damage is a likelier reason for slight signs of another.
    pub(super) fn follow_the_majority(&mut self) {
        let bytes =
            |listing: &Listing| listing.sketch.lines.iter().map(|line| line.text.len()).sum::<usize>();
        let share =
            |machine: usize| self.listings.iter().filter(|l| l.machine == machine).map(bytes).sum::<usize>();
        let all: usize = self.listings.iter().map(bytes).sum();
        let usual = (0..self.names.count()).find(|&machine| 4 * share(machine) >= 3 * all);
        let Some(usual) = usual.filter(|_| self.is_crowded()) else { return };
        for listing in self
            .listings
            .iter_mut()
            .filter(|listing| listing.audience.is_empty() && listing.version.len() == 1)
        {
            if listing.sketch.shortfall(usual).is_some_and(|shortfall| shortfall < SLIGHT) {
                listing.machine = usual;
            }
        }
    }

    /// The machines that a listing may be for: those that the page names, else the families that the code suits.
    pub(super) fn candidates(&self, listing: usize) -> Vec<usize> {
        let listing = &self.listings[listing];
        let mut machines: Vec<usize> = (0..self.names.count()).collect();
        narrow(&mut machines, |machine| listing.audience.machines.contains(&machine));
        if listing.audience.machines.is_empty() {
            machines.retain(|&machine| self.suits_family(&listing.sketch, machine));
        }
        machines
    }

    pub(super) fn suits_family(&self, sketch: &Sketch, machine: usize) -> bool {
        let mut family = (0..self.names.count()).filter(|&other| self.names.are_kin(machine, other));
        family.any(|other| sketch.shortfall(other).is_some_and(|shortfall| shortfall < RULED_OUT))
    }

    fn claim(&self, listing: usize, machine: usize) -> Option<Claim> {
        let this = &self.listings[listing];
        if this.sketch.patch.is_some() {
            return (this.base.is_some() && this.audience.admits(machine)).then_some(Claim::Captioned);
        }
        let (shortfall, related) =
            (this.sketch.shortfall(machine), self.names.are_kin(machine, this.machine));
        let named =
            this.version.iter().map(|&part| &self.listings[part].audience).find(|named| !named.is_empty());
        match named {
            _ if shortfall.is_none() && named.is_some() && !related => None,
            Some(named) if named.admits(machine) => {
                // Its patch for this machine comes before it.
                let is_patch = |other: usize| {
                    let other = &self.listings[other];
                    other.base.is_some_and(|base| this.version.contains(&base))
                        && other.audience.admits(machine)
                };
                Some(if self.siblings(listing).any(is_patch) { Claim::Detected } else { Claim::Captioned })
            }
            // An article's only version may run on a relative, if nothing in it speaks against that.
            Some(_) => {
                let alone = self
                    .siblings(listing)
                    .all(|other| this.version.contains(&other) || self.listings[other].is_snippet());
                let even = |&part: &usize| {
                    self.sketch(part).lead(this.machine, machine).is_some_and(|lead| lead < RULED_OUT)
                };
                (related && alone && self.foreign(listing).is_none() && this.version.iter().all(even))
                    .then_some(Claim::Related)
            }
            None if shortfall.is_none() && this.sketch.language != Language::Basic => None,
            None if this.machine == machine => Some(Claim::Detected),
            None if shortfall.is_some_and(|shortfall| shortfall < EVEN) => Some(Claim::Even),
            None => Some(if related { Claim::Related } else { Claim::Forced }),
        }
    }

    fn starts_version(&self, listing: usize) -> bool {
        let this = &self.listings[listing];
        match this.base {
            Some(_) => self.patches(listing).first().is_some_and(|(_, first)| first.rows == this.sketch.rows),
            None => this.sketch.patch.is_none() && this.version[0] == listing,
        }
    }

    /// Whether this is a patch for the very machines that its listing is for, and so a matter of choice.
    fn is_variant(&self, listing: usize) -> bool {
        let this = &self.listings[listing];
        this.base.is_some_and(|base| self.listings[base].audience == this.audience)
    }

    /// Whether this is the assembly source of a program that the article also prints ready to run.
    fn is_source(&self, listing: usize) -> bool {
        let is_runnable = |other: usize| {
            self.sketch(other).language == Language::Basic && !self.listings[other].is_snippet()
        };
        let says_source = |title: &str| pattern!(r"(?i)source|assembl").is_match(title);
        self.caption(listing).is_some_and(|caption| says_source(&caption.title))
            && self.sketch(listing).language == Language::MachineCode
            && self.siblings(listing).any(is_runnable)
    }

    /// The bytes of text in a listing's version. Lines would make too much of assembly.
    fn length(&self, listing: usize) -> usize {
        let version = &self.listings[self.listings[listing].base.unwrap_or(listing)].version;
        version.iter().flat_map(|&part| &self.sketch(part).lines).map(|line| line.text.len()).sum()
    }
}

impl Sketch {
    /// How far a machine's score falls short of the best.
    fn shortfall(&self, machine: usize) -> Option<f32> {
        let best = self.scores.iter().flatten().copied().fold(f32::NEG_INFINITY, f32::max);
        Some(best - (*self.scores.get(machine)?)?)
    }

    fn lead(&self, machine: usize, over: usize) -> Option<f32> {
        Some(self.shortfall(over)? - self.shortfall(machine)?)
    }
}

/// Keeps the machines that pass, unless none does.
fn narrow(machines: &mut Vec<usize>, passes: impl Fn(usize) -> bool) {
    if machines.iter().any(|&machine| passes(machine)) {
        machines.retain(|&machine| passes(machine));
    }
}
