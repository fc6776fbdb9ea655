//! Files as people save, send and pack them give the program of the clean text.

use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use typein_engine::{Contents, File, ListingReport, Loaded, Opening, Options, Source};
use zip::write::SimpleFileOptions;

const CLEAN: &str = "10 POKE 53280,0\n20 PRINT \"{CLR}£5  EACH\"\n30 IF A<1 THEN A=1\n";

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Loaded {
    Loaded::read(name, bytes.as_ref(), &Options::default()).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_clean(name: &str, bytes: impl AsRef<[u8]>) {
    let loaded = load(name, bytes);
    assert_eq!((loaded.main().listing.text().as_str(), loaded.findings().count()), (CLEAN, 0), "{name}");
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Loaded::read(name, bytes.as_ref(), &Options::default()).err().expect("it is refused").to_string()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn prg(listing: &str) -> Vec<u8> {
    let loaded = load("a.txt", listing);
    loaded.model.export(&loaded.program(), "prg").unwrap()
}

#[test]
fn mail_is_read_in_every_transfer_encoding() {
    let mail =
        |fields: &str, body: &str| format!("Subject: a game\r\nMIME-Version: 1.0\r\n{fields}\r\n\r\n{body}");
    let printable = CLEAN.replace('=', "=3D").replace('£', "=A3").replace("THEN", "TH=\r\nEN");
    let latin = "Content-Type: text/plain; charset=iso-8859-1\r\nContent-Transfer-Encoding: quoted-printable";
    assert_clean("a.eml", mail(latin, &printable));
    assert_clean("mbox", format!("From a Sat Jan  3 01:05:34 1996\n{}", mail(latin, &printable)));
    assert_clean("a.eml", mail("Content-Transfer-Encoding: base64", &BASE64_STANDARD.encode(CLEAN)));
    assert_clean(
        "a.eml",
        mail("Content-Type: text/plain; format=flowed", &CLEAN.replace("THEN ", "THEN \r\n")),
    );

    let parts = |kind: &str, [first, second]: [String; 2]| {
        let body = format!("--B\r\n{first}\r\n--B\r\n{second}\r\n--B--\r\n");
        mail(&format!("Content-Type: multipart/{kind}; boundary=B"), &body)
    };
    let page = format!("Content-Type: text/html\r\n\r\n<pre>{}</pre>", CLEAN.replace('<', "&lt;"));
    assert_clean("a.eml", parts("alternative", [format!("\r\n{CLEAN}"), page.clone()]));
    assert_clean("a.mht", parts("related", [page, "Content-Type: text/css\r\n\r\n10 STOP".into()]));
    let attached = "Content-Type: application/octet-stream; name=a.prg\r\nContent-Transfer-Encoding: base64";
    let attached = format!("{attached}\r\n\r\n{}", BASE64_STANDARD.encode(prg(CLEAN)));
    assert_clean("a.eml", parts("mixed", ["\r\nHere it is.".into(), attached]));
}

#[test]
fn rich_text_is_read_as_wordpad_and_textedit_write_it() {
    let escaped = CLEAN.replace('{', "\\{").replace('}', "\\}");
    let wordpad = escaped.replace('£', "\\u163?").replace('\n', "\\par\r\n");
    let tables = "{\\fonttbl{\\f0 Courier;}}{\\*\\generator 5 END}";
    assert_clean("a.rtf", format!("{{\\rtf1\\ansi{tables}\\uc1\\pard\\f0 {wordpad}}}\r\n\0"));
    let textedit = escaped.replace('£', "\\'a3").replace('\n', "\\\n").replace("POKE", "{\\b PO}\nKE");
    assert_clean("a.rtf", format!("{{\\rtf1\\ansi\\ansicpg1252\n{tables}\n\\f0 \\cf0 {textedit}}}"));
    assert_eq!(
        refusal("a.rtf", "{\\rtf1 10 END"),
        "a.rtf: the RTF file cannot be read: it is damaged or cut short"
    );
}

#[test]
fn word_processors_documents_give_their_text() {
    let xml = CLEAN.replace('<', "&lt;");
    let [first, second, third] = xml.lines().collect::<Vec<_>>()[..] else { unreachable!() };
    let docx = format!(
        "<w:document xmlns:w='w'>\n <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>{first}</w:t><w:br/>\
         <w:t>{second}</w:t></w:r></w:p>\n <w:p><w:del><w:r><w:t>5</w:t></w:r></w:del><w:r><w:t>{third}</w:t></w:r></w:p>\
         </w:document>"
    );
    assert_clean(
        "a.docx",
        zip(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", docx.as_bytes())]),
    );
    let second = second.replace("  ", "<t:s t:c='2'/>");
    let odt = format!(
        "<d xmlns:t='t'><t:p>{first}<t:line-break/><t:span>{second}</t:span></t:p><t:p>{third}</t:p></d>"
    );
    assert_clean("a.odt", zip(&[("content.xml", odt.as_bytes())]));
}

#[test]
fn archives_may_hold_any_input() {
    assert_clean("a.txt.gz", gzip(CLEAN.as_bytes()));
    assert_clean("a.prg.gz", gzip(&prg(CLEAN)));
    let inner = gzip(CLEAN.as_bytes());
    assert_clean(
        "a.zip",
        zip(&[("__MACOSX/._a", b"5 STOP\n6 END"), ("README", b"Have fun."), ("a/b.gz", &inner)]),
    );
}

#[test]
fn an_archive_of_a_machines_files_is_like_a_disk() {
    let (other, game) = (prg("10 POKE 53280,1\n"), prg(CLEAN));
    let files: [(&str, &[u8]); 4] =
        [("a.prg", &other), ("bad.d64", b"\0\0"), ("game.prg", &game), ("read.me", b"Steer with Z and X.")];
    let sources = [Source::open(0, "game.zip", &zip(&files), None).unwrap()];
    assert!(matches!(&sources[0].omissions[..], [only] if only.starts_with("bad.d64: ")));
    let options = Options::default();
    let contents = Contents::of(&sources, &options).unwrap();
    assert_eq!(Vec::from_iter(contents.entries().into_iter().map(|entry| entry.title)), ["GAME", "A"]);
    let loaded = Loaded::from_sources(&sources, &options).unwrap();
    assert_eq!(loaded.prose.trim(), "Steer with Z and X.");
    assert!(loaded.files.contains(&("a.prg".into(), other)));
}

#[test]
fn a_finding_in_an_archive_names_its_file() {
    let listing = CLEAN.replace("THEN", "THEM");
    let loaded = load("a.zip", zip(&[("10.bas", listing.as_bytes()), ("9.txt", b"Two rows\nof prose.\n")]));
    let report = ListingReport::new(&loaded);
    assert_eq!((report.findings[0].member, report.findings[0].row), (Some("10.bas"), Some(5)));
}

#[test]
fn what_cannot_be_read_is_refused_by_its_name() {
    assert_eq!(
        refusal("a", b"Rar!\x1a\x07\0"),
        "a: it is a RAR archive, which typein does not read; unpack it first"
    );
    assert!(refusal("a.jpg", b"\0\0\0\x18ftypheic").starts_with("a.jpg: it is a HEIC picture"));
    assert!(refusal("a.zip", zip(&[("b", b"AT&TFORM")])).starts_with("a.zip: b: it is a DjVu document"));
    assert!(
        refusal("a.zip", &zip(&[("b", b"10 END")])[..40])
            .starts_with("a.zip: the zip archive cannot be read")
    );
    let deep = (0..5).fold(CLEAN.into(), |inner: Vec<u8>, _| gzip(&inner));
    assert!(refusal("a.gz", deep).contains("containers 4 deep"));
    assert_eq!(refusal("a.gz", gzip(&vec![b' '; 17 << 20])), "a.gz: a: it is over the limit of 16 MiB");
}

#[test]
fn a_content_type_counts_for_more_than_a_name() {
    let served = |name: &str, content_type: &str, bytes: &[u8]| {
        let file = File { content_type: Some(content_type.into()), ..File::new(name, bytes) };
        Vec::from_iter(
            Source::from_file(0, file, &Opening::default()).unwrap().rows.iter().map(|it| it.to_string()),
        )
    };
    assert_eq!(served("a.php", "text/plain; charset=\"KOI8-R\"", b"10 REM \xe4\xe1"), ["10 REM ДА"]);
    let page = CLEAN.replace('<', "&lt;").replace('\n', "<br>");
    let file = File { content_type: Some("Text/HTML".into()), ..File::new("view.prg", page) };
    let sources = [Source::from_file(0, file, &Opening::default()).unwrap()];
    assert_eq!(Loaded::from_sources(&sources, &Options::default()).unwrap().main().listing.text(), CLEAN);
}
