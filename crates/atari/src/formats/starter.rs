//! What it takes for a written program to start as it does in typein.
//!
//! Statements that are to be typed before loading become its first lines. Where they move the start of BASIC's memory,
//! or machine code must be in memory already, a program of its own does that and then runs the first part.

use typein_machine::{Body, Disk, Error, Line, Medium, Model, Program, Result, Segment, Setup, Unit};

use super::{FileName, loader, mentions};
use crate::addresses::{BASTOP, LOMEM};

/// Where BASIC's text starts at the latest, which is above DOS.
const HIGHEST_START: usize = 0x1E00;
const BYTES_TO_A_LINE: usize = 24;

pub fn self_contained(
    model: &dyn Model,
    program: &Program,
    setup: &Setup,
    medium: Medium,
) -> Result<Program> {
    let mut program = program.clone();
    let file = match program.units.first_mut().map(|main| &mut main.body) {
        Some(Body::Basic(file)) => file.clone(),
        Some(Body::Code { entry, .. }) => {
            *entry = setup.start.or(*entry);
            return setup.as_first_lines(model, &program);
        }
        _ => return Ok(program),
    };
    if setup.before.is_empty() && program.units.len() == 1 {
        return Ok(program);
    }
    let text_with = |before: &[String]| {
        let setup = Setup { before: before.to_vec(), prompt: true, ..setup.clone() };
        let machine = model.boot(&program, &setup, &mut Disk::default())?;
        let word = |at: u16| u16::from_le_bytes([at, at + 1].map(|at| machine.peek(at).unwrap_or(0)));
        Ok(usize::from(word(LOMEM))..word(BASTOP).into())
    };
    let (usual, text) = (text_with(&[])?, text_with(&setup.before)?);
    let is_preloaded = |unit: &mut Unit| {
        let is_named = mentions(&file, &format!(":{}", FileName::nearest(&unit.name)));
        let is_clear = |segments: &[Segment]| !segments.iter().any(|segment| overlaps(segment, &text));
        medium != Medium::File
            && !is_named
            && matches!(&unit.body, Body::Code { segments, .. } if is_clear(segments))
    };
    let code = Vec::from_iter(program.units.extract_if(.., is_preloaded));
    match setup.as_first_lines(model, &program) {
        Ok(program) if usual.start == text.start && code.is_empty() => Ok(program),
        _ if medium == Medium::File => Err(Error::refused(format!(
            "{} must be typed before it is loaded, which only a disk or a tape can do for it; write an .atr",
            setup.before.join(" and ")
        ))),
        _ => {
            program.units.insert(0, starter(model, &program.units[0], setup, &code, medium)?);
            Ok(program)
        }
    }
}

fn overlaps(segment: &Segment, range: &std::ops::Range<usize>) -> bool {
    usize::from(segment.start) < range.end && usize::from(segment.start) + segment.bytes.len() > range.start
}

fn starter(model: &dyn Model, main: &Unit, setup: &Setup, code: &[Unit], medium: Medium) -> Result<Unit> {
    let segments = code.iter().flat_map(|unit| match &unit.body {
        Body::Code { segments, .. } => &segments[..],
        _ => &[],
    });
    let mut rows = Vec::from_iter(setup.after_loading(|_| true).iter().map(|row| row.to_uppercase()));
    for Segment { start, bytes } in segments.clone().filter(|segment| !segment.bytes.is_empty()) {
        rows.push(format!(
            "FOR A={start} TO {}:READ B:POKE A,B:NEXT A",
            usize::from(*start) + bytes.len() - 1
        ));
        let data = |part: &[u8]| format!("DATA {}", Vec::from_iter(part.iter().map(u8::to_string)).join(","));
        rows.extend(bytes.chunks(BYTES_TO_A_LINE).map(data));
    }
    let name = FileName::nearest(&main.name).to_string();
    // The POKE presses the key that the tape waits for.
    let run =
        if medium == Medium::Tape { "POKE 764,12:RUN \"C:\"".into() } else { format!("RUN \"D:{name}\"") };
    // Some BASICs load a program at MEMLO, and some at LOMEM.
    rows.push(format!("POKE 128,PEEK(743):POKE 129,PEEK(744):{run}"));
    let lines =
        rows.iter().zip(1..).map(|(row, number)| Line { number, text: format!("{number} {row}").into() });
    let body = model.basic().build(&Vec::from_iter(lines)).0.body;
    let taken =
        loader::MEMORY.start..HIGHEST_START + if let Body::Basic(file) = &body { file.len() } else { 0 };
    if segments.clone().any(|segment| overlaps(segment, &taken)) {
        return Err(Error::refused("the machine code lies where the program that loads it would"));
    }
    Ok(Unit { name: format!("{}.GO", name.split('.').next().unwrap_or(&name)), body })
}
