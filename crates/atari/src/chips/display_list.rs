//! Display lists as people write them: `BLK 8`, `CHR 6 LMS HSC`, `MAP 14 DLI`, `JVB`.
//!
//! The assembler reads this notation, with an address after any instruction that takes one, and `explain` shows
//! a running program's list in it.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on ANTIC.

use std::fmt;

use typein_machine::Table;
use typein_mos6502::Pseudo;

use super::Memory;
use super::antic::{
    self, Antic, DLI, Extent, HSC, Instruction, JVB, LIST_WRAP, LMS, SCREEN_WRAP, VISIBLE_LINES, VSC,
};

const OPTIONS: [(&str, u8); 4] = [("LMS", LMS), ("HSC", HSC), ("VSC", VSC), ("DLI", DLI)];

/// A `JMP` that follows a line of a list is ANTIC's, and any other is the processor's.
pub const NOTATION: Pseudo =
    Pseudo { names: &["BLK", "CHR", "MAP", "JVB"], before_jump: &["BLK", "CHR", "MAP"], expand };

fn expand(name: &str, operand: &str) -> Result<String, String> {
    let mut words = operand.split([' ', ',', '\t']).filter(|word| !word.is_empty());
    let mut number = |first: u8, last: u8| {
        let number =
            words.next().and_then(|word| word.parse().ok()).filter(|number| (first..=last).contains(number));
        number.ok_or_else(|| format!("{name} takes a number from {first} to {last}"))
    };
    let mut instruction = Instruction(match name {
        "BLK" => (number(1, 8)? - 1) << 4,
        "CHR" => number(2, 7)?,
        "MAP" => number(8, 15)?,
        "JVB" => JVB,
        _ => antic::JMP,
    });
    let mut address = None;
    for word in words {
        match OPTIONS.iter().find(|option| option.0.eq_ignore_ascii_case(word)) {
            Some(&(_, bit)) if bit == DLI || instruction.shows_playfield() => instruction.0 |= bit,
            Some(_) => return Err(format!("{name} can have no option but DLI")),
            None if address.is_none() && instruction.has_address() => address = Some(word),
            None => return Err(format!("{word} is none of LMS, HSC, VSC and DLI")),
        }
    }
    Ok(format!(".BYTE {}", instruction.0)
        + &address.map(|address| format!("\n.WORD {address}")).unwrap_or_default())
}

impl fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mode() {
            0 => write!(formatter, "BLK {}", self.height())?,
            1 => formatter.write_str(if self.is_jvb() { "JVB" } else { "JMP" })?,
            mode @ 2..=7 => write!(formatter, "CHR {mode}")?,
            mode => write!(formatter, "MAP {mode}")?,
        }
        let mut options =
            OPTIONS.iter().filter(|&&(_, bit)| if bit == DLI { self.interrupts() } else { self.has(bit) });
        options.try_for_each(|(name, _)| write!(formatter, " {name}"))
    }
}

/// One instruction of a list, and what it comes to.
#[derive(Clone, Debug)]
pub struct Entry {
    pub address: u16,
    pub instruction: Instruction,
    /// Where a jump goes, or where a mode line's screen memory starts.
    pub target: u16,
    pub extent: Extent,
    pub first_line: u16,
    pub height: u16,
}

/// The list that ANTIC last began, up to its JVB or a little past the bottom of the screen. With the screen
/// switched off, it is read as it would be shown.
pub fn walk(antic: &Antic, memory: &Memory) -> Vec<Entry> {
    const NORMAL_WIDTH: u8 = 2;
    const BEYOND: u16 = 2 * VISIBLE_LINES.end;
    let control = if antic.shows_playfield() { antic.control } else { NORMAL_WIDTH };
    let (mut address, mut screen, mut line) = (antic.list_start, 0, VISIBLE_LINES.start);
    let mut entries: Vec<Entry> = Vec::new();
    while line < BEYOND && entries.last().is_none_or(|last| !last.instruction.is_jvb()) {
        let [first, low, high] = [0, 1, 2].map(|step| memory[antic::wrapping(address, step, LIST_WRAP)]);
        let instruction = Instruction(first);
        let target = if instruction.has_address() { u16::from_le_bytes([low, high]) } else { screen };
        let extent = Extent::of(instruction, control, antic.horizontal_scroll).unwrap_or_default();
        let was_scrolling = entries.last().is_some_and(|last| last.instruction.has(VSC));
        let height = match (was_scrolling, instruction.has(VSC)) {
            (false, true) => (instruction.height() - 1).wrapping_sub(antic.vertical_scroll) % 16 + 1,
            (true, false) => antic.vertical_scroll + 1,
            _ => instruction.height(),
        };
        let entry = Entry { address, instruction, target, extent, first_line: line, height: height.into() };
        if instruction.is_jump() {
            address = target;
        } else {
            address = antic::wrapping(address, entry.size(), LIST_WRAP);
            screen = antic::wrapping(target, entry.extent.bytes as u16, SCREEN_WRAP);
        }
        line += entry.height;
        entries.push(entry);
    }
    entries
}

impl Entry {
    fn size(&self) -> u16 {
        if self.instruction.has_address() { 3 } else { 1 }
    }

    /// Whether the next instruction, or part of this one, lies in another block of 1K.
    fn crosses_list_boundary(&self) -> bool {
        self.address % LIST_WRAP + self.size() - u16::from(self.instruction.is_jump()) >= LIST_WRAP
    }

    fn screen_end(&self) -> u16 {
        self.target % SCREEN_WRAP + self.extent.bytes as u16
    }
}

/// The list with each run of like instructions on one row, and what is wrong with it.
pub fn table(antic: &Antic, memory: &Memory) -> Table {
    let entries = walk(antic, memory);
    let runs = entries
        .chunk_by(|above, below| above.instruction == below.instruction && !below.instruction.has_address());
    let rows = runs.map(|run| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let instruction = first.instruction;
        let lines = match last.first_line + last.height - 1 {
            _ if instruction.is_jvb() => String::new(),
            end if end == first.first_line => end.to_string(),
            end => format!("{}-{end}", first.first_line),
        };
        let times = if run.len() > 1 { run.len().to_string() } else { String::new() };
        let target = if instruction.mode() == 0 { String::new() } else { first.target.to_string() };
        [first.address.to_string(), instruction.0.to_string(), instruction.to_string(), times, target, lines]
    });
    let columns = &["Address", "Byte", "Instruction", "Times", "Memory", "Scan lines"];
    Table { warnings: warnings(antic, &entries), ..Table::new(columns, rows) }
}

fn warnings(antic: &Antic, entries: &[Entry]) -> Vec<String> {
    let mut warnings = Vec::new();
    if !antic.shows_playfield() {
        warnings.push("the screen is switched off: POKE 559,34 shows it".into());
    }
    match entries
        .last()
        .filter(|last| last.instruction.is_jvb())
        .map(|last| last.first_line - VISIBLE_LINES.start)
    {
        None => warnings.push("the list has no JVB, so ANTIC runs on into whatever follows it".into()),
        Some(lines) if usize::from(lines) > VISIBLE_LINES.len() => {
            warnings.push(format!("the list is too tall: it makes {lines} scan lines, and there are 240"));
        }
        Some(_) => {}
    }
    let shown = || entries.iter().filter(|entry| VISIBLE_LINES.contains(&entry.first_line));
    if let Some(entry) = shown().find(|entry| entry.crosses_list_boundary()) {
        warnings.push(format!("the list crosses a 1K boundary after {} without a JMP", entry.address));
    }
    let rows: Vec<_> = shown().filter(|entry| entry.instruction.shows_playfield()).collect();
    for (index, row) in rows.iter().enumerate() {
        let follows_end =
            index > 0 && rows[index - 1].screen_end() == SCREEN_WRAP && !row.instruction.has(LMS);
        if row.screen_end() > SCREEN_WRAP || follows_end {
            warnings.push(format!(
                "screen memory crosses a 4K boundary at scan line {} without an LMS",
                row.first_line
            ));
        }
    }
    if rows.first().is_some_and(|first| !first.instruction.has(LMS)) {
        warnings.push("the first mode line has no LMS, so its screen memory is not known".into());
    }
    if shown().any(|entry| entry.instruction.interrupts()) && !antic.takes_list_interrupts() {
        warnings.push("the list has a DLI, but DLIs are off: POKE 54286,192 turns them on".into());
    }
    warnings
}
