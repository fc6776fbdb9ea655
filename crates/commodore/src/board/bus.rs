//! The board as the processor sees it, where every access takes a cycle.

use typein_machine::{Io, Ticks};

use super::Board;

/// It keeps its own time, which the compiler can hold in a register, and tells the board only when a chip may ask.
pub struct Bus<'a> {
    pub board: &'a mut Board,
    io: &'a mut Io,
    pub now: Ticks,
    /// The address of the instruction that is running.
    pub instruction: u16,
}

impl<'a> Bus<'a> {
    /// Runs something on the bus, and then brings the board up to its time.
    #[inline(always)]
    pub fn lend<T>(board: &'a mut Board, io: &'a mut Io, run: impl FnOnce(&mut Self) -> T) -> T {
        let mut bus = Self { now: board.now, instruction: board.reader, board, io };
        let result = run(&mut bus);
        bus.update_board();
        result
    }

    #[inline(always)]
    fn update_board(&mut self) {
        (self.board.now, self.board.reader) = (self.now, self.instruction);
    }
}

impl typein_mos6502::Bus for Bus<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let byte = match self.board.read_ram(address) {
            Some(byte) => byte,
            None => {
                self.update_board();
                self.board.read_slowly(address, self.io)
            }
        };
        self.now += 1;
        byte
    }

    #[inline(always)]
    fn write(&mut self, address: u16, byte: u8) {
        if !self.board.write_ram(address, byte) {
            self.update_board();
            self.board.write_slowly(address, byte, self.io);
        }
        self.now += 1;
    }

    #[inline(always)]
    fn idle(&mut self, _: u16) {
        self.now += 1;
    }
}
