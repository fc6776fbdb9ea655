//! The machines' own files: .prg, .p00, .t64 and .d64 are read, and .prg and .d64 written.

pub mod catalog;
mod containers;
pub mod d64;

use typein_machine::{Body, Error, Import, Native, Program, Result, Segment, Unit};

use crate::Kind;
use crate::basic::crunch;
use crate::basic::image::{self, StoredLine};
use crate::dialect::signs;
use catalog::{File, FileType};

/// Each with its name on the host's disk.
type Files = Vec<(String, Vec<u8>)>;

/// What a load address that belongs to the machine adds to a file's affinity.
const OWN_ADDRESS: i32 = 100;
const LOAD_ADDRESS_SIZE: usize = 2;
const MEMORY_SIZE: usize = 0x1_0000;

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

pub fn import(kind: Kind, name: &str, file: &[u8]) -> Option<Result<Import>> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_called = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    let stem = stem.rsplit(['/', '\\']).next().unwrap_or(stem);
    let (files, is_medium) = if containers::is_p00(file) {
        (containers::p00(file), false)
    } else if containers::is_t64(file, is_called("t64")) {
        (containers::t64(file), true)
    } else if d64::is_one(file) || is_called("d64") {
        (if file.len() < d64::SIZE { Err(Error::Cut("D64")) } else { d64::Image::read(file).files() }, true)
    } else if is_called("prg") && !is_text(file) || starts_like_basic(file) {
        (Ok(vec![(catalog::key(&catalog::name(stem), FileType::Program), file.to_vec())]), false)
    } else {
        return None;
    };
    Some(files.and_then(|files| programs(kind, files, is_medium)))
}

/// Other machines' listings are sometimes called .prg too.
fn is_text(file: &[u8]) -> bool {
    !file.is_empty() && !file.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
}

/// Whether the file is saved from where some machine's BASIC starts, and its first link fits its first line.
fn starts_like_basic(file: &[u8]) -> bool {
    let &[1, page @ (0x04 | 0x08 | 0x10 | 0x12), low, high, ..] = file else { return false };
    let after = |line: StoredLine| usize::from(page) * 256 + 1 + image::HEADER + line.tokens.len() + 1;
    image::lines(file).next().map(after) == Some(u16::from_le_bytes([low, high]).into())
}

fn programs(kind: Kind, files: Files, is_medium: bool) -> Result<Import> {
    let candidates = files
        .iter()
        .filter_map(|(key, bytes)| File::new(key, bytes))
        .filter(|file| file.of == FileType::Program);
    let mut units = Vec::new();
    for file in candidates {
        match body(file.bytes) {
            Ok(body) => units.push(Unit { name: catalog::spell(&file.name), body }),
            // On a disk this may be data that only looks like the start of a program.
            Err(_) if is_medium && !units.is_empty() => {}
            Err(error) => return Err(error),
        }
    }
    let affinity = match &units.first().ok_or_else(|| Error::refused("the image holds no program"))?.body {
        Body::Basic(file) => {
            let is_own = match kind {
                Kind::C64 => file[1] == 0x08,
                Kind::Vic20 => file[1] != 0x08,
                Kind::Pet => file[1] == 0x04,
            };
            let prefers_pet = i32::from(kind == Kind::Pet);
            i32::from(is_own) * (OWN_ADDRESS + prefers_pet)
                + signs::affinity(kind, &Vec::from_iter(image::lines(file)))
        }
        _ => i32::from(kind == Kind::C64),
    };
    let files = if is_medium { files } else { Vec::new() };
    Ok(Import {
        programs: units.into_iter().map(Native::Unit).collect(),
        files,
        affinity,
        ..Import::default()
    })
}

fn body(file: &[u8]) -> Result<Body> {
    let too_long = || Error::damaged("PRG", "it runs past the end of memory");
    match *file {
        _ if file.len() > LOAD_ADDRESS_SIZE + MEMORY_SIZE => Err(too_long()),
        [1, 0x04 | 0x08 | 0x10 | 0x12 | 0x1C, ..] => {
            let mut lines = image::lines(file);
            lines.by_ref().for_each(drop);
            // Some tools leave out one of the closing zeros.
            if !matches!(lines.rest, [0] | [_, 0, ..]) {
                return Err(Error::Cut("PRG"));
            }
            Ok(Body::Basic(file.to_vec()))
        }
        [low, high, _, ..] => {
            let start = u16::from_le_bytes([low, high]);
            if usize::from(start) + file.len() - LOAD_ADDRESS_SIZE > MEMORY_SIZE {
                return Err(too_long());
            }
            Ok(Body::Code {
                segments: vec![Segment { start, bytes: file[2..].to_vec() }],
                entry: Some(start),
                lines: Vec::new(),
            })
        }
        _ => Err(Error::Cut("PRG")),
    }
}

/// A unit as a file: its name on the host's disk, and its bytes. Gaps between segments are filled with zeros.
pub fn file_of(unit: &Unit) -> (String, Vec<u8>) {
    let name = catalog::name(if unit.name.is_empty() { "PROGRAM" } else { &unit.name });
    let (of, bytes) = match &unit.body {
        Body::Basic(file) => (FileType::Program, file.clone()),
        Body::Data(bytes) => (FileType::Sequential, bytes.clone()),
        Body::Code { segments, .. } => {
            let first = segments.iter().map(|segment| segment.start).min().unwrap_or_default();
            let mut file = first.to_le_bytes().to_vec();
            for Segment { start, bytes } in segments {
                let at = 2 + usize::from(start - first);
                file.resize(file.len().max(at + bytes.len()), 0);
                file[at..][..bytes.len()].copy_from_slice(bytes);
            }
            (FileType::Program, file)
        }
    };
    (catalog::key(&name, of), bytes)
}

pub fn export(kind: Kind, program: &Program, extension: &str) -> Result<Vec<u8>> {
    let first = program.units.first().ok_or_else(|| Error::refused("there is no program to write"))?;
    match extension {
        "prg" => Ok(file_of(first).1),
        "d64" => {
            let stored = Vec::from_iter(starter(kind, first).iter().chain(&program.units).map(file_of));
            let files = Vec::from_iter(stored.iter().filter_map(|(key, bytes)| File::new(key, bytes)));
            let image = d64::Image::new(&files, &[])
                .ok_or_else(|| Error::refused("the program does not fit on a disk"))?;
            Ok(image.bytes())
        }
        _ => Err(Error::refused(format!("a Commodore writes .prg and .d64, but not .{extension}"))),
    }
}

/// For machine code, a BASIC program that loads and calls it. LOAD starts that program again, with A still set.
fn starter(kind: Kind, unit: &Unit) -> Option<Unit> {
    let Body::Code { entry: Some(entry), .. } = unit.body else { return None };
    let (key, _) = file_of(unit);
    let name = File::new(&key, &[])?.name;
    let load = [b"IFA=0THENA=1:LOAD\"", &name[..], b"\",8,1"].concat();
    let [load, call] = [&load, format!("SYS{entry}").as_bytes()].map(|codes| crunch::typed(kind, codes));
    let lines = [StoredLine { number: 10, tokens: &load }, StoredLine { number: 20, tokens: &call }];
    Some(Unit { name: "START".into(), body: Body::Basic(image::file(signs::start(kind, &lines), lines)) })
}
