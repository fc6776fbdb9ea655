//! BASIC's variables, and its open subroutines and loops.

use typein_machine::Table;

use crate::basic::line::DIRECT;
use crate::basic::run::tables::{self, Loop, Record, Variable};
use crate::chips::Memory;
use crate::notation;
use crate::os::number::{self, Number, SIZE};

/// How much of a long string or array is shown.
const CHARACTERS_SHOWN: u16 = 80;

/// The names of the variables, as text.
pub fn names(memory: &Memory) -> Vec<String> {
    tables::names(memory).0.iter().map(|name| notation::encode(name)).collect()
}

pub fn values(memory: &Memory) -> Table {
    let row = |(name, index): (String, u8)| {
        Some(match Variable::read(memory, index) {
            Variable::Label => return None,
            Variable::Number(value) => [name, number::format(value)],
            Variable::Undimensioned => [name.replace('(', "()"), "no DIM yet".into()],
            Variable::Text { address, length, capacity } => {
                let text = notation::encode(memory.slice(address, length.min(CHARACTERS_SHOWN)));
                [
                    format!("{name}({capacity})"),
                    format!("\"{text}\"{}", if length > CHARACTERS_SHOWN { "…" } else { "" }),
                ]
            }
            Variable::Array { address, rows, columns } => {
                let second = if columns > 1 { format!(",{}", columns - 1) } else { String::new() };
                [
                    format!("{name}{}{second})", rows.saturating_sub(1)),
                    elements(memory, address, rows.saturating_mul(columns)),
                ]
            }
        })
    };
    Table::new(&["Name", "Value"], names(memory).into_iter().zip(tables::variables(memory)).filter_map(row))
}

fn elements(memory: &Memory, address: u16, count: u16) -> String {
    let element =
        |index: u16| number::format(Number::from_bytes(memory.array(address.wrapping_add(index * SIZE))));
    Table::elements((0..count).map(element))
}

pub fn stack(memory: &Memory) -> Table {
    let names = names(memory);
    let rows = Record::all(memory).map(|(_, record)| {
        let what = record.counting.map_or(record.kind.name().into(), |Loop { variable, limit, step }| {
            let name = names.get(usize::from(variable)).map_or("?", String::as_str);
            format!("FOR {name} TO {} STEP {}", number::format(limit), number::format(step))
        });
        [if record.line < DIRECT { record.line.to_string() } else { "direct".into() }, what]
    });
    Table::new(&["Line", "Open"], rows)
}
