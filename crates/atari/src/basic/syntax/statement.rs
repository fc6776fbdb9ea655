//! The grammar of statements. Most are a row of arguments, which the keyword table gives.

use typein_machine::{Jump, Meaning};

use super::{Parsed, Parser, Piece, Sink, Type};
use crate::basic::keywords::{Argument, Form, Function, Statement, Symbol};
use crate::basic::line::STATEMENTS;

const SEPARATORS: &[Symbol] = &[Symbol::Comma, Symbol::Semicolon];
const ANY_TYPE: &[Type] = &[Type::Number, Type::Array, Type::Text];

/// What comes after a statement.
enum Sequel {
    /// A colon or the end of the line.
    Terminator,
    /// Another statement, as after THEN.
    Statement,
    /// Nothing, as the statement took the rest of the line.
    Nothing,
}

impl<S: Sink> Parser<'_, S> {
    pub(super) fn statements(&mut self) -> Parsed {
        loop {
            match self.statement()? {
                Sequel::Nothing => return Ok(()),
                Sequel::Statement => {}
                Sequel::Terminator if self.rest().is_empty() => {
                    return self.take(Piece::Symbol(Symbol::EndOfLine), 0);
                }
                Sequel::Terminator => self.expect(Symbol::Colon)?,
            }
        }
    }

    fn statement(&mut self) -> Parsed<Sequel> {
        let start = self.next();
        let (statement, length) = self.statement_name();
        self.take(Piece::Statement(statement), length)?;
        match statement {
            Statement::Return => self.sink.note(start..self.at, || Meaning::Return),
            Statement::End | Statement::Stop | Statement::Bye | Statement::Dos | Statement::New => {
                self.sink.note(start..self.at, || Meaning::Halt);
            }
            _ => {}
        }
        match statement.form(self.language) {
            Form::Optional(_) if self.at_end_of_statement() => {}
            Form::Switch => drop(self.eat_any(&[Symbol::Plus, Symbol::Minus])?),
            Form::Special => return self.special(statement),
            form => self.arguments(form, Symbol::Comma)?,
        }
        Ok(Sequel::Terminator)
    }

    /// The statement that comes next, and the length of its name or abbreviation.
    fn statement_name(&mut self) -> (Statement, usize) {
        match *self.rest() {
            [] | [b'.', ..] => self.first_to_fit(Statement::named(self.language)),
            [first, ..] => self.first_to_fit(Statement::starting_with(self.language, first)),
        }
    }

    fn first_to_fit(&mut self, statements: impl Iterator<Item = Statement>) -> (Statement, usize) {
        let rest = self.rest();
        for statement in statements {
            let name = statement.name().as_bytes();
            let common = name.iter().zip(rest).take_while(|(left, right)| left == right).count();
            match rest.get(common) {
                _ if common == name.len() && !self.may_start(statement, &rest[common..]) => {}
                _ if common == name.len() => return (statement, common),
                Some(b'.') => return (statement, common + 1),
                Some(_) => {}
                None => self.cut = true,
            }
        }
        (Statement::Assign, 0)
    }

    /// Whether a statement may stand here, with this text after its name.
    fn may_start(&self, statement: Statement, after: &[u8]) -> bool {
        match statement {
            // ENDIF and ENDPROC come later in the table.
            Statement::End => !self.language.is_turbo() || !matches!(after, [b'I' | b'P' | b'.', ..]),
            Statement::Proc | Statement::Label => self.size == usize::from(STATEMENTS),
            _ => true,
        }
    }

    fn special(&mut self, statement: Statement) -> Parsed<Sequel> {
        match statement {
            Statement::Rem => return self.verbatim(Piece::Remark),
            Statement::Data => return self.verbatim(Piece::Data),
            Statement::Rule => {
                return self.take_span(Piece::Remark, self.at..self.line.len()).map(|()| Sequel::Nothing);
            }
            Statement::If => return self.conditional(),
            Statement::While | Statement::Until => self.condition(),
            Statement::Proc | Statement::Label => self.declaration(),
            Statement::Get | Statement::GetNumber => self.get(statement),
            Statement::Put => self.put(Argument::UpTo(u16::MAX)),
            Statement::PutNumber => self.put(Argument::Number),
            Statement::For => self.loop_start(),
            Statement::Next => self.loop_end(),
            Statement::On => self.choice(),
            Statement::Dim | Statement::Com => self.series(Symbol::Comma, Self::dimension),
            Statement::Input => self.input(),
            Statement::Read => self.series(Symbol::Comma, Self::datum),
            Statement::Print | Statement::Query => self.print(),
            Statement::Lprint => self.print_items(),
            Statement::List => self.list(),
            _ => self.assignment(),
        }?;
        Ok(Sequel::Terminator)
    }

    /// The rest of the line, but for one blank.
    fn verbatim(&mut self, piece: Piece) -> Parsed<Sequel> {
        self.take_span(piece, self.next().min(self.at + 1)..self.line.len())?;
        Ok(Sequel::Nothing)
    }

    fn assignment(&mut self) -> Parsed {
        let variable = self.assigned(ANY_TYPE)?;
        self.subscripts(variable)?;
        if variable.kind == Type::Text {
            self.expect(Symbol::TextBecomes)?;
            return self.text();
        }
        self.expect(Symbol::Becomes)?;
        if let Some(greatest) = self.numeric()?.and_then(Function::greatest) {
            self.receives(variable, greatest);
        }
        Ok(())
    }

    fn condition(&mut self) -> Parsed {
        let start = self.next();
        self.numeric()?;
        self.sink.note(start..self.at, || Meaning::Condition);
        Ok(())
    }

    fn conditional(&mut self) -> Parsed<Sequel> {
        self.condition()?;
        if self.language.is_turbo() && self.at_end_of_statement() {
            return Ok(Sequel::Terminator);
        }
        self.expect(Symbol::Then)?;
        let digits = self.digits();
        match self.rest()[digits..].trim_ascii_start() {
            _ if self.at_hex() => self.hex()?,
            _ if digits == 0 => return Ok(Sequel::Statement),
            [] | [b':', ..] => self.target(Jump::Goto)?,
            _ => self.number()?,
        }
        Ok(Sequel::Terminator)
    }

    fn loop_start(&mut self) -> Parsed {
        let variable = self.assigned(&[Type::Number])?;
        self.sink.note(variable.span(), || Meaning::LoopStart(variable.name()));
        self.expect(Symbol::Becomes)?;
        self.numeric()?;
        self.expect(Symbol::To)?;
        self.numeric()?;
        if self.eat(Symbol::Step)? {
            self.numeric()?;
        }
        Ok(())
    }

    fn loop_end(&mut self) -> Parsed {
        let variable = self.variable(&[Type::Number])?;
        self.sink.note(variable.span(), || Meaning::LoopEnd(Some(variable.name())));
        Ok(())
    }

    fn declaration(&mut self) -> Parsed {
        let label = self.label()?;
        self.sink.note(label.span(), || Meaning::Declare(label.name()));
        Ok(())
    }

    fn choice(&mut self) -> Parsed {
        self.condition()?;
        if self.language.is_turbo() && self.eat_any(&[Symbol::Exec, Symbol::GoLabel])? {
            return self.series(Symbol::Comma, |parser| parser.argument(Argument::Name));
        }
        let jump = if self.eat(Symbol::Goto)? {
            Jump::Goto
        } else {
            self.expect(Symbol::Gosub).map(|()| Jump::Gosub)?
        };
        self.series(Symbol::Comma, |parser| parser.target(jump))
    }

    fn dimension(&mut self) -> Parsed {
        let variable = self.variable(&[Type::Array, Type::Text])?;
        self.sink.note(variable.span(), || Meaning::Declare(variable.name()));
        if variable.kind == Type::Array {
            self.expect(Symbol::OpenDimArray)?;
            return self.one_or_two();
        }
        self.expect(Symbol::OpenDimText)?;
        self.numeric()?;
        self.expect(Symbol::Close)
    }

    fn input(&mut self) -> Parsed {
        if self.language.is_turbo() && self.rest().starts_with(b"\"") {
            self.literal()?;
            self.separator()?;
        } else {
            self.channel_and_separator()?;
        }
        self.series(Symbol::Comma, |parser| parser.assigned(&[Type::Number, Type::Text]).map(drop))
    }

    fn datum(&mut self) -> Parsed {
        let variable = self.assigned(&[Type::Number, Type::Text])?;
        self.sink.note(variable.span(), || Meaning::ReadsData(variable.name()));
        Ok(())
    }

    /// Turbo-BASIC XL's GET, which takes several variables and needs no channel. Strings pass too.
    fn get(&mut self, statement: Statement) -> Parsed {
        self.channel_and_separator()?;
        self.series(Symbol::Comma, |parser| match statement {
            Statement::Get if !parser.at_text() => parser.argument(Argument::Receiver(255)),
            _ => parser.assigned(&[Type::Number, Type::Text]).map(drop),
        })
    }

    fn put(&mut self, item: Argument) -> Parsed {
        self.channel_and_separator()?;
        self.series(Symbol::Comma, |parser| parser.argument(item))
    }

    fn channel_and_separator(&mut self) -> Parsed {
        if self.channel()? { self.separator() } else { Ok(()) }
    }

    fn separator(&mut self) -> Parsed {
        if self.eat_any(SEPARATORS)? { Ok(()) } else { Err(self.refuse()) }
    }

    /// Accepts a channel if one comes next.
    fn channel(&mut self) -> Parsed<bool> {
        let is_there = self.rest().starts_with(b"#");
        if matches!(self.rest(), [b'#', b'1', b'6', b',' | b';', ..]) {
            // The well-known way to the editor with no prompt, and so no channel out of range.
            self.expect(Symbol::Hash)?;
            self.number()?;
        } else if is_there {
            self.argument(Argument::Channel)?;
        }
        Ok(is_there)
    }

    fn print(&mut self) -> Parsed {
        if self.channel()? && !self.eat_any(SEPARATORS)? { Ok(()) } else { self.print_items() }
    }

    fn print_items(&mut self) -> Parsed {
        while !self.at_end_of_statement() {
            if !self.eat_any(SEPARATORS)? {
                self.value()?;
                if !self.eat_any(SEPARATORS)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn list(&mut self) -> Parsed {
        if self.at_end_of_statement() {
            return Ok(());
        }
        if self.at_text() {
            self.text()?;
            if !self.eat(Symbol::Comma)? {
                return Ok(());
            }
        }
        self.numeric()?;
        if self.eat(Symbol::Comma)? && !(self.language.is_turbo() && self.at_end_of_statement()) {
            self.numeric()?;
        }
        Ok(())
    }
}
