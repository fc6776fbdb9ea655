//! HTML, laid out in rows much as a browser would, with each character's place in the file.
//!
//! Unlike a browser it keeps runs of spaces, which in a string are the author's, and it keeps numbered lines
//! apart when the page forgot their `<br>`.

use html_escape::decode_html_entities;
use typein_machine::{Place, Traced, split_number};

use super::tag::{Closed, Tag};
use super::{Declared, encoding, typographic};
use crate::emphasis::{Emphasis, Mark};
use crate::{Document, Link};

/// The longest character reference, in bytes.
const LONGEST_ENTITY: usize = 34;
/// The most bytes of a link's words that are kept.
const LONGEST_LINK: usize = 200;

/// A page that is declared to be HTML needs only one tag. Tags that a program prints or stores do not count.
pub(super) fn is_html(text: &str, declared: Declared) -> bool {
    let start = &text[..text.floor_char_boundary(4096)];
    let opening =
        pattern!(r"(?i)^\s*<(!doctype html|\?xml|!--|(html|head|body|meta|title|pre|p|div|h\d|table)\b)");
    let has = |signs: &[&str]| {
        let stands_in = |row: &str, sign| row.find(sign).is_some_and(|at| !is_program_text(row, at));
        signs.iter().any(|sign| text.contains(sign) && text.lines().any(|row| stands_in(row, sign)))
    };
    match declared {
        Declared::Markdown => false,
        _ if start.trim_start().starts_with('<') && opening.is_match(start) => true,
        Declared::Plain => false,
        Declared::Html if has(&["</", "<br", "<BR", "<pre", "<PRE"]) => true,
        Declared::Html if text.contains("&lt;") || text.contains("&gt;") => true,
        _ => has(&["<pre", "<PRE", "<html", "<HTML"]) && has(&["</pre>", "</PRE>", "</html>", "</HTML>"]),
    }
}

/// Whether the text at `at` is in a string, a remark or DATA. The string may have begun in the row above.
fn is_program_text(row: &str, at: usize) -> bool {
    let (before, after) = row.split_at(at);
    let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
    let is_numbered = split_number(row).0.is_some();
    let is_kept = is_numbered && ["REM", "DATA", "rem", "data"].iter().any(|word| before.contains(word));
    let ends_row = pattern!(r"(?i)^(<br */?>|</pre>)\s*$").is_match(after);
    let is_wrapped =
        !is_numbered && is_odd(after) && !pattern!(r"(?i)^<(pre|html)\b[^>]*>\s*\d").is_match(after);
    (is_odd(before) || is_wrapped || is_kept) && !ends_row
}

pub(super) fn read(place: Place, text: &str) -> Document {
    let closed = Closed::in_page(text);
    let mut reader = Reader { rest: text, place, ..Reader::default() };
    while !reader.rest.is_empty() {
        reader.step(&closed);
    }
    reader.end_row();
    reader.document
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    /// Where `rest` starts.
    place: Place,
    document: Document,
    row: Traced,
    /// White space that counts as one blank if more follows in this row.
    gap: bool,
    preformatted: bool,
    heading: bool,
    emphasised: Option<Emphasised>,
    /// Whether text belongs to the last link.
    linking: bool,
}

/// An emphasis that is under way.
struct Emphasised {
    emphasis: Emphasis,
    /// The element that began it, and how many of that name are open.
    element: String,
    depth: usize,
}

impl Reader<'_> {
    fn step(&mut self, closed: &Closed) {
        let is_special = |c: char| matches!(c, '<' | '&' | '\n' | '\r') || typographic(c).is_some();
        let first = self.rest.chars().next().unwrap_or_default();
        match first {
            '<' => self.markup(closed),
            '&' => self.entity(),
            '\n' | '\r' => self.line_end(),
            _ => match typographic(first) {
                Some(plain) => self.write(plain, first.len_utf8()),
                None => self.text(self.rest.find(is_special).unwrap_or(self.rest.len())),
            },
        }
    }

    fn text(&mut self, length: usize) {
        let text = &self.rest[..length];
        let blanks = text.len() - text.trim_start().len();
        if !self.preformatted && blanks > 0 && (self.gap || self.row.is_empty()) {
            return self.skip(blanks);
        }
        let ends_line = self.rest[length..].starts_with(['\n', '\r']);
        self.write(if ends_line && !self.preformatted { text.trim_end() } else { text }, length);
    }

    fn line_end(&mut self) {
        let length = if self.rest.starts_with("\r\n") { 2 } else { 1 };
        let is_numbered = |text: &str| {
            let start = &text[..text.floor_char_boundary(40)];
            pattern!(r"^[ \t]*\d+ ?[A-Z?]([^a-z]|$)").is_match(start)
        };
        if self.preformatted || (is_numbered(&self.row) && is_numbered(&self.rest[length..])) {
            self.end_row();
        } else {
            self.gap = true;
        }
        self.skip(length);
    }

    fn entity(&mut self) {
        let end = self.rest.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';');
        let entity = &self.rest[..end.map_or(1, |end| end + 1)];
        if !pattern!(r"^&#?\w+;$").is_match(entity) {
            return self.write("&", 1);
        }
        let plain = |c: char| match u8::try_from(c) {
            // Browsers read these numbers as Windows-1252, and pages rely on it.
            Ok(byte @ 0x80..0xa0) => encoding::windows_1252(byte).into(),
            _ if c == '\n' || c == '\r' => " ".into(),
            _ => typographic(c).map_or(c.into(), str::to_owned),
        };
        self.write(&decode_html_entities(entity).chars().map(plain).collect::<String>(), entity.len());
    }

    fn markup(&mut self, closed: &Closed) {
        let is_key = self.row.ends_with('[') && self.rest.get(2..4) == Some(">]");
        if self.rest.starts_with("<!--") {
            self.skip_past("-->");
        } else if ["<!DOCTYPE", "<!doctype", "<![", "<?xml", "<?php"].iter().any(|s| self.rest.starts_with(s))
        {
            self.skip_past(">");
        } else if let Some(tag) = Tag::read(self.rest, closed).filter(|_| !is_key) {
            self.skip(tag.length);
            self.element(&tag);
        } else {
            self.write("<", 1);
        }
    }

    fn element(&mut self, tag: &Tag) {
        if tag.is_block() {
            self.end_paragraph();
        } else if (tag.is_row() && !self.row.is_empty()) || tag.name == "br" {
            self.end_row();
        }
        self.emphasise(tag);
        match (tag.name.as_str(), tag.closing) {
            ("pre" | "xmp" | "listing" | "textarea", closing) => self.preformatted = !closing,
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", closing) => self.heading = !closing,
            ("td" | "th", _) => self.gap = true,
            // A page that breaks its rows both ways means one break.
            ("br", _) if self.preformatted && self.rest.starts_with(['\n', '\r']) => self.skip_past("\n"),
            ("script" | "style" | "svg" | "template", false) => _ = self.contents(tag),
            ("title", false) => {
                self.document.title = Some(self.contents(tag)).filter(|title| !title.is_empty())
            }
            ("base", false) if self.document.base.is_none() => {
                self.document.base =
                    tag.attribute("href").map(|it| decode_html_entities(it.trim()).into_owned());
            }
            ("a", closing) => self.linking = !closing && self.link(tag.attribute("href"), "", false),
            ("img", _) => _ = self.link(tag.attribute("src"), tag.attribute("alt").unwrap_or_default(), true),
            ("frame" | "iframe", false) => _ = self.link(tag.attribute("src"), "", false),
            _ => {}
        }
    }

    fn emphasise(&mut self, tag: &Tag) {
        match &mut self.emphasised {
            Some(_) if tag.is_block() => self.emphasised = None,
            Some(open) if open.element != tag.name => {}
            Some(open) if !tag.closing => open.depth += 1,
            Some(open) if open.depth > 1 => open.depth -= 1,
            Some(_) => self.emphasised = None,
            None if tag.closing => {}
            None => {
                let begin = |emphasis| Emphasised { emphasis, element: tag.name.clone(), depth: 1 };
                self.emphasised = emphasis(tag).map(begin);
            }
        }
    }

    /// Notes a link, and says whether there was one.
    fn link(&mut self, target: Option<&str>, text: &str, embedded: bool) -> bool {
        let Some(target) = target.filter(|target| !target.starts_with("data:")) else { return false };
        let (target, row) = (decode_html_entities(target.trim()).into_owned(), self.document.rows.len());
        let link = Link { target, text: decode_html_entities(text).into_owned(), row, embedded };
        match self.document.links.last_mut() {
            // A picture inside a link is a thumbnail or a button, and its words are the link's.
            Some(outer) if embedded && self.linking => outer.text += &link.text,
            _ => self.document.links.push(link),
        }
        true
    }

    /// Passes over all that an element holds, and gives it as one line.
    fn contents(&mut self, tag: &Tag) -> String {
        let closes = |&(at, _): &(usize, &str)| {
            self.rest[at + 2..].get(..tag.name.len()).is_some_and(|name| name.eq_ignore_ascii_case(&tag.name))
        };
        let end = self.rest.match_indices("</").find(closes).map_or(self.rest.len(), |(at, _)| at);
        let words = self.rest[..end].split_whitespace().take(LONGEST_LINK).collect::<Vec<_>>().join(" ");
        self.skip(end);
        decode_html_entities(&words).into_owned()
    }

    /// Adds `text` to the row in the place of the next `length` bytes.
    fn write(&mut self, text: &str, length: usize) {
        if !text.is_empty() {
            if std::mem::take(&mut self.gap) && !self.row.is_empty() && !self.row.ends_with(' ') {
                self.row.push_str(" ");
            }
            let (row, start) = (self.document.rows.len(), self.row.len());
            self.row.push(&Traced::new(text, self.place));
            if let Some(Emphasised { emphasis, .. }) = self.emphasised {
                match self.document.marks.last_mut() {
                    Some(mark) if (mark.row, mark.span.end, mark.emphasis) == (row, start, emphasis) => {
                        mark.span.end = self.row.len();
                    }
                    _ => self.document.marks.push(Mark { row, span: start..self.row.len(), emphasis }),
                }
            }
            if let Some(link) =
                self.document.links.last_mut().filter(|l| self.linking && l.text.len() < LONGEST_LINK)
            {
                link.text += text;
            }
        }
        self.skip(length);
    }

    fn end_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        if self.heading && !row.is_empty() {
            self.document.headings.push(self.document.rows.len());
        }
        self.document.rows.push(if row.is_empty() { Traced::new("", self.place) } else { row });
        self.gap = false;
    }

    fn end_paragraph(&mut self) {
        let has_link = self.document.links.last().is_some_and(|link| link.row == self.document.rows.len());
        if !self.row.is_empty() || has_link {
            self.end_row();
        }
        if self.document.rows.last().is_some_and(|row| !row.is_empty()) {
            self.end_row();
        }
    }

    fn skip_past(&mut self, end: &str) {
        self.skip(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len()));
    }

    fn skip(&mut self, length: usize) {
        for (at, character) in self.rest[..length].char_indices() {
            match character {
                '\r' if self.rest[at + 1..].starts_with('\n') || self.rest[at + 1..].starts_with("\r\n") => {}
                '\n' | '\r' => self.place = Place { row: self.place.row + 1, column: 1, ..self.place },
                _ => self.place.column += 1,
            }
        }
        self.rest = &self.rest[length..];
    }
}

fn emphasis(tag: &Tag) -> Option<Emphasis> {
    let looks = [tag.attribute("class"), tag.attribute("style")].map(Option::unwrap_or_default).join(" ");
    let inverse =
        pattern!(r"(?i)\b(inv|inverse|inverted|rev|reverse|rvs)\b|background(-color)?: *(black|#000)");
    match tag.name.as_str() {
        "u" | "ins" => Some(Emphasis::Underline),
        "span" | "font" | "b" | "em" if inverse.is_match(&looks) => Some(Emphasis::Inverse),
        "span" | "font" if looks.contains("underline") => Some(Emphasis::Underline),
        _ => None,
    }
}
