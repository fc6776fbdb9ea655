//! The calculators, tested as a person would use them.

mod basic;
mod dialect;
mod files;
mod games;
mod library;
mod machine;
mod properties;
mod screens;

use typein_machine::testing::Desk;
use typein_machine::{Model, Stop, View};
use typein_ti8x::{TI83, TI84CE};

/// Runs a program to its end.
fn run_on(model: &'static dyn Model, listing: &str) -> Desk {
    let mut desk = Desk::new(model, listing);
    assert_eq!(desk.run(3600.0), Stop::End, "{listing}");
    desk
}

/// Checks what each program prints, with `|` between its lines.
fn assert_prints(cases: &[(&str, &str)]) {
    let printed = |listing| {
        let mut desk = Desk::new(&TI84CE, listing);
        desk.run(3600.0);
        desk.output().trim_end().replace('\n', "|")
    };
    let wrong = cases.iter().map(|&(listing, wanted)| (listing, wanted, printed(listing)));
    let wrong: Vec<_> = wrong.filter(|(_, wanted, got)| wanted != got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_fails(cases: &[(&str, &str)]) {
    for (listing, error) in cases {
        let stop = Desk::new(&TI83, listing).run(3600.0);
        assert_eq!(stop.fault().map(|fault| fault.message.as_str()), Some(*error), "{listing}");
    }
}

/// A variable as the look inside shows it.
fn variable(desk: &Desk, name: &str) -> String {
    let rows = desk.machine.view(View::Variables).unwrap().rows;
    rows.into_iter().find(|row| row[0] == name).map(|row| row[1].clone()).unwrap_or_default()
}

/// The numbers in a variable, a matrix row after row.
fn numbers(desk: &Desk, name: &str) -> Vec<f64> {
    let text = variable(desk, name).replace('⁻', "-");
    text.split(['{', '}', '[', ']', ',']).filter_map(|number| number.parse().ok()).collect()
}

fn number(desk: &Desk, name: &str) -> f64 {
    numbers(desk, name)[0]
}
