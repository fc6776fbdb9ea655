//! The three machines as typein's front ends know them.

use std::sync::OnceLock;

use typein_machine::{
    Area, Body, Dialect, Disk, Game, Import, Line, Machine, Medium, Model, Program, Result, Rgb, Setup, Spec,
    Unit,
};
use typein_mos6502::{AssemblyDialect, DumpDialect, Target};

use crate::chips::board::{keyboard, pet};
use crate::chips::{vic1, vic2};
use crate::dialect::{self, C64_BASIC, PET_BASIC, VIC20_BASIC};
use crate::os::map::CASSETTE_BUFFER;
use crate::{addresses, basic, computer, formats, petscii};

pub static C64: Commodore = Commodore { kind: Kind::C64 };
pub static VIC20: Commodore = Commodore { kind: Kind::Vic20 };
pub static PET: Commodore = Commodore { kind: Kind::Pet };

pub static MODELS: &[&dyn Model] = &[&C64, &VIC20, &PET];

const GAMES: &[Game] = &[Game {
    name: "bagels",
    summary: "Find four hidden pegs in nine guesses",
    instructions: "Four pegs are hidden, of six colours that may repeat. Type four letters from A to F, or DEL to \
        take one back. A guess earns a disc for each peg in its right place, and a ring for each other right one.",
    parts: &[("BAGELS", include_str!("../games/bagels.bas"))],
}];

/// The RAM that the 64's BASIC leaves alone. The others have only the cassette buffer for machine code.
const FREE_4K: u16 = 0xC000;

/// Which of the three machines it is. Tables with an entry for each are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    C64,
    Vic20,
    Pet,
}

const fn palette<const N: usize>(colours: [u32; N]) -> [Rgb; N] {
    let (mut palette, mut index) = ([[0; 3]; N], 0);
    while index < N {
        let [_, red, green, blue] = colours[index].to_be_bytes();
        palette[index] = [red, green, blue];
        index += 1;
    }
    palette
}

const KEYPAD: &[&str] = &[
    "← 1 2 3 4 5 6 7 8 9 0 + - £ {HOME} {DEL} {F1}",
    "Q W E R T Y U I O P @ * ↑ {CLEAR} {RESET} {F3}",
    "{STOP} A S D F G H J K L : ; = {ENTER} {F5}",
    "Z X C V B N M , . / {UP} {DOWN} {LEFT} {RIGHT} {F7}",
    "! \" # $ % & ' ( ) {SPACE} < > ? [ ]",
];

const C64_SPEC: Spec = Spec {
    id: "c64",
    title: "Commodore 64",
    family: "commodore",
    width: vic2::WIDTH,
    height: vic2::HEIGHT,
    pixel_aspect: 0.9,
    palette: &palette([
        0x000000, 0xFFFFFF, 0x943A36, 0x74CCCE, 0x9240A4, 0x58AE4A, 0x3630A4, 0xE4EC78, 0x985626, 0x5C4000,
        0xC86E6A, 0x4C4C4C, 0x7C7C7C, 0xA8F49C, 0x8480F0, 0xB0B0B0,
    ]),
    text_area: Area { x: vic2::LEFT, y: vic2::TOP, width: 320, height: 200 },
    columns: 40,
    rows: 25,
    keys: &keyboard::KEYS,
    keypad: KEYPAD,
    joysticks: 2,
    formats: formats::EXTENSIONS,
};

const VIC20_SPEC: Spec = Spec {
    id: "vic20",
    title: "Commodore VIC-20",
    width: vic1::WIDTH,
    height: vic1::HEIGHT,
    pixel_aspect: 1.5,
    palette: &palette([
        0x000000, 0xFFFFFF, 0xB02A24, 0x64DCE4, 0xB040C8, 0x48C43C, 0x2830C4, 0xE0DC2C, 0xCC6410, 0xECB480,
        0xF0A09C, 0xB0F4F8, 0xE8A4F4, 0xA4EC9C, 0x9CA0F8, 0xF8F8A8,
    ]),
    text_area: Area { x: vic1::MARGIN, y: vic1::MARGIN, width: 176, height: 184 },
    columns: 22,
    rows: 23,
    joysticks: 1,
    ..C64_SPEC
};

const PET_SPEC: Spec = Spec {
    id: "pet",
    title: "Commodore PET 4032",
    width: pet::WIDTH,
    height: pet::HEIGHT,
    pixel_aspect: 0.88,
    palette: &palette([0x041004, 0x50F070]),
    text_area: Area { x: pet::MARGIN, y: pet::MARGIN, width: 320, height: 200 },
    keys: keyboard::KEYS.split_at(keyboard::PET_KEYS).0,
    keypad: &[
        "! \" # $ % ' & £ ( ) ← {HOME} {CLEAR} {DEL}",
        "Q W E R T Y U I O P ↑ 7 8 9 /",
        "A S D F G H J K L : {ENTER} 4 5 6 *",
        "Z X C V B N M , ; ? {STOP} 1 2 3 +",
        "@ [ ] {SPACE} < > {UP} {DOWN} {LEFT} {RIGHT} 0 . - =",
    ],
    joysticks: 0,
    ..C64_SPEC
};

impl Kind {
    pub fn spec(self) -> &'static Spec {
        match self {
            Self::C64 => &C64_SPEC,
            Self::Vic20 => &VIC20_SPEC,
            Self::Pet => &PET_SPEC,
        }
    }

    /// The machine, as the assembler and the disassembler know it.
    pub fn target(self) -> &'static Target {
        static TARGETS: [OnceLock<Target>; 3] = [const { OnceLock::new() }; 3];
        TARGETS[self as usize].get_or_init(|| Target {
            id: self.spec().id,
            origin: if self == Self::C64 { FREE_4K } else { CASSETTE_BUFFER },
            mentions: dialect::mentions(self),
            addresses: addresses::of(self),
            characters: |character| petscii::from_sign(character.to_ascii_uppercase()),
            ..Target::PLAIN
        })
    }
}

pub struct Commodore {
    kind: Kind,
}

impl Model for Commodore {
    fn spec(&self) -> &Spec {
        self.kind.spec()
    }

    fn dialects(&self) -> &[&'static dyn Dialect] {
        static MACHINE_CODE: [OnceLock<(AssemblyDialect, DumpDialect)>; 3] = [const { OnceLock::new() }; 3];
        static DIALECTS: [OnceLock<[&dyn Dialect; 3]>; 3] = [const { OnceLock::new() }; 3];
        let (index, target) = (self.kind as usize, self.kind.target());
        DIALECTS[index].get_or_init(|| {
            let (assembly, dump) =
                MACHINE_CODE[index].get_or_init(|| (AssemblyDialect::new(target), DumpDialect::new(target)));
            [[&C64_BASIC, &VIC20_BASIC, &PET_BASIC][index], assembly, dump]
        })
    }

    fn import(&self, name: &str, file: &[u8]) -> Option<Result<Import>> {
        formats::import(self.kind, name, file)
    }

    fn export(&self, program: &Program, extension: &str) -> Result<Vec<u8>> {
        formats::export(self.kind, program, extension)
    }

    fn medium(&self, extension: &str) -> Medium {
        formats::medium(extension)
    }

    fn tape_instructions(&self, _first: &Unit) -> &'static str {
        "type LOAD, play the tape, and type RUN"
    }

    fn self_contained(&self, program: &Program, setup: &Setup, medium: Medium) -> Result<Program> {
        formats::installer::self_contained(self.kind, program, setup, medium)
    }

    fn add_to_disk(&self, image: &[u8], program: &Program) -> Option<Result<Vec<u8>>> {
        formats::add_to_disk(image, program)
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        match &unit.body {
            Body::Basic(file) => basic::image::lines(file)
                .map(|line| Line { number: line.number.into(), text: line.text(self.kind).into() })
                .collect(),
            Body::Code { segments, entry, .. } => self.kind.target().list(segments, *entry),
            Body::Data(_) => Vec::new(),
        }
    }

    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>> {
        Ok(Box::new(computer::Computer::boot(self.kind, program, setup, disk)?))
    }

    fn games(&self) -> &[Game] {
        GAMES
    }
}
