//! The KERNAL's routines, by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernal {
    // Files.
    SetFile,
    SetName,
    Open,
    Close,
    ForgetFiles,
    InputFrom,
    OutputTo,
    Release,
    ReadCharacter,
    GetCharacter,
    WriteCharacter,
    ReadStatus,
    SetMessages,
    BeginLoad,
    Load,
    /// Loads, or verifies if the last call did.
    Reload,
    BeginSave,
    SaveByVector,
    Save,
    // The serial bus, on which talking is addressed just as listening is.
    Listen,
    Secondary,
    Send,
    Receive,
    Unlisten,
    SetTimeout,
    // The screen.
    Print,
    Plot,
    MoveCursor,
    PlaceCursor,
    Home,
    ClearScreen,
    ClearRow,
    Scroll,
    /// Opens a row below the cursor's line, which scrolls the rest down.
    OpenRow,
    /// Copies a row to the cursor's, from the page in A and the low byte at `ROW_SOURCE`.
    CopyRow,
    NextLine,
    PointAtRow,
    PointAtColours,
    ScreenSize,
    // Interrupts, keys and time.
    CountJiffy,
    Blink,
    Scan,
    Decode,
    TakeKey,
    TestStop,
    RestoreKey,
    SetClock,
    ReadClock,
    WaitMillisecond,
    // Starting.
    ColdStart,
    /// A cold start that keeps the bounds of memory and the place of the screen.
    Restart,
    WarmStart,
    ResetMemory,
    ResetChips,
    ResetVideo,
    ResetScreen,
    ResetVectors,
    CopyVectors,
    RamStart,
    RamEnd,
    ChipBase,
}

impl Kernal {
    /// What each of the vectors from $0314 leads to. The first and the third lead to interrupt glue.
    pub const VECTORED: [Self; 16] = [
        Self::Blink,
        Self::WarmStart,
        Self::RestoreKey,
        Self::Open,
        Self::Close,
        Self::InputFrom,
        Self::OutputTo,
        Self::Release,
        Self::ReadCharacter,
        Self::WriteCharacter,
        Self::TestStop,
        Self::GetCharacter,
        Self::ForgetFiles,
        Self::WarmStart,
        Self::Load,
        Self::Save,
    ];
}
