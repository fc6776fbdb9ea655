//! The kinds of evidence that are weighed, and their weights.

use std::sync::LazyLock;

use crate::cost::{Bits, probability};

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$doc])* $name,)* }

        impl Feature {
            pub const ALL: [Self; [$(Self::$name),*].len()] = [$(Self::$name),*];
        }
    };
}

features! {
    // A reading of a line.
    /// Bits for the page showing what it does.
    Misreading,
    /// It is not what the page shows.
    Departure,
    /// Bits for the order of its tokens, by other programs.
    Syntax,
    /// Bits for its keywords and signs, by this program's other lines; and likewise for the rest.
    Keywords,
    Names,
    Numbers,
    Items,
    Texts,
    /// Bits held against tokens that look misread however often they occur.
    Oddness,
    /// Bits that its numbers cost more, or less, for where they stand.
    Sites,
    /// How many tokens it has, how many of those are 0, 1 or 2, and how many count an open loop.
    Tokens,
    SmallNumbers,
    Counters,
    /// It reads a counter that its loop would otherwise never read.
    FirstUse,
    /// It sets a name that other lines read and none of them sets.
    Needed,
    /// The article speaks of a name.
    Named,
    /// A run of tokens goes on as in a sibling line, or differently.
    SameRun,
    OtherRun,
    /// Powers are rare, but for squares and powers of two.
    PowerOfTwo,
    /// A variable is given its own value plus something, the commonest statement there is.
    Counting,

    // Each fault of a reading.
    NeverSet,
    /// How many letters those names have beyond two. A long name is seldom left at zero on purpose.
    UnsetLetters,
    NeverRead,
    SetTwice,
    MissingLine,
    OutOfRange,
    NeverTrue,
    UnknownAddress,
    NoLoop,
    LoopEnded,
    OutsideLoop,
    FixedCondition,
    NoComparison,
    IdleArithmetic,
    TwoConstants,
    IdleZero,
    Chained,
    EqualsNegated,

    // The odds against a change being right.
    Change,
    /// Bits by which it leads all other readings of its place, and by which it leads what was seen.
    ChangeLead,
    ChangeGain,
    /// Bits of its dearest slip, and of all the other slips in its line.
    ChangeCost,
    ChangeNeighbours,
    /// It adds or drops a character.
    ChangeLength,
    /// Bits of the faults that its place still has.
    ChangeTrouble,
    ChangeToKeyword,
    ChangeToName,
    ChangeToNumber,
    ChangeToTarget,
    ChangeToText,
    ChangeToLabel,
    /// It is of a number, on a page with slashed zeros.
    ChangeAmongZeros,
    /// The line passes a checksum or a total.
    ChangePasses,
    /// The logarithm of how much of this page is hard to explain, and that times the lead.
    ChangeNoise,
    ChangeLeadInNoise,
    ChangeTyped,
    ChangePictured,

    // The odds against a token being wrong that another reading would change. Most are as for a change.
    Doubt,
    DoubtLead,
    DoubtTrouble,
    DoubtOfName,
    DoubtOfNumber,
    DoubtAmongZeros,
    DoubtPasses,
    DoubtNoise,
    DoubtLeadInNoise,
    DoubtPictured,
    DoubtLeadPictured,

    // The odds against a line being wrong in which no one place is in doubt.
    Line,
    LineCost,
    LineTrouble,
    /// Bits of its least likely token.
    LineSurprise,
    LineLength,
    LineDigits,
    LineAmongZeros,
    LinePasses,
    LineNoise,
    LinePictured,

    // The odds against a whole program being right.
    Program,
    /// The same odds, if its findings were independent and told all.
    ProgramRisk,
    /// The logarithm of the number of changes.
    ProgramChanges,
}

const WEIGHTS: &str = include_str!("weights.tsv");

impl Feature {
    /// What one unit of it costs.
    pub fn weight(self) -> Bits {
        weights().0[self as usize]
    }
}

fn weights() -> &'static Features {
    static PARSED: LazyLock<Features> = LazyLock::new(|| {
        let weight = |feature: Feature| {
            let name = format!("{feature:?}");
            super::rows(WEIGHTS).find(|row| row.0 == name)?.1.parse().ok()
        };
        Features(Feature::ALL.map(|feature| weight(feature).unwrap_or(0.0)))
    });
    &PARSED
}

/// How much there is of each feature, in the order of [`Feature::ALL`].
#[derive(Clone, Debug)]
pub struct Features(pub [f32; Feature::ALL.len()]);

impl Default for Features {
    fn default() -> Self {
        Self([0.0; Feature::ALL.len()])
    }
}

impl Features {
    pub fn add(&mut self, feature: Feature, amount: impl Into<f32>) {
        self.0[feature as usize] += amount.into();
    }

    pub fn with(mut self, feature: Feature, amount: impl Into<f32>) -> Self {
        self.add(feature, amount);
        self
    }

    pub fn cost(&self) -> Bits {
        self.0.iter().zip(&weights().0).map(|(amount, weight)| amount * weight).sum()
    }

    /// The chance of a thing whose cost is the odds against it.
    pub fn chance(&self) -> f32 {
        1.0 / (1.0 + probability(-self.cost()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_weighs_each_feature_once() {
        let names = super::super::rows(super::WEIGHTS).filter(|row| row.1.parse::<f32>().is_ok());
        assert_eq!(Vec::from_iter(names.map(|row| row.0)), super::Feature::ALL.map(|one| format!("{one:?}")));
    }
}
