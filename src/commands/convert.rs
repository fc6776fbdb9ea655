//! `typein convert`: writes a file that the real machine loads.
//!
//! A disk image takes every part of the program. A format that holds one program takes the first, and the
//! others are named, as the file will not run without them.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use typein_engine::{ListingReport, Loaded};
use typein_machine::{Body, Native, Program, Unit};

use crate::diagnostics::Diagnostics;
use crate::inputs::Inputs;
use crate::streams::{self, remark};
use crate::{Status, files};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write; its extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print a report in JSON
    #[arg(long)]
    json: bool,
}

impl Convert {
    pub fn execute(self) -> Result<Status> {
        files::spare(&self.inputs.files(), &self.output)?;
        let (sources, loaded) = self.inputs.load()?;
        if let Some(dialect) = loaded.foreign {
            bail!(
                "{}: it is {dialect}, a dialect that typein lacks, and cannot be converted",
                sources[0].name
            );
        }
        let (spec, name) = (loaded.model.spec(), self.output.display());
        let extension = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let formats = spec.formats.join(", .");
        ensure!(
            spec.formats.contains(&&*extension),
            "{name}: the files of the {} end in .{formats}",
            spec.title
        );

        let program = program(&loaded);
        let file = loaded.model.export(&program, &extension).with_context(|| name.to_string())?;
        files::write(&self.output, &file)?;
        if self.json {
            streams::print_json(&ListingReport::new(&loaded))?;
        } else {
            streams::eprint(&Diagnostics::new(&sources, &loaded, &std::io::stderr()).findings())?;
        }
        for omission in omissions(&loaded, &program, &extension, &file) {
            remark(&omission)?;
        }
        for statement in &loaded.setup.before {
            remark(&format!("type {statement} before loading it"))?;
        }
        Ok(Status::Fine)
    }
}

/// The parts, and the other files of the disk that they came on.
fn program(loaded: &Loaded) -> Program {
    let mut program = loaded.program();
    for unit in loaded.files.iter().map(|file| unit(loaded, file)) {
        if program.units.iter().all(|other| !other.name.eq_ignore_ascii_case(&unit.name)) {
            program.units.push(unit);
        }
    }
    program
}

/// What `file`, which was written for `program`, does not hold.
fn omissions(loaded: &Loaded, program: &Program, extension: &str, file: &[u8]) -> Vec<String> {
    let (main, others) = (&program.units[0], &program.units[1..]);
    let is_main_alone =
        || loaded.model.export(&main.clone().into(), extension).is_ok_and(|alone| alone == file);
    if !others.is_empty() && is_main_alone() {
        let names: Vec<&str> = others.iter().map(|unit| unit.name.as_str()).collect();
        return vec![format!("a .{extension} file holds one program, so it is without {}", names.join(", "))];
    }
    let Some(Ok(written)) = loaded.model.import(&format!("written.{extension}"), file) else {
        return Vec::new();
    };
    let changed = loaded.files.iter().filter(|file| !written.files.contains(file));
    let changed = changed.filter(|file| unit(loaded, file).name != main.name);
    changed.map(|(name, _)| format!("{name} could not be copied as it is")).collect()
}

/// A file of a disk as the program that it is, or else as data.
fn unit(loaded: &Loaded, (name, bytes): &(String, Vec<u8>)) -> Unit {
    let import = loaded.model.import(name, bytes).and_then(Result::ok).unwrap_or_default();
    // A disk's own names are in capitals. A suffix in lower case gives the type of the file.
    let own = name
        .rsplit_once('.')
        .filter(|(_, suffix)| suffix.starts_with(char::is_lowercase))
        .map_or(&**name, |(own, _)| own);
    let body = match &import.programs[..] {
        [Native::Unit(unit)] => unit.body.clone(),
        _ => Body::Data(bytes.clone()),
    };
    Unit { name: own.to_owned(), body }
}
