//! Honouring what programs do to the interpreter itself: vectors, wedges, moved pointers and copies of the ROM.
//!
//! The interpreter skips a vector only while that holds its default. What it cannot honour stops the run.

use typein_machine::{Io, Stop};

use super::Vm;
use super::code::Step;
use crate::Kind;
use crate::basic::error::{Error, Result};
use crate::basic::host::{Call, Host};
use crate::basic::op::Op;
use crate::basic::rom::WORDS_END;
use crate::map::{ERROR_VECTOR, OPERAND_VECTOR, STATEMENT_VECTOR};
use crate::memory::SystemRam;

const BASIC_ROM: u16 = 0xA000;
const KERNAL_ROM: u16 = 0xE000;

impl<H: Host> Vm<H> {
    /// Where one of BASIC's vectors points, if a program has changed it.
    pub(super) fn basic_hook(&self, vector: u16) -> Option<u16> {
        let default = self.rom.vectors[usize::from(vector - ERROR_VECTOR) / 2];
        Some(self.word(vector)).filter(|&target| target != default && self.kind() != Kind::Pet)
    }

    /// Whether CHRGET was patched, apart from the pointer inside it.
    fn has_wedge(&self) -> bool {
        let (code, default) = (self.bytes::<24>(self.map().chrget), &self.rom.chrget);
        code[..7] != default[..7] || code[9..] != default[9..]
    }

    pub(super) fn runs_from_ram(&self) -> bool {
        self.kind() == Kind::C64 && !self.host.is_rom(BASIC_ROM)
    }

    /// What has changed the grammar in a way that the compiler cannot see, and so may explain a syntax error.
    pub(super) fn unseen_extension(&self) -> Option<&'static str> {
        let by_vector =
            self.basic_hook(OPERAND_VECTOR).map(|_| "functions that are added through the vector at $030A");
        by_vector.or(self.has_wedge().then_some("a wedge in CHRGET that acts inside a statement"))
    }

    /// Catches up with whatever machine code or a POKE has done.
    pub(super) fn revalidate(&mut self) {
        self.needs_revalidation = false;
        let pointers: [u8; 6] = self.bytes(self.map().text_start);
        if self.host.watch().was_written || pointers[..2] != self.cached_bounds[..2] {
            self.invalidate_code();
        }
        if pointers != self.cached_bounds {
            self.flush_variable_cache();
        }
        *self.host.checks_statement() |= self.has_hooks();
        if let Some(address) = self.runs_from_ram().then(|| self.first_patch()).flatten() {
            self.host
                .lacks(&format!("a changed or missing copy of the ROM, which differs at ${address:04X}"));
        }
    }

    fn has_hooks(&self) -> bool {
        self.has_wedge() || self.basic_hook(STATEMENT_VECTOR).is_some() || self.stop_hook().is_some()
    }

    /// The keywords and messages of a copy may be changed, since they are read from there. So may the 6502's vectors.
    fn first_patch(&self) -> Option<u16> {
        let addresses = self.rom;
        let kernal = if self.host.is_rom(KERNAL_ROM) { 0..0 } else { KERNAL_ROM..0xFFFA };
        [BASIC_ROM..addresses.keywords, addresses.messages + WORDS_END..0xC000, kernal].into_iter().find_map(
            |mut range| {
                let (copy, image) = (self.ram().slice(range.start, range.len()), self.host.rom_image());
                let differs = copy != &image[range.start.into()..range.end.into()];
                differs
                    .then(|| range.find(|&address| self.byte(address) != image[usize::from(address)]))
                    .flatten()
            },
        )
    }

    /// Programs disable RUN/STOP by pointing its vector a few bytes off, within the ROM.
    fn stop_hook(&self) -> Option<u16> {
        self.host.hook(Call::TestStop).filter(|&hook| !self.host.is_rom(hook) && hook < KERNAL_ROM)
    }

    /// Starts a statement with all the checks that are usually skipped.
    pub(super) fn begin_checked_statement(&mut self, step: Step, io: &mut Io) -> Result<()> {
        let Op::Statement { at, line, stack } = step.op else { return Ok(()) };
        if self.code.is_stale {
            self.drop_code();
            self.go_to(at);
            return Ok(());
        }
        if self.stop_hook().is_some()
            || self.host.hook(Call::TestStop).is_none()
                && self.byte(self.map().stop_row) == self.map().stop_pressed
        {
            if !self.call_kernal(Call::TestStop, io) {
                return Ok(());
            }
            if self.cpu().flags.zero {
                self.end(Some(at), true);
                return Ok(());
            }
        }
        if let Some(line) = line {
            self.set_word(self.map().line, line);
        }
        if io.probe.is_armed() && io.probe.halts(line.map(u32::from)) {
            self.host.finish(Stop::Break);
            return Ok(());
        }
        *self.host.checks_statement() = io.probe.is_armed() || self.has_hooks();
        self.frame.next += 1;
        self.charge(step.cost);
        self.begin_statement(at, line, stack)?;
        self.offer_statement(if line.is_some() { at.wrapping_add(4) } else { at });
        Ok(())
    }

    /// Lets a wedge see the statement that follows `before`. If it declines, a trap brings the statement back.
    pub(super) fn offer_statement(&mut self, before: u16) {
        let wedge = self.has_wedge().then_some(self.rom.statement);
        if let Some(target) = self.basic_hook(STATEMENT_VECTOR).or(wedge) {
            self.set_text_pointer(before);
            self.host.run_machine_code(target, &[]);
        }
    }

    /// Calls a routine through its vector, and says whether it is done. If not, the caller is to try again.
    pub(super) fn call_kernal(&mut self, routine: Call, io: &mut Io) -> bool {
        if std::mem::take(&mut self.frame.answered) {
            return true;
        }
        match self.host.hook(routine) {
            Some(hook) => {
                self.call_machine_code(hook);
                false
            }
            None => self.host.call(routine, io),
        }
    }

    /// The same for an operation, which is repeated until the routine is done. The routine's failure is an error.
    pub(super) fn ask(&mut self, routine: Call, io: &mut Io) -> Result<bool> {
        if !self.call_kernal(routine, io) {
            self.repeat_step();
            return Ok(false);
        }
        if self.cpu().flags.carry && routine != Call::Release {
            return Err(if self.cpu().a == 0 { Error::BREAK } else { Error(self.cpu().a) });
        }
        Ok(true)
    }
}
