//! The text of an RTF file, after "Conventions of an RTF Reader" in version 1.9.1 of its specification.

use rtf_grimoire::tokenizer::{Token, read_token};

use super::{Result, unreadable};
use crate::formats::encoding;

/// The groups that hold no text of the page, apart from those that say so with `\*`.
const UNSEEN: &str = "fonttbl colortbl stylesheet info pict object header headerl headerr headerf footer footerl \
    footerr footerf fldinst deleted";

/// What a group inherits, and loses again at its end.
#[derive(Clone, Copy)]
struct Group {
    is_unseen: bool,
    /// How many characters follow each `\u` for readers that lack Unicode.
    fallback: usize,
}

struct Reader {
    /// In UTF-16, as `\u` gives each half of a surrogate pair by itself.
    text: Vec<u16>,
    /// Text in the document's code page that is not yet decoded. A character may take several bytes.
    bytes: Vec<u8>,
    charset: String,
    group: Group,
    outer: Vec<Group>,
    /// How many characters of a fallback are still to be passed over.
    skip: usize,
}

pub(super) fn text(mut file: &[u8]) -> Result<String> {
    let (text, bytes, outer) = Default::default();
    let group = Group { is_unseen: false, fallback: 1 };
    let mut reader = Reader { text, bytes, charset: "cp1252".into(), group, outer, skip: 0 };
    loop {
        let (rest, token) =
            read_token(file).map_err(|_| unreadable("RTF file", "it is damaged or cut short"))?;
        reader.take(token);
        if reader.outer.is_empty() {
            reader.write("");
            return Ok(String::from_utf16_lossy(&reader.text));
        }
        file = rest;
    }
}

impl Reader {
    fn take(&mut self, token: Token) {
        match token {
            Token::StartGroup => self.outer.push(self.group),
            Token::EndGroup => (self.group, self.skip) = (self.outer.pop().unwrap_or(self.group), 0),
            _ if self.group.is_unseen => {}
            Token::Text(bytes) => self.encoded(&bytes),
            Token::ControlWord { name, arg } => self.word(&name, arg.unwrap_or(1)),
            Token::ControlSymbol('*') => self.group.is_unseen = true,
            Token::ControlSymbol(symbol @ ('\\' | '{' | '}')) => self.encoded(&[symbol as u8]),
            Token::ControlSymbol('\n' | '\r') => self.write("\n"),
            Token::ControlSymbol('~') => self.write(" "),
            Token::ControlSymbol('_') => self.write("-"),
            Token::ControlSymbol(_) | Token::ControlBin(_) | Token::Newline(_) => {}
        }
    }

    fn word(&mut self, name: &str, number: i32) {
        match name {
            "'" => self.encoded(&[number as u8]),
            "u" => {
                self.write("");
                self.text.push(number as u16);
                self.skip = self.group.fallback;
            }
            "uc" => self.group.fallback = number.max(0) as usize,
            "ansicpg" => self.charset = format!("cp{number}"),
            "mac" => self.charset = "macintosh".into(),
            "par" | "line" | "row" | "page" | "sect" => self.write("\n"),
            "tab" | "cell" => self.write("\t"),
            "lquote" => self.write("‘"),
            "rquote" => self.write("’"),
            "ldblquote" => self.write("“"),
            "rdblquote" => self.write("”"),
            "endash" => self.write("–"),
            "emdash" => self.write("—"),
            "bullet" => self.write("•"),
            _ => self.group.is_unseen = number != 0 && UNSEEN.split_whitespace().any(|unseen| unseen == name),
        }
    }

    fn encoded(&mut self, bytes: &[u8]) {
        let skipped = self.skip.min(bytes.len());
        self.skip -= skipped;
        self.bytes.extend(&bytes[skipped..]);
    }

    fn write(&mut self, text: &str) {
        let pending = encoding::decode(&std::mem::take(&mut self.bytes), Some(&self.charset));
        self.text.extend(pending.encode_utf16().chain(text.encode_utf16()));
    }
}
