//! Seeded random lines, numbers and programs.

use typein_machine::testing::{Desk, lines};
use typein_machine::{Chance, Fit, Model, View};

use crate::{CONSOLE, EXTENDED, desk, dialect};

fn pick<'a>(chance: &mut Chance, choices: &[&'a str]) -> &'a str {
    choices[chance.below(choices.len() as u64) as usize]
}

/// The statements of the grammar's samples.
fn samples() -> Vec<&'static str> {
    let lines = dialect::BOTH.lines().chain(dialect::EXTENDED.lines());
    lines.filter_map(|line| Some(line.split_once(' ')?.1)).collect()
}

/// The start of one sample and the end of another.
fn spliced(chance: &mut Chance, samples: &[&str]) -> String {
    let [start, end] = [(); 2].map(|()| {
        let sample = pick(chance, samples);
        sample.split_at(chance.below(sample.len() as u64 + 1) as usize)
    });
    format!("{}{}", start.0, end.1)
}

/// Checks that the listing of a line builds to the same tokens, and is legal if the line was.
fn assert_reads_back(model: &dyn Model, statements: &str) {
    let (basic, line) = (model.dialects()[0], format!("10 {statements}"));
    let unit = basic.build(&lines(basic, &line)).0;
    let listed = model.list(&unit);
    let text = listed.first().map_or("10", |line| line.text.as_str());
    assert_eq!(basic.build(&listed).0, unit, "{line} is listed as {text}");
    if basic.parse(&line, None) == Fit::Whole {
        assert_eq!(basic.parse(text, None), Fit::Whole, "{line} is listed as {text}");
    }
}

#[test]
fn any_run_of_tokens_is_listed_so_that_it_reads_back() {
    const PIECES: &str =
        r#"A B$ x1 E E1 @_ 1 10 .5 1E-3 1. 99999 "" "A""B" "{133}" "{" , ; : :: ( ) = < > + - & # !"#;
    let mut chance = Chance::new(1);
    for model in [CONSOLE, EXTENDED] {
        let words = Vec::from_iter(model.dialects()[0].lexicon().keywords.iter().map(|keyword| keyword.name));
        let pieces = Vec::from_iter(PIECES.split(' '));
        for _ in 0..10_000 {
            let piece = |_| {
                let choices = if chance.below(3) == 0 { &words } else { &pieces };
                format!("{}{}", pick(&mut chance, choices), pick(&mut chance, &["", " "]))
            };
            assert_reads_back(model, &String::from_iter((0..7).map(piece)));
        }
    }
}

#[test]
fn any_legal_line_is_listed_so_that_it_reads_back() {
    let (mut chance, samples) = (Chance::new(1), samples());
    for model in [CONSOLE, EXTENDED] {
        let is_legal = |line: &String| model.dialects()[0].parse(&format!("10 {line}"), None) == Fit::Whole;
        let legal = std::iter::repeat_with(|| spliced(&mut chance, &samples)).filter(is_legal);
        legal.take(2000).for_each(|line| assert_reads_back(model, &line));
    }
}

#[test]
fn a_number_of_six_digits_survives_str_and_val() {
    let program = "FOR I=1 TO 500 | X=INT(RND*2E6-1E6)*10^INT(RND*160-80) | IF VAL(STR$(X))=X THEN 140 | PRINT X \
                   | NEXT I | PRINT I";
    let mut desk = desk(CONSOLE, program);
    desk.run(3600.0);
    assert_eq!(desk.output().trim(), "501");
}

/// Every other program has all its errors caught.
#[test]
fn no_program_panics() {
    let (mut chance, samples) = (Chance::new(1), samples());
    for round in 0..600 {
        let mut program = "1 ON ERROR 900\n".repeat(round % 2);
        for number in (10..80).step_by(10) {
            let line = match chance.below(3) {
                0 => spliced(&mut chance, &samples),
                _ => pick(&mut chance, &samples).to_owned(),
            };
            program += &format!("{number} {line}\n");
        }
        program += "900 ON ERROR 900 :: RETURN NEXT\n";
        let mut desk = Desk::new([CONSOLE, EXTENDED][round % 2], &program);
        desk.press("1,2{ENTER}A{ENTER}").run(5.0);
        assert_eq!(desk.machine.screen().len(), 24);
        assert!(desk.machine.view(View::Variables).is_some() && desk.machine.view(View::Stack).is_some());
    }
}
