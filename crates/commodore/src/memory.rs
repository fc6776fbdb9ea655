//! The RAM, colour RAM and ROM, apart from how they are switched into the address space.

use std::ops::{Index, IndexMut, Range};

use crate::map::{DIRECT_MODE, Map};

/// A few bytes past the end let a value be read at any address without a check.
const SIZE: usize = 0x1_0000 + 32;

const COLOURS: usize = 1024;

pub type Image = [u8; 0x1_0000];

/// All 64K, whether or not the machine has them.
#[derive(Clone)]
pub struct Ram(Box<[u8; SIZE]>);

impl Ram {
    #[inline(always)]
    pub fn bytes<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self.0[usize::from(address) + offset])
    }

    #[inline(always)]
    pub fn set_bytes<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        self.0[usize::from(address)..][..N].copy_from_slice(&bytes);
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, word: u16) {
        self.set_bytes(address, word.to_le_bytes());
    }

    /// From `address` to the end of memory.
    #[inline]
    pub fn from(&self, address: u16) -> &[u8] {
        &self.0[usize::from(address)..0x1_0000]
    }

    /// Like all that follow, this is cut short at the end of memory.
    #[inline]
    pub fn slice(&self, address: u16, length: usize) -> &[u8] {
        &self.from(address)[..length.min(room(address))]
    }

    /// Up to the next zero.
    pub fn terminated(&self, address: u16) -> &[u8] {
        self.from(address).split(|&byte| byte == 0).next().unwrap_or_default()
    }

    #[inline]
    pub fn slice_mut(&mut self, address: u16, length: usize) -> &mut [u8] {
        &mut self.0[usize::from(address)..][..length.min(room(address))]
    }

    pub fn store(&mut self, address: u16, bytes: &[u8]) {
        let place = self.slice_mut(address, bytes.len());
        place.copy_from_slice(&bytes[..place.len()]);
    }

    #[inline]
    pub fn copy(&mut self, from: u16, to: u16, length: usize) {
        let length = length.min(room(from.max(to)));
        self.0.copy_within(usize::from(from)..usize::from(from) + length, to.into());
    }

    /// For the processor's stack operations.
    #[inline]
    pub fn all(&mut self) -> &mut [u8] {
        &mut self.0[..]
    }
}

fn room(address: u16) -> usize {
    0x1_0000 - usize::from(address)
}

impl Index<u16> for Ram {
    type Output = u8;

    #[inline(always)]
    fn index(&self, address: u16) -> &u8 {
        &self.0[usize::from(address)]
    }
}

impl IndexMut<u16> for Ram {
    #[inline(always)]
    fn index_mut(&mut self, address: u16) -> &mut u8 {
        &mut self.0[usize::from(address)]
    }
}

/// A watchpoint on the processor's writes.
#[derive(Clone, Default)]
pub struct Watch {
    pub range: Range<u16>,
    pub was_written: bool,
}

/// The RAM as BASIC and the KERNAL use it, with the map of their variables.
pub trait SystemRam {
    fn map(&self) -> &Map;

    fn ram(&self) -> &Ram;

    fn ram_and_map(&mut self) -> (&mut Ram, &Map);

    #[inline(always)]
    fn ram_mut(&mut self) -> &mut Ram {
        self.ram_and_map().0
    }

    /// A byte of RAM, whatever is switched in above it.
    #[inline(always)]
    fn byte(&self, address: u16) -> u8 {
        self.ram()[address]
    }

    #[inline(always)]
    fn word(&self, address: u16) -> u16 {
        self.ram().word(address)
    }

    #[inline(always)]
    fn bytes<const N: usize>(&self, address: u16) -> [u8; N] {
        self.ram().bytes(address)
    }

    /// Writes RAM, unseen by the chips and by the watch on compiled text.
    #[inline(always)]
    fn set(&mut self, address: u16, byte: u8) {
        self.ram_mut()[address] = byte;
    }

    #[inline(always)]
    fn set_word(&mut self, address: u16, word: u16) {
        self.ram_mut().set_word(address, word);
    }

    #[inline(always)]
    fn set_bytes<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        self.ram_mut().set_bytes(address, bytes);
    }

    /// Whether BASIC is in direct mode.
    fn is_direct(&self) -> bool {
        self.byte(self.map().line + 1) == DIRECT_MODE
    }
}

#[derive(Clone)]
pub struct Memory {
    pub ram: Ram,
    /// Every ROM at the address where the processor sees it.
    pub rom: &'static Image,
    colours: [u8; COLOURS],
}

impl Memory {
    pub fn new(rom: &'static Image) -> Self {
        Self { ram: Ram(Box::new([0; SIZE])), rom, colours: [0; COLOURS] }
    }

    /// The colour RAM has four bits and ten address lines, so a character's own address finds its colour.
    #[inline(always)]
    pub fn colour(&self, address: u16) -> u8 {
        self.colours[usize::from(address & 0x3FF)]
    }

    #[inline(always)]
    pub fn colours(&self) -> &[u8; COLOURS] {
        &self.colours
    }

    /// The 4K that hold an address, of the ROM or else of the RAM.
    #[inline(always)]
    pub fn block(&self, address: u16, is_rom: bool) -> &[u8; 0x1000] {
        let all = if is_rom { self.rom } else { &self.ram.0[..0x1_0000] };
        &all.as_chunks().0[usize::from(address >> 12)]
    }

    #[inline]
    pub fn set_colour(&mut self, address: u16, colour: u8) {
        self.colours[usize::from(address & 0x3FF)] = colour & 15;
    }

    pub fn copy_colours(&mut self, from: u16, to: u16, length: usize) {
        let (from, to) = (usize::from(from & 0x3FF), usize::from(to & 0x3FF));
        self.colours.copy_within(from..from + length.min(COLOURS - from.max(to)), to);
    }
}
