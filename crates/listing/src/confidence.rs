//! From the confidence of each finding to that in the whole program.

use typein_machine::Finding;

use crate::cost::bits;
use crate::fitted::{Feature, Features};

/// Findings that come to longer odds than these, for or against, say no more.
const LONGEST_ODDS: f32 = 9.0;

/// The chance that the listing is wrong at a finding's place, as it stands.
pub fn risk(finding: &Finding) -> f32 {
    if finding.kind.is_applied() { 1.0 - finding.confidence } else { finding.confidence }
}

/// The chance that no line of a program is wrong, given all its findings. Damage that was seen suggests more that
/// was not, and that is allowed for. With no findings there is nothing to go by, and the chance is 1.
pub fn chance_whole<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> f32 {
    evidence(findings).map_or(1.0, |features| features.chance())
}

/// What that chance is made of.
pub fn evidence<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Option<Features> {
    let findings = Some(Vec::from_iter(findings)).filter(|findings| !findings.is_empty())?;
    let whole: f32 = findings.iter().map(|finding| 1.0 - risk(finding)).product();
    let changes = findings.iter().filter(|finding| finding.kind.is_applied()).count();
    let features = Features::default()
        .with(Feature::Program, true)
        .with(Feature::ProgramRisk, (bits(whole) - bits(1.0 - whole)).clamp(-LONGEST_ODDS, LONGEST_ODDS))
        .with(Feature::ProgramChanges, -bits(1.0 + changes as f32));
    Some(features)
}
