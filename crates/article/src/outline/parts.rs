//! Which listings make one version: a loader and what it loads, a program and its subprograms, a patch and
//! what it changes.

use std::collections::BTreeSet;

use typein_machine::DialectKind;

use super::lead_in::LeadIn;
use super::links::Links;
use super::program::{Outline, RULED_OUT};
use crate::chain::{self, Load, is_same_name};
use crate::words::key;
use crate::{Label, Patch};

impl Outline {
    /// The listings that go into the machine or on its disk to run `program`, with the one that runs first and
    /// the others in the order of a tape. A patch stands for the version that it changes.
    pub fn parts(&self, program: usize) -> Vec<usize> {
        let this = &self.programs[program];
        if let Some(base) = this.base {
            return self.programs[base].version.clone();
        }
        let is_callable = |&other: &usize| {
            let other = &self.programs[other];
            other.kind() == DialectKind::Calculator && (other.name.is_some() || self.is_native(program))
        };
        let mut parts = match this.kind() {
            DialectKind::Calculator => {
                self.siblings(program).filter(|other| *other == program || is_callable(other)).collect()
            }
            _ => this.version.clone(),
        };
        let first = parts.iter().position(|&part| part == program).unwrap_or(0);
        parts.rotate_left(first);
        parts
    }

    /// The patches that running `program` applies, each with the listing that it changes.
    pub fn patches(&self, program: usize) -> Vec<(usize, &Patch)> {
        let (this, parts) = (&self.programs[program], self.parts(program));
        let alike = self.siblings(program).map(|other| &self.programs[other]);
        let alike = alike.filter(|other| this.base.is_some() && other.audience == this.audience);
        let patches = alike.filter_map(|other| Some((other.base?, other.patch()?)));
        patches.filter(|(base, _)| parts.contains(base)).collect()
    }

    /// Gives listings the names that the prose says to save them under.
    pub(super) fn name_parts(&mut self, story: usize) {
        let mut named = Vec::new();
        for sentence in &self.stories[story].sentences {
            for (label, name) in chain::saved_as(&sentence.text) {
                let program =
                    label.or(sentence.labels.last().copied()).and_then(|label| self.labelled(story, label));
                named.extend(program.map(|program| (program, name)));
            }
        }
        for (program, name) in named {
            self.programs[program].name.get_or_insert(name);
        }
    }

    pub(super) fn join_parts(&mut self, story: usize) {
        let programs = self.stories[story].programs.clone();
        // The programs of a disk find each other there.
        let is_article = programs.len() > 1 && !self.is_native(programs.start);
        let mut links: Vec<(usize, usize)> = Vec::new();
        for loader in programs.clone().filter(|_| is_article) {
            for load in self.loads(loader) {
                let Some(part) = self.loaded_by(loader, &load, &links) else { continue };
                if let Load::Named(name) = load {
                    self.programs[part].name = Some(name);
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
            if self.programs[loader].version.contains(&part) {
                continue;
            }
            let mut version = [loader, part].map(|program| self.programs[program].version.clone()).concat();
            version.sort_unstable();
            version.dedup();
            let start = version.iter().position(|program| !loaded.contains(program));
            version[..=start.unwrap_or(0)].rotate_right(1);
            version.iter().for_each(|&program| self.programs[program].version = version.clone());
        }
    }

    /// Finds the listing that each patch changes: the one that it names, else the one with most of its lines.
    pub(super) fn place_patches(&mut self, story: usize) {
        let programs = self.stories[story].programs.clone();
        for index in programs.clone() {
            let Some(patch) = self.programs[index].patch() else { continue };
            let touched = self.lines_touched(index);
            let fit = |&base: &usize| {
                let program = &self.programs[base];
                let shared = program.lines.iter().filter(|line| touched.contains(&line.number)).count();
                let related = patch
                    .audience
                    .machines
                    .iter()
                    .any(|&machine| program.suits_family(&self.names, machine, RULED_OUT));
                let named = patch.base.is_some() && patch.base == self.programs[base].label();
                (
                    named,
                    program.foreign.is_none(),
                    !program.is_snippet(),
                    related,
                    shared,
                    program.lines.len(),
                )
            };
            let is_base = |base: &usize| {
                let base = &self.programs[*base];
                base.patch().is_none()
                    && base.kind() == DialectKind::Basic
                    && base.captioned_foreign().is_none()
            };
            self.programs[index].base = programs.clone().filter(is_base).max_by_key(fit);
        }
    }

    fn lines_touched(&self, patch: usize) -> Vec<u32> {
        let changes = self.programs[patch].patch().into_iter().flat_map(|patch| &patch.changes);
        changes.flat_map(|change| change.action.lines()).collect()
    }

    fn labelled(&self, story: usize, label: Label) -> Option<usize> {
        self.stories[story].programs.clone().find(|&program| self.programs[program].label() == Some(label))
    }

    fn loads(&self, program: usize) -> Vec<Load> {
        let this = &self.programs[program];
        match this.kind() {
            DialectKind::Basic => chain::loads(&this.lines),
            DialectKind::Calculator => {
                Links::of(&this.lines, this.dialects[0]).calls().map(Load::Named).collect()
            }
            DialectKind::Assembly | DialectKind::Dump => Vec::new(),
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
        let is_named = |program: usize| self.name(program).is_some_and(|own| is_same_name(own, name));
        if is_named(loader) {
            return None;
        }
        let unnamed = || near.iter().copied().filter(|&other| self.name(other).is_none());
        let by_order = || unnamed().find(|other| is_free(other) && !self.is_example(*other));
        (near.iter().copied().find(|&other| is_named(other)))
            .or_else(|| unnamed().find(|&other| self.is_headed(other, name)))
            .or_else(|| by_order().filter(|_| self.programs[loader].kind() == DialectKind::Basic))
    }

    /// A snippet is an example only beside something longer.
    fn is_example(&self, program: usize) -> bool {
        self.programs[program].is_snippet()
            && self.siblings(program).any(|other| !self.programs[other].is_snippet())
    }

    /// Whether a listing's caption, the sentence before it or its opening remark is, or ends with, this name.
    fn is_headed(&self, program: usize, name: &str) -> bool {
        let this = &self.programs[program];
        let remark = this.lines.first().and_then(|line| line.body().strip_prefix("REM")).map(str::to_owned);
        let lead_in = Some(LeadIn::read(&self.document, this.gap.clone())).filter(LeadIn::introduces);
        let texts =
            [this.caption.as_ref().map(|own| own.title.clone()), lead_in.map(|own| own.sentence), remark];
        texts.into_iter().flatten().any(|text| {
            let last = text.split_whitespace().next_back().unwrap_or_default().trim_start_matches("prgm");
            key(&self.names.bare_title(&text).concat()) == key(name)
                || is_same_name(last.trim_end_matches(':'), name)
        })
    }

    fn can_share_a_disk(&self, a: usize, b: usize) -> bool {
        let is_listing = |program: usize| {
            self.programs[program].patch().is_none() && self.programs[program].foreign().is_none()
        };
        let others = self.candidates(b);
        a != b
            && is_listing(a)
            && is_listing(b)
            && self.candidates(a).iter().any(|machine| others.contains(machine))
    }
}
