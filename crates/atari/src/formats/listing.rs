//! Listings in ATASCII, as LIST writes them and ENTER reads them.

use typein_machine::{Dialect, Fit, Line, Result};

use super::turbo;
use crate::atascii::EOL;
use crate::basic::Language::{self, Basic, TurboBasic};
use crate::basic::image::Image;
use crate::basic::lister::Lister;
use crate::notation;

/// The text of a listing, if that is what the file is.
///
/// Lines end in 155. A listing whose line ends were changed for another computer could be any old 8-bit text, so
/// it is taken only if it is plainly Atari BASIC.
pub fn read(file: &[u8]) -> Option<String> {
    if std::str::from_utf8(file).is_ok() || !file.iter().find(|&&byte| byte != EOL)?.is_ascii_digit() {
        return None;
    }
    // Other computers may have added their own ends of line or of file.
    let ends_line =
        file.iter().rposition(|byte| !b"\r\n\x1A\0".contains(byte)).filter(|&last| file[last] == EOL);
    let file = ends_line.map_or(file, |last| &file[..=last]);
    let is_native = !file.ends_with(b"\n") && file.contains(&EOL);
    let records: Vec<&[u8]> = match is_native {
        true => file.split(|&byte| byte == EOL).collect(),
        false => {
            file.split(|&byte| byte == b'\n').map(|row| row.strip_suffix(b"\r").unwrap_or(row)).collect()
        }
    };
    let records: Vec<&[u8]> = records.into_iter().filter(|record| !record.is_empty()).collect();
    if !is_native && records.iter().any(|record| has_curly_string(record)) {
        return None;
    }
    let lines: Vec<Line> = records
        .iter()
        .filter_map(|record| Line::numbered(String::from_utf8_lossy(record).into_owned()))
        .collect();
    // A listing for ENTER may end in a command or two.
    let is_most = |count: usize| 10 * count >= 9 * records.len() || count + 2 >= records.len().max(4);
    let is_in = |language: Language| {
        let legal = lines.iter().filter(|line| language.parse(&line.text, None) == Fit::Whole);
        is_most(legal.count()) && language.affinity(&lines) > 0
    };
    let is_listing = if is_native { is_most(lines.len()) } else { is_in(Basic) || is_in(TurboBasic) };
    is_listing.then(|| records.iter().map(|record| notation::encode(record) + "\n").collect())
}

/// Whether Windows-1252's “ opens a string. As ATASCII it is an inverse graphics character, which only a string holds.
fn has_curly_string(record: &[u8]) -> bool {
    record.split(|&byte| byte == b'"').step_by(2).any(|code| code.contains(&0x93) && code.contains(&0x94))
}

pub fn write(saved: &[u8]) -> Result<Vec<u8>> {
    let image = Image::read(saved)?;
    let language = turbo::language_of_image(&image);
    let texts = Lister { language, names: &image.names }.atascii(image.lines(), language.is_turbo());
    Ok(texts.into_iter().flat_map(|text| text.into_iter().chain([EOL])).collect())
}
