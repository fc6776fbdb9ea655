//! How ATASCII is written as plain text.
//!
//! | Written | Means |
//! | --- | --- |
//! | `{CLEAR}` `{UP}` `{BACK S}` `{BELL}` | the editor's control codes |
//! | `{T}` `{^T}` `{CTRL-T}` `{,}` `{.}` `{;}` | the graphics character that CTRL and that key type |
//! | `{INV}`…`{/INV}` | inverse video |
//! | `{20 R}` `{3 SPACES}` `{$9C}` `{156}` | counts and codes, as on [every machine](typein_machine::notation) |
//! | `♥` `┌`, or U+E000 plus the code | the character itself |

use std::borrow::Cow;

use typein_machine::notation;

use crate::atascii::{self, INVERSE};

const INVERSE_ON: &str = "{INV}";
const INVERSE_OFF: &str = "{/INV}";

/// What stands in for a character that the Atari does not have.
const FOREIGN: u8 = b'?';

/// The names of codes. Where a code has several, typein writes the first.
pub const NAMES: &[(&str, u8)] = &[
    ("ESC", atascii::ESCAPE),
    ("UP", atascii::UP),
    ("DOWN", atascii::DOWN),
    ("LEFT", atascii::LEFT),
    ("RIGHT", atascii::RIGHT),
    ("CLEAR", atascii::CLEAR),
    ("BACK S", atascii::BACKSPACE),
    ("TAB", atascii::TAB),
    ("EOL", atascii::EOL),
    ("DEL LINE", atascii::DELETE_LINE),
    ("INS LINE", atascii::INSERT_LINE),
    ("CLR TAB", atascii::CLEAR_TAB),
    ("SET TAB", atascii::SET_TAB),
    ("BELL", atascii::BELL),
    ("DELETE", atascii::DELETE),
    ("INSERT", atascii::INSERT),
    (",", 0),
    (".", 96),
    (";", 123),
    ("BACK SP", atascii::BACKSPACE),
    ("BACKSPACE", atascii::BACKSPACE),
    ("BUZZER", atascii::BELL),
    ("DELETE LINE", atascii::DELETE_LINE),
    ("INSERT LINE", atascii::INSERT_LINE),
    ("TAB CLEAR", atascii::CLEAR_TAB),
    ("TAB SET", atascii::SET_TAB),
];

fn lookup(name: &str) -> Option<u8> {
    let key = ["^", "CTRL-", "CTRL "].iter().find_map(|control| name.strip_prefix(control)).unwrap_or(name);
    match key.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(letter - b'@'),
        _ => NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(key)).map(|known| known.1),
    }
}

/// Gives `emit` each code of `text`.
pub fn read(mut text: &str, mut emit: impl FnMut(u8)) {
    let mut inverse = 0;
    while let Some(character) = text.chars().next() {
        let length = if text.starts_with(INVERSE_ON) {
            inverse = INVERSE;
            INVERSE_ON.len()
        } else if text.starts_with(INVERSE_OFF) {
            inverse = 0;
            INVERSE_OFF.len()
        } else if let Some(length) = notation::read(text, lookup, |code| emit(code | inverse)) {
            length
        } else {
            emit(atascii::from_char(character).unwrap_or(FOREIGN) | inverse);
            character.len_utf8()
        };
        text = &text[length..];
    }
}

pub fn decode(text: &str) -> Vec<u8> {
    let mut codes = Vec::with_capacity(text.len());
    read(text, |code| codes.push(code));
    codes
}

/// How many codes `text` stands for.
pub fn length(text: &str) -> usize {
    if text.bytes().all(|byte| byte < b'{') {
        return text.len();
    }
    let mut count = 0;
    read(text, |_| count += 1);
    count
}

/// The text that [`decode`]s to `codes`.
pub fn encode(codes: &[u8]) -> String {
    // An inverse quote is written as a code, or it would end the string that it stands in.
    let is_inverse = |code: u8| code >= INVERSE && !atascii::is_control(code) && code != INVERSE | b'"';
    let mut text = String::with_capacity(codes.len());
    for stretch in codes.chunk_by(|&left, &right| is_inverse(left) == is_inverse(right)) {
        let (on, off, flip) =
            if is_inverse(stretch[0]) { (INVERSE_ON, INVERSE_OFF, INVERSE) } else { ("", "", 0) };
        text.push_str(on);
        for run in stretch.chunk_by(u8::eq).flat_map(|run| run.chunks(u8::MAX.into())) {
            write_run(&mut text, run[0] ^ flip, run.len());
        }
        text.push_str(off);
    }
    text
}

fn write_run(text: &mut String, code: u8, count: usize) {
    match (NAMES.iter().find(|known| known.1 == code), code) {
        (Some((name, _)), _) => notation::write(text, name, count),
        (None, 1..=26) => notation::write(text, &char::from(b'@' + code).to_string(), count),
        (None, INVERSE..) => notation::write(text, &format!("${code:02X}"), count),
        (None, _) => text.extend(std::iter::repeat_n(char::from(code), count)),
    }
}

/// Puts the Atari's characters that are not printable ASCII in braces, and leaves the rest as it is.
pub fn respell(line: &str) -> Cow<'_, str> {
    let special = |character: char| atascii::from_char(character).filter(|_| !matches!(character, ' '..='~'));
    if line.chars().all(|character| special(character).is_none()) {
        return line.into();
    }
    let (mut text, mut run) = (String::new(), Vec::new());
    for character in line.chars() {
        match special(character) {
            Some(code) => run.push(code),
            None => {
                text += &encode(&std::mem::take(&mut run));
                text.push(character);
            }
        }
    }
    (text + &encode(&run)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_of_codes_is_written_and_read_back() {
        for codes in (0..=255).flat_map(|first| (0..=255).map(move |second| [first, second])) {
            assert_eq!(decode(&encode(&codes)), codes, "{}", encode(&codes));
        }
    }

    #[test]
    fn the_magazines_notations_are_read() {
        assert_eq!(decode("{CLEAR}{T}{^A}{2 SPACES}{2 R}}"), [125, 20, 1, 32, 32, 18, 18, 125]);
        assert_eq!(decode("{INV}A{,}{/INV}A♥\u{E0C1}"), [193, 128, 65, 0, 193]);
    }

    #[test]
    fn respelling_touches_only_special_characters() {
        assert_eq!(respell("? \"{^A}──\u{E0C1}é\x1b"), "? \"{^A}{2 R}{INV}A{/INV}é{ESC}");
    }
}
