//! The inputs of a command, and the options for reading them.
//!
//! An input is a file, standard input or an address. A page that was fetched brings along the listings that it
//! only links to. Every source knows its place in the list, as findings point into it by that.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use typein_engine::{Loaded, Options, Role, Source};
use typein_machine::Model;

use crate::ocr;

#[derive(Args, Clone)]
pub struct Inputs {
    /// An article, a listing or a machine's own file, by path or http(s) address; - is standard input
    #[arg(value_name = "INPUT", required = true)]
    pub paths: Vec<PathBuf>,
    /// The machine; detected when left out
    #[arg(long, value_name = "M", value_parser = machine_parser(), ignore_case = true)]
    pub machine: Option<&'static dyn Model>,
    /// The Nth program of an article, from 1, as `check` numbers them; 1+3 enters several as one
    #[arg(long, value_name = "N", value_parser = parse_programs)]
    pub program: Option<std::vec::Vec<usize>>,
    /// Read only these rows of the first input, from 1
    #[arg(long, value_name = "A-B", value_parser = parse_rows)]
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
    /// The tesseract language or .traineddata file to read pictures with
    #[arg(long, value_name = "MODEL")]
    pub ocr_model: Option<PathBuf>,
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
fn parse_rows(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let row = |text: &str, open: u32| if text.is_empty() { Some(open) } else { text.trim().parse().ok() };
    let rows = row(first, 1).zip(row(last, u32::MAX)).map(|(first, last)| first..=last);
    rows.filter(|rows| *rows.start() > 0 && !rows.is_empty())
        .context("expected rising rows from 1, such as 40-95")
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
        let mut sources: Vec<Source> = Vec::new();
        let programs = paths.iter().map(|path| (path, Role::Program));
        for (path, role) in programs.chain(self.errata.iter().map(|path| (path, Role::Errata))) {
            if let Some(address) = address(path) {
                self.fetch(address, role, &mut sources)?;
                continue;
            }
            let (name, bytes) = open(path)?;
            sources.push(self.recognise(sources.len() as u32, &name, &bytes)?.with_role(role));
        }
        Ok(sources)
    }

    fn recognise(&self, index: u32, name: &str, bytes: &[u8]) -> Result<Source> {
        if ocr::is_scan(bytes) {
            let page = ocr::read(bytes, index, self.ocr_model.as_deref()).with_context(|| name.to_owned())?;
            return Ok(Source::from_page(name, page));
        }
        Ok(Source::open(index, name, bytes, self.machine)?)
    }

    /// Adds the page at an address, and then the listings that it links to on its own site.
    #[cfg(feature = "fetch")]
    fn fetch(&self, address: &str, role: Role, sources: &mut Vec<Source>) -> Result<()> {
        use crate::fetch::{MOST_LINKS, Site};
        use crate::streams::remark;

        let (site, page) = Site::visit(address)?;
        let from = sources.len() as u32;
        let source = self.recognise(from, &page.name, &page.bytes)?.with_role(role);
        let links = if source.role == Role::Program { source.links() } else { Vec::new() };
        sources.push(source);
        if links.len() > MOST_LINKS {
            remark(&format!(
                "{} links to {} listings; the first {MOST_LINKS} are read",
                page.name,
                links.len()
            ))?;
        }
        for link in links.into_iter().take(MOST_LINKS) {
            let index = sources.len() as u32;
            match site.follow(&link.target).and_then(|file| self.recognise(index, &file.name, &file.bytes)) {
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
    fn fetch(&self, address: &str, _: Role, _: &mut Vec<Source>) -> Result<()> {
        anyhow::bail!(
            "{address}: this typein was built without its `fetch` feature; save the page and give the file"
        )
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

/// The http(s) address that an input is, if it is one.
fn address(path: &Path) -> Option<&str> {
    let is_web = |scheme: &str| ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    path.to_str().filter(|text| text.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)))
}

/// What messages call an input, and its bytes.
fn open(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = if is_standard_input(path) { "stdin".into() } else { path.to_string_lossy().into_owned() };
    ensure!(!path.is_dir(), "{name}: it is a folder; `typein check` lists the programs in it");
    let bytes = read(path).with_context(|| name.clone())?;
    Ok((name, bytes))
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    if is_standard_input(path) { read_bounded(std::io::stdin()) } else { read_bounded(File::open(path)?) }
}

/// Reads one byte more than the limit, so that it shows if there is too much. PDFs and pictures have a higher one.
pub fn read_bounded(mut reader: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(Source::LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if ocr::is_scan(&bytes) {
        reader.take((ocr::LIMIT - Source::LIMIT) as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
