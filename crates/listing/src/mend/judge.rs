//! Weighs the readings of one line against the rest of the program.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Fact, Fit, Meaning};

use super::{LONGEST_LINE, Program, strings};
use crate::cost::{Bits, NEVER, bits, when};
use crate::edit::{self, Edit};
use crate::fitted::{Feature, Features};
use crate::grammar::{examine, is_whole};
use crate::model::figures::{Constants, numbers};
use crate::model::siblings::Sighting;
use crate::model::{Class, Fault, Lexeme, Symbol, Token, Trouble, crunched, spelling, syntax, troubles};
use crate::noise::{RINGS, TWIN};
use crate::search::{Arc, Breadth, Graph, Lattice, Path, Seen, Setting, Slip, Trie, best_first};

/// A right line that is spoiled is worse than a wrong one that is doubted. So a legal line is changed only for a
/// reading that is this much better, and more so by this many times the cost of the page being a scan at all.
const LEGAL_AS_SEEN: Bits = 1.0;
const CAUTION: f32 = 4.0;
/// The most that a number gains or loses by where it stands. The figures may yet make it another.
const BY_SITE: Bits = 6.0;
/// A blank inside a name or a number, which some dialects allow and nobody types.
const SPLIT: Bits = 8.0;
/// A token is tried in the place of another if it costs at most this much more out of context.
const CLOSE: Bits = 7.0;
/// The same, where the other token is in trouble.
const CLOSE_TO_TROUBLE: Bits = 16.0;
/// A name may gain this much more from its context, as a loop's counter does.
const NAME_MAY_GAIN: Bits = 3.0;
/// How many readings of a line are weighed in full.
const MOST_WEIGHED: usize = 80;
/// A misreading dearer than this may well hide a cheaper one that is not a look-alike.
pub const STRAINED: Bits = 9.0;

/// One way to read a line.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub text: String,
    pub is_legal: bool,
    pub facts: Vec<Fact>,
    pub lexemes: Vec<Lexeme>,
    pub troubles: Vec<Trouble>,
    /// What it teaches its siblings.
    pub sightings: Vec<Sighting>,
    pub features: Features,
    /// The cost of its least likely token, by other programs.
    pub surprise: Bits,
    /// Of its misreadings alone.
    pub misreadings: Bits,
    pub cost: Bits,
}

impl Reading {
    pub fn trouble_at(&self, span: &Range<usize>) -> Option<&Trouble> {
        let here = self.troubles.iter().filter(|trouble| edit::overlap(&trouble.span, span));
        here.max_by(|a, b| a.fault.gravity().total_cmp(&b.fault.gravity()))
    }

    /// How many things in it hardly any sound program has.
    pub fn absurdities(&self) -> usize {
        let is_odd =
            |lexeme: &&Lexeme| spelling::oddness(lexeme.class, &self.text[lexeme.span.clone()]) > 0.0;
        self.troubles.iter().filter(|trouble| trouble.fault.is_grave()).count()
            + self.lexemes.iter().filter(is_odd).count()
    }

    /// Whether a token is too likely to be wrong for other lines to learn from it.
    pub fn distrusts(&self, span: &Range<usize>) -> bool {
        self.troubles.iter().any(|trouble| trouble.span == *span && trouble.fault.is_grave())
    }
}

pub struct Judge<'a> {
    pub(super) program: &'a Program<'a>,
    pub seen: &'a Seen,
    pub number: u32,
    pub position: usize,
    /// Whether a checksum shows that the line is wrong, however legal.
    pub is_refuted: bool,
}

/// The readings weighed so far.
struct Pool<'a> {
    judge: &'a Judge<'a>,
    readings: Vec<Reading>,
}

impl Judge<'_> {
    /// The readings of the line, best first. If none is legal, the first is the line as seen. The search goes
    /// beyond look-alikes only if they leave something wrong, and only as far as `breadth`.
    pub fn readings(&self, graph: &Graph, trie: &Trie, breadth: Breadth) -> Vec<Reading> {
        let mut pool = Pool { judge: self, readings: Vec::new() };
        pool.weigh(self.seen.text.clone(), graph.faithful(0..graph.end()));
        let strained = pool.search(graph, trie, Breadth::Likely);
        let best = pool.best();
        let is_troubled = best.troubles.iter().any(|trouble| trouble.fault.hints_at_a_slip());
        let is_mistyped = !self.program.is_scan() && !pool.readings[0].is_legal;
        if breadth == Breadth::Any && (strained || is_troubled || is_mistyped) {
            pool.search(graph, trie, Breadth::Any);
        }
        if let Some(parted) = crunched::with_blanks(self.program.dialect, &self.seen.text) {
            pool.weigh_aligned(graph, parted);
        }
        pool.undo_needless(graph);
        pool.undo_detours(graph);
        pool.drop_speck_before_remark();
        if !self.program.is_scan() {
            let as_seen = pool.readings[0].clone();
            pool.readings
                .retain(|reading| reading.text == as_seen.text || self.is_a_slip(graph, &as_seen, reading));
        }
        pool.mend_strings(graph);
        let mut readings = pool.readings;
        readings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        readings
    }

    /// Whether a typist who meant a reading may have left the line as it was seen. In an illegal line that takes
    /// look-alikes and lost blanks, and at most one other slip, each of them needed. A legal one takes slips that the page has elsewhere too.
    fn is_a_slip(&self, graph: &Graph, as_seen: &Reading, reading: &Reading) -> bool {
        let slips = graph.align(&reading.text).0;
        if as_seen.is_legal && !self.is_refuted {
            let is_known = |Slip { edit, .. }: &Slip| {
                graph
                    .channel
                    .rule(&edit.text, &as_seen.text[edit.span.clone()])
                    .is_some_and(|rule| rule.count > 0)
            };
            let keywords =
                |line: &Reading| line.lexemes.iter().filter(|lexeme| lexeme.class.is_keyword()).count();
            // On a calculator letters side by side multiply, so a misspelled keyword is legal.
            let is_keyword =
                self.seen.open.start == 0 && slips.len() == 1 && keywords(reading) > keywords(as_seen);
            // A name that stands nowhere else may also be the twin of one that does, in a glyph that is confused.
            let is_lone_twin = |Slip { edit, cost, .. }: &Slip| {
                let is_lone = |fact: &Fact| {
                    matches!(&fact.meaning, Meaning::Read(name) if self.program.usage.of(name).reads == 0)
                        && fact.span.contains(&edit.span.start)
                };
                *cost <= TWIN
                    && edit.text.starts_with(char::is_alphabetic)
                    && graph.channel.confuses(&as_seen.text[edit.span.clone()])
                    && as_seen.facts.iter().any(is_lone)
            };
            return is_keyword
                || reading.absurdities() < as_seen.absurdities()
                    && slips.iter().all(|slip| is_known(slip) || is_lone_twin(slip));
        }
        let is_look_alike = |slip: &Slip| {
            slip.cost <= TWIN + 1.0
                || slip.cost <= STRAINED && !slip.edit.span.is_empty() && !slip.edit.text.is_empty()
        };
        let is_needed = |(slip, undone): (&Slip, String)| {
            self.seen.is_wrap(&slip.edit)
                || self.is_refuted
                || !is_whole(self.program.dialect, &undone)
                || slip.cost <= TWIN && self.weigh(undone, 0.0).absurdities() > reading.absurdities()
        };
        let is_sound = reading.absurdities() == 0;
        // Two keys out of turn are one slip, which alignment takes for two.
        let is_swap = is_sound && slips.len() == 2 && reading.misreadings == graph.channel.lost;
        let others = slips.iter().filter(|slip| !is_look_alike(slip)).count();
        is_swap
            || (others == 0 || others == 1 && is_sound)
                && slips
                    .iter()
                    .zip(self.each_undone(reading, &slips))
                    .map(|(slip, undone)| (slip, undone.1))
                    .all(is_needed)
    }

    /// A reading without each of its slips in turn, with the offset of that slip.
    fn each_undone(&self, best: &Reading, slips: &[Slip]) -> impl Iterator<Item = (usize, String)> {
        slips.iter().scan(0, |growth, Slip { edit, .. }| {
            let start = edit.span.start.saturating_add_signed(*growth);
            *growth += edit.growth();
            let undo = Edit::new(start..start + edit.text.len(), &self.seen.text[edit.span.clone()]);
            Some((start, undo.applied_to(&best.text)))
        })
    }

    pub fn weigh(&self, text: String, misreadings: Bits) -> Reading {
        let Program { dialect, words, language, siblings, usage, loops, prose, .. } = self.program;
        let (fit, facts) = examine(*dialect, &text);
        if fit != Fit::Whole {
            return Reading { text, facts, misreadings, cost: NEVER, ..Reading::default() };
        }
        if self.seen.text.len() > LONGEST_LINE {
            return Reading { text, is_legal: true, facts, ..Reading::default() };
        }
        let lexemes = words.lexemes(&text, self.seen.open.start, &facts);
        let spelled = |lexeme: &Lexeme| &text[lexeme.span.clone()];
        let symbol = |lexeme: &Lexeme| match spelled(lexeme) {
            spaced
                if spaced.contains(' ')
                    && !matches!(lexeme.class, Class::Text | Class::Remark | Class::Datum) =>
            {
                let symbol = language.symbol(lexeme.class, &spaced.replace(' ', ""), self.number);
                Symbol {
                    id: symbol.id.filter(|_| lexeme.class == Class::Operator),
                    cost: symbol.cost + when(lexeme.class != Class::Operator, SPLIT),
                    ..symbol
                }
            }
            spelled => language.symbol(lexeme.class, spelled, self.number),
        };
        let troubles = troubles(&text, &lexemes, &facts, self.position, usage, language);
        let is_named = |lexeme: &&Lexeme| lexeme.class == Class::Name && prose.has_name(spelled(lexeme));
        let needed = facts.iter().filter_map(|fact| match &fact.meaning {
            Meaning::Set(name) if usage.of(name).sets == 0 && usage.of(name).reads > 0 => Some(name),
            _ => None,
        });
        let (tokens, counters) =
            (words.tokens(&text, &lexemes), loops.counters(self.position, &lexemes, &facts));
        let shapes = syntax::shapes(&tokens, &counters.tokens, syntax::is_common);
        let departs = self.departs(&text);
        let mut features = Features::default()
            .with(Feature::Misreading, misreadings)
            .with(Feature::Departure, departs)
            .with(Feature::Tokens, tokens.len() as f32)
            .with(
                Feature::SmallNumbers,
                shapes.iter().filter(|shape| syntax::SMALL_NUMBERS.contains(shape)).count() as f32,
            )
            .with(Feature::Counters, counters.tokens.len() as f32)
            .with(Feature::FirstUse, counters.first_uses)
            .with(Feature::Needed, needed.collect::<BTreeSet<_>>().len() as f32)
            .with(Feature::Named, lexemes.iter().filter(is_named).count() as f32);
        let is_binary_power = |three: &&[&str]| three[1] == "^" && three.contains(&"2");
        features.add(Feature::PowerOfTwo, shapes.windows(3).filter(is_binary_power).count() as f32);
        let counts = |four: &&[Token]| {
            four[0].0 == Class::Name
                && four[0] == four[2]
                && four[1].1 == "="
                && matches!(four[3].1, "+" | "-" | "&")
        };
        features.add(Feature::Counting, tokens.windows(4).filter(counts).count() as f32);
        let mut sightings = siblings.compare(&tokens, &mut features);
        let (order, surprise) = syntax::cost(&tokens, &shapes, siblings, &mut sightings);
        features.add(Feature::Syntax, order);
        for (site, number) in numbers::sites(&tokens, &lexemes, &facts, &Constants::default()) {
            features.add(
                Feature::Sites,
                numbers::by_site(&language.landmarks, &site, number).clamp(-BY_SITE, BY_SITE),
            );
        }
        let symbols: Vec<Symbol> = lexemes.iter().map(symbol).collect();
        symbols.iter().for_each(|symbol| features.add(Feature::Oddness, symbol.oddness));
        language.line(&symbols, |class, cost| features.add(feature_of(class), cost));
        for Trouble { span, fault } in &troubles {
            features.add(fault.feature(), true);
            features.add(
                Feature::UnsetLetters,
                when(*fault == Fault::NeverSet, span.len().saturating_sub(2) as f32),
            );
        }
        let caution = LEGAL_AS_SEEN + when(self.program.is_scan(), CAUTION * bits(self.program.scanned));
        let cost = features.cost() + when(departs, caution);
        Reading {
            text,
            is_legal: true,
            facts,
            lexemes,
            troubles,
            sightings,
            features,
            surprise,
            misreadings,
            cost,
        }
    }

    /// The cost of a reading's troubles alone.
    pub fn trouble(&self, text: &str) -> Bits {
        let Program { dialect, words, language, usage, .. } = self.program;
        let (Fit::Whole, facts) = examine(*dialect, text) else { return NEVER };
        let lexemes = words.lexemes(text, self.seen.open.start, &facts);
        let troubles = troubles(text, &lexemes, &facts, self.position, usage, language);
        troubles.iter().map(|trouble| trouble.fault.cost()).sum()
    }

    /// Whether a reading differs from the page by more than the zeros that the page is known to misread,
    /// and the reader's own other readings.
    fn departs(&self, text: &str) -> bool {
        let agrees = |(printed, (at, seen)): (char, (usize, char))| {
            printed == seen
                || self.seen.rivals.iter().any(|rival| (rival.0, rival.1) == (at, printed))
                || self.program.channel.is_slashed && printed == '0' && RINGS.contains(&seen)
        };
        text.len() != self.seen.text.len() || !text.chars().zip(self.seen.text.char_indices()).all(agrees)
    }

    /// The slips of a reading that cannot be undone without making the line illegal or absurd.
    pub fn forced(&self, best: &Reading, slips: &[Slip]) -> Vec<Slip> {
        let is_forced = |(slip, (start, undone)): (&Slip, (usize, String))| {
            let in_string =
                best.lexemes.iter().any(|lexeme| lexeme.class == Class::Text && lexeme.span.contains(&start));
            let is_forced = !self.seen.is_wrap(&slip.edit)
                && (in_string
                    || !is_whole(self.program.dialect, &undone)
                    || self.weigh(undone, 0.0).absurdities() > best.absurdities());
            is_forced.then(|| slip.clone())
        };
        slips.iter().zip(self.each_undone(best, slips)).filter_map(is_forced).collect()
    }
}

impl Pool<'_> {
    fn best(&self) -> &Reading {
        self.readings
            .iter()
            .reduce(|best, other| if other.cost < best.cost { other } else { best })
            .unwrap_or(&self.readings[0])
    }

    /// The cost of a reading, which is kept if it is legal or the first.
    fn weigh(&mut self, text: String, misreadings: Bits) -> Bits {
        if let Some(known) = self.readings.iter().find(|known| known.text == text) {
            return known.cost;
        }
        let reading = self.judge.weigh(text, misreadings);
        let cost = reading.cost;
        if reading.is_legal || self.readings.is_empty() {
            self.readings.push(reading);
        }
        cost
    }

    fn weigh_aligned(&mut self, graph: &Graph, text: String) -> Bits {
        let misreadings = graph.align(&text).1;
        self.weigh(text, misreadings)
    }

    /// Adds the readings that a search finds, and says whether the best of them is strained.
    fn search(&mut self, graph: &Graph, trie: &Trie, breadth: Breadth) -> bool {
        let Judge { program, number, .. } = *self.judge;
        let crunched = program.dialect.lexicon().crunched;
        let setting =
            Setting { words: &program.words, trie, language: &program.language, crunched, here: number };
        let lattice = Lattice::new(graph, setting, breadth);
        let Some((mut cost, mut path)) = self.cheapest(&lattice, None) else { return true };
        // The search knows nothing of troubles, so it is asked again for the best that does without the worst.
        if let Some(culprit) = self.culprit(&path, cost)
            && let Some(other) = self.cheapest(&lattice, Some(culprit)).filter(|other| other.0 < cost)
        {
            (cost, path) = other;
        }
        // The second sweep weighs the rivals of what the first one chose.
        let improved = self.vary(&lattice, &mut path, cost);
        if improved < cost {
            self.vary(&lattice, &mut path, improved);
        }
        path.0.iter().any(|(arc, _)| arc.cost > STRAINED && !arc.class().is_some_and(Class::is_keyword))
    }

    /// Weighs the readings that a search finds, and gives the best.
    fn cheapest<'a>(&mut self, lattice: &'a Lattice, banned: Option<&Arc>) -> Option<(Bits, Path<'a>)> {
        let program = self.judge.program;
        let paths = best_first(lattice, program.dialect, program.needs_blanks, banned).into_iter();
        paths.map(|path| (self.weigh_path(lattice, &path), path)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The name that is in most trouble in the reading which has this path and cost.
    fn culprit<'a>(&self, path: &Path<'a>, cost: Bits) -> Option<&'a Arc> {
        let reading = self.readings.iter().find(|reading| reading.cost == cost)?;
        let spans = path.spans(self.judge.seen.open.start);
        let names = path.0.iter().zip(spans).filter(|((arc, _), _)| arc.class() == Some(Class::Name));
        let troubled = names.filter_map(|(&(arc, _), span)| Some((arc, &reading.trouble_at(&span)?.fault)));
        let troubled = troubled.filter(|(arc, fault)| arc.text.len() > 1 && fault.hints_at_a_slip());
        troubled.max_by(|a, b| a.1.gravity().total_cmp(&b.1.gravity())).map(|culprit| culprit.0)
    }

    fn weigh_path(&mut self, lattice: &Lattice, path: &Path) -> Bits {
        let (text, misreadings) = path.spelled(lattice);
        self.weigh(text, misreadings)
    }

    /// Tries other tokens in the place of each in turn, keeping those that the whole program prefers.
    fn vary<'a>(&mut self, lattice: &'a Lattice, path: &mut Path<'a>, mut cost: Bits) -> Bits {
        let limit = self.readings.len() + MOST_WEIGHED / 2;
        let mut start = self.judge.seen.open.start;
        for index in 0..path.0.len() {
            let (arc, blank) = path.0[index];
            start += usize::from(blank);
            let current = self.readings.iter().find(|reading| reading.cost == cost);
            let trouble = current.and_then(|reading| reading.trouble_at(&(start..start + arc.text.len())));
            let bound = arc.worth() + if trouble.is_some() { CLOSE_TO_TROUBLE } else { CLOSE };
            let others =
                lattice.leaving(arc.from).iter().filter(|other| other.to == arc.to && other.text != arc.text);
            // One number against another is left to the figures, unless this one is in trouble.
            let is_figure = |other: &Arc| {
                trouble.is_none() && [arc, other].iter().all(|arc| arc.class().is_some_and(Class::is_number))
            };
            let is_rival = |other: &&Arc| {
                other.worth() <= bound + when(other.class() == Some(Class::Name), NAME_MAY_GAIN)
                    && is_exchangeable(arc.class(), other.class())
                    && !is_figure(other)
            };
            let others: Vec<&Arc> = others.filter(is_rival).collect();
            for other in others {
                if self.readings.len() >= limit {
                    return cost;
                }
                let kept = std::mem::replace(&mut path.0[index].0, other);
                match self.weigh_path(lattice, path) {
                    varied if varied < cost => cost = varied,
                    _ => path.0[index].0 = kept,
                }
            }
            start += path.0[index].0.text.len();
        }
        cost
    }

    /// The lattice has no blanks inside tokens, but some dialects do not mind them.
    fn undo_needless(&mut self, graph: &Graph) {
        let best = self.best().text.clone();
        if best.matches(' ').count() < graph.seen.text.matches(' ').count() {
            let mut slips = graph.align(&best).0;
            slips.retain(|slip| {
                &graph.seen.text[slip.edit.span.clone()] != " "
                    || !slip.edit.text.is_empty()
                    || graph.seen.is_wrap(&slip.edit)
            });
            let text =
                slips.iter().rev().fold(graph.seen.text.clone(), |text, slip| slip.edit.applied_to(&text));
            self.weigh_aligned(graph, text);
        }
    }

    /// A search that is short of room may keep a dear slip, or a pair such as two brackets, that does no good.
    fn undo_detours(&mut self, graph: &Graph) {
        if self.best().misreadings < 2.0 * STRAINED {
            return;
        }
        let slips = graph.align(&self.best().text).0;
        let dear = (0..slips.len()).filter(|&at| slips[at].cost > STRAINED);
        for undone in dear.flat_map(|at| [at..at + 1, at..at + 2]).take(MOST_WEIGHED / 4) {
            let kept = slips.iter().enumerate().filter(|(at, _)| !undone.contains(at));
            let text =
                edit::applied(&graph.seen.text, &Vec::from_iter(kept.map(|(_, slip)| slip.edit.clone())));
            if is_whole(self.judge.program.dialect, &text) {
                self.weigh_aligned(graph, text);
            }
        }
    }

    /// A mark that clings to REM and had to be changed is dirt, rather than a misread first word.
    fn drop_speck_before_remark(&mut self) {
        let best = self.best();
        let Some(word) = best.lexemes.iter().find(|lexeme| lexeme.class == Class::RemarkWord) else { return };
        let (head, remark) = best.text.split_at(word.span.end);
        let Some(rest) = remark.strip_prefix(|mark: char| mark.is_ascii_punctuation()) else { return };
        let seen = &self.judge.seen.text;
        if (rest.is_empty() || rest.starts_with(' ')) && seen.ends_with(rest) && !seen.ends_with(remark) {
            self.weigh([head, rest].concat(), best.misreadings);
        }
    }

    /// Mends the insides of the strings of every reading that may matter. Their costs stay, as they all gain
    /// alike.
    fn mend_strings(&mut self, graph: &Graph) {
        let (judge, bound) = (self.judge, self.best().cost + CLOSE_TO_TROUBLE);
        if strings::mended(judge.program, graph.channel, self.best()).is_none() {
            return;
        }
        self.readings.retain(|reading| reading.cost <= bound);
        for reading in &mut self.readings {
            if let Some(text) = strings::mended(judge.program, graph.channel, reading) {
                let mended = judge.weigh(text, reading.misreadings);
                if mended.is_legal {
                    *reading = Reading { cost: reading.cost, ..mended };
                }
            }
        }
    }
}

/// What the cost of a token of this class counts as.
fn feature_of(class: Class) -> Feature {
    match class {
        Class::Name => Feature::Names,
        Class::Number | Class::Target => Feature::Numbers,
        Class::Datum | Class::DataComma => Feature::Items,
        Class::Text | Class::Remark => Feature::Texts,
        _ => Feature::Keywords,
    }
}

/// Whether a token of one class could stand where one of the other does.
fn is_exchangeable(a: Option<Class>, b: Option<Class>) -> bool {
    let is_operand = |class| matches!(class, Some(Class::Name | Class::Number | Class::Target));
    let is_sign =
        |class| matches!(class, Some(Class::Operator | Class::Comma | Class::Semicolon | Class::Separator));
    a == b || is_operand(a) && is_operand(b) || is_sign(a) && is_sign(b)
}
