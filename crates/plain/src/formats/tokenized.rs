//! A program as GW-BASIC and BASICA save it.
//!
//! After a byte of 255 come the lines, each with the address of the next, its number, its tokens and a zero. An
//! address of zero ends them. A keyword is one or two bytes from 128, and a number is binary after a byte that
//! tells its form. Strings, remarks and DATA are text.

use typein_machine::{Error, Fit, Meaning, Result, Token, split_number};

use crate::basic::Type;
use crate::basic::conventions::Conventions;
use crate::basic::keywords::Word;
use crate::basic::number::numeral;
use crate::basic::number::{self, Double};
use crate::basic::parser::Context;
use crate::basic::source::Source;
use crate::basic::value::Value;
use crate::characters;
use crate::os::files::END_OF_TEXT;

const FORMAT: &str = "GW-BASIC";
const OPEN: u8 = 255;
const PROTECTED: u8 = 254;
/// Where the first line lies in memory. Loading works the addresses out anew.
const START: usize = 0x126E;

const OCTAL: u8 = 0x0B;
const HEXADECIMAL: u8 = 0x0C;
const LINE: u8 = 0x0E;
const BYTE: u8 = 0x0F;
/// The numbers from 0 to 10 are this and the ten bytes after it.
const SMALL: u8 = 0x11;
const INTEGER: u8 = 0x1C;
const SINGLE: u8 = 0x1D;
const DOUBLE: u8 = 0x1F;

/// The program in a file, or `None` if the file is of another kind. Its first lines have to make sense, as many
/// files start with 255.
pub fn read(name: &str, file: &[u8]) -> Option<Result<Source>> {
    const CONVINCING: usize = 3;
    let mut rest = match file {
        [OPEN, rest @ ..] => rest,
        [PROTECTED, ..=254, ..] if name.to_ascii_lowercase().ends_with(".bas") => {
            return Some(Err(Error::refused(
                "this GW-BASIC program was saved with protection, which typein does not undo",
            )));
        }
        _ => return None,
    };
    let (mut source, mut count, mut latest) = (Source::default(), 0, None);
    let outcome = loop {
        let (number, tokens) = match rest {
            [0, 0, ..] => break Ok(()),
            [_, _, low, high, tokens @ ..] => (u16::from_le_bytes([*low, *high]), tokens),
            _ => break Err(Error::Cut(FORMAT)),
        };
        let Some((text, after)) = list(tokens) else { break Err(Error::Cut(FORMAT)) };
        if latest.replace(number) >= Some(number) {
            break Err(Error::damaged(FORMAT, format!("line {number} is out of order")));
        }
        if let Err(error) = source.enter(&format!("{number} {text}")) {
            break Err(Error::damaged(FORMAT, format!("line {number} cannot be kept: {}", error.message())));
        }
        (rest, count) = (after, count + 1);
    };
    let legal = source.lines().filter(|(_, line)| Context::default().suited_to(line).1 == Fit::Whole).count();
    let is_convincing = 2 * legal > count && (outcome.is_ok() || legal >= CONVINCING);
    (is_convincing || file == [OPEN, 0, 0, END_OF_TEXT]).then(|| outcome.map(|()| source))
}

/// The text of the line that `tokens` starts with, and what follows that line.
fn list(mut tokens: &[u8]) -> Option<(String, &[u8])> {
    let mut text = String::new();
    loop {
        let free_text = |tokens: &[u8], end: usize| (characters::spell(&tokens[..end]), end);
        let (part, length) = match *tokens {
            [0, ..] => return Some((text, &tokens[1..])),
            [b'"', ref rest @ ..] => {
                let end = rest.iter().position(|&byte| byte == b'"' || byte == 0)?;
                free_text(tokens, 1 + end + usize::from(rest[end] == b'"'))
            }
            [form @ (OCTAL | HEXADECIMAL | LINE | BYTE | SMALL..=SINGLE | DOUBLE), ref rest @ ..] => {
                list_number(form, rest)?
            }
            [b'\n' | b'\r', ..] => (" ".to_owned(), 1),
            [first, ..] => match keyword(tokens) {
                Some((word, length)) => {
                    let (free, taken) = free_text(&tokens[length..], free_length(word, &tokens[length..])?);
                    let opens = if matches!(word, Word::Tab | Word::Spc) { "(" } else { "" };
                    (format!("{}{opens}{free}", word.name()), length + taken)
                }
                None => (characters::spell(&[first]), 1),
            },
            [] => return None,
        };
        text += &part;
        tokens = &tokens[length..];
    }
}

/// The bytes that stand for a word. ELSE has a colon before it, and WHILE a plus after it.
fn spelling(word: Word) -> Vec<u8> {
    let before = (word == Word::Else).then_some(b':');
    before.into_iter().chain(word.token()).chain(Word::Plus.token().filter(|_| word == Word::While)).collect()
}

fn keyword(tokens: &[u8]) -> Option<(Word, usize)> {
    let padded = [Word::Else, Word::While].into_iter().find(|&word| tokens.starts_with(&spelling(word)));
    padded.map(|word| (word, 2)).or_else(|| {
        (1..=tokens.len().min(3)).rev().find_map(|length| {
            let token = tokens[..length].iter().fold(0, |token, &byte| token << 8 | u32::from(byte));
            Some((Word::from_token(token)?, length))
        })
    })
}

/// How much of what follows a word is plain text.
fn free_length(word: Word, rest: &[u8]) -> Option<usize> {
    let mut is_quoted = false;
    rest.iter().position(|&byte| {
        is_quoted ^= byte == b'"';
        match word {
            Word::Rem | Word::Apostrophe => byte == 0,
            Word::Data => byte == 0 || byte == b':' && !is_quoted,
            _ => true,
        }
    })
}

fn list_number(form: u8, rest: &[u8]) -> Option<(String, usize)> {
    let word = || rest.first_chunk().copied().map(u16::from_le_bytes);
    let float = |value: Value, marks: &[char], suffix: &str| {
        let text = numeral::write(&value).trim_start().to_owned();
        if text.contains(marks) { text } else { text + suffix }
    };
    Some(match form {
        OCTAL => (format!("&O{:o}", word()?), 3),
        HEXADECIMAL => (format!("&H{:X}", word()?), 3),
        LINE | INTEGER => (word()?.to_string(), 3),
        BYTE => (rest.first()?.to_string(), 2),
        SINGLE => {
            (float(Value::Single(number::single_from_bytes(*rest.first_chunk()?)), &['.', 'E'], "!"), 5)
        }
        DOUBLE => (float(Value::Double(Double::from_bytes(*rest.first_chunk()?)), &['D'], "#"), 9),
        small => ((small - SMALL).to_string(), 1),
    })
}

pub fn write(source: &Source) -> Result<Vec<u8>> {
    let (conventions, mut file) = (Conventions::of(&source.texts()), vec![OPEN]);
    for (number, line) in source.lines() {
        let refusal = |cause| Error::refused(format!("line {number} cannot be saved for GW-BASIC: {cause}"));
        let tokens =
            tokenize(line, &conventions).ok_or_else(|| refusal("it has a 0 or a quote in braces"))?;
        let next = u16::try_from(START + file.len() + tokens.len() + 4);
        file.extend(next.map_err(|_| refusal("the program is too long from there on"))?.to_le_bytes());
        file.extend(number.to_le_bytes().into_iter().chain(tokens).chain([0]));
    }
    file.extend([0, 0, END_OF_TEXT]);
    Ok(file)
}

/// The statements of a line as tokens. What the parser does not understand stays text.
fn tokenize(line: &str, conventions: &Conventions) -> Option<Vec<u8>> {
    let as_text = |text: &str| {
        let codes = characters::codes(text);
        let quotes = codes.iter().filter(|&&code| code == b'"').count();
        (!codes.contains(&0) && quotes == text.matches('"').count()).then_some(codes)
    };
    let (mut tokens, mut at) = (Vec::new(), split_number(line).1);
    for fact in conventions.tokens(line) {
        if fact.span.start < at {
            continue;
        }
        tokens.extend(as_text(&line[at..fact.span.start])?);
        let text = &line[fact.span.clone()];
        at = fact.span.end;
        match fact.meaning {
            Meaning::Token(Token::LineNumber) => {
                tokens.extend([LINE].into_iter().chain(text.parse::<u16>().ok()?.to_le_bytes()));
            }
            Meaning::Token(Token::Number) => {
                tokens.extend(number_tokens(text, conventions).or_else(|| as_text(text))?)
            }
            Meaning::Token(Token::Keyword | Token::Operator)
                if let Some(word) = Word::find(text.replace(' ', "").as_bytes()) =>
            {
                tokens.extend(spelling(word));
                tokens.extend((text == "?" && line[at..].starts_with(char::is_alphanumeric)).then_some(b' '));
                if matches!(word, Word::Tab | Word::Spc) {
                    at += line[at..].find('(').map_or(0, |parenthesis| parenthesis + 1);
                }
            }
            Meaning::Token(Token::Keyword | Token::Name) => tokens.extend(text.to_ascii_uppercase().bytes()),
            _ => tokens.extend(as_text(text)?),
        }
    }
    tokens.extend(as_text(&line[at..])?);
    Some(tokens)
}

fn number_tokens(text: &str, conventions: &Conventions) -> Option<Vec<u8>> {
    let numeral = conventions.numeral(text);
    let value = numeral.value().ok()?;
    let [low, high] = (value.single() as i16).to_le_bytes();
    Some(match (numeral.kind(), text.as_bytes()) {
        (_, [b'&', b'H' | b'h', ..]) => vec![HEXADECIMAL, low, high],
        (_, [b'&', ..]) => vec![OCTAL, low, high],
        (Type::Integer, _) if high == 0 && low < 10 => vec![SMALL + low],
        (Type::Integer, _) if high == 0 => vec![BYTE, low],
        (Type::Integer, _) => vec![INTEGER, low, high],
        (Type::Single, _) => [&[SINGLE][..], &number::single_to_bytes(value.single())].concat(),
        _ => [&[DOUBLE][..], &value.double().to_bytes()].concat(),
    })
}
