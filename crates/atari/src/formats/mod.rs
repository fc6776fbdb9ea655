//! The Atari's files: saved programs (.bas), listings (.lst), binary files (.xex) and disk images (.atr).
//!
//! Each is known by its contents, whatever it is called.

mod binary;
pub mod disk_image;
mod listing;
mod name;
pub mod turbo;

pub use name::FileName;
use typein_machine::{Body, Error, Import, Native, Program, Result, Unit};

use crate::basic::image::Image;

pub const EXTENSIONS: &[&str] = &["bas", "lst", "atr", "xex"];

/// No other machine's files look like these, so they outweigh any guess.
const AFFINITY: i32 = 10;

/// The file that DOS runs by itself, and those of DOS that are no use without it.
const AUTORUN: &str = "AUTORUN.SYS";
const SYSTEM_FILES: [&str; 4] = ["DOS.SYS", "DUP.SYS", "MEM.SAV", "RAMDISK.COM"];

pub fn import(name: &str, file: &[u8]) -> Option<Result<Import>> {
    if disk_image::is_one(file) {
        return Some(disk_image::read(file).map(import_disk));
    }
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let program = program(&FileName::nearest(name).to_string(), file)?;
    Some(program.map(|program| Import { programs: vec![program], affinity: AFFINITY, ..Import::default() }))
}

fn program(name: &str, file: &[u8]) -> Option<Result<Native>> {
    let body = if Image::is_one(file) {
        Image::read(file).map(|_| Body::Basic(file.to_vec()))
    } else if binary::is_one(file) {
        binary::read(file)
    } else {
        return listing::read(file).map(|text| Ok(Native::Listing { name: name.into(), text }));
    };
    Some(body.map(|body| Native::Unit(Unit { name: name.into(), body })))
}

/// AUTORUN.SYS comes first or, if all it does is type RUN, the program that it names.
fn import_disk(mut files: Vec<(String, Vec<u8>)>) -> Import {
    let autorun = files.iter().find(|file| file.0 == AUTORUN).map(|file| file.1.clone()).unwrap_or_default();
    let is_started = |name: &str| {
        let command: Vec<u8> = format!(":{name}").into();
        // Loaders often keep their command backwards, to count down through it.
        autorun.windows(command.len()).any(|text| text == command || text.iter().rev().eq(&command))
    };
    files.retain(|file| !SYSTEM_FILES.contains(&file.0.as_str()));
    files.sort_by_key(|(name, bytes)| (!(is_started(name) && Image::is_one(bytes)), name != AUTORUN));
    let programs = files.iter().filter_map(|(name, bytes)| program(name, bytes)?.ok()).collect();
    Import { programs, files, affinity: AFFINITY, ..Import::default() }
}

pub fn export(program: &Program, extension: &str) -> Result<Vec<u8>> {
    let first = program.units.first().ok_or_else(|| Error::refused("there is no program to write"))?;
    match (extension, &first.body) {
        ("atr", _) => disk_image::write(&files(program)?, &first.body),
        ("bas", Body::Basic(file)) => Ok(file.clone()),
        ("lst", Body::Basic(file)) => listing::write(file),
        ("xex", Body::Code { segments, entry, .. }) => Ok(binary::write(segments, *entry)),
        (_, Body::Code { .. }) => Err(Error::refused("machine code is written as .xex or .atr")),
        _ => Err(Error::refused("a BASIC program is written as .bas, .lst or .atr")),
    }
}

/// Each unit as a file on a disk, under a name of its own. One whose name ends in .LST is a listing, for ENTER.
pub fn files(program: &Program) -> Result<Vec<(FileName, Vec<u8>)>> {
    let mut files: Vec<(FileName, Vec<u8>)> = Vec::new();
    for unit in &program.units {
        let mut candidates =
            std::iter::once(unit.name.clone()).chain((files.len() + 1..).map(|n| format!("PART{n}")));
        let is_free = |name: &FileName| files.iter().all(|file| file.0 != *name);
        let name =
            candidates.find_map(|name| Some(FileName::nearest(&name)).filter(is_free)).unwrap_or_default();
        let bytes = match &unit.body {
            Body::Basic(file) if name.0.ends_with(b"LST") && !files.is_empty() => listing::write(file)?,
            Body::Basic(bytes) | Body::Data(bytes) => bytes.clone(),
            Body::Code { segments, entry, .. } => binary::write(segments, *entry),
        };
        files.push((name, bytes));
    }
    Ok(files)
}
