//! PDFs and page images, turned into text by the `pdftotext`, `pdftoppm` and `tesseract` programs.
//!
//! Each program works on a copy in a scratch folder, under a name of ours, so no name of the user's is ever
//! taken for an option.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use typein_listing::Page;
use typein_machine::{Place, Traced};
use typein_scan::Scan;

/// The most bytes that a PDF or a picture may hold.
pub const LIMIT: usize = 512 << 20;

/// The longer side of a PDF's page as a picture: 300 dots an inch on the usual paper.
const PAGE_PIXELS: &str = "3400";

/// One block of text, with no dictionary, as hOCR with each character's box and other choices.
const TESSERACT: &str = "--psm 6 --dpi 300 -c load_system_dawg=0 -c load_freq_dawg=0 -c tessedit_do_invert=0 \
                         -c tessedit_create_hocr=1 -c hocr_char_boxes=1 -c lstm_choice_mode=2";

pub fn is_scan(file: &[u8]) -> bool {
    is_pdf(file) || typein_scan::is_image(file)
}

fn is_pdf(file: &[u8]) -> bool {
    file.starts_with(b"%PDF-")
}

/// The text of a PDF or a picture, as input number `input`. `model` is a tesseract language or model file.
pub fn read(file: &[u8], input: u32, model: Option<&Path>) -> Result<Page> {
    ensure!(file.len() <= LIMIT, "it is over the limit of {} MiB", LIMIT >> 20);
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let reader =
        Reader { folder: scratch.path(), model: model.map(model_options).transpose()?.unwrap_or_default() };
    let texts = if is_pdf(file) { reader.pdf_texts(file)? } else { vec![String::new()] };

    let style = ProgressStyle::with_template("reading {bar:30} {pos} of {len} pages, {eta} left")?;
    let pictures = texts.iter().filter(|text| needs_ocr(text)).count();
    let progress = ProgressBar::new(pictures as u64).with_style(style);
    progress.tick();
    let read_page = |(index, text): (usize, &String)| {
        if !needs_ocr(text) {
            return Ok(Page::from(&*typein_scan::in_reading_order(text).join("\n")));
        }
        let page = if is_pdf(file) {
            reader.recognise(&reader.pdf_picture(index)?, index)
        } else {
            reader.recognise(file, index)
        };
        progress.inc(1);
        page
    };
    let pages: Result<Vec<Page>> = texts.par_iter().enumerate().map(read_page).collect();
    progress.finish_and_clear();
    Ok(one_after_another(pages?, input))
}

/// A page of a PDF that has no more text than a page number or a stamp is a picture.
fn needs_ocr(text: &str) -> bool {
    text.lines().filter(|row| !row.trim().is_empty()).count() < 2
}

/// The pages one after the other, with their rows counted through.
fn one_after_another(pages: Vec<Page>, input: u32) -> Page {
    let mut book = Page::default();
    for page in pages {
        let before = book.rows.len() as u32;
        let moved = |place: Place| Place { input, row: before + place.row, ..place };
        book.rows.extend(page.rows.iter().map(|row| Traced::new(row.as_str(), moved(row.place(0)))));
        book.rivals.extend(
            page.rivals.into_iter().map(|rival| typein_listing::Rival { place: moved(rival.place), ..rival }),
        );
    }
    book
}

fn model_options(model: &Path) -> Result<Vec<PathBuf>> {
    if model.extension().is_none_or(|extension| extension != "traineddata") {
        return Ok(vec!["-l".into(), model.into()]);
    }
    // Not the canonical path, which on Windows is of a kind that tesseract cannot add a name to.
    let file = model.metadata().and_then(|_| std::path::absolute(model));
    let file = file.with_context(|| format!("cannot use the model {}", model.display()))?;
    let (folder, name) = (file.parent().unwrap_or(&file), file.file_stem().unwrap_or_default());
    Ok(vec!["--tessdata-dir".into(), folder.into(), "-l".into(), name.into()])
}

struct Reader<'a> {
    folder: &'a Path,
    model: Vec<PathBuf>,
}

impl Reader<'_> {
    const PDF: &'static str = "input.pdf";

    /// The text that each page of a PDF carries, laid out as it is printed.
    fn pdf_texts(&self, file: &[u8]) -> Result<Vec<String>> {
        fs::write(self.folder.join(Self::PDF), file)?;
        let text = self.run(
            Command::new("pdftotext").args(["-layout", "-enc", "UTF-8", Self::PDF, "-"]),
            "poppler-utils",
        )?;
        Ok(String::from_utf8_lossy(&text).split_terminator('\x0c').map(String::from).collect())
    }

    fn pdf_picture(&self, index: usize) -> Result<Vec<u8>> {
        let number = (index + 1).to_string();
        let mut pdftoppm = Command::new("pdftoppm");
        pdftoppm.args(["-f", &number, "-l", &number, "-scale-to", PAGE_PIXELS]);
        self.run(pdftoppm.args(["-gray", "-jpeg", "-jpegopt", "quality=95", Self::PDF]), "poppler-utils")
    }

    fn recognise(&self, picture: &[u8], index: usize) -> Result<Page> {
        let scan = Scan::open(picture)?;
        let sheet = format!("sheet{index}.png");
        fs::write(self.folder.join(&sheet), scan.sheet())?;
        let mut tesseract = Command::new("tesseract");
        // Pages are read side by side, which is far quicker than tesseract's own threads.
        tesseract
            .env("OMP_THREAD_LIMIT", "1")
            .args([&sheet, "-"])
            .args(&self.model)
            .args(TESSERACT.split(' '));
        let hocr = self.run(&mut tesseract, "tesseract-ocr")?;
        let dialects: Vec<_> = typein_engine::models().map(|model| model.basic()).collect();
        Ok(scan.read(&String::from_utf8_lossy(&hocr), &dialects)?)
    }

    fn run(&self, command: &mut Command, package: &str) -> Result<Vec<u8>> {
        let program = command.get_program().to_string_lossy().into_owned();
        let output = match command.current_dir(self.folder).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(
                    "reading it takes the {program} program, which is not installed (its package is usually {package})"
                )
            }
            output => output.with_context(|| format!("cannot start {program}"))?,
        };
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{program} failed: {}",
            complaint.lines().next().unwrap_or("it gave no reason")
        );
        Ok(output.stdout)
    }
}
