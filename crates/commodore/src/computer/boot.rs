//! From a program and its circumstances to a machine that is about to run it.

use std::ops::Range;

use typein_machine::{Body, Chance, Disk, Error, Io, Program, Result, Segment, Setup, Stop, Unit};
use typein_mos6502::SourceMap;

use super::Computer;
use super::processor::Processor;
use crate::Kind;
use crate::basic::vm::Vm;
use crate::board::{Board, Expansion};
use crate::dialect::notation;
use crate::dialect::signs::VIC_STARTS;
use crate::formats::{self, catalog};
use crate::memory::SystemRam;
use crate::os::{Devices, System};
use crate::rom::Rom;

/// How many steps the statements that are typed before loading may take.
const MOST_BOOT_STEPS: usize = 2_000_000;
/// Below this address lie the system's own variables, which only the first unit may load over.
const FIRST_FREE: u16 = 0x02A7;

impl Computer {
    pub fn boot(kind: Kind, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Self> {
        let files = Vec::from_iter(program.units.iter().map(formats::file_of));
        files.iter().skip(usize::from(files.len() == 1)).for_each(|(key, bytes)| disk.lend(key, bytes));
        let names =
            Vec::from_iter(files.iter().filter_map(|(key, _)| Some(catalog::File::new(key, &[])?.name)));

        let board = Board::new(kind, &Rom::of(kind).image, setup.pal, expansion(kind, program, setup)?);
        let mut io = board.null_io();
        let first_part = names.first().map(|name| catalog::spell(name)).unwrap_or_default();
        let system = System::new(board, Devices::new(names, disk), first_part);
        let mut computer = Self { vm: Vm::new(system), processor: Processor::default() };
        let outcome = computer.vm.host.cold_start(&mut io);
        computer.leave_kernal(outcome, &mut io);
        computer.run_until_ready(&mut io)?;
        for line in &setup.before {
            let mut codes = Vec::new();
            notation::read(line, |stroke| codes.push(stroke.code));
            computer.vm.type_command(&codes);
            computer
                .run_until_ready(&mut io)
                .map_err(|error| Error::refused(format!("typing {line} before loading: {error}")))?;
        }
        let command = computer.load_units(&program.units, setup, &mut io)?;
        if setup.prompt {
            computer.vm.host.stays_on = true;
        } else {
            computer.vm.host.editor().clear();
            computer.vm.type_command(command.as_bytes());
        }
        seed_clocks(&mut computer.vm.host, Chance::new(setup.seed), &mut io);
        computer.vm.host.owed = 0;
        Ok(computer)
    }

    /// Runs until BASIC is ready, in none of the machine's time but that of machine code.
    fn run_until_ready(&mut self, io: &mut Io) -> Result<()> {
        for _ in 0..MOST_BOOT_STEPS {
            match self.vm.host.pause.take() {
                None => {}
                Some(Stop::Error(fault) | Stop::Unsupported(fault)) => {
                    return Err(Error::refused(fault.message));
                }
                Some(Stop::End) => return Ok(()),
                Some(_) => break,
            }
            self.vm.host.owed = 0;
            self.vm.host.board.catch_up(io);
            self.advance(self.vm.host.board.now + 1, io);
        }
        Err(Error::refused("it does not come back to READY"))
    }

    /// Puts the first unit and all machine code into memory, and gives the command that starts them.
    fn load_units(&mut self, units: &[Unit], setup: &Setup, io: &mut Io) -> Result<String> {
        let start = self.vm.word(self.vm.map().text_start);
        let call = |address: u16| format!("SYS{address}");
        let (text, command) = match units.first().map(|unit| &unit.body) {
            Some(Body::Basic(file)) => {
                // A listing that only pokes machine code in is followed by the SYS that the article asks for.
                self.vm.follow_up =
                    setup.start.filter(|_| !setup.prompt).map(|address| call(address).into_bytes());
                (file.get(2..).unwrap_or_default().to_vec(), "RUN".into())
            }
            Some(Body::Code { segments, lines, .. }) => {
                self.vm.host.source = SourceMap::new(lines);
                let is_basic = segments.iter().map(|segment| segment.start).min() == Some(start);
                let text = if is_basic { formats::file_of(&units[0]).1.split_off(2) } else { vec![0; 2] };
                (text, entry(&units[0], setup, start).map_or("RUN".into(), call))
            }
            Some(Body::Data(_)) => return Err(Error::refused("a data file cannot be run")),
            None => (vec![0; 2], "RUN".into()),
        };
        let end = usize::from(start) + text.len();
        let fits = self.vm.host.kind() == Kind::C64
            || (usize::from(start)..end).all(|at| at < 0x1_0000 && self.vm.host.board.is_ram(at as u16));
        if !fits || self.vm.install(&text, io).is_err() {
            return Err(Error::refused(format!(
                "the program's {} bytes do not fit in the machine's memory",
                text.len()
            )));
        }
        let text = start..u16::try_from(end).unwrap_or(u16::MAX);
        let others = units.iter().skip(1).flat_map(segments).filter(|it| is_harmless(it, text.clone()));
        for Segment { start, bytes } in units.iter().take(1).flat_map(segments).chain(others) {
            (*start..=u16::MAX)
                .zip(bytes)
                .for_each(|(address, &byte)| self.vm.host.board.write(address, byte, io));
        }
        Ok(command)
    }
}

/// The moment at which a person typed RUN shows in the clock and in the timer that RND(0) reads.
fn seed_clocks(system: &mut System, mut chance: Chance, io: &mut Io) {
    let [_, clock @ ..] = (300 + chance.below(3600) as u32).to_be_bytes();
    system.set_bytes(system.map().clock, clock);
    // The timer is started at a count of its own, and then gets its latch back.
    let (counter, latch, restart) = match system.kind() {
        Kind::C64 => (0xDC04, 0xDC04, Some((0xDC0E, 0x11))),
        Kind::Vic20 => (0x9114, 0x9116, None),
        Kind::Pet => (0xE844, 0xE846, None),
    };
    let period = system.board.peek_word(latch);
    let count = chance.below(period.into()) as u16;
    let word_at = |address: u16, word: u16| (address..).zip(word.to_le_bytes());
    for (address, byte) in word_at(counter, count).chain(restart).chain(word_at(latch, period)) {
        system.board.write(address, byte, io);
    }
}

/// Where machine code is called. Code that lies where BASIC starts is taken to begin with a line, and is RUN.
pub fn entry(unit: &Unit, setup: &Setup, basic: u16) -> Option<u16> {
    let Body::Code { segments, entry, .. } = &unit.body else { return None };
    let is_basic = segments.iter().map(|segment| segment.start).min() == Some(basic);
    setup.start.or(*entry).or(segments.first().map(|segment| segment.start).filter(|_| !is_basic))
}

/// Whether a segment spares the system's variables and this BASIC text.
pub fn is_harmless(segment: &Segment, text: Range<u16>) -> bool {
    let end = usize::from(segment.start) + segment.bytes.len();
    segment.start >= FIRST_FREE && (segment.start >= text.end || end <= text.start.into())
}

pub fn segments(unit: &Unit) -> &[Segment] {
    if let Body::Code { segments, .. } = &unit.body { segments } else { &[] }
}

/// A VIC-20 gets what was asked for, or else what the addresses of the program's parts call for.
fn expansion(kind: Kind, program: &Program, setup: &Setup) -> Result<Expansion> {
    if let (Kind::Vic20, Some(kilobytes)) = (kind, setup.memory) {
        let refusal = || {
            Error::refused(
                "a VIC-20 takes 0, 3, 8, 16, 24 or 32 kilobytes more, or one of the last four plus 3",
            )
        };
        return Expansion::of_kilobytes(kilobytes).ok_or_else(refusal);
    }
    let [_, with_3k, with_8k] = VIC_STARTS;
    let mut fitted = Expansion::default();
    for unit in &program.units {
        let file = formats::file_of(unit).1;
        let (Some(&start), false) = (file.first_chunk(), matches!(unit.body, Body::Data(_))) else {
            continue;
        };
        let (start, is_basic) = (u16::from_le_bytes(start), matches!(unit.body, Body::Basic(_)));
        let end = usize::from(start) + file.len() - 2;
        fitted.low |= (with_3k - 1..0x1000).contains(&start) || start < with_3k && end > 0x400;
        if start == with_8k || end > if is_basic { 0x1E00 } else { 0x2000 } && start < 0x8000 {
            fitted.blocks = fitted.blocks.max(3);
        } else if start >= 0xA000 {
            fitted.blocks = 4;
        }
    }
    Ok(fitted)
}
