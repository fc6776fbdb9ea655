//! What each step of a program costs in the two BASICs, in processor cycles.
//!
//! Atari BASIC's costs are fitted to the published times of the Rugg/Feldman benchmarks. Turbo-BASIC XL's are
//! those of single statements, timed in loops under version 1.5.

use super::Language;
use super::keywords::{Function, Statement};
use crate::os::MathCosts;

pub struct Pace {
    /// Starting a statement, and moving on to the next line.
    pub dispatch: u32,
    pub next_line: u32,
    /// Passing one line in the search for another.
    pub search: u32,
    pub constant: u32,
    pub load: u32,
    pub store: u32,
    pub subscript: u32,
    /// Finding an element of an array.
    pub element: u32,
    /// Copying one character.
    pub copy: u32,
    pub operator: u32,
    pub compare: u32,
    pub math: MathCosts,
    statements: [u32; Statement::ALL.len()],
    functions: [u32; Function::ALL.len()],
}

impl Pace {
    pub const fn of(language: Language) -> &'static Self {
        if language.is_turbo() { &TURBO } else { &CARTRIDGE }
    }

    pub const fn statement(&self, statement: Statement) -> u32 {
        self.statements[statement as usize]
    }

    pub const fn function(&self, function: Function) -> u32 {
        self.functions[function as usize]
    }
}

/// A table with a cost for each keyword of a kind.
macro_rules! costs {
    ($kind:ident, |$keyword:ident| $cost:expr) => {{
        let (mut costs, mut index) = ([0; $kind::ALL.len()], 0);
        while index < costs.len() {
            let $keyword = $kind::ALL[index];
            costs[index] = $cost;
            index += 1;
        }
        costs
    }};
}

static CARTRIDGE: Pace = Pace {
    dispatch: 330,
    next_line: 70,
    search: 45,
    constant: 480,
    load: 550,
    store: 1200,
    subscript: 1000,
    element: 650,
    copy: 16,
    operator: 550,
    compare: 650,
    math: MathCosts::ROM,
    statements: costs!(Statement, |statement| statement.entry().cost),
    functions: costs!(Function, |function| function.entry().cost),
};

static TURBO: Pace = Pace {
    dispatch: 60,
    next_line: 30,
    // It keeps an index of its lines.
    search: 0,
    constant: 210,
    load: 250,
    store: 590,
    subscript: 60,
    element: 980,
    copy: 18,
    operator: 180,
    compare: 60,
    math: MathCosts { add: 330, subtract: 330, multiply: [1140, 31], divide: [2000, 30], to_word: [230, 90] },
    statements: costs!(Statement, |statement| match statement {
        Statement::For => 430,
        Statement::Next => 420,
        _ if statement.is_turbo() => statement.entry().cost,
        _ => statement.entry().cost / 2,
    }),
    functions: costs!(Function, |function| match function {
        Function::Str => 2100,
        Function::Val => 2500,
        Function::Asc | Function::Len | Function::Adr => 670,
        Function::Int => 450,
        Function::Chr | Function::Abs | Function::Sgn => 260,
        Function::Rnd => 340,
        Function::Sin | Function::Cos => 21_000,
        Function::Exp | Function::Clog => 24_000,
        Function::Atn | Function::Log => 29_000,
        Function::Sqr => 33_000,
        _ if function.is_turbo() => function.entry().cost,
        _ => function.entry().cost / 3,
    }),
};
