//! The 6560 and 6561 Video Interface Chip: the VIC-20's picture and sound.
//!
//! | Register | | Register | |
//! | --- | --- | --- | --- |
//! | 0, 1 | left and top edge | 8, 9 | paddles |
//! | 2 | columns, and bit 9 of the screen | 10 to 12 | three tones, an octave apart |
//! | 3 | rows, and tall characters | 13 | noise |
//! | 4 | half the scan line | 14 | auxiliary colour and volume |
//! | 5 | where screen and characters are | 15 | background, reverse and border |
//!
//! Each scan line is drawn with the registers as they are when it begins.
//!
//! Reference: MOS Technology's 6560/6561 data sheet.

use typein_machine::{Frame, Sound, Ticks};

use super::{Cell, Raster, TextScreen, VideoMemory};

pub const WIDTH: usize = 224;
pub const HEIGHT: usize = 232;
/// The border around the usual screen, in pixels.
pub const MARGIN: usize = 24;

pub const NTSC: Raster = Raster { cycles_per_line: 65, lines: 261 };
pub const PAL: Raster = Raster { cycles_per_line: 71, lines: 312 };

const LEFT: usize = 0;
const TOP: usize = 1;
const COLUMNS: usize = 2;
const ROWS: usize = 3;
const RASTER: usize = 4;
const POINTERS: usize = 5;
const VOICES: usize = 10;
const VOLUME: usize = 14;
const COLOURS: usize = 15;

const NOISE: usize = 3;
const NOISE_TAPS: u16 = 0xB400;

#[derive(Clone, Debug)]
pub struct Vic1 {
    registers: [u8; 16],
    pub raster: Raster,
    /// The values of the first two registers that centre the picture.
    pub centre: [u8; 2],
    /// When each voice next changes.
    edges: [Ticks; 4],
    high: [bool; 4],
    noise: u16,
}

impl Vic1 {
    pub fn new(pal: bool) -> Self {
        let (raster, centre) = if pal { (PAL, [12, 38]) } else { (NTSC, [5, 25]) };
        Self { registers: [0; 16], raster, centre, edges: [0; 4], high: [false; 4], noise: 1 }
    }

    pub fn read(&self, register: u16, now: Ticks) -> u8 {
        match usize::from(register & 15) {
            ROWS => self.registers[ROWS] & 0x7F | (self.raster.line_at(now) << 7) as u8,
            RASTER => (self.raster.line_at(now) >> 1) as u8,
            register => self.registers[register],
        }
    }

    pub fn write(&mut self, register: u16, byte: u8) {
        self.registers[usize::from(register & 15)] = byte;
    }

    fn screen(&self) -> u16 {
        u16::from(self.registers[POINTERS] >> 4) << 10 | u16::from(self.registers[COLUMNS] & 0x80) << 2
    }

    pub fn text_screen(&self) -> TextScreen {
        let shift = |register: usize| i32::from(self.registers[register]) - i32::from(self.centre[register]);
        TextScreen {
            address: self.screen(),
            columns: usize::from(self.registers[COLUMNS] & 0x7F).min(32),
            rows: usize::from(self.registers[ROWS] >> 1 & 0x3F),
            left: MARGIN as i32 + 4 * (shift(LEFT) - i32::from(self.registers[LEFT] & 0x80)),
            top: MARGIN as i32 + 2 * shift(TOP),
            lower_case: matches!(self.registers[POINTERS] & 15, 2 | 3),
        }
    }

    /// Draws a scan line, and says whether it was the picture's last.
    pub fn draw(&self, line: u16, memory: &impl VideoMemory, frame: &mut Frame) -> bool {
        let y = (usize::from(line) + MARGIN).wrapping_sub(2 * usize::from(self.centre[TOP]));
        if y >= HEIGHT {
            return false;
        }
        let (screen, pixels) = (self.text_screen(), frame.row_mut(y));
        pixels.fill(self.registers[COLOURS] & 7);
        let height = 8 << (self.registers[ROWS] & 1);
        if let Some(down) =
            usize::try_from(y as i32 - screen.top).ok().filter(|down| down / height < screen.rows)
        {
            for column in 0..screen.columns {
                let cell = self.cell(down / height * screen.columns + column, height, down % height, memory);
                for (x, colour) in (screen.left + 8 * column as i32..).zip(cell.pixels()) {
                    if let Some(pixel) = pixels.get_mut(x as usize) {
                        *pixel = colour;
                    }
                }
            }
        }
        y == HEIGHT - 1
    }

    fn cell(&self, index: usize, height: usize, row: usize, memory: &impl VideoMemory) -> Cell {
        const MULTICOLOUR: u8 = 8;
        const NOT_REVERSED: u8 = 8;
        let place = self.screen() + index as u16;
        let shape = usize::from(self.registers[POINTERS] & 15) << 10;
        let bits = memory.fetch((shape + usize::from(memory.fetch(place)) * height + row) as u16);
        let (colour, colours) = (memory.colour(place), self.registers[COLOURS]);
        if colour & MULTICOLOUR != 0 {
            return Cell::multicolour(
                bits,
                [colours >> 4, colours & 7, colour & 7, self.registers[VOLUME] >> 4],
            );
        }
        Cell::plain(if colours & NOT_REVERSED != 0 { bits } else { !bits }, colours >> 4, colour)
    }

    /// Plays up to `now` with the registers as they are.
    pub fn play(&mut self, sound: &mut Sound, now: Ticks) {
        const LOUDNESS: i16 = 300;
        while sound.position() < now {
            let (mut level, mut until) = (1, now);
            for voice in (0..4).filter(|voice| self.registers[VOICES + voice] & 0x80 != 0) {
                if self.edges[voice] <= sound.position() {
                    let steps = 128 - Ticks::from(self.registers[VOICES + voice].wrapping_add(1) & 0x7F);
                    self.edges[voice] = sound.position() + steps * (128 >> voice);
                    self.high[voice] = if voice == NOISE { self.noise & 1 == 1 } else { !self.high[voice] };
                    if voice == NOISE {
                        self.noise = (self.noise >> 1) ^ ((self.noise & 1) * NOISE_TAPS);
                    }
                }
                level += i16::from(self.high[voice]);
                until = until.min(self.edges[voice]);
            }
            sound.play(level * i16::from(self.registers[VOLUME] & 15) * LOUDNESS, until);
        }
    }
}
