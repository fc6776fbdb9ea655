//! Turbo-BASIC XL's aids to writing a program: RENUM, DEL, DUMP and TRACE.

use std::collections::BTreeMap;

use super::Interpreter;
use super::tables::{self, Variable};
use crate::addresses::{STARP, STMCUR};
use crate::basic::keywords::{Statement, Symbol};
use crate::basic::line::{DIRECT, HIGHEST_NUMBER, STATEMENTS, StoredStatement, Token};
use crate::basic::op::Op;
use crate::os::error::{Code, Result};
use crate::os::number::{self, Number};

impl Interpreter<'_, '_> {
    /// Shows the number of a line that has just begun.
    pub(super) fn trace(&mut self) {
        let number = self.system.word(self.system.word(STMCUR));
        if number < DIRECT && self.state.statement == STATEMENTS && self.state.after_loop.is_none() {
            self.write(format!("[{number}]").as_bytes());
            self.state.printed = 0;
        }
    }

    /// RENUM. A jump to a missing line is made negative. Numbers that would put lines out of order are refused.
    pub(super) fn renumber(&mut self) -> Result {
        let (step, first, from) = (self.pop_word()?, self.pop_word()?, self.pop_word()?);
        let memory = self.system.memory();
        let old: Vec<(u16, u16)> =
            tables::lines(memory).map(|(address, line)| (address, line.number())).collect();
        let kept = old.iter().map(|&(_, number)| number).take_while(|&number| number < from);
        let given = std::iter::successors(Some(first), |number| number.checked_add(step));
        let new: Vec<u16> = kept.chain(given).take(old.len()).take_while(|&n| n <= HIGHEST_NUMBER).collect();
        if new.len() < old.len() || !new.is_sorted_by(|earlier, later| earlier < later) {
            return Err(Code::BAD_VALUE);
        }
        let changes: BTreeMap<u16, u16> = old.iter().map(|line| line.1).zip(new.iter().copied()).collect();
        let mentions: Vec<(u16, Number)> = tables::lines(memory)
            .flat_map(|(address, line)| {
                let numbers = line.statements().flat_map(line_numbers);
                numbers.map(move |(offset, number)| (address.wrapping_add(u16::from(offset) + 1), number))
            })
            .collect();
        for (address, number) in mentions {
            if let Some(line @ ..=HIGHEST_NUMBER) = number::to_word(number) {
                let number = changes.get(&line).map_or(-number, |&line| line.into());
                memory.set_all(address, number.to_bytes());
            }
        }
        old.iter().zip(new).for_each(|(&(address, _), number)| memory.set_word(address, number));
        self.go_to_prompt(Op::Ready);
        Ok(())
    }

    /// DEL. A program goes on after it, unless it has deleted its running line.
    pub(super) fn delete_lines(&mut self) -> Result {
        let (last, first) = (self.pop_line_number()?, self.pop_line_number()?);
        let (start, end, running) = (self.search(first), self.search(last + 1), self.system.word(STMCUR));
        let length = end.saturating_sub(start);
        tables::splice(self.system.memory(), STARP, start, length, &[])?;
        if running >= end {
            self.system.set_word(STMCUR, running - length);
        } else if running >= start {
            self.go_to_prompt(Op::Ready);
        }
        Ok(())
    }

    /// DUMP. An array is shown by its counts of elements, and a string by its length and its room.
    pub(super) fn dump(&mut self) {
        let memory = &*self.system.memory();
        let names = tables::names(memory);
        let row = |index: u8| {
            let value = match Variable::read(memory, index) {
                Variable::Number(value) => format!("={}", number::format(value)),
                Variable::Array { rows, columns, .. } => format!("{rows},{columns}"),
                Variable::Text { length, capacity, .. } => format!("{length},{capacity}"),
                Variable::Undimensioned => "0,0".into(),
                Variable::Label => tables::lines(memory)
                    .find_map(|(_, line)| {
                        let (kind, _) = line.declaration().filter(|&(_, name)| name == index)?;
                        Some(format!("{} {}", kind.name(), line.number()))
                    })
                    .unwrap_or("?".into()),
            };
            [names.spelling(index), b" ", value.as_bytes()].concat()
        };
        let rows: Vec<_> = tables::variables(memory).map(row).collect();
        self.list_lines(&rows);
    }
}

/// The numbers in a statement that start the name of a line, each with the offset of its token.
fn line_numbers(statement: StoredStatement) -> impl Iterator<Item = (u8, Number)> {
    use Statement::{Del, Exit, GoTo, Gosub, Goto, List, Restore, Trap};
    let mut is_naming = matches!(statement.kind, Goto | GoTo | Gosub | Trap | Restore | Exit | List | Del);
    let mut is_first = is_naming;
    statement.placed_tokens().filter_map(move |(offset, token)| {
        let opens = matches!(token, Token::Symbol(Symbol::Then | Symbol::Goto | Symbol::Gosub));
        is_naming |= opens;
        let starts_name =
            std::mem::replace(&mut is_first, opens || is_naming && token == Token::Symbol(Symbol::Comma));
        match token {
            Token::Number(number) | Token::Hex(number) if starts_name => Some((offset, number)),
            _ => None,
        }
    })
}
