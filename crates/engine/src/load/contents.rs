//! The programs of some inputs, and loading one of them.

use typein_article::{Code, Document, Input, Outline, Version};
use typein_listing::{Block, Layout, Page, segment};
use typein_machine::{Finding, Kind, Model, Place, Setup, Traced};

use super::image::Image;
use super::loaded::{Entry, Loaded};
use super::options::Options;
use super::part::Part;
use super::plan::Texts;
use crate::models::{NAMES, position};
use crate::source::Content;
use crate::{Error, Originals, Result, Role, Source};

/// A written file with a fault in one of every so many lines is data that only starts like a program.
const LINES_TO_A_FAULT: usize = 4;

/// The programs of some inputs. Nothing is repaired until it is loaded, and several may be loaded side by side.
pub struct Contents<'a> {
    sources: &'a [Source],
    options: &'a Options,
    /// The sources that are read for their programs.
    inputs: Vec<&'a Source>,
    texts: Texts<'a>,
}

/// The inputs, bound together as the pages of one document.
#[derive(Default)]
struct Binder<'a> {
    document: Document,
    page: Page,
    inputs: Vec<Input>,
    /// Each with the row that stands for it.
    images: Vec<(usize, Image<'a>)>,
}

impl<'a> Contents<'a> {
    /// Each source must be in its own place.
    pub fn of(sources: &'a [Source], options: &'a Options) -> Result<Self> {
        let inputs: Vec<&Source> = sources.iter().filter(|source| source.role == Role::Program).collect();
        let first = *inputs.first().ok_or_else(|| Error::new("typein", "there is no input"))?;
        let Binder { document, mut page, inputs: bound, images } = Binder::bind(&inputs, sources, options)?;
        page.rows.clone_from(&document.rows);

        let names = NAMES.clone();
        let patches = document.patches(&names);
        let rows: Vec<_> = bound.iter().map(|input| input.rows.clone()).collect();
        let breaks = document.breaks(patches.iter().map(|patch| patch.rows.clone()));
        let layout = Layout { inputs: &rows, breaks: &breaks, headings: document.headings() };
        let mut dialects = names.dialects(None);
        let mut blocks = segment(&page.rows, layout, &dialects, !options.as_is);
        // Asking for a machine can rescue a listing that was taken for another kind of language.
        let is_read =
            |model: &dyn Model| blocks.iter().any(|block: &Block| model.dialect(block.kind).is_some());
        if let Some(wanted) = options.machine.filter(|&wanted| !is_read(wanted)) {
            let own = names.dialects(position(wanted));
            let rescued = segment(&page.rows, layout, &own, !options.as_is);
            if !rescued.is_empty() {
                (blocks, dialects) = (rescued, own);
            }
        }

        let places = images
            .iter()
            .enumerate()
            .flat_map(|(at, (_, image))| (0..image.count()).map(move |own| (at, own)));
        let places: Vec<(usize, usize)> = places.collect();
        let saved =
            places.iter().map(|&(at, own)| images[at].1.saved(own, images[at].0)).collect::<Result<_>>()?;
        let outline =
            Outline::new(document, bound, names, Code { blocks, patches, saved, dialects: &dialects });
        if outline.count() == 0 {
            return Err(Error::unrelated(&first.name, no_program(first)));
        }
        let images = images.into_iter().map(|(_, image)| image).collect();
        let texts = Texts { outline, page, images, saved: places, repair: !options.as_is };
        Ok(Self { sources, options, inputs, texts })
    }

    pub fn entries(&self) -> Vec<Entry> {
        (0..self.outline().count()).map(|program| self.entry(program)).collect()
    }

    /// The number of the program that the options ask for, or else of the one that starts the longest version.
    pub fn chosen(&self) -> Result<usize> {
        let longest = || Some(self.outline().longest_version(self.wanted())? + 1);
        self.options.program.or_else(longest).ok_or_else(|| self.no_version())
    }

    /// The numbers of all the programs that the options allow.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        let outline = self.outline();
        let those = |is_such: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (1..=outline.count()).filter(|number| is_such(number - 1)).collect()
        };
        let Some(machine) = self.wanted().filter(|_| self.options.program.is_none()) else {
            return Ok(self.options.program.map_or_else(|| those(&|_| true), |number| vec![number]));
        };
        let own = those(&|program| outline.is_for(program, machine));
        let numbers = if own.is_empty() { those(&|program| outline.runs_on(program, machine)) } else { own };
        if numbers.is_empty() { Err(self.no_version()) } else { Ok(numbers) }
    }

    /// Reads a program with the other parts of its version, and enters the further inputs and the options' lines.
    pub fn load(&self, number: usize) -> Result<Loaded> {
        self.build(number, self.version(number)?, &[])
    }

    /// The same for going through all the programs, where each of the other parts has its own turn.
    pub fn load_alone(&self, number: usize) -> Result<Loaded> {
        let mut version = self.version(number)?;
        let others: Vec<String> = version.parts.drain(1..).map(|part| part.name).collect();
        let mut loaded = self.build(number, version, &others)?;
        loaded.parts.truncate(1);
        Ok(loaded)
    }

    /// Whether a program is one of several parts, which find each other by name.
    pub fn is_chained(&self, number: usize) -> bool {
        self.version(number).is_ok_and(|version| version.parts.len() > 1)
    }

    fn outline(&self) -> &Outline {
        &self.texts.outline
    }

    fn wanted(&self) -> Option<usize> {
        self.options.machine.and_then(position)
    }

    fn entry(&self, program: usize) -> Entry {
        let outline = self.outline();
        Entry {
            number: program + 1,
            title: Entry::shortened(&outline.title(program, outline.lines(program))),
            model: outline.names().model(outline.machine(program)),
            foreign: outline.foreign(program, None),
        }
    }

    fn version(&self, number: usize) -> Result<Version<'_>> {
        let index = |number: usize| {
            let has = match self.outline().count() {
                1 => "only one".into(),
                count => format!("programs 1 to {count}"),
            };
            let index = number.checked_sub(1).filter(|&index| index < self.outline().count());
            index.ok_or_else(|| {
                Error::new(&self.inputs[0].name, format!("there is no program {number}: it has {has}"))
            })
        };
        let program = index(number)?;
        let also = self.options.also.iter().map(|&number| index(number)).collect::<Result<Vec<_>>>()?;
        let input = self.inputs[self.outline().inputs(program).start];
        self.outline().version(program, &also, self.wanted()).map_err(|cause| Error::new(&input.name, cause))
    }

    /// `absent` are the names of parts that are there to be called, but are not read.
    fn build(&self, number: usize, version: Version, absent: &[String]) -> Result<Loaded> {
        let (outline, program) = (self.outline(), number - 1);
        let prose = outline.prose(program) + &self.inputs[outline.inputs(program).start].notes;
        let originals = Originals::of(self.sources);
        let mut loaded = Loaded { number, prose, originals, ..self.texts.load(&version)? };
        loaded.title = Entry::shortened(&outline.title(program, &loaded.main().listing.lines));
        loaded.others = version.others.iter().map(|&other| self.entry(other)).collect();
        for input in outline.barren_inputs().map(|input| self.inputs[input]) {
            let why = format!("{}: {}", input.name, no_program(input));
            loaded.parts[0].note(Finding::general(Kind::Suspect, Place::NOWHERE, why));
        }
        if let Some(dialect) = loaded.foreign {
            loaded.parts.iter_mut().for_each(|part| part.mark_foreign(dialect));
        } else {
            for errata in self.sources.iter().filter(|source| source.role == Role::Errata) {
                self.texts.correct(&mut loaded, &version, errata)?;
            }
        }
        let typed = loaded.parts[0].type_lines(&self.options.lines);
        typed.map_err(|error| Error::new(&format!("--line {}", error.input), error.cause))?;
        loaded.set_up(version.startup, self.options);
        loaded.provide(&absent.iter().collect());
        loaded.finish();
        if !self.options.as_is && absent.is_empty() {
            loaded.settle();
        }
        Ok(if self.options.suggested { loaded.with_suggestions() } else { loaded })
    }

    fn no_version(&self) -> Error {
        let mut machines: Vec<String> = Vec::new();
        for machine in (0..self.outline().count()).map(|program| self.outline().the_machine(program)) {
            machines.extend((!machines.contains(&machine)).then_some(machine));
        }
        let wanted = self.options.machine.map_or("machine", |model| model.spec().title);
        let cause = format!("it has no version for the {wanted}, only for {}", machines.join(", "));
        Error::unrelated(&self.inputs[0].name, cause)
    }
}

impl<'a> Binder<'a> {
    fn bind(inputs: &[&'a Source], sources: &'a [Source], options: &Options) -> Result<Self> {
        let links = sources.iter().filter_map(|source| match &source.role {
            Role::Linked { from, link } => Some((*from, link, source)),
            _ => None,
        });
        let links: Vec<_> = links.collect();
        let mut binder = Self::default();
        for (at, &input) in inputs.iter().enumerate() {
            let start = binder.document.rows.len();
            binder.add(input, options.machine)?;
            if let Some(rows) = options.rows.as_ref().filter(|_| at == 0) {
                let last = input.rows.last().map_or(0, |row| row.place(0).row);
                if *rows.start() > last || matches!(input.content, Content::Native(_)) {
                    let has = if binder.images.is_empty() {
                        format!("it has {last}")
                    } else {
                        "it is not text".into()
                    };
                    return Err(Error::new(&input.name, format!("there is no row {}: {has}", rows.start())));
                }
                binder.document.keep_rows(rows);
            }
            let is_native = matches!(input.content, Content::Native(_));
            let is_medium = is_native && binder.images.last().is_some_and(|(_, image)| image.is_medium());
            for &(_, link, linked) in links.iter().filter(|link| link.0 == input.index) {
                let link = typein_article::Link { row: start + link.row, ..link.clone() };
                binder.document.append_caption(&link, Place { input: linked.index, row: 1, column: 1 });
                binder.add(linked, None)?;
            }
            let rows = start..binder.document.rows.len();
            binder.inputs.push(Input { rows, stem: input.stem().into(), is_native, is_medium });
        }
        Ok(binder)
    }

    fn add(&mut self, source: &'a Source, wanted: Option<&'static dyn Model>) -> Result<()> {
        match &source.content {
            Content::Text(document, rivals) => {
                self.document.append(document);
                self.page.alternatives.extend_from_slice(rivals);
            }
            Content::Native(imports) => {
                self.images.push((self.document.rows.len(), Image::new(source, imports, wanted)?));
                self.document.rows.push(Traced::default());
            }
        }
        Ok(())
    }
}

/// Why a source is of no use, as a clause.
fn no_program(source: &Source) -> String {
    const MOST: usize = 5;
    let Content::Text(document, _) = &source.content else { return "it holds data, but no program".into() };
    let links = document.listing_links();
    let named: Vec<String> = links.iter().take(MOST).map(|link| format!("{:.200}", link.target)).collect();
    let more = if links.len() > MOST { format!(" and {} more", links.len() - MOST) } else { String::new() };
    let but = if links.is_empty() {
        String::new()
    } else {
        format!(", but it links to {}{more}", named.join(", "))
    };
    source.no_listing().unwrap_or_else(|| format!("no program was found in it{but}"))
}

impl Loaded {
    /// The program in one file: an article, a listing, or a file in a machine's own format.
    pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Self> {
        Self::from_sources(&[Source::open(0, name, bytes, options.machine)?], options)
    }

    /// Enters the inputs in order, as a person would.
    pub fn from_sources(sources: &[Source], options: &Options) -> Result<Self> {
        let contents = Contents::of(sources, options)?;
        contents.load(contents.chosen()?)
    }

    /// The program in a file that this one wrote, if it is one. Many listings only make a file to be run.
    pub fn written(&self, name: &str, bytes: &[u8]) -> Option<Self> {
        let source = Source::open(0, name, bytes, Some(self.model)).ok();
        let source = source.filter(|source| matches!(source.content, Content::Native(_)))?;
        let options = Options { machine: Some(self.model), as_is: true, ..Options::default() };
        let mut written = Self::from_sources(&[source], &options).ok()?;
        written.parts.iter_mut().for_each(Part::forget_places);
        let unread = written.findings().filter(|finding| finding.kind == Kind::Unresolved).count();
        let is_program = LINES_TO_A_FAULT * unread < written.main().listing.lines.len();
        let is_copy = self.parts.iter().any(|part| part.unit.body == written.main().unit.body);
        let setup = Setup { start: None, ..self.setup.clone() };
        (is_program && !is_copy).then(|| Self { setup, prose: self.prose.clone(), ..written })
    }
}
