//! All that goes into a machine to run one program: its parts, their changes, and what the further inputs add.

use typein_machine::{DialectKind, Traced};

use super::program::{Outline, Sentence};
use crate::{Label, Patch, Startup, chain};

pub struct Version<'a> {
    pub machine: usize,
    /// The name of its dialect, if it is one that typein lacks.
    pub foreign: Option<&'static str>,
    /// The first runs.
    pub parts: Vec<Part>,
    /// Each with the program that it changes.
    pub patches: Vec<(usize, &'a Patch)>,
    pub startup: Startup,
    /// The programs that start the other versions.
    pub others: Vec<usize>,
}

/// What is saved under one name.
pub struct Part {
    pub name: String,
    /// Whether that is its own, and not made from its input's.
    pub is_named: bool,
    /// Typed in one after the other.
    pub programs: Vec<usize>,
    /// What errata may call it.
    pub labels: Vec<Label>,
}

impl Version<'_> {
    /// All that are typed in.
    pub fn programs(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().flat_map(|part| part.programs.iter().copied())
    }
}

impl Outline {
    /// The version that `program` starts, with the programs in `also` typed in after it. The error is a clause.
    pub fn version(
        &self,
        program: usize,
        also: &[usize],
        wanted: Option<usize>,
    ) -> Result<Version<'_>, String> {
        let members = self.parts(program);
        if self.programs[members[0]].patch().is_some() {
            return Err(format!(
                "program {} is a list of changes to a listing that is not there",
                program + 1
            ));
        }
        let machine = match wanted {
            Some(wanted) if self.runs_on(program, wanted) => wanted,
            Some(wanted) => {
                let (theirs, title) = (self.the_machine(program), self.names.model(wanted).spec().title);
                return Err(format!("program {} is the version for {theirs}, not the {title}", program + 1));
            }
            None => self.machine_for_all(program, &[also, &self.further(program, None).0].concat()),
        };
        let (further, rivals) = self.further(program, Some(machine));
        let mut version = Version {
            machine,
            foreign: self.foreign(program, wanted),
            parts: members.iter().map(|&member| self.part(member)).collect(),
            patches: Vec::new(),
            startup: self.startup(program, machine),
            others: [self.other_versions(program), rivals].concat(),
        };
        for &more in also {
            version.parts.retain(|part| part.programs[0] != more || more == members[0]);
            version.parts[0].programs.extend(self.programs[more].patch().is_none().then_some(more));
        }
        version.others.retain(|other| !also.contains(other));
        for &more in further.iter().filter(|more| !also.contains(more)) {
            self.enter(&mut version.parts, more);
        }
        for &each in [program].iter().chain(also).chain(&further) {
            version.foreign = version.foreign.or(self.foreign(each, wanted));
            version.patches.extend(self.patches(each));
        }
        for (base, patch) in &version.patches {
            let part = version.parts.iter_mut().find(|part| part.programs.contains(base));
            part.into_iter()
                .for_each(|part| part.labels.extend(patch.caption.as_ref().and_then(|own| own.label)));
        }
        Ok(version)
    }

    /// A program's machine or, if typein lacks that, its dialect, to stand in a sentence.
    pub fn the_machine(&self, program: usize) -> String {
        let title = self.names.model(self.machine(program)).spec().title;
        self.foreign(program, None).map_or_else(|| format!("the {title}"), str::to_owned)
    }

    /// The inputs of text after the first program that add nothing to any.
    pub fn barren_inputs(&self) -> impl Iterator<Item = usize> {
        let is_barren = |&input: &usize| !self.inputs[input].is_native && self.starting_in(input).is_empty();
        self.fresh_inputs.iter().copied().filter(is_barren).filter(|&input| input > self.programs[0].input)
    }

    /// The prose of a program's article.
    pub fn prose(&self, program: usize) -> String {
        let mut prose = String::new();
        for rows in &self.story_of(program).prose {
            for row in self.document.rows[rows.clone()].iter().map(|row| row.trim_end()).chain([""]) {
                if !(row.is_empty() && (prose.is_empty() || prose.ends_with("\n\n"))) {
                    prose.extend([row, "\n"]);
                }
            }
        }
        prose.trim_end().to_owned()
    }

    /// What the prose says to do before running a program on a machine.
    pub fn startup(&self, program: usize, machine: usize) -> Startup {
        let parts = self.parts(program).into_iter().chain([program]);
        let labels: Vec<Label> = parts.filter_map(|part| self.programs[part].label()).collect();
        let concerns = |sentence: &&Sentence| {
            sentence.audience.admits(machine)
                && (labels.is_empty()
                    || sentence.labels.is_empty()
                    || sentence.labels.iter().any(|label| labels.contains(label)))
        };
        let sentences = self.story_of(program).sentences.iter().filter(concerns);
        Startup::read(&sentences.map(|sentence| sentence.text.clone()).collect::<Vec<Traced>>())
    }

    /// The programs that the other inputs add to `program`, and those that are other versions of it.
    fn further(&self, program: usize, machine: Option<usize>) -> (Vec<usize>, Vec<usize>) {
        let this = &self.programs[program];
        let is_calculator = this.kind() == DialectKind::Calculator;
        let (mut further, mut rivals) = (Vec::new(), Vec::new());
        for input in self.fresh_inputs.iter().copied().filter(|&input| !self.inputs(program).contains(&input))
        {
            let fitting = self.longest_in(input, machine);
            let Some(other) = fitting.or_else(|| self.longest_in(input, None)) else { continue };
            if self.inputs[input].is_medium && !is_calculator {
                continue;
            } else if fitting.is_none() || self.are_versions(this, &self.programs[other]) {
                rivals.push(other);
            } else if input > this.input || is_calculator {
                further.push(other);
            }
        }
        (further, rivals)
    }

    /// The machine that suits a program best together with those that are entered after it.
    fn machine_for_all(&self, program: usize, more: &[usize]) -> usize {
        let all = [&[program], more].concat();
        let others =
            (0..self.names.count()).filter(|&machine| !more.is_empty() && self.runs_on(program, machine));
        let machines = [self.machine(program)].into_iter().chain(others);
        let totals = machines.map(|machine| (machine, self.shortfall(&all, machine)));
        totals.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(machine, _)| machine)
    }

    /// Adds a further input's version. It is typed in after the first part, unless that loads or calls it by name.
    fn enter(&self, parts: &mut Vec<Part>, program: usize) {
        let mut more: Vec<Part> = self.parts(program).into_iter().map(|member| self.part(member)).collect();
        let kind = self.programs[program].kind();
        if kind != DialectKind::Calculator {
            let mut loaders = parts.iter().flat_map(|part| &part.programs);
            match loaders.find_map(|&loader| chain::loaded_as(self.lines(loader), self.stem(program))) {
                Some(name) => more[0].name = name,
                None if self.programs[parts[0].programs[0]].kind() == kind => {
                    parts[0].programs.extend(more.remove(0).programs);
                }
                None => {}
            }
        }
        parts.append(&mut more);
    }

    fn part(&self, program: usize) -> Part {
        let this = &self.programs[program];
        // Later parts that nothing names are loaded by their order, but must not hide the first.
        // And a loader under the name of its own part would load itself for ever.
        let stem = self.stem(program).to_uppercase();
        let is_hidden = this.version.iter().any(|&part| part < program || self.name(part) == Some(&stem));
        let unnamed = if is_hidden && this.kind() != DialectKind::Calculator {
            format!("PART{}", program + 1)
        } else {
            stem
        };
        Part {
            name: this.name.clone().unwrap_or(unnamed),
            is_named: this.name.is_some(),
            programs: vec![program],
            labels: Vec::from_iter(this.label()),
        }
    }
}
