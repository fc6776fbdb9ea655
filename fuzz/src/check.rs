//! What must hold besides the absence of panics.

use typein_engine::{Loaded, Options, Run, Source, Start};
use typein_machine::{Body, Dialect, Disk, Fit, Machine, Model, Site, Unit, View};

/// Reads a file as the command would, and checks its first few programs.
pub fn load(name: &str, file: &[u8], options: &Options) -> Vec<Loaded> {
    const MOST_PROGRAMS: usize = 3;
    let Ok(source) = Source::open(0, name, file, options.machine) else { return Vec::new() };
    source.links();
    let sources = [source];
    let Ok(contents) = typein_engine::Contents::of(&sources, options) else { return Vec::new() };
    let numbers = contents.entries().into_iter().map(|entry| entry.number).take(MOST_PROGRAMS);
    let programs = Vec::from_iter(numbers.filter_map(|number| contents.load(number).ok()));
    programs.iter().for_each(|loaded| findings(loaded, &sources[0]));
    programs
}

/// Each finding points into the input, and into its line.
fn findings(loaded: &Loaded, source: &Source) {
    for listing in loaded.parts.iter().map(|part| &part.listing) {
        for finding in &listing.findings {
            assert!(finding.place.row as usize <= source.rows.len(), "below the input: {finding:?}");
            // A tokenized file may have several lines of one number.
            let mut lines = listing.lines.iter().filter(|line| Some(line.number) == finding.line);
            if let Site::Span(span) = &finding.site {
                assert!(lines.any(|line| line.text.get(span.clone()).is_some()), "in no line: {finding:?}");
            }
        }
    }
}

/// A file from elsewhere is listed, converted, added to, and run for a moment.
pub fn native_file(name: &str, file: &[u8]) {
    const SECONDS: f64 = 0.02;
    let Some(loaded) = load(name, file, &Options { as_is: true, ..Options::default() }).pop() else { return };
    // Sound is slow to make, and holds what a tape's image does.
    for format in loaded.model.spec().formats.iter().filter(|&&format| format != "wav") {
        let _ = loaded.export(format, None);
    }
    let added = Unit { name: "ADDED".into(), body: Body::Data(vec![b'A'; 600]) };
    if let Some(Ok(disk)) = loaded.model.add_to_disk(file, &added.into()) {
        assert_eq!(disk.len(), file.len());
    }
    if let Ok(mut run) = Run::start(&loaded, &Start::default(), Disk::default()) {
        run.run_until(SECONDS);
        run.saved_disk();
    }
}

/// The verdict does not depend on whether facts are wanted, and every offset lies in the line.
pub fn parse(dialect: &dyn Dialect, line: &str) -> Fit {
    let mut facts = Vec::new();
    let fit = dialect.parse(line, Some(&mut facts));
    assert_eq!(fit, dialect.parse(line, None), "{line:?}");
    if let Fit::Dead { at } = fit {
        assert!(line.is_char_boundary(at), "{line:?} is dead at {at}");
    }
    for fact in facts {
        assert!(line.get(fact.span.clone()).is_some(), "outside {line:?}: {fact:?}");
    }
    fit
}

/// All that a front end asks of a machine can be shown.
pub fn appearance(model: &dyn Model, machine: &dyn Machine) {
    let (spec, picture) = (model.spec(), machine.picture());
    assert_eq!((picture.width, picture.height), (spec.width, spec.height));
    let brightest = picture.pixels.iter().step_by(61).max().copied().unwrap_or_default();
    assert!(usize::from(brightest) < spec.palette.len(), "colour {brightest} is not in the palette");
    for letter in machine.letters() {
        let area = letter.area;
        assert!(area.x + area.width <= spec.width && area.y + area.height <= spec.height, "{letter:?}");
        assert!(usize::from(letter.ink.max(letter.paper)) < spec.palette.len(), "{letter:?}");
    }
    assert!(!machine.screen().concat().contains(char::is_control), "a control character is on the screen");
    machine.location();
    machine.caption();
    View::ALL.into_iter().for_each(|view| drop(machine.view(view)));
}
