use image::GrayImage;

use super::{Book, FileError, Page};

macro_rules! samples {
    ($($name:literal)*) => { [$(($name, include_bytes!(concat!("samples/", $name)).as_slice())),*] };
}

const SAMPLES: [(&str, &[u8]); 21] = samples!(
    "colour.png" "colour.gif" "colour.bmp" "colour.webp" "colour.jpg" "clear.png" "deep.png" "cmyk.jpg"
    "palette.tif" "big-palette.tif" "tiles.tif" "planes.tif" "jpeg.tif" "clear.tif" "cmyk.tif" "turned.tif"
    "bilevel.tif" "group4.tif" "group3.tif" "group3-2d.tif" "coarse-fax.tif"
);

fn page(file: impl Into<Vec<u8>>) -> Page {
    Book::open(file.into()).unwrap().page(1).unwrap()
}

/// Whether a picture is the one that `samples/make` draws.
fn is_the_bar(picture: &GrayImage) -> bool {
    picture.dimensions() == (43, 24)
        && picture.enumerate_pixels().all(|(x, y, pixel)| (pixel[0] < 128) == (x < 16 && y < 8))
}

/// Rows of `#` and `.`
fn sketch(picture: &GrayImage) -> Vec<String> {
    picture.rows().map(|row| row.map(|pixel| if pixel[0] < 128 { '#' } else { '.' }).collect()).collect()
}

/// A PDF of one page, with Courier as `/F` and the `objects` as `/A` and `/B`, numbered 5 and 6.
fn pdf(page: &str, content: &str, objects: &[String]) -> String {
    let objects = objects.iter().zip(5..).map(|(object, number)| format!("{number} 0 obj {object} endobj\n"));
    format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]{page}/Contents 4 0 R/Resources<<\
         /Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>/XObject<</A 5 0 R/B 6 0 R>>>>>> endobj\n\
         4 0 obj {} endobj\n{}trailer <</Root 1 0 R/Size 7>>\n%%EOF\n",
        stream("", content),
        String::from_iter(objects),
    )
}

fn stream(entries: &str, data: &str) -> String {
    format!("<<{entries}/Length {}>> stream\n{data}\nendstream", data.len())
}

/// A picture of one bit to a pixel, each of whose rows repeats one byte.
fn bitmap(entries: &str, width: usize, rows: &[u8]) -> String {
    let hex: String = rows.iter().map(|byte| format!("{byte:02x}").repeat(width.div_ceil(8))).collect();
    let size = format!("/Width {width}/Height {}/BitsPerComponent 1", rows.len());
    stream(&format!("/Subtype/Image{size}{entries}/Filter/ASCIIHexDecode"), &format!("{hex}>"))
}

fn scan() -> String {
    bitmap("/ColorSpace/DeviceGray", 200, &[0x55, 0x0f].repeat(50))
}

fn text(mode: u8, y: u32, rows: &[&str]) -> String {
    let rows: String = rows.iter().map(|row| format!("({row}) '\n")).collect();
    format!("BT /F 10 Tf 12 TL {mode} Tr 60 {y} Td\n{rows}ET\n")
}

const PLACED: &str = "q 300 0 0 150 50 100 cm /A Do Q\n";

#[test]
fn every_format_gives_the_same_picture() {
    for (name, file) in SAMPLES {
        let picture = Book::open(file.into()).and_then(|book| book.page(1)).map(|page| page.picture.unwrap());
        assert!(picture.as_ref().is_ok_and(is_the_bar), "{name}: {:#?}", picture.as_ref().map(sketch));
    }
}

#[test]
fn a_tiff_has_all_its_pages() {
    let book = Book::open(include_bytes!("samples/pages.tif").into()).unwrap();
    assert_eq!(book.page_count(), 2);
    assert!([2, 1].into_iter().all(|number| is_the_bar(&book.page(number).unwrap().picture.unwrap())));
    assert!(matches!(book.page(3), Err(FileError::NoSuchPage(3))));
}

#[test]
fn a_photograph_is_turned_as_its_exif_data_say() {
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (start, rest) = include_bytes!("samples/colour.jpg").split_at(2);
    let picture = page([start, exif, rest].concat()).picture.unwrap();
    assert!(is_the_bar(&image::imageops::rotate270(&picture)));
}

#[test]
fn a_picture_is_refused_by_the_size_that_it_declares() {
    let mut file = include_bytes!("samples/colour.gif").to_vec();
    file[6..10].fill(0xff);
    assert!(matches!(Book::open(file).unwrap().page(1), Err(FileError::TooLarge)));
}

#[test]
fn a_file_that_is_cut_in_its_header_is_named_as_damaged() {
    for (name, file) in SAMPLES.into_iter().chain([("a.pdf", &b"%PDF-1.4\n1 0 obj <</Type/Catalog"[..])]) {
        let outcome = Book::open(file[..20].into()).and_then(|book| book.page(1));
        assert!(matches!(outcome, Err(FileError::Unreadable { .. })), "{name}");
    }
}

#[test]
fn a_page_that_a_computer_set_gives_its_text() {
    let page = page(pdf("", &text(0, 300, &["10 PRINT \"A  B\"", "   :END"]), &[]));
    assert_eq!((page.text_above.as_str(), page.picture), ("10 PRINT \"A  B\"\n   :END\n", None));
}

#[test]
fn a_scan_keeps_its_own_pixels_under_a_stamp_and_a_text_layer() {
    let (under, stamp, layer) =
        (text(0, 230, &["UNDER"]), text(0, 250, &["STAMP"]), text(3, 200, &["LAYER"]));
    let page = page(pdf("", &format!("{under}{PLACED}{stamp}{layer}{}", text(0, 50, &["7"])), &[scan()]));
    assert_eq!([page.text_above, page.text_layer, page.text_below], ["STAMP\n", "UNDER\n\nLAYER\n", "7\n"]);
    let rows = ["#.".repeat(100), "####....".repeat(25)];
    assert!(sketch(&page.picture.unwrap()).iter().eq(rows.iter().cycle().take(100)));
}

#[test]
fn a_page_is_turned_as_a_viewer_turns_it() {
    let [upright, turned] =
        ["", "/Rotate 90"].map(|turn| page(pdf(turn, PLACED, &[scan()])).picture.unwrap());
    assert_eq!(image::imageops::rotate90(&upright), turned);
}

#[test]
fn print_that_lies_in_a_mask_is_painted_at_the_resolution_of_that() {
    let ink = bitmap("/ColorSpace/DeviceGray/SMask 6 0 R", 8, &[0; 4]);
    let picture = page(pdf("", PLACED, &[ink, scan()])).picture.unwrap();
    assert_eq!((picture.dimensions(), &sketch(&picture)[0]), ((200, 100), &".#".repeat(100)));
}

#[test]
fn print_that_was_turned_into_paths_is_painted() {
    let ring = |at: u32| format!("q 1 0 0 1 {} 388 cm 0 0 12 12 re 3 3 6 6 re f* Q\n", 12 * at);
    let picture = page(pdf("", &String::from_iter((0..20).map(ring)), &[])).picture.unwrap();
    assert_eq!([(5, 5), (25, 25), (45, 25), (25, 55)].map(|at| picture[at][0]), [0, 255, 0, 255]);
}
