//! Breakpoints, single steps, the trace of lines and their profile.

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Probe {
    /// Lines to halt before.
    pub breakpoints: BTreeSet<u32>,
    /// Halt before every step.
    pub stepping: bool,
    /// The lines begun since the host last emptied it, if it wants them.
    pub trace: Option<Vec<u32>>,
    /// The same lines, each with the number of steps that ran before the next began.
    pub profile: Option<Vec<(u32, u32)>>,
    /// How many steps have run while it was armed.
    pub steps: u64,
    /// The machine halted before a step, and is about to report that step again.
    halted: bool,
}

impl Probe {
    /// Whether [`halts`](Self::halts) has to be asked. It cannot change during one call of `run`.
    #[inline]
    pub fn is_armed(&self) -> bool {
        let is_recording = self.trace.is_some() || self.profile.is_some();
        self.stepping || self.halted || is_recording || !self.breakpoints.is_empty()
    }

    /// Reports the statement, or instruction of machine code, that is about to run, with its line if it is the
    /// first step there. On `true` the machine returns [`Stop::Break`](crate::Stop::Break) without running it,
    /// and asks again when it resumes.
    pub fn halts(&mut self, begins: Option<u32>) -> bool {
        let wanted = self.stepping || begins.is_some_and(|line| self.breakpoints.contains(&line));
        self.halted = wanted && !self.halted;
        if !self.halted {
            self.record(begins);
        }
        self.halted
    }

    fn record(&mut self, begins: Option<u32>) {
        self.steps += 1;
        if let Some(trace) = &mut self.trace {
            trace.extend(begins);
        }
        if let Some(profile) = &mut self.profile {
            profile.extend(begins.map(|line| (line, 0)));
            if let Some((_, steps)) = profile.last_mut() {
                *steps = steps.saturating_add(1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_breakpoint_halts_once_a_visit_and_is_traced_once() {
        let mut probe = Probe { breakpoints: [20].into(), trace: Some(Vec::new()), ..Probe::default() };
        let halts = [Some(10), Some(20), Some(20), None, Some(20)].map(|step| probe.halts(step));
        assert_eq!(halts, [false, true, false, false, true]);
        assert_eq!(probe.trace, Some(vec![10, 20]));
    }

    #[test]
    fn the_profile_counts_the_steps_of_each_visit() {
        let mut probe = Probe { profile: Some(Vec::new()), ..Probe::default() };
        assert_eq!([Some(10), None, None, Some(10)].map(|step| probe.halts(step)), [false; 4]);
        assert_eq!((probe.profile, probe.steps), (Some(vec![(10, 3), (10, 1)]), 4));
    }
}
