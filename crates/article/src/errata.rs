//! One program's corrections, from a page that has them for many.
//!
//! Such a page is a run of items. An item starts at a heading that is an article's title, perhaps with a machine
//! (COMPUTE!, Antic, Ahoy!), or at a paragraph that quotes one (Gazette, RUN). Within an item, each sentence
//! that names a machine or a "Program 2" says what the changes from there on are for.

use crate::names::is_generic;
use crate::prose::{self, Kind, Passage};
use crate::words::{is_heading, is_one_of, key, words};
use crate::{Audience, Change, Document, Label, Names, changes, patch};

/// The program that corrections are wanted for.
#[derive(Clone, Debug)]
pub struct Subject {
    /// All that its article may be called.
    pub titles: Vec<String>,
    pub machine: usize,
}

/// The headings of the columns themselves, which name no article.
const COLUMN_WORDS: &str = "capute bug swatter errata erratum corrections correction modifications help amok \
    debugs oops to previous articles article letters issue page magazine archive classic computer compute gazette";

/// A title that is quoted within the first so many bytes of a paragraph is what that is about.
const OPENING: usize = 40;

/// The changes that a page asks for in one program, in order. A page that names no article is all about it.
pub fn errata(page: &Document, names: &Names, subject: &Subject) -> Vec<Change> {
    let titles = subject.titles.iter().map(|title| names.bare_title(title).into_iter().map(key).collect());
    let titles = titles.filter(|title: &Vec<String>| !title.is_empty()).collect();
    let mut reader = Reader { names, titles, item: Item::default() };
    let passages = page.passages(0..page.rows.len());
    let mut found = Vec::new();
    for (at, passage) in passages.iter().enumerate() {
        let mut keep = |item: &Item, changes: Vec<Change>| {
            if item.ours != Some(false) && item.audience.admits(subject.machine) && !item.optional {
                found.extend(
                    changes.into_iter().map(|change| (item.ours, Change { program: item.program, ..change })),
                );
            }
        };
        match passage.kind {
            Kind::Heading => reader.heading(&passage.text),
            Kind::Code => {
                let before = at.checked_sub(1).map_or("", |before| &passages[before].text);
                keep(&reader.item, Vec::from_iter(changes::in_block(page, passage, before)));
            }
            Kind::Paragraph => {
                let before_code = passages.get(at + 1).is_some_and(|next| next.kind == Kind::Code);
                reader.paragraph(passage);
                let sentences = passage.sentences();
                let mut topic = None;
                for (index, sentence) in sentences.iter().enumerate() {
                    reader.sentence(sentence);
                    let followed = before_code && index + 1 == sentences.len();
                    keep(&reader.item, changes::in_sentence(sentence, followed, topic));
                    topic = match changes::lines_named(sentence)[..] {
                        [] => topic,
                        [line] => Some(line),
                        _ => None,
                    };
                }
            }
        }
    }
    // Whatever comes before the first title is the end of another page's item.
    let titled = reader.item.ours.is_some();
    let found = found.into_iter().filter(|(ours, _)| !titled || ours.is_some());
    changes::without_preambles(found.map(|(_, change)| change).collect())
}

struct Reader<'a> {
    names: &'a Names,
    /// The keys of each title's own words.
    titles: Vec<Vec<String>>,
    item: Item,
}

/// What the text that is being read is about.
#[derive(Default)]
struct Item {
    /// Whether it is the subject's article. `None` until the page has named one.
    ours: Option<bool>,
    audience: Audience,
    program: Option<Label>,
    /// Whether the last sentence made the change a matter of taste.
    optional: bool,
}

impl Reader<'_> {
    fn heading(&mut self, heading: &str) {
        let title = pattern!(r"\(.*\)").replace(heading, "");
        let own = self.names.bare_title(&title);
        if self.position_in(&title).is_some() {
            self.item = Item { ours: Some(true), ..Item::default() };
        } else if !own.iter().all(|word| is_one_of(word, COLUMN_WORDS) || is_month(word)) {
            self.item = Item { ours: Some(false), ..Item::default() };
        }
        self.narrow(self.names.in_title(heading).0, heading);
    }

    /// Starts a new item if the paragraph does.
    fn paragraph(&mut self, paragraph: &Passage) {
        let text = paragraph.text.as_str();
        let dated = words(text).iter().any(|(_, word)| is_month(word) || *word == "issue");
        let bulleted = prose::is_bullet(text);
        let quoted = pattern!(r#"["“]([A-Z0-9][^"”]*[a-z][^"”]*)["”]"#).find_iter(text);
        let mut others =
            quoted.filter(|quoted| is_heading(quoted.as_str().trim_end_matches(['"', '”', ',', '.'])));
        let other =
            others.find(|quoted| self.position_in(quoted.as_str()).is_none()).map(|quoted| quoted.start());
        let other = other.filter(|&at| dated || bulleted || self.item.ours.is_none() || at < OPENING);
        match (self.position_in(text), other) {
            (Some(ours), other) if other.is_none_or(|other| ours < other) => {
                let goes_on = self.item.ours == Some(true) && !bulleted;
                if !goes_on {
                    self.item = Item { ours: Some(true), ..Item::default() };
                }
            }
            (_, Some(_)) => self.item = Item { ours: Some(false), ..Item::default() },
            _ if bulleted && dated => self.item = Item { ours: Some(false), ..Item::default() },
            _ => {}
        }
    }

    fn sentence(&mut self, sentence: &str) {
        let for_all = pattern!(r"(?i)\b(all|both|every|each)( \w+)? versions?\b").is_match(sentence);
        if for_all {
            (self.item.audience, self.item.program) = Default::default();
        }
        self.narrow(self.names.in_sentence(sentence), sentence);
        self.item.optional = pattern!(r"(?i)\b(if|who)\b").is_match(sentence) && patch::is_optional(sentence);
    }

    fn narrow(&mut self, audience: Audience, text: &str) {
        let label = Label::all(text).pop().map(|(_, label)| label);
        if !audience.is_empty() && audience != self.item.audience {
            (self.item.audience, self.item.program) = (audience, None);
        }
        self.item.program = label.or(self.item.program);
    }

    /// Where a text names the subject. "Super Maze" and "Maze II" do not name "Maze", and neither does "a maze".
    fn position_in(&self, text: &str) -> Option<usize> {
        let machines = self.names.mentions(text);
        let is_machine = |at: usize| {
            machines.iter().any(|m| m.span.contains(&at) && (m.firm || m.audience.foreign.is_none()))
        };
        let mut words = words(text);
        words.retain(|(span, word)| {
            !is_generic(word) && !is_machine(span.start) && word.parse::<u32>().is_err()
        });
        let extends = |word: &str, between: &str| {
            between == " "
                && word.starts_with(char::is_uppercase)
                && !is_one_of(word, "in to from with when your my")
                && !is_one_of(word, COLUMN_WORDS)
                && !is_month(word)
        };
        let names_it = |title: &[String], at: usize| {
            let Some(run) = words.get(at..at + title.len()) else { return false };
            let (first, last) = (&run[0], &run[run.len() - 1]);
            run.iter().zip(title).all(|((_, word), own)| key(word) == *own)
                && !first.1.starts_with(char::is_lowercase)
                && !words[..at]
                    .last()
                    .is_some_and(|(span, word)| extends(word, &text[span.end..first.0.start]))
                && !words
                    .get(at + title.len())
                    .is_some_and(|(span, word)| extends(word, &text[last.0.end..span.start]))
        };
        let at = (0..words.len()).find(|&at| self.titles.iter().any(|title| names_it(title, at)))?;
        Some(words[at].0.start)
    }
}

fn is_month(word: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october november december \
        jan feb aug sept oct nov dec";
    word.starts_with(char::is_uppercase) && is_one_of(word, MONTHS)
}
