//! What is known of a program as a whole, and how a line is read against it.

use typein_machine::{Dialect, Fit};

use super::judge::{Judge, Reading, STRAINED};
use super::pool::Effort;
use super::proof::ChecksumEvidence;
use super::state::{LineState, Other, rivals_in};
use super::{LONGEST_LINE, Round, labels, strings, tally};
use crate::cost::Bits;
use crate::cut::Draft;
use crate::edit::{self, Edit};
use crate::grammar::{self, examine};
use crate::key::Key;
use crate::model::context::Constants;
use crate::model::jumps::Jumps;
use crate::model::{Class, Flow, Language, Loops, Prose, Usage, Words, spelling};
use crate::noise::{Channel, TWIN};
use crate::search::{Graph, Seen, Slip, Trie};
use crate::{Alternative, case};

/// After this many lines in a row that no search could read, the text is something else than damaged.
const PATIENCE: usize = 25;
/// A typist leaves fewer lines illegal than this. Where there are more, the first round makes no wide search, and learns
/// the page's rates as it goes: each time that the number of lines read has doubled.
const TYPED_SLIPS: usize = 8;
/// Below this chance of a scan, a calculator's legal lines are not searched.
const MAY_BE_A_SCAN: f32 = 0.15;
/// No evidence that comes later makes up for more than this.
pub const BEYOND_HOPE: Bits = 16.0;
/// What stands in for a line's number while its statements are searched.
const STAND_IN: &str = "1 ";

pub struct Program<'a> {
    pub dialect: &'a dyn Dialect,
    pub needs_blanks: bool,
    /// Whether the listing is in small letters, and is searched with its cases swapped.
    swapped: bool,
    /// The chance that it came from an OCR engine, and not from a typist.
    pub scanned: f32,
    /// The [`noise`](super::odds::noise) of its page, once it is repaired.
    pub noise: f32,
    /// The pair of brackets that this listing writes its codes in, if not braces.
    pub brackets: Option<(&'static str, &'static str)>,
    /// Whether it has codes in braces.
    pub has_codes: bool,
    pub words: Words,
    pub language: Language,
    pub usage: Usage,
    pub loops: Loops,
    pub prose: Prose,
    pub channel: Channel,
    pub proof: Option<ChecksumEvidence>,
}

impl<'a> Program<'a> {
    pub fn new(dialect: &'a dyn Dialect, drafts: &[Draft], prose: Prose) -> Self {
        Self {
            dialect,
            needs_blanks: grammar::needs_blanks(dialect),
            swapped: grammar::is_numbered(dialect) && case::is_lower(drafts),
            scanned: 0.0,
            noise: 0.0,
            brackets: None,
            has_codes: false,
            words: Words::new(dialect),
            language: Language::new(dialect),
            usage: Usage::default(),
            loops: Loops::default(),
            prose,
            channel: Channel::prior().clone(),
            proof: None,
        }
    }

    /// Whether a legal line is likelier misread than meant as it stands, where the evidence is against it.
    pub fn is_scan(&self) -> bool {
        self.scanned > 0.5
    }

    /// Tells the model of jumps which lines there are.
    pub fn set_lines(&mut self, states: &[LineState]) {
        self.language.jumps =
            Jumps::new(states.iter().map(|line| (line.number, Flow::of(&line.best.facts))).collect());
    }

    /// The text in the case in which it is searched, or back again.
    pub fn cased(&self, text: &str) -> String {
        if self.swapped { case::swapped(text) } else { text.to_owned() }
    }

    pub fn admit<'d>(&mut self, draft: &'d Draft, rivals: &[Alternative]) -> LineState<'d> {
        let stand_in = if grammar::is_numbered(self.dialect) { STAND_IN } else { "" };
        let body = draft.text.len() - draft.body().trim_start_matches(' ').len();
        let text = [stand_in, &self.cased(&draft.text[body..])].concat();
        let (fit, facts) = examine(self.dialect, &text);
        let lexemes = self.words.lexemes(&text, stand_in.len(), &facts);
        if fit == Fit::Whole {
            let keywords = lexemes.iter().filter(|lexeme| lexeme.class.is_keyword());
            keywords
                .map(|lexeme| &text[lexeme.span.clone()])
                .filter(|word| !word.contains(' ') && !is_lowered(word))
                .for_each(|word| self.words.adopt(self.dialect, word));
        }
        let remark = lexemes.iter().find(|lexeme| lexeme.class == Class::RemarkWord);
        let moved = |at: usize| Some(at.checked_sub(body)? + stand_in.len());
        let seen = Seen {
            open: stand_in.len()..remark.map_or(text.len(), |remark| remark.span.start),
            seams: draft.seams.iter().filter_map(|&at| moved(at)).collect(),
            is_pictured: rivals
                .binary_search_by_key(&draft.text.place(0).input, |rival| rival.place.input)
                .is_ok(),
            rivals: rivals_in(&draft.text, rivals)
                .filter_map(|(at, reading, chance)| {
                    Some((moved(at)?, self.cased(&reading.to_string()).parse().ok()?, chance))
                })
                .collect(),
            text,
        };
        LineState {
            draft,
            number: labels::literal(draft).unwrap_or(draft.number),
            body,
            was_legal: fit == Fit::Whole,
            has_clash: false,
            best: Reading { text: seen.text.clone(), facts, lexemes, ..Reading::default() },
            seen,
            others: Vec::new(),
            slips: Vec::new(),
            forced: Vec::new(),
            lesson: Vec::new(),
            widened: None,

            passes: None,
        }
    }

    pub fn judge<'j>(&'j self, state: &'j LineState, position: usize) -> Judge<'j> {
        Judge {
            program: self,
            seen: &state.seen,
            number: state.number,
            position,
            is_refuted: self.is_refuted(state),
        }
    }

    /// A reading of a line as it would be listed, with its own number.
    pub fn listed(&self, state: &LineState, text: &str) -> String {
        let blanks = &state.draft.text[state.draft.label..state.body];
        format!("{}{blanks}{}", state.number, self.cased(&text[state.seen.open.start..]))
    }

    /// The keywords, and the names that the program uses by now.
    pub fn vocabulary(&self) -> Trie {
        Trie::new(
            self.words
                .all()
                .into_iter()
                .chain(self.language.names().into_iter().map(|name| (name, Class::Name))),
        )
    }

    /// Forgets what was learned from the lines that were mended by slips which the page has turned out not to favour.
    pub fn forget_detours(&mut self, states: &mut [LineState]) {
        for state in states {
            let is_habit = |Slip { edit, .. }: &Slip| {
                self.channel
                    .rule(&edit.text, &state.seen.text[edit.span.clone()])
                    .is_some_and(|rule| rule.count > 2)
            };
            if !state.slips.iter().all(is_habit) {
                self.language.learn(&std::mem::take(&mut state.lesson), -1.0);
            }
        }
    }

    /// Takes the loops and the constants from the lines' best readings.
    pub fn survey(&mut self, states: &[LineState]) {
        let lines = states.iter().map(|state| &state.best);
        self.loops = Loops::new(lines.clone().map(|best| {
            (&*best.text, &*best.lexemes, if best.text.len() > LONGEST_LINE { &[] } else { &*best.facts })
        }));
        self.language.constants = Constants::of(lines.map(|best| &*best.symbols));
    }

    /// Reads each line that may be damaged, against all the others, with at most some effort.
    pub fn read_all(&mut self, states: &mut [LineState], round: Round, most: Effort) {
        self.survey(states);
        let (mut trie, mut hopeless, mut read) = (self.vocabulary(), 0, 0);
        let may_be_typed = states.iter().filter(|state| !state.was_legal).count() < TYPED_SLIPS;
        for position in 0..states.len() {
            let state = &mut states[position];
            // The wide search is slow, so it is made once by general rates and once by the page's.
            let is_spent = state.widened > Some(Round::First) || round == Round::First && !may_be_typed;
            let search = if is_spent { Effort::Narrow } else { most };
            let effort = match round {
                Round::First | Round::Typed if state.has_clash => None,
                Round::First => {
                    (!state.was_legal || self.is_refuted(state) || strings::has_strangers(&state.best))
                        .then_some(search)
                }
                Round::Typed => (!state.was_legal || self.may_repeat_a_slip(state)).then_some(search),
                Round::Second => Some(search),
                Round::Later if !state.is_sound() => Some(search),
                Round::Later | Round::Last => state.has_rival().then_some(Effort::Reweigh),
            };
            let given_up = !state.best.is_legal && hopeless >= PATIENCE;
            let Some(effort) = effort.filter(|_| !given_up && state.seen.text.len() <= LONGEST_LINE) else {
                continue;
            };
            self.leave_out(state, position);
            if self.read(state, position, &trie, effort) == Effort::Wide {
                state.widened = Some(round);
            }
            self.take_in(state, position);
            hopeless = if state.best.is_legal { 0 } else { hopeless + 1 };
            read += 1;
            if round == Round::First && read >= TYPED_SLIPS && read.is_power_of_two() {
                self.channel = Channel::learn(&tally(&states[..=position], LineState::telling_slips));
                trie = self.vocabulary();
            }
        }
    }

    /// Whether a legal line has something wrong with it, and a glyph that is known to be a slip elsewhere. Without
    /// line numbers, any line may have a misspelled keyword.
    fn may_repeat_a_slip(&self, LineState { best, seen, slips, .. }: &LineState) -> bool {
        let is_known =
            |(at, glyph): (usize, char)| self.channel.confuses(&seen.text[at..at + glyph.len_utf8()]);
        let repeats =
            || best.absurdities() > 0 && seen.text.char_indices().skip(seen.open.start).any(is_known);
        slips.is_empty() && (!grammar::is_numbered(self.dialect) && self.scanned > MAY_BE_A_SCAN || repeats())
    }

    /// Gives the effort that it took.
    fn read(&self, state: &mut LineState, position: usize, trie: &Trie, most: Effort) -> Effort {
        let (graph, judge) = (Graph::new(&state.seen, &self.channel), self.judge(state, position));
        // A narrow search would not find again what a wide one did.
        let known =
            if most == Effort::Reweigh || state.widened.is_some() { state.readings() } else { Vec::new() };
        let (mut readings, effort) = judge.readings(&graph, trie, most, known);
        let mut best = readings.remove(0);
        let mut slips = graph.align(&best.text).0;
        let is_arbitrary = |Slip { edit, cost, .. }: &&Slip| {
            *cost > STRAINED && self.channel.rule(&edit.text, &state.seen.text[edit.span.clone()]).is_none()
        };
        // Enough slips make anything legal.
        if !state.was_legal && best.absurdities() > 0 && slips.iter().filter(is_arbitrary).count() > 1 {
            (best, slips, readings) = (judge.weigh(state.seen.text.clone(), 0.0), Vec::new(), Vec::new());
        }
        state.forced = judge.forced(&best, &slips);
        let other = |other: &Reading| Other {
            edit: Edit::between(&best.text, &other.text),
            extra: other.cost - best.cost,
        };
        state.others = readings.iter().map(other).take_while(|other| other.extra < BEYOND_HOPE).collect();
        (state.best, state.slips) = (best, slips);
        effort
    }

    /// Makes edits to a line's best reading, which come in order, and says whether it is still legal with them.
    pub fn revise(&mut self, state: &mut LineState, position: usize, edits: &[Edit]) -> bool {
        let text = edit::applied(&state.best.text, edits);
        if text == state.best.text {
            return true;
        }
        self.leave_out(state, position);
        let (slips, misreadings) = Graph::new(&state.seen, &self.channel).align(&text);
        let revised = self.judge(state, position).weigh(text, misreadings);
        let is_legal = revised.is_legal;
        if is_legal {
            state.move_others(edits);
            (state.best, state.slips) = (revised, slips);
        }
        self.take_in(state, position);
        is_legal
    }

    pub fn leave_out(&mut self, state: &LineState, position: usize) {
        self.language.learn(&state.lesson, -1.0);
        self.usage.remove(position, &state.best.facts);
    }

    /// Undoes [`leave_out`](Self::leave_out), for a line that has not changed.
    pub fn put_back(&mut self, state: &LineState, position: usize) {
        self.language.learn(&state.lesson, 1.0);
        self.usage.add(position, &state.best.facts);
    }

    /// Learns from a line's best reading, except from the tokens that are in trouble or only guessed. Nor is anything
    /// learned from a digit that looks like the counter of its loop: an engine misreads that alike in every line.
    pub fn take_in(&mut self, state: &mut LineState, position: usize) {
        let (best, guessed, start) = (&state.best, state.guessed(), self.loops.context(position));
        let is_like_counter = |digit: &str| {
            let mut twins = Channel::prior().rules_at(digit).filter(|rule| rule.cost <= 1.5 * TWIN);
            twins.any(|twin| start.counts(Key::word(&twin.printed)))
        };
        // With one quote astray, strings are made of code.
        let has_sound_quotes = state.slips.iter().all(|slip| {
            !slip.edit.text.contains('"') && !state.seen.text[slip.edit.span.clone()].contains('"')
        }) && best.text.matches('"').count() % 2 == 0;
        let trusted = best.lexemes.iter().zip(&best.symbols).map(|(lexeme, symbol)| {
            let text = &best.text[lexeme.span.clone()];
            let is_doubtful = symbol.oddness > 0.0 && spelling::oddness(lexeme.class, text) > 0.0
                || lexeme.class == Class::Number && text.len() == 1 && is_like_counter(text)
                || lexeme.class == Class::Text && !has_sound_quotes && !state.slips.is_empty()
                || best.distrusts(&lexeme.span)
                || state.is_contested(&lexeme.span)
                || guessed.iter().any(|guess| edit::overlap(guess, &lexeme.span));
            (!is_doubtful).then_some(text)
        });
        state.lesson = match best.symbols.is_empty() {
            true => Vec::new(),
            false => self.language.lesson(start, &best.symbols, trusted),
        };
        self.put_back(state, position);
    }
}

/// A keyword in small letters, which the search is to put into capitals.
fn is_lowered(word: &str) -> bool {
    word.starts_with(char::is_lowercase) && !word.ends_with(char::is_uppercase)
}
