//! The tokenizer, which Commodore calls crunching.
//!
//! It finds keywords anywhere outside quotes, REM and DATA, even inside names: `SCORE` holds `OR`. A keyword
//! may be cut short at a shifted letter (`pO` is POKE), and `?` is PRINT.

use super::keywords::{self, KEYWORDS, token};
use crate::Kind;
use crate::petscii::{self, QUOTE, SHIFT};

/// One key of a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stroke {
    /// A letter has its unshifted code here, whatever its case in print.
    pub code: u8,
    pub case: Case,
    /// Where its character or notation starts in the text.
    pub at: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Case {
    /// Not a letter in print: the code is exact.
    #[default]
    Exact,
    Small,
    Capital,
    /// A character that PETSCII lacks, such as a brace around an unknown name. The code is a stand-in.
    Foreign,
}

/// What the capitals in the strings, remarks and DATA of a printed line stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capitals {
    Plain,
    Shifted,
}

/// What is not in the machine's character set becomes this outside strings, so that the parser refuses it.
const UNKNOWN_CHARACTER: u8 = b'!';

static FIRST_LETTERS: [u128; 128] = keywords::having(0);
static SECOND_LETTERS: [u128; 128] = keywords::having(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Code,
    Data,
    Remark,
}

impl Capitals {
    pub fn code(self, stroke: Stroke) -> u8 {
        if self == Self::Shifted && stroke.case == Case::Capital { stroke.code | SHIFT } else { stroke.code }
    }
}

/// Gives each stored byte with the place of its first key.
#[inline]
pub fn crunch(kind: Kind, strokes: &[Stroke], capitals: Capitals, mut emit: impl FnMut(u8, u32)) {
    let known = (1 << keywords::of(kind).len()) - 1;
    let (mut mode, mut quoted, mut index) = (Mode::Code, false, 0);
    while let Some(&stroke) = strokes.get(index) {
        let (byte, length) = if quoted || mode != Mode::Code {
            // A zero would end the line.
            (Some(capitals.code(stroke)).filter(|&code| code != 0).unwrap_or(b' '), 1)
        } else {
            let (byte, length) = code(&strokes[index..], known);
            match byte {
                token::DATA => mode = Mode::Data,
                token::REM => mode = Mode::Remark,
                _ => {}
            }
            (byte, length)
        };
        match byte {
            QUOTE => quoted = !quoted,
            b':' if mode == Mode::Data && !quoted => mode = Mode::Code,
            _ => {}
        }
        emit(byte, stroke.at);
        index += length;
    }
}

/// The tokens for a line that is given as PETSCII.
pub fn typed(kind: Kind, codes: &[u8]) -> Vec<u8> {
    let strokes = Vec::from_iter(codes.iter().map(|&code| Stroke { code, ..Stroke::default() }));
    let mut tokens = Vec::new();
    crunch(kind, &strokes, Capitals::Plain, |byte, _| tokens.push(byte));
    tokens
}

/// The byte for the keys at the start of `strokes`, and how many they are.
#[inline]
fn code(strokes: &[Stroke], known: u128) -> (u8, usize) {
    let byte = match strokes[0].code {
        _ if strokes[0].case == Case::Foreign => UNKNOWN_CHARACTER,
        letter @ b'A'..=b'Z' => return keyword(strokes, known).unwrap_or((letter, 1)),
        b'?' => token::PRINT,
        b'+' => token::PLUS,
        b'-' => token::MINUS,
        b'*' => token::TIMES,
        b'/' => token::DIVIDE,
        b'^' => token::POWER,
        b'>' => token::GREATER,
        b'=' => token::EQUAL,
        b'<' => token::LESS,
        126 | 222 | petscii::PI => token::PI,
        0 | petscii::SHIFT_SPACE => b' ',
        // The machine drops a shifted key here. One in braces is kept: it lists a token of another BASIC.
        byte => byte,
    };
    (byte, 1)
}

/// A keyword in full wins over an abbreviation, so that stray capitals do no harm.
#[inline]
fn keyword(strokes: &[Stroke], known: u128) -> Option<(u8, usize)> {
    let plain = |stroke: &Stroke| usize::from(stroke.code & !SHIFT);
    let mut candidates = FIRST_LETTERS[plain(&strokes[0])] & SECOND_LETTERS[plain(strokes.get(1)?)] & known;
    let mut abbreviated = None;
    while candidates != 0 {
        let index = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        let (name, token) = (KEYWORDS[index].keyword.name.as_bytes(), token::END + index as u8);
        let same = name.iter().zip(strokes).take_while(|&(&letter, stroke)| letter == stroke.code).count();
        // GO is the start of `gO` and `goS`, which are GOTO and GOSUB.
        if same == name.len() && (token != token::GO || abbreviated.is_none()) {
            return Some((token, same));
        }
        let ends_at = |at: &usize| plain(&strokes[*at]) == usize::from(name[*at]) && is_shifted(strokes, *at);
        let end = (1..name.len().min(strokes.len()).min(same + 1)).find(ends_at);
        abbreviated = abbreviated.or(end.map(|end| (token, end + 1)));
    }
    abbreviated
}

/// In print, a shifted letter is a lone capital after a small letter.
fn is_shifted(strokes: &[Stroke], at: usize) -> bool {
    let case = |at: usize| strokes.get(at).map(|stroke| stroke.case);
    strokes[at].code & SHIFT != 0
        || case(at) == Some(Case::Capital) && case(at - 1) == Some(Case::Small) && case(at + 1) != case(at)
}
