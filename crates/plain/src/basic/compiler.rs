//! Turns the parser's postfix constructs into three-address [`Code`].
//!
//! The compiler keeps the stack that a stack machine would keep as it ran, but of operands rather than values. A
//! mistake compiles to an operation that fails in its place.

use std::collections::BTreeMap;

use super::code::{
    Address, Call, Code, DIRECT, Datum, Definition, Loop, Op, Operand, Register, Symbol, intern,
};
use super::conventions::Conventions;
use super::error::Error;
use super::keywords::Word;
use super::parser::{self, Action, Bounds, Construct, Relation};
use super::source::Source;
use super::value::Value;
use super::{LONGEST_TEXT, Type, cost, lexer};
use crate::characters;

/// The target of a jump that has not been patched yet.
const OPEN: Address = Address::MAX;

pub fn compile(source: &Source) -> Code {
    let mut code = Code { conventions: Conventions::of(&source.texts()), ..Code::default() };
    let mut compiler = Compiler::new(&mut code);
    for (number, line) in source.lines() {
        compiler.code.lines.insert(number, compiler.here());
        compiler.line(number, line);
    }
    compiler.finish();
    code
}

/// Adds a line that was typed at the prompt to the code, and gives its address.
pub fn compile_direct(code: &mut Code, line: &str) -> Address {
    let mut compiler = Compiler::new(code);
    let start = compiler.here();
    compiler.line(DIRECT, line);
    compiler.finish();
    start
}

struct Compiler<'c> {
    code: &'c mut Code,
    stack: Vec<Operand>,
    line: u16,
    /// Where the statement at hand starts, once the line has one.
    statement: Option<Address>,
    /// The jumps of this line's IFs that could still take an ELSE.
    open_ifs: Vec<Address>,
    /// The jumps to the end of this line.
    exits: Vec<Address>,
    /// The jumps to lines.
    links: Vec<(Address, u16)>,
    /// The loops whose NEXT has not come yet.
    open_loops: Vec<usize>,
    /// For each open WHILE, its statement and its jump.
    open_whiles: Vec<(Address, Address)>,
    select: Address,
    function: Option<Function>,
}

/// The DEF function at hand.
struct Function {
    define: Address,
    parameters: BTreeMap<Symbol, Register>,
}

impl<'c> Compiler<'c> {
    fn new(code: &'c mut Code) -> Self {
        Self {
            code,
            stack: Vec::new(),
            line: 0,
            statement: None,
            open_ifs: Vec::new(),
            exits: Vec::new(),
            links: Vec::new(),
            open_loops: Vec::new(),
            open_whiles: Vec::new(),
            select: 0,
            function: None,
        }
    }

    fn line(&mut self, number: u16, text: &str) {
        (self.line, self.statement) = (number, None);
        let mut constructs = Vec::new();
        self.code.conventions.context.suited_to(text).0.parse(text, &mut constructs);
        for construct in constructs {
            self.construct(construct);
            if let Some(Op::Statement { cost, .. }) = self.statement.map(|at| &mut self.code.ops[at as usize])
            {
                *cost = cost.saturating_add(cost::of(&construct));
            }
        }
        self.exits.append(&mut self.open_ifs);
        while let Some(jump) = self.exits.pop() {
            self.patch(jump, self.here());
        }
    }

    fn finish(mut self) {
        self.emit(Op::Finish);
        for (jump, line) in std::mem::take(&mut self.links) {
            match self.code.lines.get(&line) {
                Some(&target) => self.patch(jump, target),
                None => self.code.ops[jump as usize] = Op::Fail(Error::UNDEFINED_LINE),
            }
        }
        for &(_, jump) in &self.open_whiles {
            self.code.ops[jump as usize] = Op::Fail(Error::WHILE_WITHOUT_WEND);
        }
    }

    fn construct(&mut self, construct: Construct) {
        match construct {
            Construct::Statement => self.begin_statement(),
            Construct::Mistake(error) => {
                self.emit(Op::Fail(error));
                self.end_function();
            }

            Construct::Number(text) => self.number(text),
            Construct::Text(text) => {
                let mut codes = characters::codes(text);
                codes.truncate(LONGEST_TEXT);
                self.push_constant(Type::Text, codes.into());
            }
            Construct::Constant(number) => self.push_constant(Type::Single, Value::Single(number.into())),
            Construct::Omitted => self.stack.push(Operand::Omitted),
            Construct::Place(name, subscripts) => self.place(name, subscripts),
            Construct::Load(name, subscripts) => {
                self.place(name, subscripts);
                self.load();
            }
            Construct::Array(name) => {
                let array = self.array(name);
                self.stack.push(Operand::Array(array));
            }

            Construct::Whole(bounds) => self.whole(bounds),
            Construct::Negate => {
                let operand = self.pop();
                self.push_constant(Type::Integer, Value::Single(0.0));
                self.stack.push(operand);
                self.operator(Word::Minus);
            }
            Construct::Operator(operator) => self.operator(operator),
            Construct::Compare(relation) => match self.pop_singles() {
                Some((left, right)) => {
                    self.produce(Type::Integer, |to| Op::Compare { to, left, right, relation })
                }
                None => self.call(Action::Compare(relation), 2, Some(Type::Integer)),
            },
            Construct::Function(function, count) => self.function(function, count),
            Construct::Apply(name, count) => {
                let (function, kind) = self.function_named(name);
                self.call(Action::Apply(function), count, Some(kind));
            }

            Construct::Assign => self.assign(),
            Construct::Command(action, count) => self.call(action, count, None),
            Construct::Then => {
                let jump = self.jump_unless();
                self.open_ifs.push(jump);
            }
            Construct::Else => {
                let exit = self.emit(Op::Jump(OPEN));
                self.exits.push(exit);
                if let Some(jump) = self.open_ifs.pop() {
                    self.patch(jump, self.here());
                }
            }
            Construct::Goto(line) => self.link(Op::Jump(OPEN), line),
            Construct::Gosub(line) => self.link(Op::Gosub(OPEN), line),
            Construct::Select { is_call } => {
                let index = self.pop_as(Type::Single);
                self.select = self.emit(Op::Select { index, count: 0, is_call });
            }
            Construct::EndSelect => {
                let jumps = self.here() - self.select - 1;
                if let Op::Select { count, .. } = &mut self.code.ops[self.select as usize] {
                    *count = jumps;
                }
            }
            Construct::Return => _ = self.emit(Op::Return),
            Construct::For => self.begin_loop(),
            Construct::Next(name) => self.end_loop(name),
            Construct::While => {
                let jump = self.jump_unless();
                self.open_whiles.push((self.statement.unwrap_or_default(), jump));
            }
            Construct::Wend => match self.open_whiles.pop() {
                Some((start, jump)) => {
                    self.emit(Op::Jump(start));
                    self.patch(jump, self.here());
                }
                None => _ = self.emit(Op::Fail(Error::WEND_WITHOUT_WHILE)),
            },

            Construct::Define(name) => self.begin_function(name),
            Construct::Parameter(name) => self.parameter(name),
            Construct::EndDefine => self.end_function(),
            Construct::Types(kind, letters) => self.code.conventions.context.types.declare(letters, kind),
            Construct::Datum(item) if self.line != DIRECT => {
                let is_quoted = item.starts_with('"');
                let mut text = characters::codes(if is_quoted { lexer::unquoted(item) } else { item });
                text.truncate(LONGEST_TEXT);
                self.code.data.push(Datum { line: self.line, is_quoted, text: text.into() });
            }
            Construct::Datum(_) => {}
        }
    }

    fn here(&self) -> Address {
        self.code.ops.len() as Address
    }

    fn emit(&mut self, op: Op) -> Address {
        self.code.ops.push(op);
        self.here() - 1
    }

    fn patch(&mut self, jump: Address, address: Address) {
        if let Some(target) = self.code.ops[jump as usize].target_mut() {
            *target = address;
        }
    }

    fn link(&mut self, jump: Op, line: u16) {
        let jump = self.emit(jump);
        self.links.push((jump, line));
    }

    fn begin_statement(&mut self) {
        self.stack.clear();
        let begins_line = self.statement.is_none() && self.line != DIRECT;
        self.statement = Some(self.emit(Op::Statement { line: self.line, begins_line, cost: 0 }));
    }

    fn allocate(&mut self, kind: Type) -> Register {
        self.code.registers.add(Value::initial(kind), 1)
    }

    fn push_constant(&mut self, kind: Type, value: Value) {
        let register = self.code.registers.add(value, 1);
        self.stack.push(Operand::Register(kind, register));
    }

    /// Emits an operation that writes a new register, and pushes that.
    fn produce(&mut self, kind: Type, op: impl FnOnce(Register) -> Op) {
        let to = self.allocate(kind);
        self.emit(op(to));
        self.stack.push(Operand::Register(kind, to));
    }

    /// Emits an action on the last `count` operands, and pushes its result if it has one.
    fn call(&mut self, action: Action, count: usize, result: Option<Type>) {
        let operands = self.stack.split_off(self.stack.len() - count).into();
        let result = result.map(|kind| Operand::Register(kind, self.allocate(kind)));
        self.stack.extend(result);
        self.emit_call(Call { action, operands, result: result.unwrap_or(Operand::Omitted) });
    }

    fn emit_call(&mut self, call: Call) {
        self.emit(Op::Call(self.code.calls.len() as u32));
        self.code.calls.push(call);
    }

    fn pop(&mut self) -> Operand {
        self.stack.pop().expect("the parser emits operands before what uses them")
    }

    /// The last operand's type.
    fn top(&self) -> Type {
        self.stack.last().map_or(Type::Single, |operand| operand.kind())
    }

    /// Pops the last operand as an integer or a single, converting it if it is not one.
    fn pop_as(&mut self, kind: Type) -> Register {
        if kind == Type::Integer {
            self.whole(Bounds::INTEGER);
        }
        match self.pop() {
            Operand::Register(Type::Integer | Type::Single, register) => register,
            other => {
                self.stack.push(other);
                self.call(Action::Copy, 1, Some(Type::Single));
                self.pop_as(Type::Single)
            }
        }
    }

    /// Pops the last two operands, if both lie among the singles.
    fn pop_singles(&mut self) -> Option<(Register, Register)> {
        let &[.., Operand::Register(a, left), Operand::Register(b, right)] = &self.stack[..] else {
            return None;
        };
        a.max(b).fits_single().then(|| {
            self.stack.truncate(self.stack.len() - 2);
            (left, right)
        })
    }

    fn number(&mut self, text: &str) {
        let numeral = self.code.conventions.numeral(text);
        let value = numeral.value().unwrap_or_else(|error| {
            self.emit(Op::Fail(error));
            Value::initial(numeral.kind())
        });
        self.push_constant(numeral.kind(), value);
    }

    fn variable(&mut self, name: &str) -> (Type, Register) {
        let symbol = self.code.symbol(name);
        let kind = symbol.1;
        if let Some(&parameter) = self.function.as_ref().and_then(|function| function.parameters.get(&symbol))
        {
            return (kind, parameter);
        }
        (kind, self.code.variable(symbol))
    }

    fn array(&mut self, name: &str) -> u32 {
        let symbol = self.code.symbol(name);
        intern(&mut self.code.arrays, symbol)
    }

    fn function_named(&mut self, name: &str) -> (u32, Type) {
        let symbol = self.code.symbol(name);
        let kind = symbol.1;
        (intern(&mut self.code.functions, symbol), kind)
    }

    fn place(&mut self, name: &str, count: usize) {
        if count == 0 {
            let (kind, register) = self.variable(name);
            return self.stack.push(Operand::Register(kind, register));
        }
        let mut registers: Box<[Register]> = (0..count).map(|_| self.pop_as(Type::Single)).collect();
        registers.reverse();
        let (array, subscripts) = (self.array(name), self.code.subscripts.len() as u32);
        self.code.subscripts.push(registers);
        let offset = self.allocate(Type::Single);
        self.emit(Op::Index { to: offset, array, subscripts });
        self.stack.push(Operand::Element { kind: self.code.symbol(name).1, array, offset });
    }

    /// Fetches an element into a register if it may be wanted by an operation. A call reads it where it lies.
    fn load(&mut self) {
        if let Some(&Operand::Element { kind, array, offset }) = self.stack.last()
            && kind.fits_single()
        {
            self.pop();
            self.produce(kind, |to| Op::Load { to, array, offset });
        }
    }

    fn whole(&mut self, bounds: Bounds) {
        if self.top() != Type::Integer || bounds != Bounds::INTEGER {
            let from = self.pop_as(Type::Single);
            self.produce(Type::Integer, |to| Op::Whole { to, from, bounds });
        }
    }

    fn operator(&mut self, operator: Word) {
        let fast: Option<fn(Register, Register, Register) -> Op> = match operator {
            Word::Plus => Some(|to, left, right| Op::Add { to, left, right }),
            Word::Minus => Some(|to, left, right| Op::Subtract { to, left, right }),
            Word::Times => Some(|to, left, right| Op::Multiply { to, left, right }),
            Word::Divide => Some(|to, left, right| Op::Divide { to, left, right }),
            Word::And => Some(|to, left, right| Op::And { to, left, right }),
            Word::Or => Some(|to, left, right| Op::Or { to, left, right }),
            _ => None,
        };
        let kind = parser::result_of(operator).unwrap_or(Type::Single);
        match fast.and_then(|op| Some((op, self.pop_singles()?))) {
            Some((op, (left, right))) => self.produce(kind, |to| op(to, left, right)),
            None => {
                let widest =
                    self.stack.iter().rev().take(2).map(|operand| operand.kind()).fold(kind, Type::max);
                self.call(Action::Function(operator), 2, Some(if fast.is_some() { widest } else { kind }));
            }
        }
    }

    fn function(&mut self, function: Word, count: usize) {
        if function == Word::Int && self.top().fits_single() {
            let from = self.pop_as(Type::Single);
            return self.produce(Type::Single, |to| Op::Floor { to, from });
        }
        let kind = parser::result_of(function).unwrap_or(self.top().max(Type::Single));
        self.call(Action::Function(function), count, Some(kind));
    }

    /// The operation that has just made the value writes it straight to the variable, where it can.
    fn assign(&mut self) {
        let place = self.stack.remove(self.stack.len() - 2);
        if !place.kind().fits_single() {
            let value = self.pop();
            // VAL has no type of its own, and keeps all its digits for a double.
            let suits =
                |call: &Call| value.kind() == place.kind() || call.action == Action::Function(Word::Val);
            match self.last_call().filter(|call| call.result == value && suits(call)) {
                Some(call) => call.result = place,
                None => {
                    self.emit_call(Call { action: Action::Copy, operands: [value].into(), result: place })
                }
            }
            return;
        }
        let from = self.pop_as(place.kind());
        match (place, self.code.ops.last_mut().and_then(Op::result_mut)) {
            (Operand::Register(_, variable), Some(to)) if *to == from => *to = variable,
            (Operand::Register(_, to), _) => _ = self.emit(Op::Move { to, from }),
            (Operand::Element { array, offset, .. }, _) => _ = self.emit(Op::Store { from, array, offset }),
            (Operand::Omitted | Operand::Array(_), _) => unreachable!("only places are assigned to"),
        }
    }

    fn last_call(&mut self) -> Option<&mut Call> {
        self.code.calls.last_mut().filter(|_| matches!(self.code.ops.last(), Some(Op::Call(_))))
    }

    /// Emits an open jump that is taken if the last operand is 0. A comparison that made it becomes the jump.
    fn jump_unless(&mut self) -> Address {
        let condition = self.pop_as(Type::Single);
        let (left, right, relation) = match self.code.ops.last() {
            Some(&Op::Compare { to, left, right, relation }) if to == condition => {
                self.code.ops.pop();
                (left, right, relation)
            }
            _ => (condition, self.allocate(Type::Single), Relation::UNEQUAL),
        };
        self.emit(Op::JumpUnless { left, right, relation, target: OPEN })
    }

    fn begin_loop(&mut self) {
        if self.stack.pop_if(|step| *step == Operand::Omitted).is_some() {
            self.push_constant(Type::Integer, Value::Single(1.0));
        }
        let Operand::Register(kind @ (Type::Integer | Type::Single), variable) =
            self.stack[self.stack.len() - 4]
        else {
            self.emit(Op::Fail(Error::TYPE_MISMATCH));
            return;
        };
        let [step, last, first] = [(); 3].map(|()| self.pop_as(kind));
        self.open_loops.push(self.code.loops.len());
        self.emit(Op::For(self.code.loops.len() as u32));
        self.code.loops.push(Loop {
            variable,
            is_integer: kind == Type::Integer,
            first,
            last,
            step,
            next: None,
        });
    }

    fn end_loop(&mut self, name: Option<&str>) {
        let variable = match name.map(|name| self.variable(name)) {
            Some((Type::Double, _)) => {
                self.emit(Op::Fail(Error::NEXT_WITHOUT_FOR));
                return;
            }
            found => found.map(|(_, register)| register),
        };
        let next = self.emit(Op::Next(variable));
        let closes =
            |&index: &usize| variable.is_none_or(|variable| self.code.loops[index].variable == variable);
        // Several FORs may share one NEXT, as when a branch chooses the direction.
        let innermost = self.open_loops.iter().rposition(closes).unwrap_or(self.open_loops.len());
        let shared = if variable.is_some() { 0 } else { innermost };
        for index in Vec::from_iter(self.open_loops.extract_if(shared.., |index| closes(index))) {
            self.code.loops[index].next = Some(next);
        }
    }

    fn begin_function(&mut self, name: &str) {
        if self.line == DIRECT {
            self.emit(Op::Fail(Error::ILLEGAL_DIRECT));
        }
        let (function, _) = self.function_named(name);
        let define =
            self.emit(Op::Define { function, definition: self.code.definitions.len() as u32, end: OPEN });
        self.code.definitions.push(Definition { function, parameters: Vec::new(), body: self.here() });
        self.function = Some(Function { define, parameters: BTreeMap::new() });
    }

    fn parameter(&mut self, name: &str) {
        let symbol = self.code.symbol(name);
        let register = self.allocate(symbol.1);
        if let (Some(function), Some(definition)) = (&mut self.function, self.code.definitions.last_mut()) {
            definition.parameters.push(Operand::Register(symbol.1, register));
            function.parameters.insert(symbol, register);
        }
    }

    fn end_function(&mut self) {
        if let Some(function) = self.function.take() {
            self.call(Action::Leave, self.stack.len().min(1), None);
            self.patch(function.define, self.here());
        }
    }
}
