//! The line editor behind INPUT, ACCEPT and the prompt.
//!
//! Typing replaces what is under the cursor, unless INS was pressed. The arrows move, DEL closes up, ERASE
//! starts over, and ENTER, UP or DOWN end the line. A line that reaches the foot of the screen scrolls it.
//!
//! Reference: Texas Instruments, *TI-99/4A User's Reference Guide*, on the editing keys.

use typein_machine::Key;

use super::keyboard::{BACKSPACE, code};
use super::screen::{BOTTOM_ROW, Screen, TEXT_WIDTH, text_cell};

const SCREEN_END: usize = (BOTTOM_ROW + 1) * TEXT_WIDTH;

#[derive(Clone, Debug)]
pub struct Editor {
    /// The place in the screen's text at which the line starts.
    origin: usize,
    capacity: usize,
    pub text: Vec<u8>,
    cursor: usize,
    is_inserting: bool,
    /// The only characters that may be typed, if not all.
    pub allowed: Option<Vec<u8>>,
    /// Whether REDO erases the line and ends it.
    pub allows_redo: bool,
}

/// What came of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Editing,
    Refused,
    /// The line was ended by the key with this code.
    Ended(u8),
}

impl Editor {
    /// Edits up to `capacity` characters from `origin`, starting out with `text`.
    pub fn new(screen: &mut Screen, origin: usize, capacity: usize, text: Vec<u8>) -> Self {
        let capacity = capacity.max(text.len()).max(1);
        let mut editor = Self {
            origin,
            capacity,
            text,
            cursor: 0,
            is_inserting: false,
            allowed: None,
            allows_redo: false,
        };
        editor.show(screen, 0);
        editor
    }

    /// Edits from where PRINT left off.
    pub fn at_foot(screen: &mut Screen, capacity: usize, text: Vec<u8>) -> Self {
        Self::new(screen, BOTTOM_ROW * TEXT_WIDTH + screen.column, capacity, text)
    }

    pub fn move_to(&mut self, cursor: usize, screen: &mut Screen) {
        self.cursor = cursor.min(self.capacity - 1);
        self.show(screen, 0);
    }

    pub fn press(&mut self, key: Key, code: u8, screen: &mut Screen) -> Outcome {
        let old_length = self.text.len();
        let was_inserting = std::mem::take(&mut self.is_inserting);
        match code {
            code::ENTER | code::UP | code::DOWN => {
                screen.cursor = None;
                return Outcome::Ended(code);
            }
            code::REDO if self.allows_redo => {
                self.press(key, code::ERASE, screen);
                return Outcome::Ended(code);
            }
            code::LEFT if key == BACKSPACE.key() => self.delete_left(),
            code::LEFT => self.cursor = self.cursor.saturating_sub(1),
            code::RIGHT => self.step_right(),
            code::DELETE => self.delete(),
            code::INSERT => self.is_inserting = true,
            code::ERASE => (self.text, self.cursor) = Default::default(),
            ..b' ' => {}
            _ if self.allowed.as_ref().is_some_and(|allowed| !allowed.contains(&code)) => {
                return Outcome::Refused;
            }
            _ => self.put(code, was_inserting),
        }
        self.show(screen, old_length);
        Outcome::Editing
    }

    fn put(&mut self, code: u8, is_inserting: bool) {
        self.is_inserting = is_inserting;
        self.text.resize(self.text.len().max(self.cursor), b' ');
        if !is_inserting {
            self.delete();
        }
        self.text.insert(self.cursor, code);
        self.text.truncate(self.capacity);
        self.step_right();
    }

    fn step_right(&mut self) {
        self.cursor = (self.cursor + 1).min(self.capacity - 1);
    }

    fn delete(&mut self) {
        if self.cursor < self.text.len() {
            self.text.remove(self.cursor);
        }
    }

    /// In a full line the cursor stays on the last character, which is the one to go.
    fn delete_left(&mut self) {
        let is_on_last = self.cursor + 1 == self.capacity && self.text.len() == self.capacity;
        if is_on_last || self.cursor > 0 {
            self.cursor -= usize::from(!is_on_last);
            self.delete();
        }
    }

    fn show(&mut self, screen: &mut Screen, old_length: usize) {
        while self.origin + self.text.len().max(self.cursor + 1) > SCREEN_END && self.origin >= TEXT_WIDTH {
            screen.scroll();
            self.origin -= TEXT_WIDTH;
        }
        for offset in 0..self.text.len().max(old_length) {
            screen.set(text_cell(self.origin + offset), self.text.get(offset).copied().unwrap_or(b' '));
        }
        screen.cursor = Some(text_cell(self.origin + self.cursor));
    }
}
