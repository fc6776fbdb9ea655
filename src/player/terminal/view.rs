//! Lays out the terminal: the picture, the panel and the guide.
//!
//! The guide is the last row. Where the picture needs that row and there is room at the side, as for most
//! machines at 80 by 24, the guide stands there instead.

use std::io;

use crossterm::{cursor, queue, terminal};
use typein_engine::{Guide, Page, Session, Sheet};
use typein_machine::{Area, Frame};

use super::graphics::{self, Graphics};
use super::mosaic::{self, Grid};
use super::screen::Screen;
use super::squeeze::Squeeze;

/// The columns that the guide needs at the side, and the gap before it.
const GUIDE_WIDTH: usize = 24;
const GAP: usize = 2;
/// The listing leaves room for the picture if it can keep this many columns.
const PANEL_WIDTH: usize = 76;
/// The mosaic turns large when less than the first share of the screen is text, and compact above the second.
const LITTLE_TEXT: f64 = 0.25;
const MUCH_TEXT: f64 = 0.5;
/// The screen is drawn at most once in this many frames.
const FRAMES_PER_DRAWING: u32 = 2;

pub struct View {
    screen: Screen,
    graphics: Graphics,
    cell_size: Option<(usize, usize)>,
    is_large: bool,
    /// Whether the person has asked for the other size.
    is_zoomed: bool,
    squeeze: Squeeze,
    picture: Area,
    has_pixels: bool,
    drawn: Option<Drawn>,
    frames_to_wait: u32,
}

/// What the terminal shows.
struct Drawn {
    frame: Frame,
    guide: Guide,
    panel: Option<Sheet>,
}

impl View {
    pub fn new(graphics: Graphics, cell_size: Option<(usize, usize)>) -> io::Result<Self> {
        let mut view = Self {
            screen: Screen::new(0, 0),
            graphics,
            cell_size,
            is_large: false,
            is_zoomed: false,
            squeeze: Squeeze::default(),
            picture: Area { x: 0, y: 0, width: 0, height: 0 },
            has_pixels: false,
            drawn: None,
            frames_to_wait: 0,
        };
        view.resize()?;
        Ok(view)
    }

    pub fn resize(&mut self) -> io::Result<()> {
        const USUAL_SIZE: (u16, u16) = (80, 24);
        let (columns, rows) =
            Some(terminal::size()?).filter(|size| size.0 > 0 && size.1 > 0).unwrap_or(USUAL_SIZE);
        let pixels = terminal::window_size().map(|window| (window.width / columns, window.height / rows));
        let reported = pixels.ok().map(|(width, height)| (usize::from(width), usize::from(height)));
        self.cell_size = reported.into_iter().chain(self.cell_size).find(|size| size.0 > 0 && size.1 > 0);
        (self.screen, self.drawn) = (Screen::new(columns.into(), rows.into()), None);
        Ok(())
    }

    pub fn zoom(&mut self) {
        (self.is_zoomed, self.drawn) = (!self.is_zoomed, None);
    }

    /// The cells that the picture covers.
    pub fn picture(&self) -> Area {
        self.picture
    }

    /// What to send to the terminal after a frame, which is nothing if nothing has changed.
    pub fn draw(&mut self, session: &Session) -> io::Result<Vec<u8>> {
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        let (width, height) = (self.screen.width, self.screen.height);
        let beside = Grid::compact(session.spec(), width).across.count().max(width / 3);
        let room = match session.page() {
            None => width,
            Some(Page::Listing) if width >= beside + PANEL_WIDTH => beside,
            Some(_) => 0,
        };
        let (guide, panel) = (session.guide(), session.panel(width - room, height - 1));
        let is_same_frame = self.drawn.as_ref().is_some_and(|drawn| drawn.frame == *session.frame());
        let is_same_text =
            self.drawn.as_ref().is_some_and(|drawn| drawn.guide == guide && drawn.panel == panel);
        let mut out = Vec::new();
        if self.frames_to_wait > 0 || is_same_frame && is_same_text {
            return Ok(out);
        }

        let (old_picture, had_pixels) = (self.picture, self.has_pixels);
        let scale = self.place_pixels(session, room);
        let guide_column = if scale.is_none() && room > 0 { self.draw_mosaic(session, room) } else { None };
        self.screen.write(room, 0, panel.as_deref().unwrap_or_default());
        match guide_column {
            Some(x) => self.screen.write(x, 1, &guide.column(width - x)),
            None => self.screen.write(1, height - 1, &[guide.row(width.saturating_sub(2))]),
        }

        queue!(out, terminal::BeginSynchronizedUpdate)?;
        let has_moved = (old_picture, had_pixels) != (self.picture, self.has_pixels);
        if has_moved && had_pixels {
            self.graphics.erase(&mut out);
            self.screen.forget();
        }
        self.screen.flush(&mut out)?;
        if let Some(scale) = scale.filter(|_| has_moved || !is_same_frame) {
            queue!(out, cursor::MoveTo(self.picture.x as u16, self.picture.y as u16))?;
            self.graphics.draw(
                &mut out,
                &graphics::enlarge(session.frame(), scale),
                session.spec().palette,
            )?;
        }
        queue!(out, terminal::EndSynchronizedUpdate)?;
        self.drawn = Some(Drawn { frame: session.frame().clone(), guide, panel });
        self.frames_to_wait = FRAMES_PER_DRAWING;
        Ok(out)
    }

    /// Finds the place and the scale for a picture in real pixels, if there can be one.
    fn place_pixels(&mut self, session: &Session, room: usize) -> Option<(usize, usize)> {
        /// For a terminal that does not say. Cells are seldom smaller, so the picture will fit.
        const SMALL_CELL: (usize, usize) = (7, 14);
        let (spec, rows) = (session.spec(), self.screen.height - 1);
        let (cell_width, cell_height) = self.cell_size.unwrap_or(SMALL_CELL);
        let scale = graphics::scale(spec, room * cell_width, rows * cell_height);
        let scale = scale.filter(|_| self.graphics != Graphics::Text && !self.is_zoomed);
        self.has_pixels = scale.is_some();
        let (across, down) = scale?;
        let (width, height) =
            ((spec.width * across).div_ceil(cell_width), (spec.height * down).div_ceil(cell_height));
        self.picture = Area { x: (room - width) / 2, y: (rows - height) / 2, width, height };
        scale
    }

    /// Draws the picture in characters, and gives the column of the guide if that is to stand at its side.
    fn draw_mosaic(&mut self, session: &Session, room: usize) -> Option<usize> {
        let (spec, letters, height) = (session.spec(), session.machine().letters(), self.screen.height);
        let share = mosaic::share_of_text(spec, &letters);
        self.is_large = share < if self.is_large { MUCH_TEXT } else { LITTLE_TEXT };
        let is_large = self.is_large != (self.is_zoomed && self.graphics == Graphics::Text);
        let grid = if is_large { Grid::large(spec, room, height - 1) } else { Grid::compact(spec, room) };

        let width = grid.across.count();
        let is_beside = grid.down.inside >= height && room >= width + GUIDE_WIDTH && session.page().is_none();
        let rows = if is_beside { height } else { height - 1 };
        let cells = self.squeeze.fit(
            grid.draw(spec, session.frame(), &letters),
            (grid.across.before, grid.down.before),
            rows,
        );
        let centred = room.saturating_sub(width) / 2;
        let x = if is_beside { centred.min(room - width - GUIDE_WIDTH) } else { centred };
        self.picture = Area { x, y: (rows - cells.len()) / 2, width, height: cells.len() };
        for (row, y) in cells.into_iter().zip(self.picture.y..) {
            row.into_iter().zip(x..).for_each(|(cell, x)| self.screen.put(x, y, cell));
        }
        is_beside.then_some(x + width + GAP)
    }
}
