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
    let blocks = blocks(&page, &[TI83]);
    assert_eq!(rank(&blocks, &[TI83]).foreign[0].0.name, "TI-89 BASIC");
    assert!(repair(&page, &blocks, TI83, false).text().contains("D1sp i"));
}

#[test]
fn a_program_in_the_calculators_french_is_named() {
    let page =
        Page::from("Voici le jeu du nombre secret :\n\n:EffÉcr\n:entAléat(1,9)→N\n:Input A\n:Disp A=N\n");
    let blocks = blocks(&page, &[TI83]);
    assert_eq!((blocks.len(), blocks[0].rows.clone()), (1, 2..6));
    assert_eq!(rank(&blocks, &[TI83]).foreign[0].0.name, "TI-BASIC with French tokens");
}
