//! The VIC-20: a VIC, two VIAs, 5K of RAM and whatever expansion is plugged in.
//!
//! The first VIA has RESTORE, most of the joystick and the NMI. The second has the keyboard, the joystick's
//! right and the IRQ.
//!
//! Reference: the memory map of the *VIC-20 Programmer's Reference Guide*.

use typein_machine::{Clock, Sound, Stick, Ticks};

use super::{Context, Page, Signals, TextScreen, keyboard};
use crate::Kind;
use crate::chips::via::{PORT_A, PORT_B, Via};
use crate::chips::vic1::Vic1;
use crate::chips::{NEVER, VideoMemory};
use crate::memory::Memory;

/// The RAM beyond the machine's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Expansion {
    /// The 3K at $0400.
    pub low: bool,
    /// How many blocks of 8K there are from $2000. A fourth lies at $A000.
    pub blocks: u8,
}

impl Expansion {
    pub fn of_kilobytes(kilobytes: u32) -> Option<Self> {
        let fits = matches!(kilobytes % 8, 0 | 3) && kilobytes <= 35;
        fits.then_some(Self { low: kilobytes % 8 == 3, blocks: (kilobytes / 8) as u8 })
    }
}

pub(super) fn pages(expansion: Expansion) -> [Page; 256] {
    let mut pages = [Page::Empty; 256];
    pages[..if expansion.low { 0x10 } else { 0x04 }].fill(Page::Ram);
    pages[0] = Page::Zero;
    pages[0x10..0x20].fill(Page::Ram);
    for &block in [0x20, 0x40, 0x60, 0xA0].iter().take(expansion.blocks.into()) {
        pages[block..block + 0x20].fill(Page::Ram);
    }
    pages[0x80..0x90].fill(Page::Rom);
    pages[0x90..0x94].fill(Page::Chips);
    pages[0x94..0x98].fill(Page::Colours);
    pages[0xC0..].fill(Page::Rom);
    pages
}

/// The VIC's top address line is inverted, so it sees the character ROM where the processor sees RAM.
fn processor_address(seen: u16) -> u16 {
    seen & 0x1FFF | (!seen & 0x2000) << 2
}

struct VicMemory<'a>(&'a Memory);

impl VideoMemory for VicMemory<'_> {
    #[inline(always)]
    fn block(&self, address: u16) -> &[u8; 0x1000] {
        let address = processor_address(address);
        self.0.block(address, (0x8000..0x9000).contains(&address))
    }

    #[inline(always)]
    fn colours(&self) -> &[u8; 0x400] {
        self.0.colours()
    }
}

#[derive(Clone)]
pub struct Vic20 {
    pal: bool,
    video: Vic1,
    vias: [Via; 2],
    /// When the next scan line is to be drawn.
    line_at: Ticks,
    finished_frame: bool,
}

impl Vic20 {
    pub fn new(pal: bool) -> Self {
        Self { pal, video: Vic1::new(pal), vias: Default::default(), line_at: NEVER, finished_frame: false }
    }

    pub fn clock(&self) -> Clock {
        Clock {
            per_second: if self.pal { 1_108_405 } else { 1_022_727 },
            per_frame: self.video.raster.per_frame(),
        }
    }

    fn via(address: u16) -> Option<usize> {
        (address >= 0x9100 && address & 0x30 != 0).then_some(usize::from(address & 0x10 == 0))
    }

    pub(super) fn read(&mut self, address: u16, context: &mut Context) -> u8 {
        match (Self::via(address), address & 15) {
            (None, paddle @ (8 | 9)) => !context.io.keys.paddle(usize::from(paddle - 8)),
            (None, register) => self.video.read(register, context.now),
            (Some(via), register) => {
                self.vias[via].read(register, context.now) & !self.controls(via, register, context)
            }
        }
    }

    /// The pins of a port that are pulled low from outside.
    fn controls(&self, via: usize, register: u16, context: &mut Context) -> u8 {
        let ports = self.vias[1].ports;
        let (rows, columns) = (u16::from(!ports[PORT_B].pins()), !ports[PORT_A].pins());
        let stick = |context: &mut Context, pins: &[(Stick, u8)]| {
            let stick = context.io.keys.joystick(context.now, 0);
            pins.iter().filter(|pin| stick.has(pin.0)).fold(0, |low, pin| low | pin.1)
        };
        match (via, register) {
            (0, 1 | 15) => {
                let pins =
                    stick(context, &[(Stick::UP, 4), (Stick::DOWN, 8), (Stick::LEFT, 16), (Stick::FIRE, 32)]);
                // The serial bus holds its clock line low while it rests.
                pins | 1
            }
            (1, 0) if columns == 0 => stick(context, &[(Stick::RIGHT, 0x80)]),
            (1, 0) => keyboard::rows(
                context.closed_switches(Kind::Vic20, |closed| keyboard::rows(closed, columns) != 0),
                columns,
            ),
            (1, 1 | 15) => keyboard::columns(
                context.closed_switches(Kind::Vic20, |closed| keyboard::columns(closed, rows) != 0),
                rows,
            ),
            _ => 0,
        }
    }

    pub(super) fn write(&mut self, address: u16, byte: u8, context: &mut Context) {
        if let Some(via) = Self::via(address) {
            return self.vias[via].write(address, byte, context.now);
        }
        self.catch_up(context);
        if let Some(sound) = &mut context.io.sound {
            self.video.play(sound, context.now);
        }
        self.video.write(address, byte);
    }

    pub fn restore(&mut self) {
        self.vias[0].strobe();
    }

    #[inline]
    pub(super) fn catch_up(&mut self, context: &mut Context) {
        for via in self.vias.iter_mut().filter(|via| via.due <= context.now) {
            via.catch_up(context.now);
        }
        while self.line_at <= context.now {
            if let Some(frame) = &mut context.io.frame {
                self.finished_frame |= self.video.draw(
                    self.video.raster.line_at(self.line_at),
                    &VicMemory(context.memory),
                    frame,
                );
            }
            self.line_at += self.video.raster.cycles_per_line;
        }
    }

    pub(super) fn resume(&mut self, context: &mut Context) {
        let next_line = context.now.next_multiple_of(self.video.raster.cycles_per_line);
        self.line_at = match (&context.io.frame, self.line_at) {
            (None, _) => NEVER,
            (Some(_), NEVER) => next_line,
            (Some(_), line_at) => line_at,
        };
    }

    #[inline]
    pub(super) fn signals(&mut self) -> Signals {
        Signals {
            irq: self.vias[1].interrupts(),
            nmi: self.vias[0].interrupts(),
            due: self.line_at.min(self.vias[0].due).min(self.vias[1].due),
            finished_frame: std::mem::take(&mut self.finished_frame),
        }
    }

    #[inline]
    pub fn acknowledge_jiffy(&mut self, now: Ticks) {
        self.vias[1].read(4, now);
    }

    pub fn rest_keyboard(&mut self) {
        self.vias[1].ports[PORT_B].latch = 0xF7;
    }

    pub fn play(&mut self, sound: &mut Sound, now: Ticks) {
        self.video.play(sound, now);
    }

    pub fn text_screen(&self) -> TextScreen {
        let screen = self.video.text_screen();
        TextScreen { address: processor_address(screen.address), ..screen }
    }

    pub fn port_settings(&self) -> Vec<(u16, u8)> {
        let [low, high] = u16::to_le_bytes(if self.pal { 18_470 } else { 17_033 });
        let first = [
            (0x911E, 0x7F),
            (0x911B, 0x40),
            (0x911C, 0xFE),
            (0x9112, 0),
            (0x9113, 0x80),
            (0x911F, 0),
            (0x911E, 0x82),
        ];
        let second =
            [(0x912E, 0x7F), (0x912B, 0x40), (0x912C, 0xDE), (0x9122, 0xFF), (0x9123, 0), (0x9120, 0xF7)];
        let timers = [(0x9114, 0xFF), (0x9115, 0xDF), (0x9124, low), (0x9125, high), (0x912E, 0xC0)];
        [&first[..], &second, &timers].concat()
    }

    pub fn video_settings(&self, screen_page: u8) -> Vec<(u16, u8)> {
        let [left, top] = self.video.centre;
        let (columns, pointers) = (22 | screen_page << 6 & 0x80, 0x80 | screen_page << 2 & 0x70);
        (0x9000..).zip([left, top, columns, 46, 0, pointers, 0, 0, 0, 0, 0, 0, 0, 0, 0, 27]).collect()
    }
}
