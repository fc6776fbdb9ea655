//! Which listings make one version: a loader and what it loads, a program and its subprograms, a patch and
//! what it changes.

use std::collections::BTreeSet;

use super::{Language, Outline};
use crate::chain::{self, Load, is_same_name};
use crate::prose::key;
use crate::{Label, Patch};

impl Outline {
    /// The listings that go into the machine or on its disk to run `listing`, with the one that runs first and
    /// the others in the order of a tape. A patch stands for the version that it changes.
    pub fn parts(&self, listing: usize) -> Vec<usize> {
        let this = &self.listings[listing];
        if let Some(base) = this.base {
            return self.listings[base].version.clone();
        }
        let is_callable = |&other: &usize| {
            let other = &self.listings[other];
            other.sketch.language == Language::Calculator && other.name.is_some()
        };
        let mut parts = match this.sketch.language {
            Language::Calculator => {
                self.siblings(listing).filter(|other| *other == listing || is_callable(other)).collect()
            }
            _ => this.version.clone(),
        };
        let first = parts.iter().position(|&part| part == listing).unwrap_or(0);
        parts.rotate_left(first);
        parts
    }

    /// The patches that running `listing` applies, each with the listing that it changes.
    pub fn patches(&self, listing: usize) -> Vec<(usize, &Patch)> {
        let (this, parts) = (&self.listings[listing], self.parts(listing));
        let alike = self.siblings(listing).map(|other| &self.listings[other]);
        let alike = alike.filter(|other| this.base.is_some() && other.audience == this.audience);
        let patches = alike.filter_map(|other| Some((other.base?, other.sketch.patch.as_ref()?)));
        patches.filter(|(base, _)| parts.contains(base)).collect()
    }

    /// Gives listings the names that the prose says to save them under.
    pub(super) fn name_parts(&mut self, story: usize) {
        let mut named = Vec::new();
        for sentence in &self.stories[story].sentences {
            for (label, name) in chain::saved_as(&sentence.text) {
                let listing =
                    label.or(sentence.labels.last().copied()).and_then(|label| self.labelled(story, label));
                named.extend(listing.map(|listing| (listing, name)));
            }
        }
        for (listing, name) in named {
            self.listings[listing].name.get_or_insert(name);
        }
    }

    pub(super) fn join_parts(&mut self, story: usize) {
        let listings = self.stories[story].listings.clone();
        let mut links: Vec<(usize, usize)> = Vec::new();
        for loader in listings.clone().filter(|_| listings.len() > 1) {
            for load in self.loads(loader) {
                let Some(part) = self.loaded_by(loader, &load, &links) else { continue };
                if let Load::Named(name) = load {
                    self.listings[part].name = Some(name);
                }
                links.push((loader, part));
            }
        }
        let said =
            self.stories[story].sentences.iter().filter_map(|sentence| chain::said_to_load(&sentence.text));
        let said = said.filter_map(|(a, b)| Some((self.labelled(story, a)?, self.labelled(story, b)?)));
        links.extend(said.filter(|&(loader, part)| self.can_share_a_disk(loader, part)).collect::<Vec<_>>());

        let loaded: BTreeSet<usize> = links.iter().map(|&(_, part)| part).collect();
        for &(loader, part) in &links {
            if self.listings[loader].version.contains(&part) {
                continue;
            }
            let mut version = [loader, part].map(|listing| self.listings[listing].version.clone()).concat();
            version.sort_unstable();
            version.dedup();
            let start = version.iter().position(|listing| !loaded.contains(listing));
            version[..=start.unwrap_or(0)].rotate_right(1);
            version.iter().for_each(|&listing| self.listings[listing].version = version.clone());
        }
    }

    /// Finds the listing that each patch changes: the one that it names, else the one with most of its lines.
    pub(super) fn place_patches(&mut self, story: usize) {
        let listings = self.stories[story].listings.clone();
        for index in listings.clone() {
            let Some(patch) = &self.listings[index].sketch.patch else { continue };
            let touched = self.lines_touched(index);
            let fit = |&base: &usize| {
                let listing = &self.listings[base];
                let shared =
                    listing.sketch.lines.iter().filter(|line| touched.contains(&line.number)).count();
                let related = patch
                    .audience
                    .machines
                    .iter()
                    .any(|&machine| self.suits_family(&listing.sketch, machine));
                let named = patch.base.is_some() && patch.base == self.label(base);
                (named, !listing.is_snippet(), related, shared, listing.sketch.lines.len())
            };
            let is_base = |base: &usize| {
                let sketch = &self.listings[*base].sketch;
                sketch.patch.is_none() && sketch.language == Language::Basic && self.foreign(*base).is_none()
            };
            self.listings[index].base = listings.clone().filter(is_base).max_by_key(fit);
        }
    }

    fn lines_touched(&self, patch: usize) -> Vec<u32> {
        let changes = self.listings[patch].sketch.patch.iter().flat_map(|patch| &patch.changes);
        changes.flat_map(|change| change.action.lines()).collect()
    }

    fn labelled(&self, story: usize, label: Label) -> Option<usize> {
        self.stories[story].listings.clone().find(|&listing| self.label(listing) == Some(label))
    }

    fn loads(&self, listing: usize) -> Vec<Load> {
        let sketch = &self.listings[listing].sketch;
        match sketch.language {
            Language::Basic => chain::loads(&sketch.lines),
            _ => sketch.calls.iter().cloned().map(Load::Named).collect(),
        }
    }

    /// The listing that answers a request: the nearest of that name, else for a loader the next that is free.
    fn loaded_by(&self, loader: usize, load: &Load, links: &[(usize, usize)]) -> Option<usize> {
        let mut near: Vec<usize> =
            self.siblings(loader).filter(|&other| self.can_share_a_disk(loader, other)).collect();
        near.sort_by_key(|&other| (other < loader, other.abs_diff(loader)));
        let is_free = |other: &usize| links.iter().all(|link| link.1 != *other);
        let Load::Named(name) = load else {
            return near
                .into_iter()
                .find(|&other| other > loader && is_free(&other) && !self.is_example(other));
        };
        let is_named = |listing: usize| self.name(listing).is_some_and(|own| is_same_name(own, name));
        if is_named(loader) {
            return None;
        }
        let unnamed = || near.iter().copied().filter(|&other| self.name(other).is_none());
        let by_order = || unnamed().find(|other| is_free(other) && !self.is_example(*other));
        (near.iter().copied().find(|&other| is_named(other)))
            .or_else(|| unnamed().find(|&other| self.is_headed(other, name)))
            .or_else(|| by_order().filter(|_| self.sketch(loader).language == Language::Basic))
    }

    /// A snippet is an example only beside something longer.
    fn is_example(&self, listing: usize) -> bool {
        self.listings[listing].is_snippet()
            && self.siblings(listing).any(|other| !self.listings[other].is_snippet())
    }

    /// Whether a listing's caption, the sentence before it or its opening remark is, or ends with, this name.
    fn is_headed(&self, listing: usize, name: &str) -> bool {
        let Outline { document, names, .. } = self;
        let sketch = self.sketch(listing);
        let remark = sketch.lines.first().and_then(|line| line.body().strip_prefix("REM")).map(str::to_owned);
        let texts =
            [self.caption(listing).map(|c| c.title.clone()), document.lead_in(self.gap(listing)).1, remark];
        texts.into_iter().flatten().any(|text| {
            let last = text.split_whitespace().next_back().unwrap_or_default().trim_start_matches("prgm");
            key(&names.bare_title(&text).concat()) == key(name)
                || is_same_name(last.trim_end_matches(':'), name)
        })
    }

    fn can_share_a_disk(&self, a: usize, b: usize) -> bool {
        let is_listing =
            |listing: usize| self.sketch(listing).patch.is_none() && self.foreign(listing).is_none();
        let others = self.candidates(b);
        a != b
            && is_listing(a)
            && is_listing(b)
            && self.candidates(a).iter().any(|machine| others.contains(machine))
    }
}
