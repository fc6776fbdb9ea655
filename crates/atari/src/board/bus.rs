//! The wiring: moves the beam on, lets each chip catch up, and connects them to the host.

use typein_machine::{Io, Stick, Ticks};

use super::Hardware;
use crate::addresses::{CH, HELPFG, STICK0, STRIG3};
use crate::chips::Memory;
use crate::chips::antic::VISIBLE_LINES;
use crate::chips::dma::CYCLES;
use crate::chips::keyboard;
use crate::chips::pokey::{BREAK_IRQ, KEY_IRQ};
use crate::chips::video::ACTIVE;

/// The processor takes an NMI when it finishes an instruction in this cycle or later.
const NMI_TAKEN: u32 = 10;

/// What a paddle reads at its left stop, or when there is none.
pub(super) const PADDLE_AT_REST: u8 = 228;

pub struct Bus<'a> {
    pub hardware: &'a mut Hardware,
    pub io: &'a mut Io,
}

/// Whether reading an address does more than fetch it: a chip, or a shadow that a program reads keys or joysticks
/// from. For page zero and the stack this is decided at compile time.
#[inline(always)]
pub(super) fn is_watched(address: u16) -> bool {
    Memory::is_chip(address) || address >> 8 == CH >> 8 && matches!(address, CH | HELPFG | STICK0..=STRIG3)
}

impl Bus<'_> {
    /// A read by the program, which takes no time of its own.
    #[inline(always)]
    pub fn load(&mut self, address: u16) -> u8 {
        if is_watched(address) { self.load_watched(address) } else { self.hardware.memory[address] }
    }

    /// A write that takes no time of its own.
    #[inline(always)]
    pub fn store(&mut self, address: u16, byte: u8) {
        if Memory::is_chip(address) {
            self.write_chip(address, byte)
        } else {
            self.hardware.memory.set(address, byte)
        }
    }

    /// The time for keys and for the host, which moves a scan line at a time.
    pub fn now(&self) -> Ticks {
        self.hardware.beam.line_start
    }

    /// Does whatever has fallen due, and sets the beam's next limit.
    #[inline(always)]
    pub fn service_events(&mut self) {
        while self.hardware.beam.used >= self.hardware.beam.slots() {
            self.next_line();
        }
        self.hardware.beam.limit = self.hardware.beam.slots();
        if self.hardware.antic.nmi_due != 0 {
            let slot = self.hardware.beam.slot_at(NMI_TAKEN);
            if self.hardware.beam.used >= slot { self.raise_nmi() } else { self.hardware.beam.limit = slot }
        }
        if self.hardware.pokey.has_timer_irqs() {
            self.catch_up_pokey();
            let Hardware { beam, pokey, .. } = &mut *self.hardware;
            let cycle = pokey.next_irq().map_or(0, |time| time - beam.line_start).min(CYCLES.into());
            beam.limit = beam.limit.min(beam.slot_at(cycle as u32) + 1);
        }
    }

    /// Lets up to `cycles` of the processor's time pass, until it has to hear of something or `until` is
    /// reached. Gives the cycles that are left.
    pub fn pass(&mut self, mut cycles: u32, until: Ticks) -> u32 {
        loop {
            let beam = &mut self.hardware.beam;
            let step = cycles.min(beam.limit.saturating_sub(beam.used));
            (beam.used, cycles) = (beam.used + step, cycles - step);
            if cycles == 0 {
                return 0;
            }
            if !self.goes_on(until) {
                return cycles;
            }
        }
    }

    /// Services what is due, and says whether the processor may go on. If not, the limit is left at 0, so that
    /// the machine's loop looks up.
    #[inline]
    pub(super) fn goes_on(&mut self, until: Ticks) -> bool {
        self.service_events();
        let Hardware { signals, pokey, beam, .. } = &mut *self.hardware;
        let is_stopped =
            signals.nmi | signals.reset | signals.frame | pokey.wants_irq() | (beam.line_start >= until);
        if is_stopped {
            beam.limit = 0;
        }
        !is_stopped
    }

    /// Gives the listener all the sound so far.
    pub fn flush_sound(&mut self) {
        if let Some(sound) = &mut self.io.sound {
            self.hardware.pokey.catch_up(self.hardware.beam.line_start, Some(sound));
        }
    }

    /// Turns the speaker over every `interval` cycles, for so many whole periods.
    pub fn buzz(&mut self, interval: u32, periods: u32) {
        let now = self.catch_up_pokey();
        self.hardware.pokey.speaker.buzz(now, interval.into(), periods);
    }

    /// Two reads of RANDOM, far enough apart to share no bit.
    pub fn random_word(&self) -> u16 {
        let Hardware { beam, pokey, .. } = &*self.hardware;
        u16::from_le_bytes([0, 8].map(|later| pokey.random(beam.now() + later)))
    }

    /// The joystick as the operating system's scan finds it.
    pub fn scan_joystick(&mut self, player: usize) -> Stick {
        let stick = self.io.keys.scan_joystick(self.now(), player);
        let is_firing = self.hardware.gtia.trigger(player, stick.has(Stick::FIRE));
        if is_firing { stick | Stick::FIRE } else { stick }
    }

    pub fn paddle(&mut self, index: usize) -> u8 {
        const UNTOUCHED: u8 = 128;
        self.hardware.has_paddles |= (0..4).any(|index| self.io.keys.paddle(index) != UNTOUCHED);
        let turned = u16::from(self.io.keys.paddle(index % 4)) * u16::from(PADDLE_AT_REST - 1) / 255;
        PADDLE_AT_REST - if self.hardware.has_paddles { turned as u8 } else { 0 }
    }

    /// The code of the key that is really down, if any.
    pub fn held_key(&mut self) -> Option<u8> {
        self.io.keys.held(self.hardware.beam.line_start).filter_map(keyboard::code).last()
    }

    #[inline(always)]
    pub(super) fn next_line(&mut self) {
        self.draw(ACTIVE.end);
        if self.hardware.antic.nmi_due != 0 {
            self.raise_nmi();
        }
        let Hardware { beam, antic, gtia, memory, video, signals, .. } = &mut *self.hardware;
        beam.next_line();
        beam.share(antic.start_line(beam.line, memory));
        video.drawn = ACTIVE.start;
        if antic.fetches_missiles() && VISIBLE_LINES.contains(&beam.line) {
            gtia.take_shapes(beam.line, antic.shapes(beam.line, memory), antic.fetches_players());
        }
        signals.frame |= beam.line == VISIBLE_LINES.end;
    }

    #[inline(always)]
    fn draw(&mut self, clock: usize) {
        let Hardware { beam, antic, gtia, memory, video, .. } = &mut *self.hardware;
        if VISIBLE_LINES.contains(&beam.line) && (self.io.frame.is_some() || gtia.has_objects()) {
            let row =
                self.io.frame.as_mut().map(|frame| frame.row_mut((beam.line - VISIBLE_LINES.start).into()));
            video.draw(clock, antic, gtia, memory, row);
        }
    }

    /// Draws as far as the beam has come, before a change that shows.
    pub(super) fn catch_up_video(&mut self) {
        if !VISIBLE_LINES.contains(&self.hardware.beam.line) {
            return;
        }
        let clock = 2 * self.hardware.beam.cycle() as usize + 1;
        self.draw(clock);
        self.hardware.video.drawn = self.hardware.video.drawn.max(clock);
    }

    pub(super) fn catch_up_pokey(&mut self) -> Ticks {
        let now = self.hardware.beam.now();
        self.hardware.pokey.catch_up(now, self.io.sound.as_mut());
        now
    }

    /// An access may fall in the next scan line. The processor's loop then has to look up after this instruction.
    pub(super) fn catch_up_beam(&mut self) {
        while self.hardware.beam.used > self.hardware.beam.slots() {
            self.next_line();
            self.hardware.beam.limit = 0;
        }
    }

    fn raise_nmi(&mut self) {
        self.hardware.signals.nmi |= self.hardware.antic.raise_nmi();
        if self.hardware.beam.line == VISIBLE_LINES.end && !self.io.keys.is_still() {
            self.scan_keyboard();
        }
    }

    /// Takes one key a frame of those that really went down.
    fn scan_keyboard(&mut self) {
        let Some(key) = self.io.keys.strike(self.now()) else { return };
        let Hardware { pokey, signals, .. } = &mut *self.hardware;
        match (key, keyboard::code(key)) {
            (keyboard::BREAK, _) => pokey.raise(BREAK_IRQ),
            (keyboard::RESET, _) => signals.reset = true,
            (_, Some(code)) => {
                pokey.key_code = code;
                pokey.raise(KEY_IRQ);
            }
            _ => {}
        }
    }
}
