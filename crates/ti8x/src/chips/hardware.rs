//! What differs between the monochrome and the colour calculators.
//!
//! Reference: the TI-Basic Developer wiki, on the home and graph screens.

use typein_machine::{Area, Clock, Rgb};

#[derive(Debug)]
pub struct Hardware {
    pub colour: bool,
    /// A tick is a microsecond of a TI-84 Plus, at 15 MHz. The TI-83 Plus, at 6, and the CE do the same work in
    /// their own time.
    pub clock: Clock,
    /// Bytes that are free for a program.
    pub ram: usize,
    pub width: usize,
    pub height: usize,
    /// How many times larger than its sheet a font is drawn.
    pub scale: usize,
    /// The home screen, in pixels and in characters.
    pub text_area: Area,
    pub columns: usize,
    pub rows: usize,
    /// The pixels of a graph that a program can reach, in the modes Full, Horiz and G-T.
    pub graphs: [Area; 3],
}

const fn area(x: usize, y: usize, width: usize, height: usize) -> Area {
    Area { x, y, width, height }
}

pub const MONOCHROME: Hardware = Hardware {
    colour: false,
    clock: Clock { per_second: 400_020, per_frame: 6_667 },
    ram: 24_389,
    width: 96,
    height: 64,
    scale: 1,
    text_area: area(0, 0, 96, 64),
    columns: 16,
    rows: 8,
    graphs: [area(0, 0, 95, 63), area(0, 0, 95, 31), area(0, 0, 47, 51)],
};

pub const COLOUR: Hardware = Hardware {
    colour: true,
    clock: Clock { per_second: 600_000, per_frame: 10_000 },
    ram: 152_000,
    width: 320,
    height: 240,
    scale: 2,
    text_area: area(4, 36, 312, 200),
    columns: 26,
    rows: 10,
    graphs: [area(27, 52, 265, 165), area(27, 52, 265, 81), area(4, 52, 185, 145)],
};

/// An index into the palette. On the monochrome panel every colour but [`PAPER`] is black.
pub type Colour = u8;

/// A pixel that is off. The colours that programs number 10 to 24 are 1 to 15, as in picture files.
pub const PAPER: Colour = 0;
pub const BLUE: Colour = 1;
pub const BLACK: Colour = 3;
pub const WHITE: Colour = 11;
pub const LIGHT_GREY: Colour = 12;
pub const MEDIUM_GREY: Colour = 13;
pub const DARK_GREY: Colour = 15;

/// The choices of `BorderColor`.
pub const BORDERS: [Colour; 4] = [LIGHT_GREY, 16, 17, WHITE];

pub const MONOCHROME_PALETTE: [Rgb; 2] = [[0xB4, 0xC2, 0xA2], [0x1E, 0x28, 0x24]];

pub const COLOUR_PALETTE: [Rgb; 18] = [
    [255, 255, 255],
    [0, 0, 255],
    [255, 0, 0],
    [0, 0, 0],
    [255, 0, 255],
    [0, 158, 0],
    [255, 142, 32],
    [182, 32, 0],
    [0, 0, 134],
    [0, 146, 255],
    [255, 255, 0],
    [255, 255, 255],
    [231, 227, 231],
    [199, 195, 199],
    [142, 138, 142],
    [81, 85, 81],
    [214, 255, 214],
    [198, 227, 255],
];
