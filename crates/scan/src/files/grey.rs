//! Colour and transparency, reduced to one byte a pixel in the buffer that they came in.

pub const WHITE: u8 = u8::MAX;

/// The luma of ITU-R BT.601, which is also what a JPEG stores.
pub fn luma(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue) + 128) >> 8) as u8
}

/// `top` laid over `under`, with an opacity from 0 to 255.
pub fn blend(top: u8, under: u8, opacity: u8) -> u8 {
    let [top, under, opacity] = [top, under, opacity].map(u32::from);
    ((top * opacity + under * (255 - opacity) + 127) / 255) as u8
}

/// The grey of pixels that have `channels` bytes each: grey or RGB, and then perhaps opacity.
pub fn flatten(mut samples: Vec<u8>, channels: usize) -> Vec<u8> {
    let paper = if channels.is_multiple_of(2) { paper(&samples, channels) } else { WHITE };
    let count = samples.len() / channels;
    if channels > 1 {
        for at in 0..count {
            let (grey, opacity) = shade(&samples[at * channels..][..channels]);
            samples[at] = blend(grey, paper, opacity);
        }
    }
    samples.truncate(count);
    samples.shrink_to_fit();
    samples
}

fn shade(pixel: &[u8]) -> (u8, u8) {
    match *pixel {
        [grey, opacity] => (grey, opacity),
        [red, green, blue] => (luma(red, green, blue), u8::MAX),
        [red, green, blue, opacity] => (luma(red, green, blue), opacity),
        _ => (pixel[0], u8::MAX),
    }
}

/// What lies behind a picture with transparency. Light print on nothing was made for a dark page.
fn paper(samples: &[u8], channels: usize) -> u8 {
    let (mut light, mut dark, mut clear) = (0, 0, 0);
    for (grey, opacity) in samples.chunks_exact(channels).map(shade) {
        match (grey, opacity) {
            (_, ..128) => clear += 1,
            (..128, _) => dark += 1,
            _ => light += 1,
        }
    }
    if clear > light && light > 20 * dark { 0 } else { WHITE }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn print_on_nothing_gets_paper_that_it_shows_on() {
        assert_eq!(flatten(vec![0, 255, 0, 0, 0, 0], 2), [0, 255, 255]);
        assert_eq!(flatten(vec![255, 255, 0, 0, 0, 0], 2), [255, 0, 0]);
    }

    #[test]
    fn a_page_with_clear_corners_stays_white() {
        let page = [[255; 4], [255; 4], [0, 0, 0, 255], [0; 4]];
        assert_eq!(flatten(page.concat(), 4), [255, 255, 0, 255]);
    }
}
