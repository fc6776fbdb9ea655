//! Several inputs: the pages of one listing, lines to enter over it, or versions for other machines.

use typein_engine::{Loaded, Options, Source};

pub fn sources(pages: &[&str]) -> Vec<Source> {
    let open = |(text, at): (&&str, u32)| Source::open(at, &format!("page{at}.txt"), text.as_bytes(), None);
    pages.iter().zip(0..).map(open).collect::<Result<_, _>>().unwrap()
}

fn read(pages: &[&str], machine: &str) -> Loaded {
    let options = Options { machine: typein_engine::model(machine), ..Options::default() };
    Loaded::from_sources(&sources(pages), &options).unwrap()
}

fn text(pages: &[&str]) -> String {
    read(pages, "").main().listing.text()
}

#[test]
fn a_line_runs_on_to_the_next_page_and_findings_point_into_that() {
    let loaded = read(&["Type this in with care.\n", "10 A=1\n20 PRINT A+\n", "A*2\n30 G0TO 10\n"], "c64");
    assert_eq!(loaded.main().listing.text().replace("+ ", "+"), "10 A=1\n20 PRINT A+A*2\n30 GOTO 10\n");
    assert_eq!(loaded.prose, "Type this in with care.");
    let places = Vec::from_iter(loaded.findings().map(|finding| (finding.place.input, finding.place.row)));
    assert_eq!(places, [(2, 2)]);
}

#[test]
fn a_listing_goes_on_over_pages_with_commentary_between_its_lines() {
    let pages = [
        "Pebble Toss\n\n10 POKE 53280,0\n20 LET N=3\n\nThis sets the number\nof pebbles you have.\n\n30 PRINT N\n\n4\n",
        "How the program works\n\nThe computer takes one away.\n\n40 LET N=N-1\n50 IF N>0 THEN 30\n\n5\n",
        "60 PRINT \"GONE\"\nPuzzle corner\nCan you give the player more pebbles?\n",
    ];
    let loaded = read(&pages, "");
    assert_eq!(
        Vec::from_iter(loaded.main().listing.lines.iter().map(|line| line.number)),
        [10, 20, 30, 40, 50, 60]
    );
    assert!(loaded.prose.contains("takes one away") && loaded.findings().next().is_none());
}

#[test]
fn the_next_page_goes_on_with_the_last_program_of_the_one_before() {
    let first = "Program 1\n10 PRINT \"A FIRST AND RATHER LONG ONE\"\n20 END\n\nProgram 2\n10 PRINT 2\n";
    assert_eq!(text(&[first, "20 PRINT 3\n"]), "10 PRINT \"A FIRST AND RATHER LONG ONE\"\n20 END\n");
}

#[test]
fn a_page_whose_numbers_start_again_is_entered_over_the_first() {
    assert_eq!(text(&["10 A=1\n20 PRINT A\n", "10 A=2\n"]), "10 A=2\n20 PRINT A\n");
}

#[test]
fn inputs_for_two_machines_are_versions() {
    let vic = "10 POKE 36879,8\n20 PRINT \"HOP\"\n30 POKE 7680,81\n";
    let c64 = "10 POKE 53280,8\n20 PRINT \"HOP\"\n30 POKE 1024,81\n40 POKE 55296,1\n";
    assert_eq!(read(&[vic, c64], "vic20").main().listing.text(), vic);
    assert_eq!(read(&[vic, c64], "c64").main().listing.text(), c64);
    let captioned = format!("Hop: VIC 20 version\n\n{vic}");
    let apple =
        "Hop: Apple version\n\n100 PRINT \"A LONG WAY TO HOP, AND THEN SOME MORE OF THE SAME\"\n110 END\n";
    for pages in [[captioned.as_str(), apple], [apple, &captioned]] {
        let loaded = read(&pages, "");
        assert_eq!((loaded.main().listing.text().as_str(), loaded.foreign), (vic, None));
        assert_eq!(Vec::from_iter(loaded.others.iter().map(|other| other.machine())), ["Applesoft BASIC"]);
    }
}

#[test]
fn a_further_input_may_settle_the_machine() {
    assert_eq!(read(&["10 PRINT 1\n20 PRINT 2\n", "15 POKE 36879,8\n"], "").model.spec().id, "vic20");
}

#[test]
fn an_input_that_adds_nothing_is_named() {
    let loaded = read(&["10 PRINT 1\n", "Buy more tapes.\n"], "");
    assert_eq!(loaded.findings().next().unwrap().why, "page1.txt: no program was found in it");
}
