//! The Atari's files, each of which is known by its contents, whatever it is called.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `listing`, `binary` | .lst and .xex; a saved program (.bas) is an [`Image`] |
//! | `disk_image` | .atr and .xfd: `sectors`, and on them `dos2` or `sparta`, which give a `catalog` |
//! | `tape` | .cas and sound |
//! | `turbo` | which BASIC a file is in |
//! | `loader`, `starter` | what starts a written program |

mod binary;
mod catalog;
pub mod disk_image;
pub mod dos2;
mod listing;
mod loader;
mod name;
pub mod sectors;
mod sparta;
pub mod starter;
pub mod tape;
pub mod turbo;

pub use name::FileName;
use typein_machine::{Body, Error, Import, Medium, Native, Program, Result, Unit};

use crate::basic::image::Image;

pub const EXTENSIONS: &[&str] = &["bas", "lst", "atr", "xfd", "xex", "cas", "wav"];

/// No other machine's files look like these, so they outweigh any guess.
const AFFINITY: i32 = 10;

/// The file that DOS runs by itself, and those of DOS that are no use without it.
const AUTORUN: &str = "AUTORUN.SYS";
const SYSTEM_FILES: [&str; 4] = ["DOS.SYS", "DUP.SYS", "MEM.SAV", "RAMDISK.COM"];

pub fn medium(extension: &str) -> Medium {
    match extension {
        "atr" | "xfd" => Medium::Disk,
        "cas" | "wav" => Medium::Tape,
        _ => Medium::File,
    }
}

pub fn import(name: &str, file: &[u8]) -> Option<Result<Import>> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let import = if let Some(disk) = disk_image::open(file) {
        disk_image::read(&disk).map(|(files, damage)| import_disk(files, damage))
    } else if let Some(import) = tape::import(FileName::nearest(name.split('.').next().unwrap_or(name)), file)
    {
        Ok(import)
    } else {
        let mut damage = Vec::new();
        let program = program(&FileName::nearest(name).to_string(), file, &mut damage)?;
        program.map(|program| Import { programs: vec![program], damage, ..Import::default() })
    };
    Some(import.and_then(Import::unless_ruined).map(|import| Import { affinity: AFFINITY, ..import }))
}

fn program(name: &str, file: &[u8], damage: &mut Vec<String>) -> Option<Result<Native>> {
    let body = if Image::is_one(file) {
        Image::read(file).map(|_| Body::Basic(file.to_vec()))
    } else if binary::is_one(file) {
        binary::read(file).map(|(body, stray)| {
            damage.extend(
                (stray > 0)
                    .then(|| format!("the last {stray} bytes of {name} are no segment, and are left out")),
            );
            body
        })
    } else {
        return listing::read(file).map(|text| Ok(Native::Listing { name: name.into(), text }));
    };
    Some(body.map(|body| Native::Unit(Unit { name: name.into(), body })))
}

/// AUTORUN.SYS comes first or, if all it does is type RUN, the program that it names.
fn import_disk(mut files: disk_image::Files, mut damage: Vec<String>) -> Import {
    let autorun = files.iter().find(|file| file.0 == AUTORUN).map(|file| file.1.clone()).unwrap_or_default();
    // Loaders often keep their command backwards, to count down through it.
    let is_started = |name: &str| {
        mentions(&autorun, &format!(":{name}"))
            || mentions(&autorun, &String::from_iter(name.chars().rev().chain([':'])))
    };
    files.retain(|(name, _)| !SYSTEM_FILES.contains(&name.as_str()) && !name.ends_with(".DOS"));
    files.sort_by_cached_key(|(name, bytes)| (!(Image::is_one(bytes) && is_started(name)), name != AUTORUN));
    let mut programs = Vec::new();
    for (name, bytes) in &files {
        match program(name, bytes, &mut damage) {
            Some(Ok(program)) => programs.push(program),
            Some(Err(error)) => damage.push(format!("{name} cannot be run: {error}")),
            None => {}
        }
    }
    Import { programs, files, damage, ..Import::default() }
}

fn mentions(file: &[u8], text: &str) -> bool {
    file.windows(text.len()).any(|window| window == text.as_bytes())
}

pub fn export(program: &Program, extension: &str) -> Result<Vec<u8>> {
    let first = program.units.first().ok_or_else(|| Error::refused("there is no program to write"))?;
    match (extension, &first.body) {
        ("atr" | "xfd", _) => {
            let loader = loader::for_disk(FileName::nearest(&first.name), &first.body)?;
            with_program(dos2::format(&loader, extension == "atr"), program)
        }
        ("cas" | "wav", _) => tape::export(program, extension == "wav"),
        ("bas", Body::Basic(file)) => Ok(file.clone()),
        ("lst", Body::Basic(file)) => listing::write(file),
        ("xex", Body::Code { segments, entry, .. }) => Ok(binary::write(segments, *entry)),
        (_, Body::Code { .. }) => {
            Err(Error::refused("machine code is written as .xex, or to a disk or a tape"))
        }
        _ => Err(Error::refused("a BASIC program is written as .bas or .lst, or to a disk or a tape")),
    }
}

pub fn add_to_disk(image: &[u8], program: &Program) -> Option<Result<Vec<u8>>> {
    Some(with_program(disk_image::open(image)?, program))
}

fn with_program(mut disk: sectors::Sectors, program: &Program) -> Result<Vec<u8>> {
    disk_image::add(&mut disk, files(program)?.iter().map(|(name, bytes)| (*name, &bytes[..])))?;
    Ok(disk.into_file())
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
