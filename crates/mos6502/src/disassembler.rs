//! From bytes back to source that the assembler turns into the same bytes.
//!
//! [`disassemble`] reads a block straight through. [`disassemble_from`] follows branches, jumps and calls
//! from its entries, and shows what they never reach as data. [`looks_like_code`] tells a routine kept in
//! DATA lines or a string from sprites, characters and tunes.

use std::fmt;

use crate::opcodes::{Access, LONGEST_INSTRUCTION, Mnemonic, Mode, Opcode};

/// The most bytes in one `.BYTE` row.
const DATA_PER_ROW: usize = 8;

/// Gives the name of an address, if it has one.
pub type Names<'n, 's> = &'n dyn Fn(u16) -> Option<&'s str>;

/// One decoded instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u16,
    /// The opcode byte.
    pub byte: u8,
    pub mnemonic: Mnemonic,
    pub mode: Mode,
    /// The immediate value or the address; for a branch, its target.
    pub operand: u16,
}

impl Instruction {
    /// The instruction at the start of `bytes`, which lie at `address`, unless it is cut short.
    pub fn decode(bytes: &[u8], address: u16) -> Option<Instruction> {
        let byte = *bytes.first()?;
        let Opcode { mnemonic, mode } = Opcode::decode(byte);
        let operand = match *bytes.get(1..mode.length().into())? {
            [offset] if mode == Mode::Relative => {
                address.wrapping_add(2).wrapping_add_signed(offset.cast_signed().into())
            }
            [low] => low.into(),
            [low, high] => u16::from_le_bytes([low, high]),
            _ => 0,
        };
        Some(Instruction { address, byte, mnemonic, mode, operand })
    }

    /// The number of bytes.
    pub fn length(&self) -> usize {
        self.mode.length().into()
    }

    /// Where a branch, a call or a direct jump goes.
    pub fn target(&self) -> Option<u16> {
        let goes =
            self.mnemonic.access() == Access::Flow && matches!(self.mode, Mode::Relative | Mode::Absolute);
        goes.then_some(self.operand)
    }

    /// The instruction as source. Page zero has two digits and an absolute address four.
    pub fn text(&self, names: Names) -> String {
        let is_long = self.length() == 3 || self.mode == Mode::Relative;
        // After NOP, a name would be read as a comment.
        let value = match names(self.operand).filter(|_| self.mnemonic != Mnemonic::Nop) {
            // A name would let the assembler shorten an absolute address in page zero.
            Some(name) if !is_long || self.operand > 0xFF => name.to_owned(),
            _ if is_long => format!("${:04X}", self.operand),
            _ => format!("${:02X}", self.operand),
        };
        let name = self.mnemonic.name();
        match self.mode {
            Mode::Implied => name.to_owned(),
            Mode::Accumulator => format!("{name} A"),
            Mode::Immediate => format!("{name} #${:02X}", self.operand),
            Mode::ZeroPage | Mode::Absolute | Mode::Relative => format!("{name} {value}"),
            Mode::ZeroPageX | Mode::AbsoluteX => format!("{name} {value},X"),
            Mode::ZeroPageY | Mode::AbsoluteY => format!("{name} {value},Y"),
            Mode::Indirect => format!("{name} ({value})"),
            Mode::IndirectX => format!("{name} ({value},X)"),
            Mode::IndirectY => format!("{name} ({value}),Y"),
        }
    }

    /// Whether its text assembles to this opcode, and not to another with the same meaning.
    fn has_own_text(&self) -> bool {
        self.mnemonic.encode(self.mode) == Some(self.byte)
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(&|_| None))
    }
}

/// A row of a listing: an instruction, or some data. It displays as a monitor would print it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub text: String,
}

impl Row {
    /// The address, the first bytes and the text.
    pub(crate) fn columns(&self) -> [String; 3] {
        let shown = &self.bytes[..self.bytes.len().min(LONGEST_INSTRUCTION)];
        [format!("{:04X}", self.address), hex(shown), self.text.clone()]
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [address, bytes, text] = self.columns();
        write!(f, "{address}  {bytes:8}  {text}")
    }
}

/// Bytes as a monitor prints them: `A9 00`.
pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

/// Lists a block that lies at `origin`, taking each byte after an instruction for the next one.
pub fn disassemble(bytes: &[u8], origin: u16, names: Names) -> Vec<Row> {
    Block { bytes, origin }.list(&vec![true; bytes.len()], names)
}

/// Lists a block that lies at `origin`: as code what can be reached from `entries`, and the rest as data.
pub fn disassemble_from(bytes: &[u8], origin: u16, entries: &[u16], names: Names) -> Vec<Row> {
    let block = Block { bytes, origin };
    let mut is_start = vec![false; bytes.len()];
    for (offset, _) in block.reach(entries) {
        is_start[offset] = true;
    }
    block.list(&is_start, names)
}

/// The instructions of a block that can be reached from `entries`, in the order of their addresses.
pub fn reachable(bytes: &[u8], origin: u16, entries: &[u16]) -> Vec<Instruction> {
    Block { bytes, origin }.reach(entries).into_iter().filter_map(|(_, instruction)| instruction).collect()
}

/// Whether a block, wherever it lies, starts with a routine: every path from its first byte runs through
/// documented instructions, varied as code is and patterns are not, to a return or a jump.
pub fn looks_like_code(bytes: &[u8]) -> bool {
    let block = Block { bytes, origin: 0 };
    let reached = block.reach(&[0]);
    let Some(code) = reached.iter().map(|(_, found)| *found).collect::<Option<Vec<Instruction>>>() else {
        return false;
    };
    let is_sound = |instruction: &Instruction| {
        let end = usize::from(instruction.address) + instruction.length();
        let leaves = instruction.mode == Mode::Relative && block.offset(instruction.operand).is_none();
        let runs_out =
            end == bytes.len() && !instruction.mnemonic.ends_flow() && instruction.target().is_none();
        Opcode::is_documented(instruction.byte)
            && instruction.mnemonic != Mnemonic::Brk
            && !leaves
            && !runs_out
    };
    let mut opcodes: Vec<u8> = code.iter().map(|instruction| instruction.byte).collect();
    opcodes.sort_unstable();
    opcodes.dedup();
    let has_work = code.iter().any(|instruction| {
        matches!(instruction.mnemonic.access(), Access::Write | Access::Modify)
            || instruction.target().is_some()
    });
    code.iter().all(is_sound) && has_work && opcodes.len() >= 3
}

struct Block<'a> {
    bytes: &'a [u8],
    origin: u16,
}

impl Block<'_> {
    fn offset(&self, address: u16) -> Option<usize> {
        Some(usize::from(address.wrapping_sub(self.origin))).filter(|&offset| offset < self.bytes.len())
    }

    fn address(&self, offset: usize) -> u16 {
        self.origin.wrapping_add(offset as u16)
    }

    fn decode(&self, offset: usize) -> Option<Instruction> {
        Instruction::decode(&self.bytes[offset..], self.address(offset))
    }

    /// The offsets that control can reach, in order, each with its instruction unless that is cut short.
    fn reach(&self, entries: &[u16]) -> Vec<(usize, Option<Instruction>)> {
        let mut reached = std::collections::BTreeMap::new();
        let mut waiting = entries.to_vec();
        while let Some(address) = waiting.pop() {
            let Some(offset) = self.offset(address).filter(|offset| !reached.contains_key(offset)) else {
                continue;
            };
            let found = self.decode(offset);
            reached.insert(offset, found);
            if let Some(instruction) = found {
                waiting.extend(instruction.target());
                if !instruction.mnemonic.ends_flow() {
                    waiting.push(address.wrapping_add(instruction.mode.length()));
                }
            }
        }
        reached.into_iter().collect()
    }

    fn list(&self, is_start: &[bool], names: Names) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut offset = 0;
        while offset < self.bytes.len() {
            let (length, text) = match self.decode(offset).filter(|_| is_start[offset]) {
                Some(code) if code.has_own_text() => (code.length(), code.text(names)),
                Some(code) => (code.length(), format!("{} ; {code}", self.data(offset, code.length()))),
                None => {
                    let more =
                        is_start[offset + 1..].iter().take(DATA_PER_ROW - 1).take_while(|start| !**start);
                    let length = 1 + more.count();
                    (length, self.data(offset, length))
                }
            };
            rows.push(Row {
                address: self.address(offset),
                bytes: self.bytes[offset..][..length].to_vec(),
                text,
            });
            offset += length;
        }
        rows
    }

    fn data(&self, offset: usize, length: usize) -> String {
        let values: Vec<String> =
            self.bytes[offset..][..length].iter().map(|b| format!("${b:02X}")).collect();
        format!(".BYTE {}", values.join(","))
    }
}
