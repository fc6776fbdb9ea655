//! Resampling of grey pictures.

use image::GrayImage;

/// The light at a point, or NaN beyond the picture.
#[inline]
pub fn bilinear(picture: &GrayImage, x: f32, y: f32) -> f32 {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    if !(x >= 0.0 && y >= 0.0 && x < width as f32 && y < height as f32) {
        return f32::NAN;
    }
    let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
    let (left, top) = (x as i32 as usize, y as i32 as usize);
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
    let pixels = picture.as_raw();
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let row =
        |y: usize| mix(pixels[y * width + left].into(), pixels[y * width + right].into(), x - left as f32);
    mix(row(top), row(bottom), y - top as f32)
}

/// Half as wide and half as high.
pub fn halved(picture: &GrayImage) -> GrayImage {
    let (width, mut pixels) = (picture.width() as usize, Vec::with_capacity(picture.len() / 4));
    for rows in picture.chunks_exact(2 * width) {
        let squares = rows[..width].as_chunks::<2>().0.iter().zip(rows[width..].as_chunks::<2>().0);
        let mean = |pixels: [u8; 4]| ((pixels.map(u16::from).iter().sum::<u16>() + 2) / 4) as u8;
        pixels.extend(squares.map(|(&[a, b], &[c, d])| mean([a, b, c, d])));
    }
    GrayImage::from_raw(picture.width() / 2, picture.height() / 2, pixels).expect("each square gives a pixel")
}

/// A new picture, each point of which shows the point of the old one that `source` gives. The edges are drawn out.
pub fn warped(
    picture: &GrayImage,
    [width, height]: [u32; 2],
    source: impl Fn(f32, f32) -> [f32; 2],
) -> GrayImage {
    let (right, bottom) = (picture.width() as f32 - 0.5, picture.height() as f32 - 0.5);
    GrayImage::from_fn(width, height, |x, y| {
        let [x, y] = source(x as f32 + 0.5, y as f32 + 0.5);
        [(bilinear(picture, x.clamp(0.0, right), y.clamp(0.0, bottom)) + 0.5) as u8].into()
    })
}
