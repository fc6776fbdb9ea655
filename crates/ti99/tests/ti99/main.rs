//! The TI-99/4A, tested as a person would use it.

mod basic;
mod dialect;
mod files;
mod games;
mod machine;
mod prompt;
mod properties;
mod robustness;

use typein_machine::Model;
use typein_machine::testing::Desk;
use typein_ti99::{TI99, TI99_EXTENDED};

pub static CONSOLE: &dyn Model = &TI99;
pub static EXTENDED: &dyn Model = &TI99_EXTENDED;

/// Numbers the lines of a program from 100 in tens. A bar stands between them.
pub fn numbered(program: &str) -> String {
    program.split(" | ").zip((100..).step_by(10)).map(|(line, number)| format!("{number} {line}\n")).collect()
}

pub fn desk(model: &'static dyn Model, program: &str) -> Desk {
    Desk::new(model, &numbered(program))
}

/// The rows that show something, without the margin and with a bar between them.
pub fn rows(desk: &Desk) -> String {
    desk.screen().iter().map(|row| row.chars().skip(2).collect::<String>()).collect::<Vec<_>>().join("|")
}
