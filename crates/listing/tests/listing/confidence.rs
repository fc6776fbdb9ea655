//! How sure repair says that it is.

use typein_listing::chance_whole;

use crate::*;

#[test]
fn a_forced_change_is_surer_than_a_guess_and_so_is_its_program() {
    let [forced, guessed] =
        ["10 P0KE 712,148\n20 END\n", "10 POKE 712,14?\n20 END\n"].map(|page| repaired(ATARI, page).findings);
    assert!(forced[0].confidence > 0.95 && guessed[0].confidence < 0.9, "{forced:?} {guessed:?}");
    assert!(chance_whole(&guessed) < chance_whole(&forced) && chance_whole(&forced) < chance_whole(&[]));
}

#[test]
fn a_doubt_between_two_changes_is_not_held_against_a_third() {
    let listing = repaired(C64, "10 INPUT A:PR1NT A\n20 B=14B:P0KE 828,14B:PR1NT B\n30 G0TO 1O\n");
    let poke = listing.findings.iter().find(|finding| finding.was == "P0KE").unwrap();
    assert_eq!(poke.kind, Kind::Fixed);
}
