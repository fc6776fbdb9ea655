//! From a program to a machine that has just been told to run it.

use typein_machine::{Body, Disk, Error, Io, Machine, Program, Result, Segment, Setup, Stop, Unit};
use typein_mos6502::SourceMap;

use super::Computer;
use crate::addresses::{BASTOP, MEMLO};
use crate::basic::Language;
use crate::basic::image::Image;
use crate::basic::line::Token;
use crate::board::Hardware;
use crate::chips::Standard;
use crate::formats;
use crate::os::{Loader, Os, rom};

/// Where free memory starts on a bare machine, and when DOS 2 is loaded.
const WITHOUT_DOS: u16 = 0x0700;
const WITH_DOS: u16 = 0x1CFC;
/// The same when Turbo-BASIC XL is loaded too.
const WITH_TURBO: u16 = 0x3629;

/// How long a command that is typed before loading may take, in seconds.
const PATIENCE: f64 = 60.0;

pub fn boot(language: Language, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Computer> {
    let first = program.units.first().map(|unit| &unit.body);
    let mut os = Os::default();
    os.has_basic = setup.prompt || !setup.before.is_empty() || !matches!(first, Some(Body::Code { .. }));
    os.language = language;
    os.memory_start = match first.is_none_or(uses_disk) {
        _ if os.has_basic && language.is_turbo() => WITH_TURBO,
        true => WITH_DOS,
        false => WITHOUT_DOS,
    };
    let standard = if setup.pal { Standard::Pal } else { Standard::Ntsc };
    let mut computer = Computer::new(Box::new(Hardware::new(rom::image(), standard, setup.seed)), os);
    computer.os.files.tape = lend_parts(program, disk)?.into_iter().skip(1).collect();

    let mut io = Io { disk: std::mem::take(disk), ..computer.idle_io() };
    let started = start(&mut computer, program, setup, &mut io);
    *disk = io.disk;
    started.map(|()| computer)
}

fn start(computer: &mut Computer, program: &Program, setup: &Setup, io: &mut Io) -> Result<()> {
    computer.operate(io, |basic| {
        basic.system.switch_on();
        if basic.system.os.has_basic {
            basic.start();
        }
    });
    for command in &setup.before {
        type_first(computer, command, io)?;
    }
    computer.hardware.restart_clock();
    computer.os.stays_on = setup.prompt;
    let Some((first, others)) = program.units.split_first() else { return Ok(()) };
    match &first.body {
        Body::Basic(file) => start_basic(computer, file, others, io),
        Body::Code { segments, entry, lines } => {
            computer.source = SourceMap::new(lines);
            computer.os.loader = Loader::new(segments, setup.start.or(*entry));
            computer.operate(io, |basic| match setup.prompt {
                true => segments.iter().for_each(|segment| basic.system.load_segment(segment)),
                false => basic.system.load_segments(),
            });
            Ok(())
        }
        Body::Data(_) => Err(Error::refused("this file holds data, not a program")),
    }
}

/// Runs a direct command to its end.
fn type_first(computer: &mut Computer, command: &str, io: &mut Io) -> Result<()> {
    let typed = computer.operate(io, |basic| basic.type_line(&command.to_uppercase()));
    let stop = computer.run(computer.now() + computer.clock().ticks(PATIENCE), io);
    let printed = io.output.take();
    let cause = match stop.fault() {
        Some(fault) => &fault.message,
        None if typed.is_err() || printed.starts_with("ERROR-") => "it is not Atari BASIC",
        None if stop == Stop::End => {
            computer.operate(io, |basic| basic.return_to_prompt());
            return Ok(());
        }
        None => "it does not finish",
    };
    Err(Error::refused(format!("`{command}` cannot be typed first: {cause}")))
}

fn start_basic(computer: &mut Computer, file: &[u8], others: &[Unit], io: &mut Io) -> Result<()> {
    computer.operate(io, |basic| {
        basic.system.clear_editor();
        let mut started = basic.install(file);
        // Machine code that was listed with the program is loaded too, wherever that does the program no harm.
        let taken = basic.system.word(MEMLO)..basic.system.word(BASTOP);
        let harms = |segment: &Segment| {
            (segment.start..=u16::MAX).take(segment.bytes.len()).any(|address| taken.contains(&address))
        };
        for unit in others {
            if let Body::Code { segments, .. } = &unit.body
                && !segments.iter().any(harms)
            {
                segments.iter().for_each(|segment| basic.system.load_segment(segment));
            }
        }
        if !basic.system.os.stays_on {
            started = started.and_then(|()| basic.type_line("RUN"));
        }
        started.map_err(|code| {
            Error::refused(format!("ERROR- {}: {}", code.0, code.meaning().unwrap_or_default()))
        })
    })
}

/// Puts the parts of a program that has several on the disk, and gives their names.
fn lend_parts(program: &Program, disk: &mut Disk) -> Result<Vec<String>> {
    let files = if program.units.len() > 1 { formats::files(program)? } else { Vec::new() };
    files.iter().for_each(|(name, bytes)| disk.lend(&name.to_string(), bytes));
    Ok(files.into_iter().map(|(name, _)| name.to_string()).collect())
}

/// A person would start DOS only for a program that names the disk. Others may need the memory that it takes.
fn uses_disk(body: &Body) -> bool {
    let Body::Basic(file) = body else { return true };
    let image = Image::read(file).unwrap_or_default();
    let mut tokens =
        image.lines().flat_map(|line| line.statements()).flat_map(|statement| statement.tokens());
    tokens.any(|token| matches!(token, Token::Text([b'D', b':', ..] | [b'D', b'1'..=b'8', b':', ..], _)))
}
