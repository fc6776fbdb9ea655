//! Pages that have been read: where findings lie, second witnesses, and a person's answers.

use typein_engine::proof::{self, Answer, Proofreader};
use typein_engine::{ListingReport, Loaded, Options, Source, cross_check};
use typein_machine::{Bounds, Greymap, PrintedCharacter, PrintedRow, ReadPage, Sheet};

/// A page of 400 by 100 pixels with characters of 10 by 10. A small letter stands for a glyph that the reader doubts:
/// `a` and `b` for an 8 that may be a 3, and `c` for a 5 that may be a 6. Each other character is its own glyph.
fn page(text: &str) -> ReadPage {
    let row = |(row, y): (&str, u32)| {
        let bounds = |x: u32, width: u32| Bounds {
            left: 10 * x,
            top: 10 * y,
            right: 10 * (x + width),
            bottom: 10 * y + 10,
        };
        let character = |(printed, x): (char, u32)| {
            let (reading, alternatives, glyph) = match printed {
                'a' => ('8', vec![('3', 0.3)], 'a'),
                'b' => ('8', vec![('3', 0.3)], '8'),
                'c' => ('5', vec![('6', 0.45)], 'c'),
                sure => (sure, Vec::new(), sure),
            };
            PrintedCharacter { bounds: bounds(x, 1), reading, alternatives, glyph: Some(glyph.into()) }
        };
        PrintedRow {
            bounds: bounds(0, row.len() as u32),
            characters: row.chars().zip(0..).map(character).collect(),
        }
    };
    let picture = Greymap { width: 400, height: 100, pixels: vec![255; 40_000] };
    ReadPage {
        number: 7,
        sheet: Some(Sheet { picture, rows: text.lines().zip(0..).map(row).collect() }),
        ..ReadPage::default()
    }
}

fn read(pages: impl IntoIterator<Item = ReadPage>) -> (Vec<Source>, Loaded) {
    let source = |(page, index)| Source::from_pages(index, "page.png", vec![page]);
    entered(pages.into_iter().zip(0..).map(source).collect())
}

fn text(index: u32, text: &str) -> Source {
    Source::open(index, "page.txt", text.as_bytes(), None).unwrap()
}

fn entered(mut sources: Vec<Source>) -> (Vec<Source>, Loaded) {
    cross_check(&mut sources);
    let options = Options { machine: typein_engine::model("c64"), ..Options::default() };
    let loaded = Loaded::from_sources(&sources, &options).unwrap();
    (sources, loaded)
}

fn program(data: &str) -> String {
    format!("10 READ X,Y,Z\n20 PRINT X;Y;Z\n30 PRINT \"DONE\"\n40 DATA {data}\n")
}

#[test]
fn a_finding_names_its_page_and_its_box() {
    let stamped = ReadPage { text_above: "A stamp\n".into(), ..page("10 PRINT 1\n20 PRlNT 65\n") };
    let (_, loaded) = read([stamped]);
    let finding = &ListingReport::new(&loaded).findings[0];
    assert_eq!((finding.was, finding.row, finding.page), ("PRlNT", Some(3), Some(7)));
    assert_eq!(finding.bounds, Some([0.075, 0.1, 0.2, 0.2]));
}

#[test]
fn a_picture_of_something_else_says_so() {
    let sources = [Source::from_pages(0, "cat.jpg", vec![page("LOST\nGREY TOM\n")])];
    let error = Loaded::from_sources(&sources, &Options::default()).err().unwrap();
    assert_eq!(error.to_string(), "cat.jpg: no listing was found in the picture, only 2 rows of other text");
}

#[test]
fn a_text_layer_settles_a_doubt_and_overturns_nothing_sure() {
    let (_, loaded) = read([ReadPage {
        text_layer: program("1a4,27,94").replace('a', "3"),
        ..page(&program("1a4,21,94"))
    }]);
    assert_eq!(loaded.main().listing.text(), program("134,21,94"));
}

#[test]
fn a_text_layer_stands_in_for_a_picture_that_gave_nothing() {
    let (_, loaded) = read([ReadPage { text_layer: program("1,2,3"), ..page("") }]);
    assert_eq!(loaded.main().listing.text(), program("1,2,3"));
}

#[test]
fn two_scans_of_one_listing_are_each_right_where_the_other_doubts() {
    let (_, loaded) = read(["1a4,26,94", "134,2c,94"].map(|data| page(&program(data))));
    assert_eq!(loaded.main().listing.text(), program("134,26,94"));
}

#[test]
fn two_pages_of_like_data_do_not_vote() {
    let data = |first: u32, item: &str| {
        String::from_iter((first..first + 4).map(|n| format!("{n}0 DATA 11,22,{item},44,77\n")))
    };
    let (sources, _) = read([page(&data(1, "1a")), page(&data(5, "13"))]);
    assert_eq!(sources[0].rows[0].as_str(), "10 DATA 11,22,18,44,77");
}

const PRINTED: &str = "10 PRINT \"SUMS\":POKE 53280,6\n20 INPUT \"FIRST\";A\n30 INPUT \"SECOND\";B\n\
    40 PRINT \"TOTAL\";(A+B)*12\n50 PRINT \"MEAN\";(A+B)/2\n60 IF A>B THEN 20\n";

fn both(texts: [&str; 2]) -> String {
    entered(vec![text(0, texts[0]), text(1, texts[1])]).1.main().listing.text()
}

#[test]
fn two_misread_texts_give_the_better_of_each_row() {
    let first = PRINTED.replace("0 INPUT", "0 lNPUT").replace("(A+B)/2", "(A+#)/2");
    let second = PRINTED.replace("POKE", "P0KE").replace("*12", "*#2").replace("THEN", "TMEN");
    assert_eq!([both([&first, &second]), both([&second, &first])], [PRINTED; 2]);
}

#[test]
fn a_clean_text_is_a_version_and_replaces_lines() {
    let (damaged, changed) = (PRINTED.replace("0 INPUT", "0 lNPUT"), PRINTED.replace("*12", "*13"));
    assert_eq!([both([PRINTED, &changed]), both([&damaged, &changed])], [changed.as_str(); 2]);
    assert_eq!(both([&changed, &damaged]), PRINTED);
}

#[test]
fn a_misread_text_does_not_replace_the_lines_of_a_picture() {
    let misread = PRINTED.replace("0 INPUT", "0 lNPUT").replace("*12", "*17");
    let picture = Source::from_pages(0, "page.png", vec![page(PRINTED)]);
    assert_eq!(entered(vec![picture, text(1, &misread)]).1.main().listing.text(), PRINTED);
}

#[test]
fn the_least_certain_comes_first() {
    let (_, mut loaded) = read([page("10 GOSUB 777\n20 GOSUB 888\n30 GOSUB 999\n")]);
    let findings = loaded.parts[0].listing.findings.iter_mut();
    findings.zip([0.5, 0.2, 0.9]).for_each(|(suspect, chance)| suspect.confidence = chance);
    let doubts = Proofreader::new(loaded.originals.clone()).doubts(&loaded.parts);
    assert_eq!(Vec::from_iter(doubts.iter().filter_map(|it| it.finding.line)), [30, 10, 20]);
}

#[test]
fn an_answer_settles_its_twins() {
    let (_, mut loaded) = read([page(&program("9a,1a4,2c"))]);
    let mut reader = Proofreader::new(loaded.originals.clone());
    let doubts = reader.doubts(&loaded.parts);
    let at = |column: u32| doubts.iter().position(|it| it.spot.unwrap().bounds.right == 10 * column).unwrap();
    assert_eq!(doubts.len(), 3);
    let three = doubts[at(10)].readings.iter().find(|reading| reading.contains('3')).unwrap();
    assert_eq!(reader.answer(&mut loaded.parts, &doubts[at(10)], Answer::Reading(three)), Ok(1));
    assert_eq!(loaded.main().listing.text(), program("93,134,25"));

    let [last] = &reader.doubts(&loaded.parts)[..] else { panic!("one doubt is left") };
    assert_eq!(reader.answer(&mut loaded.parts, last, Answer::Keep), Ok(0));
    assert!(reader.doubts(&loaded.parts).is_empty());
}

#[test]
fn a_retyped_line_names_its_glyphs() {
    let (_, mut loaded) = read([page(&program("1a4\n50 DATA 7,9a"))]);
    let mut reader = Proofreader::new(loaded.originals.clone());
    let first = &reader.doubts(&loaded.parts).into_iter().find(|it| it.finding.line == Some(40)).unwrap();
    assert_eq!(reader.answer(&mut loaded.parts, first, Answer::Line("40 DATA134")), Ok(1));
    assert!(loaded.main().listing.text().ends_with("40 DATA134\n50 DATA 7,93\n"));
}

#[test]
fn a_glyph_that_surely_stands_for_something_else_settles_nothing() {
    let (_, mut loaded) = read([page(&program("1b4,7,9b\n80 END"))]);
    let mut reader = Proofreader::new(loaded.originals.clone());
    let first = &reader.doubts(&loaded.parts)[0];
    assert_eq!(reader.answer(&mut loaded.parts, first, Answer::Reading(&first.readings[1])), Ok(0));
    assert_eq!(reader.doubts(&loaded.parts).len(), 1);
}

#[test]
fn a_proof_sheet_has_the_doubts_first_and_every_line_under_its_strip() {
    let (sources, loaded) = read([page(&program("1a4,7,9\n50 PRlNT CHR$(65);\"<B>\""))]);
    let html =
        proof::html(&sources, &loaded, &Proofreader::new(loaded.originals.clone()).doubts(&loaded.parts));
    let (doubts, listing) = html.split_once("<h2>Listing</h2>").unwrap();
    assert_eq!([doubts, listing].map(|part| part.matches("src=\"data:image/png;base64,").count()), [1, 5]);
    assert!(doubts.contains("or <code>40 DATA 134,7,9</code>"));
    assert!(listing.contains("<mark class=fixed>PRINT</mark> CHR$(65);\"&lt;B&gt;\""));
}
