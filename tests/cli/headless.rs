//! `run`, `play`, `prompt` and `explain` with no screen.

use std::io::{BufRead, BufReader, Cursor};
use std::process::Stdio;

use serde_json::json;
use typein_machine::testing::pitch;

use crate::desk::Desk;

/// With no direction set, the walker stands still and so ends the game.
pub const WALK: &str = ":ClrHome\n:5→X\n:0→P\n:Repeat X=P\n:X→P\n:getKey→K\n:If K=24 or K=26\n:K→D
:If D=24\n:X-1→X\n:If D=26\n:X+1→X\n:Output(1,X,\"O\n:End";

fn c64(listing: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.bas", listing);
    desk
}

fn with<'a>(options: &[&'a str]) -> Vec<&'a str> {
    [&["a.bas", "--machine", "c64"], options].concat()
}

#[test]
fn with_no_terminal_it_prints_and_types_what_is_piped_in() {
    let outcome = c64("10 INPUT A:PRINT A*2:GOTO 10").pipe("\u{FEFF}21\r\n4\r\n", &with(&[]));
    assert_eq!(Vec::from_iter(outcome.stdout.split_whitespace()), ["?", "42", "?", "8", "?"]);
}

#[test]
fn piped_keys_and_a_script_give_the_same_run() {
    let desk = c64("10 PRINT 1:FOR I=1 TO 6000:NEXT:PRINT 2\n20 GET A$:PRINT A$;TI");
    assert_eq!(desk.pipe("X", &with(&["--json"])).stdout, desk.run(&with(&["--json", "--keys", "X"])).stdout);
}

#[test]
fn output_comes_while_the_program_runs_and_an_open_pipe_is_not_waited_for() {
    let desk = c64("10 PRINT \"EARLY\"\n20 GOTO 20");
    let mut command = desk.command(&with(&["--seconds", "1e9"]));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(first.unwrap().unwrap(), "EARLY");
}

#[test]
fn a_bad_value_is_refused_before_the_run() {
    let desk = c64("10 PRINT \"RAN\"");
    for (options, cause) in [
        (["--seconds", "-1"], "number of seconds"),
        (["--seconds", "NaN"], "number of seconds"),
        (["--speed", "0"], "from 0.0625 to 64"),
        (["--poke", "65535=1,2"], "end of memory"),
        (["--poke", "1=256"], "too large"),
        (["--peek", "$FFFF:2"], "end of memory"),
        (["--keys", "{NOPE}"], "no key {NOPE}"),
        (["--png", "a.bas"], "it is an input"),
        (["--gif", "absent/a.gif"], "no folder absent"),
        (["--wav=a.out", "--png=./a.out"], "two outputs"),
        (["--wav", "."], "it is a folder"),
        (["--disk", "a.bas"], "as the disk"),
        (["--terminal", "--mute"], "not a terminal"),
    ] {
        let outcome = desk.run(&with(&options));
        assert!(
            outcome.status == 2 && outcome.stdout.is_empty() && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
    }
}

#[test]
fn memory_is_poked_before_and_peeked_after() {
    let desk = c64("10 POKE 829,PEEK(828)+1");
    assert_eq!(desk.report(&with(&["--poke", "$33C=7", "--peek", "828:2"]))["memory"], json!([7, 8]));
}

#[test]
fn each_machine_with_sound_records_the_right_pitch() {
    for (machine, listing, wanted) in [
        ("ti99", "10 CALL SOUND(2000,440,0)\n20 GOTO 20", 440.0),
        ("ti99xb", "10 CALL SOUND(2000,880,0)\n20 GOTO 20", 880.0),
        ("atari", "10 SOUND 0,121,10,15\n20 GOTO 20", 262.0),
        ("c64", "10 S=54272:POKE S+24,15:POKE S+6,240:POKE S+1,28:POKE S,49:POKE S+4,17\n20 GOTO 20", 440.0),
        ("vic20", "10 POKE 36878,15:POKE 36876,219\n20 GOTO 20", 444.0),
        ("pet", "10 POKE 59467,16:POKE 59466,15:POKE 59464,140\n20 GOTO 20", 440.0),
    ] {
        let desk = c64(listing);
        desk.run(&["a.bas", "--machine", machine, "--seconds", "1.5", "--wav", "a.wav"]);
        let wav = hound::WavReader::new(Cursor::new(desk.read("a.wav"))).unwrap();
        let rate = wav.spec().sample_rate;
        let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
        assert!((samples.len() as f64 / f64::from(rate) - 1.5).abs() < 0.05, "{machine}: {}", samples.len());
        let heard = pitch(&samples[samples.len() / 2..], rate);
        assert!((heard / wanted - 1.0).abs() < 0.01, "{machine}: {heard} Hz");
    }
}

#[test]
fn a_gif_keeps_the_machines_time() {
    let desk =
        c64("10 TI$=\"000000\":FOR C=0 TO 2:POKE 53280,C\n20 IF TI<60*C+60 THEN 20\n30 NEXT:POKE 53280,7");
    desk.run(&with(&["--gif", "a.gif"]));
    let gif = gif::Decoder::new(Cursor::new(desk.read("a.gif"))).unwrap();
    let frames: Vec<_> = gif.into_iter().map(Result::unwrap).collect();
    let hundredths: u16 = frames.iter().map(|frame| frame.delay).sum();
    assert!(
        (4..=10).contains(&frames.len()) && hundredths.abs_diff(400) < 20,
        "{} in {hundredths}",
        frames.len()
    );
}

#[test]
fn an_error_points_to_its_row() {
    let outcome = c64("Some prose.\n\n10 A=0\n20 PRINT 1/A").run(&with(&["--trace"]));
    assert!(outcome.status == 1 && outcome.stderr.contains("a.bas:4:1"), "{outcome:?}");
    assert!(outcome.stderr.contains("10 A=0\n20 PRINT 1/A\n"), "no trace: {outcome:?}");
}

#[test]
fn an_error_on_a_value_from_data_names_the_doubted_line_of_it() {
    let words = |listing: &str| c64(listing).run(&with(&[])).stderr;
    for last in ["32208,4", "32"] {
        let words =
            words(&format!("10 FOR I=0 TO 3:READ A\n20 POKE 832+I,A:NEXT\n30 DATA 1,2\n40 DATA {last}"));
        assert!(words.contains("0; see the DATA in line 40"), "{words}");
    }
    assert!(!words("10 PRINT 1/0\n20 READ A:POKE 832,A\n30 DATA 32208").contains("see the DATA"));
}

#[test]
fn a_run_that_ends_at_once_says_where_and_why() {
    let desk = Desk::new();
    let outcome = desk.write("WALK.txt", WALK).run(&["WALK.txt", "--machine", "ti83"]);
    let (_, last_words) = outcome.stderr.split_once("the program ended after").expect(&outcome.stderr);
    assert!(last_words.contains("at line 14") && last_words.contains("--suggested"), "{last_words}");
    assert_eq!(c64("10 PRINT 6*7").run(&with(&[])).stderr, "");
}

#[test]
fn a_written_program_is_offered_and_runs() {
    let desk = c64("10 OPEN 2,8,2,\"GAME,P,W\":FOR I=1 TO 12:READ B:PRINT#2,CHR$(B);:NEXT:CLOSE 2
20 DATA 1,8,9,8,10,0,153,52,50,0,0,0");
    let offer = desk.run(&with(&["--disk", "disk"])).stderr;
    let file = offer.split_once("typein ").expect(&offer).1.trim().trim_matches('\'');
    assert_eq!(desk.run(&[file]).stdout.trim(), "42");
}

#[test]
fn every_prompt_takes_a_program_and_runs_it() {
    for spec in typein_engine::models().map(|model| model.spec()) {
        let typed = if spec.family == "ti8x" { "6*7\n" } else { "10 PRINT 6*7\nRUN\n" };
        let outcome = Desk::new().pipe(typed, &["prompt", "--machine", spec.id]);
        assert!(outcome.status == 0 && outcome.stdout.contains("42"), "{}: {outcome:?}", spec.id);
    }
}

#[test]
fn the_games_are_listed_and_an_unknown_one_is_refused() {
    assert!(Desk::new().run(&["play"]).stdout.contains("towers"));
    let outcome = Desk::new().run(&["play", "chess"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("towers"), "{outcome:?}");
}

#[test]
fn explain_shows_the_views_and_their_warnings() {
    let desk = c64("10 LEVEL=3:D=PEEK(560)+256*PEEK(561):POKE D+29,1\n20 GOTO 20");
    let arguments = ["explain", "a.bas", "--machine", "atari", "--seconds", "2"];
    let text = desk.run(&arguments).stdout;
    assert!(
        ["20 GOTO 20", "CHR 2 LMS", "LEVEL", "warning: "].iter().all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(desk.report(&arguments)["views"]["variables"]["rows"][0], json!(["LEVEL", "3"]));
}
