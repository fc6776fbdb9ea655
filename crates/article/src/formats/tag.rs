//! Tells a tag from a `<` that belongs to the listing.
//!
//! Old pages leave `IF A<B THEN … C>1`, `PRESS <SELECT>` and `[<B>]` unescaped, and a conforming parser would
//! swallow them. Here a tag must be well formed, must be an element of HTML, and must be closed somewhere on the
//! page unless it is one that is usually left open.

use std::collections::BTreeSet;

use crate::words::is_one_of;

/// The longest name or unquoted value, in bytes.
const LONGEST_WORD: usize = 2048;
const MOST_ATTRIBUTES: usize = 40;

/// Elements that start a new paragraph.
const BLOCKS: &str = "p pre xmp listing textarea h1 h2 h3 h4 h5 h6 blockquote center table ul ol dl hr figure \
    figcaption caption section article header footer nav aside main address form body details";
/// Elements that start a new row.
const ROWS: &str = "div li tr dt dd summary";
/// Elements that need no closing tag.
const OPEN: &str = "br wbr p hr img meta link base area input col embed source param frame li dt dd tr td th \
    html head body pre font tbody";
/// Attributes that need no value.
const FLAGS: &str = "nowrap noshade compact border checked selected disabled readonly hidden async defer \
    ismap open controls required itemscope download alt crossorigin allowfullscreen noresize";

pub(super) struct Tag<'a> {
    /// In lower case.
    pub name: String,
    pub closing: bool,
    attributes: Vec<(&'a str, &'a str)>,
    /// In bytes, with both brackets.
    pub length: usize,
}

/// The names that a page has closing tags for, as it writes them.
pub(super) struct Closed<'a>(BTreeSet<&'a str>);

impl<'a> Closed<'a> {
    pub fn in_page(page: &'a str) -> Self {
        Self(page.match_indices("</").map(|(at, _)| word(&page[at + 2..])).collect())
    }
}

impl<'a> Tag<'a> {
    /// The tag that `text` starts with, if it is one.
    pub fn read(text: &'a str, closed: &Closed) -> Option<Self> {
        let rest = text.strip_prefix('<')?;
        let (closing, rest) = rest.strip_prefix('/').map_or((false, rest), |rest| (true, rest));
        let written = word(rest);
        let name = written.to_ascii_lowercase();
        let is_closed = closed.0.contains(written) || (name.len() > 1 && is_one_of(&name, BLOCKS));
        if !written.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let mut tag = Self { name, closing, attributes: Vec::new(), length: 0 };
        let rest = tag.read_attributes(&rest[written.len()..])?;
        tag.length = text.len() - rest.len();
        let is_anchor = tag.name == "a" && tag.attribute("name").or(tag.attribute("href")).is_some();
        (is_closed || is_anchor || is_one_of(&tag.name, OPEN)).then_some(tag)
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    pub fn is_block(&self) -> bool {
        is_one_of(&self.name, BLOCKS)
    }

    pub fn is_row(&self) -> bool {
        is_one_of(&self.name, ROWS)
    }

    /// Reads up to the closing bracket, and gives what follows it.
    fn read_attributes(&mut self, mut rest: &'a str) -> Option<&'a str> {
        for _ in 0..MOST_ATTRIBUTES {
            rest = rest.trim_start();
            if let Some(after) = rest.strip_prefix('>').or(rest.strip_prefix("/>")) {
                return Some(after);
            }
            let key = word(rest);
            rest = rest[key.len()..].trim_start();
            let value;
            (value, rest) = match rest.strip_prefix('=') {
                // No attribute has so short a name, but many a variable has.
                Some(rest) if key.len() > 1 => read_value(rest.trim_start())?,
                None if is_flag(key) => ("", rest),
                _ => return None,
            };
            self.attributes.push((key, value));
        }
        None
    }
}

fn read_value(text: &str) -> Option<(&str, &str)> {
    match text.chars().next()? {
        quote @ ('"' | '\'') => text[1..].split_once(quote),
        _ => {
            let end = text.bytes().take(LONGEST_WORD).position(|b| b.is_ascii_whitespace() || b == b'>')?;
            Some(text.split_at(end))
        }
    }
}

fn is_flag(key: &str) -> bool {
    key.starts_with("data-") || is_one_of(key, FLAGS)
}

fn word(text: &str) -> &str {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b':' | b'_');
    &text[..text.bytes().take(LONGEST_WORD).take_while(is_part).count()]
}
