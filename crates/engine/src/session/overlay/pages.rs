//! What the panel's pages say: the keys, the article's text, the findings, and the machine's views.

use typein_machine::{Finding, Kind, Site, Spec, View};

use super::sheet::{self, beside};
use super::{Row, Sheet, Style};
use crate::Excerpt;
use crate::session::input::bindings;
use crate::session::playback::Playback;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Games,
    Keys,
    /// The article's own text, or a game's instructions.
    Article,
    Findings,
    /// The listing at the current line, beside the state of the program.
    Listing,
    View(View),
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Self::Games => "Games",
            Self::Keys => "Keys",
            Self::Article => "Text",
            Self::Findings => "Findings",
            Self::Listing => "Listing",
            Self::View(View::EmbeddedCode) => "Code",
            Self::View(view) => view.title(),
        }
    }
}

/// The pages that have something to show.
pub fn pages(playback: &Playback) -> Vec<Page> {
    let has = |page: &Page| match *page {
        Page::Games => playback.settings.menu,
        Page::Keys | Page::Listing => true,
        Page::Article => !playback.loaded.prose.trim().is_empty(),
        Page::Findings => playback.loaded.findings().next().is_some(),
        Page::View(view) => playback.machine().view(view).is_some_and(|table| !table.rows.is_empty()),
    };
    let views = [View::Variables, View::Stack, View::DisplayList, View::EmbeddedCode].map(Page::View);
    let pages = [Page::Games, Page::Keys, Page::Article, Page::Findings, Page::Listing];
    pages.into_iter().chain(views).filter(has).collect()
}

/// The host's key for each of the machine's special keys and joysticks, and what it does.
pub fn machine_keys(spec: &Spec) -> Vec<(&'static str, String)> {
    const OBVIOUS: [&str; 5] = ["Enter", "Up", "Down", "Left", "Right"];
    const JOYSTICKS: [(&str, &str); 3] = [
        ("Arrows", "joystick, when the program reads one"),
        ("Space", "its button"),
        ("WASD, F", "second joystick"),
    ];
    let special = spec.keys.iter().filter(|key| !key.host.is_empty() && !OBVIOUS.contains(&key.host));
    let special = special.map(|key| {
        let is_named = key.host.eq_ignore_ascii_case(key.name) || key.help.contains(key.name);
        (key.host, if is_named { key.help.to_owned() } else { format!("{}: {}", key.name, key.help) })
    });
    let joysticks = JOYSTICKS.into_iter().take(if spec.joysticks == 0 { 0 } else { spec.joysticks + 1 });
    joysticks.map(|(key, what)| (key, what.to_owned())).chain(special).collect()
}

/// A page that is only read.
pub fn text_of(playback: &Playback, page: Page, width: usize) -> Sheet {
    match page {
        Page::Keys => keys_page(playback.spec(), width),
        Page::Article => prose(&playback.loaded.prose, width),
        Page::Findings => {
            let notes = playback
                .assistance
                .rescue()
                .map(str::to_owned)
                .into_iter()
                .chain(playback.excerpt().map(Excerpt::sentence));
            let notes = notes.flat_map(|note| Row::new(&note, Style::Heading).wrapped(width, 0));
            notes.chain(playback.loaded.findings().flat_map(|found| finding(found, width))).collect()
        }
        Page::View(view) => {
            playback.machine().view(view).map(|t| sheet::table(&t, width)).unwrap_or_default()
        }
        Page::Games | Page::Listing => Sheet::new(),
    }
}

fn keys_page(spec: &Spec, width: usize) -> Sheet {
    const PLAYER_WIDTH: usize = 36;
    let two_columns = width >= 2 * PLAYER_WIDTH;
    let machine_width = if two_columns { width - PLAYER_WIDTH - 2 } else { width };
    let machine = key_list(spec.title, machine_keys(spec), machine_width);
    let at_rest = bindings::AT_REST.iter().map(|&(key, _, what)| (key, what));
    let player = [
        key_list("Always", bindings::ALWAYS.iter().copied(), PLAYER_WIDTH),
        key_list("Here, and while paused", at_rest, PLAYER_WIDTH),
    ];
    if two_columns {
        beside(machine, machine_width, player.concat())
    } else {
        [machine, player.concat()].concat()
    }
}

fn key_list(
    title: &str,
    keys: impl IntoIterator<Item = (impl ToString, impl AsRef<str>)>,
    width: usize,
) -> Sheet {
    let keys: Vec<_> = keys.into_iter().map(|(key, what)| (key.to_string(), what)).collect();
    let indent = keys.iter().map(|(key, _)| key.len() + 2).max().unwrap_or(0);
    let rows = keys.iter().flat_map(|(key, what)| {
        Row::new(key, Style::Key).fitted(indent).and(what.as_ref(), Style::Plain).wrapped(width, indent)
    });
    [Row::new(title, Style::Heading)].into_iter().chain(rows).chain([Row::default()]).collect()
}

/// Text in paragraphs. One whose rows are too long for the page is filled anew.
pub fn prose(text: &str, width: usize) -> Sheet {
    let paragraph = |paragraph: &str| -> Sheet {
        if paragraph.lines().all(|row| row.chars().count() <= width) {
            paragraph.lines().map(|row| Row::new(row, Style::Plain)).collect()
        } else {
            Row::new(&Vec::from_iter(paragraph.split_whitespace()).join(" "), Style::Plain).wrapped(width, 0)
        }
    };
    let paragraphs = text.split("\n\n").map(|text| text.trim_matches('\n')).filter(|text| !text.is_empty());
    paragraphs.map(paragraph).collect::<Vec<_>>().join(&Row::default())
}

fn finding(finding: &Finding, width: usize) -> Sheet {
    const INDENT: usize = 11;
    let style = match finding.kind {
        Kind::Fixed => Style::Good,
        Kind::Guessed => Style::Heading,
        Kind::Suspect => Style::Key,
        Kind::Unresolved => Style::Warning,
    };
    let line = finding.line.map(|line| format!("line {line}  ")).unwrap_or_default();
    let row = Row::new(finding.kind.name(), style).fitted(INDENT).and(&line, Style::Dim);
    let row = match (&finding.now, &finding.site) {
        (Some(now), Site::NewLine) => row.and("add ", Style::Dim).and(now, style),
        (Some(now), _) => row.and(&finding.was, Style::Plain).and(" → ", Style::Dim).and(now, style),
        (None, _) => row.and(&finding.was, Style::Plain),
    };
    let row =
        finding.alternatives.iter().fold(row, |row, other| row.and(" or ", Style::Dim).and(other, style));
    row.and("  ", Style::Plain).and(&finding.why, Style::Dim).wrapped(width, INDENT)
}
