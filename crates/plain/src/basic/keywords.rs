//! Every reserved word and symbol, declared once: its token in a saved program, and its help.
//!
//! What may follow a word is the [parser](super::parser)'s business.

use typein_machine::Keyword;

const UP_ARROW: &[u8] = "↑".as_bytes();

macro_rules! words {
    ($($word:ident = $token:literal, $name:literal $(, $syntax:literal, $help:literal)?;)*) => {
        /// A reserved word or a symbol. Its value is the bytes of its token, the first on top.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u32)]
        pub enum Word {
            $($word = $token,)*
        }

        pub static KEYWORDS: &[Keyword] = &[$($(Keyword { name: $name, syntax: $syntax, help: $help },)?)*];

        impl Word {
            pub const fn from_token(token: u32) -> Option<Self> {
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
                    b"?" => Some(Self::Print),
                    UP_ARROW => Some(Self::Power),
                    _ => None,
                }
            }

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$word => $name,)*
                }
            }
        }
    };
}

impl Word {
    pub const LONGEST: usize = "RANDOMIZE".len();

    /// The word that `text` spells, in either case.
    pub fn find(text: &[u8]) -> Option<Self> {
        if !text.iter().any(u8::is_ascii_lowercase) {
            return Self::from_name(text);
        }
        let mut buffer = [0; Self::LONGEST];
        let name = buffer.get_mut(..text.len())?;
        name.copy_from_slice(text);
        name.make_ascii_uppercase();
        Self::from_name(name)
    }

    pub fn token(self) -> impl Iterator<Item = u8> {
        (self as u32).to_be_bytes().into_iter().skip_while(|&byte| byte == 0)
    }
}

words! {
    End = 0x81, "END", "END", "Closes the files and ends the run.";
    For = 0x82, "FOR", "FOR variable = first TO last [STEP step]", "Repeats the statements up to NEXT.";
    Next = 0x83, "NEXT", "NEXT [variable, ...]", "Ends a pass of a FOR loop.";
    Data = 0x84, "DATA", "DATA item, ...", "Holds items for READ.";
    Input = 0x85, "INPUT", "INPUT [;] [\"prompt\";] variable, ...", "Asks for values, or with #file reads them from a file.";
    Dim = 0x86, "DIM", "DIM name(bound, ...), ...", "Makes arrays.";
    Read = 0x87, "READ", "READ variable, ...", "Takes the next items of DATA.";
    Let = 0x88, "LET", "[LET] variable = value", "Gives a variable a value.";
    Goto = 0x89, "GOTO", "GOTO line", "Goes on at a line.";
    Run = 0x8A, "RUN", "RUN [line or file]", "Forgets the variables and starts a program.";
    If = 0x8B, "IF", "IF condition THEN statements [ELSE statements]", "Runs statements, or goes to a line, if the condition is not 0.";
    Restore = 0x8C, "RESTORE", "RESTORE [line]", "Makes READ start again, or at a line.";
    Gosub = 0x8D, "GOSUB", "GOSUB line", "Calls a subroutine.";
    Return = 0x8E, "RETURN", "RETURN [line]", "Comes back from a subroutine.";
    Rem = 0x8F, "REM", "REM text", "Makes the rest of the line a remark.";
    Stop = 0x90, "STOP", "STOP", "Breaks off the run, so that CONT can take it up.";
    Print = 0x91, "PRINT", "PRINT [#file,] [USING format;] item; ...", "Prints values. A comma moves to the next zone of 14 columns.";
    Clear = 0x92, "CLEAR", "CLEAR [size]", "Forgets the variables and closes the files.";
    List = 0x93, "LIST", "LIST [first][-last]", "Shows the program.";
    New = 0x94, "NEW", "NEW", "Forgets the program.";
    On = 0x95, "ON", "ON number GOTO or GOSUB line, ...", "Goes to one of several lines, or says where an error or an event leads.";
    Wait = 0x96, "WAIT", "WAIT port, mask [, flip]", "Waits for a hardware port. Unsupported.";
    Def = 0x97, "DEF", "DEF FNname[(parameter, ...)] = value", "Defines a function.";
    Poke = 0x98, "POKE", "POKE address, byte", "Writes to memory. Only the keyboard's flags and buffer are there.";
    Cont = 0x99, "CONT", "CONT", "Goes on after a break.";
    Out = 0x9C, "OUT", "OUT port, byte", "Writes to a hardware port. Unsupported.";
    Lprint = 0x9D, "LPRINT", "LPRINT [USING format;] item; ...", "Prints on the printer.";
    Llist = 0x9E, "LLIST", "LLIST [first][-last]", "Lists the program on the printer.";
    Width = 0xA0, "WIDTH", "WIDTH [#file,] columns", "Sets the length of a row. At 40 the letters are twice as wide.";
    Else = 0xA1, "ELSE", "IF condition THEN statements ELSE statements", "Starts what runs if the condition is 0.";
    Tron = 0xA2, "TRON", "TRON", "Prints the number of each line as it runs.";
    Troff = 0xA3, "TROFF", "TROFF", "Ends TRON.";
    Swap = 0xA4, "SWAP", "SWAP variable, variable", "Exchanges two values of one type.";
    Erase = 0xA5, "ERASE", "ERASE name, ...", "Forgets arrays.";
    Edit = 0xA6, "EDIT", "EDIT line", "Offers a line for changing.";
    Error = 0xA7, "ERROR", "ERROR number", "Raises an error. ON ERROR GOTO line catches them.";
    Resume = 0xA8, "RESUME", "RESUME [NEXT or line]", "Ends the handling of an error.";
    Delete = 0xA9, "DELETE", "DELETE [first][-last]", "Removes lines.";
    Auto = 0xAA, "AUTO", "AUTO [first][, step]", "Numbers lines as they are typed.";
    Renum = 0xAB, "RENUM", "RENUM [new][, old][, step]", "Renumbers the program.";
    Defstr = 0xAC, "DEFSTR", "DEFSTR letter[-letter], ...", "Makes strings of the names that start with these letters.";
    Defint = 0xAD, "DEFINT", "DEFINT letter[-letter], ...", "Makes integers of the names that start with these letters.";
    Defsng = 0xAE, "DEFSNG", "DEFSNG letter[-letter], ...", "Gives single precision to the names that start with these letters.";
    Defdbl = 0xAF, "DEFDBL", "DEFDBL letter[-letter], ...", "Gives double precision to the names that start with these letters.";
    Line = 0xB0, "LINE", "LINE INPUT [;] [\"prompt\";] string variable", "Reads a whole line, commas and all.";
    While = 0xB1, "WHILE", "WHILE condition", "Repeats the statements up to WEND while the condition is not 0.";
    Wend = 0xB2, "WEND", "WEND", "Ends a pass of a WHILE loop.";
    Call = 0xB3, "CALL", "CALL variable[(variable, ...)]", "Calls machine code. Unsupported.";
    Write = 0xB7, "WRITE", "WRITE [#file,] value, ...", "Prints values as INPUT reads them, with quotes and commas.";
    Option = 0xB8, "OPTION", "OPTION BASE 0 or 1", "Sets the lowest subscript.";
    Randomize = 0xB9, "RANDOMIZE", "RANDOMIZE [seed]", "Starts RND afresh, and asks for a seed if it has none.";
    Open = 0xBA, "OPEN", "OPEN name [FOR mode] AS #file [LEN=length]", "Opens a file for INPUT, OUTPUT, APPEND or records.";
    Close = 0xBB, "CLOSE", "CLOSE [#file, ...]", "Closes some files, or all.";
    Load = 0xBC, "LOAD", "LOAD name [,R]", "Loads a program, and with R runs it.";
    Merge = 0xBD, "MERGE", "MERGE name", "Adds the lines of a file to the program.";
    Save = 0xBE, "SAVE", "SAVE name [,A]", "Saves the program, with A as text.";
    Color = 0xBF, "COLOR", "COLOR [ink][, paper][, border]", "Sets the colours of what is printed. Inks from 16 blink.";
    Cls = 0xC0, "CLS", "CLS", "Clears the screen.";
    Motor = 0xC1, "MOTOR", "MOTOR [state]", "Switches a cassette's motor, of which there is none.";
    Bsave = 0xC2, "BSAVE", "BSAVE name, address, length", "Saves memory. Unsupported.";
    Bload = 0xC3, "BLOAD", "BLOAD name [, address]", "Loads memory. Unsupported.";
    Sound = 0xC4, "SOUND", "SOUND hertz, ticks", "Plays a tone. A second has 18.2 ticks.";
    Beep = 0xC5, "BEEP", "BEEP", "Beeps.";
    Pset = 0xC6, "PSET", "PSET (x,y) [, colour]", "Draws a point. Unsupported.";
    Preset = 0xC7, "PRESET", "PRESET (x,y) [, colour]", "Erases a point. Unsupported.";
    Screen = 0xC8, "SCREEN", "SCREEN 0 [, colour][, page][, shown page]", "Chooses the text screen. SCREEN(row, column) is the code of a character on it.";
    Key = 0xC9, "KEY", "KEY ON, OFF, LIST or number, text", "Shows or sets what the function keys type. KEY(number) ON traps a key.";
    Locate = 0xCA, "LOCATE", "LOCATE [row][, column][, cursor]", "Moves the cursor, counting from 1.";
    To = 0xCC, "TO", "FOR variable = first TO last", "Comes before a loop's last value.";
    Then = 0xCD, "THEN", "IF condition THEN statements or line", "Starts what runs if the condition is not 0.";
    Tab = 0xCE, "TAB", "TAB(column) or TAB(x,y)", "In PRINT, moves to a column from 1, or to a column and row from 0.";
    Step = 0xCF, "STEP", "FOR variable = first TO last STEP step", "Comes before what a loop adds at each pass.";
    Usr = 0xD0, "USR", "USR[digit](value)", "Calls machine code. Unsupported.";
    Fn = 0xD1, "FN", "FNname[(value, ...)]", "Calls a function that DEF made.";
    Spc = 0xD2, "SPC", "SPC(count)", "In PRINT, prints blanks.";
    Not = 0xD3, "NOT", "NOT number", "Flips each of 16 bits.";
    Erl = 0xD4, "ERL", "ERL", "The line of the last error.";
    Err = 0xD5, "ERR", "ERR", "The number of the last error.";
    String = 0xD6, "STRING$", "STRING$(count, code or string)", "One character, repeated.";
    Using = 0xD7, "USING", "PRINT USING format; value; ...", "Prints values in fields such as ###.## and &.";
    Instr = 0xD8, "INSTR", "INSTR([start,] string, wanted)", "Where one string stands in another, or 0.";
    Varptr = 0xDA, "VARPTR", "VARPTR(variable)", "The address of a variable. Unsupported.";
    Csrlin = 0xDB, "CSRLIN", "CSRLIN", "The cursor's row.";
    Point = 0xDC, "POINT", "POINT(x,y)", "The colour of a point. Unsupported.";
    Off = 0xDD, "OFF", "KEY OFF", "Hides the function keys, or ends the trapping of an event.";
    Inkey = 0xDE, "INKEY$", "INKEY$[(hundredths)]", "The next key or an empty string, at once or after a time.";
    And = 0xEE, "AND", "number AND number", "The bits that both have.";
    Or = 0xEF, "OR", "number OR number", "The bits that either has.";
    Xor = 0xF0, "XOR", "number XOR number", "The bits that just one has.";
    Eqv = 0xF1, "EQV", "number EQV number", "The bits in which the two agree.";
    Imp = 0xF2, "IMP", "number IMP number", "The bits that the first lacks or the second has.";
    Mod = 0xF3, "MOD", "number MOD number", "The remainder of a division of integers.";
    Cvi = 0xFD81, "CVI", "CVI(string)", "The integer that two bytes hold.";
    Cvs = 0xFD82, "CVS", "CVS(string)", "The single that four bytes hold.";
    Cvd = 0xFD83, "CVD", "CVD(string)", "The double that eight bytes hold.";
    Mki = 0xFD84, "MKI$", "MKI$(number)", "An integer as two bytes.";
    Mks = 0xFD85, "MKS$", "MKS$(number)", "A single as four bytes.";
    Mkd = 0xFD86, "MKD$", "MKD$(number)", "A double as eight bytes.";
    Exterr = 0xFD8B, "EXTERR", "EXTERR(number)", "What DOS says of the last error, which is always 0.";
    Files = 0xFE81, "FILES", "FILES [pattern]", "Lists the disk.";
    Field = 0xFE82, "FIELD", "FIELD #file, width AS string variable, ...", "Names the parts of a record.";
    System = 0xFE83, "SYSTEM", "SYSTEM", "Closes the files and ends the run.";
    Name = 0xFE84, "NAME", "NAME old AS new", "Renames a file.";
    Lset = 0xFE85, "LSET", "LSET string variable = string", "Fills a field from the left.";
    Rset = 0xFE86, "RSET", "RSET string variable = string", "Fills a field from the right.";
    Kill = 0xFE87, "KILL", "KILL pattern", "Deletes files.";
    Put = 0xFE88, "PUT", "PUT #file [, record]", "Writes a record.";
    Get = 0xFE89, "GET", "GET #file [, record] or GET string variable", "Reads a record, or the next key as INKEY$ does.";
    Reset = 0xFE8A, "RESET", "RESET", "Closes all files.";
    Common = 0xFE8B, "COMMON", "COMMON variable or array(), ...", "Names what CHAIN hands on.";
    Chain = 0xFE8C, "CHAIN", "CHAIN [MERGE] name [, line][, ALL][, DELETE first-last]", "Runs another program with some of the variables.";
    Date = 0xFE8D, "DATE$", "DATE$", "The date, as MM-DD-YYYY. It can be set.";
    Time = 0xFE8E, "TIME$", "TIME$", "The time, as HH:MM:SS. It can be set.";
    Paint = 0xFE8F, "PAINT", "PAINT (x,y) [, colour][, edge]", "Fills an area. Unsupported.";
    Com = 0xFE90, "COM", "COM(port) ON, OFF or STOP", "Traps a serial port, of which there is none.";
    Circle = 0xFE91, "CIRCLE", "CIRCLE (x,y), radius [, colour]", "Draws a circle. Unsupported.";
    Draw = 0xFE92, "DRAW", "DRAW string", "Draws lines. Unsupported.";
    Play = 0xFE93, "PLAY", "PLAY string", "Plays a tune, such as \"T160 O3 L8 CDE\".";
    Timer = 0xFE94, "TIMER", "TIMER", "The seconds since midnight. TIMER ON starts ON TIMER(seconds) GOSUB.";
    Erdev = 0xFE95, "ERDEV", "ERDEV", "The last error of a device, which is always 0.";
    Ioctl = 0xFE96, "IOCTL", "IOCTL #file, string", "Controls a device driver. Unsupported.";
    Chdir = 0xFE97, "CHDIR", "CHDIR path", "Changes the directory. Unsupported.";
    Mkdir = 0xFE98, "MKDIR", "MKDIR path", "Makes a directory. Unsupported.";
    Rmdir = 0xFE99, "RMDIR", "RMDIR path", "Removes a directory. Unsupported.";
    Shell = 0xFE9A, "SHELL", "SHELL [command]", "Runs a DOS command. Unsupported.";
    Environ = 0xFE9B, "ENVIRON", "ENVIRON string", "Sets a variable of DOS. Unsupported.";
    View = 0xFE9C, "VIEW", "VIEW PRINT [top TO bottom]", "Keeps printing and scrolling to some rows.";
    Window = 0xFE9D, "WINDOW", "WINDOW (x,y)-(x,y)", "Scales the graphics. Unsupported.";
    Pmap = 0xFE9E, "PMAP", "PMAP(coordinate, way)", "Converts a coordinate. Unsupported.";
    Palette = 0xFE9F, "PALETTE", "PALETTE [attribute, colour]", "Changes a colour. Unsupported.";
    Lcopy = 0xFEA0, "LCOPY", "LCOPY [number]", "Does nothing.";
    Calls = 0xFEA1, "CALLS", "CALLS variable[(variable, ...)]", "Calls machine code. Unsupported.";
    Pcopy = 0xFEA5, "PCOPY", "PCOPY from, to", "Copies a page of the screen.";
    Lock = 0xFEA7, "LOCK", "LOCK #file [, first TO last]", "Keeps other programs out of a file, of which there are none.";
    Unlock = 0xFEA8, "UNLOCK", "UNLOCK #file [, first TO last]", "Ends LOCK.";
    Left = 0xFF81, "LEFT$", "LEFT$(string, count)", "The first characters of a string.";
    Right = 0xFF82, "RIGHT$", "RIGHT$(string, count)", "The last characters of a string.";
    Mid = 0xFF83, "MID$", "MID$(string, start [, count])", "A part of a string. On the left of = it is overwritten.";
    Sgn = 0xFF84, "SGN", "SGN(number)", "-1, 0 or 1, by the sign.";
    Int = 0xFF85, "INT", "INT(number)", "The whole number at or below it.";
    Abs = 0xFF86, "ABS", "ABS(number)", "The number without its sign.";
    Sqr = 0xFF87, "SQR", "SQR(number)", "The square root.";
    Rnd = 0xFF88, "RND", "RND[(number)]", "A random number from 0 up to 1. 0 repeats the last, and a negative number starts a sequence.";
    Sin = 0xFF89, "SIN", "SIN(radians)", "The sine.";
    Log = 0xFF8A, "LOG", "LOG(number)", "The natural logarithm.";
    Exp = 0xFF8B, "EXP", "EXP(number)", "e to a power.";
    Cos = 0xFF8C, "COS", "COS(radians)", "The cosine.";
    Tan = 0xFF8D, "TAN", "TAN(radians)", "The tangent.";
    Atn = 0xFF8E, "ATN", "ATN(number)", "The arctangent, in radians.";
    Fre = 0xFF8F, "FRE", "FRE(value)", "The bytes that are free.";
    Inp = 0xFF90, "INP", "INP(port)", "Reads a hardware port. Unsupported.";
    Pos = 0xFF91, "POS", "POS(value)", "The cursor's column.";
    Len = 0xFF92, "LEN", "LEN(string)", "The length of a string.";
    Str = 0xFF93, "STR$", "STR$(number)", "A number as PRINT writes it.";
    Val = 0xFF94, "VAL", "VAL(string)", "The number that a string starts with.";
    Asc = 0xFF95, "ASC", "ASC(string)", "The code of the first character.";
    Chr = 0xFF96, "CHR$", "CHR$(code)", "The character with a code.";
    Peek = 0xFF97, "PEEK", "PEEK(address)", "Reads memory. Only the keyboard's and the display's flags are there.";
    Space = 0xFF98, "SPACE$", "SPACE$(count)", "A string of blanks.";
    Oct = 0xFF99, "OCT$", "OCT$(number)", "An integer in octal.";
    Hex = 0xFF9A, "HEX$", "HEX$(number)", "An integer in hexadecimal.";
    Lpos = 0xFF9B, "LPOS", "LPOS(value)", "The printer's column.";
    Cint = 0xFF9C, "CINT", "CINT(number)", "The nearest integer.";
    Csng = 0xFF9D, "CSNG", "CSNG(number)", "The number in single precision.";
    Cdbl = 0xFF9E, "CDBL", "CDBL(number)", "The number in double precision.";
    Fix = 0xFF9F, "FIX", "FIX(number)", "The number without its fraction.";
    Pen = 0xFFA0, "PEN", "PEN(number)", "Reads a light pen, of which there is none.";
    Stick = 0xFFA1, "STICK", "STICK(number)", "Reads a joystick, of which there is none.";
    Strig = 0xFFA2, "STRIG", "STRIG(number)", "Reads a joystick's button, of which there is none.";
    Eof = 0xFFA3, "EOF", "EOF(file)", "Whether a file has been read to its end.";
    Loc = 0xFFA4, "LOC", "LOC(file)", "The last record of a file that was read or written.";
    Lof = 0xFFA5, "LOF", "LOF(file)", "The length of a file.";
    InputText = 0x8524, "INPUT$", "INPUT$(count [, #file])", "Waits for some keys, or reads some bytes of a file.";
    VarptrText = 0xDA24, "VARPTR$", "VARPTR$(variable)", "The address of a variable, as a string. Unsupported.";
    ErdevText = 0xFE9524, "ERDEV$", "ERDEV$", "The last device to fail, which is always none.";
    IoctlText = 0xFE9624, "IOCTL$", "IOCTL$(#file)", "Asks a device driver. Unsupported.";
    EnvironText = 0xFE9B24, "ENVIRON$", "ENVIRON$(name or number)", "A variable of DOS, which is always empty.";

    Apostrophe = 0x3A8FD9, "'";
    Greater = 0xE6, ">";
    Equal = 0xE7, "=";
    Less = 0xE8, "<";
    Plus = 0xE9, "+";
    Minus = 0xEA, "-";
    Times = 0xEB, "*";
    Divide = 0xEC, "/";
    Power = 0xED, "^";
    Backslash = 0xF4, "\\";
    OpenParenthesis = 0x28, "(";
    CloseParenthesis = 0x29, ")";
    Comma = 0x2C, ",";
    Semicolon = 0x3B, ";";
    Colon = 0x3A, ":";
    Hash = 0x23, "#";
    At = 0x40, "@";
}
