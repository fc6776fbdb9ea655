//! What the start of a line says about its next token: the last few, the argument that is open, and the open loops.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap as HashMap;

use super::Class;
use super::symbol::{Symbol, word};
use crate::key::Key;

const FOR: Key = Key::word("FOR");
const NEXT: Key = Key::word("NEXT");
const DIM: Key = Key::word("DIM");
const PLUS: Key = Key::word("+");
const MINUS: Key = Key::word("-");
const EQUALS: Key = Key::word("=");
/// An assignment may start after these.
const LEADS: [Key; 3] = [Key::word("THEN"), Key::word("ELSE"), Key::word("LET")];
/// The items of these lists are all alike.
const LISTS: [Key; 3] = [Key::word("PRINT"), word::SUBSCRIPT, DIM];
const ORDINALS: [Key; 5] = [word::FIRST, word::SECOND, word::THIRD, word::FOURTH, word::LATER];
/// What follows these numbers is not what follows any other.
const SMALL_NUMBERS: u32 = 2;
/// No chip and no screen lies below this, so a smaller constant is not the base of anything.
const LOWEST_BASE: u32 = 1024;
/// How many brackets and loops are kept track of.
const DEEPEST: usize = 4;

/// A few words that make one context.
pub type Phrase = ArrayVec<Key, 6>;

fn phrase(words: &[Key]) -> Phrase {
    words.iter().copied().collect()
}

/// A name, an array or a function, with that function's only argument.
#[derive(Clone, Copy, Default)]
struct Operand {
    keys: [Key; 2],
    /// Whether it holds none of the program's names, and so means the same in any other.
    is_public: bool,
    is_string: bool,
}

#[derive(Clone, Copy, Default)]
struct Argument {
    /// The keyword that it belongs to. That is `(` in a subscript, `=` in what is assigned, and else nothing.
    head: Key,
    index: u8,
    /// What its bracket follows.
    owner: Operand,
}

#[derive(Clone, Copy)]
pub struct Context {
    /// Of the last tokens, the latest first.
    classes: [Class; 2],
    shapes: [Key; 2],
    pub tokens: [Key; 4],
    argument: Argument,
    outer: [Argument; DEEPEST],
    depth: u8,
    /// The keyword that the statement starts with, and its first name.
    statement: Key,
    subject: Option<Key>,
    /// Whether an equals sign would give a value, rather than test one.
    assigns: bool,
    pub in_data: bool,
    role: Key,
    operand: Operand,
    /// Of the argument so far and of the one before, where that is a number, a constant or the sum of the two.
    values: [Option<u32>; 2],
    /// Of the open loops, the innermost first.
    counters: [Option<Key>; DEEPEST],
}

/// Where in its statement a number stands.
pub struct Site {
    /// From the widest to the narrowest: its role, the argument that it is in, and what stands on the other side of
    /// its sign or in the argument before.
    pub contexts: ArrayVec<Phrase, 3>,
    /// How many of those mean the same in any program.
    pub public: usize,
    /// The constant that it is added to, as 53248 is in `POKE V+21,1`.
    pub base: Option<u32>,
}

impl Site {
    pub const NOWHERE: Self = Self { contexts: ArrayVec::new_const(), public: 0, base: None };
}

/// The names that hold one large number throughout a program.
#[derive(Default)]
pub struct Constants(HashMap<Key, Option<u32>>);

impl Constants {
    pub fn of<'a>(lines: impl Iterator<Item = &'a [Symbol]>) -> Self {
        let mut constants = Self::default();
        for symbols in lines {
            for at in 2..symbols.len() {
                let value = symbols[at].numeral.and_then(|numeral| numeral.value);
                let is_first = at == 2 || symbols[at - 3].class == Class::Separator;
                let is_last = symbols.get(at + 1).is_none_or(|next| next.class == Class::Separator);
                if value >= Some(LOWEST_BASE) && symbols[at - 1].key == EQUALS && is_first && is_last {
                    let known = constants.0.entry(symbols[at - 2].key).or_insert(value);
                    *known = known.filter(|_| *known == value);
                }
            }
        }
        constants
    }
}

impl Context {
    /// At the start of a line that stands in loops with these counters, the innermost first.
    pub fn new(mut counters: impl Iterator<Item = Key>) -> Self {
        Self {
            classes: [Class::Separator; 2],
            shapes: [word::START; 2],
            tokens: [word::START; 4],
            argument: Argument { head: word::NONE, ..Argument::default() },
            outer: Default::default(),
            depth: 0,
            statement: word::NONE,
            subject: None,
            assigns: true,
            in_data: false,
            role: word::ALONE,
            operand: Operand::default(),
            values: [None; 2],
            counters: std::array::from_fn(|_| counters.next()),
        }
    }

    pub fn last(&self) -> Class {
        self.classes[0]
    }

    /// The shape that a name has by standing here, if it counts a loop or the statement began with it.
    pub fn special(&self, name: &Symbol) -> Option<Key> {
        match self.subject == Some(name.key) {
            _ if name.class != Class::Name => None,
            true if name.is_string => Some(word::SAME_STRING),
            _ if self.counts(name.key) => Some(word::COUNTER),
            is_same => is_same.then_some(word::SAME),
        }
    }

    /// Whether a name is the counter of an open loop.
    pub fn counts(&self, name: Key) -> bool {
        self.counters.contains(&Some(name))
    }

    /// What a string is for: the statement that it is in, with the file that it is sent to.
    pub fn purpose(&self) -> Key {
        self.statement.and(if self.tokens[2] == self.statement { self.tokens[1] } else { word::NONE })
    }

    /// Whether something is being compared for equality.
    pub fn tests(&self) -> bool {
        self.role == word::EQUAL
    }

    pub fn open_loops(&self) -> usize {
        self.counters.iter().flatten().count()
    }

    /// What a shape is predicted from, the widest first. The last is only for an operand in a loop.
    pub fn phrases(&self) -> ArrayVec<Phrase, 4> {
        let ([last, before], head, ordinal) = (self.shapes, self.argument.head, self.ordinal());
        let mut phrases = ArrayVec::from_iter([
            phrase(&[word::AFTER, last]),
            phrase(&[word::IN, head, ordinal, last]),
            phrase(&[word::IN, head, ordinal, before, last]),
        ]);
        let awaits = self.last() != Class::Separator && !self.last().ends_operand() && !self.in_data;
        if self.counters[0].is_some() && awaits {
            phrases.push(phrase(&[word::LOOP, head, ordinal, last]));
        }
        phrases
    }

    /// The site of a number that came next.
    pub fn site(&self) -> Site {
        let Argument { head, index, .. } = self.argument;
        let is_offset = self.tokens[0] == PLUS && self.classes[1] == Class::Name && index == 0;
        let base = self.values[0].filter(|_| is_offset && head != EQUALS);
        let (role, ordinal) = (if base.is_some() { word::ALONE } else { self.role }, self.ordinal());
        let mut contexts = ArrayVec::from_iter([phrase(&[role]), phrase(&[role, word::IN, head, ordinal])]);
        let Operand { keys: [name, argument], mut is_public, .. } = self.operand;
        match (role, self.values[1]) {
            (word::ALONE, Some(value)) if self.last() == Class::Comma => {
                contexts.push(phrase(&[head, ordinal, word::AFTER, Key::word(&value.to_string())]));
                is_public = true;
            }
            _ if name == Key::default() || head == FOR => {}
            (word::ASSIGNED | word::EQUAL | word::LIMIT, _) => {
                contexts.push(phrase(&[word::OF, name, argument]))
            }
            (word::TERM | word::FACTOR | word::MASK, _) => {
                contexts.push(phrase(&[role, word::OF, name, argument]))
            }
            _ => {}
        }
        Site { public: if is_public { contexts.len() } else { 2 }, contexts, base }
    }

    /// What two readings must share for the same tokens to be legal after both, as far as can be told.
    pub fn state(&self) -> Key {
        let open = self.outer[..usize::from(self.depth).min(DEEPEST)].iter().chain([&self.argument]);
        let types = Key::of([self.depth, self.operand.is_string.into(), self.assigns.into()]);
        open.fold(self.tokens[0].and(self.last().key()).and(types), |state, open| {
            state.and(open.head).and(Key::of([open.index, open.owner.is_string.into()]))
        })
    }

    pub fn advance(&mut self, symbol: &Symbol, constants: &Constants) {
        let value = match symbol.class {
            Class::Name => constants.0.get(&symbol.key).copied().flatten(),
            _ => symbol.numeral.and_then(|numeral| numeral.value),
        };
        let is_small = symbol.class == Class::Number && value.is_some_and(|value| value <= SMALL_NUMBERS);
        let shape = self.special(symbol).unwrap_or(if is_small { symbol.key } else { symbol.shape });
        self.role = symbol.role;
        match symbol.class {
            Class::Separator => self.end_statement(),
            Class::Statement | Class::Link | Class::DataWord
                if symbol.role != word::MASK && !symbol.opens =>
            {
                self.start_clause(symbol)
            }
            Class::Comma => {
                self.argument.index =
                    self.argument.index.saturating_add((!LISTS.contains(&self.argument.head)).into());
                self.values = [None, self.values[0]];
            }
            Class::Close => self.close(),
            Class::Operator => self.operate(symbol),
            Class::Name | Class::Number | Class::Text | Class::Function => self.take_operand(symbol, value),
            _ => {}
        }
        if symbol.opens {
            self.open(symbol);
        }
        self.classes = [symbol.class, self.classes[0]];
        self.shapes = [shape, self.shapes[0]];
        self.tokens = [symbol.key, self.tokens[0], self.tokens[1], self.tokens[2]];
    }

    fn ordinal(&self) -> Key {
        ORDINALS[usize::from(self.argument.index).min(ORDINALS.len() - 1)]
    }

    fn end_statement(&mut self) {
        let [first, second, third, fourth] = self.counters;
        let counters = match self.statement {
            FOR => [self.subject, first, second, third],
            NEXT => [second, third, fourth, None],
            _ => self.counters,
        };
        let Self { classes, shapes, tokens, .. } = *self;
        *self = Self { classes, shapes, tokens, counters, ..Self::new(std::iter::empty()) };
    }

    fn start_clause(&mut self, keyword: &Symbol) {
        let leads = LEADS.contains(&keyword.key);
        if keyword.class == Class::Statement {
            self.statement = keyword.key;
        }
        self.argument =
            Argument { head: if leads { word::NONE } else { keyword.key }, ..Argument::default() };
        self.subject = self.subject.filter(|_| !leads);
        self.assigns = leads || keyword.key == FOR;
        self.in_data = keyword.class == Class::DataWord;
        (self.operand, self.values) = Default::default();
    }

    fn take_operand(&mut self, operand: &Symbol, value: Option<u32>) {
        let is_name = operand.class == Class::Name;
        let key = if is_name || operand.class == Class::Function { operand.key } else { Key::default() };
        self.operand = Operand { keys: [key, word::NONE], is_public: !is_name, is_string: operand.is_string };
        self.subject = self.subject.or(is_name.then_some(key));
        self.values[0] = match self.last() {
            Class::Operator => self.values[0].zip(value).and_then(|(base, offset)| base.checked_add(offset)),
            _ => value,
        };
    }

    fn operate(&mut self, sign: &Symbol) {
        if sign.key == MINUS && !self.last().ends_operand() {
            self.role = word::NEGATED;
        }
        if self.depth == 0 && std::mem::take(&mut self.assigns) && sign.key == EQUALS {
            self.role = word::ASSIGNED;
            if self.argument.head == word::NONE {
                self.argument = Argument { head: EQUALS, ..Argument::default() };
            }
        }
        self.values[0] = self.values[0].filter(|_| sign.key == PLUS);
    }

    fn open(&mut self, bracket: &Symbol) {
        let (class, key) = if bracket.class == Class::Open {
            (self.last(), self.tokens[0])
        } else {
            (bracket.class, bracket.key)
        };
        let head = match class {
            Class::Name if self.argument.head == DIM => DIM,
            Class::Name => word::SUBSCRIPT,
            Class::Function => key,
            _ if bracket.class != Class::Open || class.is_keyword() && self.argument.head == key => key,
            _ => EQUALS,
        };
        let owner =
            if matches!(class, Class::Name | Class::Function) { self.operand } else { Operand::default() };
        if let Some(outer) = self.outer.get_mut(usize::from(self.depth)) {
            *outer = self.argument;
        }
        self.depth = self.depth.saturating_add(1);
        (self.argument, self.values) = (Argument { head, index: 0, owner }, [None; 2]);
    }

    fn close(&mut self) {
        let Argument { owner, head, .. } = self.argument;
        let is_alone = self.shapes[1] == word::SUBSCRIPT && head == owner.keys[0];
        self.operand = match self.last() {
            _ if head == EQUALS => Operand { is_string: self.operand.is_string, ..owner },
            class @ (Class::Name | Class::Number) if is_alone => {
                Operand { keys: [head, self.tokens[0]], is_public: class == Class::Number, ..owner }
            }
            _ => owner,
        };
        self.depth = self.depth.saturating_sub(1);
        self.argument = self.outer[usize::from(self.depth).min(DEEPEST - 1)];
        self.values = [None; 2];
    }
}
