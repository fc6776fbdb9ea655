//! Compiles the tokens of one statement to [operations](Op).
//!
//! The tokens were checked when the line was typed, but a file or a POKE can hold any. Those that make no sense
//! compile to error 17.

use std::iter::Peekable;

use super::keywords::{Argument, Form, Function, Statement, Symbol};
use super::line::{StoredStatement, Token};
use super::op::{Op, Outcome, Place};
use crate::os::cio::{self, Channel};
use crate::os::error::Code;
use crate::os::number::Number;

const LOAD: [Op; 4] = [Op::ReadHeader, Op::ReadTables, Op::Loaded, Op::Close(Channel::SPARE)];
const SAVE: [Op; 3] = [Op::WriteHeader, Op::WriteTables, Op::Close(Channel::SPARE)];
const SPARE: [Op; 2] = [Op::Close(Channel::SPARE), Op::Use(Channel::SPARE)];

pub fn compile(statement: StoredStatement) -> Vec<Op> {
    let mut compiler = Compiler { tokens: statement.tokens().peekable(), ops: Vec::new() };
    match compiler.statement(statement.kind) {
        Some(()) => compiler.ops,
        None => vec![Op::Fail(Code::GARBAGE)],
    }
}

/// What END and RUN do first.
pub fn close_channels() -> impl Iterator<Item = Op> {
    Channel::all().skip(1).map(Op::Close)
}

/// How tightly an operator binds. All group from the left.
fn precedence(symbol: Symbol) -> Option<u8> {
    use Symbol::*;
    Some(match symbol {
        Or => 1,
        And => 2,
        Not => 3,
        AtMost | Unequal | AtLeast | Less | Greater | Equal => 4,
        Plus | Minus => 5,
        Times | Divide => 6,
        Power => 7,
        Positive | Negative => 8,
        TextAtMost | TextUnequal | TextAtLeast | TextLess | TextGreater | TextEqual => 9,
        _ => return None,
    })
}

pub fn is_unary(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Not | Symbol::Positive | Symbol::Negative)
}

struct Compiler<I: Iterator> {
    tokens: Peekable<I>,
    ops: Vec<Op>,
}

impl<'a, I: Iterator<Item = Token<'a>>> Compiler<I> {
    fn statement(&mut self, statement: Statement) -> Option<()> {
        match statement.entry().shape {
            Form::Plain(arguments) => {
                let receivers = self.arguments(arguments)?;
                self.action(statement, &receivers);
            }
            Form::Optional(_) if self.at_end() => self.action(statement, &[]),
            Form::Optional(_) => {
                self.expression()?;
                if statement == Statement::Run {
                    self.ops.extend(SPARE.into_iter().chain([Op::Open(cio::READ)]).chain(LOAD));
                }
                self.action(statement, &[]);
            }
            Form::Special => self.special(statement)?,
        }
        Some(())
    }

    /// Compiles the values, and gives the variables that are to receive results.
    fn arguments(&mut self, arguments: &[Argument]) -> Option<Vec<Op>> {
        let mut receivers = Vec::new();
        for argument in arguments {
            match argument {
                Argument::Channel => self.channel(false)?,
                Argument::Receiver(_) => {
                    receivers.push(Op::Store(Place { variable: self.variable()?, subscripts: 0 }))
                }
                _ => self.expression()?,
            }
            self.eat(Symbol::Comma);
        }
        Some(receivers)
    }

    /// What a statement does once its arguments are on the stack.
    fn action(&mut self, statement: Statement, receivers: &[Op]) {
        use Op::{Close, Command, Do, Fetch, Open, OpenDevice, Use};
        let (work, place) = (Do(statement), Do(Statement::Position));
        let ops: &[&[Op]] = match statement {
            Statement::Close => &[&[Command(cio::CLOSE)]],
            Statement::Get => &[&[Command(cio::GET_BYTES), Fetch(Outcome::Byte)], receivers],
            Statement::Status => &[&[Command(cio::STATUS), Fetch(Outcome::Status)], receivers],
            Statement::Note => {
                &[&[Command(cio::NOTE), Fetch(Outcome::ByteInSector), Fetch(Outcome::Sector)], receivers]
            }
            Statement::Graphics => &[&[Close(Channel::SCREEN), Use(Channel::SCREEN), work]],
            Statement::Plot | Statement::Drawto => &[&[place, Use(Channel::SCREEN), work]],
            Statement::Locate => {
                &[&[place, Use(Channel::SCREEN), Command(cio::GET_BYTES), Fetch(Outcome::Byte)], receivers]
            }
            Statement::Enter => &[&SPARE, &[Open(cio::READ), work]],
            Statement::Load => &[&SPARE, &[Open(cio::READ)], &LOAD, &[work]],
            Statement::Cload => &[&SPARE, &[OpenDevice(b'C', cio::READ)], &LOAD, &[work]],
            Statement::Save => &[&SPARE, &[Open(cio::WRITE)], &SAVE],
            Statement::Csave => &[&SPARE, &[OpenDevice(b'C', cio::WRITE)], &SAVE],
            Statement::End | Statement::Run | Statement::New | Statement::Bye | Statement::Dos => {
                self.ops.extend(close_channels());
                &[&[work]]
            }
            _ => &[&[work]],
        };
        self.ops.extend(ops.concat());
    }

    fn special(&mut self, statement: Statement) -> Option<()> {
        match statement {
            Statement::Rem | Statement::Data => Some(()),
            Statement::Let | Statement::Assign => self.assignment(),
            Statement::If => self.condition(),
            Statement::For => self.loop_start(),
            Statement::Next => self.variable().map(|variable| self.ops.push(Op::Next(variable))),
            Statement::On => self.choice(),
            Statement::Dim | Statement::Com => self.each(|compiler| {
                let place = compiler.variable().and_then(|variable| compiler.place(variable))?;
                Some(vec![Op::Dimension(place)])
            }),
            Statement::Read => self.each(|compiler| Some(vec![Op::Read(compiler.variable()?)])),
            Statement::Input => {
                self.optional_channel()?;
                self.each(|compiler| Some(vec![Op::Prompt, Op::ReadLine, Op::Input(compiler.variable()?)]))
            }
            Statement::Print | Statement::Query => self.optional_channel().and_then(|()| self.print_items()),
            Statement::Lprint => {
                self.ops.extend(SPARE.into_iter().chain([Op::OpenDevice(b'P', cio::WRITE)]));
                self.print_items().map(|()| self.ops.push(Op::Close(Channel::SPARE)))
            }
            Statement::List => {
                self.each(|compiler| compiler.expression().map(|()| Vec::new()))?;
                let list = [Op::Open(cio::WRITE), Op::Do(statement), Op::Close(Channel::SPARE)];
                self.ops.extend([Op::ListTarget].into_iter().chain(SPARE).chain(list));
                Some(())
            }
            _ => None,
        }
    }

    /// Compiles the items of a list with commas between them.
    fn each(&mut self, item: impl Fn(&mut Self) -> Option<Vec<Op>>) -> Option<()> {
        while !self.at_end() {
            let ops = item(self)?;
            self.ops.extend(ops);
            self.eat(Symbol::Comma);
        }
        Some(())
    }

    fn assignment(&mut self) -> Option<()> {
        if self.at_end() {
            return Some(());
        }
        let place = self.variable().and_then(|variable| self.place(variable))?;
        self.after(&[Symbol::Becomes, Symbol::TextBecomes])?;
        self.ops.push(Op::Store(place));
        Some(())
    }

    fn condition(&mut self) -> Option<()> {
        self.expression()?;
        self.ops.push(Op::Do(Statement::If));
        self.eat(Symbol::Then).then_some(())?;
        if !self.at_end() {
            self.expression()?;
            self.ops.push(Op::Do(Statement::Goto));
        }
        Some(())
    }

    fn loop_start(&mut self) -> Option<()> {
        let variable = self.variable()?;
        self.after(&[Symbol::Becomes])?;
        self.ops.push(Op::Store(Place { variable, subscripts: 0 }));
        self.after(&[Symbol::To])?;
        if self.at_end() {
            self.ops.push(Op::Number(Number::ONE))
        } else {
            self.after(&[Symbol::Step])?
        }
        self.ops.push(Op::For(variable));
        Some(())
    }

    fn choice(&mut self) -> Option<()> {
        self.expression()?;
        self.ops.push(Op::Do(Statement::On));
        let jump = if self.eat(Symbol::Goto) {
            Statement::Goto
        } else {
            self.eat(Symbol::Gosub).then_some(Statement::Gosub)?
        };
        self.each(|compiler| {
            let start = compiler.ops.len();
            compiler.expression()?;
            compiler.ops.insert(start, Op::Choose((compiler.ops.len() - start + 1).try_into().ok()?));
            Some(vec![Op::Do(jump)])
        })
    }

    fn channel(&mut self, may_be_editor: bool) -> Option<()> {
        self.after(&[Symbol::Hash])?;
        self.ops.push(Op::Channel { may_be_editor });
        Some(())
    }

    /// The channel of PRINT or INPUT. A comma after it stays, as PRINT tabs for it.
    fn optional_channel(&mut self) -> Option<()> {
        if self.tokens.peek() == Some(&Token::Symbol(Symbol::Hash)) { self.channel(true) } else { Some(()) }
    }

    fn print_items(&mut self) -> Option<()> {
        let mut ends_line = true;
        while !self.at_end() {
            ends_line = false;
            if self.eat(Symbol::Comma) {
                self.ops.push(Op::Tab);
            } else if !self.eat(Symbol::Semicolon) {
                self.expression()?;
                self.ops.push(Op::Print);
                ends_line = true;
            }
        }
        self.ops.extend(ends_line.then_some(Op::NewLine));
        Some(())
    }

    /// One of these symbols, and an expression after it.
    fn after(&mut self, symbols: &[Symbol]) -> Option<()> {
        if symbols.iter().any(|&symbol| self.eat(symbol)) { self.expression() } else { None }
    }

    fn expression(&mut self) -> Option<()> {
        self.tighter_than(0)
    }

    /// An operand, and the operators after it that bind more tightly than `floor`.
    fn tighter_than(&mut self, floor: u8) -> Option<()> {
        self.operand()?;
        while let Some(&Token::Symbol(symbol)) = self.tokens.peek()
            && let Some(strength) =
                precedence(symbol).filter(|&strength| strength > floor && !is_unary(symbol))
        {
            self.tokens.next();
            self.tighter_than(strength)?;
            self.ops.push(Op::Operator(symbol));
        }
        Some(())
    }

    fn operand(&mut self) -> Option<()> {
        let op = match self.tokens.next()? {
            Token::Number(number) => Op::Number(number),
            Token::Text(text, offset) => Op::Literal { offset, length: text.len() as u8 },
            Token::Variable(variable) => Op::Load(self.place(variable)?),
            Token::Symbol(Symbol::Open) => return self.closed_list().map(drop),
            Token::Symbol(symbol) if is_unary(symbol) => {
                self.tighter_than(precedence(symbol)?).map(|()| Op::Operator(symbol))?
            }
            Token::Function(function) => {
                self.eat(Symbol::OpenFunction).then_some(())?;
                let count = self.closed_list()?;
                if function != Function::Usr {
                    Op::Call(function)
                } else {
                    self.ops.push(Op::Usr(count - 1));
                    Op::Fetch(Outcome::Word)
                }
            }
            Token::Symbol(_) | Token::Unknown => return None,
        };
        self.ops.push(op);
        Some(())
    }

    /// The subscripts that follow a variable, if any do.
    fn place(&mut self, variable: u8) -> Option<Place> {
        const OPENERS: [Symbol; 4] =
            [Symbol::OpenArray, Symbol::OpenText, Symbol::OpenDimArray, Symbol::OpenDimText];
        let subscripts = if OPENERS.into_iter().any(|open| self.eat(open)) { self.closed_list()? } else { 0 };
        (subscripts <= 2).then_some(Place { variable, subscripts })
    }

    /// Expressions up to a closing parenthesis. Gives how many.
    fn closed_list(&mut self) -> Option<u8> {
        let mut count = 1;
        self.expression()?;
        while !self.eat(Symbol::Close) {
            self.after(&[Symbol::InnerComma, Symbol::Comma])?;
            count += 1;
        }
        Some(count)
    }

    /// A variable, after the separator that may follow INPUT's channel.
    fn variable(&mut self) -> Option<u8> {
        self.tokens.next_if(|token| matches!(token, Token::Symbol(Symbol::Comma | Symbol::Semicolon)));
        if let Token::Variable(variable) = self.tokens.next()? { Some(variable) } else { None }
    }

    fn eat(&mut self, symbol: Symbol) -> bool {
        self.tokens.next_if_eq(&Token::Symbol(symbol)).is_some()
    }

    fn at_end(&mut self) -> bool {
        matches!(self.tokens.peek(), None | Some(Token::Symbol(Symbol::Colon | Symbol::EndOfLine)))
    }
}
