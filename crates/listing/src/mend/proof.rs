//! Printed checksums as evidence.
//!
//! A code was scanned like the rest of the page, so it may be what is misread.

use super::amend::amend;
use super::{LONGEST_LINE, LineState, Program, marks};
use crate::checksum::Scheme;
use crate::cost::{Bits, NEVER, bits};

/// A reading that nothing else explains could have any of a byte's codes. The rest makes up for what any
/// change to a legal line pays, since a wrong checksum shows that this one needs a change.
const ANY_CODE: Bits = 8.0 + 4.5;
/// What a misreading costs more in the code. Doubting that must not come cheaper than doubting the line, whose
/// digits the page has shown to be read well.
const IN_THE_CODE: Bits = 5.0;
/// The line has lost its underlining or inverse video in a place that would account for its code.
const MARKED: Bits = 4.0;
/// A scheme is the page's if at least one line in this many agrees with it.
const AGREEING_SHARE: usize = 8;
/// How many lines are tried under each scheme.
const SAMPLE: usize = 100;

pub struct ChecksumEvidence {
    pub scheme: Scheme,
    /// The cost of a code that disagrees for a reason that cannot be found, such as lost underlining.
    unexplained: Bits,
}

impl ChecksumEvidence {
    /// The scheme that most of the best readings so far agree with.
    pub(super) fn detect(program: &Program, states: &[LineState]) -> Option<Self> {
        let printed = states.iter().filter_map(|state| {
            Some((state.draft.checksum.as_ref()?, program.listed(state, &state.best.text)))
        });
        let printed: Vec<_> = printed.take(SAMPLE).collect();
        let agreeing = |scheme: Scheme| {
            printed.iter().filter(|(code, line)| scheme.code(program.dialect, line) == **code).count()
        };
        let (agreeing, scheme) =
            Scheme::ALL.into_iter().map(|scheme| (agreeing(scheme), scheme)).max_by_key(|best| best.0)?;
        let enough = agreeing * AGREEING_SHARE >= printed.len() && agreeing > usize::from(printed.len() > 2);
        // The line being judged is left out of the count of those that disagree.
        let others = (printed.len() - agreeing).saturating_sub(1) as f32;
        enough.then(|| Self {
            scheme,
            unexplained: ANY_CODE + bits((others + 0.5) / (printed.len() + 1) as f32),
        })
    }
}

impl Program<'_> {
    /// The cost of the checksum that is printed beside a line, if this is the line's text.
    fn checksum_cost(&self, state: &LineState, text: &str) -> Bits {
        let (Some(proof), Some(printed)) = (&self.proof, &state.draft.checksum) else { return 0.0 };
        let code = proof.scheme.code(self.dialect, &self.listed(state, text));
        if code.chars().count() != printed.chars().count() {
            return proof.unexplained;
        }
        let wrong = code.chars().zip(printed.chars()).filter(|pair| pair.0 != pair.1);
        let misread: Bits = wrong.map(|(meant, seen)| self.channel.swap(meant, seen) + IN_THE_CODE).sum();
        misread.min(proof.unexplained)
    }

    /// Whether a checksum is printed beside a line that its best reading does not have.
    pub fn is_refuted(&self, state: &LineState) -> bool {
        self.checksum_cost(state, &state.best.text) > 0.0
    }
}

pub fn settle(program: &mut Program, states: &mut [LineState]) {
    program.proof = ChecksumEvidence::detect(program, states);
    if program.proof.is_none() {
        return;
    }
    for (position, state) in states.iter_mut().enumerate() {
        let Some(printed) = &state.draft.checksum else { continue };
        if !state.best.is_legal || state.seen.text.len() > LONGEST_LINE {
            continue;
        }
        let best = state.best.text.clone();
        let may_be_marked = program.is_refuted(state)
            && !marks::fitting(program, &program.listed(state, &best), printed).is_empty();
        let check = |program: &Program, state: &LineState, text: &str| {
            program.checksum_cost(state, text).min(if may_be_marked && text == best { MARKED } else { NEVER })
        };
        if amend(program, state, position, check) {
            state.passes = Some(format!("this gives the printed checksum {printed}"));
        }
    }
}
