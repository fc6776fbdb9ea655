//! How likely a token is after the ones before it, in this program.
//!
//! The class of a token is predicted from the token before, and the token from its class. Each estimate is
//! the program's own count, smoothed with the next more general one: three tokens, two, one, and last its
//! spelling. A line is taken out before it is judged, so that no misreading vouches for itself.

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use typein_machine::Dialect;

use super::class::{CLASSES, Class, FOLLOWS};
use super::spelling::{self, Item, Landmarks};
use crate::cost::{Bits, NEVER, bits, probability, when};

/// Each prior counts as much as this many tokens.
const CLASS_WEIGHT: f32 = 20.0;
const CONTEXT_WEIGHT: f32 = 4.0;
const TRIPLE_WEIGHT: f32 = 4.0;
const NOVELTY_WEIGHT: f32 = 6.0;
/// Programs repeat themselves with small differences, which is just what misreadings look like. So the model
/// is believed only this far.
const TRUST: f32 = 0.75;
/// Half of all jumps stay within this many lines.
const NEARBY: usize = 10;

/// This share of jumps go to their own line, to wait for something.
const WAITING: f32 = 0.06;

/// Routines start at round numbers. A jump costs this much less for each unit that divides its target.
const ROUND_LINE: Bits = 1.5;
pub const ROUND_UNITS: [u32; 2] = [100, 1000];

/// Among bytes in hexadecimal, a pair such as `FO` is held against this much each time.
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
}

impl Symbol {
    pub const START: Self = Self::bare(Class::Separator, 0.0);
    pub const END: Self = Self::bare(Class::End, 0.0);

    pub const fn bare(class: Class, cost: Bits) -> Self {
        Self { class, id: None, cost }
    }

    /// What it costs in the kindest context.
    pub fn least_cost(self) -> Bits {
        when(self.id.is_none(), TRUST * self.cost)
    }
}

/// What one line taught, kept so that it can be unlearned.
#[derive(Clone, Debug, Default)]
pub struct Lesson(Vec<(Class, Option<Id>, Option<Item>)>);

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
    landmarks: Landmarks,
    /// The program's line numbers, sorted.
    lines: Vec<u32>,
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
            lines: Vec::new(),
        }
    }

    pub fn set_lines(&mut self, numbers: impl Iterator<Item = u32>) {
        self.lines = numbers.collect();
        self.lines.sort_unstable();
    }

    pub fn has_line(&self, number: u32) -> bool {
        self.lines.binary_search(&number).is_ok()
    }

    /// Whether a number may well be a line in a part of the program that the page lacks: it is round, and lies
    /// beyond all those here.
    pub fn is_elsewhere(&self, number: u32) -> bool {
        let is_beyond = self.lines.first() > Some(&number) || self.lines.last() < Some(&number);
        is_beyond && number > 0 && number.is_multiple_of(ROUND_UNITS[0])
    }

    /// The cost of a jump to a line that is not there.
    pub fn missing_line(&self, text: &str) -> Bits {
        let is_elsewhere = text.parse().is_ok_and(|number| self.is_elsewhere(number));
        when(!is_elsewhere, spelling::MISSING_LINE) + spelling::number(text)
    }

    pub fn is_landmark(&self, value: u32) -> bool {
        self.landmarks.contains(value)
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
            Class::Number => self.landmarks.number(text),
            Class::Target => self.target(text, here),
            Class::Datum => {
                let item = self.item(text);
                bits(self.items[item as usize] / self.items.iter().sum::<f32>()) + item.cost(text)
            }
            Class::DataComma | Class::DataWord | Class::RemarkWord => 0.0,
            _ if class.is_keyword() => spelling::KEYWORD,
            _ => spelling::sign(text),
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
        let is_no_byte =
            class == Class::Datum && self.has_hex_bytes && text.len() == 2 && !spelling::is_hex(text);
        Symbol {
            class,
            id,
            cost: cost + when(!is_wordy, spelling::oddness(class, text)) + when(is_no_byte, NO_BYTE),
        }
    }

    fn target(&self, text: &str, here: u32) -> Bits {
        match text.parse().map(|number| self.lines.binary_search(&number)) {
            Ok(Ok(at)) => {
                let near = at.abs_diff(self.lines.partition_point(|&line| line < here)) <= NEARBY;
                let among = |lines: usize| 0.5 / lines.min(self.lines.len()) as f32;
                let anywhere = among(usize::MAX) + when(near, among(2 * NEARBY));
                let roundness =
                    ROUND_UNITS.iter().filter(|&&unit| self.lines[at].is_multiple_of(unit)).count();
                bits(anywhere + when(self.lines[at] == here, WAITING)) - ROUND_LINE * roundness as f32
                    + when(text.starts_with('0'), spelling::MISSING_LINE)
            }
            _ => self.missing_line(text),
        }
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

    /// The cost of a whole line. Unlike single steps, this sees the likeness of sibling lines.
    pub fn line(&self, symbols: &[Symbol]) -> Bits {
        const LOST_TRACK: Bits = 20.0;
        let (mut before, mut last, mut total) = (Symbol::START, Symbol::START, 0.0);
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
            (before, last, total) = (last, next, total + cost);
        }
        TRUST * total
    }

    /// Learns a line from its tokens. One that comes without its text is counted for its class alone.
    pub fn learn<'a>(&mut self, tokens: impl Iterator<Item = (Class, Option<&'a str>)>) -> Lesson {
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
        let lesson = Lesson(lesson);
        self.count_in(&lesson, 1.0);
        lesson
    }

    pub fn relearn(&mut self, lesson: &Lesson) {
        self.count_in(lesson, 1.0);
    }

    pub fn unlearn(&mut self, lesson: &Lesson) {
        self.count_in(lesson, -1.0);
    }

    fn count_in(&mut self, Lesson(tokens): &Lesson, change: f32) {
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
