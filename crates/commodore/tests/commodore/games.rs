//! Bagels, on all three machines.

use super::*;

fn started(model: &'static dyn Model, secret: &[u8; 4]) -> Desk {
    let mut desk = Desk::game(model, "bagels");
    assert_eq!(desk.run(5.0), Stop::Budget);
    assert!((560..564).all(|at| (b'A'..=b'F').contains(&desk.machine.peek(at).unwrap())));
    (560..).zip(secret).for_each(|(at, &letter)| desk.machine.poke(at, letter).unwrap());
    desk
}

#[test]
fn it_scores_guesses_and_can_be_won() {
    for model in ALL {
        let mut desk = started(model, b"ABBC");
        desk.press("{DEL}BBXF{DEL}AACCCCDDDDABBC").run(2.0);
        let rows = Vec::from_iter(desk.screen()[6..].iter().map(|row| squeezed(row)));
        assert_eq!(
            rows[..6],
            ["1 BBAA 1 2", "2 CCCC 1 0", "3 DDDD 0 0", "4 ABBC 4 0", "GOT IT IN 4!", "YOU HAVE WON 1 OF 1"]
        );
        assert_eq!(desk.press("N").run(2.0), Stop::End);
    }
}

#[test]
fn it_can_be_lost_and_played_again() {
    for model in ALL {
        let mut desk = started(model, b"FACE");
        desk.press(&"ECAF".repeat(9)).run(2.0);
        assert!(
            desk.shows("9 ECAF    0    4") && desk.shows("SORRY, IT WAS FACE") && desk.shows("B A G E L S")
        );
        desk.press("YAB").run(2.0);
        assert_eq!(desk.screen().last().unwrap(), "1 AB");
    }
}
