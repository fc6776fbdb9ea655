//! Which machine each program is for: by what the page says, then by its code, then by its neighbours.

use typein_machine::DialectKind;

use super::program::{EVEN, Outline, Program, RULED_OUT, SLIGHT};

/// What it costs a machine not to be able to read one part of a version.
const UNREADABLE: f32 = 1000.0;
/// Two inputs with other line numbers are for two machines only if no machine comes this near to suiting both.
const IRRECONCILABLE: f32 = 30.0;
/// The same for two that have most of their line numbers in common.
const AT_ODDS: f32 = 2.0;

impl Outline {
    pub(super) fn choose_machines(&mut self, story: usize) {
        let programs = self.stories[story].programs.clone();
        let is_calculator = |at: &usize| self.programs[*at].kind() == DialectKind::Calculator;
        let calculators: Vec<usize> = programs.clone().filter(is_calculator).collect();
        let around: Vec<usize> = programs.clone().filter(|&at| self.programs[at].patch().is_none()).collect();
        let around: Vec<f32> =
            (0..self.names.count()).map(|machine| self.shortfall(&around, machine)).collect();
        for program in programs.clone() {
            let this = &self.programs[program];
            let together = if this.kind() == DialectKind::Calculator { &calculators } else { &this.version };
            let mut candidates = self.candidates(program);
            for &part in together {
                narrow(&mut candidates, |machine| self.programs[part].audience.admits(machine));
            }
            // What needs changing for the 64 was written for something else.
            let patches = self.programs[programs.clone()].iter();
            for patch in patches.filter(|patch| patch.base.is_some_and(|base| together.contains(&base))) {
                narrow(&mut candidates, |machine| !patch.audience.machines.contains(&machine));
            }
            let totals = candidates.iter().map(|&machine| self.shortfall(together, machine));
            let least = totals.fold(f32::INFINITY, f32::min);
            candidates.retain(|&machine| self.shortfall(together, machine) < least + EVEN);
            // Where the code leaves it open, an example is for the machine of the listings around it.
            let likeliest = candidates.into_iter().min_by(|&a, &b| around[a].total_cmp(&around[b]));
            self.programs[program].machine = likeliest.unwrap_or(0);
        }
    }

    /// In a book that is nearly all for one machine, damage is a likelier reason for slight signs of another.
    pub(super) fn follow_the_majority(&mut self) {
        let mut shares = vec![0; self.names.count()];
        self.programs.iter().for_each(|program| shares[program.machine] += program.size());
        let usual = shares.iter().position(|share| 4 * share >= 3 * shares.iter().sum::<usize>());
        let Some(usual) = usual.filter(|_| self.is_crowded()) else { return };
        for program in &mut self.programs {
            let is_free = program.audience.is_empty() && program.version.len() == 1;
            if is_free && program.shortfall(usual).is_some_and(|shortfall| shortfall < SLIGHT) {
                program.machine = usual;
            }
        }
    }

    /// How far a machine falls short of the best for each of some programs, in all.
    pub(super) fn shortfall(&self, programs: &[usize], machine: usize) -> f32 {
        programs.iter().map(|&program| self.programs[program].shortfall(machine).unwrap_or(UNREADABLE)).sum()
    }

    /// The machines that a program may be for: those that the page names, else the families that the code suits.
    pub(super) fn candidates(&self, program: usize) -> Vec<usize> {
        let this = &self.programs[program];
        if this.audience.machines.is_empty() {
            (0..self.names.count())
                .filter(|&machine| this.suits_family(&self.names, machine, RULED_OUT))
                .collect()
        } else {
            this.audience.machines.clone()
        }
    }

    /// Whether two programs of different inputs are for different machines, and so not to be entered together.
    pub(super) fn are_versions(&self, a: &Program, b: &Program) -> bool {
        let named = |program: &Program| !program.audience.is_empty();
        if named(a) && named(b) || a.captioned_foreign().is_some() || b.captioned_foreign().is_some() {
            let shares_one = a.audience.machines.iter().any(|machine| b.audience.machines.contains(machine));
            return !shares_one && (a.foreign().is_none() || a.foreign() != b.foreign());
        }
        let is_basic = [a.kind(), b.kind()] == [DialectKind::Basic; 2];
        let is_rewritten = is_basic && 2 * a.shared_numbers(b) > a.lines.len().max(b.lines.len());
        let cost = |program: &Program, machine: usize| match program.audience.machines.contains(&machine) {
            true => 0.0,
            false if named(program) => UNREADABLE,
            false => program.shortfall(machine).unwrap_or(UNREADABLE),
        };
        let least = (0..self.names.count())
            .map(|machine| cost(a, machine) + cost(b, machine))
            .fold(UNREADABLE, f32::min);
        if is_rewritten { least >= AT_ODDS || a.foreign != b.foreign } else { least >= IRRECONCILABLE }
    }
}

/// Keeps the machines that pass, unless none does.
fn narrow(machines: &mut Vec<usize>, passes: impl Fn(usize) -> bool) {
    if machines.iter().any(|&machine| passes(machine)) {
        machines.retain(|&machine| passes(machine));
    }
}
