//! Between code page 437 and the text of a listing.
//!
//! A listing writes each character as the Unicode one that looks like it. Any code may also stand in braces, as
//! `{205}`, `{$CD}` or `{5 SPACES}`, and control codes are listed that way. Any other brace is a brace.

use std::borrow::Cow;
use std::sync::LazyLock;

use typein_machine::notation;

const BELOW_ASCII: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const ABOVE_ASCII: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»\
                           ░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
                           αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";

static LOOKS: LazyLock<Vec<char>> =
    LazyLock::new(|| BELOW_ASCII.chars().chain(' '..='~').chain(ABOVE_ASCII.chars()).collect());

/// What a code looks like on the screen.
pub fn look(code: u8) -> char {
    LOOKS[usize::from(code)]
}

/// The code of a character, if the machine has it.
pub fn code(character: char) -> Option<u8> {
    match character {
        '\0'..='\x7F' => Some(character as u8),
        '‘' | '’' => Some(b'\''),
        '–' | '—' | '−' => Some(b'-'),
        '\u{A0}' => Some(b' '),
        _ => LOOKS.iter().position(|&look| look == character).map(|code| code as u8),
    }
}

/// The codes that `text` stands for. A character that the machine lacks is a question mark.
pub fn codes(text: &str) -> Vec<u8> {
    let mut codes = Vec::with_capacity(text.len());
    let mut characters = text.chars();
    loop {
        let rest = characters.as_str();
        if let Some(length) = notation::read(rest, |_| None, |code| codes.push(code)) {
            characters = rest[length..].chars();
        } else if let Some(character) = characters.next() {
            codes.push(code(character).unwrap_or(b'?'));
        } else {
            return codes;
        }
    }
}

/// The codes that show `text` as it is written, braces and all.
pub fn typeset(text: &str) -> Vec<u8> {
    text.chars().map(|character| code(character).unwrap_or(b'?')).collect()
}

/// The text that [`codes`] reads back as `codes`.
pub fn spell(codes: &[u8]) -> String {
    let looks: String = codes.iter().map(|&code| look(code)).collect();
    let mut text = String::with_capacity(looks.len());
    for (&code, (at, look)) in codes.iter().zip(looks.char_indices()) {
        let misleads = notation::read(&looks[at..], |_| None, |_| {}).is_some();
        match code {
            b'\t' => text.push('\t'),
            b' '..=254 if !misleads => text.push(look),
            _ => notation::write(&mut text, &code.to_string(), 1),
        }
    }
    text
}

/// Puts the control characters of a line in braces.
pub fn respell(line: &str) -> Cow<'_, str> {
    let is_hidden = |character: char| character.is_ascii_control() && character != '\t';
    if !line.contains(is_hidden) {
        return line.into();
    }
    line.chars().map(|c| if is_hidden(c) { spell(&[c as u8]) } else { c.to_string() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_spelled_so_that_it_reads_back() {
        let all: Vec<u8> = (0..=255).chain(*b"{65}{A}").collect();
        assert_eq!(codes(&spell(&all)), all);
        assert_eq!(codes("£═♥{2 SPACES}€"), [156, 205, 3, 32, 32, b'?']);
    }
}
