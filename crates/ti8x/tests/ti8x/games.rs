//! Each built-in game, played through.

use typein_machine::testing::{Desk, lines, program};
use typein_machine::{Model, Setup, Stop};
use typein_ti8x::{MODELS, TI83, TI84CE};

use crate::{number, numbers};

/// Starts a game again, with the memory that the last run left.
fn restart(mut desk: Desk, name: &str) -> Desk {
    desk.machine.save(&mut desk.io.disk);
    let game = TI84CE.games().iter().find(|game| game.name == name).unwrap();
    Desk::with(&TI84CE, &program(&TI84CE, game.parts), &Setup::default(), desk.io.disk)
}

#[test]
fn the_review_has_no_doubts_about_any() {
    for model in MODELS {
        for (name, text) in model.games().iter().flat_map(|game| game.parts) {
            let basic = model.dialects()[0];
            assert_eq!(basic.review(&lines(basic, text)), [], "{name}");
        }
    }
}

#[test]
fn snake_crosses_a_line_but_dies_on_three_pixels() {
    let mut desk = Desk::game(&TI83, "snake");
    // One lap of 95 columns, and it runs along its own trail.
    assert_eq!(desk.press("1").run(60.0), Stop::Input);
    assert!(desk.shows("LENGTH   94      BEST   94"), "{:?}", desk.screen());
    // An upright lap crosses both waves.
    desk.press("{ENTER}2{UP}").run(60.0);
    assert!((55.0..=60.0).contains(&number(&desk, "S")) && desk.shows("BEST   94"));
    // A typed graph that lies along its way ends it at once.
    desk.press("{ENTER}50{ENTER}").run(60.0);
    assert!(desk.shows("LENGTH   0 "));
    assert_eq!(desk.press("{ENTER}6").run(9.0), Stop::End);
}

/// The cells of the board, as indices into its matrices.
fn cells() -> impl Iterator<Item = usize> {
    (1..11).flat_map(|row| (1..27).map(move |column| 28 * row + column))
}

/// Moves the cursor to a cell, and presses a key there.
fn press_at(desk: &mut Desk, cell: usize, key: &str) {
    let (row, column) = (number(desk, "R") as usize - 1, number(desk, "C") as usize - 1);
    let moves =
        "{DOWN}".repeat((cell / 28 + 10 - row) % 10) + &"{RIGHT}".repeat((cell % 28 + 26 - column) % 26);
    desk.press(&(moves + key)).run(30.0);
}

fn new_minefield() -> Desk {
    let mut desk = Desk::game(&TI84CE, "minesweeper");
    desk.press("1").run(3.0);
    assert!(desk.shows("LAYING MINES") && desk.shows("%"));
    desk.run(40.0);
    desk
}

#[test]
fn minesweeper_starts_on_a_cleared_lake_and_can_be_won() {
    let mut desk = new_minefield();
    let (board, state) = (numbers(&desk, "[E]"), numbers(&desk, "[B]"));
    assert_eq!(cells().filter(|&cell| board[cell] >= 10.0).count(), 40);
    let zeros: Vec<_> = cells().filter(|&cell| state[cell] == 1.0 && board[cell] == 0.0).collect();
    let touches = |a: usize, b: usize| (a / 28).abs_diff(b / 28) <= 1 && (a % 28).abs_diff(b % 28) <= 1;
    assert!(!zeros.is_empty());
    assert!(cells().all(|cell| (state[cell] == 1.0) == zeros.iter().any(|&zero| touches(zero, cell))));

    for cell in cells().filter(|&cell| board[cell] < 10.0) {
        if numbers(&desk, "[B]")[cell] == 0.0 {
            press_at(&mut desk, cell, "{ENTER}");
        }
    }
    let header = desk.screen()[0].split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(header.starts_with("YOU WIN! MINES 40 TIME "), "{header}");
}

#[test]
fn minesweeper_flags_saves_loads_loses_and_replays() {
    let mut desk = new_minefield();
    let (board, start) = (numbers(&desk, "[E]"), numbers(&desk, "[B]"));
    let mine = cells().find(|&cell| board[cell] >= 10.0).unwrap();
    press_at(&mut desk, mine, "F{ENTER}S");
    assert!(desk.shows("LOAD SAVED GAME"));

    let mut desk = restart(desk, "minesweeper");
    desk.press("3").run(30.0);
    assert_eq!((numbers(&desk, "[B]")[mine], desk.shows("39")), (2.0, true));
    desk.press("8{ENTER}").run(30.0);
    assert!(desk.shows("LOSE"));
    desk.press("{ENTER}2").run(40.0);
    assert_eq!((numbers(&desk, "[E]"), numbers(&desk, "[B]")), (board, start));
}

#[test]
fn guess_keeps_the_best_score_with_initials() {
    let mut desk = Desk::game(&TI84CE, "guess");
    desk.press("{ENTER}2.5{ENTER}what?{ENTER}10,001{ENTER}").run(9.0);
    assert_eq!(desk.io.output.take().matches("PICK FROM 1 TO 10000").count(), 4);
    let (mut low, mut high, mut tries) = (1, 10_000, 0);
    while !desk.shows("INITIALS") {
        let guess = (low + high) / 2;
        desk.press(&format!("{guess}{{ENTER}}")).run(9.0);
        if desk.io.output.take().contains("HIGHER") {
            low = guess + 1
        } else {
            high = guess - 1
        }
        tries += 1;
        assert!(tries <= 14);
    }
    assert_eq!(desk.press("zq{ENTER}{ENTER}2").run(9.0), Stop::End);
    let mut desk = restart(desk, "guess");
    desk.run(9.0);
    assert!(desk.shows(&format!("BEST:   {tries}   TRIES   BY   ZQ")), "{:?}", desk.screen());
}

#[test]
fn flappy_hovers_until_a_flap_and_then_flies_twenty_steps_a_second() {
    let mut desk = Desk::game(&TI84CE, "flappy");
    assert_eq!((desk.run(20.0), number(&desk, "X")), (Stop::Budget, 0.0));
    desk.press(" ").run(1.0);
    assert!((36.0..=48.0).contains(&number(&desk, "X")), "{}", number(&desk, "X"));
}

#[test]
fn flappy_is_flown_through_twenty_pipes_and_keeps_the_best_score() {
    let mut desk = Desk::game(&TI84CE, "flappy");
    desk.press(" ").run(1.0);
    while number(&desk, "S") < 20.0 {
        // Flap just above the foot of the gap ahead, and at most five times a second.
        let pipe = (number(&desk, "P") as usize - usize::from(number(&desk, "Q") < 3.0)) % 3;
        let is_low = number(&desk, "Y") > numbers(&desk, "ʟLOW")[pipe] - 24.0;
        let pause = if is_low { desk.press(" ").run(0.2) } else { desk.run(0.03) };
        assert_eq!((pause, number(&desk, "C")), (Stop::Budget, 0.0), "it crashed at {}", number(&desk, "S"));
    }
    assert_eq!(desk.run(60.0), Stop::Input);
    assert!(desk.shows("OVER") && desk.shows("BEST!"), "{:?}", desk.screen());
    assert_eq!(desk.press("{ENTER}2").run(9.0), Stop::End);
    let mut desk = restart(desk, "flappy");
    desk.run(2.0);
    assert!(desk.shows("BEST 20"), "{:?}", desk.screen());
}

#[test]
fn prank_is_only_sometimes_and_only_slightly_wrong() {
    let mut desk = Desk::game(&TI84CE, "prank");
    desk.press(&"2+2{ENTER}ans*111{ENTER}".repeat(20)).run(60.0);
    let answers: Vec<i32> = desk.output().split_whitespace().map(|answer| answer.parse().unwrap()).collect();
    assert!(answers.chunks(2).all(|pair| pair[0] == 4 && (443..=445).contains(&pair[1])));
    assert!((2..=10).contains(&answers.chunks(2).filter(|pair| pair[1] != 444).count()));
}

#[test]
fn prank_repeats_and_carries_on_like_the_home_screen() {
    let mut desk = Desk::game(&TI84CE, "prank");
    desk.press("2{ENTER}*2{ENTER}{ENTER}sqrt(2ans{ENTER}cos(pi){ENTER}").run(60.0);
    assert_eq!(Vec::from_iter(desk.output().split_whitespace()), ["2", "4", "8", "4", "⁻1"]);
}

#[test]
fn odds_asks_until_it_makes_sense_and_gets_it_right() {
    let mut desk = Desk::game(&TI84CE, "odds");
    desk.press("4{ENTER}5{ENTER}1{ENTER}1/2{ENTER}").run(60.0);
    assert_eq!(desk.screen()[1..4], ["EXACTLY   .25", "AT MOST   .3125", "AT LEAST  .9375"]);
    for extreme in ["1{ENTER}0{ENTER}0{ENTER}", "10000{ENTER}10000{ENTER}1{ENTER}"] {
        assert_eq!(desk.press("{ENTER}1").press(extreme).run(60.0), Stop::Input);
        assert!(desk.shows("EXACTLY   1"));
    }
}
