//! Compiles the tokens of one statement to [operations](Op).
//!
//! The tokens were checked when the line was typed, but a file or a POKE can hold any. Those that make no sense
//! compile to error 17.

use std::iter::Peekable;

use super::Language;
use super::keywords::{Argument, Form, Function, Statement, Symbol};
use super::line::{HIGHEST_NUMBER, StoredStatement, Token};
use super::op::{Op, Outcome, Place, SegmentStep};
use crate::os::cio::{self, Channel};
use crate::os::dos;
use crate::os::error::Code;
use crate::os::number::Number;

const LOAD: [Op; 4] = [Op::ReadHeader, Op::ReadTables, Op::Loaded, Op::Close(Channel::SPARE)];
const SAVE: [Op; 3] = [Op::WriteHeader, Op::WriteTables, Op::Close(Channel::SPARE)];
const SPARE: [Op; 2] = [Op::Close(Channel::SPARE), Op::Use(Channel::SPARE)];

pub fn compile(language: Language, statement: StoredStatement) -> Vec<Op> {
    let is_turbo = |token| match token {
        Token::Function(function) => function.is_turbo(),
        Token::Symbol(symbol) => symbol.is_turbo(),
        _ => matches!(token, Token::Hex(_)),
    };
    let is_known = language.is_turbo() || !statement.kind.is_turbo() && !statement.tokens().any(is_turbo);
    let mut compiler = Compiler { language, tokens: statement.tokens().peekable(), ops: Vec::new() };
    match compiler.statement(statement.kind) {
        Some(()) if is_known => compiler.ops,
        _ => vec![Op::Fail(Code::GARBAGE)],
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
        Times | Divide | Div | Mod => 6,
        BitAnd | BitOr | Exor => 7,
        Power => 8,
        Positive | Negative => 9,
        TextAtMost | TextUnequal | TextAtLeast | TextLess | TextGreater | TextEqual => 10,
        _ => return None,
    })
}

pub fn is_unary(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Not | Symbol::Positive | Symbol::Negative)
}

struct Compiler<I: Iterator> {
    language: Language,
    tokens: Peekable<I>,
    ops: Vec<Op>,
}

impl<'a, I: Iterator<Item = Token<'a>>> Compiler<I> {
    fn statement(&mut self, statement: Statement) -> Option<()> {
        match statement.form(self.language) {
            Form::Plain([Argument::Name]) => self.go(statement)?,
            Form::Optional(_) if self.at_end() => self.bare(statement),
            Form::Plain(arguments) | Form::Optional(arguments) => {
                let receivers = self.arguments(arguments)?;
                if statement == Statement::Run {
                    self.ops.extend(SPARE.into_iter().chain([Op::Open(cio::READ)]).chain(LOAD));
                }
                self.action(statement, &receivers);
            }
            Form::Extra(arguments) => {
                self.arguments(arguments.split_last()?.1)?;
                if !self.at_end() {
                    self.expression()?;
                }
                self.action(statement, &[]);
            }
            Form::Switch => {
                let is_on = !self.eat(Symbol::Minus);
                self.ops.push(Op::Switch(statement, is_on));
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
                Argument::LineOrLabel(_) if self.eat(Symbol::Hash) => {
                    self.variable().map(|name| self.ops.push(Op::Label(name)))?
                }
                _ => self.expression()?,
            }
            self.eat(Symbol::Comma);
        }
        Some(receivers)
    }

    /// A statement whose arguments were left out.
    fn bare(&mut self, statement: Statement) {
        match statement {
            Statement::Close => return self.ops.extend(close_channels()),
            Statement::Dir => self.ops.push(Op::AllFiles),
            _ => {}
        }
        self.action(statement, &[]);
    }

    /// What a statement does once its arguments are on the stack.
    fn action(&mut self, statement: Statement, receivers: &[Op]) {
        use Op::{Binary, Close, Command, Do, Fetch, FileCommand, Open, OpenDevice, Use};
        let (work, place) = (Do(statement), Do(Statement::Position));
        let ops: &[&[Op]] = match statement {
            Statement::Close => &[&[Command(cio::CLOSE)]],
            Statement::Get => &[&[Command(cio::GET_BYTES), Fetch(Outcome::Byte)], receivers],
            Statement::Status => &[&[Command(cio::STATUS), Fetch(Outcome::Status)], receivers],
            Statement::Note => {
                &[&[Command(cio::NOTE), Fetch(Outcome::ByteInSector), Fetch(Outcome::Sector)], receivers]
            }
            Statement::Graphics => &[&[Close(Channel::SCREEN), Use(Channel::SCREEN), work]],
            Statement::Plot | Statement::Drawto | Statement::Fillto => {
                &[&[place, Use(Channel::SCREEN), work]]
            }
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
            Statement::List | Statement::Dump => {
                &[&[Op::ListTarget], &SPARE, &[Open(cio::WRITE), work, Close(Channel::SPARE)]]
            }
            Statement::Pause => &[&[work, Op::Wait]],
            Statement::Dir => &[
                &SPARE,
                &[Open(dos::DIRECTORY), Use(Channel::SPARE), Op::ReadLine, Op::Echo, Close(Channel::SPARE)],
            ],
            Statement::Lock => &[&SPARE, &[FileCommand(dos::LOCK)]],
            Statement::Unlock => &[&SPARE, &[FileCommand(dos::UNLOCK)]],
            Statement::Rename => &[&SPARE, &[FileCommand(dos::RENAME)]],
            Statement::Delete => &[&SPARE, &[FileCommand(dos::DELETE)]],
            Statement::Bload | Statement::Brun => {
                use SegmentStep::{Bytes, FirstAddress, LastAddress, Next};
                let next = Next { initialises: statement == Statement::Brun };
                &[
                    &SPARE,
                    &[Do(Statement::Bload), Open(cio::READ)],
                    &[Binary(FirstAddress), Binary(LastAddress), Binary(Bytes), Binary(next)],
                    &[Close(Channel::SPARE)],
                    if statement == Statement::Brun { &[Do(Statement::Brun)] } else { &[] },
                ]
            }
            _ => &[&[work]],
        };
        self.ops.extend(ops.concat());
    }

    fn special(&mut self, statement: Statement) -> Option<()> {
        match statement {
            Statement::Rem | Statement::Data | Statement::Rule | Statement::Label => Some(()),
            Statement::Proc => {
                self.action(statement, &[]);
                Some(())
            }
            Statement::While | Statement::Until => self.expression().map(|()| self.action(statement, &[])),
            Statement::Get | Statement::GetNumber => self.get(statement),
            Statement::Put | Statement::PutNumber => {
                self.optional_channel()?;
                self.separator();
                self.each(|compiler| compiler.expression().map(|()| vec![Op::Do(statement)]))
            }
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
                if let Some(Token::Text(..)) = self.tokens.peek() {
                    self.operand()?;
                    let quiet = self.eat(Symbol::Comma).then_some(Op::Quiet);
                    self.ops.extend([Op::Print].into_iter().chain(quiet));
                }
                self.each(|compiler| Some(vec![Op::Prompt, Op::ReadLine, Op::Input(compiler.variable()?)]))
            }
            Statement::Print | Statement::Query => self.optional_channel().and_then(|()| self.print_items()),
            Statement::Lprint => {
                self.ops.extend(SPARE.into_iter().chain([Op::OpenDevice(b'P', cio::WRITE)]));
                self.print_items().map(|()| self.ops.push(Op::Close(Channel::SPARE)))
            }
            Statement::List => {
                self.each(|compiler| {
                    compiler.expression()?;
                    let is_open_ended = compiler.eat(Symbol::Comma) && compiler.at_end();
                    Some(is_open_ended.then(|| Op::Number(HIGHEST_NUMBER.into())).into_iter().collect())
                })?;
                self.action(statement, &[]);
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
        if self.language.is_turbo() && self.at_end() {
            self.ops.push(Op::Branch);
            return Some(());
        }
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
        let jump = match self.tokens.next()? {
            Token::Symbol(Symbol::Goto) => Statement::Goto,
            Token::Symbol(Symbol::Gosub) => Statement::Gosub,
            Token::Symbol(Symbol::Exec) => Statement::Exec,
            Token::Symbol(Symbol::GoLabel) => Statement::GoLabel,
            _ => return None,
        };
        self.each(|compiler| {
            let start = compiler.ops.len();
            compiler.statement(jump)?;
            compiler.ops.insert(start, Op::Choose((compiler.ops.len() - start).try_into().ok()?));
            Some(Vec::new())
        })
    }

    /// EXEC or GO#.
    fn go(&mut self, statement: Statement) -> Option<()> {
        self.variable().map(|name| self.ops.push(Op::Go(statement, name)))
    }

    /// Turbo-BASIC XL's GET or %GET.
    fn get(&mut self, statement: Statement) -> Option<()> {
        let has_channel = self.tokens.peek() == Some(&Token::Symbol(Symbol::Hash));
        self.optional_channel()?;
        let [read, fetch] = match statement {
            Statement::GetNumber => [Op::ReadNumber, Op::Fetch(Outcome::Number)],
            _ if has_channel => [Op::Command(cio::GET_BYTES), Op::Fetch(Outcome::Byte)],
            _ => [Op::ReadKey, Op::Fetch(Outcome::Byte)],
        };
        self.each(|compiler| {
            Some(vec![read, fetch, Op::Store(Place { variable: compiler.variable()?, subscripts: 0 })])
        })
    }

    fn channel(&mut self, may_be_editor: bool) -> Option<()> {
        self.after(&[Symbol::Hash])?;
        self.ops.push(Op::Channel { may_be_editor: may_be_editor || self.language.is_turbo() });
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
            Token::Number(number) | Token::Hex(number) => Op::Number(number),
            Token::Text(text, offset) => Op::Literal { offset, length: text.len() as u8 },
            Token::Variable(variable) => Op::Load(self.place(variable)?),
            Token::Symbol(Symbol::Open) => return self.closed_list().map(drop),
            Token::Symbol(symbol) if is_unary(symbol) => {
                self.tighter_than(precedence(symbol)?).map(|()| Op::Operator(symbol))?
            }
            Token::Function(small @ (Function::Zero | Function::One | Function::Two | Function::Three)) => {
                Op::Number((small.token() - Function::Zero.token()).into())
            }
            Token::Function(function) if function.arguments().is_empty() => Op::Call(function),
            Token::Function(function) => {
                self.eat(Symbol::OpenFunction).then_some(())?;
                let count = self.closed_list()?;
                if usize::from(count) < function.arguments().len() {
                    self.ops.push(Op::Number(Number::ZERO));
                }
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

    /// Passes what may follow a channel.
    fn separator(&mut self) {
        self.tokens.next_if(|token| matches!(token, Token::Symbol(Symbol::Comma | Symbol::Semicolon)));
    }

    fn variable(&mut self) -> Option<u8> {
        self.separator();
        if let Token::Variable(variable) = self.tokens.next()? { Some(variable) } else { None }
    }

    fn eat(&mut self, symbol: Symbol) -> bool {
        self.tokens.next_if_eq(&Token::Symbol(symbol)).is_some()
    }

    fn at_end(&mut self) -> bool {
        matches!(self.tokens.peek(), None | Some(Token::Symbol(Symbol::Colon | Symbol::EndOfLine)))
    }
}
