//! Pictures with a palette (TIFF 6.0, section 5).
//!
//! The `tiff` crate refuses them, though their indices are stored exactly as greys are. So it is shown the file
//! with one field changed, which says that they are greys.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::{cut_short, number};
use crate::files::{Result, grey};

const BLACK_IS_ZERO: u8 = 1;
const PALETTE: u8 = 3;

/// A file that reads as if the byte at one offset were [`BLACK_IS_ZERO`].
pub struct Relabelled<'a> {
    file: Cursor<&'a [u8]>,
    offset: u64,
}

/// If the decoder's picture has a palette: the grey of each index, and the file in which to read the indices.
pub fn as_grey<'a>(
    decoder: &mut Decoder<impl Read + Seek>,
    file: &'a [u8],
) -> Result<Option<(Vec<u8>, Relabelled<'a>)>> {
    if number(decoder, Tag::PhotometricInterpretation) != Some(PALETTE.into()) {
        return Ok(None);
    }
    let map = decoder.get_tag_u16_vec(Tag::ColorMap)?;
    let count = map.len() / 3;
    let part = |at: usize| (map[at] >> 8) as u8;
    let greys = (0..count).map(|at| grey::luma(part(at), part(count + at), part(2 * count + at))).collect();
    let directory = decoder.ifd_pointer().and_then(|pointer| usize::try_from(pointer.0).ok());
    let offset = directory.and_then(|directory| interpretation(file, directory)).ok_or_else(cut_short)?;
    Ok(Some((greys, Relabelled { file: Cursor::new(file), offset: offset as u64 })))
}

/// The offset of the byte that says [`PALETTE`], in the directory that starts at `directory`.
fn interpretation(file: &[u8], directory: usize) -> Option<usize> {
    let is_big = file[2..4].contains(&43);
    let (count_size, entry_size, value_start) = if is_big { (8, 20, 12) } else { (2, 12, 8) };
    let tag = Tag::PhotometricInterpretation.to_u16();
    let tag = if file[0] == b'I' { tag.to_le_bytes() } else { tag.to_be_bytes() };
    let entries = directory + count_size;
    let index = file.get(entries..)?.chunks_exact(entry_size).position(|entry| entry.starts_with(&tag))?;
    let value = entries + index * entry_size + value_start;
    Some(value + file[value..].iter().position(|&byte| byte == PALETTE)?)
}

impl Read for Relabelled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.file.position();
        let count = self.file.read(buffer)?;
        if (start..start.saturating_add(count as u64)).contains(&self.offset) {
            buffer[(self.offset - start) as usize] = BLACK_IS_ZERO;
        }
        Ok(count)
    }
}

impl Seek for Relabelled<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
