//! The prescan: compiles a whole program once, before it starts.
//!
//! Like the machine's own prescan it enters every name, sizes the arrays, pairs FOR with NEXT and SUB with
//! SUBEND, and refuses to start a program in which those are wrong. Any other mistake becomes an operation
//! that fails when it is reached.
//!
//! Each token's cost is added to the operation before it, so the time of a statement passes before its
//! effect shows, and a skipped branch costs nothing.

use std::collections::BTreeSet;

use super::code::{Code, Datum, Instruction, Sub};
use super::error::Error;
use super::items::Item;
use super::keywords::Word;
use super::lexer::{Kind, Lexeme, Lexer};
use super::op::{Address, Op, Passing, Variable};
use super::parser::{self, Construct, Sink};
use super::program::Source;
use super::symbols::{Scope, UNNAMED_SCOPE};
use super::{Basic, Cost, Number, Type, cost, tokens};
use crate::characters;

/// The words that make no sense in a direct statement.
const PROGRAM_ONLY: [Word; 14] = {
    use Word::*;
    [Go, Goto, Gosub, Return, On, Def, Data, Image, Option, Sub, Subend, Subexit, Input, Linput]
};

pub fn compile(source: &Source, basic: Basic) -> Code {
    let mut code = Code { size: source.size(), ..Code::default() };
    let listing: Vec<_> = source.listing().collect();
    let mut compiler = Compiler::new(&mut code, basic);
    compiler.own_subprograms = listing.iter().flat_map(|(_, text)| defined_in(text, basic)).collect();
    for ((number, text), tokens) in listing.iter().zip(source.lines.values()) {
        compiler.line(*number, text, if tokens::is_from_console(tokens) { Basic::Console } else { basic });
    }
    compiler.finish(0);
    let cells = code.symbols.number_cells + code.symbols.text_cells;
    code.prescan += cost::PRESCAN_SYMBOL.times(code.symbols.entries.len()).ticks(basic);
    code.prescan += cost::PRESCAN_CELL.times(cells as usize).ticks(basic);
    code
}

/// Adds a direct statement, which shares the program's variables, and says where it starts.
pub fn compile_direct(code: &mut Code, text: &str, basic: Basic) -> Result<Address, Error> {
    let start = code.instructions.len() as Address;
    code.refusal = None;
    let mut compiler = Compiler::new(code, basic);
    compiler.line(0, text, basic);
    compiler.finish(start);
    code.refusal.map_or(Ok(start), |(error, _)| Err(error))
}

fn defined_in(line: &str, basic: Basic) -> impl Iterator<Item = String> {
    let lexemes = Lexer::new(line, 0, basic);
    let pairs = lexemes.zip(lexemes.skip(1)).map(|(word, name)| (word.kind, name));
    let names = pairs.filter(|(word, name)| (*word, name.kind) == (Kind::Word(Word::Sub), Kind::Subprogram));
    names.filter(move |_| basic.is_extended()).map(|(_, name)| name.text.to_owned())
}

struct Compiler<'a> {
    code: &'a mut Code,
    basic: Basic,
    own_subprograms: BTreeSet<String>,
    line: u16,
    begins_line: bool,
    /// The first token of the statement, once it has been read.
    first: Option<Kind>,
    scope: Scope,
    /// The SUB that has not ended yet.
    subprogram: Option<usize>,
    /// The parameter of the DEF being read.
    parameter: Option<(String, Variable)>,
    /// The jump over that DEF.
    definition: Option<Address>,
    /// The THENs of this line that wait for an ELSE or its end.
    branches: Vec<Address>,
    /// The ELSEs of this line.
    skips: Vec<Address>,
    /// Each open loop's line, and its operation if it compiled.
    loops: Vec<(u16, Option<Address>)>,
}

impl<'a> Compiler<'a> {
    fn new(code: &'a mut Code, basic: Basic) -> Self {
        Self {
            code,
            basic,
            own_subprograms: BTreeSet::new(),
            line: 0,
            begins_line: true,
            first: None,
            scope: 0,
            subprogram: None,
            parameter: None,
            definition: None,
            branches: Vec::new(),
            skips: Vec::new(),
            loops: Vec::new(),
        }
    }

    fn line(&mut self, number: u16, text: &str, grammar: Basic) {
        (self.line, self.begins_line) = (number, true);
        if number != 0 {
            self.code.lines.insert(number, self.here());
        }
        self.code.prescan += cost::PRESCAN_LINE.ticks(self.basic);
        parser::parse(text, grammar, self);
        self.end_definition();
        while let Some(jump) = self.branches.pop().or_else(|| self.skips.pop()) {
            self.aim(jump, self.here());
        }
        if self.code.free(self.basic).is_none() {
            self.refuse(Error::MemoryFull);
        }
    }

    /// Ends the code that starts at `start`, and settles what had to wait for all of it.
    fn finish(mut self, start: Address) {
        self.emit(Op::End);
        self.close_loops();
        if self.subprogram.is_some() {
            self.refuse(Error::MissingSubend);
        }
        let Code { instructions, lines, symbols, .. } = self.code;
        for instruction in &mut instructions[start as usize..] {
            match instruction.op {
                Op::Goto(line) => instruction.op = lines.get(&line).copied().map_or(instruction.op, Op::Jump),
                Op::Load(variable) | Op::Place(variable) | Op::Next(variable) => {
                    let scope = symbols.entry(variable.symbol).scope;
                    let newer = symbols.entries[variable.symbol.into()..].iter().filter(|e| e.scope == scope);
                    instruction.cost += cost::NAME_PASSED.times(newer.count()).ticks(self.basic) as u32;
                }
                _ => {}
            }
        }
    }

    fn here(&self) -> Address {
        self.code.instructions.len() as Address
    }

    /// Emits an operation whose address is not known yet.
    fn emit_forward(&mut self, op: Op) -> Address {
        self.emit(op);
        self.here() - 1
    }

    fn aim(&mut self, at: Address, target: Address) {
        if let Op::Jump(address)
        | Op::JumpUnless(address)
        | Op::Skip(address)
        | Op::For { next: address, .. } = &mut self.code.instructions[at as usize].op
        {
            *address = target;
        }
    }

    fn spend(&mut self, cost: Cost) {
        if let Some(last) = self.code.instructions.last_mut() {
            last.cost = last.cost.saturating_add(cost.ticks(self.basic) as u32);
        }
    }

    fn refuse(&mut self, error: Error) {
        self.code.refusal.get_or_insert((error, self.line));
    }

    fn read(&mut self, construct: Construct) -> Result<(), Error> {
        match construct {
            Construct::Statement => self.statement(),
            Construct::Spend(cost) => self.spend(cost),
            Construct::Mistake { error, in_prescan: true } => return Err(error),
            Construct::Mistake { error, .. } => self.mistake(error),
            Construct::Number(text) => self.emit(text.parse::<Number>().map_or(Op::Overflow, Op::Number)),
            Construct::Text(literal) => {
                self.emit(Op::Text(self.code.texts.len() as u32));
                self.code.texts.push(characters::unquote(literal));
            }
            Construct::Load { name, subscripts, first } => self.load(name, subscripts, first)?,
            Construct::Place { name, subscripts } => self.store(name, subscripts, Op::Place)?,
            Construct::Then => {
                let branch = self.emit_forward(Op::JumpUnless(0));
                self.branches.push(branch);
            }
            Construct::Else => {
                let skip = self.emit_forward(Op::Skip(0));
                self.skips.push(skip);
                if let Some(branch) = self.branches.pop() {
                    self.aim(branch, skip + 1);
                }
            }
            Construct::Loop(Word::For) => self.loops.push((self.line, None)),
            Construct::Loop(_) => {
                if let (_, Some(start)) = self.loops.pop().ok_or(Error::StrayNext)? {
                    self.aim(start, self.here());
                }
            }
            Construct::For(name) => {
                self.store(name, 0, |variable| Op::For { variable, next: 0 })?;
                let start = self.here() - 1;
                if let Some((_, operation)) = self.loops.last_mut() {
                    *operation = Some(start);
                }
            }
            Construct::Next(name) => self.store(name, 0, Op::Next)?,
            Construct::Dim { name, bounds: [] } => _ = self.variable(name, 0)?,
            Construct::Dim { name, bounds } => _ = self.code.symbols.declare(self.scope, name, bounds)?,
            Construct::Base(base) => self.code.symbols.set_base(base)?,
            Construct::Def { name, parameter } => self.define(name, parameter)?,
            Construct::Datum(lexeme) => {
                let item = Some(lexeme.map(Item::from).unwrap_or_default());
                self.code.data.push(Datum { line: self.line, item });
            }
            Construct::Image(lexeme) => _ = self.code.images.insert(self.line, Item::from(lexeme).text),
            Construct::Sub(name) => self.begin_subprogram(name)?,
            Construct::Parameter { name, dimensions } => self.parameter(name, dimensions)?,
            Construct::Subexit => {
                self.subprogram.map(|_| self.emit(Op::ExitSub)).ok_or(Error::OutsideSubprogram)?
            }
            Construct::Subend => {
                self.read(Construct::Subexit)?;
                self.subprogram = None;
            }
            Construct::Argument { kind, is_variable } => self.argument(kind, is_variable),
            Construct::ArrayArgument { name, dimensions } => {
                self.store(name, dimensions, |array| Op::Pass(Passing::Array(array)))?;
            }
            Construct::CallSub(name) => {
                self.spend(cost::SUBPROGRAM);
                let index = self.subprogram_index(name);
                self.emit(Op::CallSub(index as u16));
            }
        }
        Ok(())
    }

    fn statement(&mut self) {
        self.end_definition();
        self.first = None;
        let begins_line = std::mem::take(&mut self.begins_line);
        self.emit(Op::Statement { line: self.line, begins_line });
        self.spend(cost::STATEMENT);
    }

    /// DATA is skipped when it is run into, so a mistake in it waits for READ.
    fn mistake(&mut self, error: Error) {
        if self.first != Some(Kind::Word(Word::Data)) {
            self.emit(Op::Fail(error));
        } else if let Some(datum) = self.code.data.last_mut().filter(|datum| datum.line == self.line) {
            datum.item = None;
        }
    }

    fn variable(&mut self, name: &str, subscripts: u8) -> Result<Variable, Error> {
        match &self.parameter {
            Some((parameter, variable)) if parameter == name && subscripts == 0 => Ok(*variable),
            _ => self.code.symbols.mention(self.scope, name, subscripts),
        }
    }

    fn load(&mut self, name: &str, subscripts: u8, first: Type) -> Result<(), Error> {
        let variable = self.variable(name, subscripts)?;
        let function = self.code.symbols.entry(variable.symbol).function;
        self.spend(if function.is_some() {
            cost::FUNCTION
        } else {
            cost::SUBSCRIPT.times(subscripts.into())
        });
        self.emit(match function {
            Some((_, Some(parameter))) if parameter != first => Op::Fail(Error::Mismatch),
            Some((body, _)) => Op::Apply(body),
            None if first == Type::Text => Op::Fail(Error::Mismatch),
            None => Op::Load(variable),
        });
        Ok(())
    }

    /// Emits an operation that changes a variable, which a function cannot stand in for.
    fn store(&mut self, name: &str, subscripts: u8, op: impl FnOnce(Variable) -> Op) -> Result<(), Error> {
        let variable = self.variable(name, subscripts)?;
        let is_function = self.code.symbols.entry(variable.symbol).function.is_some();
        self.spend(cost::SUBSCRIPT.times(subscripts.into()));
        self.emit(if is_function { Op::Fail(Error::MisusedName) } else { op(variable) });
        Ok(())
    }

    fn define(&mut self, name: &str, parameter: Option<&str>) -> Result<(), Error> {
        self.definition = Some(self.emit_forward(Op::Jump(0)));
        let (body, symbols) = (self.here(), &mut self.code.symbols);
        let symbol = symbols.declare(self.scope, name, &[])?.symbol;
        symbols.reshape(symbol, parameter.is_some().into(), Some((body, parameter.map(Type::of))));
        let variable = parameter.map(|name| symbols.add(UNNAMED_SCOPE, name, &[])).transpose()?;
        self.parameter = parameter.map(str::to_owned).zip(variable);
        self.emit(Op::Enter(variable));
        Ok(())
    }

    fn end_definition(&mut self) {
        self.parameter = None;
        if let Some(jump) = self.definition.take() {
            self.aim(jump, self.here());
        }
    }

    fn close_loops(&mut self) {
        if let Some(&(line, _)) = self.loops.last() {
            self.code.refusal.get_or_insert((Error::StrayFor, line));
        }
    }

    fn subprogram_index(&mut self, name: &str) -> usize {
        let subprograms = &mut self.code.subprograms;
        subprograms.iter().position(|subprogram| subprogram.name == name).unwrap_or_else(|| {
            subprograms.push(Sub { name: name.to_owned(), entry: None, parameters: Vec::new() });
            subprograms.len() - 1
        })
    }

    /// The main program ends where it runs into a SUB.
    fn begin_subprogram(&mut self, name: &str) -> Result<(), Error> {
        self.emit(Op::End);
        self.close_loops();
        if self.subprogram.is_some() {
            return Err(Error::MissingSubend);
        }
        let (index, entry) = (self.subprogram_index(name), self.here());
        (self.subprogram, self.scope) = (Some(index), index as Scope + 1);
        self.code.subprograms[index].entry.replace(entry).map_or(Ok(()), |_| Err(Error::NameConflict))
    }

    /// An array parameter has no elements until it is given some.
    fn parameter(&mut self, name: &str, dimensions: u8) -> Result<(), Error> {
        let variable =
            Variable { subscripts: dimensions, ..self.code.symbols.declare(self.scope, name, &[])? };
        self.code.symbols.reshape(variable.symbol, dimensions, None);
        if let Some(index) = self.subprogram {
            self.code.subprograms[index].parameters.push(variable);
        }
        Ok(())
    }

    fn argument(&mut self, kind: Type, is_variable: bool) {
        self.spend(cost::ARGUMENT);
        let passing = match self.code.instructions.last_mut() {
            Some(last @ &mut Instruction { op: Op::Load(variable), .. }) if is_variable => {
                last.op = Op::Place(variable);
                Passing::Place(kind)
            }
            _ => Passing::Value(kind),
        };
        self.emit(Op::Pass(passing));
    }

    /// Checks that a statement may stand where it does.
    fn place_statement(&mut self, first: Kind) {
        let is_any = |words: &[Word]| words.iter().any(|&word| first == Kind::Word(word));
        let is_between_subprograms = self.scope > 0 && self.subprogram.is_none();
        if is_between_subprograms
            && !is_any(&[Word::Sub, Word::Rem, Word::Tail, Word::End, Word::Data, Word::Image])
        {
            self.refuse(Error::AfterSubprogram);
        }
        let needs_extended = is_any(&[Word::If, Word::For, Word::Next]) && !self.basic.is_extended();
        if self.line == 0 && (is_any(&PROGRAM_ONLY) || needs_extended) {
            self.refuse(Error::OnlyInProgram);
        }
    }
}

impl Sink for Compiler<'_> {
    const RECOVERS: bool = true;

    fn token(&mut self, Lexeme { kind, text, .. }: Lexeme) {
        if self.first.is_none() {
            self.first = Some(kind);
            self.place_statement(kind);
        }
        if matches!(self.first, Some(Kind::Word(Word::Data | Word::Image))) {
            return;
        }
        let is_looked_up = kind == Kind::Name || kind == Kind::BuiltIn && self.basic.is_extended();
        self.code.prescan +=
            if is_looked_up { cost::PRESCAN_NAME } else { cost::PRESCAN_TOKEN }.ticks(self.basic);
        let (cost, per_character) = match kind {
            _ if self.first == Some(Kind::Word(Word::Dim)) => return,
            Kind::Word(word) => (word.entry().cost, Cost::NONE),
            Kind::Name => (cost::NAME, cost::NAME_CHARACTER),
            Kind::Number => (cost::NUMBER, cost::DIGIT),
            Kind::Text => (cost::STRING, cost::STRING_CHARACTER),
            Kind::LineNumber => (cost::LINE_NUMBER, Cost::NONE),
            _ => return,
        };
        self.spend(cost);
        self.spend(per_character.times(text.len()));
    }

    fn emit(&mut self, op: Op) {
        match op {
            Op::Assign(Type::Text, _) => self.spend(cost::STRING_ASSIGNMENT),
            Op::Compare(Type::Text, _) => self.spend(cost::STRING_COMPARISON),
            _ => {}
        }
        self.code.instructions.push(Instruction { op, cost: 0 });
    }

    fn construct(&mut self, construct: Construct) {
        if let Err(error) = self.read(construct) {
            self.refuse(error);
            self.emit(Op::Fail(error));
        }
    }

    fn has_subprogram(&self, name: &str) -> bool {
        self.own_subprograms.contains(name)
    }
}
