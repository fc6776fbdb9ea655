//! How likely a token is after the ones before it, in this program.
//!
//! The class of a token is predicted from the token before, and the token from its class. Each estimate is
//! the program's own count, smoothed with the next more general one: three tokens, two, one, and last its
//! spelling. A line is taken out before it is judged, so that no misreading vouches for itself.

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use typein_machine::{Dialect, Jump};

use super::class::{CLASSES, Class, FOLLOWS};
use super::figures::jumps::Jumps;
use super::figures::numbers;
use super::spelling::{self, Item, Landmarks};
use crate::cost::{Bits, NEVER, bits, probability, when};

/// Each prior counts as much as this many tokens.
const CLASS_WEIGHT: f32 = 20.0;
const CONTEXT_WEIGHT: f32 = 4.0;
const TRIPLE_WEIGHT: f32 = 4.0;
const NOVELTY_WEIGHT: f32 = 6.0;
/// The search believes the model this far. Its readings are weighed again with fitted weights.
const TRUST: f32 = 0.75;
/// However well a line suits a jump, naming it costs this much.
const LIKELIEST_TARGET: Bits = 1.0;

/// Among bytes in hexadecimal, an item such as `FO` is held against this much each time.
const NO_BYTE: Bits = 12.0;

type Id = u32;

/// A token, priced for the program as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symbol {
    pub class: Class,
    /// None if the program does not use it.
    pub id: Option<Id>,
    /// Of this token among those of its class.
    pub cost: Bits,
    /// The part of that which is its [oddness](spelling::oddness).
    pub oddness: Bits,
}

impl Symbol {
    pub const START: Self = Self::bare(Class::Separator, 0.0);
    pub const END: Self = Self::bare(Class::End, 0.0);

    pub const fn bare(class: Class, cost: Bits) -> Self {
        Self { class, id: None, cost, oddness: 0.0 }
    }

    /// What it costs in the kindest context.
    pub fn least_cost(self) -> Bits {
        when(self.id.is_none(), TRUST * self.cost)
    }
}

/// What one line taught, kept so that it can be unlearned.
#[derive(Clone, Debug, Default)]
pub struct NgramCounts(Vec<(Class, Option<Id>, Option<Item>)>);

#[derive(Default)]
struct Entry {
    count: f32,
    next_classes: [f32; CLASSES],
    next_tokens: HashMap<Id, f32>,
}

#[derive(Clone, Copy, Default)]
struct ClassCount {
    tokens: f32,
    distinct: f32,
    next_classes: [f32; CLASSES],
}

pub struct Language {
    ids: [HashMap<String, Id>; CLASSES],
    entries: Vec<Entry>,
    classes: [ClassCount; CLASSES],
    /// How often each token follows two others.
    triples: HashMap<(Id, Id, Option<Id>), f32>,
    /// What the names that end in a digit have before it.
    stems: HashSet<String>,
    items: [f32; Item::SHARES.len()],
    /// Whether the DATA is in pairs of hexadecimal digits, some of which happen to be decimal ones.
    pub has_hex_bytes: bool,
    pub landmarks: Landmarks,
    pub jumps: Jumps,
}

impl Language {
    pub fn new(dialect: &dyn Dialect) -> Self {
        Self {
            ids: Default::default(),
            entries: Vec::new(),
            classes: Default::default(),
            triples: HashMap::default(),
            stems: HashSet::default(),
            items: Item::SHARES.map(|share| share * NOVELTY_WEIGHT),
            has_hex_bytes: false,
            landmarks: Landmarks::new(dialect.lexicon().addresses),
            jumps: Jumps::default(),
        }
    }

    /// How often the other lines use a token.
    pub fn count(&self, class: Class, text: &str) -> usize {
        self.id(class, text).map_or(0, |id| self.entry(id).count as usize)
    }

    /// The names that the program uses, in order.
    pub fn names(&self) -> Vec<&str> {
        let names = self.ids[Class::Name as usize].iter().filter(|name| self.entry(*name.1).count > 0.0);
        let mut names: Vec<_> = names.map(|name| name.0.as_str()).collect();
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

    /// Prices a token of the line numbered `here`.
    pub fn symbol(&self, class: Class, text: &str, here: u32) -> Symbol {
        let spelled = match class {
            Class::Text => return Symbol::bare(class, spelling::string(text)),
            Class::Remark => return Symbol::bare(class, spelling::free_text(text)),
            Class::Name => spelling::name(text, self.stems.contains(stem(text))),
            Class::Number => numbers::anywhere(&self.landmarks, text),
            Class::Target => self.jumps.cost(Jump::Goto, here, text).max(LIKELIEST_TARGET),
            Class::Datum => {
                let item = self.item(text);
                bits(self.items[item as usize] / self.items.iter().sum::<f32>()) + item.cost(text)
            }
            Class::DataComma | Class::DataWord | Class::RemarkWord => 0.0,
            _ => spelling::word(class, text),
        };
        let counts = &self.classes[class as usize];
        let novelty = NOVELTY_WEIGHT + counts.distinct;
        let id = self.id(class, text);
        let cost = match id {
            Some(id) => {
                bits((self.entry(id).count + novelty * probability(spelled)) / (counts.tokens + novelty))
            }
            None => spelled + bits(novelty / (counts.tokens + novelty)),
        };
        // Among words, a letter alone is no misread digit.
        let is_wordy = class == Class::Datum
            && !self.has_hex_bytes
            && 3.0 * self.items[Item::Word as usize] > self.items.iter().sum();
        let is_no_byte = class == Class::Datum
            && self.has_hex_bytes
            && !spelling::is_hex(text)
            && Item::of(text) == Item::Word;
        let oddness = when(!is_wordy, spelling::oddness(class, text)) + when(is_no_byte, NO_BYTE);
        Symbol { class, id, cost: cost + oddness, oddness }
    }

    /// The cost of `next` coming after `last`.
    pub fn step(&self, last: Symbol, next: Symbol) -> Bits {
        TRUST * self.surprise(last, next)
    }

    fn surprise(&self, last: Symbol, next: Symbol) -> Bits {
        let prior = FOLLOWS[last.class as usize][next.class as usize];
        if prior == 0.0 {
            return NEVER;
        }
        let (counts, class) = (&self.classes[last.class as usize], next.class as usize);
        let by_class = (counts.next_classes[class] + CLASS_WEIGHT * prior) / (counts.tokens + CLASS_WEIGHT);
        let Some(entry) = last.id.map(|id| self.entry(id)) else { return bits(by_class) + next.cost };
        let of_class = entry.next_classes[class];
        let class_share = (of_class + CONTEXT_WEIGHT * by_class) / (entry.count + CONTEXT_WEIGHT);
        if matches!(next.class, Class::Text | Class::Remark | Class::End) {
            return bits(class_share) + next.cost;
        }
        // The more often a context is seen, the more new followers it has had, too.
        let weight = CONTEXT_WEIGHT + of_class / 4.0;
        match next.id.and_then(|id| entry.next_tokens.get(&id)).filter(|&&count| count > 0.0) {
            Some(count) => {
                bits(class_share * (count + weight * probability(next.cost)) / (of_class + weight))
            }
            None => bits(class_share * weight / (of_class + weight)) + next.cost,
        }
    }

    /// Gives the cost of each token of a line, and of its end. Unlike single steps, this looks two tokens back.
    pub fn line(&self, symbols: &[Symbol], mut charge: impl FnMut(Class, Bits)) {
        const LOST_TRACK: Bits = 20.0;
        let (mut before, mut last) = (Symbol::START, Symbol::START);
        for &next in symbols.iter().chain([&Symbol::END]) {
            let mut cost = self.surprise(last, next).min(next.cost + LOST_TRACK);
            if let (Some(before), Some(last)) = (before.id, last.id) {
                let count = |next| self.triples.get(&(before, last, next)).copied().unwrap_or(0.0);
                let seen = count(None);
                let weight = TRIPLE_WEIGHT + seen / 2.0;
                cost = match next.id.map(|id| count(Some(id))).filter(|&count| count > 0.0) {
                    Some(count) => bits((count + weight * probability(cost)) / (seen + weight)),
                    None if matches!(next.class, Class::Text | Class::End) => cost,
                    None => cost + bits(weight / (seen + weight)),
                };
            }
            charge(next.class, cost);
            (before, last) = (last, next);
        }
    }

    /// Learns a line from its tokens. One that comes without its text is counted for its class alone.
    pub fn learn<'a>(&mut self, tokens: impl Iterator<Item = (Class, Option<&'a str>)>) -> NgramCounts {
        let mut lesson = vec![(Class::Separator, None, None)];
        for (class, text) in tokens {
            let text = text.filter(|_| !matches!(class, Class::Text | Class::Remark));
            let item = text.filter(|_| class == Class::Datum).map(|text| self.item(text));
            self.stems.extend(
                text.filter(|_| class == Class::Name)
                    .map(stem)
                    .filter(|stem| !stem.is_empty())
                    .map(str::to_owned),
            );
            lesson.push((class, text.map(|text| self.intern(class, text)), item));
        }
        lesson.push((Class::End, None, None));
        let lesson = NgramCounts(lesson);
        self.count_in(&lesson, 1.0);
        lesson
    }

    pub fn relearn(&mut self, lesson: &NgramCounts) {
        self.count_in(lesson, 1.0);
    }

    pub fn unlearn(&mut self, lesson: &NgramCounts) {
        self.count_in(lesson, -1.0);
    }

    fn count_in(&mut self, NgramCounts(tokens): &NgramCounts, change: f32) {
        for pair in tokens.windows(2) {
            let [(class, id, item), (next_class, next_id, _)] = *pair else { continue };
            let counts = &mut self.classes[class as usize];
            counts.tokens += change;
            counts.next_classes[next_class as usize] += change;
            if let Some(item) = item {
                self.items[item as usize] += change;
            }
            let Some(entry) = id.map(|id| &mut self.entries[id as usize]) else { continue };
            counts.distinct += when(entry.count == 0.0 || entry.count + change == 0.0, change);
            entry.count += change;
            entry.next_classes[next_class as usize] += change;
            if let Some(next) = next_id {
                *entry.next_tokens.entry(next).or_default() += change;
            }
        }
        for triple in tokens.windows(3) {
            if let [(_, Some(before), _), (_, Some(last), _), (_, Some(next), _)] = *triple {
                *self.triples.entry((before, last, None)).or_default() += change;
                *self.triples.entry((before, last, Some(next))).or_default() += change;
            }
        }
    }

    fn intern(&mut self, class: Class, text: &str) -> Id {
        *self.ids[class as usize].entry(text.to_owned()).or_insert_with(|| {
            self.entries.push(Entry::default());
            self.entries.len() as Id - 1
        })
    }

    fn id(&self, class: Class, text: &str) -> Option<Id> {
        self.ids[class as usize].get(text).copied().filter(|&id| self.entry(id).count > 0.0)
    }

    fn entry(&self, id: Id) -> &Entry {
        &self.entries[id as usize]
    }
}

/// What a name has before its last character, if that is a digit.
fn stem(name: &str) -> &str {
    name.trim_end_matches(['$', '%']).strip_suffix(|c: char| c.is_ascii_digit()).unwrap_or_default()
}
