//! The inputs of a command, and the options for reading them.
//!
//! An input is a file, standard input or an address. A page that was fetched brings along the listings that it
//! only links to. Every source knows its place in the list, as findings point into it by that.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use typein_engine::{File, Loaded, Opening, Options, Progress, Role, Source, read_bounded};
use typein_machine::Model;

use crate::streams::remark;

#[derive(Args, Clone)]
pub struct Inputs {
    /// An article, a listing, a picture of one or a machine's own file, by path or http(s) address; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub paths: Vec<PathBuf>,
    /// The machine; detected when left out
    #[arg(long, value_name = "M", value_parser = machine_parser(), ignore_case = true)]
    pub machine: Option<&'static dyn Model>,
    /// The Nth program of an article, from 1, as `check` numbers them; 1+3 enters several as one
    #[arg(long, value_name = "N", value_parser = parse_programs)]
    pub program: Option<std::vec::Vec<usize>>,
    /// Read only these rows of the first input, from 1
    #[arg(long, value_name = "A-B", value_parser = parse_range)]
    pub rows: Option<RangeInclusive<u32>>,
    /// Make no repairs
    #[arg(long)]
    pub as_is: bool,
    /// Also apply the suggestions that come with suspect findings
    #[arg(long)]
    pub suggested: bool,
    /// One more line, typed after the listing
    #[arg(long = "line", value_name = "TEXT", allow_hyphen_values = true)]
    pub lines: Vec<String>,
    /// A page of corrections, of which those for this program are made
    #[arg(long, value_name = "INPUT")]
    pub errata: Vec<PathBuf>,
    /// A statement to type before loading, in place of the article's; '' for none
    #[arg(long, value_name = "TEXT")]
    pub before: Vec<String>,
    /// Where to start machine code, in place of the article's SYS
    #[arg(long, value_name = "ADDR", value_parser = parse_number::<u16>)]
    pub start: Option<u16>,
    /// Expansion memory, such as 8K or 0, in place of what the article says
    #[arg(long, value_name = "SIZE", value_parser = parse_kilobytes)]
    pub memory: Option<u32>,
    /// Read only these pages of a PDF or a TIFF: A-B, A- or A
    #[arg(long, value_name = "A-B", value_parser = parse_range)]
    pub pages: Option<RangeInclusive<u32>>,
}

pub fn machine_parser() -> impl TypedValueParser<Value = &'static dyn Model> {
    let ids =
        typein_engine::models().map(|model| PossibleValue::new(model.spec().id).help(model.spec().title));
    PossibleValuesParser::new(ids).try_map(|id| typein_engine::model(&id).ok_or("no such machine"))
}

/// Decimal, `$hex` or `0xhex`.
pub fn parse_number<T: TryFrom<u32>>(text: &str) -> Result<T> {
    let text = text.trim();
    let hex = text.strip_prefix('$').or(text.strip_prefix("0x"));
    let number = hex.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16));
    let number = number.ok().with_context(|| format!("`{text}` is not a number"))?;
    T::try_from(number).ok().with_context(|| format!("{text} is too large"))
}

fn parse_kilobytes(text: &str) -> Result<u32> {
    text.to_uppercase().trim_end_matches(['K', 'B']).parse().context("expected kilobytes, such as 8K")
}

fn parse_programs(text: &str) -> Result<Vec<usize>> {
    let numbers = text.split('+').map(|number| number.trim().parse());
    numbers.collect::<Result<_, _>>().context("expected a number, or several such as 1+3")
}

/// `A-B`, where either end may be left out.
fn parse_range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let row = |text: &str, open: u32| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let rows = row(first, 1).zip(row(last, u32::MAX)).map(|(first, last)| first..=last);
    rows.filter(|rows| *rows.start() > 0 && !rows.is_empty())
        .context("expected a rising range from 1, such as 40-95")
}

impl Inputs {
    pub fn options(&self) -> Options {
        let Self { machine, program, rows, as_is, suggested, lines, before, start, memory, .. } =
            self.clone();
        let mut numbers = program.into_iter().flatten();
        let (program, also) = (numbers.next(), numbers.collect());
        Options { machine, program, also, rows, as_is, suggested, lines, before, start, memory }
    }

    /// Everything that is read, and so must never be written.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.paths[..], &self.errata].concat()
    }

    pub fn load(&self) -> Result<(Vec<Source>, Loaded)> {
        let sources = self.sources(&self.paths)?;
        let loaded = Loaded::from_sources(&sources, &self.options())?;
        Ok((sources, loaded))
    }

    /// Reads `paths`, what they link to, and the errata.
    pub fn sources(&self, paths: &[PathBuf]) -> Result<Vec<Source>> {
        let piped = self.paths.iter().chain(&self.errata).filter(|path| is_standard_input(path));
        ensure!(piped.count() <= 1, "standard input can be read only once");
        let style = ProgressStyle::with_template("reading {bar:30} {pos} of {len} pages, {eta} left")?;
        let bar = ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear);
        let progress = |progress| match progress {
            Progress::Found(pages) => bar.inc_length(pages.into()),
            Progress::Read => bar.inc(1),
        };
        let opening = Opening { machine: self.machine, pages: self.pages.clone(), progress: Some(&progress) };
        let programs = paths.iter().map(|path| (path, Role::Program));
        let inputs = Vec::from_iter(programs.chain(self.errata.iter().map(|path| (path, Role::Errata))));
        let mut sources: Vec<Source> = Vec::new();
        // Files are read side by side. How many sources an address gives is known only when it has been fetched.
        for run in inputs.chunk_by(|(a, _), (b, _)| address(a).or(address(b)).is_none()) {
            if let Some(address) = address(run[0].0) {
                fetch(address, run[0].1.clone(), &opening, &mut sources)?;
                continue;
            }
            let read = |(at, (path, role)): (usize, &(&PathBuf, Role))| {
                Ok(Source::from_file((sources.len() + at) as u32, open(path)?, &opening)?
                    .with_role(role.clone()))
            };
            let read: Vec<Result<Source>> = run.par_iter().enumerate().map(read).collect();
            sources.extend(read.into_iter().collect::<Result<Vec<_>>>()?);
        }
        bar.finish_and_clear();
        ensure!(
            self.pages.is_none() || sources.iter().any(Source::is_scan),
            "--pages picks pages of a PDF or a TIFF, and no input is one"
        );
        for source in &sources {
            source.omissions.iter().try_for_each(|it| remark(&format!("{}: left out {it}", source.name)))?;
        }
        typein_engine::cross_check(&mut sources);
        Ok(sources)
    }
}

/// Adds the page at an address, and then the listings that it links to on its own site.
#[cfg(feature = "fetch")]
fn fetch(address: &str, role: Role, opening: &Opening, sources: &mut Vec<Source>) -> Result<()> {
    use crate::fetch::{MOST_LINKS, Site};

    let (mut site, page) = Site::visit(address)?;
    let from = sources.len() as u32;
    let source = Source::from_file(from, page, opening)?.with_role(role);
    let links = if source.role == Role::Program { source.links() } else { Vec::new() };
    if links.len() > MOST_LINKS {
        remark(&format!(
            "{} links to {} listings; the first {MOST_LINKS} are read",
            source.name,
            links.len()
        ))?;
    }
    source.base().into_iter().for_each(|base| site.rebase(base));
    sources.push(source);
    for link in links.into_iter().take(MOST_LINKS) {
        let index = sources.len() as u32;
        match site.follow(&link.target).and_then(|file| Ok(Source::from_file(index, file, opening)?)) {
            Ok(linked) => {
                remark(&format!("followed the link to {}", linked.name))?;
                sources.push(linked.with_role(Role::Linked { from, link }));
            }
            Err(error) => remark(&format!("did not follow the link to {error:#}"))?,
        }
    }
    Ok(())
}

#[cfg(not(feature = "fetch"))]
fn fetch(address: &str, _: Role, _: &Opening, _: &mut Vec<Source>) -> Result<()> {
    anyhow::bail!(
        "{address}: this typein was built without its `fetch` feature; save the page and give the file"
    )
}

pub fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

/// The http(s) address that an input is, if it is one.
fn address(path: &Path) -> Option<&str> {
    let is_web = |scheme: &str| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    path.to_str().filter(|text| text.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)))
}

fn open(path: &Path) -> Result<File> {
    let name = if is_standard_input(path) { "stdin".into() } else { path.to_string_lossy().into_owned() };
    ensure!(!path.is_dir(), "{name}: it is a folder; `typein check` lists the programs in it");
    let bytes = if is_standard_input(path) {
        read_bounded(std::io::stdin())
    } else {
        fs::File::open(path).and_then(read_bounded)
    };
    Ok(File::new(&name, bytes.with_context(|| name.clone())?))
}
