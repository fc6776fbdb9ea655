//! Printed checksums as evidence.
//!
//! A code was scanned like the rest of the page, so it may be what is misread.

use super::amend::amend;
use super::{LONGEST_LINE, Patient, Program, marks};
use crate::checksum::Scheme;
use crate::cost::{Bits, NEVER, bits};

/// A reading that nothing else explains could have any of a byte's codes. The rest makes up for what any
/// change to a legal line pays, since a wrong checksum shows that this one needs a change.
const ANY_CODE: Bits = 8.0 + 3.0;
/// What a misreading costs more in the code. Doubting that must not come cheaper than doubting the line, whose
/// digits the page has shown to be read well.
const IN_THE_CODE: Bits = 3.5;
/// The line has lost its underlining or inverse video in a place that would account for its code.
const MARKED: Bits = 4.0;
/// A scheme is the page's if at least one line in this many agrees with it.
const AGREEING_SHARE: usize = 8;
/// How many lines are tried under each scheme.
const SAMPLE: usize = 100;

pub struct Proof {
    pub scheme: Scheme,
    /// The cost of a code that disagrees for a reason that cannot be found, such as lost underlining.
    unexplained: Bits,
}

impl Proof {
    /// The scheme that most of the best readings so far agree with.
    pub(super) fn detect(program: &Program, patients: &[Patient]) -> Option<Self> {
        let printed = patients.iter().filter_map(|patient| {
            Some((patient.draft.checksum.as_ref()?, program.listed(patient, &patient.best.text)))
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
    fn checksum_cost(&self, patient: &Patient, text: &str) -> Bits {
        let (Some(proof), Some(printed)) = (&self.proof, &patient.draft.checksum) else { return 0.0 };
        let code = proof.scheme.code(self.dialect, &self.listed(patient, text));
        if code.chars().count() != printed.chars().count() {
            return proof.unexplained;
        }
        let wrong = code.chars().zip(printed.chars()).filter(|pair| pair.0 != pair.1);
        let misread: Bits = wrong.map(|(meant, seen)| self.channel.swap(meant, seen) + IN_THE_CODE).sum();
        misread.min(proof.unexplained)
    }

    /// Whether a checksum is printed beside a line that its best reading does not have.
    pub fn is_refuted(&self, patient: &Patient) -> bool {
        self.checksum_cost(patient, &patient.best.text) > 0.0
    }
}

pub fn settle(program: &mut Program, patients: &mut [Patient]) {
    program.proof = Proof::detect(program, patients);
    if program.proof.is_none() {
        return;
    }
    for (position, patient) in patients.iter_mut().enumerate() {
        let Some(printed) = &patient.draft.checksum else { continue };
        if !patient.best.is_legal || patient.seen.text.len() > LONGEST_LINE {
            continue;
        }
        let best = patient.best.text.clone();
        let may_be_marked = program.is_refuted(patient)
            && !marks::fitting(program, &program.listed(patient, &best), printed).is_empty();
        let check = |program: &Program, patient: &Patient, text: &str| {
            program.checksum_cost(patient, text).min(if may_be_marked && text == best {
                MARKED
            } else {
                NEVER
            })
        };
        if amend(program, patient, position, check) {
            patient.passes = Some(format!("this gives the printed checksum {printed}"));
        }
    }
}
