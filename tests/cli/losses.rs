//! Nothing of a person's is lost under the default settings. What needs a terminal is in `terminal`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::desk::Desk;

#[test]
fn a_persons_files_are_set_aside_and_not_destroyed() {
    for (machine, listing, names) in [
        ("atari", "10 XIO 33,#1,0,0,\"D:*.*\"", &["GAME.prg", "LICENSE", "photo.JPG"][..]),
        ("c64", "10 OPEN 15,8,15,\"S0:*\"", &["GAME.prg"]),
        ("ti99", "10 OPEN #1:\"DSK1.LICENSE\",OUTPUT", &["LICENSE"]),
    ] {
        let desk = Desk::new();
        ["GAME.prg", "LICENSE", "photo.JPG"].iter().for_each(|name| _ = desk.write(name, name));
        let outcome = desk.pipe(listing, &["-", "--machine", machine, "--disk", "."]);
        assert!(
            outcome.stderr.contains(&format!("deleted or replaced {};", names.join(", "))),
            "{outcome:?}"
        );
        names
            .iter()
            .for_each(|name| assert_eq!(desk.read(&format!("typein-set-aside/{name}")), name.as_bytes()));
    }
}

#[test]
fn a_run_that_is_stopped_while_it_saves_leaves_the_whole_file() {
    let desk = Desk::new();
    desk.write("a.bas", "10 POKE 53280,0:OPEN 2,8,2,\"@0:SCORE,S,W\":FOR I=1 TO 400:PRINT#2,I:NEXT:CLOSE 2");
    desk.run(&["a.bas", "--disk", "disk"]);
    let whole = desk.read("disk/SCORE.seq");
    let outcome = desk.run(&["a.bas", "--disk", "disk", "--seconds", "2"]);
    assert!(outcome.stderr.contains("SCORE.seq was never closed"), "{outcome:?}");
    assert!(desk.read("disk/SCORE.seq") == whole && whole.starts_with(&desk.read("disk/SCORE.seq.unclosed")));
}

#[test]
fn a_second_run_on_a_disk_is_refused_until_the_first_is_over() {
    let desk = Desk::new();
    desk.write(
        "a.bas",
        "10 PRINT \"WHO\":FOR I=1 TO 9999:NEXT:INPUT N$:OPEN 1,8,2,\"LOG,S,A\":PRINT#1,N$:CLOSE 1",
    );
    desk.write("LOG.seq", "OLD\r");
    let arguments = ["a.bas", "--machine", "c64", "--disk", "."];
    let mut first = desk.command(&arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut printed = BufReader::new(first.stdout.take().unwrap());
    printed.read_line(&mut String::new()).unwrap();
    let second = desk.pipe("BOB\n", &arguments);
    assert!(second.status == 2 && second.stderr.contains("another typein is using it"), "{second:?}");
    first.stdin.take().unwrap().write_all(b"ANN\n").unwrap();
    assert!(first.wait().unwrap().success() && desk.pipe("BOB\n", &arguments).status == 0);
    assert_eq!(desk.read("LOG.seq"), b"OLD\rANN\rBOB\r");
}

#[test]
fn what_was_typed_at_the_prompt_is_there_next_time() {
    for machine in ["c64", "vic20", "pet", "atari", "ti99", "ti99xb"] {
        let desk = Desk::new();
        let sit = |keys, inputs: &[&str]| {
            desk.pipe(keys, &[&["prompt", "--machine", machine, "--disk", "disk"], inputs].concat())
        };
        sit("10 PRINT 6*7\n", &[]);
        assert!(sit("RUN\n", &[]).stdout.contains("42"), "{machine}");

        desk.write("game.bas", "10 PRINT 1");
        sit("RUN\n", &["game.bas"]);
        sit("20 PRINT 8*8\n", &["game.bas"]);
        assert!(desk.run(&[&format!("disk/edited-1.{machine}")]).stdout.contains("64"), "{machine}");
        assert!(sit("RUN\n", &[]).stdout.contains("42"), "{machine}");
    }
}

#[test]
fn a_save_at_the_prompt_is_told_where_it_went() {
    let desk = Desk::new();
    let save = |more: &[&str]| {
        desk.pipe("10 END\nSAVE \"A\",8\n", &[&["prompt", "--machine", "c64"], more].concat()).stderr
    };
    assert!(save(&["--disk", "disk"]).contains("saved A.prg, prompt.c64 in disk"));
    assert!(save(&[]).contains("what was saved is not kept"));
}

#[test]
fn a_program_is_added_to_every_kind_of_disk_image() {
    for (machine, image) in [("c64", "my.d64"), ("atari", "my.atr"), ("atari", "my.xfd"), ("ti99", "my.dsk")]
    {
        let desk = Desk::new();
        for (name, number, note) in
            [("a", 1, ""), ("b", 2, "B was added"), ("a", 3, "A2 was added"), ("b", 2, "B is on")]
        {
            desk.write(name, format!("10 PRINT {number}"));
            let outcome = desk.run(&["convert", name, "--machine", machine, "-o", image]);
            assert!(outcome.status == 0 && outcome.stderr.contains(note), "{outcome:?}");
        }
        let reports = desk.run(&["check", image, "--json"]).stdout;
        assert!(
            reports.lines().count() == 3
                && ["1", "2", "3"].iter().all(|it| reports.contains(&format!("PRINT {it}")))
        );

        desk.write(image, [0xE5; 200_000]);
        assert_eq!(desk.run(&["convert", "a", "--machine", machine, "-o", image]).status, 2);
        assert!(desk.read(image) == [0xE5; 200_000]);
    }
}

#[test]
fn names_that_fix_chooses_never_replace_other_content() {
    let desk = Desk::new();
    desk.write("one.txt", "PROGRAM:MAIN\n:Disp 1\n:Disp 1\n")
        .write("two.txt", "PROGRAM:MAIN\n:Disp 2\n:Disp 2\n");
    ["one.txt", "two.txt", "two.txt"]
        .iter()
        .for_each(|name| assert_eq!(desk.run(&["fix", name, "-o", "out/"]).status, 0));
    desk.write("out/MAIN.txt", "an evening's work");
    desk.run(&["fix", "one.txt", "-o", "out/"]);
    let texts = ["MAIN.txt", "MAIN.2.txt", "MAIN.3.txt"].map(|name| desk.read(&format!("out/{name}")));
    assert!(
        texts[0] == b"an evening's work"
            && texts[1].ends_with(b"Disp 2\n")
            && texts[2].ends_with(b"Disp 1\n")
    );
    assert!(!desk.path("out/MAIN.4.txt").exists());
}

#[test]
fn a_tape_is_written_as_sound_and_played_from_it() {
    let desk = Desk::new();
    desk.write("a.bas", "100 CALL CLEAR\n110 PRINT 6*7");
    assert!(desk.run(&["convert", "a.bas", "-o", "a.wav"]).stderr.contains("type OLD CS1"));
    // A long recording is more than any other input may be.
    let mut sound = desk.read("a.wav");
    sound.resize(17 << 20, 0);
    desk.write("a.wav", sound);
    assert_eq!(desk.run(&["a.wav"]).stdout, " 42 \n");
}
