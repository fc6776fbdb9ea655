//! Bytes to text.
//!
//! The tables of every encoding are a tenth of the web page, so they are behind the `encodings` feature. Without it
//! there are Unicode and Windows-1252.

/// The text of a file. A byte order mark counts first, then the `charset` that it came with, then its looks.
#[cfg(feature = "encodings")]
pub(crate) fn decode(bytes: &[u8], charset: Option<&str>) -> String {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    use encoding_rs::{Encoding, UTF_8};

    const SAMPLE: usize = 32 << 10;
    let detected = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let sample = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        detector.feed(&bytes[..sample], sample == bytes.len());
        // The domain only tells the detector to expect a Western language.
        detector.guess(Some(b"uk"), Utf8Detection::Allow)
    };
    let declared = charset.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    declared
        .unwrap_or_else(|| if is_mostly_utf8(bytes) { UTF_8 } else { detected() })
        .decode(bytes)
        .0
        .into_owned()
}

#[cfg(not(feature = "encodings"))]
pub(crate) fn decode(bytes: &[u8], _charset: Option<&str>) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        _ if is_mostly_utf8(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        _ => bytes.iter().copied().map(windows_1252).collect(),
    }
}

/// Windows-1252 is Latin-1, but for the 32 codes that are control characters there.
pub(crate) fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(128).and_then(|at| FROM_128.chars().nth(at.into())).unwrap_or(byte.into())
}

/// Text in another encoding is hardly ever valid UTF-8 by chance, so a stray byte does not outvote the rest.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        stray += usize::from(!chunk.invalid().is_empty());
    }
    valid >= stray
}
