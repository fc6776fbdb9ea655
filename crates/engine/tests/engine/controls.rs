//! Keys, joysticks, paddles and paste.

use typein_engine::{Command, HostKey, Request, State, Stroke, models};
use typein_machine::Stop;

use crate::person::Person;

fn echo(machine: &str) -> Person {
    let listing = match machine {
        "ti83" | "ti84ce" => "Input Str1\nDisp Str1\nPause",
        "atari" | "atari-turbo" => "10 DIM A$(99):INPUT A$:PRINT A$\n20 GOTO 20",
        _ => "10 INPUT A$\n20 PRINT A$\n30 GOTO 30",
    };
    let mut person = Person::at(machine, listing);
    person.wait(1.0).take_output();
    person
}

#[test]
fn typing_reaches_every_machine() {
    for machine in models().map(|model| model.spec().id) {
        assert_eq!(echo(machine).types("hello\n").wait(1.0).words(), ["HELLO"], "{machine}");
    }
}

#[test]
fn typing_in_a_terminal_reaches_every_machine() {
    for machine in models().map(|model| model.spec().id) {
        let mut person = echo(machine);
        for key in "hello".chars().map(HostKey::Char).chain([HostKey::Enter]) {
            person.key_typed(key.into());
            person.wait(0.09);
        }
        assert_eq!(person.wait(1.0).words(), ["HELLO"], "{machine}");
    }
}

#[test]
fn a_paste_loses_nothing_and_typing_waits_for_it() {
    for machine in models().map(|model| model.spec().id) {
        let mut person = echo(machine);
        person.paste("AABBCCDD11223");
        assert_eq!(person.tap(HostKey::Enter).wait(5.0).words(), ["AABBCCDD11223"], "{machine}");
    }
}

#[test]
fn text_that_a_program_cannot_see_does_not_block_the_keyboard() {
    let mut person =
        Person::at("c64", "10 POKE 56334,0:POKE 56320,253\n20 IF PEEK(56321) AND 4 THEN 20\n30 PRINT 1");
    person.paste("P");
    assert_eq!(person.wait(2.0).types("a").wait(0.5).words(), ["1"]);
}

#[test]
fn a_key_is_in_the_machine_after_one_frame() {
    for (machine, address, code) in [("c64", 197, 10), ("atari", 764, 63)] {
        let mut person = Person::at(machine, "10 PRINT\n20 GOTO 20");
        person.wait(1.0).key_down(1, HostKey::Char('a').into());
        assert_eq!(person.frames(1).machine().peek(address), Some(code), "{machine}");
    }
}

#[test]
fn keys_typed_ahead_of_a_slow_turn_wait_for_it() {
    let listing =
        "10 CALL KEY(3,K,S)\n20 IF S=0 THEN 10\n30 PRINT CHR$(K)\n40 FOR I=1 TO 700\n50 NEXT I\n60 GOTO 10";
    assert_eq!(Person::at("ti99", listing).wait(1.0).types("2131").wait(12.0).words(), ["2", "1", "3", "1"]);
}

const STICKS: &str =
    "10 A=STICK(0):B=STICK(1):C=STRIG(0):D=A*1000+B*10+C\n20 IF D<>E THEN E=D:PRINT D\n30 GOTO 10";

#[test]
fn arrows_and_space_are_the_joystick_and_wasd_the_second() {
    let mut person = Person::at("atari", STICKS);
    person.wait(1.0).take_output();
    for (key, reading) in
        [(HostKey::Left, "11151"), (HostKey::Char(' '), "15150"), (HostKey::Char('w'), "15141")]
    {
        assert_eq!(person.hold(key, 0.5).wait(0.5).words(), [reading, "15151"]);
    }
    assert_eq!(person.machine().peek(764), Some(255), "a joystick's key was typed as well");
    person.command(Command::SwapJoysticks);
    assert_eq!(person.hold(HostKey::Left, 0.5).words(), ["15111"]);
}

#[test]
fn the_arrows_go_to_whichever_port_is_read() {
    for port in [56320, 56321] {
        let mut person = Person::at("c64", &format!("10 IF PEEK({port}) AND 1 THEN 10\n20 PRINT \"UP\""));
        assert_eq!(person.wait(1.0).hold(HostKey::Up, 0.2).words(), ["UP"], "{port}");
    }
}

#[test]
fn a_tap_waits_for_a_slow_program_to_look() {
    let listing = "10 FOR I=1 TO 200:NEXT I\n20 IF STICK(0)=15 THEN 10\n30 PRINT STICK(0)";
    assert_eq!(Person::at("atari", listing).wait(1.2).tap(HostKey::Right).wait(1.0).words().len(), 1);
}

#[test]
fn the_mouse_is_a_paddle() {
    let mut person = Person::at("atari", "10 IF PTRIG(0) THEN 10\n20 PRINT PADDLE(0)");
    person.wait(0.5).move_mouse(1.0, 0.0);
    person.wait(0.1).set_mouse_button(0, true);
    assert!(person.wait(0.5).words()[0].parse::<u8>().unwrap() < 5, "right is the low end");
}

#[test]
fn every_machine_has_a_break_key() {
    for spec in models().map(|model| model.spec()) {
        let mut person =
            Person::at(spec.id, if spec.family == "ti8x" { "While 1\nEnd" } else { "10 GOTO 10" });
        let key = spec.keys.iter().find(|key| key.interrupts).unwrap();
        let host = HostKey::named(&key.host.replace("Esc", "Escape")).unwrap();
        person.command(Command::Step);
        person.command(Command::Resume);
        assert!(matches!(person.wait(0.5).tap(host).wait(1.0).state(), State::Over(_)), "{}", spec.id);
    }
}

#[test]
fn a_program_that_ends_stays_up_until_a_key() {
    let mut person = Person::at("c64", "10 PRINT \"BYE\"");
    person.wait(0.4).tap(HostKey::Char('x'));
    assert_eq!((person.state().clone(), person.take_requests()), (State::Over(Stop::End), vec![]));
    person.wait(1.0).key_down(1, Stroke { control: true, ..HostKey::Char('c').into() });
    person.tap(HostKey::Char('x'));
    assert_eq!(person.take_requests(), [Request::Copy("BYE".into()), Request::Quit]);
}

#[test]
fn a_program_that_was_only_written_is_offered() {
    let listing = "10 OPEN 2,8,2,\"GAME,P,W\":FOR I=1 TO 12:READ B:PRINT#2,CHR$(B);:NEXT:CLOSE 2
20 DATA 1,8,9,8,10,0,153,52,50,0,0,0";
    let mut person = Person::at("c64", listing);
    assert!(person.wait(2.0).guide().row(80).text().contains("Enter run it"));
    assert_eq!(person.tap(HostKey::Enter).wait(1.0).words(), ["42"]);
}
