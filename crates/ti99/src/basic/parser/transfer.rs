//! The statements that move data: PRINT, DISPLAY, INPUT, ACCEPT, READ, and those that work on files.

use typein_machine::{Jump, Meaning};

use super::{Construct, Parsed, Parser, Sink};
use crate::basic::Type;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::lexer::Kind;
use crate::basic::op::{Clause, Op};
use crate::basic::subprograms::Bounds;

const SEPARATORS: [Word; 3] = [Word::Semicolon, Word::Comma, Word::Colon];
const DISPLAY_CLAUSES: [Word; 4] = [Word::At, Word::Beep, Word::Erase, Word::Size];
const ACCEPT_CLAUSES: [Word; 5] = [Word::At, Word::Beep, Word::Erase, Word::Size, Word::Validate];
const SIZED_ATTRIBUTES: [Word; 4] = [Word::Fixed, Word::Variable, Word::Relative, Word::Sequential];
const PLAIN_ATTRIBUTES: [Word; 7] =
    [Word::Display, Word::Internal, Word::Input, Word::Output, Word::Update, Word::Append, Word::Permanent];

impl<S: Sink> Parser<'_, S> {
    pub(super) fn read(&mut self) -> Parsed {
        let item = |parser: &mut Self| {
            let target = parser.target(None, Error::Syntax)?;
            parser.note_name(target.name, target.name_kind, Meaning::ReadsData);
            parser.only(Op::Read(target.kind))
        };
        self.list(item).map(drop)
    }

    pub(super) fn restore(&mut self) -> Parsed {
        if self.sees(Word::Hash) {
            self.file()?;
            if self.eat(Word::Comma) {
                self.record()?;
            }
            return self.only(Op::Rewind);
        }
        let line = self.optional_line_number(Jump::Mention)?;
        self.only(Op::Restore(line))
    }

    pub(super) fn print(&mut self) -> Parsed {
        if !self.sees(Word::Hash) {
            self.sink.emit(Op::Transfer);
            return self.print_items();
        }
        self.file()?;
        let mut has_comma = self.eat(Word::Comma);
        if has_comma && !self.sees(Word::Using) {
            self.record()?;
            has_comma = self.eat(Word::Comma);
        }
        if has_comma && !self.sees(Word::Using) {
            return self.unexpected();
        }
        if !has_comma && !self.at_statement_end() {
            self.expect(Word::Colon)?;
        }
        self.print_items()
    }

    pub(super) fn display(&mut self) -> Parsed {
        if self.screen_clauses(&DISPLAY_CLAUSES)? && !self.at_statement_end() {
            self.expect(Word::Colon)?;
        }
        self.print_items()
    }

    fn print_items(&mut self) -> Parsed {
        self.sink.emit(Op::BeginPrint);
        if self.eat(Word::Using) {
            return self.formatted_items();
        }
        let (mut pending, mut is_separated) = (false, true);
        loop {
            if is_separated {
                self.allow_name();
            }
            if self.at_statement_end() {
                return self.only(Op::EndPrint { pending });
            }
            let separator = self.eat_any(&SEPARATORS);
            match separator {
                Some(Word::Comma) => self.sink.emit(Op::NextZone),
                Some(Word::Colon) => self.sink.emit(Op::NextRecord),
                Some(_) => {}
                None if !is_separated => return self.unexpected(),
                None if self.eat(Word::Tab) => {
                    self.parenthesized(|parser| parser.whole(Bounds::SIGNED))?;
                    self.sink.emit(Op::Tab);
                }
                None => self.print_item()?,
            }
            (pending, is_separated) = (separator.is_some(), separator.is_some());
        }
    }

    fn print_item(&mut self) -> Parsed {
        let kind = self.expression()?.kind;
        self.only(Op::Print(kind))
    }

    fn formatted_items(&mut self) -> Parsed {
        let line = self.optional_line_number(Jump::Mention)?;
        if line.is_none() {
            self.text()?;
        }
        self.clause(Clause::Using(line))?;
        if !self.at_statement_end() {
            self.expect(Word::Colon)?;
            self.list(Self::print_item)?;
        }
        let pending = self.eat(Word::Semicolon);
        self.only(Op::EndPrint { pending })
    }

    pub(super) fn input(&mut self) -> Parsed {
        let is_file = self.source()?;
        self.sink.emit(Op::Ask);
        loop {
            let kind = self.target(None, Error::Syntax)?.kind;
            self.sink.emit(Op::Receive(kind));
            let pending = self.eat(Word::Comma);
            if pending {
                self.allow_name();
            }
            if !pending || is_file && self.at_statement_end() {
                return self.only(Op::EndInput { pending });
            }
        }
    }

    pub(super) fn linput(&mut self) -> Parsed {
        self.source()?;
        self.target(Some(Type::Text), Error::Mismatch)?;
        self.only(Op::Linput)
    }

    /// The file or the prompt of INPUT, if it has one, and whether it is a file.
    fn source(&mut self) -> Parsed<bool> {
        if self.sees(Word::Hash) {
            self.file()?;
            if self.eat(Word::Comma) {
                self.record()?;
            }
            return self.expect(Word::Colon).map(|()| true);
        }
        self.sink.emit(Op::Transfer);
        if self.has_prompt() {
            self.text()?;
            if !self.eat(Word::Colon) {
                // With no colon the machine sees no prompt, and shows its own before it fails.
                self.sink.construct(Construct::Text("\"? \""));
                self.sink.emit(Op::Print(Type::Text));
                return self.unexpected();
            }
            self.clause(Clause::Prompt)?;
        }
        Ok(false)
    }

    /// A prompt may start with a variable, and is then told from a target by what follows it.
    fn has_prompt(&mut self) -> bool {
        self.allow_name();
        if self.token.kind != Kind::Name {
            return matches!(
                self.token.kind,
                Kind::Text
                    | Kind::OpenText
                    | Kind::Word(Word::OpenParenthesis | Word::Chr | Word::Seg | Word::Str | Word::Rpt)
            );
        }
        let mut depth = 0;
        for lexeme in self.lexer {
            match lexeme.kind {
                Kind::Word(Word::OpenParenthesis) => depth += 1,
                Kind::Word(Word::CloseParenthesis) => depth -= 1,
                // A colon that ends the line may be half of a separator.
                Kind::Word(Word::Colon) if lexeme.end() == self.line.len() => {
                    return Type::of(self.token.text) == Type::Text;
                }
                Kind::Word(Word::Colon | Word::Ampersand) if depth == 0 => return true,
                _ if depth <= 0 => return false,
                _ => {}
            }
        }
        // The argument of a DEF function may be a string, which a subscript may not.
        let mut ahead = self.lexer;
        ahead.nth(1).is_some_and(|first| first.text.starts_with('"') || Type::of(first.text) == Type::Text)
    }

    pub(super) fn accept(&mut self) -> Parsed {
        if self.screen_clauses(&ACCEPT_CLAUSES)? {
            self.expect(Word::Colon)?;
        }
        let kind = self.target(None, Error::Syntax)?.kind;
        self.only(Op::Accept(kind))
    }

    /// The clauses of DISPLAY or ACCEPT, and whether there were any.
    fn screen_clauses(&mut self, allowed: &[Word]) -> Parsed<bool> {
        self.sink.emit(Op::Transfer);
        let mut any = false;
        while let Some(word) = self.eat_any(allowed) {
            any = true;
            match word {
                Word::At => self.parenthesized(|parser| {
                    parser.whole(Bounds::SIGNED)?;
                    parser.expect(Word::Comma)?;
                    parser.whole(Bounds::SIGNED)?;
                    parser.clause(Clause::At)
                }),
                Word::Size => self.parenthesized(|parser| {
                    parser.whole(Bounds::SIGNED)?;
                    parser.clause(Clause::Size)
                }),
                Word::Beep => self.clause(Clause::Beep),
                Word::Erase => self.expect(Word::All).and_then(|()| self.clause(Clause::Erase)),
                _ => self.parenthesized(|parser| parser.list(Self::validation).map(drop)),
            }?;
        }
        Ok(any)
    }

    fn validation(&mut self) -> Parsed {
        self.allow_name();
        let class = self.eat_any(&[Word::Digit, Word::Ualpha, Word::Numeric]);
        if class.is_none() {
            self.text()?;
        }
        self.clause(Clause::Validate(class))
    }

    pub(super) fn open(&mut self) -> Parsed {
        self.file()?;
        self.expect(Word::Colon)?;
        self.text()?;
        while self.eat(Word::Comma) {
            let (word, is_sized) = match self.eat_any(&SIZED_ATTRIBUTES) {
                Some(word) => (word, !self.at_statement_end() && !self.sees(Word::Comma)),
                None => (self.expect_any(&PLAIN_ATTRIBUTES)?, false),
            };
            if is_sized {
                let is_length = matches!(word, Word::Fixed | Word::Variable);
                self.whole(if is_length { Bounds::BYTE } else { Bounds::COUNT })?;
            }
            self.clause(Clause::Attribute(word, is_sized))?;
        }
        self.only(Op::Open)
    }

    pub(super) fn close(&mut self) -> Parsed {
        self.file()?;
        let delete = self.eat(Word::Colon);
        if delete {
            self.expect(Word::Delete)?;
        }
        self.only(Op::Close { delete })
    }

    fn file(&mut self) -> Parsed {
        self.sink.emit(Op::Transfer);
        self.expect(Word::Hash)?;
        self.whole(Bounds::BYTE)?;
        self.clause(Clause::File)
    }

    fn record(&mut self) -> Parsed {
        self.expect(Word::Rec)?;
        self.whole(Bounds::COUNT)?;
        self.clause(Clause::Record)
    }

    fn clause(&mut self, clause: Clause) -> Parsed {
        self.only(Op::Clause(clause))
    }
}
