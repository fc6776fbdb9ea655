//! From a [`Version`] to a program that can boot: each of its listings is repaired, changed and entered.

use typein_article::{Notation, Origin, Outline, Version};
use typein_listing::{Block, Page};
use typein_machine::{Dialect, Finding, Kind, Line, Model, Place};

use super::corrections::{Corrector, Target};
use super::image::Image;
use super::loaded::Loaded;
use super::part::Part;
use crate::source::Content;
use crate::{Error, Result, Source};

/// The text and the files that the programs of an outline are read from.
pub(super) struct Texts<'a> {
    pub outline: Outline,
    pub page: Page,
    pub images: Vec<Image<'a>>,
    /// For each saved program of the outline, its image and its position there.
    pub saved: Vec<(usize, usize)>,
    pub repair: bool,
}

impl Texts<'_> {
    /// The parts and files of a version. `foreign` text is not repaired.
    pub fn load(&self, version: &Version) -> Result<Loaded> {
        let model = self.outline.names().model(version.machine);
        let mut loaded = Loaded { foreign: version.foreign, ..Loaded::empty(model) };
        for planned in &version.parts {
            let mut entered = planned.programs.iter().map(|&program| self.part(program, version));
            let Some(mut part) = entered.next().transpose()? else { continue };
            for more in entered {
                part.merge(more?);
            }
            part.unit.name.clone_from(&planned.name);
            part.is_named = planned.is_named || self.place(planned.programs[0]).is_some();
            loaded.parts.push(part);
        }
        if let Some((image, at)) = version.programs().next().and_then(|main| self.place(main)) {
            loaded.parts.extend(self.images[image].chain(at, model)?);
        }
        let mut used: Vec<usize> =
            version.programs().filter_map(|program| Some(self.place(program)?.0)).collect();
        used.sort_unstable();
        for (at, image) in self.images.iter().enumerate() {
            if image.is_input() || used.binary_search(&at).is_ok() {
                loaded.files.extend(image.files(model)?);
                loaded.parts.extend(image.variables(model)?);
                image.damage().for_each(|finding| loaded.parts[0].note(finding));
            }
        }
        Ok(loaded)
    }

    /// Makes the corrections that a page of errata has for a version.
    pub fn correct(&self, loaded: &mut Loaded, version: &Version, errata: &Source) -> Result<()> {
        let Content::Text(page, _) = &errata.content else {
            return Err(Error::new(&errata.name, "errata are text; give a program as a further input"));
        };
        let own: Vec<usize> = version.programs().collect();
        let subject = self.outline.subject(&own, version.machine, &loaded.main().listing.lines);
        let changes = typein_article::errata(page, self.outline.names(), &subject);
        let targets = version.parts.iter().map(|part| Target { labels: part.labels.clone() }).collect();
        let others = self.outline.siblings(own[0]).filter(|other| !own.contains(other));
        let rivals = others.map(|other| self.outline.lines(other)).collect();
        let corrector = Corrector { why: "the errata correct this", repair: self.repair, targets, rivals };
        if corrector.apply(&mut loaded.parts, &changes) == 0 {
            let (title, machine) = (&loaded.title, loaded.model.spec().title);
            let why = format!("{} has no corrections for “{title}” on the {machine}", errata.name);
            loaded.parts[0].note(Finding::general(Kind::Suspect, Place::NOWHERE, why));
        }
        Ok(())
    }

    /// The image of a saved program, and its position there.
    pub fn place(&self, program: usize) -> Option<(usize, usize)> {
        if let Origin::Saved(saved) = self.outline.origin(program) { Some(self.saved[*saved]) } else { None }
    }

    /// One program, changed as the article says for the version's machine.
    fn part(&self, program: usize, version: &Version) -> Result<Part> {
        let model = self.outline.names().model(version.machine);
        let repair = self.repair && version.foreign.is_none();
        let mut part = match (self.outline.origin(program), self.place(program)) {
            (Origin::Printed(blocks), _) => {
                self.printed(blocks, self.outline.dialect(program, version.machine), repair)
            }
            (_, Some((image, at))) => self.images[image].program(at, model, repair)?,
            _ => unreachable!("a version takes its patches apart from its programs"),
        };
        self.outline.doubts(program).iter().for_each(|doubt| part.note(doubt.clone()));
        self.patch(&mut part, program, version, model);
        Ok(part)
    }

    fn printed(&self, blocks: &[Block], dialect: &'static dyn Dialect, repair: bool) -> Part {
        let (document, notation) = (self.outline.document(), notation(dialect));
        let notated = notation.filter(|_| document.has_emphasis()).map(|notation| {
            let mut blocks = blocks.to_vec();
            blocks.iter_mut().for_each(|block| block.respell(|line| document.notate(line, notation)));
            blocks
        });
        let listing =
            typein_listing::repair(&self.page, notated.as_deref().unwrap_or(blocks), dialect, repair);
        let mut part = Part::read(dialect, "", listing);
        if repair && notation == Some(Notation::Shifted) {
            restore_shifts(&mut part);
        }
        part
    }

    fn patch(&self, part: &mut Part, program: usize, version: &Version, model: &dyn Model) {
        for (_, patch) in version.patches.iter().filter(|(base, _)| *base == program) {
            let why = format!("the article changes this for the {}", model.spec().title);
            let corrector =
                Corrector { why: &why, repair: self.repair, targets: Vec::new(), rivals: Vec::new() };
            corrector.apply(std::slice::from_mut(part), &patch.changes);
        }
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
