//! Where one article of a book or a magazine ends and the next begins, and which prose is whose.
//!
//! An article opens with a title and a byline. Without one, a new story starts where the captions count from 1
//! again or, on a page with many listings, at each that stands by itself. The Gazette printed its listings at the
//! back, under the article's title and "(Article on page 52.)": those are given the prose of that title.

use std::ops::Range;

use typein_machine::DialectKind;

use super::program::{FEW, Outline, Program, Sentence, Story};
use crate::prose::{Kind, Passage};
use crate::words::{is_one_of, key};
use crate::{Audience, Label};

/// The most listings in a story, which bounds the work of grouping them.
const MOST: usize = 64;
/// More rows of prose than this between two listings put them in different stories.
const FAR: usize = 400;
/// A byline has fewer bytes than the first, and the paragraph that opens an article more than the second.
const LONGEST_BYLINE: usize = 80;
const SHORTEST_OPENING: usize = 60;

/// Where an article starts.
struct Opening {
    row: usize,
    /// Its own title and then, if it has one, that of its column.
    titles: Vec<String>,
}

impl Outline {
    pub(super) fn divide_into_stories(&mut self) {
        let reach = self.programs.iter().map(|program| program.rows.end).max().unwrap_or(0);
        let gaps = self
            .programs
            .iter()
            .map(|program| program.gap.clone())
            .chain(Some(reach..self.document.rows.len()));
        let gaps: Vec<Range<usize>> = gaps.collect();
        let passages: Vec<Vec<Passage>> =
            gaps.iter().map(|gap| self.document.passages(gap.clone())).collect();
        let openings: Vec<Vec<Opening>> = passages.iter().map(|gap| self.openings(gap)).collect();
        let mut starts: Vec<usize> = Vec::new();
        for (program, openings) in openings[..self.count()].iter().enumerate() {
            let opened = !openings.is_empty() && self.programs[program].patch().is_none();
            if starts.last().is_none_or(|&first| opened || self.starts_story(first, program)) {
                starts.push(program);
            }
        }
        let is_prose = self.prose_rows();
        let ends = starts.iter().skip(1).copied().chain([self.count()]);
        for (index, programs) in starts.iter().zip(ends).map(|(&start, end)| start..end).enumerate() {
            programs.clone().for_each(|program| self.programs[program].story = index);
            let (first, after) = (programs.start, programs.end);
            let opening = openings[first].last();
            let start = opening
                .filter(|_| first > 0 || openings[0].len() > 1)
                .map_or(gaps[first].start, |own| own.row);
            let unopened = if after == self.count() { gaps[after].end } else { gaps[after].start };
            let own = start..openings[after].first().map_or(unopened, |next| next.row);
            let apart = opening.and_then(|opening| printed_apart(opening, &openings, &gaps));
            let mut prose: Vec<Range<usize>> = Vec::new();
            for row in apart.into_iter().flatten().chain(own).filter(|&row| is_prose[row]) {
                match prose.last_mut().filter(|last| last.end == row) {
                    Some(last) => last.end += 1,
                    None => prose.push(row..row + 1),
                }
            }
            let titles = opening.map_or_else(
                || Vec::from_iter(self.heading(first, &passages[first])),
                |own| own.titles.clone(),
            );
            let sentences = prose.iter().flat_map(|rows| self.sentences(rows.clone())).collect();
            self.stories.push(Story { programs, titles, prose, sentences });
        }
    }

    /// Whether `program` does not belong with those from `first` up to it.
    fn starts_story(&self, first: usize, program: usize) -> bool {
        let (this, before) = (&self.programs[program], &self.programs[program - 1]);
        if this.input > before.last_input || self.is_native(program) {
            return this.input > before.last_input;
        }
        let last_label = (first..program).rev().find_map(|earlier| self.programs[earlier].label());
        if program - first >= MOST || this.gap.len() > FAR {
            return true;
        }
        if let (Some(last), Some(label)) = (last_label, self.programs[program].label()) {
            return label <= last || label.chapter != last.chapter;
        }
        let other_version =
            !this.audience.is_empty() && !before.audience.is_empty() && this.audience != before.audience;
        let belongs = this.patch().is_some() || this.kind() == DialectKind::Calculator;
        self.starting_in(this.input).len() > FEW && !before.is_snippet() && !other_version && !belongs
    }

    /// Which rows are prose: all but the code, and of that the rows with a note and the paragraphs within it.
    fn prose_rows(&self) -> Vec<bool> {
        const FEWEST_WORDS: usize = 6;
        let is_paragraph = |passage: &Passage| {
            let words =
                passage.text.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
            passage.text.trim_start_matches('(').starts_with(char::is_alphabetic)
                && words.count() >= FEWEST_WORDS
        };
        let mut is_prose = vec![true; self.document.rows.len()];
        for block in self.programs.iter().flat_map(Program::blocks) {
            is_prose[block.rows.clone()].fill(false);
            block.annotated.iter().for_each(|&row| is_prose[row] = true);
            if matches!(block.kind, DialectKind::Assembly | DialectKind::Dump) {
                let within = self.document.passages(block.rows.clone());
                within
                    .into_iter()
                    .filter(is_paragraph)
                    .for_each(|paragraph| is_prose[paragraph.rows].fill(true));
            }
        }
        is_prose
    }

    /// The title of an article with no byline, from the passages before its `first` program.
    ///
    /// A site puts its own name and its menus first, so a heading that the page's title repeats is the likeliest.
    fn heading(&self, first: usize, gap: &[Passage]) -> Option<String> {
        const FIRST_PASSAGES: usize = 4;
        let is_marked =
            |heading: &&Passage| self.document.headings.binary_search(&heading.rows.start).is_ok();
        let is_link =
            |heading: &&Passage| self.document.links.iter().any(|link| link.row == heading.rows.start);
        let is_title =
            |passage: &&Passage| passage.kind == Kind::Heading && self.is_article_title(&passage.text);
        let page = self.document.title.as_deref().filter(|_| first == 0);
        let marked = || gap.iter().filter(is_title).filter(is_marked);
        let repeated = marked().rfind(|heading| {
            page.is_some_and(|page| title_pieces(page).any(|piece| key(piece) == key(&heading.text)))
        });
        let plain = gap.iter().take(FIRST_PASSAGES).filter(is_title).find(|heading| !is_link(heading));
        let heading = repeated.or(marked().find(|heading| !is_link(heading))).or(marked().next()).or(plain);
        let title = heading.map(|heading| heading.text.as_str()).or(page)?;
        title_pieces(title).find(|piece| self.names.is_title(piece)).map(str::to_owned)
    }

    fn openings(&self, passages: &[Passage]) -> Vec<Opening> {
        let is_byline = |at: usize| {
            let signed =
                pattern!(r"^(?i:by) [A-Z][\w.]* [A-Z]|^(?i)\(?(see )?article on page|^(?i)from page \d");
            let name = pattern!(r"^[A-Z][a-z]+( [A-Z]\.?)? (Mc|Mac|O')?[A-Z][a-z]+(,.{0,30})?$");
            let opens_prose = || {
                let is_opening =
                    |next: &Passage| next.kind == Kind::Paragraph && next.text.len() > SHORTEST_OPENING;
                let has_post = passages[at].text.contains(',');
                passages[at + 1..].iter().take(1 + usize::from(has_post)).any(is_opening)
            };
            passages.get(at).is_some_and(|passage| {
                passage.text.len() < LONGEST_BYLINE
                    && (signed.is_match(&passage.text)
                        || name.is_match(&passage.text)
                            && self.is_article_title(&passage.text)
                            && opens_prose())
            })
        };
        let title = |at: usize| {
            passages
                .get(at)
                .filter(|passage| passage.kind == Kind::Heading && self.is_article_title(&passage.text))
        };
        let opening = |at: usize| {
            let is_signed = |at: usize| title(at).filter(|_| is_byline(at + 1));
            // A title of two words looks like a name, which does not make the byline above it a title.
            let above = is_signed(at)
                .filter(|_| !(is_byline(at) && at.checked_sub(1).and_then(is_signed).is_some()))?;
            // A columnist signs the column, and the title of this month's piece follows.
            let own = title(at + 2).filter(|own| is_column(&above.text, &passages[at + 1].text, &own.text));
            let titles = own.into_iter().chain([above]).map(|title| title.text.to_string()).collect();
            Some(Opening { row: above.rows.start, titles })
        };
        (0..passages.len()).filter_map(opening).collect()
    }

    fn is_article_title(&self, heading: &str) -> bool {
        self.names.is_title(heading) && !pattern!(r"(?i)\b(version|notes)\b").is_match(heading)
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

/// Whether the heading above a byline names a regular column, and the one below it the article.
fn is_column(above: &str, byline: &str, below: &str) -> bool {
    const COLUMNS: &str = "column corner workshop department forum notebook page tips clinic insight beat \
        programming language tutorial feedback";
    let is_shouted = |heading: &str| !heading.contains(char::is_lowercase);
    above.split([' ', ':']).any(|word| is_one_of(word, COLUMNS))
        || pattern!(r"(?i), .*(editor|columnist)").is_match(byline) && is_shouted(above) && !is_shouted(below)
}

/// "Kite Rally | Attic Games" has the article's title and the site's name.
fn title_pieces(title: &str) -> impl Iterator<Item = &str> {
    pattern!(r" +(\||--|::|»|·) +| [-–—] ").split(title).map(str::trim)
}

/// The rows of an earlier article with the same title.
fn printed_apart(listed: &Opening, openings: &[Vec<Opening>], gaps: &[Range<usize>]) -> Option<Range<usize>> {
    let title = key(&listed.titles[0]);
    openings.iter().zip(gaps).find_map(|(within, gap)| {
        let at = within.iter().position(|other| other.row < listed.row && key(&other.titles[0]) == title)?;
        Some(within[at].row..within.get(at + 1).map_or(gap.end, |next| next.row))
    })
}

fn labels(text: &str) -> Vec<Label> {
    Label::all(text).into_iter().map(|(_, label)| label).collect()
}
