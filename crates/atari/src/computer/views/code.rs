//! The processor, and the machine code that a BASIC program carries in DATA and strings.

use typein_machine::Table;
use typein_mos6502::{Cpu, Row, disassemble, disassemble_from, looks_like_code, reachable};

use super::variables;
use crate::TARGET;
use crate::basic::keywords::Statement;
use crate::basic::line::Token;
use crate::basic::run::tables::{self, Variable};
use crate::chips::Memory;
use crate::computer::Computer;

const UPCOMING: usize = 12;

pub fn registers(computer: &Computer) -> Table {
    let Cpu { pc, a, x, y, s, flags, .. } = computer.cpu;
    let letter = |(bit, name): (u8, char)| if flags.to_byte() & 0x80 >> bit != 0 { name } else { '.' };
    let [a, x, y, s] = [a, x, y, s].map(|byte| format!("{byte:02X}"));
    let flags = (0..).zip("NV..DIZC".chars()).map(letter).collect();
    let row = [format!("{pc:04X}"), a, x, y, s, flags, computer.hardware.beam.line.to_string()];
    Table::new(&["PC", "A", "X", "Y", "S", "Flags", "Scan line"], [row])
}

/// The instructions about to run, unless they are typein's own.
pub fn upcoming(computer: &Computer) -> Option<Table> {
    let (memory, pc) = (&computer.hardware.memory, computer.program_counter());
    let rows = disassemble(memory.slice(pc, 3 * UPCOMING as u16), pc, &|address| TARGET.name_of(address));
    let rows = rows.into_iter().take(UPCOMING).map(cells);
    (!memory.is_rom(pc)).then(|| Table::new(&["Address", "Bytes", "Instruction"], rows))
}

/// A routine and where the program keeps it.
struct Routine {
    source: String,
    origin: u16,
    bytes: Vec<u8>,
}

pub fn embedded(memory: &Memory) -> Table {
    let mut routines = in_data(memory);
    for routine in in_strings(memory) {
        if routines.iter().all(|known| known.bytes != routine.bytes) {
            routines.push(routine);
        }
    }
    let rows = routines.into_iter().flat_map(|Routine { mut source, origin, bytes }| {
        let rows = disassemble_from(&bytes, origin, &[origin], &|address| TARGET.name_of(address));
        rows.into_iter()
            .map(cells)
            .map(move |[address, bytes, text]| [std::mem::take(&mut source), address, bytes, text])
    });
    Table::new(&["Held in", "Address", "Bytes", "Instruction"], rows)
}

fn cells(row: Row) -> [String; 3] {
    let bytes: Vec<String> = row.bytes.iter().take(3).map(|byte| format!("{byte:02X}")).collect();
    [format!("{:04X}", row.address), bytes.join(" "), row.text]
}

/// The routine that `bytes` start with, if they start with one.
fn routine(source: String, bytes: &[u8], origin: u16) -> Option<Routine> {
    let last = looks_like_code(bytes).then(|| reachable(bytes, origin, &[origin]).pop())??;
    let length = usize::from(last.address.wrapping_sub(origin)) + last.length();
    Some(Routine { source, origin, bytes: bytes.get(..length)?.to_vec() })
}

/// Routines that start with a line of DATA. One that has been poked into memory is shown at that address.
fn in_data(memory: &Memory) -> Vec<Routine> {
    let (mut bytes, mut starts) = (Vec::new(), Vec::new());
    for (_, line) in tables::lines(memory) {
        let Some(data) = line.statements().find(|statement| statement.kind == Statement::Data) else {
            continue;
        };
        let items = String::from_utf8_lossy(data.verbatim());
        if let Ok(items) = items.split(',').map(|item| item.trim().parse()).collect::<Result<Vec<u8>, _>>() {
            starts.push((line.number(), bytes.len()));
            bytes.extend(items);
        }
    }
    let (mut routines, mut end) = (Vec::new(), 0);
    for (line, start) in starts {
        let Some(found) =
            (start >= end).then(|| routine(format!("DATA {line}"), &bytes[start..], 0)).flatten()
        else {
            continue;
        };
        let origin =
            memory.tail(0).windows(found.bytes.len()).position(|window| window == found.bytes).unwrap_or(0);
        let found = routine(found.source.clone(), &bytes[start..], origin as u16).unwrap_or(found);
        end = start + found.bytes.len();
        routines.push(found);
    }
    routines
}

fn in_strings(memory: &Memory) -> impl Iterator<Item = Routine> {
    let variables = variables::names(memory).into_iter().zip(0..).filter_map(|(name, index)| {
        let Variable::Text { address, length, .. } = Variable::read(memory, index) else { return None };
        routine(name, memory.slice(address, length), address)
    });
    let literals = tables::lines(memory).flat_map(|(address, line)| {
        line.statements().flat_map(|statement| statement.tokens()).filter_map(move |token| {
            let Token::Text(text, offset) = token else { return None };
            routine(format!("line {}", line.number()), text, address.wrapping_add(offset.into()))
        })
    });
    variables.chain(literals)
}
