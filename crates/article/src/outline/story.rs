//! Where one article of a book or a magazine ends and the next begins, and which prose is whose.
//!
//! An article opens with a title and a byline. Without one, a new story starts where the captions count from 1
//! again or, on a page with many listings, at each that stands by itself. The Gazette printed its listings at the
//! back, under the article's title and "(Article on page 52.)": those are given the prose of that title.

use std::ops::Range;

use typein_machine::Traced;

use super::Outline;
use crate::prose::{Kind, Passage, key};
use crate::{Audience, Caption, Label};

/// A page with no more listings than this is one article, unless it shows otherwise.
pub(super) const FEW: usize = 6;
/// The most listings in a story, which bounds the work of grouping them.
const MOST: usize = 64;
/// More rows of prose than this between two listings put them in different stories.
const FAR: usize = 400;
/// A byline has fewer bytes than the first, and the paragraph that opens an article more than the second.
const LONGEST_BYLINE: usize = 80;
const SHORTEST_OPENING: usize = 60;

pub(super) struct Story {
    pub listings: Range<usize>,
    pub title: Option<String>,
    /// The rows of its prose.
    pub prose: Vec<Range<usize>>,
    pub sentences: Vec<Sentence>,
}

/// A sentence, and what it is about.
pub(super) struct Sentence {
    pub text: Traced,
    /// The machines that it names or, failing that, that its paragraph or its heading last named.
    pub audience: Audience,
    /// Likewise the listings.
    pub labels: Vec<Label>,
}

/// The title of an article, and its row.
struct Opening {
    row: usize,
    title: String,
}

impl Outline {
    pub(super) fn divide_into_stories(&mut self) {
        let count = self.listings.len();
        let gaps: Vec<Vec<Passage>> =
            (0..=count).map(|listing| self.document.passages(self.gap(listing))).collect();
        let openings: Vec<Vec<Opening>> = gaps.iter().map(|gap| self.openings(gap)).collect();
        let mut starts: Vec<usize> = Vec::new();
        for (listing, openings) in openings[..count].iter().enumerate() {
            let opened = !openings.is_empty() && self.listings[listing].sketch.patch.is_none();
            if starts.last().is_none_or(|&first| opened || self.starts_story(first, listing)) {
                starts.push(listing);
            }
        }
        let ends = starts.iter().skip(1).copied().chain([count]);
        for (index, listings) in starts.iter().zip(ends).map(|(&start, end)| start..end).enumerate() {
            listings.clone().for_each(|listing| self.listings[listing].story = index);
            let story = self.story(listings, &gaps, &openings);
            self.stories.push(story);
        }
    }

    /// Whether `listing` does not belong with those from `first` up to it.
    fn starts_story(&self, first: usize, listing: usize) -> bool {
        let (this, before) = (&self.listings[listing], &self.listings[listing - 1]);
        let last_label = (first..listing).rev().find_map(|earlier| self.label(earlier));
        if listing - first >= MOST || self.gap(listing).len() > FAR {
            return true;
        }
        if let (Some(last), Some(label)) = (last_label, self.label(listing)) {
            return label <= last || label.chapter != last.chapter;
        }
        let other_version =
            !this.audience.is_empty() && !before.audience.is_empty() && this.audience != before.audience;
        let belongs = this.sketch.patch.is_some() || this.sketch.language == super::Language::Calculator;
        self.listings.len() > FEW && !before.is_snippet() && !other_version && !belongs
    }

    fn story(&self, listings: Range<usize>, gaps: &[Vec<Passage>], openings: &[Vec<Opening>]) -> Story {
        let (first, after) = (listings.start, listings.end);
        let opening = openings[first].last();
        let mut prose: Vec<Range<usize>> = listings.clone().map(|listing| self.gap(listing)).collect();
        prose[0].start =
            opening.filter(|_| first > 0 || openings[0].len() > 1).map_or(prose[0].start, |o| o.row);
        prose.extend(listings.clone().flat_map(|listing| self.prose_within(listing)));
        prose.sort_by_key(|rows| rows.start);
        let trailing = self.gap(after);
        match openings[after].first() {
            Some(next) => prose.push(trailing.start..next.row),
            None => prose.extend((after == self.listings.len()).then_some(trailing)),
        }
        prose.splice(..0, opening.and_then(|opening| self.printed_apart(opening, openings)));

        let is_title = |passage: &&Passage| passage.kind == Kind::Heading && self.is_title(&passage.text);
        let heading = gaps[first].iter().take(4).find(is_title).map(|heading| heading.text.to_string());
        let whole_page = self.document.title.clone().filter(|_| first == 0);
        let title = opening.map(|opening| opening.title.clone()).or(heading).or(whole_page);
        let sentences = prose.iter().flat_map(|rows| self.sentences(rows.clone())).collect();
        Story { listings, title, prose, sentences }
    }

    /// The paragraphs between the pieces of a listing that an article hands out bit by bit, or of a patch.
    fn prose_within(&self, listing: usize) -> impl Iterator<Item = Range<usize>> {
        const FEWEST_WORDS: usize = 6;
        let rows = self.sketch(listing).rows.clone();
        let is_nested = listing > 0 && self.listings[listing - 1].reach >= rows.end;
        let is_prose = |passage: &Passage| {
            let words =
                passage.text.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
            passage.text.trim_start_matches('(').starts_with(char::is_alphabetic)
                && words.count() >= FEWEST_WORDS
        };
        let has_words = self.document.rows[rows.clone()].iter().any(|row| row.contains(char::is_lowercase));
        let passages = if has_words && !is_nested { self.document.passages(rows) } else { Vec::new() };
        passages.into_iter().filter(is_prose).map(|passage| passage.rows)
    }

    /// The rows of an earlier article with the same title.
    fn printed_apart(&self, listed: &Opening, openings: &[Vec<Opening>]) -> Option<Range<usize>> {
        let title = key(&listed.title);
        openings.iter().enumerate().find_map(|(gap, within)| {
            let at = within.iter().position(|other| other.row < listed.row && key(&other.title) == title)?;
            Some(within[at].row..within.get(at + 1).map_or(self.gap(gap).end, |next| next.row))
        })
    }

    fn openings(&self, passages: &[Passage]) -> Vec<Opening> {
        let is_byline = |at: usize| {
            let signed =
                pattern!(r"^(?i:by) [A-Z][\w.]* [A-Z]|^(?i)\(?(see )?article on page|^(?i)from page \d");
            let name = pattern!(r"^[A-Z][a-z]+( [A-Z]\.?)? (Mc|Mac|O')?[A-Z][a-z]+(,.{0,30})?$");
            let opens_prose = || {
                passages
                    .get(at + 1)
                    .is_some_and(|next| next.kind == Kind::Paragraph && next.text.len() > SHORTEST_OPENING)
            };
            passages.get(at).is_some_and(|passage| {
                passage.text.len() < LONGEST_BYLINE
                    && (signed.is_match(&passage.text)
                        || name.is_match(&passage.text) && self.is_title(&passage.text) && opens_prose())
            })
        };
        let titles = passages.iter().enumerate().filter(|(at, passage)| {
            passage.kind == Kind::Heading && is_byline(at + 1) && self.is_title(&passage.text)
        });
        titles.map(|(_, title)| Opening { row: title.rows.start, title: title.text.to_string() }).collect()
    }

    /// Whether a heading may be an article's title, as against a caption or the name of a magazine's issue.
    fn is_title(&self, heading: &str) -> bool {
        Caption::labelled(heading, 0).is_none()
            && !self.names.bare_title(heading).is_empty()
            && !pattern!(r"(?i)\b(issue|vol|page)\b\.? \d|\b(version|notes)\b").is_match(heading)
    }

    /// Only the paragraphs that may bear on loading are split up, which spares most of a book.
    fn sentences(&self, rows: Range<usize>) -> Vec<Sentence> {
        /// Pieces of commands, of "expansion", "8K", "save" and "load".
        const SIGNS: [&str; 10] = ["POKE", "SYS", "USR", "xpan", "XPAN", "K ", "K)", "ave", "AVE", "oad"];
        let mut sentences = Vec::new();
        let mut section = (Audience::default(), Vec::new());
        for passage in self.document.passages(rows) {
            if passage.kind == Kind::Heading {
                let (audience, firm) = self.names.in_title(&passage.text);
                section = (if firm { audience } else { Audience::default() }, labels(&passage.text));
            }
            if !SIGNS.iter().any(|sign| passage.text.contains(sign)) {
                continue;
            }
            let (mut audience, mut about) = section.clone();
            for text in passage.sentences() {
                let (named, labelled) = (self.names.in_sentence(&text), labels(&text));
                if !named.is_empty() && named != audience {
                    (audience, about) = (named, Vec::new());
                }
                about = if labelled.is_empty() { about } else { labelled };
                sentences.push(Sentence { text, audience: audience.clone(), labels: about.clone() });
            }
        }
        sentences
    }
}

fn labels(text: &str) -> Vec<Label> {
    Label::all(text).into_iter().map(|(_, label)| label).collect()
}
