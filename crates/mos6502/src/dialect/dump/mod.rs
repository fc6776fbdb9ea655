//! Rows of bytes as a [`Dialect`]: COMPUTE!'s MLX and MLX II, and the plain dumps of monitors.
//!
//! A dump starts at its first byte, unless a monitor's `G` line names another entry. One that begins as a
//! Commodore BASIC program does has no entry: it is loaded and RUN.

mod checksum;
mod gather;
mod repair;
mod row;
mod table;

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Kind, Lexicon, Line, Listing, Meaning, Segment, Token,
    Traced, Unit,
};

use super::Target;
use crate::disassembler::reachable;
use row::{Row, go_address};
use table::Table;

/// Dumps of machine code for one machine.
pub struct DumpDialect {
    target: &'static Target,
    lexicon: Lexicon,
}

impl DumpDialect {
    pub fn new(target: &'static Target) -> Self {
        DumpDialect {
            target,
            lexicon: target.lexicon(DialectKind::Dump, "a dump of machine code", Vec::new()),
        }
    }

    fn entry(&self, table: &Table, segments: &[Segment]) -> Option<u16> {
        let first = segments.first().filter(|first| !is_basic(first)).map(|first| first.start);
        table.go.or(self.target.run_address(segments)).or(first)
    }
}

impl Dialect for DumpDialect {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        let Some(row) = Row::read(line) else {
            let may_go_on =
                line.len() <= 8 && line.chars().all(|c| c.is_ascii_hexdigit() || " .:>-G".contains(c));
            return match go_address(line) {
                Some(_) => Fit::Whole,
                None if may_go_on => Fit::Prefix,
                None => Fit::Dead { at: 0 },
            };
        };
        let tokens = std::iter::once((&row.address, Token::LineNumber))
            .chain(row.cells.iter().map(|c| (c, Token::Number)));
        if let Some(facts) = facts {
            facts.extend(
                tokens
                    .clone()
                    .map(|(cell, token)| Fact { span: cell.span.clone(), meaning: Meaning::Token(token) }),
            );
        }
        match tokens.map(|(cell, _)| cell).find(|cell| !cell.is_clean) {
            None => Fit::Whole,
            Some(cell) if cell.span.end == line.len() && cell.span.len() == 1 => Fit::Prefix,
            Some(cell) => Fit::Dead { at: cell.span.start },
        }
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let table = Table::of(lines);
        let segments = table.segments();
        let entry = self.entry(&table, &segments);
        let starts = table.rows.iter().map(|(index, row)| (row.start(), lines[*index].number)).collect();
        (Body::Code { segments, entry, lines: starts }.into(), Vec::new())
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        let table = Table::of(lines);
        let mut findings = Vec::new();
        for (at, (index, row)) in table.rows.iter().enumerate() {
            let line = &lines[*index];
            let whole_row = |why: String| Finding::at(Kind::Unresolved, line, 0..line.text.len(), why);
            if table.is_ragged(at) {
                let wanted = table.stride + usize::from(table.has_checksum);
                findings.push(whole_row(format!("the row has {} numbers, not {wanted}", row.cells.len())));
            } else if let Some((scheme, numbers)) = table.scheme.zip(row.numbers())
                && !scheme.holds(row.start(), &numbers)
            {
                findings.push(whole_row(format!("the row fails its {} checksum", scheme.name())));
            }
            findings.extend(
                lost_rows(&table, at)
                    .map(|(kind, why)| Finding::at(kind, line, row.address.span.clone(), why)),
            );
        }
        if let (true, None, Some((index, row))) = (table.has_checksum, table.scheme, table.rows.first()) {
            let why =
                "the last number of each row is a checksum that typein does not know, so no row is verified";
            let span = row.cells.last().map_or(0..0, |last| last.span.clone());
            findings.push(Finding::at(Kind::Suspect, &lines[*index], span, why));
        }
        findings
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        let table = Table::of(lines);
        let segments = table.segments();
        let entries: Vec<u16> =
            self.entry(&table, &segments).or_else(|| sys_address(segments.first()?)).into_iter().collect();
        let code = segments.iter().flat_map(|segment| reachable(&segment.bytes, segment.start, &entries));
        self.target.affinity(code, &segments)
    }

    fn gather(&self, page: &[Traced], repair: bool) -> Vec<Listing> {
        gather::gather(page, repair)
    }
}

/// What is wrong if a row does not start where the one before it ends. An entry program takes no gaps.
fn lost_rows(table: &Table, at: usize) -> Option<(Kind, String)> {
    let before = at.checked_sub(1)?;
    let end = usize::from(table.rows[before].1.start()) + table.bytes(before).len();
    let start = usize::from(table.rows[at].1.start());
    let kind = if table.has_checksum { Kind::Unresolved } else { Kind::Suspect };
    match start.checked_sub(end) {
        Some(0) => None,
        Some(gap) => Some((kind, format!("the {gap} bytes from ${end:04X} are missing before this row"))),
        None => Some((Kind::Suspect, format!("the row before this one ends at ${end:04X}"))),
    }
}

/// Whether a segment starts as a Commodore BASIC program does: with a link to just after its line's zero.
fn is_basic(segment: &Segment) -> bool {
    let length = segment
        .bytes
        .first_chunk()
        .map(|&link| usize::from(u16::from_le_bytes(link).wrapping_sub(segment.start)));
    let is_linked = |length: usize| (6..=0xFF).contains(&length) && segment.bytes.get(length - 1) == Some(&0);
    segment.start & 0xFF == 1 && length.is_some_and(is_linked)
}

/// The address after the SYS with which a BASIC program starts its machine code.
fn sys_address(segment: &Segment) -> Option<u16> {
    const SYS_TOKEN: u8 = 0x9E;
    let after = segment.bytes.iter().skip(4).take(80).skip_while(|&&byte| byte != SYS_TOKEN);
    let digits = after
        .map(|&byte| char::from(byte))
        .skip_while(|c| !c.is_ascii_digit())
        .take_while(char::is_ascii_digit);
    digits.collect::<String>().parse().ok()
}
