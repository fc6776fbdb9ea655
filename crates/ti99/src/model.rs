//! The two machines that `--machine` names, which differ only in their BASIC.

use typein_machine::{
    Area, Body, Dialect, Disk, Error, Fit, Game, Import, Io, Keys, Line, Machine, Medium, Model, Native,
    Program, Result, Setup, Spec, Stop, Ticks, Unit,
};

use crate::basic::Basic;
use crate::basic::program::Source;
use crate::basic::run::Interpreter;
use crate::characters;
use crate::chips::CLOCK;
use crate::chips::tms9918::{COLUMNS, HEIGHT, PALETTE, ROWS, WIDTH};
use crate::computer::Computer;
use crate::dialect::{EXTENDED_BASIC, TI_BASIC};
use crate::formats::file::{Contents, Layout, TiFile, legal_name, read_stored};
use crate::formats::{disk, saved, tape};
use crate::os::keyboard::KEYS;

/// How long a statement typed before loading may take.
const PATIENCE: Ticks = 600 * CLOCK.per_second;

const SPEC: Spec = Spec {
    id: "ti99",
    title: "TI-99/4A",
    family: "ti99",
    width: WIDTH,
    height: HEIGHT,
    pixel_aspect: 8.0 / 7.0,
    palette: &PALETTE,
    text_area: Area { x: 0, y: 0, width: WIDTH, height: HEIGHT },
    columns: COLUMNS,
    rows: ROWS,
    keys: KEYS,
    keypad: &[
        "{DEL} {INS} {ERASE} {CLEAR} {BEGIN} {PROCD} {AID} {REDO} {BACK} {QUIT}",
        "! @ # $ % ^ & * ( ) +",
        "1 2 3 4 5 6 7 8 9 0 =",
        "Q W E R T Y U I O P /",
        "A S D F G H J K L ; {ENTER}",
        "Z X C V B N M , . {UP} {BACKSPACE}",
        "\" : - < > ? {SPACE} {LEFT} {DOWN} {RIGHT}",
    ],
    joysticks: 2,
    formats: &["tifiles", "dsk", "wav"],
};

static GAMES: &[Game] = &[Game {
    name: "towers",
    summary: "The Towers of Hanoi, with seven rings",
    instructions: "Move all seven rings from the middle spindle to one of the others. Press 1, 2 or 3 to lift the \
                   top ring of a spindle, and again to put it down. No ring may lie on a smaller one. It can be \
                   done in 127 moves.",
    parts: &[("TOWERS", include_str!("../games/towers.bas"))],
}];

pub static TI99: Ti99 = Ti99 { spec: SPEC, basic: Basic::Console, dialects: [&TI_BASIC] };
pub static TI99_EXTENDED: Ti99 = Ti99 {
    spec: Spec { id: "ti99xb", title: "TI-99/4A with Extended BASIC", ..SPEC },
    basic: Basic::Extended,
    dialects: [&EXTENDED_BASIC],
};

pub struct Ti99 {
    spec: Spec,
    basic: Basic,
    dialects: [&'static dyn Dialect; 1],
}

impl Ti99 {
    fn file(&self, unit: &Unit) -> Result<TiFile> {
        let contents = match &unit.body {
            Body::Data(bytes) => read_stored(bytes)?,
            _ => saved::write(&source(unit)?, self.basic.is_extended()),
        };
        Ok(TiFile { name: legal_name(&unit.name), contents })
    }

    fn files(&self, program: &Program) -> Result<Vec<TiFile>> {
        program.units.iter().map(|unit| self.file(unit)).collect()
    }

    fn import_medium(&self, files: &[TiFile], mut damage: Vec<String>, is_tape: bool) -> Result<Import> {
        let (mut programs, mut chained) = (Vec::new(), Vec::new());
        for file in files {
            match native(file) {
                Some(Ok(program)) => {
                    let runs_next = |line: Line| line.text.contains("RUN \"CS1\"");
                    let is_chained = is_tape && self.lines(&program).into_iter().any(runs_next);
                    chained.extend(is_chained.then_some(programs.len()));
                    programs.push(program);
                }
                Some(Err(error)) => damage.push(format!("{} cannot be run: {error}", file.name)),
                None => {}
            }
        }
        let files = files.iter().map(|file| (file.name.clone(), file.to_tifiles())).collect();
        Import { affinity: self.affinity(&programs), programs, files, chained, damage }.unless_ruined()
    }

    fn lines(&self, program: &Native) -> Vec<Line> {
        match program {
            Native::Unit(unit) => self.list(unit),
            Native::Listing { text, .. } => text.lines().filter_map(Line::numbered).collect(),
        }
    }

    fn import_file(&self, name: &str, mut file: TiFile) -> Result<Import> {
        if file.name.is_empty() {
            file.name = legal_name(name.split('.').next().unwrap_or(name));
        }
        let refusal = || Error::refused("this TI file holds data or machine code, not a BASIC program");
        let programs = vec![native(&file).ok_or_else(refusal)??];
        Ok(Import { affinity: self.affinity(&programs), programs, ..Import::default() })
    }

    /// The signs in the first program, less the lines that this BASIC cannot run.
    fn affinity(&self, programs: &[Native]) -> i32 {
        let lines = programs.first().map(|first| self.lines(first)).unwrap_or_default();
        let dialect = self.dialects[0];
        let is_foreign = |line: &&Line| dialect.parse(&line.text, None) != Fit::Whole;
        dialect.affinity(&lines) - lines.iter().filter(is_foreign).count() as i32
    }
}

impl Model for Ti99 {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn dialects(&self) -> &[&'static dyn Dialect] {
        &self.dialects
    }

    fn import(&self, name: &str, bytes: &[u8]) -> Option<Result<Import>> {
        if disk::is_one(bytes) {
            Some(disk::read(bytes).and_then(|(mut files, damage)| {
                // Extended BASIC starts the program called LOAD by itself.
                files.sort_by_key(|file| file.name != "LOAD");
                self.import_medium(&files, damage, false)
            }))
        } else if let Some((files, damage)) = tape::read(name.split('.').next().unwrap_or(name), bytes) {
            Some(self.import_medium(&files, damage, true))
        } else {
            TiFile::read(bytes).map(|file| self.import_file(name, file?))
        }
    }

    fn export(&self, program: &Program, extension: &str) -> Result<Vec<u8>> {
        match (extension, &self.files(program)?[..]) {
            ("dsk", files) => disk::write(files),
            // A tape cannot hold the long form, which the console does not write.
            ("wav", _) => tape::write(&TI99.files(program)?),
            (_, [file]) => Ok(file.to_tifiles()),
            _ => Err(Error::refused("a TIFILES file holds one program; write a .dsk to keep every part")),
        }
    }

    fn medium(&self, extension: &str) -> Medium {
        match extension {
            "dsk" => Medium::Disk,
            "wav" => Medium::Tape,
            _ => Medium::File,
        }
    }

    fn tape_instructions(&self, _first: &Unit) -> &'static str {
        "type OLD CS1, play the tape when you are told to, and then type RUN"
    }

    fn add_to_disk(&self, image: &[u8], program: &Program) -> Option<Result<Vec<u8>>> {
        disk::is_one(image).then(|| disk::add(image, &self.files(program)?))
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        let source = source(unit).unwrap_or_default();
        source.listing().map(|(number, text)| Line { number: number.into(), text: text.into() }).collect()
    }

    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>> {
        let mut interpreter = Interpreter::new(self.basic, setup.seed);
        for statement in &setup.before {
            let mut io = Io::new(Keys::new(CLOCK), disk.clone());
            match interpreter.type_first(statement, PATIENCE, &mut io) {
                Some(Stop::End) => *disk = io.disk,
                stop => {
                    let cause =
                        stop.as_ref().and_then(Stop::fault).map_or("it does not end", |fault| &fault.message);
                    return Err(Error::refused(format!("{statement} cannot be typed first: {cause}")));
                }
            }
        }
        let files = self.files(program)?;
        files.iter().skip(1).for_each(|file| disk.lend(&file.name, &file.to_tifiles()));
        let tape = files.into_iter().skip(1).map(|file| file.name).collect();
        let first = program.units.first().map(source).transpose()?;
        interpreter.boot(first.unwrap_or_default(), tape, setup.prompt);
        Ok(Box::new(Computer::new(interpreter)))
    }

    fn merge(&self, versions: typein_machine::Merge<&[u8]>) -> Option<Vec<u8>> {
        crate::formats::merge::merge(versions)
    }

    fn games(&self) -> &[Game] {
        GAMES
    }
}

fn source(unit: &Unit) -> Result<Source> {
    match &unit.body {
        Body::Basic(image) => Source::from_image(image),
        _ => Err(Error::refused("the TI-99/4A runs only BASIC programs")),
    }
}

/// The program in a file: one that was saved, or one that was listed to a text file.
fn native(file: &TiFile) -> Option<Result<Native>> {
    let name = file.name.clone();
    if let Contents::Records(Layout::TEXT, records) = &file.contents {
        // LIST starts with an empty record.
        let records = &records[records.iter().position(|record| !record.trim_ascii().is_empty())?..];
        let first = Line::numbered(characters::spell(&records[0]))?;
        let is_listing = first.body().starts_with(|c: char| c.is_ascii_alphabetic() || "!@[]_\\".contains(c));
        return is_listing.then(|| Ok(Native::Listing { name, text: listing(records) }));
    }
    let source = saved::read(&file.contents)?;
    Some(source.map(|source| Native::Unit(Unit { name, body: Body::Basic(source.to_image()) })))
}

/// A record that is full runs on into the next, unless that starts with a later line number.
fn listing(records: &[Vec<u8>]) -> String {
    let (mut text, mut runs_on, mut latest) = (String::new(), false, None);
    for record in records {
        let row = characters::spell(record);
        let number = row.split_once(' ').and_then(|(number, _)| number.parse::<u16>().ok());
        if !runs_on || number > latest {
            text.extend((!text.is_empty()).then_some('\n'));
            latest = number;
        }
        text += &row;
        runs_on = record.len() == Layout::TEXT.length.into();
    }
    text
}
