//! The Atari 800XL as typein's front ends know it, with each of its BASICs.

use std::sync::LazyLock;

use typein_machine::{
    Area, Body, Dialect, Disk, Game, Import, Line, Machine, Medium, Model, Native, Program, Result, Setup,
    Spec, Unit,
};
use typein_mos6502::{AssemblyDialect, DumpDialect, Target};

use crate::basic::Language::{self, Basic, TurboBasic};
use crate::basic::image::Image;
use crate::basic::lister::Lister;
use crate::chips::{HEIGHT, WIDTH, display_list, keyboard, palette};
use crate::computer::boot;
use crate::dialect::MENTIONS;
use crate::formats::turbo;
use crate::{addresses, atascii, formats};

const SPEC: Spec = Spec {
    id: "atari",
    title: "Atari 800XL",
    family: "atari",
    width: WIDTH,
    height: HEIGHT,
    pixel_aspect: 6.0 / 7.0,
    palette: &palette::PALETTE,
    text_area: Area { x: 8, y: 24, width: 320, height: 192 },
    columns: 40,
    rows: 24,
    keys: &keyboard::KEYS,
    keypad: keyboard::KEYPAD,
    joysticks: 2,
    formats: formats::EXTENSIONS,
};

static SPECS: [Spec; 2] =
    [SPEC, Spec { id: "atari-turbo", title: "Atari 800XL with Turbo-BASIC XL", ..SPEC }];

/// The machine, as the assembler and the disassembler know it.
pub static TARGET: Target = Target {
    id: "atari",
    origin: addresses::PAGE6,
    mentions: MENTIONS,
    addresses: addresses::MAP,
    symbols: addresses::SYMBOLS,
    pseudo: Some(display_list::NOTATION),
    characters: atascii::from_char,
    run_vector: Some(addresses::RUNAD),
    pushes_count: true,
};

static ASSEMBLY: LazyLock<AssemblyDialect> = LazyLock::new(|| AssemblyDialect::new(&TARGET));
static DUMP: LazyLock<DumpDialect> = LazyLock::new(|| DumpDialect::new(&TARGET));
static DIALECTS: LazyLock<[[&dyn Dialect; 3]; 2]> =
    LazyLock::new(|| [&Basic, &TurboBasic].map(|basic| [basic as &dyn Dialect, &*ASSEMBLY, &*DUMP]));

static GAMES: &[Game] = &[Game {
    name: "invaders",
    summary: "Hold off wave after wave from behind four crumbling barriers",
    instructions: "Fire starts a game. The joystick moves your base and fires, one shot at a time. The fleet \
        speeds up as it thins out, and the game is over if it lands. The saucer is worth 100 or 200, and every \
        second wave earns a base.",
    parts: &[("INVADERS", include_str!("../games/invaders.bas"))],
}];

pub static MODELS: &[&dyn Model] = &[&Atari800Xl::Atari, &Atari800Xl::AtariTurbo];

/// The machine with its own BASIC, and with Turbo-BASIC XL loaded from a disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atari800Xl {
    Atari,
    AtariTurbo,
}

impl Atari800Xl {
    fn language(self) -> Language {
        match self {
            Self::Atari => Basic,
            Self::AtariTurbo => TurboBasic,
        }
    }

    /// Leaves Turbo-BASIC XL itself out of a disk's programs. Which BASIC a disk boots counts for more than
    /// a program's own tokens, and those for more than the first program of its disk.
    fn adopt(self, mut import: Import) -> Import {
        let interpreters = import.files.iter().filter(|(_, bytes)| turbo::is_interpreter(bytes));
        let interpreters: Vec<&str> = interpreters.map(|(name, _)| name.as_str()).collect();
        import
            .programs
            .retain(|program| !matches!(program, Native::Unit(unit) if interpreters.contains(&&*unit.name)));
        let first = import.programs.first().map(turbo::language_of).unwrap_or_default();
        let (language, weight) = match () {
            () if interpreters.contains(&"AUTORUN.SYS") => (TurboBasic, 4),
            () if import.files.is_empty() => (first, 2),
            () => (first, 1),
        };
        import.affinity += if language == self.language() { weight } else { 0 };
        import
    }
}

impl Model for Atari800Xl {
    fn spec(&self) -> &Spec {
        &SPECS[*self as usize]
    }

    fn dialects(&self) -> &[&'static dyn Dialect] {
        &DIALECTS[*self as usize]
    }

    fn import(&self, name: &str, file: &[u8]) -> Option<Result<Import>> {
        if let Some(refusal) = turbo::refusal(name, file) {
            return Some(Err(refusal));
        }
        Some(formats::import(name, file)?.map(|import| self.adopt(import)))
    }

    fn export(&self, program: &Program, extension: &str) -> Result<Vec<u8>> {
        formats::export(program, extension)
    }

    fn medium(&self, extension: &str) -> Medium {
        formats::medium(extension)
    }

    fn tape_instructions(&self, first: &Unit) -> &'static str {
        formats::tape::instructions(first)
    }

    fn self_contained(&self, program: &Program, setup: &Setup, medium: Medium) -> Result<Program> {
        formats::starter::self_contained(self, program, setup, medium)
    }

    fn add_to_disk(&self, image: &[u8], program: &Program) -> Option<Result<Vec<u8>>> {
        formats::add_to_disk(image, program)
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        match &unit.body {
            Body::Basic(file) => {
                let image = Image::read(file).unwrap_or_default();
                let lister = Lister { language: self.language(), names: &image.names };
                image.lines().filter_map(|line| Line::numbered(lister.text(line))).collect()
            }
            Body::Code { segments, entry, .. } => TARGET.list(segments, *entry),
            Body::Data(_) => Vec::new(),
        }
    }

    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>> {
        Ok(Box::new(boot::boot(self.language(), program, setup, disk)?))
    }

    fn games(&self) -> &[Game] {
        if *self == Self::Atari { GAMES } else { &[] }
    }
}
