//! The steps behind `cargo xtask fit` and `cargo xtask score`.

mod align;
mod corpus;
mod count;
mod pairs;
mod score;
mod weigh;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, Subcommand};
use typein_listing::fitting::{Counted, observe};

use corpus::Set;

const FITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/listing/src/fitted");
const CREDIT: &str = "The public programs are those of xtask/repair/sources.tsv.";

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
struct Arguments {
    /// Where the programs and their pages are kept
    #[arg(long, global = true, default_value = "target/repair")]
    folder: PathBuf,
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Copy the public programs out of their repositories, which are cloned into the folder if need be
    Gather,
    /// Show how the readings of some lines of a page are weighed
    Explain {
        /// The page, as text
        page: PathBuf,
        machine: String,
        lines: Vec<u32>,
    },
    /// Write the tables of counts, and forget the weights
    Count,
    /// Write the weights that best explain the fitting set, under the tables and weights that are compiled in
    Weigh,
    /// Repair the made-up pages, and compare the results with their programs
    Score {
        #[arg(long, value_enum, default_value = "test")]
        set: Set,
        /// Only the pages whose reader or program has this in its name
        #[arg(long, default_value = "")]
        only: String,
        /// Show every wrong line
        #[arg(long)]
        diff: bool,
    },
}

fn main() -> Result<()> {
    let Arguments { folder, step } = Arguments::parse();
    match step {
        Step::Gather => corpus::gather(&folder, &folder.join("clones"))?,
        Step::Explain { page, machine, lines } => {
            let page = fs::read_to_string(page)?.as_str().into();
            let decisions = observe(&page, corpus::model(&machine)?.basic());
            decisions.iter().filter(|one| lines.contains(&one.line.number)).for_each(weigh::explain);
        }
        Step::Count => {
            write("weights.tsv", "")?;
            let programs = corpus::programs(&folder, Set::Fit)?;
            write("syntax.tsv", &count::table(&programs, Counted::Syntax))?;
            write("numbers.tsv", &count::table(&programs, Counted::Numbers))?;
            write("misreadings.tsv", &count::misreadings(&pairs::load(&folder, Set::Fit)?))?;
        }
        Step::Weigh => {
            let mut choices = weigh::Choices::default();
            pairs::load(&folder, Set::Fit)?.iter().for_each(|pair| choices.observe(pair));
            write("weights.tsv", &choices.fit())?;
        }
        Step::Score { set, only, diff } => {
            let mut score = score::Score::default();
            let mut pairs = pairs::load(&folder, set)?;
            pairs.retain(|pair| pair.reader.contains(&only) || pair.truth.name.contains(&only));
            pairs.iter().for_each(|pair| score.add(pair, diff));
            score.print();
        }
    }
    Ok(())
}

fn write(name: &str, rows: &str) -> Result<()> {
    Ok(fs::write(Path::new(FITTED).join(name), format!("# Made by `cargo xtask fit`. {CREDIT}\n{rows}"))?)
}
