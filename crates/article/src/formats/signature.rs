//! File formats, known by how they start.

use std::io::{self, Read};

/// The most bytes of a text or of a machine's own file.
pub const LARGEST_TEXT: usize = 16 << 20;
/// The most bytes of a PDF, a picture, a recording or a container, and of all that a container holds.
pub const LARGEST_FILE: usize = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A PDF or a picture.
    Scan,
    /// A WAV, which may be of a tape.
    Recording,
    Container(Container),
    /// What it is, and what to do about that.
    Unsupported(&'static str, &'static str),
}

/// A file that wraps other files, or a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Gzip,
    /// Also .docx and .odt.
    Zip,
    RichText,
    /// Also a saved web archive, which is MIME too.
    Mail,
}

const UNPACK: &str = "unpack it first";
const AS_PICTURE: &str = "save it as a JPEG or a PNG";
const AS_PDF: &str = "convert it to a PDF";
const AS_TEXT: &str = "save it as text or as a .docx";

/// The offset of each signature, its bytes, and the format.
const SIGNATURES: &[(usize, &[u8], Format)] = {
    use Format::{Scan, Unsupported};
    &[
        (0, b"%PDF-", Scan),
        (0, b"\x89PNG\r\n\x1a\n", Scan),
        (0, b"\xff\xd8\xff", Scan),
        (0, b"GIF87a", Scan),
        (0, b"GIF89a", Scan),
        (8, b"WEBPVP8", Scan),
        (0, b"II*\0", Scan),
        (0, b"MM\0*", Scan),
        (0, b"II+\0\x08\0", Scan),
        (0, b"MM\0+\0\x08", Scan),
        (8, b"WAVE", Format::Recording),
        (0, b"\x1f\x8b\x08", Format::Container(Container::Gzip)),
        (0, b"PK\x03\x04", Format::Container(Container::Zip)),
        (0, b"PK\x05\x06", Format::Container(Container::Zip)),
        (0, b"{\\rtf", Format::Container(Container::RichText)),
        (0, b"7z\xbc\xaf\x27\x1c", Unsupported("a 7-Zip archive", UNPACK)),
        (0, b"Rar!\x1a\x07", Unsupported("a RAR archive", UNPACK)),
        (257, b"ustar", Unsupported("a tar archive", UNPACK)),
        (2, b"-lh", Unsupported("an LHA archive", UNPACK)),
        (4, b"1AY&SY", Unsupported("a bzip2 file", UNPACK)),
        (0, b"\xfd7zXZ\0", Unsupported("an xz file", UNPACK)),
        (0, b"\x28\xb5\x2f\xfd", Unsupported("a Zstandard file", UNPACK)),
        (0, b"WARC/1.", Unsupported("a WARC archive", UNPACK)),
        (4, b"ftypM4A", Unsupported("an AAC recording", "convert it to a WAV")),
        (4, b"ftyphei", Unsupported("a HEIC picture", AS_PICTURE)),
        (4, b"ftypmif1", Unsupported("a HEIC picture", AS_PICTURE)),
        (4, b"ftypavi", Unsupported("an AVIF picture", AS_PICTURE)),
        (4, b"jP  \r\n", Unsupported("a JPEG 2000 picture", AS_PICTURE)),
        (4, b"JXL \r\n", Unsupported("a JPEG XL picture", AS_PICTURE)),
        (0, b"8BPS\0", Unsupported("a Photoshop picture", AS_PICTURE)),
        (0, b"AT&TFORM", Unsupported("a DjVu document", AS_PDF)),
        (0, b"%!PS", Unsupported("a PostScript document", AS_PDF)),
        (60, b"BOOKMOBI", Unsupported("a Mobipocket book", AS_PDF)),
        (0, b"\xd0\xcf\x11\xe0", Unsupported("a Word 97 document or another old Office file", AS_TEXT)),
        (0, b"\xffWPC", Unsupported("a WordPerfect document", AS_TEXT)),
        (
            0,
            b"bplist0",
            Unsupported("a Safari web archive or another property list", "save the page as source"),
        ),
    ]
};

impl Format {
    /// `None` for text, and for whatever has no signature here.
    pub fn of(file: &[u8]) -> Option<Self> {
        let has = |&&(at, signature, _): &&(usize, &[u8], Self)| {
            file.get(at..).is_some_and(|rest| rest.starts_with(signature))
        };
        match (SIGNATURES.iter().find(has), file) {
            (Some(&(.., format)), _) => Some(format),
            // A BMP is known by the length of its header.
            (_, [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, 12..=124, 0, 0, 0, ..]) => Some(Self::Scan),
            _ => is_mime(file).then_some(Self::Container(Container::Mail)),
        }
    }

    /// The most bytes that a file which starts like this may hold.
    pub fn limit(start: &[u8]) -> usize {
        match Self::of(start) {
            Some(Self::Scan | Self::Recording | Self::Container(_)) => LARGEST_FILE,
            _ => LARGEST_TEXT,
        }
    }
}

/// Reads a file up to one byte more than its [limit](Format::limit), so that it shows if there is too much.
pub fn read_bounded(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(LARGEST_TEXT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_TEXT {
        reader.take((Format::limit(&bytes) - LARGEST_TEXT) as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Whether a file starts with the header of a mail, and that has a field of MIME's. Any other mail is plain text.
fn is_mime(file: &[u8]) -> bool {
    const FIELDS: [&[u8]; 3] = [b"mime-version", b"content-type", b"content-transfer-encoding"];
    let rows = file.split(|&byte| byte == b'\n').skip(usize::from(file.starts_with(b"From ")));
    let header =
        rows.take_while(|row| !row.trim_ascii().is_empty()).filter(|row| !row[0].is_ascii_whitespace());
    let names = header.map(|row| &row[..row.iter().position(|&byte| byte == b':').unwrap_or(0)]);
    let mut names = names.take_while(|name| !name.is_empty() && name.iter().all(u8::is_ascii_graphic));
    names.any(|name| FIELDS.iter().any(|field| name.eq_ignore_ascii_case(field)))
}
