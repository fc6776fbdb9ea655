//! What front ends and the assembler know of each machine.

use std::sync::OnceLock;

use typein_machine::{Area, Rgb, Spec};
use typein_mos6502::Target;

use crate::board::{keyboard, pet};
use crate::chips::{vic1, vic2};
use crate::map::CASSETTE_BUFFER;
use crate::{Kind, addresses, dialect, formats, petscii};

/// The RAM that the 64's BASIC leaves alone. The others have only the cassette buffer for machine code.
const FREE_4K: u16 = 0xC000;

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
    id: Kind::C64.id(),
    title: Kind::C64.title(),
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
    id: Kind::Vic20.id(),
    title: Kind::Vic20.title(),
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
    id: Kind::Pet.id(),
    title: Kind::Pet.title(),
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
            id: self.id(),
            origin: if self == Self::C64 { FREE_4K } else { CASSETTE_BUFFER },
            mentions: dialect::mentions(self),
            addresses: addresses::of(self),
            characters: |character| petscii::from_sign(character.to_ascii_uppercase()),
            ..Target::PLAIN
        })
    }
}
