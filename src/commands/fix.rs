//! `typein fix`: the repaired listing, on standard output, in a file, or with all the others in a folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use rayon::prelude::*;
use serde::Serialize;
use typein_engine::proof::{self, Proofreader};
use typein_engine::{Contents, ListingReport, Loaded, Part, Source};

use super::review::Review;
use crate::diagnostics::Diagnostics;
use crate::folder::host_name;
use crate::inputs::{self, Inputs};
use crate::player::signals;
use crate::streams::{self, harmless, one_line};
use crate::{Status, files};

/// How many programs are in memory at once, on their way into a folder.
const BATCH: usize = 64;

#[derive(Args)]
pub struct Fix {
    #[command(flatten)]
    inputs: Inputs,
    /// Write the listing to this file, or every program and its prose into this folder
    #[arg(short, long, value_name = "FILE|DIR/")]
    output: Option<PathBuf>,
    /// Go through the doubts, least certain first, and choose a reading for each
    #[arg(long)]
    review: bool,
    /// Also write a proof sheet: a web page with each line under its strip of the picture
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print a report in JSON
    #[arg(long)]
    json: bool,
}

/// What is said of each program that goes into a folder.
#[derive(Serialize)]
struct Written<'a> {
    file: &'a str,
    program: usize,
    #[serde(flatten)]
    listing: ListingReport<'a>,
}

impl Fix {
    pub fn execute(self) -> Result<Status> {
        let is_piped = self.inputs.files().iter().any(|path| inputs::is_standard_input(path));
        ensure!(!(self.review && is_piped), "--review takes its answers from standard input, so give a file");
        for output in self.output.iter().chain(&self.html) {
            files::spare(&self.inputs.files(), output)?;
        }
        ensure!(self.html.is_none() || self.html != self.output, "-o and --html name the same file");
        let (sources, options) = (self.inputs.sources(&self.inputs.paths)?, self.inputs.options());
        let contents = Contents::of(&sources, &options)?;
        let status = match &self.output {
            Some(folder) if self.is_folder(folder, &contents) => self.write_all(folder, &sources, &contents),
            _ => self.write_one(&sources, contents.load(contents.chosen()?)?),
        }?;
        signals::obey().map(|()| status)
    }

    /// A new name with no extension is a folder too, if there are several programs to write.
    fn is_folder(&self, output: &Path, contents: &Contents) -> bool {
        let is_several =
            || self.inputs.paths.len() == 1 && contents.numbers().is_ok_and(|numbers| numbers.len() > 1);
        output.is_dir()
            || output.to_string_lossy().ends_with(std::path::is_separator)
            || !output.exists() && output.extension().is_none() && is_several()
    }

    fn write_one(&self, sources: &[Source], mut loaded: Loaded) -> Result<Status> {
        self.output.iter().chain(&self.html).try_for_each(|output| files::check_writable(output))?;
        let open = self.review(sources)?.map(|mut review| review.walk(sources, &mut loaded));
        let report = ListingReport::new(&loaded);
        if let Some(output) = &self.output {
            files::write(output, loaded.clean_listing().as_bytes())
                .inspect_err(|_| self.rescue(&report.listing))?;
        }
        if let Some(html) = &self.html {
            let open =
                open.unwrap_or_else(|| Proofreader::new(loaded.originals.clone()).doubts(&loaded.parts));
            let written = files::write(html, proof::html(sources, &loaded, &open).as_bytes());
            written.inspect_err(|_| self.rescue(&report.listing))?;
        }
        if self.json {
            streams::print_json(&report)?;
            return Ok(super::status(&loaded));
        }
        let diagnostics = Diagnostics::new(sources, &loaded, &std::io::stderr());
        streams::eprint(&if self.review { diagnostics.summary() + "\n" } else { diagnostics.findings() })?;
        let others = Vec::from_iter(loaded.unlisted_parts().map(|part| part.unit.name.as_str()));
        if !others.is_empty() {
            streams::remark(&format!("this is the first part; -o DIR/ writes {} too", others.join(", ")))?;
        }
        if self.output.is_none() {
            streams::print(&harmless(&loaded.clean_listing()))?;
        }
        Ok(super::status(&loaded))
    }

    fn review(&self, sources: &[Source]) -> Result<Option<Review>> {
        self.review.then(|| Review::start(sources)).transpose()
    }

    /// Prints a listing that holds a person's answers, when a file that could be written before no longer can.
    fn rescue(&self, listing: &str) {
        if self.review {
            // The failure to write the file is the one to report.
            let _ = streams::print(&harmless(listing));
        }
    }

    /// Writes each program of a single input. Several inputs make one program, whose parts are written.
    fn write_all(&self, folder: &Path, sources: &[Source], contents: &Contents) -> Result<Status> {
        ensure!(
            self.html.is_none(),
            "--html is for one program; choose it with --program, and give -o a file"
        );
        let single = self.inputs.paths.len() == 1 && self.inputs.program.is_none();
        let numbers = if single { contents.numbers()? } else { vec![contents.chosen()?] };
        let load = |&number: &usize| if single { contents.load_alone(number) } else { contents.load(number) };
        let digits = numbers.last().map_or(1, |last| last.to_string().len());
        let prepare = |number: &usize| -> Result<Vec<Listed>> {
            let mut whole = load(number)?;
            let is_chained = contents.is_chained(whole.number);
            let titled = format!("{:0digits$}-{}", whole.number, file_stem(&whole.title.to_lowercase()));
            let parts = std::mem::take(&mut whole.parts).into_iter();
            let listed = |part: Part| {
                // A part is found by its name, also when it is given as a further input.
                let is_named = (is_chained || part.listing.name.is_some())
                    && !part.unit.name.eq_ignore_ascii_case(sources[0].stem());
                let stem = if is_named { file_stem(&part.unit.name) } else { titled.clone() };
                let loaded = Loaded { parts: vec![part], ..whole.clone() };
                Listed { stem, text: loaded.clean_listing(), loaded }
            };
            Ok(parts.filter(|part| !part.listing.lines.is_empty()).map(listed).collect())
        };
        let mut batches =
            numbers.chunks(BATCH).map(|batch| batch.par_iter().map(prepare).collect::<Result<Vec<_>>>());
        // A program that was asked for and is not there leaves no folder behind.
        let first = batches.next().transpose()?;
        files::make_folder(folder)?;
        files::check_writable(&folder.join(".typein"))?;
        let mut review = self.review(sources)?;

        let mut writer = Writer { fix: self, folder, taken: BTreeSet::new(), prose: BTreeSet::new() };
        let mut status = Status::Fine;
        for batch in first.map(Ok).into_iter().chain(batches) {
            for mut one in batch?.into_iter().flatten() {
                if let Some(review) = &mut review {
                    review.walk(sources, &mut one.loaded);
                    one.text = one.loaded.clean_listing();
                }
                writer.program(&one)?;
                status = status.max(super::status(&one.loaded));
            }
        }
        Ok(status)
    }
}

/// One part of a program, ready to be written.
struct Listed {
    stem: String,
    text: String,
    loaded: Loaded,
}

struct Writer<'a> {
    fix: &'a Fix,
    folder: &'a Path,
    /// The names written so far, in lower case, as some hosts know no other.
    taken: BTreeSet<String>,
    /// The articles whose prose has been written.
    prose: BTreeSet<String>,
}

impl Writer<'_> {
    fn program(&mut self, Listed { stem, text, loaded }: &Listed) -> Result<()> {
        let listing = ListingReport::new(loaded);
        let file = self.write(stem, "txt", text).inspect_err(|_| self.fix.rescue(&listing.listing))?;
        if !loaded.prose.is_empty() && self.prose.insert(loaded.prose.clone()) {
            self.write(stem, "prose.txt", &(harmless(&loaded.prose) + "\n"))?;
        }
        if self.fix.json {
            return streams::print_json(&Written { file: &file, program: loaded.number, listing });
        }
        let summary = Diagnostics::new(&[], loaded, &std::io::stderr()).summary();
        streams::eprint(&(one_line(&format!("{file}: {summary}")) + "\n"))
    }

    /// Writes under a name that this command has not used yet and that no other content has, and gives the path.
    fn write(&mut self, stem: &str, extension: &str, text: &str) -> Result<String> {
        let (mut name, mut copy) = (format!("{stem}.{extension}"), 1);
        // There a part called AUX would be a device.
        let place = |name: &str| self.folder.join(if cfg!(windows) { host_name(name) } else { name.into() });
        let is_anothers = |path: PathBuf| {
            path.symlink_metadata().is_ok_and(|there| {
                !there.is_file() || !std::fs::read(path).is_ok_and(|old| old == text.as_bytes())
            })
        };
        while !self.taken.insert(name.to_lowercase()) || is_anothers(place(&name)) {
            copy += 1;
            name = format!("{stem}.{copy}.{extension}");
        }
        let path = place(&name);
        files::spare(&self.fix.inputs.files(), &path)?;
        files::add(&path, text.as_bytes())?;
        Ok(path.to_string_lossy().into_owned())
    }
}

/// A title as the name of a file: its letters and digits, with hyphens between the words.
fn file_stem(title: &str) -> String {
    const MOST_WORDS: usize = 8;
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(MOST_WORDS).collect::<Vec<_>>().join("-");
    if stem.is_empty() { "program".into() } else { format!("{stem:.48}") }
}
