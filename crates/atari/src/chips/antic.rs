//! ANTIC: the processor that runs the display list.
//!
//! Each instruction makes one *mode line* of 1 to 16 scan lines, between scan lines 8 and 247. Its low four
//! bits are the mode: 0 is blank lines, 1 a jump, 2 to 7 characters and 8 to 15 bit maps. The list's counter
//! wraps at 1K and the screen's at 4K. A line that scrolls sideways is fetched one width wider than it is shown.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on ANTIC.

use std::ops::Range;

use super::Memory;
use super::dma::{DmaCycles, Fetch};
use crate::addresses::{CHACTL, CHBASE, DLISTH, DLISTL, DMACTL, HSCROL, NMIEN, NMIRES, PMBASE, VSCROL};

pub const VISIBLE_LINES: Range<u16> = 8..248;

/// The bits of an instruction.
pub const HSC: u8 = 0x10;
pub const VSC: u8 = 0x20;
pub const LMS: u8 = 0x40;
pub const DLI: u8 = 0x80;
pub const JMP: u8 = 0x01;
pub const JVB: u8 = 0x41;

/// The bits of DMACTL.
const WIDTH: u8 = 0x03;
const FETCH_MISSILES: u8 = 0x04;
const FETCH_PLAYERS: u8 = 0x08;
const SINGLE_LINE: u8 = 0x10;
const FETCH_LIST: u8 = 0x20;

/// The bits of NMIEN and NMIST.
pub const VERTICAL_BLANK: u8 = 0x40;

pub const LIST_WRAP: u16 = 0x0400;
pub const SCREEN_WRAP: u16 = 0x1000;

/// The colour clock at the middle of the screen.
const CENTRE: usize = 128;
/// A wide playfield is fetched from further left, but shows nothing before this colour clock.
const LEFTMOST: usize = 44;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instruction(pub u8);

impl Instruction {
    pub fn mode(self) -> u8 {
        self.0 & 0x0F
    }

    pub fn is_jump(self) -> bool {
        self.mode() == JMP
    }

    pub fn is_jvb(self) -> bool {
        self.0 & (LMS | 0x0F) == JVB
    }

    pub fn shows_playfield(self) -> bool {
        self.mode() >= 2
    }

    pub fn shows_characters(self) -> bool {
        matches!(self.mode(), 2..=7)
    }

    /// Whether it has HSC, VSC or LMS, whose bits mean other things on blank lines and jumps.
    pub fn has(self, option: u8) -> bool {
        self.shows_playfield() && self.0 & option != 0
    }

    pub fn interrupts(self) -> bool {
        self.0 & DLI != 0
    }

    pub fn has_address(self) -> bool {
        self.is_jump() || self.has(LMS)
    }

    pub fn height(self) -> u8 {
        const HEIGHTS: [u8; 16] = [0, 1, 8, 10, 8, 16, 8, 16, 8, 4, 4, 2, 1, 2, 1, 1];
        if self.mode() == 0 { (self.0 >> 4 & 7) + 1 } else { HEIGHTS[usize::from(self.mode())] }
    }

    /// A byte fills `4 << slowness` colour clocks.
    pub fn slowness(self) -> u8 {
        [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 1, 1, 1, 0, 0, 0][usize::from(self.mode())]
    }
}

/// Counts on within a block of `wrap` bytes.
pub fn wrapping(address: u16, step: u16, wrap: u16) -> u16 {
    address & !(wrap - 1) | address.wrapping_add(step) & (wrap - 1)
}

/// Where a mode line lies across the screen, in colour clocks.
#[derive(Clone, Debug, Default)]
pub struct Extent {
    /// Where its first byte would be.
    pub start: usize,
    pub bytes: usize,
    pub shown: Range<usize>,
    width: u8,
    scroll: u8,
}

impl Extent {
    /// `control` is DMACTL. With the playfield off there is no extent.
    #[inline]
    pub fn of(instruction: Instruction, control: u8, scroll: u8) -> Option<Self> {
        let shown = (control & WIDTH).checked_sub(1).filter(|_| instruction.shows_playfield())?;
        let (width, scroll) = if instruction.has(HSC) { ((shown + 1).min(2), scroll) } else { (shown, 0) };
        let half = |width: u8| 64 + 16 * usize::from(width);
        let start = CENTRE - half(width) + usize::from(scroll);
        let bytes = half(width) >> (1 + instruction.slowness());
        let shown = (CENTRE - half(shown)).max(LEFTMOST).max(start)..CENTRE + half(shown);
        Some(Self { start, bytes, shown, width, scroll })
    }
}

#[derive(Clone)]
pub struct Antic {
    pub control: u8,
    pub character_control: u8,
    pub character_base: u8,
    pub horizontal_scroll: u8,
    pub vertical_scroll: u8,
    player_base: u8,
    nmi_enabled: u8,
    pub nmi_status: u8,
    /// The interrupt that this scan line raises, as its bit of NMIST, until it has been raised.
    pub nmi_due: u8,
    list: u16,
    /// Where this frame's list began.
    pub list_start: u16,
    screen: u16,
    pub instruction: Instruction,
    /// The scan line within the mode line, a four-bit counter.
    pub row: u8,
    /// This mode line follows the last that had VSC, and so ends at VSCROL.
    ends_scroll: bool,
    waits_for_blank: bool,
    /// The bytes of screen memory for this mode line.
    pub buffer: [u8; 48],
    /// Whether those that the extent shows are all the same, as on a blank line.
    pub is_uniform: bool,
    /// What this scan line shows.
    pub extent: Option<Extent>,
    /// The DMA of this mode line's later scan lines. It and the extent hold until DMACTL or HSCROL is written.
    later_dma: Option<DmaCycles>,
}

impl Default for Antic {
    fn default() -> Self {
        Self {
            control: 0,
            character_control: 0,
            character_base: 0,
            horizontal_scroll: 0,
            vertical_scroll: 0,
            player_base: 0,
            nmi_enabled: 0,
            nmi_status: 0,
            nmi_due: 0,
            list: 0,
            list_start: 0,
            screen: 0,
            instruction: Instruction(0),
            row: 0,
            ends_scroll: false,
            waits_for_blank: false,
            buffer: [0; _],
            is_uniform: true,
            extent: None,
            later_dma: None,
        }
    }
}

impl Antic {
    pub fn write(&mut self, register: u16, byte: u8) {
        match register {
            DMACTL => (self.control, self.later_dma) = (byte, None),
            CHACTL => self.character_control = byte,
            DLISTL => self.list = self.list & 0xFF00 | u16::from(byte),
            DLISTH => self.list = self.list & 0x00FF | u16::from(byte) << 8,
            HSCROL => (self.horizontal_scroll, self.later_dma) = (byte & 0x0F, None),
            VSCROL => self.vertical_scroll = byte & 0x0F,
            PMBASE => self.player_base = byte,
            CHBASE => self.character_base = byte,
            NMIEN => self.nmi_enabled = byte,
            NMIRES => self.nmi_status = 0,
            _ => {}
        }
    }

    /// Raises the interrupt that is due, and says whether the processor hears of it.
    pub fn raise_nmi(&mut self) -> bool {
        self.nmi_status = std::mem::take(&mut self.nmi_due);
        self.nmi_status & self.nmi_enabled != 0
    }

    /// Fetches what scan line `line` needs, and gives the cycles that this takes.
    #[inline(always)]
    pub fn start_line(&mut self, line: u16, memory: &Memory) -> DmaCycles {
        if !VISIBLE_LINES.contains(&line) {
            if line == VISIBLE_LINES.end {
                (self.nmi_due, self.waits_for_blank, self.extent) = (VERTICAL_BLANK, false, None);
                self.instruction = Instruction(0);
            }
            return DmaCycles::REFRESH;
        }
        if line == VISIBLE_LINES.start {
            self.list_start = self.list;
        }
        let is_first = line == VISIBLE_LINES.start || self.row == self.last_row();
        let dma = if is_first { self.start_mode_line(memory) } else { self.continue_mode_line() };
        if self.instruction.interrupts() && self.row == self.last_row() {
            self.nmi_due = DLI;
        }
        match self.control & (FETCH_PLAYERS | FETCH_MISSILES) {
            0 => dma,
            FETCH_MISSILES => dma.and(DmaCycles::MISSILES),
            _ => dma.and(DmaCycles::MISSILES).and(DmaCycles::PLAYERS),
        }
    }

    pub fn shows_playfield(&self) -> bool {
        self.control & FETCH_LIST != 0 && self.control & WIDTH != 0
    }

    pub fn takes_list_interrupts(&self) -> bool {
        self.nmi_enabled & DLI != 0
    }

    pub fn fetches_missiles(&self) -> bool {
        self.control & (FETCH_PLAYERS | FETCH_MISSILES) != 0
    }

    pub fn fetches_players(&self) -> bool {
        self.control & FETCH_PLAYERS != 0
    }

    /// The shapes of the missiles and of the four players for a scan line.
    #[inline]
    pub fn shapes(&self, line: u16, memory: &Memory) -> [u8; 5] {
        let (mask, size, row) =
            if self.control & SINGLE_LINE != 0 { (0xF8, 256, line) } else { (0xFC, 128, line / 2) };
        let base = u16::from(self.player_base & mask) << 8;
        std::array::from_fn(|index| memory[base + (3 + index as u16) * size + row])
    }

    #[inline]
    fn last_row(&self) -> u8 {
        if self.ends_scroll { self.vertical_scroll } else { self.instruction.height() - 1 }
    }

    fn start_mode_line(&mut self, memory: &Memory) -> DmaCycles {
        let was_scrolling = self.instruction.has(VSC);
        let is_fetching = self.control & FETCH_LIST != 0 && !self.waits_for_blank;
        if is_fetching {
            self.fetch_instruction(memory);
        }
        let instruction = self.instruction;
        self.row = if instruction.has(VSC) && !was_scrolling { self.vertical_scroll } else { 0 };
        self.ends_scroll = was_scrolling && !instruction.has(VSC);
        let dma =
            self.lay_out(if instruction.shows_characters() { Fetch::NamesAndShapes } else { Fetch::Map });
        self.fetch_screen(memory);
        (self.is_uniform, self.later_dma) = (self.has_one_byte(), None);
        match (is_fetching, instruction.has_address()) {
            (false, _) => dma,
            (true, false) => dma.and(DmaCycles::INSTRUCTION),
            (true, true) => dma.and(DmaCycles::INSTRUCTION).and(DmaCycles::ADDRESS),
        }
    }

    #[inline]
    fn continue_mode_line(&mut self) -> DmaCycles {
        self.row = (self.row + 1) & 0x0F;
        if let Some(dma) = self.later_dma { dma } else { self.lay_out_later_lines() }
    }

    fn lay_out_later_lines(&mut self) -> DmaCycles {
        let bytes = |antic: &Self| antic.extent.as_ref().map(|extent| extent.bytes);
        let before = bytes(self);
        let shapes = self.lay_out(Fetch::Shapes);
        if bytes(self) != before {
            self.is_uniform = self.has_one_byte();
        }
        *self.later_dma.insert(if self.instruction.shows_characters() { shapes } else { DmaCycles::REFRESH })
    }

    fn has_one_byte(&self) -> bool {
        self.extent
            .as_ref()
            .is_none_or(|extent| self.buffer[1..extent.bytes] == self.buffer[..extent.bytes - 1])
    }

    #[inline(always)]
    fn lay_out(&mut self, fetch: Fetch) -> DmaCycles {
        self.extent = Extent::of(self.instruction, self.control, self.horizontal_scroll);
        let dma = |extent: &Extent| {
            DmaCycles::playfield(fetch, self.instruction.slowness(), extent.width, extent.scroll)
        };
        self.extent.as_ref().map_or(DmaCycles::REFRESH, dma)
    }

    fn fetch_instruction(&mut self, memory: &Memory) {
        self.instruction = Instruction(self.fetch_list(memory));
        if self.instruction.has_address() {
            let address = u16::from_le_bytes([self.fetch_list(memory), self.fetch_list(memory)]);
            *if self.instruction.is_jump() { &mut self.list } else { &mut self.screen } = address;
            self.waits_for_blank = self.instruction.is_jvb();
        }
    }

    fn fetch_list(&mut self, memory: &Memory) -> u8 {
        let byte = memory[self.list];
        self.list = wrapping(self.list, 1, LIST_WRAP);
        byte
    }

    fn fetch_screen(&mut self, memory: &Memory) {
        let Some(bytes) = self.extent.as_ref().map(|extent| extent.bytes as u16) else { return };
        let before_wrap = bytes.min(SCREEN_WRAP - self.screen % SCREEN_WRAP);
        let (first, second) = self.buffer[..bytes.into()].split_at_mut(before_wrap.into());
        first.copy_from_slice(memory.slice(self.screen, before_wrap));
        if !second.is_empty() {
            second.copy_from_slice(memory.slice(self.screen & !(SCREEN_WRAP - 1), bytes - before_wrap));
        }
        self.screen = wrapping(self.screen, bytes, SCREEN_WRAP);
    }
}
