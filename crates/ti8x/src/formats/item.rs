//! What an entry of a file holds, and how its bytes are laid out.
//!
//! A real is nine bytes and a complex number two of those. A list starts with its length, and a matrix with
//! its columns and rows. Programs, strings, equations and pictures start with their length in bytes.

use typein_machine::{Error, Result};

use super::container::{Bytes, Entry, FORMAT, counted, kind};
use crate::basic::complex::Complex;
use crate::basic::matrix::Matrix;
use crate::basic::number::{Number, Real};
use crate::basic::token::{self, Token, prefix};
use crate::basic::value::{LONGEST_LIST, Value};
use crate::basic::variable::{Name, Variable};
use crate::chips::hardware::{BLUE, PAPER};
use crate::os::canvas::Canvas;

/// The width and height of a picture, and the bits in a pixel.
const MONOCHROME_PICTURE: (usize, usize, usize) = (96, 63, 1);
const COLOUR_PICTURE: (usize, usize, usize) = (266, 165, 4);

/// The version of what only a colour calculator takes.
const COLOUR_VERSION: u8 = 0x0A;

/// The name of the application variable that holds [`Item::Settings`].
pub const SETTINGS: &str = "typein";

#[derive(Clone, Debug)]
pub enum Item {
    Program(Name, Vec<Token>),
    /// An equation's value is its text.
    Variable(Variable, Value),
    Picture(Variable, Canvas),
    /// The statements that restore the modes and the window.
    Settings(Vec<Token>),
}

impl Item {
    /// `None` for a kind of entry that programs have no use for here, such as another application's variable.
    pub fn decode(entry: &Entry) -> Result<Option<Self>> {
        let mut data = Bytes(&entry.data);
        let value = match entry.kind {
            kind::PROGRAM | kind::LOCKED_PROGRAM => {
                let name = Name::of_program(&Name::new(&entry.name).to_string());
                return Ok(Some(Self::Program(name, token::decode(data.counted()?))));
            }
            kind::APP_VARIABLE if entry.name == Name::new(SETTINGS.as_bytes()).0 => {
                return Ok(Some(Self::Settings(token::decode(data.counted()?))));
            }
            kind::PICTURE => return Ok(Some(Self::Picture(variable(entry)?, picture(data.counted()?)))),
            kind::REAL | kind::FRACTION | kind::COMPLEX => {
                number(&mut data, entry.kind == kind::COMPLEX)?.into()
            }
            kind::LIST | kind::COMPLEX_LIST => {
                let length = within(data.word()?, 0, LONGEST_LIST)?;
                let elements = (0..length).map(|_| number(&mut data, entry.kind == kind::COMPLEX_LIST));
                elements.collect::<Result<Vec<_>>>()?.into()
            }
            kind::MATRIX => {
                let [columns, rows] = data.array()?.map(|size| within(size.into(), 1, Matrix::LARGEST));
                let (columns, rows) = (columns?, rows?);
                let cells = (0..rows * columns).map(|_| data.array().map(Real::from_bytes));
                Matrix { rows, columns, cells: cells.collect::<Result<_>>()? }.into()
            }
            kind::STRING | kind::EQUATION => Value::Text(token::decode(data.counted()?).into()),
            _ => return Ok(None),
        };
        Ok(Some(Self::Variable(variable(entry)?, value)))
    }

    pub fn encode(&self) -> Result<Entry> {
        let (kind, name, version, data) = match self {
            Self::Program(name, tokens) => {
                (kind::PROGRAM, *name, version(tokens), counted(&token::encode(tokens))?)
            }
            Self::Settings(tokens) => {
                (kind::APP_VARIABLE, Name::new(SETTINGS.as_bytes()), 0, counted(&token::encode(tokens))?)
            }
            Self::Picture(variable, canvas) => {
                let is_colour = canvas.width > MONOCHROME_PICTURE.0;
                let bytes =
                    picture_bytes(canvas, if is_colour { COLOUR_PICTURE } else { MONOCHROME_PICTURE });
                (kind::PICTURE, name(*variable), if is_colour { COLOUR_VERSION } else { 0 }, counted(&bytes)?)
            }
            Self::Variable(variable, Value::Text(text)) => {
                let kind =
                    if matches!(variable, Variable::Equation(_)) { kind::EQUATION } else { kind::STRING };
                (kind, name(*variable), version(text), counted(&token::encode(text))?)
            }
            Self::Variable(variable, value) => {
                let (kind, data) = numeric(value);
                (kind, name(*variable), 0, data)
            }
        };
        Ok(Entry { kind, name: name.0, version, is_archived: false, data })
    }
}

fn within(size: usize, least: usize, most: usize) -> Result<usize> {
    Some(size)
        .filter(|size| (least..=most).contains(size))
        .ok_or_else(|| Error::damaged(FORMAT, "a size is impossible"))
}

/// The variable that an entry's name and type agree on.
fn variable(entry: &Entry) -> Result<Variable> {
    let named = match entry.name {
        [prefix::LIST, b'A'..=b'[', ..] => {
            let letters = entry.name[1..=Name::LIST].split(|&byte| !Token::ascii(byte).is_alphanumeric());
            letters.map(Name::new).map(Variable::List).next()
        }
        _ => token::decode(&entry.name).first().copied().and_then(Variable::of),
    };
    let agrees = |variable: &Variable| match variable {
        Variable::Number(_) => matches!(entry.kind, kind::REAL | kind::FRACTION | kind::COMPLEX),
        Variable::List(_) => matches!(entry.kind, kind::LIST | kind::COMPLEX_LIST),
        Variable::Matrix(_) => entry.kind == kind::MATRIX,
        Variable::Text(_) => entry.kind == kind::STRING,
        Variable::Equation(_) => entry.kind == kind::EQUATION,
        Variable::Picture(_) => entry.kind == kind::PICTURE,
        _ => false,
    };
    named.filter(agrees).ok_or_else(|| Error::damaged(FORMAT, "a variable's name does not fit its type"))
}

fn name(variable: Variable) -> Name {
    let bytes = match (variable.token(), variable) {
        (None, Variable::List(name)) => [&[prefix::LIST], name.bytes()].concat(),
        (token, _) => token::encode(token.as_slice()),
    };
    Name::new(&bytes)
}

/// The version of the operating system that first had all these tokens.
fn version(tokens: &[Token]) -> u8 {
    const FIRST_TOKENS: [(u16, u8); 9] = [
        (0xEF9E, 0x0C),
        (0xEF7A, 0x0B),
        (0xEF41, COLOUR_VERSION),
        (0xEF17, 6),
        (0xEF13, 5),
        (0xEF00, 4),
        (0xBBDB, 3),
        (0xBBCF, 2),
        (0xBB68, 1),
    ];
    let newest = tokens.iter().max().map_or(0, |token| token.0);
    FIRST_TOKENS.iter().find(|first| newest >= first.0).map_or(0, |first| first.1)
}

fn number(data: &mut Bytes<'_>, is_complex: bool) -> Result<Number> {
    let re = Real::from_bytes(data.array()?);
    let im = if is_complex { Real::from_bytes(data.array()?) } else { Real::ZERO };
    Ok(Number::Complex(Complex { re, im }).settled())
}

/// The type and bytes of a number, list or matrix.
fn numeric(value: &Value) -> (u8, Vec<u8>) {
    let (kinds, mut bytes, numbers) = match value {
        Value::List(list) => {
            ([kind::LIST, kind::COMPLEX_LIST], (list.len() as u16).to_le_bytes().to_vec(), list.to_vec())
        }
        Value::Matrix(matrix) => {
            let cells = matrix.cells.iter().copied().map(Number::Real).collect();
            ([kind::MATRIX; 2], vec![matrix.columns as u8, matrix.rows as u8], cells)
        }
        other => ([kind::REAL, kind::COMPLEX], Vec::new(), Vec::from_iter(other.number())),
    };
    let is_complex = numbers.iter().any(|number| number.real().is_err());
    for Complex { re, im } in numbers.into_iter().map(Number::complex) {
        for part in &[re, im][..1 + usize::from(is_complex)] {
            let mut image = part.to_bytes();
            image[0] |= if is_complex { kind::COMPLEX } else { kind::REAL };
            bytes.extend(image);
        }
    }
    (kinds[usize::from(is_complex)], bytes)
}

fn picture(bytes: &[u8]) -> Canvas {
    /// A monochrome picture may have all 64 rows of the panel.
    const LARGEST_MONOCHROME: usize = 768;
    let (width, height, bits) =
        if bytes.len() > LARGEST_MONOCHROME { COLOUR_PICTURE } else { MONOCHROME_PICTURE };
    let mut canvas = Canvas::new(width, height);
    let colours =
        bytes.iter().flat_map(|&byte| (0..8).step_by(bits).map(move |used| byte << used >> (8 - bits)));
    canvas.pixels.iter_mut().zip(colours).for_each(|(pixel, colour)| *pixel = colour);
    canvas
}

fn picture_bytes(canvas: &Canvas, (width, height, bits): (usize, usize, usize)) -> Vec<u8> {
    let colour = |index: usize| match canvas.get(index % width, index / width) {
        colour if bits == 1 && colour != PAPER => BLUE,
        colour => colour,
    };
    let byte = |first: usize| (first..first + 8 / bits).fold(0, |byte, index| byte << bits | colour(index));
    (0..width * height).step_by(8 / bits).map(byte).collect()
}
