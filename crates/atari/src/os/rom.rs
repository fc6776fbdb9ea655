//! The ROMs, which are assembled from `rom.s` when the first machine starts.
//!
//! A *trap* is a jam opcode and the number of a [`Routine`]. Every byte that `rom.s` leaves empty is another jam
//! opcode, so a jump to any other place in ROM is noticed.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the ROM's vectors.

use std::sync::LazyLock;

use typein_mos6502::Assembler;

use crate::addresses::{CHARSET, SYMBOLS};
use crate::chips::{BASIC_ROM, Image, keyboard};
use crate::font::{self, FONT};

const TRAP: u8 = 0x02;
pub const TRAP_SIZE: u16 = 2;
const EMPTY: u8 = 0x12;

/// The table of what each key types.
pub const KEY_MEANINGS: u16 = 0xFB51;

macro_rules! places {
    ($($(#[$doc:meta])* $name:ident = $address:literal)*) => {
        $($(#[$doc])* pub const $name: u16 = $address;)*
        const PLACES: &[(&str, u16)] = &[$((stringify!($name), $name)),*];
    };
}

places! {
    /// Where the processor is parked while BASIC runs.
    BASIC_LOOP = 0xA960
    /// Lets a routine's time pass, and returns from it.
    RETURN = 0xC400
    /// Where a device returns to CIO.
    CIO_RESUME = 0xC404
    /// Where a binary file goes on loading.
    LOADER = 0xC408
    /// Does nothing for ever.
    FROZEN = 0xC40C
    /// Where Turbo-BASIC XL starts, and where the processor is parked while it runs.
    TURBO_START = 0xC410
    TURBO_LOOP = 0xC414
    /// Ends a machine-code program. Both its bytes are alike, so it is reached however many were pulled.
    FINISH = 0xC4C4
    /// The first values of VDSLST to VVBLKD.
    FIRST_VECTORS = 0xC500
    /// The first entries of HATABS.
    FIRST_DEVICES = 0xC540
    /// The first values of BRKKY, DOSVEC and DOSINI, and the put routine of a closed channel.
    OTHER_VECTORS = 0xC560
}

macro_rules! routines {
    ($($name:ident)*) => {
        /// What a trap stands for. `rom.s` writes `CopyShadows` as `COPY_SHADOWS`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Routine { $($name),* }

        const ROUTINES: &[(Routine, &str)] = &[$((Routine::$name, stringify!($name))),*];
    };
}

routines! {
    Pause Idle BasicStart BasicStep
    CountFrame CopyShadows FindIrq KeyStruck BreakStruck BrkRun SetVector
    WarmStart ColdStart Cartridge LeaveForDos LoadSegments Finished
    CioEnter CioContinue AddDevice DiskRequest SerialRequest
    EditorOpen EditorGet EditorPut ScreenOpen ScreenGet ScreenPut ScreenDraw KeyboardGet
    PrinterOpen PrinterPut TapeOpen DiskOpen DiskStatus DiskCommand FileClose FileGet FilePut
    FromText ToText FromWord ToWord ClearNumber Add Subtract Multiply Divide Polynomial
    LoadFirst LoadSecond StoreFirst CopyFirst PowerOfE PowerOfTen NaturalLog CommonLog
}

const INTERNATIONAL_SET: u16 = 0xCC00;

static IMAGE: LazyLock<Box<Image>> = LazyLock::new(|| {
    let routines = ROUTINES.iter().map(|&(routine, name)| (symbol(name), routine as u16));
    let assembler = Assembler::new().symbols(SYMBOLS.iter().chain(PLACES).copied()).symbols(routines);
    let assembly = assembler.assemble(include_str!("rom.s"));
    assert_eq!(assembly.errors, [], "rom.s does not assemble");

    let mut image = Box::new([0; _]);
    image[usize::from(*BASIC_ROM.start())..].fill(EMPTY);
    assembly.copy_into(&mut image[..], 0);
    let international = font::international();
    for (address, table) in [
        (CHARSET, FONT.as_flattened()),
        (INTERNATIONAL_SET, international.as_flattened()),
        (KEY_MEANINGS, &keyboard::MEANINGS),
    ] {
        image[address.into()..][..table.len()].copy_from_slice(table);
    }
    image
});

/// All 64K, with zeros where the RAM is.
pub fn image() -> &'static Image {
    &IMAGE
}

/// The routine that the ROM has at `address`. A copy of the ROM in the RAM under it has the same.
pub fn routine_at(address: u16) -> Option<Routine> {
    match IMAGE[address.into()..] {
        [TRAP, number, ..] => ROUTINES.get(usize::from(number)).map(|routine| routine.0),
        _ => None,
    }
}

/// Whether `opcode` at `address` is one of the ROM's unused bytes, or a copy of it.
pub fn is_empty(address: u16, opcode: u8) -> bool {
    opcode == EMPTY && IMAGE[usize::from(address)] == EMPTY
}

fn symbol(name: &str) -> String {
    let words = name.char_indices().map(|(at, letter)| (at > 0 && letter.is_uppercase(), letter));
    words.flat_map(|(starts_word, letter)| starts_word.then_some('_').into_iter().chain([letter])).collect()
}
