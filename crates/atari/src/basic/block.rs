//! The blocks of Turbo-BASIC XL: which statements open and close them. LIST indents by these, and the
//! interpreter skips by them.

use super::keywords::{Statement, Symbol};
use super::line::{STATEMENTS, StoredLine, StoredStatement, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Opens,
    /// ELSE.
    Divides,
    Closes,
}

impl StoredStatement<'_> {
    /// What it does to a block, with the statement that opens that kind of block.
    pub fn edge(self) -> Option<(Edge, Statement)> {
        use Statement::*;
        Some(match self.kind {
            If if self.tokens().any(|token| token == Token::Symbol(Symbol::Then)) => return None,
            If | For | Repeat | While | Do | Proc => (Edge::Opens, self.kind),
            Else => (Edge::Divides, If),
            EndIf => (Edge::Closes, If),
            Next => (Edge::Closes, For),
            Until => (Edge::Closes, Repeat),
            Wend => (Edge::Closes, While),
            Loop => (Edge::Closes, Do),
            EndProc => (Edge::Closes, Proc),
            _ => return None,
        })
    }
}

impl StoredLine<'_> {
    /// The name that a line declares by starting with PROC or `#`, and which of the two it is.
    pub fn declaration(self) -> Option<(Statement, u8)> {
        let first = self
            .statement(STATEMENTS)
            .filter(|first| matches!(first.kind, Statement::Proc | Statement::Label))?;
        if let Token::Variable(name) = first.tokens().next()? { Some((first.kind, name)) } else { None }
    }
}
