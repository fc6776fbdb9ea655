//! Loads and starts machine code as DOS does.
//!
//! A segment that writes INITAD is called before the rest is loaded. The program then starts at its entry, or
//! at RUNAD, or at its first byte, and is over when it returns.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on RUNAD and INITAD.

use std::collections::VecDeque;

use typein_machine::Segment;

use super::{System, rom};
use crate::addresses::{INITAD, RUNAD};

/// How many bytes a program may pull off the stack before it returns.
const FILLER_SIZE: usize = 16;

#[derive(Clone, Default)]
pub struct Loader {
    segments: VecDeque<Segment>,
    entry: Option<u16>,
}

impl Loader {
    pub fn new(segments: &[Segment], entry: Option<u16>) -> Self {
        let has_vector = segments.iter().any(|segment| covers(segment, RUNAD) || covers(segment, INITAD));
        let first = segments.first().map(|segment| segment.start).filter(|_| !has_vector);
        Self { segments: segments.iter().cloned().collect(), entry: entry.or(first) }
    }
}

impl System<'_> {
    /// Loads segments until one has to be called, or there are no more.
    pub fn load_segments(&mut self) {
        self.cpu.pc = rom::LOADER;
        while let Some(segment) = self.os.loader.segments.pop_front() {
            self.load_segment(&segment);
            if covers(&segment, INITAD) {
                return self.call(self.word(INITAD));
            }
        }
        // Whether the code is a subroutine, is meant for USR or ends in RTI, it finds its way to FINISH.
        let [filler, _] = rom::FINISH.to_le_bytes();
        (0..FILLER_SIZE).for_each(|_| self.push(filler));
        let vector = Some(self.word(RUNAD)).filter(|&address| address != 0);
        self.cpu.pc = self.os.loader.entry.or(vector).unwrap_or(rom::FINISH);
    }

    pub fn load_segment(&mut self, segment: &Segment) {
        for (address, &byte) in (segment.start..=u16::MAX).zip(&segment.bytes) {
            self.bus.store(address, byte);
        }
    }
}

fn covers(segment: &Segment, address: u16) -> bool {
    address.checked_sub(segment.start).is_some_and(|offset| usize::from(offset) < segment.bytes.len())
}
