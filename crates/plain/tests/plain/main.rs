//! Plain BASIC, tested as a person would use it.

mod basic;
mod books;
mod dialect;
mod files;
mod machine;
mod prompt;
mod properties;

use typein_machine::testing::Desk;
use typein_plain::PLAIN;

/// Numbers the lines of a program from 10 in tens. A bar stands between them.
pub fn numbered(program: &str) -> String {
    program.split(" | ").zip((10..).step_by(10)).map(|(line, number)| format!("{number} {line}\n")).collect()
}

pub fn desk(program: &str) -> Desk {
    Desk::new(&PLAIN, &numbered(program))
}

/// What a program prints with these keys, with a bar at the end of each row but the last.
pub fn answered(program: &str, keys: &str) -> String {
    let mut desk = desk(program);
    desk.press(keys).run(100.0);
    desk.output().lines().map(str::trim_end).collect::<Vec<_>>().join("|")
}

#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)]) {
    let outcomes = cases.iter().map(|&(program, wanted)| (program, wanted, answered(program, "")));
    let wrong: Vec<_> = outcomes.filter(|(_, wanted, printed)| printed != wanted).collect();
    assert!(wrong.is_empty(), "(program, wanted, printed): {wrong:#?}");
}
