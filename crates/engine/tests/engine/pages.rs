//! Pictures of pages, once they are text.

use typein_engine::{Loaded, Options, Role, Source};
use typein_listing::Page;
use typein_machine::Traced;

/// The program of some pages, and whether each after the first went on from it.
fn read(pages: &[&str]) -> (Loaded, Vec<bool>) {
    let source = |(text, input): (&&str, u32)| {
        Source::from_page("page.png", Page { rows: Traced::rows(text, input), rivals: Vec::new() })
    };
    let mut sources: Vec<Source> = pages.iter().zip(0..).map(source).collect();
    let (first, others) = sources.split_first_mut().unwrap();
    others.iter_mut().for_each(|next| first.turn_page(next));
    let went_on = others.iter().map(|source| source.role == Role::NextPage).collect();
    let options = Options { machine: typein_engine::model("c64"), ..Options::default() };
    (Loaded::from_sources(&sources, &options).unwrap(), went_on)
}

#[test]
fn a_line_runs_on_to_the_next_page_and_findings_point_into_that() {
    let (loaded, went_on) =
        read(&["Type this in with care.\n", "10 A=1\n20 PRINT A+\n", "A*2\n30 G0TO 10\n"]);
    assert_eq!(went_on, [true, true]);
    assert_eq!(loaded.main().listing.text().replace("+ ", "+"), "10 A=1\n20 PRINT A+A*2\n30 GOTO 10\n");
    let place = loaded.findings().next().unwrap().place;
    assert_eq!((place.input, place.row), (2, 2));
}

#[test]
fn a_page_whose_numbers_start_again_is_entered_over_the_first() {
    let (loaded, went_on) = read(&["10 A=1\n20 PRINT A\n", "10 A=2\n"]);
    assert_eq!((loaded.main().listing.text().as_str(), went_on), ("10 A=2\n20 PRINT A\n", vec![false]));
}
