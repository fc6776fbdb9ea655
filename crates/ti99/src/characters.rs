//! Between the machine's character codes and the text of a listing.
//!
//! The machine is ASCII, and programs draw with codes 128 to 159. A listing writes those in braces, as
//! `{133}`, `{$85}` or `{CTRL-E}`, and may count them: `{3 SPACES}`, `{133*4}`. Any other brace is a brace.

use std::borrow::Cow;

use typein_machine::notation;

/// What CTRL adds to a letter's place in the alphabet.
pub const CONTROL: u8 = 128;

/// The codes that `text` stands for.
pub fn codes(text: &str) -> Vec<u8> {
    let mut codes = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let length = notation::read(rest, named, |code| codes.push(code)).unwrap_or_else(|| {
            codes.push(code(character));
            character.len_utf8()
        });
        rest = &rest[length..];
    }
    codes
}

/// The codes of a string literal, which may lack its closing quote.
pub fn unquote(literal: &str) -> Vec<u8> {
    let inside = &literal[1..];
    let is_closed = inside.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
    codes(&inside[..inside.len() - usize::from(is_closed)].replace("\"\"", "\""))
}

/// The text that [`codes`] reads back as `codes`.
pub fn spell(codes: &[u8]) -> String {
    let plain: String = codes.iter().map(|&code| if code.is_ascii() { code as char } else { '\0' }).collect();
    let mut text = String::with_capacity(codes.len());
    for (at, &code) in codes.iter().enumerate() {
        let misleads = notation::read(&plain[at..], named, |_| {}).is_some();
        if is_printable(code) && !misleads {
            text.push(code as char);
        } else {
            notation::write(&mut text, &code.to_string(), 1);
        }
    }
    text
}

/// The same as a string literal.
pub fn quote(codes: &[u8]) -> String {
    format!("\"{}\"", spell(codes).replace('"', "\"\""))
}

/// The same as an item of DATA without quotes, which a comma would end, a quote would open and a blank would leave.
pub fn datum(codes: &[u8]) -> String {
    let mut text = spell(codes).replace(',', "{44}");
    if text.ends_with(' ') {
        text.replace_range(text.len() - 1.., "{32}");
    }
    if let Some(first @ (b' ' | b'"')) = text.bytes().next() {
        text.replace_range(..1, &format!("{{{first}}}"));
    }
    text
}

/// Puts the control characters of a line in braces.
pub fn respell(line: &str) -> Cow<'_, str> {
    let is_hidden = |character: char| character.is_control() && character != '\t';
    if !line.contains(is_hidden) {
        return line.into();
    }
    line.chars().map(|c| if is_hidden(c) { spell(&[code(c)]) } else { c.to_string() }).collect()
}

pub fn is_printable(code: u8) -> bool {
    (b' '..=b'~').contains(&code)
}

/// How a code appears in the text of the screen and in the transcript.
pub fn shown(code: u8) -> char {
    match code {
        _ if is_printable(code) => code as char,
        ..b' ' => ' ',
        _ => '▒',
    }
}

fn code(character: char) -> u8 {
    match character {
        '‘' | '’' => b'\'',
        '–' | '—' | '−' => b'-',
        '↑' => b'^',
        _ => u8::try_from(character).unwrap_or(b'?'),
    }
}

fn named(name: &str) -> Option<u8> {
    let (prefix, key) = name.split_at_checked(4)?;
    match key.trim_start_matches(['-', ' ']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() && prefix.eq_ignore_ascii_case("CTRL") => {
            Some(CONTROL + (letter.to_ascii_uppercase() - b'@'))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_are_read() {
        assert_eq!(codes("A{2 SPACES}{CTRL-E}{$80}{B}"), b"A  \x85\x80{B}");
    }

    #[test]
    fn any_string_is_read_back_as_it_was() {
        for string in [&b"{12}"[..], b"\"\x00\xff\"", b"{{1}}", b"{\x85}", b""] {
            assert_eq!(unquote(&quote(string)), string);
        }
    }
}
