//! What a dialect's [stock phrases](typein_machine::Habits) say, read once.

use std::sync::Arc;

use typein_machine::{Dialect, Fit};

use super::context::{Constants, Context};
use super::counts::Counts;
use super::numbers::{Numbers, Numeral};
use super::spelling::Landmarks;
use super::symbol::Symbol;
use super::{Class, Words, syntax};
use crate::grammar::{PerDialect, examine};
use crate::key::Key;

pub struct Stock {
    pub numbers: Numbers,
    /// The names of devices and their commands, each with its [purpose](Context::purpose).
    pub strings: Vec<(Key, &'static str)>,
}

impl Stock {
    pub fn of(dialect: &dyn Dialect) -> Arc<Self> {
        static KNOWN: PerDialect<Stock> = PerDialect::new();
        KNOWN.get(dialect, || Self::read(dialect).into())
    }

    fn read(dialect: &dyn Dialect) -> Self {
        let numbers =
            Numbers { landmarks: Landmarks::new(dialect.lexicon().addresses), phrases: Counts::default() };
        let (words, mut phrases, mut strings) = (Words::new(dialect), Counts::default(), Vec::new());
        for row in dialect.habits().phrases.iter().flat_map(|text| text.lines()) {
            let Some(weight) = row.split(' ').next().and_then(|weight| weight.parse().ok()) else { continue };
            let (Fit::Whole, facts) = examine(dialect, row) else { continue };
            let mut context = Context::new(std::iter::empty());
            for lexeme in words.lexemes(row, 1, &facts) {
                let symbol = symbol(lexeme.class, &words.spelling(row, &lexeme), &numbers.landmarks);
                if let Some(numeral) = &symbol.numeral {
                    numbers.lesson(&context.site(), numeral, |sighting| phrases.add(sighting, weight));
                } else if lexeme.class == Class::Text {
                    strings.push((context.purpose(), row[lexeme.span].trim_matches('"')));
                }
                context.advance(&symbol, &Constants::default());
            }
        }
        Self { numbers: Numbers { phrases, ..numbers }, strings }
    }
}

/// A symbol with what no program changes about it.
pub fn symbol(class: Class, text: &str, landmarks: &Landmarks) -> Symbol {
    let symbol = Symbol::new(class, text, |word| syntax::is_common(class, word));
    let numeral = (class == Class::Number).then(|| Numeral::new(text, landmarks));
    let is_only_shape = matches!(class, Class::Number | Class::Target | Class::Datum | Class::Remark);
    Symbol { numeral, share: if is_only_shape { 1.0 } else { syntax::share(class, symbol.shape) }, ..symbol }
}
