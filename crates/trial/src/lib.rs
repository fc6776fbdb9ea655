//! Trial plays: a program is played from forks of its machine, to find out whether a person could.
//!
//! This is coverage-guided fuzzing with snapshots, as in AFL and Go-Explore, whose inputs are what a person might
//! do. It sees a program only through the `Machine` and `Dialect` contracts, and counts its work instead of timing
//! it, so the same program gives the same [`Trial`] on every host.
//!
//! | Module | Job |
//! | --- | --- |
//! | `outline` | What the listing says: the lines that can run, what they ask for and compare it with |
//! | `moves`, `play` | One game in progress, and the key script that leads to it |
//! | `opening` | What happens when nobody touches a key |
//! | `site`, `prompt` | Choosing a move where the program waits for one |
//! | `coverage`, `explorer` | The search |
//! | `blame` | Telling the program's faults from those of a senseless answer |
//! | `shrink` | Replaying a fault, with as few moves as will do |
//! | `controls`, `portrait` | The keys that matter, and a picture of the game |

mod blame;
mod controls;
mod coverage;
mod dice;
mod effort;
mod explorer;
mod moves;
mod opening;
mod outline;
mod play;
mod portrait;
mod prompt;
mod shrink;
mod site;

use typein_machine::{Dialect, Fault, Frame, Io, Line, Machine, Result, Spec, Unit};

pub use controls::Controls;
pub use effort::Effort;
pub use opening::{Opening, needs_steering};

/// A program that can be tried.
pub trait Subject {
    fn spec(&self) -> &'static Spec;

    /// The text of each unit. The first runs.
    fn texts(&self) -> Vec<Text<'_>>;

    /// The machine at RUN, with no keys queued.
    fn boot(&self, seed: u64) -> Result<(Box<dyn Machine>, Io)>;

    /// Why it cannot be run at all, if that is so.
    fn unsupported(&self) -> Option<Fault>;
}

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub unit: &'a Unit,
    pub dialect: &'a dyn Dialect,
    pub lines: &'a [Line],
}

/// How a program fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub verdict: Verdict,
    /// The key script and the seed of the play that decided the verdict.
    pub keys: String,
    pub seed: u64,
    /// The lines of the first unit that some play reached, and those that can run.
    pub lines_run: usize,
    pub lines: usize,
    /// The last lines that ran before a fault or a stall, the latest first.
    pub trail: Vec<u32>,
    /// The machine's [diagnosis](Machine::diagnosis) of a fault.
    pub diagnosis: Option<String>,
    /// The program in play.
    pub picture: Frame,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It shows something and goes on, or answers keys, and no fault was found.
    Plays,
    /// It shows something and ends without reading a key.
    Finishes,
    /// There is no error, but a person gets nothing.
    Stalls(Stall),
    /// Reasonable input leads to an error.
    Fails(Fault),
    /// It needs something that typein lacks.
    Unsupported(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    Blank,
    OverAtOnce,
}

impl Trial {
    pub fn of(subject: &dyn Subject, effort: Effort) -> Result<Self> {
        let mut explorer = explorer::Explorer::new(subject, effort)?;
        explorer.search();
        Ok(explorer.conclude())
    }
}

impl Verdict {
    /// What reports call each kind.
    pub const NAMES: [&str; 5] = ["plays", "finishes", "stalls", "fails", "unsupported"];

    pub fn name(&self) -> &'static str {
        Self::NAMES[match self {
            Self::Plays => 0,
            Self::Finishes => 1,
            Self::Stalls(_) => 2,
            Self::Fails(_) => 3,
            Self::Unsupported(_) => 4,
        }]
    }

    /// Whether a person gets what the author meant, as far as a trial can tell.
    pub fn is_good(&self) -> bool {
        matches!(self, Self::Plays | Self::Finishes)
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Fails(fault) | Self::Unsupported(fault) => Some(fault),
            _ => None,
        }
    }
}

impl Stall {
    /// A lower-case clause.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Blank => "the screen stays blank",
            Self::OverAtOnce => "it is over before anyone could press a key",
        }
    }
}
