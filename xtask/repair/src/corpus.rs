//! Public programs, copied out of their repositories as clean listings.
//!
//! `sources.tsv` puts each book or disk into one set as a whole, so that no author is in both.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use typein_machine::{Dialect, Fit, Line, Listing, Model, Native, Shape, Traced};

const SOURCES: &str = include_str!("../sources.tsv");

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Set {
    /// What the tables and weights are made from.
    Fit,
    /// What nothing is fitted to.
    Test,
}

impl Set {
    pub fn name(self) -> &'static str {
        if self == Self::Fit { "fit" } else { "test" }
    }
}

#[derive(Clone)]
pub struct Program {
    /// `MACHINE~OWNER+REPOSITORY~NUMBER`
    pub name: String,
    pub dialect: &'static dyn Dialect,
    pub lines: Vec<Line>,
}

impl Program {
    pub fn machine(&self) -> &str {
        self.name.split('~').next().unwrap_or_default()
    }

    pub fn repository(&self) -> &str {
        self.name.split('~').nth(1).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
    }

    pub fn load(folder: &Path, set: Set, name: &str) -> Result<Self> {
        let path = folder.join("programs").join(set.name()).join(name).with_extension("txt");
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::new(name.to_owned(), &text)
    }

    fn new(name: String, text: &str) -> Result<Self> {
        let dialect = model(name.split('~').next().unwrap_or_default())?.basic();
        let lines = match dialect.lexicon().shape {
            Shape::Unnumbered => {
                dialect.gather(&Traced::rows(text, 0), false).pop().unwrap_or_default().lines
            }
            Shape::Numbered { .. } => {
                let printed = |row: &str| dialect.respell(row.trim()).to_uppercase();
                text.split(['\n', '\r']).map(printed).filter_map(Line::numbered).collect()
            }
        };
        Ok(Self { name, dialect, lines })
    }

    /// Takes out the illegal lines, and says whether they were few and the rest are in order.
    fn clean(&mut self) -> bool {
        let count = self.lines.len();
        self.lines.retain(|line| self.dialect.parse(&line.text, None) == Fit::Whole);
        count > 0
            && 20 * self.lines.len() >= 19 * count
            && self.lines.is_sorted_by(|a, b| a.number < b.number)
    }
}

pub fn model(machine: &str) -> Result<&'static dyn Model> {
    let families = [typein_commodore::MODELS, typein_atari::MODELS, typein_ti99::MODELS, typein_ti8x::MODELS];
    let mut models = families.into_iter().flatten().copied();
    models.find(|model| model.spec().id == machine).with_context(|| format!("no machine is called {machine}"))
}

/// The text of a file, which may be in the machine's own format.
fn listing(model: &dyn Model, path: &str, file: &[u8]) -> String {
    match model.import(path, file).and_then(|import| import.ok()?.programs.into_iter().next()) {
        Some(Native::Unit(unit)) => Listing { lines: model.list(&unit), ..Listing::default() }.text(),
        _ => String::from_utf8_lossy(file).into_owned(),
    }
}

/// The names of the files in a folder, sorted.
pub fn file_names(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    Ok(names.collect::<Result<BTreeSet<_>>>()?.into_iter().collect())
}

pub fn programs(folder: &Path, set: Set) -> Result<Vec<Program>> {
    let names = file_names(&folder.join("programs").join(set.name()))?;
    names.iter().map(|name| Program::load(folder, set, name.trim_end_matches(".txt"))).collect()
}

/// Writes each program of the sources into `folder`, but for those that are mostly a copy of an earlier one.
pub fn gather(folder: &Path, clones: &Path) -> Result<()> {
    const TELLING_LENGTH: usize = 24;
    let (mut known, mut count) = (BTreeSet::new(), 0);
    for source in SOURCES.lines().skip(1) {
        let [set, machine, repository, commit, start, end] = source.split('\t').collect::<Vec<_>>()[..]
        else {
            bail!("sources.tsv has a row without six columns: {source}");
        };
        let (clone_name, programs) = (repository.replace('/', "+"), folder.join("programs").join(set));
        let clone = clones.join(&clone_name);
        if !clone.exists() {
            fs::create_dir_all(&clone)?;
            git(&clone, &["clone", "--bare", &format!("https://github.com/{repository}"), "."])?;
        }
        fs::create_dir_all(&programs)?;
        let paths = git(&clone, &["ls-tree", "-rz", "--name-only", commit])?;
        for path in String::from_utf8_lossy(&paths)
            .split('\0')
            .filter(|path| path.starts_with(start) && path.ends_with(end))
        {
            count += 1;
            let text = listing(model(machine)?, path, &git(&clone, &["show", &format!("{commit}:{path}")])?);
            let mut program = Program::new(format!("{machine}~{clone_name}~{count}"), &text)?;
            let telling = program.lines.iter().map(Line::body).filter(|body| body.len() >= TELLING_LENGTH);
            let telling: BTreeSet<String> = telling.map(str::to_owned).collect();
            if 2 * telling.intersection(&known).count() <= telling.len() && program.clean() {
                fs::write(programs.join(&program.name).with_extension("txt"), program.text())?;
                known.extend(telling);
            }
        }
    }
    Ok(())
}

fn git(clone: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git").current_dir(clone).args(arguments).output().context("cannot run git")?;
    ensure!(output.status.success(), "git {}: {}", arguments[0], String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
