//! PDFs and pictures, read with their pages side by side.

use std::sync::Arc;

use rayon::prelude::*;
use typein_article::File;
use typein_machine::ReadPage;
use typein_scan::{Book, FileError};

use super::text::Text;
use super::{Opening, Progress, keywords};
use crate::{Error, Result, counted};

/// One page to read.
struct Job {
    name: Arc<str>,
    book: Arc<Book>,
    number: u32,
}

/// Adds the pages of `files` to a text. They are the members of the container `within`, if that has a name.
///
/// A page that fails is left out, and it is an error only if all do.
pub(super) fn read(text: &mut Text, files: Vec<File>, within: &str, opening: &Opening) -> Result<()> {
    let (mut jobs, mut failures) = (Vec::new(), Vec::new());
    for file in files {
        match pages(file, opening) {
            Ok(pages) => jobs.extend(pages),
            Err(error) => failures.push(error),
        }
    }
    let tell = |progress| opening.progress.into_iter().for_each(|listener| listener(progress));
    tell(Progress::Found(jobs.len() as u32));
    let keywords = keywords();
    let pages: Vec<_> =
        jobs.par_iter().map(|job| job.read(&keywords)).inspect(|_| tell(Progress::Read)).collect();

    let mut is_read = false;
    for (job, page) in jobs.into_iter().zip(pages) {
        match page {
            Ok(page) => {
                let member = if within.is_empty() { "".into() } else { Arc::clone(&job.name) };
                let reread = move || Some(job.book.read(job.number, &self::keywords()).ok()?.sheet?.picture);
                text.add_page(&member, page, Some(Box::new(reread)));
                is_read = true;
            }
            Err(cause) => failures.push(job.failure(cause)),
        }
    }
    // A blank page or a photograph is no loss.
    failures.sort_by_key(|failure| failure.is_unrelated);
    if !is_read && !failures.is_empty() {
        return Err(failures.swap_remove(0));
    }
    let losses = failures.into_iter().filter(|failure| !failure.is_unrelated);
    text.omissions.extend(losses.map(|loss| if within.is_empty() { loss.cause } else { loss.to_string() }));
    Ok(())
}

fn pages(file: File, opening: &Opening) -> Result<Vec<Job>> {
    let name = Arc::<str>::from(file.name);
    let book = Arc::new(Book::open(file.bytes).map_err(|cause| Error::new(&name, cause))?);
    let count = book.page_count();
    let (first, last) = opening.pages.clone().map_or((1, count), |pages| pages.into_inner());
    if first > count {
        return Err(Error::new(
            &name,
            format!("there is no page {first}: it has {}", counted(count as usize, "page")),
        ));
    }
    let job = |number| Job { name: Arc::clone(&name), book: Arc::clone(&book), number };
    Ok((first..=last.min(count)).map(job).collect())
}

impl Job {
    /// The page without its pixels.
    fn read(&self, keywords: &[&str]) -> std::result::Result<ReadPage, FileError> {
        let mut page = self.book.read(self.number, keywords)?;
        page.sheet.iter_mut().for_each(|sheet| sheet.picture.pixels = Vec::new());
        Ok(page)
    }

    fn failure(&self, cause: FileError) -> Error {
        let is_unrelated = matches!(cause, FileError::Reading(_));
        let page = if self.book.page_count() > 1 { format!("page {}: ", self.number) } else { String::new() };
        Error { is_unrelated, ..Error::new(&self.name, format!("{page}{cause}")) }
    }
}
