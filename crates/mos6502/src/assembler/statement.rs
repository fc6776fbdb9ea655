//! The grammar of a line: `[number] [label[:]] [operation [operand]] [comment]`.
//!
//! Columns mean nothing, since pages lose them: a first word that is no operation is a label. A comment
//! starts at `;`, at a `*` that opens the line, or after a complete operand. Colons separate statements,
//! as in PAL.

use std::ops::Range;

use super::Problem;
use super::cursor::Cursor;
use super::data::Format;
use super::directive::{Condition, Directive};
use super::expression::Expression;
use super::operand::Operand;
use crate::opcodes::Mnemonic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    pub label: Option<String>,
    pub action: Action,
    /// Where the operation and its operand stand in the line.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Nothing,
    Instruction(Mnemonic, Operand),
    Data(Format, Vec<Expression>),
    Reserve {
        count: Expression,
        fill: Option<Expression>,
    },
    Origin(Expression),
    Equate(Expression),
    Assign(Expression),
    If(Condition),
    Else,
    EndIf,
    /// Opens a macro, named here or by the label.
    Macro(Option<String>),
    EndMacro,
    /// A macro or a family's pseudo-instruction.
    Call {
        name: String,
        operand: String,
    },
    Local,
    /// Ends the source, and may name the entry.
    End(Option<Expression>),
    /// A statement that cannot be read. Its label still counts.
    Faulty(Problem),
}

impl Action {
    /// The names of the symbols that the action uses.
    pub fn symbols(&self) -> Vec<String> {
        let mut copy = self.clone();
        let terms = copy.expressions().into_iter().flat_map(|expression| expression.terms());
        let name =
            |term: &Expression| if let Expression::Symbol(name) = term { Some(name.clone()) } else { None };
        terms.filter_map(name).collect()
    }

    /// Whether this sets the address outright, as `*=*+2` does not.
    pub fn is_origin(&self) -> bool {
        matches!(self, Action::Origin(address) if !address.terms().contains(&&Expression::Here))
    }

    pub fn expressions(&mut self) -> Vec<&mut Expression> {
        match self {
            Action::Instruction(_, operand) => operand.value.iter_mut().collect(),
            Action::Data(_, items) => items.iter_mut().collect(),
            Action::Reserve { count, fill } => std::iter::once(count).chain(fill).collect(),
            Action::Origin(value) | Action::Equate(value) | Action::Assign(value) => vec![value],
            Action::End(entry) => entry.iter_mut().collect(),
            Action::If(condition) => vec![&mut condition.left, &mut condition.right],
            _ => Vec::new(),
        }
    }
}

/// Says whether a name is that of a macro or a pseudo-instruction.
pub(crate) type IsCall<'a> = &'a dyn Fn(&str) -> bool;

enum Operation {
    Instruction(Mnemonic),
    Directive(Directive),
    Call(String),
}

/// The statements of a line, which may start with its number.
pub(crate) fn parse_line(line: &str, is_call: IsCall) -> Vec<Statement> {
    let mut cursor = Cursor::new(line);
    cursor.skip_spaces();
    cursor.take_while(|c| c.is_ascii_digit());
    parse_statements(cursor, is_call)
}

/// The statements from here to the end of the line, or to the first faulty one.
pub(crate) fn parse_statements(mut cursor: Cursor, is_call: IsCall) -> Vec<Statement> {
    let mut statements = Vec::new();
    while !at_comment(cursor) {
        let statement = Statement::parse(&mut cursor, is_call);
        let is_faulty = statement.problem().is_some();
        statements.push(statement);
        if is_faulty || !cursor.eat(":") {
            break;
        }
    }
    statements
}

/// Whether the rest of the line is empty or a comment, where a statement might start.
fn at_comment(mut cursor: Cursor) -> bool {
    cursor.at_line_end() || (cursor.eat("*") && (!cursor.eat("=") || cursor.eat("=")))
}

impl Statement {
    /// Reads one statement and stops after its operand.
    pub fn parse(cursor: &mut Cursor, is_call: IsCall) -> Statement {
        let label = parse_label(cursor, is_call);
        let mut operation = *cursor;
        operation.skip_spaces();
        let action = parse_action(cursor, is_call).unwrap_or_else(Action::Faulty);
        let (label, action) = match (label, action) {
            (Some(word), Action::Faulty(Problem::Expected(OPERATION))) => {
                (None, Action::Faulty(Problem::UnknownOperation(word)))
            }
            (None, Action::Equate(_) | Action::Assign(_)) => {
                (None, Action::Faulty(Problem::Expected("a name to define")))
            }
            both => both,
        };
        Statement { label, action, span: operation.at.min(cursor.at)..cursor.at }
    }

    pub fn problem(&self) -> Option<&Problem> {
        match &self.action {
            Action::Faulty(problem) => Some(problem),
            _ => None,
        }
    }
}

const OPERATION: &str = "an instruction or a directive";

fn parse_label(cursor: &mut Cursor, is_call: IsCall) -> Option<String> {
    let mut ahead = *cursor;
    let name = ahead.name()?;
    let is_label = match operation_named(&name, is_call) {
        None => !name.starts_with(['.', '!']) || ahead.peek() == Some(':') || names_something(ahead),
        Some(Operation::Instruction(mnemonic)) if mnemonic.is_documented() => {
            ahead.rest().trim_start().starts_with('=')
        }
        // Words such as END, HEX and SAX are common labels as well.
        Some(_) if name.starts_with('.') => false,
        Some(_) => {
            ahead.peek() == Some(':') || names_something(ahead) || (name == "END" && ahead.at_line_end())
        }
    };
    if !is_label {
        return None;
    }
    *cursor = ahead;
    if cursor.peek() == Some(':') {
        cursor.take();
    }
    Some(name)
}

/// Whether what follows a word is surely an operation, which makes the word a label.
fn names_something(mut cursor: Cursor) -> bool {
    cursor.eat("=")
        || cursor.name().is_some_and(|next| {
            Mnemonic::named(&next).is_some_and(Mnemonic::is_documented)
                || Directive::named(&next)
                    .is_some_and(|found| next.starts_with('.') || found == Directive::Equate)
        })
}

fn parse_action(cursor: &mut Cursor, is_call: IsCall) -> Result<Action, Problem> {
    if cursor.at_statement_end() {
        return Ok(Action::Nothing);
    }
    let action = match parse_operation(cursor, is_call)? {
        Operation::Instruction(mnemonic) => Action::Instruction(mnemonic, Operand::parse(mnemonic, cursor)?),
        Operation::Directive(directive) => directive.parse(cursor)?,
        Operation::Call(name) => Action::Call { name, operand: call_operand(cursor).trim().to_owned() },
    };
    if cursor.at_gap() { Ok(action) } else { Err(Problem::Expected("the end of the operand")) }
}

fn parse_operation(cursor: &mut Cursor, is_call: IsCall) -> Result<Operation, Problem> {
    const SIGNS: [(&str, Directive); 5] = [
        ("*=", Directive::Origin),
        ("* =", Directive::Origin),
        ("=", Directive::Equate),
        (".=", Directive::Assign),
        ("<<<", Directive::EndMacro),
    ];
    if let Some(&(_, directive)) = SIGNS.iter().find(|(sign, _)| cursor.eat(sign)) {
        return Ok(Operation::Directive(directive));
    }
    let name = cursor.name().ok_or(Problem::Expected(OPERATION))?;
    operation_named(&name, is_call).ok_or(Problem::UnknownOperation(name))
}

/// Whether an upper-case name is an instruction, a directive or a call.
pub(crate) fn is_operation(name: &str, is_call: IsCall) -> bool {
    operation_named(name, is_call).is_some()
}

fn operation_named(name: &str, is_call: IsCall) -> Option<Operation> {
    let mnemonic = Mnemonic::named(name).or(match name {
        "BLT" => Some(Mnemonic::Bcc),
        "BGE" => Some(Mnemonic::Bcs),
        "ASR" => Some(Mnemonic::Alr),
        "AXS" => Some(Mnemonic::Sbx),
        "ISB" => Some(Mnemonic::Isc),
        _ => None,
    });
    if is_call(name) && !mnemonic.is_some_and(Mnemonic::is_documented) {
        return Some(Operation::Call(name.to_owned()));
    }
    mnemonic.map(Operation::Instruction).or_else(|| Directive::named(name).map(Operation::Directive))
}

/// All up to a comment. Merlin separates a macro's arguments with semicolons that no space precedes.
fn call_operand<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let rest = cursor.rest();
    let opens_comment = |&(at, _): &(usize, &str)| {
        let before = &rest[..at];
        before.matches('"').count().is_multiple_of(2) && before.chars().last().is_none_or(char::is_whitespace)
    };
    let length = rest.match_indices(';').find(opens_comment).map_or(rest.len(), |(at, _)| at);
    cursor.at += length;
    &rest[..length]
}
