//! Whatever a listing or a file holds, nothing panics or hangs.

use typein_machine::testing::{Desk, program};
use typein_machine::{Chance, Dialect, Disk, Fit, Model, Setup, View};
use typein_plain::{PLAIN, PLAIN_BASIC};

use crate::dialect::SAMPLE;

fn pick<'a>(chance: &mut Chance, all: &[&'a str]) -> &'a str {
    all[chance.below(all.len() as u64) as usize]
}

/// A statement of the sample, perhaps with a part exchanged for something else.
fn statement(chance: &mut Chance) -> String {
    let statements = SAMPLE.lines().flat_map(|line| line.split_once(' ').unwrap().1.split(':'));
    let mut text = pick(chance, &Vec::from_iter(statements)).to_owned();
    let keywords = Vec::from_iter(PLAIN_BASIC.lexicon().keywords.iter().map(|keyword| keyword.name));
    let others = ["0", "-1", "255", "32767", "1E38", "1#", "A$", "A(9)", "\"\"", ",", "(", "é", "&", " "];
    for _ in 0..chance.below(3) {
        let start = text.floor_char_boundary(chance.below(text.len() as u64 + 1) as usize);
        let end = text.floor_char_boundary(start + chance.below(3) as usize);
        let choices = if chance.below(4) == 0 { &keywords[..] } else { &others };
        text.replace_range(start..end, pick(chance, choices));
    }
    text
}

#[test]
fn any_program_runs_to_some_stop() {
    let mut chance = Chance::new(1);
    for round in 0..600 {
        let lines =
            (1..=12).map(|line| format!("{line}0 {}:{}\n", statement(&mut chance), statement(&mut chance)));
        let listing = format!("1 ON ERROR GOTO 999\n{}998 END\n999 RESUME NEXT", String::from_iter(lines));
        let setup = Setup { prompt: round % 2 == 0, ..Setup::default() };
        let mut desk = Desk::with(&PLAIN, &program(&PLAIN, &[("P", &listing)]), &setup, Disk::default());
        desk.press("RUN{ENTER}1,A{ENTER}{UP}X{ENTER}CONT{ENTER}LIST{ENTER}").run(2.0);
        assert!(desk.machine.view(View::Stack).and(desk.machine.view(View::Variables)).is_some());
        assert!(desk.seconds() < 40.0, "{listing}");
    }
}

#[test]
fn no_prefix_of_a_legal_line_is_dead() {
    let mut chance = Chance::new(2);
    for _ in 0..3000 {
        let line = format!("10 {}", statement(&mut chance));
        if PLAIN_BASIC.parse(&line, None) == Fit::Whole {
            typein_machine::testing::assert_prefixes_live(&PLAIN_BASIC, &line);
        }
    }
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    let whole = PLAIN.export(&program(&PLAIN, &[("P", SAMPLE)]), "bas").unwrap();
    let mut chance = Chance::new(3);
    for _ in 0..200 {
        let mut file = whole.clone();
        file[chance.below(whole.len() as u64) as usize] = chance.draw() as u8;
        if let Some(Ok(import)) = PLAIN.import("P.BAS", &file) {
            assert_eq!(import.programs.len(), 1);
        }
    }
}
