//! Lines and statements, apart from those that print, read or use files.

use typein_machine::{Jump, Meaning, Name, Token};

use super::expression::{BYTE, Place};
use super::{HIGHEST_LINE, ParseError, Parsed, Parser, Sink, name};
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::Error;
use crate::basic::keywords::token;
use crate::basic::op::{Action, Op, Request, Reserved, Type};

impl<S: Sink> Parser<'_, S> {
    /// The statements up to the end of the line.
    pub fn statements(&mut self) -> Parsed {
        self.statement()?;
        self.more_statements()
    }

    /// The same, from the end of a statement.
    pub fn more_statements(&mut self) -> Parsed {
        while self.peek() == b':' {
            self.emit(Op::Statement { at: self.here(), line: None, stack: 0 });
            self.take();
            self.statement()?;
        }
        if self.at < self.text.len() {
            return self.fail(Error::SYNTAX);
        }
        self.emit(Op::Continue { at: self.here() });
        Ok(())
    }

    /// The formula of a defined function.
    pub fn definition(&mut self) -> Parsed {
        self.number()?;
        self.require_end()?;
        self.emit(Op::Result);
        Ok(())
    }

    /// What machine code asks for.
    pub fn request(&mut self, request: Request) -> Parsed {
        let mut of = Type::Real;
        match request {
            Request::Expression => of = self.expression()?,
            Request::Operand => {
                self.seek(self.text.len().min(1));
                of = self.operand()?;
            }
            Request::Parenthesized => of = self.parenthesized(Self::expression)?,
            Request::Number | Request::Byte => self.number()?,
            Request::NextByte | Request::NextIndex => {
                self.seek(self.text.len().min(1));
                self.number()?;
            }
            Request::CommaByte => self.expect(b',').and_then(|()| self.number())?,
            Request::AddressAndByte => self.address_and_byte()?,
            Request::Variable => of = self.target(Meaning::Set)?.variable.of(),
            Request::FileParameters => self.program_parameters()?,
            Request::Statement(keyword) => self.after_keyword(keyword, self.at)?,
        }
        self.emit(Action::Answer { request, of, at: self.here() });
        Ok(())
    }

    fn statement(&mut self) -> Parsed {
        while self.peek() == token::IF {
            if !self.condition()? {
                return Ok(());
            }
        }
        match self.peek() {
            0 | b':' => return Ok(()),
            token::END..=token::NEW | token::GO => {}
            token::CONCAT..=token::DIRECTORY if self.kind == Kind::Pet => {}
            _ => return self.assignment(),
        }
        let (start, keyword) = (self.at, self.take());
        self.after_keyword(keyword, start)
    }

    fn after_keyword(&mut self, keyword: u8, start: usize) -> Parsed {
        match keyword {
            token::LET => self.assignment(),
            token::FOR => self.for_loop(),
            token::NEXT => self.next(start),
            token::GOTO => self.jump(Jump::Goto),
            token::GO => self.expect(token::TO).and_then(|()| self.jump(Jump::Goto)),
            token::GOSUB => self.jump(Jump::Gosub),
            token::ON => self.on(),
            token::RETURN => {
                self.fact(start, || Meaning::Return);
                self.bare(Op::Return)
            }
            token::END | token::STOP | token::NEW => {
                self.fact(start, || Meaning::Halt);
                self.bare(match keyword {
                    token::END => Action::End { at: self.here() },
                    token::STOP => Action::Stop { at: self.here() },
                    _ => Action::New,
                })
            }
            token::RUN if self.at_statement_end() => self.bare(Action::Run { from_start: true }),
            token::RUN => {
                self.emit(Action::Run { from_start: false });
                self.jump(Jump::Goto)
            }
            token::CONT => self.bare(Action::Cont),
            token::CLR => self.bare(Action::Clear),
            token::RESTORE => {
                self.emit(Action::Restore);
                Ok(())
            }
            token::REM => {
                self.skip(self.text.len(), Token::Remark);
                Ok(())
            }
            token::DIM => self.list_of(Self::dimension),
            token::DEF => self.define(),
            token::LIST => self.list(),
            token::POKE => self.address_and_byte().map(|()| self.emit(Action::Poke)),
            token::WAIT => self.wait(),
            token::SYS => self.sys(),
            _ => self.transfer(keyword),
        }
    }

    fn require_end(&self) -> Parsed {
        if self.at_statement_end() { Ok(()) } else { self.fail(Error::SYNTAX) }
    }

    /// A statement that does nothing unless it stands alone.
    fn bare(&mut self, op: impl Into<Op>) -> Parsed {
        self.require_end().map(|()| self.emit(op))
    }

    /// Passes over free text up to `end`.
    pub(super) fn skip(&mut self, end: usize, token: Token) {
        let length = self.text[self.at..end].trim_ascii_end().len();
        if length > 0 {
            self.token(self.at..self.at + length, token);
            self.seek(self.at + length);
        }
        self.seek(end);
    }

    pub(super) fn list_of(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        item(self)?;
        while self.accept(b',') {
            item(self)?;
        }
        Ok(())
    }

    /// Reads what is to be given a value, and emits its address.
    pub(super) fn target(&mut self, meaning: impl Fn(Name) -> Meaning) -> Parsed<Place> {
        let (start, place @ Place { variable, rank }) = (self.at, self.place(meaning)?);
        match self.reserved(place) {
            Some(Reserved::Time) => {}
            Some(_) if self.at == self.text.len() => return self.fail(Error::SYNTAX),
            Some(_) => return Err(ParseError { error: Error::SYNTAX, at: start }),
            None if rank == 0 => self.emit(Op::Target(variable)),
            None => self.emit(Op::TargetElement(variable, rank)),
        }
        Ok(place)
    }

    pub(super) fn store(&mut self, place: Place) {
        self.emit(match place.variable.of() {
            _ if self.reserved(place).is_some() => Action::SetTime.into(),
            Type::Real => Op::StoreReal,
            Type::Integer => Op::StoreInteger,
            Type::Text => Op::StoreText,
        });
    }

    fn assignment(&mut self) -> Parsed {
        let (start, place) = (self.at, self.target(Meaning::Set)?);
        let written = start..self.end;
        self.expect(token::EQUAL)?;
        let (value, first) = (self.at, self.peek());
        match place.variable.of() {
            Type::Text => self.string()?,
            Type::Integer => self.argument(-32768.0..=32767.0)?,
            Type::Real => self.number()?,
        }
        if first == b'"' && self.reserved(place).is_some() && is_one_operand(&self.text[value..self.end]) {
            self.fact(value, || Meaning::Alphabet("0123456789"));
        }
        if matches!(first, token::PEEK | token::ASC) && is_one_operand(&self.text[value..self.end]) {
            self.sink.fact(written, || Meaning::Receives(name(place.variable, place.rank > 0), BYTE));
        }
        self.store(place);
        Ok(())
    }

    /// Reads IF up to what depends on it, and says whether that is a statement.
    fn condition(&mut self) -> Parsed<bool> {
        self.take();
        let start = self.at;
        self.any_as_number()?;
        self.fact(start, || Meaning::Condition);
        if self.peek() != token::GOTO {
            self.expect(token::THEN)?;
        }
        self.emit(Op::Unless {
            at: self.address(self.text.len()),
            skipped: (self.text.len() - self.at) as u8,
        });
        if self.peek().is_ascii_digit() {
            return self.jump(Jump::Goto).map(|()| false);
        }
        self.sink.charge(cost::DISPATCH);
        Ok(true)
    }

    /// The machine reads no digits as line 0.
    fn line_number(&mut self) -> Parsed<u16> {
        let (start, mut number) = (self.at, 0);
        while let digit @ b'0'..=b'9' = self.peek() {
            number = number * 10 + u32::from(digit - b'0');
            if number > HIGHEST_LINE {
                return Err(ParseError { error: Error::SYNTAX, at: start });
            }
            self.sink.charge(cost::LINE_DIGIT);
            self.advance();
        }
        if self.at > start {
            self.token(start..self.end, Token::LineNumber);
        }
        Ok(number as u16)
    }

    fn destination(&mut self, jump: Jump) -> Parsed {
        if jump == Jump::Gosub {
            self.emit(Op::Gosub { at: self.here() });
        }
        let (start, line) = (self.at, self.line_number()?);
        if self.at > start {
            self.fact(start, || Meaning::Jump(jump, line.into()));
        }
        self.emit(Op::Goto(line));
        Ok(())
    }

    fn jump(&mut self, jump: Jump) -> Parsed {
        if S::STRICT && !self.peek().is_ascii_digit() {
            return self.fail(Error::SYNTAX);
        }
        self.destination(jump)
    }

    /// A place in the list may be left empty, for a value that never comes.
    fn on(&mut self) -> Parsed {
        self.argument(BYTE)?;
        let (jump, length) = match self.peek() {
            token::GOTO => (Jump::Goto, 1),
            token::GOSUB => (Jump::Gosub, 2),
            _ => return self.fail(Error::SYNTAX),
        };
        self.take();
        self.emit(Op::On);
        self.list_of(|parser| {
            parser.emit(Op::Case(length));
            if parser.peek() == b',' { parser.destination(jump) } else { parser.jump(jump) }
        })
    }

    fn for_loop(&mut self) -> Parsed {
        let (start, variable) = (self.at, self.real_variable()?);
        if self.reserved(Place { variable, rank: 0 }).is_some() {
            return self.refuse_name(start, Error::SYNTAX);
        }
        self.fact(start, || Meaning::Set(name(variable, false)));
        self.fact(start, || Meaning::LoopStart(name(variable, false)));
        self.emit(Op::Target(variable));
        self.expect(token::EQUAL)?;
        self.number()?;
        self.emit(Op::StoreReal);
        self.expect(token::TO)?;
        self.number()?;
        if self.accept(token::STEP) {
            self.number()?;
        } else {
            self.assume(1);
        }
        self.emit(Op::For { variable, at: self.here() });
        Ok(())
    }

    fn next(&mut self, start: usize) -> Parsed {
        if self.at_statement_end() {
            self.fact(start, || Meaning::LoopEnd(None));
            return self.bare(Op::Next(None));
        }
        self.list_of(|parser| {
            let (at, variable) = (parser.at, parser.variable()?);
            if variable.of() != Type::Real || parser.peek() == b'(' {
                return Err(ParseError { error: Error::NEXT_WITHOUT_FOR, at });
            }
            parser.fact(at, || Meaning::LoopEnd(Some(name(variable, false))));
            parser.emit(Op::Next(Some(variable)));
            Ok(())
        })
    }

    fn dimension(&mut self) -> Parsed {
        let Place { variable, rank } = self.place(Meaning::Declare)?;
        if rank == 0 {
            self.emit(Op::Target(variable));
        }
        self.emit(if rank == 0 { Action::Declare } else { Action::Dim(variable, rank) });
        Ok(())
    }

    /// The machine reads the formula only when the function is called.
    fn define(&mut self) -> Parsed {
        let start = self.function_keyword()?;
        let function = self.function_name()?;
        self.fact(start, || Meaning::Declare(name(function, false)));
        self.emit(Action::RequireProgram);
        let parameter = self.parenthesized(|parser| {
            let (start, parameter) = (parser.at, parser.real_variable()?);
            parser.fact(start, || Meaning::Set(name(parameter, false)));
            Ok(parameter)
        })?;
        self.expect(token::EQUAL)?;
        self.emit(Action::Define { function, parameter, at: self.here() });
        if S::STRICT {
            return self.number();
        }
        self.seek(self.statement_end());
        Ok(())
    }

    fn list(&mut self) -> Parsed {
        let first = self.line_number()?;
        let last = if self.accept(token::MINUS) { self.line_number()? } else { first };
        self.bare(Action::List { first, last: if last == 0 { u16::MAX } else { last } })
    }

    fn address_and_byte(&mut self) -> Parsed {
        self.memory_address()?;
        self.expect(b',')?;
        self.argument(BYTE)
    }

    fn wait(&mut self) -> Parsed {
        self.address_and_byte()?;
        if self.accept(b',') {
            self.argument(BYTE)?;
        } else {
            self.assume(0);
        }
        self.emit(Action::Wait);
        Ok(())
    }

    /// Machine code may read parameters of its own after the address: `SYS 828,X,Y` or `SYS 57812 N$,8`.
    fn sys(&mut self) -> Parsed {
        self.memory_address()?;
        self.emit(Action::Sys { at: self.here() });
        while S::STRICT && !self.at_statement_end() {
            let is_separated = self.peek() == b'"' || self.end < self.at || self.text[self.end - 1] == b')';
            let start = self.at;
            while matches!(self.peek(), b',' | b';' | b'#' | token::TO) {
                self.take();
            }
            if self.at == start && !is_separated {
                // Any other letter that touches the address is a misread digit.
                self.string()?;
            } else if !self.at_statement_end() {
                self.expression()?;
            }
        }
        Ok(())
    }
}

/// Whether a formula has no operator outside its parentheses.
fn is_one_operand(formula: &[u8]) -> bool {
    let mut depth = 0;
    formula.iter().all(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth > 0 || !matches!(byte, token::PLUS..=token::LESS)
    })
}
