//! PDFs and pictures as inputs.

use crate::desk::Desk;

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

/// A PDF of one page that shows `LISTING` in Courier.
fn pdf() -> String {
    let rows: String = LISTING.lines().map(|row| format!("({row}) '\n")).collect();
    let content = format!("BT /F 10 Tf 12 TL 60 740 Td\n{rows}ET");
    format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R\
         /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj\n\
         4 0 obj <</Length {}>> stream\n{content}\nendstream endobj\ntrailer <</Root 1 0 R/Size 5>>\n%%EOF\n",
        content.len()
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
#[ignore = "needs pdftotext"]
fn a_pdf_gives_its_text() {
    let desk = Desk::new();
    desk.write("-page.pdf", pdf());
    assert_eq!(desk.report(&["fix", "./-page.pdf", "--machine", "atari"])["listing"], LISTING);
}

#[test]
#[ignore = "needs tesseract"]
fn a_picture_of_a_listing_is_read() {
    assert_eq!(photographed().report(&["fix", "screen.png", "--machine", "atari"])["listing"], LISTING);
}

#[test]
#[ignore = "needs tesseract"]
fn a_model_that_tesseract_lacks_is_an_error() {
    let outcome = photographed().run(&["fix", "screen.png", "--ocr-model", "nonesuch"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("nonesuch"), "{outcome:?}");
}

#[test]
fn a_program_that_is_not_installed_is_named() {
    let desk = photographed();
    desk.write("page.pdf", pdf());
    for (file, program) in [("screen.png", "tesseract"), ("page.pdf", "pdftotext")] {
        let output = desk.command(&["fix", file]).env("PATH", desk.folder()).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            message.contains(file) && message.contains(program) && message.contains("not installed"),
            "{message}"
        );
    }
}
