//! The numbers in expressions.
//!
//! A number is priced in two steps: its [`Size`], and which number of that size it is. Each estimate starts
//! from how numbers are [spelled](spelling) and is refined by ever narrower contexts, first as public
//! programs have them, then as the machine's [stock phrases](typein_machine::Habits) do, and last as this program does.

use typein_machine::{Dialect, Fact, Fit, Meaning};

use super::{Constants, NumberCandidates, Site};
use crate::cost::{Bits, bits, probability};
use crate::fitted::NUMBERS;
use crate::grammar::examine;
use crate::model::counts::{Counts, Key, Smoothing};
use crate::model::spelling::{self, Landmarks};
use crate::model::{Class, Lexeme, Prose, Token, Words};

/// The share of addresses that are well known, and not among the phrases.
const KNOWN_ADDRESSES: f32 = 0.4;

/// How far public programs are believed about a number. Their rare ones were not kept, and the next may be one.
const COUNTED: f32 = 0.5;
/// How far each context is believed about sizes, and about numbers. A program's own are believed least, since
/// an engine misreads the same number in the same place in the same way.
const BY_PHRASES: [Smoothing; 2] = [Smoothing(4.0, 0.3), Smoothing(20.0, 3.0)];
const BY_PROGRAM: [Smoothing; 2] = [Smoothing(6.0, 0.7), Smoothing(8.0, 5.0)];
/// From this size on, numbers come in series: the addresses of one chip, the codes of one picture. So each
/// counts a little for its neighbours.
const IN_SERIES: u32 = 32;
const NEIGHBOURS: [(i32, f32); 4] = [(-2, 0.1), (-1, 0.2), (1, 0.2), (2, 0.1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Size {
    Zero,
    One,
    Digit,
    Tens,
    Hundreds,
    Thousands,
    Fraction,
}

impl Size {
    fn of(text: &str) -> Self {
        match text.len() {
            _ if text.contains('.') => Self::Fraction,
            1 if text == "0" => Self::Zero,
            1 if text == "1" => Self::One,
            ..=1 => Self::Digit,
            2 => Self::Tens,
            3 => Self::Hundreds,
            _ => Self::Thousands,
        }
    }

    fn name(self) -> &'static str {
        ["zero", "one", "digit", "tens", "hundreds", "thousands", "fraction"][self as usize]
    }

    /// Of all numbers, as [`spelling::number`] has it.
    fn share(self) -> f32 {
        match self {
            Self::Zero | Self::One => 0.13,
            Self::Digit | Self::Hundreds => 0.18,
            Self::Tens => 0.26,
            Self::Thousands => 0.1,
            Self::Fraction => 0.02,
        }
    }
}

/// Sizes by context, and numbers by context and size.
#[derive(Default)]
struct Source {
    sizes: Counts,
    values: Counts,
}

impl Source {
    fn add(&mut self, contexts: &[String], text: &str, weight: f32) {
        let (size, value) = (Key::of(Size::of(text)), Key::of(text));
        self.values.add(size, value, weight);
        for context in contexts.iter().map(Key::of) {
            self.sizes.add(context, size, weight);
            self.values.add(context.and(size), value, weight);
        }
    }

    /// Refines the chances of a number's size, and of the number among those of its size.
    fn refine(
        &self,
        contexts: &[String],
        text: &str,
        chances: (f32, f32),
        doubts: [Smoothing; 2],
    ) -> (f32, f32) {
        let (size, value) = (Key::of(Size::of(text)), Key::of(text));
        let anywhere = (chances.0, self.values.chance(size, value, chances.1, doubts[1]));
        contexts.iter().map(Key::of).fold(anywhere, |(of_size, of_value), context| {
            (
                self.sizes.chance(context, size, of_size, doubts[0]),
                self.values.chance(context.and(size), value, of_value, doubts[1]),
            )
        })
    }
}

/// The same by public programs, starting from the chance of a number by its spelling.
fn counted(contexts: &[String], text: &str, spelled: f32) -> (f32, f32) {
    let (size, share) = (Size::of(text).name(), Size::of(text).share());
    let anywhere = (share, NUMBERS.chance(&[size], text, spelled / share));
    let (of_size, of_value) = contexts.iter().fold(anywhere, |(of_size, of_value), context| {
        (NUMBERS.chance(&["size", context], size, of_size), NUMBERS.chance(&[size, context], text, of_value))
    });
    (of_size, COUNTED * of_value + (1.0 - COUNTED) * spelled / share)
}

/// Gives every context and word that is looked up there for a number.
pub fn sightings(site: &Site, text: &str, mut sight: impl FnMut(&[&str], &str)) {
    let value = site.value(text);
    let size = Size::of(&value).name();
    sight(&[size], &value);
    for context in site.general_contexts() {
        sight(&["size", context], size);
        sight(&[size, context], &value);
    }
}

/// The cost of a number whose site is not known yet.
pub fn anywhere(landmarks: &Landmarks, text: &str) -> Bits {
    let (of_size, of_value) = counted(&[], text, probability(landmarks.number(text)));
    bits(of_size * of_value)
}

/// How much more a number costs at its site than anywhere.
pub fn by_site(landmarks: &Landmarks, site: &Site, text: &str) -> Bits {
    let (of_size, of_value) = counted(site.general_contexts(), text, probability(landmarks.number(text)));
    bits(of_size * of_value) - anywhere(landmarks, text)
}

/// The numbers of a line, each with its site.
pub fn sites<'a>(
    tokens: &[Token<'a>],
    lexemes: &[Lexeme],
    facts: &[Fact],
    constants: &Constants,
) -> Vec<(Site, &'a str)> {
    let numbers = (0..tokens.len()).filter(|&at| tokens[at].0 == Class::Number);
    numbers
        .map(|at| (Site::of(tokens, at, in_address(&lexemes[at], facts), constants), tokens[at].1))
        .collect()
}

pub struct Numbers {
    landmarks: Landmarks,
    phrases: Source,
    program: Source,
}

impl Numbers {
    pub fn new(dialect: &dyn Dialect, words: &Words, prose: &Prose) -> Self {
        let mut phrases = Source::default();
        for row in dialect.habits().phrases.iter().flat_map(|text| text.lines()) {
            let Some((weight, Fit::Whole, facts)) = phrase(dialect, row) else { continue };
            let lexemes = words.lexemes(row, 1, &facts);
            for (site, text) in sites(&words.tokens(row, &lexemes), &lexemes, &facts, &Constants::default()) {
                phrases.add(site.general_contexts(), text, weight);
            }
        }
        let mut program = Source::default();
        prose
            .numbers()
            .for_each(|number| program.values.add(Key::of(Size::of(number)), Key::of(number), 1.0));
        Self { landmarks: Landmarks::new(dialect.lexicon().addresses), phrases, program }
    }

    /// Counts a figure's beliefs in, or with a `weight` of -1 out again.
    pub fn count(&mut self, site: &Site, figure: &NumberCandidates, weight: f32) {
        for guess in figure.guesses().iter().filter(|guess| guess.belief > 0.001) {
            let (value, weight) = (site.value(&guess.text), weight * guess.belief);
            self.program.add(site.own_contexts(), &value, weight);
            let Some(value) =
                value.parse::<u32>().ok().filter(|value| (IN_SERIES..u32::MAX / 2).contains(value))
            else {
                continue;
            };
            for (step, share) in NEIGHBOURS {
                self.program.add(
                    site.own_contexts(),
                    &value.saturating_add_signed(step).to_string(),
                    weight * share,
                );
            }
        }
    }

    pub fn cost(&self, site: &Site, text: &str) -> Bits {
        let value = site.value(text);
        let spelled = match site.base {
            0 => self.spelled(&value, site.is_address),
            _ => self.spelled(&value, true) + probability(spelling::number(text)) / 4.0,
        };
        bits(self.refined(Some(site), &value, spelled)) + spelling::oddness(Class::Number, text)
    }

    /// The chance of an address that machine code names.
    pub fn address(&self, address: u16) -> f32 {
        self.refined(None, &address.to_string(), KNOWN_ADDRESSES * self.landmarks.share(address.into()))
    }

    fn spelled(&self, text: &str, is_address: bool) -> f32 {
        let known = text.parse().ok().filter(|_| is_address).map_or(0.0, |at| self.landmarks.share(at));
        probability(self.landmarks.number(text)) + KNOWN_ADDRESSES * known
    }

    fn refined(&self, site: Option<&Site>, text: &str, spelled: f32) -> f32 {
        let (general, own) =
            site.map(|site| (site.general_contexts(), site.own_contexts())).unwrap_or_default();
        let chances = self.phrases.refine(general, text, counted(general, text, spelled), BY_PHRASES);
        let (of_size, of_value) = self.program.refine(own, text, chances, BY_PROGRAM);
        of_size * of_value
    }
}

/// A row of the phrases, parsed, with its weight.
fn phrase(dialect: &dyn Dialect, row: &str) -> Option<(f32, Fit, Vec<Fact>)> {
    let weight = row.split_once(' ')?.0.parse().ok()?;
    let (fit, facts) = examine(dialect, row);
    Some((weight, fit, facts))
}

pub fn in_address(lexeme: &Lexeme, facts: &[Fact]) -> bool {
    facts.iter().any(|fact| fact.meaning == Meaning::Address && fact.span.contains(&lexeme.span.start))
}
