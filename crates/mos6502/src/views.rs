//! The tables that show a 6502 machine's processor, and the machine code that its BASIC program carries.

use typein_machine::Table;

use crate::cpu::Cpu;
use crate::dialect::Target;
use crate::disassembler::{Row, disassemble, disassemble_from, looks_like_code, reachable};
use crate::opcodes::LONGEST_INSTRUCTION;

/// How many instructions ahead are shown.
const UPCOMING: usize = 16;

/// The registers, with the scan line of a machine that counts them.
pub fn registers(cpu: &Cpu, scan_line: Option<u16>) -> Table {
    let status = cpu.flags.to_byte();
    let letter = |(bit, name): (u8, char)| if status & 0x80 >> bit != 0 { name } else { '-' };
    let flags = (0..).zip("NV--DIZC".chars()).map(letter).collect();
    let [a, x, y, s] = [cpu.a, cpu.x, cpu.y, cpu.s].map(|byte| format!("${byte:02X}"));
    let pc = format!("${:04X}", cpu.pc);
    match scan_line {
        Some(line) => {
            let row = [pc, a, x, y, s, flags, line.to_string()];
            Table::new(&["PC", "A", "X", "Y", "S", "Flags", "Scan line"], [row])
        }
        None => Table::new(&["PC", "A", "X", "Y", "S", "Flags"], [[pc, a, x, y, s, flags]]),
    }
}

/// The instructions from `start` on, as `peek` reads them.
pub fn upcoming(target: &Target, start: u16, peek: impl Fn(u16) -> u8) -> Table {
    let bytes: Vec<u8> = (start..=u16::MAX).take(UPCOMING * LONGEST_INSTRUCTION).map(peek).collect();
    let mut rows = disassemble(&bytes, start, &|address| target.name_of(address));
    rows.truncate(UPCOMING);
    instructions(&rows)
}

/// One row in the place of [`upcoming`], for a routine of the system that is not 6502 code.
pub fn native_routine(target: &Target, address: u16) -> Table {
    let text = format!("; {}, in Rust", target.name_of(address).unwrap_or("a routine of the ROM"));
    instructions(&[Row { address, bytes: Vec::new(), text }])
}

fn instructions(rows: &[Row]) -> Table {
    Table::new(&["Address", "Bytes", "Instruction"], rows.iter().map(Row::columns))
}

/// A routine that a BASIC program holds.
#[derive(Clone, Debug)]
pub struct Embedded {
    /// Where the program keeps it: "DATA 100", "A$".
    place: String,
    origin: u16,
    bytes: Vec<u8>,
}

impl Embedded {
    /// The routine that `bytes` start with, if they start with one, up to the last instruction that it reaches.
    pub fn at(origin: u16, bytes: &[u8], place: String) -> Option<Self> {
        let last = looks_like_code(bytes).then(|| reachable(bytes, origin, &[origin]).pop())??;
        let length = usize::from(last.address.wrapping_sub(origin)) + last.length();
        Some(Self { place, origin, bytes: bytes.get(..length)?.to_vec() })
    }

    /// The routines that start with a line of DATA. `items` has each item's line, and its value if that is a byte.
    ///
    /// A routine that has been poked into `memory` is shown there, with all that was poked after it. Any other is
    /// shown at the next of the addresses that the program `calls`, or at 0.
    pub fn in_data(items: &[(u16, Option<u8>)], memory: &[u8], calls: &[u16]) -> Vec<Self> {
        let mut routines: Vec<Self> = Vec::new();
        for run in items.split(|(_, byte)| byte.is_none()) {
            let bytes: Vec<u8> = run.iter().filter_map(|&(_, byte)| byte).collect();
            let mut end = 0;
            for start in (0..run.len()).filter(|&at| at == 0 || run[at].0 != run[at - 1].0) {
                if start < end {
                    continue;
                }
                let call = calls.iter().find(|&&call| !routines.iter().any(|routine| routine.holds(call)));
                let place = format!("DATA {}", run[start].0);
                if let Some(routine) = Self::placed(&bytes[start..], place, memory, call.copied()) {
                    end = start + routine.bytes.len();
                    routines.push(routine);
                }
            }
        }
        routines
    }

    fn placed(bytes: &[u8], place: String, memory: &[u8], call: Option<u16>) -> Option<Self> {
        let unplaced = Self::at(0, bytes, place.clone())?;
        let found = memory.windows(unplaced.bytes.len()).position(|window| window == unplaced.bytes);
        let origin = found.map(|origin| origin as u16).or(call).unwrap_or(0);
        let reached = Self::at(origin, bytes, place.clone()).unwrap_or(unplaced).bytes.len();
        let same =
            |at: usize| memory[at..].iter().zip(bytes).take_while(|(poked, byte)| poked == byte).count();
        Some(Self { place, origin, bytes: bytes[..found.map_or(0, same).max(reached)].to_vec() })
    }

    fn holds(&self, address: u16) -> bool {
        usize::from(address.wrapping_sub(self.origin)) < self.bytes.len()
    }
}

/// Each routine once, disassembled.
pub fn embedded(target: &Target, routines: impl IntoIterator<Item = Embedded>) -> Table {
    let (mut rows, mut shown) = (Vec::new(), Vec::new());
    for Embedded { mut place, origin, bytes } in routines {
        if shown.contains(&bytes) {
            continue;
        }
        for row in disassemble_from(&bytes, origin, &[origin], &|address| target.name_of(address)) {
            let [address, bytes, text] = row.columns();
            rows.push([std::mem::take(&mut place), address, bytes, text]);
        }
        shown.push(bytes);
    }
    Table::new(&["Held in", "Address", "Bytes", "Instruction"], rows)
}
