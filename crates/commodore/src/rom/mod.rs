//! The ROMs, which are generated: traps at the entry points, the 6502 glue of `glue.s`, and the tables that programs read.
//!
//! Every other byte is a jam opcode too, so a call to an address that typein lacks is noticed at once. The jams
//! vary, for the sake of programs that read the ROM as noise.

mod entries;
mod kernal;

use std::sync::OnceLock;

use typein_machine::Chance;
use typein_mos6502::Assembler;

use crate::basic::error::{Error, MESSAGES};
use crate::basic::keywords;
use crate::basic::op::Request;
use crate::basic::rom::{BREAK_WORD, ERROR_POINTERS, ERROR_WORD, IN_WORD, Layout, READY_WORD};
use crate::basic::vm::arithmetic::Arithmetic;
use crate::basic::vm::services::{Reentry, Service};
use crate::board::keyboard;
use crate::map::Map;
use crate::memory::Image;
use crate::{Kind, font, petscii};
use entries::NONE;
pub use kernal::Kernal;

// typein's own traps, which lie where all three machines have their tape routines.
/// Where an interrupt returns to if it came while time was being spent in Rust.
pub const RESUME: u16 = 0xFA00;
const ANSWERED: u16 = 0xFA01;
const AFTER_SYS: u16 = 0xFA02;
const RESTORE_KEY: u16 = 0xFA03;
const SCAN: u16 = 0xFA04;

const JAMS: [u8; 12] = [0x02, 0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2];

#[derive(Clone, Copy, Debug)]
pub enum Routine {
    Kernal(Kernal),
    Service(Service),
    Arithmetic(Arithmetic),
    Resume,
}

/// The addresses in one machine's ROM that are not routines in Rust.
pub struct Addresses {
    keywords: u16,
    messages: u16,
    statement: u16,
    irq_entry: u16,
    /// Counts the jiffy, blinks the cursor, scans the keyboard and acknowledges the timer.
    pub irq: u16,
    pub irq_scan: u16,
    timer: u16,
    pub nmi: u16,
    /// Pulls the registers and returns from an interrupt.
    pub interrupt_exit: u16,
    /// Where the LIST vector points.
    pub list: u16,
    /// BASIC's own calls of the KERNAL, which turn a failure into an error.
    checked_calls: u16,
}

const ADDRESSES: [Addresses; 3] = [
    Addresses {
        keywords: 0xA09E,
        messages: 0xA19E,
        statement: 0xA7E4,
        irq_entry: 0xFF48,
        irq: 0xEA31,
        irq_scan: 0xEA7B,
        timer: 0xDC0D,
        nmi: 0xFE47,
        interrupt_exit: 0xFEBC,
        list: 0xA71A,
        checked_calls: 0xE10C,
    },
    Addresses {
        keywords: 0xC09E,
        messages: 0xC19E,
        statement: 0xC7E4,
        irq_entry: 0xFF72,
        irq: 0xEABF,
        irq_scan: 0xEB12,
        timer: 0x9124,
        nmi: 0xFEAD,
        interrupt_exit: 0xFF56,
        list: 0xC71A,
        checked_calls: 0xE109,
    },
    Addresses {
        keywords: 0xB0B2,
        // The words are laid out as on the 64, which takes more room than the original leaves for them.
        messages: 0xDC00,
        statement: 0xB77C,
        irq_entry: 0xE442,
        irq: 0xE455,
        irq_scan: 0xE5FA,
        timer: 0xE812,
        nmi: 0xB3FF,
        interrupt_exit: 0xE600,
        list: NONE,
        checked_calls: NONE,
    },
];

pub struct Rom {
    kind: Kind,
    pub image: Box<Image>,
    /// In the order of their addresses.
    routines: Vec<(u16, Routine)>,
    pub addresses: &'static Addresses,
    pub basic: Layout,
    /// The KERNAL's sixteen vectors, as they are after a reset.
    pub kernal_vectors: [u16; 16],
    pub key_vector: u16,
}

impl Rom {
    /// No machine has BASIC or the KERNAL below this address.
    pub const LOWEST: u16 = 0xA000;

    pub fn of(kind: Kind) -> &'static Self {
        static ROMS: [OnceLock<Rom>; 3] = [const { OnceLock::new() }; 3];
        ROMS[kind as usize].get_or_init(|| Self::new(kind))
    }

    pub fn routine(&self, address: u16) -> Option<Routine> {
        let index = self.routines.binary_search_by_key(&address, |entry| entry.0).ok()?;
        Some(self.routines[index].1)
    }

    /// Whether the machine has BASIC or the KERNAL at this address.
    pub fn covers(&self, address: u16) -> bool {
        match self.kind {
            Kind::C64 => matches!(address, 0xA000..0xC000 | 0xE000..),
            Kind::Vic20 => address >= 0xC000,
            Kind::Pet => address >= 0xB000,
        }
    }

    /// Whether a call of this address finds neither a routine nor code.
    pub fn lacks(&self, address: u16) -> bool {
        self.covers(address)
            && self.routine(address).is_none()
            && JAMS.contains(&self.image[usize::from(address)])
    }

    fn new(kind: Kind) -> Self {
        let addresses = &ADDRESSES[kind as usize];
        let mut routines = vec![
            (RESUME, Routine::Resume),
            (ANSWERED, Routine::Service(Service::Enter(Reentry::Answered))),
            (AFTER_SYS, Routine::Service(Service::AfterSys)),
            (RESTORE_KEY, Routine::Kernal(Kernal::RestoreKey)),
            (SCAN, Routine::Kernal(Kernal::Scan)),
        ];
        routines
            .extend(entries::KERNAL.iter().map(|entry| (entry.0[kind as usize], Routine::Kernal(entry.1))));
        routines.extend(
            entries::SERVICES.iter().map(|entry| (entry.0[kind as usize], Routine::Service(entry.1))),
        );
        routines.extend(
            entries::ARITHMETIC.iter().map(|entry| (entry.0[kind as usize], Routine::Arithmetic(entry.1))),
        );
        routines.retain(|entry| entry.0 != NONE);
        routines.sort_by_key(|entry| entry.0);

        let mut image = Box::new([0; 0x1_0000]);
        let mut chance = Chance::new(0);
        image[0xA000..].fill_with(|| JAMS[chance.below(JAMS.len() as u64) as usize]);
        let mut rom = Self {
            kind,
            image,
            routines,
            addresses,
            basic: basic_layout(kind, addresses),
            kernal_vectors: kernal_vectors(kind, addresses),
            key_vector: address(entries::KERNAL, kind, Kernal::Decode),
        };
        rom.add_glue();
        rom.add_words();
        rom.add_tables();
        rom.add_marks();
        rom
    }

    fn put(&mut self, address: u16, bytes: &[u8]) {
        self.image[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    fn add_glue(&mut self) {
        let (kind, addresses, map) = (self.kind, self.addresses, Map::of(self.kind));
        let symbols = [
            ("IRQENTRY", addresses.irq_entry),
            ("IRQVECTOR", map.irq_vector),
            ("IRQ", addresses.irq),
            ("IRQSCAN", addresses.irq_scan),
            ("SCAN", SCAN),
            ("TIMER", addresses.timer),
            ("NMI", if kind == Kind::Pet { 0xFD4D } else { addresses.nmi }),
            ("RESTORE", RESTORE_KEY),
            ("EXIT", addresses.interrupt_exit),
            ("RESET", address(entries::KERNAL, kind, Kernal::ColdStart)),
            ("STATEMENT", addresses.statement),
            ("NEXT", address(entries::SERVICES, kind, Service::Enter(Reentry::NextStatement))),
            ("CHRGET", map.chrget),
            ("RAISE", address(entries::SERVICES, kind, Service::Raise)),
            ("CHECKED", addresses.checked_calls),
            ("VECTORED", (kind != Kind::Pet).into()),
        ];
        let assembly = Assembler::new().symbols(symbols).assemble(include_str!("glue.s"));
        assert!(assembly.errors.is_empty(), "the ROM's glue does not assemble: {:?}", assembly.errors);
        assembly.copy_into(&mut self.image[..], 0);
        self.basic.chrget = std::array::from_fn(|offset| self.image[usize::from(map.chrget) + offset]);
    }

    /// Keywords and error messages end at a character with its top bit set, and the other words at a zero.
    fn add_words(&mut self) {
        let marked = |word: &str| {
            let mut bytes = word.as_bytes().to_vec();
            bytes[word.len() - 1] |= 0x80;
            bytes
        };
        let names = keywords::of(self.kind).iter().flat_map(|entry| marked(entry.keyword.name));
        self.put(self.addresses.keywords, &Vec::from_iter(names.chain([0])));

        let start = self.addresses.messages;
        let mut at = start;
        for (pointer, message) in (start + ERROR_POINTERS..).step_by(2).zip(MESSAGES) {
            at = if message == "BREAK" { start + BREAK_WORD + 2 } else { at };
            self.put(pointer, &at.to_le_bytes());
            self.put(at, &marked(message));
            at += message.len() as u16;
        }
        let [error, within] = match self.kind {
            Kind::C64 => ["  ERROR", " IN "],
            Kind::Vic20 => ["\r ERROR", " IN "],
            Kind::Pet => [" ERROR", " IN "],
        };
        for (offset, word) in [
            (ERROR_WORD, error),
            (IN_WORD, within),
            (READY_WORD, "\r\nREADY.\r\n"),
            (BREAK_WORD, "\r\nBREAK"),
        ] {
            self.put(start + offset, &[word.as_bytes(), &[0]].concat());
        }
    }

    /// The bytes by which programs tell the machines, and the versions of their ROMs, apart.
    fn add_marks(&mut self) {
        let marks: &[(u16, u8)] = match self.kind {
            Kind::C64 => &[(57344, 133), (57345, 86), (65408, 3)],
            Kind::Vic20 => &[(50003, 194), (57344, 15), (57345, 220)],
            Kind::Pet => &[(50003, 160), (57344, 76), (57345, 54)],
        };
        marks.iter().for_each(|&(address, byte)| self.put(address, &[byte]));
    }

    fn add_tables(&mut self) {
        // 1, 10, 1/2 and π, each with its place on the 64.
        const CONSTANTS: [(u16, [u8; 5]); 4] = [
            (0xB9BC, [0x81, 0, 0, 0, 0]),
            (0xBAF9, [0x84, 0x20, 0, 0, 0]),
            (0xBF11, [0x80, 0, 0, 0, 0]),
            (0xAEA8, [0x82, 0x49, 0x0F, 0xDA, 0xA1]),
        ];
        let (shift, characters, keys, colours, rows) = match self.kind {
            Kind::C64 => (0, 0xD000, 0xEB81, 0xE8DA, 0xECF0),
            Kind::Vic20 => (0x2000, 0x8000, 0xEC5E, 0xE921, 0xEDFD),
            Kind::Pet => return,
        };
        let (kind, map) = (self.kind, Map::of(self.kind));
        CONSTANTS.iter().for_each(|(address, bytes)| self.put(address + shift, bytes));
        self.put(characters, &font::rom());
        self.put(colours, &petscii::COLOURS[..if kind == Kind::C64 { 16 } else { 8 }]);
        self.put(rows, &Vec::from_iter((0..map.rows).map(|row| row.wrapping_mul(map.columns))));
        for shifts in 0..3 {
            let code = |key| {
                keyboard::decode(kind, key, shifts).or(keyboard::matrix(kind).get(usize::from(key)).copied())
            };
            self.put(
                keys + 65 * u16::from(shifts),
                &Vec::from_iter((0..=64).map(|key| code(key).unwrap_or(255))),
            );
        }
    }
}

/// The first address of a routine.
fn address<T: PartialEq>(table: &[([u16; 3], T)], kind: Kind, routine: T) -> u16 {
    table.iter().find(|entry| entry.1 == routine).map_or(NONE, |entry| entry.0[kind as usize])
}

fn basic_layout(kind: Kind, addresses: &Addresses) -> Layout {
    let service = |service| address(entries::SERVICES, kind, service);
    let error = if kind == Kind::C64 { 0xE38B } else { service(Service::Enter(Reentry::ShowError)) };
    // The last two follow the three-byte jumps through their own vectors.
    let [crunch, operand] = [Service::Crunch, Service::Read(Request::Operand)].map(|it| service(it) + 3);
    let &Addresses { keywords, messages, statement, list, .. } = addresses;
    Layout {
        keywords,
        messages,
        statement,
        chrget: [0; 24],
        vectors: [error, service(Service::Enter(Reentry::Listen)), crunch, list, statement, operand],
        illegal_quantity: service(Service::Fail(Error::ILLEGAL_QUANTITY)),
        conversions: [Arithmetic::ToIntegerInRegisters, Arithmetic::FromInteger]
            .map(|routine| address(entries::ARITHMETIC, kind, routine)),
        answered: ANSWERED,
        after_sys: AFTER_SYS,
    }
}

fn kernal_vectors(kind: Kind, addresses: &Addresses) -> [u16; 16] {
    let mut vectors = Kernal::VECTORED.map(|routine| address(entries::KERNAL, kind, routine));
    (vectors[0], vectors[2]) = (addresses.irq, addresses.nmi);
    vectors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_a_trap_of_its_own() {
        for rom in [Kind::C64, Kind::Vic20, Kind::Pet].map(Rom::of) {
            assert!(rom.routines.is_sorted_by(|a, b| a.0 < b.0));
            let covered =
                rom.routines.iter().filter(|entry| !JAMS.contains(&rom.image[usize::from(entry.0)]));
            assert_eq!(Vec::from_iter(covered.map(|entry| format!("{entry:X?}"))), [""; 0], "{:?}", rom.kind);
        }
    }
}
