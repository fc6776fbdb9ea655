//! One row of a dump: an address and numbers, read as leniently as a scan needs.
//!
//! ```text
//! C000:A9 00 A8 85 FB A9 20 85 10         hexadecimal, after a colon, a dash or a space
//! .:C000 A9 00 A8 85  ....                a monitor's prompt, and its column of text
//! 49152 :169,000,168,133,251,169,122      decimal, with commas
//! ```

use std::ops::Range;

use crate::dialect::{lookalike, runs};

/// What monitors print before an address.
const PROMPTS: [&str; 6] = [">C:", ".:", ".>", ">", ":", "$"];
/// The longest row, in bytes.
const LONGEST: usize = 200;

/// A number as it is printed.
#[derive(Clone, Debug)]
pub struct Cell {
    pub span: Range<usize>,
    /// Its value, with any look-alike letters taken for digits.
    pub value: Option<u16>,
    /// Whether it is a number just as it stands.
    pub is_clean: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub radix: u32,
    pub address: Cell,
    pub cells: Vec<Cell>,
    /// Whether a colon, a dash or a prompt marks the address as one.
    pub is_marked: bool,
}

impl Row {
    pub fn read(text: &str) -> Option<Row> {
        let trimmed = Some(text.trim_start()).filter(|_| text.len() <= LONGEST)?;
        let unprompted = PROMPTS.iter().find_map(|prompt| trimmed.strip_prefix(prompt)).unwrap_or(trimmed);
        let start = text.len() - unprompted.trim_start().len();
        let end = text[start..].find([' ', '\t', ':', '-', ';']).map(|length| start + length)?;
        let width = Some(text[start..end].chars().count()).filter(|width| (3..=5).contains(width))?;
        let after = text[end..].trim_start();
        let body = text.len() - after.strip_prefix([':', '-', ';']).unwrap_or(after).len();
        let is_marked = text[body..].len() < after.len() || unprompted.len() < trimmed.len();

        let is_separator = |c: char| c.is_whitespace() || c == ',' || c == '.';
        let words: Vec<Range<usize>> = runs(&text[body..], |c| !is_separator(c))
            .map(|word| body + word.start..body + word.end)
            .collect();
        let triples = words
            .iter()
            .filter(|word| word.len() == 3 && lookalike::digits(&text[(*word).clone()], 10).is_some());
        let is_decimal =
            text[body..].matches(',').count() * 2 >= words.len() || triples.count() * 2 > words.len();
        let radix = if is_decimal && lookalike::digits(&text[start..end], 10).is_some() { 10 } else { 16 };

        let address = Cell::read(text, start..end, radix, u16::MAX);
        let cells = cells(text, &words, radix);
        let is_address = address.value.is_some() && (radix == 10 || width == 4);
        let clean = cells.iter().filter(|cell| cell.is_clean).count();
        (is_address && clean * 2 > cells.len()).then_some(Row { radix, address, cells, is_marked })
    }

    pub fn start(&self) -> u16 {
        self.address.value.unwrap_or_default()
    }

    /// The value of every number, if all can be read.
    pub fn numbers(&self) -> Option<Vec<u8>> {
        self.cells.iter().map(|cell| cell.value.map(|value| value as u8)).collect()
    }
}

impl Cell {
    fn read(text: &str, span: Range<usize>, radix: u32, most: u16) -> Cell {
        let printed = &text[span.clone()];
        let digits = lookalike::digits(printed, radix);
        let value = digits
            .as_ref()
            .and_then(|digits| u16::from_str_radix(digits, radix).ok())
            .filter(|&value| value <= most);
        Cell { span, value, is_clean: value.is_some() && digits.as_deref() == Some(printed) }
    }
}

/// The numbers among a row's words. Hexadecimal pairs may have run together, and text may follow them.
fn cells(text: &str, words: &[Range<usize>], radix: u32) -> Vec<Cell> {
    let mut cells: Vec<Cell> = Vec::new();
    for word in words {
        let gap = cells.last().map_or("", |last| &text[last.span.end..word.start]);
        let starts: Vec<usize> = text[word.clone()].char_indices().map(|(at, _)| word.start + at).collect();
        let is_pairs = radix == 16 && starts.len().is_multiple_of(2);
        let is_number = lookalike::digits(&text[word.clone()], radix).is_some();
        let is_set_off = gap.len() > 1 && cells.len() >= 4 && radix == 16;
        if (is_set_off && (starts.len() != 2 || !is_number || gap.contains('.')))
            || (!is_number && starts.len() > 4)
        {
            break;
        } else if is_pairs {
            let ends = starts.iter().skip(2).step_by(2).chain([&word.end]);
            cells.extend(
                starts.iter().step_by(2).zip(ends).map(|(&from, &to)| Cell::read(text, from..to, 16, 0xFF)),
            );
        } else if radix == 10 {
            cells.push(Cell::read(text, word.clone(), 10, 0xFF));
        } else {
            cells.push(Cell { span: word.clone(), value: None, is_clean: false });
        }
    }
    cells
}

/// The address of a monitor's command to run, `G C000`.
pub fn go_address(text: &str) -> Option<u16> {
    let digits = text.trim().trim_start_matches('.').strip_prefix(['G', 'g'])?.trim_start();
    u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 4)
}
