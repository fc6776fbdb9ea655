//! The contracts between typein's machines, its repair engine and its front ends.
//!
//! Three traits hold the project together:
//!
//! - a [`Dialect`] is a language as text: it parses a line, reviews a listing and builds a [`Unit`];
//! - a [`Model`] is one kind of computer: its [`Spec`], its files, and how to boot it;
//! - a [`Machine`] is one computer switched on, which runs for a budget of its own time.
//!
//! Nothing here or behind these traits does I/O, blocks, or asks the host for time or chance. A machine
//! meets the world through [`Io`] alone, so the same inputs give the same run on every host.

mod chance;
mod dialect;
mod disk;
mod error;
mod fact;
mod finding;
pub mod font;
mod frame;
mod habits;
mod io;
mod key;
mod keys;
mod listing;
pub mod lookalike;
mod machine;
mod merge;
mod model;
pub mod notation;
pub mod picture;
mod probe;
mod program;
mod read_page;
mod script;
mod sheet;
mod sound;
mod spec;
pub mod testing;
mod text;
mod time;
mod view;

pub use chance::Chance;
pub use dialect::{Dialect, DialectKind, Fit, Keyword, Lexicon, Shape};
pub use disk::{Disk, DiskFull};
pub use error::{Error, Result};
pub use fact::{Fact, Jump, Meaning, Name, NameKind, Token};
pub use finding::{Finding, Kind, Site};
pub use frame::{Area, Frame, Letter, Rgb};
pub use habits::{Habits, Opcodes, Operand, Operation};
pub use io::{Io, Transcript};
pub use key::{Key, NamedKey, Stick};
pub use keys::Keys;
pub use listing::{Line, Listing, split_number};
pub use machine::{Fault, Location, Machine, Stop};
pub use merge::Merge;
pub use model::{Game, Import, Medium, Model, Native, Setup};
pub use probe::Probe;
pub use program::{Body, Program, Segment, Unit};
pub use read_page::ReadPage;
pub use script::Script;
pub use sheet::{Bounds, Greymap, PrintedCharacter, PrintedRow, Sheet};
pub use sound::Sound;
pub use spec::{Address, Spec};
pub use text::{Place, Traced};
pub use time::{Clock, Ticks};
pub use view::{Table, View};
