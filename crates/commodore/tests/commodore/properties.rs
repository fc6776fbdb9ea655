//! Listing and tokenizing undo each other.

use typein_machine::testing::lines;
use typein_machine::{Chance, Unit};

use super::*;

fn built(model: &dyn Model, listing: &str) -> Unit {
    let basic = model.dialects()[0];
    basic.build(&lines(basic, listing)).0
}

#[track_caller]
fn assert_lists_back(model: &dyn Model, listing: &str) {
    let unit = built(model, listing);
    let listed = String::from_iter(model.list(&unit).iter().map(|line| format!("{}\n", line.text)));
    assert_eq!(built(model, &listed), unit, "{listing}\n{listed}");
}

#[test]
fn any_string_lists_and_builds_back() {
    let mut chance = Chance::new(4);
    for round in 0..300 {
        let codes = String::from_iter((0..12).map(|_| format!("{{{}}}", 35 + chance.below(221))));
        let listing =
            format!("10 A$=\"{codes}{{91}}DOWN]{{3 17}}\":REM {{200}}\n20 DATA {{193}}:PRINT {{PI}}");
        assert_lists_back(ALL[round % 3], &listing);
    }
}

#[test]
fn any_run_of_keywords_names_and_signs_lists_and_builds_back() {
    let mut chance = Chance::new(6);
    for round in 0..1500 {
        let model = ALL[round % 3];
        let keywords = &model.dialects()[0].lexicon().keywords;
        let mut piece = |_| match chance.below(4) {
            0 => keywords[chance.below(keywords.len() as u64) as usize].name.to_owned(),
            1 => [" ", ":", "\"", "{DOWN}", "{PI}"][chance.below(5) as usize].to_owned(),
            _ => char::from(b' ' + chance.below(59) as u8).into(),
        };
        // `?#` lists as `PRINT#`, which is another token, here as on the real machines.
        let line = String::from_iter((0..12).map(&mut piece)).replace("?#", "? #");
        assert_lists_back(model, &format!("10 A{line}"));
    }
}
