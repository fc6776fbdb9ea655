//! The panel: a row of tabs over one scrolling [`Page`]. The program is paused while it is open.

use std::cell::{Cell, RefCell};

use super::inspector::inspector;
use super::pages::{pages, prose, text_of};
use super::{Overlay, Page, Row, Sheet, Style};
use crate::session::playback::Playback;
use crate::{HostKey, Request, State, Stroke, games};

pub struct Panel {
    page: Page,
    /// The chosen row of a list, or the first row shown of a text.
    position: usize,
    /// The last position that shows anything new, and the height of a page, when it was last laid out.
    extent: Cell<(usize, usize)>,
    /// That layout, with its width. A front end asks for it every frame, and an article can be long.
    sheet: RefCell<Option<(usize, Sheet)>>,
}

/// What a key did in the panel.
pub enum Steering {
    Moved,
    ToggleBreakpoint { part: usize, line: u32 },
    Request(Request),
}

impl Overlay {
    /// The page that is open.
    pub fn page(&self) -> Option<Page> {
        self.panel.as_ref().map(|panel| panel.page)
    }

    /// The panel laid out in exactly so many columns and rows, if it is open.
    pub fn panel(&self, playback: &Playback, width: usize, height: usize) -> Option<Sheet> {
        let panel = self.panel.as_ref()?;
        let kept = panel.sheet.take().filter(|kept| kept.0 == width && kept.1.len() == height);
        let sheet = kept.map_or_else(|| panel.lay_out(playback, width, height), |kept| kept.1);
        panel.sheet.replace(Some((width, sheet.clone())));
        Some(sheet)
    }

    /// Has the panel laid out anew, as what it shows has changed.
    pub fn refresh(&self) {
        self.panel.iter().for_each(|panel| drop(panel.sheet.take()));
    }

    pub fn close(&mut self) {
        self.panel = None;
    }

    pub fn open(&mut self, page: Page, playback: &Playback) {
        const USUAL_HEIGHT: usize = 20;
        if !self.has_panel {
            return;
        }
        self.notice = None;
        let (position, count) = match page {
            Page::Listing => {
                (playback.current_index().unwrap_or(0), playback.listed_part().map_or(0, |p| p.1.len()))
            }
            Page::Games => (0, games().len()),
            _ => (0, usize::MAX),
        };
        self.panel = Some(Panel {
            page,
            position,
            extent: Cell::new((count.saturating_sub(1), USUAL_HEIGHT)),
            sheet: RefCell::default(),
        });
    }

    /// Acts on a key if the panel is open and has a use for it.
    pub fn steer(&mut self, stroke: Stroke, playback: &Playback) -> Option<Steering> {
        let panel = self.panel.as_mut()?;
        let (page, position, (last, height)) = (panel.page, panel.position, panel.extent.get());
        match (stroke.key.upper(), page) {
            (HostKey::Up, _) => panel.position = position.min(last).saturating_sub(1),
            (HostKey::Down, _) => panel.position = position.saturating_add(1).min(last),
            (HostKey::PageUp, _) => panel.position = position.min(last).saturating_sub(height),
            (HostKey::PageDown, _) => panel.position = position.saturating_add(height).min(last),
            (HostKey::Home, _) => panel.position = 0,
            (HostKey::End, _) => panel.position = last,
            (HostKey::Left, _) => self.turn_page(page, -1, playback),
            (HostKey::Tab, _) if stroke.shift => self.turn_page(page, -1, playback),
            (HostKey::Right | HostKey::Tab, _) => self.turn_page(page, 1, playback),
            (HostKey::Char('B'), Page::Listing) => {
                let (part, lines) = playback.listed_part()?;
                return Some(Steering::ToggleBreakpoint { part, line: lines.get(position)?.number });
            }
            (HostKey::Enter | HostKey::Char(' '), Page::Games) => {
                return Some(Steering::Request(Request::Play(games().get(position)?.1.name)));
            }
            (HostKey::Esc, Page::Games)
                if playback.state == State::Paused && playback.run.seconds() == 0.0 =>
            {
                return Some(Steering::Request(Request::Quit));
            }
            _ => return None,
        }
        self.refresh();
        Some(Steering::Moved)
    }

    fn turn_page(&mut self, from: Page, by: isize, playback: &Playback) {
        let pages = pages(playback);
        let index = pages.iter().position(|&page| page == from).unwrap_or(0);
        self.open(pages[(index + pages.len()).wrapping_add_signed(by) % pages.len()], playback);
    }
}

impl Panel {
    fn lay_out(&self, playback: &Playback, width: usize, height: usize) -> Sheet {
        let (inner, room) = (width.saturating_sub(2), height.saturating_sub(2));
        let body = match self.page {
            Page::Listing => inspector(playback, self.position, inner, room),
            Page::Games => menu(self.position, inner, room),
            page => {
                let text = text_of(playback, page, inner);
                let last = text.len().saturating_sub(room);
                self.extent.set((last, room));
                text.into_iter().skip(self.position.min(last)).collect()
            }
        };
        let rows = [tabs(&pages(playback), self.page, inner), Row::default()].into_iter().chain(body);
        let rows = rows.chain(std::iter::repeat(Row::default())).take(height);
        rows.map(|row| Row::new(" ", Style::Plain).join(row.fitted(inner)).fitted(width)).collect()
    }
}

/// The tabs, without the first few if the open one would not be seen.
fn tabs(pages: &[Page], open: Page, width: usize) -> Row {
    let tab = |&page: &Page| {
        Row::new(&format!(" {} ", page.title()), if page == open { Style::Chosen } else { Style::Dim })
    };
    let row = |pages: &[Page]| pages.iter().map(tab).fold(Row::default(), Row::join);
    let index = pages.iter().position(|&page| page == open).unwrap_or(0);
    let first = (0..index).find(|&first| row(&pages[first..=index]).width() <= width).unwrap_or(index);
    row(&pages[first..])
}

fn menu(chosen: usize, width: usize, height: usize) -> Sheet {
    let games = games();
    let rows = games.iter().enumerate().map(|(index, (model, game))| {
        let row = Row::new(&format!(" {:13}", game.name), Style::Key).and(model.spec().title, Style::Dim);
        let row = row.fitted(width);
        if index == chosen { row.styled(Style::Chosen) } else { row }
    });
    let about = games.get(chosen).into_iter().flat_map(|(_, game)| {
        let summary = Row::new(game.summary, Style::Heading).wrapped(width, 0);
        [vec![Row::default()], summary, vec![Row::default()], prose(game.instructions, width)]
    });
    rows.chain(about.flatten()).skip((chosen + 1).saturating_sub(height)).collect()
}
