//! Which version to run, and which programs a machine may be given.

use std::cmp::Reverse;

use typein_machine::DialectKind;

use super::program::{EVEN, Outline, RULED_OUT};
use crate::chain;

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
    /// The program that starts the longest version, for one machine or for any. It is in the first input that has
    /// one, unless a later input is a longer version for another machine.
    pub fn longest_version(&self, wanted: Option<usize>) -> Option<usize> {
        let mut longest = self.fresh_inputs.iter().filter_map(|&input| self.longest_in(input, wanted));
        let first = longest.next()?;
        let rivals = longest.filter(|&other| {
            !self.inputs[self.programs[other].input].is_medium
                && self.are_versions(&self.programs[first], &self.programs[other])
        });
        [first].into_iter().chain(rivals).min_by_key(|&program| Reverse(self.weight(program, wanted)))
    }

    pub(super) fn find_fresh_inputs(&self) -> impl Iterator<Item = usize> {
        let mut reach = 0;
        (0..self.inputs.len()).filter(move |&input| {
            let is_fresh = input >= reach;
            reach = self.starting_in(input).map(|program| self.inputs(program).end).fold(reach, usize::max);
            is_fresh
        })
    }

    /// The same as [`longest_version`](Self::longest_version), within one input and its further pages.
    pub(super) fn longest_in(&self, input: usize, wanted: Option<usize>) -> Option<usize> {
        let mut programs = self.starting_in(input);
        if self.inputs[input].is_native {
            return programs.next();
        }
        let mut at = programs.start;
        while at < programs.end {
            programs.end = programs.end.max(self.starting_in(self.programs[at].last_input).end);
            at += 1;
        }
        let starts = programs.filter(|&program| self.starts_version(program)).rev();
        let best = starts
            .filter_map(|program| Some((self.weight(program, wanted)?, program)))
            .max_by_key(|pair| pair.0)?
            .1;
        // An example in the prose is no substitute for a version that the article lacks.
        let is_refused = |other: usize| wanted.is_some_and(|machine| !self.runs_on(other, machine));
        let is_stand_in = self.programs[best].is_snippet()
            && self
                .siblings(best)
                .any(|other| !self.programs[other].audience.is_empty() && is_refused(other))
            && self.programs[best].audience.is_empty()
            && self.siblings(best).any(|other| self.length(other) > self.length(best));
        (!is_stand_in).then_some(best)
    }

    /// What speaks for running a program: its rank, then its length.
    fn weight(&self, program: usize, wanted: Option<usize>) -> Option<([bool; 3], usize)> {
        let this = &self.programs[program];
        let claim = wanted.map_or(Some(Claim::Even), |machine| self.claim(program, machine))?;
        let is_variant = self.is_variant(program) || wanted.is_none() && this.patch().is_some();
        Some((
            [this.foreign().is_none(), !is_variant, !self.is_source(program)],
            claim as usize * self.length(program),
        ))
    }

    /// Whether a listing may be run on a machine. One that the page gives to another may not.
    pub fn runs_on(&self, program: usize, machine: usize) -> bool {
        self.claim(program, machine).is_some()
    }

    /// Whether a listing is for this machine, as against being one that could be forced on it.
    pub fn is_for(&self, program: usize, machine: usize) -> bool {
        self.claim(program, machine) > Some(Claim::Forced) && self.programs[program].foreign.is_none()
    }

    /// The listings that start the other versions of the same article, examples aside.
    pub fn other_versions(&self, program: usize) -> Vec<usize> {
        let own = self.parts(program);
        let loads = if self.is_native(program) { chain::loads(self.lines(program)) } else { Vec::new() };
        let is_loaded = |name: &str| loads.iter().any(|load| load.is_of(name));
        let is_other = |&other: &usize| {
            let is_same = match self.programs[program].base {
                Some(_) => {
                    self.programs[other].base.is_some()
                        && self.programs[other].audience == self.programs[program].audience
                }
                None => own.contains(&other) || self.name(other).is_some_and(is_loaded),
            };
            let is_aside = self.programs[other].is_snippet() && 4 * self.length(other) < self.length(program);
            other != program && !is_same && !is_aside && self.starts_version(other)
        };
        self.siblings(program).filter(is_other).collect()
    }

    fn claim(&self, program: usize, machine: usize) -> Option<Claim> {
        let this = &self.programs[program];
        if this.patch().is_some() {
            return (this.base.is_some() && this.audience.admits(machine)).then_some(Claim::Captioned);
        }
        let (shortfall, related) = (this.shortfall(machine), self.names.are_kin(machine, this.machine));
        let named =
            this.version.iter().map(|&part| &self.programs[part].audience).find(|named| !named.is_empty());
        match named {
            _ if shortfall.is_none() && named.is_some() && !related => None,
            Some(named) if named.admits(machine) => {
                // Its patch for this machine comes before it.
                let is_patch = |other: usize| {
                    let other = &self.programs[other];
                    other.base.is_some_and(|base| this.version.contains(&base))
                        && other.audience.admits(machine)
                };
                Some(if self.siblings(program).any(is_patch) { Claim::Detected } else { Claim::Captioned })
            }
            // An article's only version may run on a relative, if nothing in it speaks against that.
            Some(_) => {
                let alone = self
                    .siblings(program)
                    .all(|other| this.version.contains(&other) || self.programs[other].is_snippet());
                let even = |&part: &usize| {
                    let [own, other] =
                        [this.machine, machine].map(|each| self.programs[part].shortfall(each));
                    own.zip(other).is_some_and(|(own, other)| other - own < RULED_OUT)
                };
                (related
                    && alone
                    && self.programs[program].foreign().is_none()
                    && this.version.iter().all(even))
                .then_some(Claim::Related)
            }
            None if shortfall.is_none() && this.kind() != DialectKind::Basic => None,
            None if this.machine == machine => Some(Claim::Detected),
            None if shortfall.is_some_and(|shortfall| shortfall < EVEN) => Some(Claim::Even),
            None => Some(if related { Claim::Related } else { Claim::Forced }),
        }
    }

    fn starts_version(&self, program: usize) -> bool {
        let this = &self.programs[program];
        match this.base {
            Some(_) => self.patches(program).first().is_some_and(|(_, first)| first.rows == this.rows),
            None => this.patch().is_none() && this.version[0] == program,
        }
    }

    /// Whether this is a patch for the very machines that its listing is for, and so a matter of choice.
    fn is_variant(&self, program: usize) -> bool {
        let this = &self.programs[program];
        this.base.is_some_and(|base| self.programs[base].audience == this.audience)
    }

    /// Whether this is the assembly source of a program that the article also prints ready to run.
    fn is_source(&self, program: usize) -> bool {
        let is_runnable = |other: usize| {
            self.programs[other].kind() == DialectKind::Basic && !self.programs[other].is_snippet()
        };
        let says_source = |title: &str| pattern!(r"(?i)source|assembl").is_match(title);
        self.programs[program].caption.as_ref().is_some_and(|caption| says_source(&caption.title))
            && matches!(self.programs[program].kind(), DialectKind::Assembly | DialectKind::Dump)
            && self.siblings(program).any(is_runnable)
    }

    /// The bytes of text in a listing's version.
    fn length(&self, program: usize) -> usize {
        let version = &self.programs[self.programs[program].base.unwrap_or(program)].version;
        version.iter().map(|&part| self.programs[part].size()).sum()
    }
}
