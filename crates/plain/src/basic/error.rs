//! BASIC's errors, by the numbers that ERR gives.

use std::num::NonZeroU8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(pub NonZeroU8);

macro_rules! errors {
    ($($number:literal $($name:ident)? => $message:literal,)*) => {
        impl Error {
            $($(pub const $name: Self = Self(NonZeroU8::new($number).unwrap());)?)*

            pub fn message(self) -> &'static str {
                match self.0.get() {
                    $($number => $message,)*
                    _ => "Unprintable error",
                }
            }
        }
    };
}

errors! {
    1 NEXT_WITHOUT_FOR => "NEXT without FOR",
    2 SYNTAX => "Syntax error",
    3 RETURN_WITHOUT_GOSUB => "RETURN without GOSUB",
    4 OUT_OF_DATA => "Out of DATA",
    5 ILLEGAL_CALL => "Illegal function call",
    6 OVERFLOW => "Overflow",
    7 OUT_OF_MEMORY => "Out of memory",
    8 UNDEFINED_LINE => "Undefined line number",
    9 BAD_SUBSCRIPT => "Subscript out of range",
    10 DUPLICATE_DEFINITION => "Duplicate Definition",
    11 DIVISION_BY_ZERO => "Division by zero",
    12 ILLEGAL_DIRECT => "Illegal direct",
    13 TYPE_MISMATCH => "Type mismatch",
    14 => "Out of string space",
    15 STRING_TOO_LONG => "String too long",
    16 => "String formula too complex",
    17 CANNOT_CONTINUE => "Can't continue",
    18 UNDEFINED_FUNCTION => "Undefined user function",
    19 NO_RESUME => "No RESUME",
    20 RESUME_WITHOUT_ERROR => "RESUME without error",
    22 MISSING_OPERAND => "Missing operand",
    23 => "Line buffer overflow",
    24 => "Device Timeout",
    25 => "Device Fault",
    26 FOR_WITHOUT_NEXT => "FOR without NEXT",
    27 => "Out of paper",
    29 WHILE_WITHOUT_WEND => "WHILE without WEND",
    30 WEND_WITHOUT_WHILE => "WEND without WHILE",
    50 FIELD_OVERFLOW => "FIELD overflow",
    51 => "Internal error",
    52 BAD_FILE_NUMBER => "Bad file number",
    53 FILE_NOT_FOUND => "File not found",
    54 BAD_FILE_MODE => "Bad file mode",
    55 FILE_ALREADY_OPEN => "File already open",
    57 => "Device I/O error",
    58 FILE_EXISTS => "File already exists",
    61 DISK_FULL => "Disk full",
    62 INPUT_PAST_END => "Input past end",
    63 BAD_RECORD => "Bad record number",
    64 BAD_FILE_NAME => "Bad file name",
    66 DIRECT_IN_FILE => "Direct statement in file",
    67 => "Too many files",
    68 => "Device Unavailable",
    69 => "Communication buffer overflow",
    70 => "Permission Denied",
    71 => "Disk not Ready",
    72 => "Disk media error",
    73 => "Advanced Feature",
    74 => "Rename across disks",
    75 => "Path/File access error",
    76 => "Path not found",
    77 => "Deadlock",
}
