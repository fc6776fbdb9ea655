//! One kind of computer: what `--machine` names.

use crate::{
    Body, Dialect, DialectKind, Disk, Error, Fit, Line, Machine, Program, Result, Shape, Spec, Unit,
};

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

    /// What kind of thing a file with one of the [`Spec::formats`] is.
    fn medium(&self, _extension: &str) -> Medium {
        Medium::File
    }

    /// What a person does at the real machine to start a program from a tape.
    fn tape_instructions(&self, _first: &Unit) -> &'static str {
        ""
    }

    /// The program in a form that, loaded from this medium and started in the usual way, does what it does when
    /// it is [booted](Self::boot) with `setup`.
    fn self_contained(&self, program: &Program, setup: &Setup, _medium: Medium) -> Result<Program> {
        setup.as_first_lines(self, program)
    }

    /// Adds the units to a disk image, whose own files stay as they are. One that is there already is left out.
    /// Gives `None` if `image` is none of this machine's, and [`Error::Taken`] if a name is another file's.
    fn add_to_disk(&self, _image: &[u8], _program: &Program) -> Option<Result<Vec<u8>>> {
        None
    }

    /// The text of a unit, which builds back to the same unit. Machine code is disassembled.
    fn list(&self, unit: &Unit) -> Vec<Line>;

    /// Switches a machine on, loads the first unit and types RUN, on a cleared screen. The other units are
    /// put where the first will look for them: in memory, or [lent](Disk::lend) to the disk.
    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>>;

    /// A file of the [`Disk`] with the changes of two runs, or `None` if they exclude each other.
    fn merge(&self, versions: crate::Merge<&[u8]>) -> Option<Vec<u8>> {
        versions.appended()
    }

    /// The built-in games that run on this machine.
    fn games(&self) -> &[Game] {
        &[]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// One unit.
    File,
    /// A calculator's programs and variables.
    Group,
    /// Units and other files, which are found by their names.
    Disk,
    /// Units, which are found in their order.
    Tape,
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
    /// On a tape, the positions of the programs that go on to load the one after them.
    pub chained: Vec<usize>,
    /// What could not be read, each as a sentence that names the file and the cause.
    pub damage: Vec<String>,
}

impl Import {
    /// The affinity of a file that has only its extension to speak for it.
    pub const GUESS: i32 = i32::MIN / 2;

    /// Refuses a disk or a tape on which damage has left no program.
    pub fn unless_ruined(self) -> Result<Self> {
        if self.programs.is_empty() && !self.damage.is_empty() {
            return Err(Error::refused(self.damage.join("; ")));
        }
        Ok(self)
    }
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

impl Setup {
    /// The statements to type [before](Self::before) loading, a row to an item, as they may be given afterwards:
    /// without NEW, and without the others that `is_wanted` refuses.
    pub fn after_loading(&self, mut is_wanted: impl FnMut(&str) -> bool) -> Vec<String> {
        let row = |row: &String| {
            let mut is_quoted = false;
            let statements = row.split(|character| {
                is_quoted ^= character == '"';
                character == ':' && !is_quoted
            });
            let kept = statements.filter(|it| !it.trim().eq_ignore_ascii_case("NEW") && is_wanted(it.trim()));
            Vec::from_iter(kept).join(":").trim_matches([':', ' ']).to_owned()
        };
        self.before.iter().map(row).filter(|row| !row.is_empty()).collect()
    }

    /// The program with those statements as its first lines.
    pub fn as_first_lines<M: Model + ?Sized>(&self, model: &M, program: &Program) -> Result<Program> {
        let (rows, mut program) = (self.after_loading(|_| true), program.clone());
        let Some(main) = program.units.first_mut().filter(|_| !rows.is_empty()) else { return Ok(program) };
        let refusal =
            |cause| Error::refused(format!("{} must be typed first, and {cause}", rows.join(" and ")));
        if !matches!(main.body, Body::Basic(_)) {
            return Err(refusal("machine code has no line to hold that"));
        }
        let (basic, own) = (model.basic(), model.list(main));
        let is_numbered = basic.lexicon().shape != Shape::Unnumbered;
        let first = own.first().filter(|_| is_numbered).map_or(u32::MAX, |line| line.number);
        let first = first.checked_sub(rows.len() as u32);
        let first = first.ok_or_else(|| refusal("no line number before the first is free for that"))?;
        let line = |(row, number)| {
            let text = if is_numbered { format!("{number} {row}") } else { String::clone(row) };
            Line { number, text: text.into() }
        };
        let added = Vec::from_iter(rows.iter().zip(first..).map(line));
        if added.iter().any(|line| basic.parse(&line.text, None) != Fit::Whole) {
            return Err(refusal("a program cannot do that itself"));
        }
        main.body = basic.build(&[added, own].concat()).0.body;
        Ok(program)
    }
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
