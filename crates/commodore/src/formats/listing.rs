//! Listings in PETSCII, as LIST writes them to a file after CMD.

use typein_machine::{Import, Native};

use super::catalog;
use crate::Kind;
use crate::basic::crunch;
use crate::basic::image::StoredLine;
use crate::dialect::{notation, signs};
use crate::petscii::{QUOTE, RETURN};

/// The listing that a file is, if it is one. Unless it is known to be a Commodore's, it must hold codes that no
/// ordinary text does.
pub fn read(kind: Kind, name: &[u8], file: &[u8], is_commodores: bool) -> Option<Import> {
    let is_odd = |code: &u8| code.is_ascii_control() && !code.is_ascii_whitespace();
    let is_petscii = || !file.contains(&b'\n') && (file.iter().any(is_odd) || str::from_utf8(file).is_err());
    if !file.contains(&RETURN) || !is_commodores && !is_petscii() {
        return None;
    }
    let rows = file.split(|&code| code == RETURN).map(<[u8]>::trim_ascii_start);
    let rows = Vec::from_iter(rows.filter(|row| !matches!(*row, b"" | b"READY." | b"\0" | [0x1A, ..])));
    let lines = rows.iter().map(|row| numbered(kind, row)).collect::<Option<Vec<_>>>()?;
    let has_keyword =
        |(_, tokens): &&(u16, Vec<u8>)| !tokens.split(|&it| it == QUOTE).take(1).all(<[u8]>::is_ascii);
    if lines.is_empty() || 10 * lines.iter().filter(has_keyword).count() < 9 * lines.len() {
        return None;
    }
    let spelled = |row: &&[u8]| {
        let mut text = String::new();
        notation::write(row, &mut text);
        notation::escape_brackets(&mut text);
        text + "\n"
    };
    let listing = Native::Listing { name: catalog::spell(name), text: rows.iter().map(spelled).collect() };
    let stored = Vec::from_iter(lines.iter().map(|(number, tokens)| StoredLine { number: *number, tokens }));
    Some(Import { programs: vec![listing], affinity: signs::affinity(kind, &stored), ..Import::default() })
}

/// A row's number and tokens.
fn numbered(kind: Kind, row: &[u8]) -> Option<(u16, Vec<u8>)> {
    let (digits, rest) = row.split_at(row.iter().take_while(|code| code.is_ascii_digit()).count());
    let number = str::from_utf8(digits).ok()?.parse().ok()?;
    (!rest.contains(&0)).then(|| (number, crunch::typed(kind, rest)))
}
