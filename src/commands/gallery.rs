//! `check --gallery`: one web page, with no script and no other file, of every program that was tried.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_safe;
use typein_engine::{Excerpt, Loaded, Trial, TrialReport, counted};
use typein_machine::{Finding, Kind};

use crate::files;
use crate::streams::one_line;

const TEMPLATE: &str = include_str!("gallery.html");
/// How many of a program's doubts are listed, and how many characters of each reading.
const MOST_DOUBTS: usize = 20;
const LONGEST_READING: usize = 80;

/// The page that is to be written.
pub struct Gallery(PathBuf);

/// One program's part of it.
pub struct Card {
    verdict: &'static str,
    html: String,
}

impl Gallery {
    /// Finds out, before the long work, whether the page can be written.
    pub fn prepare(folder: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let page = folder.join("index.html");
        files::spare(inputs, &page)?;
        files::make_folder(folder)?;
        files::check_writable(&page)?;
        Ok(Self(page))
    }

    pub fn write<'a>(
        &self,
        inputs: &[PathBuf],
        cards: impl Iterator<Item = &'a Card> + Clone,
    ) -> Result<&Path> {
        let filter = |verdict: &str| {
            let count = cards.clone().filter(|card| card.verdict == verdict).count();
            (count > 0).then(|| {
                format!(r#"<label class="{verdict}"><input type="radio" name="show" id="{verdict}">{verdict} {count}</label>"#)
            })
        };
        let filters: String = typein_engine::Verdict::NAMES.into_iter().filter_map(filter).collect();
        let count = counted(cards.clone().count(), "program");
        let title = match inputs {
            [only] if let Some(name) = only.file_name() => text(&name.to_string_lossy()),
            _ => "Trial plays".to_owned(),
        };
        let cards: String = cards.clone().map(|card| card.html.as_str()).collect();
        // The blanks are filled in one pass, so that no text of a listing is taken for one.
        let blanks = [&title, &title, &count, &filters, &cards, &String::new()];
        let page: String = TEMPLATE.split("{}").zip(blanks).flat_map(|(own, filled)| [own, filled]).collect();
        files::write(&self.0, page.as_bytes()).map(|()| self.0.as_path())
    }
}

impl Card {
    pub fn new(file: &str, loaded: &Loaded, trial: &Trial, excerpt: Option<&Excerpt>) -> Result<Self> {
        let (spec, report) = (loaded.model.spec(), TrialReport::new(trial));
        let picture = BASE64_STANDARD.encode(typein_engine::png(&trial.picture, spec.palette)?);
        let shape = trial.picture.width as f64 * spec.pixel_aspect / trial.picture.height as f64;
        let (verdict, title, machine) =
            (report.verdict, text(&loaded.title), loaded.foreign.unwrap_or(spec.title));
        let trouble = Some(report.outcome()).filter(|outcome| outcome != verdict);
        let notes = trouble.into_iter().chain(excerpt.map(Excerpt::sentence));
        let notes: String = notes.map(|note| format!("<p>{}</p>", text(&note))).collect();
        // The page may be published, so it does not say where its files are kept.
        let file = Path::new(file).file_name().map_or(file.into(), |name| name.to_string_lossy());
        let (file, number, coverage, doubts) =
            (text(&file), loaded.number, report.coverage(), doubts(loaded));
        let Trial { lines_run, lines, .. } = trial;
        let html = format!(
            r#"<article class="{verdict}">
<figure><img alt="{title} in play" loading="lazy" style="aspect-ratio:{shape:.3}" src="data:image/png;base64,{picture}"></figure>
<h2><span>{title}</span><b>{verdict}</b></h2>
<p class="source">{machine} · {file}, program {number}</p>
<p class="coverage"><meter value="{lines_run}" max="{lines}"></meter>{coverage}</p>
{notes}{doubts}
</article>
"#
        );
        Ok(Self { verdict, html })
    }
}

fn doubts(loaded: &Loaded) -> String {
    let doubts = Vec::from_iter(loaded.findings().filter(|finding| finding.kind != Kind::Fixed));
    if doubts.is_empty() {
        return String::new();
    }
    let items: String = doubts.iter().take(MOST_DOUBTS).map(|finding| doubt(finding)).collect();
    let more = doubts.len().checked_sub(MOST_DOUBTS).filter(|&more| more > 0);
    let more = more.map(|more| format!("<li>and {more} more</li>")).unwrap_or_default();
    format!("<details><summary>{}</summary><ul>{items}{more}</ul></details>", counted(doubts.len(), "doubt"))
}

fn doubt(finding: &Finding) -> String {
    let code = |reading: &str| format!("<code>{}</code>", text(&format!("{reading:.LONGEST_READING$}")));
    let line = finding.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
    let now = finding.now.as_deref().map(|now| format!(" → {}", code(now))).unwrap_or_default();
    format!("<li>{line}{}{now} {}</li>", code(&finding.was), text(&finding.why))
}

/// A stranger's text, fit to stand in an element or an attribute.
fn text(text: &str) -> String {
    encode_safe(&one_line(text)).into_owned()
}
