//! The three kinds of file that SAVE writes.
//!
//! | Kind | Layout | Holds |
//! | --- | --- | --- |
//! | usual | PROGRAM | The [memory image](crate::basic::program) |
//! | long, from Extended BASIC | INTERNAL, VARIABLE 254 | $ABCD and the image's four words, then its bytes |
//! | MERGE | DISPLAY, VARIABLE 163 | A record for each line: its number, its tokens and a zero; then $FFFF |

use typein_machine::{Error, Result};

use super::file::{Contents, END_OF_SECTOR, Layout, SECTOR};
use crate::basic::HIGHEST_LINE;
use crate::basic::program::{EXPANSION_TOP, HEADER, Source, VIDEO_ROOM};

const LONG: Layout = Layout { is_internal: true, is_fixed: false, length: Layout::LONGEST_VARIABLE };
const LONG_MARK: [u8; 2] = [0xAB, 0xCD];
const MERGE: Layout = Layout { is_internal: false, is_fixed: false, length: 163 };
const MERGE_END: [u8; 2] = [0xFF, 0xFF];

/// The program in a file, or `None` if it holds something else.
pub fn read(contents: &Contents) -> Option<Result<Source>> {
    match contents {
        Contents::Image(image) => Source::is_image(image).then(|| Source::from_image(image)),
        Contents::Records(LONG, records) => {
            let (first, rest) = records.split_first()?;
            let header = reordered(first.strip_prefix(&LONG_MARK)?.get(..HEADER)?);
            Some(Source::from_image(&[header, rest.concat()].concat()))
        }
        Contents::Records(MERGE, records) => Some(read_merge(records)),
        Contents::Records(..) => None,
    }
}

/// The long form with no header: its records, each after its length, and perhaps packed into sectors.
pub fn bare_long_form(bytes: &[u8]) -> Option<Contents> {
    const FIRST_LENGTH: u8 = (LONG_MARK.len() + HEADER) as u8;
    bytes.strip_prefix(&[FIRST_LENGTH])?.strip_prefix(&LONG_MARK)?;
    let (mut records, mut at) = (Vec::new(), 0);
    while let Some(&length) = bytes.get(at) {
        if length == END_OF_SECTOR {
            at = (at + 1).next_multiple_of(SECTOR);
        } else {
            records.push(bytes[at + 1..].iter().take(length.into()).copied().collect());
            at += 1 + usize::from(length);
        }
    }
    Some(Contents::Records(LONG, records))
}

/// A program too long for video memory takes the long form, which only Extended BASIC reads.
pub fn write(source: &Source, may_be_long: bool) -> Contents {
    const CONSOLE_TOP: usize = 0x3FFF;
    if source.size() <= VIDEO_ROOM {
        return Contents::Image(source.to_image());
    }
    if !may_be_long && source.size() < CONSOLE_TOP {
        return Contents::Image(source.image_below(CONSOLE_TOP));
    }
    let image = source.image_below(EXPANSION_TOP);
    let header = [&LONG_MARK[..], &reordered(&image[..HEADER])].concat();
    let rest = image[HEADER..].chunks(LONG.length.into()).map(<[u8]>::to_vec);
    Contents::Records(LONG, [header].into_iter().chain(rest).collect())
}

/// The long form has the first and third words of the header the other way round.
fn reordered(header: &[u8]) -> Vec<u8> {
    [&header[4..6], &header[2..4], &header[..2], &header[6..]].concat()
}

/// `None` if a line is too long for a record.
pub fn write_merge(source: &Source) -> Option<Contents> {
    let lines =
        source.lines.iter().map(|(number, tokens)| [&number.to_be_bytes()[..], tokens, &[0]].concat());
    let records: Vec<_> = lines.chain([MERGE_END.to_vec()]).collect();
    records
        .iter()
        .all(|record| record.len() <= MERGE.length.into())
        .then_some(Contents::Records(MERGE, records))
}

fn read_merge(records: &[Vec<u8>]) -> Result<Source> {
    let damaged = |cause| Error::damaged("MERGE", cause);
    let line = |record: &Vec<u8>| match &record[..] {
        [high, low, tokens @ .., 0] => {
            Ok((u16::from_be_bytes([*high, *low]) & HIGHEST_LINE, tokens.to_vec()))
        }
        _ => Err(damaged("a record is not a line")),
    };
    let lines = records.iter().take_while(|record| !record.starts_with(&MERGE_END)).map(line);
    let source = Source { lines: lines.collect::<Result<_>>()? };
    if source.size() > Source::LARGEST {
        Err(damaged("it holds more than any program can"))
    } else {
        Ok(source)
    }
}
