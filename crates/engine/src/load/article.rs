//! The programs of a page of text, with those of the files that it links to.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use typein_article::{Document, Language, Notation, Outline, Sketch, Subject};
use typein_listing::{Found, Page, Rival};
use typein_machine::{Dialect, Finding, Kind, Line, Place};

use super::corrections::{Corrector, Target};
use super::image::Image;
use super::survey::{self, Readers};
use super::{Entry, Loaded, Options, Part};
use crate::models::model_at;
use crate::source::Content;
use crate::{Error, Result, Role, Source, models};

pub(super) struct Article<'a> {
    source: &'a Source,
    /// The page without its patches and its optional changes.
    page: Page,
    readers: Readers,
    pub outline: Outline,
    /// Where the text of each of the outline's listings comes from.
    origins: Vec<Origin<'a>>,
    /// Each listing is repaired once for a machine, however many versions it is a part of.
    repaired: Mutex<BTreeMap<(usize, usize), Part>>,
}

enum Origin<'a> {
    Printed(Vec<Found>),
    Linked(Image<'a>),
    Patch,
}

impl<'a> Article<'a> {
    pub fn new(
        source: &'a Source,
        (document, rivals): (&Document, &[Rival]),
        all: &'a [Source],
        wanted: Option<usize>,
    ) -> Result<Self> {
        let article = Self::surveyed(source, (document, rivals), all, Readers::new(None));
        // Asking for a machine can rescue a listing that was taken for another language, or for none.
        let is_read = |machine: usize| {
            (0..article.count()).any(|listing| article.sketch(listing).scores[machine].is_some())
        };
        let rescued = wanted.filter(|&machine| !is_read(machine));
        let rescued = rescued
            .map(|machine| Self::surveyed(source, (document, rivals), all, Readers::new(Some(machine))));
        let article = rescued.filter(|rescued| rescued.count() > 0).unwrap_or(article);
        if article.count() == 0 {
            return Err(Error::unrelated(&source.name, no_program(document)));
        }
        Ok(article)
    }

    fn surveyed(
        source: &'a Source,
        (document, rivals): (&Document, &[Rival]),
        all: &'a [Source],
        readers: Readers,
    ) -> Self {
        let (mut document, mut rivals) = (document.clone(), rivals.to_vec());
        let mut listings = append_linked(source, all, &mut document, &mut rivals);
        let names = survey::names();
        let mut patches = document.patches(&names);
        let mut page = Page { rows: document.rows.clone(), rivals };
        let set_aside: Vec<_> =
            patches.iter().map(|patch| patch.rows.clone()).chain(document.optional_changes()).collect();
        for row in set_aside.iter().cloned().flatten() {
            page.rows[row] = page.rows[row].slice(0..0);
        }
        let mut printed = readers.survey(&document, &page);
        let has_basic = printed
            .iter()
            .map(|p| &p.sketch)
            .chain(listings.iter().map(|l| &l.1))
            .any(|s| s.language == Language::Basic);
        if !has_basic && !set_aside.is_empty() {
            // With nothing to change, the changes are the program.
            patches.clear();
            page.rows = document.rows.clone();
            printed = readers.survey(&document, &page);
        }
        listings
            .extend(printed.into_iter().map(|printed| (Origin::Printed(printed.stretches), printed.sketch)));
        listings.extend(patches.into_iter().map(|patch| {
            let scores = vec![None; models().count()];
            (
                Origin::Patch,
                Sketch { rows: patch.rows.clone(), scores, patch: Some(patch), ..Sketch::default() },
            )
        }));
        listings.sort_by_key(|(_, sketch)| sketch.rows.start);
        let (origins, sketches) = listings.into_iter().unzip();
        let outline = Outline::new(document, names, sketches);
        Self { source, page, readers, outline, origins, repaired: Mutex::default() }
    }

    pub fn count(&self) -> usize {
        self.origins.len()
    }

    pub fn sketch(&self, listing: usize) -> &Sketch {
        self.outline.sketch(listing)
    }

    pub fn entry(&self, listing: usize) -> Entry {
        let title = self.title(listing, &self.sketch(listing).lines);
        Entry {
            number: listing + 1,
            title,
            model: model_at(self.outline.machine(listing)),
            foreign: self.outline.foreign(listing),
        }
    }

    /// A listing with the other parts of its version, changed as the article says for this machine.
    pub fn load(&self, listing: usize, machine: usize, options: &Options) -> Result<Loaded> {
        let (model, foreign) = (model_at(machine), self.outline.foreign(listing));
        let members = self.outline.parts(listing);
        let mut loaded = Loaded { foreign, prose: self.outline.prose(listing), ..Loaded::empty(model) };
        for &member in &members {
            if let Origin::Linked(image) = &self.origins[member] {
                loaded.files.extend(image.files(model));
            }
            loaded.parts.push(self.part(
                member,
                machine,
                !options.as_is && self.outline.foreign(member).is_none(),
            )?);
        }
        if loaded.parts.is_empty() {
            let cause =
                format!("program {} is a list of changes to a listing that is not there", listing + 1);
            return Err(Error::new(&self.source.name, cause));
        }
        for (base, patch) in self.outline.patches(listing) {
            let Some(at) = members.iter().position(|&member| member == base) else { continue };
            let why = format!("the article changes this for the {}", model.spec().title);
            let corrector =
                Corrector { why: &why, repair: !options.as_is, targets: Vec::new(), rivals: Vec::new() };
            corrector.apply(&mut loaded.parts[at..=at], &patch.changes);
        }
        loaded.title = self.title(listing, &loaded.main().listing.lines);
        loaded.others =
            self.outline.other_versions(listing).into_iter().map(|other| self.entry(other)).collect();
        Ok(loaded)
    }

    /// What a page of errata has to be searched for.
    pub fn subject(&self, listing: usize, machine: usize, loaded: &Loaded) -> Subject {
        let captions =
            self.outline.parts(listing).into_iter().filter_map(|member| self.outline.caption(member));
        let captions = captions.flat_map(|caption| caption.title.split(['—', '–', ',', '(']).next());
        let remark = remark(&loaded.main().listing.lines);
        let titles = captions.chain(self.outline.article(listing)).chain(remark).chain([self.source.stem()]);
        Subject { titles: titles.map(str::to_owned).collect(), machine }
    }

    /// The labels by which errata may refer to each part, and the lines of the article's other listings.
    pub fn targets(&self, listing: usize) -> (Vec<Target>, Vec<&[Line]>) {
        let (members, patches) = (self.outline.parts(listing), self.outline.patches(listing));
        let target = |&member: &usize| {
            let patches = patches.iter().filter(|(base, _)| *base == member);
            let labels = patches.filter_map(|(_, patch)| patch.caption.as_ref()?.label);
            Target { labels: labels.chain(self.outline.label(member)).collect() }
        };
        let others = self.outline.siblings(listing).filter(|other| !members.contains(other));
        (
            members.iter().map(target).collect(),
            others.map(|other| self.sketch(other).lines.as_slice()).collect(),
        )
    }

    fn part(&self, listing: usize, machine: usize, repair: bool) -> Result<Part> {
        let repaired = || self.repaired.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(part) = repaired().get(&(listing, machine)) {
            return Ok(part.clone());
        }
        let mut part = match &self.origins[listing] {
            Origin::Printed(stretches) => self.printed(listing, stretches, machine, repair),
            Origin::Linked(image) => image.part(0, model_at(machine), repair)?,
            Origin::Patch => {
                return Err(Error::new(&self.source.name, "the listing that it changes is not there"));
            }
        };
        if let Some(name) = self.outline.name(listing) {
            part.unit.name = name.to_owned();
        }
        if self.outline.parts(listing).len() > 1 {
            repaired().insert((listing, machine), part.clone());
        }
        Ok(part)
    }

    fn printed(&self, listing: usize, stretches: &[Found], machine: usize, repair: bool) -> Part {
        let model = model_at(machine);
        let dialect = self.readers.dialect(&stretches[0], machine).unwrap_or(model.basic());
        let (notated, language) = (self.notated(dialect), self.sketch(listing).language);
        let page = notated.as_ref().unwrap_or(&self.page);
        // Later parts that nothing names are loaded by their order, but must not hide the first.
        let is_first = self.outline.parts(listing).iter().all(|&member| member >= listing);
        let stem = self.source.stem().to_uppercase();
        // A loader under the name of its own part would load itself for ever.
        let is_taken = self.outline.parts(listing).iter().any(|&part| self.outline.name(part) == Some(&stem));
        let name = if is_first && !is_taken || language == Language::Calculator {
            stem
        } else {
            format!("PART{}", listing + 1)
        };
        let read =
            |found| Part::read(model, dialect, &name, typein_listing::read(page, found, dialect, repair));
        let mut part = read(&stretches[0]);
        stretches[1..].iter().for_each(|found| part.merge(read(found)));
        if repair && notation(dialect) == Some(Notation::Shifted) {
            restore_shifts(&mut part);
        }
        part
    }

    /// The page with its underlining and inverse video in a dialect's notation, if it has any.
    fn notated(&self, dialect: &dyn Dialect) -> Option<Page> {
        let document = Some(self.outline.document()).filter(|document| document.has_emphasis())?;
        let rows = document.notated(notation(dialect)?).into_iter().zip(&self.page.rows);
        let rows = rows.map(|(notated, plain)| if plain.is_empty() { plain.clone() } else { notated });
        Some(Page { rows: rows.collect(), rivals: self.page.rivals.clone() })
    }

    /// What to call a listing: the first that it has of a caption, a name, an article of its own and a remark.
    fn title(&self, listing: usize, lines: &[Line]) -> String {
        let caption = self
            .outline
            .caption(listing)
            .map(|caption| caption.title.as_str())
            .filter(|title| !title.is_empty());
        let article = self.outline.article(listing);
        let own = article.filter(|_| self.outline.stands_alone(listing) && !self.outline.is_crowded());
        let name = self.sketch(listing).name.as_deref();
        let fallback = if self.outline.is_crowded() { "untitled" } else { self.source.stem() };
        let titles = [caption, name, own, remark(lines), self.outline.name(listing), article];
        let title = match (caption, article.filter(|_| self.outline.lacks_title(listing))) {
            (Some(version), Some(article)) => &format!("{article}, {version}"),
            _ => titles.into_iter().flatten().next().unwrap_or(fallback),
        };
        title.chars().take(Entry::LONGEST_TITLE).collect()
    }
}

/// How a dialect spells the characters that print underlines.
fn notation(dialect: &dyn Dialect) -> Option<Notation> {
    let is_one_character =
        |spelling: &str| dialect.typed(&format!("1?\"{spelling}\"")).len() == "1?\"A\"".len();
    let spellings = [(Notation::Inverse, "{INV}A{/INV}"), (Notation::Shifted, "{SHIFT A}")];
    spellings.into_iter().find(|(_, spelling)| is_one_character(spelling)).map(|(notation, _)| notation)
}

/// Puts back the underline that a loader's `LO` lost in plain text, without which it loads nothing.
fn restore_shifts(part: &mut Part) {
    let why = "LO is short for LOAD only with a shifted O, whose underline a scan loses";
    let lost =
        |line: &Line| Some(Finding::at(Kind::Fixed, line, typein_article::lost_shift(&line.text)?, why));
    for finding in part.listing.lines.iter().filter_map(lost).collect::<Vec<_>>() {
        // The span was just found in its line, so this cannot fail.
        let _ = part.edit(finding, "L{SHIFT O}");
    }
}

/// Makes what a page links to a part of it. Text is appended, and each native file is a listing of its own.
fn append_linked<'a>(
    page: &Source,
    all: &'a [Source],
    document: &mut Document,
    rivals: &mut Vec<Rival>,
) -> Vec<(Origin<'a>, Sketch)> {
    let mut natives = Vec::new();
    for source in all {
        let Role::Linked { from, link } = &source.role else { continue };
        let start = Place { input: source.index, row: 1, column: 1 };
        match &source.content {
            _ if *from != page.index => {}
            Content::Text(linked, more) => {
                document.append_linked(link, start, Some(linked));
                rivals.extend(more);
            }
            Content::Native(imports) => {
                let Ok(image) = Image::new(source, imports, None) else { continue };
                document.append_linked(link, start, None);
                let end = document.rows.len();
                natives.extend(image.sketch(end..end).map(|sketch| (Origin::Linked(image), sketch)));
            }
        }
    }
    natives
}

fn no_program(document: &Document) -> String {
    const MOST: usize = 5;
    let links = document.listing_links();
    let named: Vec<String> = links.iter().take(MOST).map(|link| format!("{:.200}", link.target)).collect();
    match links.len() {
        0 => "no program was found in it".into(),
        count if count <= MOST => format!("no program was found in it, but it links to {}", named.join(", ")),
        count => format!(
            "no program was found in it, but it links to {} and {} more",
            named.join(", "),
            count - MOST
        ),
    }
}

/// The title that a listing gives itself in one of its first lines.
pub(super) fn remark(lines: &[Line]) -> Option<&str> {
    const FIRST_LINES: usize = 4;
    const FEWEST_LETTERS: usize = 3;
    let remarks = lines
        .iter()
        .take(FIRST_LINES)
        .map_while(|line| line.body().strip_prefix("REM").or(line.body().strip_prefix("rem")));
    let titles = remarks.map(|remark| remark.trim_matches(|c: char| !c.is_alphanumeric() && c != ')'));
    let is_credit = |title: &str| {
        ["COPYRIGHT", "BY ", "C)"].iter().any(|credit| title.to_uppercase().starts_with(credit))
    };
    titles.into_iter().find(|title| {
        title.chars().filter(|c| c.is_alphabetic()).count() >= FEWEST_LETTERS && !is_credit(title)
    })
}
