//! The PET 4032: 32K of RAM, a screen of 40 columns with no colour, a PIA and a VIA.
//!
//! The PIA selects and reads the keyboard's rows, and interrupts at each vertical retrace. The VIA's CA2 pin
//! picks the character set and its CB2 pin drives the speaker. The picture is drawn whole at the retrace.
//!
//! Reference: MOS Technology's 6520 data sheet for the PIA.

use typein_machine::{Clock, Frame, Sound, Ticks};

use super::{Context, Memory, Page, Signals, TextScreen, keyboard};
use crate::chips::Cell;
use crate::chips::via::Via;
use crate::{Kind, font};

pub const MARGIN: usize = 16;
pub const WIDTH: usize = 320 + 2 * MARGIN;
pub const HEIGHT: usize = 200 + 2 * MARGIN;

const SCREEN: u16 = 0x8000;
const CLOCK: Clock = Clock { per_second: 1_000_000, per_frame: 16_667 };
const RETRACE_CYCLES: Ticks = 3840;

const KEYBOARD_ROW: u16 = 0xE810;
const KEYBOARD_COLUMNS: u16 = 0xE812;
const RETRACE_CONTROL: u16 = 0xE813;
const VIA: u16 = 0xE840;

pub(super) fn pages() -> [Page; 256] {
    let mut pages = [Page::Empty; 256];
    pages[..0x84].fill(Page::Ram);
    pages[0] = Page::Zero;
    pages[0xB0..].fill(Page::Rom);
    pages[0xE8] = Page::Chips;
    pages[0xE9..0xF0].fill(Page::Empty);
    pages
}

#[derive(Clone, Default)]
pub struct Pet {
    /// The four registers of each PIA, as they were written. The second has only the IEEE bus.
    pias: [u8; 8],
    retraced: bool,
    retrace_at: Ticks,
    via: Via,
    finished_frame: bool,
}

impl Pet {
    pub fn clock(&self) -> Clock {
        CLOCK
    }

    fn pia_register(address: u16) -> Option<usize> {
        (0xE810..0xE830).contains(&address).then_some(usize::from(address >> 3 & 4 | address & 3))
    }

    pub(super) fn read(&mut self, address: u16, context: &mut Context) -> u8 {
        const SHOWING_PICTURE: u8 = 0x20;
        self.catch_up(context);
        match address {
            KEYBOARD_ROW => self.pias[0] | 0xF0,
            KEYBOARD_COLUMNS => {
                self.retraced = false;
                let row = 1 << (self.pias[0] & 15);
                !keyboard::columns(
                    context.closed_switches(Kind::Pet, |closed| keyboard::columns(closed, row) != 0),
                    row,
                )
            }
            RETRACE_CONTROL => self.pias[3] & 0x3F | u8::from(self.retraced) << 7,
            VIA if context.now % CLOCK.per_frame < RETRACE_CYCLES => {
                self.via.read(0, context.now) & !SHOWING_PICTURE
            }
            VIA..0xE880 => self.via.read(address, context.now),
            _ => Self::pia_register(address).map_or(0xE8, |register| self.pias[register]),
        }
    }

    pub(super) fn write(&mut self, address: u16, byte: u8, context: &mut Context) {
        if let Some(register) = Self::pia_register(address) {
            self.pias[register] = byte;
        } else if (VIA..0xE880).contains(&address) {
            if let Some(sound) = &mut context.io.sound {
                self.via.play(sound, context.now);
            }
            self.via.write(address, byte, context.now);
        }
    }

    #[inline]
    pub(super) fn catch_up(&mut self, context: &mut Context) {
        if self.via.due <= context.now {
            self.via.catch_up(context.now);
        }
        if self.retrace_at <= context.now {
            self.retraced = true;
            self.retrace_at = (context.now + 1).next_multiple_of(CLOCK.per_frame);
            if let Some(frame) = &mut context.io.frame {
                self.draw(context.memory, frame);
            }
        }
    }

    fn draw(&mut self, memory: &Memory, frame: &mut Frame) {
        const BLANKED: u8 = 0x34;
        frame.pixels.fill(0);
        self.finished_frame = true;
        let lower_case = self.text_screen().lower_case;
        for y in (0..200).filter(|_| self.pias[1] & 0x3C != BLANKED) {
            let codes = memory.ram.slice(SCREEN + (y / 8 * 40) as u16, 40);
            for (pixels, &code) in frame.row_mut(MARGIN + y)[MARGIN..].as_chunks_mut().0.iter_mut().zip(codes)
            {
                *pixels = Cell::plain(font::glyph(code, lower_case)[y % 8], 0, 1).pixels();
            }
        }
    }

    pub(super) fn resume(&mut self, _: &mut Context) {}

    #[inline]
    pub(super) fn signals(&mut self) -> Signals {
        Signals {
            irq: self.retraced && self.pias[3] & 1 != 0 || self.via.interrupts(),
            nmi: false,
            due: self.retrace_at.min(self.via.due),
            finished_frame: std::mem::take(&mut self.finished_frame),
        }
    }

    pub fn acknowledge_jiffy(&mut self, _: Ticks) {
        self.retraced = false;
    }

    pub fn rest_keyboard(&mut self) {
        self.pias[0] = 9;
    }

    pub fn play(&mut self, sound: &mut Sound, now: Ticks) {
        self.via.play(sound, now);
    }

    pub fn text_screen(&self) -> TextScreen {
        let (margin, lower_case) = (MARGIN as i32, self.via.peripheral_control & 2 != 0);
        TextScreen { address: SCREEN, columns: 40, rows: 25, left: margin, top: margin, lower_case }
    }

    pub fn port_settings(&self) -> Vec<(u16, u8)> {
        let pia = [(KEYBOARD_ROW, 9), (0xE811, 0x3C), (RETRACE_CONTROL, 0x3D)];
        let via =
            [(VIA + 14, 0x7F), (VIA, 0xFF), (VIA + 2, 0x1E), (VIA + 11, 0), (VIA + 4, 0xFF), (VIA + 5, 0xFF)];
        [&pia[..], &via].concat()
    }

    pub fn video_settings(&self, _screen_page: u8) -> Vec<(u16, u8)> {
        vec![(VIA + 12, 12)]
    }
}
