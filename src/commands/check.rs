//! `typein check`: the findings of every program in files and folders, then a table of those programs.
//!
//! Files, and the programs within a file, are checked side by side, and reported in order. A file that was named
//! must hold a program. One that was only found in a folder need not. With `--play` each program is also
//! given a trial.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;
use typein_engine::{
    Contents, Effort, Excerpt, ListingReport, Loaded, Options, ProgramNames, Source, Trial, TrialReport,
    Verdict, counted, failure_finding,
};
use typein_listing::checksum::Scheme;
use typein_machine::{Finding, Kind, Place, Stop};
use walkdir::WalkDir;

use super::gallery::{Card, Gallery};
use crate::Status;
use crate::diagnostics::{self, Diagnostics};
use crate::inputs::Inputs;
use crate::streams::{self, harmless, one_line};

/// How many files are checked before their reports are printed.
const BATCH: usize = 32;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    /// Print only the table of programs, without their findings
    #[arg(long)]
    list: bool,
    /// Print each line with the code that a magazine's proofreader shows for it
    #[arg(long, value_name = "SCHEME", value_parser = scheme_parser(), ignore_case = true, conflicts_with = "list")]
    checksums: Option<Scheme>,
    /// Also play each program, with keys of typein's choosing, and say how it fares
    #[arg(long, conflicts_with = "checksums")]
    play: bool,
    /// Play each program, and write a web page of them all into DIR
    #[arg(long, value_name = "DIR", conflicts_with = "checksums")]
    gallery: Option<PathBuf>,
    /// Print one line of JSON for each program
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    program: usize,
    title: &'a str,
    state: State,
    #[serde(flatten)]
    listing: ListingReport<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksums: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trial: Option<TrialReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    incomplete: Option<String>,
}

/// The worst that was found in a program.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Clean,
    Repaired,
    Doubtful,
    Unresolved,
    Foreign,
}

/// One program, checked.
struct Checked {
    /// Its findings, its checksums or its JSON.
    report: String,
    /// Its row of the table: file, number, title, machine, lines and findings.
    cells: [String; 6],
    summary: String,
    state: State,
    verdict: Option<&'static str>,
    card: Option<Card>,
}

/// A program's trial, and what it lacked.
struct Tried {
    trial: Trial,
    excerpt: Option<Excerpt>,
}

struct Input {
    path: PathBuf,
    in_folder: bool,
}

fn scheme_parser() -> impl TypedValueParser<Value = Scheme> {
    let names = Scheme::ALL.map(|scheme| PossibleValue::new(scheme.name()).help(scheme.title()));
    PossibleValuesParser::new(names).try_map(|name| Scheme::named(&name).ok_or("no such scheme"))
}

impl Check {
    pub fn execute(self) -> Result<Status> {
        let inputs = self.inputs.paths.iter().map(|path| walk(path)).collect::<Result<Vec<_>>>()?;
        let inputs: Vec<Input> = inputs.into_iter().flatten().collect();
        // A calculator's subprograms are files of their own.
        let stems = inputs.iter().filter_map(|input| input.path.file_stem());
        let neighbours: ProgramNames = stems.map(|stem| stem.to_string_lossy()).collect();
        let files = [self.inputs.files(), inputs.iter().map(|input| input.path.clone()).collect()].concat();
        let gallery = self.gallery.as_ref().map(|folder| Gallery::prepare(folder, &files)).transpose()?;
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} checked")?;
        let progress = ProgressBar::new(inputs.len() as u64).with_style(style);

        let (mut programs, mut without, mut status) = (Vec::new(), 0, Status::Fine);
        for batch in inputs.chunks(BATCH) {
            let outcomes: Vec<_> = batch
                .par_iter()
                .map(|input| self.file(&input.path, &inputs, &neighbours, &progress))
                .collect();
            for (input, outcome) in batch.iter().zip(outcomes) {
                match outcome {
                    Ok(checked) => {
                        for mut program in checked {
                            progress.suspend(|| streams::print(&std::mem::take(&mut program.report)))?;
                            programs.push(program);
                        }
                    }
                    Err(error) if input.in_folder && is_unrelated(&error) => without += 1,
                    Err(error) => {
                        progress.suspend(|| streams::remark(&format!("{error:#}")))?;
                        status = status.max(if input.in_folder { Status::Faulty } else { Status::Refused });
                    }
                }
            }
        }
        progress.finish_and_clear();

        let folders: Vec<_> = self.inputs.paths.iter().map(|path| path.to_string_lossy()).collect();
        ensure!(
            !programs.is_empty() || status == Status::Refused,
            "{}: no program was found in it",
            folders.join(", ")
        );
        if !self.json && self.checksums.is_none() {
            streams::print(&self.overview(&programs, inputs.len(), without))?;
        }
        if let Some(gallery) = gallery.filter(|_| !programs.is_empty()) {
            let page =
                gallery.write(&self.inputs.paths, programs.iter().flat_map(|program| &program.card))?;
            streams::remark(&format!("wrote {}", page.display()))?;
        }
        let is_faulty =
            programs.iter().any(|program| matches!(program.state, State::Unresolved | State::Foreign));
        Ok(status.max(if is_faulty { Status::Faulty } else { Status::Fine }))
    }

    fn file(
        &self,
        path: &Path,
        all: &[Input],
        neighbours: &ProgramNames,
        progress: &ProgressBar,
    ) -> Result<Vec<Checked>> {
        let check = || {
            let (sources, options) = (self.inputs.sources(&[path.into()])?, self.inputs.options());
            let contents = Contents::of(&sources, &options)?;
            let numbers = contents.numbers()?;
            progress.inc_length(numbers.len() as u64 - 1);
            let each = numbers.par_iter().enumerate().map(|(at, &number)| {
                let plays = self.play || self.gallery.is_some();
                let mut loaded = if plays { contents.load(number) } else { contents.load_alone(number) }?;
                let tried = self.try_out(path, all, &contents, &mut loaded)?;
                // The other parts are programs of the file too, and have their own turns.
                loaded.parts.truncate(1);
                loaded.provide(neighbours);
                progress.inc(u64::from(at > 0));
                self.program(&sources, &loaded, tried)
            });
            each.collect()
        };
        let checked = check();
        progress.inc(1);
        checked
    }

    /// Plays a program if that was asked for, and adds a failure to its findings.
    fn try_out(
        &self,
        path: &Path,
        all: &[Input],
        contents: &Contents,
        loaded: &mut Loaded,
    ) -> Result<Option<Tried>> {
        if !self.play && self.gallery.is_none() {
            return Ok(None);
        }
        let whole = self.with_subprograms(path, all, loaded.clone());
        let trial = Trial::of(&whole, Effort::FULL).with_context(|| path.display().to_string())?;
        if let Some((part, finding)) = failure_finding(&whole, &trial) {
            let elsewhere = format!("{}, in {}", finding.why, whole.parts[part].unit.name);
            let own =
                if part == 0 { finding } else { Finding::general(finding.kind, Place::NOWHERE, elsewhere) };
            loaded.parts[0].add_finding(own);
        }
        let stop = trial.verdict.fault().cloned().map_or(Stop::Budget, Stop::Error);
        let excerpt = Excerpt::in_contents(contents, &whole).filter(|excerpt| excerpt.bears_on(&stop));
        Ok(Some(Tried { trial, excerpt }))
    }

    /// A calculator's program together with those that it calls, where they are files of its folder that are being
    /// checked too. One that cannot be read is reported in its own turn, and stays missing here.
    fn with_subprograms(&self, path: &Path, all: &[Input], mut loaded: Loaded) -> Loaded {
        let options =
            Options { program: Some(loaded.number), machine: Some(loaded.model), ..self.inputs.options() };
        let mut paths = vec![path.to_owned()];
        loop {
            let (missing, known) = (loaded.missing_programs(), paths.len());
            let is_called = |file: &&PathBuf| {
                let name = file.file_stem().map(|stem| stem.to_string_lossy().to_uppercase());
                file.parent() == path.parent() && name.is_some_and(|name| missing.contains(&name))
            };
            let called = all.iter().map(|input| &input.path).filter(is_called);
            paths.extend(Vec::from_iter(called.filter(|&file| !paths.contains(file)).cloned()));
            let sources = (paths.len() > known).then(|| self.inputs.sources(&paths).ok()).flatten();
            match sources.and_then(|sources| Loaded::from_sources(&sources, &options).ok()) {
                Some(more) => loaded = more,
                None => return loaded,
            }
        }
    }

    fn program(&self, sources: &[Source], loaded: &Loaded, tried: Option<Tried>) -> Result<Checked> {
        let (file, part, state) = (sources[0].name.as_str(), loaded.main(), State::of(loaded));
        ensure!(
            self.checksums.is_none() || part.is_numbered() && loaded.foreign.is_none(),
            "{file}: no magazine's checksums apply to {}",
            loaded.foreign.unwrap_or(part.dialect.lexicon().name)
        );
        let lines = &part.listing.lines;
        let checksums: Option<Vec<String>> = self
            .checksums
            .map(|scheme| lines.iter().map(|line| scheme.code(part.dialect, &line.text)).collect());
        let diagnostics = Diagnostics::new(sources, loaded, &std::io::stdout());
        let (trial, excerpt) = tried.as_ref().map(|tried| (&tried.trial, tried.excerpt.as_ref())).unzip();
        let (played, excerpt) = (trial.map(TrialReport::new), excerpt.flatten());
        let card =
            trial.filter(|_| self.gallery.is_some()).map(|trial| Card::new(file, loaded, trial, excerpt));
        let (mut state_cell, mut summary) = (diagnostics::state(loaded), diagnostics.summary());
        if let Some(played) = &played {
            state_cell += &format!("; {} ({})", played.outcome(), played.coverage());
            summary += &format!(
                "\n{}",
                one_line(&format!("In a trial it {} ({})", played.outcome(), played.coverage()))
            );
            summary.extend(excerpt.map(|excerpt| format!("\n{}", diagnostics::incomplete(excerpt))));
        }
        let report = match checksums {
            checksums if self.json => {
                let (program, title, listing) = (loaded.number, &loaded.title, ListingReport::new(loaded));
                let (trial, incomplete) = (played, excerpt.map(Excerpt::message));
                streams::json(&Report { file, program, title, state, listing, checksums, trial, incomplete })?
            }
            Some(codes) => {
                let width = codes.iter().map(String::len).max().unwrap_or(0);
                let rows =
                    codes.iter().zip(lines).map(|(code, line)| format!("{code:>width$} {}\n", line.text));
                let gap = if loaded.number > 1 { "\n" } else { "" };
                gap.to_owned() + &harmless(&rows.collect::<String>())
            }
            None if self.list => String::new(),
            None => diagnostics.each_finding(),
        };
        let machine = loaded.foreign.unwrap_or(loaded.model.spec().title);
        let (number, length) = (loaded.number.to_string(), counted(lines.len(), "line"));
        let cells = [file, &number, &loaded.title, machine, &length, &state_cell].map(one_line);
        let verdict = trial.map(|trial| trial.verdict.name());
        Ok(Checked { report, cells, summary, state, verdict, card: card.transpose()? })
    }

    fn overview(&self, programs: &[Checked], files: usize, without: usize) -> String {
        match programs {
            [] => String::new(),
            [only] if files == 1 && !self.list => format!("{}\n", only.summary),
            _ => table(programs, files > 1) + &totals(programs, files, without) + &verdicts(programs),
        }
    }
}

impl State {
    fn of(loaded: &Loaded) -> Self {
        match loaded.findings().map(|finding| finding.kind).max() {
            _ if loaded.foreign.is_some() => Self::Foreign,
            None => Self::Clean,
            Some(Kind::Fixed) => Self::Repaired,
            Some(Kind::Guessed | Kind::Suspect) => Self::Doubtful,
            Some(Kind::Unresolved) => Self::Unresolved,
        }
    }
}

/// A file, or the files of a folder in order of their names. Hidden files and links within it are passed over.
fn walk(path: &Path) -> Result<Vec<Input>> {
    if !path.is_dir() {
        return Ok(vec![Input { path: path.into(), in_folder: false }]);
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut inputs = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                inputs.push(Input { path: entry.into_path(), in_folder: true })
            }
            Ok(_) => {}
            Err(error) => streams::remark(&error.to_string())?,
        }
    }
    Ok(inputs)
}

fn is_unrelated(error: &anyhow::Error) -> bool {
    error.downcast_ref::<typein_engine::Error>().is_some_and(|error| error.is_unrelated)
}

fn table(programs: &[Checked], with_files: bool) -> String {
    let width = |column: usize| programs.iter().map(|p| p.cells[column].chars().count()).max().unwrap_or(0);
    let [files, numbers, titles, machines, lengths] = [0, 1, 2, 3, 4].map(width);
    let row = |Checked { cells: [file, number, title, machine, length, state], .. }: &Checked| {
        let file = if with_files { format!("{file:files$}  ") } else { String::new() };
        format!(
            "{file}{number:>numbers$}  {title:titles$}  {machine:machines$}  {length:>lengths$}  {state}\n"
        )
    };
    programs.iter().map(row).collect()
}

/// "37 programs in 2 files: 30 clean, 7 repaired"
fn totals(programs: &[Checked], files: usize, without: usize) -> String {
    let states = [
        (State::Clean, "clean"),
        (State::Repaired, "repaired"),
        (State::Doubtful, "with doubts"),
        (State::Unresolved, "with something unresolved"),
        (State::Foreign, "in a dialect that typein lacks"),
    ];
    let counts =
        states.map(|(state, name)| (programs.iter().filter(|program| program.state == state).count(), name));
    let counts: Vec<String> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(n, name)| format!("{n} {name}")).collect();
    let within = if files > 1 { format!(" in {}", counted(files, "file")) } else { String::new() };
    let others =
        if without > 0 { format!("; {} with no program", counted(without, "file")) } else { String::new() };
    format!("{}{within}: {}{others}\n", counted(programs.len(), "program"), counts.join(", "))
}

/// "Trials: plays 30, fails 7"
fn verdicts(programs: &[Checked]) -> String {
    let count = |name| programs.iter().filter(|program| program.verdict == Some(name)).count();
    let counts = Verdict::NAMES.into_iter().filter(|&name| count(name) > 0);
    let counts = Vec::from_iter(counts.map(|name| format!("{name} {}", count(name))));
    if counts.is_empty() { String::new() } else { format!("Trials: {}\n", counts.join(", ")) }
}
