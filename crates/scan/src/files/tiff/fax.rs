//! The three fax compressions of TIFF 6.0, sections 10 and 11.

use std::io::{Read, Seek};

use hayro_ccitt::{DecodeSettings, EncodingMode};
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::Tag;

use super::{Chunk, cut_short, number};
use crate::files::grey::WHITE;
use crate::files::{FileError, Result};

const MODIFIED_HUFFMAN: u32 = 2;
const GROUP_3: u32 = 3;
const GROUP_4: u32 = 4;
const T4_OPTIONS: u16 = 292;

pub struct Fax {
    settings: DecodeSettings,
    offsets: Vec<u64>,
    lengths: Vec<u64>,
    is_lowest_bit_first: bool,
    /// The grey of what the code calls white.
    paper: u8,
}

/// The pixels of a chunk, as its rows arrive.
struct Rows {
    pixels: Vec<u8>,
    width: usize,
    done: usize,
}

impl Fax {
    /// How the decoder's picture is coded, if it is a fax.
    pub fn of(decoder: &mut Decoder<impl Read + Seek>) -> Result<Option<Self>> {
        let compression = number(decoder, Tag::Compression).unwrap_or(0);
        let is_two_dimensional = number(decoder, Tag::from_u16_exhaustive(T4_OPTIONS)).unwrap_or(0) & 1 != 0;
        let encoding = match compression {
            GROUP_4 => EncodingMode::Group4,
            GROUP_3 if is_two_dimensional => EncodingMode::Group3_2D,
            GROUP_3 | MODIFIED_HUFFMAN => EncodingMode::Group3_1D,
            _ => return Ok(None),
        };
        let (offsets, lengths) = match decoder.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let settings = DecodeSettings {
            columns: decoder.chunk_dimensions().0,
            rows: 0,
            end_of_block: true,
            end_of_line: compression == GROUP_3,
            rows_are_byte_aligned: compression == MODIFIED_HUFFMAN,
            encoding,
            strict: false,
            cancel: None,
        };
        Ok(Some(Self {
            settings,
            offsets: decoder.get_tag_u64_vec(offsets)?,
            lengths: decoder.get_tag_u64_vec(lengths)?,
            is_lowest_bit_first: number(decoder, Tag::FillOrder) == Some(2),
            paper: if number(decoder, Tag::PhotometricInterpretation) == Some(1) { !WHITE } else { WHITE },
        }))
    }

    pub(super) fn decode(&self, file: &[u8], chunk: Chunk) -> Result<Vec<u8>> {
        let at = |table: &[u64]| usize::try_from(*table.get(chunk.index as usize)?).ok();
        let stored = || file.get(at(&self.offsets)?..)?.get(..at(&self.lengths)?);
        let mut code = stored().ok_or_else(cut_short)?.to_vec();
        if self.is_lowest_bit_first {
            code.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        let width = chunk.width as usize;
        let mut rows = Rows { pixels: vec![self.paper; width * chunk.height as usize], width, done: 0 };
        let settings = DecodeSettings { rows: chunk.height, ..self.settings.clone() };
        match hayro_ccitt::decode(&code, &mut rows, &settings) {
            Err(cause) if rows.done < chunk.height as usize => Err(FileError::unreadable("TIFF", cause)),
            _ => Ok(rows.pixels),
        }
    }
}

impl hayro_ccitt::Decoder for Rows {
    fn push_row(&mut self, changes: &[u32]) {
        let Some(row) = self.pixels.chunks_mut(self.width).nth(self.done) else { return };
        for run in changes.chunks(2) {
            let end = run.get(1).map_or(self.width, |&end| self.width.min(end as usize));
            row[end.min(run[0] as usize)..end].iter_mut().for_each(|pixel| *pixel = !*pixel);
        }
        self.done += 1;
    }
}
