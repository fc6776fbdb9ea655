//! PDF pages, by way of `hayro-interpret`.
//!
//! A page is first [surveyed](survey) for its characters and for where its pictures lie. The characters that can be
//! seen are its text, and are [put in reading order](layout). The pictures are [painted](paint) at their own
//! resolution, without any text, so a stamp over a scan hides nothing. Characters that are invisible, or lie under a
//! picture, are another OCR engine's text layer.

mod layout;
mod paint;
mod survey;

use hayro_interpret::hayro_syntax::{self, LoadPdfError};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{
    Context, Device, InterpreterCache, InterpreterSettings, RenderContent, TransformExt, interpret_page,
};

use self::layout::Letter;
use self::paint::Canvas;
use self::survey::Survey;
use super::{FileError, Page, Result};

/// The pixels to a point at which outlines are painted: 300 to the inch.
const OUTLINE_SCALE: f64 = 300.0 / 72.0;

pub struct Pdf(hayro_syntax::Pdf);

impl Pdf {
    /// Readers allow a kilobyte of anything before the header.
    pub fn is_one(file: &[u8]) -> bool {
        file.windows(5).take(1024).any(|start| start == b"%PDF-")
    }

    pub fn open(file: Vec<u8>) -> Result<Self> {
        match hayro_syntax::Pdf::new(file) {
            Ok(pdf) => Ok(Self(pdf)),
            Err(LoadPdfError::Decryption(_)) => Err(FileError::Locked),
            Err(LoadPdfError::Invalid) => Err(FileError::unreadable("PDF", "it is damaged or cut short")),
        }
    }

    pub fn page_count(&self) -> usize {
        self.0.pages().len()
    }

    pub(super) fn page(&self, index: usize) -> Result<Page> {
        let page = &self.0.pages()[index];
        let mut survey = Survey::new(paper(page));
        draw(page, &mut survey);
        if survey.is_drawn_as_outlines() {
            let canvas = Canvas::with_outlines(paper(page), OUTLINE_SCALE);
            return Ok(Page { picture: Some(painted(page, canvas)?), ..Page::default() });
        }
        let Some((area, scale)) = survey.scan() else {
            return Ok(Page { text_above: layout::text(survey.letters), ..Page::default() });
        };
        let picture = match painted(page, Canvas::new(area, scale)) {
            // The text of a page is worth having without its pictures.
            Err(_) if survey.has_text() => None,
            picture => Some(picture?),
        };
        let (hidden, shown): (Vec<Letter>, _) = survey.letters.into_iter().partition(|it| it.is_hidden);
        // Text that is set beside or over a picture is not cut in two by it.
        let is_beside = |letter: &Letter| (area.y0..area.y1).contains(&letter.origin.y);
        let is_whole = shown.iter().filter(|letter| is_beside(letter)).count() > survey::STAMP;
        let (above, below) = shown.into_iter().partition(|it| is_whole || it.origin.y < area.center().y);
        let [text_above, text_layer, text_below] = [above, hidden, below].map(layout::text);
        Ok(Page { text_above, picture, text_layer, text_below })
    }
}

/// The page as it is shown, in points from its top left corner.
fn paper(page: &hayro_syntax::page::Page) -> Rect {
    let (width, height) = page.render_dimensions();
    Rect::new(0.0, 0.0, width.into(), height.into())
}

fn painted(page: &hayro_syntax::page::Page, mut canvas: Canvas) -> Result<image::GrayImage> {
    draw(page, &mut canvas);
    canvas.finish()
}

/// Shows a device the page without its annotations, in the coordinates of [`paper`].
fn draw<'a>(page: &hayro_syntax::page::Page<'a>, device: &mut impl Device<'a>) {
    let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() };
    let transform = page.initial_transform(true).to_kurbo();
    let mut context = Context::new(transform, paper(page), &InterpreterCache::new(), page.xref(), settings);
    interpret_page(page, &mut context, device);
}

/// The rectangle around the clipping paths that are in force.
struct Clips(Vec<Rect>);

impl Clips {
    fn current(&self) -> Rect {
        self.0[self.0.len() - 1]
    }

    fn push(&mut self, clip: Rect) {
        self.0.push(self.current().intersect(clip));
    }

    fn pop(&mut self) {
        self.0.truncate((self.0.len() - 1).max(1));
    }

    /// What shows of a picture of so many pixels that `transform` places.
    fn shown(&self, transform: Affine, width: u32, height: u32) -> Rect {
        let whole = transform.transform_rect_bbox(Rect::new(0.0, 0.0, width.into(), height.into()));
        self.current().intersect(whole)
    }
}
