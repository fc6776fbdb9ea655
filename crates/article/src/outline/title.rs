//! What to call a program: the first that it has of a caption, a name, a heading of its own and a remark.

use std::collections::BTreeMap;

use typein_machine::Line;

use super::lead_in::LeadIn;
use super::program::Outline;
use crate::Subject;

impl Outline {
    /// A program's title. Its `lines` may be repaired ones, for a better remark.
    pub fn title(&self, program: usize, lines: &[Line]) -> String {
        let title = self.own_title(program, lines);
        self.programs[program].qualifier.as_ref().map_or(title.clone(), |more| format!("{title}, {more}"))
    }

    /// What a page of errata has to be searched for.
    pub fn subject(&self, programs: &[usize], machine: usize, lines: &[Line]) -> Subject {
        let captions = programs.iter().filter_map(|&program| self.programs[program].caption.as_ref());
        let captions = captions.flat_map(|caption| caption.title.split(['—', '–', ',', '(']).next());
        let articles = self.story_of(programs[0]).titles.iter().map(String::as_str);
        let own = [remark(lines), self.name(programs[0]), Some(self.stem(programs[0]))];
        Subject {
            titles: captions.chain(articles).chain(own.into_iter().flatten()).map(str::to_owned).collect(),
            machine,
        }
    }

    /// Tells apart the programs of a story that have the same title: by their labels, machines or positions.
    pub(super) fn qualify_titles(&mut self, story: usize) {
        let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for program in self.stories[story].programs.clone() {
            alike.entry(self.own_title(program, self.lines(program))).or_default().push(program);
        }
        for programs in alike.into_values().filter(|programs| programs.len() > 1) {
            let label = |&at: &usize| Some(format!("listing {}", self.programs[at].label()?.number));
            let machine = |&at: &usize| Some(self.names.model(self.machine(at)).spec().title.to_owned());
            let ways: [Option<Vec<String>>; 2] =
                [programs.iter().map(label).collect(), programs.iter().map(machine).collect()];
            let tells_apart = |way: &Vec<String>| (1..way.len()).all(|at| !way[..at].contains(&way[at]));
            let counted = || (1..=programs.len()).map(|at| format!("{at} of {}", programs.len())).collect();
            let qualifiers = ways.into_iter().flatten().find(tells_apart).unwrap_or_else(counted);
            for (&program, qualifier) in programs.iter().zip(qualifiers) {
                self.programs[program].qualifier = Some(qualifier);
            }
        }
    }

    pub(super) fn stem(&self, program: usize) -> &str {
        &self.inputs[self.programs[program].input].stem
    }

    fn own_title(&self, program: usize, lines: &[Line]) -> String {
        let this = &self.programs[program];
        if self.is_native(program) {
            let remark = remark(lines).filter(|_| self.siblings(program).len() == 1);
            return remark.or(this.name.as_deref()).unwrap_or(self.stem(program)).to_owned();
        }
        let caption =
            this.caption.as_ref().map(|caption| caption.title.as_str()).filter(|title| !title.is_empty());
        let article = self.story_of(program).titles.first().map(String::as_str);
        // "64 Version" and "The Listing" say which, and not what.
        if let Some((caption, article)) =
            caption.zip(article).filter(|(caption, _)| !self.names.is_title(caption))
        {
            return if self.names.in_title(caption).0.is_empty() {
                article.into()
            } else {
                format!("{article}, {caption}")
            };
        }
        let stands_alone =
            self.siblings(program).all(|other| other == program || self.programs[other].is_snippet())
                && (!this.is_snippet() || self.siblings(program).len() == 1);
        let heading =
            (!stands_alone).then(|| LeadIn::read(&self.document, this.gap.clone()).heading).flatten();
        let section =
            heading.as_ref().filter(|(heading, is_marked)| *is_marked && self.names.is_title(heading));
        let titles = [
            caption,
            this.blocks().first().map_or(this.name.as_deref(), |first| first.name.as_deref()),
            article.filter(|_| stands_alone && !self.is_crowded()),
            section.map(|(heading, _)| heading.as_str()),
            remark(lines),
            this.name.as_deref(),
            article,
        ];
        let fallback = if self.is_crowded() { "untitled" } else { self.stem(program) };
        titles.into_iter().flatten().next().unwrap_or(fallback).to_owned()
    }
}

/// The title that a listing gives itself in one of its first lines.
fn remark(lines: &[Line]) -> Option<&str> {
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
