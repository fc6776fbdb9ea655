//! `typein convert`: writes a file that the real machine loads, or adds the program to a disk image.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use typein_engine::ListingReport;
use typein_machine::Medium;

use crate::diagnostics::Diagnostics;
use crate::inputs::Inputs;
use crate::streams::{self, remark};
use crate::{Status, files};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write, or the disk image to add to; its extension chooses the format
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
        let name = || self.output.display().to_string();
        let extension = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_disk = loaded.model.medium(&extension) == Medium::Disk && self.output.is_file();
        let old = is_disk.then(|| fs::read(&self.output)).transpose().with_context(name)?;
        let file = loaded.export(&extension, old.as_deref()).with_context(name)?;
        files::write(&self.output, &file.bytes)?;
        if self.json {
            streams::print_json(&ListingReport::new(&loaded))?;
        } else {
            streams::eprint(&Diagnostics::new(&sources, &loaded, &std::io::stderr()).findings())?;
        }
        file.notes.iter().try_for_each(|note| remark(note)).map(|()| Status::Fine)
    }
}
