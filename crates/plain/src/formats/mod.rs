//! GW-BASIC's program files: [tokenized], as SAVE writes them, or as text.

pub mod tokenized;

use crate::basic::source::Source;
use crate::characters;
use crate::os::files::END_OF_TEXT;

fn rows(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = bytes.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default();
    text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii_start).filter(|row| !row.is_empty())
}

/// The listing in a text file, which is in UTF-8 or else in code page 437.
pub fn read_text(bytes: &[u8]) -> String {
    let text = |row| str::from_utf8(row).map_or_else(|_| characters::spell(row), str::to_owned);
    rows(bytes).map(|row| text(row) + "\n").collect()
}

/// Whether this is a listing that DOS wrote and that needs its code page: most of what is not ASCII draws boxes.
pub fn is_dos_text(bytes: &[u8]) -> bool {
    let high = || bytes.iter().filter(|byte| !byte.is_ascii());
    str::from_utf8(bytes).is_err()
        && bytes.windows(2).any(|pair| pair == b"\r\n")
        && rows(bytes).all(|row| row[0].is_ascii_digit() && !row.contains(&0))
        && 2 * high().filter(|byte| (176..=223).contains(*byte)).count() > high().count()
}

pub fn write_text(source: &Source) -> Vec<u8> {
    source.lines().flat_map(|(_, line)| line.bytes().chain(*b"\r\n")).collect()
}
