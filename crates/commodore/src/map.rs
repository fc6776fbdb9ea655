//! Where each machine keeps the variables of BASIC and the operating system.
//!
//! The 64 and the VIC-20 agree on nearly all. What the PET has no place for is kept in the RAM under its ROM,
//! where no program can see it.

use crate::Kind;

/// The line that BASIC is reading from the keyboard or a file.
pub const INPUT_BUFFER: u16 = 0x200;
/// The most characters that it takes.
pub const LONGEST_INPUT: u8 = 88;
pub const STACK: u16 = 0x100;
/// A, X, Y and the flags before and after SYS. The PET has no such place.
pub const SYS_REGISTERS: u16 = 780;
pub const CASSETTE_BUFFER: u16 = 828;
pub const KEY_VECTOR: u16 = 655;
pub const COLOUR_POINTER: u16 = 243;

/// The high byte of `line` in direct mode.
pub const DIRECT_MODE: u8 = 0xFF;
/// The bit of `messages` that has LOAD and SAVE say what they are doing.
pub const SHOWS_PROGRESS: u8 = 0x80;
// How far a file's device and secondary address lie from its number in `file_table`.
pub const FILE_DEVICES: u16 = 10;
pub const FILE_SECONDARIES: u16 = 20;

// The numbers of the devices.
pub const KEYBOARD: u8 = 0;
pub const TAPE: u8 = 1;
/// The PET has a second tape deck here.
pub const RS232: u8 = 2;
pub const SCREEN: u8 = 3;
pub const DISK: u8 = 8;
/// The secondary address at which a drive takes commands.
pub const COMMAND_CHANNEL: u8 = 15;

// BASIC's vectors, which the PET lacks.
pub const ERROR_VECTOR: u16 = 0x300;
pub const PROMPT_VECTOR: u16 = 0x302;
pub const CRUNCH_VECTOR: u16 = 0x304;
pub const LIST_VECTOR: u16 = 0x306;
pub const STATEMENT_VECTOR: u16 = 0x308;
pub const OPERAND_VECTOR: u16 = 0x30A;

macro_rules! map {
    ($($(#[$doc:meta])* $name:ident: $usual:literal, $pet:literal;)*) => {
        #[derive(Clone)]
        pub struct Map {
            $($(#[$doc])* pub $name: u16,)*
            pub columns: u8,
            pub rows: u8,
            /// The columns of the longest logical line.
            pub longest_line: u8,
            /// What `stop_row` holds while RUN/STOP is down.
            pub stop_pressed: u8,
            /// The chip register whose bit 1 selects small letters.
            pub case_register: u16,
            /// The bytes of the zero page in which a program looks for keys.
            pub keyboard_bytes: [bool; 256],
        }

        impl Map {
            fn addresses(is_pet: bool) -> Self {
                Self {
                    $($name: if is_pet { $pet } else { $usual },)*
                    columns: 40,
                    rows: 25,
                    longest_line: 80,
                    stop_pressed: 0x7F,
                    case_register: 0xD018,
                    keyboard_bytes: [false; 256],
                }
            }
        }
    };
}

map! {
    // BASIC
    /// A JMP that USR goes through.
    usr_jump: 784, 0;
    /// 255 after a string and 0 after a number. The next byte is 128 after an integer.
    value_type: 13, 7;
    /// The file that BASIC is using in place of keyboard and screen, or 0.
    channel: 19, 16;
    /// Where a line number or an address is left for machine code.
    line_number: 20, 17;
    /// The next free one of the three descriptors for strings in a formula.
    temporary_top: 22, 19;
    temporaries: 25, 22;
    index: 34, 31;
    text_start: 43, 40;
    variables: 45, 42;
    arrays: 47, 44;
    arrays_end: 49, 46;
    /// The bottom of the strings, which grow down from `memory_top`.
    strings: 51, 48;
    memory_top: 55, 52;
    /// The line that is running. Its high byte is 255 in direct mode.
    line: 57, 54;
    cont_line: 59, 56;
    /// The start of the statement, or where CONT goes on.
    statement: 61, 58;
    data_line: 63, 60;
    data: 65, 62;
    /// How far INPUT has read its line.
    input: 67, 64;
    variable_address: 71, 68;
    /// For a move of memory, the ends of its new and its old place. Its start is at `found_line`.
    move_to_end: 88, 85;
    move_from_end: 90, 87;
    found_line: 95, 92;
    accumulator: 97, 94;
    argument: 105, 102;
    rounding: 112, 109;
    chrget: 115, 112;
    /// The pointer inside CHRGET.
    text: 122, 119;
    seed: 139, 136;

    // The screen editor
    reverse: 199, 159;
    input_end: 200, 161;
    /// Where the cursor stood when typing began.
    input_row: 201, 163;
    input_column: 202, 164;
    blink_off: 204, 167;
    blink_timer: 205, 168;
    under_cursor: 206, 169;
    cursor_lit: 207, 170;
    /// Not 0 while a typed line is being handed over.
    reading_screen: 208, 172;
    /// The start of the cursor's logical line, which may take several rows.
    line_address: 209, 196;
    /// Counted from there.
    column: 211, 198;
    quoted: 212, 205;
    last_column: 213, 213;
    row: 214, 216;
    inserts: 216, 220;
    /// For each row, 128 if it starts a logical line, plus its page.
    links: 217, 224;
    ink: 646, 0xF000;
    colour_under_cursor: 647, 0xF001;
    screen_page: 648, 0xF002;
    case_locked: 657, 0xF003;
    /// Not 0 while a line that grows pushes the rest of the screen down.
    opens_rows: 658, 0xF004;

    // The keyboard
    stop_row: 145, 155;
    last_key: 197, 151;
    key_count: 198, 158;
    key_now: 203, 166;
    key_buffer: 631, 623;
    buffer_size: 649, 0xF005;
    repeats: 650, 0xF006;
    repeat_timer: 651, 0xF007;
    repeat_delay: 652, 0xF008;
    shift_keys: 653, 152;
    last_shift_keys: 654, 0xF009;

    // The KERNAL
    status: 144, 150;
    verifying: 147, 157;
    open_count: 152, 174;
    input_device: 153, 175;
    output_device: 154, 176;
    messages: 157, 0xF00A;
    clock: 160, 141;
    /// The end of what is loaded or saved.
    end_address: 174, 201;
    name_length: 183, 209;
    file: 184, 210;
    secondary: 185, 211;
    device: 186, 212;
    name: 187, 218;
    save_address: 193, 251;
    load_address: 195, 0xF00B;
    /// Ten file numbers, then their devices, then their secondary addresses.
    file_table: 601, 593;
    ram_start: 641, 0xF00D;
    ram_end: 643, 0xF00F;
    /// Followed by those of BRK and NMI.
    irq_vector: 788, 144;
}

impl Map {
    /// Where the accumulator holds the address of a string's descriptor.
    pub fn descriptor(&self) -> u16 {
        self.accumulator + 3
    }

    pub fn of(kind: Kind) -> Self {
        let map = Self::addresses(kind == Kind::Pet);
        let mut map = match kind {
            Kind::C64 => map,
            Kind::Vic20 => Self {
                usr_jump: 0,
                columns: 22,
                rows: 23,
                longest_line: 88,
                stop_pressed: 0xFE,
                case_register: 0x9005,
                ..map
            },
            Kind::Pet => Self { stop_pressed: 0xEF, case_register: 0xE84C, ..map },
        };
        for address in [map.stop_row, map.last_key, map.key_count, map.key_now] {
            map.keyboard_bytes[usize::from(address)] = true;
        }
        map
    }
}
