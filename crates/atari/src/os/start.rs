//! Switching on, and RESET.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on coldstart and warmstart.

use typein_machine::Stop;

use super::{Flow, System, cio, rom};
use crate::addresses::*;
use crate::atascii;
use crate::chips::keyboard::NO_KEY;
use crate::chips::pokey::{BREAK_IRQ, KEY_IRQ};
use crate::chips::{BASIC_ROM, Standard, antic};

/// Port B with the operating system's ROM on and BASIC's off, and the bit that turns BASIC off.
const WITHOUT_BASIC: u8 = 0xFF;
const BASIC_OFF: u8 = 0x02;
/// A port's control register, selecting its directions and its data.
const DIRECTIONS: u8 = 0x38;
const DATA: u8 = 0x3C;

const END_OF_RAM: u16 = 0xC000;
/// The system's own variables, which RESET clears. It leaves those below 16 alone.
const VARIABLES: [(u16, u16); 2] = [(POKMSK, LOMEM), (VDSLST, 0x03ED)];

const VECTORS_SIZE: u16 = CDTMA1 - VDSLST;
const DEVICES_SIZE: u16 = 6 * 3;

/// What BRKKEY holds while BREAK has not been pressed.
pub const NO_BREAK: u8 = 0x80;

impl System<'_> {
    /// Brings the machine to where it is when it hands over to a program, at no cost in time.
    pub fn switch_on(&mut self) {
        self.memory().fill(0, END_OF_RAM, 0);
        let [_, dos, nothing, _] = other_vectors();
        for (vector, address) in [(DOSVEC, dos), (DOSINI, nothing), (CASINI, nothing)] {
            self.set_word(vector, address);
        }
        self.set(BOOT, 1);
        self.reset();
    }

    pub(super) fn warm_start(&mut self) -> Flow {
        if self.byte(COLDST) != 0 {
            return self.restart();
        }
        self.set(WARMST, 0xFF);
        self.reset();
        Ok(())
    }

    /// At the prompt, what would end the run is only said, after a reset that spares the program.
    pub fn recover(&mut self, message: &str) {
        self.set(WARMST, 0xFF);
        self.reset();
        for code in message.chars().filter_map(atascii::from_char).chain([atascii::EOL]) {
            self.cpu.a = code;
            self.put_to_editor().ok();
        }
    }

    pub(super) fn restart(&mut self) -> Flow {
        self.switch_on();
        self.start_cartridge()
    }

    pub(super) fn start_cartridge(&mut self) -> Flow {
        self.cpu.pc = if self.os.has_cartridge() { *BASIC_ROM.start() } else { rom::TURBO_START };
        if self.os.has_basic { Ok(()) } else { Err(Stop::End) }
    }

    fn reset(&mut self) {
        self.os.files.close_all(&mut self.bus.io.disk);
        (self.os.is_editing, self.cpu.s, self.cpu.flags) = (false, 0xFF, Default::default());
        self.os.entered.clear();
        self.reset_chips();
        self.reset_variables();
        self.reset_channels();
        self.set_chips();
        self.scan_controllers();
    }

    fn reset_chips(&mut self) {
        for register in (HPOSP0..CONSOL).chain(AUDF1..=SKCTL).chain(DMACTL..WSYNC) {
            self.bus.store(register, 0);
        }
        let roms = if self.os.has_cartridge() { WITHOUT_BASIC & !BASIC_OFF } else { WITHOUT_BASIC };
        let ports = [(PBCTL, DATA), (PORTB, roms), (PBCTL, DIRECTIONS), (PORTB, 0xFF), (PBCTL, DATA)];
        let others =
            [(PACTL, DIRECTIONS), (PORTA, 0), (PACTL, DATA), (SKCTL, 3), (NMIEN, antic::VERTICAL_BLANK)];
        for (register, byte) in ports.into_iter().chain(others) {
            self.bus.store(register, byte);
        }
    }

    fn reset_variables(&mut self) {
        for (first, end) in VARIABLES {
            self.memory().fill(first, end - first, 0);
        }
        self.memory().copy(rom::FIRST_VECTORS, VDSLST, VECTORS_SIZE);
        self.memory().copy(rom::FIRST_DEVICES, HATABS, DEVICES_SIZE);
        let [pages, _] = if self.os.has_cartridge() { *BASIC_ROM.start() } else { END_OF_RAM }.to_be_bytes();
        let is_pal = self.bus.hardware.beam.standard == Standard::Pal;
        let (delay, repeat) = if is_pal { (40, 5) } else { (48, 6) };
        let bytes = [
            (POKMSK, BREAK_IRQ | KEY_IRQ),
            (BRKKEY, NO_BREAK),
            (SOUNDR, 3),
            (DRKMSK, 0xFE),
            (LMARGN, 2),
            (RMARGN, 39),
            (PALNTS, is_pal.into()),
            (RAMTOP, pages),
            (RAMSIZ, pages),
            (SSKCTL, 3),
            (SHFLOK, super::keys::CAPITALS),
            (KRPDEL, delay),
            (KEYREP, repeat),
            (CH, NO_KEY),
            (BASICF, (!self.os.has_cartridge()).into()),
        ];
        for (address, byte) in bytes {
            self.set(address, byte);
        }
        for (address, word) in
            [(KEYDEF, rom::KEY_MEANINGS), (MEMLO, self.os.memory_start), (BRKKY, other_vectors()[0])]
        {
            self.set_word(address, word);
        }
    }

    /// Closes every channel, and opens the editor on the first.
    fn reset_channels(&mut self) {
        for channel in cio::Channel::all() {
            self.set(channel.at(ICHID), cio::CLOSED);
            self.set_word(channel.at(ICPTL), closed_put_vector());
        }
        const EDITOR_ENTRY: u8 = 6;
        self.memory().set_all(ICHID, [EDITOR_ENTRY, 1, cio::OPEN, cio::SUCCESS]);
        self.set_word(ICPTL, self.word(EDITRV + 6));
        self.set(ICAX1, cio::READ | cio::WRITE);
        // With APPMHI out of the way, the text screen always fits.
        self.set_word(APPMHI, 0);
        self.open_editor().ok();
    }
}

fn other_vectors() -> [u16; 4] {
    let (words, _) = rom::image()[rom::OTHER_VECTORS.into()..].as_chunks();
    std::array::from_fn(|index| u16::from_le_bytes(words[index]))
}

pub(super) fn closed_put_vector() -> u16 {
    other_vectors()[3]
}
