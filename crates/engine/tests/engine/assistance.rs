//! What a newcomer gets from a listing that stalls, is incomplete, or will not wait for them.

use typein_engine::{
    Command, Contents, Excerpt, HostKey, Loaded, Options, Request, Settings, Source, State, Stroke,
};
use typein_machine::{Disk, Kind, Stop};

use crate::person::{Person, load};

/// It needs a direction to start with, and then runs into an edge.
const ROVER: &str = "ClrHome\n8→C\nRepeat C=B\nC→B\ngetKey\nIf Ans\nAns→W\nIf W=24\nC-1→C\nIf W=26\nC+1→C\n\
    Output(4,C,\"*\")\nFor(T,1,90)\nEnd\nEnd";

const FRAGMENTS: &str = "Clearing a minefield\n\nMy Minesweeper for the TI-84 Plus CE starts like this:\n\n\
    :ClrHome\n:Disp \"WAIT\"\n:prgmLAY\n:Disp \"READY\"\n\n\
    Much later, when Minesweeper is lost, this shows the field:\n\n\
    :ClrHome\n:For(R,1,8)\n:For(C,1,8)\n:Output(R,C,[F](R,C))\n:End\n:End\n";

fn with_control(character: char) -> Stroke {
    Stroke { control: true, ..HostKey::Char(character).into() }
}

fn article(text: &str) -> Loaded {
    Loaded::read("page.txt", text.as_bytes(), &Options::default()).unwrap()
}

#[test]
fn a_program_that_stalls_runs_with_its_suggestions_until_one_key_goes_back() {
    let mut person = Person::at("ti83", ROVER);
    assert!(person.rescue().is_some() && person.loaded().main().listing.text().starts_with("26→W"));
    assert!(person.guide().row(80).text().contains("Ctrl+Z as printed"));
    person.command(Command::Restart);
    assert!(person.rescue().is_some());

    person.key_down(1, with_control('z'));
    assert_eq!((person.rescue(), person.loaded().main().listing.text().trim()), (None, ROVER));
}

#[test]
fn a_program_that_plays_as_printed_is_left_so() {
    let person = Person::at("ti83", &ROVER.replace("Repeat C=B", "While 1"));
    assert!(person.has_suggestions() && person.rescue().is_none());
    assert_eq!(
        Person::with(load("ti83", ROVER), Settings { rescue: false, ..Settings::default() }).rescue(),
        None
    );
}

#[test]
fn what_an_earlier_run_left_does_not_keep_the_suggestions_away() {
    let mut earlier = Person::at("ti83", "25→W");
    let disk: Disk = earlier.wait(1.0).disk().clone();
    assert!(
        typein_engine::Session::new(load("ti83", ROVER), Settings::default(), disk)
            .unwrap()
            .rescue()
            .is_some()
    );
}

#[test]
fn a_game_that_will_not_wait_is_held_for_a_key_and_an_arrow_steers_it() {
    let mut person = Person::at("ti83", ROVER);
    assert!(person.wait(5.0).is_waiting() && person.seconds() < 0.5);
    assert!(person.guide().status.starts_with("Press a key to start") && !person.run().io.keys.was_read());
    person.tap(HostKey::Left).wait(5.0);
    assert!(
        person
            .machine()
            .view(typein_machine::View::Variables)
            .unwrap()
            .rows
            .contains(&vec!["C".into(), "0".into()])
    );
    assert!(person.guide().status.starts_with("ERR:DOMAIN: it went off the edge"), "{:?}", person.guide());
}

#[test]
fn a_program_that_waits_by_itself_is_not_held() {
    for listing in
        ["10 PRINT 1\n20 GET K$:IF K$=\"\" THEN 20", "10 INPUT A", "10 GET K$:FOR I=1 TO 3000:NEXT:INPUT A"]
    {
        assert!(!Person::at("c64", listing).wait(1.0).is_waiting(), "{listing}");
    }
}

#[test]
fn an_excerpt_says_what_it_and_its_siblings_lack() {
    let (sources, options) =
        ([Source::open(0, "page.txt", FRAGMENTS.as_bytes(), None).unwrap()], Options::default());
    let contents = Contents::of(&sources, &options).unwrap();
    let loaded = contents.load(2).unwrap();
    assert_eq!(Vec::from_iter(loaded.findings().map(|f| (f.kind, f.was.as_str()))), [(Kind::Suspect, "[F]")]);
    assert_eq!(
        Excerpt::of(&loaded).unwrap().message(),
        "this is an excerpt: it reads [F], which nothing here creates"
    );
    let message = Excerpt::in_contents(&contents, &loaded).unwrap().message();
    assert!(
        message.contains("excerpts") && message.ends_with("creates, and prgmLAY is missing"),
        "{message}"
    );
}

#[test]
fn a_missing_label_is_named_beside_a_missing_program() {
    let message = Excerpt::of(&load("ti83", "prgmLAY\nGoto 7")).unwrap().message();
    assert!(message.ends_with("prgmLAY and label 7 are missing"), "{message}");
}

#[test]
fn one_key_asks_for_the_whole_game() {
    let mut person = Person::with(article(FRAGMENTS), Settings::default());
    assert!(matches!(person.wait(2.0).state(), State::Over(Stop::Error(_))));
    assert!(person.guide().row(80).text().contains("Enter whole game"), "{:?}", person.guide());
    assert_eq!(person.tap(HostKey::Enter).take_requests(), [Request::Play("minesweeper")]);
}

#[test]
fn machine_code_that_reads_what_basic_was_to_poke_is_part_of_a_series() {
    let text = "Dice for the Commodore 64\n\nBASIC will leave the throw in $0340. Here is the code that shows it:\n\n\
        *=$C000\nLDA $0340\nORA #$30\nJSR $FFD2\nRTS\n\nThe rest follows next month.\n";
    let excerpt = Excerpt::of(&article(text)).unwrap();
    let wanted = "this is one part of a series: it reads $0340, which nothing here creates; \
        the article has “BASIC will leave the throw in $0340”";
    assert_eq!((excerpt.message().as_str(), excerpt.offer()), (wanted, None));
}

#[test]
fn a_whole_program_with_a_slip_is_no_excerpt() {
    let text = "Invaders, for the Commodore 64\n\n10 PRINT S\n20 IF S THEN 90\n\nMore invaders next month.\n";
    assert!(Excerpt::of(&article(text)).is_none());
}
