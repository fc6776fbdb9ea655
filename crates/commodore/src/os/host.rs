//! The system as BASIC's [`Host`].

use typein_machine::{Io, Location, Stop, Ticks};
use typein_mos6502::Cpu;

use super::kernal::Outcome;
use super::system::System;
use crate::Kind;
use crate::basic::error::Result;
use crate::basic::host::{Call, Host};
use crate::basic::rom::Layout;
use crate::map::COMMAND_CHANNEL;
use crate::memory::{Image, Ram, Watch};
use crate::rom::Kernal;

/// How often WAIT looks at a chip, and at memory, which only interrupts change.
const CHIP_POLL: Ticks = 17;
const MEMORY_POLL: Ticks = 1000;

#[inline(always)]
fn routine(call: Call) -> Kernal {
    match call {
        Call::Open => Kernal::Open,
        Call::Close => Kernal::Close,
        Call::InputFrom => Kernal::InputFrom,
        Call::OutputTo => Kernal::OutputTo,
        Call::Release => Kernal::Release,
        Call::ReadCharacter | Call::ReadCommand => Kernal::ReadCharacter,
        Call::GetCharacter => Kernal::GetCharacter,
        Call::WriteCharacter => Kernal::WriteCharacter,
        Call::TestStop => Kernal::TestStop,
        Call::Load => Kernal::Load,
        Call::Save => Kernal::Save,
    }
}

impl Host for System {
    #[inline(always)]
    fn kind(&self) -> Kind {
        self.board.kind
    }

    #[inline(always)]
    fn rom(&self) -> &'static Layout {
        &self.rom.basic
    }

    #[inline(always)]
    fn rom_image(&self) -> &'static Image {
        &self.rom.image
    }

    #[inline(always)]
    fn is_rom(&self, address: u16) -> bool {
        self.board.is_rom(address)
    }

    fn peek(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16, io: &mut Io) -> u8 {
        self.board.read(address, io)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, byte: u8, io: &mut Io) {
        self.board.write(address, byte, io);
    }

    #[inline(always)]
    fn set_reader(&mut self, at: u16) {
        self.board.reader = at;
    }

    #[inline(always)]
    fn watch(&mut self) -> &mut Watch {
        &mut self.board.watch
    }

    #[inline(always)]
    fn owed(&mut self) -> &mut Ticks {
        &mut self.owed
    }

    fn await_change(&mut self, address: u16, io: &mut Io) {
        if self.board.shows_controls(address) {
            self.wait_for_key(MEMORY_POLL, io);
        } else {
            self.owed += if self.board.is_ram(address) { MEMORY_POLL } else { CHIP_POLL };
        }
    }

    fn call(&mut self, call: Call, io: &mut Io) -> bool {
        self.at_prompt = call == Call::ReadCommand;
        self.kernal(routine(call), io) == Outcome::Returns
    }

    #[inline(always)]
    fn hook(&self, call: Call) -> Option<u16> {
        self.changed_vector(routine(call))
    }

    fn release_channels(&mut self, io: &mut Io) {
        System::release_channels(self, io);
    }

    fn forget_files(&mut self, io: &mut Io) {
        System::forget_files(self, io);
    }

    fn select_file(&mut self, file: u8) -> Result<(u8, u8)> {
        System::select_file(self, file)
    }

    fn close_file(&mut self, file: u8, io: &mut Io) -> Result<()> {
        System::close_file(self, file, io)
    }

    fn disk_command(&mut self, device: u8, command: &[u8], io: &mut Io) -> Result<()> {
        self.open_channel(device, COMMAND_CHANNEL, command, io)
    }

    fn disk_message(&mut self) -> Vec<u8> {
        self.devices.drive.take_message()
    }

    fn directory(&mut self, io: &Io) -> Option<Vec<u8>> {
        self.devices.drive.load(b"$", &io.disk).map(|(_, listing)| listing)
    }

    #[inline(always)]
    fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    #[inline(always)]
    fn cpu_and_ram(&mut self) -> (&mut Cpu, &mut Ram) {
        (&mut self.cpu, &mut self.board.memory.ram)
    }

    fn answer(&mut self, byte: u8) {
        System::answer(self, byte);
    }

    fn run_machine_code(&mut self, address: u16, returns: &[u16]) {
        (self.cpu.pc, self.in_basic, self.basic_stack) = (address, false, self.cpu.s);
        for &word in returns {
            self.cpu.push_word(self.board.memory.ram.all(), word);
        }
    }

    fn take_control(&mut self) {
        self.in_basic = true;
    }

    fn return_to_machine_code(&mut self) {
        self.cpu.rts(self.board.memory.ram.all());
        self.in_basic = false;
    }

    #[inline(always)]
    fn checks_statement(&mut self) -> &mut bool {
        &mut self.checks_statement
    }

    fn stays_on(&self) -> bool {
        self.stays_on
    }

    fn line_location(&self) -> Option<Location> {
        self.basic_location()
    }

    fn finish(&mut self, stop: Stop) {
        System::finish(self, stop);
    }

    fn lacks(&mut self, what: &str) {
        System::lacks(self, what);
    }
}
