//! The 800XL's board: its [chips](crate::chips), and the [`Bus`] that joins them.
//!
//! Time moves a scan line at a time. When a line starts, ANTIC says which of its 114 cycles it takes, and the
//! processor gets the others as numbered *slots*. A memory access only counts a slot. The true cycle is worked
//! out when a chip is touched, and that chip then catches up. A line is drawn when it ends, or as far as the
//! beam has come when a register that shows is written.

mod bus;
mod processor;
mod registers;

pub use bus::Bus;
pub use registers::SPEAKER_OFF;

use crate::chips::{Image, Memory, Standard, antic, beam, gtia, pia, pokey, video};

#[derive(Clone)]
pub struct Hardware {
    pub memory: Memory,
    pub beam: beam::Beam,
    pub antic: antic::Antic,
    pub pokey: pokey::Pokey,
    gtia: gtia::Gtia,
    pia: pia::Pia,
    video: video::Video,
    pub signals: Signals,
    /// The addresses of the running instruction and BASIC statement, by which key scripts tell readers apart.
    pub instruction: u16,
    pub statement: u16,
    /// Paddles count as unplugged until one is turned.
    has_paddles: bool,
}

/// What the hardware has to tell the processor and the host. Whoever acts on one clears it.
#[derive(Clone, Copy, Default)]
pub struct Signals {
    pub nmi: bool,
    pub reset: bool,
    pub frame: bool,
}

impl Hardware {
    pub fn new(rom: &'static Image, standard: Standard, seed: u64) -> Self {
        Self {
            memory: Memory::new(rom),
            beam: beam::Beam::new(standard),
            antic: antic::Antic::default(),
            pokey: pokey::Pokey::new(seed),
            gtia: gtia::Gtia::default(),
            pia: pia::Pia::default(),
            video: video::Video::default(),
            signals: Signals::default(),
            instruction: 0,
            statement: 0,
            has_paddles: false,
        }
    }

    /// Makes the start of this scan line the time 0.
    pub fn restart_clock(&mut self) {
        self.pokey.restart_clock(self.beam.line_start);
        self.beam.line_start = 0;
    }
}
