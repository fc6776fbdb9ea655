//! The machines' own files.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `prg`, `listing` | one program: saved, or listed in PETSCII |
//! | `containers`, `d64`, `tape` | .p00 and .t64; a disk; .tap and sound |
//! | `catalog` | the names of files in the host's folder |

pub mod catalog;
mod containers;
pub mod d64;
mod listing;
pub mod prg;
pub mod tape;

pub use prg::file_of;
use typein_machine::{Body, Error, Import, Medium, Native, Program, Result, Unit};

use crate::Kind;
use crate::basic::{crunch, image};
use crate::dialect::signs;
use catalog::{File, FileType};

pub const EXTENSIONS: &[&str] = &["prg", "d64", "tap", "wav"];

/// What a load address that belongs to the machine adds to a file's affinity.
const OWN_ADDRESS: i32 = 100;

/// Each with its name on the host's disk.
type Files = Vec<(String, Vec<u8>)>;

/// How many more bytes an image's files may hold. Entries can share their bytes, so a few could stand for gigabytes.
struct Room {
    format: &'static str,
    left: usize,
}

impl Room {
    /// Some real images list a file twice.
    fn in_image(format: &'static str, size: usize) -> Self {
        Self { format, left: 2 * size }
    }

    fn take(&mut self, bytes: usize) -> Result<()> {
        let overlap = || Error::damaged(self.format, "its files overlap");
        self.left = self.left.checked_sub(bytes).ok_or_else(overlap)?;
        Ok(())
    }
}

pub fn medium(extension: &str) -> Medium {
    match extension {
        "d64" => Medium::Disk,
        "tap" | "wav" => Medium::Tape,
        _ => Medium::File,
    }
}

pub fn import(kind: Kind, name: &str, file: &[u8]) -> Option<Result<Import>> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_called = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    let name = catalog::name(stem.rsplit(['/', '\\']).next().unwrap_or(stem));
    Some(if let Some((files, damage)) = tape::read(file) {
        import_medium(kind, files, damage).map(tape::chain)
    } else if containers::is_p00(file) {
        containers::p00(file).and_then(|(name, bytes)| match listing::read(kind, &name, bytes, true) {
            Some(listing) => Ok(listing),
            None => import_prg(kind, name, bytes),
        })
    } else if containers::is_t64(file, is_called("t64")) {
        containers::t64(file).and_then(|(files, damage)| import_medium(kind, files, damage)).map(tape::chain)
    } else if prg::is_basic(file) {
        import_prg(kind, name, file)
    } else if d64::is_one(file) || is_called("d64") && !is_text(file) {
        d64::Image::read(file).files().and_then(|(files, damage)| import_medium(kind, files, damage))
    } else if let Some(listing) = listing::read(kind, &name, file, is_called("seq")) {
        Ok(listing)
    } else if is_called("prg") && !is_text(file) {
        import_prg(kind, name, file).map(|it| Import { affinity: Import::GUESS + it.affinity, ..it })
    } else {
        return None;
    })
}

/// Other machines' listings are sometimes called .prg too.
fn is_text(file: &[u8]) -> bool {
    !file.is_empty() && !file.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

fn import_prg(kind: Kind, name: Vec<u8>, file: &[u8]) -> Result<Import> {
    let body = prg::read(file)?;
    let affinity = affinity(kind, &body);
    let unit = Unit { name: catalog::spell(&name), body };
    Ok(Import { programs: vec![Native::Unit(unit)], affinity, ..Import::default() })
}

/// The saved programs in their order, and then the listed ones.
fn import_medium(kind: Kind, files: Files, mut damage: Vec<String>) -> Result<Import> {
    let mut found = Vec::new();
    for file in files.iter().filter_map(|(key, bytes)| File::new(key, bytes)) {
        let is_rule = catalog::is_rule(&file.name);
        let import = match file.of {
            FileType::Program if is_rule && !prg::is_basic(file.bytes) || file.bytes.len() <= 2 => None,
            FileType::Program => Some(import_prg(kind, file.name.clone(), file.bytes)),
            _ => listing::read(kind, &file.name, file.bytes, true).map(Ok),
        };
        match import {
            Some(Ok(import)) => found.push(((is_rule, file.of != FileType::Program), import)),
            Some(Err(error)) => damage.push(format!("{} cannot be run: {error}", catalog::spell(&file.name))),
            None => {}
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    let affinity = found.first().map_or(0, |(_, first)| first.affinity);
    let programs = found.into_iter().flat_map(|(_, import)| import.programs).collect();
    Import { programs, files, affinity, damage, chained: Vec::new() }.unless_ruined()
}

fn affinity(kind: Kind, body: &Body) -> i32 {
    let Body::Basic(file) = body else { return i32::from(kind == Kind::C64) };
    let is_own = match kind {
        Kind::C64 => file[1] == 0x08,
        Kind::Vic20 => matches!(file[1], 0x04 | 0x10 | 0x12),
        Kind::Pet => file[1] == 0x04,
    };
    i32::from(is_own) * (OWN_ADDRESS + i32::from(kind == Kind::Pet))
        + i32::from(is_installer_for(kind, file)) * OWN_ADDRESS
        + signs::affinity(kind, &Vec::from_iter(image::lines(file)))
}

/// Whether a file is an installer, and for this machine.
fn is_installer_for(kind: Kind, file: &[u8]) -> bool {
    image::lines(file)
        .nth(1)
        .is_some_and(|line| line.tokens == crunch::typed(kind, installer_remark(kind).as_bytes()))
}

/// The second line of a program that installs itself.
pub fn installer_remark(kind: Kind) -> String {
    format!("REM FOR THE {}", kind.title().to_uppercase())
}

pub fn export(kind: Kind, program: &Program, extension: &str) -> Result<Vec<u8>> {
    let first = program.units.first().ok_or_else(|| Error::refused("there is no program to write"))?;
    match extension {
        "prg" => Ok(file_of(first).1),
        "d64" => with_program(d64::Image::blank(), program),
        "tap" | "wav" => tape::write(kind, program, extension == "wav"),
        _ => Err(Error::refused(format!("a Commodore has no .{extension} files"))),
    }
}

/// What follows the blocks, which is a code for each one's errors, stays too.
pub fn add_to_disk(file: &[u8], program: &Program) -> Option<Result<Vec<u8>>> {
    let blocks = d64::is_one(file).then(|| with_program(d64::Image::read(file), program))?;
    Some(blocks.map(|blocks| [&blocks, &file[blocks.len()..]].concat()))
}

fn with_program(mut image: d64::Image, program: &Program) -> Result<Vec<u8>> {
    let stored = Vec::from_iter(program.units.iter().map(file_of));
    image.add(&Vec::from_iter(stored.iter().filter_map(|(key, bytes)| File::new(key, bytes))))?;
    Ok(image.bytes())
}
