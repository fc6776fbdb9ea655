//! Setting type.

use crate::chance::Chance;
use crate::face::{self, BASELINE, BEARING, Face, Process, Sort};
use crate::plane::Plane;

/// A character as it was set.
pub struct Label {
    pub character: char,
    pub middle: f32,
    pub ends_word: bool,
}

/// Sets type along a row, no more exactly than its machine did.
pub struct Compositor {
    /// Where the next character starts.
    pub x: f32,
    /// How far a character strays across and down, and how much its ink varies.
    stray: [f32; 2],
    unevenness: f32,
    /// Added to each character's width, and the factor on a blank's.
    tracking: f32,
    blank: f32,
}

impl Compositor {
    pub fn new(process: Process, chance: &mut Chance) -> Self {
        let play = match process {
            Process::Screen | Process::Typeset => 0.0,
            _ => chance.between(0.0, 1.0).powi(2),
        };
        let is_typeset = process == Process::Typeset;
        Self {
            x: 0.0,
            stray: [0.9 * play, if process == Process::Typewriter { play } else { 0.3 * play }],
            unevenness: 0.15 * play,
            tracking: if is_typeset { chance.between(-1.6, 1.0) } else { 0.0 },
            blank: if is_typeset { chance.scale(0.45, 2.2) } else { 1.0 },
        }
    }

    /// Sets margin marks from a point on the baseline.
    pub fn mark(
        &mut self,
        ink: &mut Plane,
        marks: &[char],
        [x, y]: [f32; 2],
        chance: &mut Chance,
    ) -> Vec<Label> {
        self.x = x;
        let mark = |&character: &char| {
            let middle = self.strike(ink, &face::mark(character, chance), y, chance);
            Label { character, middle, ends_word: false }
        };
        marks.iter().map(mark).collect()
    }

    /// Sets text from a point on the baseline.
    pub fn set(
        &mut self,
        ink: &mut Plane,
        face: &mut Face,
        text: &[char],
        [x, y]: [f32; 2],
        chance: &mut Chance,
    ) -> Vec<Label> {
        self.x = x;
        let mut labels = Vec::new();
        for (at, &character) in text.iter().enumerate() {
            if self.x > ink.width as f32 {
                break;
            } else if character == ' ' {
                self.x += face.sort(' ').advance * self.blank;
            } else {
                let middle = self.strike(ink, face.sort(character), y, chance);
                labels.push(Label {
                    character,
                    middle,
                    ends_word: text.get(at + 1).is_none_or(|&next| next == ' '),
                });
            }
        }
        labels
    }

    /// Gives the middle of the character.
    fn strike(&mut self, ink: &mut Plane, sort: &Sort, baseline: f32, chance: &mut Chance) -> f32 {
        let left = self.x + chance.spread(self.stray[0]);
        let corner = [left - BEARING, baseline - BASELINE + chance.spread(self.stray[1])];
        ink.stamp(&sort.picture, corner, 1.0 - chance.spread(self.unevenness).abs());
        self.x += sort.advance + self.tracking;
        left + sort.advance / 2.0
    }
}
