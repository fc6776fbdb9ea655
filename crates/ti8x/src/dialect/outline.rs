//! A listing as a run of statements, each with what it does and the names that it mentions.

use std::ops::Range;

use typein_machine::Line;

use crate::basic::code::Op;
use crate::basic::parser::{Mention, Parser, Sink};
use crate::basic::spelling::{Habits, Reader};
use crate::basic::text::Text;
use crate::basic::token::Token;
use crate::basic::word::{Control, Word};

pub struct Statement<'a> {
    pub line: &'a Line,
    pub word: Option<&'static Word>,
    /// Formulas are in line here, and strings are empty.
    pub ops: Vec<Op>,
    pub mentions: Vec<(Mention, Range<usize>)>,
    /// How many characters each of its strings shows.
    pub string_widths: Vec<usize>,
}

impl Statement<'_> {
    pub fn control(&self) -> Option<Control> {
        self.word?.control()
    }

    pub fn name(&self) -> &'static str {
        self.word.map_or("", |word| word.name.trim())
    }
}

pub struct Outline<'a> {
    pub statements: Vec<Statement<'a>>,
    pub tokens: Vec<Token>,
}

/// As much of each line as parses.
pub fn outline(lines: &[Line]) -> Outline<'_> {
    let tokens = super::tokens(lines);
    let (habits, mut statements) = (Habits::of(&tokens), Vec::new());
    for line in lines {
        let sink = Collector { line, statements: &mut statements, width: 0 };
        Parser::new(Reader::new(&line.text, habits), line.text.len(), sink, true).line().ok();
    }
    statements.retain(|statement| {
        statement.word.is_some() || !statement.mentions.is_empty() || !statement.ops.is_empty()
    });
    Outline { statements, tokens }
}

struct Collector<'a, 'b> {
    line: &'a Line,
    statements: &'b mut Vec<Statement<'a>>,
    width: usize,
}

impl<'a> Collector<'a, '_> {
    fn change(&mut self, change: impl FnOnce(&mut Statement<'a>)) {
        if let Some(statement) = self.statements.last_mut() {
            change(statement);
        }
    }
}

impl Sink for Collector<'_, '_> {
    fn begin_statement(&mut self) {
        let (ops, mentions, string_widths) = Default::default();
        self.statements.push(Statement { line: self.line, word: None, ops, mentions, string_widths });
    }

    fn command(&mut self, word: &'static Word) {
        self.change(|statement| statement.word = Some(word));
    }

    fn op(&mut self, op: Op) {
        self.change(|statement| statement.ops.push(op));
    }

    fn character(&mut self, token: Token) {
        self.width += token.name().chars().count();
    }

    fn end_text(&mut self) {
        let width = std::mem::take(&mut self.width);
        self.change(|statement| statement.string_widths.push(width));
        self.op(Op::Text(Text::EMPTY));
    }

    fn mention(&mut self, mention: Mention, span: Range<usize>) {
        self.change(|statement| statement.mentions.push((mention, span)));
    }
}
