//! Every reserved word and symbol, declared once: its token, its cost and its help.
//!
//! A token's cost is the time that passes when a running program reaches it. The subprograms that CALL
//! names are not reserved, and have [their own table](super::subprograms).

use typein_machine::Keyword;

use super::{Basic, Cost};

pub struct Entry {
    pub word: Word,
    pub keyword: Keyword,
    /// The first BASIC to have it. In TI BASIC, the words of Extended BASIC are ordinary names.
    pub since: Basic,
    pub cost: Cost,
}

macro_rules! words {
    ($($word:ident = $token:literal, $name:literal, $since:ident, $cost:expr, $syntax:literal, $help:literal;)*) => {
        /// A reserved word or a symbol. Its value is its token.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum Word {
            $($word = $token,)*
        }

        pub static WORDS: &[Entry] = &[$(Word::$word.entry(),)*];

        impl Word {
            pub const fn from_token(token: u8) -> Option<Self> {
                match token {
                    $($token => Some(Self::$word),)*
                    _ => None,
                }
            }

            /// A match on bytes compiles to a trie, where one on strings compares each in turn.
            #[expect(non_upper_case_globals)]
            fn from_name(name: &[u8]) -> Option<Self> {
                $(const $word: &[u8] = $name.as_bytes();)*
                match name {
                    $($word => Some(Self::$word),)*
                    _ => None,
                }
            }

            pub const fn entry(self) -> Entry {
                let (name, since, cost, syntax, help) = match self {
                    $(Self::$word => ($name, Basic::$since, $cost, $syntax, $help),)*
                };
                Entry { word: self, keyword: Keyword { name, syntax, help }, since, cost }
            }
        }
    };
}

impl Word {
    /// The word that `text` spells, in either case, if `basic` has it.
    pub fn find(text: &str, basic: Basic) -> Option<Self> {
        let mut buffer = [0; "SEQUENTIAL".len()];
        let mut name = text.as_bytes();
        if name.iter().any(u8::is_ascii_lowercase) {
            buffer.get_mut(..name.len())?.copy_from_slice(name);
            buffer.make_ascii_uppercase();
            name = &buffer[..name.len()];
        }
        Self::from_name(name).filter(|word| word.is_in(basic))
    }

    pub const fn name(self) -> &'static str {
        self.entry().keyword.name
    }

    pub const fn is_in(self, basic: Basic) -> bool {
        basic.is_extended() || !self.entry().since.is_extended()
    }

    pub const fn is_symbol(self) -> bool {
        !self.name().as_bytes()[0].is_ascii_alphabetic()
    }
}

words! {
    Else = 0x81, "ELSE", Console, Cost(10, 10), "IF condition THEN line ELSE line",
        "Says what to do when the condition is false.";
    Separator = 0x82, "::", Extended, Cost(0, 0), "statement :: statement",
        "Puts several statements on one line.";
    Tail = 0x83, "!", Extended, Cost(0, 0), "statement ! remark", "Starts a remark that ends the line.";
    If = 0x84, "IF", Console, Cost(20, 30), "IF condition THEN line [ELSE line]",
        "Branches on whether a number is other than zero.";
    Go = 0x85, "GO", Console, Cost(10, 10), "GO TO line", "Spells GOTO or GOSUB as two words.";
    Goto = 0x86, "GOTO", Console, Cost(10, 10), "GOTO line", "Continues at a line.";
    Gosub = 0x87, "GOSUB", Console, Cost(15, 20), "GOSUB line", "Runs the lines from there until RETURN.";
    Return = 0x88, "RETURN", Console, Cost(15, 20), "RETURN", "Goes back to after the latest GOSUB.";
    Def = 0x89, "DEF", Console, Cost(0, 0), "DEF name[(parameter)]=expression", "Defines a function.";
    Dim = 0x8A, "DIM", Console, Cost(0, 0), "DIM name(size,...),...",
        "Sets the size of arrays before the program starts.";
    End = 0x8B, "END", Console, Cost(0, 0), "END", "Ends the program.";
    For = 0x8C, "FOR", Console, Cost(1050, 250), "FOR variable=first TO last [STEP step]",
        "Repeats the lines up to NEXT, counting.";
    Let = 0x8D, "LET", Console, Cost(5, 5), "[LET] variable=expression", "Gives a variable a value.";
    Break = 0x8E, "BREAK", Console, Cost(100, 100), "BREAK [line,...]",
        "Halts the program now, or before those lines.";
    Unbreak = 0x8F, "UNBREAK", Console, Cost(100, 100), "UNBREAK [line,...]", "Removes breakpoints.";
    Trace = 0x90, "TRACE", Console, Cost(100, 100), "TRACE", "Prints each line's number as it runs.";
    Untrace = 0x91, "UNTRACE", Console, Cost(100, 100), "UNTRACE", "Undoes TRACE.";
    Input = 0x92, "INPUT", Console, Cost(2000, 2000), "INPUT [prompt:]variable,... or INPUT #file:variable,...",
        "Reads values from the keyboard or a file.";
    Data = 0x93, "DATA", Console, Cost(0, 0), "DATA item,...", "Holds values for READ.";
    Restore = 0x94, "RESTORE", Console, Cost(600, 500), "RESTORE [line] or RESTORE #file[,REC record]",
        "Chooses where READ, or a file, goes on.";
    Randomize = 0x95, "RANDOMIZE", Console, Cost(70, 580), "RANDOMIZE [seed]",
        "Starts a new sequence for RND.";
    Next = 0x96, "NEXT", Console, Cost(90, 120), "NEXT variable", "Ends a FOR loop.";
    Read = 0x97, "READ", Console, Cost(500, 500), "READ variable,...", "Takes the next values from DATA.";
    Stop = 0x98, "STOP", Console, Cost(0, 0), "STOP", "Ends the program.";
    Delete = 0x99, "DELETE", Console, Cost(2000, 2000), "DELETE \"DSK1.name\"", "Deletes a file.";
    Rem = 0x9A, "REM", Console, Cost(0, 0), "REM remark", "Starts a remark.";
    On = 0x9B, "ON", Console, Cost(20, 20), "ON number GOTO line,... or ON number GOSUB line,...",
        "Picks one of several lines.";
    Print = 0x9C, "PRINT", Console, Cost(150, 600), "PRINT [#file:]item;item,item:item",
        "Prints at the foot of the screen, or to a file.";
    Call = 0x9D, "CALL", Console, Cost(0, 0), "CALL name[(argument,...)]", "Runs a subprogram.";
    Option = 0x9E, "OPTION", Console, Cost(0, 0), "OPTION BASE 0 or OPTION BASE 1",
        "Sets the lowest subscript of arrays.";
    Open = 0x9F, "OPEN", Console, Cost(9000, 9000), "OPEN #file:\"device.name\"[,attribute...]",
        "Opens a file.";
    Close = 0xA0, "CLOSE", Console, Cost(5000, 5000), "CLOSE #file[:DELETE]", "Closes a file.";
    Sub = 0xA1, "SUB", Console, Cost(0, 0), "SUB name[(parameter,...)]",
        "Starts a subprogram in Extended BASIC; also the end of GO SUB.";
    Display = 0xA2, "DISPLAY", Console, Cost(150, 600), "DISPLAY [AT(row,column)] [BEEP] [ERASE ALL] [SIZE(n)]:items",
        "Prints on the screen, in Extended BASIC at any place.";
    Image = 0xA3, "IMAGE", Extended, Cost(0, 0), "IMAGE format",
        "Holds a format for USING, with # for each digit.";
    Accept = 0xA4, "ACCEPT", Extended, Cost(0, 2000), "ACCEPT [AT(row,column)] [VALIDATE(...)] [SIZE(n)]:variable",
        "Reads one value, at any place on the screen.";
    Error = 0xA5, "ERROR", Extended, Cost(0, 100), "ON ERROR line or ON ERROR STOP",
        "Says what to do at the next error.";
    Warning = 0xA6, "WARNING", Extended, Cost(0, 100), "ON WARNING PRINT, STOP or NEXT",
        "Says what to do at a warning.";
    Subexit = 0xA7, "SUBEXIT", Extended, Cost(0, 150), "SUBEXIT", "Leaves a subprogram early.";
    Subend = 0xA8, "SUBEND", Extended, Cost(0, 150), "SUBEND", "Ends a subprogram.";
    Run = 0xA9, "RUN", Extended, Cost(0, 0), "RUN [line] or RUN \"DSK1.name\"",
        "Starts this program again, or another one.";
    Linput = 0xAA, "LINPUT", Extended, Cost(0, 2000), "LINPUT [prompt:]variable$ or LINPUT #file:variable$",
        "Reads a whole line, commas and all.";
    Then = 0xB0, "THEN", Console, Cost(10, 10), "IF condition THEN line",
        "Says what to do when the condition is true.";
    To = 0xB1, "TO", Console, Cost(10, 10), "FOR variable=first TO last", "Gives a loop's last value.";
    Step = 0xB2, "STEP", Console, Cost(10, 10), "FOR variable=first TO last STEP step",
        "Gives what a loop adds each time.";
    Comma = 0xB3, ",", Console, Cost(5, 5), "", "";
    Semicolon = 0xB4, ";", Console, Cost(50, 50), "", "";
    Colon = 0xB5, ":", Console, Cost(50, 50), "", "";
    CloseParenthesis = 0xB6, ")", Console, Cost(10, 10), "", "";
    OpenParenthesis = 0xB7, "(", Console, Cost(60, 20), "", "";
    Ampersand = 0xB8, "&", Console, Cost(650, 750), "", "";
    Or = 0xBA, "OR", Extended, Cost(0, 130), "a OR b", "Sets the bits that are set in either number.";
    And = 0xBB, "AND", Extended, Cost(0, 130), "a AND b", "Sets the bits that are set in both numbers.";
    Xor = 0xBC, "XOR", Extended, Cost(0, 130), "a XOR b", "Sets the bits in which two numbers differ.";
    Not = 0xBD, "NOT", Extended, Cost(0, 60), "NOT a", "Inverts the bits of a number.";
    Equal = 0xBE, "=", Console, Cost(40, 40), "", "";
    Less = 0xBF, "<", Console, Cost(40, 40), "", "";
    Greater = 0xC0, ">", Console, Cost(40, 40), "", "";
    Plus = 0xC1, "+", Console, Cost(85, 100), "", "";
    Minus = 0xC2, "-", Console, Cost(85, 100), "", "";
    Times = 0xC3, "*", Console, Cost(120, 140), "", "";
    Divide = 0xC4, "/", Console, Cost(250, 260), "", "";
    Power = 0xC5, "^", Console, Cost(2650, 500), "", "";
    Eof = 0xCA, "EOF", Console, Cost(1500, 1500), "EOF(file)", "Is 1 at the end of a file, and otherwise 0.";
    Abs = 0xCB, "ABS", Console, Cost(230, 50), "ABS(number)", "Drops the sign.";
    Atn = 0xCC, "ATN", Console, Cost(8400, 5000), "ATN(number)", "The arctangent, in radians.";
    Cos = 0xCD, "COS", Console, Cost(7400, 3600), "COS(radians)", "The cosine.";
    Exp = 0xCE, "EXP", Console, Cost(9600, 4650), "EXP(number)", "e to a power.";
    Int = 0xCF, "INT", Console, Cost(1000, 80), "INT(number)",
        "The greatest whole number that is not above this one.";
    Log = 0xD0, "LOG", Console, Cost(9000, 5000), "LOG(number)", "The natural logarithm.";
    Sgn = 0xD1, "SGN", Console, Cost(230, 50), "SGN(number)", "The sign: -1, 0 or 1.";
    Sin = 0xD2, "SIN", Console, Cost(7400, 3600), "SIN(radians)", "The sine.";
    Sqr = 0xD3, "SQR", Console, Cost(6850, 3550), "SQR(number)", "The square root.";
    Tan = 0xD4, "TAN", Console, Cost(15000, 7500), "TAN(radians)", "The tangent.";
    Len = 0xD5, "LEN", Console, Cost(350, 250), "LEN(string)", "The number of characters.";
    Chr = 0xD6, "CHR$", Console, Cost(400, 430), "CHR$(code)", "The character that has a code.";
    Rnd = 0xD7, "RND", Console, Cost(600, 4000), "RND", "A random number from 0 up to 1.";
    Seg = 0xD8, "SEG$", Console, Cost(1000, 1050), "SEG$(string,start,length)", "A part of a string.";
    Pos = 0xD9, "POS", Console, Cost(2600, 1900), "POS(string,part,start)",
        "Where a part is found in a string, or 0.";
    Val = 0xDA, "VAL", Console, Cost(1550, 800), "VAL(string)", "The number that a string spells.";
    Str = 0xDB, "STR$", Console, Cost(5400, 750), "STR$(number)", "A number as a string.";
    Asc = 0xDC, "ASC", Console, Cost(350, 250), "ASC(string)", "The code of the first character.";
    Pi = 0xDD, "PI", Extended, Cost(0, 150), "PI", "3.14159265359.";
    Rec = 0xDE, "REC", Console, Cost(100, 100), "REC record or REC(file)",
        "Picks a record of a relative file, or tells the next one.";
    Max = 0xDF, "MAX", Extended, Cost(0, 400), "MAX(a,b)", "The greater of two numbers.";
    Min = 0xE0, "MIN", Extended, Cost(0, 400), "MIN(a,b)", "The lesser of two numbers.";
    Rpt = 0xE1, "RPT$", Extended, Cost(0, 3200), "RPT$(string,count)", "A string repeated.";
    Numeric = 0xE8, "NUMERIC", Extended, Cost(0, 100), "VALIDATE(NUMERIC)",
        "Accepts the characters of numbers.";
    Digit = 0xE9, "DIGIT", Extended, Cost(0, 100), "VALIDATE(DIGIT)", "Accepts digits.";
    Ualpha = 0xEA, "UALPHA", Extended, Cost(0, 100), "VALIDATE(UALPHA)",
        "Accepts capital letters and blanks.";
    Size = 0xEB, "SIZE", Extended, Cost(0, 300), "SIZE(length)",
        "Limits DISPLAY or ACCEPT to a field; as a command, tells the free memory.";
    All = 0xEC, "ALL", Extended, Cost(0, 50), "ERASE ALL", "Means the whole screen, or every sprite.";
    Using = 0xED, "USING", Extended, Cost(0, 1600), "PRINT USING format:item,...",
        "Prints by a format, or by that of an IMAGE line.";
    Beep = 0xEE, "BEEP", Extended, Cost(0, 200), "DISPLAY BEEP:items", "Sounds a short tone first.";
    Erase = 0xEF, "ERASE", Extended, Cost(0, 700), "DISPLAY ERASE ALL:items", "Clears the screen first.";
    At = 0xF0, "AT", Extended, Cost(0, 900), "AT(row,column)",
        "Places DISPLAY or ACCEPT, in 24 rows of 28 columns.";
    Base = 0xF1, "BASE", Console, Cost(0, 0), "OPTION BASE 1", "Sets the lowest subscript of arrays.";
    Variable = 0xF3, "VARIABLE", Console, Cost(100, 100), "OPEN #file:name,VARIABLE [length]",
        "Records are as long as what they hold.";
    Relative = 0xF4, "RELATIVE", Console, Cost(100, 100), "OPEN #file:name,RELATIVE [records]",
        "Records are used in any order.";
    Internal = 0xF5, "INTERNAL", Console, Cost(100, 100), "OPEN #file:name,INTERNAL",
        "Records hold values in binary.";
    Sequential = 0xF6, "SEQUENTIAL", Console, Cost(100, 100), "OPEN #file:name,SEQUENTIAL [records]",
        "Records are used in order.";
    Output = 0xF7, "OUTPUT", Console, Cost(100, 100), "OPEN #file:name,OUTPUT",
        "Starts a file afresh, for writing.";
    Update = 0xF8, "UPDATE", Console, Cost(100, 100), "OPEN #file:name,UPDATE",
        "Opens a file for reading and writing.";
    Append = 0xF9, "APPEND", Console, Cost(100, 100), "OPEN #file:name,APPEND",
        "Opens a file for writing at its end.";
    Fixed = 0xFA, "FIXED", Console, Cost(100, 100), "OPEN #file:name,FIXED [length]",
        "Records all have one length.";
    Permanent = 0xFB, "PERMANENT", Console, Cost(100, 100), "OPEN #file:name,PERMANENT",
        "The file is kept, as every file is.";
    Tab = 0xFC, "TAB", Console, Cost(100, 1000), "PRINT TAB(column);item", "Moves on to a column.";
    Hash = 0xFD, "#", Console, Cost(20, 20), "", "";
    Validate = 0xFE, "VALIDATE", Extended, Cost(0, 200), "VALIDATE(DIGIT,UALPHA,NUMERIC,\"characters\")",
        "Limits the keys that ACCEPT takes.";
}
