//! The stack, for routines written in Rust that stand in for 6502 code.
//!
//! These take no time and bypass the bus. `ram` is the machine's memory from address 0, and must hold at
//! least pages zero and one.

use super::{Cpu, STACK_PAGE};

impl Cpu {
    pub fn push(&mut self, ram: &mut [u8], byte: u8) {
        ram[usize::from(self.stack_top())] = byte;
        self.s = self.s.wrapping_sub(1);
    }

    fn pull(&mut self, ram: &[u8]) -> u8 {
        self.s = self.s.wrapping_add(1);
        ram[usize::from(self.stack_top())]
    }

    /// Pushes the high byte, then the low.
    pub fn push_word(&mut self, ram: &mut [u8], word: u16) {
        let [low, high] = word.to_le_bytes();
        self.push(ram, high);
        self.push(ram, low);
    }

    pub fn pull_word(&mut self, ram: &[u8]) -> u16 {
        u16::from_le_bytes([self.pull(ram), self.pull(ram)])
    }

    /// The address of the byte that is `depth` from the top of the stack, counting from 1.
    pub fn stacked(&self, depth: u8) -> u16 {
        STACK_PAGE | u16::from(self.s.wrapping_add(depth))
    }

    /// Calls `target`, so that its RTS goes on at `resume_at`.
    pub fn jsr(&mut self, ram: &mut [u8], target: u16, resume_at: u16) {
        self.push_word(ram, resume_at.wrapping_sub(1));
        self.pc = target;
    }

    /// Returns from a subroutine.
    pub fn rts(&mut self, ram: &[u8]) {
        self.pc = self.pull_word(ram).wrapping_add(1);
    }
}
