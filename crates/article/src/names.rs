//! Which machines a caption or a sentence speaks of.
//!
//! Names are matched by their letters and digits alone, so "C-64" is "C64", and the longest wins, so the
//! "Commodore 128" is not a Commodore 64. A name that is a bare number, like "64", needs its context.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, Range};
use std::sync::Arc;

use typein_listing::foreign;
use typein_machine::{Dialect, Model, Traced};

use crate::Caption;
use crate::words::{is_one_of, key, words};

/// The family whose BASIC is that of no machine in particular.
const GENERIC_FAMILY: &str = "plain";
/// The words that make what stands before them a machine.
const VERSION_WORDS: &str =
    "version versions users owners only changes modifications notes translation loader";
/// The words that say which listing of an article is meant, and are no part of its title.
const GENERIC_WORDS: &str = "version versions for the and or on of program programs listing main part loader \
    basic only changes modifications unexpanded original bug bugs fix fixes correction corrections update";
/// The headings of a section or a menu that any article may have.
const STOCK_HEADINGS: &str = "introduction intro overview instructions description summary conclusion contents \
    code thecode sourcecode source thelisting theprogram thegame howitworks howtoplay typingitin playingthegame \
    home menu about navigation search archive archives comments links contact download downloads example examples";
/// A name no longer than this, like "64" or "TI", may as well be a number or a variable.
const SHORT: usize = 2;
/// The most words in a name.
const LONGEST: usize = 4;

/// The names of the caller's machines, and of those that it lacks.
#[derive(Clone)]
pub struct Names {
    models: Vec<&'static dyn Model>,
    known: Arc<BTreeMap<String, Audience>>,
}

/// The machines that something is meant for. If it is empty, nothing says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audience {
    /// Positions in the caller's list.
    pub machines: Vec<usize>,
    /// The dialect of a machine that is not in that list.
    pub foreign: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub span: Range<usize>,
    pub audience: Audience,
    /// Whether the words around it make sure that a machine is meant, as in "VIC version" but not "Apple Picker".
    pub firm: bool,
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.machines.is_empty() && self.foreign.is_none()
    }

    pub fn admits(&self, machine: usize) -> bool {
        self.is_empty() || self.machines.contains(&machine)
    }

    /// All that the mentions name. "Commodore VIC" names the VIC alone.
    pub(crate) fn of<'a>(mentions: impl IntoIterator<Item = &'a Mention>) -> Self {
        let all: Vec<&Self> = mentions.into_iter().map(|mention| &mention.audience).collect();
        let narrows = |narrow: &Self, wide: &Self| {
            (1..wide.machines.len()).contains(&narrow.machines.len())
                && narrow.machines.iter().all(|machine| wide.machines.contains(machine))
        };
        let exact = all.iter().filter(|wide| !all.iter().any(|narrow| narrows(narrow, wide)));
        let mut machines: Vec<usize> = exact.flat_map(|audience| audience.machines.clone()).collect();
        machines.sort_unstable();
        machines.dedup();
        Self { machines, foreign: all.iter().find_map(|audience| audience.foreign) }
    }
}

impl Names {
    pub fn new(models: Vec<&'static dyn Model>) -> Self {
        let mut known: BTreeMap<String, Audience> = BTreeMap::new();
        for (machine, model) in models.iter().enumerate() {
            let spec = model.spec();
            // Captions also go by the maker: "TI Version".
            let maker = spec.title.split([' ', '-']).next().filter(|_| spec.family != GENERIC_FAMILY);
            for name in model.basic().lexicon().mentions.iter().copied().chain([spec.title]).chain(maker) {
                let name = name.trim_start_matches("the ").trim_end_matches(" version");
                let audience = known.entry(key(name)).or_default();
                audience.machines.extend((!audience.machines.contains(&machine)).then_some(machine));
            }
        }
        for dialect in foreign::BASICS {
            for name in dialect.mentions {
                known
                    .entry(key(name))
                    .or_insert(Audience { machines: Vec::new(), foreign: Some(dialect.name) });
            }
        }
        Self { models, known: known.into() }
    }

    pub fn model(&self, machine: usize) -> &'static dyn Model {
        self.models[machine]
    }

    /// The dialects of one machine or of all, each once.
    pub fn dialects(&self, only: Option<usize>) -> Vec<&'static dyn Dialect> {
        let models = only.map_or(&self.models[..], |machine| &self.models[machine..=machine]);
        let mut ids = BTreeSet::new();
        let all = models.iter().flat_map(|model| model.dialects()).copied();
        all.filter(|dialect| ids.insert(&dialect.lexicon().id)).collect()
    }

    pub(crate) fn count(&self) -> usize {
        self.models.len()
    }

    pub(crate) fn reads(&self, machine: usize, dialect: &dyn Dialect) -> bool {
        self.models[machine].dialects().iter().any(|own| own.lexicon().id == dialect.lexicon().id)
    }

    pub(crate) fn are_kin(&self, a: usize, b: usize) -> bool {
        self.models[a].spec().family == self.models[b].spec().family
    }

    /// The machine for a listing that was written for none in particular.
    pub(crate) fn generic(&self) -> Option<usize> {
        self.models.iter().position(|model| model.spec().family == GENERIC_FAMILY)
    }

    /// Each name on a page that can hardly be anything else, with its row.
    pub(crate) fn by_row(&self, rows: &[Traced]) -> Vec<(usize, Audience)> {
        const LONGEST_ROW: usize = 2000;
        let in_row = |(at, row): (usize, &Traced)| {
            let row = &row[..row.floor_char_boundary(LONGEST_ROW)];
            let is_plain = |mention: &Mention| {
                let is_number = row[mention.span.clone()].parse::<u32>().is_ok();
                mention.firm && row.contains(char::is_lowercase) || mention.span.len() > SHORT && !is_number
            };
            let mentions = self.mentions(row).into_iter().filter(is_plain);
            mentions.map(|mention| (at, mention.audience)).collect::<Vec<_>>()
        };
        rows.iter().enumerate().flat_map(in_row).collect()
    }

    /// Whether a heading may be a title, as against a caption, a stock heading or the name of a magazine's issue.
    pub(crate) fn is_title(&self, heading: &str) -> bool {
        Caption::labelled(heading, 0).is_none()
            && !self.bare_title(heading).is_empty()
            && !is_one_of(&key(heading), STOCK_HEADINGS)
            && !pattern!(r"(?i)\b(issue|vol|page)\b\.? \d").is_match(heading)
    }

    /// The machines that a sentence names, apart from those that it says are not concerned.
    pub(crate) fn in_sentence(&self, sentence: &str) -> Audience {
        let excused = pattern!(
            r"(?i)^[^,.;()]{0,20}\b((is|are) (correct|fine|right|unaffected|not affected)|",
            r"(works?|runs?) (correctly|properly|as (printed|listed|published))|needs? no)"
        );
        let mentions = self.mentions(sentence);
        let is_meant = |mention: &&Mention| {
            (mention.firm || mention.span.len() > SHORT && mention.audience.foreign.is_none())
                && !excused.is_match(&sentence[mention.span.end..])
        };
        Audience::of(mentions.iter().filter(is_meant))
    }

    /// The machines that a caption or a heading names, and whether that is sure.
    pub(crate) fn in_title(&self, title: &str) -> (Audience, bool) {
        let mut mentions = self.mentions(title);
        for mention in &mut mentions {
            let breaks = ['—', '–', ',', '(', ')', ':'];
            let before = title[..mention.span.start].rsplit(breaks).next().unwrap_or_default();
            let after = title[mention.span.end..].split(breaks).next().unwrap_or_default();
            let before = before.rsplit(" - ").next().unwrap_or_default();
            mention.firm |= self.bare_title(&format!("{before} {after}")).is_empty();
        }
        match Audience::of(mentions.iter().filter(|mention| mention.firm)) {
            firm if firm.is_empty() => {
                (Audience::of(mentions.iter().filter(|mention| mention.audience.foreign.is_none())), false)
            }
            firm => (firm, true),
        }
    }

    /// The words of a title that are its own: "Maze Race" of "VIC Maze Race, Main Program".
    pub(crate) fn bare_title<'a>(&self, title: &'a str) -> Vec<&'a str> {
        let mentions = self.mentions(title);
        let is_machine = |span: &Range<usize>| {
            mentions.iter().any(|m| m.span.contains(&span.start) && (m.firm || m.audience.foreign.is_none()))
        };
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        let own = words(title).into_iter().filter(|(span, word)| !is_machine(span) && !is_generic(word));
        own.map(|(_, word)| word).filter(|word| !is_number(word)).collect()
    }

    pub(crate) fn mentions(&self, text: &str) -> Vec<Mention> {
        let words = words(text);
        let word = |index: Option<usize>| index.and_then(|index| words.get(index)).map_or("", |word| word.1);
        let mut mentions: Vec<Mention> = Vec::new();
        let mut at = 0;
        while at < words.len() {
            let (previous, earlier) = (word(at.checked_sub(1)), word(at.checked_sub(2)));
            let found = self.longest_name(text, &words[at..]);
            let Some((length, audience)) =
                found.filter(|_| !is_one_of(previous, "line lines page p program reader author mr"))
            else {
                at += 1;
                continue;
            };
            let span = words[at].0.start..words[at + length - 1].0.end;
            let leading = if is_one_of(previous, "the a an your") { earlier } else { previous };
            let next = word(Some(at + length));
            let firm = is_one_of(next, VERSION_WORDS)
                || is_one_of(leading, "for on have using own")
                    && !is_one_of(next, "bytes characters k times");
            mentions.push(Mention { span, audience: audience.clone(), firm });
            at += length;
        }
        share_firmness(&mut mentions, text);
        mentions
    }

    fn longest_name(&self, text: &str, words: &[(Range<usize>, &str)]) -> Option<(usize, &Audience)> {
        if words[0].1.chars().all(char::is_lowercase) {
            return None;
        }
        let first = key(words[0].1);
        let from = (Bound::Included(first.as_str()), Bound::Unbounded);
        self.known.range::<str, _>(from).next().filter(|(name, _)| name.starts_with(&first))?;
        (1..=LONGEST.min(words.len())).rev().find_map(|length| {
            let name = &text[words[0].0.start..words[length - 1].0.end];
            Some((length, self.known.get(&key(name)).filter(|_| !name.contains([',', '.', ':', '(']))?))
        })
    }
}

pub(crate) fn is_generic(word: &str) -> bool {
    is_one_of(word, GENERIC_WORDS)
}

/// In a list such as "VIC and 64 versions", what makes one name sure makes all so.
fn share_firmness(mentions: &mut [Mention], text: &str) {
    let are_listed = |a: &Mention, b: &Mention| {
        let between = &text[a.span.end..b.span.start];
        between.split([' ', ',', '/', '&']).all(|word| word.is_empty() || is_one_of(word, "and or the"))
    };
    for list in mentions.chunk_by_mut(are_listed) {
        let firm = list.len() > 1 || list[0].firm;
        list.iter_mut().for_each(|mention| mention.firm = firm);
    }
}
