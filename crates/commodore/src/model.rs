//! The three machines as typein's front ends know them.

use std::sync::OnceLock;

use typein_machine::{
    Body, Dialect, Disk, Game, Import, Line, Machine, Medium, Model, Program, Result, Setup, Spec, Unit,
};
use typein_mos6502::{AssemblyDialect, DumpDialect};

use crate::dialect::{C64_BASIC, PET_BASIC, VIC20_BASIC, notation};
use crate::{Kind, basic, computer, formats, installer};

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
        installer::self_contained(self.kind, program, setup, medium)
    }

    fn add_to_disk(&self, image: &[u8], program: &Program) -> Option<Result<Vec<u8>>> {
        formats::add_to_disk(image, program)
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        match &unit.body {
            Body::Basic(file) => basic::image::lines(file)
                .map(|line| Line { number: line.number.into(), text: notation::line(self.kind, line).into() })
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
