//! The entry line of `Input`, `Prompt` and the home screen.
//!
//! It holds characters rather than tokens, so that `sin(` can be typed on a keyboard. What is typed is
//! inserted at the cursor, and is [recased](recase) as it is shown.
//!
//! Reference: the TI-Basic Developer wiki, on `Input` and `Prompt`.

use typein_machine::Key;

use super::page::Page;
use crate::basic::spelling::{Typed, recase};
use crate::chips::keypad::{self, ALPHA, BACKSPACE, CLEAR, DELETE, MODE, SECOND};
use crate::font;

/// The most characters in an entry.
const LONGEST: usize = 4096;

#[derive(Clone, Debug)]
pub struct Editor {
    prompt: Vec<char>,
    pub typed: Typed,
    characters: Vec<char>,
    cursor: usize,
    /// 2ND or ALPHA, if that was the last key.
    shift: Option<Key>,
    /// The row of the page that the prompt starts on, which may have scrolled off the top.
    top: isize,
    /// How many cells were drawn.
    extent: usize,
    /// The cell of the page that the cursor is on.
    pub cell: usize,
}

/// A key that ends the entry, or that the editor has no use for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Entered(String),
    Quit,
    Unused(Key),
}

impl Editor {
    pub fn open(page: &mut Page, prompt: &str, typed: Typed) -> Self {
        let (prompt, top) = (font::glyphs(prompt), page.row as isize);
        let characters = Vec::new();
        let mut editor = Self { prompt, typed, characters, cursor: 0, shift: None, top, extent: 0, cell: 0 };
        editor.draw(page);
        editor
    }

    pub fn text(&self) -> String {
        recase(&String::from_iter(&self.characters), self.typed)
    }

    pub fn press(&mut self, key: Key, page: &mut Page) -> Option<Outcome> {
        let shift = self.shift.take();
        match key {
            Key::ENTER if shift != Some(SECOND) => return Some(Outcome::Entered(self.text())),
            MODE if shift == Some(SECOND) => return Some(Outcome::Quit),
            SECOND | ALPHA => self.shift = Some(key).filter(|_| shift != Some(key)),
            Key::LEFT => self.cursor = self.cursor.saturating_sub(1),
            Key::RIGHT => self.cursor = self.characters.len().min(self.cursor + 1),
            DELETE if self.cursor < self.characters.len() => drop(self.characters.remove(self.cursor)),
            BACKSPACE if self.cursor > 0 => {
                self.cursor -= 1;
                self.characters.remove(self.cursor);
            }
            CLEAR if !self.characters.is_empty() => (self.characters, self.cursor) = (Vec::new(), 0),
            Key::Char(character) | Key::Shift(character) if shift.is_none() => {
                self.insert(character.encode_utf8(&mut [0; 4]));
            }
            _ => match keypad::cap_of(key).map(|cap| typed_by(cap, shift)) {
                Some(text) if !text.is_empty() => self.insert(text),
                _ => return Some(Outcome::Unused(key)),
            },
        }
        self.draw(page);
        None
    }

    pub fn replace(&mut self, text: &str, page: &mut Page) {
        (self.characters, self.cursor) = (Vec::new(), 0);
        self.insert(text);
        self.draw(page);
    }

    fn insert(&mut self, text: &str) {
        for character in text.chars().filter(|character| !character.is_control()) {
            if self.characters.len() < LONGEST {
                self.characters.insert(self.cursor, character);
                self.cursor += 1;
            }
        }
    }

    /// Leaves the entry on the page, and moves on to the row below it.
    pub fn close(&self, page: &mut Page) {
        let last_row = self.top + (self.extent.saturating_sub(1) / page.columns) as isize;
        page.row = last_row.max(0) as usize;
        page.next_row();
    }

    fn draw(&mut self, page: &mut Page) {
        let text = self.text();
        let glyphs = [self.prompt.clone(), font::glyphs(&text)].concat();
        while self.top + (glyphs.len() / page.columns) as isize >= page.rows() as isize {
            page.scroll();
            self.top -= 1;
        }
        let hidden = self.top.min(0).unsigned_abs() * page.columns;
        let blanks = std::iter::repeat_n(' ', self.extent.saturating_sub(glyphs.len()));
        self.extent = glyphs.len();
        page.write(self.top.max(0) as usize, 0, glyphs.into_iter().chain(blanks).skip(hidden));

        let before =
            self.prompt.len() + font::glyphs(&text.chars().take(self.cursor).collect::<String>()).len();
        self.cell = before.saturating_add_signed(self.top * page.columns as isize);
    }
}

fn typed_by(cap: &keypad::Cap, shift: Option<Key>) -> &'static str {
    match shift {
        Some(SECOND) => cap.second,
        Some(_) => cap.alpha,
        None => cap.plain,
    }
}
