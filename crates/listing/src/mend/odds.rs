//! How sure each finding is: the evidence about it as [`Features`], whose fitted weights make a probability.

use std::ops::Range;

use typein_machine::{Finding, Kind};

use super::{LineState, Program};
use crate::cost::{Bits, bits, probability, when};
use crate::edit::overlap;
use crate::fitted::{Feature, Features};
use crate::model::Class;
use crate::search::Slip;

/// A change is `fixed` from this confidence on, if no other reading comes closer than this. Any other is `guessed`.
const SURE: f32 = 0.85;
const CLEAR_LEAD: Bits = 2.5;
/// A doubt is reported from this confidence on.
const DOUBTFUL: f32 = 0.2;
/// A longer lead says no more. What is still wrong then is something that the search never tried.
pub const LONGEST_LEAD: Bits = 12.0;
/// Neither does a worse line.
const WRECKED: Bits = 50.0;

/// A slip is hard to explain by as much as it costs more than this. A page has at least this much of that for each
/// token, and a typical scan has this much.
const HABITUAL: Bits = 4.0;
const LEAST_NOISE: Bits = 0.01;
const TYPICAL_NOISE: Bits = 0.15;

/// A finding with its evidence.
pub type Weighed = (Finding, Features);

/// Gives a finding its confidence, and a change the kind which that makes it.
pub fn weighed(finding: Finding, features: Features) -> Weighed {
    let confidence = features.chance();
    let finding = match finding.kind {
        Kind::Guessed if confidence >= SURE && features.0[Feature::ChangeLead as usize] >= CLEAR_LEAD => {
            Finding { kind: Kind::Fixed, alternatives: Vec::new(), ..finding }
        }
        _ => finding,
    };
    (Finding { confidence, ..finding }, features)
}

/// All findings are, but for doubts that are seldom founded.
pub fn is_worth_reporting(finding: &Finding) -> bool {
    finding.kind != Kind::Suspect || finding.confidence >= DOUBTFUL
}

/// By how much a reading leads all its rivals together, given what each costs more.
pub fn lead(extras: impl Iterator<Item = Bits>) -> Bits {
    bits(extras.map(probability).sum()).min(LONGEST_LEAD)
}

/// How much of a page is hard to explain, as a logarithm that is 0 on a typical scan. Habits do not count: a page
/// may misread every `$` and hide nothing, while one that is misread at random hides as much again as it shows.
pub fn noise(states: &[LineState]) -> f32 {
    let unexplained = |line: &LineState| match line.best.is_legal {
        true => line.slips.iter().map(|slip| (slip.cost - HABITUAL).max(0.0)).sum::<Bits>().min(WRECKED),
        false => WRECKED / 2.0,
    };
    let tokens: usize = states.iter().map(|line| line.best.lexemes.len() + 1).sum();
    bits(TYPICAL_NOISE)
        - bits(LEAST_NOISE + states.iter().map(unexplained).sum::<Bits>() / tokens.max(1) as f32)
}

/// A line of a program whose repair is finished.
pub struct Odds<'a> {
    pub program: &'a Program<'a>,
    pub state: &'a LineState<'a>,
}

impl Odds<'_> {
    /// For a change of the line's own number.
    pub fn of_label(&self, lead: Bits) -> Features {
        self.of_any_change(lead).with(Feature::ChangeToLabel, true)
    }

    /// For the slips in a span of the best reading, which `gain` so much over what was seen.
    pub fn of_change(
        &self,
        span: &Range<usize>,
        class: Option<Class>,
        slips: &[&Slip],
        gain: Bits,
    ) -> Features {
        let costs = || slips.iter().map(|slip| slip.cost);
        let times = |Slip { edit, .. }: &&Slip| {
            self.program
                .channel
                .rule(&edit.text, &self.state.seen.text[edit.span.clone()])
                .map_or(0, |rule| rule.count)
        };
        let is_number = matches!(class, Some(Class::Number | Class::Datum));
        self.of_any_change(self.lead_at(span))
            .with(Feature::ChangeGain, gain.clamp(0.0, LONGEST_LEAD))
            .with(Feature::ChangeCost, costs().fold(0.0, Bits::max))
            .with(Feature::ChangeNeighbours, (self.slips_cost() - costs().sum::<Bits>()).max(0.0))
            .with(
                Feature::ChangeLength,
                slips.iter().any(|slip| slip.edit.span.is_empty() || slip.edit.text.is_empty()),
            )
            .with(Feature::ChangeTrouble, self.trouble_at(span))
            .with(
                Feature::ChangeLineTrouble,
                self.trouble_at(&(0..self.state.best.text.len())) - self.trouble_at(span),
            )
            .with(Feature::ChangeSurprise, self.surprise())
            .with(Feature::ChangeUnrivalled, self.state.rivals_at(span).next().is_none())
            .with(Feature::ChangeHabit, -bits(1.0 + slips.iter().map(times).min().unwrap_or(0) as f32))
            .with(Feature::ChangeToKeyword, class.is_some_and(Class::is_keyword))
            .with(Feature::ChangeToName, class == Some(Class::Name))
            .with(Feature::ChangeToNumber, is_number)
            .with(Feature::ChangeToTarget, class == Some(Class::Target))
            .with(Feature::ChangeToText, matches!(class, Some(Class::Text | Class::Remark)))
            .with(Feature::ChangeAmongZeros, is_number && self.program.channel.is_slashed)
    }

    /// For a span that is as it was seen.
    pub fn of_doubt(&self, span: &Range<usize>, class: Option<Class>) -> Features {
        let (is_number, is_pictured) = (class.is_some_and(Class::is_number), self.state.seen.is_pictured);
        // The reader's own probabilities say how noisy a picture is.
        let (lead, noise) = (self.lead_at(span), when(!is_pictured, self.program.noise));
        Features::default()
            .with(Feature::Doubt, true)
            .with(Feature::DoubtLead, lead)
            .with(Feature::DoubtTrouble, self.trouble_at(span))
            .with(Feature::DoubtSurprise, self.surprise())
            .with(Feature::DoubtOfName, class == Some(Class::Name))
            .with(Feature::DoubtOfNumber, is_number)
            .with(Feature::DoubtAmongZeros, is_number && self.program.channel.is_slashed)
            .with(Feature::DoubtPasses, self.state.passes.is_some())
            .with(Feature::DoubtNoise, noise)
            .with(Feature::DoubtLeadInNoise, noise * lead)
            .with(Feature::DoubtPictured, is_pictured)
            .with(Feature::DoubtLeadPictured, when(is_pictured, lead))
    }

    /// For the line as a whole.
    pub fn of_line(&self) -> Features {
        let LineState { best, seen, passes, .. } = self.state;
        let code = best.lexemes.iter().filter(|lexeme| !matches!(lexeme.class, Class::Text | Class::Remark));
        let numbers = code.clone().filter(|lexeme| matches!(lexeme.class, Class::Number | Class::Datum));
        let digits = numbers.map(|lexeme| lexeme.span.len()).sum::<usize>() as f32;
        Features::default()
            .with(Feature::Line, true)
            .with(Feature::LineCost, self.slips_cost())
            .with(Feature::LineTrouble, self.trouble_at(&(0..best.text.len())))
            .with(Feature::LineSurprise, self.surprise())
            .with(Feature::LineLength, -bits(1.0 + code.count() as f32))
            .with(Feature::LineDigits, -bits(1.0 + digits))
            .with(Feature::LineAmongZeros, when(self.program.channel.is_slashed, -bits(1.0 + digits)))
            .with(Feature::LinePasses, passes.is_some())
            .with(Feature::LineNoise, when(!seen.is_pictured, self.program.noise))
            .with(Feature::LinePictured, seen.is_pictured)
    }

    fn of_any_change(&self, lead: Bits) -> Features {
        Features::default()
            .with(Feature::Change, true)
            .with(Feature::ChangeLead, lead)
            .with(Feature::ChangePasses, self.state.passes.is_some())
            .with(Feature::ChangeNoise, self.program.noise)
            .with(Feature::ChangeLeadInNoise, self.program.noise * lead)
            .with(Feature::ChangeTyped, !self.program.is_scan())
            .with(Feature::ChangePictured, self.state.seen.is_pictured)
    }

    fn lead_at(&self, span: &Range<usize>) -> Bits {
        lead(self.state.rivals_at(span).map(|other| other.extra))
    }

    fn trouble_at(&self, span: &Range<usize>) -> Bits {
        let here = self.state.best.troubles.iter().filter(|trouble| overlap(&trouble.span, span));
        here.map(|trouble| trouble.fault.gravity()).sum::<Bits>().min(LONGEST_LEAD)
    }

    fn surprise(&self) -> Bits {
        self.state.best.surprise.min(2.0 * LONGEST_LEAD)
    }

    fn slips_cost(&self) -> Bits {
        self.state.slips.iter().map(|slip| slip.cost).sum::<Bits>().min(WRECKED)
    }
}
