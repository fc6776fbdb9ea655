//! What the books' BASICs do otherwise, and how a listing shows which it is in.

use typein_machine::testing::{Desk, program};
use typein_machine::{Disk, Setup, Stop};
use typein_plain::PLAIN;

use crate::{answered, assert_prints, desk};

#[test]
fn a_listing_without_blanks_is_of_the_1970s() {
    assert_prints(&[
        ("FORI=1TO3STEP2:IFI>1ANDI<4THENPRINTI | NEXTI", " 3"),
        ("X=0:Y=1:IFXORYTHENPRINT\"OR\"", "OR"),
        ("FORI=1TO0:PRINT\"ONCE\":NEXT", "ONCE"),
        ("FORI=1TO1:A(1)=7:PRINTA(1.9);3.14159265:NEXT", " 7  3.141593"),
        ("LIVES=3:FORI=1TO2:LI=LI-1:NEXT:PRINTLIVES", " 1"),
        ("LETA=2 | PRINT A", " 2"),
    ]);
}

#[test]
fn names_are_long_unless_the_listing_relies_on_short_ones() {
    assert_prints(&[
        ("COST_TO_PLANT=1:COST_TO_BUY=2 | PRINT COST_TO_PLANT", " 1"),
        ("COUNT=5 | PRINT CO", " 5"),
        ("SPEED=1:SPACE=2:LETTER=3 | PRINT SPEED;SPACE;LETTER", " 1  2  3"),
        ("SCORE=1:SCALE=2 | GOTO30 | PRINT SCORE;SCALE", " 1  2"),
        ("REMARKABLE | AB1=1:AB2=2:FOR I=1 TO 0:PRINT \"NO\":NEXT:PRINT AB1", " 1"),
    ]);
}

#[test]
fn text_is_placed_in_each_books_way() {
    for statement in
        ["PRINT TAB(5,2);\"X\"", "PRINT AT 2,5;\"X\"", "PRINT @133,\"X\"", "LOCATE 3,6:PRINT \"X\""]
    {
        let mut desk = desk(statement);
        assert_eq!(desk.run(1.0), Stop::End);
        assert_eq!(desk.machine.screen()[2].trim_end(), "     X", "{statement}");
    }
    assert_prints(&[("AT=3:AT(1)=4:PRINT AT;AT(1)", " 3  4")]);
}

#[test]
fn a_key_is_read_in_each_books_way() {
    assert_eq!(answered("PRINT INKEY$;INKEY$(0);:GET A$:PRINT A$;INKEY$;\".\"", "ABC"), "ABC.");
    let mut desk = desk("PRINT INKEY$(300);INKEY$(200);\".\"");
    assert_eq!((desk.press("{WAIT 1}K").run(9.0), desk.output()), (Stop::End, "K.\n"));
    assert_eq!(desk.seconds().round(), 3.0);
}

#[test]
fn rnd_means_what_the_listing_takes_it_for() {
    assert_prints(&[
        ("PRINT RND(6);RND(100)", " 1  66"),
        ("PRINT INT(RND(6)*10);RND(6)", " 1  .651861"),
        ("PRINT RND(0);RND(0)", " .1213501  .651861"),
    ]);
}

#[test]
fn a_game_without_randomize_differs_with_the_seed() {
    let first = |seed| {
        let program = program(&PLAIN, &[("GAME", "10 PRINT RND(1)")]);
        let mut desk = Desk::with(&PLAIN, &program, &Setup { seed, ..Setup::default() }, Disk::default());
        desk.run(1.0);
        desk.output().to_owned()
    };
    assert_eq!(first(1), first(1));
    assert_ne!(first(1), first(2));
}

#[test]
fn a_delay_loop_takes_its_time() {
    let mut desk = desk("FOR T=1 TO 1000:NEXT T");
    desk.run(9.0);
    assert!((1.2..1.3).contains(&desk.seconds()), "{}", desk.seconds());
}
