//! A place where the program wants input, what has been learned about it, and the choice of a move there.
//!
//! Like a fuzzer's dictionary, a site collects the values that the lines after it compare their input with.

use std::collections::BTreeSet;

use typein_machine::{Key, Machine, Script, Spec, Stick, View};

use crate::coverage::Coverage;
use crate::dice::Dice;
use crate::moves::{self, Action};
use crate::outline::{Blank, BlankKind, Literal, Outline, Position, Test, Variables};
use crate::play::{Play, Status};
use crate::prompt::Prompt;

/// The keys that programs read most often.
const USUAL_KEYS: &str = "YN1234 ";
const USUAL_WORDS: [&str; 8] = ["Y", "N", "YES", "NO", "Y", "N", "ADA", "A"];
/// Numbers to try when nothing says which are wanted, beside those from 1 to 9.
const ODD_NUMBERS: [f64; 9] = [0.0, 0.5, 10.0, 12.0, 20.0, 45.0, 100.0, 200.0, 1980.0];
/// How many values between the bounds of a range of keys are tried.
const WIDEST_KEY_RANGE: f64 = 36.0;

/// How much the choice of a value leans towards a test.
mod weight {
    pub const UNRELATED: usize = 1;
    /// It reads the variable that was asked for, but has not been seen to follow the question.
    pub const NAMESAKE: usize = 3;
    pub const RELATED: usize = 12;
    /// A factor, for one that stands before a line that has never run.
    pub const FRONTIER: usize = 4;
}

/// What a move is chosen by, beside its site.
pub struct Chooser<'a> {
    pub outline: &'a Outline,
    pub coverage: &'a Coverage,
    pub keyboard: &'a Keyboard,
    pub dice: &'a mut Dice,
}

/// A move, and how far a person could be expected to make it.
pub struct Choice {
    pub action: Action,
    /// The variables that it answers, and those of them that get something which the program did not ask for.
    pub answered: Variables,
    pub uninvited: Variables,
    /// Whether it gives such a variable a number that may be far out of range.
    pub is_reckless: bool,
}

impl From<Action> for Choice {
    fn from(action: Action) -> Self {
        Self { action, answered: Variables::default(), uninvited: Variables::default(), is_reckless: false }
    }
}

/// The machine's keys, with the numbers by which programs know them.
pub struct Keyboard {
    spec: &'static Spec,
    keys: Vec<(Key, Vec<u8>)>,
}

impl Keyboard {
    pub fn new(spec: &'static Spec, machine: &dyn Machine) -> Self {
        Self {
            spec,
            keys: moves::keypad(spec).into_iter().map(|key| (key, machine.key_codes(key))).collect(),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.keys.iter().map(|&(key, _)| key)
    }

    /// The keys that a test may be about.
    fn meant_by(&self, test: &Test) -> Vec<Key> {
        let (mut keys, mut codes) = (Vec::new(), Vec::new());
        for literal in &test.literals {
            match literal {
                Literal::Number(number) => codes.push(*number),
                Literal::Text(text) => {
                    let script = Script::parse(&text.to_uppercase(), self.spec.keys).unwrap_or_default();
                    let is_harmless =
                        |key: &Key| matches!(key, Key::Char(_)) || self.keys().any(|k| k == *key);
                    keys.extend(script.keys().filter(is_harmless));
                    codes.extend(
                        text.parse::<char>().ok().filter(|_| test.is_ordering).map(|c| f64::from(c as u32)),
                    );
                }
            }
        }
        let is_meant = |&code: &u8| {
            let (code, reach) = (f64::from(code), if test.is_ordering { 1.0 } else { 0.0 });
            let is_between = |pair: &[f64]| {
                test.is_ordering
                    && (pair[0]..=pair[1]).contains(&code)
                    && pair[1] - pair[0] <= WIDEST_KEY_RANGE
            };
            codes.iter().any(|&named| named > 0.0 && (named - code).abs() <= reach)
                || codes.windows(2).any(is_between)
        };
        keys.extend(self.keys.iter().filter(|(_, codes)| codes.iter().any(is_meant)).map(|&(key, _)| key));
        keys
    }
}

pub struct Site {
    at: Position,
    /// Whether it takes a whole line, which ENTER ends.
    pub takes_line: bool,
    /// Whether its line sets a variable from outside.
    pub asks: bool,
    /// How many moves have been made here.
    pub moves: usize,
    /// The lines whose tests are among the `clues`.
    followers: BTreeSet<u32>,
    clues: Vec<Clue>,
    /// The moves that led to something new.
    fruitful: Vec<Action>,
    /// How many of the machine's keys have been tried in turn.
    swept: usize,
}

/// A test that the input may have to pass.
struct Clue {
    line: u32,
    index: usize,
    weight: usize,
    keys: Vec<Key>,
}

impl Site {
    pub fn new(at: Position, takes_line: bool, outline: &Outline, keyboard: &Keyboard) -> Self {
        let (followers, clues, fruitful) = Default::default();
        let asked = outline.line(at).map(|line| line.asked()).unwrap_or_default();
        let asks = !asked.is_empty();
        let mut site = Self { at, takes_line, asks, moves: 0, followers, clues, fruitful, swept: 0 };
        for (number, line) in outline.lines(at.part) {
            let namesakes = line.tests.iter().enumerate().filter(|(_, test)| test.variables.meets(asked));
            site.clues.extend(namesakes.map(|(index, test)| Clue {
                line: number,
                index,
                weight: weight::NAMESAKE,
                keys: keyboard.meant_by(test),
            }));
        }
        site
    }

    /// Takes in the tests of the lines that ran after a move which set `answered`.
    pub fn learn(&mut self, lines: &[u32], answered: Variables, outline: &Outline, keyboard: &Keyboard) {
        if lines.iter().all(|line| self.followers.contains(line)) {
            return;
        }
        let mut derived = answered;
        for &number in lines {
            let Some(line) = outline.line(Position { line: number, ..self.at }) else {
                self.followers.insert(number);
                continue;
            };
            derived |= line.propagate(derived | line.keyed);
            if !self.followers.insert(number) {
                continue;
            }
            self.clues.retain(|clue| clue.line != number);
            self.clues.extend(line.tests.iter().enumerate().map(|(index, test)| {
                // Where a key comes from PEEK or a function, there is no telling which tests are about it.
                let is_related = derived.is_empty() || test.variables.meets(derived);
                let weight = if is_related { weight::RELATED } else { weight::UNRELATED };
                Clue { line: number, index, weight, keys: keyboard.meant_by(test) }
            }));
        }
    }

    pub fn reward(&mut self, action: &Action) {
        if !self.fruitful.contains(action) {
            self.fruitful.push(action.clone());
        }
    }

    /// The keys that the program may be waiting for here.
    pub fn likely_keys(&self) -> impl Iterator<Item = Key> {
        let named =
            self.clues.iter().filter(|clue| clue.weight == weight::RELATED).flat_map(|clue| &clue.keys);
        let fruitful = self.fruitful.iter().filter_map(|action| match action {
            Action::Press(keys) => keys.first(),
            _ => None,
        });
        fruitful.chain(named).copied()
    }

    /// The next move. `keyed` are the variables that a key would go into, and `repeats` counts the moves that
    /// were just made here.
    pub fn choose(&mut self, play: &Play, keyed: Variables, repeats: usize, with: &mut Chooser) -> Choice {
        self.moves += 1;
        if self.takes_line {
            return self.answer(play, repeats, with);
        }
        let (keyboard, ports) = play.status.reads();
        let port = with.dice.weighted((0..2).map(|port| (port, usize::from(ports[port]))));
        if play.status != Status::Blocked && with.dice.one_in(12) {
            return Action::Rest(with.dice.among([30, 100, 300])).into();
        }
        if let Some(port) = port.filter(|_| !keyboard || !with.dice.one_in(3)) {
            return steer(port, with.dice).into();
        }
        let (key, is_invited) = self.key(play, with);
        let uninvited = if is_invited { Variables::default() } else { keyed };
        Choice { answered: keyed, uninvited, ..Action::key(key).into() }
    }

    /// A key, and whether the program names it.
    fn key(&mut self, play: &Play, with: &mut Chooser) -> (Key, bool) {
        let only_key = |action: &Action| match action {
            Action::Press(keys) if keys.len() == 1 => Some(keys[0]),
            _ => None,
        };
        let key = match with.dice.below(16) {
            0..=6 => {
                self.clue(with, |_, keys| !keys.is_empty()).and_then(|c| with.dice.pick(&c.0.keys).copied())
            }
            7..=9 => with.dice.pick(&self.fruitful).and_then(only_key),
            10..=12 => play.moves.last().and_then(|last| only_key(&last.action)),
            _ => None,
        };
        let key = key.unwrap_or_else(|| {
            let usual = USUAL_KEYS.chars().map(Key::Char).chain([Key::ENTER]);
            let mut all = usual.chain(with.keyboard.keys());
            self.swept = (self.swept + 1) % (USUAL_KEYS.len() + 1 + with.keyboard.keys.len());
            all.nth(self.swept).unwrap_or(Key::ENTER)
        });
        let names = |clue: &Clue| clue.weight == weight::RELATED && clue.keys.contains(&key);
        (key, self.clues.iter().any(names))
    }

    /// One of the tests that are `useful`.
    fn clue<'a>(
        &self,
        with: &mut Chooser<'a>,
        useful: impl Fn(&Test, &[Key]) -> bool,
    ) -> Option<(&Clue, &'a Test)> {
        let (outline, coverage) = (with.outline, with.coverage);
        let weighted = self.clues.iter().filter_map(|clue| {
            let test = &outline.line(Position { line: clue.line, ..self.at })?.tests[clue.index];
            let is_open = self.at.part == 0 && coverage.is_at_frontier(clue.line, outline);
            let weight = clue.weight * if is_open { weight::FRONTIER } else { 1 };
            useful(test, &clue.keys).then_some(((clue, test), weight))
        });
        with.dice.weighted(weighted)
    }

    fn answer(&self, play: &Play, repeats: usize, with: &mut Chooser) -> Choice {
        let questions = with.outline.line(self.at).map_or(&[][..], |line| &line.questions);
        let Some(blanks) = questions.get(repeats % questions.len().max(1)) else {
            // It pauses, or asks from machine code, or for something that is no variable.
            let text = with.dice.among(["", "", "", "1", "2", "X", "Y", "N"]);
            return Choice { is_reckless: !text.is_empty(), ..Action::answer(text).into() };
        };
        let (prompt, mut choice) = (Prompt::read(&play.said), Choice::from(Action::Rest(0)));
        let values = blanks.iter().map(|&Blank { variable, kind }| {
            let (text, is_invited) = match kind {
                BlankKind::Text => self.text(&prompt, with),
                BlankKind::List => (format!("{{{},3,8}}", with.dice.between(1, 9)), false),
                BlankKind::Number => {
                    let (number, is_invited) = self.number(play, &prompt, with);
                    choice.is_reckless |= !is_invited && !(1.0..=9.0).contains(&number);
                    (number.to_string(), is_invited)
                }
            };
            choice.answered |= variable;
            choice.uninvited |= if is_invited { Variables::default() } else { variable };
            text
        });
        let line = Vec::from_iter(values).join(",");
        Choice { action: Action::answer(&line), ..choice }
    }

    fn number(&self, play: &Play, prompt: &Prompt, with: &mut Chooser) -> (f64, bool) {
        let number = match (with.dice.below(16), prompt.range) {
            (0..=4, _) => self.compared_number(with),
            (5..=6, _) => self.secret(play, with),
            (7..=8, Some((least, most))) => Some(with.dice.among([least, most]) as f64),
            (7..=14, Some((least, most))) => Some(with.dice.between(least, most) as f64),
            (7..=9, None) => with.dice.pick(&prompt.numbers).map(|&number| number as f64),
            (10..=11, None) => Some(with.dice.among(ODD_NUMBERS)),
            _ => None,
        };
        let number = number.unwrap_or_else(|| with.dice.between(1, 9).min(with.dice.between(1, 12)) as f64);
        (number, prompt.invites(number))
    }

    /// A number at or beside one that the answer is compared with.
    fn compared_number(&self, with: &mut Chooser) -> Option<f64> {
        let (_, test) = self.clue(with, |test, _| !test.literals.is_empty())?;
        let step = if test.is_ordering { with.dice.between(-1, 1) as f64 } else { 0.0 };
        match with.dice.pick(&test.literals)? {
            Literal::Number(number) => Some(number + step),
            Literal::Text(text) => text.parse().ok(),
        }
    }

    /// The value of a variable that the answer is compared with, which is how a guessing game is won.
    fn secret(&self, play: &Play, with: &mut Chooser) -> Option<f64> {
        let (_, test) = self.clue(with, |test, _| test.names.len() > 1)?;
        let name = with.dice.pick(&test.names)?;
        let variables = play.machine.view(View::Variables)?;
        let row = variables.rows.iter().find(|row| row[0].eq_ignore_ascii_case(name))?;
        row.last()?.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9)
    }

    fn text(&self, prompt: &Prompt, with: &mut Chooser) -> (String, bool) {
        let word = |with: &mut Chooser| with.dice.pick(&with.outline.vocabulary).cloned();
        let text = match with.dice.below(16) {
            0..=6 => match self.compared_text(with) {
                Some(invited) => return invited,
                None => None,
            },
            7..=8 => word(with),
            9 => word(with).zip(word(with)).map(|(verb, noun)| format!("{verb} {noun}")),
            10 => self.compared_number(with).map(|number| number.to_string()),
            11..=12 => {
                let (least, most) = prompt.range.unwrap_or((1, 9));
                return (with.dice.between(least, most).to_string(), prompt.range.is_some());
            }
            _ => None,
        };
        (text.unwrap_or_else(|| with.dice.among(USUAL_WORDS).to_owned()), false)
    }

    /// A string that the answer is compared with, and whether it is sure to be meant for this question.
    fn compared_text(&self, with: &mut Chooser) -> Option<(String, bool)> {
        let typable = |literal: &Literal| match literal {
            Literal::Text(text)
                if text.chars().all(|c| c.is_ascii_alphanumeric() || " +-*/.?".contains(c)) =>
            {
                Some(text.clone())
            }
            _ => None,
        };
        let (clue, test) = self.clue(with, |test, _| test.literals.iter().any(|l| typable(l).is_some()))?;
        let text = with.dice.pick(&Vec::from_iter(test.literals.iter().filter_map(typable)))?.clone();
        Some((text, clue.weight == weight::RELATED && !test.is_ordering))
    }
}

fn steer(port: usize, dice: &mut Dice) -> Action {
    let way = dice.among([Stick::UP, Stick::DOWN, Stick::LEFT, Stick::RIGHT]);
    let across =
        if way.has(Stick::UP | Stick::DOWN) { [Stick::LEFT, Stick::RIGHT] } else { [Stick::UP, Stick::DOWN] };
    let diagonal = way | dice.among(across);
    let stick = dice.among([way, way, way, diagonal, Stick::FIRE, Stick::FIRE, way | Stick::FIRE]);
    Action::Steer { port, stick, time: dice.among([20, 20, 50, 50, 100, 300]) }
}
