//! A strip of a page's picture, shown on standard error among the lines of text.
//!
//! A terminal with graphics gets the whole row. Any other gets the doubted characters and their neighbours, large,
//! with two pixels to a character cell.

use std::io::{self, Write};

use anyhow::Result;
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::{cursor, queue, terminal};
use typein_engine::Spot;
use typein_engine::proof::{PALETTE, strip};
use typein_machine::{Bounds, Frame, Greymap};

use crate::player::terminal::{Abilities, Graphics};
use crate::streams::is_coloured;

/// The width and height of a character cell, where the terminal does not say.
const USUAL_CELL: (usize, usize) = (8, 16);
/// How many rows of text a strip takes in graphics, and in half blocks.
const GRAPHICS_ROWS: u16 = 3;
const BLOCK_ROWS: u16 = 10;

pub struct Strips {
    graphics: Graphics,
    cell: (usize, usize),
}

impl Strips {
    /// `None` unless standard error is a terminal in colour.
    pub fn for_terminal() -> Result<Option<Self>> {
        if !is_coloured(&io::stderr()) {
            return Ok(None);
        }
        terminal::enable_raw_mode()?;
        let abilities = Abilities::ask(&mut io::stderr());
        terminal::disable_raw_mode()?;
        let Abilities { graphics, cell_size, .. } = abilities?;
        Ok(Some(Self { graphics, cell: cell_size.unwrap_or(USUAL_CELL) }))
    }

    pub fn show(&self, picture: &Greymap, spot: &Spot) -> Result<()> {
        let columns = terminal::size().map_or(80, |(columns, _)| usize::from(columns)).saturating_sub(2);
        let cut = |width: usize, height: usize| {
            strip(picture, around(spot, width as f32 / height.max(1) as f32), &[spot.bounds], height as u32)
        };
        let mut out = Vec::new();
        if self.graphics == Graphics::Text {
            half_blocks(&mut out, &cut(columns, 2 * usize::from(BLOCK_ROWS)), columns)?;
        } else {
            // Room is made first, as the protocols differ in where they leave the cursor.
            let room = "\n".repeat(usize::from(GRAPHICS_ROWS) + 1);
            queue!(out, Print(&room), cursor::MoveUp(GRAPHICS_ROWS + 1), cursor::SavePosition)?;
            let frame = cut(columns * self.cell.0, usize::from(GRAPHICS_ROWS) * self.cell.1);
            self.graphics.draw(&mut out, &frame, &PALETTE)?;
            queue!(out, cursor::RestorePosition, Print(room))?;
        }
        Ok(io::stderr().write_all(&out)?)
    }
}

/// As much of a spot's row as is `aspect` times as wide as high, with the spot in its middle.
fn around(spot: &Spot, aspect: f32) -> Bounds {
    let width = (aspect * spot.row.height() as f32) as u32;
    let left = spot.bounds.left.saturating_sub(width.saturating_sub(spot.bounds.width()) / 2);
    let left = left.min(spot.row.right.saturating_sub(width)).max(spot.row.left);
    Bounds { left, right: spot.row.right.min(left + width), ..spot.row }
}

fn half_blocks(out: &mut Vec<u8>, frame: &Frame, columns: usize) -> io::Result<()> {
    let colour = |&pixel: &u8| Color::from(<(u8, u8, u8)>::from(PALETTE[usize::from(pixel)]));
    for y in (0..frame.height - 1).step_by(2) {
        for (upper, lower) in frame.row(y).iter().zip(frame.row(y + 1)).take(columns) {
            queue!(out, SetColors(Colors::new(colour(upper), colour(lower))), Print('▀'))?;
        }
        queue!(out, ResetColor, Print('\n'))?;
    }
    writeln!(out)
}
