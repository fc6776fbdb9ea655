//! Trial plays, on every family.

use typein_engine::{
    Controls, Disk, Effort, Loaded, Options, Run, Stall, Start, Trial, Verdict, failure_finding, games,
};
use typein_machine::{Key, Kind, Setup};

use crate::person::load;

fn trial(machine: &str, listing: &str) -> Trial {
    Trial::of(&load(machine, listing), Effort::BRIEF).unwrap()
}

fn fault_line(trial: &Trial) -> Option<u32> {
    Some(trial.verdict.fault()?.location.as_ref()?.line)
}

/// Each fails on its last line, after a word at the prompt and then the key R three times.
const LOCKED: [(&str, &str); 4] = [
    (
        "c64",
        "10 INPUT \"WORD\";W$:IF W$<>\"OPEN\" THEN 10\n20 GET K$:IF K$<>\"R\" THEN 20\n30 N=N+1:IF N<3 THEN 20\n40 RETURN",
    ),
    (
        "atari",
        "5 DIM W$(9)\n10 INPUT W$:IF W$<>\"OPEN\" THEN 10\n20 IF PEEK(764)<>40 THEN POKE 764,255:GOTO 20\n\
         30 POKE 764,255:N=N+1:IF N<3 THEN 20\n40 RETURN",
    ),
    (
        "ti99",
        "10 INPUT W$\n15 IF W$<>\"OPEN\" THEN 10\n20 CALL KEY(0,K,S)\n25 IF K<>82 THEN 20\n30 N=N+1\n35 IF N<3 THEN 20\n\
         40 RETURN",
    ),
    ("ti83", "Repeat Str1=\"OPEN\"\nInput Str1\nEnd\nFor(N,1,3)\nRepeat getKey=75\nEnd\nEnd\nDisp 1/0"),
];

#[test]
fn a_fault_behind_a_password_and_keys_is_found_and_its_keys_replay_it() {
    for (machine, listing) in LOCKED {
        let loaded = load(machine, listing);
        let trial = Trial::of(&loaded, Effort::FULL).unwrap();
        let last = loaded.main().listing.lines.last().map(|line| line.number);
        assert_eq!((trial.verdict.name(), fault_line(&trial)), ("fails", last), "{machine}");
        assert_eq!(trial.lines_run, trial.lines, "{machine}");

        let start = Start { setup: Setup { seed: trial.seed, ..Setup::default() }, ..Start::default() };
        let mut run = Run::start(&loaded, &start, Disk::default()).unwrap();
        run.press(&trial.keys).unwrap();
        assert_eq!(run.run_until(3600.0).fault(), trial.verdict.fault(), "{machine}: {}", trial.keys);
    }
}

#[test]
fn the_keys_of_a_fault_are_only_those_that_it_needs() {
    assert_eq!(trial("c64", LOCKED[0].1).keys, "OPEN{ENTER}RRR");
}

#[test]
fn a_trial_is_the_same_every_time() {
    let listing = "10 PRINT RND(-TI)\n20 GET K$:IF K$=\"\" THEN 20\n30 IF RND(1)<.99 THEN 10\n40 NEXT";
    assert_eq!(trial("c64", listing), trial("c64", listing));
}

#[test]
fn each_verdict_is_given() {
    for (listing, verdict) in [
        ("10 PRINT \"HI\"", Verdict::Finishes),
        ("10 FOR I=1 TO 2000:PRINT I:NEXT", Verdict::Finishes),
        (
            "10 POKE 54296,15:POKE 54278,240:POKE 54273,30:POKE 54276,33:FOR I=1 TO 999:NEXT",
            Verdict::Finishes,
        ),
        ("10 INPUT A:PRINT A", Verdict::Plays),
        ("10 GET K$:IF K$=\"\" THEN 10\n20 PRINT K$", Verdict::Plays),
        ("10 A=1", Verdict::Stalls(Stall::Blank)),
        ("10 POKE 53265,0:PRINT \"HI\"\n20 GOTO 20", Verdict::Stalls(Stall::Blank)),
        ("10 FOR I=1 TO 20:GET K$:PRINT K$;\"*\":NEXT", Verdict::Stalls(Stall::OverAtOnce)),
    ] {
        assert_eq!(Trial::of(&load("c64", listing), Effort::FULL).unwrap().verdict, verdict, "{listing}");
    }
    assert_eq!(trial("ti83", "Asm(prgmFAST)").verdict.name(), "unsupported");
}

#[test]
fn remarks_and_data_are_not_counted() {
    let trial = trial("c64", "10 REM ONE\n20 READ A:PRINT A:END\n30 DATA 1\n40 PRINT \"NEVER\":REM");
    assert_eq!((trial.lines_run, trial.lines), (1, 2));
}

#[test]
fn a_guessing_game_is_won_and_a_joystick_is_steered() {
    let guess = "10 S=INT(RND(1)*1000000)\n20 INPUT G:IF G<>S THEN 20\n30 PRINT \"YES\"";
    let steer = "10 GRAPHICS 3:COLOR 1:PLOT 1,1\n20 IF STICK(0)=7 THEN X=X+1\n30 IF X<9 OR STRIG(0) THEN 20\n40 PRINT X";
    for trial in [trial("c64", guess), trial("atari", steer)] {
        assert_eq!((trial.verdict, trial.lines_run), (Verdict::Plays, trial.lines));
    }
}

#[test]
fn an_error_is_blamed_on_an_answer_only_if_the_program_did_not_invite_it() {
    let asking = |prompt| format!("10 DIM A(4)\n20 INPUT \"{prompt}\";N:M=N\n30 PRINT A(M):GOTO 20");
    assert_eq!(trial("c64", &asking("WHICH")).verdict, Verdict::Plays);
    assert_eq!(trial("c64", &asking("WHICH (1-4)")).verdict, Verdict::Plays);
    assert_eq!(fault_line(&trial("c64", &asking("WHICH (1-5)"))), Some(30));
    assert_eq!(trial("atari", "10 PRINT \"AGE\";:INPUT A:PRINT 100/A:GOTO 10").verdict, Verdict::Plays);
}

#[test]
fn a_last_line_that_some_answers_get_past_is_not_at_fault() {
    let trial = Trial::of(&load("c64", "10 INPUT N\n20 PRINT SQR(N-5)"), Effort::FULL).unwrap();
    assert_eq!(trial.verdict, Verdict::Plays);
}

#[test]
fn an_answer_is_followed_into_the_functions_that_read_it() {
    let listing = "10 DEF FNR(X)=X/(N-2)\n20 INPUT N\n30 PRINT FNR(1):GOTO 20";
    assert_eq!(trial("c64", listing).verdict, Verdict::Plays);
}

#[test]
fn asking_for_a_saved_game_that_is_not_there_is_no_fault() {
    let listing = "10 DIM A$(1):INPUT A$\n20 IF A$=\"L\" THEN OPEN #1,4,0,\"D:SAVED\"\n30 PRINT A$:GOTO 30";
    assert_eq!(trial("atari", listing).verdict, Verdict::Plays);
}

#[test]
fn a_line_that_no_answer_gets_past_is_at_fault() {
    assert_eq!(fault_line(&trial("c64", "10 INPUT N\n20 PRINT A(ABS(N)+11)\n30 GOTO 10")), Some(20));
}

#[test]
fn a_failure_is_blamed_on_the_doubtful_line_that_its_value_came_from() {
    let loaded = load("c64", "10 PRINT \"HI\":W=300-Q\n20 V=7\n30 POKE 1024,W");
    let (_, finding) = failure_finding(&loaded, &Trial::of(&loaded, Effort::BRIEF).unwrap()).unwrap();
    assert_eq!((finding.kind, finding.line), (Kind::Suspect, Some(10)));
    assert!(finding.why.contains("ILLEGAL QUANTITY"), "{}", finding.why);
}

#[test]
fn leaving_a_calculators_screen_is_told_from_other_domain_errors() {
    assert!(trial("ti83", "Pxl-On(63,1)").diagnosis.unwrap().contains("edge of the screen"));
    assert!(trial("ti84ce", "Output(11,1,0)").diagnosis.unwrap().contains("edge of the screen"));
    assert_eq!(trial("ti83", "Pxl-On(1.5,1)").diagnosis, None);
}

#[test]
fn every_built_in_game_plays() {
    for (model, game) in games() {
        let trial = Trial::of(&Loaded::game(model, game), Effort::millis(200)).unwrap();
        assert_eq!(trial.verdict, Verdict::Plays, "{}: {}", game.name, trial.keys);
    }
}

#[test]
fn the_controls_are_what_the_program_answers() {
    let controls = |machine, listing| Controls::of(&load(machine, listing)).unwrap();
    let arrows = "5→X\nWhile 1\nOutput(1,X,\"O\")\ngetKey→K\nmax(1,min(9,X+(K=26)-(K=24)))→X\nEnd";
    assert_eq!(
        controls("ti83", arrows),
        Controls { keys: vec![Key::LEFT, Key::RIGHT], ..Controls::default() }
    );
    let letters = "10 GET K$:IF K$=\"Z\" THEN PRINT 1\n20 IF K$=\"M\" THEN PRINT 2\n30 GOTO 10";
    assert_eq!(controls("c64", letters).keys, [Key::Char('Z'), Key::Char('M')]);
    assert_eq!(
        controls("atari", "10 PRINT STICK(0):GOTO 10"),
        Controls { joystick: true, ..Controls::default() }
    );
    assert!(controls("ti99", "10 INPUT A\n20 PRINT A").typing);
}

#[test]
fn of_two_close_readings_the_one_that_plays_is_taken() {
    let options = Options { machine: typein_engine::model("c64"), ..Options::default() };
    let listing = |least: &str| {
        let page = format!("10 DIM A(999)\n20 FOR I=1 TO 15S:A(I)=I:NEXT\n30 PRINT SQR(I-({least}))");
        Loaded::read("PROG", page.as_bytes(), &options).unwrap().main().listing.text()
    };
    assert!(listing("49+49").contains("TO 155:"));
    assert!(listing("79+79").contains("TO 158:"));
}
