//! How likely a token is after the ones before it, in this program.
//!
//! Its [shape](super::syntax) is predicted first, and then its text among those of that shape: a [number](super::numbers)
//! by its site, a [jump](super::jumps) by the lines that there are, and the rest by how often the program has it and how
//! it is [spelled](spelling). That is smoothed into the program's own n-grams, since programs repeat themselves. A line
//! is taken out before it is judged, so that no misreading vouches for itself.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use typein_machine::{Dialect, Jump};

use super::Class;
use super::context::{Constants, Context};
use super::counts::{Counts, Sighting, Smoothing};
use super::jumps::Jumps;
use super::spelling::{self, Item};
use super::stock::{self, Stock};
use super::symbol::{Symbol, word};
use super::syntax::{self, Shapes};
use crate::cost::{Bits, bits, probability, when};
use crate::grammar;
use crate::key::Key;

/// How many tokens before it each n-gram has.
const ORDERS: [usize; 3] = [1, 2, 4];
const BY_NGRAMS: Smoothing = Smoothing { fixed: 3.0, each_kind: 3.0, each: 0.25 };
/// How far the program's other tokens of a shape are believed, and its other strings and items as to their kind.
const BY_SHAPE: Smoothing = Smoothing { fixed: 3.0, each_kind: 0.7, each: 0.0 };
const BY_KIND: Smoothing = Smoothing { fixed: 6.0, each_kind: 0.0, each: 0.0 };
/// A keyword or a sign that other programs do not have, among its like.
const UNCOMMON: Bits = 5.0;
/// However well a line suits a jump, naming it costs this much.
const LIKELIEST_TARGET: Bits = 1.0;
/// The share of strings that lack their closing quote, before the program has shown its habit.
const UNCLOSED: f32 = 0.02;
/// Among bytes in hexadecimal, an item such as `FO` is held against this much each time.
const NO_BYTE: Bits = 12.0;

const ITEM_KINDS: Key = Key::word("the kinds of item");
const STRING_KINDS: Key = Key::word("the kinds of string");

pub struct Language {
    counts: Counts,
    names: HashMap<Key, String>,
    /// What the names that end in a digit have before it.
    stems: HashSet<Key>,
    pub stock: Arc<Stock>,
    pub constants: Constants,
    /// Whether the DATA is in pairs of hexadecimal digits, some of which happen to be decimal ones.
    pub has_hex_bytes: bool,
    /// Whether a subprogram may be a program of its own, as on a calculator.
    pub calls_other_programs: bool,
    pub jumps: Jumps,
}

impl Language {
    pub fn new(dialect: &dyn Dialect) -> Self {
        let (counts, names, stems, constants, jumps) = Default::default();
        Self {
            counts,
            names,
            stems,
            stock: Stock::of(dialect),
            constants,
            has_hex_bytes: false,
            calls_other_programs: !grammar::is_numbered(dialect),
            jumps,
        }
    }

    /// How often the other lines use a name, a number or a string.
    pub fn count(&self, symbol: &Symbol) -> usize {
        self.counts.count((symbol.shape, symbol.key)) as usize
    }

    pub fn has_name(&self, name: Key) -> bool {
        [word::NAME, word::STRING_NAME].iter().any(|&shape| self.counts.count((shape, name)) > 0.0)
    }

    /// The names that the program uses, in order.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(
            self.names.iter().filter(|name| self.has_name(*name.0)).map(|name| name.1.as_str()),
        );
        names.sort_unstable();
        names
    }

    pub fn item(&self, text: &str) -> Item {
        if self.has_hex_bytes && text.len() == 2 && spelling::is_hex(text) {
            Item::Hex
        } else {
            Item::of(text)
        }
    }

    /// Prices a token of the line numbered `here`, as far as that can be done out of context.
    pub fn symbol(&self, class: Class, text: &str, here: u32) -> Symbol {
        let mut symbol = stock::symbol(class, text, &self.stock.numbers.landmarks);
        symbol.oddness = spelling::oddness(class, text);
        let spelled = match class {
            Class::Name => spelling::name(text, self.stems.contains(&Key::word(stem(text)))),
            Class::Text if symbol.shape != word::EMPTY => {
                let is_closed = spelling::is_closed(text);
                let general = if is_closed { 1.0 - UNCLOSED } else { UNCLOSED };
                bits(self.share(STRING_KINDS, Key::of(is_closed), general)) + spelling::string(text)
            }
            Class::Datum => {
                let (item, share) =
                    (self.item(text), |item: Item| self.share(ITEM_KINDS, Key::of(item), item.share()));
                // Among words, a letter alone is no misread digit.
                let is_wordy = || !self.has_hex_bytes && 3.0 * share(Item::Word) > 1.0;
                symbol.oddness = when(symbol.oddness > 0.0 && !is_wordy(), symbol.oddness)
                    + when(self.has_hex_bytes && item == Item::Word && text.len() > 1, NO_BYTE);
                bits(share(item)) + item.cost(text)
            }
            Class::Remark => return Symbol { cost: spelling::free_text(text), ..symbol },
            Class::Target => {
                return Symbol {
                    cost: self.jumps.cost(Jump::Goto, here, text).max(LIKELIEST_TARGET),
                    ..symbol
                };
            }
            _ if symbol.shape == class.key() && class != Class::Number => UNCOMMON,
            _ => return symbol,
        };
        let others = self.counts.estimate(symbol.shape, BY_SHAPE);
        let seen = others.chance(symbol.key, 0.0);
        let cost = mixed(seen, others.escape, spelled);
        // A new name may still be the statement's own, or count a loop.
        let is_new = seen == 0.0 && (class != Class::Name || text.len() > 2);
        Symbol { cost, least_cost: when(is_new, cost), ..symbol }
    }

    /// Gives the cost of any symbol that comes next.
    pub fn forecast<'a>(&'a self, context: &'a Context) -> impl Fn(&Symbol) -> Bits + 'a {
        let shapes = Shapes::after(context, &self.counts);
        let ngrams = ngrams(context).map(|before| self.counts.estimate(before, BY_NGRAMS));
        let escape: f32 = ngrams.iter().map(|ngram| ngram.escape).product();
        let site = LazyCell::new(|| context.site());
        move |symbol| {
            let of_shape = shapes.chance(symbol.class, symbol.shape, symbol.share);
            if of_shape == 0.0 {
                return Bits::INFINITY;
            }
            let of_special = context.special(symbol).map_or(0.0, |shape| {
                let rivals = if shape == word::COUNTER { context.open_loops() } else { 1 };
                shapes.chance(symbol.class, shape, syntax::share(symbol.class, shape)) / rivals as f32
            });
            let of_text = symbol
                .numeral
                .map_or(symbol.cost, |number| self.stock.numbers.cost(&site, &number, &self.counts));
            let repeated = ngrams.iter().fold(of_special, |general, ngram| ngram.chance(symbol.key, general));
            mixed(repeated, escape * of_shape, of_text)
        }
    }

    /// Gives each symbol of a line, and its end, with the context that it comes in.
    pub fn walk(&self, mut context: Context, symbols: &[Symbol], mut visit: impl FnMut(&Context, &Symbol)) {
        for symbol in symbols {
            visit(&context, symbol);
            context.advance(symbol, &self.constants);
        }
        visit(&context, &Symbol::end());
    }

    /// What a line teaches the others. Each symbol has its text, or none if it is not to be trusted.
    pub fn lesson<'a>(
        &mut self,
        start: Context,
        symbols: &[Symbol],
        texts: impl Iterator<Item = Option<&'a str>>,
    ) -> Vec<Sighting> {
        let (mut lesson, mut names) = (Vec::with_capacity(8 * symbols.len()), Vec::new());
        let mut texts = texts.chain([Some("")]);
        self.walk(start, symbols, |context, symbol| {
            let Some(text) = texts.next().flatten() else { return };
            syntax::lesson(context, symbol, &mut lesson);
            lesson.extend(ngrams(context).map(|before| (before, symbol.key)));
            lesson.extend((symbol.shape != symbol.key).then_some((symbol.shape, symbol.key)));
            match (symbol.class, &symbol.numeral) {
                (Class::Name, _) => names.push((symbol.key, text)),
                (Class::Text, _) => lesson.push((STRING_KINDS, Key::of(spelling::is_closed(text)))),
                (Class::Datum, _) => lesson.push((ITEM_KINDS, Key::of(self.item(text)))),
                (_, Some(number)) => {
                    self.stock.numbers.lesson(&context.site(), number, |seen| lesson.push(seen))
                }
                _ => {}
            }
        });
        for (key, name) in names {
            self.names.entry(key).or_insert_with(|| name.to_owned());
            self.stems.extend(Some(stem(name)).filter(|stem| !stem.is_empty()).map(Key::word));
        }
        lesson
    }

    /// Counts a lesson in, or with a `weight` of -1 out again.
    pub fn learn(&mut self, lesson: &[Sighting], weight: f32) {
        lesson.iter().for_each(|&sighting| self.counts.add(sighting, weight));
    }

    fn share(&self, kinds: Key, kind: Key, general: f32) -> f32 {
        self.counts.estimate(kinds, BY_KIND).chance(kind, general)
    }
}

fn ngrams(context: &Context) -> [Key; ORDERS.len()] {
    ORDERS.map(|order| Key::sequence(&context.tokens[..order]))
}

/// The cost of a chance that has one part, and a share of another which may be too small for any float.
fn mixed(chance: f32, share: f32, cost: Bits) -> Bits {
    if chance > 0.0 { bits(chance + share * probability(cost)).max(0.0) } else { bits(share) + cost }
}

/// What a name has before its last character, if that is a digit.
fn stem(name: &str) -> &str {
    name.trim_end_matches(['$', '%']).strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or_default()
}
