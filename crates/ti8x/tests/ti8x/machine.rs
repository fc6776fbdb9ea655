//! The calculator as the front ends meet it: keys, pace, stops, the prompt and the look inside.

use typein_machine::testing::{Desk, assert_deterministic, program};
use typein_machine::{Disk, Key, Location, Model, Program, Script, Setup, Stop, View};
use typein_ti8x::{MODELS, TI83, TI84CE};

use crate::{number, run_on, variable};

#[test]
fn get_key_gives_the_place_of_each_key() {
    let mut desk = Desk::new(&TI83, "seq(getKey,K,1,9");
    desk.press("{Y=}{2ND}{LEFT}{CLEAR}a8 {ENTER}").run(1.0);
    assert_eq!(variable(&desk, "Ans"), "{11,21,24,45,41,73,102,105,0}");
}

#[test]
fn only_the_arrows_repeat() {
    for (key, counts) in [(Key::UP, 7.0..10.0), (Key::ENTER, 1.0..2.0)] {
        let mut desk = Desk::new(&TI83, "While 1:N+(0<getKey→N:End");
        desk.io.keys.press(key, 0);
        desk.run(1.0);
        assert!(counts.contains(&number(&desk, "N")), "{key:?}");
    }
}

#[test]
fn the_keypad_has_only_keys_that_exist() {
    let spec = TI83.spec();
    let keys =
        spec.keypad.iter().map(|row| Script::parse(&row.replace(' ', ""), spec.keys).unwrap().keys().count());
    assert_eq!(keys.sum::<usize>(), 50);
}

#[test]
fn on_breaks_a_loop_and_a_wait() {
    for listing in ["While 1:End", "Wait 99", "rand(999)"] {
        let mut desk = Desk::new(&TI84CE, listing);
        assert_eq!(desk.press("{WAIT 1}{ON}").run(60.0), Stop::End);
        assert!(desk.seconds() < 1.1, "{listing}");
    }
}

#[test]
fn statements_take_a_ti84s_time_at_the_ti83s_clock_rate() {
    const SLOWER: f64 = 15.0 / 6.0;
    for (body, milliseconds) in
        [("", 1.0), ("Pxl-On(1,1)", 2.7), ("Output(1,1,\"A\")", 4.2), ("Disp 1", 51.0)]
    {
        let seconds = run_on(&TI83, &format!("For(K,1,1000)\n{body}\nEnd")).seconds();
        assert!((seconds / milliseconds / SLOWER - 1.0).abs() < 0.12, "{body}: {seconds}");
    }
}

#[test]
fn an_error_names_its_program_and_line() {
    let parts = program(&TI83, &[("MAIN", "Disp 1\nprgmSUB"), ("SUB", "While 1\nReturn\nEnd"), ("X", "")]);
    assert_eq!(Desk::with(&TI83, &parts, &Setup::default(), Disk::default()).run(1.0), Stop::End);

    let parts = program(&TI83, &[("MAIN", "For(K,1,5)\nprgmSUB"), ("SUB", "0\n1/Ans")]);
    let mut desk = Desk::with(&TI83, &parts, &Setup::default(), Disk::default());
    assert_eq!(desk.run(1.0).fault().unwrap().location, Some(Location { unit: Some("SUB".into()), line: 2 }));
    assert_eq!(desk.screen(), ["ERR:DIVIDE BY 0", "1:Quit", "2:Goto"]);
    let stack = desk.machine.view(View::Stack).unwrap().rows;
    assert_eq!(stack, [["2", "prgmSUB"], ["1", "For K to 5 by 1"], ["2", "prgmMAIN"]]);
}

#[test]
fn what_is_lacking_is_named() {
    for (listing, named) in [
        ("Asm(prgmX", "Z80"),
        ("real(0,1", "Z80"),
        ("det(5", "Z80"),
        ("BackgroundOn Image1", "image"),
        ("Σ(K,K,1,ᴇ12", "hour"),
    ] {
        let stop = Desk::new(&TI84CE, listing).run(1.0);
        assert!(
            matches!(&stop, Stop::Unsupported(fault) if fault.message.contains(named)),
            "{listing}: {stop:?}"
        );
    }
}

#[test]
fn the_probe_halts_before_a_line_and_traces() {
    let mut desk = Desk::new(&TI83, "For(K,1,2)\nK→A:K→B\nEnd");
    desk.io.probe.breakpoints.insert(2);
    desk.io.probe.trace = Some(Vec::new());
    assert_eq!([desk.run(1.0), desk.run(1.0)], [Stop::Break, Stop::Break]);
    assert_eq!((desk.machine.location(), number(&desk, "B")), (Some(2.into()), 1.0));
    assert_eq!(desk.run(1.0), Stop::End);
    assert_eq!(desk.io.probe.trace, Some(vec![1, 2, 3, 2, 3]));
}

#[test]
fn the_setup_decides_chance_the_date_and_what_comes_first() {
    let setup = Setup { seed: 7, date: 1_700_000_000, before: vec!["rand→A".into()], ..Setup::default() };
    let mut desk =
        Desk::with(&TI83, &program(&TI83, &[("P", "7→rand:Disp A=rand,getDate")]), &setup, Disk::default());
    desk.run(1.0);
    assert!(desk.output().ends_with("1\n{2023 11 14}\n"), "{}", desk.output());
}

fn at_prompt(program: &Program) -> Desk {
    Desk::with(&TI84CE, program, &Setup { prompt: true, ..Setup::default() }, Disk::default())
}

#[test]
fn the_prompt_calculates_and_runs_programs() {
    let mut desk = at_prompt(&program(&TI84CE, &[("HI", "Disp \"HELLO\"")]));
    assert_eq!(desk.press("2->a{ENTER}ans*a{ENTER}{ENTER}1/0{ENTER}1{PRGM}1{ENTER}").run(9.0), Stop::Input);
    assert_eq!(desk.output(), "2\n4\n8\nERROR: DIVIDE BY 0\nHELLO\nDone\n");
}

#[test]
fn a_program_is_typed_in_mended_and_kept() {
    let mut desk = at_prompt(&Program::default());
    desk.press("program:two{ENTER}disp 1/0{ENTER}{ENTER}{ENTER}2{BACKSPACE}2{2ND}{MODE}{ENTER}").run(9.0);
    assert_eq!(desk.output(), "ERROR: DIVIDE BY 0\n.5\nDone\n");
    desk.machine.save(&mut desk.io.disk);
    assert!(desk.io.disk.read("TWO.8xp").is_some());
}

#[test]
fn slicing_forking_and_watching_change_nothing() {
    for &model in MODELS {
        for game in model.games() {
            let start = || {
                let mut desk = Desk::game(model, game.name);
                desk.press("2{WAIT .3}1{ENTER}{HOLD UP 2}1{ENTER}.5{ENTER}");
                desk
            };
            assert_deterministic(start, 9.0);
        }
    }
}
