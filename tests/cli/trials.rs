//! `check --play` and `--gallery`, and what a run says of an excerpt.

use serde_json::json;

use crate::desk::Desk;

const LIFT: &str = "10 DIM F(3):PRINT \"FLOOR (1-4)\";\n20 INPUT N\n30 PRINT F(N):GOTO 20\n";

#[test]
fn a_trial_reports_keys_that_replay_its_fault() {
    let desk = Desk::new();
    desk.write("lift.bas", LIFT);
    let report = desk.report(&["check", "--play", "--machine", "c64", "lift.bas"]);
    let trial = &report["trial"];
    assert_eq!((&trial["verdict"], &trial["keys"]), (&json!("fails"), &json!("4{ENTER}")));
    assert_eq!((&report["findings"][0]["line"], &report["state"]), (&json!(30), &json!("doubtful")));
    let replay = desk.report(&["run", "--headless", "--machine", "c64", "lift.bas", "--keys", "4{ENTER}"]);
    assert_eq!(replay["error"], trial["error"]);
    assert!(desk.report(&["check", "--machine", "c64", "lift.bas"]).get("trial").is_none());
}

#[test]
fn a_calculator_program_is_tried_with_the_subprograms_beside_it() {
    let desk = Desk::new();
    desk.write("MAIN.txt", "ClrHome\nprgmGREET\nDisp 2").write("GREET.txt", "Disp \"HELLO\"\nDisp 1");
    let both = desk.run(&["check", "--play", "--machine", "ti83", "."]).stdout;
    assert!(both.ends_with("Trials: finishes 2\n"), "{both}");
    let alone = desk.run(&["check", "--play", "--machine", "ti83", "MAIN.txt"]).stdout;
    assert!(alone.contains("not the whole program: prgmGREET is missing"), "{alone}");
}

#[test]
fn the_gallery_is_one_page_in_which_a_listings_text_stays_text() {
    let desk = Desk::new();
    desk.write("lift.bas", LIFT)
        .write("hello.bas", "10 REM HELLO <IMG SRC=X> {} AGAIN\n20 PRINT \"HI\":POKE 53280,0\n");
    let outcome = desk.run(&["check", ".", "--machine", "c64", "--gallery", "out"]);
    assert!(outcome.stderr.contains("index.html"), "{outcome:?}");
    let page = String::from_utf8(desk.read("out/index.html")).unwrap();
    assert_eq!(page.matches("data:image/png").count(), 2);
    for part in ["HELLO &lt;IMG SRC=X&gt; {} AGAIN", "<b>finishes</b>", "<b>fails</b>", "Line 30"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn the_gallery_never_replaces_an_input() {
    let desk = Desk::new();
    desk.write("index.html", LIFT);
    assert_eq!(desk.run(&["check", "index.html", "--gallery", "."]).status, 2);
    assert_eq!(desk.read("index.html"), LIFT.as_bytes());
}

#[test]
fn a_run_of_an_excerpt_names_what_is_missing_and_the_whole_game() {
    let desk = Desk::new();
    let page = "Flappy Bird on a TI-84 Plus CE\n\nThis draws the pipes of Flappy Bird:\n\n\
        :ClrHome\n:For(C,1,4)\n:Output([H](1,C),C,\"I\")\n:End\n";
    let told = desk.write("page.txt", page).run(&["run", "--headless", "page.txt"]).stderr;
    let wanted = "This is an excerpt: it reads [H], which nothing here creates.\n\
        For a whole game of this kind: typein play flappy\n";
    assert!(told.ends_with(wanted), "{told}");
}
