//! The reader on whole pages from the press.

use image::{GrayImage, imageops};
use typein_machine::picture::reversed;
use typein_scan::Error;

use crate::chance::Chance;
use crate::face::{CAPITAL, Face, Process};
use crate::plane::Plane;
use crate::{pages, wear};

const KEYWORDS: &[&str] =
    &["PRINT", "FOR", "TO", "NEXT", "POKE", "READ", "DATA", "GOTO", "GOSUB", "IF", "THEN"];

const LISTING: &str = "\
10 FOR K=1 TO 24:READ V
20 POKE 1024+K,V:NEXT K
30 PRINT \"SCORE      \";S
40 IF S<500 THEN GOSUB 80
50 A$=A$+\"*\":GOTO 30
60 DATA 81,96,207,35,148
70 DATA 160,73,254,19,68
80 S=S+(V-2)/3:RETURN";

fn printed(listing: &str, process: Process, leading: f32) -> Plane {
    let chance = &mut Chance::new(7);
    let mut face = Face::built_in(process, chance);
    pages::column(&pages::wrapped(listing, 40), &mut face, process, leading * CAPITAL, chance)
}

fn scanned(ink: &Plane, scale: f32) -> GrayImage {
    let chance = &mut Chance::new(1);
    wear::expose(&wear::scan(ink, scale, 0.5, chance), 0.02, chance)
}

fn text(picture: GrayImage) -> String {
    let sheet = typein_scan::read(picture, KEYWORDS).unwrap();
    Vec::from_iter(sheet.rows.iter().map(|row| row.text())).join("\n")
}

#[test]
fn a_printout_is_read_with_its_blanks_at_any_size() {
    let ink = printed(LISTING, Process::Matrix, 1.6);
    for scale in [0.45, 1.0] {
        assert_eq!(text(scanned(&ink, scale)), LISTING);
    }
    assert_eq!(text(scanned(&ink.resized(3 * ink.width, 3 * ink.height), 1.0)), LISTING);
}

#[test]
fn a_page_is_read_whichever_way_up_and_in_perspective() {
    let mut picture =
        scanned(&pages::projected(&printed(LISTING, Process::Matrix, 1.6), 0.15, [0.12, -0.2]), 0.8);
    for _ in 0..4 {
        assert_eq!(text(picture.clone()), LISTING);
        picture = imageops::rotate90(&picture);
    }
}

#[test]
fn a_screen_is_read_though_its_rows_touch() {
    let mut picture = scanned(&printed(LISTING, Process::Screen, 8.0 / 7.0), 0.5);
    imageops::invert(&mut picture);
    assert_eq!(text(picture), LISTING);
}

#[test]
fn columns_are_read_one_after_the_other_and_each_in_its_own_polarity() {
    let (first, second) = LISTING.split_at(LISTING.find("50 A").unwrap());
    let [left, mut right] = [first, second].map(|listing| printed(listing, Process::Matrix, 1.6));
    let both = format!("{first}\n{second}");
    assert_eq!(text(scanned(&pages::beside(&left, &right), 0.7)), both);
    right.values.iter_mut().for_each(|ink| *ink = 1.0 - *ink);
    let left = printed(&first.replace('\n', "  \n"), Process::Matrix, 1.6);
    let mut wider = Plane::new(left.width + 50, left.height);
    wider.stamp(&left, [0.0, 0.0], 1.0);
    assert_eq!(text(scanned(&pages::beside(&wider, &right), 0.7)), both);
}

#[test]
fn a_faint_listing_is_read_beside_black_print_and_what_shows_through_is_not() {
    let (first, second) = LISTING.split_at(LISTING.find("50 A").unwrap());
    let [black, mut faint] = [first, second].map(|listing| printed(listing, Process::Matrix, 1.6));
    faint.values.iter_mut().for_each(|ink| *ink *= 0.24);
    let read = |ink: &Plane| {
        let light = |x, y| [(240.0 - 230.0 * ink[(x as usize, y as usize)].min(1.0)) as u8].into();
        text(GrayImage::from_fn(ink.width as u32, ink.height as u32, light))
    };
    assert_eq!(read(&pages::beside(&black, &faint)), format!("{first}\n{second}"));

    faint.values.chunks_mut(faint.width).for_each(<[f32]>::reverse);
    assert_eq!(read(&pages::beside(&black, &faint)), first.trim_end());
    let mut page = pages::beside(&black, &Plane::new(faint.width, faint.height));
    page.stamp(&faint.blurred(2.0, 2.0), [150.0, 9.0], 1.0);
    assert_eq!(read(&page), first.trim_end());
}

#[test]
fn a_row_of_digits_and_commas_ends_at_the_gutter() {
    let left = LISTING.replace("60 DATA 81,96,207,35,148", "60 DATA 1,2,3,4,5,6,7,8,9,1,2,3");
    let ink = pages::beside(&printed(&left, Process::Matrix, 1.6), &printed(LISTING, Process::Matrix, 1.6));
    assert_eq!(text(scanned(&ink, 0.7)), format!("{left}\n\n{LISTING}"));
}

#[test]
fn small_letters_among_the_blanks_of_a_string_stay_in_their_row() {
    let listing = format!("{LISTING}\n90 A$=\"     game    over\":GOTO 10");
    assert_eq!(text(scanned(&printed(&listing, Process::Matrix, 1.6), 0.7)), listing);
}

#[test]
fn a_column_of_checksums_stays_with_its_lines() {
    let sums = ["KD", "AP", "MC", "HE", "FG", "PA", "BN", "CK"];
    let rows = Vec::from_iter(LISTING.lines().zip(sums).map(|(line, sum)| format!("{line:32}{sum}")));
    assert_eq!(text(scanned(&printed(&rows.join("\n"), Process::Matrix, 1.6), 0.7)), rows.join("\n"));
}

#[test]
fn a_drawing_and_a_leader_line_take_nothing_from_a_listing() {
    let mut ink = printed(LISTING, Process::Matrix, 1.6);
    let (right, bottom) = (ink.width as f32, ink.height as f32);
    ink.line([right - 180.0, 278.0], [right, 278.0], 3.0);
    for (from, to) in [([20.0, 20.0], [right - 20.0, 30.0]), ([20.0, 20.0], [50.0, bottom - 20.0])] {
        ink.line(from, to, 7.0);
    }
    assert_eq!(text(scanned(&ink, 0.7)), LISTING);
}

#[test]
fn a_scratch_after_a_line_number_is_no_character() {
    let mut ink = printed(LISTING, Process::Matrix, 1.6);
    ink.line([139.0, 176.0], [146.0, 184.0], 3.5);
    assert_eq!(text(scanned(&ink, 0.7)), LISTING);
}

#[test]
fn control_codes_and_graphics_are_read_by_their_looks() {
    let symbols = String::from_iter("♥QQQ]]R".chars().map(reversed));
    let listing = format!("{LISTING}\n90 PRINT \"{symbols}SET ▄▄┼\";2↑K*π");
    assert_eq!(text(scanned(&printed(&listing, Process::Matrix, 1.6), 1.0)), listing);
}

#[test]
fn each_character_knows_its_place_and_its_twins() {
    let sheet = typein_scan::read(scanned(&printed(LISTING, Process::Matrix, 1.6), 1.0), KEYWORDS).unwrap();
    let [first, second] = [0, 1].map(|row| &sheet.rows[row].characters);
    // The margin is 84 pixels, a cell 24 and a capital 28.
    let bounds = first[3].bounds;
    assert!(
        bounds.left.abs_diff(84 + 3 * 24) <= 2 && (bounds.top..bounds.bottom).contains(&(84 + 27)),
        "{bounds:?}"
    );
    assert!(
        first[1].glyph.is_some() && first[1].glyph == second[1].glyph && first[0].glyph != second[0].glyph
    );
}

#[test]
fn a_picture_that_cannot_be_read_says_why() {
    let read = |picture| typein_scan::read(picture, KEYWORDS).unwrap_err();
    assert_eq!(read(GrayImage::new(300, 200)), Error::NoText);
    assert_eq!(read(scanned(&Plane::noise(400, 300, 9.0, &mut Chance::new(3)), 1.0)), Error::NoText);
    assert_eq!(read(GrayImage::new(1, 1)), Error::TooSmall);
    assert_eq!(read(scanned(&printed(LISTING, Process::Matrix, 1.6), 0.15)), Error::TooSmall);
}
