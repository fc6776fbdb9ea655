//! The three machines.

/// Which of the three machines it is. Tables with an entry for each are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    C64,
    Vic20,
    Pet,
}

impl Kind {
    pub const fn id(self) -> &'static str {
        ["c64", "vic20", "pet"][self as usize]
    }

    pub const fn title(self) -> &'static str {
        ["Commodore 64", "Commodore VIC-20", "Commodore PET 4032"][self as usize]
    }
}
