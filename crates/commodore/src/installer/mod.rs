//! Makes one file, which LOAD and RUN start, of a program that needs more than that.
//!
//! Such a program wants POKEs typed before it is loaded, or is machine code in several places. Its file is a line
//! with a SYS, `mover.s`, and the blocks of memory as they are when typein has booted it. The installer moves
//! those into place, and has BASIC go on with the POKEs and then RUN or SYS.

use std::collections::BTreeMap;
use std::ops::Range;

use typein_machine::{Body, Disk, Error, Medium, Program, Result, Segment, Setup, Unit};

use crate::Kind;
use crate::basic::crunch;
use crate::basic::image::{self, StoredLine};
use crate::basic::keywords::token;
use crate::basic::parser::HIGHEST_LINE;
use crate::computer::Computer;
use crate::computer::boot::{entry, is_harmless, segments};
use crate::dialect::notation;
use crate::formats::{catalog, installer_remark, prg, tape};
use crate::map::{INPUT_BUFFER, STACK};
use crate::memory::SystemRam;
use crate::os::System;

/// The bottom of the stack, which is the one place that no program is loaded to.
const RELOCATION_AREA: Range<u16> = STACK + 0x10..STACK + 0xD0;
const ENTRY_SIZE: usize = 7;
/// What the PET's input buffer holds.
const LONGEST_COMMAND: usize = 78;
/// A gap in ordinary memory is filled with zeros, up to this length.
const FILLED_GAP: usize = 1024;
/// Sets the screen up anew, on the 64 and the VIC-20.
const RESET_SCREEN: &str = "SYS58648";

/// The bytes that are to be in memory.
#[derive(Default)]
struct Memory(BTreeMap<u16, u8>);

impl Memory {
    fn put(&mut self, start: u16, bytes: &[u8]) {
        self.0.extend((start..=u16::MAX).zip(bytes.iter().copied()));
    }

    /// In the order of their addresses. Small gaps are filled where one of the `ordinary` ranges holds them.
    fn blocks(&self, ordinary: &[Range<u16>]) -> Vec<Segment> {
        let mut blocks: Vec<Segment> = Vec::new();
        for (&address, &byte) in &self.0 {
            let is_near = |block: &&mut Segment| {
                let gap = block.start + block.bytes.len() as u16..address;
                let is_ordinary =
                    ordinary.iter().any(|range| range.start <= gap.start && gap.end <= range.end);
                gap.is_empty() || gap.len() <= FILLED_GAP && is_ordinary
            };
            match blocks.last_mut().filter(is_near) {
                Some(block) => {
                    block.bytes.resize((address - block.start).into(), 0);
                    block.bytes.push(byte);
                }
                None => blocks.push(Segment { start: address, bytes: vec![byte] }),
            }
        }
        blocks
    }
}

pub fn self_contained(kind: Kind, program: &Program, setup: &Setup, medium: Medium) -> Result<Program> {
    let mut program = program.clone();
    let Some(main) = program.units.first_mut() else { return Ok(program) };
    if let (Body::Basic(file), Some(address)) = (&mut main.body, setup.start) {
        *file = ending_in_call(kind, file, address)?;
    }
    let boot = |before: &[String]| {
        let setup = Setup { before: before.to_vec(), prompt: true, ..setup.clone() };
        Computer::boot(kind, &program, &setup, &mut Disk::default()).map(Computer::into_system)
    };
    // A program that is too long for this machine is still written as it is.
    let is_plain = matches!(&program.units[..], [Unit { body: Body::Basic(_), .. }]);
    if is_plain && setup.before.is_empty() && setup.memory.is_none() {
        return Ok(program);
    }
    let (bare, booted) = (boot(&[])?, boot(&setup.before)?);
    let [usual, start, end] =
        [(&bare, bare.map().text_start), (&booted, bare.map().text_start), (&booted, bare.map().variables)]
            .map(|(system, pointer)| system.word(pointer));
    let text = booted.board.memory.ram.slice(start, end.saturating_sub(start).into());
    let ordinary =
        [usual..bare.word(bare.map().memory_top), if kind == Kind::C64 { 0xC000..0xD000 } else { 0..0 }];

    let mut code = Memory::default();
    let mut main = program.units.remove(0);
    segments(&main).iter().for_each(|segment| code.put(segment.start, &segment.bytes));
    if !matches!(&main.body, Body::Basic(file) if tape::loads(file)) {
        // Machine code that the program does not load has to come with it.
        let is_preloaded = |unit: &mut Unit| {
            !segments(unit).is_empty() && segments(unit).iter().all(|it| is_harmless(it, start..end))
        };
        for unit in program.units.extract_if(.., is_preloaded) {
            segments(&unit).iter().for_each(|segment| code.put(segment.start, &segment.bytes));
        }
    }
    let entry = entry(&main, setup, start);
    match (&code.blocks(&ordinary)[..], entry) {
        ([], None) if setup.before.is_empty() => {
            let has_moved = setup.memory.is_some();
            main.body =
                if has_moved { Body::Basic([&start.to_le_bytes(), text].concat()) } else { main.body };
        }
        ([block], None) if setup.before.is_empty() && block.start == start => {
            main.body = Body::Basic([&start.to_le_bytes(), &block.bytes[..]].concat());
        }
        ([block], Some(entry)) if setup.before.is_empty() && is_loadable(block, entry, usual, medium) => {
            main.body = Body::Code { segments: vec![block.clone()], entry: Some(entry), lines: Vec::new() };
            if medium == Medium::Disk {
                let starter = starter(kind, &main, entry, usual);
                program.units.insert(0, std::mem::replace(&mut main, starter));
            }
        }
        _ => {
            let mut memory = Memory::default();
            memory.put(start.saturating_sub(1), &[&[0], text].concat());
            memory.0.extend(&code.0);
            add_command(&booted, setup, entry, start..end, &mut memory)?;
            main.body = Body::Basic(file(&bare, &memory.blocks(&ordinary), ordinary[0].clone())?);
        }
    }
    program.units.insert(0, main);
    Ok(program)
}

/// Whether machine code will do as a plain file. By itself, that starts at its first byte. On a disk, it must spare
/// the system's variables and the starter.
fn is_loadable(block: &Segment, entry: u16, basic: u16, medium: Medium) -> bool {
    match medium {
        Medium::File => entry == block.start,
        Medium::Disk => is_harmless(block, basic - 1..basic + 0x100),
        Medium::Tape | Medium::Group => false,
    }
}

fn basic_file(kind: Kind, start: u16, lines: [&[u8]; 2]) -> Vec<u8> {
    let tokens = lines.map(|codes| crunch::typed(kind, codes));
    image::file(
        start,
        [10, 20].into_iter().zip(&tokens).map(|(number, tokens)| StoredLine { number, tokens }),
    )
}

/// A BASIC program that loads machine code from the disk and calls it. LOAD starts it again, with A still set.
fn starter(kind: Kind, code: &Unit, entry: u16, start: u16) -> Unit {
    let name = prg::name_of(code);
    let load = [b"IFA=0THENA=1:LOAD\"", &name[..], b"\",8,1"].concat();
    let file = basic_file(kind, start, [&load, format!("SYS{entry}").as_bytes()]);
    let name = catalog::spell(&name[name.len().saturating_sub(catalog::LONGEST_NAME - 4)..]);
    Unit { name: format!("RUN {name}"), body: Body::Basic(file) }
}

/// A program that only pokes machine code in, with the SYS that was to follow it as its last line.
fn ending_in_call(kind: Kind, file: &[u8], address: u16) -> Result<Vec<u8>> {
    let (last, mut stored) = (HIGHEST_LINE as u16, image::lines(file));
    let jump = crunch::typed(kind, format!("GOTO{last}").as_bytes());
    let redirected = |line: StoredLine| {
        let mut tokens = line.tokens.to_vec();
        let ends = Vec::from_iter(line.keywords().filter(|(_, it)| matches!(*it, token::END | token::NEW)));
        ends.into_iter().rev().for_each(|(at, _)| _ = tokens.splice(at..=at, jump.iter().copied()));
        (line.number, tokens)
    };
    let mut lines = Vec::from_iter(stored.by_ref().map(redirected));
    if stored.rest.len() > 2 || lines.iter().any(|line| line.0 == last) {
        return Err(Error::refused(format!(
            "the program has no room for the SYS {address} that must follow it"
        )));
    }
    lines.push((last, crunch::typed(kind, format!("SYS{address}").as_bytes())));
    let start = file.first_chunk().copied().map_or(0, u16::from_le_bytes);
    Ok(image::file(start, lines.iter().map(|(number, tokens)| StoredLine { number: *number, tokens })))
}

/// Adds the command that follows the move, and the pointers that it needs.
///
/// A SYS among the statements restarts the screen or BASIC, which would erase the program. So it is left out, and
/// what it did to BASIC's pointers is taken from the machine on which it was typed.
fn add_command(
    booted: &System,
    setup: &Setup,
    entry: Option<u16>,
    text: Range<u16>,
    memory: &mut Memory,
) -> Result<()> {
    let (map, mut restarts) = (booted.map(), false);
    let mut statements = setup.after_loading(|statement| {
        let statement = statement.to_uppercase().replace(' ', "");
        let poked = statement.strip_prefix("POKE").and_then(|rest| rest.split(',').next()?.parse().ok());
        let is_call = statement.starts_with("SYS");
        restarts |= is_call;
        // Loading would have undone these.
        !is_call
            && poked.is_none_or(|at| !text.contains(&at) && at != map.variables && at != map.variables + 1)
    });
    statements.extend((restarts && booted.kind() != Kind::Pet).then(|| RESET_SCREEN.into()));
    statements.push(entry.map_or("RUN".into(), |address| format!("SYS{address}")));
    let mut codes = Vec::new();
    notation::read(&format!(":CLR:{}", statements.join(":")), |stroke| codes.push(stroke.code));
    let command = [&crunch::typed(booted.kind(), &codes)[..], &[0; 3]].concat();

    let mut own = Memory::default();
    own.put(INPUT_BUFFER, &command);
    own.put(map.text, &INPUT_BUFFER.to_le_bytes());
    for &pointer in &[map.variables, map.text_start, map.memory_top][..if restarts { 3 } else { 1 }] {
        own.put(pointer, &booted.bytes::<2>(pointer));
    }
    if command.len() > LONGEST_COMMAND {
        return Err(Error::refused("what must be typed before loading is too long for a file to carry"));
    }
    let mut needed = own.0.keys().copied().chain(map.index..map.index + 4).chain(STACK..INPUT_BUFFER);
    if let Some(address) = needed.find(|address| memory.0.contains_key(address)) {
        return Err(Error::refused(format!(
            "the code lies at ${address:04X}, which BASIC needs to start it"
        )));
    }
    memory.0.extend(own.0);
    Ok(())
}

/// The file that installs these blocks, on a machine whose BASIC has this `room`.
fn file(system: &System, blocks: &[Segment], room: Range<u16>) -> Result<Vec<u8>> {
    let kind = system.kind();
    let head = |entry: u16| {
        basic_file(kind, room.start, [format!("SYS{entry}").as_bytes(), installer_remark(kind).as_bytes()])
    };
    // BASIC starts at an address of four digits on every machine.
    let entry = room.start + head(room.start).len() as u16 - 2;
    let size = (ENTRY_SIZE * blocks.len()).min(RELOCATION_AREA.len()) as u16;
    let symbols = [
        ("ENTRY", entry),
        ("RELOCATED", RELOCATION_AREA.start),
        ("FROM", system.map().index),
        ("SIZE", size),
    ];
    let assembly = kind.target().assembler().symbols(symbols).assemble(include_str!("mover.s"));
    let table_start = assembly.symbol("TABLE").filter(|_| assembly.errors.is_empty());
    if table_start.is_none_or(|table| table + size > RELOCATION_AREA.end) {
        return Err(Error::refused("the code lies in too many places for one file"));
    }
    let mut file = head(entry);
    file.extend(assembly.segments.into_iter().flat_map(|segment| segment.bytes));

    let mut from = usize::from(room.start) + file.len() - 2 + usize::from(size);
    let (mut downward, mut upward) = (Vec::new(), Vec::new());
    for Segment { start, bytes } in blocks {
        // A block that moves up is copied from its end, and after those above it.
        let (moves, skipped, step) = if usize::from(*start) > from {
            (&mut upward, bytes.len() - 1, 0xFF)
        } else {
            (&mut downward, 0, 1)
        };
        let words = [from + skipped, usize::from(*start) + skipped, bytes.len().wrapping_neg()];
        moves.push([words.map(|word| (word as u16).to_le_bytes()).as_flattened(), &[step]].concat());
        from += bytes.len();
    }
    if from > room.end.into() {
        return Err(Error::refused(
            "the program and its start-up do not fit in the machine's memory together",
        ));
    }
    file.extend(downward.into_iter().chain(upward.into_iter().rev()).flatten());
    file.extend(blocks.iter().flat_map(|block| &block.bytes));
    Ok(file)
}
