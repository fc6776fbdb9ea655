//! The Commodore 64: a VIC-II, a SID and two CIAs, behind ROMs that the processor's own port switches.
//!
//! The first CIA has the keyboard, the joysticks and the IRQ. The second has the video bank and the NMI.
//!
//! Reference: the memory maps and input/output assignments of the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Clock, Sound, Ticks};

use super::{Context, Page, Signals, TextScreen, keyboard};
use crate::Kind;
use crate::chips::cia::Cia;
use crate::chips::sid::{self, Sid};
use crate::chips::vic2::Vic2;
use crate::chips::{Port, VideoMemory};
use crate::memory::Memory;

pub const PORT: u16 = 1;
const JOYSTICK_2: u16 = 0xDC00;
pub const JOYSTICK_1: u16 = 0xDC01;

// The pins of the processor's port.
const LOW_ROM: u8 = 1;
const HIGH_ROM: u8 = 2;
const SHOWS_CHIPS: u8 = 4;
/// The pins that are high as inputs: those three, and the switch of a tape deck with no key down.
const PULLED_UP: u8 = 0x17;

/// The start of the 16K that the VIC-II sees.
#[derive(Clone, Copy)]
pub struct Bank(u16);

impl Bank {
    /// Whether the character ROM lies at $1000 in it.
    fn shows_characters(self) -> bool {
        self.0 & 0x4000 == 0
    }

    #[inline(always)]
    pub fn of(self, memory: &Memory) -> impl VideoMemory {
        (self, memory)
    }
}

impl VideoMemory for (Bank, &Memory) {
    #[inline(always)]
    fn block(&self, address: u16) -> &[u8; 0x1000] {
        const CHARACTER_ROM: u16 = 0xD000;
        let (bank, memory) = self;
        if bank.shows_characters() && address & 0x3000 == 0x1000 {
            memory.block(CHARACTER_ROM, true)
        } else {
            memory.block(bank.0 | address & 0x3FFF, false)
        }
    }

    #[inline(always)]
    fn colours(&self) -> &[u8; 0x400] {
        self.1.colours()
    }
}

#[derive(Clone)]
pub struct C64 {
    pal: bool,
    port: Port,
    pub video: Vic2,
    pub bank: Bank,
    sid: Sid,
    cias: [Cia; 2],
    /// When the program last read each control port.
    joysticks_read: [Option<Ticks>; 2],
}

pub(super) fn pages(pins: u8) -> [Page; 256] {
    let mut pages = [Page::Ram; 256];
    pages[0] = Page::Zero;
    if pins & LOW_ROM != 0 && pins & HIGH_ROM != 0 {
        pages[0xA0..0xC0].fill(Page::Overlay);
    }
    if pins & HIGH_ROM != 0 {
        pages[0xE0..].fill(Page::Overlay);
    }
    match (pins & (LOW_ROM | HIGH_ROM) != 0, pins & SHOWS_CHIPS != 0) {
        (false, _) => {}
        (true, false) => pages[0xD0..0xE0].fill(Page::Overlay),
        (true, true) => {
            pages[0xD0..0xDE].fill(Page::Chips);
            pages[0xD8..0xDC].fill(Page::Colours);
            pages[0xDE..0xE0].fill(Page::Empty);
        }
    }
    pages
}

fn cycles_per_second(pal: bool) -> Ticks {
    if pal { 985_248 } else { 1_022_727 }
}

impl C64 {
    pub fn new(pal: bool) -> Self {
        let cia = Cia::new(cycles_per_second(pal));
        let (video, sid) = (Vic2::new(pal), Sid::default());
        Self {
            pal,
            port: Port::default(),
            video,
            bank: Bank(0),
            sid,
            cias: [cia.clone(), cia],
            joysticks_read: [None; 2],
        }
    }

    pub fn clock(&self) -> Clock {
        Clock { per_second: cycles_per_second(self.pal), per_frame: self.video.raster.per_frame() }
    }

    /// Gives what addresses 0 and 1 now read as.
    pub fn write_port(&mut self, address: u16, byte: u8) -> [u8; 2] {
        let Port { latch, direction } = &mut self.port;
        *if address == PORT { &mut *latch } else { &mut *direction } = byte;
        [*direction, *latch & *direction | PULLED_UP & !*direction]
    }

    #[inline(always)]
    pub fn read_raster(&self, address: u16, now: Ticks) -> Option<u8> {
        self.video.read_raster(address, now).filter(|_| (0xD000..0xD400).contains(&address))
    }

    pub(super) fn read(&mut self, address: u16, context: &mut Context) -> u8 {
        match (address >> 8, address & 15) {
            (0xD0..=0xD3, _) => {
                self.catch_up(context);
                self.video.read(address, context.now)
            }
            (0xD4..=0xD7, _) => match (address & 31).wrapping_sub(sid::PADDLES) {
                paddle @ (0 | 1) => !context.io.keys.paddle(paddle.into()),
                _ => self.sid.read(address, context.now),
            },
            (0xDC, port @ (0 | 1)) => {
                self.cias[0].read(port, context.now) & !self.controls(0xDC00 | port, context)
            }
            (page, register) => self.cias[usize::from(page & 1)].read(register, context.now),
        }
    }

    /// The pins of a port that keys and joysticks pull low.
    fn controls(&mut self, address: u16, context: &mut Context) -> u8 {
        const IDLE_ROWS: u8 = 0x80;
        let [rows, columns] = self.cias[0].ports.map(|port| !port.pins());
        let seen = |closed| match address {
            JOYSTICK_2 => keyboard::rows(closed, columns),
            _ => keyboard::columns(closed, rows.into()),
        };
        let is_driven = if address == JOYSTICK_2 { columns != 0 } else { rows != 0 };
        let keys =
            if is_driven { seen(context.closed_switches(Kind::C64, |closed| seen(closed) != 0)) } else { 0 };
        // A program that selects rows of its own wants keys, and not the joystick that shares their pins.
        let wants_keys = if address == JOYSTICK_2 { is_driven } else { rows & !IDLE_ROWS != 0 };
        keys | if wants_keys { 0 } else { self.joystick(usize::from(address == JOYSTICK_2), context) }
    }

    /// While a program reads only one port, the first player's joystick is plugged into that one too.
    fn joystick(&mut self, port: usize, context: &mut Context) -> u8 {
        let (now, keys) = (context.now, &mut context.io.keys);
        self.joysticks_read[port] = Some(now);
        let reads_both =
            self.joysticks_read[1 - port].is_some_and(|at| now < at + cycles_per_second(self.pal));
        if reads_both {
            keys.joystick(now, port).0
        } else {
            keys.joystick(now, 0).0 | keys.scan_joystick(now, port).0
        }
    }

    pub(super) fn write(&mut self, address: u16, byte: u8, context: &mut Context) {
        match address >> 8 {
            0xD0..=0xD3 => {
                self.catch_up_video(context).write(address, byte, context.now);
                self.video.schedule(context.io.frame.is_some());
            }
            0xD4..=0xD7 => self.sid.write(address, byte, context.now, context.io.sound.as_mut()),
            0xDC => self.cias[0].write(address, byte, context.now),
            _ => {
                self.cias[1].write(address, byte, context.now);
                self.catch_up_video(context);
                self.bank = Bank(u16::from(!self.cias[1].ports[0].pins() & 3) << 14);
            }
        }
    }

    #[inline(always)]
    pub(super) fn catch_up_video(&mut self, context: &mut Context) -> &mut Vic2 {
        self.video.catch_up(context.now, &self.bank.of(context.memory), context.io.frame.as_mut());
        self.video.schedule(context.io.frame.is_some());
        &mut self.video
    }

    #[inline(always)]
    pub(super) fn catch_up(&mut self, context: &mut Context) {
        for cia in self.cias.iter_mut().filter(|cia| cia.due <= context.now) {
            cia.catch_up(context.now);
        }
        if self.video.due <= context.now {
            self.catch_up_video(context);
        }
    }

    pub(super) fn resume(&mut self, context: &mut Context) {
        if self.video.due > context.now {
            self.video.catch_up(context.now, &self.bank.of(context.memory), None);
        }
        self.video.schedule(context.io.frame.is_some());
    }

    #[inline(always)]
    pub(super) fn signals(&mut self) -> Signals {
        Signals {
            irq: self.cias[0].interrupts() || self.video.interrupts(),
            nmi: self.cias[1].interrupts(),
            due: self.video.due.min(self.cias[0].due).min(self.cias[1].due),
            finished_frame: std::mem::take(&mut self.video.finished_frame),
        }
    }

    #[inline(always)]
    pub fn next_interrupt(&self) -> Ticks {
        self.video.next_interrupt().min(self.cias[0].due).min(self.cias[1].due)
    }

    #[inline(always)]
    pub fn acknowledge_jiffy(&mut self, now: Ticks) {
        self.cias[0].acknowledge(now);
    }

    #[inline(always)]
    pub fn stolen_per_jiffy(&self) -> Ticks {
        self.video.stolen_per_frame() * if self.pal { 5 } else { 6 } / 6
    }

    pub fn rest_keyboard(&mut self) {
        self.cias[0].ports[0].latch = 0x7F;
    }

    pub fn play(&mut self, sound: &mut Sound, now: Ticks) {
        self.sid.play(Some(sound), now);
    }

    pub fn text_screen(&self) -> TextScreen {
        let screen = self.video.text_screen();
        let lower_case = screen.lower_case && self.bank.shows_characters();
        TextScreen { address: self.bank.0 | screen.address, lower_case, ..screen }
    }

    /// What a reset writes to the ports, the SID and the timers.
    pub fn port_settings(&self) -> Vec<(u16, u8)> {
        let [low, high] = u16::to_le_bytes(if self.pal { 16_421 } else { 17_045 });
        let memory = [(PORT, 0x37), (0, 0x2F)];
        let silence = [(0xD418, 0), (0xDC0D, 0x7F), (0xDD0D, 0x7F), (0xDC0F, 8), (0xDD0E, 8), (0xDD0F, 8)];
        let ports =
            [(0xDC00, 0x7F), (0xDC02, 0xFF), (0xDC03, 0), (0xDD00, 0x17), (0xDD02, 0x3F), (0xDD03, 0)];
        let jiffy = [(0xDC04, low), (0xDC05, high), (0xDC0D, 0x81), (0xDC0E, 0x11)];
        [&memory[..], &silence, &ports, &jiffy].concat()
    }

    pub fn video_settings(&self, _screen_page: u8) -> Vec<(u16, u8)> {
        const FROM_D011: [u8; 30] = [
            0x1B, 0, 0, 0, 0, 8, 0, 0x14, 15, 0, 0, 0, 0, 0, 0, 14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12,
        ];
        (0xD000..).zip([0; 17].into_iter().chain(FROM_D011)).collect()
    }
}
