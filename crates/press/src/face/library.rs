//! The fonts that are read from files: the machines' own, and openly licensed ones from Debian's packages.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use ab_glyph::{Font, FontVec, PxScale, ScaleFont, point};
use anyhow::{Context, Result, bail};

use super::dots::Pattern;
use crate::plane::Plane;

pub struct Library {
    pub fixed: Vec<Outlines>,
    pub proportional: Vec<Outlines>,
    pub consoles: Vec<Bitmaps>,
    pub machines: Vec<Bitmaps>,
    pub words: Vec<String>,
}

impl Library {
    /// The fonts of `fonts.txt`: those that training uses or, if `is_blind`, those that it never sees.
    pub fn load(is_blind: bool) -> Result<Self> {
        let words = String::from_utf8(read("/usr/share/dict/words")?)?;
        let words =
            words.lines().filter(|word| word.len() < 10 && word.bytes().all(|b| b.is_ascii_alphabetic()));
        let words = words.map(String::from).collect();
        let mut library =
            Self { fixed: vec![], proportional: vec![], consoles: vec![], machines: vec![], words };
        let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        for row in include_str!("fonts.txt").lines().filter(|row| !row.starts_with('#')) {
            let Some((kind, path)) = row.split_once(' ') else { continue };
            let outlines = || Outlines::new(read(Path::new("/usr/share/fonts").join(path))?);
            match (kind.trim_start_matches("blind-"), kind.starts_with("blind-") == is_blind) {
                (_, false) => {}
                ("fixed", _) => library.fixed.push(outlines()?),
                ("proportional", _) => library.proportional.push(outlines()?),
                ("console", _) => {
                    library
                        .consoles
                        .push(Bitmaps::psf(&read(Path::new("/usr/share/consolefonts").join(path))?)?);
                }
                (order, _) => library
                    .machines
                    .push(Bitmaps::sheet(&String::from_utf8(read(crates.join(path))?)?, order)),
            }
        }
        Ok(library)
    }
}

fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    fs::read(path)
        .with_context(|| format!("cannot read {}: crates/press/train names its package", path.display()))
}

pub struct Outlines {
    font: FontVec,
    /// The scale at which a capital is one pixel high.
    unit: f32,
}

impl Outlines {
    fn new(file: Vec<u8>) -> Result<Self> {
        let font = FontVec::try_from_vec(file)?;
        let capital = font.outline(font.glyph_id('H')).context("a font has no H")?.bounds.height().abs();
        Ok(Self { unit: font.height_unscaled() / capital, font })
    }

    /// How wide a character is, in heights of a capital, if the font has it. An arrow that is drawn across two cells of
    /// a fixed font would lose its head in one, so it does not count.
    pub fn advance(&self, character: char) -> Option<f32> {
        let id = self.font.glyph_id(character);
        let room = self.font.h_advance_unscaled(id) + 0.25 / self.unit * self.font.height_unscaled();
        let fits = character.is_ascii() || self.font.outline(id).is_none_or(|it| it.bounds.max.x <= room);
        (id.0 != 0 && fits).then(|| self.font.as_scaled(self.unit).h_advance(id))
    }

    /// Draws from `origin` on the baseline, with a capital's height counting as `scale` across and down.
    pub fn draw(&self, character: char, origin: [f32; 2], scale: [f32; 2], plane: &mut Plane) {
        let scale = PxScale { x: self.unit * scale[0], y: self.unit * scale[1] };
        let glyph = self.font.glyph_id(character).with_scale_and_position(scale, point(origin[0], origin[1]));
        let Some(outline) = self.font.outline_glyph(glyph) else { return };
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, ink| {
            let (x, y) =
                ((corner.x as i64 + i64::from(x)) as usize, (corner.y as i64 + i64::from(y)) as usize);
            if x < plane.width && y < plane.height {
                plane[(x, y)] = ink.min(1.0);
            }
        });
    }

    pub fn sampled(&self, character: char, columns: i32, capital_rows: i32) -> Option<Pattern> {
        const ABOVE: i32 = 3;
        let mut plane = Plane::new(columns as usize, 2 * capital_rows as usize);
        let scale = [columns as f32 / self.advance(character)?, capital_rows as f32];
        self.draw(character, [0.0, (ABOVE + capital_rows) as f32], scale, &mut plane);
        let enough = 0.45 * plane.values.iter().copied().fold(0.1, f32::max);
        let inked = plane.values.iter().zip(0..).filter(|dot| *dot.0 > enough);
        Some(inked.map(|(_, at)| (at % columns, at / columns - ABOVE)).collect())
    }
}

pub struct Bitmaps {
    pub columns: i32,
    pub capital_rows: i32,
    pub glyphs: BTreeMap<char, Pattern>,
}

impl Bitmaps {
    fn new(columns: i32, mut glyphs: BTreeMap<char, Pattern>) -> Self {
        let rows = || glyphs[&'H'].iter().map(|dot| dot.1);
        let (top, bottom) = (rows().min().unwrap_or(0), rows().max().unwrap_or(0));
        glyphs.values_mut().for_each(|dots| *dots = dots.iter().map(|&(x, y)| (x, y - top)).collect());
        Self { columns, capital_rows: bottom + 1 - top, glyphs }
    }

    /// The ASCII of a compressed PC Screen Font, of either version.
    fn psf(packed: &[u8]) -> Result<Self> {
        let mut file = Vec::new();
        flate2::read::GzDecoder::new(packed).read_to_end(&mut file)?;
        let (start, columns, rows) = match file[..] {
            [0x36, 0x04, _, rows, ..] => (4, 8, i32::from(rows)),
            [0x72, 0xB5, ..] => (i32::from(file[8]), i32::from(file[28]), i32::from(file[24])),
            _ => bail!("a console font is not a PSF file"),
        };
        let stride = (columns + 7) / 8;
        let glyph = |code: u8| {
            let byte =
                |x: i32, y: i32| file[(start + (i32::from(code) * rows + y) * stride + x / 8) as usize];
            let dots = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
            (char::from(code), dots.filter(|&(x, y)| byte(x, y) & 0x80 >> (x % 8) != 0).collect())
        };
        Ok(Self::new(columns, (b'!'..=b'~').map(glyph).collect()))
    }

    /// A machine's font sheet, whose glyphs are eight rows high and start in the named `order`.
    fn sheet(sheet: &str, order: &str) -> Self {
        let names: Vec<char> = match order {
            "commodore" => ('@'..='Z').chain("[£]↑←".chars()).chain(' '..='?').collect(),
            "atari" => (' '..='_').chain([' '; 33]).chain('a'..='z').collect(),
            _ => (' '..='~').collect(),
        };
        let rows: Vec<&str> =
            sheet.lines().map(str::trim).filter(|row| row.starts_with(['#', '.'])).collect();
        let rows: Vec<&str> = rows.into_iter().filter(|row| row.chars().all(|c| "#. ".contains(c))).collect();
        let glyphs = rows.chunks(8).flat_map(|band| {
            (0..band[0].split_whitespace().count()).map(move |index| {
                let row = |(row, y): (&&str, i32)| {
                    let dots = row.split_whitespace().nth(index).unwrap_or_default().bytes().zip(0..);
                    Vec::from_iter(dots.filter(|dot| dot.0 == b'#').map(|dot| (dot.1, y)))
                };
                band.iter().zip(0..).flat_map(row).collect()
            })
        });
        let columns = rows[0].split_whitespace().next().map_or(8, str::len).max(6);
        Self::new(columns as i32, names.into_iter().zip(glyphs).collect())
    }
}
