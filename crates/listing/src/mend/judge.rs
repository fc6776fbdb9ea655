//! Weighs the readings of one line against the rest of the program.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Fact, Fit, Meaning};

use super::{LONGEST_LINE, Program};
use crate::cost::{Bits, NEVER, bits, when};
use crate::edit::{self, Edit};
use crate::fitted::{Fault, Feature, Features};
use crate::grammar::{examine, is_whole};
use crate::key::Key;
use crate::model::{Class, Lexeme, Symbol, Trouble, spelling, troubles};
use crate::noise::{RINGS, TWIN};
use crate::search::{Graph, Seen, Slip};

/// A right line that is spoiled is worse than a wrong one that is doubted. So a legal line is changed only for a
/// reading that is this much better, and more so by this many times the cost of the page being a scan at all.
const LEGAL_AS_SEEN: Bits = 1.0;
const CAUTION: f32 = 4.0;
/// A blank inside a name or a number, which some dialects allow and nobody types.
const SPLIT: Bits = 8.0;
/// A token that the parser takes where the language model has no place for it.
const LOST_TRACK: Bits = 20.0;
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
    /// One for each lexeme.
    pub symbols: Vec<Symbol>,
    pub features: Features,
    /// The cost of its least likely token, other than free text.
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
        self.troubles.iter().any(|trouble| match trouble.fault {
            Fault::IdleArithmetic | Fault::Chained | Fault::Alias => edit::overlap(&trouble.span, span),
            fault => trouble.span == *span && fault.is_grave(),
        })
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

impl Judge<'_> {
    /// Whether a typist who meant a reading may have left the line as it was seen. In an illegal line that takes
    /// look-alikes and lost blanks, and at most one other slip, each of them needed. A legal one takes slips that the page has elsewhere too.
    pub(super) fn is_a_slip(&self, graph: &Graph, as_seen: &Reading, reading: &Reading) -> bool {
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
                    matches!(&fact.meaning, Meaning::Read(name) if self.program.usage.of(name).reads + self.program.usage.of(name).sets == 0)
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
                || slip.cost <= TWIN && self.examine(undone).absurdities() > reading.absurdities()
        };
        let is_sound = reading.absurdities() == 0;
        // Two keys out of turn are one slip, which alignment takes for two.
        let is_swap = is_sound && slips.len() == 2 && (reading.misreadings - graph.channel.lost).abs() < 0.01;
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

    /// A reading with its tokens and its troubles, and no cost yet.
    fn examine(&self, text: String) -> Reading {
        let Program { dialect, words, language, usage, .. } = self.program;
        let (fit, facts) = examine(*dialect, &text);
        if fit != Fit::Whole || self.seen.text.len() > LONGEST_LINE {
            let is_legal = fit == Fit::Whole;
            return Reading { text, is_legal, facts, cost: when(!is_legal, NEVER), ..Reading::default() };
        }
        let lexemes = words.lexemes(&text, self.seen.open.start, &facts);
        let troubles = troubles(&text, &lexemes, &facts, self.position, usage, language);
        Reading { text, is_legal: true, facts, lexemes, troubles, ..Reading::default() }
    }

    pub fn weigh(&self, text: String, misreadings: Bits) -> Reading {
        let Program { words, language, usage, loops, prose, .. } = self.program;
        let mut reading = Reading { misreadings, ..self.examine(text) };
        let Reading { text, facts, lexemes, troubles, symbols, features, surprise, .. } = &mut reading;
        if lexemes.is_empty() {
            return reading;
        }
        let is_named =
            |lexeme: &&Lexeme| lexeme.class == Class::Name && prose.has_name(&text[lexeme.span.clone()]);
        let needed = facts.iter().filter_map(|fact| match &fact.meaning {
            Meaning::Set(name) if usage.of(name).sets == 0 && usage.of(name).reads > 0 => Some(name),
            _ => None,
        });
        let departs = self.departs(text);
        features.add(Feature::Misreading, misreadings);
        features.add(Feature::Departure, departs);
        features.add(Feature::FirstUse, loops.first_uses(self.position, lexemes, facts));
        features.add(Feature::Needed, needed.collect::<BTreeSet<_>>().len() as f32);
        features.add(Feature::Named, lexemes.iter().filter(is_named).count() as f32);
        troubles.iter().for_each(|trouble| features.add(trouble.fault.into(), true));

        symbols.extend(lexemes.iter().map(|lexeme| {
            let spelling = words.spelling(text, lexeme);
            if matches!(spelling, Cow::Owned(_)) && lexeme.class != Class::Operator {
                features.add(
                    Feature::Language,
                    SPLIT * text[lexeme.span.clone()].trim().matches(' ').count() as f32,
                );
            }
            language.symbol(lexeme.class, &spelling, self.number)
        }));
        let is_power = |three: &&[Symbol]| {
            three[1].key == Key::word("^") && three.iter().any(|one| one.key == Key::word("2"))
        };
        features.add(Feature::PowerOfTwo, symbols.windows(3).filter(is_power).count() as f32);
        language.walk(loops.context(self.position), symbols, |context, symbol| {
            let cost = Some(language.forecast(context)(symbol)).filter(|&cost| cost < NEVER);
            features.add(Feature::Language, cost.unwrap_or(symbol.cost + LOST_TRACK));
            features.add(Feature::Oddness, symbol.oddness);
            features.add(Feature::Counters, symbol.class == Class::Name && context.counts(symbol.key));
            *surprise = surprise.max(when(!symbol.class.is_free_text(), cost.unwrap_or(LOST_TRACK)));
        });
        let caution = LEGAL_AS_SEEN + when(self.program.is_scan(), CAUTION * bits(self.program.scanned));
        Reading { cost: features.cost() + when(departs, caution), ..reading }
    }

    /// The cost of a reading's troubles alone.
    pub fn trouble(&self, text: String) -> Bits {
        let Reading { cost, troubles, .. } = self.examine(text);
        cost + troubles.iter().map(|trouble| trouble.fault.cost()).sum::<Bits>()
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
                    || self.examine(undone).absurdities() > best.absurdities());
            is_forced.then(|| slip.clone())
        };
        slips.iter().zip(self.each_undone(best, slips)).filter_map(is_forced).collect()
    }
}
