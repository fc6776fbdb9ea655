//! typein's own font for code page 437, in cells of eight by sixteen.
//!
//! Letters and signs are drawn on a sheet in nine rows, of which the seven above the baseline count twice. The
//! characters that draw boxes and blocks are made by rule, so that they join.

use typein_machine::font;

pub const HEIGHT: usize = 16;

type Pattern = [u8; HEIGHT];

const BLOCKS: std::ops::Range<usize> = 176..224;
const DRAWN: [[u8; 9]; 256 - 48] = font::bytes(include_str!("font.txt"));

/// For each box character from 179, how many lines go up, down, left and right.
const ARMS: [u16; 40] = [
    0x1100, 0x1110, 0x1120, 0x2210, 0x0210, 0x0120, 0x2220, 0x2200, 0x0220, 0x2020, 0x2010, 0x1020, 0x0110,
    0x1001, 0x1011, 0x0111, 0x1101, 0x0011, 0x1111, 0x1102, 0x2201, 0x2002, 0x0202, 0x2022, 0x0222, 0x2202,
    0x0022, 0x2222, 0x1022, 0x2011, 0x0122, 0x0211, 0x2001, 0x1002, 0x0102, 0x0201, 0x2211, 0x1122, 0x1010,
    0x0101,
];

static PATTERNS: std::sync::LazyLock<[Pattern; 256]> = std::sync::LazyLock::new(|| {
    std::array::from_fn(|code| {
        std::array::from_fn(|y| match code {
            _ if BLOCKS.contains(&code) => {
                (0..8).fold(0, |bits, x| bits << 1 | u8::from(has_ink(code, x, y)))
            }
            _ => {
                let rows = DRAWN[if code < BLOCKS.start { code } else { code - BLOCKS.len() }];
                rows[if y < 14 { y / 2 } else { y - 7 }]
            }
        })
    })
});

pub fn pattern(code: u8) -> &'static Pattern {
    &PATTERNS[usize::from(code)]
}

fn has_ink(code: usize, x: usize, y: usize) -> bool {
    match code {
        176 => (x + 2 * y).is_multiple_of(4),
        177 => (x + y).is_multiple_of(2),
        178 => !(x + 2 * y).is_multiple_of(4),
        219 => true,
        220 => y >= HEIGHT / 2,
        221 => x < 4,
        222 => x >= 4,
        223 => y < HEIGHT / 2,
        _ => is_on_box(ARMS[code - 179], x as i32 - 3, (y as i32 - 7).div_euclid(2)),
    }
}

/// `x` and `y` count from the middle, in the thickness of a line. A double line is a broad one with its core left
/// out, so that corners and crossings come right by themselves.
fn is_on_box(arms: u16, x: i32, y: i32) -> bool {
    let [up, down, left, right] = [12, 8, 4, 0].map(|shift| i32::from(arms >> shift & 3));
    let (upright, level) = (up.max(down), left.max(right));
    // Each arm: its lines, the distance along it and across it, the lines that cross it, and the arm opposite.
    let arms = [
        (up, -y, x, level, down),
        (down, y, x, level, up),
        (left, -x, y, upright, right),
        (right, x, y, upright, left),
    ];
    let is_inked = arms
        .iter()
        .any(|&(lines, along, across, crossing, _)| across.abs() < lines && along > -crossing.max(1));
    let is_core = arms.iter().any(|&(lines, along, across, crossing, _)| {
        lines == 2 && across == 0 && along >= i32::from(crossing == 1)
    });
    let runs_through =
        arms.iter().any(|&(lines, _, across, _, opposite)| (lines, opposite, across) == (1, 1, 0));
    is_inked && !is_core || runs_through
}
