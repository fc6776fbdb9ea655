//! The arguments of the functions, and of the statements that are just a word and a list.

use Parameter::{Address, Any, File, Number, Text, Variable, Whole};

use super::Bounds;
use crate::basic::Type;
use crate::basic::keywords::Word;

#[derive(Clone, Copy, Debug)]
pub enum Parameter {
    Number,
    Whole(Bounds),
    Address,
    /// A file's number, perhaps after `#`.
    File,
    Text,
    Any,
    Variable,
}

pub const BYTE: Parameter = Whole(Bounds(0, 255));
pub const INTEGER: Parameter = Whole(Bounds::INTEGER);
/// A position in a string.
pub const POSITION: Parameter = Whole(Bounds(1, 255));
pub const ROW: Parameter = Whole(Bounds(1, 25));
const COLUMN: Parameter = Whole(Bounds(1, 80));
const PAGE: Parameter = Whole(Bounds(0, 7));
const WORD: Parameter = Whole(Bounds::WORD);

pub const fn within(lowest: i16, highest: u16) -> Parameter {
    Whole(Bounds(lowest, highest))
}

/// How many parameters are required, and all of them.
pub type Signature = (usize, &'static [Parameter]);

pub fn of_statement(word: Word) -> Option<Signature> {
    use Word::*;
    Some(match word {
        Beep | Cont | New | Reset | Tron | Troff => (0, &[]),
        Cls | Motor | Lcopy => (0, &[BYTE]),
        Clear => (0, &[Number; 4]),
        Color => (0, const { &[within(0, 31), BYTE, BYTE] }),
        Locate => (0, const { &[ROW, COLUMN, BYTE, within(0, 31), within(0, 31)] }),
        Screen => (0, &[BYTE, BYTE, PAGE, PAGE, BYTE]),
        Pcopy => (2, &[PAGE, PAGE]),
        Sound => (2, const { &[within(0, 32767), Number] }),
        Error => (1, &[POSITION]),
        Randomize => (0, &[Number]),
        Poke => (2, &[Address, BYTE]),
        Out => (2, &[WORD, BYTE]),
        Wait => (2, &[WORD, BYTE, BYTE]),
        Bload => (1, &[Text, WORD]),
        Bsave => (3, &[Text, WORD, WORD]),
        Files | Shell => (0, &[Text]),
        Kill | Merge | Draw | Chdir | Mkdir | Rmdir | Environ => (1, &[Text]),
        Ioctl => (2, &[File, Text]),
        _ => return None,
    })
}

/// INSTR, whose first argument is the optional one, is the parser's own business.
pub fn of_function(word: Word) -> Option<Signature> {
    use Word::*;
    Some(match word {
        Csrlin | Erl | Err | Timer | Date | Time | Erdev | ErdevText => (0, &[]),
        Rnd | Inkey => (0, &[Number]),
        Abs | Atn | Cdbl | Cos | Csng | Exp | Fix | Int | Log | Sgn | Sin | Sqr | Tan | Str | Mks | Mkd => {
            (1, &[Number])
        }
        Cint | Mki => (1, &[INTEGER]),
        Chr | Space | Pen | Stick | Strig | Exterr => (1, &[BYTE]),
        Hex | Oct | Inp => (1, &[WORD]),
        Peek => (1, &[Address]),
        Asc | Len | Val | Cvi | Cvs | Cvd => (1, &[Text]),
        Fre | Pos | Lpos | Play | Usr | EnvironText => (1, &[Any]),
        Eof | Loc | Lof | IoctlText => (1, &[File]),
        Varptr | VarptrText => (1, &[Variable]),
        Left | Right => (2, &[Text, BYTE]),
        Mid => (2, &[Text, POSITION, BYTE]),
        String => (2, &[BYTE, Any]),
        Instr => (2, &[POSITION, Text, Text]),
        InputText => (1, &[POSITION, File]),
        Screen => (2, &[ROW, COLUMN, BYTE]),
        Point => (1, &[Number, Number]),
        Pmap => (2, &[Number, BYTE]),
        _ => return None,
    })
}

/// The type that a function gives, or `None` if it is that of its argument.
pub fn result_of(function: Word) -> Option<Type> {
    use Word::*;
    Some(match function {
        Abs | Fix | Int => return None,
        Cdbl | Cvd => Type::Double,
        Get => Type::Text,
        Asc | Cint | Csrlin | Cvi | Eof | Err | Instr | Len | Pos | Screen | Sgn => Type::Integer,
        Not | And | Or | Xor | Eqv | Imp => Type::Integer,
        _ if function.name().ends_with('$') => Type::Text,
        _ => Type::Single,
    })
}
