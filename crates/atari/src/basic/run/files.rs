//! Turbo-BASIC XL's further input and output: blocks, stored numbers, the directory and binary files.

use super::Interpreter;
use crate::addresses::*;
use crate::atascii::EOL;
use crate::basic::op::{Op, SegmentStep};
use crate::os::cio::{self, Channel, working};
use crate::os::error::{Code, Result};
use crate::os::number::SIZE;

/// Where a segment's first and last addresses are read to.
const FIRST: u16 = LBUFF;
const LAST: u16 = LBUFF + 2;
/// What starts a binary file, and may start any segment.
const MARK: u16 = 0xFFFF;

impl Interpreter<'_, '_> {
    /// BGET or BPUT.
    pub(super) fn transfer_block(&mut self, command: u8) -> Result {
        let (length, address) = (self.pop_word()?, self.pop_word()?);
        self.command(command, address, length);
        Ok(())
    }

    pub(super) fn read_number(&mut self) {
        self.command(cio::GET_BYTES, LBUFF, SIZE);
    }

    /// Calls the keyboard's own routine, so that no channel is needed.
    pub(super) fn read_key(&mut self) {
        const GET_VECTOR: u16 = KEYBDV + 4;
        self.system.set(working(ICAX1), cio::READ);
        self.system.call(self.system.word(GET_VECTOR).wrapping_add(1));
        self.state.awaits_status = true;
    }

    pub(super) fn file_command(&mut self, command: u8) -> Result {
        let name = self.pop_name()?;
        self.set_options(0, 0);
        self.command_by_name(command, &name);
        Ok(())
    }

    pub(super) fn push_all_files(&mut self) {
        let name = self.buffered(LBUFF, b"D:*.*");
        self.state.stack.push(name);
    }

    pub(super) fn echo(&mut self) {
        let line = [self.characters(self.line_read()), &[EOL]].concat();
        self.state.channel = Channel::EDITOR;
        self.write(&line);
        self.go_back_to(Op::Use(Channel::SPARE));
    }

    pub(super) fn load_binary(&mut self, step: SegmentStep) -> Result {
        let (first, last) = (self.system.word(FIRST), self.system.word(LAST));
        match step {
            SegmentStep::FirstAddress => self.command(cio::GET_BYTES, FIRST, 2),
            SegmentStep::LastAddress if first == MARK => {
                self.go_back_to(Op::Binary(SegmentStep::FirstAddress))
            }
            SegmentStep::LastAddress => self.command(cio::GET_BYTES, LAST, 2),
            SegmentStep::Bytes => {
                let length = last.checked_sub(first).ok_or(Code::NOT_A_PROGRAM)?.wrapping_add(1);
                self.system.set_word(INITAD, 0);
                self.command(cio::GET_BYTES, first, length);
            }
            SegmentStep::Next { initialises } => {
                self.go_back_to(Op::Binary(SegmentStep::FirstAddress));
                if initialises {
                    self.call_vector(INITAD);
                }
            }
        }
        Ok(())
    }

    /// Calls the address that a binary file has put in INITAD or RUNAD, if it has.
    pub(super) fn call_vector(&mut self, vector: u16) {
        if let address @ 1.. = self.system.word(vector) {
            self.system.call(address);
        }
    }

    /// Leaves the loop that reads a file, for the operation that closes it.
    pub(super) fn stop_reading(&mut self) {
        let later = self.state.ops[self.state.at..].iter();
        self.state.at += later.take_while(|op| !matches!(op, Op::Close(_))).count();
    }

    fn go_back_to(&mut self, wanted: Op) {
        let earlier = self.state.ops[..self.state.at].iter().rposition(|&op| op == wanted);
        self.state.at = earlier.unwrap_or(self.state.at);
    }
}
