//! Pace, the first wait, fast-forward, rewinding, and what rewinding does to the disk.

use typein_engine::{Command, HostKey, Loaded, Request, Settings, State, games, models};
use typein_machine::{Frame, testing};

use crate::person::{Person, load};

const COUNTER: &str = "10 PRINT I:I=I+1:GOTO 10";

/// The machine's seconds that pass while `act` is done.
fn passing(person: &mut Person, act: impl FnOnce(&mut Person) -> &mut Person) -> f64 {
    let before = person.seconds();
    (act(person).seconds() - before).round()
}

#[test]
fn the_pace_is_steady_under_an_uneven_host() {
    for machine in ["c64", "atari"] {
        let mut person = Person::at(machine, COUNTER);
        [0.001, 0.03, 0.009, 0.06].repeat(300).into_iter().for_each(|elapsed| person.advance(elapsed));
        assert!((person.seconds() - 30.0).abs() < 0.05, "{machine}: {}", person.seconds());
    }
}

#[test]
fn pause_speed_and_fast_forward_set_the_pace() {
    let mut person = Person::with(load("c64", COUNTER), Settings { speed: 2.0, ..Settings::default() });
    assert_eq!(passing(&mut person, |person| person.wait(1.0)), 2.0);
    assert_eq!(passing(&mut person, |person| person.tap(HostKey::F(10)).wait(1.0)), 0.0);
    assert_eq!(passing(&mut person, |person| person.types("- ").wait(1.0)), 1.0);
    assert_eq!(passing(&mut person, |person| person.tap(HostKey::PageDown).wait(1.0)), 10.0);
    assert_eq!(passing(&mut person, |person| person.tap(HostKey::PageDown).wait(1.0)), 1.0);
}

#[test]
fn the_first_wait_is_skipped_but_counted() {
    let mut person = Person::at("c64", "10 FOR I=1 TO 9000:NEXT\n20 PRINT \"HI\":FOR I=1 TO 9000:NEXT");
    assert_eq!(person.wait(0.3).screen_text(), "HI");
    assert!(person.seconds() > 8.0 && *person.wait(3.0).state() == State::Running);
}

#[test]
fn an_opening_tune_is_heard_whole_and_at_its_pitch() {
    let settings = Settings { sample_rate: Some(48_000), ..Settings::default() };
    let mut person = Person::with(load("ti99", "10 CALL SOUND(1000,440,0)\n20 GOTO 20"), settings);
    let sound = person.wait(3.0).take_sound();
    assert!(sound.len().abs_diff(3 * 48_000) < 1000, "{}", sound.len());
    assert!(sound.iter().filter(|sample| sample.abs() > 1000).count() > 45_000);
    assert!((testing::pitch(&sound, 48_000) - 440.0).abs() < 5.0);
}

#[test]
fn the_time_limit_ends_the_session() {
    let mut person =
        Person::with(load("c64", COUNTER), Settings { seconds: Some(1.0), ..Settings::default() });
    assert_eq!(person.wait(2.0).take_requests(), [Request::Quit]);
    assert!((person.seconds() - 1.0).abs() < 0.01);
}

/// Plays for four seconds with the same keys at the same frames, and gives each frame.
fn perform(person: &mut Person) -> Vec<Frame> {
    let keys = [
        HostKey::Enter,
        HostKey::Char('N'),
        HostKey::Char('1'),
        HostKey::Left,
        HostKey::Char(' '),
        HostKey::Up,
    ];
    let mut frames = Vec::new();
    for key in keys {
        person.key_down(1, key.into());
        frames.extend((0..10).map(|_| person.frames(1).frame().clone()));
        person.key_up(1);
        frames.extend((0..30).map(|_| person.frames(1).frame().clone()));
    }
    frames
}

/// Gives the frames that were played twice.
fn assert_replays(name: &str, loaded: Loaded) -> Vec<Frame> {
    let mut person = Person::with(loaded, Settings::default());
    person.wait(5.0).command(Command::Rewind);
    let start = person.seconds();
    let first = perform(&mut person);
    while person.seconds() > start {
        person.command(Command::Rewind);
    }
    assert_eq!(person.seconds(), start, "{name}");
    assert!(perform(&mut person) == first, "{name} played differently");
    first
}

#[test]
fn rewinding_and_replaying_gives_the_same_frames_on_every_machine() {
    for spec in models().map(|model| model.spec()) {
        let listing = match spec.family {
            "ti99" => "10 RANDOMIZE\n20 CALL KEY(0,K,S)\n30 PRINT K;RND\n40 GOTO 20",
            "ti8x" => "While 1\nDisp getKey+rand\nEnd",
            "atari" => "10 PRINT PEEK(764);RND(0);STICK(0):GOTO 10",
            _ => "10 GET A$:PRINT A$;RND(0);TI:GOTO 10",
        };
        let frames = assert_replays(spec.id, load(spec.id, listing));
        assert!(frames.iter().any(|frame| *frame != frames[0]), "{} showed nothing", spec.id);
    }
}

#[test]
fn rewinding_and_replaying_gives_the_same_frames_in_every_game() {
    for (model, game) in games() {
        assert_replays(game.name, Loaded::game(model, game));
    }
}

#[test]
fn holding_the_key_rewinds_through_a_minute() {
    let mut person = Person::at("pet", COUNTER);
    assert!(person.wait(100.0).hold(HostKey::PageUp, 30.0).seconds() < 40.0);
    assert_eq!(passing(&mut person, |person| person.wait(1.0)), 1.0);
}

#[test]
fn rewinding_takes_nothing_off_the_disk_and_a_restart_finds_it() {
    let listing = "10 OPEN 2,8,2,\"BEST,S,R\":GET#2,A$:CLOSE 2:PRINT \"<\"A$\">\"
20 GET K$:IF K$=\"\" THEN 20
30 OPEN 2,8,2,\"@0:BEST,S,W\":PRINT#2,K$:CLOSE 2:GOTO 20";
    let mut person = Person::at("c64", listing);
    person.wait(3.0).types("7").wait(1.0).hold(HostKey::PageUp, 3.0).wait(2.0).take_output();
    assert_eq!(person.run().saved_disk().files().count(), 0);
    assert_eq!(Vec::from_iter(person.disk().files().map(|(_, bytes)| bytes)), [b"7\r"]);
    person.command(Command::Restart);
    assert_eq!(person.wait(2.0).words(), ["<7>"]);
}

#[test]
fn a_save_outlasts_a_rewind_and_a_store_into_the_same_list() {
    let listing = "SetUpEditor ʟGAME\n4→dim(ʟGAME)\nDisp ʟGAME(1),ʟGAME(4)\nWhile 1\ngetKey→K
If K=92:5→ʟGAME(1)\nIf K=93:7→ʟGAME(4)\nEnd";
    let mut person = Person::at("ti84ce", listing);
    person
        .wait(3.0)
        .types("2")
        .wait(1.0)
        .hold(HostKey::PageUp, 0.5)
        .wait(0.5)
        .types("1")
        .wait(0.5)
        .take_output();
    person.command(Command::Restart);
    assert_eq!(person.wait(1.0).words(), ["5", "7"]);
}

#[test]
fn a_restart_is_a_new_game_unless_the_seed_is_fixed() {
    for reseed in [false, true] {
        let mut person =
            Person::with(load("atari", "10 PRINT RND(0)"), Settings { reseed, ..Settings::default() });
        let first = person.wait(1.0).words();
        assert_eq!(person.types("r").wait(1.0).words() != first, reseed);
    }
}
