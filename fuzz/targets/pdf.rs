//! PDFs of one page. The input is the page's content, and then, after a NUL, the entries of its picture.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::Options;
use typein_fuzz::{Dice, check, finds, mutate};

const PIECES: &str = " BT /F 10 Tf 12 TL 20 90 Td | ET |(10 PRINT \"A  B\") '|(20 GOTO 10) Tj|[(A)-4000(30 END)]TJ|\
    \x203 Tr | 9 Tc | 0 Tz | 0 1 -1 0 50 0 Tm | /F 0 Tf | q | Q | 90 0 0 40 5 5 cm /P Do | /P Do | 0 0 0 0 0 0 cm |\
    \x209 1 -1 9 0 0 cm | 9 9 40 40 re W n | 0 0 9 9 re 2 2 5 5 re f* | 0 0 m 9 99 99 9 5 5 c f | 0.5 g |99999|-|\
    \0|/Width 200|/Height 1|/ImageMask true|/SMask 5 0 R|/ColorSpace/DeviceRGB|/Decode[1 0]|/BitsPerComponent 8|\
    /Filter/CCITTFaxDecode|/Filter/JBIG2Decode|/Filter/DCTDecode";

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let (content, picture) = text.split_once('\0').unwrap_or((&text, ""));
    let pixels = "U3".repeat(1000);
    let file = format!(
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n\
         3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]/Contents 4 0 R/Resources<</XObject<</P 5 0 R>>\
         /Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj\n\
         4 0 obj <</Length {}>> stream\n{content}\nendstream endobj\n\
         5 0 obj <</Subtype/Image/Width 160/Height 100/BitsPerComponent 1/ColorSpace/DeviceGray{picture}/Length {}>> \
         stream\n{pixels}\nendstream endobj\ntrailer <</Root 1 0 R/Size 6>>\n%%EOF\n",
        content.len(),
        pixels.len(),
    );
    check::load("page.pdf", file.as_bytes(), &Options { as_is: true, ..Options::default() });
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    match dice.below(4) {
        0 => mutate::bytes(input),
        1 => mutate::insert(input, dice.word(PIECES), dice),
        _ => input.extend(dice.word(PIECES).bytes()),
    }
}
