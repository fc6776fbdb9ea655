//! The directives of the period's assemblers, under all their names: those of MOS and Commodore, PAL, MAE,
//! Merlin, the Atari Assembler Editor and MAC/65.

use std::cmp::Ordering;

use super::Problem;
use super::cursor::Cursor;
use super::data::{Format, parse_hex, parse_items};
use super::expression::Expression;
use super::statement::Action;

/// The jam opcode that `.TRAP` puts before its number.
const TRAP_OPCODE: i32 = 0x02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    Origin,
    Equate,
    /// An equate that may be made again.
    Assign,
    Data(Format),
    /// MAE's bytes, which spaces may separate.
    SpacedBytes,
    Hex,
    /// Skips memory, or fills it if a byte is given.
    Reserve,
    /// Fills memory, with zeros unless a byte is given.
    Fill,
    Trap,
    If,
    Else,
    EndIf,
    Macro,
    EndMacro,
    /// Starts a new region for MAC/65's `?` labels.
    Local,
    End,
    /// Shapes the printed listing or says where the object goes, so has nothing to do here.
    Ignored,
}

impl Directive {
    /// The directive with this upper-case name. ACME's `!` may stand for the dot.
    pub fn named(name: &str) -> Option<Directive> {
        let word = name.strip_prefix(['.', '!']);
        Directive::dotless(word.unwrap_or(name)).or_else(|| Directive::dotted(word?))
    }

    /// The names that need no dot.
    fn dotless(name: &str) -> Option<Directive> {
        Some(match name.as_bytes() {
            b"ORG" => Directive::Origin,
            b"EQU" | b"EPZ" => Directive::Equate,
            b"BYTE" | b"BYT" | b"DFB" | b"DB" | b"ASC" | b"TXT" => Directive::Data(Format::Bytes),
            b"WORD" | b"DA" | b"DW" => Directive::Data(Format::Words),
            b"DDB" => Directive::Data(Format::BigEndianWords),
            b"DCI" => Directive::Data(Format::LastMarked),
            b"HEX" => Directive::Hex,
            b"DS" => Directive::Reserve,
            b"DFS" => Directive::Fill,
            b"DO" | b"IF" => Directive::If,
            b"ELSE" => Directive::Else,
            b"FIN" | b"ENDIF" => Directive::EndIf,
            b"MAC" => Directive::Macro,
            b"EOM" | b"ENDM" => Directive::EndMacro,
            b"END" => Directive::End,
            b"OBJ" | b"LST" | b"PAG" | b"SKP" | b"AST" | b"TTL" | b"EXP" | b"SAV" | b"DSK" => {
                Directive::Ignored
            }
            _ => return None,
        })
    }

    fn dotted(name: &str) -> Option<Directive> {
        Some(match name.as_bytes() {
            b"BA" | b"OR" => Directive::Origin,
            b"DE" | b"DI" | b"EQ" => Directive::Equate,
            b"TEXT" | b"TEX" | b"ASCII" | b"AS" => Directive::Data(Format::Bytes),
            b"WOR" | b"WO" | b"SI" | b"SE" | b"ADDR" => Directive::Data(Format::Words),
            b"DBYTE" | b"DBY" => Directive::Data(Format::BigEndianWords),
            b"CBYTE" => Directive::Data(Format::LastMarked),
            b"SBYTE" => Directive::Data(Format::AtariScreen),
            b"SCREEN" | b"SCR" => Directive::Data(Format::CommodoreScreen),
            b"BY" => Directive::SpacedBytes,
            b"HS" => Directive::Hex,
            b"RES" | b"BS" => Directive::Reserve,
            b"FILL" => Directive::Fill,
            b"TRAP" => Directive::Trap,
            b"MACRO" => Directive::Macro,
            b"ENDMACRO" => Directive::EndMacro,
            b"LOCAL" => Directive::Local,
            b"EN" => Directive::End,
            b"OPT" | b"TITLE" | b"PAGE" | b"TAB" | b"SET" | b"SKIP" | b"SKI" | b"LIST" | b"OS" | b"OC"
            | b"LS" | b"LC" | b"CE" | b"EJ" | b"ES" | b"EC" | b"TF" | b"TO" | b"CPU" => Directive::Ignored,
            _ => return None,
        })
    }

    /// Reads the directive's operand.
    pub fn parse(self, cursor: &mut Cursor) -> Result<Action, Problem> {
        Ok(match self {
            Directive::Origin => Action::Origin(Expression::parse(cursor)?),
            Directive::Equate => Action::Equate(Expression::parse(cursor)?),
            Directive::Assign => Action::Assign(Expression::parse(cursor)?),
            Directive::Data(format) => Action::Data(format, parse_items(cursor, false)?),
            Directive::SpacedBytes => Action::Data(Format::Bytes, parse_items(cursor, true)?),
            Directive::Hex => Action::Data(Format::Bytes, parse_hex(cursor)?),
            Directive::Reserve | Directive::Fill => {
                let count = Expression::parse(cursor)?;
                let given = cursor.eat(",").then(|| Expression::parse(cursor)).transpose()?;
                let usual = (self == Directive::Fill).then_some(Expression::Number(0));
                Action::Reserve { count, fill: given.or(usual) }
            }
            Directive::Trap => {
                Action::Data(Format::Bytes, vec![Expression::Number(TRAP_OPCODE), Expression::parse(cursor)?])
            }
            Directive::If => Action::If(condition(cursor)?),
            Directive::Else => Action::Else,
            Directive::EndIf => Action::EndIf,
            Directive::Macro => Action::Macro(cursor.name()),
            Directive::EndMacro => Action::EndMacro,
            Directive::Local => Action::Local,
            Directive::End => {
                Action::End((!cursor.at_statement_end()).then(|| Expression::parse(cursor)).transpose()?)
            }
            Directive::Ignored => {
                cursor.take_while(|c| c != ';' && c != ':');
                Action::Nothing
            }
        })
    }
}

/// What `.IF` tests: it holds when `left` compares with `right` in one of the accepted ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub left: Expression,
    pub right: Expression,
    pub accepted: &'static [Ordering],
}

fn condition(cursor: &mut Cursor) -> Result<Condition, Problem> {
    use Ordering::{Equal, Greater, Less};
    const RELATIONS: [(&str, &[Ordering]); 6] = [
        ("<>", &[Less, Greater]),
        ("<=", &[Less, Equal]),
        (">=", &[Greater, Equal]),
        ("<", &[Less]),
        (">", &[Greater]),
        ("=", &[Equal]),
    ];
    let left = Expression::parse(cursor)?;
    Ok(match RELATIONS.iter().find(|(spelling, _)| cursor.eat(spelling)) {
        Some(&(_, accepted)) => Condition { left, right: Expression::parse(cursor)?, accepted },
        None => Condition { left, right: Expression::Number(0), accepted: &[Less, Greater] },
    })
}
