//! The Atari 800XL as typein's front ends know it.

use std::sync::LazyLock;

use typein_machine::{
    Area, Body, Dialect, Disk, Game, Import, Line, Machine, Model, Program, Result, Setup, Spec, Unit,
};
use typein_mos6502::{AssemblyDialect, DumpDialect, Target};

use crate::basic::image::Image;
use crate::basic::lister;
use crate::chips::{HEIGHT, WIDTH, display_list, keyboard, palette};
use crate::computer::boot;
use crate::dialect::{Basic, MENTIONS};
use crate::{addresses, atascii, formats};

static SPEC: Spec = Spec {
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
};

static ASSEMBLY: LazyLock<AssemblyDialect> = LazyLock::new(|| AssemblyDialect::new(&TARGET));
static DUMP: LazyLock<DumpDialect> = LazyLock::new(|| DumpDialect::new(&TARGET));
static DIALECTS: LazyLock<[&dyn Dialect; 3]> = LazyLock::new(|| [&Basic, &*ASSEMBLY, &*DUMP]);

static GAMES: &[Game] = &[Game {
    name: "invaders",
    summary: "Hold off wave after wave from behind four crumbling barriers",
    instructions: "Fire starts a game. The joystick moves your base and fires, one shot at a time. The fleet \
        speeds up as it thins out, and the game is over if it lands. The saucer is worth 100 or 200, and every \
        second wave earns a base.",
    parts: &[("INVADERS", include_str!("../games/invaders.bas"))],
}];

pub static MODELS: &[&dyn Model] = &[&Atari];

pub struct Atari;

impl Model for Atari {
    fn spec(&self) -> &Spec {
        &SPEC
    }

    fn dialects(&self) -> &[&'static dyn Dialect] {
        &*DIALECTS
    }

    fn import(&self, name: &str, file: &[u8]) -> Option<Result<Import>> {
        formats::import(name, file)
    }

    fn export(&self, program: &Program, extension: &str) -> Result<Vec<u8>> {
        formats::export(program, extension)
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        match &unit.body {
            Body::Basic(file) => {
                let image = Image::read(file).unwrap_or_default();
                image.lines().filter_map(|line| Line::numbered(lister::text(line, &image.names))).collect()
            }
            Body::Code { segments, entry, .. } => TARGET.list(segments, *entry),
            Body::Data(_) => Vec::new(),
        }
    }

    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>> {
        Ok(Box::new(boot::boot(program, setup, disk)?))
    }

    fn games(&self) -> &[Game] {
        GAMES
    }
}
