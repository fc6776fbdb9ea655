//! The kinds of evidence that are weighed, and their weights.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::cost::{Bits, probability};

macro_rules! features {
    (
        faults { $($(#[$fault_doc:meta])* $fault:ident = $fault_prior:literal,)* }
        $($(#[$doc:meta])* $name:ident $(= $prior:literal)?,)*
    ) => {
        /// What is legal in a line, and yet makes little sense.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fault { $($(#[$fault_doc])* $fault,)* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($fault,)* $($(#[$doc])* $name,)* }

        impl Feature {
            pub const ALL: [Self; [$(Self::$fault,)* $(Self::$name),*].len()] = [$(Self::$fault,)* $(Self::$name),*];
            /// The weights that fitting starts from, and stays near where its pages say little.
            pub const PRIORS: [Bits; Self::ALL.len()] = [$($fault_prior,)* $(0.0 $(+ $prior)?),*];
        }

        impl From<Fault> for Feature {
            fn from(fault: Fault) -> Self {
                Self::ALL[fault as usize]
            }
        }
    };
}

features! {
    faults {
        NeverSet = 6.0,
        NeverRead = 4.0,
        /// The same for a name in a list that is read in, where it may only hold a place.
        Skipped = 1.0,
        /// One statement reads two values into the same variable.
        SetTwice = 6.0,
        /// The machine takes a name for one that the other lines spell otherwise.
        Alias = 6.0,
        /// Most of its cost is in the language model, where the search can see it.
        MissingLine = 1.0,
        OutOfRange = 11.0,
        /// A variable is compared with a value that it never has.
        NeverTrue = 11.0,
        UnknownAddress = 1.0,
        NoLoop = 7.0,
        LoopEnded = 3.0,
        OutsideLoop = 2.0,
        FixedCondition = 7.0,
        NoComparison = 2.0,
        /// Arithmetic on two constants that the author would have done in the head.
        IdleArithmetic = 4.0,
        /// Zero is an operand, or ends a loop that counts up. Some do write `V+0`, to keep a column straight.
        IdleZero = 2.0,
        /// The result of one comparison is compared again, as in `A=1=2`.
        Chained = 4.0,
        /// Something is tested for being equal to a negated name.
        EqualsNegated = 9.0,
        /// A string runs to the end of its line.
        Unclosed = 1.0,
    }

    // The rest of a reading of a line.
    /// Bits for the page showing what it does.
    Misreading = 1.0,
    /// It is not what the page shows.
    Departure,
    /// Bits for its tokens, by the language model.
    Language = 0.7,
    /// Bits held against tokens that look misread however often they occur.
    Oddness = 0.5,
    /// How many of its tokens count an open loop.
    Counters = -1.0,
    /// It reads a counter that its loop would otherwise never read.
    FirstUse = -3.0,
    /// Powers are rare, but for squares and powers of two.
    PowerOfTwo = -3.0,
    /// It sets a name that other lines read and none of them sets.
    Needed = -2.0,
    /// The article speaks of a name.
    Named = -2.0,

    // The odds against a change being right.
    Change,
    /// Bits by which it leads all other readings of its place, and by which it leads what was seen.
    ChangeLead = -0.5,
    ChangeGain,
    /// Bits of its dearest slip, and of all the other slips in its line.
    ChangeCost,
    ChangeNeighbours,
    /// It adds or drops a character.
    ChangeLength,
    /// Bits of the faults that its place still has.
    ChangeTrouble,
    /// Bits of the faults in the rest of its line, and of that line's least likely token.
    ChangeLineTrouble,
    ChangeSurprise,
    /// No other reading of its place was found.
    ChangeUnrivalled,
    /// The logarithm of how often the page has the least common of its slips.
    ChangeHabit,
    ChangeToKeyword,
    ChangeToName,
    ChangeToNumber,
    ChangeToTarget,
    ChangeToText,
    ChangeToLabel,
    /// It is of a number, on a page with slashed zeros.
    ChangeAmongZeros,
    /// The line passes a checksum or a total.
    ChangePasses = -4.0,
    /// The logarithm of how much of this page is hard to explain, and that times the lead.
    ChangeNoise,
    ChangeLeadInNoise,
    ChangeTyped,
    ChangePictured,

    // The odds against a token being wrong that another reading would change. Most are as for a change.
    Doubt,
    DoubtLead = 0.5,
    DoubtTrouble,
    DoubtSurprise,
    DoubtOfName,
    DoubtOfNumber,
    DoubtAmongZeros,
    DoubtPasses = 4.0,
    DoubtNoise,
    DoubtLeadInNoise,
    DoubtPictured = -0.4,
    DoubtLeadPictured = 0.45,

    // The odds against a line being wrong in which no one place is in doubt.
    Line = 4.0,
    LineCost,
    LineTrouble,
    /// Bits of its least likely token.
    LineSurprise,
    LineLength,
    LineDigits,
    LineAmongZeros,
    LinePasses = 5.0,
    LineNoise,
    LinePictured,

    // The odds against a whole program being right.
    Program,
    /// The same odds, if its findings were independent and told all.
    ProgramRisk = 1.0,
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
        let fitted: BTreeMap<&str, &str> = super::rows(WEIGHTS).collect();
        let weight = |feature: Feature| fitted.get(&*format!("{feature:?}"))?.parse().ok();
        Features(Feature::ALL.map(|feature| weight(feature).unwrap_or(Feature::PRIORS[feature as usize])))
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
