//! How long it takes from a file's bytes to the first picture that a person sees, for each built-in game.
//!
//! `cargo bench -p typein-engine -- /full/path/to/article.txt` times other files.

use std::hint::black_box;
use std::time::{Duration, Instant};

use typein_engine::{Disk, Loaded, Options, Session, Settings};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROUNDS: usize = 10;

fn main() -> Result<()> {
    let paths: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for path in &paths {
        report(path, &std::fs::read(path)?)?;
    }
    if paths.is_empty() {
        for (_, game) in typein_engine::games() {
            let (_, listing) = game.parts[0];
            report(game.name, listing.as_bytes())?;
        }
    }
    Ok(())
}

fn report(name: &str, file: &[u8]) -> Result<()> {
    let first = start(name, file)?;
    let mut best = first;
    for _ in 1..ROUNDS {
        best = best.min(start(name, file)?);
    }
    println!("{name}: {first:.1?} the first time, {best:.1?} at best");
    Ok(())
}

fn start(name: &str, file: &[u8]) -> Result<Duration> {
    let began = Instant::now();
    let loaded = Loaded::read(name, file, &Options::default())?;
    let mut session = Session::new(loaded, Settings::default(), Disk::default())?;
    session.advance(session.frame_time());
    black_box(session.frame());
    Ok(began.elapsed())
}
