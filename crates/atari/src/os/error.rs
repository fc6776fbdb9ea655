//! The error numbers that BASIC and the operating system share. Those from 128 up are a device's status.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the status codes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u8);

pub type Result<T = ()> = std::result::Result<T, Code>;

macro_rules! codes {
    ($($number:literal $name:ident $meaning:literal)*) => {
        impl Code {
            $(pub const $name: Self = Self($number);)*

            pub fn meaning(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some($meaning),)*
                    _ => None,
                }
            }
        }
    };
}

codes! {
    2   NO_MEMORY          "out of memory"
    3   BAD_VALUE          "a value is out of range"
    4   TOO_MANY_VARIABLES "too many variables"
    5   STRING_LENGTH      "a position is outside its string"
    6   OUT_OF_DATA        "out of data"
    7   BAD_LINE_NUMBER    "a line number is above 32767"
    8   BAD_INPUT          "a number was expected"
    9   DIMENSION          "an array or string has no DIM, has two, or is too small"
    11  OVERFLOW           "overflow, or division by zero"
    12  NO_SUCH_LINE       "no such line"
    13  NO_FOR             "NEXT without FOR"
    15  CALLER_GONE        "the GOSUB or FOR was deleted"
    16  NO_GOSUB           "RETURN without GOSUB"
    17  GARBAGE            "the line could not be read"
    18  NOT_A_NUMBER       "the string holds no number"
    19  PROGRAM_TOO_LONG   "the program is too long to load"
    20  BAD_CHANNEL        "a channel must be from 1 to 7"
    21  NOT_A_PROGRAM      "the file is not a saved program"
    22  NESTING            "a block has no end, or ends within another"
    23  NO_WHILE           "WEND without WHILE"
    24  NO_REPEAT          "UNTIL without REPEAT"
    25  NO_DO              "LOOP without DO"
    26  NO_LOOP            "EXIT outside a loop"
    27  PROC_ENTERED       "a PROC was reached without EXEC"
    28  NO_EXEC            "ENDPROC without EXEC"
    29  NO_SUCH_PROC       "no such procedure"
    30  NO_SUCH_LABEL      "no such label"
    128 BREAK              "BREAK was pressed"
    129 ALREADY_OPEN       "the channel is open already"
    130 NO_DEVICE          "no such device"
    131 WRITE_ONLY         "the channel is not open for reading"
    132 BAD_COMMAND        "no such command"
    133 NOT_OPEN           "the channel is not open"
    134 BAD_IOCB           "no such channel"
    135 READ_ONLY          "the channel is not open for writing"
    136 END_OF_FILE        "end of file"
    137 TRUNCATED          "the record is too long"
    138 TIMEOUT            "the device does not answer"
    139 REFUSED            "the device refuses the command"
    141 OFF_SCREEN         "the cursor is off the screen"
    146 NOT_IMPLEMENTED    "the device cannot do that"
    147 NO_SCREEN_MEMORY   "too little memory for this graphics mode"
    160 BAD_DRIVE          "no such drive"
    162 DISK_FULL          "the disk is full"
    165 BAD_FILE_NAME      "not a file name"
    166 BAD_POINT          "no such byte in a sector"
    167 LOCKED             "the file is locked"
    168 BAD_DISK_COMMAND   "no such disk command"
    170 NO_SUCH_FILE       "no such file"
    171 POINT_PAST_END     "the position is not in the file"
}

impl Code {
    /// What Turbo-BASIC XL prints after the number.
    pub fn keyword(self) -> &'static str {
        const OWN: &str = "MEM,VALUE,>#VARS,$LEN,?DATA,>32767,INPUT,DIM,STACK,OVERFLOW,?LINE,?FOR,TOO LONG,?DEL,\
            ?GOSUB,GARBAGE,?CHR,MEM,#,?LOAD,?NEST,?WHILE,?REPEAT,?DO,?EXIT,XPROC,?EXEC,?PROC,?#";
        const SYSTEM: &str = "IS OPEN,?DEV,WR ONLY,CMD,NOT OPEN,#,RD ONLY,EOF,TRUNC,TIMEOUT,NAK,!FRAME,CURSOR,\
            !OVERRUN,CHKSUM,DONE,MODE,NOT IMPL,RAM";
        const DOS: &str = "D?:,>#FILES,DSK FULL,FATAL I/O,FILE#,NAME,POINT,LOCKED,DCMD,>DIR,?FILE,POINT,?APPND,\
            BAD SECTORS";
        let runs = [(Self::NO_MEMORY, OWN), (Self::ALREADY_OPEN, SYSTEM), (Self::BAD_DRIVE, DOS)];
        let find =
            |(first, words): (Self, &'static str)| words.split(',').nth(self.0.checked_sub(first.0)?.into());
        runs.into_iter().find_map(find).unwrap_or_default()
    }

    /// Whether a device's status means that it failed.
    pub fn is_error(self) -> bool {
        self.0 >= Self::BREAK.0
    }
}

impl From<typein_decimal::Error> for Code {
    fn from(error: typein_decimal::Error) -> Self {
        if error == typein_decimal::Error::Domain { Self::BAD_VALUE } else { Self::OVERFLOW }
    }
}
