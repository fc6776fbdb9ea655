//! From tokens to [`Routine`]s. A statement that does not parse compiles to one that fails in its place.

use super::code::{Code, Op, Routine, Statement};
use super::error::{Error, Result};
use super::parser::{Lexeme, Parser, Rejection, Sink};
use super::spelling;
use super::token::{self, Quoting, Token};
use super::variable::Variable;
use super::word::{Control, Word};

/// Compiles a program, for a calculator that has colour or not.
pub fn program(tokens: &[Token], colour: bool) -> Routine {
    let mut routine = Routine::default();
    for (tokens, line) in tokens.split(|&token| token == Token::NEWLINE).zip(1..) {
        let indentation = tokens.iter().take_while(|&&token| token == Token::COLON).count();
        let mut quoting = Quoting::default();
        let is_separator = |&token: &Token| {
            quoting.pass(token);
            token == Token::COLON && !quoting.inside
        };
        for (index, tokens) in tokens[indentation..].split(is_separator).enumerate() {
            routine.statements.push(Statement { line, begins_line: index == 0, ..statement(tokens, colour) });
        }
    }
    link_labels(&mut routine);
    link_blocks(&mut routine);
    routine
}

/// Compiles a string as an expression.
///
/// A string that was posted or typed as text holds letters where the calculator has one token, and `-` for
/// negation. So if its tokens make no sense, what they spell is read again as code.
pub fn formula(tokens: &[Token]) -> Result<Code> {
    let attempt = |tokens: &[Token]| {
        let (outcome, builder) = build(tokens, true, |parser| parser.formula());
        outcome.map(|()| Code::from(builder.ops)).map_err(|rejection| rejection.error)
    };
    attempt(tokens).or_else(|error| attempt(&spelling::read(&token::show(tokens))).map_err(|_| error))
}

fn statement(tokens: &[Token], colour: bool) -> Statement {
    let (outcome, builder) = build(tokens, colour, |parser| parser.statement());
    let code = finish(outcome, builder.ops);
    let deletes = builder.deletes.into();
    Statement { word: builder.word, code, deletes, line: 0, begins_line: false, target: usize::MAX }
}

type Lexemes<'a> = std::iter::Map<std::slice::Iter<'a, Token>, fn(&Token) -> Lexeme>;
type Parsed = std::result::Result<(), Rejection>;

fn build(
    tokens: &[Token],
    colour: bool,
    parse: impl Fn(&mut Parser<Lexemes<'_>, Builder>) -> Parsed,
) -> (Parsed, Builder) {
    let pass = |subscript_ans: bool| {
        let lexeme: fn(&Token) -> Lexeme = |&token| Lexeme { token, span: 0..0 };
        let mut parser = Parser::new(tokens.iter().map(lexeme), 0, Builder::default(), colour);
        parser.subscript_ans = subscript_ans;
        (parse(&mut parser), parser.sink)
    };
    let (outcome, mut builder) = pass(true);
    if builder.subscripts_ans {
        let (other_outcome, other) = pass(false);
        builder.ops =
            vec![Op::ByAns(Box::new([finish(outcome, builder.ops), finish(other_outcome, other.ops)]))];
        return (Ok(()), builder);
    }
    (outcome, builder)
}

fn finish(outcome: Parsed, ops: Vec<Op>) -> Code {
    outcome.map_or_else(|rejection| failure(rejection.error), |()| ops.into())
}

#[derive(Default)]
struct Builder {
    word: Option<&'static Word>,
    ops: Vec<Op>,
    deletes: Vec<Variable>,
    text: Vec<Token>,
    /// Where each open formula starts in `ops`.
    formulas: Vec<usize>,
    subscripts_ans: bool,
}

impl Sink for Builder {
    fn command(&mut self, word: &'static Word) {
        self.word = Some(word);
    }

    fn delete(&mut self, variable: Variable) {
        self.deletes.push(variable);
    }

    fn op(&mut self, op: Op) {
        self.subscripts_ans |= matches!(op, Op::Element(Variable::Ans, _));
        self.ops.push(op);
    }

    fn character(&mut self, token: Token) {
        self.text.push(token);
    }

    fn end_text(&mut self) {
        self.ops.push(Op::Text(std::mem::take(&mut self.text).into()));
    }

    fn begin_formula(&mut self) {
        self.formulas.push(self.ops.len());
    }

    fn end_formula(&mut self) {
        let formula = self.ops.split_off(self.formulas.pop().unwrap_or_default());
        self.ops.push(Op::Formula(formula.into()));
    }
}

fn link_labels(Routine { statements, labels }: &mut Routine) {
    for (index, statement) in statements.iter().enumerate() {
        if let (Some(Control::Label), Some(name)) = (statement.leading_control(), statement.label()) {
            labels.entry(name).or_insert(index);
        }
    }
    for statement in statements.iter_mut().filter(|statement| statement.control() == Some(Control::Goto)) {
        statement.target =
            statement.label().and_then(|name| labels.get(&name).copied()).unwrap_or(usize::MAX);
    }
}

/// Works out where skipping ahead from each statement would stop, as the calculator does by counting.
fn link_blocks(routine: &mut Routine) {
    let count = routine.statements.len();
    // From each statement on: the first `End` that closes no inner block, and the first such `End` or `Else`.
    let mut stops = vec![(count, count); count + 2];
    for index in (0..count).rev() {
        let (end, end_or_else) = stops[index + 1];
        let has_then = routine.then_after(index).is_some();
        let statement = &mut routine.statements[index];
        stops[index] = match statement.leading_control() {
            Some(Control::End) => (index, index),
            Some(Control::Else) => (end, index),
            Some(Control::While | Control::Repeat | Control::For) => stops[end + 1],
            Some(Control::If) if has_then => stops[end + 1],
            _ => (end, end_or_else),
        };
        match statement.control() {
            Some(Control::If) if has_then => statement.target = end_or_else,
            Some(Control::Else | Control::While | Control::For) => statement.target = end,
            _ => {}
        }
    }
}

/// Code that fails with `error` when it runs.
pub fn failure(error: Error) -> Code {
    vec![Op::Fail(error)].into()
}
