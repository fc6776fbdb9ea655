//! What a family tells the two dialects about one of its machines.

use std::collections::BTreeSet;

use typein_machine::{Address, DialectKind, Keyword, Lexicon, Line, Segment, Shape};

use crate::assembler::cursor::Cursor;
use crate::assembler::{Assembler, Pseudo, latin1};
use crate::disassembler::{Instruction, disassemble_from};

/// From here up, every machine has only ROM and chips, or memory that programs load themselves.
pub(super) const SYSTEM_AREA: u16 = 0x8000;
const PLA: u8 = 0x68;

/// A machine, as far as its machine code is concerned.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The id of its model.
    pub id: &'static str,
    /// Where code goes when neither the listing nor the article says.
    pub origin: u16,
    /// What prose calls the machine.
    pub mentions: &'static [&'static str],
    /// The well-known places. Their names are symbols, and using them is a sign of this machine.
    pub addresses: &'static [Address],
    /// More symbols that source may use without defining them.
    pub symbols: &'static [(&'static str, u16)],
    pub pseudo: Option<Pseudo>,
    /// The machine's code for a character in a string.
    pub characters: fn(char) -> Option<u8>,
    /// Where a program stores the address at which it wants to be started.
    pub run_vector: Option<u16>,
    /// Whether its BASIC pushes a count of arguments, which a routine has to pull first.
    pub pushes_count: bool,
}

impl Target {
    /// A 6502 with nothing around it.
    pub const PLAIN: Target = Target {
        id: "6502",
        origin: 0x0600,
        mentions: &[],
        addresses: &[],
        symbols: &[],
        pseudo: None,
        characters: latin1,
        run_vector: None,
        pushes_count: false,
    };

    /// An assembler that knows this machine.
    pub fn assembler(&self) -> Assembler {
        let assembler =
            Assembler::new().origin(self.origin).symbols(self.names()).characters(self.characters);
        self.pseudo.into_iter().fold(assembler, Assembler::pseudo)
    }

    /// The symbol for an address, if the assembler reads it back as that address.
    pub(crate) fn name_of(&self, address: u16) -> Option<&'static str> {
        let is_word = |name: &str| name.len() > 1 && Cursor::new(name).name().as_deref() == Some(name);
        let is_unique = |name: &str| self.names().all(|other| other.0 != name || other.1 == address);
        self.names()
            .find(|&(name, value)| value == address && is_word(name) && is_unique(name))
            .map(|found| found.0)
    }

    /// Source for machine code, which builds back to the same segments and entry.
    pub fn list(&self, segments: &[Segment], entry: Option<u16>) -> Vec<Line> {
        let mut texts = Vec::new();
        for Segment { start, bytes } in segments {
            let rows = disassemble_from(bytes, *start, &[entry.unwrap_or(*start)], &|at| self.name_of(at));
            texts.push(format!("*=${start:04X}"));
            texts.extend(rows.iter().map(ToString::to_string));
        }
        texts.extend(entry.map(|entry| format!(".END ${entry:04X}")));
        texts.into_iter().zip(1..).map(|(text, number)| Line { number, text: text.into() }).collect()
    }

    /// Every predefined symbol and its value.
    pub(super) fn names(&self) -> impl Iterator<Item = (&'static str, u16)> {
        self.addresses.iter().map(|address| (address.name, address.first)).chain(self.symbols.iter().copied())
    }

    pub(super) fn lexicon(&self, kind: DialectKind, name: &'static str, keywords: Vec<Keyword>) -> Lexicon {
        Lexicon {
            id: format!("{}-{kind:?}", self.id).to_lowercase(),
            kind,
            name,
            shape: Shape::Unnumbered,
            mentions: self.mentions,
            separator: None,
            crunched: false,
            keywords,
            controls: Vec::new(),
            addresses: self.addresses,
        }
    }

    /// The address that the segments leave in the run vector.
    pub(super) fn run_address(&self, segments: &[Segment]) -> Option<u16> {
        let vector = self.run_vector?;
        segments.iter().rev().find_map(|segment| {
            let offset = vector.checked_sub(segment.start)?;
            segment.bytes.get(offset.into()..)?.first_chunk().copied().map(u16::from_le_bytes)
        })
    }

    /// One for each known place in the system area that the code uses, and minus one for each unknown one.
    pub(super) fn affinity(&self, code: impl Iterator<Item = Instruction>, segments: &[Segment]) -> i32 {
        let used: BTreeSet<u16> = code
            .filter(|instruction| instruction.length() == 3)
            .map(|instruction| instruction.operand)
            .filter(|&address| address >= SYSTEM_AREA && !holds(segments, address))
            .collect();
        let sign = |address| match Address::find(self.addresses, address) {
            _ if self.names().any(|(_, value)| value == address) => 1,
            Some(known) => i32::from(known.last - known.first < 0x100),
            None => -1,
        };
        let pulls_count =
            self.pushes_count && segments.first().is_some_and(|first| first.bytes.first() == Some(&PLA));
        used.into_iter().map(sign).sum::<i32>() + 2 * i32::from(pulls_count)
    }
}

/// Whether one of the segments has a byte at this address.
pub(super) fn holds(segments: &[Segment], address: u16) -> bool {
    segments.iter().any(|segment| usize::from(address.wrapping_sub(segment.start)) < segment.bytes.len())
}
