//! Programs on tape, where files have no names.
//!
//! A boot file starts with a flag, the number of its records, its address and that of its INIT routine. The system
//! calls what follows those, then INIT, and then goes to DOSVEC.

use typein_machine::{Body, Error, Import, Native, Program, Result, Segment, Unit};
use typein_tape::Tape;
use typein_tape::atari::{self, File};

use super::{FileName, binary, files, loader, mentions, program};
use crate::addresses::{DOSVEC, INITAD, RUNAD};
use crate::basic::image::Image;
use crate::basic::keywords::Statement;

const RECORD: usize = 128;
const BOOT_HEADER: u16 = 6;
/// The tape's buffer, which is free once the tape is read.
const BUFFER: u16 = 0x0400;
/// A boot file of no more records, with a binary file after it, is only that one's loader.
const LONGEST_LOADER: usize = 8;

/// The first file is called `first`.
pub fn import(first: FileName, image: &[u8]) -> Option<Import> {
    let Tape { files, losses: damage } = atari::read(image)?;
    let mut import = Import { damage, ..Import::default() };
    for (at, File { bytes, is_unfinished, .. }) in files.iter().enumerate() {
        let boot = boot_length(bytes);
        let is_loader = boot.is_some_and(|length| length <= LONGEST_LOADER * RECORD);
        if is_loader && files.get(at + 1).is_some_and(|next| binary::is_one(&next.bytes)) {
            continue;
        }
        let bytes =
            boot.and_then(|length| bytes.get(length..)).filter(|it| binary::is_one(it)).unwrap_or(bytes);
        let name = if import.files.is_empty() { first.to_string() } else { format!("PART{}", at + 1) };
        let unit = |body| Native::Unit(Unit { name: name.clone(), body });
        let native = match program(&name, bytes, &mut import.damage) {
            None if boot == Some(bytes.len().next_multiple_of(RECORD)) => Ok(unit(booted(bytes))),
            _ if *is_unfinished && !Image::is_one(bytes) => {
                Err(Error::refused("the tape stops before its end"))
            }
            native => native.unwrap_or_else(|| Ok(unit(Body::Data(bytes.to_vec())))),
        };
        match native {
            Ok(native) => {
                import.chained.extend(reads_on(&native).then_some(import.programs.len()));
                import.programs.push(native);
                import.files.push((name, bytes.to_vec()));
            }
            Err(error) => import.damage.push(format!("file {} of the tape cannot be run: {error}", at + 1)),
        }
    }
    Some(import)
}

/// The bytes that the system would load, if a file is one that boots.
fn boot_length(file: &[u8]) -> Option<usize> {
    let &[0 | 0xFF, records @ 1..=255, _, 0x03..0xC0, _, _, _, ..] = file else { return None };
    Some(usize::from(records) * RECORD).filter(|_| !Image::is_one(file) && !binary::is_one(file))
}

/// A boot file as the binary file that does the same.
fn booted(file: &[u8]) -> Body {
    const JUMP_THROUGH: u8 = 0x6C;
    let start = u16::from_le_bytes([file[2], file[3]]);
    let parts = [
        (start, file.to_vec()),
        (INITAD, (start + BOOT_HEADER).to_le_bytes().into()),
        (INITAD, file[4..6].into()),
        (BUFFER, [&[JUMP_THROUGH][..], &DOSVEC.to_le_bytes()].concat()),
        (RUNAD, BUFFER.to_le_bytes().into()),
    ];
    Body::Code {
        segments: parts.map(|(start, bytes)| Segment { start, bytes }).into(),
        entry: None,
        lines: Vec::new(),
    }
}

/// Whether the next file belongs with this one.
fn reads_on(native: &Native) -> bool {
    let loads = |file: &[u8]| {
        let image = Image::read(file).unwrap_or_default();
        image.lines().flat_map(|line| line.statements()).any(|statement| statement.kind == Statement::Cload)
    };
    match native {
        Native::Unit(Unit { body: Body::Basic(file), .. }) => {
            mentions(file, "C:") || mentions(file, "\x01C") || loads(file)
        }
        Native::Unit(unit) => matches!(unit.body, Body::Data(_)),
        Native::Listing { text, .. } => text.contains("\"C:") || text.contains("CLOAD"),
    }
}

/// A first part in BASIC is as CSAVE writes it. All else has long gaps, which any way of reading allows.
pub fn export(program: &Program, as_sound: bool) -> Result<Vec<u8>> {
    let files = files(program)?;
    for (name, _) in &files[1..] {
        if files
            .iter()
            .any(|(_, file)| ["D:", "D1:"].iter().any(|drive| mentions(file, &format!("{drive}{name}"))))
        {
            return Err(Error::refused(format!("the program loads {name} from a disk; write an .atr")));
        }
    }
    let recorded = |(_, bytes)| File { bytes, has_long_gaps: true, is_unfinished: false };
    let mut files = Vec::from_iter(files.into_iter().map(recorded));
    match &program.units[0].body {
        code @ Body::Code { .. } => {
            let mut loader = loader::for_tape(code)?;
            loader.resize(loader.len().next_multiple_of(RECORD), 0);
            files[0].bytes.splice(..0, loader);
        }
        _ => files[0].has_long_gaps = false,
    }
    Ok(if as_sound { atari::sound(&files) } else { atari::image(&files) })
}

pub fn instructions(first: &Unit) -> &'static str {
    match first.body {
        Body::Code { .. } => "switch on with START and OPTION held down, play the tape and press RETURN",
        _ => "type CLOAD, play the tape and press RETURN, and then type RUN",
    }
}
