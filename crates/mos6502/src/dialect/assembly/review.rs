//! Doubts about a listing that assembles: columns that disagree with the code, and memory that is read but
//! never written.

use std::collections::BTreeSet;

use typein_machine::{Address, Finding, Kind, Line};

use super::layout::{Layout, Row};
use super::tokens::{places, tokens};
use crate::dialect::Target;
use crate::dialect::target::{SYSTEM_AREA, holds};
use crate::disassembler::{Instruction, hex};
use crate::opcodes::{Access, Mode};

/// The sizes of the system's buffers, which programs borrow. Anything smaller is a variable that the system
/// keeps, and anything larger is a screen or the like.
const BUFFER_SIZES: std::ops::Range<u16> = 16..255;
/// How many of a statement's bytes a finding quotes.
const SHOWN_BYTES: usize = 8;

pub fn review(lines: &[Line], layout: &Layout, target: &Target) -> Vec<Finding> {
    let mut findings = wrong_addresses(lines, layout);
    // Where addresses are wrong, so are the printed bytes of every instruction that names one.
    if findings.is_empty() {
        findings.extend(lines.iter().zip(&layout.rows).filter_map(|(line, row)| wrong_bytes(line, row)));
    }
    findings.extend(never_written(lines, layout, target));
    findings
}

/// One finding wherever the printed addresses part from the true ones.
fn wrong_addresses(lines: &[Line], layout: &Layout) -> Vec<Finding> {
    let printed: Vec<(&Line, &Row, i32)> =
        lines.iter().zip(&layout.rows).filter_map(|(line, row)| Some((line, row, row.drift()?))).collect();
    let mut findings = Vec::new();
    let mut usual = 0;
    for (index, &(line, row, drift)) in printed.iter().enumerate() {
        let Some((address, span)) = row.columns.address.clone() else { continue };
        let actual = i32::from(address) - drift;
        let actual = if layout.radix == 16 { format!("{actual:04X}") } else { actual.to_string() };
        let finding = |why: String| Finding::at(Kind::Suspect, line, span.clone(), why);
        if row.lost > 0 {
            let why = format!("the addresses skip {} bytes here, so a line seems to be lost", row.lost);
            findings.push(Finding::at(Kind::Unresolved, line, span.clone(), why));
        }
        if drift == usual || drift == 0 {
            usual = drift;
        } else if printed.get(index + 1).is_some_and(|next| next.2 == drift) {
            let way = if drift < 0 { "low" } else { "high" };
            let count = drift.abs();
            findings.push(finding(format!(
                "the code puts this line at {actual}: the addresses from here on are {count} too {way}"
            )));
            usual = drift;
        } else {
            findings.push(finding(format!("the code puts this line at {actual}")).reading(actual));
        }
    }
    findings
}

fn wrong_bytes(line: &Line, row: &Row) -> Option<Finding> {
    let ([statement], [placed]) = (&row.reading.statements[..], &row.placed[..]) else { return None };
    if !row.problems.is_empty() || placed.bytes.starts_with(&row.columns.bytes) {
        return None;
    }
    let first = &placed.bytes[..placed.bytes.len().min(SHOWN_BYTES)];
    let why = format!("this assembles to {}, which are not the printed bytes", hex(first));
    let finding = Finding::at(Kind::Suspect, line, statement.span.clone(), why);
    Some(match row.printed_instruction() {
        Some(printed) => finding.reading(printed.to_string()),
        None => finding,
    })
}

/// The first read of each address that neither the program nor the system gives a value.
fn never_written(lines: &[Line], layout: &Layout, target: &Target) -> Vec<Finding> {
    let is_indexed = |code: &Instruction| matches!(code.mode, Mode::AbsoluteX | Mode::AbsoluteY);
    let stores: Vec<Instruction> = layout
        .code()
        .filter(|code| matches!(code.mnemonic.access(), Access::Write | Access::Modify))
        .collect();
    let writes_anywhere = stores.iter().any(|store| matches!(store.mode, Mode::IndirectX | Mode::IndirectY));
    if writes_anywhere || !layout.assembly.errors.is_empty() {
        return Vec::new();
    }
    let mut given = vec![false; 0x1_0100];
    for store in &stores {
        given[store.operand.into()..][..if is_indexed(store) { 0x100 } else { 1 }].fill(true);
    }
    let has_value = |address: u16| {
        let is_system = |known: &Address| !BUFFER_SIZES.contains(&(known.last - known.first));
        !(0x0200..SYSTEM_AREA).contains(&address)
            || given[usize::from(address)]
            || holds(&layout.assembly.segments, address)
            || Address::find(target.addresses, address).is_some_and(is_system)
            || target.symbols.iter().any(|&(_, value)| value == address)
    };
    let mut reported = BTreeSet::new();
    let mut findings = Vec::new();
    for (line, row) in lines.iter().zip(&layout.rows) {
        for read in row.code().filter(|code| code.mnemonic.access() == Access::Read && code.length() == 3) {
            // A loop that counts from 1 names the byte before its table.
            let is_set =
                has_value(read.operand) || (is_indexed(&read) && has_value(read.operand.wrapping_add(1)));
            if !is_set && reported.insert(read.operand) {
                let why = format!(
                    "${:04X} is read but never written: something else must set it first",
                    read.operand
                );
                let start = row.reading.statements.first().map_or(0, |first| first.span.start);
                let operand = places(&line.text, &tokens(&line.text, &row.reading)).next();
                findings.push(Finding::at(
                    Kind::Suspect,
                    line,
                    operand.unwrap_or(start..row.reading.end()),
                    why,
                ));
            }
        }
    }
    findings
}
