//! A press for made-up print. The reader is trained on its rows, and measured on its pages.
//!
//! | Step | Module |
//! | --- | --- |
//! | Make up text, and a typeface | `text`, `alphabet`, `face` |
//! | Set it, print it, and scan it | `compositor`, `wear` |
//! | One row, as `train.py` takes it | `rows` |
//! | A whole page | `pages` |

mod alphabet;
mod chance;
mod compositor;
mod face;
mod pages;
mod plane;
mod rows;
#[cfg(test)]
mod tests;
mod text;
mod wear;

use std::io::{self, BufWriter, ErrorKind};
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::chance::Chance;
use crate::face::Library;

#[derive(Parser)]
enum Command {
    /// Write training rows to standard output until it is closed
    Rows { seed: u64 },
    /// Print the listing on standard input in a face that training never sees
    Page {
        picture: PathBuf,
        /// Chooses the face, and all that is left to chance
        #[arg(long, default_value_t = 0)]
        seed: u16,
        #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u8).range(1..))]
        columns: u8,
        /// Photograph the page with a phone, instead of scanning it
        #[arg(long)]
        photo: bool,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Rows { seed } => {
            match rows::stream(&Library::load(false)?, seed, &mut BufWriter::new(io::stdout())) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
                _ => Ok(()),
            }
        }
        Command::Page { picture, seed, columns, photo } => {
            let chance = &mut Chance::new(seed.into());
            let rows = pages::wrapped(&io::read_to_string(io::stdin())?, columns.into());
            let ink = pages::magazine(&rows, seed.into(), &Library::load(true)?, chance);
            Ok(if photo { pages::photograph(&ink, chance) } else { pages::scan(&ink, chance) }
                .save(picture)?)
        }
    }
}
