//! How much a row of text looks like a listing, whatever its dialect.
//!
//! The scores are rough logarithms of odds. They need only be good enough to choose between two names for a
//! glyph; the grammar has its say later, in repair.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::picture::Look;
use typein_machine::split_number;

use crate::row::{is_mark, is_symbol};

const KEYWORD_LETTER: f32 = 1.2;
const LINE_NUMBER: f32 = 2.5;
const ROUND_NUMBER: f32 = 2.0;
const RISING_NUMBER: f32 = 2.0;
const STRAY_SMALL_LETTER: f32 = -3.0;
const UNMATCHED_BRACKET: f32 = -1.0;

/// Signs that only a calculator's listing has, and signs that are rare in any code.
const CALCULATOR_SIGNS: &str = "→θ≤≥≠⁻ᴇʟ²√°Δ►₁₂₃₄₅₆";
const RARE_SIGNS: &str = "\\_`{|}~£←↓↰[]'@!";
/// Reversed, these are Commodore's function keys, which strings hold far less often than moves of the cursor.
const RARE_CONTROLS: &str = "🭶🭺🭱🭴╮╰╯🭼";

/// What kind of text a row is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// BASIC, of which this row may start inside quotes. Many machines had no small letters.
    Basic {
        is_quoted: bool,
        has_small_letters: bool,
    },
    Calculator,
    Prose,
}

pub struct Sense {
    /// BASIC's keywords are in capitals, and a calculator's tokens are not.
    basic: Keywords,
    calculator: Keywords,
}

/// Words by their first two characters.
struct Keywords(BTreeMap<[u8; 2], BTreeSet<Vec<u8>>>);

impl Keywords {
    fn new<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut keywords = BTreeMap::<_, BTreeSet<_>>::new();
        for word in words.map(str::as_bytes) {
            if let Some(&start) =
                word.first_chunk::<2>().filter(|start| start.iter().all(u8::is_ascii_alphabetic))
            {
                keywords.entry(start).or_default().insert(word.to_vec());
            }
        }
        Self(keywords)
    }

    fn evidence(&self, code: &str) -> f32 {
        let (text, mut at, mut score) = (code.as_bytes(), 0, 0.0);
        while at + 1 < text.len() {
            let words = self.0.get(&[text[at], text[at + 1]]).into_iter().flatten();
            let length = words.filter(|word| text[at..].starts_with(word)).map(Vec::len).max().unwrap_or(1);
            score += KEYWORD_LETTER * (length - 1) as f32;
            at += length;
        }
        score
    }
}

impl Sense {
    pub fn new(words: &[&str]) -> Self {
        let those = |are_small: bool| {
            Keywords::new(
                words
                    .iter()
                    .map(|word| word.trim())
                    .filter(|word| word.contains(char::is_lowercase) == are_small),
            )
        };
        Self { basic: those(false), calculator: those(true) }
    }

    /// The evidence within one row.
    pub fn row(&self, row: &str, register: Register) -> f32 {
        let (is_quoted, has_small_letters) = match register {
            Register::Prose => {
                return words(row) + signs(row, |c| if is_symbol(c) { -4.0 } else { calculator(c) });
            }
            Register::Calculator => {
                return 2.0 * self.calculator.evidence(row)
                    + row.split('"').skip(1).step_by(2).map(words).sum::<f32>()
                    + signs(row, |c| if is_symbol(c) { -4.0 } else { 0.0 });
            }
            Register::Basic { is_quoted, has_small_letters } => (is_quoted, has_small_letters),
        };
        let row = row.trim_start_matches(|c| c == ' ' || is_mark(c) && !is_quoted);
        let mut score = line_number(row).map_or(0.0, |number| LINE_NUMBER + ROUND_NUMBER * roundness(number));
        if !has_small_letters {
            score += STRAY_SMALL_LETTER * row.bytes().filter(u8::is_ascii_lowercase).count() as f32;
        }
        let (mut brackets, mut is_remark) = (0, false);
        for (part, index) in row.split('"').zip(usize::from(is_quoted)..) {
            if index % 2 == 1 || is_remark {
                score += text(part, if is_remark { -2.0 } else { -0.3 });
                continue;
            }
            let (code, remark) = part.split_at(part.find("REM").map_or(part.len(), |at| at + 3));
            is_remark = code.ends_with("REM");
            score += self.basic.evidence(&code.to_ascii_uppercase()) + self::code(code) + text(remark, -2.0);
            brackets += code.matches('(').count() as i32 - code.matches(')').count() as i32;
        }
        let is_open = (row.matches('"').count() + usize::from(is_quoted)) % 2 == 1;
        score + UNMATCHED_BRACKET * (brackets.abs() + i32::from(is_open)) as f32
    }

    /// The evidence of the line numbers' order.
    pub fn order(rows: &[String]) -> f32 {
        let numbers = Vec::from_iter(rows.iter().filter_map(|row| line_number(row)));
        let rises = |pair: &&[u32]| pair[0] < pair[1] && pair[1] <= 10 * pair[0] + 10;
        RISING_NUMBER * numbers.windows(2).filter(rises).count() as f32
    }
}

pub fn line_number(row: &str) -> Option<u32> {
    let row = row.trim_start_matches(|c| c == ' ' || is_mark(c));
    let (number, body) = split_number(row);
    number.filter(|&number| number < 65536 && row[..body].ends_with(' '))
}

fn roundness(number: u32) -> f32 {
    if number.is_multiple_of(10) { 1.0 } else { 0.3 * f32::from(number.is_multiple_of(5)) }
}

/// The evidence in what stands outside quotes, apart from its keywords.
fn code(code: &str) -> f32 {
    let rarity =
        |c: char| if is_symbol(c) { -5.0 } else { calculator(c) - 2.5 * f32::from(RARE_SIGNS.contains(c)) };
    let pairs: f32 = code.as_bytes().windows(2).map(|pair| neighbours(pair[0], pair[1])).sum();
    // Numbers seldom have a point, never two, and seldom more digits than an address.
    let excess = |number: &str| match number.matches('.').count() {
        0 => number.len().saturating_sub(5).min(3) as f32,
        points => 2.0 * points as f32 - 1.2,
    };
    let numbers: f32 = code.split(|c: char| !c.is_ascii_digit() && c != '.').map(excess).sum();
    // A statement that starts with a name goes on with an equals sign.
    let assignment = |statement: &str| {
        let name = statement.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let name = name.strip_prefix("FOR").or(name.strip_prefix("LET")).unwrap_or(name).trim_start();
        let rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "$%".contains(c));
        if (1..=3).contains(&(name.len() - rest.len())) && rest.starts_with('=') { 1.5 } else { 0.0 }
    };
    signs(code, rarity) + pairs - numbers + code.split(':').map(assignment).sum::<f32>()
}

/// What speaks for or against two characters of code standing side by side.
fn neighbours(left: u8, right: u8) -> f32 {
    match (left, right) {
        (b'a'..=b'z', b'A'..=b'Z' | b'0'..=b'9') | (b'A'..=b'Z', b'a'..=b'z') => -1.0,
        (b'A'..=b'Z' | b'a'..=b'z', b'$') => 0.3,
        (b'%', b'=' | b'(' | b'+' | b')') => 0.4,
        (b'$', b'=' | b'(' | b',' | b')' | b';' | b'+' | b'&') => 0.7,
        (b'0'..=b'9', b'0'..=b'9' | b',') | (b',', b'0'..=b'9') => 0.3,
        (b'=' | b'(' | b',' | b'+', b'O' | b'o' | b'l') => -0.7,
        (b')' | b'$', b'.') | (b'.', b'A'..=b'Z' | b'(') => -1.0,
        (b'<', b'>' | b'=') | (b'>', b'=') | (b';' | b')', b':') => 0.7,
        (b'(', b'>' | b'=' | b')') => -1.5,
        _ => 0.0,
    }
}

/// The evidence in a string or a remark, in which a graphic has these odds.
fn text(text: &str, symbol: f32) -> f32 {
    let unmatched =
        |[open, close]: [char; 2]| text.matches(open).count().abs_diff(text.matches(close).count());
    let symbol =
        |c: char| symbol - 2.0 * f32::from(Look::of(c).reversed && RARE_CONTROLS.contains(Look::of(c).shape));
    let rarity =
        |c: char| if is_symbol(c) { symbol(c) } else { calculator(c) - f32::from("\\_`|~".contains(c)) };
    // Symbols come in runs.
    let runs = text.chars().zip(text.chars().skip(1)).filter(|&(a, b)| is_symbol(a) && is_symbol(b)).count();
    runs as f32
        + words(text)
        + signs(text, rarity)
        + UNMATCHED_BRACKET * (unmatched(['{', '}']) + unmatched(['(', ')'])) as f32
}

/// Words are of letters or of digits, and small letters follow capitals.
fn words(text: &str) -> f32 {
    let odds = |pair: &[u8]| match (pair[0], pair[1]) {
        (b'0'..=b'9', b'A'..=b'Z' | b'a'..=b'z') | (b'A'..=b'Z' | b'a'..=b'z', b'0'..=b'9') => -1.2,
        (b'a'..=b'z', b'A'..=b'Z') => -1.2,
        (b'A'..=b'Z', b'a'..=b'z') => -0.3,
        _ => 0.0,
    };
    // An address in hexadecimal is of both.
    let is_address =
        |part: &str| part.len() >= 4 && part.bytes().take(4).all(|byte| byte.is_ascii_hexdigit());
    let parts = text
        .split('$')
        .enumerate()
        .map(|(at, part)| if at > 0 && is_address(part) { &part[4..] } else { part });
    parts.flat_map(|part| part.as_bytes().windows(2)).map(odds).sum()
}

fn calculator(character: char) -> f32 {
    if CALCULATOR_SIGNS.contains(character) { -4.0 } else { 0.0 }
}

fn signs(text: &str, odds: impl Fn(char) -> f32) -> f32 {
    text.chars().filter(|c| !c.is_ascii_alphanumeric()).map(odds).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_calculator_minds_the_case_of_its_tokens() {
        let sense = Sense::new(&["IF", "If ", "Lbl "]);
        let score = |row| sense.row(row, Register::Calculator);
        assert!(score(":If A") > score(":IF A") && score(":Lbl A") > score(":LbL A"));
    }

    #[test]
    fn a_listing_makes_more_sense_than_its_misreadings() {
        let sense = Sense::new(&["GOTO", "DATA", "PRINT"]);
        let score = |row| sense.row(row, Register::Basic { is_quoted: false, has_small_letters: false });
        let pairs = [
            ["10 GOTO 50", "10 G0T0 50"],
            ["10 K=4", "10 K-4"],
            ["10 DATA 1,2,3", "10 DATA 1.2.3"],
            ["10 K=A/(B)", "10 K=A╱(B}"],
            ["10 REM AT $D0A1", "10 REM AT $DOA1"],
            ["10 PRINT \"MORE\"", "10 PRINT \"M0RE\""],
        ];
        assert!(pairs.iter().all(|[right, wrong]| score(right) > score(wrong) + 1.0));
    }
}
