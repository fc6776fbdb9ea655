//! Listings without line numbers.

use crate::*;

static TI83: &dyn Dialect = &typein_ti8x::MONOCHROME_BASIC;

#[test]
fn a_calculators_lines_are_mended_like_any_others() {
    let wanted = "ClrHome\nLbl A\nFor(I,1,10)\nOutput(1,1,I)\nEnd\nDisp \"DONE\"\n";
    let seen = ":C1rHome\n:Lb1 A\n:For(I,1,10)\n:0utput(1,1,I)\n:End\n:Disp \"DONE\"\n";
    let listing = repaired(TI83, seen);
    assert_eq!(listing.text(), wanted);
    assert_eq!(listing.findings.iter().filter(|finding| finding.kind.is_applied()).count(), 3);
}

#[test]
fn a_ti_89_program_is_named_and_left_alone() {
    let page = Page::from(":count()\n:Prgm\n:For i,1,9\n:D1sp i\n:EndFor\n:EndPrgm\n");
    let program = &find(&page, &[TI83])[0];
    assert_eq!(program.foreign, Some("TI-89 BASIC"));
    assert!(read(&page, program, TI83, true).text().contains("D1sp i"));
}
