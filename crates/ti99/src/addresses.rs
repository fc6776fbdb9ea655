//! The addresses that Extended BASIC programs give to CALL PEEK and CALL LOAD.
//!
//! Programs write an address above 32767 as a negative number: -31880 is $8378. The memory expansion is plain
//! memory, with the program at its top. Of the console's own memory only these places are there.

use std::ops::RangeInclusive;

use typein_machine::Address;

pub const LOW_EXPANSION: RangeInclusive<u16> = 0x2000..=0x3FFF;
pub const HIGH_EXPANSION: RangeInclusive<u16> = 0xA000..=0xFFFF;

pub const LOADER_POINTERS: u16 = 0x2002;
pub const LINE_TABLE: u16 = 0x8330;
pub const PROGRAM_FLAGS: u16 = 0x8345;
pub const VIDEO_TOP: u16 = 0x8370;
pub const KEY_UNIT: u16 = 0x8374;
pub const RANDOM_DIGIT: u16 = 0x8378;
pub const FRAME_COUNT: u16 = 0x8379;
pub const MOVING_SPRITES: u16 = 0x837A;
pub const VIDEO_STATUS: u16 = 0x837B;
pub const FREE_TOP: u16 = 0x8386;
pub const RANDOM_SEED: u16 = 0x83C0;
pub const INTERRUPT_FLAGS: u16 = 0x83C2;
pub const INTERRUPT_HOOK: u16 = 0x83C4;
pub const VIDEO_MODE: u16 = 0x83D4;
pub const SCREEN_TIMEOUT: u16 = 0x83D6;
pub const SOUND_PORT: u16 = 0x8400;
pub const SPEECH_STATUS: u16 = 0x9000;

/// The bits of [`INTERRUPT_FLAGS`] that stop sprite motion, and that switch QUIT off.
pub const NO_MOTION: u8 = 0xC0;
pub const NO_QUIT: u8 = 0x90;

pub static ADDRESSES: &[Address] = &[
    Address::span(0x2000, 0x3FFF, "LOWMEM", "the low memory expansion"),
    Address::span(LOADER_POINTERS, 0x2007, "FFALM", "the free part of low memory, and the mark of CALL INIT"),
    Address::span(LINE_TABLE, LINE_TABLE + 3, "STLN", "the first and last address of the line table"),
    Address::at(PROGRAM_FLAGS, "FLAG", "BASIC's flags, of which 128 protects the program"),
    Address::span(VIDEO_TOP, VIDEO_TOP + 1, "MAXMEM", "the top of free video memory"),
    Address::at(KEY_UNIT, "KEYBD", "the key unit"),
    Address::at(RANDOM_DIGIT, "RANDOM", "a number below 100, new at each RANDOMIZE"),
    Address::at(FRAME_COUNT, "TIMER", "counts frames"),
    Address::at(MOVING_SPRITES, "MOTION", "the highest sprite that moves"),
    Address::at(VIDEO_STATUS, "VDPSTT", "the video status, in which 32 is a sprite collision"),
    Address::span(FREE_TOP, FREE_TOP + 1, "RAMFRE", "the top of free program space"),
    Address::span(RANDOM_SEED, RANDOM_SEED + 1, "SEED", "two random bytes, new at each RANDOMIZE"),
    Address::at(INTERRUPT_FLAGS, "INTFLG", "64 stops all sprites, and 16 switches QUIT off"),
    Address::span(INTERRUPT_HOOK, INTERRUPT_HOOK + 1, "ISR", "machine code to run at each frame"),
    Address::at(VIDEO_MODE, "VDPR1", "video register 1"),
    Address::span(SCREEN_TIMEOUT, SCREEN_TIMEOUT + 1, "TIMOUT", "counts up to blanking the screen"),
    Address::at(SOUND_PORT, "SOUND", "the sound chip"),
    Address::at(SPEECH_STATUS, "SPCHRD", "96 if there is a speech synthesizer"),
    Address::span(0xA000, 0xFFFF, "HIGHMEM", "the high memory expansion"),
];
