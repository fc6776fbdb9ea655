#![doc = include_str!("../README.md")]

mod align;
mod capture;
mod catalogue;
mod collate;
pub mod editor;
mod error;
mod excerpt;
mod export;
mod identity;
mod load;
mod models;
mod outcome;
pub mod proof;
mod report;
mod run;
mod session;
mod source;
mod trial;
mod workspace;

pub use capture::{Gif, RECORDING_LIMIT, Recorder, Wav, png};
pub use collate::cross_check;
pub use error::{Error, Result};
pub use excerpt::Excerpt;
pub use export::Exported;
pub use identity::{Identity, fingerprint};
pub use load::{Bundle, Contents, Entry, Loaded, Options, Part, ProgramNames};
pub use models::{game, games, model, models};
pub use outcome::{EarlyEnd, doubted_data, written_program};
pub use report::{ErrorReport, FindingReport, ListingReport, RunReport, counted};
pub use run::{Run, Start};
pub use session::{
    Command, Guide, HostKey, Page, Request, Row, SPEEDS, Session, Settings, Sheet, State, Stroke, Style,
};
pub use source::{Opening, Origin, Originals, Progress, Role, Source, Spot, is_scan, keywords};
pub use trial::{RESCUED, TrialReport, failure_finding, rescued};
pub use typein_article::{File, Link, read_bounded};
pub use typein_machine::{self as machine, Disk};
pub use typein_trial::{Controls, Effort, Stall, Trial, Verdict};
