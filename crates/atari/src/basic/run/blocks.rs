//! Turbo-BASIC XL's structured statements: IF with ENDIF, the three loops, procedures and labels.
//!
//! Nothing is matched before the program runs. A loop's end goes back to the record that its start left, and a
//! block is skipped by reading ahead, so programs may jump in and out of them, or end a loop in several places.

use super::Interpreter;
use super::tables::{self, Record};
use crate::addresses::STMCUR;
use crate::basic::block::Edge;
use crate::basic::keywords::Statement;
use crate::basic::line::StoredLine;
use crate::os::error::{Code, Result};

/// The cost of passing one statement of a block.
const SKIP_COST: u32 = 45;

impl Interpreter<'_, '_> {
    pub(super) fn branch(&mut self) -> Result {
        self.system.spend(self.pace().statement(Statement::If));
        if self.pop_number()?.is_zero() { self.skip_block(Statement::If) } else { Ok(()) }
    }

    pub(super) fn start_while(&mut self) -> Result {
        match (self.pop_number()?.is_zero(), self.state.after_loop.take()) {
            (false, _) => self.push_record(Statement::While, None),
            (true, None) => self.skip_block(Statement::While),
            (true, Some((line, offset))) => {
                self.go_on_at(line, offset);
                Ok(())
            }
        }
    }

    /// WEND, which runs its WHILE again.
    pub(super) fn end_while(&mut self) -> Result {
        let (address, record) = self.innermost(Statement::While, Code::NO_WHILE)?;
        let after_loop = (self.system.word(STMCUR), self.state.following);
        self.drop_records(address);
        self.resume(record)?;
        (self.state.following, self.state.after_loop) = (record.offset, Some(after_loop));
        Ok(())
    }

    pub(super) fn end_repeat(&mut self) -> Result {
        let (address, record) = self.innermost(Statement::Repeat, Code::NO_REPEAT)?;
        if self.pop_number()?.is_zero() {
            return self.resume(record);
        }
        self.drop_records(address);
        Ok(())
    }

    pub(super) fn end_do(&mut self) -> Result {
        let (_, record) = self.innermost(Statement::Do, Code::NO_DO)?;
        self.resume(record)
    }

    pub(super) fn exit_loop(&mut self) -> Result {
        let (address, record) = Record::all(self.system.memory()).next().ok_or(Code::NO_LOOP)?;
        if record.is_call() {
            return Err(Code::NESTING);
        }
        self.drop_records(address);
        if self.state.stack.is_empty() {
            return self.skip_block(record.kind);
        }
        self.pop_line_number().and_then(|line| self.go_to(line))
    }

    /// Goes on after the end, or the ELSE, of the block that `opener` began. Other kinds of block are not looked at.
    pub(super) fn skip_block(&mut self, opener: Statement) -> Result {
        let (start, memory) = (self.system.word(STMCUR), &self.system.bus.hardware.memory);
        let (line, following) = (self.current_line()?, self.state.following);
        let later = StoredLine::all(memory.tail(start)).skip(1);
        let statements = line.statements().skip_while(|statement| statement.offset < following);
        let mut ahead = statements.map(|statement| (0, statement)).chain(
            later.flat_map(|(offset, line)| line.statements().map(move |statement| (offset, statement))),
        );
        let (mut depth, mut passed) = (0, 0);
        let end = ahead.find(|(_, statement)| {
            passed += 1;
            match (statement.edge().filter(|&(_, kind)| kind == opener), depth) {
                (Some((Edge::Opens, _)), _) => depth += 1,
                (Some(_), 0) => return true,
                (Some((Edge::Closes, _)), _) => depth -= 1,
                _ => {}
            }
            false
        });
        let (line, next) = end.map(|(offset, end)| (start + offset as u16, end.next)).ok_or(Code::NESTING)?;
        drop(ahead);
        self.system.spend(SKIP_COST * passed);
        self.go_on_at(line, next);
        Ok(())
    }

    /// EXEC or GO#.
    pub(super) fn go_by_name(&mut self, statement: Statement, name: u8) -> Result {
        self.system.spend(self.pace().statement(statement));
        let is_call = statement == Statement::Exec;
        let line = self.declared(if is_call { Statement::Proc } else { Statement::Label }, name)?;
        if is_call {
            self.push_record(Statement::Exec, None)?;
        }
        self.state.is_called = is_call;
        self.enter_line(line);
        Ok(())
    }

    /// PROC, which only EXEC may reach.
    pub(super) fn start_procedure(&mut self) -> Result {
        if std::mem::take(&mut self.state.is_called) { Ok(()) } else { Err(Code::PROC_ENTERED) }
    }

    pub(super) fn push_label(&mut self, name: u8) -> Result {
        let line = self.declared(Statement::Label, name)?;
        self.push(self.system.word(line));
        Ok(())
    }

    /// The address of the first line that declares a name with PROC, or with `#`.
    fn declared(&self, kind: Statement, name: u8) -> Result<u16> {
        let mut lines = tables::lines(&self.system.bus.hardware.memory);
        let found =
            lines.find(|(_, line)| line.declaration() == Some((kind, name))).map(|(address, _)| address);
        found.ok_or(if kind == Statement::Proc { Code::NO_SUCH_PROC } else { Code::NO_SUCH_LABEL })
    }

    fn go_on_at(&mut self, line: u16, offset: u8) {
        self.enter_line(line);
        self.state.following = offset;
    }

    /// The innermost record, which must be that of a loop of this kind.
    fn innermost(&mut self, kind: Statement, otherwise: Code) -> Result<(u16, Record)> {
        let innermost = Record::all(self.system.memory()).next().ok_or(otherwise)?;
        if innermost.1.kind == kind { Ok(innermost) } else { Err(Code::NESTING) }
    }
}
