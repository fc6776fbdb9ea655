use crate::{ATARI, C64, VIC, outline, spelled};

const VERSIONS: &str = r#"Kite Rally

Dana Whitlock

Fly a kite past the pylons. With versions for the VIC-20, Commodore 64, Atari and Apple.

The VIC version comes in two pieces. Program 1 draws the kite and then fetches Program 2, so you must
save Program 2 with the filename KR. Program 3 needs a joystick.

Program 1: Kite Rally—VIC Loader
Refer to "The Automatic Proofreader" before typing this in.

10 POKE 52,28
20 S$="LO"+CHR$(34)+"KR"+CHR$(34)+",8:"+CHR$(131)

Program 2: Kite Rally—VIC Main
Program

10 PRINT "VIC"
20 PRINT "KITE"
30 END

Program 3: Kite Rally For The 64

10 PRINT "64"
20 PRINT "KITE"
30 PRINT "RALLY"
40 END

Program 4: Atari Kite Rally

10 PRINT "ATARI"

Program 5: Kite Rally, Apple Version

10 HOME
20 PRINT
30 PRINT
40 PRINT
50 PRINT
60 PRINT
"#;

#[test]
fn captions_make_versions_and_a_loader_brings_its_part() {
    let outline = outline(VERSIONS);
    assert_eq!(Vec::from_iter((0..4).map(|listing| outline.machine(listing))), [VIC, VIC, C64, ATARI]);
    assert_eq!(outline.foreign(4, None), Some("Applesoft BASIC"));
    assert_eq!([outline.parts(0), outline.parts(1), outline.parts(2)], [vec![0, 1], vec![1, 0], vec![2]]);
    assert_eq!(outline.name(1), Some("KR"));
    assert_eq!(
        [None, Some(VIC), Some(C64), Some(ATARI)].map(|m| outline.longest_version(m)),
        [0, 0, 2, 3].map(Some)
    );
    assert_eq!(outline.other_versions(0), [2, 3, 4]);
    assert!(!outline.runs_on(0, C64) && !outline.runs_on(2, ATARI) && !outline.runs_on(4, C64));
    assert_eq!(outline.title(3, &[]), "Atari Kite Rally");
    assert!(outline.prose(3).contains("past the pylons") && !outline.prose(3).contains("POKE"));
}

#[test]
fn a_machine_without_a_version_gets_none() {
    let article = "Fill a row like this:\n1 PRINT \"X\"\n\nVIC 20 VERSION\n10 LET A=1\n20 B=1\n30 C=1\n\nC-64 VERSION\n10 LET A=2\n";
    let outline = outline(article);
    assert_eq!(
        [VIC, C64, ATARI].map(|machine| outline.longest_version(Some(machine))),
        [Some(1), Some(2), None]
    );
}

#[test]
fn a_title_that_sounds_like_a_machine_is_not_one() {
    let outline = outline("Listing 1. Apple Picker\n10 PRINT\n");
    assert_eq!((outline.foreign(0, None), outline.runs_on(0, ATARI)), (None, true));
}

#[test]
fn every_way_of_chaining_finds_the_next_listing() {
    let ways = [
        ("LOAD\"0:GAME*\",8", Some("GAME")),
        ("IF A THEN RUN \"D1:GAME.BAS\"", Some("GAME.BAS")),
        ("RUN \"DSK1.GAME\"", Some("GAME")),
        ("PRINT\"{CLR}{2 DOWN}LOAD\"CHR$(34)\"GAME 2\"CHR$(34)\",8\"", Some("GAME 2")),
        ("PRINT\"LOAD\";Q$;\"GAME\";Q$", Some("GAME")),
        ("POKE 198,1:POKE 631,131", None),
        ("PRINT \"WAIT\":LOAD", None),
        ("RUN \"C:\"", None),
    ];
    for (statement, name) in ways {
        let outline = outline(&format!("Listing 1\n10 {statement}\n\nListing 2\n10 LET A=1\n20 B=2\n"));
        assert_eq!(
            (outline.parts(0), outline.name(1), outline.longest_version(None)),
            (vec![0, 1], name, Some(0)),
            "{statement}"
        );
    }
    for statement in
        ["PRINT \"PRESS ENTER\";A$;\"NOW\"", "REM LOAD \"GAME\"", "PRINT \"TO LOAD\"A$\" PRESS L\""]
    {
        let outline =
            outline(&format!("Listing 1\n10 {statement}\n\nListing 2\n10 REM {statement} IS SHORTER\n"));
        assert_eq!((outline.parts(0), outline.longest_version(None)), (vec![0], Some(1)), "{statement}");
    }
}

#[test]
fn the_prose_names_the_parts_that_a_menu_loads() {
    let article = "Save Listing 2 as \"D:TWO.BAS\" and Listing 3 as ONE.BAS. Listing 4 is a demonstration.\n\n\
        Listing 1\n10 IF A THEN RUN \"D:ONE.BAS\"\n20 RUN \"D:TWO.BAS\"\n\nListing 2\n10 LET A=2\n\n\
        Listing 3\n10 LET A=1\n\nListing 4\n10 LET A=4\n";
    let outline = outline(article);
    assert_eq!(outline.parts(0), [0, 1, 2]);
    assert_eq!([outline.name(1), outline.name(2)], [Some("TWO.BAS"), Some("ONE.BAS")]);
}

#[test]
fn a_boot_program_may_come_last() {
    let outline =
        outline("Program 1: Sprites\n10 LET A=1\n20 B=1\n\nProgram 2: Boot\n10 LOAD \"SPRITES\",8\n");
    assert_eq!((outline.longest_version(None), outline.parts(1)), (Some(1), vec![1, 0]));
}

#[test]
fn changes_for_another_machine_are_a_version() {
    let base = "Program 1: Moth\n10 S=7680\n20 V=36878\n30 POKE S,1\n40 END\n\n";
    let layouts = [
        "Program 2: Changes For The 64\n\n10 S=1024\n\nAlso delete line 20.",
        "Program 2: 64 Version\n\nMake these changes to Program 1:\n10 S=1024\n\nThen remove line 20.",
        "If you have a Commodore 64, replace the following line:\n\n10 S=1024\n\nLine 20 should be deleted.",
        "Moth runs on both machines. 64 owners should change line 10 to read 10 S=1024 and delete line 20.",
    ];
    for layout in layouts {
        let outline = outline(&format!("{base}{layout}"));
        assert_eq!(
            [None, Some(VIC), Some(C64)].map(|m| outline.longest_version(m)),
            [0, 0, 1].map(Some),
            "{layout}"
        );
        assert_eq!((outline.machine(0), outline.machine(1), outline.parts(1)), (VIC, C64, vec![0]));
        let changes: Vec<_> = outline.patches(1)[0].1.changes.iter().map(spelled).collect();
        assert_eq!(changes, ["10 S=1024", "delete 20..=20"], "{layout}");
    }
}

#[test]
fn a_matter_of_taste_is_no_patch() {
    for advice in
        ["If you use tape on the 64, change the 8 in line 10 to 1.", "For a faster game, delete line 10."]
    {
        let outline = outline(&format!("{advice}\n\nProgram 1\n10 OPEN 1,8\n"));
        assert_eq!((outline.siblings(0), outline.patches(0).len()), (0..1, 0), "{advice}");
    }
}

#[test]
fn a_magazine_is_divided_into_its_articles() {
    let magazine = "Moth Light\nBy Ada Quill\n\nSteer with Z and X.\n\nTide Tables\nBy Tom Reed\n\nEnter the month.\n\n\
        Moth Light\n(Article on page 12.)\n\nProgram 1: VIC Version\n10 LET A=1\n\nProgram 2: 64 Version\n10 LET A=2\n\n\
        Tide Tables\n(Article on page 30.)\n\n10 LET B=1\n";
    let outline = outline(magazine);
    assert_eq!([outline.siblings(0), outline.siblings(2)], [0..2, 2..3]);
    assert_eq!([1, 2].map(|at| outline.title(at, &[])), ["Moth Light, 64 Version", "Tide Tables"]);
    let says = |listing| ["Steer", "month"].map(|word| outline.prose(listing).contains(word));
    assert_eq!([says(1), says(2)], [[true, false], [false, true]]);
}

#[test]
fn captions_may_hang_below_their_listings() {
    let outline =
        outline("10 LET A=1\nListing 1. The VIC version.\n\n10 LET A=2\nListing 2. The Atari version.\n");
    assert_eq!([outline.machine(0), outline.machine(1)], [VIC, ATARI]);
}

#[test]
fn a_caption_is_found_above_scrambled_first_lines() {
    let document =
        crate::page("That is all there is.\n\nKITE SOURCE LISTING\n\n100 110\n\nREM REM\n\n120 SYS 700\n");
    assert_eq!(document.caption_above(0..8).unwrap().title, "KITE SOURCE LISTING");
}
