//! PDFs and pictures as inputs.

use crate::desk::{Desk, Outcome};

const LISTING: &str = "\
100 REM TIDE TABLE
110 FOR HOUR=0 TO 23 STEP 2
120 DEPTH=80+INT(60*SIN(HOUR/2))
130 PRINT HOUR,DEPTH
140 NEXT HOUR
150 GOSUB 180
160 END
180 PRINT \"HIGH WATER AT 3\"
190 RETURN
";

/// A PDF that shows each of its pages in Courier.
fn pdf(pages: &[&str]) -> String {
    let page = |(text, number): (&&str, usize)| {
        let rows: String = text.lines().map(|row| format!("({row}) '\n")).collect();
        let content = format!("BT /F 10 Tf 12 TL 60 740 Td\n{rows}ET");
        format!(
            "{number}0 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {number}1 0 R\
             /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj\n\
             {number}1 0 obj <</Length {}>> stream\n{content}\nendstream endobj\n",
            content.len()
        )
    };
    format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[{}]/Count {}>> endobj\n\
         {}trailer <</Root 1 0 R/Size 99>>\n%%EOF\n",
        String::from_iter((1..=pages.len()).map(|number| format!("{number}0 0 R "))),
        pages.len(),
        String::from_iter(pages.iter().zip(1..).map(page)),
    )
}

/// A desk with `screen.png`, which shows `LISTING` on the Atari's own screen.
fn photographed() -> Desk {
    let desk = Desk::new();
    desk.write("list.bas", format!("10 POKE 752,1:LIST 100,190:END\n{LISTING}"));
    desk.run(&["list.bas", "--machine", "atari", "--headless", "--png", "screen.png"]);
    desk
}

#[test]
fn a_listing_goes_on_over_the_pages_of_a_pdf_and_a_finding_names_its_page() {
    let desk = Desk::new();
    let (first, second) = LISTING.split_at(LISTING.find("150").unwrap());
    desk.write("-book.pdf", pdf(&[first, &second.replace("RETURN", "RETVRN")]));
    let report = desk.report(&["fix", "./-book.pdf", "--machine", "atari"]);
    assert!(report["listing"] == LISTING && report["findings"][0]["page"] == 2, "{report}");
    assert!(desk.run(&["fix", "./-book.pdf"]).stderr.contains("-book.pdf:9:5 (page 2, row 4)"));
}

#[test]
fn only_the_pages_that_are_asked_for_are_read() {
    let desk = Desk::new();
    desk.write("book.pdf", pdf(&["10 GOTO 100", LISTING, "200 STOP"])).write("a.txt", LISTING);
    let fix = |input, pages| desk.run(&["fix", input, "--machine", "atari", "--pages", pages]);
    let listing =
        |pages| desk.report(&["fix", "book.pdf", "--machine", "atari", "--pages", pages])["listing"].clone();
    assert_eq!(listing("2"), LISTING);
    assert_eq!(listing("2-"), format!("{LISTING}200 STOP\n"));
    assert_eq!(fix("book.pdf", "4-5").stderr, "typein: book.pdf: there is no page 4: it has 3 pages\n");
    assert_eq!([fix("book.pdf", "2-1").status, fix("a.txt", "1").status], [2, 2]);
}

#[test]
fn a_picture_is_read_with_no_other_program_and_gives_a_proof_sheet() {
    let desk = photographed();
    let mut command = desk.command(&["fix", "screen.png", "--machine", "atari", "--html", "proof.html"]);
    assert!(
        Outcome::from(command.env("PATH", desk.folder()).output().unwrap())
            .stdout
            .ends_with(&format!("\n\n{LISTING}"))
    );
    let sheet = String::from_utf8(desk.read("proof.html")).unwrap();
    assert_eq!(sheet.split_once("<h2>Listing").unwrap().1.matches("<img ").count(), LISTING.lines().count());
}
