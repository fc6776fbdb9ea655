//! A piece of a page's picture, to put beside what was read in it.

use typein_machine::{Bounds, Frame, Greymap, Rgb};

const GREYS: usize = 16;

/// The greys from black to white, and then the same under a yellow highlighter.
pub const PALETTE: [Rgb; 2 * GREYS] = {
    let mut palette = [[0; 3]; 2 * GREYS];
    let mut level = 0;
    while level < GREYS {
        let step = level as u8;
        palette[level] = [17 * step; 3];
        palette[GREYS + level] = [17 * step, 15 * step, 6 * step];
        level += 1;
    }
    palette
};

/// The `area` of a picture with a margin, scaled to about `height` pixels, with the columns of the `marks`
/// highlighted. It is never empty.
pub fn strip(picture: &Greymap, area: Bounds, marks: &[Bounds], height: u32) -> Frame {
    const WIDEST: u32 = 4000;
    let margin = area.height().div_ceil(5);
    let (left, top) = (area.left.saturating_sub(margin), area.top.saturating_sub(margin));
    let right = area.right.saturating_add(margin).min(picture.width);
    let bottom = area.bottom.saturating_add(margin).min(picture.height);
    let (across, down) = (right.saturating_sub(left), bottom.saturating_sub(top));
    let height = height.max(1);
    let width =
        (u64::from(across) * u64::from(height) / u64::from(down.max(1))).clamp(1, WIDEST.into()) as u32;
    // The pixels of the picture that one of the strip covers.
    let covered = |at: u32, start: u32, length: u32, scaled: u32| {
        let edge = |at: u32| start + (u64::from(at) * u64::from(length) / u64::from(scaled)) as u32;
        edge(at)..edge(at + 1).max(edge(at) + 1)
    };
    let mut frame = Frame::new(width as usize, height as usize);
    for y in 0..height {
        for (x, pixel) in (0..).zip(frame.row_mut(y as usize)) {
            let (columns, rows) = (covered(x, left, across, width), covered(y, top, down, height));
            let offsets = rows
                .flat_map(|y| columns.clone().map(move |x| y as usize * picture.width as usize + x as usize));
            let greys = offsets.map(|at| usize::from(picture.pixels.get(at).copied().unwrap_or(u8::MAX)));
            let (sum, count) = greys.fold((0, 0), |(sum, count), grey| (sum + grey, count + 1));
            let is_marked = marks.iter().any(|mark| (mark.left..mark.right).contains(&columns.start));
            *pixel = (sum / count * GREYS / 256 + GREYS * usize::from(is_marked)) as u8;
        }
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strip_is_averaged_down_and_highlighted() {
        let picture = Greymap { width: 4, height: 2, pixels: vec![0, 255, 255, 255, 0, 255, 255, 255] };
        let (whole, mark) = (
            Bounds { left: 0, top: 0, right: 4, bottom: 2 },
            Bounds { left: 2, top: 0, right: 4, bottom: 2 },
        );
        assert_eq!(strip(&picture, whole, &[mark], 1).pixels, [7, 31]);
    }
}
