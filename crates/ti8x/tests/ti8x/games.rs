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

/// The words on the screen, with one blank between them.
fn words(desk: &Desk) -> String {
    Vec::from_iter(desk.screen().join(" ").split_whitespace()).join(" ")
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
fn snake_waits_for_an_arrow_and_dies_on_three_pixels() {
    let mut desk = Desk::game(&TI83, "snake");
    desk.press("1").run(20.0);
    assert!(desk.shows("ARROW") && number(&desk, "C") == 24.0);
    desk.press("{RIGHT}").run(1.5);
    assert!(words(&desk).starts_with("LENGTH ") && number(&desk, "S") > 15.0, "{}", words(&desk));
    // One lap of 92 columns, and it runs along its own trail.
    assert_eq!(desk.run(60.0), Stop::Input);
    assert_eq!(words(&desk), "GAME OVER 91 NEW BEST!");
    // An upright lap crosses both waves.
    desk.press("{ENTER}2{UP}").run(60.0);
    assert!((47.0..=52.0).contains(&number(&desk, "S")) && words(&desk).ends_with("BEST 91"));
    assert_eq!(desk.press("{ENTER}6").run(9.0), Stop::End);
}

#[test]
fn snake_asks_again_for_a_graph_that_it_cannot_draw() {
    let mut desk = Desk::game(&TI83, "snake");
    desk.press("52+*x{ENTER}sin({ENTER}2r{ENTER}0 sqrt(x + 9) - 0/x{ENTER}{RIGHT}").run(90.0);
    assert_eq!(
        [desk.output().matches("CANNOT READ").count(), desk.output().matches("ONLY LETTER").count()],
        [2, 1]
    );
    // That graph lies along its way.
    assert!(words(&desk).starts_with("GAME OVER 0 "), "{}", words(&desk));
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
    let (won, time) = (words(&desk), number(&desk, "T"));
    assert!(won.starts_with("YOU WIN! MINES 40 TIME ") && won.ends_with("NEW BEST TIME!"), "{won}");

    let mut desk = restart(desk, "minesweeper");
    desk.press("2").run(40.0);
    let replay = words(&desk);
    assert!(replay.contains(&format!("BEST {time} ")) && replay.ends_with("S:SAVE CLEAR:END"), "{replay}");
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
fn minesweeper_loads_and_replays_what_its_first_version_stored() {
    let stored = "{3,4,5,6,70}→ʟMINES:{12,28}→dim([A]):Fill(1,[A]):[A]→[C]:0[A]→[D]:2→[D](2,2)";
    for (choice, place, mines) in [("2", [3.0, 4.0], "MINES 40"), ("3", [5.0, 6.0], "MINES 39")] {
        let mut desk = Desk::new(&TI84CE, stored);
        assert_eq!(desk.run(9.0), Stop::End);
        let mut desk = restart(desk, "minesweeper");
        desk.press(choice).run(30.0);
        assert_eq!(([number(&desk, "R"), number(&desk, "C")], &words(&desk)[..8]), (place, mines));
    }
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
fn flappy_hovers_until_a_flap_and_then_the_pipe_scrolls() {
    let mut desk = Desk::game(&TI84CE, "flappy");
    assert_eq!((desk.run(20.0), number(&desk, "Y")), (Stop::Budget, 66.0));
    desk.press(" ").run(1.0);
    assert!((112.0..=133.0).contains(&number(&desk, "X")), "{}", number(&desk, "X"));
}

#[test]
fn flappy_is_flown_through_twenty_pipes_and_again_with_one_key() {
    let mut desk = Desk::game(&TI84CE, "flappy");
    desk.press(" ").run(1.0);
    let mut height = 0.0;
    while number(&desk, "S") < 20.0 {
        // Once a step, flap if the next would end too near the foot of the gap.
        let (last, fall) = (std::mem::replace(&mut height, number(&desk, "Y")), number(&desk, "V") + 1.7);
        if height != last && height + fall.min(9.0) > number(&desk, "H") - 13.0 {
            desk.press(" ");
        }
        assert_eq!((desk.run(0.02), number(&desk, "C")), (Stop::Budget, 0.0), "at {}", number(&desk, "S"));
    }
    desk.run(9.0);
    assert!(words(&desk).contains("NEW BEST 20 ANY KEY: FLY AGAIN"), "{}", words(&desk));
    desk.press(" ").run(1.0);
    assert!(number(&desk, "C") == 0.0 && number(&desk, "X") < 160.0);
    assert_eq!(desk.press("{CLEAR}{WAIT 2}{CLEAR}").run(9.0), Stop::End);
    let mut desk = restart(desk, "flappy");
    desk.run(2.0);
    assert!(words(&desk).contains("BEST 20"), "{}", words(&desk));
}

#[test]
fn prank_is_only_sometimes_and_only_slightly_wrong() {
    let mut desk = Desk::game(&TI84CE, "prank");
    desk.press(&"2+2{ENTER}ans*111{ENTER}".repeat(20)).run(120.0);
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
fn prank_works_sums_out_as_the_calculator_does() {
    for sum in
        ["1+2*3-4/8", "⁻2^2+2^⁻1", "2(1+2)(3/4", "1/2π", "3!/2²+4⁻¹", "sin(1)²+√(ln(9)", "1.5ᴇ⁻3", "2^2^2-.5"]
    {
        let (mut real, mut prank) =
            (Desk::new(&TI84CE, &format!("Disp {sum}")), Desk::game(&TI84CE, "prank"));
        real.run(9.0);
        prank.press(&format!("{sum}{{ENTER}}")).run(9.0);
        assert_eq!(prank.output().trim(), real.output().trim(), "{sum}");
    }
}

#[test]
fn prank_outlives_every_mistake() {
    let mut desk = Desk::game(&TI84CE, "prank");
    for (entries, error) in [
        (&["2+", "(", "1)", "1..2", "2**3", "{{1", "\"", "."][..], "SYNTAX"),
        (&["1/0", "0^-1"], "DIVIDE BY 0"),
        (&["ln(0", "0^0", "tan(pi/2", "(-1)!"], "DOMAIN"),
        (&["sqrt(-1", "(-8)^.5"], "NONREAL ANSWERS"),
        (&["9^999", "70!", "9^99*9^99", "1/9^-99/9^-99", "e^(300"], "OVERFLOW"),
    ] {
        for entry in entries {
            assert_eq!(desk.press(&format!("{entry}{{ENTER}}")).run(20.0), Stop::Input, "{entry}");
            assert_eq!(words(&desk), format!("ERROR: {error} 1:Quit 2:Goto"), "{entry}");
            desk.press("1");
        }
    }
    // Goto leads back into the entry.
    desk.press("2+*{ENTER}23{ENTER}").run(20.0);
    assert!(words(&desk).ends_with("2+3 5"), "{}", words(&desk));
}

#[test]
fn odds_asks_until_it_makes_sense_and_gets_it_right() {
    let mut desk = Desk::game(&TI84CE, "odds");
    desk.press("{ENTER}4+{ENTER}4{ENTER}5{ENTER}one{ENTER}1{ENTER}1/0{ENTER}1/2{ENTER}").run(60.0);
    assert_eq!(desk.screen()[1..4], ["EXACTLY   .25", "AT MOST   .3125", "AT LEAST  .9375"]);
    for extreme in ["1{ENTER}0{ENTER}0{ENTER}", "10000{ENTER}10000{ENTER}1{ENTER}"] {
        assert_eq!(desk.press("{ENTER}1").press(extreme).run(60.0), Stop::Input);
        assert!(desk.shows("EXACTLY   1"));
    }
}
