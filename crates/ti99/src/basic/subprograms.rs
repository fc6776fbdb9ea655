//! The built-in subprograms, declared once: their arguments, their cost and their help.
//!
//! The bounds given here are checked when a program runs, and are what repair knows about arguments. The
//! forms of one subprogram differ in length, so the number of arguments tells the runtime which was used.

use typein_machine::Keyword;

use super::{Basic, Cost};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Char,
    Charpat,
    Charset,
    Clear,
    Coinc,
    Color,
    Delsprite,
    Distance,
    Err,
    Files,
    Gchar,
    Hchar,
    Init,
    Joyst,
    Key,
    Link,
    Load,
    Locate,
    Magnify,
    Motion,
    Pattern,
    Peek,
    Position,
    Say,
    Screen,
    Sound,
    Spget,
    Sprite,
    Vchar,
    Version,
}

/// The lowest and the highest whole number that an argument may round to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds(pub i32, pub i32);

impl Bounds {
    pub const SIGNED: Self = Self(-32768, 32767);
    pub const COUNT: Self = Self(0, 32767);
    pub const POSITION: Self = Self(1, 32767);
    pub const BYTE: Self = Self(0, 255);
}

/// One argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Value(Bounds),
    /// A character that can be defined. Which ones can depends on the BASIC.
    Definable,
    /// A set of eight characters that share their colours. So do these.
    ColourSet,
    /// `#` and a sprite's number.
    Sprite,
    /// The word ALL, which is not counted as an argument.
    All,
    Text,
    /// A string of hexadecimal digits.
    Pattern,
    /// A numeric variable, which is given a value within these bounds.
    Result(Bounds),
    /// A numeric variable that is given the code of a key.
    KeyCode,
    TextResult,
}

pub const SPRITES: Bounds = Bounds(1, 28);

pub const fn definable(basic: Basic) -> Bounds {
    Bounds(32, basic.pick(159, 143))
}

pub const fn colour_sets(basic: Basic) -> Bounds {
    basic.pick(Bounds(1, 16), Bounds(0, 14))
}

pub struct Subprogram {
    pub call: Call,
    pub keyword: Keyword,
    pub since: Basic,
    pub cost: Cost,
    /// The lists of arguments that it takes. There are none where the parser has a rule of its own.
    pub forms: &'static [&'static [Slot]],
    /// Whether Extended BASIC takes several lists in one call.
    pub repeats: bool,
}

impl Subprogram {
    pub fn find(name: &str, basic: Basic) -> Option<&'static Self> {
        Self::all(basic).find(|subprogram| subprogram.keyword.name.eq_ignore_ascii_case(name))
    }

    pub fn all(basic: Basic) -> impl Iterator<Item = &'static Self> {
        SUBPROGRAMS.iter().filter(move |subprogram| basic.is_extended() || !subprogram.since.is_extended())
    }
}

const ROW: Slot = Slot::Value(Bounds(1, 24));
const COLUMN: Slot = Slot::Value(Bounds(1, 32));
const COUNT: Slot = Slot::Value(Bounds::COUNT);
const COLOUR: Slot = Slot::Value(Bounds(1, 16));
const TIME: Slot = Slot::Value(Bounds(-4250, 4250));
const PITCH: Slot = Slot::Value(Bounds(-8, 44733));
const VOLUME: Slot = Slot::Value(Bounds(0, 30));
const DOT: Slot = Slot::Value(Bounds(1, 256));
const SPEED: Slot = Slot::Value(Bounds(-128, 127));
const TOLERANCE: Slot = Slot::Value(Bounds::BYTE);
const SPRITE: Slot = Slot::Sprite;
const TRUTH: Slot = Slot::Result(Bounds(-1, 0));
const AXIS: Slot = Slot::Result(Bounds(-4, 4));
const PLACE: Slot = Slot::Result(Bounds(0, 256));
const ANY: Slot = Slot::Result(Bounds::SIGNED);
const REPEATED_CHARACTER: &[&[Slot]] = &[&[ROW, COLUMN, COUNT], &[ROW, COLUMN, COUNT, COUNT]];

macro_rules! subprograms {
    ($($call:ident, $name:literal, $since:ident, $cost:expr, $repeats:literal, $forms:expr,
       $syntax:literal, $help:literal;)*) => {
        static SUBPROGRAMS: &[Subprogram] = &[$(Subprogram {
            call: Call::$call,
            keyword: Keyword { name: $name, syntax: $syntax, help: $help },
            since: Basic::$since,
            cost: $cost,
            forms: $forms,
            repeats: $repeats,
        },)*];
    };
}

subprograms! {
    Char, "CHAR", Console, Cost(6450, 500), true, &[&[Slot::Definable, Slot::Pattern]],
        "CALL CHAR(code,pattern)", "Redraws a character from 16 hexadecimal digits.";
    Charpat, "CHARPAT", Extended, Cost(0, 3300), true, &[&[COUNT, Slot::TextResult]],
        "CALL CHARPAT(code,variable$)", "Tells a character's pattern.";
    Charset, "CHARSET", Extended, Cost(0, 12000), false, &[&[]],
        "CALL CHARSET", "Restores characters 32 to 95, and all colours.";
    Clear, "CLEAR", Console, Cost(2150, 1050), false, &[&[]],
        "CALL CLEAR", "Blanks the screen.";
    Coinc, "COINC", Extended, Cost(0, 650), false,
        &[&[Slot::All, TRUTH], &[SPRITE, SPRITE, TOLERANCE, TRUTH], &[SPRITE, DOT, DOT, TOLERANCE, TRUTH]],
        "CALL COINC(#a,#b,tolerance,variable), (#a,row,column,tolerance,variable) or (ALL,variable)",
        "Tells whether sprites meet: -1 if so.";
    Color, "COLOR", Console, Cost(2520, 690), true, &[&[Slot::ColourSet, COLOUR, COLOUR], &[SPRITE, COLOUR]],
        "CALL COLOR(set,ink,paper)", "Colours a set of eight characters, or in Extended BASIC a #sprite.";
    Delsprite, "DELSPRITE", Extended, Cost(0, 620), true, &[&[Slot::All], &[SPRITE]],
        "CALL DELSPRITE(#sprite,...) or (ALL)", "Removes sprites.";
    Distance, "DISTANCE", Extended, Cost(0, 600), false, &[&[SPRITE, SPRITE, ANY], &[SPRITE, DOT, DOT, ANY]],
        "CALL DISTANCE(#a,#b,variable) or (#a,row,column,variable)", "Tells the square of a distance.";
    Err, "ERR", Extended, Cost(0, 1200), false, &[&[ANY, ANY], &[ANY, ANY, ANY, ANY]],
        "CALL ERR(code,type[,severity,line])", "Tells about the error that ON ERROR caught.";
    Files, "FILES", Console, Cost(2000, 2000), false, &[&[Slot::Value(Bounds(1, 9))]],
        "CALL FILES(count)", "Sets how many disk files can be open; typein always allows nine.";
    Gchar, "GCHAR", Console, Cost(2550, 900), false, &[&[ROW, COLUMN, Slot::Result(Bounds::BYTE)]],
        "CALL GCHAR(row,column,variable)", "Tells which character is at a place.";
    Hchar, "HCHAR", Console, Cost(2470, 760), false, REPEATED_CHARACTER,
        "CALL HCHAR(row,column,code[,count])", "Puts a character on the screen, repeated to the right.";
    Init, "INIT", Extended, Cost(0, 20000), false, &[&[]],
        "CALL INIT", "Prepares the memory expansion for CALL LOAD.";
    Joyst, "JOYST", Console, Cost(2700, 1250), false, &[&[Slot::Value(Bounds(1, 4)), AXIS, AXIS]],
        "CALL JOYST(unit,x,y)", "Reads a joystick as -4, 0 or 4; up and right are positive.";
    Key, "KEY", Console, Cost(2300, 1130), false,
        &[&[Slot::Value(Bounds(0, 5)), Slot::KeyCode, Slot::Result(Bounds(-1, 1))]],
        "CALL KEY(unit,key,status)", "Reads the keyboard: status 1 is a new key, -1 the same, 0 none.";
    Link, "LINK", Extended, Cost(0, 0), false, &[],
        "CALL LINK(name[,argument,...])", "Runs machine code, which typein cannot.";
    Load, "LOAD", Extended, Cost(0, 1000), false, &[],
        "CALL LOAD(address,byte,...)", "Writes bytes to memory.";
    Locate, "LOCATE", Extended, Cost(0, 900), true, &[&[SPRITE, DOT, DOT]],
        "CALL LOCATE(#sprite,row,column,...)", "Moves sprites to a place.";
    Magnify, "MAGNIFY", Extended, Cost(0, 430), false, &[&[Slot::Value(Bounds(1, 4))]],
        "CALL MAGNIFY(factor)", "Makes sprites doubled (2), of four characters (3), or both (4).";
    Motion, "MOTION", Extended, Cost(0, 520), true, &[&[SPRITE, SPEED, SPEED]],
        "CALL MOTION(#sprite,down,right,...)", "Sets sprites moving, in sixteenths of a dot a frame.";
    Pattern, "PATTERN", Extended, Cost(0, 700), true, &[&[SPRITE, Slot::Definable]],
        "CALL PATTERN(#sprite,code,...)", "Changes the character that sprites show.";
    Peek, "PEEK", Extended, Cost(0, 550), false, &[],
        "CALL PEEK(address,variable,...)", "Reads bytes from memory.";
    Position, "POSITION", Extended, Cost(0, 1480), true, &[&[SPRITE, PLACE, PLACE]],
        "CALL POSITION(#sprite,row,column,...)", "Tells where sprites are.";
    Say, "SAY", Extended, Cost(0, 3000), false, &[],
        "CALL SAY(words[,speech,words...])", "Speaks; typein shows the words as a caption.";
    Screen, "SCREEN", Console, Cost(1950, 430), false, &[&[COLOUR]],
        "CALL SCREEN(colour)", "Sets the colour behind everything.";
    Sound, "SOUND", Console, Cost(3950, 2330), false,
        &[
            &[TIME, PITCH, VOLUME],
            &[TIME, PITCH, VOLUME, PITCH, VOLUME],
            &[TIME, PITCH, VOLUME, PITCH, VOLUME, PITCH, VOLUME],
            &[TIME, PITCH, VOLUME, PITCH, VOLUME, PITCH, VOLUME, PITCH, VOLUME],
        ],
        "CALL SOUND(milliseconds,hertz,volume,...)", "Plays up to three tones and a noise (-1 to -8); 0 is loudest.";
    Spget, "SPGET", Extended, Cost(0, 5000), true, &[&[Slot::Text, Slot::TextResult]],
        "CALL SPGET(word,variable$)", "Fetches a word's speech for CALL SAY.";
    Sprite, "SPRITE", Extended, Cost(0, 1100), true,
        &[
            &[SPRITE, Slot::Definable, COLOUR, DOT, DOT],
            &[SPRITE, Slot::Definable, COLOUR, DOT, DOT, SPEED, SPEED],
        ],
        "CALL SPRITE(#sprite,code,colour,row,column[,down,right],...)", "Makes sprites.";
    Vchar, "VCHAR", Console, Cost(2470, 760), false, REPEATED_CHARACTER,
        "CALL VCHAR(row,column,code[,count])", "Puts a character on the screen, repeated downwards.";
    Version, "VERSION", Extended, Cost(0, 800), false, &[&[ANY]],
        "CALL VERSION(variable)", "Tells the cartridge's version: 110.";
}
