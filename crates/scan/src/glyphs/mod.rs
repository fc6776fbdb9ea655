//! Adapts to the page. One printer struck every `8` alike, so the cells are sorted into glyphs, each glyph is named
//! as a whole, and every cell is then read against the named glyphs. In DATA this is the only witness that can tell
//! one digit from another.

mod cipher;
mod font;
mod sense;
mod shape;

use self::cipher::{Line, Names};
use self::font::{Cell, Font};
use self::sense::{Register, Sense};
use self::shape::Shape;
use crate::layout::Block;
use crate::net::{NET, log_softmax};
use crate::row::Row;
use crate::statistics::{best, median, ratio};
use crate::strip::{CAPITAL, HEIGHT, PITCH};

/// The weight of the net's opinion of a cell, once the glyphs have theirs, and of each unit of distance from a glyph.
const NET_WEIGHT: f32 = 0.7;
const DISTANCE_WEIGHT: f32 = 2.0;
/// A cell this far from every glyph is one of its own.
const NOVEL: f32 = 3.5;
/// The most that a glyph's name can count against another. It is less if the page has no glyph of the other name,
/// as its cells may then be hidden among this one's.
const MARGIN: f32 = 7.0;
const MARGIN_UNSEEN: f32 = 3.5;
/// Odds further behind the best than this are not weighed by their sense.
const DOUBT: f32 = 6.0;
/// What dirt reads as, and the least chance that one of them is dirt.
const SPECKS: &str = ".,'`\\|_~";
const LEAST_ABSENCE: f32 = 0.03;

pub fn adapt(blocks: &mut [Block], keywords: &[&str]) {
    let sense = Sense::new(keywords);
    let mut rows = Vec::new();
    for block in blocks {
        let registers = registers(&block.rows);
        let size = block.pitch.zip(median(block.rows.iter().map(|row| row.track.height)));
        rows.extend(block.rows.iter_mut().zip(registers).map(|(row, register)| (row, register, size)));
    }

    // Blocks of one size of cell are taken to be of one font.
    let (mut waiting, mut glyphs) = (Vec::from_iter(rows.iter_mut().filter(|row| row.0.is_fixed)), 0);
    while let Some(&&mut (_, _, Some((pitch, height)))) = waiting.first() {
        let is_alike = |size: (f32, f32)| ratio(size.0, pitch) < 1.08 && ratio(size.1, height) < 1.12;
        let alike = waiting.extract_if(.., |row| row.2.is_some_and(is_alike));
        glyphs +=
            read_against_font(&mut Vec::from_iter(alike.map(|row| (&mut *row.0, row.1))), glyphs, &sense);
    }
    for (row, register, _) in rows {
        read_in_context(row, register, &sense);
        drop_specks(row, register, &sense);
    }
}

/// What kind of text each row of a block is.
fn registers(rows: &[Row]) -> Vec<Register> {
    let texts = Vec::from_iter(rows.iter().map(Row::text));
    let share = |holds: &dyn Fn(&str) -> bool| {
        texts.iter().filter(|text| holds(text)).count() as f32 / texts.len() as f32
    };
    let is_numbered = |text: &str| sense::line_number(text).is_some();
    if share(&is_numbered) < 0.2 {
        let is_calculator = share(&|text| text.starts_with(':') || text.contains('→')) > 0.1;
        return vec![if is_calculator { Register::Calculator } else { Register::Prose }; rows.len()];
    }
    let is_word = |word: &[u8]| word.iter().all(u8::is_ascii_lowercase) && word[0] != word[1];
    let has_small_letters = texts.iter().any(|text| text.as_bytes().windows(3).any(is_word));
    let mut is_open = false;
    let register = |text: &String| {
        let is_quoted = is_open && !is_numbered(text);
        is_open = is_quoted ^ (text.matches('"').count() % 2 == 1);
        Register::Basic { is_quoted, has_small_letters }
    };
    texts.iter().map(register).collect()
}

/// Reads rows of one font against its glyphs, which are numbered from `first`. Gives how many there are.
fn read_against_font(rows: &mut [(&mut Row, Register)], first: u32, sense: &Sense) -> u32 {
    let (mut cells, mut lines) = (Vec::new(), Vec::new());
    for (row, register) in rows.iter() {
        let start = cells.len();
        cells.extend(self::cells(row));
        let blanks = row.characters.iter().map(|character| character.blanks_before).collect();
        lines.push(Line { cells: start..cells.len(), blanks, register: *register });
    }
    let font = Font::learn(&cells);
    let names = cipher::decipher(&lines, &cells, &font, sense);
    let is_model = |glyph: usize| font.glyphs[glyph].cells.len() > 1;
    let mut margins = vec![MARGIN_UNSEEN; NET.classes.len()];
    (0..names.len()).filter(|&glyph| is_model(glyph)).for_each(|glyph| margins[names[glyph][0].0] = MARGIN);

    let mut characters = Vec::from_iter(rows.iter_mut().flat_map(|row| &mut row.0.characters));
    for (character, cell) in characters.iter_mut().zip(&cells) {
        let near = font.distances(cell).filter(|&(glyph, distance)| is_model(glyph) && distance < NOVEL);
        character.weigh(odds(cell, near.map(|(glyph, distance)| (&names[glyph], distance)), &margins));
    }
    // Sorting errs towards parting a character's cells. Like glyphs of one name count as one from here on.
    for (index, glyph) in font.glyphs.iter().enumerate() {
        let is_twin = |&other: &usize| {
            names[other][0].0 == names[index][0].0 && font.between(glyph, &font.glyphs[other]) < NOVEL
        };
        let number = first + (0..index).find(is_twin).unwrap_or(index) as u32;
        glyph.cells.iter().for_each(|&cell| characters[cell].glyph = Some(number));
    }
    font.glyphs.len() as u32
}

fn cells(row: &Row) -> impl Iterator<Item = Cell> {
    let (track, measured) = (&row.track, row.measured());
    let unit = track.height / CAPITAL;
    let size = [PITCH * measured.pitch / track.pitch, measured.height / unit];
    row.characters.iter().map(move |character| {
        let drop = measured.baseline_at(character.x) - track.baseline_at(character.x);
        // A little below the middle of the capitals, to take in tails.
        let y = HEIGHT as f32 / 2.0 + 1.0 + (drop - (measured.height - track.height) / 2.0) / unit;
        let class = best(0..NET.classes.len(), |&class| character.odds[class]).unwrap_or(0);
        Cell {
            shape: Shape::of(&row.strip, [track.along(character.x), y], size),
            odds: character.odds.clone(),
            class,
        }
    })
}

/// The odds of each class for a cell, given the names of the glyphs near it.
fn odds<'a>(cell: &Cell, near: impl Iterator<Item = (&'a Names, f32)>, margins: &[f32]) -> Vec<f32> {
    let mut likeness = vec![0.0f32; margins.len()];
    for (names, distance) in near {
        let fit = DISTANCE_WEIGHT * (NOVEL - distance.max(0.5));
        likeness
            .iter_mut()
            .zip(margins)
            .for_each(|(likeness, margin)| *likeness = likeness.max(fit - margin));
        names.iter().for_each(|&(class, margin)| likeness[class] = likeness[class].max(fit - margin));
    }
    let most = likeness.iter().copied().fold(0.0, f32::max);
    let weight = 1.0 - (1.0 - NET_WEIGHT) * (most / MARGIN_UNSEEN).min(1.0);
    log_softmax(&Vec::from_iter(
        cell.odds.iter().zip(likeness).map(|(odds, likeness)| weight * odds + likeness),
    ))
}

/// Takes out what could be dirt, if the row makes much more sense without it.
fn drop_specks(row: &mut Row, register: Register, sense: &Sense) {
    for index in (0..row.characters.len()).rev() {
        let is_in_basic = matches!(register, Register::Basic { .. }) && row.characters.len() > 1;
        let Some(odds) = odds_of_dirt(row, index).filter(|_| is_in_basic) else { continue };
        let reading = row.characters[index].reading;
        let with = sense.row(&row.text(), register);
        row.characters[index].reading = ' ';
        if sense.row(&row.text(), register) + odds > with {
            let blanks = row.characters.remove(index).blanks_before + 1;
            if let Some(next) = row.characters.get_mut(index) {
                next.blanks_before = if index == 0 { 0 } else { next.blanks_before + blanks };
            }
        } else {
            row.characters[index].reading = reading;
        }
    }
}

/// The odds that a character is dirt by its looks, if it could be.
fn odds_of_dirt(row: &Row, index: usize) -> Option<f32> {
    let character = &row.characters[index];
    let (is_last, doubt) = (index + 1 == row.characters.len(), 1.0 - character.certainty());
    // Past the end of a row lie borders, and what shows through the page.
    let chance =
        if is_last && (character.reading == '"' || character.presence < 0.4 && character.probability < 0.8) {
            doubt
        } else if SPECKS.contains(character.reading) || character.is_symbol() && doubt > 0.3 {
            character.absence().max(LEAST_ABSENCE)
        } else {
            return None;
        };
    Some(libm::logf(chance / (1.0 - chance)))
}

/// Weighs each doubtful character by the sense that its readings make of the row.
fn read_in_context(row: &mut Row, register: Register, sense: &Sense) {
    for index in 0..row.characters.len() {
        let mut odds = row.characters[index].odds.clone();
        let mut rivals = Vec::from_iter((0..odds.len()).filter(|&class| odds[class] > -DOUBT));
        rivals.sort_by(|&a, &b| odds[b].total_cmp(&odds[a]));
        rivals.truncate(4);
        if rivals.len() < 2 {
            continue;
        }
        let sense_as = |&class: &usize| {
            row.characters[index].reading = NET.classes[class];
            sense.row(&row.text(), register)
        };
        let senses = Vec::from_iter(rivals.iter().map(sense_as));
        let least = senses.iter().copied().fold(f32::MAX, f32::min);
        rivals.iter().zip(&senses).for_each(|(&class, sense)| odds[class] += sense - least);
        row.characters[index].weigh(log_softmax(&odds));
    }
}
