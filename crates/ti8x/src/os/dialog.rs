//! The ways in which the calculator waits for a person, and what each does with a key.
//!
//! Reference: the TI-Basic Developer wiki, on `Input`, `Pause` and `Menu(`.

use typein_machine::{Key, Ticks};

use super::Os;
use super::editor::{Editor, Outcome};
use super::page::{Align, Page};
use super::pointer::Pointer;
use crate::basic::variable::{Name, Variable};
use crate::font;

#[derive(Clone, Debug)]
pub enum Dialog {
    /// A value for the first of these variables, and then for the others. With none, it is the home screen.
    Entry(Editor, Vec<Variable>),
    Pause(Pause),
    Menu(Menu),
    Pointer(Pointer),
}

/// How a dialog ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Edited(Outcome),
    Chosen(Name),
    Pointed,
    Continue,
}

impl Dialog {
    pub fn press(&mut self, key: Key, os: &mut Os) -> Option<Reply> {
        match self {
            Self::Entry(editor, _) => editor.press(key, &mut os.home).map(Reply::Edited),
            Self::Pause(pause) => pause.press(key, &mut os.home),
            Self::Menu(menu) => menu.press(key),
            Self::Pointer(pointer) => {
                pointer.press(key, os.graph.viewport, os.graph_area()).then_some(Reply::Pointed)
            }
        }
    }

    /// When it ends by itself.
    pub fn deadline(&self) -> Option<Ticks> {
        if let Self::Pause(pause) = self { pause.until } else { None }
    }

    pub fn takes_keys(&self) -> bool {
        !matches!(self, Self::Pause(Pause { is_deaf: true, .. }))
    }
}

/// The steps to the right and down that a key asks for.
pub fn direction(key: Key) -> (isize, isize) {
    let axis = |back, forth| isize::from(key == forth) - isize::from(key == back);
    (axis(Key::LEFT, Key::RIGHT), axis(Key::UP, Key::DOWN))
}

#[derive(Clone, Debug, Default)]
pub struct Pause {
    pub until: Option<Ticks>,
    /// Whether it is a `Wait`, which leaves the keys to the program.
    pub is_deaf: bool,
    /// The rows of the value that was just shown, which the arrows scroll if it does not fit.
    pub rows: Vec<String>,
    /// How many columns and rows it is scrolled by.
    pub scrolled: (usize, usize),
}

impl Pause {
    fn press(&mut self, key: Key, home: &mut Page) -> Option<Reply> {
        let (right, down) = direction(key);
        let rows: Vec<Vec<char>> = self.rows.iter().map(|row| font::glyphs(row)).collect();
        let height = rows.len().min(home.row);
        let hidden = (rows.first().map_or(0, Vec::len).saturating_sub(home.columns), rows.len() - height);
        if (right, down) != (0, 0) && hidden != (0, 0) {
            let (x, y) = self.scrolled;
            // The top is what scrolled off, so up goes further and down comes back.
            self.scrolled =
                (x.saturating_add_signed(right).min(hidden.0), y.saturating_add_signed(-down).min(hidden.1));
            for (row, glyphs) in (home.row - height..home.row).zip(&rows[hidden.1 - self.scrolled.1..]) {
                home.write_row(row, glyphs.get(self.scrolled.0..).unwrap_or_default(), Align::Right);
            }
        }
        (key == Key::ENTER).then_some(Reply::Continue)
    }
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub title: String,
    /// The text of each item, and the label or program that it leads to.
    pub items: Vec<(String, Name)>,
    pub selected: usize,
}

impl Menu {
    fn press(&mut self, key: Key) -> Option<Reply> {
        let count = self.items.len();
        self.selected = (self.selected + count).saturating_add_signed(direction(key).1) % count;
        let chosen = match key {
            Key::ENTER => self.selected,
            Key::Char(digit) => (digit.to_digit(10)? as usize).checked_sub(1)?,
            _ => return None,
        };
        self.items.get(chosen).map(|item| Reply::Chosen(item.1))
    }

    /// The title and the items, as they are shown.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let number = |index: usize| if index < 9 { (index + 1).to_string() } else { " ".to_owned() };
        let items =
            self.items.iter().enumerate().map(move |(index, item)| format!("{}:{}", number(index), item.0));
        std::iter::once(self.title.clone()).chain(items)
    }

    pub fn draw(&self, mut page: Page) -> Page {
        let (columns, scrolled) = (page.columns, (self.selected + 2).saturating_sub(page.rows()));
        let shown = self.lines().enumerate().filter(|&(index, _)| index == 0 || index > scrolled);
        for (row, (_, line)) in shown.enumerate() {
            page.write(row, 0, font::glyphs(&line).into_iter().take(columns));
        }
        page.invert(0, font::glyphs(&self.title).len());
        page.invert(1 + self.selected - scrolled, 2);
        page
    }
}
