//! The sprites of Extended BASIC, and the motion that the frame interrupt gives them.
//!
//! A speed is in sixteenths of a pixel a frame. A sprite that leaves by the foot of the screen jumps over the
//! rows that nobody sees and comes in at the top, and the other way round. An unused sprite waits just below
//! the screen.
//!
//! Reference: Texas Instruments, *TI Extended BASIC*, on SPRITE and MOTION.

use typein_machine::Ticks;

use crate::chips::FRAME;
use crate::chips::tms9918::{LARGE_SPRITES, LAST_SPRITE, MAGNIFIED, Tms9918};

const COUNT: usize = 28;
const PARKED: [u8; 4] = [0xC0, 0, 0, 0];
/// The rows that motion jumps over.
const UNSEEN: std::ops::RangeInclusive<u8> = 0xC1..=0xE0;
const JUMP: u8 = 32;

/// Both fields are down, then right.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    speed: [i8; 2],
    sixteenths: [u8; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Sprites {
    motions: [Motion; COUNT],
    /// Sprites from this one on stand still.
    pub moving: u8,
    pub is_paused: bool,
    /// The frames for which they have moved.
    frames: u64,
}

impl Sprites {
    /// Moves the sprites to where they are at `now`. Everything else here assumes that this was done.
    pub fn catch_up(&mut self, chip: &mut Tms9918, now: Ticks) {
        let frames = (now / FRAME).saturating_sub(self.frames);
        self.frames += frames;
        let count = if self.is_paused || frames == 0 { 0 } else { self.moving.into() };
        for (index, motion) in self.motions.iter_mut().enumerate().take(count) {
            if motion.speed != [0, 0] {
                (0..frames).for_each(|_| motion.step(chip.sprite_mut(index)));
            }
        }
    }

    pub fn in_motion(&self) -> usize {
        let count = if self.is_paused { 0 } else { self.moving.into() };
        self.motions.iter().take(count).filter(|motion| motion.speed != [0, 0]).count()
    }

    pub fn set_speed(&mut self, index: usize, down: i8, right: i8) {
        self.motions[index] = Motion { speed: [down, right], sixteenths: [0, 0] };
        self.moving =
            self.motions.iter().rposition(|motion| motion.speed != [0, 0]).map_or(0, |last| last as u8 + 1);
    }

    pub fn delete(&mut self, chip: &mut Tms9918, index: usize) {
        *chip.sprite_mut(index) = PARKED;
        self.set_speed(index, 0, 0);
    }

    pub fn delete_all(&mut self, chip: &mut Tms9918) {
        (0..COUNT).for_each(|index| self.delete(chip, index));
        chip.sprite_mut(COUNT)[0] = LAST_SPRITE;
    }
}

impl Motion {
    fn step(&mut self, sprite: &mut [u8; 4]) {
        for ((place, part), speed) in sprite.iter_mut().zip(&mut self.sixteenths).zip(self.speed) {
            let fine = i32::from(*place) * 16 + i32::from(*part) + i32::from(speed);
            (*place, *part) = ((fine >> 4) as u8, fine as u8 & 15);
        }
        if UNSEEN.contains(&sprite[0]) {
            sprite[0] = if self.speed[0] < 0 { sprite[0] - JUMP } else { sprite[0].wrapping_add(JUMP) };
        }
    }
}

/// Puts a sprite at a dot row and column, which count from 1.
pub fn locate(chip: &mut Tms9918, index: usize, row: i32, column: i32) {
    let y = (row - 2) as u8;
    chip.sprite_mut(index)[..2].copy_from_slice(&[y - u8::from(y == LAST_SPRITE), (column - 1) as u8]);
}

pub fn position(chip: &Tms9918, index: usize) -> (i32, i32) {
    let [y, x, ..] = chip.sprite(index);
    (i32::from(y.wrapping_add(1)) + 1, i32::from(x) + 1)
}

pub fn is_parked(chip: &Tms9918, index: usize) -> bool {
    chip.sprite(index)[..2] == PARKED[..2]
}

/// Factor 2 doubles the pixels, 3 uses four characters, and 4 does both.
pub fn magnify(chip: &mut Tms9918, factor: u8) {
    chip.mode = chip.mode & !(LARGE_SPRITES | MAGNIFIED) | (factor - 1);
}
