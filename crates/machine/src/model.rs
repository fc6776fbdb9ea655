//! One kind of computer: what `--machine` names.

use crate::{Dialect, DialectKind, Disk, Line, Machine, Program, Result, Spec, Unit};

pub trait Model: Sync {
    fn spec(&self) -> &Spec;

    /// The languages that this machine is programmed in: its BASIC and then, if it has them, its assembly and
    /// its dumps.
    fn dialects(&self) -> &[&'static dyn Dialect];

    fn basic(&self) -> &'static dyn Dialect {
        self.dialects()[0]
    }

    fn dialect(&self, kind: DialectKind) -> Option<&'static dyn Dialect> {
        self.dialects().iter().copied().find(|dialect| dialect.lexicon().kind == kind)
    }

    /// Reads a file in one of the machine's own formats, or gives `None` for any other file, ordinary text
    /// above all. The file's `name` counts only where the contents leave doubt.
    fn import(&self, name: &str, file: &[u8]) -> Option<Result<Import>>;

    /// Writes a file that the real machine loads. `extension` is one of [`Spec::formats`].
    fn export(&self, program: &Program, extension: &str) -> Result<Vec<u8>>;

    /// The text of a unit, which builds back to the same unit. Machine code is disassembled.
    fn list(&self, unit: &Unit) -> Vec<Line>;

    /// Switches a machine on, loads the first unit and types RUN, on a cleared screen. The other units are
    /// put where the first will look for them: in memory, or [lent](Disk::lend) to the disk.
    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>>;

    /// The built-in games that run on this machine.
    fn games(&self) -> &[Game] {
        &[]
    }
}

/// What a native file holds.
#[derive(Clone, Debug, Default)]
pub struct Import {
    /// The one that the machine would start comes first.
    pub programs: Vec<Native>,
    /// The files of a disk or tape image, by the names that they have on a [`Disk`].
    pub files: Vec<(String, Vec<u8>)>,
    /// Where several models read a file, the highest wins. See [`Dialect::affinity`].
    pub affinity: i32,
}

#[derive(Clone, Debug)]
pub enum Native {
    Unit(Unit),
    /// A listing in the machine's character set, rewritten in typein's notation.
    Listing {
        name: String,
        text: String,
    },
}

/// The circumstances of a run.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Decides all that the real machine leaves to [chance](crate::Chance).
    pub seed: u64,
    /// What a machine with a calendar shows at RUN, in seconds since 1970.
    pub date: u64,
    pub pal: bool,
    /// Kilobytes of expansion memory. When `None`, the machine fits what the program needs.
    pub memory: Option<u32>,
    /// Direct statements to type before the program is loaded.
    pub before: Vec<String>,
    /// The address at which to start machine code, in place of its own entry.
    pub start: Option<u16>,
    /// Begin at the machine's own prompt, with the program (if any) loaded, and come back to it after each
    /// end or error instead of stopping.
    pub prompt: bool,
}

/// A program of our own that ships with typein.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub name: &'static str,
    /// One line for the menu.
    pub summary: &'static str,
    /// How to play.
    pub instructions: &'static str,
    /// The name and the listing of each part, in the machine's BASIC. The first runs.
    pub parts: &'static [(&'static str, &'static str)],
}
