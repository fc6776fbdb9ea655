//! The game, played to its end.

use typein_machine::Stop;
use typein_machine::testing::{Desk, assert_prefixes_live};
use typein_ti99::TI_BASIC;

use crate::CONSOLE;

fn solution(rings: u32, from: char, to: char, spare: char) -> String {
    match rings {
        0 => String::new(),
        _ => format!(
            "{}{from}{to}{}",
            solution(rings - 1, from, spare, to),
            solution(rings - 1, spare, to, from)
        ),
    }
}

#[test]
fn towers_is_won_and_keeps_the_best_score() {
    assert_prefixes_live(&TI_BASIC, CONSOLE.games()[0].parts[0].1);
    let mut desk = Desk::game(CONSOLE, "towers");
    desk.press(" ").press(&solution(7, '2', '3', '1')).run(600.0);
    assert!(desk.shows("MOVES 127") && desk.shows("PERFECT!"), "{:#?}", desk.screen());
    desk.press("Y").run(30.0);
    assert!(desk.shows("MOVES 0") && desk.shows("BEST 127"));
    assert_eq!(desk.press(&solution(7, '2', '1', '3')).press("N").run(600.0), Stop::End);
}

#[test]
fn towers_refuses_wrong_moves() {
    let mut desk = Desk::game(CONSOLE, "towers");
    desk.press(" 3").run(60.0);
    assert!(desk.shows("NO RING"));
    desk.press("2121").run(30.0);
    assert!(desk.shows("TOO BIG") && desk.shows("MOVES 1"));
    desk.press("2").run(30.0);
    assert!(!desk.shows("TOO BIG") && desk.shows("MOVES 1"));
}
