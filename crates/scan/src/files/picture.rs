//! The formats that hold one picture: PNG, JPEG, GIF, WebP and BMP. Of an animation, that is its first frame.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{FileError, Result, check_size, grey};

pub fn decode(file: &[u8], format: ImageFormat) -> Result<GrayImage> {
    let mut decoder =
        ImageReader::with_format(Cursor::new(file), format).into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // A picture whose EXIF data are damaged can still be read.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let pixels = match format {
        ImageFormat::Jpeg => jpeg_luma(file)?,
        _ => None,
    };
    let pixels = pixels.map_or_else(|| in_grey(decoder), Ok)?;
    let picture = GrayImage::from_raw(width, height, pixels).ok_or_else(|| unreadable("it is cut short"))?;
    Ok(upright(picture, orientation))
}

pub fn upright(picture: GrayImage, orientation: Orientation) -> GrayImage {
    let mut picture = DynamicImage::from(picture);
    picture.apply_orientation(orientation);
    picture.into_luma8()
}

fn in_grey(decoder: impl ImageDecoder) -> Result<Vec<u8>> {
    let picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    let colour = picture.color();
    let (samples, channels) = match (colour.has_color(), colour.has_alpha()) {
        (false, false) => (picture.into_luma8().into_raw(), 1),
        (false, true) => (picture.into_luma_alpha8().into_raw(), 2),
        (true, false) => (picture.into_rgb8().into_raw(), 3),
        (true, true) => (picture.into_rgba8().into_raw(), 4),
    };
    Ok(grey::flatten(samples, channels))
}

/// A photograph stores its grey apart from its colours, which then need never be decoded.
fn jpeg_luma(file: &[u8]) -> Result<Option<Vec<u8>>> {
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .set_strict_mode(false)
        .jpeg_set_out_colorspace(ColorSpace::Luma);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(unreadable)?;
    let has_luma = decoder.input_colorspace() == Some(ColorSpace::YCbCr);
    has_luma.then(|| decoder.decode().map_err(unreadable)).transpose()
}

fn unreadable(cause: impl ToString) -> FileError {
    FileError::unreadable("picture", cause)
}
