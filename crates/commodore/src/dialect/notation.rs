//! From a printed line to the keys that a person would type for it, and back.
//!
//! | Source | Examples |
//! | --- | --- |
//! | COMPUTE! | `{CLR}` `{3 LEFT}` `[<A>]` `[<3 A>]` |
//! | Ahoy! | `{SC}` `{CD}`; later `[CLEAR]` `[8"[DOWN]"]` `[s A]` `[c A]` |
//! | RUN | `{SHFT CLR}` `{2 CRSR DNs}` `{COMD 7}` `{CTRL 2}` |
//! | Printers without braces | `(CLR)` `[3 DOWN]`, where [the listing shows it](super::brackets) |
//! | 64'er | `{CLR,2DOWN}` `{LIG.BLUE}` `{CTRL-N}` |
//! | petcat, CBM prg Studio | `{rvon}` `{reverse on}` `{left*15}` `{9*4}` `{$d0}` `{CBM-Q}` `{cm q}` `{sh -}` |
//!
//! Unicode's box and block characters stand for the graphics that look like them.

use std::borrow::Cow;

use typein_machine::notation as braces;

use super::brackets::Brackets;
use crate::basic::crunch::{Case, Stroke};
use crate::basic::image::StoredLine;
use crate::{Kind, petscii};

/// Each code's names: typein's own, then the others without their blanks, points and hyphens.
const NAMES: &[(u8, &str, &[&str])] = &[
    (3, "STOP", &["RUNSTOP"]),
    (5, "WHT", &["WHITE", "WH"]),
    (7, "BELL", &[]),
    (8, "DISH", &["LOCK", "DISABLESHIFT"]),
    (9, "ENSH", &["UNLOCK", "ENABLESHIFT"]),
    (13, "RETURN", &["RET"]),
    (14, "LOWER CASE", &["SWLC", "LOWER", "TEXT"]),
    (17, "DOWN", &["CD", "DWN", "CRSRDN", "CRSRDOWN", "CURSORDOWN"]),
    (18, "RVS", &["RVSON", "RVON", "RV", "REV", "REVON", "REVERSE", "REVERSEON", "RVRSON"]),
    (19, "HOME", &["HM", "HOM"]),
    (20, "DEL", &["DELETE"]),
    (27, "ESC", &[]),
    (28, "RED", &["RD"]),
    (29, "RIGHT", &["RGHT", "CR", "RT", "RIGHTS", "CRSRRT", "CRSRRIGHT", "CURSORRIGHT"]),
    (30, "GRN", &["GREEN", "GN"]),
    (31, "BLU", &["BLUE", "BL"]),
    (32, "SPACE", &["SPACES", "SPC", "SP"]),
    (92, "POUND", &["EP"]),
    (94, "UP ARROW", &["ARROWUP"]),
    (95, "BACK ARROW", &["ARROWLEFT", "LEFTARROW"]),
    (129, "ORANGE", &["ORNG", "ORN", "OR"]),
    (131, "RUN", &[]),
    (133, "F1", &[]),
    (134, "F3", &[]),
    (135, "F5", &[]),
    (136, "F7", &[]),
    (137, "F2", &[]),
    (138, "F4", &[]),
    (139, "F6", &[]),
    (140, "F8", &[]),
    (141, "SHIFT-RETURN", &["SRET", "SHRETURN"]),
    (142, "UPPER CASE", &["SWUC", "UPPER", "GRAPHICS"]),
    (144, "BLK", &["BLACK", "BK"]),
    (145, "UP", &["CU", "CRSRUP", "CURSORUP"]),
    (146, "OFF", &["RVSOFF", "RVOF", "RVOFF", "ROFF", "RO", "REVOFF", "REVERSEOFF", "RVRSOFF"]),
    (147, "CLR", &["CLEAR", "SC", "CLS", "CLRHOME"]),
    (148, "INST", &["INSERT", "INS", "IN"]),
    (149, "BROWN", &["BRN", "BR"]),
    (150, "LIGHT RED", &["PINK", "LRED", "LTRED", "LIGRED", "LR"]),
    (151, "DARK GRAY", &["DARKGREY", "DKGRAY", "GRY1", "GRAY1", "GREY1", "G1"]),
    (152, "GRAY", &["GREY", "MEDIUMGRAY", "MEDGRAY", "GRY2", "GRAY2", "GREY2", "G2"]),
    (153, "LIGHT GREEN", &["LGRN", "LTGREEN", "LIGGREEN", "LG"]),
    (154, "LIGHT BLUE", &["LBLU", "LTBLUE", "LIGBLUE", "LB"]),
    (155, "LIGHT GRAY", &["LIGHTGREY", "LTGRAY", "GRY3", "GRAY3", "GREY3", "G3"]),
    (156, "PUR", &["PURPLE", "PU"]),
    (157, "LEFT", &["CL", "LFT", "LEFTS", "CRSRLF", "CRSRLEFT", "CURSORLEFT"]),
    (158, "YEL", &["YELLOW", "YL"]),
    (159, "CYN", &["CYAN", "CY"]),
    (160, "SHIFT-SPACE", &["SS", "SHIFTSPACES", "SHIFTEDSPACE", "SHSPACE", "SHSPC"]),
    (255, "PI", &[]),
];

type Modifier = fn(u8) -> Option<u8>;

/// How each shift key is written before the key that it goes with, typein's own way first.
const MODIFIERS: [(&[&str], Modifier); 3] = [
    (&["SHIFT", "SHFT", "SH", "S"], petscii::with_shift),
    (&["CBM", "COMMODORE", "CMDR", "COMD", "CMD", "CM", "C=", "C"], petscii::with_commodore),
    (&["CTRL", "CONTROL", "CNTRL", "CT"], petscii::with_control),
];

/// A stored line in typein's notation.
pub fn line(kind: Kind, line: StoredLine) -> String {
    let mut text = format!("{} ", line.number);
    line.spell(kind, &mut text, write);
    escape_brackets(&mut text);
    text
}

/// The names that may stand in braces.
pub fn names() -> Vec<&'static str> {
    const SPELLED_OUT: [&str; 6] = ["RVS ON", "RVS OFF", "RVRS ON", "RVRS OFF", "REVERSE ON", "REVERSE OFF"];
    let all = NAMES.iter().flat_map(|(_, own, others)| std::iter::once(own).chain(*others));
    all.chain(&SPELLED_OUT).copied().collect()
}

/// Gives each key of `text` in turn.
#[inline]
pub fn read(text: &str, emit: impl FnMut(Stroke)) {
    read_in(Brackets::USUAL, text, emit);
}

/// The same, for a line of a listing whose use of brackets is known.
#[inline]
pub(super) fn read_in(brackets: Brackets, text: &str, mut emit: impl FnMut(Stroke)) {
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let mut strike = |code, case| emit(Stroke { code, case, at: at as u32 });
        match byte {
            b'A'..=b'Z' => strike(byte, Case::Capital),
            b'a'..=b'z' => strike(byte.to_ascii_uppercase(), Case::Small),
            b' '..=b'@' if byte != b'(' || !brackets.round => strike(byte, Case::Exact),
            _ => at += read_special(brackets, text, at, &mut strike) - 1,
        }
        at += 1;
    }
}

/// Reads the notation or unusual character at `at`, and gives its length.
fn read_special(brackets: Brackets, text: &str, at: usize, strike: &mut dyn FnMut(u8, Case)) -> usize {
    if let Some((character, count, length)) = repeated(&text[at..]) {
        (0..count).for_each(|_| read(character, |stroke| strike(stroke.code, stroke.case)));
        return length;
    }
    let mut exact = |code| strike(code, Case::Exact);
    if let Some(length) = braces::read(&text[at..], lookup, &mut exact) {
        return length;
    }
    let is_notation = if text[at..].starts_with('(') { brackets.round } else { brackets.square };
    let bracketed = || bracketed(text, at).filter(|_| is_notation);
    if let Some((code, count, length)) = commodore_key(&text[at..]).or_else(bracketed) {
        (0..count).for_each(|_| exact(code));
        return length;
    }
    let character = text[at..].chars().next().unwrap_or(' ');
    match (petscii::from_sign(character), character) {
        (Some(code), _) => strike(code, Case::Exact),
        (None, '\0'..' ') => strike(character as u8, Case::Exact),
        (None, '{') => strike(b'[', Case::Foreign),
        (None, '}') => strike(b']', Case::Foreign),
        (None, _) => strike(b'#', Case::Foreign),
    }
    character.len_utf8()
}

/// No notation in brackets is longer.
const LONGEST: usize = 24;

/// A code, how often it is meant, and the length of its notation.
type Run = (u8, u8, usize);

/// Reads a letter or a digit that a tool has counted, as in `{Q*3}`: the character, the count and the length.
fn repeated(text: &str) -> Option<(&str, u8, usize)> {
    let [b'{', character, b'*', ..] = *text.as_bytes() else { return None };
    let (count, _) = text[3..text.floor_char_boundary(LONGEST)].split_once('}')?;
    character.is_ascii_alphanumeric().then_some((&text[1..2], count.parse().ok()?, count.len() + 4))
}

/// Reads `[<A>]` or `[<3 A>]`, which are never text.
fn commodore_key(text: &str) -> Option<Run> {
    let (inside, _) = text[..text.floor_char_boundary(LONGEST)].strip_prefix("[<")?.split_once(">]")?;
    let (count, name) = inside.split_once(' ').unwrap_or(("1", inside));
    Some((petscii::with_commodore(key(name)?)?, count.parse().ok()?, inside.len() + 4))
}

/// Reads `[DOWN]`, `(DOWN)`, `[3 DOWN]`, `[3"[DOWN]"]` or `[3"."]` at `at`.
fn bracketed(text: &str, at: usize) -> Option<Run> {
    let (before, rest) = (&text[..at], text[at..].strip_prefix(['[', '('])?);
    let (rest, is_round) = (&rest[..rest.floor_char_boundary(LONGEST)], text[at..].starts_with('('));
    let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let count = if digits == 0 { 1 } else { rest[..digits].parse().ok()? };
    if let Some(item) = rest[digits..].strip_prefix('"').filter(|_| digits > 0 && !is_round) {
        let (item, _) = item.split_once("\"]")?;
        let name = item.strip_prefix('[').and_then(|item| item.strip_suffix(']'));
        return Some((name.map_or_else(|| key(item), named)?, count, digits + item.len() + 4));
    }
    let (inside, after) = rest.split_once(if is_round { ')' } else { ']' })?;
    let name = inside[digits..].trim_start();
    let code = named(name).or_else(|| u8::from_str_radix(name.strip_prefix('$')?, 16).ok())?;
    // Outside a string `(CLR)` is a subscript, and inside one `(OR)` and `(IN)` are words.
    if is_round && (before.matches('"').count() % 2 == 0 || name.len() < 3 && name != "UP") {
        return None;
    }
    // Even amid a notation, a program may print "PRESS [F1] OR [RETURN]".
    let among_words = !before.ends_with(['"', ']', ')']) || !after.starts_with(['"', '[', '(']);
    let is_label = matches!(code, petscii::STOP | petscii::RETURN | 27 | b' ' | 131..=141) && digits == 0;
    (!(among_words && is_label)).then_some((code, count, inside.len() + 2))
}

/// The code that the brackets at `at` stand for if they are a notation, and their length.
pub fn bracketed_name(text: &str, at: usize) -> Option<(u8, usize)> {
    bracketed(text, at).map(|(code, _, length)| (code, length))
}

/// The code of a name in braces. COMPUTE! writes CTRL-A as `{A}`, and tools repeat any character: `{=*8}`.
fn lookup(name: &str) -> Option<u8> {
    match *name.as_bytes() {
        [b'0'..=b'9'] => None,
        [letter @ b'A'..=b'Z'] => petscii::with_control(letter),
        [_] => key(name),
        // RUN puts a key that is pressed several times into the plural.
        _ => named(name).or_else(|| named(name.strip_suffix('s')?)),
    }
}

fn named(name: &str) -> Option<u8> {
    let modified = |&(prefixes, modifier): &(&[&str], Modifier)| {
        prefixes.iter().find_map(|prefix| {
            let (start, rest) = name.split_at_checked(prefix.len())?;
            let rest = rest.strip_prefix([' ', '-']).or((*prefix == "C=").then_some(rest));
            let rest = rest.filter(|_| start.eq_ignore_ascii_case(prefix))?;
            key(rest)
                .and_then(modifier)
                .or_else(|| plain_name(rest).filter(|&code| petscii::is_control(code)))
        })
    };
    plain_name(name).or_else(|| MODIFIERS.iter().find_map(modified))
}

fn plain_name(name: &str) -> Option<u8> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" .-/_".contains(byte)).map(|byte| byte.to_ascii_uppercase())
    }
    let (mut squeezed, mut length) = ([0; 16], 0);
    for letter in letters(name) {
        *squeezed.get_mut(length)? = letter;
        length += 1;
    }
    let name = &squeezed[..length];
    let is_called = |own: &str, others: &[&str]| {
        others.iter().any(|other| other.as_bytes() == name) || letters(own).eq(name.iter().copied())
    };
    NAMES.iter().find(|(_, own, others)| is_called(own, others)).map(|entry| entry.0)
}

/// The unshifted code of a key, given as its character or its name.
fn key(name: &str) -> Option<u8> {
    match name.parse::<char>() {
        Ok(character) => petscii::from_sign(character.to_ascii_uppercase()),
        Err(_) if name.eq_ignore_ascii_case("ASTERISK") => Some(b'*'),
        Err(_) => plain_name(name).filter(|code| (b' '..=b'_').contains(code)),
    }
}

/// Whether `text` ends inside a notation that may have made the parser fail at `failure`.
pub fn is_cut(text: &str, failure: usize) -> bool {
    let is_name = |name: &str| {
        name.len() < 10 && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"$- ".contains(&b))
    };
    let is_repeat = |(at, _): (usize, &str)| {
        let rest = text[at + 1..].trim_start_matches(char::is_numeric);
        rest.len() < (text.len() - at - 1).min(16) && rest.starts_with('"') && !rest.contains("\"]")
    };
    text[failure..].strip_prefix(['{', '[']).is_some_and(is_name)
        || text[..failure].rmatch_indices('[').take(2).any(is_repeat)
}

/// Writes codes as typein lists them: ASCII as it is, and the rest in braces.
pub fn write(codes: &[u8], text: &mut String) {
    for run in codes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(usize::from(u8::MAX))) {
        match run[0] {
            b'\\' => text.extend(run.iter().map(|_| '£')),
            b'_' => text.extend(run.iter().map(|_| '←')),
            code @ b' '..=b'^' => text.extend(run.iter().map(|_| char::from(code))),
            code => braces::write(text, &name(code), run.len()),
        }
    }
}

fn name(code: u8) -> Cow<'static, str> {
    let modified = |&(prefixes, modifier): &(&[&str], Modifier)| {
        let key = (b'!'..=b'^').find(|&key| modifier(key) == Some(code) && code != 0)?;
        Some(format!("{}-{}", prefixes[0], if key == b'\\' { '£' } else { key.into() }))
    };
    match NAMES.iter().find(|entry| entry.0 == code) {
        Some(entry) => entry.1.into(),
        None => MODIFIERS.iter().find_map(modified).unwrap_or_else(|| format!("${code:02X}")).into(),
    }
}

/// Spells out each bracket that would otherwise be read as a notation.
pub fn escape_brackets(text: &mut String) {
    let is_read = |text: &str, at| commodore_key(&text[at..]).or_else(|| bracketed(text, at)).is_some();
    while let Some((at, _)) = text.match_indices('[').find(|&(at, _)| is_read(text, at)) {
        text.replace_range(at..=at, "{$5B}");
    }
}

/// Puts brackets and Unicode graphics into braces, and leaves the rest as it is.
pub(super) fn respell(brackets: Brackets, text: &str) -> Cow<'_, str> {
    if !brackets.round && text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'[') {
        return text.into();
    }
    let mut strokes = Vec::new();
    read_in(brackets, text, |stroke| strokes.push(stroke));
    let mut groups = strokes.chunk_by(|a, b| a.at == b.at).peekable();
    let mut respelled = String::new();
    while let Some(group) = groups.next() {
        let written =
            &text[group[0].at as usize..groups.peek().map_or(text.len(), |next| next[0].at as usize)];
        let is_bracketed = written.starts_with(['[', '(']) && written.len() > 1;
        let is_graphic = !matches!(group[0].code, b' '..=b'_' | petscii::PI) && !written.starts_with('{');
        if group.len() > 1 && is_bracketed && group[0].code == b' ' {
            braces::write(&mut respelled, "SPACES", group.len());
        } else if is_bracketed || is_graphic {
            write(&Vec::from_iter(group.iter().map(|stroke| stroke.code)), &mut respelled);
        } else {
            respelled.push_str(written);
        }
    }
    respelled.into()
}
