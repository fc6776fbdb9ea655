//! The numbers in DATA.
//!
//! All the items of a program are one stream, in stretches that are a table, a picture, a text or machine
//! code. The cheapest path through the stream tells which stretch is which and where each instruction starts,
//! and a guess at an item costs what the cheapest path through it does.

use typein_machine::{Opcodes, Operand, Operation};

use super::{Guess, NumberCandidates};
use crate::cost::{Bits, NEVER, bits, probability, when};
use crate::key::Key;
use crate::model::counts::{Counts, Smoothing};
use crate::model::{Class, spelling};

/// How many guesses at an item are weighed, and how much dearer than the best they may look at first.
const SHORTLIST: (usize, Bits) = (6, 16.0);
/// Changing from one kind of stretch to another, at the start of a line and inside one.
const NEW_STRETCH: [Bits; 2] = [9.0, 14.0];
/// The share of a table's items that could as well be any byte.
const ANY_BYTE: f32 = 0.3;
/// The share of the addresses in machine code that the memory map or the program's BASIC knows.
const KNOWN_ADDRESSES: f32 = 0.5;
/// The share of a picture's rows that are much like a row next to them, and how often a dot differs then.
const LIKE_NEIGHBOUR: (f32, f32) = (0.3, 0.15);
/// How far the other items in a role are believed, and those between the same neighbours.
const BY_ROLE: Smoothing = Smoothing { fixed: 40.0, each_kind: 0.0, each: 2.0 };
const BY_NEIGHBOURS: Smoothing = Smoothing { fixed: 8.0, each_kind: 0.0, each: 8.0 };
/// How many bytes a row has, in a character and in a sprite.
const ROW_WIDTHS: [usize; 2] = [1, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Role {
    Table,
    Picture,
    Text,
    Opcode,
    Constant,
    ShortAddress,
    Branch,
    Low,
    High,
}

/// Each kind of stretch goes by the role of its first item, and so these come first.
const STRETCHES: usize = 4;
const ROLES: [Role; 9] = {
    use Role::*;
    [Table, Picture, Text, Opcode, Constant, ShortAddress, Branch, Low, High]
};

pub struct Item<'a> {
    pub figure: &'a mut NumberCandidates,
    pub radix: u32,
    pub starts_line: bool,
}

impl Item<'_> {
    /// A guess as a byte. People do not pad decimal ones with zeros.
    fn byte(&self, text: &str) -> Option<u8> {
        u8::from_str_radix(text, self.radix)
            .ok()
            .filter(|_| self.radix != 10 || text == "0" || !text.starts_with('0'))
    }
}

/// The chance of an item in a table of any numbers at all.
fn in_table(text: &str, radix: u32) -> f32 {
    let any_byte = when(u8::from_str_radix(text, radix).is_ok(), ANY_BYTE / 256.0);
    let any = any_byte + when(radix == 10, (1.0 - ANY_BYTE) * probability(spelling::number(text)));
    any * probability(when(radix == 10, spelling::oddness(Class::Number, text)))
}

/// The chance of an address that machine code names.
pub type Addresses<'a> = &'a dyn Fn(u16) -> f32;

/// One item of a table, picture or text, or one instruction: the role and the guess of each item in turn.
type Step<'a> = &'a [(Role, usize)];

struct Stream<'a> {
    items: Vec<Item<'a>>,
    opcodes: Option<Opcodes>,
    roles: Vec<Role>,
    /// For each item and each of its guesses, the cost in each role.
    costs: Vec<Vec<[Bits; ROLES.len()]>>,
}

/// Ranks the guesses at all the items of a program, which come in its order.
pub fn weigh(mut items: Vec<Item>, opcodes: Option<Opcodes>, addresses: Addresses) {
    for Item { figure, radix, .. } in &mut items {
        figure.weigh(|_, text| bits(in_table(text, *radix)));
        figure.shorten(SHORTLIST);
    }
    let mut stream = Stream { roles: vec![Role::Table; items.len()], items, opcodes, costs: Vec::new() };
    if stream.items.iter().all(|item| !item.figure.is_open()) {
        return;
    }
    stream.sweep(addresses, false);
    stream.sweep(addresses, true);
}

impl Stream<'_> {
    /// Weighs every item by its looks, and if `together` also by what is believed of the others.
    fn sweep(&mut self, addresses: Addresses, together: bool) {
        self.price(together);
        let count = self.items.len();
        let mut before = vec![[NEVER; STRETCHES]; count + 1];
        before[0] = [0.0; STRETCHES];
        for at in 0..count {
            let entries = self.switched(at, before[at]);
            self.steps(at, addresses, |step, cost| {
                let (kind, end) = (step[0].0 as usize, at + step.len());
                before[end][kind] = before[end][kind].min(entries[kind] + cost);
            });
        }
        let mut after = vec![[0.0; STRETCHES]; count + 1];
        let mut through: Vec<Vec<Bits>> = self.costs.iter().map(|costs| vec![NEVER; costs.len()]).collect();
        let mut roles = vec![(NEVER, Role::Table); count];
        for at in (0..count).rev() {
            let (entries, mut rests) = (self.switched(at, before[at]), [NEVER; STRETCHES]);
            self.steps(at, addresses, |step, cost| {
                let kind = step[0].0 as usize;
                let rest = cost + after[at + step.len()][kind];
                rests[kind] = rests[kind].min(rest);
                let whole = entries[kind] + rest;
                for (item, &(role, guess)) in (at..).zip(step) {
                    through[item][guess] = through[item][guess].min(whole);
                    if whole < roles[item].0 {
                        roles[item] = (whole, role);
                    }
                }
            });
            after[at] = self.switched(at, rests);
        }
        self.roles = roles.into_iter().map(|role| role.1).collect();
        for (item, costs) in self.items.iter_mut().zip(through) {
            let own: Vec<Bits> = item.figure.guesses().iter().map(|guess| guess.own).collect();
            item.figure.weigh(|guess, _| costs[guess] - own[guess]);
        }
    }

    /// The costs by kind of stretch, if the kind may change before the item at `at`.
    fn switched(&self, at: usize, costs: [Bits; STRETCHES]) -> [Bits; STRETCHES] {
        let change = NEW_STRETCH[usize::from(!self.items[at].starts_line)];
        let least = costs.into_iter().fold(NEVER, Bits::min);
        costs.map(|cost| cost.min(least + change))
    }

    /// Every step from an item on, with its cost.
    fn steps(&self, at: usize, addresses: Addresses, mut take: impl FnMut(Step, Bits)) {
        let guesses = |at: usize, role: Role| {
            let costs = self.costs.get(at).into_iter().flatten().map(move |costs| costs[role as usize]);
            costs.enumerate().filter(|guess| guess.1 < NEVER).map(move |(guess, cost)| ((role, guess), cost))
        };
        for role in [Role::Table, Role::Picture, Role::Text] {
            guesses(at, role).for_each(|(pick, cost)| take(&[pick], cost));
        }
        for (opcode, cost) in guesses(at, Role::Opcode) {
            let operation = self.byte(at, opcode.1).and_then(|byte| self.operation(at, byte));
            let role = match operation.map_or(Operand::None, |operation| operation.operand) {
                Operand::None => {
                    take(&[opcode], cost);
                    continue;
                }
                Operand::Constant => Role::Constant,
                Operand::ShortAddress => Role::ShortAddress,
                Operand::Branch => Role::Branch,
                Operand::Address => Role::Low,
            };
            for (first, more) in guesses(at + 1, role) {
                if role != Role::Low {
                    take(&[opcode, first], cost + more);
                    continue;
                }
                for (high, most) in guesses(at + 2, Role::High) {
                    let known = self.known_address(at + 1, first.1, high.1, addresses);
                    let any = (1.0 - KNOWN_ADDRESSES) * probability(more + most);
                    take(&[opcode, first, high], cost + bits(any + KNOWN_ADDRESSES * known));
                }
            }
        }
    }

    fn guess(&self, at: usize, guess: usize) -> Option<&Guess> {
        self.items.get(at)?.figure.guesses().get(guess)
    }

    fn byte(&self, at: usize, guess: usize) -> Option<u8> {
        self.items.get(at)?.byte(&self.guess(at, guess)?.text)
    }

    fn operation(&self, at: usize, opcode: u8) -> Option<Operation> {
        self.opcodes?(opcode, at.checked_sub(1).and_then(|before| self.byte(before, 0)))
    }

    /// The chance that two items are a known address and were seen as they were.
    fn known_address(&self, at: usize, low: usize, high: usize, addresses: Addresses) -> f32 {
        let chance = || {
            let address = u16::from_le_bytes([self.byte(at, low)?, self.byte(at + 1, high)?]);
            Some(addresses(address) * probability(self.guess(at, low)?.own + self.guess(at + 1, high)?.own))
        };
        chance().unwrap_or(0.0)
    }

    /// Prices each guess in each role: by its looks, by the other items in that role, and by what stands
    /// elsewhere between such neighbours.
    fn price(&mut self, together: bool) {
        let best = |at: Option<usize>| self.items.get(at?).map(|item| item.figure.best());
        let around = |at: usize| {
            let (last, next) = (best(at.checked_sub(1)), best(Some(at + 1)));
            [Key::of(("after", last)), Key::of(("before", next)), Key::of((last, next))]
        };
        let mut counts = Counts::default();
        let count = |counts: &mut Counts, at: usize, weight: f32| {
            for context in around(at).into_iter().chain([Key::of(self.roles[at])]).filter(|_| together) {
                let guesses = self.items[at].figure.guesses().iter();
                guesses
                    .for_each(|guess| counts.add((context, Key::word(&guess.text)), weight * guess.belief));
            }
        };
        (0..self.items.len()).for_each(|at| count(&mut counts, at, 1.0));
        let roles = ROLES.map(Key::of);
        let priced = (0..self.items.len()).map(|at| {
            count(&mut counts, at, -1.0);
            let contexts = around(at).map(|context| counts.estimate(context, BY_NEIGHBOURS));
            let roles = roles.map(|role| counts.estimate(role, BY_ROLE));
            let priced = self.items[at].figure.guesses().iter().map(|guess| {
                let seen = Key::word(&guess.text);
                // Each estimate is linear in the more general one.
                let repeated = contexts.iter().fold(0.0, |general, context| context.chance(seen, general));
                let escape: f32 = contexts.iter().map(|context| context.escape).product();
                ROLES.map(|role| match self.looks(at, role, &guess.text) {
                    0.0 => NEVER,
                    looks => guess.own + bits(repeated + escape * roles[role as usize].chance(seen, looks)),
                })
            });
            let priced = priced.collect();
            count(&mut counts, at, 1.0);
            priced
        });
        self.costs = priced.collect();
    }

    /// The chance of a text in a role, before any other item is counted.
    fn looks(&self, at: usize, role: Role, text: &str) -> f32 {
        let item = &self.items[at];
        let Some(byte) = item.byte(text).filter(|_| role != Role::Table) else {
            return when(role == Role::Table, in_table(text, item.radix).max(f32::EPSILON * f32::EPSILON));
        };
        match role {
            Role::Picture => {
                let (share, flip) = LIKE_NEIGHBOUR;
                let rows = ROW_WIDTHS.iter().flat_map(|&width| [at.checked_sub(width), Some(at + width)]);
                let like = |row: u8| {
                    (0..u8::BITS)
                        .map(|bit| if (row ^ byte) >> bit & 1 == 1 { flip } else { 1.0 - flip })
                        .product::<f32>()
                };
                let likeness: f32 = rows.filter_map(|row| self.byte(row?, 0)).map(like).sum();
                (1.0 - share) * row_of_dots(byte) + share * likeness / (2 * ROW_WIDTHS.len()) as f32
            }
            Role::Text => letter(byte),
            Role::Opcode => self.operation(at, byte).map_or(0.0, |operation| operation.share),
            Role::Constant => probability(spelling::byte(&byte.to_string())),
            Role::Branch => branch(byte),
            Role::Table | Role::ShortAddress | Role::Low | Role::High => 1.0 / 256.0,
        }
    }
}

/// Rows are mostly empty, full or one run of dots, and often the same from either end.
fn row_of_dots(byte: u8) -> f32 {
    /// For no run of dots, one and so on: the share of such rows, and how many there are.
    const RUNS: [(f32, f32); 5] = [(0.28, 1.0), (0.32, 36.0), (0.2, 126.0), (0.05, 84.0), (0.01, 9.0)];
    const FULL: f32 = 0.06;
    const MIRRORED: (f32, f32) = (0.08, 16.0);
    let (share, kinds) = RUNS[(byte & !(byte << 1)).count_ones() as usize];
    share / kinds + when(byte == u8::MAX, FULL) + when(byte == byte.reverse_bits(), MIRRORED.0 / MIRRORED.1)
}

fn letter(byte: u8) -> f32 {
    match byte {
        b' ' => 0.15,
        b'E' | b'T' | b'A' | b'O' | b'I' | b'N' | b'S' | b'R' => 0.05,
        b'A'..=b'Z' => 0.014,
        0 | b'\r' => 0.025,
        b'!'..=b'~' => 0.0017,
        _ => 0.0002,
    }
}

/// Branches are short, and none goes to itself or to the next instruction.
fn branch(byte: u8) -> f32 {
    match byte.cast_signed() {
        -2..=0 => 0.0002,
        distance => 0.12 / (f32::from(distance.unsigned_abs()) + 1.0),
    }
}
