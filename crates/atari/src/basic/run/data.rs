//! READ, and how text becomes the value of a variable.
//!
//! The place in the DATA is a line number and a count of items, both in page zero. An item is whatever stands
//! between two commas: quotes and blanks are part of it.

use super::{Interpreter, Text, Value, tables};
use crate::addresses::{DATAD, DATALN};
use crate::basic::keywords::{Function, Statement};
use crate::basic::op::Place;
use crate::chips::Memory;
use crate::os::error::{Code, Result};
use crate::os::number;

/// The costs of passing a line with no DATA, and a character of an item that was read before.
const SKIP_LINE_COST: u32 = 150;
const SKIP_CHARACTER_COST: u32 = 30;

impl Interpreter<'_, '_> {
    pub(super) fn restore(&mut self, line: u16) {
        self.system.set_word(DATALN, line);
        self.system.set(DATAD, 0);
    }

    pub(super) fn read(&mut self, variable: u8) -> Result {
        let item = self.next_item()?;
        self.system.spend(self.pace().statement(Statement::Read));
        self.assign_text(variable, item)
    }

    /// Sets a string to `text`, or a numeric variable to the number that it starts with.
    pub(super) fn assign_text(&mut self, variable: u8, text: Text) -> Result {
        let value = if self.is_text(variable) {
            Value::Text(text)
        } else {
            self.system.spend(self.pace().function(Function::Val));
            Value::Number(number::parse(self.characters(text)).ok_or(Code::BAD_INPUT)?.0)
        };
        self.state.stack.push(value);
        self.store(Place { variable, subscripts: 0 })
    }

    fn next_item(&mut self) -> Result<Text> {
        let (first, taken) = (self.system.word(DATALN), self.system.byte(DATAD));
        self.search(first);
        let item = find_item(self.system.memory(), first, taken).ok_or(Code::OUT_OF_DATA)?;
        self.system.spend(item.cost);
        self.system.set_word(DATALN, item.line);
        self.system.set(DATAD, item.index.wrapping_add(1));
        Ok(item.text)
    }
}

struct Item {
    text: Text,
    line: u16,
    /// How many items come before it in its line.
    index: u8,
    /// The cycles that finding it takes.
    cost: u32,
}

/// The first item from line `first` on, of which `taken` items have been read.
fn find_item(memory: &Memory, first: u16, taken: u8) -> Option<Item> {
    /// The offset of the next statement, and the token.
    const BEFORE_ITEMS: u16 = 2;
    let later = tables::lines(memory).skip_while(|(_, line)| line.number() < first);
    later.zip(0..).find_map(|((address, line), passed)| {
        let data = line.statements().find(|statement| statement.kind == Statement::Data)?;
        let index = if passed == 0 { taken } else { 0 };
        let mut items = data.verbatim().split(|&code| code == b',');
        let skipped: u16 = items.by_ref().take(index.into()).map(|item| item.len() as u16 + 1).sum();
        let text = Text {
            length: items.next()?.len() as u16,
            address: address.wrapping_add(u16::from(data.offset) + BEFORE_ITEMS + skipped),
        };
        let cost = SKIP_LINE_COST * passed + SKIP_CHARACTER_COST * u32::from(skipped);
        Some(Item { text, line: line.number(), index, cost })
    })
}
