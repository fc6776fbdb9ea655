//! The machine code that a BASIC program carries in DATA and strings.

use typein_machine::Table;
use typein_mos6502::views::{self, Embedded};

use super::variables;
use crate::TARGET;
use crate::basic::keywords::Statement;
use crate::basic::line::Token;
use crate::basic::run::tables::{self, Variable};
use crate::chips::Memory;

pub fn embedded(memory: &Memory) -> Table {
    let in_data = Embedded::in_data(&data_items(memory), memory.tail(0), &[]);
    views::embedded(&TARGET, in_data.into_iter().chain(in_variables(memory)).chain(in_literals(memory)))
}

/// Each item of DATA with its line, and its value if that is a byte.
fn data_items(memory: &Memory) -> Vec<(u16, Option<u8>)> {
    let mut items = Vec::new();
    for (_, line) in tables::lines(memory) {
        for data in line.statements().filter(|statement| statement.kind == Statement::Data) {
            let text = String::from_utf8_lossy(data.verbatim());
            items.extend(text.split(',').map(|item| (line.number(), item.trim().parse().ok())));
        }
    }
    items
}

fn in_variables(memory: &Memory) -> impl Iterator<Item = Embedded> {
    variables::names(memory).into_iter().zip(tables::variables(memory)).filter_map(|(name, index)| {
        let Variable::Text { address, length, .. } = Variable::read(memory, index) else { return None };
        Embedded::at(address, memory.slice(address, length), name)
    })
}

fn in_literals(memory: &Memory) -> impl Iterator<Item = Embedded> {
    tables::lines(memory).flat_map(|(address, line)| {
        line.statements().flat_map(|statement| statement.tokens()).filter_map(move |token| {
            let Token::Text(text, offset) = token else { return None };
            Embedded::at(address.wrapping_add(offset.into()), text, format!("line {}", line.number()))
        })
    })
}
