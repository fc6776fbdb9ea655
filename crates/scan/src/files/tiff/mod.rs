//! TIFF 6.0 and BigTIFF, with all their pages.
//!
//! The `tiff` crate reads the directories and most compressions. Fax compression and palettes are added here.

mod fax;
mod palette;

use std::io::{Cursor, Read, Seek};

use image::GrayImage;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use tiff::ColorType;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use super::{FileError, Result, check_size, grey, picture};

pub struct Tiff {
    file: Vec<u8>,
    /// The index of each page's directory. The other directories are thumbnails and masks.
    pages: Vec<usize>,
}

/// The strips or tiles that a picture is stored in, from left to right and then downwards.
#[derive(Clone, Copy)]
struct Chunk {
    index: u32,
    width: u32,
    height: u32,
}

impl Tiff {
    pub fn is_one(file: &[u8]) -> bool {
        matches!(file, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
    }

    pub fn open(file: Vec<u8>) -> Result<Self> {
        const THUMBNAIL_OR_MASK: u32 = 0b101;
        let mut decoder = Decoder::new(Cursor::new(&file))?;
        let mut pages = Vec::new();
        for index in 0.. {
            if number(&mut decoder, Tag::NewSubfileType).unwrap_or(0) & THUMBNAIL_OR_MASK == 0 {
                pages.push(index);
            }
            if !decoder.more_images() {
                break;
            }
            // A directory that cannot be read ends the file, as a page that says so when its turn comes.
            if decoder.next_image().is_err() {
                pages.push(index + 1);
                break;
            }
        }
        Ok(Self { file, pages })
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn picture(&self, page: usize) -> Result<GrayImage> {
        let mut decoder = Decoder::new(Cursor::new(&self.file[..]))?;
        decoder.seek_to_image(self.pages[page])?;
        let picture = if let Some(fax) = fax::Fax::of(&mut decoder)? {
            assemble(&mut decoder, |_, chunk| fax.decode(&self.file, chunk))?
        } else if let Some((greys, file)) = palette::as_grey(&mut decoder, &self.file)? {
            let mut indexed = Decoder::new(file)?;
            indexed.seek_to_image(self.pages[page])?;
            assemble(&mut indexed, |decoder, chunk| decode(decoder, chunk, Some(&greys)))?
        } else {
            assemble(&mut decoder, |decoder, chunk| decode(decoder, chunk, None))?
        };
        let orientation =
            number(&mut decoder, Tag::Orientation).and_then(|code| Orientation::from_exif(code as u8));
        let picture = with_square_pixels(picture, &mut decoder)?;
        Ok(picture::upright(picture, orientation.unwrap_or(Orientation::NoTransforms)))
    }
}

/// Puts the picture together from the grey of each chunk.
fn assemble<R: Read + Seek>(
    decoder: &mut Decoder<R>,
    grey_of: impl Fn(&mut Decoder<R>, Chunk) -> Result<Vec<u8>>,
) -> Result<GrayImage> {
    let (width, height) = decoder.dimensions()?;
    let (across, down) = decoder.chunk_dimensions();
    check_size(width, height)?;
    check_size(across, down.min(height))?;
    let mut picture = GrayImage::new(width, height);
    let lefts = || (0..width).step_by(across.max(1) as usize);
    let corners =
        (0..height).step_by(down.max(1) as usize).flat_map(|top| lefts().map(move |left| (left, top)));
    for (index, (left, top)) in (0..).zip(corners) {
        let chunk = Chunk { index, width: across.min(width - left), height: down.min(height - top) };
        let part = GrayImage::from_raw(chunk.width, chunk.height, grey_of(decoder, chunk)?);
        imageops::replace(&mut picture, &part.ok_or_else(cut_short)?, left.into(), top.into());
    }
    Ok(picture)
}

/// The grey of one chunk. Where the colours lie in planes, the first plane stands for all.
fn decode<R: Read + Seek>(decoder: &mut Decoder<R>, chunk: Chunk, palette: Option<&[u8]>) -> Result<Vec<u8>> {
    const PLANES: u32 = 2;
    let colour = decoder.colortype()?;
    let is_planar = number(decoder, Tag::PlanarConfiguration) == Some(PLANES);
    let channels = if is_planar { 1 } else { usize::from(colour.num_samples()) };
    let bits = colour.bit_depth();
    let samples = match (decoder.read_chunk(chunk.index)?, bits) {
        (DecodingResult::U8(samples), 8) => samples,
        (DecodingResult::U8(packed), 1 | 2 | 4) => unpack(&packed, chunk.width as usize * channels, bits),
        (DecodingResult::U16(samples), 16) if palette.is_none() => {
            samples.iter().map(|sample| (sample >> 8) as u8).collect()
        }
        _ => return Err(FileError::unreadable("TIFF", format!("its samples have {bits} bits"))),
    };
    let step = u8::MAX / (u8::MAX >> (8 - bits.min(8)));
    let level = |sample: u8| match palette {
        Some(greys) => greys.get(usize::from(sample)).copied().unwrap_or(grey::WHITE),
        None => sample * step,
    };
    let samples: Vec<u8> = samples.into_iter().map(level).collect();
    Ok(match colour {
        ColorType::CMYK(_) | ColorType::CMYKA(_) if channels >= 4 => {
            let paper = |ink: &[u8]| grey::blend(0, !grey::luma(ink[0], ink[1], ink[2]), ink[3]);
            samples.chunks_exact(channels).map(paper).collect()
        }
        ColorType::YCbCr(_) | ColorType::Lab(_) => samples.into_iter().step_by(channels).collect(),
        _ => grey::flatten(samples, channels),
    })
}

/// One byte to each sample of rows that start on whole bytes.
fn unpack(packed: &[u8], samples_in_row: usize, bits: u8) -> Vec<u8> {
    let in_byte = 8 / bits;
    let split = |&byte: &u8| (0..in_byte).map(move |at| byte << (at * bits) >> (8 - bits));
    let rows = packed.chunks(samples_in_row.div_ceil(in_byte.into()));
    rows.flat_map(|row| row.iter().flat_map(split).take(samples_in_row)).collect()
}

/// A fax has twice as many dots across as down.
fn with_square_pixels(picture: GrayImage, decoder: &mut Decoder<impl Read + Seek>) -> Result<GrayImage> {
    let [across, down] = [Tag::XResolution, Tag::YResolution].map(|tag| match decoder.find_tag(tag) {
        Ok(Some(Value::Rational(dots, length))) => f64::from(dots) / f64::from(length),
        _ => f64::NAN,
    });
    if !(1.2..=4.0).contains(&(across / down)) {
        return Ok(picture);
    }
    let height = (f64::from(picture.height()) * across / down) as u32;
    check_size(picture.width(), height)?;
    Ok(imageops::resize(&picture, picture.width(), height, FilterType::Triangle))
}

fn number(decoder: &mut Decoder<impl Read + Seek>, tag: Tag) -> Option<u32> {
    decoder.find_tag_unsigned(tag).ok()?
}

fn cut_short() -> FileError {
    FileError::unreadable("TIFF", "it is cut short")
}

impl From<tiff::TiffError> for FileError {
    fn from(cause: tiff::TiffError) -> Self {
        match cause {
            tiff::TiffError::IoError(_) => cut_short(),
            cause => Self::unreadable("TIFF", cause),
        }
    }
}
