//! What holds for any listing, tried on pieces of the built-in games with seeded damage.

use typein_engine::{Loaded, Options, games, model, models};
use typein_machine::{Chance, Model};

/// How many pieces of each listing are tried, and their length in rows.
const PIECES: u64 = 4;
const ROWS: usize = 14;

/// What a scan makes of what.
const MISREADINGS: [(char, &str); 12] = [
    ('0', "O"),
    ('O', "0"),
    ('1', "l"),
    ('I', "1"),
    ('S', "5"),
    ('B', "8"),
    ('$', "S"),
    ('(', "<"),
    (',', "."),
    ('=', "-"),
    (' ', ""),
    ('M', "H"),
];

const ASSEMBLY: &str = " *=$0600\nSTART LDX #0\nLOOP LDA TEXT,X\n BEQ DONE\n STA $0400,X\n INX\n BNE LOOP\n\
    DONE RTS\nTEXT .BYTE 8,9,0\n";

/// For the family that has no game.
const PLAIN: &str = "10 CLS\n20 DIM SUM(10)\n30 FOR ROW=1 TO 10\n40 SUM(ROW)=INT(RND*100)\n50 NEXT ROW\n\
    60 INPUT NAME1$\n70 IF NAME1$=\"\" THEN GOTO 60\n80 GOSUB 110\n90 PRINT MID$(NAME1$,1,3)\n100 STOP\n\
    110 LOCATE 10,1:PRINT SUM(1)\n120 RETURN\n";

fn misread(rows: &[&str], chance: &mut Chance) -> String {
    let mut page = String::new();
    for character in rows.join("\n").chars() {
        match MISREADINGS.iter().find(|(printed, _)| *printed == character) {
            Some((_, seen)) if chance.below(16) == 0 => page += seen,
            _ => page.push(character),
        }
    }
    page
}

/// The listing that `fix` prints, and how many repairs it made.
fn fix(model: &'static dyn Model, page: &str) -> Option<(String, usize)> {
    let loaded =
        Loaded::read("PAGE", page.as_bytes(), &Options { machine: Some(model), ..Options::default() })
            .ok()?;
    Some((
        loaded.main().listing.text(),
        loaded.findings().filter(|finding| finding.kind.is_applied()).count(),
    ))
}

/// Gives the number of repairs that were made at first.
fn assert_fixed_for_good(model: &'static dyn Model, listing: &str) -> usize {
    let rows: Vec<&str> = listing.lines().collect();
    let mut repairs = 0;
    for seed in 0..PIECES {
        let mut chance = Chance::new(seed);
        let first = chance.below(rows.len().saturating_sub(ROWS) as u64) as usize;
        let page = misread(&rows[first..rows.len().min(first + ROWS)], &mut chance);
        let Some((once, made)) = fix(model, &page) else { continue };
        assert_eq!(fix(model, &once), Some((once, 0)), "{}, from:\n{page}", model.spec().id);
        repairs += made;
    }
    repairs
}

#[test]
fn fixing_what_was_fixed_changes_nothing() {
    for model in models() {
        let family = games().into_iter().filter(|(own, _)| own.spec().family == model.spec().family);
        let mut listings = Vec::from_iter(family.map(|(_, game)| game.parts[0].1));
        listings.extend(listings.is_empty().then_some(PLAIN));
        let repairs: usize = listings.into_iter().map(|listing| assert_fixed_for_good(model, listing)).sum();
        assert!(repairs > 0, "nothing was repaired on the {}", model.spec().title);
    }
}

#[test]
fn fixing_assembly_that_was_fixed_changes_nothing() {
    for machine in ["atari", "c64"] {
        assert!(assert_fixed_for_good(model(machine).unwrap(), ASSEMBLY) > 0, "{machine}");
    }
}
