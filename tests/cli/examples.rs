//! The files in `examples/`.

use typein_engine::machine::View;
use typein_engine::machine::testing::assert_prefixes_live;
use typein_engine::{Disk, Loaded, Options, Run, Start};

use crate::desk::Desk;

const STARLIFT: &str = include_str!("../../examples/starlift.bas");

#[test]
fn the_lighthouse_is_repaired_and_runs() {
    let desk = Desk::new();
    desk.write("lighthouse.txt", include_str!("../../examples/lighthouse.txt"));
    let report = desk.report(&["lighthouse.txt", "--headless", "--seconds", "5"]);
    let findings = report["findings"].as_array().unwrap();
    assert!(report["machine"] == "c64" && report["error"].is_null(), "{report}");
    assert!(
        !findings.is_empty() && findings.iter().all(|finding| finding["kind"] != "unresolved"),
        "{report}"
    );
}

#[test]
fn starlift_scores_stars_and_loses_ships() {
    let loaded = Loaded::read("starlift.bas", STARLIFT.as_bytes(), &Options::default()).unwrap();
    assert_prefixes_live(loaded.main().dialect, STARLIFT);
    let mut run = Run::start(&loaded, &Start::default(), Disk::default()).unwrap();
    let play = |run: &mut Run, keys: &str, seconds: f64| {
        run.press(keys).unwrap();
        run.run_until(run.seconds() + seconds);
    };
    let value = |run: &Run, name: &str| -> i32 {
        let variables = run.machine.view(View::Variables).unwrap().rows;
        variables.iter().find(|row| row[0] == name).unwrap()[1].parse().unwrap()
    };
    play(&mut run, " ", 10.0);
    for _ in 0..2000 {
        // Fly blindly to the star's row, and then along it.
        let way = match value(&run, "GOAL") - value(&run, "R") {
            ..-8 => "UP",
            9.. => "DOWN",
            _ => "RIGHT",
        };
        play(&mut run, &format!("{{JOY {way} 0.2}}"), 0.2);
        if run.machine.screen().concat().contains("GAME OVER") {
            if value(&run, "BEST") > 0 {
                return;
            }
            play(&mut run, "Y", 5.0);
        }
    }
    panic!("no game ended with a star fetched: {:#?}", run.machine.screen());
}
