//! Jumps, subroutines and loops.
//!
//! Every jump looks for its line from the start of the program, even that of NEXT and RETURN. That is why
//! programs in Atari BASIC keep their busy loops at the top.

use super::Interpreter;
use super::tables::{self, Loop, Record, Variable};
use crate::addresses::{APPMHI, BASTOP, STMCUR};
use crate::basic::keywords::Statement;
use crate::basic::line::{HIGHEST_NUMBER, STATEMENTS};
use crate::os::Arithmetic;
use crate::os::error::{Code, Result};

impl Interpreter<'_, '_> {
    pub(super) fn pop_line_number(&mut self) -> Result<u16> {
        self.pop_up_to(HIGHEST_NUMBER, Code::BAD_LINE_NUMBER)
    }

    /// The address of the first line that is not below `number`.
    pub(super) fn search(&mut self, number: u16) -> u16 {
        let (address, passed) = tables::find_line(self.system.memory(), number);
        self.system.spend(self.pace().search * passed);
        address
    }

    /// Ends this statement, so that the line at `address` comes next.
    pub(super) fn enter_line(&mut self, address: u16) {
        self.system.set_word(STMCUR, address);
        (self.state.following, self.state.at) = (STATEMENTS, self.state.ops.len());
    }

    pub(super) fn go_to(&mut self, number: u16) -> Result {
        let address = self.search(number);
        if self.system.word(address) != number {
            return Err(Code::NO_SUCH_LINE);
        }
        self.enter_line(address);
        Ok(())
    }

    pub(super) fn skip_rest_of_line(&mut self) {
        (self.state.following, self.state.at) = (u8::MAX, self.state.ops.len());
    }

    pub(super) fn choose(&mut self, skipped: u8) {
        self.state.choice = self.state.choice.wrapping_sub(1);
        if self.state.choice != 0 {
            self.state.at += usize::from(skipped);
        }
    }

    pub(super) fn call_subroutine(&mut self) -> Result {
        let number = self.pop_line_number()?;
        self.push_record(Statement::Gosub, None)?;
        self.go_to(number)
    }

    /// RETURN or ENDPROC, which also ends the loops that the subroutine left open.
    pub(super) fn end_call(&mut self, caller: Statement, otherwise: Code) -> Result {
        let call = Record::all(self.system.memory()).find(|(_, record)| record.is_call());
        let (address, record) = call.filter(|(_, record)| record.kind == caller).ok_or(otherwise)?;
        self.drop_records(address);
        self.resume(record)
    }

    pub(super) fn pop_record(&mut self) {
        let innermost = Record::all(self.system.memory()).next();
        if let Some((address, _)) = innermost {
            self.drop_records(address);
        }
    }

    /// FOR. A loop that is open on the same variable is ended, with those inside it.
    pub(super) fn start_loop(&mut self, variable: u8) -> Result {
        self.system.spend(self.pace().statement(Statement::For));
        let (step, limit) = (self.pop_number()?, self.pop_number()?);
        if let Some((address, ..)) = self.open_loop(variable) {
            self.drop_records(address);
        }
        let counting = Loop { variable, limit, step };
        if self.state.options.skips_empty_loops
            && counting.is_over(self.system.number(self.counter(variable)))
        {
            return self.skip_block(Statement::For);
        }
        self.push_record(Statement::For, Some(counting))
    }

    /// NEXT, which also ends the loops inside its own.
    pub(super) fn step_loop(&mut self, variable: u8) -> Result {
        self.system.spend(self.pace().statement(Statement::Next) + self.pace().compare);
        let (address, record, counting) = self.open_loop(variable).ok_or(Code::NO_FOR)?;
        let counter = self.counter(variable);
        let value = self.calculate(self.system.number(counter), Arithmetic::Add, counting.step)?;
        self.system.set_number(counter, value);
        if counting.is_over(value) {
            self.drop_records(address);
            return Ok(());
        }
        self.drop_records(address + record.size());
        self.resume(record)
    }

    /// Makes `top` the end of BASIC's memory, and of every table from the pointer `first` on.
    pub(super) fn set_top(&mut self, first: u16, top: u16) {
        for pointer in (first..=BASTOP).step_by(2).chain([APPMHI]) {
            self.system.set_word(pointer, top);
        }
    }

    fn counter(&self, variable: u8) -> u16 {
        self.entry(variable).wrapping_add(Variable::VALUE)
    }

    /// The loop on this variable, if the running subroutine has one open.
    fn open_loop(&self, variable: u8) -> Option<(u16, Record, Loop)> {
        let records = Record::all(&self.system.bus.hardware.memory);
        let mut loops = records.map_while(|(address, record)| Some((address, record, record.counting?)));
        loops.find(|(.., counting)| counting.variable == variable)
    }

    pub(super) fn push_record(&mut self, kind: Statement, counting: Option<Loop>) -> Result {
        let record =
            Record { kind, line: self.current_line()?.number(), offset: self.state.statement, counting };
        let top = self.system.word(BASTOP);
        tables::splice(self.system.memory(), BASTOP, top, 0, &record.bytes())
    }

    /// Drops the records from `address` up. They are wiped, so that a later DIM finds no rubbish there.
    pub(super) fn drop_records(&mut self, address: u16) {
        let length = self.system.word(BASTOP).saturating_sub(address);
        self.system.memory().fill(address, length, 0);
        self.set_top(BASTOP, address);
    }

    /// Goes on after the statement that made a record.
    pub(super) fn resume(&mut self, record: Record) -> Result {
        self.go_to(record.line).map_err(|_| Code::CALLER_GONE)?;
        let caller = self.current_line()?.statement(record.offset);
        let caller = caller.filter(|caller| caller.kind == record.kind || caller.kind == Statement::On);
        self.state.following = caller.ok_or(Code::CALLER_GONE)?.next;
        Ok(())
    }
}
