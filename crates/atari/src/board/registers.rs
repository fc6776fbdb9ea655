//! What reading and writing each address of the chips does.
//!
//! A read of a key or a joystick also tells [`Keys`](typein_machine::Keys) what kind of read it is. So does one of
//! their shadows in page two.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*.

use typein_machine::{Key, Stick};

use super::bus::PADDLE_AT_REST;
use super::{Bus, Hardware};
use crate::addresses::*;
use crate::chips::keyboard::{self, NO_KEY};
use crate::chips::{Memory, Standard};

/// NMIST shows an interrupt from this cycle.
const NMI_SHOWN: u32 = 7;
/// A write to WSYNC holds the processor until this cycle.
const WSYNC_RELEASE: u32 = 104;
/// VCOUNT counts the next scan line from this cycle.
const VCOUNT_STEP: u32 = 111;

/// The bits of SKSTAT, which are low while a key is down.
const KEY_DOWN: u8 = 0x04;
const SHIFT_DOWN: u8 = 0x08;
/// The bit of CONSOL that lets the speaker rest.
pub const SPEAKER_OFF: u8 = 0x08;

impl Bus<'_> {
    #[inline(never)]
    pub(super) fn load_watched(&mut self, address: u16) -> u8 {
        match address {
            CH if self.hardware.memory[CH] == NO_KEY => self.take_scripted_key(),
            HELPFG if self.io.keys.take_if(self.now(), keyboard::is_help).is_some() => {
                self.hardware.memory.set(HELPFG, keyboard::HELP);
            }
            STICK0..=STICK3 | STRIG0..=STRIG3 => drop(self.joystick(usize::from(address % 2))),
            PTRIG0..STRIG0 => drop(self.joystick(0)),
            _ if Memory::is_chip(address) => return self.read_chip(address),
            _ => {}
        }
        self.hardware.memory[address]
    }

    /// Puts a script's next key in location 764. One that the Atari does not have is dropped.
    fn take_scripted_key(&mut self) {
        let key = self.io.keys.take_if(self.now(), |key| !keyboard::is_apart(key));
        if let Some(code) = key.and_then(keyboard::code) {
            self.hardware.pokey.key_code = code;
            self.hardware.memory.set(CH, code);
        }
    }

    fn joystick(&mut self, player: usize) -> Stick {
        self.io.keys.joystick(self.now(), player)
    }

    /// The keys that a level read finds down.
    fn level(&mut self, sees: fn(Key) -> bool) -> impl Iterator<Item = Key> {
        let reader = u64::from(self.hardware.statement) << 16 | u64::from(self.hardware.instruction);
        self.io.keys.level(self.hardware.beam.line_start, reader, sees)
    }

    fn read_chip(&mut self, address: u16) -> u8 {
        self.catch_up_beam();
        match register(address) {
            M0PF..=P3PL => self.catch_up_video(),
            trigger @ (TRIG0 | TRIG1) => {
                let player = usize::from(trigger - TRIG0);
                self.joystick(player);
                return (!self.scan_joystick(player).has(Stick::FIRE)).into();
            }
            CONSOL => {
                let bit = |key| keyboard::CONSOLE.iter().position(|&console| console == key);
                return self.level(keyboard::is_console).filter_map(bit).fold(7, |up, bit| up & !(1 << bit));
            }
            paddle @ POT0..=POT3 => return self.paddle(usize::from(paddle - POT0)),
            status @ (KBCODE | SKSTAT) => {
                let down = self.level(|key| keyboard::code(key).is_some()).filter_map(keyboard::code).last();
                self.hardware.pokey.key_code = down.unwrap_or(self.hardware.pokey.key_code);
                if let (SKSTAT, Some(code)) = (status, down) {
                    return !(KEY_DOWN | if code & keyboard::SHIFT != 0 { SHIFT_DOWN } else { 0 });
                }
            }
            IRQST => drop(self.catch_up_pokey()),
            PORTA => {
                let [Stick(first), Stick(second)] = [self.joystick(0), self.scan_joystick(1)];
                return self.hardware.pia.read(PORTA, first & 0x0F | second << 4);
            }
            _ => {}
        }
        self.hardware.peek(address)
    }

    #[inline(never)]
    pub(super) fn write_chip(&mut self, address: u16, byte: u8) {
        self.catch_up_beam();
        match register(address) {
            CONSOL => {
                self.catch_up_pokey();
                self.hardware.pokey.speaker.set(byte & SPEAKER_OFF == 0);
            }
            register @ HPOSP0..CONSOL => {
                self.catch_up_video();
                self.hardware.gtia.write(register, byte);
            }
            register @ AUDF1..=SKCTL => {
                let now = self.catch_up_pokey();
                self.hardware.pokey.write(register, byte, now);
                self.hardware.beam.limit = 0;
            }
            register @ PORTA..=PBCTL => {
                self.hardware.pia.write(register, byte);
                let (basic, system) = self.hardware.pia.roms();
                self.hardware.memory.switch(basic, system);
            }
            WSYNC => self.wait_for_sync(),
            register @ (CHACTL | CHBASE) => {
                self.catch_up_video();
                self.hardware.antic.write(register, byte);
            }
            register => self.hardware.antic.write(register, byte),
        }
    }

    fn wait_for_sync(&mut self) {
        if self.hardware.beam.has_reached(WSYNC_RELEASE) {
            self.hardware.beam.used = self.hardware.beam.slots();
            self.next_line();
            self.hardware.beam.limit = 0;
        }
        self.hardware.beam.used = self.hardware.beam.slot_at(WSYNC_RELEASE);
    }
}

impl Hardware {
    /// Reads an address with no side effects, and so with no key or joystick held.
    pub fn peek(&self, address: u16) -> u8 {
        if !Memory::is_chip(address) {
            return self.memory[address];
        }
        match register(address) {
            collisions @ M0PF..=P3PL => self.gtia.collisions(usize::from(collisions - M0PF)),
            TRIG0..=TRIG2 => 1,
            // The last trigger tells of a cartridge.
            TRIG3 => 0,
            PAL if self.beam.standard == Standard::Pal => 1,
            CONSOL => 7,
            PAL..CONSOL => 0x0F,
            POT0..ALLPOT => PADDLE_AT_REST,
            ALLPOT => 0,
            KBCODE => self.pokey.key_code,
            RANDOM => self.pokey.random(self.beam.now()),
            IRQST => self.pokey.irq_status(),
            port @ PORTA..=PBCTL => self.pia.read(port, 0),
            VCOUNT => {
                let line = self.beam.line + u16::from(self.beam.has_reached(VCOUNT_STEP));
                (line % self.beam.standard.lines() / 2) as u8
            }
            NMIST if self.antic.nmi_due != 0 && self.beam.has_reached(NMI_SHOWN) => self.antic.nmi_due | 0x1F,
            NMIST => self.antic.nmi_status | 0x1F,
            _ => 0xFF,
        }
    }
}

/// The register that answers at an address. Each chip repeats throughout its page.
fn register(address: u16) -> u16 {
    match address & 0xFF00 {
        HPOSP0 => address & 0xFF1F,
        PORTA => address & 0xFF03,
        _ => address & 0xFF0F,
    }
}
