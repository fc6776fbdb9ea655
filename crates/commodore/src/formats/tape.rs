//! Programs and data files on tape.

use typein_machine::{Body, Error, Import, Native, Program, Result, Unit};
use typein_tape::Tape;
use typein_tape::commodore::{self, Computer, File, FileType as TapeType};

use super::catalog::{self, FileType};
use super::{Files, prg};
use crate::Kind;
use crate::basic::image;
use crate::basic::keywords::token;

/// The files of a .tap image, and its losses. One with no name, or with another's, gets a number.
pub fn read(image: &[u8]) -> Option<(Files, Vec<String>)> {
    let Tape { files: found, mut losses } = commodore::read(image)?;
    if found.is_empty() && losses.is_empty() {
        losses.push("the tape holds no file in the machine's own format".into());
    }
    let mut files = Files::new();
    for File { name, of, bytes } in found {
        let of = if of == TapeType::Data { FileType::Sequential } else { FileType::Program };
        let mut key = catalog::key(&name, of);
        if !files.is_empty() && (name.is_empty() || files.iter().any(|file| file.0 == key)) {
            let stem =
                if name.is_empty() { b"PART" } else { &name[..name.len().min(catalog::LONGEST_NAME - 3)] };
            key = catalog::key(&[stem, (files.len() + 1).to_string().as_bytes()].concat(), of);
        }
        files.push((key, bytes));
    }
    Some((files, losses))
}

/// Notes which programs go on to the next, by a LOAD of their own or by one that they type.
pub fn chain(import: Import) -> Import {
    let types_load = |tokens: &[u8]| {
        let has = |text: &[u8]| tokens.windows(text.len()).any(|window| window == text);
        has(b"\"LOAD") || has(b",131") && (has(b"631,") || has(b"623,"))
    };
    let goes_on = |native: &Native| match native {
        Native::Unit(Unit { body: Body::Basic(file), .. }) => {
            loads(file) || image::lines(file).any(|line| types_load(line.tokens))
        }
        _ => false,
    };
    let chained = (0..import.programs.len()).filter(|&at| goes_on(&import.programs[at])).collect();
    Import { chained, ..import }
}

/// Whether a program has a LOAD statement.
pub fn loads(file: &[u8]) -> bool {
    image::lines(file).any(|line| line.keywords().any(|(_, keyword)| keyword == token::LOAD))
}

pub fn write(kind: Kind, program: &Program, as_sound: bool) -> Result<Vec<u8>> {
    let file = |unit: &Unit| {
        let of = match unit.body {
            Body::Data(_) => TapeType::Data,
            Body::Code { .. } if kind != Kind::Pet => TapeType::Absolute,
            _ => TapeType::Relocatable,
        };
        File { name: prg::name_of(unit), of, bytes: prg::file_of(unit).1 }
    };
    let files = Vec::from_iter(program.units.iter().map(file));
    for part in files.iter().skip(1) {
        let command = [&part.name[..], b"\",8"].concat();
        if files.iter().any(|file| file.bytes.windows(command.len()).any(|text| text == command)) {
            let name = catalog::spell(&part.name);
            return Err(Error::refused(format!("the program loads {name} from a disk; write a .d64")));
        }
    }
    let computer = [Computer::C64, Computer::Vic20, Computer::Pet][kind as usize];
    Ok(if as_sound { commodore::sound(computer, &files) } else { commodore::image(computer, &files) })
}
