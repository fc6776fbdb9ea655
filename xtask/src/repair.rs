//! Runs the steps of `xtask/repair`. That is a package of its own, so that the web's tasks need not compile repair.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::run;

/// Findings are calibrated under the weights that chose them, and whole programs under the findings' confidences.
const WEIGHINGS: usize = 3;

/// Each step is compiled anew, with what the one before it wrote.
pub fn fit(root: &Path) -> Result<()> {
    make_pages(root)?;
    step(root, "count", &[])?;
    (0..WEIGHINGS).try_for_each(|_| step(root, "weigh", &[]))
}

pub fn score(root: &Path, options: &[String]) -> Result<()> {
    make_pages(root)?;
    step(root, "score", options)
}

/// Only what is missing takes time.
fn make_pages(root: &Path) -> Result<()> {
    step(root, "gather", &[])?;
    run(Command::new("python3").current_dir(root).args(["xtask/repair/pages.py", "target/repair"])).map(drop)
}

fn step(root: &Path, name: &str, options: &[String]) -> Result<()> {
    let cargo = ["run", "--quiet", "--release", "--package", "xtask-repair", "--", name];
    let printed = run(Command::new(env!("CARGO")).current_dir(root).args(cargo).args(options))?;
    printed.lines().for_each(|row| println!("{row}"));
    Ok(())
}
