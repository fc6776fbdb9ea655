//! The way back from a place in an input's text to the file, the page and the pixels that it was read from.

use std::sync::{Arc, OnceLock};

use typein_listing::Alternative;
use typein_machine::{Bounds, Greymap, Line, Place, PrintedCharacter, PrintedRow, Traced};

use super::Source;

/// The originals of all the inputs. Copies share them.
#[derive(Clone, Default)]
pub struct Originals(Vec<Arc<Original>>);

/// Where something stands, as far as the input's own name and row do not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin<'a> {
    /// The file within an archive or a mail.
    pub member: Option<&'a str>,
    /// The page of a PDF or a picture, from 1.
    pub page: Option<u32>,
    /// The row of that file, from 1.
    pub row: u32,
    /// In a picture: its left, top, right and bottom, as fractions of the width and the height.
    pub fractions: Option<[f32; 4]>,
}

/// Some characters of one row of a [`Sheet`](typein_machine::Sheet), in the pixels of its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub input: u32,
    pub page: u32,
    pub bounds: Bounds,
    /// The whole row.
    pub row: Bounds,
    /// Where the first of them stands in the text.
    pub place: Place,
}

#[derive(Clone, Default)]
pub(super) struct Original {
    /// In rising order.
    pub sections: Vec<Section>,
}

/// The rows that one file, or one page's text or picture, gave.
#[derive(Clone)]
pub(super) struct Section {
    pub first_row: u32,
    pub member: String,
    pub page: Option<u32>,
    pub scan: Option<Scan>,
}

#[derive(Clone)]
pub(super) struct Scan {
    pub rows: Vec<PrintedRow>,
    pub picture: Arc<Picture>,
}

/// Reads a page again for its picture. A book's pictures would not fit in memory, and few are ever looked at.
pub(super) type Reread = Box<dyn Fn() -> Option<Greymap> + Send + Sync>;

pub(super) struct Picture {
    /// Its pixels may have been dropped.
    kept: Greymap,
    reread: Option<Reread>,
    recovered: OnceLock<Option<Greymap>>,
}

impl Originals {
    /// Each source must be in its own place.
    pub fn of(sources: &[Source]) -> Self {
        Self(sources.iter().map(|source| Arc::clone(&source.original)).collect())
    }

    /// Where the `length` characters at `place` stand, unless the input is one plain file.
    pub fn origin(&self, place: Place, length: usize) -> Option<Origin<'_>> {
        let section = self.section(place)?;
        let member = Some(section.member.as_str()).filter(|member| !member.is_empty());
        let fractions = self.spot(place, length).zip(section.scan.as_ref()).map(|(spot, scan)| {
            let (Bounds { left, top, right, bottom }, Greymap { width, height, .. }) =
                (spot.bounds, &scan.picture.kept);
            let sides = [(left, width), (top, height), (right, width), (bottom, height)];
            sides.map(|(side, &whole)| side as f32 / whole.max(1) as f32)
        });
        let origin = Origin { member, page: section.page, row: place.row - section.first_row + 1, fractions };
        (member.is_some() || section.page.is_some()).then_some(origin)
    }

    /// The `length` characters at `place`, if they were read from a picture. What is missing is put on its neighbour.
    pub fn spot(&self, place: Place, length: usize) -> Option<Spot> {
        let row = self.row(place)?;
        let start = (place.column.saturating_sub(1) as usize).min(row.characters.len().checked_sub(1)?);
        let bounds =
            row.characters[start..].iter().take(length.max(1)).map(|it| it.bounds).reduce(Bounds::union)?;
        Some(Spot { input: place.input, page: self.section(place)?.page?, bounds, row: row.bounds, place })
    }

    /// The rows that a line is printed in.
    pub fn spots(&self, line: &Line) -> Vec<Spot> {
        let whole = |place| self.spot(Place { column: 1, ..place }, usize::MAX);
        Self::row_starts(line).into_iter().filter_map(whole).collect()
    }

    /// The first place of a line in each row of the input that it stands in.
    pub(crate) fn row_starts(line: &Line) -> Vec<Place> {
        let mut places = Vec::from_iter(line.text.char_indices().map(|(at, _)| line.text.place(at)));
        places.retain(|place| place.is_somewhere());
        places.dedup_by_key(|place| (place.input, place.row));
        places
    }

    /// The picture that a spot lies in. It may take as long as reading its page did.
    pub fn picture(&self, spot: &Spot) -> Option<&Greymap> {
        self.section(spot.place)?.scan.as_ref()?.picture.get()
    }

    /// The characters of a picture's row from `place` on.
    pub(crate) fn characters(&self, place: Place) -> &[PrintedCharacter] {
        let from = |row: &'_ PrintedRow| row.characters.len().min(place.column.saturating_sub(1) as usize);
        self.row(place).map_or(&[], |row| &row.characters[from(row)..])
    }

    /// The place where the picture that holds `place` starts, which tells it from all others.
    pub(crate) fn picture_start(&self, place: Place) -> Option<Place> {
        Some(Place { row: self.section(place)?.first_row, column: 1, ..place })
    }

    fn row(&self, place: Place) -> Option<&PrintedRow> {
        let section = self.section(place)?;
        section.scan.as_ref()?.rows.get((place.row - section.first_row) as usize)
    }

    fn section(&self, place: Place) -> Option<&Section> {
        let sections = &self.0.get(place.input as usize)?.sections;
        sections[..sections.partition_point(|section| section.first_row <= place.row)].last()
    }
}

impl Original {
    pub fn has_pages(&self) -> bool {
        self.sections.iter().any(|section| section.page.is_some())
    }

    /// Each picture, after the number of its first row.
    pub fn scans(&self) -> impl Iterator<Item = (u32, &Scan)> {
        self.sections.iter().filter_map(|section| Some((section.first_row, section.scan.as_ref()?)))
    }

    /// Every other reading of every character, in the order of their places.
    pub fn rivals(&self, input: u32) -> Vec<Alternative> {
        let mut rivals = Vec::new();
        for (printed, row) in self.scans().flat_map(|(first_row, scan)| scan.rows.iter().zip(first_row..)) {
            for (character, column) in printed.characters.iter().zip(1..) {
                let place = Place { input, row, column };
                let alternatives = character.alternatives.iter();
                rivals.extend(alternatives.map(|&(reading, probability)| Alternative {
                    place,
                    reading,
                    probability,
                }));
            }
        }
        rivals
    }
}

impl Scan {
    pub fn traced(&self, start: Place) -> Vec<Traced> {
        let rows = self.rows.iter().zip(start.row..);
        rows.map(|(printed, row)| Traced::new(printed.text(), Place { row, ..start })).collect()
    }
}

impl Picture {
    pub fn new(kept: Greymap, reread: Option<Reread>) -> Self {
        Self { kept, reread, recovered: OnceLock::new() }
    }

    fn get(&self) -> Option<&Greymap> {
        let picture = match &self.reread {
            Some(reread) => self.recovered.get_or_init(reread).as_ref()?,
            None => &self.kept,
        };
        (picture.pixels.len() as u64 == u64::from(picture.width) * u64::from(picture.height))
            .then_some(picture)
    }
}
