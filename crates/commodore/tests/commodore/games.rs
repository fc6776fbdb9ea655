//! Bagels, on all three machines.

use typein_machine::View;

use super::*;

/// A game past its rules, and the letters of its hidden pegs.
fn started(model: &'static dyn Model) -> (Desk, Vec<char>) {
    let mut desk = Desk::game(model, "bagels");
    desk.run(3.0);
    assert!(desk.shows("WRONG PLACE"));
    desk.press(" ").run(3.0);
    let rows = desk.machine.view(View::Variables).unwrap().rows;
    let pegs = &rows.iter().find(|row| row[0].starts_with("H(")).unwrap()[1];
    let secret =
        pegs.bytes().filter(u8::is_ascii_digit).map(|digit| char::from(digit - b'0' + b'A')).collect();
    (desk, secret)
}

/// The guess and the marks in a row of the board.
fn row(desk: &Desk, number: usize) -> String {
    desk.machine.screen()[2 * number].chars().take(22).filter(|&character| character != ' ').collect()
}

#[test]
fn it_marks_each_guess_and_can_be_won() {
    for model in ALL {
        let (mut desk, secret) = started(model);
        for (guess, number) in ["AABB", "CDEF", "FEDC", "BCCA"].into_iter().zip(1..) {
            let count = |letter: char| {
                [guess.matches(letter).count(), secret.iter().filter(|&&peg| peg == letter).count()]
            };
            let found: usize = ('A'..='F').map(count).map(|[guessed, hidden]| guessed.min(hidden)).sum();
            let exact = guess.chars().zip(&secret).filter(|&(letter, &peg)| letter == peg).count();
            let marks = ["●".repeat(exact), "○".repeat(found - exact), "-".repeat(4 - found)].concat();
            desk.press(&format!("{{DEL}}XF{{DEL}}{guess}")).run(5.0);
            assert_eq!(row(&desk, number), format!("{number}{guess}{marks}"), "{secret:?}");
        }
        desk.press(&String::from_iter(secret)).run(8.0);
        assert!(desk.shows("GOT IT! WON 1 OF 1"));
        assert_eq!(desk.press("N").run(2.0), Stop::End);
    }
}

#[test]
fn it_can_be_lost_and_played_again() {
    for model in ALL {
        let (mut desk, secret) = started(model);
        desk.press(&if secret[0] == 'A' { "B" } else { "A" }.repeat(36)).run(30.0);
        assert!(desk.shows("SORRY! WON 0 OF 1"));
        assert_eq!(row(&desk, 10), String::from_iter(secret));
        desk.press("YAB").run(5.0);
        assert_eq!(row(&desk, 1), "1AB?.");
    }
}

#[test]
fn a_peg_sounds_and_then_falls_silent() {
    for model in ALL {
        let (mut desk, _) = started(model);
        let loudest = |samples: Vec<i16>| samples.into_iter().map(i16::saturating_abs).max().unwrap_or(0);
        assert!(loudest(desk.press("C").listen(1.5)) > 1000);
        assert!(loudest(desk.listen(0.5)) < 100);
    }
}
