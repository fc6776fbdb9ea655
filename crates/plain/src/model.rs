//! The machine that `--machine plain` names.

use typein_machine::{
    Area, Body, Dialect, Disk, Error, Import, Io, Keys, Line, Machine, Model, Native, Program, Result, Setup,
    Spec, Stop, Ticks, Unit,
};

use crate::basic::run::Interpreter;
use crate::basic::source::Source;
use crate::computer::Computer;
use crate::dialect::PLAIN_BASIC;
use crate::formats::{self, tokenized};
use crate::os::keyboard::KEYS;
use crate::os::screen::{COLUMNS, HEIGHT, PALETTE, ROWS, WIDTH};
use crate::os::{CLOCK, SECOND};

/// How long a statement typed before loading may take.
const PATIENCE: Ticks = 600 * SECOND;

pub static PLAIN: Plain = Plain {
    spec: Spec {
        id: "plain",
        title: "Plain BASIC",
        family: "plain",
        width: WIDTH,
        height: HEIGHT,
        pixel_aspect: 1.0,
        palette: &PALETTE,
        text_area: Area { x: 0, y: 0, width: WIDTH, height: HEIGHT },
        columns: COLUMNS,
        rows: ROWS,
        keys: &KEYS,
        keypad: &[
            "{F1} {F2} {F3} {F4} {F5} {F6} {F7} {F8} {F9} {F10} {BREAK}",
            "{ESC} ! \" # $ % ^ & * ( ) +",
            "1 2 3 4 5 6 7 8 9 0 - =",
            "Q W E R T Y U I O P {BACKSPACE}",
            "A S D F G H J K L ; {ENTER}",
            "Z X C V B N M , . / {UP}",
            "{CAPS} : < > ? {SPACE} {LEFT} {DOWN} {RIGHT}",
        ],
        joysticks: 0,
        formats: &["bas"],
    },
    dialects: [&PLAIN_BASIC],
};

pub struct Plain {
    spec: Spec,
    dialects: [&'static dyn Dialect; 1],
}

impl Model for Plain {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn dialects(&self) -> &[&'static dyn Dialect] {
        &self.dialects
    }

    fn import(&self, name: &str, file: &[u8]) -> Option<Result<Import>> {
        let stem = name.split('.').next().unwrap_or(name).to_ascii_uppercase();
        let native = match tokenized::read(name, file) {
            Some(source) => {
                source.map(|source| Native::Unit(Unit { name: stem, body: Body::Basic(source.to_bytes()) }))
            }
            None if formats::is_dos_text(file) => {
                Ok(Native::Listing { name: stem, text: formats::read_text(file) })
            }
            None => return None,
        };
        Some(native.map(|native| Import { programs: vec![native], ..Import::default() }))
    }

    fn export(&self, program: &Program, _extension: &str) -> Result<Vec<u8>> {
        match &program.units[..] {
            [unit] => tokenized::write(&source(unit)?),
            _ => Err(Error::refused("a GW-BASIC file holds one program; convert each part by itself")),
        }
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        let source = source(unit).unwrap_or_default();
        source.lines().map(|(number, text)| Line { number: number.into(), text: text.into() }).collect()
    }

    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>> {
        let mut interpreter = Interpreter::new(setup);
        for statement in &setup.before {
            let mut io = Io::new(Keys::new(CLOCK), disk.clone());
            let stop = interpreter.type_first(statement, PATIENCE, &mut io);
            if stop != Some(Stop::End) {
                let cause =
                    stop.as_ref().and_then(Stop::fault).map_or("it does not end", |fault| &fault.message);
                return Err(Error::refused(format!("{statement} cannot be typed first: {cause}")));
            }
            *disk = io.disk;
        }
        for unit in program.units.iter().skip(1) {
            let extension = if unit.name.contains('.') { "" } else { ".BAS" };
            disk.lend(
                &format!("{}{extension}", unit.name.to_ascii_uppercase()),
                &formats::write_text(&source(unit)?),
            );
        }
        interpreter.boot(program.units.first().map(source).transpose()?.unwrap_or_default(), setup.prompt);
        Ok(Box::new(Computer(interpreter)))
    }
}

fn source(unit: &Unit) -> Result<Source> {
    match &unit.body {
        Body::Basic(text) => Source::from_bytes(text).map_err(|error| Error::refused(error.message())),
        _ => Err(Error::refused("plain BASIC runs only BASIC programs")),
    }
}
