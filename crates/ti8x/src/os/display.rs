//! What is on the panel: as a picture, as rows of text, and as letters for a terminal.
//!
//! Reference: the TI-Basic Developer wiki, on the home and graph screens.

use std::borrow::Cow;

use typein_machine::{Area, Frame, Letter, Ticks};

use super::canvas::{Canvas, DrawnCharacter};
use super::dialog::Dialog;
use super::format::Format;
use super::modes::Split;
use super::page::Page;
use super::window::Point;
use super::{ActiveScreen, Os};
use crate::basic::number::Real;
use crate::chips::hardware::{BLACK, Colour, DARK_GREY, PAPER, WHITE};
use crate::font::{self, Face};

/// The height of the CE's status bar.
const STATUS_BAR: usize = 30;

pub struct Display<'a> {
    os: &'a Os,
    page: Option<Cow<'a, Page>>,
    graph: Option<&'a Canvas>,
}

impl<'a> Display<'a> {
    pub fn of(os: &'a Os) -> Self {
        let (home, graph) = (Some(Cow::Borrowed(&os.home)), Some(&os.graph.canvas));
        let (page, graph) = match (&os.dialog, &os.showing) {
            (Some(Dialog::Menu(menu)), _) => (Some(Cow::Owned(menu.draw(os.blank_page()))), None),
            (_, ActiveScreen::Other(page)) => (Some(Cow::Borrowed(page)), None),
            _ if os.modes.split == Split::Horizontal => (home, graph),
            (_, ActiveScreen::Home) => (home, None),
            (_, ActiveScreen::Graph) => (None, graph),
        };
        Self { os, page, graph }
    }

    /// The rows of text: what was written on the graph, and then the page.
    pub fn text(&self) -> Vec<String> {
        let writings: Vec<_> = self.graph.iter().flat_map(|canvas| canvas.writings()).collect();
        let rows = writings.chunk_by(|a, b| a.y == b.y).map(|row| {
            let (mut glyphs, mut x) = (Vec::new(), row[0].x);
            for writing in row {
                if writing.x >= x {
                    glyphs.extend((writing.x > x).then_some(' ').into_iter().chain([writing.glyph]));
                    x = writing.x + writing.shape.width;
                }
            }
            font::text(glyphs)
        });
        let rows = rows.filter(|row| !row.trim().is_empty());
        rows.chain(self.page.iter().flat_map(|page| page.text())).collect()
    }

    pub fn letters(&self, now: Ticks) -> Vec<Letter> {
        let cells = self.cells(now).into_iter();
        let letters = cells.chain(self.graph_letters());
        let shown = |letter: Letter| Letter {
            character: font::nearest_character(letter.character),
            ink: self.index(letter.ink),
            paper: self.index(letter.paper),
            ..letter
        };
        letters.map(shown).collect()
    }

    fn graph_letters(&self) -> impl Iterator<Item = Letter> {
        let corner = self.os.graph_area();
        let writings = self.graph.into_iter().flat_map(Canvas::writings);
        writings.map(move |DrawnCharacter { glyph, x, y, shape, colour }| Letter {
            character: glyph,
            area: Area {
                x: corner.x + x,
                y: corner.y + y,
                width: shape.width,
                height: shape.height.min(corner.height - y),
            },
            ink: colour,
            paper: self.os.graph.settings.background.unwrap_or(PAPER),
        })
    }

    /// The cells of the page, which rests on the bottom of the text area.
    fn cells(&self, now: Ticks) -> Vec<Letter> {
        let (hardware, Some(page)) = (self.os.hardware, &self.page) else { return Vec::new() };
        let text = hardware.text_area;
        let (width, height) = (text.width / hardware.columns, text.height / hardware.rows);
        let cursor = match &self.os.dialog {
            Some(Dialog::Entry(editor, _)) if self.blinks(now) => Some(editor.cell),
            _ => None,
        };
        let letters = page.cells.iter().enumerate().map(|(index, cell)| {
            let (row, column) = (hardware.rows - page.rows() + index / page.columns, index % page.columns);
            let area = Area { x: text.x + column * width, y: text.y + row * height, width, height };
            let (ink, paper) =
                if cell.is_inverse || cursor == Some(index) { (PAPER, BLACK) } else { (BLACK, PAPER) };
            Letter { character: cell.glyph, area, ink, paper }
        });
        letters.collect()
    }

    fn blinks(&self, now: Ticks) -> bool {
        let second = self.os.hardware.clock.per_second;
        now % second < second / 2
    }

    fn index(&self, colour: Colour) -> u8 {
        if self.os.hardware.colour { colour } else { u8::from(colour != PAPER) }
    }

    fn face(&self, is_large: bool) -> Face {
        Face { is_large, scale: self.os.hardware.scale }
    }

    pub fn draw(&self, frame: &mut Frame, now: Ticks) {
        let hardware = self.os.hardware;
        frame.pixels.fill(PAPER);
        if hardware.colour {
            frame.pixels[..STATUS_BAR * frame.width].fill(DARK_GREY);
            self.write(frame, [6, 8], &self.os.modes.summary(), WHITE);
        }
        if let Some(canvas) = self.graph {
            self.draw_graph(frame, canvas);
            self.draw_cursor(frame);
        }
        let face = self.face(true);
        for Letter { character, area, ink, paper } in self.cells(now) {
            fill(frame, area, paper);
            let shape = face.shape(character);
            // An inverse cell needs its margin on the left too, so the CE centres the glyph.
            let (x, y) = (area.x + hardware.scale / 2, area.y + (area.height - shape.height).div_ceil(2));
            shape.ink().for_each(|(right, down)| put(frame, x + right, y + down, ink));
        }
        if !hardware.colour {
            frame.pixels.iter_mut().for_each(|pixel| *pixel = self.index(*pixel));
        }
    }

    fn draw_graph(&self, frame: &mut Frame, canvas: &Canvas) {
        let (hardware, graph, area) = (self.os.hardware, &self.os.graph, self.os.graph_area());
        let background = graph.settings.background.unwrap_or(PAPER);
        if hardware.colour {
            let bottom = if self.page.is_some() { area.y + area.height + 20 } else { frame.height };
            frame.pixels[STATUS_BAR * frame.width..bottom * frame.width].fill(graph.border);
        }
        for y in 0..area.height {
            for (x, pixel) in frame.row_mut(area.y + y)[area.x..][..area.width].iter_mut().enumerate() {
                *pixel = Some(canvas.get(x, y)).filter(|&colour| colour != PAPER).unwrap_or(background);
            }
        }
        if graph.settings.has_labels {
            let (scale, [x, y]) = (hardware.scale, graph.viewport.pixel([0.0; 2]));
            let (x, y) =
                ((x as usize).min(area.width - 6 * scale), (y as usize).clamp(7 * scale, area.height));
            self.write(frame, [area.x + area.width - 4 * scale, area.y + y - 7 * scale], "x", BLACK);
            self.write(frame, [area.x + x + 3 * scale, area.y], "y", BLACK);
        }
        if self.os.modes.split == Split::GraphAndTable {
            let (left, width) = (area.x + area.width + 2, (frame.width - area.x - area.width - 2) / 2);
            for (row, cells) in graph.table.iter().enumerate() {
                for (column, cell) in cells.iter().enumerate() {
                    self.write(
                        frame,
                        [left + column * width, area.y + row * 7 * hardware.scale],
                        cell,
                        BLACK,
                    );
                }
            }
        }
    }

    fn draw_cursor(&self, frame: &mut Frame) {
        let (graph, area, scale) = (&self.os.graph, self.os.graph_area(), self.os.hardware.scale);
        let Some(Dialog::Pointer(pointer)) = &self.os.dialog else { return };
        let (point, reach) = (pointer.spot.point, 2.0 * scale as f64);
        let [x, y] = graph.viewport.pixel(point);
        let band: Vec<Point> =
            pointer.band().into_iter().map(|corner| graph.viewport.pixel(corner)).collect();
        let cross = [[[x - reach, y], [x + reach, y]], [[x, y - reach], [x, y + reach]]];
        let lines = cross.iter().chain(band.array_windows());
        for [x, y] in lines.flat_map(|&[from, to]| graph.canvas.pixels_of_line(from, to)) {
            if (0.0..area.width as f64).contains(&x) && (0.0..area.height as f64).contains(&y) {
                put(frame, area.x + x as usize, area.y + y as usize, BLACK);
            }
        }
        if graph.shows_coordinates {
            let top = if self.os.hardware.colour { area.y + area.height + 4 } else { area.height - 6 };
            for (index, (name, value)) in ["X", "Y"].into_iter().zip(point).enumerate() {
                let value = Format::new(self.os.modes).squeezed(Real::from_f64(value).unwrap_or_default(), 9);
                self.write(frame, [area.x + index * area.width / 2, top], &format!("{name}={value}"), BLACK);
            }
        }
    }

    /// Writes in the small face. On the monochrome panel it clears its paper, to be legible over a graph.
    fn write(&self, frame: &mut Frame, [mut x, y]: [usize; 2], text: &str, colour: Colour) {
        for shape in font::glyphs(text).into_iter().map(|glyph| self.face(false).shape(glyph)) {
            for (right, down, has_ink) in shape.pixels().filter(|pixel| pixel.2 || !self.os.hardware.colour) {
                put(frame, x + right, y + down, if has_ink { colour } else { PAPER });
            }
            x += shape.width;
        }
    }
}

fn fill(frame: &mut Frame, area: Area, colour: Colour) {
    (area.y..area.y + area.height).for_each(|y| frame.row_mut(y)[area.x..][..area.width].fill(colour));
}

fn put(frame: &mut Frame, x: usize, y: usize, colour: Colour) {
    if x < frame.width && y < frame.height {
        frame.row_mut(y)[x] = colour;
    }
}
