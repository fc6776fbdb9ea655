//! The vocabulary of both BASICs: statements, functions and symbols, each declared once.
//!
//! The order of each table is that of its tokens. For statements it also decides what an abbreviation means:
//! `G.` is the first statement that starts with G. Costs are in processor cycles, on top of the arguments',
//! in the BASIC that brought the keyword. Each table ends with what Turbo-BASIC XL added.

use typein_machine::{Jump, Keyword};

use super::Language;

/// One argument of a statement or function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Any numeric expression.
    Number,
    /// A numeric expression that must lie between 0 and this.
    UpTo(u16),
    Address,
    Line(Jump),
    /// A line or, in Turbo-BASIC XL, `#` and a label.
    LineOrLabel(Jump),
    /// The name of a procedure or a label.
    Name,
    /// A number or a string.
    Value,
    /// `#` and the number of a channel.
    Channel,
    Text,
    /// A simple numeric variable, which receives a number up to this.
    Receiver(u16),
}

/// What follows a statement's name, or stands in a function's parentheses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// These arguments, with commas between them.
    Plain(&'static [Argument]),
    /// These arguments, or nothing.
    Optional(&'static [Argument]),
    /// These arguments, of which the last may be left out.
    Extra(&'static [Argument]),
    /// `+`, `-` or nothing.
    Switch,
    /// A grammar of its own, which the parser knows.
    Special,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub keyword: Keyword,
    pub shape: Form,
    pub cost: u32,
}

/// Declares an enum with a table row for each variant. Tokens count up from `$first`, and from any that is given
/// with `@`. Those from `$turbo` up are Turbo-BASIC XL's.
macro_rules! tokens {
    ($(#[$doc:meta])* $name:ident from $first:literal, Turbo from $turbo:literal: $row:ty {
        $($variant:ident $(@ $token:literal)? = $entry:expr,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const TABLE: &[$row] = &[$($entry),*];
            const TOKENS: &[u8] = &count_up($first, [$(0 $(+ $token)?),*]);
            const BY_TOKEN: &[Option<Self>; 256] = &{
                let (mut table, mut index) = ([None; 256], 0);
                while index < Self::ALL.len() {
                    table[Self::TOKENS[index] as usize] = Some(Self::ALL[index]);
                    index += 1;
                }
                table
            };

            pub const fn token(self) -> u8 {
                Self::TOKENS[self as usize]
            }

            pub const fn from_token(token: u8) -> Option<Self> {
                Self::BY_TOKEN[token as usize]
            }

            pub const fn is_turbo(self) -> bool {
                self.token() >= $turbo
            }

            pub const fn entry(self) -> &'static $row {
                &Self::TABLE[self as usize]
            }
        }
    };
}

/// Makes each zero one more than the token before it.
const fn count_up<const N: usize>(mut next: u8, mut tokens: [u8; N]) -> [u8; N] {
    let mut index = 0;
    while index < N {
        if tokens[index] == 0 {
            tokens[index] = next;
        }
        next = tokens[index] + 1;
        index += 1;
    }
    tokens
}

/// The rows of a table by the first byte of their names, as a bit for each row.
struct Initials([u128; 256]);

impl Initials {
    const fn of(table: &[Entry]) -> Self {
        let (mut rows, mut index) = ([0; _], 0);
        while index < table.len() {
            if let [first, ..] = table[index].keyword.name.as_bytes() {
                rows[*first as usize] |= 1 << index;
            }
            index += 1;
        }
        Self(rows)
    }

    /// In the order of the table.
    fn rows(&self, first: u8) -> impl Iterator<Item = usize> {
        let mut rows = self.0[usize::from(first)];
        std::iter::from_fn(move || {
            let row = (rows != 0).then(|| rows.trailing_zeros() as usize)?;
            rows &= rows - 1;
            Some(row)
        })
    }
}

const fn entry(
    name: &'static str,
    shape: Form,
    cost: u32,
    syntax: &'static str,
    help: &'static str,
) -> Entry {
    Entry { keyword: Keyword { name, syntax, help }, shape, cost }
}

use Argument::{Address, Channel, Line, LineOrLabel, Name, Number, Receiver, Text, UpTo, Value};
use Form::{Extra, Optional, Plain, Special, Switch};

const BARE: Form = Plain(&[]);
const BYTE: Argument = UpTo(255);
const WORD: Argument = UpTo(65535);
const COLUMN: Argument = UpTo(319);
const ROW: Argument = UpTo(191);
const SOUND: &[Argument] = &[UpTo(3), WORD, WORD, WORD];

tokens! {
    /// The first token of a statement.
    Statement from 0x00, Turbo from 0x38: Entry {
        Rem = entry("REM", Special, 0, "REM remark", "The rest of the line is a remark."),
        Data = entry("DATA", Special, 0, "DATA item, ...", "The rest of the line holds items for READ."),
        Input = entry("INPUT", Special, 600, "INPUT [#channel,] variable, ...",
            "Reads a line from the keyboard or a file."),
        Color = entry("COLOR", Plain(&[WORD]), 100, "COLOR n",
            "Chooses the colour or character that PLOT and DRAWTO draw."),
        List = entry("LIST", Special, 600, "LIST [file,] [first[, last]]", "Writes the program as text."),
        Enter = entry("ENTER", Plain(&[Text]), 600, "ENTER file", "Reads lines from a file as if they were typed."),
        Let = entry("LET", Special, 0, "LET variable=value", "Sets a variable. The word LET may be left out."),
        If = entry("IF", Special, 100, "IF condition THEN line | statements",
            "Runs the rest of the line unless the condition is 0."),
        For = entry("FOR", Special, 700, "FOR variable=first TO last [STEP step]",
            "Starts a loop, which always runs at least once."),
        Next = entry("NEXT", Special, 1150, "NEXT variable", "Steps a loop, and repeats it until the limit is passed."),
        Goto = entry("GOTO", Plain(&[Line(Jump::Goto)]), 100, "GOTO line", "Jumps to a line, which may be computed."),
        GoTo = entry("GO TO", Plain(&[Line(Jump::Goto)]), 100, "GO TO line", "The same as GOTO."),
        Gosub = entry("GOSUB", Plain(&[Line(Jump::Gosub)]), 350, "GOSUB line", "Calls a subroutine."),
        Trap = entry("TRAP", Plain(&[LineOrLabel(Jump::Mention)]), 100, "TRAP line",
            "Sends the next error to a line. A number above 32767 turns that off."),
        Bye = entry("BYE", BARE, 100, "BYE", "Leaves BASIC."),
        Cont = entry("CONT", BARE, 200, "CONT", "Goes on at the line after the one that stopped."),
        Com = entry("COM", Special, 600, "COM name(size), ...", "The same as DIM."),
        Close = entry("CLOSE", Plain(&[Channel]), 200, "CLOSE #channel", "Closes a channel."),
        Clr = entry("CLR", BARE, 2000, "CLR", "Clears the variables and undoes every DIM."),
        Deg = entry("DEG", BARE, 20, "DEG", "Measures angles in degrees."),
        Dim = entry("DIM", Special, 600, "DIM name(size[, size]), name$(length), ...",
            "Makes room for arrays and strings."),
        End = entry("END", BARE, 200, "END", "Ends the program, closes its files and stops its sound."),
        New = entry("NEW", BARE, 2000, "NEW", "Erases the program and its variables."),
        Open = entry("OPEN", Plain(&[Channel, WORD, WORD, Text]), 400, "OPEN #channel, mode, aux, file",
            "Opens a device or file: mode 4 reads, 8 writes, 9 appends, 12 does both and 6 reads the directory."),
        Load = entry("LOAD", Plain(&[Text]), 600, "LOAD file", "Loads a program that SAVE wrote."),
        Save = entry("SAVE", Plain(&[Text]), 600, "SAVE file", "Writes the program as tokens."),
        Status = entry("STATUS", Plain(&[Channel, Receiver(255)]), 400, "STATUS #channel, variable",
            "Gives the status of a channel: 1, or an error number."),
        Note = entry("NOTE", Plain(&[Channel, Receiver(65535), Receiver(255)]), 400, "NOTE #channel, sector, byte",
            "Gives the position in a disk file."),
        Point = entry("POINT", Plain(&[Channel, WORD, WORD]), 400, "POINT #channel, sector, byte",
            "Moves to a position that NOTE gave."),
        Xio = entry("XIO", Plain(&[WORD, Channel, WORD, WORD, Text]), 400, "XIO command, #channel, aux1, aux2, file",
            "Gives a device a command: 18 fills, 32 renames, 33 deletes, 35 locks and 36 unlocks."),
        On = entry("ON", Special, 200, "ON n GOTO | GOSUB line, ...", "Jumps to the nth line, if there is one."),
        Poke = entry("POKE", Plain(&[Address, BYTE]), 100, "POKE address, byte", "Writes a byte of memory."),
        Print = entry("PRINT", Special, 200, "PRINT [#channel;] value ; value , ...",
            "Writes values. A comma moves to the next tab stop."),
        Rad = entry("RAD", BARE, 20, "RAD", "Measures angles in radians."),
        Read = entry("READ", Special, 300, "READ variable, ...", "Takes the next items of DATA."),
        Restore = entry("RESTORE", Optional(&[LineOrLabel(Jump::Mention)]), 100, "RESTORE [line]",
            "Makes READ start again, at this line or the first."),
        Return = entry("RETURN", BARE, 450, "RETURN", "Ends a subroutine."),
        Run = entry("RUN", Optional(&[Text]), 2000, "RUN [file]", "Starts the program, or loads one and starts that."),
        Stop = entry("STOP", BARE, 100, "STOP", "Stops the program and says where."),
        Pop = entry("POP", BARE, 200, "POP", "Forgets the innermost GOSUB or FOR."),
        Query = entry("?", Special, 200, "? value ; ...", "The same as PRINT."),
        Get = entry("GET", Plain(&[Channel, Receiver(255)]), 300, "GET #channel, variable", "Reads one byte."),
        Put = entry("PUT", Plain(&[Channel, WORD]), 100, "PUT #channel, byte", "Writes one byte."),
        Graphics = entry("GRAPHICS", Plain(&[BYTE]), 300, "GRAPHICS mode",
            "Opens the screen in mode 0 to 15. Add 16 for no text window, and 32 to keep the picture."),
        Plot = entry("PLOT", Plain(&[COLUMN, ROW]), 150, "PLOT x, y", "Draws a point."),
        Position = entry("POSITION", Plain(&[WORD, BYTE]), 100, "POSITION x, y", "Moves the cursor."),
        Dos = entry("DOS", BARE, 100, "DOS", "Leaves BASIC for the disk menu."),
        Drawto = entry("DRAWTO", Plain(&[COLUMN, ROW]), 200, "DRAWTO x, y", "Draws a line from the last point."),
        Setcolor = entry("SETCOLOR", Plain(&[UpTo(4), WORD, WORD]), 150, "SETCOLOR register, hue, luminance",
            "Sets one of the five playfield colours."),
        Locate = entry("LOCATE", Plain(&[COLUMN, ROW, Receiver(255)]), 300, "LOCATE x, y, variable",
            "Gives the colour or character at a point."),
        Sound = entry("SOUND", Plain(SOUND), 200, "SOUND voice, pitch, distortion, volume",
            "Starts a sound. Distortion 10 is a pure tone, and pitch 121 is middle C."),
        Lprint = entry("LPRINT", Special, 400, "LPRINT value ; ...", "Writes values to the printer."),
        Csave = entry("CSAVE", BARE, 600, "CSAVE", "Saves the program on tape."),
        Cload = entry("CLOAD", BARE, 600, "CLOAD", "Loads a program from tape."),
        Assign = entry("", Special, 0, "", "An assignment without LET."),
        Error = entry("ERROR-  ", Special, 0, "", "A line that was refused when it was typed."),

        Dpoke = entry("DPOKE", Plain(&[Address, WORD]), 50, "DPOKE address, word", "Writes two bytes, the low one first."),
        Move = entry("MOVE", Plain(&[Address, Address, WORD]), 100, "MOVE from, to, length",
            "Copies memory, starting with the first byte."),
        MoveBack = entry("-MOVE", Plain(&[Address, Address, WORD]), 140, "-MOVE from, to, length",
            "Copies memory, starting with the last byte."),
        ForSwitch = entry("*F", Switch, 20, "*F [+|-]", "Makes FOR skip a loop that starts beyond its limit."),
        Repeat = entry("REPEAT", BARE, 150, "REPEAT", "Starts a loop that UNTIL ends."),
        Until = entry("UNTIL", Special, 200, "UNTIL condition", "Goes back to REPEAT while the condition is 0."),
        While = entry("WHILE", Special, 200, "WHILE condition", "Runs a loop up to WEND unless the condition is 0."),
        Wend = entry("WEND", BARE, 100, "WEND", "Goes back to WHILE."),
        Else = entry("ELSE", BARE, 20, "IF condition: ... :ELSE: ... :ENDIF",
            "Starts what runs if the condition of an IF without THEN is 0."),
        EndIf = entry("ENDIF", BARE, 20, "ENDIF", "Ends an IF that has no THEN."),
        Bput = entry("BPUT", Plain(&[Channel, Address, WORD]), 200, "BPUT #channel, address, length",
            "Writes a block of memory."),
        Bget = entry("BGET", Plain(&[Channel, Address, WORD]), 200, "BGET #channel, address, length",
            "Reads a block of memory."),
        Fillto = entry("FILLTO", Plain(&[COLUMN, ROW]), 100, "FILLTO x, y",
            "Draws a line, and fills from each of its points to the right."),
        Do = entry("DO", BARE, 100, "DO", "Starts a loop that only EXIT or a jump ends."),
        Loop = entry("LOOP", BARE, 100, "LOOP", "Goes back to DO."),
        Exit = entry("EXIT", Optional(&[LineOrLabel(Jump::Goto)]), 130, "EXIT [line | #label]",
            "Leaves the innermost loop, for what follows it or for a line."),
        Dir = entry("DIR", Optional(&[Text]), 200, "DIR [files]", "Shows the disk's directory."),
        Lock = entry("LOCK", Plain(&[Text]), 200, "LOCK file", "Protects a file from change."),
        Unlock = entry("UNLOCK", Plain(&[Text]), 200, "UNLOCK file", "Undoes LOCK."),
        Rename = entry("RENAME", Plain(&[Text]), 200, "RENAME \"D:old,new\"", "Renames a file."),
        Delete = entry("DELETE", Plain(&[Text]), 200, "DELETE file", "Deletes a file."),
        Pause = entry("PAUSE", Plain(&[WORD]), 50, "PAUSE frames", "Waits for the next frame, and so many more."),
        SetClock = entry("TIME$=", Plain(&[Text]), 1500, "TIME$= \"hhmmss\"", "Sets the clock."),
        Proc = entry("PROC", Special, 0, "PROC name", "Starts a procedure. It comes first in its line."),
        Exec = entry("EXEC", Plain(&[Name]), 200, "EXEC name", "Calls a procedure."),
        EndProc = entry("ENDPROC", BARE, 170, "ENDPROC", "Ends a procedure."),
        Fcolor = entry("FCOLOR", Plain(&[WORD]), 50, "FCOLOR n", "Chooses the colour that FILLTO fills with."),
        ListSwitch = entry("*L", Switch, 20, "*L [+|-]", "Makes LIST indent blocks, as it does at first."),
        Rule = entry("--", Special, 0, "--", "A remark that LIST shows as a row of dashes."),
        Renum = entry("RENUM", Plain(&[WORD, WORD, WORD]), 2000, "RENUM from, first, step",
            "Renumbers the lines from one on, with the jumps to them."),
        Del = entry("DEL", Plain(&[WORD, WORD]), 2000, "DEL first, last", "Deletes a range of lines."),
        Dump = entry("DUMP", Optional(&[Text]), 600, "DUMP [file]", "Writes the variables, procedures and labels."),
        Trace = entry("TRACE", Switch, 20, "TRACE [+|-]", "Prints the number of each line that starts."),
        Text = entry("TEXT", Plain(&[WORD, WORD, Value]), 300, "TEXT x, y, value",
            "Draws text in a graphics mode, with its top left corner at a point."),
        Bload = entry("BLOAD", Plain(&[Text]), 600, "BLOAD file", "Loads a binary file."),
        Brun = entry("BRUN", Plain(&[Text]), 600, "BRUN file", "Loads a binary file and starts it."),
        GoLabel = entry("GO#", Plain(&[Name]), 150, "GO# label", "Jumps to a label."),
        Label = entry("#", Special, 0, "# label", "Names its line. It comes first there."),
        BreakSwitch = entry("*B", Switch, 20, "*B [+|-]", "Makes the BREAK key an error, which TRAP catches."),
        Paint = entry("PAINT", Plain(&[WORD, WORD]), 300, "PAINT x, y",
            "Fills the background around a point. In colour 0 it erases the figure there."),
        Cls = entry("CLS", Optional(&[Channel]), 50, "CLS [#channel]", "Clears the screen."),
        Dsound = entry("DSOUND", Optional(SOUND), 100, "DSOUND [voice, pitch, distortion, volume]",
            "Starts a sound on a pair of voices, with a pitch of 16 bits."),
        Circle = entry("CIRCLE", Extra(&[WORD, WORD, BYTE, BYTE]), 3000, "CIRCLE x, y, radius[, vertical radius]",
            "Draws a circle or an ellipse."),
        PutNumber = entry("%PUT", Special, 100, "%PUT [#channel,] x, ...", "Writes numbers as their six bytes."),
        GetNumber = entry("%GET", Special, 100, "%GET [#channel,] variable, ...", "Reads numbers that %PUT wrote."),
    }
}

impl Statement {
    /// The statements that have a name to type.
    pub fn named(language: Language) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |statement| statement.is_named(language))
    }

    /// Those of them whose name starts with this byte.
    pub fn starting_with(language: Language, first: u8) -> impl Iterator<Item = Self> {
        static INITIALS: Initials = Initials::of(Statement::TABLE);
        INITIALS.rows(first).map(|row| Self::ALL[row]).filter(move |statement| statement.is_named(language))
    }

    fn is_named(self, language: Language) -> bool {
        !matches!(self, Self::Assign | Self::Error) && (language.is_turbo() || !self.is_turbo())
    }

    /// Its arguments. Turbo-BASIC XL allows more for some of the cartridge's statements.
    pub const fn form(self, language: Language) -> Form {
        match (self, self.entry().shape) {
            (Self::Close | Self::Sound, Plain(arguments)) if language.is_turbo() => Optional(arguments),
            (Self::Get | Self::Put, _) if language.is_turbo() => Special,
            (_, form) => form,
        }
    }

    pub const fn name(self) -> &'static str {
        self.entry().keyword.name
    }

    /// Whether the rest of the line is kept as it was typed.
    pub const fn is_verbatim(self) -> bool {
        matches!(self, Self::Rem | Self::Data | Self::Error | Self::Rule)
    }
}

tokens! {
    Function from 0x3D, Turbo from 0x55: Entry {
        Str = entry("STR$", Plain(&[Number]), 1500, "STR$(x)", "A number as text."),
        Chr = entry("CHR$", Plain(&[WORD]), 200, "CHR$(code)", "The character with this code."),
        Usr = entry("USR", Plain(&[Address]), 1500, "USR(address, argument, ...)",
            "Calls machine code with its arguments on the stack, and gives the word that it leaves at 212."),
        Asc = entry("ASC", Plain(&[Text]), 1400, "ASC(s$)", "The code of a string's first character."),
        Val = entry("VAL", Plain(&[Text]), 1800, "VAL(s$)", "The number that a string starts with."),
        Len = entry("LEN", Plain(&[Text]), 1400, "LEN(s$)", "The length of a string."),
        Adr = entry("ADR", Plain(&[Text]), 1400, "ADR(s$)", "The address of a string."),
        Atn = entry("ATN", Plain(&[Number]), 85_000, "ATN(x)", "The arc tangent."),
        Cos = entry("COS", Plain(&[Number]), 58_000, "COS(x)", "The cosine."),
        Peek = entry("PEEK", Plain(&[Address]), 1300, "PEEK(address)", "A byte of memory."),
        Sin = entry("SIN", Plain(&[Number]), 56_000, "SIN(x)", "The sine."),
        Rnd = entry("RND", Plain(&[Number]), 10_000, "RND(0)", "A random number from 0 up to 1."),
        Fre = entry("FRE", Plain(&[Number]), 1400, "FRE(0)", "The bytes of memory that are free."),
        Exp = entry("EXP", Plain(&[Number]), 85_000, "EXP(x)", "e to the power x."),
        Log = entry("LOG", Plain(&[Number]), 125_000, "LOG(x)", "The natural logarithm."),
        Clog = entry("CLOG", Plain(&[Number]), 115_000, "CLOG(x)", "The logarithm to base 10."),
        Sqr = entry("SQR", Plain(&[Number]), 95_000, "SQR(x)", "The square root."),
        Sgn = entry("SGN", Plain(&[Number]), 300, "SGN(x)", "-1, 0 or 1, by the sign of x."),
        Abs = entry("ABS", Plain(&[Number]), 250, "ABS(x)", "x without its sign."),
        Int = entry("INT", Plain(&[Number]), 500, "INT(x)", "The greatest whole number that is not above x."),
        Paddle = entry("PADDLE", Plain(&[BYTE]), 1300, "PADDLE(n)", "A paddle's position, from 228 at the left to 1."),
        Stick = entry("STICK", Plain(&[BYTE]), 1300, "STICK(n)", "A joystick: 15 centred, 14 up, 13 down, 11 left, 7 right."),
        Ptrig = entry("PTRIG", Plain(&[BYTE]), 1300, "PTRIG(n)", "0 while a paddle's button is down, else 1."),
        Strig = entry("STRIG", Plain(&[BYTE]), 1300, "STRIG(n)", "0 while a joystick's button is down, else 1."),

        Dpeek @ 0x55 = entry("DPEEK", Plain(&[Address]), 440, "DPEEK(address)", "A word of memory, low byte first."),
        Instr @ 0x58 = entry("INSTR", Extra(&[Text, Text, WORD]), 1000, "INSTR(s$, part$[, skipped])",
            "The position of a part in a string, or 0."),
        Inkey = entry("INKEY$", BARE, 100, "INKEY$", "The key that was pressed, or an empty string."),
        Hex @ 0x5B = entry("HEX$", Plain(&[WORD]), 400, "HEX$(n)", "A number as two or four hex digits."),
        Dec = entry("DEC", Plain(&[Text]), 1030, "DEC(s$)", "The value of the hex digits that a string starts with."),
        Frac @ 0x5E = entry("FRAC", Plain(&[Number]), 490, "FRAC(x)", "What follows the point, with its sign."),
        Clock = entry("TIME$", BARE, 9400, "TIME$", "The time as hhmmss, at 50 frames to the second."),
        Time = entry("TIME", BARE, 2130, "TIME", "The frames since power-on."),
        Random @ 0x63 = entry("RND", BARE, 340, "RND", "The same as RND(0)."),
        Rand = entry("RAND", Plain(&[Number]), 2150, "RAND(n)", "A random whole number from 0 up to n-1."),
        Trunc = entry("TRUNC", Plain(&[Number]), 450, "TRUNC(x)", "What stands before the point, with its sign."),
        Zero = entry("%0", BARE, 0, "%0", "The number 0, in one byte."),
        One = entry("%1", BARE, 0, "%1", "The number 1, in one byte."),
        Two = entry("%2", BARE, 0, "%2", "The number 2, in one byte."),
        Three = entry("%3", BARE, 0, "%3", "The number 3, in one byte."),
        Uinstr @ 0x6B = entry("UINSTR", Extra(&[Text, Text, WORD]), 1000, "UINSTR(s$, part$[, skipped])",
            "The same as INSTR, but blind to case and inverse video."),
        Err = entry("ERR", BARE, 440, "ERR", "The number of the last error."),
        Erl = entry("ERL", BARE, 440, "ERL", "The line of the last error."),
    }
}

impl Function {
    pub const fn all(language: Language) -> &'static [Self] {
        if language.is_turbo() { Self::ALL } else { Self::ALL.split_at(Self::Dpeek as usize).0 }
    }

    /// Those whose name starts with the same byte as `text`.
    pub fn starting_like(language: Language, text: &[u8]) -> impl Iterator<Item = Self> {
        static INITIALS: Initials = Initials::of(Function::TABLE);
        let functions = Self::all(language);
        INITIALS.rows(text.first().copied().unwrap_or(0)).map_while(|row| functions.get(row).copied())
    }

    /// The arguments that it may have. A function with none has no parentheses.
    pub const fn arguments(self) -> &'static [Argument] {
        match self.entry().shape {
            Plain(arguments) | Optional(arguments) | Extra(arguments) => arguments,
            Switch | Special => &[],
        }
    }

    pub fn gives_text(self) -> bool {
        self.name().ends_with('$')
    }

    pub const fn name(self) -> &'static str {
        self.entry().keyword.name
    }

    /// The greatest result, of a function that gives only small whole numbers.
    pub const fn greatest(self) -> Option<u16> {
        match self {
            Self::Peek | Self::Asc => Some(255),
            Self::Paddle => Some(228),
            Self::Stick => Some(15),
            Self::Ptrig | Self::Strig => Some(1),
            _ => None,
        }
    }
}

tokens! {
    /// Operators and punctuation. One spelling has a token for each of its meanings.
    Symbol from 0x12, Turbo from 0x55: &'static str {
        Comma = ",", Dollar = "$", Colon = ":", Semicolon = ";", EndOfLine = "",
        Goto = "GOTO", Gosub = "GOSUB", To = "TO", Step = "STEP", Then = "THEN", Hash = "#",
        AtMost = "<=", Unequal = "<>", AtLeast = ">=", Less = "<", Greater = ">", Equal = "=",
        Power = "^", Times = "*", Plus = "+", Minus = "-", Divide = "/",
        Not = "NOT", Or = "OR", And = "AND", Open = "(", Close = ")", Becomes = "=", TextBecomes = "=",
        TextAtMost = "<=", TextUnequal = "<>", TextAtLeast = ">=", TextLess = "<", TextGreater = ">", TextEqual = "=",
        Positive = "+", Negative = "-",
        OpenText = "(", OpenArray = "(", OpenDimArray = "(", OpenFunction = "(", OpenDimText = "(", InnerComma = ",",

        BitAnd @ 0x56 = "&", BitOr = "!", Exor @ 0x5A = "EXOR", Div @ 0x5D = "DIV", Mod @ 0x61 = "MOD",
        Exec = "EXEC", GoLabel @ 0x6A = "GO#",
    }
}

impl Symbol {
    pub const fn text(self) -> &'static str {
        self.entry()
    }

    pub fn is_word(self) -> bool {
        self.text().starts_with(|first: char| first.is_ascii_uppercase())
    }
}

/// The token before the number, less 128, of one of Turbo-BASIC XL's further variables.
pub const LATER_VARIABLE: u8 = 0x00;
/// The token before the six bytes of a number that was typed in hex.
pub const HEX_NUMBER: u8 = 0x0D;
/// The token before the six bytes of any other number.
pub const NUMBER: u8 = 0x0E;
/// The token before the length and the characters of a string.
pub const TEXT: u8 = 0x0F;
/// The token of the first variable. The others count up from it.
pub const VARIABLE: u8 = 0x80;

const WORDS: [Keyword; 6] = [
    Keyword { name: "TO", syntax: "FOR variable=first TO last", help: "Gives the limit of a loop." },
    Keyword {
        name: "STEP",
        syntax: "FOR variable=first TO last STEP step",
        help: "Gives the step of a loop.",
    },
    Keyword {
        name: "THEN",
        syntax: "IF condition THEN line | statements",
        help: "Ends the condition of IF.",
    },
    Keyword { name: "NOT", syntax: "NOT x", help: "1 if x is 0, else 0." },
    Keyword { name: "OR", syntax: "x OR y", help: "0 if both are 0, else 1." },
    Keyword { name: "AND", syntax: "x AND y", help: "0 if either is 0, else 1." },
];

const TURBO_WORDS: [Keyword; 3] = [
    Keyword { name: "DIV", syntax: "x DIV y", help: "The quotient, without what follows the point." },
    Keyword { name: "MOD", syntax: "x MOD y", help: "The remainder, with the sign of x." },
    Keyword { name: "EXOR", syntax: "x EXOR y", help: "The bits that are set in just one of two words." },
];

/// Every word of a language.
pub fn all(language: Language) -> Vec<Keyword> {
    let statements = Statement::named(language).map(|statement| statement.entry().keyword);
    let functions = Function::all(language).iter().filter(|&&function| function != Function::Random);
    let words = WORDS.into_iter().chain(TURBO_WORDS.into_iter().filter(|_| language.is_turbo()));
    statements.chain(functions.map(|function| function.entry().keyword)).chain(words).collect()
}
