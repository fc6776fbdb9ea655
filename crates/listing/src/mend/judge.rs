//! Weighs the readings of one line against the rest of the program.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Fact, Fit, Meaning};

use super::{LONGEST_LINE, Program, strings};
use crate::cost::{Bits, NEVER, when};
use crate::edit::{self, Edit};
use crate::grammar::{examine, is_whole};
use crate::model::{Class, Fault, Lexeme, Symbol, Trouble, spelling, troubles};
use crate::noise::{RINGS, TWIN};
use crate::search::{Arc, Breadth, Graph, Lattice, Path, Seen, Setting, Slip, Trie, best_first};

/// A legal line is changed only for a reading that is this much better.
pub const LEGAL_AS_SEEN: Bits = 1.5;
/// A variable that is given its own value plus something is the commonest statement there is.
const COUNTING: Bits = -4.0;
/// The line sets a name that others read and none of them sets.
const NEEDED: Bits = -4.0;
/// Powers are rare, but for squares and powers of two.
const POWER_OF_TWO: Bits = -4.0;
/// The article speaks of this name.
const NAMED: Bits = -2.0;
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
    /// Of its misreadings alone.
    pub misreadings: Bits,
    pub cost: Bits,
}

impl Reading {
    pub fn trouble_at(&self, span: &Range<usize>) -> Option<&Trouble> {
        let here = self.troubles.iter().filter(|trouble| edit::overlap(&trouble.span, span));
        here.max_by(|a, b| a.fault.weight().total_cmp(&b.fault.weight()))
    }

    /// How many things in it hardly any sound program has.
    fn absurdities(&self) -> usize {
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
        if breadth == Breadth::Any && (strained || is_troubled) {
            pool.search(graph, trie, Breadth::Any);
        }
        pool.undo_needless(graph);
        pool.undo_detours(graph);
        pool.drop_speck_before_remark();
        if self.program.is_scan {
            pool.mend_strings(graph);
        }
        let mut readings = pool.readings;
        if !self.program.is_scan {
            readings.retain(|reading| reading.text == self.seen.text || self.is_a_slip(graph, reading));
        }
        readings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        readings
    }

    /// In a text that is not a scan, only look-alikes and single slips of the hand are put right.
    fn is_a_slip(&self, graph: &Graph, reading: &Reading) -> bool {
        let at_most = |limit: Bits| graph.align(&reading.text).0.iter().all(|slip| slip.cost <= limit);
        let is_single = reading.misreadings <= graph.channel.arbitrary(' ') + 1.0;
        at_most(TWIN + 1.0) || reading.absurdities() == 0 && (is_single || at_most(STRAINED))
    }

    pub fn weigh(&self, text: String, misreadings: Bits) -> Reading {
        let Program { dialect, words, language, usage, loops, prose, .. } = self.program;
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
        let counts = |four: &&[Lexeme]| {
            four[0].class == Class::Name
                && spelled(&four[0]) == spelled(&four[2])
                && spelled(&four[1]) == "="
                && matches!(spelled(&four[3]), "+" | "-" | "&")
        };
        let is_binary_power = |three: &&[Lexeme]| {
            spelled(&three[1]) == "^" && (spelled(&three[0]) == "2" || spelled(&three[2]) == "2")
        };
        let is_named = |lexeme: &&Lexeme| lexeme.class == Class::Name && prose.has_name(spelled(lexeme));
        let needed = facts.iter().filter_map(|fact| match &fact.meaning {
            Meaning::Set(name) if usage.of(name).sets == 0 && usage.of(name).reads > 0 => Some(name),
            _ => None,
        });
        let cost = misreadings
            + language.line(&lexemes.iter().map(symbol).collect::<Vec<_>>())
            + troubles.iter().map(|trouble| trouble.fault.cost()).sum::<Bits>()
            + COUNTING * lexemes.windows(4).filter(counts).count() as f32
            + NEEDED * needed.collect::<BTreeSet<_>>().len() as f32
            + POWER_OF_TWO * lexemes.windows(3).filter(is_binary_power).count() as f32
            + NAMED * lexemes.iter().filter(is_named).count() as f32
            + loops.gain(self.position, &lexemes, &facts)
            + when(self.departs(&text), LEGAL_AS_SEEN);
        Reading { text, is_legal: true, facts, lexemes, troubles, misreadings, cost }
    }

    /// The cost of a reading's troubles alone.
    pub fn trouble(&self, text: &str) -> Bits {
        let Program { dialect, words, language, usage, .. } = self.program;
        let (Fit::Whole, facts) = examine(*dialect, text) else { return NEVER };
        let lexemes = words.lexemes(text, self.seen.open.start, &facts);
        let troubles = troubles(text, &lexemes, &facts, self.position, usage, language);
        troubles.iter().map(|trouble| trouble.fault.cost()).sum()
    }

    /// Whether a reading differs from the page by more than the zeros that the page is known to misread.
    fn departs(&self, text: &str) -> bool {
        let agrees = |(printed, seen): (char, char)| {
            printed == seen || self.program.channel.is_slashed && printed == '0' && RINGS.contains(&seen)
        };
        text.len() != self.seen.text.len() || !text.chars().zip(self.seen.text.chars()).all(agrees)
    }

    /// The slips of a reading that cannot be undone without making the line illegal or absurd.
    pub fn forced(&self, best: &Reading, slips: &[Slip]) -> Vec<Slip> {
        let mut growth = 0;
        let is_forced = |Slip { edit, .. }: &&Slip| {
            let start = edit.span.start.saturating_add_signed(growth);
            growth += edit.growth();
            let undo = Edit::new(start..start + edit.text.len(), &self.seen.text[edit.span.clone()]);
            let in_string =
                best.lexemes.iter().any(|lexeme| lexeme.class == Class::Text && lexeme.span.contains(&start));
            let undone = undo.applied_to(&best.text);
            !self.seen.is_wrap(edit)
                && (in_string
                    || !is_whole(self.program.dialect, &undone)
                    || self.weigh(undone, 0.0).absurdities() > best.absurdities())
        };
        slips.iter().filter(is_forced).cloned().collect()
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
        let paths = best_first(&lattice, program.dialect, program.needs_blanks);
        let weighed: Vec<_> =
            paths.into_iter().map(|path| (self.weigh_path(&lattice, &path), path)).collect();
        let Some((cost, mut path)) = weighed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return true;
        };
        // The second sweep weighs the rivals of what the first one chose.
        let improved = self.vary(&lattice, &mut path, cost);
        if improved < cost {
            self.vary(&lattice, &mut path, improved);
        }
        path.0.iter().any(|(arc, _)| arc.cost > STRAINED && !arc.class().is_some_and(Class::is_keyword))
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

/// Whether a token of one class could stand where one of the other does.
fn is_exchangeable(a: Option<Class>, b: Option<Class>) -> bool {
    let is_operand = |class| matches!(class, Some(Class::Name | Class::Number | Class::Target));
    let is_sign =
        |class| matches!(class, Some(Class::Operator | Class::Comma | Class::Semicolon | Class::Separator));
    a == b || is_operand(a) && is_operand(b) || is_sign(a) && is_sign(b)
}

impl Fault {
    /// For choosing which of several faults to name.
    fn weight(&self) -> Bits {
        if *self == Self::MissingLine { spelling::MISSING_LINE } else { self.cost() }
    }

    pub(super) fn is_grave(&self) -> bool {
        self.weight() >= Self::NeverSet.cost()
    }

    pub(super) fn hints_at_a_slip(&self) -> bool {
        self.weight() >= Self::NeverRead.cost()
    }
}
